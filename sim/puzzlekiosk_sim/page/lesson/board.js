// A sliding-puzzle board, from its text as the kiosk writes it: "1 2 3/4 0 5/7 8 6".

import { animate, el } from "./dom.js";
import { t } from "./texts.js";

const SLIDE_MS = 220;
const ARROW_KEYS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

export const tilesOf = (board) => board.match(/\d+/g).map(Number);

export class Board {
  cells = [];
  tiles = [];
  #onCell;

  // With `onCell` the cells are buttons, and the arrow keys go from one to the next.
  constructor(onCell = null) {
    this.#onCell = onCell;
    this.element = el("div.board", { role: onCell ? "group" : "img" });
    if (onCell) this.element.addEventListener("keydown", (event) => this.#moveFocus(event));
  }

  get side() {
    return Math.sqrt(this.tiles.length);
  }

  // A tile's colour is that of its row in the goal, as on the matrix.
  draw(board, goal, { moveMs = SLIDE_MS, inGap = "" } = {}) {
    const before = this.tiles;
    this.tiles = tilesOf(board);
    if (before.length !== this.tiles.length) this.#makeCells();
    const goalTiles = tilesOf(goal);
    const changed = this.tiles.filter((tile, cell) => tile !== before[cell]);
    this.tiles.forEach((tile, cell) => {
      const element = this.cells[cell];
      if (element.textContent !== String(tile || inGap)) element.textContent = tile || inGap;
      element.className = tile ? `tile row-${this.#place(goalTiles.indexOf(tile))[0]}` : "tile gap";
      const [row, column] = this.#place(cell);
      if (this.#onCell)
        element.setAttribute("aria-label", t(tile ? "cell" : "cell.gap", { tile, row: row + 1, column: column + 1 }));
      if (tile && moveMs && changed.length === 2 && changed.includes(tile)) {
        const [fromRow, fromColumn] = this.#place(before.indexOf(tile));
        const translate = `${106 * (fromColumn - column)}% ${106 * (fromRow - row)}%`;
        animate(element, [{ translate }, { translate: "0 0" }], Math.min(moveMs, SLIDE_MS));
      }
    });
    this.element.setAttribute(
      "aria-label",
      t("board.spoken", { rows: board.replace(/\b0\b/, t("gap")).replaceAll("/", "; ") }),
    );
  }

  #place(cell) {
    return [Math.floor(cell / this.side), cell % this.side];
  }

  #makeCells() {
    this.cells = this.tiles.map((_, cell) =>
      this.#onCell
        ? el("button", { type: "button", tabindex: cell ? -1 : 0, onclick: () => this.#onCell(cell) })
        : el("div"),
    );
    this.element.style.setProperty("--side", this.side);
    this.element.replaceChildren(el("div.cells", {}, this.cells));
  }

  #moveFocus(event) {
    if (!(event.key in ARROW_KEYS)) return;
    event.preventDefault();
    const [row, column] = this.#place(this.cells.indexOf(event.target)).map((index, axis) =>
      Math.min(this.side - 1, Math.max(0, index + ARROW_KEYS[event.key][axis])),
    );
    const next = this.cells[row * this.side + column];
    for (const cell of this.cells) cell.tabIndex = cell === next ? 0 : -1;
    next.focus();
  }
}
