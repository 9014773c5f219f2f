// Plain controls. Each only composes a protocol line: the kiosk reads it, and says why if it is refused.

import { t } from "../texts.js";
import { write } from "../write.js";
import { connectDelay } from "./delay.js";
import { connectFields } from "./fields.js";
import { offerPuzzles } from "./puzzles.js";
import { showRefusals } from "./refusal.js";

export function connectControls(view, link, sendLine, onStarted) {
  const form = view.querySelector("#controls");
  const fields = form.elements;
  const puzzleFields = connectFields(form);
  offerPuzzles(form, link, puzzleFields.show);

  const ask = async (line) => (await sendLine(line)).text.startsWith("ok");
  const applyDelay = connectDelay(fields, link, ask);
  const act = async (line, usesDelay) => (!usesDelay || (await applyDelay())) && ask(line);
  const start = async (line) => (await act(line, true)) && onStarted();
  showRefusals(view, link, start);

  for (const verb of ["play", "show", "explain"]) {
    fields[verb].addEventListener("click", () => start(`${verb} ${puzzleFields.words()}`));
  }
  for (const button of form.querySelectorAll("[data-line]")) {
    button.addEventListener("click", () => {
      const { line } = button.dataset;
      if (button.getAttribute("aria-disabled") !== "true") act(line, line === "resume");
    });
  }
  fields.quit.addEventListener("click", () => confirm(t("controls.quit.sure")) && ask("quit"));
  form.addEventListener("submit", (event) => event.preventDefault());

  for (const change of ["open", "status", "close"]) {
    link.on(change, () => (view.querySelector("#controls-all").disabled = !link.canControl || !link.status));
  }

  link.on("status", ({ status }) => {
    // In a game, `resume` hands over to the computer.
    const action = status.mode === "play" ? "finish" : status.paused ? "resume" : "pause";
    fields.pause.dataset.line = action === "pause" ? "pause" : "resume";
    fields.pause.dataset.text = `controls.${action}`;
    write(fields.pause, t(fields.pause.dataset.text));
    const isOver = status.ended_ms != null;
    const isOfNoUse = { back: status.explaining || !status.moves, step: isOver, pause: isOver, resume: isOver };
    // Not `disabled`, which would throw the keyboard's focus away when a show ends.
    for (const button of form.querySelectorAll("[data-modes]")) {
      const { modes, line } = button.dataset;
      button.setAttribute("aria-disabled", Boolean(!modes.includes(status.mode) || isOfNoUse[line]));
    }
  });
}
