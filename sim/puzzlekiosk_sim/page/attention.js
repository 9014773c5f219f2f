/**
 * Calls back whenever someone turns to this page, and before it acts on what they do.
 * @param {() => void} listener
 */
export function onAttention(listener) {
  for (const type of ["focus", "pointerdown", "keydown"]) addEventListener(type, listener, { capture: true });
  document.addEventListener("visibilitychange", () => document.hidden || listener());
}
