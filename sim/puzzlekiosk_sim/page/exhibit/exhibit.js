// The page as the exhibit itself: the matrix and the visitors' buttons, and nothing that leads away.

import { connectButtons } from "../cabinet/buttons.js";
import { showMatrix } from "../matrix.js";

/**
 * @param {HTMLElement} view
 * @param {import("../link.js").Link} link
 */
export function mount(view, link) {
  const parts = document.querySelectorAll("#matrix, [data-button]:not([data-button=staff])");
  const deck = Object.assign(document.createElement("div"), { className: "deck" });
  deck.append(...parts);
  view.append(deck);
  // The other views are removed, not just hidden, so that no key can reach them.
  for (const id of ["cabinet", "lesson"]) document.getElementById(id)?.replaceChildren();
  document.getElementById("top")?.setAttribute("hidden", "");

  link.on("frame", (/** @type {{width: number, height: number}} */ { width, height }) => {
    view.style.setProperty("--shape", `${width / height}`);
  });
  showMatrix(view.querySelector("#matrix"), link);
  connectButtons(view, link);

  addEventListener("contextmenu", (event) => event.preventDefault());
  for (const type of ["pointerup", "keydown"]) {
    // WebKit grants the first wake lock only during a gesture, and filling the screen uses the gesture up.
    addEventListener(type, stayAwake);
    addEventListener(type, fillTheScreen);
  }
  document.addEventListener("visibilitychange", stayAwake);
  stayAwake();
}

// A browser may refuse the full screen or the wake lock. The exhibit works without them.
const ignore = () => {};

function fillTheScreen() {
  if (document.fullscreenElement) return;
  // Esc is HOME here. With the keyboard locked, only a long press of Esc leaves the full screen.
  const { keyboard } = /** @type {{keyboard?: {lock(): Promise<void>}}} */ (navigator);
  document.documentElement.requestFullscreen?.().then(() => keyboard?.lock()).catch(ignore);
}

/** @type {WakeLockSentinel | undefined} */
let wakeLock;

async function stayAwake() {
  if (document.hidden || (wakeLock && !wakeLock.released)) return;
  wakeLock = await navigator.wakeLock?.request("screen").catch(() => undefined);
}
