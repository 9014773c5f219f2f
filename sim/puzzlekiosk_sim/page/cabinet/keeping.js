// A game that the controls have touched waits for as long as this page is open.

import { onAttention } from "../attention.js";
import { tabMemory } from "../memory.js";
import { GAME_MODES } from "./score.js";

const memory = /** @type {Pick<Storage, "getItem" | "setItem">} */ (tabMemory);

/**
 * Returns the function that keeps the present game.
 * @param {import("../link.js").Link} link
 */
export function connectKeeping(link) {
  /** @type {{mode: string, set_aside: boolean} | null} */
  let last = null;

  function keep() {
    memory.setItem("keeps", "true");
    link.sendLine("keep");
  }

  link.on("close", () => {
    last = null;
  });
  link.on("status", (/** @type {{status: NonNullable<typeof last>}} */ { status }) => {
    if (!GAME_MODES.includes(status.mode)) {
      if (status.mode !== last?.mode) memory.setItem("keeps", "false");
    } else if (!last && (status.set_aside || memory.getItem("keeps") === "true")) {
      keep(); // after a reload, or a look at the lesson
    }
    last = status;
  });
  // A lesson in another tab has covered the game.
  onAttention(() => last?.set_aside && keep());
  return keep;
}
