// Text that is typed but not yet applied. Nothing overwrites it, and the next action applies it first.
// Text that was refused is marked, and does not block later actions.

import { Refusal } from "./solver.js";

/** @typedef {HTMLInputElement | HTMLTextAreaElement} Field */

/** @type {Map<Field, () => void>} */
const typed = new Map();

/**
 * Notes what is typed in a field. `apply` must call `settle` or `taking`, since actions wait until the field is settled.
 * @param {Field} field
 * @param {() => void} apply
 */
export function watchTyping(field, apply, { onLeaving = true } = {}) {
  field.addEventListener("input", () => {
    settle(field);
    typed.set(field, apply);
  });
  if (onLeaving) field.addEventListener("change", () => typed.get(field)?.());
  // Enter finishes a number, and gives the keys back to the lesson.
  if (field instanceof HTMLInputElement) field.addEventListener("keyup", ({ key }) => key === "Enter" && field.blur());
}

/** @param {Field} field */
export function settle(field) {
  typed.delete(field);
  field.removeAttribute("aria-invalid");
}

/** @param {Field} field */
export const isRefused = (field) => field.hasAttribute("aria-invalid");

/**
 * Has the kiosk read the fields, and marks them if it refuses. A field is `taken` unless more was typed meanwhile.
 * @template Answer
 * @param {Field[]} fields
 * @param {() => Promise<Answer>} read
 */
export async function taking(fields, read) {
  const sent = fields.map(({ value }) => value);
  const unchanged = () => fields.filter(({ value }, place) => value === sent[place]);
  try {
    const answer = await read();
    unchanged().forEach(settle);
    return { answer, taken: unchanged() };
  } catch (error) {
    for (const field of error instanceof Refusal ? unchanged() : []) {
      settle(field);
      field.setAttribute("aria-invalid", "true");
    }
    throw error;
  }
}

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

/**
 * Applies whatever is typed, so that the action uses what the fields show. If the text is refused, the action is dropped.
 * @param {import("./view.js").Solver} solver
 * @param {() => void} action
 */
export function afterTyping(solver, action, { evenIfRefused = false } = {}) {
  const pending = inSight();
  if (!pending.length) return action();
  for (const apply of new Set(pending.map(([, each]) => each))) apply();
  const wasTaken = () => !pending.some(([field]) => isTyped(field) || isRefused(field));
  solver.inTurn(() => (wasTaken() || evenIfRefused) && action());
}

/**
 * Holds back a click until what is typed has been applied. A button on the stage, or one that replaces the text, does not wait.
 * @param {import("./view.js").Solver} solver
 * @param {MouseEvent} event
 */
export function clickAfterTyping(solver, event) {
  const pressed = /** @type {Element} */ (event.target).closest("button");
  if (!pressed || pressed.matches(".replaces, .stage *") || !inSight().length) return;
  event.stopPropagation();
  afterTyping(solver, () => pressed.click());
}
