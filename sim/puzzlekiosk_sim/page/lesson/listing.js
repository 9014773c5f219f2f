// Code as a class reads it, and the menus that choose whose code it is and in which language.

import { spoken } from "../texts.js";
import { el, select, setLabel } from "./dom.js";
import { brief } from "./numbers.js";
import { sign } from "./searchtree.js";
import { change, setup } from "./setup.js";
import { t } from "./texts.js";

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

/** Chooses between someone's own traced function and ours. It stays hidden if nobody's was traced. */
export function authorMenu(/** @type {import("./view.js").Lesson} */ lesson) {
  const menu = select([["1", "own.ours"]], (/** @type {string} */ ours) => lesson.restart({ ours }));
  setLabel(menu, "code");
  menu.hidden = true;
  lesson.limits.then(({ traced }) => {
    if (traced === null) return;
    menu.prepend(el("option", { value: "" }, traced));
    menu.hidden = false;
  });
  return menu;
}

/**
 * @param {import("./replies.js").CodeLine} line
 * @param {Record<string, unknown>} marks
 * @returns {HTMLElement}
 */
function codeRow({ number, text }, marks) {
  // Indents of two spaces leave room for larger letters.
  const words = spoken(text)
    .replaceAll("    ", "  ")
    .split(KEYWORDS)
    .map((part, place) => (place % 2 ? el("b", {}, part) : part));
  return el("li", { ...marks, "data-line": number }, el("code", {}, words));
}

/**
 * Draws a recursion's code with the current line and its caller marked, and scrolls the current line into sight.
 * @param {HTMLElement} list
 * @param {import("./replies.js").TraceStep} view
 */
export function drawTracedCode(list, { code, stack, tone }) {
  const rows = code.map((line, index) =>
    codeRow(line, {
      class: stack.at(-2)?.row === index && "caller",
      "aria-current": stack.at(-1)?.row === index && "step",
      "data-fault": tone === "bad",
    }),
  );
  list.replaceChildren(...(rows.length ? rows : [el("li.none", {}, t("own.noCode"))]));
  const current = list.querySelector("[aria-current]")?.getBoundingClientRect();
  if (!current) return;
  const { top, bottom, height } = list.getBoundingClientRect();
  if (current.top < top || current.bottom > bottom) list.scrollTop += current.top - top - (height - current.height) / 2;
}

/** A call's arguments, for its row in the stack. */
export const argumentsOf = (/** @type {import("./replies.js").StackCall["arguments"]} */ given) =>
  given.flatMap(([name, value], index) => [
    index ? ", " : "",
    name && el("small", {}, `${name}=`),
    name || !index ? el("b", {}, value) : value,
  ]);

/**
 * The search's code. Each line where the search turns back shows the reason, and how often that has happened.
 * @param {import("./replies.js").Limits} limits
 * @param {import("./replies.js").SearchStep} view
 * @param {string[]} reasons the kinds of step that turn back
 * @param {boolean} marksCurrent
 */
export function searchRows({ search_code: listings, search_lines: lines }, { kind, kinds }, reasons, marksCurrent) {
  return listings[notation()].map((line) => {
    const reason = reasons.find((each) => lines[each] === line.number);
    const isCurrent = marksCurrent && lines[kind] === line.number;
    const row = codeRow(line, { "aria-current": isCurrent && "step", "data-fault": Boolean(reason) });
    if (reason) row.append(el("span.reason", {}, t(`reason.${reason}`)), sign(reason), el("span", {}, `×${brief(kinds[reason] ?? 0)}`));
    return row;
  });
}
