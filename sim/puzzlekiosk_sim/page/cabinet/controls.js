// Plain controls. Each only composes a protocol line: the kiosk reads it, and says why if it is refused.

import { explained, onLanguage, t } from "../texts.js";
import { offerPuzzles } from "./puzzles.js";

export function connectControls(view, link, sendLine, onStarted) {
  const form = view.querySelector("#controls");
  const fields = form.elements;
  const chosen = (name) => fields[name]?.value;
  let reason = null;

  function showRefusal() {
    view.querySelector("#refusal").textContent = reason ? t("controls.refused", { reason: explained(reason) }) : "";
  }
  onLanguage(showRefusal);
  link.on("line", ({ text }) => {
    if (text.startsWith("event refused ")) view.querySelector("#refusal").textContent = text.slice("event refused ".length);
  });
  link.on("open", showRefusal);

  async function ask(line) {
    const { text, message } = await sendLine(line);
    reason = message?.values.reason ?? text.match(/^error:? (.*)/s)?.[1];
    showRefusal();
    return !reason;
  }

  function puzzleWords() {
    const puzzle = chosen("puzzle");
    const [start, goal] = ["start", "goal"].map((end) => asOneLine(chosen(`${puzzle}-${end}`)));
    const size = chosen(`${puzzle}-size`) ?? "";
    return `${puzzle} ${start || size}${goal && ` goal ${goal}`} ${chosen(`${puzzle}-variant`) ?? ""}`.trim();
  }

  function showChosen() {
    for (const part of form.querySelectorAll("[data-puzzle]")) part.hidden = part.dataset.puzzle !== chosen("puzzle");
  }

  for (const verb of ["play", "show", "explain"]) {
    fields[verb].addEventListener("click", async () => (await ask(`${verb} ${puzzleWords()}`)) && onStarted());
  }
  for (const button of form.querySelectorAll("[data-line]")) {
    button.addEventListener("click", () => button.getAttribute("aria-disabled") !== "true" && ask(button.dataset.line));
  }
  fields.pace.addEventListener("input", () => (fields.delay.value = fields.pace.value));
  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("change", ({ target }) => {
    if (target === fields.pace || target === fields.delay) ask(`delay ${target.value}`);
    showChosen();
  });

  for (const change of ["open", "status", "close"]) {
    link.on(change, () => (view.querySelector("#controls-all").disabled = !link.canControl || !link.status));
  }

  let knownDelayMs = null;
  let knownOffers = null;
  link.on("status", ({ status }) => {
    if (JSON.stringify(status.offers) !== knownOffers) {
      knownOffers = JSON.stringify(status.offers);
      offerPuzzles(form, status.offers);
      showChosen();
    }
    if (status.delay_ms !== knownDelayMs) knownDelayMs = fields.delay.value = fields.pace.value = status.delay_ms;
    // In a game, `resume` hands over to the computer.
    const action = status.mode === "play" ? "finish" : status.paused ? "resume" : "pause";
    fields.pause.dataset.line = action === "pause" ? "pause" : "resume";
    fields.pause.dataset.text = `controls.${action}`;
    fields.pause.textContent = t(fields.pause.dataset.text);
    // Not `disabled`, which would throw the keyboard's focus away when a show ends.
    for (const button of form.querySelectorAll("[data-modes]")) {
      button.setAttribute("aria-disabled", !button.dataset.modes.includes(status.mode));
    }
  });
}

// Blanks at either end of a pasted board may be its gap, so they are kept inside written-out line ends.
function asOneLine(text) {
  if (!/\S\s*\n\s*\S|\t/.test(text) || !text.trim()) return text.trim();
  return `\n${text}\n`.replaceAll("\n", "\\n").replaceAll("\t", "\\t");
}
