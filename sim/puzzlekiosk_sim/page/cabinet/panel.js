// Offers a larger simulated panel for a game that has no room, and the way back.

import { onLanguage, t } from "../texts.js";

/** @typedef {{width: number, height: number, discs: number, is_larger: boolean}} Offer */
/** @typedef {{line: string, message?: {values: {reason?: {code?: string, values: {discs?: number}}}}}} Reply */

const STARTS_A_GAME = /^\s*(play|show|explain)\b/i;

/**
 * @param {HTMLButtonElement} button
 * @param {import("../link.js").Link} link
 * @param {(line: string) => void} start sends a refused line again
 */
export function offerPanel(button, link, start) {
  /** @type {Offer | null} */
  let offer = null;
  /** @type {string | null} */
  let refused = null;
  /** @type {string | null} */
  let waiting = null;

  function draw() {
    button.hidden = !offer || (offer.is_larger && !refused);
    if (offer) button.textContent = t(offer.is_larger ? "controls.panel.larger" : "controls.panel.usual", offer);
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
  // The kiosk starts again, and is ready once it has told its status.
  link.on("status", () => {
    if (!waiting || offer?.is_larger !== false) return;
    start(waiting);
    waiting = null;
  });
  button.addEventListener("click", () => {
    waiting = offer?.is_larger ? refused : null;
    refused = null;
    link.send({ type: "panel" });
  });
  onLanguage(draw);
}
