// What stands above a pupil's code: every task with its tick, and the chosen task's brief and hints.

import { write } from "../../write.js";
import { el } from "../dom.js";
import { keep, kept } from "../kept.js";
import { t } from "../texts.js";

export class Guide {
  #ticks = el("div.ticks");
  #brief = el("p.brief");
  #hint = el("p.hint", { role: "status" });
  #more = el("button", { type: "button" });
  parts = [el("div.progress", {}, this.#ticks, this.#more), this.#brief, this.#hint];
  #work;
  #onChosen;

  /**
   * @param {import("./work.js").Work} work
   * @param {(task: string) => void} onChosen
   */
  constructor(work, onChosen) {
    this.#work = work;
    this.#onChosen = onChosen;
  }

  /** @param {string} shown the task */
  draw(shown) {
    Object.keys(this.#work.tasks).forEach((task, place) => {
      const tick = this.#ticks.children[place] ?? this.#ticks.appendChild(el("button", { type: "button", onclick: () => this.#onChosen(task) }));
      const hasPassed = Boolean(this.#work.result(task)?.passed);
      const label = `${place + 1}${hasPassed ? "✓" : ""}`;
      if (tick.textContent !== label) tick.replaceChildren(`${place + 1}`, hasPassed ? el("sup", {}, "✓") : "");
      tick.title = tick.ariaLabel = t(hasPassed ? "own.passed" : "own.notPassed", { task: t(`task.${task}`) });
      tick.classList.toggle("passed", hasPassed);
      tick.ariaCurrent = String(task === shown);
    });
    this.#brief.textContent = t(`task.${shown}.brief`);
    const [number, all] = [kept("hint", shown) ?? 0, this.#work.tasks[shown].hints];
    const hint = number ? t(`task.${shown}.hint${number}`) : "";
    write(this.#hint, hint);
    write(this.#more, number < all ? t("own.hint", { number: number + 1, all }) : t("own.noHints"));
    this.#more.onclick = () => {
      keep((number + 1) % (all + 1), "hint", shown);
      this.draw(shown);
    };
  }
}
