// Backtracking's best solution so far, played on the board in place of the search.

import { button, enable, setText } from "./dom.js";
import { change, setup } from "./setup.js";
import { t } from "./texts.js";

const slid = (/** @type {string} */ board, /** @type {number} */ tile) =>
  board.replace(/\d+/g, (cell) => (cell === "0" ? String(tile) : cell === String(tile) ? "0" : cell));

/**
 * @param {import("./view.js").Lesson} lesson
 * @param {object} owner
 * @param {import("./player.js").Player} owner.player
 * @param {import("./board.js").Board} owner.board
 * @param {() => import("./replies.js").SearchStep | null} owner.search the step on view
 * @param {() => void} owner.redraw
 */
export function bestSolution({ solver, say, follow }, { player, board, search, redraw }) {
  const length = () => search()?.best.length ?? 0;
  const within = (/** @type {number} */ move) => Math.max(0, Math.min(move, length()));
  /** How many moves have been played, or null while the search is on view. */
  const at = () => (setup.best && length() ? within(Math.floor(setup.best) || 0) : null);

  function toggle() {
    if (!length()) return;
    change({ best: at() === null ? "0" : "" });
    redraw();
    if (at() === null) player.pause();
    else player.play();
  }

  const control = button("playBest", () => solver.inTurn(toggle), ".last.toggle");
  return {
    button: control,
    at,

    /** @param {number} move */
    goTo(move) {
      change({ best: String(within(move)) });
      redraw();
    },

    /** Draws the button. While the solution is being played, it also draws the board, the player and the caption. */
    draw(/** @type {import("./replies.js").SearchStep} */ { start, goal, best }) {
      const played = at();
      setText(control, played === null ? "playBest" : "backToSearch");
      enable(control, best.length > 0);
      if (played === null) return;
      const position = best.slice(0, played).reduce(slid, start);
      board.draw(position, goal, { moveMs: player.moveMs });
      board.element.dataset.kind = played === best.length ? "solution" : "";
      player.show(played, best.length);
      const move = t("move.slide", { tile: best[played - 1] });
      say(played ? t("check.move", { number: `${played}/${best.length}`, move }) : t("playBest"));
      follow("slide", position, goal);
    },
  };
}
