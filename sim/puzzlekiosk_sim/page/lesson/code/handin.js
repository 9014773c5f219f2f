// Writes a hand-in, as judging/hand_ins.py reads it. All but the moves is in comments, which `check` skips.

/**
 * @typedef {object} Part the work on one task
 * @property {string} task
 * @property {string} puzzle
 * @property {string} [rule]
 * @property {string} start
 * @property {string} goal
 * @property {boolean} passed
 * @property {string} code
 * @property {string[]} moves
 */

export const MAX_NAME_CHARACTERS = 60;
const HEADING = "# puzzlekiosk hand-in 2";
// Whatever a reader might take for the end of a line, and so of a comment.
const NOT_IN_A_LINE = /(?!\t)[\p{Cc}\u2028\u2029]/gu;

/**
 * @param {string} name
 * @param {Part[]} parts
 */
export function writeHandIn(name, parts) {
  const lines = parts.flatMap(({ task, puzzle, rule = "classic", start, goal, passed, code, moves }) => [
    "",
    ...Object.entries({ task, puzzle, rule, start, goal, passed: passed ? "yes" : "no" }).map(([key, value]) => `# ${key}: ${value}`),
    ...code.split("\n").map((line) => `#| ${line}`),
    ...moves,
  ]);
  return [HEADING, `# name: ${name}`, ...lines].map((line) => `${String(line).replace(NOT_IN_A_LINE, " ")}\n`).join("");
}
