// What must arrive before a view can be drawn: the styles, the kiosk's limits and the view's own answer.

import { inTime } from "../python/runtime.js";
import { el } from "./dom.js";
import { Refusal } from "./solver.js";
import { t } from "./texts.js";

/** @typedef {import("./replies.js").Limits} Limits */

/**
 * Returns whether the styles arrived. If not, the page says so.
 * @param {string[]} names
 * @param {HTMLElement} page
 */
export async function loadStyles(names, page) {
  const load = (/** @type {string} */ name) =>
    new Promise((onload, reject) => {
      const onerror = () => reject(new Error(name));
      document.head.append(el("link", { rel: "stylesheet", href: new URL(name, import.meta.url), onload, onerror }));
    });
  try {
    await inTime(Promise.all(names.map(load)), "lesson.css");
    return true;
  } catch (error) {
    page.append(el("p", { role: "alert" }, t("incomplete", { cause: /** @type {Error} */ (error).message })));
    return false;
  }
}

/** @param {import("./view.js").Solver} solver */
export function viewLoader(solver) {
  /** @type {((limits: Limits) => void) | null} until the limits have come */
  let onLimits = null;
  return {
    /**
     * For setting up controls. Only a view's load fetches the limits, so a solver's task that awaited them
     * earlier would block that load for ever. Such a task asks the solver for them itself.
     * @type {Promise<Limits>}
     */
    limits: new Promise((resolve) => {
      onLimits = resolve;
    }),

    /** @param {import("./view.js").View} view */
    async load(view) {
      if (onLimits) onLimits(await solver.ask("limits"));
      onLimits = null;
      try {
        await view.load();
      } catch (error) {
        const problem = error instanceof Refusal && view.problem?.();
        if (problem) solver.follow(problem.puzzle, problem.start, problem.goal);
        throw error;
      }
    },
  };
}
