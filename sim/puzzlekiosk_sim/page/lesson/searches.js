// Which search Backtracking shows: its first example, or one of the board that all the views share.

import { el } from "./dom.js";
import { change, DEFAULTS, setup } from "./setup.js";

/** @typedef {import("./view.js").Values} Values */

// A class can step through all of this one: it has a solution at step 10, a better one at 40, and ends at 54.
export const FIRST = { start: "1 3 5/4 0 2", goal: "gap-last", depth: "7", order: "DURL" };

const NAMES = Object.keys(FIRST);

/** While the set-up names no example, the first example is shown unless the board, depth, order or step has been changed. */
const isFirst = (/** @type {Values} */ chosen) =>
  chosen.example ? chosen.example === "first" : [...NAMES, "searchStep"].every((name) => chosen[name] === /** @type {Values} */ (DEFAULTS)[name]);

/** @returns {Values} */
const values = () => (isFirst(setup) ? FIRST : Object.fromEntries(NAMES.map((name) => [name, setup[name]])));

/** @returns {Values} */
export const search = () => ({ puzzle: "slide", ...values() });

export const searchWith = (/** @type {Values} */ changes) => ({ ...values(), ...changes, example: "board" });

export const chosenBoard = (/** @type {Values} */ board) =>
  board.start === FIRST.start && board.goal === FIRST.goal ? { example: "first" } : { ...board, example: "board" };

export const shownBy = (/** @type {Values} */ chosen) => (chosen.example === "first" ? ["example"] : ["example", ...NAMES]);

/** Writes the example into the set-up, or the first step would change what `isFirst` answers. */
export function settleExample() {
  const { searchStep, furthest, best } = setup;
  change({ example: isFirst(setup) ? "first" : "board", searchStep, furthest, best });
}

/**
 * The menu of the order in which directions are tried.
 * @param {import("./view.js").Lesson} lesson
 * @param {Values} arrows for each direction's letter
 */
export function orderMenu(lesson, arrows) {
  const nameOf = (/** @type {string} */ order) => `${[...order].map((letter) => arrows[letter]).join("")} ${order}`;
  /** @type {HTMLSelectElement} */
  const element = el("select", { onchange: () => lesson.restart(searchWith({ order: element.value })) });
  const unlisted = el("option", { hidden: true }); // A link may name an order that the menu does not offer.

  function draw() {
    const { order } = search();
    Object.assign(unlisted, { value: order, text: nameOf(order) });
    element.value = order;
  }

  lesson.limits.then(({ orders }) => {
    element.append(...orders.map((value) => el("option", { value }, nameOf(value))), unlisted);
    draw();
  });
  return { element, draw };
}
