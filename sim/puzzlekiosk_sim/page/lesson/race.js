// The race: every classic search on one board, as a table whose cells are bars.

import { numeral } from "../texts.js";
import { button, el, grouped, setText, stepper } from "./dom.js";
import { boardMenu } from "./examples.js";
import { boardProblem, setup } from "./setup.js";
import { t } from "./texts.js";

// Searches differ by factors of thousands, so all but the length have logarithmic bars.
const MEASURES = {
  nodes: { size: ({ nodes }) => Math.log1p(nodes), text: ({ nodes }) => grouped(nodes) },
  time: { size: ({ seconds }) => Math.log1p(seconds * 1e4), text: ({ seconds }) => shortTime(seconds) },
  memory: { size: (result) => Math.log1p(result.most_boards_held), text: (result) => grouped(result.most_boards_held) },
};

const fixed = (number, digits) =>
  numeral(number, { minimumFractionDigits: digits, maximumFractionDigits: digits, useGrouping: false });

const shortTime = (seconds) =>
  seconds < 1
    ? t("milliseconds", { amount: fixed(seconds * 1000, seconds < 0.01 ? 1 : 0) })
    : t("seconds", { amount: fixed(seconds, 1) });

export function raceView(lesson) {
  const { solver, say, follow } = lesson;
  let view = null;

  function show(next) {
    view = next;
    draw();
  }

  async function load(run) {
    show(await solver.ask("race", { ...boardProblem(), depth: setup.depth, order: setup.order, run }, show));
  }

  const race = () => view?.running || solver.inTurn(() => load(true), { kind: "race", isPatient: true });
  const start = button("race.start", () => (view?.running ? solver.stop() : race()), ".primary");
  const menu = boardMenu(lesson);
  const deepest = lesson.limits.then((limits) => limits.depth);
  const depth = stepper("depth", 0, deepest, (value) => lesson.restart({ depth: value, searchStep: "0" }));
  const [rows, budgets] = [el("tbody"), el("p.note")];
  const headings = ["method", ...Object.keys(MEASURES), "length"].map((name) =>
    el("th", { scope: "col", text: `race.${name}` }),
  );

  function draw() {
    menu.draw();
    depth.input.value = setup.depth;
    if (!view) return;
    rows.replaceChildren(...view.entrants.map((method) => row(method, view)));
    const { nodes, seconds, boards } = view.budgets;
    budgets.textContent = t("race.budgets", { nodes: grouped(nodes), seconds, boards: grouped(boards) });
    setText(start, view.running ? "stop" : "race.start");
    say(...caption(view));
    follow("slide", view.start, view.goal);
  }

  return {
    tools: [menu.element, depth.element, start],
    stage: [
      el(
        "section.panel.chart",
        {},
        el("table", { "data-label": "lesson.view.race" }, el("thead", {}, el("tr", {}, headings)), rows),
      ),
    ],
    controls: budgets,
    keys: { PageDown: race, " ": race },
    load() {
      view = null;
      return load(false);
    },
    draw,
  };
}

function caption({ results, running, entrants }) {
  if (running) return [t("race.running", { method: fullName(running.method) })];
  if (!results.length) return [t("race.ready")];
  if (results.at(-1).ran_out === "cancelled" || results.length < entrants.length) return [t("stopped")];
  const [winner] = results.filter(({ optimal }) => optimal).sort((one, other) => one.nodes - other.nodes);
  if (!winner) return [t("race.nobody"), "bad"];
  return [
    t("race.won", { method: fullName(winner.method), length: winner.length, nodes: grouped(winner.nodes) }),
    "good",
  ];
}

function names(method) {
  const [family, estimate = "conflict"] = method.split("-");
  return [t(`method.${family}`), ["astar", "ida"].includes(family) ? t(`estimate.${estimate}`) : ""];
}

const fullName = (method) => names(method).join(" ").trim();

function row(method, { results, running }) {
  const [family, estimate] = names(method);
  const heading = el("th", { scope: "row" }, family, " ", el("span", {}, estimate));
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
  const outcome = [result.length, result.ran_out && t(`ranOut.${result.ran_out}`)]
    .filter((part) => part !== null)
    .join(" · ");
  return el(
    result.ran_out ? "tr.ran-out" : "tr",
    {},
    heading,
    Object.entries(MEASURES).map(([name, { size, text }]) => bar(name, size, text(result))),
    bar("length", ({ length }) => length ?? 0, outcome),
  );
}
