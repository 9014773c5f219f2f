// A figure is all that the views know of one puzzle: how it is set up, drawn and played. To add a puzzle, write its
// figure and list it here.

import { hanoiFigure } from "./hanoi.js";
import { slideFigure } from "./slide.js";

/** @typedef {import("../replies.js").Task} Task */
/**
 * @typedef {object} Owner the view that shows a figure
 * @property {import("../view.js").Lesson} lesson
 * @property {() => void} redraw
 * @property {(press: Record<string, string>) => void} [onPress] makes it playable
 * @property {() => void} [onGoalTyped] given by a view that judges moves, where a pupil may have their own name for the goal
 * @property {boolean} [hasTasks] a task sets the problem, and there is little room
 */
/**
 * @typedef {object} Moment
 * @property {string} position
 * @property {string} goal
 * @property {number} moveMs
 * @property {import("../map.js").Spot[]} trail the way here, for a puzzle that has a map
 * @property {string | null} [lifted]
 * @property {number} [inPlay]
 * @property {string[]} [names] that a program gave to the puzzle's parts
 */
/**
 * @typedef {object} Figure
 * @property {string} name the puzzle's, as the kiosk knows it
 * @property {HTMLElement[]} tools
 * @property {HTMLElement[]} parts for the stage
 * @property {string[]} shows the names of the set-up that it uses
 * @property {Record<string, () => void>} keys for playing it
 * @property {(task?: Task) => import("../view.js").Problem} problem as it is set up
 * @property {() => string} goalToCheck which may be in a pupil's own words
 * @property {(start: string, goal: string, task?: Task) => Record<string, string>} setupFor a hand-in's problem
 * @property {(goal: string) => string} writeGoal for a hand-in
 * @property {(move: Record<string, string | number>) => string} label of a move, in a list
 * @property {() => void} drawTools
 * @property {(task: Task) => void} [fitTo] leaves out what that task has no use for
 * @property {(moment: Moment) => void} draw
 */

const MAKERS = [hanoiFigure, slideFigure];

/** A figure for each puzzle. Only the chosen figure is visible. */
export class Figures {
  /** @param {Owner} owner */
  constructor(owner) {
    /** @type {Figure[]} */
    this.all = MAKERS.map((make) => make(owner));
    this.tools = this.all.flatMap(({ tools }) => tools);
    this.parts = this.all.flatMap(({ parts }) => parts);
  }

  /**
   * An unknown name, from a link or a file, gets the first figure.
   * @param {string | undefined} name
   */
  of(name) {
    return this.all.find((figure) => figure.name === name) ?? this.all[0];
  }

  /** @param {string} name */
  choose(name) {
    const chosen = this.of(name);
    for (const figure of this.all) for (const element of [...figure.tools, ...figure.parts]) element.hidden = figure !== chosen;
    chosen.drawTools();
    return chosen;
  }
}
