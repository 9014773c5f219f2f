// Boards for the lesson, and a menu that shows whichever board is in use.

import { el, field, select } from "./dom.js";
import { setup } from "./setup.js";

const EXAMPLES = {
  small: "4 1 2/5 3 0",
  easy: "4 1 3/7 2 6/0 5 8",
  medium: "2 6 3/7 0 5/1 8 4",
  hardest: "8 6 7/2 5 4/3 0 1",
  fifteen: "5 1 7 3/9 2 11 4/13 6 15 8/0 10 14 12",
  swap: "1 2 3 4/5 6 7 8/9 10 11 12/13 15 14 0",
};

export function boardMenu(lesson) {
  const options = Object.keys(EXAMPLES).map((name) => [name, `example.${name}`]);
  const menu = select(options, (name) => lesson.restart({ start: EXAMPLES[name], goal: "gap-last", searchStep: "0" }));
  menu.append(el("option", { value: "own", text: "example.own", disabled: true }));
  return {
    element: field("example", menu),
    draw() {
      const example = Object.keys(EXAMPLES).find((name) => EXAMPLES[name] === setup.start);
      menu.value = (setup.goal === "gap-last" && example) || "own";
    },
  };
}
