// The lesson's set-up: the choices that a link can hold.

import { keep, kept } from "./kept.js";
import { placesLostBy } from "./places.js";

export const DEFAULTS = {
  view: "recursion",
  speed: "1",
  discs: "3",
  step: "0",
  ours: "",
  hide: "",
  movesOnly: "",
  puzzle: "hanoi",
  tower: "3",
  start: "4 1 3/7 2 6/0 5 8",
  goal: "gap-last",
  depth: "20",
  order: "DRLU",
  example: "",
  searchStep: "0",
  furthest: "0",
  best: "",
  moves: "",
  goalPeg: "",
  checkStep: "0",
  notation: "python",
  map: "1",
  task: "",
  plan: "recursion",
};

export const setup = Object.fromEntries(Object.keys(DEFAULTS).map((name) => [name, kept("setup", name) ?? DEFAULTS[name]]));

const listeners = [];
export const onChange = (listener) => listeners.push(listener);

export function change(values) {
  for (const place of placesLostBy(setup, values)) setup[place] = DEFAULTS[place];
  Object.assign(setup, values);
  for (const name of Object.keys(DEFAULTS)) keep(setup[name], "setup", name);
  for (const listener of listeners) listener();
}

export const boardProblem = () => ({ puzzle: "slide", start: setup.start, goal: setup.goal });
