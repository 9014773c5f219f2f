// Backtracking: the board being tried, the stack, the reason for each retreat, and the best solution shrinking.

import { Board } from "./board.js";
import { button, el, enable, field, grouped, panel, setText, stepper } from "./dom.js";
import { boardMenu } from "./examples.js";
import { Player } from "./player.js";
import { boardProblem, change, setup } from "./setup.js";
import { t } from "./texts.js";

const ARROWS = { D: "↓", R: "→", L: "←", U: "↑" };
const REASONS = ["edge", "repeat", "bound", "exhausted"];
const STACK_SLOTS = 25;
const MAX_BARS = 6;

export function backtrackingView(lesson) {
  const { solver, say, follow } = lesson;
  let view = null;
  let furthest = 0;
  let isRunning = false;

  function show(next) {
    view = next;
    furthest = Math.max(furthest, view.step);
    change({ searchStep: String(view.step) });
    draw();
  }

  async function load(step, runTo = null) {
    const request = { ...boardProblem(), depth: setup.depth, order: setup.order, step: String(step), run_to: runTo };
    const reached = await solver
      .ask("backtrack", request, (progress) => {
        isRunning = true;
        show(progress);
      })
      .finally(() => (isRunning = false));
    show(reached);
  }

  function run(to) {
    player.pause();
    solver.inTurn(() => view && load(view.step, to), { isPatient: true });
  }

  const toSolution = button("toSolution", () => run("solution"));
  const toEnd = button("toEnd", () => (isRunning ? solver.stop() : run("end")));
  const player = new Player(
    solver,
    { by: (steps) => view && load(Math.max(0, view.step + steps)), to: load },
    toSolution,
    toEnd,
  );
  const menu = boardMenu(lesson);
  const deepest = lesson.limits.then((limits) => limits.depth);
  const depth = stepper("depth", 0, deepest, (value) => lesson.restart({ depth: value, searchStep: "0" }));
  const order = el("select", { onchange: () => lesson.restart({ order: order.value, searchStep: "0" }) });
  lesson.limits.then(({ orders }) => {
    for (const value of orders)
      order.append(el("option", { value }, `${[...value].map((letter) => ARROWS[letter]).join("")} ${value}`));
    order.value = setup.order;
  });
  const playBest = button(
    "playBest",
    () => {
      if (view?.best?.length) lesson.restart({ view: "check", puzzle: "slide", moves: view.best.join(" ") });
    },
    ".last",
  );

  const board = new Board();
  const slots = Array.from({ length: STACK_SLOTS }, (_, slot) => makeSlot(slot));
  const stack = el("ol");
  stack.append(...slots.map(({ element }) => element));
  const [directions, solutions, reasons] = [el("ol.directions"), el("ol"), el("dl")];
  const [count, bound] = [el("p.steps"), el("p.bound")];

  function draw() {
    menu.draw();
    [depth.input.value, order.value] = [setup.depth, setup.order];
    if (!view) return;
    const isRefused = view.kind === "edge" || view.kind === "repeat";
    board.draw(view.board, view.goal, { moveMs: player.moveMs, inGap: isRefused ? ARROWS[view.direction] : "" });
    board.element.dataset.kind = view.kind;
    directions.replaceChildren(...directionChips(view));
    stack.style.setProperty("--across", Math.max(2, Math.ceil(Math.sqrt(Math.min(Number(setup.depth) + 1, STACK_SLOTS)))));
    for (const slot of slots) slot.draw(view, Number(setup.depth));
    solutions.replaceChildren(...solutionBars(view));
    reasons.replaceChildren(...REASONS.map((reason) => reasonRow(reason, view)));
    count.textContent = t("steps", { steps: grouped(view.step) });
    bound.textContent = t("bound", { depth: Math.max(0, view.stack.length - 1), bound: Math.max(0, view.bound) });
    player.show(view.step, furthest, view.ended);
    setText(toEnd, isRunning ? "stop" : "toEnd");
    for (const control of [toSolution, toEnd]) enable(control, !view.ended);
    enable(playBest, Boolean(view.best?.length));
    say(...(isRunning ? [t("searching")] : caption(view)));
    follow("slide", view.board, view.goal);
  }

  return {
    tools: [menu.element, depth.element, field("order", order), playBest],
    stage: [
      panel("tried", board.element, directions, count),
      panel("path", bound, stack),
      panel("solutions", solutions),
      panel("reasons", reasons),
    ],
    player,
    keys: { n: () => run("solution"), End: () => run("end") },
    load() {
      [view, furthest] = [null, 0];
      return load(setup.searchStep);
    },
    draw,
  };
}

function caption(view) {
  const length = view.lengths.at(-1);
  if (view.ended)
    return length === undefined ? [t("search.none", view), "bad"] : [t("search.done", { length }), "good"];
  const values = { ...view, length, direction: view.direction && t(`direction.${view.direction}`) };
  const tone = view.kind === "solution" ? "good" : REASONS.includes(view.kind) ? "bad" : "";
  return [t(`search.${view.kind}${view.kind === "solution" && view.bound < 1 ? ".last" : ""}`, values), tone];
}

// The four directions of the entry that has just acted, in the order in which it tries them.
function directionChips({ order, direction, kind }) {
  const used = kind === "exhausted" ? order.length : direction ? order.indexOf(direction) : 0;
  return [...order].map((letter, index) =>
    el(
      index < used ? "li.used" : `li.${kind}`,
      { "aria-current": letter === direction && "step", "aria-label": t(`direction.${letter}`) },
      ARROWS[letter],
    ),
  );
}

// A slot for each depth up to the limit, so that the class sees the bound close in. The slots last, because
// laying out hundreds of new tiles at every step would make a fast search jerky.
function makeSlot(slot) {
  const [board, label] = [new Board(), el("span")];
  const element = el("li", {}, board.element, label);
  function draw({ stack, goal, order, bound, repeats }, limit) {
    const depth = Math.max(0, stack.length - STACK_SLOTS) + slot;
    const entry = stack[depth];
    element.hidden = depth > limit;
    element.ariaHidden = !entry;
    element.ariaCurrent = depth === stack.length - 1 ? "step" : null;
    element.className = !entry ? (depth > bound ? "beyond" : "free") : depth === repeats ? "repeated" : "";
    label.replaceChildren(depth, entry?.tried ? el("b", {}, ARROWS[order[entry.tried - 1]]) : "");
    if (entry) board.draw(entry.board, goal, { moveMs: 0 });
  }
  return { element, draw };
}

function solutionBars({ lengths }) {
  if (!lengths.length) return [el("li.none", {}, t("solutions.none"))];
  return lengths
    .slice(-MAX_BARS)
    .map((length) => el("li", { "--share": length / (lengths[0] || 1) }, el("span", {}, length)));
}

const reasonRow = (reason, { kind, kinds }) =>
  el(
    "div",
    { "aria-current": kind === reason && "step" },
    el("dt", {}, t(`reason.${reason}`)),
    el("dd", {}, grouped(kinds[reason] ?? 0)),
  );
