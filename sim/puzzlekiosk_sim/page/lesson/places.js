// Some of the set-up is a place in a sequence, such as a step. The place goes back to its start when the sequence changes.

const SEARCH = ["start", "goal", "depth", "order", "example"];
/** Each place, and the choices that decide its sequence. */
const PLACES = {
  step: ["discs", "ours"],
  example: ["start", "goal"],
  searchStep: SEARCH,
  furthest: SEARCH,
  best: SEARCH,
  checkStep: ["moves", "goalPeg"],
};

/**
 * @param {import("./view.js").Values} setup
 * @param {import("./view.js").Values} changes
 */
export function placesLostBy(setup, changes) {
  const isNew = (/** @type {string} */ name) => name in changes && changes[name] !== setup[name];
  return Object.entries(PLACES).flatMap(([place, choices]) => (choices.some(isNew) ? [place] : []));
}
