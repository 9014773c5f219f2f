// Code: a pupil writes Python, runs it, and steps through their own calls.

import { onAttention } from "../../attention.js";
import { addressOf, runtimeContents } from "../../python/runtime.js";
import { explained } from "../../texts.js";
import { message } from "../../wording.js";
import { Board } from "../board.js";
import { button, el, enable, field, select, setText } from "../dom.js";
import { fileChooser, insistOnSize, opened, saveFile } from "../files.js";
import { keep, kept } from "../kept.js";
import { Player } from "../player.js";
import { change, setup } from "../setup.js";
import { Refusal } from "../solver.js";
import { t } from "../texts.js";
import { Banner } from "./banner.js";
import { recall, remember } from "./drafts.js";
import { makeEditor } from "./editor.js";
import { Guide } from "./guide.js";
import { MAX_NAME_CHARACTERS, writeHandIn } from "./handin.js";
import { Runner } from "./runner.js";
import { Scene } from "./scene.js";
import { Work } from "./work.js";

const LAST_STEP = Number.MAX_SAFE_INTEGER;

/**
 * @param {import("../view.js").Lesson} lesson
 * @returns {import("../view.js").View}
 */
export function codeView(lesson) {
  const { solver, say, follow } = lesson;
  /** @type {Awaited<ReturnType<typeof makeEditor>> | null} */
  let editor = null;
  const work = new Work();
  /** @type {(import("../replies.js").RouteStop & {goal: string}) | null} the position before any run */
  let start = null;
  /** @type {ReturnType<typeof makeEditor> | null} */
  let comingEditor = null;
  let draftOnView = ""; // the names of the draft in the editor
  let source = ""; // the code from a link or a file that the sandbox may run, or "" for the pupil's own
  let isSaved = true;
  let news = ""; // what to say, once loaded, about a hand-in that has just been opened

  lesson.limits.then((limits) => {
    work.tasks = limits.tasks;
    menu.append(...Object.keys(work.tasks).map((value) => el("option", { value, text: `task.${value}` })));
  });
  const known = (/** @type {string} */ name) => (Object.hasOwn(work.tasks, name) ? name : work.next);
  const task = () => work.tasks[setup.task];
  const versions = () => work.versions(setup.task);
  const numberOf = (/** @type {string} */ name) => Object.keys(work.tasks).indexOf(name) + 1;
  const isOpen = () => Boolean(task()) && draftOnView === JSON.stringify(versions().names);
  const figureOf = (/** @type {string} */ name) => scene.figures.of(work.tasks[name]?.puzzle);
  const problem = () => figureOf(setup.task).problem(task());

  async function load() {
    start = null;
    await lesson.limits;
    change({ task: known(setup.task) });
    const linked = kept("code", "linked");
    if (linked) versions().open("link", linked);
    else if (linked === "") versions().shown = versions().home;
    keep(null, "code", "linked");
    const marked = kept("code", "marked"); // a pupil's program that was clicked in the Class view
    if (marked) {
      work.closeFiles();
      versions().open("file", marked.code, marked.name);
      change(marked.start ? figureOf(setup.task).setupFor(marked.start, marked.goal, task()) : {});
    }
    keep(null, "code", "marked");
    comingEditor ??= loadEditor().catch((error) => {
      comingEditor = null;
      throw error;
    });
    editor ??= await solver.waitFor(comingEditor);
    const wanted = versions().isOwn ? "" : versions().original();
    if (source !== wanted) runner.discard();
    source = wanted;
    if (!isOpen()) editor?.open(versions().draft() ?? versions().original());
    draftOnView = JSON.stringify(versions().names);
    catchUp();
    runner.prepare();
    const { goal, stop } = await solver.ask("play", problem());
    start = { ...stop, goal };
    draw();
    if (news) say(news, "good");
    news = "";
    if (marked) run();
  }

  // Another tab may have changed the draft, and this tab must show the change before it saves over it.
  function catchUp() {
    if (!editor || !isOpen()) return;
    const draft = versions().draft();
    const isBehind = draft !== null && draft !== editor.text();
    if (isBehind) editor.open(draft);
    const { start, goal } = problem();
    runner.open(versions().names, { task: setup.task, code: editor.text(), start, goal });
    if (isBehind) draw();
  }

  onAttention(() => lesson.isShown() && catchUp());
  addEventListener("storage", () => lesson.isShown() && catchUp());

  async function loadEditor() {
    const fail = (/** @type {unknown} */ cause) => {
      throw new Refusal(message("lesson.own.ended.unavailable", { cause: String(cause) }));
    };
    const contents = await runtimeContents().catch(fail);
    if (!contents) throw new Refusal(message("lesson.own.noRuntime"));
    return makeEditor(addressOf(contents.editor), host, { onEdit, onRun: run }).catch(fail);
  }

  /** @param {string} text */
  function onEdit(text) {
    if (!isOpen()) return;
    isSaved = versions().save(text);
    player.pause();
    // CodeMirror allows no update while it is still applying this edit.
    queueMicrotask(() => {
      catchUp();
      draw();
    });
  }

  async function run() {
    if (!start) return;
    player.pause();
    const [draft, code, goal] = [versions().names, editor?.text() ?? "", figureOf(setup.task).writeGoal(start.goal)];
    if (!(await runner.run()) || !runner.outcome) return;
    const { tone, mark, moves } = runner.outcome;
    if (mark) work.note(draft, { code, passed: tone === "good", start: runner.outcome.start || problem().start, goal, moves });
    draw();
    const endsOnItsPoint = Boolean(runner.outcome?.line || runner.outcome?.example);
    await runner.goTo(endsOnItsPoint ? LAST_STEP : 0);
    if (runner.view && !endsOnItsPoint && lesson.isShown()) player.play();
  }

  /** @param {(view: import("../replies.js").TraceStep) => number | string} step */
  function go(step) {
    player.pause();
    solver.inTurn(() => runner.view && runner.goTo(step(runner.view)));
  }

  function handIn() {
    const parts = work.parts((name) => {
      const { start, goal } = figureOf(name).problem(work.tasks[name]);
      return { start, goal: figureOf(name).writeGoal(goal) };
    });
    if (!parts.length) return say(t("own.nothing"), "bad");
    player.pause();
    const name = prompt(t("own.name"), recall("name") ?? "")?.trim().slice(0, MAX_NAME_CHARACTERS);
    if (name === undefined) return;
    remember(name, "name");
    solver.inTurn(async () => {
      const file = new Blob([writeHandIn(name, parts)], { type: "text/plain" });
      insistOnSize(file, await lesson.limits); // or it could not be opened again
      saveFile(`${name && `${name} - `}puzzlekiosk.txt`, file);
      const unrun = parts.filter((part) => !work.result(part.task)).map((part) => numberOf(part.task));
      const saved = t("own.handedIn", { count: parts.length });
      say(unrun.length ? t("own.unrun", { saved, tasks: unrun }) : saved, "good");
    });
  }

  // The previous file is closed first, so that it cannot be mistaken for a new file that is refused.
  const chooser = fileChooser((file) => {
    work.closeFiles();
    runner.discard();
    lesson.restart();
    solver.inTurn(async () => {
      const { text, name, parts } = await opened(file, solver);
      if (!parts) {
        versions().open("file", text);
        return lesson.restart();
      }
      const restored = parts.map((part) => ({ ...part, task: part.task || setup.task }));
      if (!restored.length || restored.some((part) => known(part.task) !== part.task)) throw new Refusal(message("lesson.own.damaged"));
      const doubled = work.restore(restored).map(numberOf);
      if (!recall("name")) remember(name, "name");
      const last = restored[restored.length - 1];
      const done = t("own.opened", { count: restored.length });
      news = doubled.length ? t("own.keptBoth", { done, tasks: doubled }) : done;
      lesson.restart({ ...(last.start ? figureOf(last.task).setupFor(last.start, last.goal, work.tasks[last.task]) : {}), task: last.task });
    });
  });

  const runner = new Runner(draw);
  const scene = new Scene(lesson, draw);
  const over = button("over", () => go((view) => view.step_over));
  const by = (/** @type {number} */ steps) => runner.view && runner.goTo(Number(runner.view.step) + steps);
  const player = new Player(solver, { by, to: (/** @type {bigint} */ step) => runner.goTo(step) }, over);
  const menu = select([], (/** @type {string} */ chosen) => lesson.restart({ task: chosen }));
  const host = el("div.editor");
  const guide = new Guide(work, (chosen) => lesson.restart({ task: chosen }));
  const verdict = el("p", { role: "status" });
  const printed = el("pre.printed", { tabindex: 0, label: "own.printed" });
  const banner = new Banner((version) => {
    versions().shown = version;
    lesson.restart();
  });
  const example = new Board();
  const runButton = button("own.run", () => (runner.doing ? runner.stop() : run()), ".primary.toggle");
  const again = button("own.again", () => start && confirm(t("own.again.sure")) && editor?.replace(versions().original()));

  function draw() {
    scene.figures.choose(figureOf(setup.task).name);
    if (!editor || !start || !isOpen()) return;
    const { outcome, view, doing } = runner;
    menu.value = setup.task;
    banner.draw(versions());
    guide.draw(setup.task);
    figureOf(setup.task).fitTo?.(task());
    editor.name(t("own.editor"));
    setText(runButton, doing ? "stop" : "own.run");
    verdict.textContent = doing ? explained(doing) : outcome ? explained(outcome.verdict) : t(isSaved ? "own.ready" : "own.unsaved");
    verdict.dataset.tone = outcome?.tone ?? (isSaved ? "" : "bad");
    example.element.hidden = !outcome?.example || Boolean(doing);
    if (outcome?.example) example.draw(outcome.example, start.goal, { moveMs: 0 });
    printed.textContent = outcome?.printed.join("\n") ?? "";
    printed.hidden = !printed.textContent;
    const shown = view ?? start;
    const onCall = (/** @type {string} */ step) => go(() => step);
    host.closest(".code-view")?.classList.toggle("searching", "rung" in task());
    scene.draw(task().puzzle, shown, view ? (outcome?.spots ?? []) : start.spot ? [start.spot] : [], { moveMs: player.moveMs, onCall });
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

  /**
   * The address bar goes into the browser's history, so it only ever holds code that came from a link.
   * @param {boolean} isCopied
   */
  function linkedCode(isCopied) {
    const waiting = kept("code", "linked");
    if (waiting !== null || !task()) return waiting ?? "";
    if (!isCopied) return versions().shown.from === "link" ? versions().original() : "";
    const code = versions().draft() ?? versions().original();
    return code === task().starter ? "" : code || "\n";
  }

  return {
    tools: [
      field("task", menu),
      ...scene.figures.tools,
      el("div.actions.last", {}, again, button("own.open", () => chooser.click()), chooser, button("own.handIn", handIn)),
    ],
    stage: [el("section.panel.work", {}, guide.parts, banner.element, host, printed, el("div.result", {}, runButton, verdict, example.element)), ...scene.panels],
    player,
    keys: { o: () => over.click() },
    load,
    draw,
    stop: () => runner.stop(),
    problem: () => task() && problem(),
    shows(chosen) {
      // Until the kiosk has sent the tasks, the task's puzzle is unknown.
      const figures = known(chosen.task) ? [figureOf(known(chosen.task))] : scene.figures.all;
      return ["task", "speed", ...figures.flatMap(({ shows }) => shows)];
    },
    addsToLink: (isCopied) => ({ code: linkedCode(isCopied) }),
    leftOut: () => (runner.outcome || runner.doing) && "link.run",
    onLink({ view, code = "" }) {
      if (view === "code" || code) keep(code, "code", "linked");
    },
  };
}
