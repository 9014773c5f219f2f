// The lesson's set-up. It lives in the address, so a link restores it.

const PREFIX = "#lesson";
const MAX_LINKED_CHARACTERS = 8000; // of one value
const WRITE_DELAY_MS = 400; // Safari refuses to change the address more often

const DEFAULTS = {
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
  searchStep: "0",
  moves: "",
  checkStep: "0",
  own: "",
  ownGoal: "",
  notation: "python",
  map: "1",
  task: "",
  code: "",
};

export const setup = { ...DEFAULTS };

let writeTimer = null;

export function change(values) {
  Object.assign(setup, values);
  writeTimer ??= setTimeout(() => {
    writeTimer = null;
    if (isLessonAddress()) history.replaceState(null, "", hash());
  }, WRITE_DELAY_MS);
}

export const isLessonAddress = () => location.hash.startsWith(PREFIX);

export function readAddress() {
  const query = location.hash.slice(PREFIX.length + 1);
  if (!query) return; // the Lesson tab, which comes back to the set-up as it was left
  const given = new URLSearchParams(query);
  for (const [name, usual] of Object.entries(DEFAULTS)) setup[name] = given.get(name) ?? usual;
}

export function hash(changes = {}) {
  const unusual = Object.entries({ ...setup, ...changes }).filter(
    ([name, value]) => name === "view" || (value !== DEFAULTS[name] && fitsLink(value)),
  );
  return `${PREFIX}?${new URLSearchParams(unusual)}`;
}

export const fitsLink = (value) => value.length <= MAX_LINKED_CHARACTERS;

export const boardProblem = () => ({ puzzle: "slide", start: setup.start, goal: setup.goal });

export const chosenProblem = () =>
  setup.puzzle === "slide" ? boardProblem() : { puzzle: "hanoi", start: setup.tower, goal: "" };
