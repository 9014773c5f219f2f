// A search's tree, in the colours of the cabinet's maze. Places are percentages and sizes are in em, so it fills
// whatever room it is given.

import { el, svg } from "./dom.js";
import { brief } from "./numbers.js";
import { t } from "./texts.js";

/**
 * @typedef {object} Node as in lesson/search_picture.py
 * @property {number} tile
 * @property {number | null} parent
 * @property {number} level
 * @property {number} across
 * @property {string} state
 * @property {number | null} step
 * @property {number} folded
 * @property {number | null} found
 * @property {boolean} is_here
 * @property {boolean} has_cut
 */
/** @typedef {{nodes: Node[], top: number, bottom: number, columns: number, limit: number, bound: number}} SearchPicture */

const FEWEST_ROWS = 4;
const BESIDE_LABEL = 0.95; // the share of the width that the tree has
const KEY = ["way", "untried", "cut", "solution"];

const percent = (/** @type {number} */ share) => `${100 * share}%`;

/** The mark of a state, for a key. */
export const sign = (/** @type {string} */ state) => el(`i.mark.${state}`, { "aria-hidden": "true" }, state === "repeat" ? "↩" : "");

export const treeKey = () => el("p.key", {}, ...KEY.map((state) => el("span", {}, sign(state), el("span", { text: `searchTree.${state}` }))));

/**
 * @param {SearchPicture} picture
 * @param {(step: number) => void} onStep
 */
export function drawSearch({ nodes, top, bottom, columns, limit, bound }, onStep) {
  const rows = Math.max(bottom - top + 1, FEWEST_ROWS) + 1;
  const x = (/** @type {Node} */ node) => percent(node.across * BESIDE_LABEL);
  const y = (/** @type {number} */ level) => percent((level - top + 0.6) / rows);
  const isOnWay = (/** @type {Node} */ node) => node.state === "way";
  const ahead = nodes.filter(({ state }) => state !== "repeat");
  const found = nodes.find(({ is_here, state }) => is_here && state === "solution");
  const colourOf = (/** @type {Node} */ node) => (node.found !== null || (found && isOnWay(node)) ? "solution" : node.state);

  /** @param {Node} node */
  function branch(node) {
    const from = node.parent === null ? node : nodes[node.parent];
    const corners = [[x(from), y(node.level - 1)], [x(from), y(node.level - 0.5)], [x(node), y(node.level - 0.5)], [x(node), y(node.level)]];
    const lines = corners.slice(1).map(([x2, y2], at) => svg("line", { x1: corners[at][0], y1: corners[at][1], x2, y2 }));
    return svg("g", { class: `branch ${colourOf(node)}` }, ...(node.level ? lines : []));
  }

  /** @param {Node} node */
  function square(node) {
    const isRepeat = node.state === "repeat";
    const at = isRepeat && node.parent !== null ? nodes[node.parent] : node;
    const parts = isRepeat
      ? [svg("circle", { cx: "1.05em", cy: "-0.15em", r: "0.38em" }), svg("text", { x: "1.46em", y: "-0.18em" }, "↩")]
      : [svg("rect", { x: "-0.68em", y: "-0.55em", width: "1.36em", height: "1.1em", rx: "0.2em" }), svg("text", {}, node.tile || "•")];
    if (node.has_cut) parts.unshift(...[-1, 1].map((side) => svg("line", { class: "stub", x2: `${side * 0.6}em`, y2: "1.7em" })));
    if (node.folded) parts.push(svg("text", { class: "count", x: "-0.95em" }, `▲${brief(node.folded)}`));
    const state = `node ${node.state}${node.is_here ? " here" : ""}`;
    const group = svg("svg", { x: x(at), y: y(at.level), class: state, "aria-hidden": "true", "data-step": node.step ?? "" }, ...parts);
    // Not a click, since a tree that is playing is redrawn before a click could end.
    if (node.step !== null) group.addEventListener("pointerdown", () => onStep(Number(node.step)));
    return group;
  }

  const edge = y(Math.min(Math.max(bound, 0), bottom) + 0.5);
  const line = [
    svg("rect", { class: "beyond", y: edge, width: "100%", height: "100%" }),
    svg("line", { class: bound > bottom ? "further" : "edge", x2: "100%", y1: edge, y2: edge }),
  ];
  const label = t(bound < limit ? "searchTree.bound" : "searchTree.limit", { bound: Math.max(bound, 0) });
  const rank = (/** @type {Node} */ node) => ["untried", "cut"].includes(node.state) ? 0 : isOnWay(node) ? 3 : node.found === null ? 1 : 2;
  const way = nodes.filter((node) => node.level && isOnWay(node)).map(({ tile }) => tile);
  const drawing = svg(
    "svg",
    { role: "img", "aria-label": t("searchTree.spoken", { way: way.join(" ") || "–", bound: Math.max(bound, 0) }) },
    ...line,
    ...ahead.toSorted((one, other) => rank(one) - rank(other)).map(branch),
    ...[...ahead, ...nodes.filter(({ state }) => state === "repeat")].map(square),
    svg("text", { class: "label", x: "100%", y: edge, dy: "0.65em" }, bound > bottom ? "↓" : Math.max(bound, 0)),
    svg("text", { class: "label", x: "100%", y: "0.6em" }, label),
    svg("text", { class: "label above", y: "0.6em" }, top ? t("searchTree.above", { count: top }) : ""),
  );
  return el("div.search", { "--rows": rows, "--columns": columns }, drawing);
}
