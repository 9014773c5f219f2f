// Files that someone opens or saves.

import { message } from "../wording.js";
import { el } from "./dom.js";
import { Refusal } from "./solver.js";

const KEPT_FOR_MS = 60_000;

/**
 * @param {{size: number}} file
 * @param {{moves_characters: number}} limits
 */
export function insistOnSize({ size }, { moves_characters: most }) {
  if (size > most) throw new Refusal(message("lesson.check.tooLong", { limit: most / 1000 }));
}

/**
 * The kiosk decodes the file, so that the page accepts the same encodings as the commands.
 * @param {File} file
 * @param {import("./view.js").Solver} solver
 */
export async function opened(file, solver) {
  insistOnSize(file, await solver.ask("limits"));
  const data = await new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",")[1] ?? "");
    reader.onerror = () => reject(new Refusal(message("lesson.check.unreadable")));
    reader.readAsDataURL(file);
  });
  return solver.ask("decode", { data });
}

/**
 * @param {(...files: File[]) => void} onFiles
 * @returns {HTMLInputElement} hidden; a click on it asks for a file
 */
export function fileChooser(onFiles, { multiple = false } = {}) {
  const chooser = el("input", { type: "file", hidden: true, multiple });
  chooser.addEventListener("change", () => {
    if (chooser.files[0]) onFiles(...chooser.files);
    chooser.value = "";
  });
  return chooser;
}

/**
 * @param {string} name
 * @param {Blob} contents
 */
export function saveFile(name, contents) {
  const address = URL.createObjectURL(contents);
  el("a", { href: address, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(address), KEPT_FOR_MS);
}
