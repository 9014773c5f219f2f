// Which keys and clicks belong to a control, and which to the lesson.

export const CLICKER_KEYS = ["PageDown", "PageUp"];

/** @type {Element | null} the control that was last clicked. It has the focus only by accident, so it gets no keys */
let pointed = null;

addEventListener(
  "pointerdown",
  ({ target }) => {
    const element = /** @type {Element} */ (target);
    pointed = element.closest("label")?.control ?? element.closest("button, select, input");
  },
  { capture: true },
);
addEventListener("keydown", ({ key }) => {
  if (key === "Tab") pointed = null;
});

/**
 * Whether a key is the lesson's. If so, the control that has the focus gets none of it.
 * A clicker must work wherever the focus is. A menu keeps only what is needed to work it by keyboard.
 * @param {KeyboardEvent} event
 */
export function takeKey(event) {
  const [key, target] = [event.key, /** @type {HTMLElement} */ (event.target)];
  if (target instanceof HTMLSelectElement) {
    if (key.length > 1 && !/^(Arrow|Page|Home|End|Escape)/.test(key)) return false;
    if (target !== pointed && ["ArrowUp", "ArrowDown", " "].includes(key)) return false;
    event.preventDefault();
    target.blur();
    return true;
  }
  if (CLICKER_KEYS.includes(key) || key === "Escape") return true;
  if (target.matches("input:not([type=checkbox], [type=range]), textarea")) return false;
  if (key !== " " || !target.matches("button:not([aria-current=page]), input[type=checkbox]")) return true;
  if (target === pointed) target.blur();
  return target === pointed;
}

/**
 * On a button that starts and stops, the second click of a double click would undo the first.
 * @param {MouseEvent} event
 */
export function dropSecondClick(event) {
  if (event.detail > 1 && /** @type {Element} */ (event.target).closest(".toggle")) event.stopImmediatePropagation();
}
