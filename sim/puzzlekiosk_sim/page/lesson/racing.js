// Runs the race, and keeps each board's results, so that a race goes on from where it was stopped or left.

import { hasGuest } from "./guest.js";
import { keep, kept } from "./kept.js";
import { boardProblem, setup } from "./setup.js";

/** @typedef {import("./replies.js").Chart} Chart */
/** @typedef {import("./replies.js").RaceResult} RaceResult */

const request = () => ({ ...boardProblem(), depth: setup.depth, order: setup.order });

/** @returns {{results: RaceResult[], isRunning: boolean}} without the guest, whose result comes with every chart */
const soFar = () => kept("race", request()) ?? { results: [], isRunning: false };

// An entrant that was stopped runs again when the race goes on.
const finished = () => soFar().results.filter(({ ran_out: ranOut }) => ranOut !== "cancelled");

/**
 * @param {import("./view.js").Solver} solver
 * @param {(chart: Chart) => void} onChart
 */
export function racing(solver, onChart) {
  /** @type {Chart | null} */
  let chart = null;
  const isOver = () => chart?.results.length === chart?.entrants.length && finished().length === soFar().results.length;

  /**
   * @param {Chart} answer
   * @param {RaceResult[]} results
   */
  function show(answer, results) {
    const guests = answer.results.filter(({ method }) => method === answer.guest?.method);
    chart = { ...answer, results: [...guests, ...results] };
    onChart(chart);
  }

  /** @param {RaceResult[]} before those that need not run again */
  async function run(before) {
    const asked = request();
    function hear(/** @type {Chart} */ answer, isRunning = true) {
      const results = [...before, ...answer.results.filter(({ method }) => method !== answer.guest?.method)];
      keep({ results, isRunning }, "race", asked);
      show(answer, results);
    }
    hear(await solver.ask("race", { ...asked, run: true, first: before.length }, hear), false);
  }

  const inTurn = (/** @type {() => unknown} */ task) => chart?.running || solver.inTurn(task, { kind: "race", isPatient: true });
  const start = () => inTurn(() => run(isOver() ? [] : finished()));

  return {
    start,
    /** For a clicker, whose next press must not wipe the results. */
    startOnce: () => inTurn(() => isOver() || run(finished())),
    isPartDone: () => soFar().results.length > 0 && !isOver(),
    async load() {
      chart = null;
      const empty = await solver.ask("race", { ...request(), run: false });
      show(empty, soFar().results);
      if (soFar().isRunning || (hasGuest(empty) && !soFar().results.length)) start();
    },
    stop: () => soFar().isRunning && keep({ ...soFar(), isRunning: false }, "race", request()),
    leftOut: () => (soFar().results.length || soFar().isRunning) && "link.race",
  };
}
