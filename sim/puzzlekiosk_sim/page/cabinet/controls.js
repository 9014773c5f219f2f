// Plain controls. Each only composes a protocol line: the kiosk reads it, and says why if it is refused.

import { explained } from "../messages.js";
import { onLanguage, t } from "../texts.js";

const USUAL = { discs: "3", size: "3x3" };

export function connectControls(view, link, sendLine, onStarted) {
  const form = view.querySelector("#controls");
  const fields = form.elements;
  const chosen = (name) => new FormData(form).get(name);
  let reason = null;

  function showRefusal() {
    view.querySelector("#refusal").textContent = reason ? t("controls.refused", { reason: explained(reason) }) : "";
  }
  onLanguage(showRefusal);

  async function ask(line) {
    const reply = await sendLine(line);
    reason = reply.match(/^error:? (.*)/s)?.[1];
    showRefusal();
    return !reason;
  }

  function puzzleWords() {
    const puzzle = chosen("puzzle");
    const [start, goal] = ["start", "goal"].map((end) => asOneLine(chosen(`${puzzle}-${end}`)));
    const size = chosen(puzzle === "hanoi" ? "discs" : "size") ?? "";
    return `${puzzle} ${start || size}${goal && ` goal ${goal}`}`;
  }

  function offer(name, values) {
    const group = view.querySelector(`#${name}`);
    if (group.dataset.values === String(values)) return;
    group.dataset.values = values;
    const first = [chosen(name), USUAL[name], values[0]].find((value) => values.includes(value));
    group.replaceChildren(
      ...values.map((value) => {
        const label = document.createElement("label");
        const radio = Object.assign(document.createElement("input"), { type: "radio", name, value, checked: value === first });
        label.append(radio, value.replace("x", " × "));
        return label;
      }),
    );
  }

  for (const verb of ["play", "show"]) {
    fields[verb].addEventListener("click", async () => (await ask(`${verb} ${puzzleWords()}`)) && onStarted());
  }
  for (const button of form.querySelectorAll("[data-line]")) {
    button.addEventListener("click", () => button.getAttribute("aria-disabled") !== "true" && ask(button.dataset.line));
  }
  fields.pace.addEventListener("input", () => (fields.delay.value = fields.pace.value));
  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("change", ({ target }) => {
    if (target === fields.pace || target === fields.delay) ask(`delay ${target.value}`);
    for (const part of form.querySelectorAll("[data-puzzle]")) part.hidden = part.dataset.puzzle !== chosen("puzzle");
  });

  for (const change of ["open", "close"]) {
    link.on(change, () => (view.querySelector("#controls-all").disabled = !link.canControl));
  }

  let knownDelayMs = null;
  link.on("status", ({ status }) => {
    offer("discs", (status.offers.hanoi ?? []).map(String));
    offer("size", (status.offers.slide ?? []).map((side) => `${side}x${side}`));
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
