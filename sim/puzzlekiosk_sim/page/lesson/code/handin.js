// A hand-in is a file of moves. Who made them, for what, and with which code is in comments, which `check` skips.

import { Refusal } from "../solver.js";

/** @typedef {{name: string, task: string, puzzle: string, rule: string, start: string, goal: string}} About */

const VERSION = 1;
const HEADING = "# puzzlekiosk hand-in ";
const CODE = "#| ";
// Whatever a reader might take for the end of a line, and so of a comment.
const NOT_IN_A_LINE = /(?!\t)[\p{Cc}\u2028\u2029]/gu;

/**
 * @param {About} about
 * @param {string} code
 * @param {string[]} moves
 */
export function writeHandIn(about, code, moves) {
  const facts = Object.entries(about).map(([key, value]) => `# ${key}: ${value}`);
  const lines = [HEADING + VERSION, ...facts, ...code.split("\n").map((line) => CODE + line), ...moves];
  return lines.map((line) => `${String(line).replace(NOT_IN_A_LINE, " ")}\n`).join("");
}

/**
 * Null for any other text. An editor may have trimmed its lines.
 * @param {string} text
 * @returns {(Partial<About> & {code: string}) | null}
 */
export function readHandIn(text) {
  const [first, ...lines] = text.trimStart().split("\n");
  if (!first.startsWith(HEADING)) return null;
  if (Number.parseInt(first.slice(HEADING.length), 10) > VERSION) {
    throw new Refusal({ code: "lesson.own.newer", values: {} });
  }
  const facts = lines.map((line) => line.match(/^# (\w+):(.*)/)).flatMap((fact) => (fact ? [[fact[1], fact[2].trim()]] : []));
  const code = lines.filter((line) => line.startsWith(CODE.trim())).map((line) => line.slice(CODE.length));
  return { ...Object.fromEntries(facts), code: code.join("\n") };
}
