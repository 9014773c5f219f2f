// Recursion: towers, call stack, call tree and source, moving together.

import { button, checkbox, el, enable, field, grouped, panel, stepper } from "./dom.js";
import { gifButton } from "./gif.js";
import { withoutSpoilers } from "./hiding.js";
import { connectJump } from "./jump.js";
import { argumentsOf, authorMenu, drawTracedCode, notation, notationMenu } from "./listing.js";
import { Player } from "./player.js";
import { change, setup } from "./setup.js";
import { duration, t } from "./texts.js";
import { discColour, Towers } from "./towers.js";
import { drawTree } from "./tree.js";

const MAX_STACK_ROWS = 6;
const MAX_LARGE_DIGITS = 21;

export function recursionView(lesson) {
  const { solver, say, follow } = lesson;
  let view = null;

  async function load(where) {
    view = await solver.ask("recursion", { discs: setup.discs, ours: Boolean(setup.ours), notation: notation(), ...where });
    change({ step: view.step });
    jumping.clearIfRefused();
    draw();
  }

  async function stepBy(steps) {
    if (!view) return;
    const atLeastZero = (number) => String(number < 0n ? 0n : number);
    if (!setup.movesOnly) return load({ step: atLeastZero(BigInt(view.step) + BigInt(steps)) });
    if (steps < 0) return load({ step: view.last_move_step });
    const move = BigInt(view.moves) + BigInt(steps);
    return load(move > BigInt(view.all_moves) ? { step: view.last_step } : { move: String(move) });
  }

  function go(where) {
    player.pause();
    solver.inTurn(() => view && load(where()));
  }

  const stepOver = () => go(() => ({ step: view.step_over }));
  const over = button("over", stepOver);
  const player = new Player(solver, { by: stepBy, to: (step) => load({ step: String(step) }) }, over);
  const mostDiscs = lesson.limits.then((limits) => limits.discs);
  const discs = stepper("discs", 1, mostDiscs, (value) => lesson.restart({ discs: value }));
  const option = (name) =>
    checkbox(name, (isOn) => {
      change({ [name]: isOn ? "1" : "" });
      draw();
    });
  const [hide, movesOnly] = [option("hide"), option("movesOnly")];
  const moveNumber = el("input", { autocomplete: "off", maxlength: 60, enterkeyhint: "go" });
  const jump = el("form.jump", {}, field("jump", moveNumber));
  const jumping = connectJump(moveNumber, solver, player, load);
  const gif = gifButton(lesson, player, () => {
    const { discs } = setup;
    async function positionsFrom(move) {
      const { position: start } = await solver.ask("recursion", { discs, ours: true, move: String(move) });
      return (await solver.ask("shortest", { puzzle: "hanoi", start })).map(({ position }) => position);
    }
    return view && { puzzle: "hanoi", goal: view.goal, moves: view.all_moves, at: view.moves, positionsFrom };
  });

  const whose = authorMenu(lesson);
  const toEnd = button("own.end", () => go(() => ({ step: view.last_step })), ".last");

  const language = notationMenu(() => solver.inTurn(() => view && load({ step: view.step })));
  const towers = new Towers();
  const [count, next, time] = [el("h2.count"), el("p.next"), el("p.time")];
  const [stack, code, tree] = [el("ol"), el("ol", { lang: "en" }), el("div")];

  function draw() {
    discs.show(setup.discs);
    [hide.input.checked, movesOnly.input.checked] = [Boolean(setup.hide), Boolean(setup.movesOnly)];
    if (!view) return;
    whose.value = view.is_own ? "" : "1";
    for (const part of [discs.element, gif, time, language]) part.hidden = view.is_own;
    language.value = notation();
    toEnd.hidden = !view.is_own;
    towers.element.closest(".recursion-view").classList.toggle("own", view.is_own);
    towers.draw(view.position, view.goal, { inPlay: view.in_play, moveMs: player.moveMs, names: view.pegs });
    count.textContent = t("moveOf", { move: grouped(view.moves), all: grouped(view.all_moves) });
    count.classList.toggle("long", view.moves.length + view.all_moves.length > MAX_LARGE_DIGITS);
    next.textContent = !view.next_move ? "" : t(setup.hide ? "next.hidden" : "next", view.next_move);
    time.textContent = t(view.moves === "0" ? "time.all" : "time.sofar", {
      all: duration(view.all_moves),
      sofar: duration(view.moves),
    });
    const shown = withoutSpoilers(view);
    stack.replaceChildren(...stackRows(shown.stack));
    drawTracedCode(code, view);
    tree.replaceChildren(drawTree(view, shown.isHidden, (step) => go(() => ({ step }))));
    player.show(view.step, view.last_step);
    enable(over, view.step !== view.last_step);
    say(...shown.caption);
    follow("hanoi", view.position, view.goal);
  }

  return {
    tools: [whose, discs.element, hide.element, movesOnly.element, jump, gif, toEnd],
    stage: [
      el("section.panel.scene", {}, el("header", {}, count, next), towers.element, time),
      panel("tree", tree),
      panel("code", language, code),
      panel("stack", stack),
    ],
    player,
    keys: { o: stepOver, h: () => hide.input.click() },
    load() {
      view = null;
      return load({ step: setup.step });
    },
    draw,
    shows: () => ["discs", "ours", "step", "hide", "movesOnly", "notation", "speed"],
  };
}

// The outermost call comes first, and is drawn at the bottom.
export function stackRows(calls) {
  const rows = calls.map(({ name, arguments: given, discs, line }) =>
    el(
      "li",
      { "--colour": discColour(discs) },
      el("code", { lang: "en" }, `${name}(`, argumentsOf(given), ")"),
      el("span", { role: "img", "aria-label": t("line", { line }) }, `:${line}`),
    ),
  );
  const leftOut = rows.length - MAX_STACK_ROWS + 1;
  if (leftOut > 1) rows.splice(1, leftOut, el("li.more", {}, t("stack.more", { calls: leftOut })));
  return rows.length ? rows : [el("li.more", {}, t("stack.empty"))];
}
