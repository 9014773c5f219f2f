// A file of moves that is opened in Check. A hand-in also sets the puzzle that its moves are for.

import { opened } from "./files.js";
import { keep, kept } from "./kept.js";
import { change } from "./setup.js";
import { Refusal } from "./solver.js";

/** @returns {import("../wording.js").Value | null} why the last file could not be read */
export const fileRefusal = () => kept("check", "refusedFile");

export const forgetFileRefusal = () => keep(null, "check", "refusedFile");

/**
 * @param {File} file
 * @param {import("./view.js").Solver} solver
 * @param {import("./figures/figures.js").Figures} figures
 * @param {(moves: string) => void} onMoves is not called if the file is refused
 */
export async function openMoves(file, solver, figures, onMoves) {
  try {
    const { text, parts } = await opened(file, solver);
    const part = parts?.findLast(({ moves }) => moves.length);
    if (part?.start) {
      const figure = figures.of(part.puzzle);
      change({ puzzle: figure.name, ...figure.setupFor(part.start, part.goal) });
    }
    onMoves(text);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    keep(error.reason, "check", "refusedFile");
  }
}
