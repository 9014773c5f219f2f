// The Tower of Hanoi: the towers, and the map of their positions.

import { stepper } from "../dom.js";
import { PositionMap } from "../map.js";
import { setup } from "../setup.js";
import { Towers } from "../towers.js";
import { goalPegBox } from "./goalpeg.js";

const USUAL_DISCS = 3; // shown until the pupil's program has run

/**
 * @param {import("./figures.js").Owner} owner
 * @returns {import("./figures.js").Figure}
 */
export function hanoiFigure({ lesson, redraw, onPress, onGoalTyped, hasTasks }) {
  const onPeg = (/** @type {string} */ peg) => onPress?.({ peg });
  const towers = new Towers(/** @type {any} */ (onPress && onPeg));
  const map = new PositionMap(redraw);
  const mostDiscs = lesson.limits.then((limits) => limits.played_discs);
  const discs = stepper("discs", 1, mostDiscs, (/** @type {string} */ tower) => lesson.restart({ tower }));
  const goalPeg = onGoalTyped && goalPegBox(lesson, onGoalTyped);

  return {
    name: "hanoi",
    tools: hasTasks ? [map.option.element] : [discs.element, ...(goalPeg ? [goalPeg.element] : []), map.option.element],
    parts: [towers.element, map.element],
    shows: hasTasks ? ["map"] : ["tower", "map", ...(goalPeg ? ["goalPeg"] : [])],
    keys: { a: () => onPeg("A"), b: () => onPeg("B"), c: () => onPeg("C") },
    problem: (task) => ({ puzzle: "hanoi", start: task ? String(task.discs ?? USUAL_DISCS) : setup.tower, goal: "" }),
    goalToCheck: () => goalPeg?.name() ?? "",
    setupFor: (tower) => /** @type {Record<string, string>} */ (hasTasks ? {} : { tower, goalPeg: "" }),
    writeGoal: () => "C",
    label: ({ source, target }) => `${source}→${target}`,
    drawTools() {
      discs.show(setup.tower);
      goalPeg?.draw();
      map.drawOption();
    },
    fitTo(task) {
      for (const part of [map.option.element, map.element]) part.classList.toggle("unwanted", !task.has_map);
    },
    draw({ position, goal, trail, ...how }) {
      towers.draw(position, goal, /** @type {any} */ (how));
      map.draw(trail, position, how.names);
    },
  };
}
