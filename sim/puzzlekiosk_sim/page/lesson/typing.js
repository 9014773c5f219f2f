// Text that is typed but not yet applied. Nothing overwrites it, and every action applies it first.

/** @typedef {HTMLInputElement | HTMLTextAreaElement} Field */

/** @type {Map<Field, () => void>} */
const typed = new Map();

/**
 * `apply` calls `settle` once the text is taken. Until then, actions are held back.
 * @param {Field} field
 * @param {() => void} apply
 */
export function watchTyping(field, apply, { onLeaving = true } = {}) {
  field.addEventListener("input", () => typed.set(field, apply));
  if (onLeaving) field.addEventListener("change", () => typed.get(field)?.());
  // Enter finishes a number, and gives the keys back to the lesson.
  if (field instanceof HTMLInputElement) field.addEventListener("keyup", ({ key }) => key === "Enter" && field.blur());
}

/** @param {Field} field */
export const settle = (field) => typed.delete(field);

/** @param {Field} field */
export const isTyped = (field) => typed.has(field);

/**
 * @param {Field} field
 * @param {string} value
 */
export function showValue(field, value) {
  if (!isTyped(field)) field.value = value;
}

const inSight = () => [...typed].filter(([field]) => field.getClientRects().length);

export const hasTyping = () => inSight().length > 0;

export function applyTyping() {
  for (const apply of new Set(inSight().map(([, each]) => each))) apply();
}
