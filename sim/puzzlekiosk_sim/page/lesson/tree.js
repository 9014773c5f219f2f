// The call tree, or the part of it around the current call. Left to right is the order of the moves.

import { svg } from "./dom.js";
import { discColour } from "./towers.js";

const [WIDTH, HEIGHT] = [440, 250];

export function drawTree(view, isHidden, onCall) {
  const levels = Math.max(...view.tree.map(({ level }) => level)) + 1;
  const radius = levels < 4 ? 24 : 17;
  const [top, bottom] = [radius + 12, HEIGHT - radius - 24];
  const x = ({ across }) => WIDTH * across;
  const y = ({ level }) => (levels === 1 ? HEIGHT / 2 : top + ((bottom - top) * level) / (levels - 1));
  const line = (from, to, state) => svg("line", { x1: from[0], y1: from[1], x2: to[0], y2: to[1], class: state });

  const branches = view.tree.map((node, index) => {
    const parent = view.tree.slice(0, index).findLast(({ level }) => level < node.level);
    if (node.level) return line([x(parent), y(parent)], [x(node), y(node)], node.state);
    return view.levels_above_tree ? line([x(node), 0], [x(node), y(node)], "running") : "";
  });
  const current = view.tree.findLast(({ state }) => state === "running");
  const nodes = view.tree.map((node) => {
    const inRow = view.tree.filter(({ level }) => level === node.level).length;
    const hasRoomBeside = inRow <= 2 && node.level < levels - 1;
    const pegs = isHidden(node) ? "?" : node.way.join("→");
    const side = node.across < 0.5 ? -1 : 1;
    const beside = { x: side * (radius + 7), y: -4, "text-anchor": side > 0 ? "start" : "end" };
    const group = svg(
      "g",
      { transform: `translate(${x(node)} ${y(node)})`, class: `${node.state}${node === current ? " current" : ""}` },
      svg("circle", { r: radius, fill: discColour(node.discs) }),
      svg("text", { class: "count", "font-size": (node.discs < -9 ? 0.9 : 1.3) * radius }, node.discs ?? ""),
      svg(
        "text",
        { class: "pegs", "font-size": levels < 4 && inRow <= 4 ? 25 : 18, ...(hasRoomBeside ? beside : { y: radius + 13 }) },
        pegs,
      ),
    );
    group.addEventListener("click", () => onCall(node.step));
    return group;
  });
  // The stack and the caption say all of this in words.
  return svg("svg", { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, "aria-hidden": "true" }, ...branches, ...nodes);
}
