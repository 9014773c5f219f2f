// Says whose code is in the editor, and offers the task's other versions.

import { el } from "../dom.js";
import { t } from "../texts.js";

/** @typedef {import("./versions.js").Version} Version */

export class Banner {
  element = el("div.foreign");
  #drawn = "";
  #onChosen;

  /** @param {(version: Version) => void} onChosen */
  constructor(onChosen) {
    this.#onChosen = onChosen;
  }

  /** @param {import("./versions.js").Versions} versions */
  draw(versions) {
    const others = versions.others();
    const labels = others.map((version) => {
      if (version.from === "task") return t("own.mine");
      if (version.from === "handIn") return t("own.from.handIn", { count: version.number });
      const name = t(`own.from.${version.from}`);
      return versions.isChanged(version) ? t("own.changes", { name, count: version.number }) : name;
    });
    const own = versions.shown.from === "task" ? "own.yours" : "own.restored";
    const foreign = versions.author ? "own.pupils" : "own.foreign";
    const words = t(versions.isOwn ? own : versions.isChanged() ? "own.changed" : foreign, { name: versions.author ?? "" });
    // Replacing the buttons at each step of a run would swallow a click.
    const drawn = JSON.stringify([words, labels, others]);
    if (drawn === this.#drawn) return;
    this.#drawn = drawn;
    this.element.hidden = !others.length;
    this.element.replaceChildren(
      el("p", {}, words),
      ...others.map((each, place) => el("button", { type: "button", onclick: () => this.#onChosen(each) }, labels[place])),
    );
  }
}
