// Offers a larger simulated panel for a game that has no room, and the way back.

import { onLanguage, t } from "../texts.js";

/** @typedef {import("./status.js").Panel} Offer */
/** @typedef {{line: string, message?: {values: {reason?: {code?: string, values: {discs?: number}}}}}} Reply */

export const STARTS_A_GAME = /^\s*(play|show|explain)\b/i;

/**
 * Returns the function that withdraws the offer of a larger panel.
 * @param {HTMLElement} larger
 * @param {HTMLElement} usual
 * @param {import("../link.js").Link} link
 * @param {(line: string) => void} start sends a refused line again
 */
export function offerPanel(larger, usual, link, start) {
  /** @type {Offer | null} */
  let offer = null;
  /** @type {string | null} */
  let refused = null;
  /** @type {string | null} */
  let waiting = null;

  function draw() {
    larger.hidden = !(offer?.is_larger && refused);
    usual.hidden = offer?.is_larger !== false;
    if (!offer) return;
    larger.textContent = t("controls.panel.larger", offer);
    usual.textContent = t("controls.panel.usual", offer);
  }

  link.on("panel", (/** @type {Offer} */ next) => {
    offer = next;
    draw();
  });
  link.on("reply", (/** @type {Reply} */ { line, message }) => {
    if (!STARTS_A_GAME.test(line)) return;
    const reason = message?.values.reason;
    const fits = reason?.code === "rule.room" && Number(reason.values.discs) <= (offer?.discs ?? 0);
    refused = fits || reason?.code === "rule.noRoom" ? line : null;
    draw();
  });
  link.on("close", () => {
    offer = null;
    draw();
  });
  // A change of panel restarts the kiosk, which can take the refused line once it has sent a status.
  link.on("status", () => {
    if (!waiting || offer?.is_larger !== false) return;
    start(waiting);
    waiting = null;
  });
  for (const button of [larger, usual]) {
    button.addEventListener("click", () => {
      waiting = offer?.is_larger ? refused : null;
      link.send({ type: "panel" });
    });
  }
  onLanguage(draw);
  return () => {
    refused = null;
    draw();
  };
}
