// The menu of boards: the examples, and then someone's own. It shows whichever board is in use.

import { field, select } from "./dom.js";
import { EXAMPLES } from "./examples.js";
import { OwnList } from "./own.js";
import { setup } from "./setup.js";
import { afterTyping } from "./typing.js";

/** @typedef {import("./view.js").Values} Values */

const ownBoards = new OwnList("boards");
const examples = new Map(Object.entries(EXAMPLES));

const exampleOf = (/** @type {Values} */ { start, goal }) =>
  goal === "gap-last" && [...examples.keys()].find((name) => examples.get(name) === start);

/** A board's value in the menu. */
const optionFor = (/** @type {Values} */ { start, goal }) => exampleOf({ start, goal }) || JSON.stringify({ start, goal });

/**
 * Adds a board to the menu, unless it is an example.
 * @param {Values} board
 * @param {Values | null} edited the board that it replaces
 */
export function keepBoard(board, edited = null) {
  if (!exampleOf(board)) ownBoards.add(optionFor(board), edited && optionFor(edited));
}

/**
 * @param {import("./view.js").Lesson} lesson
 * @param {() => Values} shown the board on view
 * @param {(board: Values) => Values} changesFor the set-up that shows a chosen board
 */
export function boardMenu(lesson, shown = () => setup, changesFor = (board) => board) {
  /** @param {string} value */
  function choose(value) {
    keepBoard(setup);
    const start = examples.get(value);
    lesson.restart(changesFor(start ? { start, goal: "gap-last" } : JSON.parse(value)));
  }

  const menu = select(
    [...examples.keys()].map((name) => [name, `example.${name}`]),
    (/** @type {string} */ value) => afterTyping(lesson.solver, () => choose(value), { evenIfRefused: true }),
  );
  return {
    element: field("example", menu),
    draw() {
      ownBoards.offer(menu, [...new Set([...ownBoards.all, ...(exampleOf(setup) ? [] : [optionFor(setup)])])]);
      menu.value = optionFor(shown());
    },
  };
}
