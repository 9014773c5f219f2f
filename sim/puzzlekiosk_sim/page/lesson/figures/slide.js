// The sliding puzzle: its board, and a small one for the goal.

import { Board } from "../board.js";
import { el } from "../dom.js";
import { boardMenu } from "../boardmenu.js";
import { boardProblem, setup } from "../setup.js";

/**
 * @param {import("./figures.js").Owner} owner
 * @returns {import("./figures.js").Figure}
 */
export function slideFigure({ lesson, onPress, hasTasks }) {
  /** @param {number} cell */
  function onCell(cell) {
    const tile = board.tiles[cell];
    if (tile) onPress?.({ move: String(tile) });
  }

  const board = new Board(/** @type {any} */ (onPress && onCell));
  const goalBoard = new Board();
  const menu = boardMenu(lesson);

  return {
    name: "slide",
    tools: [menu.element],
    parts: hasTasks ? [board.element] : [board.element, el("figure", {}, el("figcaption", { text: "goal" }), goalBoard.element)],
    shows: ["start", "goal"],
    keys: {},
    problem: (task) => (task?.board ? { puzzle: "slide", start: task.board, goal: "gap-last" } : boardProblem()),
    goalToCheck: () => setup.goal,
    setupFor: (start, goal, task) => /** @type {Record<string, string>} */ (task?.board ? {} : { start, goal }),
    writeGoal: (goal) => goal,
    label: ({ tile }) => String(tile),
    drawTools: menu.draw,
    fitTo: (task) => menu.element.classList.toggle("unwanted", Boolean(task.board)),
    draw({ position, goal, moveMs }) {
      board.draw(position, goal, { moveMs });
      goalBoard.draw(goal, goal, { moveMs: 0 });
    },
  };
}
