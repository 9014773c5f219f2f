// What the kiosk is doing, in figures for the eye and in words for a screen reader.

import { onLanguage, t } from "../texts.js";
import { puzzleName } from "./puzzles.js";

const NOTHING = "–";
const PEGS = "ABCD";
export const GAME_MODES = ["play", "show", "won"];
const CLOCK = new Intl.DateTimeFormat("en-GB", { timeStyle: "medium" });
const JUMP_MS = 5000;

export function showScore(view, link) {
  let kioskZeroMs = -Infinity; // when the kiosk's clock read 0, on this computer's
  let game = null; // the last one, whose figures stay when the kiosk goes back to attract
  let gameZeroMs = 0; // its own, since the kiosk may have started again

  function write(id, text) {
    const element = view.querySelector(`#${id}`);
    if (element.textContent !== String(text)) element.textContent = text;
  }

  function writeFigures() {
    const timeOfDay = (atMs) => (atMs == null ? NOTHING : CLOCK.format(gameZeroMs + atMs));
    const isRunning = link.isOpen && game === link.status;
    const untilMs = game?.ended_ms ?? (isRunning ? Date.now() - kioskZeroMs : null);
    write("moves", game?.moves ?? NOTHING);
    write("best", game?.best ?? (game?.searching ? "…" : NOTHING));
    write("started", timeOfDay(game?.started_ms));
    write("ended", timeOfDay(game?.ended_ms));
    // In the clock's own seconds, so that it is the end time less the start time.
    const second = (atMs) => Math.floor((gameZeroMs + atMs) / 1000);
    const isTimed = game?.started_ms != null && untilMs != null;
    write("taken", isTimed ? duration(Math.max(0, second(untilMs) - second(game.started_ms))) : NOTHING);
  }

  function writeWords() {
    const { status } = link;
    if (!status) return;
    const words = `${headline(status)} ${describe(status)}`;
    write("headline", headline(status));
    view.querySelector("#score").dataset.mode = status.mode;
    view.querySelector("#matrix").setAttribute("aria-label", words);
    // A running show moves faster than speech.
    write("spoken", status.mode === "show" && !status.paused ? headline(status) : words);
  }

  link.on("status", ({ status }) => {
    // The status that was quickest to arrive tells the time best, until a clock jumps.
    const zeroMs = Date.now() - status.now_ms;
    if (zeroMs < kioskZeroMs || zeroMs > kioskZeroMs + JUMP_MS) kioskZeroMs = zeroMs;
    if (GAME_MODES.includes(status.mode)) [game, gameZeroMs] = [status, kioskZeroMs];
    writeFigures();
    writeWords();
  });
  onLanguage(writeWords);
  setInterval(writeFigures, 250);
}

function duration(seconds) {
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

function headline({ mode, puzzle, position, goal, paused, searching, explaining, moves, ended_ms: endedMs }) {
  const name = puzzle === "slide" && position ? t("puzzle.tiles", { tiles: position.length - 1 }) : puzzleName(puzzle);
  let state = mode;
  if (mode === "show" && endedMs != null) state = JSON.stringify(position) === JSON.stringify(goal) ? "won" : "ended";
  else if (mode === "show" && paused) state = "paused";
  else if (explaining) state = "explaining";
  else if (mode === "show" && searching && !moves) state = "searching";
  return t(`mode.${state}`, { puzzle: name });
}

function describe({ mode, puzzle, parameters, position, held, pointer, hint, staff }) {
  if (mode === "staff") return staff;
  if (mode === "menu") return t("say.menu");
  if (!GAME_MODES.includes(mode) || !position) return "";
  const sentences = ({ hanoi: describePegs, slide: describeRows }[puzzle] ?? describeAny)(position, parameters);
  if (held != null && puzzle === "hanoi") sentences.push(t("say.held", { peg: PEGS[held] ?? held }));
  if (pointer != null && mode === "play") sentences.push(t("say.pointer", { peg: PEGS[pointer] }));
  if (hint != null) sentences.push(t("say.hint", { move: hint }));
  return sentences.join(" ");
}

const describeAny = (position) => [`${[position].flat(Infinity).join(", ")}.`];

function describePegs(pegs) {
  return pegs.map((discs, peg) => t("say.peg", { peg: PEGS[peg], discs: discs.join(", ") || t("say.empty") }));
}

function describeRows(board, { rows, columns }) {
  const names = board.map((tile) => tile || t("say.gap"));
  return Array.from({ length: rows }, (_, row) =>
    t("say.row", { row: row + 1, tiles: names.slice(row * columns, (row + 1) * columns).join(", ") }),
  );
}
