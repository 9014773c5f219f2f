// A pupil's moves, typed, pasted or in a file: judged, then played.

import { explained } from "../texts.js";
import { button, el, grouped, panel } from "./dom.js";
import { Route } from "./route.js";
import { change, chosenProblem, setup } from "./setup.js";
import { Refusal } from "./solver.js";
import { t } from "./texts.js";

function insistOnSize({ size }, { moves_characters: most }) {
  if (size > most) throw new Refusal({ code: "lesson.check.tooLong", values: { limit: most / 1000 } });
}

const base64Of = (file) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split(",")[1] ?? "");
    reader.onerror = () => reject(new Refusal({ code: "lesson.check.unreadable", values: {} }));
    reader.readAsDataURL(file);
  });

export function checkView(lesson) {
  const { solver, say } = lesson;
  let verdict = null;
  let refusal = null; // of moves that could not be read

  async function load() {
    const problem = chosenProblem();
    [verdict, refusal, route.stops, text.value] = [null, null, [], setup.moves];
    const { goal, stop: start } = await solver.ask("play", problem);
    route.begin(problem.puzzle, goal, [start]);
    draw();
    if (!setup.moves.trim()) return;
    try {
      insistOnSize(new Blob([JSON.stringify(setup.moves)]), await solver.ask("limits"));
      verdict = await solver.ask("check", { ...problem, moves: setup.moves }, () => say(t("searching")));
      route.begin(problem.puzzle, goal, verdict.route);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      refusal = error.reason;
    }
    draw();
  }

  function check(readMoves) {
    route.player.pause();
    solver.inTurn(
      async () => {
        change({ moves: await readMoves() });
        await load();
        if (lesson.isShown()) route.player.play();
      },
      { kind: "check" },
    );
  }

  function checkFile(file) {
    if (!file) return;
    check(async () => {
      insistOnSize(file, await solver.ask("limits"));
      return solver.ask("decode", { data: await base64Of(file) });
    });
  }

  const route = new Route(lesson, draw);
  const text = el("textarea", {
    spellcheck: "false",
    label: "check.moves",
    oninput: () => change({ moves: text.value }),
  });
  const chooser = el("input", { type: "file", hidden: true });
  chooser.addEventListener("change", () => {
    checkFile(chooser.files[0]);
    chooser.value = "";
  });
  const actions = el(
    "div.actions",
    {},
    button("check.go", () => check(() => text.value), ".primary"),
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
    if (!verdict) return route.here && say(t("check.ready"));
    const isAtEnd = route.at === route.stops.length - 1;
    if (isAtEnd && route.at < verdict.moves) say(t("check.cut", { moves: grouped(route.at) }));
    else if (isAtEnd) say(judgement, tone);
    else if (!route.at) say(t("check.judged"));
    else say(t("check.move", { number: route.at, move: t(`move.${route.problem.puzzle}`, route.here.move) }));
  }

  return { tools: [...route.tools, route.gif], stage: [route.figure, form], player: route.player, load, draw };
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
