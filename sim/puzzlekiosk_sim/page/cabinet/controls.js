// Plain controls. Each only composes a protocol line: the kiosk reads it, and says why if it is refused.

import { explained, onLanguage, t } from "../texts.js";
import { connectKeeping } from "./keeping.js";
import { offerPanel } from "./panel.js";
import { offerPuzzles } from "./puzzles.js";

export function connectControls(view, link, sendLine, onStarted) {
  const form = view.querySelector("#controls");
  const fields = form.elements;
  const chosen = (name) => fields[name]?.value;
  const keep = connectKeeping(link);
  const reasons = { delay: null, action: null }; // a delay stays refused for as long as its field shows it

  function showRefusal() {
    const reason = reasons.action ?? reasons.delay;
    view.querySelector("#refusal").textContent = reason ? t("controls.refused", { reason: explained(reason) }) : "";
    fields.delay.ariaInvalid = Boolean(reasons.delay);
  }
  onLanguage(showRefusal);

  function refuse(kind, reason) {
    reasons[kind] = reason;
    showRefusal();
    if (reason) view.querySelector("#outcome").scrollIntoView({ block: "nearest" });
  }
  link.on("line", ({ message }) => {
    if (message?.values.news?.code === "line.refused") refuse("action", message.values.news.values.reason);
  });
  link.on("open", () => refuse("action", null));

  async function ask(line, kind = "action") {
    const { text, message } = await sendLine(line);
    refuse(kind, message?.values.reason ?? text.match(/^error:? (.*)/s)?.[1]);
    return !reasons[kind];
  }

  async function applyDelay() {
    reasons.action = null;
    if (fields.delay.value !== String(link.status.delay_ms)) return ask(`delay ${fields.delay.value}`, "delay");
    refuse("delay", null);
    return true;
  }

  async function act(line, usesDelay) {
    if ((usesDelay && !(await applyDelay())) || !(await ask(line))) return false;
    keep();
    return true;
  }

  const start = async (line) => (await act(line, true)) && onStarted();
  offerPanel(view.querySelector("#panel"), link, start);

  function puzzleWords() {
    const puzzle = chosen("puzzle");
    const [start, goal] = ["start", "goal"].map((end) => asOneLine(chosen(`${puzzle}-${end}`)));
    const size = chosen(`${puzzle}-size`) ?? "";
    return `${puzzle} ${start || size}${goal && ` goal ${goal}`} ${chosen(`${puzzle}-variant`) ?? ""}`.trim();
  }

  // A start takes the place of the size, so only one of the two shows at a time.
  const lastSizes = {};
  function showChosen() {
    const puzzle = chosen("puzzle");
    for (const part of form.querySelectorAll("[data-puzzle]")) part.hidden = part.dataset.puzzle !== puzzle;
    lastSizes[puzzle] = chosen(`${puzzle}-size`) || lastSizes[puzzle];
    for (const size of form.querySelectorAll(`[name="${puzzle}-size"]`)) {
      size.checked = size.value === lastSizes[puzzle] && !chosen(`${puzzle}-start`).trim();
    }
  }

  for (const verb of ["play", "show", "explain"]) {
    fields[verb].addEventListener("click", () => start(`${verb} ${puzzleWords()}`));
  }
  for (const button of form.querySelectorAll("[data-line]")) {
    button.addEventListener("click", () => {
      const { line } = button.dataset;
      if (button.getAttribute("aria-disabled") !== "true") act(line, line === "resume");
    });
  }
  fields.quit.addEventListener("click", () => confirm(t("controls.quit.sure")) && ask("quit"));
  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("input", ({ target }) => {
    if (target === fields.pace) fields.delay.value = target.value;
    if (target.name.endsWith("-size")) fields[`${chosen("puzzle")}-start`].value = "";
    showChosen();
  });
  form.addEventListener("change", ({ target }) => (target === fields.pace || target === fields.delay) && applyDelay());

  for (const change of ["open", "status", "close"]) {
    link.on(change, () => (view.querySelector("#controls-all").disabled = !link.canControl || !link.status));
  }

  let knownDelayMs = null;
  let knownOffers = null;
  let mostDiscs = 0; // with a larger panel, if one is on offer
  link.on("panel", (offer) => (mostDiscs = offer.discs));
  link.on("close", () => (knownDelayMs = knownDelayMs === null ? null : "lost"));
  link.on("status", ({ status }) => {
    const discs = Array.from({ length: Math.max(mostDiscs, ...(status.offers.hanoi ?? [])) }, (_, index) => index + 1);
    const offers = { ...status.offers, ...(status.offers.hanoi && { hanoi: discs }) };
    if (JSON.stringify(offers) !== knownOffers) {
      knownOffers = JSON.stringify(offers);
      offerPuzzles(form, offers);
      showChosen();
    }
    // A kiosk that has started again has forgotten the delay, which the next action gives it.
    if (knownDelayMs !== "lost" && status.delay_ms !== knownDelayMs) {
      fields.delay.value = fields.pace.value = status.delay_ms;
      refuse("delay", null);
    }
    knownDelayMs = status.delay_ms;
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
