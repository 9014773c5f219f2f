// The one owner of what is typed and computed in the lesson. Views only draw from this state, so a change of view
// or a reload loses nothing. The state ends with the browser's tab, so the next person starts afresh.

import { tabMemory } from "../memory.js";

const PREFIX = "puzzlekiosk.lesson.1"; // the number is the version
const memory = /** @type {Pick<Storage, "getItem" | "setItem" | "removeItem">} */ (tabMemory);

/** @type {Map<string, any>} a cache, which also holds what the browser had no room for */
const values = new Map();

const keyOf = (/** @type {unknown[]} */ names) => `${PREFIX}:${JSON.stringify(names)}`;

/**
 * Null if there is nothing.
 * @param {unknown[]} names
 */
export function kept(...names) {
  const key = keyOf(names);
  if (!values.has(key)) values.set(key, JSON.parse(memory.getItem(key) ?? "null"));
  return values.get(key);
}

/**
 * @param {unknown} value plain data, which is replaced and never changed in place
 * @param {unknown[]} names
 */
export function keep(value, ...names) {
  if (value === kept(...names)) return;
  const key = keyOf(names);
  values.set(key, value);
  try {
    memory.setItem(key, JSON.stringify(value));
  } catch {
    memory.removeItem(key); // or a reload would bring back an older value
  }
}
