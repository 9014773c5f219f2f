// The board editor, and the parity count that says whether the goal can be reached.

import { Board } from "./board.js";
import { boardMenu } from "./boardmenu.js";
import { button, el, field, grouped, panel, select } from "./dom.js";
import { allowDragging } from "./drag.js";
import { boardEdits, drawGoalMenu } from "./edits.js";
import { t } from "./texts.js";

const MAX_PAIRS_SHOWN = 28;

export function editorView(lesson) {
  const { say, follow } = lesson;
  let view = null;

  const { boxes, edit, load, leftOut, onLink } = boardEdits(lesson, (next) => {
    view = next;
    draw();
  });
  const [start, goal] = boxes.map((text) => editableBoard(text.name, text, edit));
  const menu = boardMenu(lesson);
  const goals = select([], (chosen) => edit({ goal: chosen }));
  lesson.limits.then((limits) =>
    goals.prepend(...limits.goals.map((value) => el("option", { value, text: `goal.${value}` }))),
  );
  const shuffles = [3, 4].map((side) => button(`shuffle.${side}`, () => edit({ shuffle: side }), ".replaces"));
  const [pairs, sum, rule] = [el("ul.pairs"), el("dl"), el("p.note")];

  function draw() {
    menu.draw();
    if (!view) return;
    drawGoalMenu(goals, view);
    start.draw(view.start, view.goal);
    goal.draw(view.goal, view.goal);
    const shown = view.pairs.slice(0, view.pairs.length > MAX_PAIRS_SHOWN ? MAX_PAIRS_SHOWN - 1 : undefined);
    pairs.replaceChildren(
      ...shown.map((pair) => el("li", {}, pair.join("·"))),
      shown.length < view.pairs.length ? el("li", {}, "…") : "",
    );
    const term = (key, value, style = "") => el(`div${style}`, {}, el("dt", {}, t(key)), el("dd", {}, value));
    sum.replaceChildren(
      term("parity.pairs", grouped(view.pairs.length)),
      view.gap_rows === null ? "" : term("parity.rows", `+ ${view.gap_rows}`),
      view.solvable ? term("parity.even", grouped(view.count), ".total.good") : term("parity.odd", grouped(view.count), ".total.bad"),
    );
    rule.textContent = t(view.gap_rows === null ? "parity.why3" : "parity.why4", view);
    say(t(view.solvable ? "parity.solvable" : "parity.impossible", view), view.solvable ? "good" : "bad");
    follow("slide", view.start, view.goal);
  }

  return {
    tools: [menu.element, ...shuffles, field("goal", goals)],
    stage: [start.element, goal.element, panel("parity", pairs, sum, rule)],
    controls: el("p.note", { text: "editor.help" }),
    load() {
      view = null;
      return load();
    },
    draw,
    shows: () => ["start", "goal"],
    leftOut,
    onLink,
  };
}

// Two cells change places by dragging one onto the other, or by pressing one and then the other.
function editableBoard(name, text, onEdit) {
  let picked = null;

  function pick(cell) {
    picked = cell;
    board.cells.forEach((element, index) => element.setAttribute("aria-pressed", index === cell));
  }

  function swap(one, other) {
    pick(null);
    if (one === other) return;
    const tiles = board.tiles.with(one, board.tiles[other]).with(other, board.tiles[one]);
    text.allowTidying();
    onEdit({ [name]: tiles.map((tile, cell) => (cell % board.columns ? " " : "\n") + tile).join("").trim() });
  }

  const board = new Board((cell) => {
    if (picked === null) pick(cell);
    else swap(picked, cell);
  });

  allowDragging(board.element, (tile) => ({
    piece: tile,
    drop(under) {
      const other = under.find((each) => each !== tile && board.cells.includes(each));
      if (other) swap(board.cells.indexOf(tile), board.cells.indexOf(other));
    },
  }));

  const element = panel(name, board.element, text.element);
  element.addEventListener("paste", (event) => {
    event.preventDefault();
    text.submit(event.clipboardData.getData("text"));
  });
  return {
    element,
    draw(position, goal) {
      board.draw(position, goal);
      pick(null);
      text.draw(position);
    },
  };
}
