// Once the controls or the console have acted on a game, the kiosk keeps that game for as long as this page is open.

import { onAttention } from "../attention.js";
import { tabMemory } from "../memory.js";
import { GAME_MODES } from "./score.js";

const memory = /** @type {Pick<Storage, "getItem" | "setItem">} */ (tabMemory);
// These lines either leave the game alone, or stand for a visitor's presses.
const KEEPS_NOTHING = /^(keep|status|lamps|help|delay|quit|press|hold|release|tap)\b/i;

/** @param {import("../link.js").Link} link */
export function connectKeeping(link) {
  /** @type {import("./status.js").Status | null} */
  let last = null;

  async function keep() {
    if ((await link.sendLine("keep")).text === "ok") memory.setItem("keeps", "true");
  }

  link.on("reply", (/** @type {{line: string, text: string}} */ { line, text }) => {
    if (text.startsWith("ok") && !KEEPS_NOTHING.test(line)) keep();
  });
  link.on("close", () => {
    last = null;
  });
  link.on("status", (/** @type {import("./status.js").StatusEvent} */ { status }) => {
    if (!GAME_MODES.includes(status.mode)) {
      if (status.mode !== last?.mode) memory.setItem("keeps", "false");
    } else if (!last && (status.set_aside || memory.getItem("keeps") === "true")) {
      keep(); // after a reload, or a look at the lesson
    }
    last = status;
  });
  // If a lesson in another tab has taken the matrix, turning to this page brings the game back.
  onAttention(() => last?.set_aside && keep());
}
