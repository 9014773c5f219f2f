/**
 * Sets an element's text only if it differs. WebKit drops a click if the pressed text is replaced, even by the same words.
 * @param {Element} element
 * @param {string} text
 */
export function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}
