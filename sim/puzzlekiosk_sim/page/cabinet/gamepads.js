// Gamepads and arcade encoders, which a page has to poll.

import { browserMemory } from "../memory.js";
import { offerRemapping } from "./remapping.js";

/** @typedef {Record<string, string>} Layout Each control's button. An axis is two controls, as "0-" and "0+". */

const STICK = { "0-": "left", "0+": "right", "1-": "up", "1+": "down" };
const STANDARD = { ...STICK, 0: "help", 1: "home", 9: "home", 12: "up", 13: "down", 14: "left", 15: "right" };
/** An encoder has no standard layout, so its first six inputs are taken. */
const ENCODER = { ...STICK, 0: "help", 1: "home", 2: "left", 3: "down", 4: "right", 5: "up" };
/** The cheap copies of old consoles' pads, as Chromium and Firefox name them. Their A button is input 1, in either layout. */
const RETRO_PAD = /Vendor: 0079 Product: 0011|^0*79-0*11-/;
// A stick that is pushed into a corner reaches 0.71 on both axes, and presses neither.
const [PRESSED, RELEASED] = [0.75, 0.4];
const ASK_EVERY_MS = 10;
const memory = /** @type {Storage} */ (/** @type {unknown} */ (browserMemory));

/**
 * @param {(holder: string, button: string) => void} hold
 * @param {(holder: string) => void} release
 */
export function connectGamepads(hold, release) {
  /** @type {Map<string, {pad: Gamepad, control: string}>} What is held now, by `holderOf`. */
  let down = new Map();
  /** @type {ReturnType<typeof setInterval> | undefined} */
  let timer;
  const remapping = offerRemapping((pad, layout) => memory.setItem(keyOf(pad), JSON.stringify(layout)));

  function ask() {
    const pads = (navigator.getGamepads?.() ?? []).filter((pad) => pad !== null);
    const before = down;
    down = new Map(pads.flatMap((pad) => downOn(pad, before).map((control) => [holderOf(pad, control), { pad, control }])));
    remapping.show(pads.length > 0);
    for (const [holder, { pad, control }] of before) {
      if (down.has(holder)) continue;
      release(holder);
      remapping.released(pad, control);
    }
    for (const [holder, { pad, control }] of down) {
      const button = !before.has(holder) && !remapping.takes(control) && layoutOf(pad)[control];
      if (button) hold(holder, button);
    }
    if (!pads.length) clearInterval(timer);
  }

  function start() {
    clearInterval(timer);
    timer = setInterval(ask, ASK_EVERY_MS);
  }
  addEventListener("gamepadconnected", start);
  start();
}

const keyOf = (/** @type {Gamepad} */ pad) => `gamepad ${pad.id}`;
const holderOf = (/** @type {Gamepad} */ pad, /** @type {string} */ control) => `pad ${pad.index} ${control}`;

/**
 * @param {Gamepad} pad
 * @returns {Layout}
 */
function layoutOf(pad) {
  const own = memory.getItem(keyOf(pad));
  if (own) return JSON.parse(own);
  const isStandard = pad.mapping === "standard";
  if (!RETRO_PAD.test(pad.id)) return isStandard ? STANDARD : ENCODER;
  return isStandard ? { ...STANDARD, 0: "home", 1: "help" } : { ...STICK, 1: "help", 2: "home", 9: "home" };
}

/**
 * @param {Gamepad} pad
 * @param {Map<string, unknown>} before
 */
function downOn(pad, before) {
  const buttons = pad.buttons.flatMap(({ pressed }, place) => (pressed ? [`${place}`] : []));
  const axes = pad.axes.flatMap((value, axis) => {
    const control = `${axis}${value > 0 ? "+" : "-"}`;
    return Math.abs(value) >= (before.has(holderOf(pad, control)) ? RELEASED : PRESSED) ? [control] : [];
  });
  return [...buttons, ...axes];
}
