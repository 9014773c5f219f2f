// Why the kiosk refused a line. The reason lies over the matrix, where it is always in sight and moves no control.

import { explained, onLanguage, t } from "../texts.js";
import { offerPanel, STARTS_A_GAME } from "./panel.js";
import { GAME_MODES } from "./score.js";

/** @typedef {import("../wording.js").Message} Message */

/**
 * @param {HTMLElement} view
 * @param {import("../link.js").Link} link
 * @param {(line: string) => void} start sends a refused line again
 */
export function showRefusals(view, link, start) {
  const part = (/** @type {string} */ id) => /** @type {HTMLElement} */ (view.querySelector(id));
  const [box, words] = [part("#outcome"), part("#refusal")];
  const withdrawOffer = offerPanel(part("#larger-panel"), part("#usual-panel"), link, start);
  /** @type {import("../wording.js").Value | null} */
  let reason = null;
  /** @type {string | null} what the kiosk was doing when it refused */
  let occasion = null;

  function draw() {
    words.textContent = reason ? t("controls.refused", { reason: explained(reason) }) : "";
  }

  /**
   * @param {typeof reason} why
   * @param {boolean} isOfAStart veils the matrix, so that the earlier game is not mistaken for the refused one
   */
  function refuse(why, isOfAStart = false) {
    [reason, occasion] = [why, null];
    box.classList.toggle("veil", isOfAStart);
    draw();
  }

  function clear() {
    refuse(null);
    withdrawOffer();
  }

  link.on("reply", (/** @type {{line: string, text: string, message?: Message}} */ { line, text, message }) => {
    const why = message?.values.reason ?? text.match(/^error:? (.*)/s)?.[1];
    if (why && line !== "keep") refuse(why, STARTS_A_GAME.test(line));
  });
  link.on("line", (/** @type {{message?: {values: {news?: Message}}}} */ { message }) => {
    if (message?.values.news?.code === "line.refused") refuse(message.values.news.values.reason);
  });

  // The reason goes at the next action: on this page, or at the cabinet's own buttons.
  link.on("sent", (/** @type {{text?: string, down?: boolean}} */ { text, down }) => {
    if (text !== "keep" && down !== false) clear();
  });
  link.on("status", (/** @type {import("./status.js").StatusEvent} */ { status: { mode, goal, started_ms, moves } }) => {
    const now = JSON.stringify([mode, GAME_MODES.includes(mode) && [goal, started_ms], mode === "play" && moves]);
    occasion ??= now; // The first status after a refusal comes with the reply, and shows no new action.
    if (now !== occasion) clear();
  });
  link.on("open", clear);
  part("#controls").addEventListener("input", clear);
  box.addEventListener("click", clear);
  onLanguage(draw);
}
