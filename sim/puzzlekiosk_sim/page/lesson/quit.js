// When someone's own program opened the lesson, Quit lets that program go on.

import { t as shared } from "../texts.js";
import { el } from "./dom.js";

/**
 * Quit takes the place of Copy link, since a link would stop working when the program ends.
 * @param {HTMLElement} copyButton
 * @param {Promise<import("./replies.js").Limits>} limits
 * @param {import("../link.js").Link} link
 */
export async function offerQuit(copyButton, limits, link) {
  if (!(await limits).can_quit) return;
  const onclick = () => confirm(shared("controls.quit.sure")) && link.sendLine("quit");
  copyButton.replaceWith(el("button.last", { type: "button", "data-text": "controls.quit", onclick }, shared("controls.quit")));
}
