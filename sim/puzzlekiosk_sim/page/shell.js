// What surrounds the two views: tabs, language, sound, and word of the connection.

import { offerLanguages } from "./languages.js";
import { Link } from "./link.js";
import { browserMemory } from "./memory.js";
import { passKeysOnFromMenus } from "./menus.js";
import { isInWorker, startKiosk } from "./python/kiosk.js";
import { Speaker } from "./speaker.js";
import { language, onLanguage, setLanguage, t, translate } from "./texts.js";
import { offeredToken, offerToken, rememberToken, takeTokenFromAddress } from "./token.js";
import { keepOffline } from "./updates.js";

const MODULES = { cabinet: "./cabinet/cabinet.js", lesson: "./lesson/lesson.js", exhibit: "./exhibit/exhibit.js" };
const NOTICE_DELAY_MS = 600; // a connection that is back by then needs no mention

const byId = (id) => document.getElementById(id);
const speaker = new Speaker();
const loadedViews = {};
let shown = null;
let noticeTimer = null;
let drawNotice = () => {};

// Only the view that shows is connected, so leaving one lets go of its buttons and of the matrix.
async function loadView(name) {
  const link = new Link();
  link.on("sound", (sound) => speaker.play(sound));
  link.on("open", () => tell(link.canControl ? null : "watching"));
  link.on("open", () => link.canControl && rememberToken());
  link.on("exhibit", () => isExhibit || location.reload()); // the server then sends it on
  link.on("close", (reason) => {
    if (reason !== "left") noticeTimer ??= setTimeout(() => tell(reason), NOTICE_DELAY_MS);
  });
  const { mount } = await import(MODULES[name]);
  const view = await mount(byId(name), link);
  translate(byId(name));
  return { name, link, view };
}

const isExhibit = new URL(location).searchParams.has("exhibit");
const wantedView = () => (isExhibit ? "exhibit" : location.hash.startsWith("#lesson") ? "lesson" : "cabinet");

async function followAddress() {
  const name = wantedView();
  const next = await (loadedViews[name] ??= loadView(name)).catch((error) => {
    tell("missing", { cause: String(error) });
    return shown;
  });
  if (next === shown || name !== wantedView()) return;
  shown?.view?.hide();
  shown?.link.close();
  shown = next;
  for (const other of Object.keys(MODULES)) {
    byId(other).hidden = other !== name;
    byId(`${other}-tab`).setAttribute("aria-current", other === name ? "page" : "false");
  }
  shown.view?.show();
  shown.link.open();
}

function tell(notice, values = {}) {
  if (document.body.dataset.link === "missing") return;
  clearTimeout(noticeTimer);
  noticeTimer = null;
  document.body.dataset.link = notice ?? "open";
  byId("token-form").hidden = notice !== "watching";
  const key = notice === "watching" && offeredToken() ? "notice.wrongToken" : `notice.${notice ?? "none"}`;
  drawNotice = () => (byId("notice-text").textContent = t(key, values));
  drawNotice();
  // A screen reader would say every per cent.
  byId("notice-text").ariaLive = values.percent ? "off" : null;
  if ("percent" in values) byId("loading").value = values.percent;
  else byId("loading").removeAttribute("value");
}

function mute(isMuted) {
  speaker.isMuted = isMuted;
  browserMemory.setItem("muted", isMuted);
  byId("sound").setAttribute("aria-pressed", !isMuted);
}

byId("token-form").addEventListener("submit", (event) => {
  event.preventDefault();
  offerToken(byId("token").value.trim(), isExhibit);
  byId("token").value = "";
  shown.link.open();
});
byId("sound").addEventListener("click", () => mute(!speaker.isMuted));
offerLanguages(byId("language"));
passKeysOnFromMenus("#top, #cabinet");
onLanguage(() => drawNotice());
addEventListener("hashchange", followAddress);

byId("no-script").remove();
takeTokenFromAddress();
mute(browserMemory.getItem("muted") === "true");
setLanguage(language());
const isIdle = (wasTouched) => (shown?.name === "lesson" ? !wasTouched : shown?.link.status?.mode === "attract");
if (isInWorker) startKiosk(tell).then(() => keepOffline(isIdle));
followAddress();
