// The versions of a task's code: the pupil's own, and code from a link or a file. Edits to a link's or a file's code go
// into numbered drafts, so the original can always be seen again and nothing is overwritten. Code from a hand-in
// counts as the pupil's own, and is kept beside whatever the task held.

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

  /** @returns {Version} whichever of their own versions the pupil last chose */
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

  /** Null until something is typed. It is read afresh, since another tab may be typing. */
  draft(version = this.shown) {
    return recall(...this.#names(version));
  }

  isChanged(version = this.shown) {
    return (this.draft(version) ?? this.original(version.from)) !== this.original(version.from);
  }

  /**
   * Returns whether the text will outlast a reload.
   * @param {string} text
   */
  save(text) {
    if (this.shown.from === "link") remember(JSON.stringify(this.names), "onLink", this.#task);
    return remember(text, ...this.names);
  }

  /**
   * Shows code from a hand-in. Returns whether the task already held other code, which is kept too.
   * @param {string} code from a hand-in
   */
  restore(code) {
    const own = [OWN, ...this.#drafts("handIn")];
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

  /** A file holds one pupil's work, which must not be mistaken for the next pupil's. */
  closeFile() {
    if (this.shown.from === "file") this.shown = this.home;
    keep(null, "code", this.#task, "file");
  }

  /** The versions that are not on view. */
  others() {
    const { from, number } = this.shown;
    const all = [OWN, ...this.#drafts("handIn"), ...ORIGINS.flatMap((each) => (this.original(each) === null ? [] : this.#from(each)))];
    return all.filter((each) => each.from !== from || each.number !== number);
  }

  /**
   * The drafts of a link's or a file's code, always with one that is unchanged.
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
   * Release 0.2.0 stored the first draft under "link", even for a file, and such drafts must still open.
   * @param {Version} version
   */
  #names({ from, number }) {
    if (from === "handIn") return ["handIn", this.#task, String(number)];
    return from === "task" ? ["task", this.#task] : [`link${number > 1 ? number : ""}`, this.#task, this.original(from)];
  }
}
