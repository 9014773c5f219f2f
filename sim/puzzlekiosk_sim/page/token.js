// The password that lets this page control the kiosk.

import { browserMemory, tabMemory } from "./memory.js";

const VERSION = 1;
const [tab, browser] = /** @type {Pick<Storage, "getItem" | "setItem">[]} */ ([tabMemory, browserMemory]);
let isToBeRemembered = false;

/** The token that was given to this tab. */
export const offeredToken = () => tab.getItem("token") ?? "";

/** @returns {string} */
export function token() {
  try {
    const stored = JSON.parse(browser.getItem("token") ?? "{}");
    return offeredToken() || (stored.version === VERSION ? stored.token : "");
  } catch {
    return offeredToken();
  }
}

/**
 * @param {string} text
 * @param {boolean} lasts whether it outlasts the tab. A token that a teacher types at a pupil's desk must not
 */
export function offerToken(text, lasts) {
  tab.setItem("token", text);
  isToBeRemembered = lasts;
}

/** The token leaves the address at once, so that a projector or a copied link does not give it away. */
export function takeTokenFromAddress() {
  const address = new URL(location.href);
  const text = address.searchParams.get("token");
  if (text === null) return;
  offerToken(text, true);
  address.searchParams.delete("token");
  history.replaceState(null, "", address);
}

/** Stores the token, since a bookmark has none. Call this once the kiosk has accepted it, so that a wrong token is never stored. */
export function rememberToken() {
  if (isToBeRemembered) browser.setItem("token", JSON.stringify({ version: VERSION, token: offeredToken() }));
}
