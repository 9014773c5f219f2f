// A pupil's work, which the browser keeps. All its tabs share it.

import { browserMemory } from "../../memory.js";

const PREFIX = "puzzlekiosk.code.1"; // the number is the version
const memory = /** @type {Pick<Storage, "getItem" | "setItem">} */ (browserMemory);

/** @type {Map<string, string>} what the browser had no room for */
const unsaved = new Map();

/** @param {string[]} names */
export function recall(...names) {
  const key = [PREFIX, ...names].join(":");
  return unsaved.get(key) ?? memory.getItem(key);
}

/**
 * Returns whether the text will outlast a reload.
 * @param {string} text
 * @param {string[]} names
 */
export function remember(text, ...names) {
  const key = [PREFIX, ...names].join(":");
  try {
    localStorage.setItem(key, text);
    unsaved.delete(key);
  } catch {
    unsaved.set(key, text);
  }
  return !unsaved.has(key);
}
