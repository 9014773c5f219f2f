// Three pegs with their discs, from a position as the kiosk writes it: "3/2 1/".

import { animate, el } from "./dom.js";
import { allowDiscDragging } from "./drag.js";
import { t } from "./texts.js";

const PEGS = ["A", "B", "C"];
const MAX_NUMBERED = 10;
const COLOURS = ["#ffd600", "#ff6a4d", "#00d7be", "#7f9bff", "#ebebeb", "#ff6cc4", "#8ceb2a", "#bd85ff", "#ff9a30"];
const STACK_PERCENT = 76; // the rest is room to carry a disc over the pegs
const TALLEST_DISC_PERCENT = 18;

export const discColour = (disc) => COLOURS.at((disc - 1) % COLOURS.length);

const pegsOf = (position) => position.split("/").map((peg) => (peg.match(/\d+/g) ?? []).map(Number));

export class Towers {
  #discs = [];
  #places = new Map();
  #field = el("div.discs", { "aria-hidden": "true" });
  #pegs;
  #tops = [];
  #lifted = null;

  // With `onPeg` the pegs are buttons.
  constructor(onPeg = null) {
    this.#pegs = PEGS.map((name) =>
      onPeg
        ? el("button.peg", { type: "button", onclick: () => onPeg(name) }, el("span", {}, name))
        : el("div.peg", { role: "img" }, el("span", {}, name)),
    );
    this.element = el("div.towers", {}, this.#pegs, this.#field);
    if (!onPeg) return;
    allowDiscDragging(this.element, this.#pegs, PEGS, {
      press: onPeg,
      lifted: () => this.#lifted,
      topDisc: (peg) => this.#discs[this.#tops[peg] - 1],
      skipTravel: (peg) => this.#places.delete(this.#tops[peg]),
    });
  }

  // Discs larger than `inPlay` are dimmed. The top disc of peg `lifted` is in the air.
  draw(position, goal, { inPlay = Infinity, lifted = null, moveMs = 0, names = PEGS } = {}) {
    const pegs = pegsOf(position);
    [this.#tops, this.#lifted] = [pegs.map((discs) => discs.at(-1)), lifted];
    const count = pegs.flat().length;
    const height = Math.min(TALLEST_DISC_PERCENT, STACK_PERCENT / count);
    if (count !== this.#discs.length) this.#makeDiscs(count, height);
    const inAir = `${100 - height}%`;
    const places = new Map();
    pegs.forEach((discs, peg) => {
      discs.forEach((disc, level) => {
        const isLifted = PEGS[peg] === lifted && level === discs.length - 1;
        places.set(disc, { left: `${(100 * (2 * peg + 1)) / 6}%`, bottom: isLifted ? inAir : `${level * height}%` });
      });
      this.#pegs[peg].firstChild.textContent = names[peg];
      this.#pegs[peg].setAttribute(
        "aria-label",
        t(discs.length ? "peg" : "peg.empty", { peg: names[peg], discs: discs.join(", ") }),
      );
      this.#pegs[peg].classList.toggle("target", pegsOf(goal)[peg].length === count);
    });
    const moved = [...places.keys()].filter(
      (disc) => JSON.stringify(places.get(disc)) !== JSON.stringify(this.#places.get(disc)),
    );
    this.#discs.forEach((disc, index) => disc.classList.toggle("resting", count <= MAX_NUMBERED && index + 1 > inPlay));
    for (const disc of moved) {
      const [from, to] = [this.#places.get(disc), places.get(disc)];
      const element = this.#discs[disc - 1];
      Object.assign(element.style, to);
      if (!from || moved.length > 1) animate(element, [], 0);
      else if (from.left === to.left) animate(element, [from, to], moveMs / 3);
      else animate(element, [from, { ...from, bottom: inAir }, { ...to, bottom: inAir }, to], moveMs);
    }
    this.#places = places;
  }

  #makeDiscs(count, height) {
    this.#places = new Map();
    this.#discs = Array.from({ length: count }, (_, index) => {
      const disc = el(
        "div.disc",
        { "--colour": discColour(index + 1), "--height": height },
        count <= MAX_NUMBERED && index + 1,
      );
      disc.style.width = `${7 + (24 * (index + 1)) / count}%`;
      return disc;
    });
    this.#field.replaceChildren(...this.#discs);
  }
}
