// Links, and the address bar, which people copy too. Each holds only what its view shows, since the other views may
// hold someone else's work.

import { language } from "../texts.js";
import { keep, kept } from "./kept.js";
import { change, DEFAULTS, onChange, setup } from "./setup.js";
import { t } from "./texts.js";

/** @typedef {import("./view.js").Values} Values */

const PREFIX = "#lesson";
const MAX_CHARACTERS = 8000; // of one value
const WRITE_DELAY_MS = 400; // Safari refuses to change the address more often
const USUAL = /** @type {Values} */ (DEFAULTS);

export const isLessonAddress = () => location.hash.startsWith(PREFIX);

export class Links {
  #views;
  #timer = 0;

  /** @param {Record<string, import("./view.js").View>} views */
  constructor(views) {
    this.#views = views;
    onChange(() => {
      this.#timer ||= setTimeout(() => this.writeAddress(), WRITE_DELAY_MS);
    });
  }

  writeAddress() {
    this.#write(this.#link(false).hash);
  }

  /** After a reload the address is one that this page wrote. Opening it would reset whatever a link cannot hold. */
  openIfNew() {
    if (location.hash !== kept("address")) this.open();
  }

  /** Sets all that the link's view shows, and whatever else the link names: release 0.2.0 put every view's set-up in a link. */
  open() {
    const query = location.hash.slice(PREFIX.length + 1);
    if (!query) return; // the Lesson tab, which comes back to the set-up as it was left
    const given = Object.fromEntries(new URLSearchParams(query));
    if (!Object.hasOwn(this.#views, given.view)) given.view = USUAL.view;
    const names = this.#views[given.view].shows({ ...USUAL, ...given });
    if ("start" in given || "goal" in given) names.push("start", "goal");
    const values = { ...Object.fromEntries(names.map((name) => [name, USUAL[name]])), ...given };
    change(Object.fromEntries(Object.entries(values).filter(([name]) => Object.hasOwn(USUAL, name))));
    for (const view of Object.values(this.#views)) view.onLink?.(values);
    keep(location.hash, "address");
  }

  /** Copies a link. Returns the caption, and its tone. */
  async copy() {
    const { hash, leftOut } = this.#link(true);
    const address = `${location.origin}${location.pathname}?lang=${language()}${hash}`;
    const without = (/** @type {string} */ key) => t("link.without", { done: t(key), parts: leftOut.map((part) => t(part)) });
    try {
      await navigator.clipboard.writeText(address);
      return leftOut.length ? [without("link.made")] : [t("link.copied"), "good"];
    } catch {
      // Browsers keep the clipboard from a page that came over the network without TLS.
      this.#write(address);
      return [leftOut.length ? without("link.inAddress") : t("link.inAddress")];
    }
  }

  /** @param {boolean} isCopied */
  #link(isCopied) {
    const view = this.#views[setup.view];
    const shown = Object.fromEntries(view.shows(setup).map((name) => [name, setup[name]]));
    const unusual = Object.entries({ ...shown, ...view.addsToLink?.(isCopied) }).filter(
      ([name, value]) => value !== (USUAL[name] ?? ""),
    );
    const held = unusual.filter(([, value]) => value.length <= MAX_CHARACTERS);
    const leftOut = [held.length < unusual.length && "link.long", view.leftOut?.()].filter(Boolean);
    return { hash: `${PREFIX}?${new URLSearchParams([["view", setup.view], ...held])}`, leftOut };
  }

  /** @param {string} address */
  #write(address) {
    clearTimeout(this.#timer);
    this.#timer = 0;
    if (!isLessonAddress()) return;
    try {
      history.replaceState(null, "", address);
    } catch {
      // Safari limits how often the address may change. The next change tries again.
    }
    keep(location.hash, "address");
  }
}
