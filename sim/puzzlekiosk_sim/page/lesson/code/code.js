// Code: a pupil writes Python, runs it, and steps through their own calls.

import { addressOf, runtimeContents } from "../../python/runtime.js";
import { explained } from "../../texts.js";
import { button, el, enable, field, select, setText } from "../dom.js";
import { boardMenu } from "../examples.js";
import { fileChooser, saveFile, textOf } from "../files.js";
import { Player } from "../player.js";
import { boardProblem, change, fitsLink, setup } from "../setup.js";
import { Refusal } from "../solver.js";
import { t } from "../texts.js";
import { recall, remember } from "./drafts.js";
import { makeEditor } from "./editor.js";
import { readHandIn, writeHandIn } from "./handin.js";
import { Runner } from "./runner.js";
import { Scene } from "./scene.js";

/** @typedef {{puzzle: string, starter: string, discs?: number, rule?: string}} Task */

const USUAL_DISCS = 3;
const MAX_NAME_CHARACTERS = 60;
const LAST_STEP = Number.MAX_SAFE_INTEGER;

/** @param {any} lesson */
export function codeView(lesson) {
  const { solver, say, follow } = lesson;
  /** @type {Awaited<ReturnType<typeof makeEditor>> | null} */
  let editor = null;
  /** @type {Record<string, Task>} */
  let tasks = {};
  /** @type {any} the position before any run */
  let start = null;
  let [opened, openedLink, problem] = ["", "", ""];
  let isSaved = true;

  // The code of a link has a draft of its own, so it never takes the place of the pupil's.
  const draftName = () => (setup.code ? ["link", setup.task, setup.code] : ["task", setup.task]);
  const original = () => setup.code || tasks[setup.task].starter;
  const task = () => tasks[setup.task];

  async function load() {
    start = null;
    tasks = (await solver.ask("limits")).tasks;
    if (!Object.hasOwn(tasks, setup.task)) change({ task: Object.keys(tasks)[0] });
    if (!menu.length) menu.append(...Object.keys(tasks).map((value) => el("option", { value, text: `task.${value}` })));
    editor ??= await loadEditor();
    if (setup.code === recall("task", setup.task)) change({ code: "" });
    if (openedLink !== setup.code) runner.discard();
    const wanted = task().puzzle === "slide" ? boardProblem() : { puzzle: "hanoi", start: `${task().discs ?? USUAL_DISCS}` };
    if (opened !== String(draftName())) editor.open(recall(...draftName()) ?? original());
    if (opened !== String(draftName()) || problem !== JSON.stringify(wanted)) runner.forget();
    [opened, openedLink, problem] = [String(draftName()), setup.code, JSON.stringify(wanted)];
    runner.prepare();
    const { goal, stop } = await solver.ask("play", wanted);
    start = { ...stop, goal };
    draw();
  }

  async function loadEditor() {
    const refusal = (/** @type {string} */ code, values = {}) => new Refusal({ code, values });
    const fail = (/** @type {unknown} */ cause) => {
      throw refusal("lesson.own.ended.unavailable", { cause: String(cause) });
    };
    const contents = await runtimeContents().catch(fail);
    if (!contents) throw refusal("lesson.own.noRuntime");
    return makeEditor(addressOf(contents.editor), host, { onEdit, onRun: run }).catch(fail);
  }

  /** @param {string} text */
  function onEdit(text) {
    isSaved = remember(text, ...draftName());
    player.pause();
    runner.forget();
    queueMicrotask(draw); // the editor is still busy with this edit
  }

  async function run() {
    if (!editor || !start) return;
    player.pause();
    if (!(await runner.run({ ...boardProblem(), task: setup.task, code: editor.text() }))) return;
    const isFault = Boolean(runner.outcome?.line);
    await runner.goTo(isFault ? LAST_STEP : 0);
    if (runner.view && !isFault && lesson.isShown()) player.play();
  }

  /** @param {() => number | string} step */
  function go(step) {
    player.pause();
    solver.inTurn(() => runner.view && runner.goTo(step()));
  }

  function handIn() {
    const { outcome } = runner;
    if (!editor || !outcome) return say(t("own.runFirst"), "bad");
    player.pause();
    const name = prompt(t("own.name"), recall("name") ?? "")?.trim().slice(0, MAX_NAME_CHARACTERS);
    if (name === undefined) return;
    remember(name, "name");
    const { puzzle, rule = "classic" } = task();
    const goal = puzzle === "slide" ? start.goal : "C";
    const about = { name, task: setup.task, puzzle, rule, start: outcome.start, goal };
    const text = writeHandIn(about, editor.text(), outcome.moves);
    saveFile(`${name && `${name} - `}${setup.task}.txt`, new Blob([text], { type: "text/plain" }));
    say(t("own.handedIn"), "good");
  }

  // Someone else's code is treated as a link's is.
  const chooser = fileChooser((file) =>
    solver.inTurn(async () => {
      const text = await textOf(file, solver);
      const { task: name = setup.task, code = text, ...about } = readHandIn(text) ?? {};
      const board = "puzzle" in about && about.puzzle === "slide" ? { start: about.start, goal: about.goal } : {};
      lesson.restart({ ...board, task: name, code });
    }),
  );

  const runner = new Runner(draw);
  const scene = new Scene(draw);
  const over = button("over", () => go(() => runner.view.step_over));
  const by = (/** @type {number} */ steps) => runner.view && runner.goTo(Number(runner.view.step) + steps);
  const player = new Player(solver, { by, to: (/** @type {bigint} */ step) => runner.goTo(step) }, over);
  const menu = select([], (/** @type {string} */ chosen) => lesson.restart({ task: chosen, code: "" }));
  const boards = boardMenu(lesson);
  const host = el("div.editor");
  const [brief, verdict] = [el("p.brief"), el("p", { role: "status" })];
  const printed = el("pre.printed", { tabindex: 0, label: "own.printed" });
  const mine = button("own.mine", () => lesson.restart({ code: "" }));
  const foreign = el("div.foreign", {}, el("p", { text: "own.foreign" }), mine);
  const runButton = button("own.run", () => (runner.doing ? runner.stop() : run()), ".primary");
  const again = button("own.again", () => start && confirm(t("own.again.sure")) && editor?.replace(original()));

  function draw() {
    boards.draw();
    if (!editor || !start || opened !== String(draftName())) return;
    const { outcome, view, doing } = runner;
    menu.value = setup.task;
    boards.element.hidden = task().puzzle !== "slide";
    foreign.hidden = !setup.code;
    brief.textContent = t(`task.${setup.task}.brief`);
    editor.name(t("own.editor"));
    setText(runButton, doing ? "stop" : "own.run");
    verdict.textContent = doing ? explained(doing) : outcome ? explained(outcome.verdict) : t(isSaved ? "own.ready" : "own.unsaved");
    verdict.dataset.tone = outcome?.tone ?? (isSaved ? "" : "bad");
    printed.textContent = outcome?.printed.join("\n") ?? "";
    printed.hidden = !printed.textContent;
    const shown = view ?? start;
    const onCall = (/** @type {string} */ step) => go(() => step);
    scene.draw(task().puzzle, shown, view ? (outcome?.spots ?? []) : [start.spot], { moveMs: player.moveMs, onCall });
    const isAtEnd = !view || view.step === view.last_step;
    editor.mark([
      { line: view?.stack.at(-2)?.line, kind: "caller" },
      isAtEnd ? { line: outcome?.line, kind: "fault" } : { line: view.stack.at(-1)?.line, kind: "current" },
    ]);
    player.show(view?.step ?? 0, view?.last_step ?? 0);
    enable(over, !isAtEnd);
    if (view) say(explained(view.caption), view.tone);
    else say(outcome ? verdict.textContent : t("own.help"), outcome?.tone);
    follow(task().puzzle, shown.position, shown.goal);
  }

  const forLink = () => {
    const code = editor && start ? editor.text() : setup.code;
    return lesson.isShown() && code !== task()?.starter ? code : "";
  };

  return {
    tools: [
      field("task", menu),
      boards.element,
      scene.map.option.element,
      el("div.actions.last", {}, again, button("own.open", () => chooser.click()), chooser, button("own.handIn", handIn)),
    ],
    stage: [el("section.panel.work", {}, brief, foreign, host, printed, el("div.result", {}, runButton, verdict)), ...scene.panels],
    player,
    keys: { o: () => over.click() },
    load,
    draw,
    stop: () => runner.stop(),
    forLink: () => ({ code: forLink() }),
    leftOut: () => !fitsLink(forLink()) && "link.code",
  };
}
