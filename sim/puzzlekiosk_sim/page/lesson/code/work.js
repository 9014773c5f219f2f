// A pupil's work on all the tasks: which have passed, what is handed in, and how a hand-in comes back.

import { recall, remember } from "./drafts.js";
import { Versions } from "./versions.js";

/** @typedef {import("./handin.js").Part} Part */
/** @typedef {Pick<Part, "code" | "passed" | "start" | "goal" | "moves">} Result of a draft's last run */

export class Work {
  /** @type {Record<string, import("../replies.js").Task>} */
  tasks = {};

  /** @param {string} task */
  versions(task) {
    return new Versions(task, this.tasks[task].starter);
  }

  closeFiles() {
    for (const task of Object.keys(this.tasks)) this.versions(task).closeFile();
  }

  /**
   * @param {string[]} draft its names in drafts.js
   * @param {Result} result
   */
  note(draft, { code, passed, start, goal, moves }) {
    remember(JSON.stringify({ code, passed, start, goal, moves }), "result", ...draft);
  }

  /**
   * The task's last result, or null if its code has changed since that run.
   * @param {string} task
   * @returns {Result | null}
   */
  result(task) {
    const { names, code } = this.versions(task).work;
    const result = JSON.parse(recall("result", ...names) ?? "null");
    return result?.code === code ? result : null;
  }

  /** The first task that has no tick. */
  get next() {
    const names = Object.keys(this.tasks);
    return names.find((task) => !this.result(task)?.passed) ?? names[0];
  }

  /**
   * The parts of a hand-in: one for each task that has been worked on.
   * @param {(task: string) => {start: string, goal: string}} problemOf for a task that has not been run
   * @returns {Part[]}
   */
  parts(problemOf) {
    return Object.entries(this.tasks).flatMap(([task, { puzzle, rule, starter }]) => {
      const { code } = this.versions(task).work;
      const result = this.result(task) ?? { ...problemOf(task), code, passed: false, moves: [] };
      return code === starter ? [] : [{ ...result, task, puzzle, rule }];
    });
  }

  /**
   * Brings a hand-in back. Returns the tasks that already held other code.
   * @param {Part[]} parts
   */
  restore(parts) {
    return parts.flatMap((part) => {
      const versions = this.versions(part.task);
      const hadOther = versions.restore(part.code);
      if (part.moves.length || part.passed) this.note(versions.names, part);
      return hadOther ? [part.task] : [];
    });
  }
}
