// Why the kiosk refused a view's request. The caption says so, and so does the stage if it has nothing else to show.

import { explained, onLanguage } from "../texts.js";
import { el } from "./dom.js";
import { isTyped } from "./typing.js";

/**
 * @param {HTMLElement} page
 * @param {HTMLElement} stage
 * @param {import("./view.js").Lesson["say"]} say calls `clear`
 * @param {() => void} redraw draws the view, which replaces the caption
 */
export function showObstacles(page, stage, say, redraw) {
  const element = stage.appendChild(el("p.obstacle", { "aria-hidden": "true" }));
  /** @type {import("../wording.js").Value | null} while the caption shows it */
  let refusal = null;

  /** @param {import("../wording.js").Value} reason */
  function show(reason) {
    say(explained(reason), "bad");
    refusal = reason;
    element.textContent = explained(reason);
  }

  page.addEventListener("input", ({ target }) => refusal && isTyped(/** @type {HTMLInputElement} */ (target)) && redraw());
  onLanguage(() => {
    const reason = refusal;
    redraw();
    if (reason) show(reason);
  });
  return {
    show,
    clear() {
      refusal = null;
      element.textContent = "";
    },
  };
}
