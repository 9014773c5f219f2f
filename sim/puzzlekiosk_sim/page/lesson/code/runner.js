// One run of a pupil's program at a time, and the step of it that is on view.

import { Ended, Sandbox, SILENCE_S } from "../../python/sandbox.js";

/** @typedef {import("../../wording.js").Message} Message */
/** @typedef {{task: string, code: string, start: string, goal: string}} Request */
/**
 * @typedef {object} Outcome as in lesson/workshop.py
 * @property {Message | string} verdict
 * @property {string} tone
 * @property {number | null} line
 * @property {string} start
 * @property {string[]} moves
 * @property {string[]} printed
 * @property {import("../map.js").Spot[]} spots
 * @property {boolean} has_steps
 */

/** @returns {Message} */
const message = (/** @type {string} */ code, values = {}) => ({ code, values });

export class Runner {
  /** @type {Outcome | null} */
  outcome = null;
  /** @type {any} */
  view = null;
  /** @type {Message | null} what it is doing, while it runs */
  doing = null;
  /** @type {Sandbox | null} */
  #sandbox = null;
  #onChange;
  #runs = 0;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  /** Python takes some seconds to start, which the pupil can spend on reading the task. */
  prepare() {
    if (!this.#sandbox || this.#sandbox.hasEnded) {
      this.#sandbox = new Sandbox((percent) => this.doing && this.#tell(message("notice.loading", { percent })));
    }
    return this.#sandbox;
  }

  /**
   * Returns whether its outcome is still wanted.
   * @param {Request} request
   */
  async run(request) {
    this.forget();
    const [run, sandbox] = [this.#runs, this.prepare()];
    let line = null;
    let outcome;
    try {
      this.#tell(message("notice.starting"));
      await sandbox.ready;
      this.#tell(message("lesson.own.running"));
      outcome = await sandbox.ask(request, (progress) => {
        line = progress.line ?? null;
        if (progress.percent) this.#tell(message("lesson.own.examining", progress));
      });
    } catch (error) {
      if (!(error instanceof Ended)) throw error;
      if (error.why !== "slow") line = null;
      const what = message(`lesson.own.ended.${error.why}`, { seconds: SILENCE_S, cause: error.message });
      const verdict = line ? message("trace.onLine", { line, what }) : what;
      outcome = { verdict, tone: "bad", line, start: "", moves: [], printed: [], spots: [], has_steps: false };
      if (error.why !== "unavailable") this.prepare();
    }
    if (run !== this.#runs) return false;
    this.outcome = outcome;
    this.#tell(null);
    return true;
  }

  /** @param {number | string | bigint} step */
  async goTo(step) {
    if (!this.outcome?.has_steps) return;
    const run = this.#runs;
    const view = await this.#sandbox?.ask({ step: Math.max(0, Number(step)) }).catch(() => null);
    if (run !== this.#runs) return;
    this.view = view;
    this.#onChange();
  }

  stop() {
    if (this.doing) this.#sandbox?.end();
  }

  /** The code, or what it is for, has changed. */
  forget() {
    this.stop();
    this.#runs++;
    this.outcome = this.view = this.doing = null;
  }

  /** What has run may have changed Python itself, and must not meet someone else's code. */
  discard() {
    this.forget();
    this.#sandbox?.end();
  }

  /** @param {Message | null} doing */
  #tell(doing) {
    this.doing = doing;
    this.#onChange();
  }
}
