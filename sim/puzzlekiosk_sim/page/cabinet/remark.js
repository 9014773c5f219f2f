// The line under the score: that a move was taken back, or that the solution is not proved shortest.

import { onLanguage, t } from "../texts.js";
import { write } from "../write.js";
import { GAME_MODES } from "./score.js";

/**
 * @param {HTMLElement} element
 * @param {import("../link.js").Link} link
 */
export function showRemark(element, link) {
  /** @type {import("./status.js").Status | null} the latest status of a game */
  let game = null;
  let tookBack = false;

  function remark() {
    if (!game || game !== link.status) return "";
    if (tookBack) return t("score.tookBack");
    const { mode, best, remaining, searching, moves } = game;
    const isUnproved = mode !== "play" && best == null && remaining != null && (moves > 0 || !searching);
    return isUnproved ? t("score.unproved") : "";
  }

  const draw = () => write(element, remark());
  link.on("status", (/** @type {import("./status.js").StatusEvent} */ { status }) => {
    if (GAME_MODES.includes(status.mode)) {
      if (status.explaining || status.started_ms == null || status.started_ms !== game?.started_ms) tookBack = false;
      else if (status.moves !== game.moves) tookBack = status.moves < game.moves;
      game = status;
    }
    draw();
  });
  onLanguage(draw);
}
