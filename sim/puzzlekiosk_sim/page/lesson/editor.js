// The board editor, and the parity count that says whether the goal can be reached.

import { Board } from "./board.js";
import { button, el, field, panel, select } from "./dom.js";
import { boardMenu } from "./examples.js";
import { boardProblem, change, setup } from "./setup.js";
import { t } from "./texts.js";

const MAX_PAIRS_SHOWN = 28;
const DRAG_PIXELS = 8; // less is a press

export function editorView(lesson) {
  const { solver, say, follow } = lesson;
  let view = null;

  // The set-up changes only once the kiosk has read the boards.
  async function load(changes) {
    view = await solver.ask("parity", { ...boardProblem(), ...changes });
    const goal = view.goal_name ?? view.goal;
    if (view.start !== setup.start || goal !== setup.goal) change({ start: view.start, goal, searchStep: "0" });
    draw();
  }

  const edit = (changes) => solver.inTurn(() => load(changes));
  const [start, goal] = ["start", "goal"].map((name) =>
    editableBoard(name, lesson.limits, (text) => edit({ [name]: text, start_is_new: name === "start" })),
  );
  const menu = boardMenu(lesson);
  const goals = select([], (name) => edit({ goal: name }));
  lesson.limits.then((limits) =>
    goals.prepend(...limits.goals.map((value) => el("option", { value, text: `goal.${value}` }))),
  );
  goals.append(el("option", { value: "own", text: "example.own", disabled: true }));
  const shuffles = [3, 4].map((side) => button(`shuffle.${side}`, () => edit({ shuffle: side })));
  const [pairs, sum, rule] = [el("ul.pairs"), el("dl"), el("p.note")];

  function draw() {
    menu.draw();
    if (!view) return;
    goals.value = view.goal_name ?? "own";
    start.draw(view.start, view.goal);
    goal.draw(view.goal, view.goal);
    const shown = view.pairs.slice(0, view.pairs.length > MAX_PAIRS_SHOWN ? MAX_PAIRS_SHOWN - 1 : undefined);
    pairs.replaceChildren(
      ...shown.map((pair) => el("li", {}, pair.join("·"))),
      shown.length < view.pairs.length ? el("li", {}, "…") : "",
    );
    const term = (key, value, style = "") => el(`div${style}`, {}, el("dt", {}, t(key)), el("dd", {}, value));
    sum.replaceChildren(
      term("parity.pairs", view.pairs.length),
      view.gap_rows === null ? "" : term("parity.rows", `+ ${view.gap_rows}`),
      view.solvable ? term("parity.even", view.count, ".total.good") : term("parity.odd", view.count, ".total.bad"),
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
      return load({});
    },
    draw,
  };
}

// Two cells change places by dragging one onto the other, or by pressing one and then the other.
function editableBoard(name, limits, onEdit) {
  let picked = null;
  let wasDragged = false;

  function pick(cell) {
    picked = cell;
    board.cells.forEach((element, index) => element.setAttribute("aria-pressed", index === cell));
  }

  function swap(one, other) {
    pick(null);
    if (one === other) return;
    const tiles = board.tiles.with(one, board.tiles[other]).with(other, board.tiles[one]);
    onEdit(tiles.map((tile, cell) => (cell % board.columns ? " " : "\n") + tile).join("").trim());
  }

  const board = new Board((cell) => {
    if (wasDragged) return;
    if (picked === null) pick(cell);
    else swap(picked, cell);
  });

  board.element.addEventListener("pointerdown", ({ target, clientX, clientY, pointerId }) => {
    if (!board.cells.includes(target)) return;
    target.setPointerCapture(pointerId);
    target.onpointermove = (event) => {
      const [across, down] = [event.clientX - clientX, event.clientY - clientY];
      wasDragged ||= Math.hypot(across, down) > DRAG_PIXELS;
      if (wasDragged) Object.assign(target.style, { translate: `${across}px ${down}px`, zIndex: 2 });
    };
    target.onpointerup = target.onpointercancel = (event) => {
      const under = document
        .elementsFromPoint(event.clientX, event.clientY)
        .find((other) => other !== target && board.cells.includes(other));
      target.onpointermove = target.onpointerup = target.onpointercancel = null;
      Object.assign(target.style, { translate: "", zIndex: "" });
      if (wasDragged && under) swap(board.cells.indexOf(target), board.cells.indexOf(under));
      setTimeout(() => (wasDragged = false)); // after the click that ends a drag
    };
  });

  const text = el("textarea", {
    rows: 4,
    spellcheck: "false",
    label: `${name}.text`,
    onchange: () => onEdit(text.value),
  });
  limits.then((most) => (text.maxLength = most.position_characters));
  const element = panel(name, board.element, text);
  element.addEventListener("paste", (event) => {
    event.preventDefault();
    text.value = event.clipboardData.getData("text");
    onEdit(text.value);
  });
  return {
    element,
    draw(position, goal) {
      board.draw(position, goal);
      pick(null);
      text.value = position.replaceAll("/", "\n");
    },
  };
}
