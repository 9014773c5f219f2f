// The race: every classic search on one board, as a table whose cells are bars.

import { boardMenu } from "./boardmenu.js";
import { button, el, grouped, setText, stepper } from "./dom.js";
import { examinationPanel, hasGuest } from "./guest.js";
import { milliseconds, tenths } from "./numbers.js";
import { racing } from "./racing.js";
import { boardProblem, setup } from "./setup.js";
import { t } from "./texts.js";

// Searches differ by factors of thousands, so all but the length have logarithmic bars.
const MEASURES = {
  nodes: { size: ({ nodes }) => Math.log1p(nodes), text: ({ nodes }) => grouped(nodes) },
  time: { size: ({ seconds }) => Math.log1p(seconds * 1e4), text: ({ seconds }) => shortTime(seconds) },
  memory: { size: (result) => Math.log1p(result.most_boards_held), text: (result) => grouped(result.most_boards_held) },
};

const shortTime = (seconds) =>
  seconds < 1
    ? t("milliseconds", { amount: milliseconds(seconds) })
    : t("seconds", { amount: tenths(seconds) });

export function raceView(lesson) {
  const { solver, say, follow } = lesson;
  let view = null;

  function show(next) {
    view = next;
    draw();
  }

  const race = racing(solver, show);
  const start = button("race.start", () => (view?.running ? solver.stop() : race.start()), ".primary.toggle");
  const menu = boardMenu(lesson);
  const deepest = lesson.limits.then((limits) => limits.depth);
  const depth = stepper("depth", 0, deepest, (value) => lesson.restart({ depth: value }));
  const [rows, budgets] = [el("tbody"), el("p.note")];
  const examination = examinationPanel(lesson);
  const headings = ["method", ...Object.keys(MEASURES), "length"].map((name) =>
    el("th", { scope: "col", text: `race.${name}` }),
  );

  function draw() {
    menu.draw();
    depth.show(setup.depth);
    if (!view) return;
    rows.replaceChildren(...view.entrants.map((method) => row(method, view)));
    const { nodes, seconds, boards } = view.budgets;
    budgets.textContent = t("race.budgets", { nodes: grouped(nodes), seconds, boards: grouped(boards) });
    setText(start, view.running ? "stop" : race.isPartDone() ? "race.goOn" : "race.start");
    say(...caption(view));
    examination.draw(view);
    follow("slide", (hasGuest(view) && view.guest.too_high_on) || view.start, view.goal);
  }

  return {
    tools: [menu.element, depth.element, start],
    stage: [
      el(
        "section.panel.chart",
        {},
        el("table", { "data-label": "lesson.view.race" }, el("thead", {}, el("tr", {}, headings)), rows),
      ),
      examination.element,
    ],
    controls: budgets,
    keys: { PageDown: race.startOnce, " ": race.startOnce },
    load() {
      view = null;
      return race.load();
    },
    draw,
    stop: race.stop,
    problem: boardProblem,
    shows: () => ["start", "goal", "depth", "order"],
    leftOut: race.leftOut,
  };
}

function caption({ results, running, entrants, guest }) {
  if (running) return [t("race.running", { method: fullName(running.method) })];
  if (results.every(({ method }) => method === guest?.method)) return [t("race.ready")];
  if (results.at(-1).ran_out === "cancelled" || results.length < entrants.length) return [t("stopped")];
  const proved = results.filter(({ optimal }) => optimal).sort((one, other) => one.nodes - other.nodes);
  const [winner] = proved;
  if (!winner) return [t("race.nobody"), "bad"];
  const tied = proved.filter(({ nodes }) => nodes === winner.nodes).map(({ method }) => fullName(method, guest));
  const values = { method: tied, length: { code: "counted.moves", values: { count: winner.length } } };
  if (tied.length === 1) return [t("race.won", { ...values, nodes: winner.nodes }), "good"];
  return [t("race.tied", { ...values, nodes: { code: "counted.nodes", values: { count: winner.nodes } } }), "good"];
}

function names(method, guest) {
  const [family, estimate = "conflict"] = method.split("-");
  if (estimate === "own") return [t(`method.${family}`), t("race.yours", guest)];
  return [t(`method.${family}`), ["astar", "ida"].includes(family) ? t(`estimate.${estimate}`) : ""];
}

const fullName = (method, guest) => names(method, guest).join(" ").trim();

function row(method, { results, running, guest }) {
  const [family, estimate] = names(method, guest);
  const heading = el(method === guest?.method ? "th.guest" : "th", { scope: "row" }, family, " ", el("span", {}, estimate));
  const result = results.find((other) => other.method === method);
  if (!result) {
    const isRunning = running?.method === method;
    return el(
      "tr",
      {},
      heading,
      el("td.running", {}, isRunning && `${grouped(running.nodes)} …`),
      el("td"),
      el("td"),
      el("td"),
    );
  }
  const bar = (name, size, text) =>
    el(`td.bar.${name}`, { "--share": size(result) / (Math.max(...results.map(size)) || 1) }, el("span", {}, text));
  const isLonger = !result.ran_out && results.some(({ optimal, length }) => optimal && length < result.length);
  const outcome = [result.length, isLonger ? t("race.longer") : result.ran_out && t(`ranOut.${result.ran_out}`)]
    .filter((part) => part !== null)
    .join(" · ");
  return el(
    result.ran_out || isLonger ? "tr.ran-out" : "tr",
    {},
    heading,
    Object.entries(MEASURES).map(([name, { size, text }]) => bar(name, size, text(result))),
    bar("length", ({ length }) => length ?? 0, outcome),
  );
}
