// One run of a pupil's program at a time, and the step of it that is on view.

import { Ended, Sandbox } from "../../python/sandbox.js";
import { message } from "../../wording.js";
import { keep, kept } from "../kept.js";

/** @typedef {import("../../wording.js").Message} Message */
/** @typedef {{task: string, code: string, start: string, goal: string}} Request */
/**
 * @typedef {object} Outcome as in lesson/outcome.py
 * @property {string} [mark] missing if the sandbox ended before the program did
 * @property {Message | string} verdict
 * @property {string} tone
 * @property {number | null} line
 * @property {string} start
 * @property {string[]} moves
 * @property {string[]} printed
 * @property {import("../map.js").Spot[]} spots
 * @property {boolean} has_steps
 * @property {string | null} [example] a board that the verdict is about
 */

export class Runner {
  /** @type {Outcome | null} */
  outcome = null;
  /** @type {import("../replies.js").TraceStep | null} */
  view = null;
  /** @type {Message | null} the progress of a run, or null between runs */
  doing = null;
  /** @type {Sandbox | null} */
  #sandbox = null;
  #onChange;
  #runs = 0;
  /** @type {Request | null} */
  #request = null;
  /** @type {unknown[]} the names in kept.js of the program's last run */
  #names = [];
  #isUsed = false; // the sandbox has run something
  #hasTrace = false; // the sandbox holds the steps of the outcome on view

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  /** Python takes some seconds to start, which the pupil can spend on reading the task. */
  prepare() {
    if (!this.#sandbox || this.#sandbox.hasEnded) {
      this.#hasTrace = this.#isUsed = false;
      this.#sandbox = new Sandbox((percent) => this.doing && this.#tell(message("notice.loading", { percent })));
    }
    return this.#sandbox;
  }

  /**
   * Switches to a program, and shows its last outcome if it has run before.
   * @param {string[]} draft its names in drafts.js
   * @param {Request} request
   */
  open(draft, request) {
    const names = [draft, request.start, request.goal];
    if (JSON.stringify([names, request]) === JSON.stringify([this.#names, this.#request])) return;
    this.#forget();
    [this.#names, this.#request] = [names, request];
    const last = kept("run", ...names);
    if (last?.code === request.code) [this.outcome, this.view] = [last.outcome, kept("step", ...names)];
  }

  /** Resolves to false if another run or program has taken over meanwhile. */
  run() {
    this.#forget();
    return this.#trace();
  }

  /** @param {number | string | bigint} step */
  async goTo(step) {
    if (!this.outcome?.has_steps || this.doing) return;
    if (!this.#hasTrace || this.#sandbox?.hasEnded) {
      // Only the step on view was kept, so the program must run again. That may take long, so the lesson does not wait.
      this.#trace().then((isWanted) => (isWanted ? this.goTo(step) : null));
      return;
    }
    const run = this.#runs;
    const view = await this.#sandbox?.ask({ step: Math.max(0, Number(step)) }).catch(() => null);
    if (run !== this.#runs) return;
    this.view = view;
    keep(view, "step", ...this.#names);
    this.#onChange();
  }

  stop() {
    if (this.doing) this.#sandbox?.end();
  }

  /** Ends a used sandbox. Code that has run there may have changed Python itself, which would affect the next person's code. */
  discard() {
    if (this.#isUsed) this.#sandbox?.end();
  }

  #forget() {
    this.stop();
    this.#runs++;
    this.#hasTrace = false;
    this.outcome = this.view = this.doing = null;
  }

  async #trace() {
    const [run, request, sandbox] = [this.#runs, this.#request, this.prepare()];
    if (!request) return false;
    let outcome;
    let isOfTheCode = true;
    this.#isUsed = true;
    try {
      this.#tell(message("notice.starting"));
      await sandbox.ready;
      this.#tell(message("lesson.own.running"));
      outcome = await sandbox.ask(request, (percent) => this.#tell(message("lesson.own.trying", { percent })));
    } catch (error) {
      if (!(error instanceof Ended)) throw error;
      outcome = { ...error.result, line: null, start: "", moves: [], printed: [], spots: [], has_steps: false };
      isOfTheCode = error.why === "slow" || error.why === "crashed";
      if (error.why !== "unavailable") this.prepare();
    }
    if (run !== this.#runs) return false;
    [this.outcome, this.#hasTrace] = [outcome, true];
    if (!outcome.has_steps) this.view = null;
    if (isOfTheCode) {
      keep({ code: request.code, outcome }, "run", ...this.#names);
      keep(this.view, "step", ...this.#names);
    }
    this.#tell(null);
    return true;
  }

  /** @param {Message | null} doing */
  #tell(doing) {
    this.doing = doing;
    this.#onChange();
  }
}
