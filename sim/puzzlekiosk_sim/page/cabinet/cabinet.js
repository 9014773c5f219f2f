// The cabinet view: the machine itself, and beside it the score, the controls and the console.

import { showMatrix } from "../matrix.js";
import { connectButtons } from "./buttons.js";
import { connectConsole } from "./console.js";
import { connectControls } from "./controls.js";
import { connectKeeping } from "./keeping.js";
import { showRemark } from "./remark.js";
import { showScore } from "./score.js";

const WIDEST = 2; // a longer strip of LEDs gets smaller ones, not a wider cabinet

export function mount(view, link) {
  const machine = view.querySelector(".machine");
  link.on("frame", ({ width, height }) => {
    const wide = Math.min(Math.max(width / height, 1), WIDEST);
    machine.style.setProperty("--wide", wide);
    machine.style.setProperty("--tall", (wide * height) / width);
  });
  link.on("rehearsal", () => view.classList.add("rehearsal"));
  link.on("status", () => view.classList.remove("rehearsal"));
  link.on("finished", () => view.classList.add("finished"));
  link.on("open", () => view.classList.remove("finished"));
  showMatrix(view.querySelector("#matrix"), link);
  showScore(view, link);
  showRemark(view.querySelector("#remark"), link);
  connectButtons(view, link);
  connectKeeping(link);
  const sendLine = connectConsole(view, link);
  connectControls(view, link, sendLine, () => machine.focus());
}
