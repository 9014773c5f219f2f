// The guest in a race is A* with someone's own estimate. It ran in their process, on one board.

import { explained } from "../texts.js";
import { Board } from "./board.js";
import { el } from "./dom.js";
import { t } from "./texts.js";

/** @typedef {import("./replies.js").Chart} Chart */

/** Whether the race is on the guest's board. */
export const hasGuest = (/** @type {Chart} */ { entrants, guest }) => entrants[0] === guest?.method;

/** The panel that says whether the estimate ever guessed too high, and on which board. */
export function examinationPanel(/** @type {import("./view.js").Lesson} */ lesson) {
  const [tooHigh, finding, back] = [new Board(), el("p"), el("button", { type: "button" })];
  const element = el("section.panel.examination", { hidden: true }, tooHigh.element, finding, back);

  /** @param {Chart} chart */
  function draw(chart) {
    element.hidden = !chart.guest;
    if (!chart.guest) return;
    const { name, start, goal, too_high_on: board } = chart.guest;
    tooHigh.element.hidden = !board;
    if (board) tooHigh.draw(board, goal, { moveMs: 0 });
    finding.textContent = explained(chart.guest.finding);
    finding.className = board ? "bad" : "";
    back.textContent = t("race.guest", { name });
    back.hidden = hasGuest(chart);
    back.onclick = () => lesson.restart({ start, goal });
  }
  return { element, draw };
}
