// The map of all the towers' positions, with the way that someone has come. A move is a step along a line.

import { checkbox, el, svg } from "./dom.js";
import { change, setup } from "./setup.js";
import { t } from "./texts.js";

/** @typedef {[across: number, up: number, mapped: number]} Spot `across` is in half steps, and `mapped` is how many discs the map covers */

const [WIDTH, HEIGHT, MARGIN] = [200, 173, 16];

/**
 * The smallest triangles, each of which is the three places of one disc.
 * @param {number} discs
 * @returns {number[][]} their left corners
 */
function corners(discs) {
  if (discs <= 1) return [[0, 0]];
  const half = 2 ** (discs - 1);
  return corners(discs - 1).flatMap(([across, up]) => [
    [across, up],
    [across + half, up + half],
    [across + 2 * half, up],
  ]);
}

export class PositionMap {
  #title = el("figcaption");
  #picture = el("div");
  element = el("figure.map", {}, this.#title, this.#picture);

  /** @param {() => void} redraw */
  constructor(redraw) {
    this.option = checkbox("map", (/** @type {boolean} */ isOn) => {
      change({ map: isOn ? "1" : "" });
      redraw();
    });
  }

  drawOption() {
    this.option.input.checked = Boolean(setup.map);
    this.element.hidden = !setup.map;
  }

  /**
   * @param {Spot[]} trail which ends on the present position
   * @param {string} position
   * @param {string[]} names of the pegs
   */
  draw(trail, position, names = ["A", "B", "C"]) {
    const here = trail.at(-1);
    if (this.element.hidden || !here) return;
    const mapped = Math.min(here[2], 5);
    const steps = 2 ** mapped - 1;
    const place = (/** @type {number[]} */ [across, up]) => [(WIDTH * across) / (2 * steps), HEIGHT * (1 - up / steps)];
    const line = (/** @type {number[][]} */ spots) => `M${spots.map(place).join("L")}`;
    const spots = new Set(corners(mapped).flatMap(([x, y]) => [`${x},${y}`, `${x + 2},${y}`, `${x + 1},${y + 1}`]));
    const ways = [...spots].flatMap((spot) => {
      const [x, y] = spot.split(",").map(Number);
      const ends = [
        [x + 2, y],
        [x + 1, y + 1],
        [x - 1, y + 1],
      ];
      return ends.filter((end) => spots.has(String(end))).map((end) => line([[x, y], end]));
    });
    const label = (/** @type {number} */ peg, /** @type {number} */ x, /** @type {number} */ y) =>
      svg("text", { x, y }, names[peg].slice(0, 2));
    const [cx, cy] = place(here);
    const isWhole = position.match(/\d+/g)?.length === mapped;
    this.#title.textContent = isWhole ? t("map.all", { count: 3 ** mapped }) : t("map.largest", { discs: mapped });
    this.#picture.replaceChildren(
      svg(
        "svg",
        { viewBox: `${-1.5 * MARGIN} ${-MARGIN} ${WIDTH + 3 * MARGIN} ${HEIGHT + 1.6 * MARGIN}`, "aria-hidden": "true" },
        svg("path", { class: "ways", d: ways.join(""), "stroke-width": mapped < 4 ? 2 : 1 }),
        svg("path", { class: "trail", d: line(trail), "stroke-width": mapped < 4 ? 5 : 3 }),
        svg("circle", { cx, cy, r: mapped < 4 ? 7 : 5 }),
        label(0, -MARGIN, HEIGHT),
        label(1, WIDTH / 2 + MARGIN, -2),
        label(2, WIDTH + MARGIN, HEIGHT),
      ),
    );
  }
}
