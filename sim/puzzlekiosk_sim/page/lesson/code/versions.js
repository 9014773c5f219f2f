// The code that a task can show: the pupil's own, and what came from a link or a file. Changes to that have numbered
// drafts of their own, so that it can be seen as it came, and changed anew, with nothing overwritten. Code from a
// hand-in is the pupil's own too, and is kept beside whatever the task held.

import { keep, kept } from "../kept.js";
import { recall, remember } from "./drafts.js";

/** @typedef {"link" | "file"} Origin */
/** @typedef {{from: Origin | "task" | "handIn", number: number}} Version */

/** @type {Version} */
const OWN = { from: "task", number: 1 };
/** @type {Origin[]} */
const ORIGINS = ["link", "file"];

export class Versions {
  #task;
  #starter;

  /**
   * @param {string} task
   * @param {string} starter
   */
  constructor(task, starter) {
    this.#task = task;
    this.#starter = starter;
  }

  /** @returns {Version} */
  get shown() {
    return kept("code", this.#task, "shown") ?? this.home;
  }

  set shown(version) {
    keep(version, "code", this.#task, "shown");
    if (this.isOwn) remember(version.from === "task" ? "" : String(version.number), "home", this.#task);
  }

  /** @returns {Version} the one of the pupil's own that they last chose */
  get home() {
    const number = Number(recall("home", this.#task));
    return number ? { from: "handIn", number } : OWN;
  }

  /** @returns {string | null} */
  get author() {
    return kept("code", this.#task, this.shown.from, "author");
  }

  get isOwn() {
    return this.shown.from === "task" || this.shown.from === "handIn";
  }

  /** The draft that counts as this task's work: the one on view, or else what was last done on a link's code. */
  get work() {
    const onLink = recall("onLink", this.#task);
    const names = this.isOwn && !this.isChanged() && onLink ? JSON.parse(onLink) : this.names;
    return { names, code: recall(...names) ?? this.original() };
  }

  /** The names of the draft on view. */
  get names() {
    return this.#names(this.shown);
  }

  /** @returns {string} */
  original(from = this.shown.from) {
    return from === "task" || from === "handIn" ? this.#starter : kept("code", this.#task, from);
  }

  /** Null until something is typed. Another tab may have typed it. */
  draft(version = this.shown) {
    return recall(...this.#names(version));
  }

  isChanged(version = this.shown) {
    return (this.draft(version) ?? this.original(version.from)) !== this.original(version.from);
  }

  /**
   * Returns whether it will outlast a reload.
   * @param {string} text
   */
  save(text) {
    if (this.shown.from === "link") remember(JSON.stringify(this.names), "onLink", this.#task);
    return remember(text, ...this.names);
  }

  /**
   * Returns whether the task held other code, which stays.
   * @param {string} code from a hand-in
   */
  restore(code) {
    const own = [OWN, ...this.#handedIn()];
    const place = own.find((each) => this.draft(each) === code) ?? own.find((each) => !this.isChanged(each));
    this.shown = place ?? { from: "handIn", number: own.length };
    this.save(code);
    return !place;
  }

  /**
   * A file opens as it is. A link opens on the latest work that was done on it.
   * @param {Origin} from
   * @param {string} code
   * @param {string} author if that is known
   */
  open(from, code, author = "") {
    this.shown = this.home;
    if (code === this.draft()) return;
    keep(code, "code", this.#task, from);
    keep(author, "code", this.#task, from, "author");
    const all = this.#from(from);
    const changed = from === "link" ? all.findLast((each) => this.isChanged(each)) : null;
    this.shown = changed ?? all.find((each) => !this.isChanged(each)) ?? OWN;
  }

  /** A file is one pupil's, and must not be taken for the next. */
  closeFile() {
    if (this.shown.from === "file") this.shown = this.home;
    keep(null, "code", this.#task, "file");
  }

  /** Those that are not on view. */
  others() {
    const { from, number } = this.shown;
    const all = [OWN, ...this.#handedIn(), ...ORIGINS.flatMap((each) => (this.original(each) === null ? [] : this.#from(each)))];
    return all.filter((each) => each.from !== from || each.number !== number);
  }

  #handedIn() {
    return this.#drafts("handIn");
  }

  /**
   * Its drafts, and one that is as it came.
   * @param {Origin} from
   */
  #from(from) {
    const all = this.#drafts(from);
    return all.every((each) => this.isChanged(each)) ? [...all, { from, number: all.length + 1 }] : all;
  }

  /** @param {Version["from"]} from */
  #drafts(from) {
    /** @type {Version[]} */
    const all = [];
    while (this.draft({ from, number: all.length + 1 }) !== null) all.push({ from, number: all.length + 1 });
    return all;
  }

  /**
   * The first draft has the name that release 0.2.0 gave it, for a file too.
   * @param {Version} version
   */
  #names({ from, number }) {
    if (from === "handIn") return ["handIn", this.#task, String(number)];
    return from === "task" ? ["task", this.#task] : [`link${number > 1 ? number : ""}`, this.#task, this.original(from)];
  }
}
