// The box in Recursion for the number of a move to go to.

import { isRefused, settle, taking, watchTyping } from "./typing.js";

/**
 * @param {HTMLInputElement} box in a form of its own
 * @param {import("./view.js").Solver} solver
 * @param {import("./player.js").Player} player
 * @param {(where: {move: string}) => Promise<void>} load
 */
export function connectJump(box, solver, player, load) {
  function go() {
    const move = box.value;
    player.pause();
    solver.inTurn(async () => {
      if (box.value !== move) return;
      const { taken } = await taking([box], async () => move.trim() && load({ move }));
      if (taken.length) box.value = "";
    });
  }

  watchTyping(box, go);
  box.form?.addEventListener("submit", (event) => {
    event.preventDefault();
    go();
  });
  return {
    clearIfRefused() {
      if (!isRefused(box)) return;
      box.value = "";
      settle(box);
    },
  };
}
