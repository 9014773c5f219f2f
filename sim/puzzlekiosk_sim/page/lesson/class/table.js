// Draws the pupils by the tasks, and each task's commonest mistake. A name is only ever text.

import { el } from "../dom.js";
import { t } from "../texts.js";
import { commonestMistake, PASSES, SIGNS, said, toneOf } from "./marks.js";

/** @typedef {import("./marks.js").Row} Row */

export class Table {
  element = el("table");
  mistakes = el("ul");
  /** @type {WeakMap<object, HTMLElement>} Buttons are reused, or a redraw during marking would swallow a click. */
  #buttons = new WeakMap();
  #foot = el("tfoot");
  #drawn = "";
  #handlers;

  /** @param {{onOpen: (row: Row, task: string) => void, onPoint: (words: string, tone: string) => void}} handlers */
  constructor(handlers) {
    this.#handlers = handlers;
  }

  /**
   * @param {Row[]} rows
   * @param {string[]} tasks
   */
  draw(rows, tasks) {
    const drawn = JSON.stringify([t("class.pupil"), tasks, rows.map(({ name, files }) => [name, files])]);
    if (drawn !== this.#drawn) {
      const headings = tasks.map((task, place) => el("th", { scope: "col", title: t(`task.${task}`) }, place + 1));
      const head = el("thead", {}, el("tr", {}, el("th", { scope: "col" }, t("class.pupil")), headings));
      this.element.replaceChildren(head, el("tbody", {}, ...rows.map((row) => this.#row(row, tasks))), this.#foot);
    }
    this.#drawn = drawn;
    this.element.hidden = !rows.length;
    for (const row of rows) for (const task of Object.keys(row.cells)) this.#drawCell(row, task);
    const passing = tasks.map((task) => rows.filter(({ cells }) => PASSES.includes(cells[task]?.mark ?? "")).length);
    const totals = passing.map((count) => el("td", {}, count));
    this.#foot.replaceChildren(el("tr", {}, el("th", { scope: "row" }, t("class.passed")), totals));
    this.mistakes.replaceChildren(...tasks.flatMap((task) => this.#mistake(commonestMistake(rows, task), task)));
  }

  /**
   * @param {Row} row
   * @param {string[]} tasks
   */
  #row(row, tasks) {
    const name = el("th", { scope: "row", title: row.files.join("\n") }, el("bdi", {}, row.name));
    if (row.refusal) return el("tr", {}, name, el("td.refusal", { colspan: tasks.length }, said(row.refusal)));
    const cells = tasks.map((task) => {
      if (!row.cells[task]) return el("td.absent", { title: t("class.absent") }, "–");
      const point = () => this.#handlers.onPoint(described(row, task), toneOf(row.cells[task].mark));
      const button = el("button", { type: "button", onclick: () => this.#handlers.onOpen(row, task), onfocus: point, onpointerenter: point });
      this.#buttons.set(row.cells[task], button);
      return el("td", {}, button);
    });
    return el("tr", {}, name, cells);
  }

  /**
   * @param {Row} row
   * @param {string} task
   */
  #drawCell(row, task) {
    const { mark } = row.cells[task];
    const button = this.#buttons.get(row.cells[task]);
    if (!button || button.dataset.mark === (mark ?? "")) return;
    button.textContent = SIGNS[mark ?? ""] ?? "…";
    button.ariaLabel = described(row, task);
    Object.assign(button.dataset, { mark: mark ?? "", tone: toneOf(mark) });
  }

  /**
   * @param {Row[]} rows that made the mistake
   * @param {string} task
   */
  #mistake(rows, task) {
    if (!rows.length) return [];
    const heading = t("class.shared", { task: t(`task.${task}`), count: rows.length });
    return [el("li", {}, el("b", {}, heading), el("p", {}, said(rows[0].cells[task].verdict)))];
  }
}

/**
 * @param {Row} row
 * @param {string} task
 */
function described({ name, cells }, task) {
  const { mark, verdict } = cells[task];
  return t("class.cell", { name, task: t(`task.${task}`), verdict: mark ? said(verdict) : t("class.untried") });
}
