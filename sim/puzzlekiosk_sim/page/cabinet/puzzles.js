// The puzzles that the kiosk offers, as names and as controls. A puzzle that is not in LOOKS gets plain controls.

import { hasText, t, translate } from "../texts.js";

/**
 * `name` and `sizes` are keys of the catalogue.
 * @typedef {object} Look
 * @property {string} name
 * @property {string} sizes
 * @property {(size: number) => string} size writes a size for a protocol line
 * @property {string[]} [moreSizes] always offered; the kiosk explains its refusal if the panel has no room
 * @property {Record<string, string>} [variants] from a key of the catalogue to the words of a protocol line
 * @property {string} [sign]
 */

/** @type {Record<string, Partial<Look>>} */
const LOOKS = {
  hanoi: {
    name: "puzzle.hanoi",
    sign: "tower",
    sizes: "controls.discs",
    variants: {
      "controls.rule.classic": "",
      "controls.rule.four": "pegs 4",
      "controls.rule.adjacent": "rule adjacent",
      "controls.rule.cyclic": "rule cyclic",
    },
  },
  slide: {
    name: "puzzle.slide",
    sign: "tiles",
    size: (side) => `${side}x${side}`,
    moreSizes: ["2x3", "5x5"],
  },
};
const USUAL_SIZE = 3;

/**
 * @param {string} puzzle
 * @returns {Look}
 */
const lookOf = (puzzle) => ({ name: `game.${puzzle}`, sizes: "controls.size", size: String, ...LOOKS[puzzle] });

/** @param {string} puzzle */
export const puzzleName = (puzzle) => (hasText(lookOf(puzzle).name) ? t(lookOf(puzzle).name) : puzzle);

/**
 * Keeps the form in step with what the kiosk offers.
 * @param {HTMLFormElement} form
 * @param {import("../link.js").Link} link
 * @param {() => void} onFilled
 */
export function offerPuzzles(form, link, onFilled) {
  let known = "";
  let mostDiscs = 0; // A tower that needs the larger panel is offered too.
  link.on("panel", (/** @type {import("./status.js").Panel} */ { discs }) => {
    mostDiscs = discs;
  });
  link.on("status", (/** @type {import("./status.js").StatusEvent} */ { status }) => {
    const offers = { ...status.offers };
    offers.hanoi &&= Array.from({ length: Math.max(mostDiscs, ...offers.hanoi) }, (_, index) => index + 1);
    if (JSON.stringify(offers) === known) return;
    known = JSON.stringify(offers);
    fill(form, offers);
    onFilled();
  });
}

/**
 * Fills the form with a choice of puzzle, and each puzzle's sizes, start and goal. What was entered stays.
 * @param {HTMLFormElement} form
 * @param {Record<string, number[]>} offers
 */
function fill(form, offers) {
  const fields = () => /** @type {NodeListOf<HTMLInputElement>} */ (form.querySelectorAll("[type=radio], textarea"));
  const before = [...fields()];
  part(form, "#puzzles").replaceChildren(...Object.keys(offers).map((puzzle, index) => choice(puzzle, index === 0)));
  for (const old of form.querySelectorAll("[data-puzzle]")) old.remove();
  part(form, "#puzzles").after(...Object.entries(offers).flatMap(([puzzle, sizes]) => controls(puzzle, sizes)));
  for (const field of fields()) {
    const old = before.find(({ name, type, checked }) => name === field.name && (checked || type !== "radio"));
    if (old && field.type !== "radio") field.value = old.value;
    else if (old?.value === field.value) field.checked = true;
  }
  translate(form);
}

/**
 * @param {string} puzzle
 * @param {boolean} isChosen
 */
function choice(puzzle, isChosen) {
  const { name, sign } = lookOf(puzzle);
  const text = Object.assign(document.createElement("span"), { textContent: puzzle });
  if (hasText(name)) text.dataset.text = name;
  const signs = sign ? [part(copyOf("sign"), "svg")] : [];
  for (const svg of signs) part(svg, "use").setAttribute("href", `#sign-${sign}`);
  return radio("puzzle", puzzle, isChosen, ...signs, text);
}

/**
 * @param {string} puzzle
 * @param {number[]} sizes
 */
function controls(puzzle, sizes) {
  const look = lookOf(puzzle);
  const copy = copyOf("puzzle");
  const [row, group, boards] = [".row", ".choice", ".boards"].map((selector) => part(copy, selector));
  row.dataset.puzzle = boards.dataset.puzzle = puzzle;
  part(row, "span").dataset.text = group.dataset.label = look.sizes;
  const usual = sizes.includes(USUAL_SIZE) ? USUAL_SIZE : sizes[0];
  const written = [...new Set([...sizes.map(look.size), ...(look.moreSizes ?? [])])];
  for (const size of written.sort((one, other) => Number.parseInt(one, 10) - Number.parseInt(other, 10))) {
    group.append(radio(`${puzzle}-size`, size, size === look.size(usual), size.replace("x", " × ")));
  }
  for (const end of ["start", "goal"]) part(boards, `[name=${end}]`).setAttribute("name", `${puzzle}-${end}`);
  return [...(sizes.length ? [row] : []), ...(look.variants ? [variantRow(puzzle, look.variants)] : []), boards];
}

/**
 * @param {string} puzzle
 * @param {Record<string, string>} variants
 */
function variantRow(puzzle, variants) {
  const row = part(copyOf("puzzle"), ".row");
  const group = part(row, ".choice");
  row.dataset.puzzle = puzzle;
  part(row, "span").dataset.text = group.dataset.label = "controls.rule";
  for (const [name, words] of Object.entries(variants)) {
    const text = document.createElement("span");
    text.dataset.text = name;
    group.append(radio(`${puzzle}-variant`, words, !words, text));
  }
  return row;
}

/**
 * @param {string} name
 * @param {string} value
 * @param {boolean} checked
 * @param {(Node | string)[]} content
 */
function radio(name, value, checked, ...content) {
  const label = document.createElement("label");
  label.append(Object.assign(document.createElement("input"), { type: "radio", name, value, checked }), ...content);
  return label;
}

/**
 * @param {ParentNode} parent
 * @param {string} selector
 */
const part = (parent, selector) => /** @type {HTMLElement} */ (parent.querySelector(selector));

/** @param {string} name */
const copyOf = (name) =>
  document.importNode(/** @type {HTMLTemplateElement} */ (part(document, `#${name}-template`)).content, true);
