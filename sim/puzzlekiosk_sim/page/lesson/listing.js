// Code as a class reads it, and the menu of the languages that it comes in.

import { spoken } from "../texts.js";
import { el, select, setLabel } from "./dom.js";
import { change, setup } from "./setup.js";

/** @typedef {{number: number, text: import("../wording.js").Value}} CodeLine */

const NOTATIONS = ["python", "pseudocode", "java", "c"];
const KEYWORDS = /\b(def|if|elif|else|for|while|return|continue|void|int|char|yield from|yield)\b/;

export const notation = () => (NOTATIONS.includes(setup.notation) ? setup.notation : NOTATIONS[0]);

/** @param {() => void} onChange */
export function notationMenu(onChange) {
  const menu = select(
    NOTATIONS.map((name) => [name, `notation.${name}`]),
    (/** @type {string} */ chosen) => {
      change({ notation: chosen });
      onChange();
    },
  );
  setLabel(menu, "notation");
  return menu;
}

/**
 * @param {CodeLine} line
 * @param {Record<string, unknown>} marks
 * @returns {HTMLElement}
 */
export function codeRow({ number, text }, marks) {
  // Indents of two spaces leave room for larger letters.
  const words = spoken(text)
    .replaceAll("    ", "  ")
    .split(KEYWORDS)
    .map((part, place) => (place % 2 ? el("b", {}, part) : part));
  return el("li", { ...marks, "data-line": number }, el("code", {}, words));
}
