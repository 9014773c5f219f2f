// Someone's own boards and goals, which stay in their menus.

import { el } from "./dom.js";
import { keep, kept } from "./kept.js";
import { t } from "./texts.js";

const MAX_KEPT = 20;

export class OwnList {
  #name;

  /** @param {string} name */
  constructor(name) {
    this.#name = name;
  }

  /** @returns {string[]} */
  get all() {
    return kept("own", this.#name) ?? [];
  }

  /**
   * @param {string} value
   * @param {string | null} edited the value that it was made from, which it replaces in the list
   */
  add(value, edited = null) {
    const { all } = this;
    if (all.includes(value)) return;
    const place = edited === null ? -1 : all.indexOf(edited);
    keep(place < 0 ? [...all, value].slice(-MAX_KEPT) : all.with(place, value), "own", this.#name);
  }

  /**
   * Puts the values at the end of a menu.
   * @param {HTMLSelectElement} menu
   * @param {string[]} values
   */
  offer(menu, values) {
    const labels = values.map((_, place) => (place ? t("example.own.more", { number: place + 1 }) : t("example.own")));
    const options = [...menu.querySelectorAll("option[data-own]")];
    // A menu that is open must not change under the pointer while a show plays.
    const isSame = (/** @type {Element} */ option, /** @type {number} */ place) =>
      option.getAttribute("value") === values[place] && option.textContent === labels[place];
    if (options.length === values.length && options.every(isSame)) return;
    for (const option of options) option.remove();
    menu.append(...values.map((value, place) => el("option", { value, "data-own": true }, labels[place])));
  }
}
