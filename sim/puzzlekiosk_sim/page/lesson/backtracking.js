// Backtracking: the board being tried, the search's tree, the reason for each retreat, and the best solution shrinking.

import { bestSolution } from "./best.js";
import { Board } from "./board.js";
import { boardMenu } from "./boardmenu.js";
import { button, el, enable, field, grouped, panel, setText, stepper } from "./dom.js";
import { notation, notationMenu, searchRows } from "./listing.js";
import { Player } from "./player.js";
import { chosenBoard, orderMenu, search, searchWith, settleExample, shownBy } from "./searches.js";
import { drawSearch, treeKey } from "./searchtree.js";
import { change, setup } from "./setup.js";
import { t } from "./texts.js";

const ARROWS = { D: "↓", R: "→", L: "←", U: "↑" };
const REASONS = ["repeat", "bound", "exhausted"];
const MAX_BARS = 5;

export function backtrackingView(lesson) {
  const { solver, say, follow } = lesson;
  let view = null;
  let listing = null;
  let isRunning = false;

  function show(next) {
    view = next;
    change({ searchStep: String(view.step), furthest: String(Math.max(Number(setup.furthest) || 0, view.step)) });
    draw();
  }

  async function load(step, runTo = null) {
    const request = { ...search(), step: String(step), run_to: runTo };
    const reached = await solver
      .ask("backtrack", request, (progress) => {
        [view, isRunning] = [progress, true];
        // On the way back to a step, that step is still the one to keep.
        if (runTo) show(progress);
        else draw();
      })
      .finally(() => (isRunning = false));
    show(reached);
  }

  function searchTo(step, runTo) {
    change({ best: "" });
    return load(step, runTo);
  }

  const goTo = (step) => (best.at() === null ? searchTo(Math.max(0, step)) : best.goTo(step));

  function run(to) {
    player.pause();
    solver.inTurn(() => view && searchTo(view.step, to), { isPatient: true });
  }

  const toSolution = button("toSolution", () => run("solution"));
  const toEnd = button("toEnd", () => (isRunning ? solver.stop() : run("end")), ".toggle");
  const player = new Player(
    solver,
    { by: (steps) => view && goTo((best.at() ?? view.step) + steps), to: (step) => view && goTo(Number(step)) },
    toSolution,
    toEnd,
  );
  const menu = boardMenu(lesson, search, chosenBoard);
  const deepest = lesson.limits.then((limits) => limits.depth);
  const depth = stepper("depth", 0, deepest, (value) => lesson.restart(searchWith({ depth: value })));
  const order = orderMenu(lesson, ARROWS);

  const board = new Board();
  const best = bestSolution(lesson, { player, board, search: () => view, redraw: draw });
  const [tree, solutions, code] = [el("div"), el("ol"), el("ol", { lang: "en" })];
  const language = notationMenu(draw);
  const count = el("p.steps");

  function goToNode(step) {
    player.pause();
    solver.inTurn(() => view && searchTo(step));
  }

  function draw() {
    menu.draw();
    depth.show(search().depth);
    order.draw();
    if (!view) return;
    const isSearching = best.at() === null;
    count.hidden = !isSearching;
    language.value = notation();
    code.replaceChildren(...searchRows(listing, view, REASONS, isSearching));
    tree.replaceChildren(drawSearch(view.tree, goToNode));
    solutions.replaceChildren(...solutionBars(view));
    count.textContent = t("steps", { steps: grouped(view.step) });
    setText(toEnd, isRunning ? "stop" : "toEnd");
    for (const control of [toSolution, toEnd]) enable(control, !view.ended);
    best.draw(view);
    if (!isSearching) return;
    board.draw(view.board, view.goal, { moveMs: player.moveMs });
    board.element.dataset.kind = view.kind;
    player.show(view.step, Math.max(Number(setup.furthest) || 0, view.step), view.ended);
    say(...(isRunning ? [t("searching")] : caption(view)));
    follow("slide", view.board, view.goal);
  }

  return {
    tools: [menu.element, depth.element, field("order", order.element), best.button],
    stage: [
      panel("tried", board.element),
      panel("solutions", solutions, count),
      panel("searchTree", tree, treeKey()),
      panel("code", language, code),
    ],
    player,
    keys: { n: () => run("solution"), End: () => (best.at() === null ? run("end") : player.keys.End()) },
    async load() {
      view = null;
      settleExample();
      listing ??= await solver.ask("limits");
      return load(setup.searchStep);
    },
    draw,
    problem: search,
    shows: (chosen) => [...shownBy(chosen), "searchStep", "best", "notation", "speed"],
  };
}

function caption(view) {
  const length = view.lengths.at(-1);
  if (view.ended)
    return length === undefined ? [t("search.none", view), "bad"] : [t("search.done", { length }), "good"];
  const values = { ...view, length };
  const tone = view.kind === "solution" ? "good" : REASONS.includes(view.kind) ? "bad" : "";
  return [t(`search.${view.kind}${view.kind === "solution" && view.bound < 1 ? ".last" : ""}`, values), tone];
}

function solutionBars({ lengths }) {
  if (!lengths.length) return [el("li.none", {}, t("solutions.none"))];
  return lengths
    .slice(-MAX_BARS)
    .map((length) => el("li", { "--share": length / (lengths[0] || 1) }, el("span", {}, length)));
}
