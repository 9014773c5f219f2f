// Saves a show as the matrix would play it.

import { button } from "./dom.js";
import { saveFile } from "./files.js";
import { t } from "./texts.js";

// `show()` gives the problem and its positions, and `at` the one on view: a show too long to save starts there.
// With nothing on view it gives nothing, and the caption keeps the reason.
export function gifButton({ solver, say }, player, show) {
  async function save() {
    player.pause();
    solver.stop(); // A step that was waiting would cut the GIF short.
    const shown = await show();
    if (!shown) return;
    const { puzzle, goal, positions, at } = shown;
    const mostMoves = (await solver.ask("limits")).gif_moves;
    const first = Math.max(0, Math.min(at, positions.length - 1 - mostMoves));
    const [start, ...then] = positions.slice(first, first + mostMoves + 1);
    say(t("gif.making", { percent: 0 }));
    const data = await solver.ask("gif", { puzzle, start, goal, then }, (percent) => say(t("gif.making", { percent })));
    if (data === null) return say(t("stopped"));
    const bytes = Uint8Array.from(atob(data), (byte) => byte.charCodeAt(0));
    saveFile(`${puzzle}.gif`, new Blob([bytes], { type: "image/gif" }));
    say(
      t(then.length < positions.length - 1 ? "gif.part" : "gif.saved", { first: first + 1, last: first + then.length }),
      "good",
    );
  }
  return button("gif", () => solver.inTurn(save, { kind: "gif", isPatient: true }), ".last");
}
