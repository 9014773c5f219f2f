// A class's marks: what is kept of each, the commonest mistakes, and the CSV.

import { explained } from "../../texts.js";
import { message } from "../../wording.js";

/**
 * @typedef {object} Cell one pupil's program for one task
 * @property {string} code
 * @property {string} start
 * @property {string} goal
 * @property {string} [mark] none until it has been tried
 * @property {any} [verdict]
 */
/** @typedef {{name: string, files: string[], cells: Record<string, Cell>, refusal?: any}} Row */

/** @type {Record<string, string>} */
export const SIGNS = { shortest: "✓", admissible: "✓", solved: "✓+", wrong: "✗", inadmissible: "✗", error: "!", unsure: "?" };
export const PASSES = ["shortest", "admissible", "solved"];
const MAX_VERDICT_CHARACTERS = 5000;
// These messages only say where a mistake was made, and not what kind it is.
const PLACES = ["trial.with", "trial.onBoard", "trial.withLimit", "trace.onLine", "pegs.step", "tiles.step", "verdict.detour"];
// Text that a spreadsheet would run as a formula, or turn into a number or a date.
const NOT_TEXT = /^(\s*[-=+@＝＋－＠]|[\t\r]|[\d\s.,:/%eE+-]+$)/;

/**
 * Checks the shape of a result, since a pupil's program can make its sandbox say anything and must not break the table.
 * @param {any} result
 */
export function trusted(result) {
  const { mark, verdict } = result ?? {};
  const isSound = typeof mark === "string" && Object.hasOwn(SIGNS, mark) && said(verdict);
  if (isSound && JSON.stringify(verdict).length <= MAX_VERDICT_CHARACTERS) return { mark, verdict };
  return { mark: "unsure", verdict: message("lesson.own.ended.crashed") };
}

/** @param {any} verdict */
export function said(verdict) {
  try {
    return String(explained(verdict));
  } catch {
    return "";
  }
}

/** @param {string | undefined} mark */
export const toneOf = (mark) => (!mark ? "" : PASSES.includes(mark) ? "good" : mark === "unsure" ? "unsure" : "bad");

/**
 * Returns the rows that share the commonest mistake. A solution that is too long for its task counts only if nobody fails.
 * @param {Row[]} rows
 * @param {string} task
 */
export function commonestMistake(rows, task) {
  const marked = (/** @type {string[]} */ ...marks) => rows.filter(({ cells }) => marks.includes(cells[task]?.mark ?? ""));
  const failing = marked("wrong", "inadmissible", "error");
  const longer = marked("solved").filter(({ cells }) => cells[task].verdict?.code !== "trial.right.longer");
  /** @type {Map<string, Row[]>} */
  const kinds = new Map();
  for (const row of failing.length ? failing : longer) {
    const kind = kindOf(row.cells[task].verdict);
    kinds.set(kind, [...(kinds.get(kind) ?? []), row]);
  }
  return [...kinds.values()].sort((one, other) => other.length - one.length)[0] ?? [];
}

/**
 * A verdict's message codes without their numbers, lines and pegs, so that like mistakes compare equal.
 * @param {any} verdict
 * @returns {string}
 */
function kindOf(verdict) {
  if (typeof verdict?.code !== "string") return "";
  const values = verdict.values ?? {};
  const error = typeof values.error === "string" ? values.error.split(":")[0] : "";
  return [PLACES.includes(verdict.code) ? "" : verdict.code, error, ...Object.values(values).map(kindOf)].join("");
}

/**
 * @param {Row[]} rows
 * @param {string[]} tasks
 */
export function asCsv(rows, tasks) {
  const lines = rows.map(({ name, files, cells, refusal }) => [
    name,
    files.join("; "),
    ...tasks.map((task) => (cells[task] ? (cells[task].mark ?? "untried") : "")),
    ...tasks.map((task) => (cells[task]?.mark ? said(cells[task].verdict) : "")),
    refusal ? said(refusal) : "",
  ]);
  const quoted = (/** @type {string} */ text) => `"${NOT_TEXT.test(text) ? "'" : ""}${text.replaceAll('"', '""')}"`;
  const heading = ["name", "file", ...tasks, ...tasks.map((task) => `${task} verdict`), "unreadable"];
  // Excel needs the byte order mark.
  return `\ufeff${[heading, ...lines].map((line) => `${line.map(quoted).join(",")}\r\n`).join("")}`;
}
