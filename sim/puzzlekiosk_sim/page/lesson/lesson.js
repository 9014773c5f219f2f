// The lesson: seven views under one row of tabs, with a caption, the matrix and the keys that they share.

import { onAttention } from "../attention.js";
import { showMatrix } from "../matrix.js";
import { explained, language, onLanguage, t as shared, translate } from "../texts.js";
import { backtrackingView } from "./backtracking.js";
import { checkView } from "./check.js";
import { codeView } from "./code/code.js";
import { button, el } from "./dom.js";
import { editorView } from "./editor.js";
import { playView } from "./play.js";
import { raceView } from "./race.js";
import { recursionView } from "./recursion.js";
import { change, hash, isLessonAddress, readAddress, setup } from "./setup.js";
import { Solver } from "./solver.js";
import { t } from "./texts.js";
import { applyTyping, hasTyping } from "./typing.js";

// A view has `tools`, a `stage`, `load()` to ask for what the set-up says and `draw()` to show the answer.
// Until it gives a position to `follow`, what its stage holds is stale, and is soon hidden.
// It may have `keys`, a `player` or other `controls`, and `press(button)` for the arrows of a cabinet.
// `leftOut()` names the text that says what a link cannot hold of it.
// `stop()` ends any work of its own.
const VIEWS = {
  recursion: recursionView,
  play: playView,
  backtracking: backtrackingView,
  race: raceView,
  editor: editorView,
  check: checkView,
  code: codeView,
};
const MAX_LARGE_CHARACTERS = 100;
const STYLES = ["lesson.css", "figures.css", "recursion.css", "backtracking.css", "views.css", "code/code.css"];
const STALE_AFTER_MS = 500;
const CLICKER_KEYS = ["PageDown", "PageUp"];

