// What the fields for a puzzle mean together: its size, its rule, its start and its goal.

import { onLanguage, t } from "../texts.js";

/** @typedef {{size: string, variant: string, start: string}} Chosen */
/** @typedef {{start: string, goal: string}} Hints */

/**
 * @typedef {object} Rules
 * @property {(chosen: Chosen) => string | null} withSize the typed start with the chosen size, for a protocol line; null if the start has its own size
 * @property {(chosen: Chosen) => Hints} hints the placeholders, with examples that fit what is chosen
 */

const pegsOf = (/** @type {string} */ variant) => (variant === "pegs 4" ? [..."ABCD"] : [..."ABC"]);

/** @type {Record<string, Rules>} */
const RULES = {
  hanoi: {
    withSize({ size, variant, start }) {
      const [pegs, peg] = [pegsOf(variant), start.toUpperCase()];
      const tower = Array.from({ length: Number(size) }, (_, above) => Number(size) - above).join(" ");
      return pegs.includes(peg) ? pegs.map((each) => (each === peg ? tower : "")).join("/") : null;
    },
    hints({ size, variant }) {
      const pegs = pegsOf(variant);
      const emptyPegs = "/".repeat(pegs.length - 2);
      return {
        start: t("controls.onPegA", { example: `3/2 1${emptyPegs}` }),
        goal: t("controls.onPegC", { peg: pegs.at(-1), example: size === "3" ? `/3 2 1${emptyPegs}` : "B" }),
      };
    },
  },
  slide: {
    // A flat list of cells takes the chosen size, unless it is a whole square board or too long.
    withSize({ size, start }) {
      const [rows, columns] = size.split("x").map(Number);
      const list = start.replace(/^[[(](.*)[\])]$/, "$1");
      const words = list.split(/[ ,]+/).filter(Boolean);
      const isPacked = words.length === 1 || words.every((word) => word.length > 2);
      const cells = isPacked ? words.join("").length : words.length;
      const isSquare = cells > 4 && Number.isInteger(Math.sqrt(cells));
      if (!/^[\d ,_.*x-]*$/i.test(list) || /\dx\d:? /i.test(list) || cells > rows * columns) return null;
      if (isSquare) return rows === columns && cells === rows * columns ? start : null;
      return `${size} ${list}`;
    },
    hints: ({ size }) => ({
      start: t("controls.random"),
      goal: t("controls.inOrder", { example: size === "3x3" ? "0 1 2/3 4 5/6 7 8" : "gap-first" }),
    }),
  },
};

/** @param {HTMLFormElement} form */
export function connectFields(form) {
  /** @type {Record<string, string>} each puzzle's chosen size, remembered while a typed start overrides it */
  const sizes = {};
  const named = (/** @type {string} */ name) => /** @type {HTMLInputElement | null} */ (form.elements.namedItem(name));

  function read() {
    const puzzle = named("puzzle")?.value ?? "";
    const value = (/** @type {string} */ name) => named(`${puzzle}-${name}`)?.value ?? "";
    sizes[puzzle] = value("size") || (sizes[puzzle] ?? "");
    const chosen = { size: sizes[puzzle], variant: value("variant"), start: asOneLine(value("start")) };
    const sized = chosen.start ? (RULES[puzzle]?.withSize(chosen) ?? null) : chosen.size;
    return { ...chosen, puzzle, sized, goal: asOneLine(value("goal")) };
  }

  /** The chosen puzzle, in the words of a protocol line. */
  function words() {
    const { puzzle, sized, start, goal, variant } = read();
    return `${puzzle} ${sized ?? start}${goal && ` goal ${goal}`} ${variant}`.trim();
  }

  // A start that has its own size overrides the chosen size, so no size is then shown as selected.
  function show() {
    const chosen = read();
    const { puzzle } = chosen;
    const size = chosen.sized === null ? "" : chosen.size;
    const all = (/** @type {string} */ selector) => /** @type {NodeListOf<HTMLInputElement>} */ (form.querySelectorAll(selector));
    for (const part of all("[data-puzzle]")) part.hidden = part.dataset.puzzle !== puzzle;
    for (const radio of all(`[name="${puzzle}-size"]`)) radio.checked = radio.value === size;
    for (const [end, hint] of Object.entries(RULES[puzzle]?.hints({ ...chosen, size }) ?? {})) {
      named(`${puzzle}-${end}`)?.setAttribute("placeholder", hint);
    }
  }

  form.addEventListener("input", ({ target }) => {
    const { puzzle, sized } = read();
    const start = named(`${puzzle}-start`);
    if (start && sized === null && /** @type {HTMLInputElement} */ (target).name === `${puzzle}-size`) start.value = "";
    show();
  });
  onLanguage(show);
  return { words, show };
}

/**
 * Blanks at either end of a pasted board may be its gap, so they are kept inside written-out line ends.
 * @param {string} text
 */
function asOneLine(text) {
  if (!/\S\s*\n\s*\S|\t/.test(text) || !text.trim()) return text.trim();
  return `\n${text}\n`.replaceAll("\n", "\\n").replaceAll("\t", "\\t");
}
