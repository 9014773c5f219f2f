// What stands beside a pupil's code: the puzzle's figure, the call tree and the stack.

import { el, grouped, panel } from "../dom.js";
import { Figures } from "../figures/figures.js";
import { stackRows } from "../recursion.js";
import { drawSearch } from "../searchtree.js";
import { t } from "../texts.js";
import { drawTree } from "../tree.js";

export class Scene {
  #count = el("h2");
  #tree = el("div");
  #stack = el("ol");

  /**
   * @param {import("../view.js").Lesson} lesson
   * @param {() => void} redraw
   */
  constructor(lesson, redraw) {
    this.figures = new Figures({ lesson, redraw, hasTasks: true });
    this.panels = [
      el("section.panel.scene", {}, this.#count, el("div", {}, this.figures.parts)),
      panel("tree", this.#tree),
      panel("stack", this.#stack),
    ];
  }

  /**
   * @param {string} puzzle
   * @param {Partial<import("../replies.js").TraceStep> & {position: string, goal: string}} view before a run, only the position
   * @param {import("../map.js").Spot[]} spots
   * @param {{moveMs: number, onCall: (step: string) => void}} options
   */
  draw(puzzle, view, spots, { moveMs, onCall }) {
    const { position, goal, in_play: inPlay, pegs: names } = view;
    const trail = spots.slice(0, Number(view.moves ?? 0) + 1);
    this.figures.of(puzzle).draw({ position, goal, trail, moveMs, inPlay, names });
    const counts = { move: grouped(view.moves ?? 0), all: grouped(view.all_moves ?? 0) };
    this.#count.textContent = t("moveOf", counts);
    const calls = () => (view.tree ? drawTree(view, () => false, onCall) : "");
    this.#tree.replaceChildren(view.search ? drawSearch(view.search, (step) => onCall(String(step))) : calls());
    // A call with no row is the program past its last line, where the lesson calls its function.
    this.#stack.replaceChildren(...stackRows((view.stack ?? []).filter(({ row }) => row !== null)));
  }
}
