// A pupil's moves, typed, pasted or in a file: judged, then played.

import { explained } from "../texts.js";
import { button, el, grouped, panel } from "./dom.js";
import { fileChooser, insistOnSize } from "./files.js";
import { fileRefusal, forgetFileRefusal, openMoves } from "./movesfile.js";
import { Route } from "./route.js";
import { change, setup } from "./setup.js";
import { Refusal } from "./solver.js";
import { t } from "./texts.js";
import { settle, watchTyping } from "./typing.js";

export function checkView(lesson) {
  const { solver, say } = lesson;
  let verdict = null;
  let refusal = null; // of moves that could not be read

  // Nothing that was said of other moves stays.
  function putMoves(moves) {
    route.player.pause();
    change({ moves });
    forgetFileRefusal();
    [verdict, refusal] = [null, null];
    if (text.value !== moves) text.value = moves;
    if (route.here) route.begin(route.problem.puzzle, route.problem.goal, [route.stops[0]]);
    draw();
  }

  async function load() {
    const [problem, moves, step] = [route.chosen.problem(), setup.moves, Number(setup.checkStep) || 0];
    [verdict, refusal, route.stops, text.value] = [null, fileRefusal(), [], moves];
    settle(text);
    const { goal, stop: start } = await solver.ask("play", problem);
    route.begin(problem.puzzle, goal, [start]);
    draw();
    if (!moves.trim()) return;
    await judge(async () => {
      insistOnSize(new Blob([JSON.stringify(moves)]), await solver.ask("limits"));
      const asked = { ...problem, goal: route.chosen.goalToCheck(), moves };
      const checked = await solver.ask("check", asked, () => say(t("searching")));
      if (moves !== setup.moves || asked.goal !== route.chosen.goalToCheck()) return;
      verdict = checked;
      route.begin(problem.puzzle, verdict.goal, verdict.route, step);
    });
  }

  async function judge(work) {
    try {
      await work();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      refusal = error.reason;
    }
    draw();
  }

  function check(thenPlay = true) {
    route.player.pause();
    solver.inTurn(
      async () => {
        change({ checkStep: "0" });
        await load();
        if (thenPlay && lesson.isShown() && !solver.wasStopped) route.player.play();
      },
      { kind: "check" },
    );
  }

  // The last pupil's moves go at once, whatever becomes of this file.
  function checkFile(file) {
    putMoves("");
    solver.inTurn(async () => {
      await openMoves(file, solver, route.figures, putMoves);
      if (lesson.isShown()) check();
    });
  }

  const route = new Route(lesson, draw, { onGoalTyped: () => putMoves(setup.moves) });
  const text = el("textarea", { spellcheck: "false", label: "check.moves" });
  watchTyping(text, () => check(false), { onLeaving: false });
  text.addEventListener("input", () => putMoves(text.value));
  const chooser = fileChooser(checkFile);
  const actions = el(
    "div.actions",
    {},
    button("check.go", () => check(), ".primary"),
    button("check.file", () => chooser.click()),
    chooser,
  );
  const result = el("div.verdict", { role: "status" });
  const form = panel("pupil", text, actions, result, route.list);
  form.addEventListener("dragover", (event) => event.preventDefault());
  form.addEventListener("drop", (event) => {
    if (!event.dataTransfer.files.length) return;
    event.preventDefault();
    checkFile(event.dataTransfer.files[0]);
  });

  function draw() {
    route.draw();
    text.placeholder = t(`check.example.${route.puzzle.value}`);
    const [judgement, tone] = verdict ? judged(verdict) : [explained(refusal ?? ""), "bad"];
    const reading = verdict ? explained({ code: "page.readAs", values: { reading: verdict.reading } }) : "";
    const advice = explained(verdict?.advice ?? "");
    if (result.textContent !== judgement + advice + reading)
      result.replaceChildren(
        el("p", { class: tone }, judgement),
        el("p.note", { hidden: !advice }, advice),
        el("p.note", {}, reading),
      );
    if (refusal) return say(judgement, tone);
    if (!verdict) return route.here && say(t(setup.moves.trim() ? "check.typed" : "check.ready"));
    change({ checkStep: String(route.at) });
    const isAtEnd = route.at === route.stops.length - 1;
    if (isAtEnd && route.at < verdict.moves) say(t("check.cut", { moves: grouped(route.at) }));
    else if (isAtEnd) say(judgement, tone);
    else if (!route.at) say(t("check.judged"));
    else say(t("check.move", { number: route.at, move: t(`move.${route.problem.puzzle}`, route.here.move) }));
  }

  return {
    tools: [...route.tools, route.gif],
    stage: [route.figure, form],
    player: route.player,
    load,
    draw,
    shows: (chosen) => [...route.shows(chosen), "moves", "checkStep"],
    leftOut: () => fileRefusal() && "link.refused",
    onLink(values) {
      if ("moves" in values) putMoves(values.moves);
    },
  };
}

function judged({ moves, solved, problem, shortest }) {
  const values = { moves: grouped(moves), shortest: shortest && grouped(shortest) };
  if (problem) return [explained(problem), "bad"];
  if (!solved) return [t("check.unfinished"), "bad"];
  return [
    t(shortest === null ? "check.solved" : String(moves) === shortest ? "check.shortest" : "check.longer", values),
    "good",
  ];
}
