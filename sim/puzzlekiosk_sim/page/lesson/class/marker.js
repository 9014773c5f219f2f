// Runs a class's programs. Each pupil gets a new sandbox, which is handed no code but theirs.

import { Ended, Sandbox } from "../../python/sandbox.js";
import { trusted } from "./marks.js";

/** @typedef {import("./marks.js").Row} Row */

const MOST_AT_ONCE = 4;

export class Marker {
  /** @type {import("../../wording.js").Message | null} why Python could not start */
  failure = null;
  /** @type {Map<Row, Sandbox>} the rows that are being marked */
  #busy = new Map();
  /** @type {WeakSet<object>} cells that crashed or ran out of time while another program was running, to be tried again alone */
  #doubtful = new WeakSet();
  #isStopped = true;
  #rows;
  #onChange;

  /**
   * @param {() => Row[]} rows
   * @param {() => void} onChange
   */
  constructor(rows, onChange) {
    this.#rows = rows;
    this.#onChange = onChange;
  }

  get isMarking() {
    return !this.#isStopped && this.#busy.size > 0;
  }

  /** Marks whatever has no mark yet. */
  start() {
    [this.#isStopped, this.failure] = [false, null];
    this.#fill();
  }

  stop() {
    this.#isStopped = true;
    for (const sandbox of this.#busy.values()) sandbox.end();
  }

  #fill() {
    const free = this.#isStopped ? [] : this.#rows().filter((row) => !this.#busy.has(row));
    const room = Math.min(navigator.hardwareConcurrency || 1, MOST_AT_ONCE) - this.#busy.size;
    for (const row of free.filter((each) => this.#waiting(each, false).length).slice(0, room)) this.#mark(row, false);
    const again = this.#busy.size ? null : free.find((row) => this.#waiting(row, true).length);
    if (again) this.#mark(again, true);
    this.#onChange();
  }

  /**
   * @param {Row} row
   * @param {boolean} isAlone
   */
  #waiting(row, isAlone) {
    return Object.entries(row.cells).filter(([, cell]) => !cell.mark && (isAlone || !this.#doubtful.has(cell)));
  }

  /**
   * @param {Row} row
   * @param {boolean} isAlone
   */
  async #mark(row, isAlone) {
    const sandbox = new Sandbox(() => {});
    this.#busy.set(row, sandbox);
    for (const [task, cell] of this.#waiting(row, isAlone)) {
      const hadCompany = this.#busy.size > 1;
      try {
        const { code, start, goal } = cell;
        Object.assign(cell, trusted(await sandbox.ask({ task, code, start, goal, is_marking: true })));
      } catch (error) {
        if (!(error instanceof Ended)) throw error;
        if (error.why === "unavailable") [this.failure, this.#isStopped] = [error.result.verdict, true];
        else if (error.why !== "stopped" && hadCompany) this.#doubtful.add(cell);
        else if (error.why !== "stopped") Object.assign(cell, { mark: "unsure", verdict: error.result.verdict });
        break; // The pupil's other tasks get another sandbox.
      }
      this.#onChange();
    }
    sandbox.end();
    this.#busy.delete(row);
    this.#fill();
  }
}