export async function mount(element, link) {
  await Promise.all(STYLES.map(loadStyles));
  let shown = null;
  let staleTimer = null;
  let refusal = null; // while the caption shows it
  let knownLimits = null;
  let learnLimits;
  // For setting up controls. A task must ask for itself: waiting for this could hold up the load that keeps it.
  const limits = new Promise((resolve) => (learnLimits = resolve));

  const caption = el("p.caption", { role: "status" });
  const matrix = el("canvas", { role: "img", label: "matrix" });
  const [tools, stage, controls] = [el("div.tools"), el("div.stage"), el("div.controls")];
  const obstacle = stage.appendChild(el("p.obstacle", { "aria-hidden": "true" }));

  function say(text, tone = "") {
    refusal = null;
    obstacle.textContent = "";
    // A screen reader could never keep up with a show.
    caption.ariaLive = views[shown]?.player?.isPlaying ? "off" : "polite";
    caption.dataset.tone = tone;
    caption.classList.toggle("long", text.length > MAX_LARGE_CHARACTERS);
    if (caption.textContent !== text) caption.textContent = text;
  }

  function refuse(reason) {
    say(explained(reason), "bad");
    refusal = reason;
    obstacle.textContent = caption.textContent;
  }

  // What a field shows is what the action uses. If that is refused, so is the action.
  function afterTyping(action) {
    if (!hasTyping()) return action();
    applyTyping();
    solver.inTurn(() => hasTyping() || action());
  }

  function clickAfterTyping(event) {
    const pressed = event.target.closest("button:not(.replaces)");
    if (!pressed || stage.contains(pressed) || !hasTyping()) return;
    event.stopPropagation();
    afterTyping(() => pressed.click());
  }

  const solver = new Solver(link, {
    onBusy: (isBusy) => stage.setAttribute("aria-busy", isBusy),
    onRefusal(message) {
      views[shown]?.player?.pause();
      refuse(message);
    },
  });

  function restart(changes = {}) {
    views[shown]?.player?.pause();
    solver.abandon();
    change(changes);
    if (!Object.hasOwn(VIEWS, setup.view)) change({ view: "recursion" });
    const view = views[setup.view];
    if (shown !== setup.view) {
      shown = element.dataset.view = setup.view;
      const hadFocus = [tools, stage, controls].some((part) => part.contains(document.activeElement));
      for (const [name, tab] of Object.entries(tabs)) tab.setAttribute("aria-current", name === shown && "page");
      for (const [name, parts] of Object.entries(elements)) for (const part of parts) part.hidden = name !== shown;
      if (hadFocus) tabs[shown].focus();
    }
    obstacle.textContent = "";
    view.draw();
    clearTimeout(staleTimer);
    staleTimer = setTimeout(() => stage.classList.add("stale"), STALE_AFTER_MS);
    solver.inTurn(() => load(view), { kind: "load" });
  }

  async function load(view) {
    if (!knownLimits) learnLimits((knownLimits = await solver.ask("limits")));
    await view.load();
  }

  const [views, tabs, elements] = [{}, {}, {}];
  Object.entries(VIEWS).forEach(([name, makeView], index) => {
    const isShown = () => shown === name;
    const view = (views[name] = makeView({
      solver,
      limits,
      restart,
      isShown,
      say: (...words) => isShown() && say(...words),
      follow(...position) {
        if (!isShown()) return;
        clearTimeout(staleTimer);
        stage.classList.remove("stale");
        solver.follow(...position);
      },
    }));
    tabs[name] = el(
      "button",
      { type: "button", "aria-keyshortcuts": index + 1, onclick: () => restart({ view: name }) },
      el("kbd", { "aria-hidden": "true" }, index + 1),
      el("span", { text: `view.${name}` }),
    );
    elements[name] = [
      [tools, view.tools],
      [stage, view.stage],
      [controls, view.player?.element ?? view.controls],
    ].map(([parent, children]) => parent.appendChild(el("div", { hidden: true }, children)));
    elements[name][1].classList.add(`${name}-view`);
  });

  async function copyLink() {
    const address = `${location.origin}${location.pathname}?lang=${language()}${hash(views.code.forLink())}`;
    const leftOut = Object.values(views).flatMap((view) => view.leftOut?.() || []);
    const without = (key) => t("link.without", { done: t(key), parts: leftOut.map((part) => t(part)) });
    try {
      await navigator.clipboard.writeText(address);
      say(leftOut.length ? without("link.made") : t("link.copied"), leftOut.length ? "" : "good");
    } catch {
      // Browsers keep the clipboard from a page that came over the network without TLS.
      history.replaceState(null, "", address);
      say(leftOut.length ? without("link.inAddress") : t("link.inAddress"));
    }
  }

  function onKey(event) {
    if (!shown || event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey || !isForLesson(event))
      return;
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    const tab = Object.values(tabs)[Number(key) - 1];
    const action = tab ? () => tab.click() : { ...views[shown].player?.keys, ...views[shown].keys }[key];
    if (action || key === "Escape" || CLICKER_KEYS.includes(key)) event.preventDefault();
    if (key === "Escape") stop();
    else if (action) afterTyping(action);
  }

  function stop() {
    views[shown]?.player?.pause();
    views[shown]?.stop?.();
    solver.stop();
  }

  const copy = button("link", copyLink, ".last");
  // Someone's own program holds this page open, and a link to it would end with that program.
  const quit = el("button.last", {
    type: "button",
    "data-text": "controls.quit",
    onclick: () => confirm(shared("controls.quit.sure")) && link.sendLine("quit"),
  });
  limits.then(({ can_quit: canQuit }) => {
    if (!canQuit) return;
    copy.replaceWith(quit);
    translate(element);
  });

  element.append(
    el("nav", { "data-label": "lesson.views" }, Object.values(tabs), copy),
    tools,
    stage,
    el("footer", {}, matrix, caption, controls),
  );
  showMatrix(matrix, link);
  document.addEventListener("keydown", onKey);
  element.addEventListener("click", clickAfterTyping, { capture: true });
  onAttention(() => shown && solver.followAgain());
  onLanguage(() => {
    const reason = refusal;
    views[shown]?.draw();
    if (reason) refuse(reason);
  });
  link.on("open", () => restart());
  link.on("close", stop);
  link.on("line", ({ text }) => {
    const pressed = text.match(/^event press (\w+)$/)?.[1];
    if (pressed) views[shown]?.press?.(pressed);
  });
  addEventListener("hashchange", () => {
    if (!shown || !isLessonAddress()) return;
    readAddress();
    restart();
  });

  return {
    show() {
      readAddress();
      restart();
    },
    hide() {
      stop();
      shown = null;
    },
  };
}

// A clicker must work wherever the focus is. Other keys belong first to the control that has it.
function isForLesson({ key, target }) {
  if (CLICKER_KEYS.includes(key) || key === "Escape") return true;
  if (target.matches("input:not([type=checkbox], [type=range]), textarea, select")) return false;
  return !(key === " " && target.matches("button:not([aria-current=page]), input[type=checkbox]"));
}

const loadStyles = (name) =>
  new Promise((onload) =>
    document.head.append(el("link", { rel: "stylesheet", href: new URL(name, import.meta.url), onload })),
  );
