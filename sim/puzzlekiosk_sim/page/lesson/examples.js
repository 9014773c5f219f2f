// Boards for the lesson, and a menu that shows whichever board is in use.

import { field, select } from "./dom.js";
import { setup } from "./setup.js";

const EXAMPLES = {
  small: "4 1 2/5 3 0",
  easy: "4 1 3/7 2 6/0 5 8",
  medium: "2 6 3/7 0 5/1 8 4",
  hardest: "8 6 7/2 5 4/3 0 1",
  fifteen: "5 1 7 3/9 2 11 4/13 6 15 8/0 10 14 12",
  swap: "1 2 3 4/5 6 7 8/9 10 11 12/13 15 14 0",
};

const exampleInUse = () =>
  setup.goal === "gap-last" && Object.keys(EXAMPLES).find((name) => EXAMPLES[name] === setup.start);

export function boardMenu(lesson) {
  function choose(name) {
    const own = exampleInUse() ? {} : { own: setup.start, ownGoal: setup.goal };
    const [start, goal] = name === "own" ? [setup.own, setup.ownGoal] : [EXAMPLES[name], "gap-last"];
    lesson.restart({ ...own, start, goal, searchStep: "0" });
  }

  const menu = select(
    [...Object.keys(EXAMPLES), "own"].map((name) => [name, `example.${name}`]),
    choose,
  );
  return {
    element: field("example", menu),
    draw() {
      menu.value = exampleInUse() || "own";
      menu.lastChild.disabled = !setup.own;
    },
  };
}
