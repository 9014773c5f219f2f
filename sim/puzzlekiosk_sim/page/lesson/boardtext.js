// The text box under a board in the editor, and its draft: what has been typed there but not yet read.

import { el } from "./dom.js";
import { keep, kept } from "./kept.js";
import { boardProblem } from "./setup.js";
import { settle, watchTyping } from "./typing.js";

/**
 * A draft belongs to the boards in use, and is ignored once an example or a link replaces them.
 * @typedef {object} Draft
 * @property {string | null} [start]
 * @property {string | null} [goal]
 * @property {string | null} [wanted] the chosen goal, which comes back when a start of its size does
 */

const boardsInUse = () => JSON.stringify(boardProblem());

/** @returns {Draft} */
export const draft = () => (kept("editor")?.board === boardsInUse() ? kept("editor") : {});

export const addToDraft = (/** @type {Draft} */ values) => keep({ ...draft(), ...values, board: boardsInUse() }, "editor");

export const dropDraft = () => keep(null, "editor");

export class BoardText {
  /** @type {string | null} the text when Enter was pressed, which is not tidied, since more rows may follow */
  #entered = null;
  #onEdit;

  /**
   * @param {"start" | "goal"} name
   * @param {Promise<import("./replies.js").Limits>} limits
   * @param {() => void} onEdit
   */
  constructor(name, limits, onEdit) {
    this.name = name;
    this.#onEdit = onEdit;
    /** @type {HTMLTextAreaElement} */
    this.element = el("textarea", { rows: 4, spellcheck: "false", label: `${name}.text` });
    watchTyping(this.element, onEdit);
    this.element.addEventListener("input", () => addToDraft({ [name]: this.element.value }));
    this.element.addEventListener("keydown", (event) => this.#onKey(event));
    this.element.addEventListener("blur", () => this.allowTidying());
    limits.then((most) => {
      this.element.maxLength = most.position_characters;
    });
  }

  get hasDraft() {
    return draft()[this.name] != null;
  }

  /** Takes the text as if it had been typed, and has it read. */
  submit(/** @type {string} */ text) {
    this.element.value = text;
    this.element.dispatchEvent(new Event("input"));
    this.#onEdit();
  }

  allowTidying() {
    this.#entered = null;
  }

  forget() {
    this.allowTidying();
    settle(this.element);
    addToDraft({ [this.name]: null });
  }

  /** @param {string} board */
  draw(board) {
    const { value } = this.element;
    const shown = draft()[this.name] ?? (value === this.#entered ? value : board.replaceAll("/", "\n"));
    if (value !== shown) this.element.value = shown;
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    if (event.key !== "Enter" || event.isComposing || event.shiftKey) return;
    event.preventDefault();
    const { value, selectionStart } = this.element;
    const endsARow = selectionStart === value.length && !/[/／]|^\s*$/.test(value);
    this.#entered = endsARow ? `${value}\n` : value;
    this.submit(this.#entered);
  }
}
