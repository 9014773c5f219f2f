/**
 * Calls the listener whenever someone turns to this page, before the page's other handlers see the key or the press.
 * @param {() => void} listener
 */
export function onAttention(listener) {
  for (const type of ["focus", "pointerdown", "keydown"]) addEventListener(type, listener, { capture: true });
  document.addEventListener("visibilitychange", () => document.hidden || listener());
}
