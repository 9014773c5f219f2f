// Plans: two lessons for a teacher to read and print. Each stop is a link.

import { button, el, field, select } from "./dom.js";
import { keep, kept } from "./kept.js";
import { setup } from "./setup.js";
import { t } from "./texts.js";

const MISCONCEPTIONS = [1, 2, 3];

/**
 * @param {import("./view.js").Lesson} lesson
 * @returns {import("./view.js").View}
 */
export function plansView(lesson) {
  /** @type {Record<string, import("./replies.js").Activity[]>} */
  let plans = {};
  const menu = select([], (/** @type {string} */ plan) => lesson.restart({ plan }));
  const sheet = el("section.panel.plan", { tabindex: 0, label: "view.plans" });
  // The bar of stops stays in sight in the other views, so that the next stop is one click away.
  const bar = el("div.stops", { role: "group", label: "plans.stops" });
  document.querySelector("#top nav")?.after(bar);

  lesson.limits.then((limits) => {
    plans = limits.plans;
    menu.append(...Object.keys(plans).map((value) => el("option", { value, text: `plan.${value}` })));
    drawBar();
  });

  /**
   * @param {string} plan
   * @param {number} at
   */
  function link(plan, at) {
    const href = `#lesson?${new URLSearchParams(plans[plan][at].setup)}`;
    function onclick() {
      keep({ plan, at }, "stop");
      drawBar();
    }
    const anchor = el("a", { href, onclick, "data-title": `lesson.plan.${plan}.${at + 1}` }, at + 1);
    anchor.title = t(`plan.${plan}.${at + 1}`);
    return anchor;
  }

  function drawBar() {
    const { plan, at } = kept("stop") ?? {};
    bar.replaceChildren(...(plans[plan] ?? []).map((_, place) => link(plan, place)));
    bar.children[at]?.setAttribute("aria-current", "step");
  }

  /** @param {string} plan */
  function stops(plan) {
    let end = 0;
    return plans[plan].map(({ minutes, questions }, at) => {
      const [key, start] = [`plan.${plan}.${at + 1}`, end];
      end += minutes;
      const asked = Array.from({ length: questions }, (_, number) =>
        ["ask", "answer"].map((part) => el(`p.${part}`, {}, el("b", {}, t(`plans.${part}`)), el("span", {}, t(`${key}.${part}${number + 1}`)))),
      );
      const heading = el("h3", {}, t(key), el("span", {}, t("plans.minutes", { start, end })));
      return el("li", {}, link(plan, at), el("div", {}, heading, el("p", {}, t(`${key}.do`)), ...asked));
    });
  }

  function draw() {
    const plan = Object.hasOwn(plans, setup.plan) ? setup.plan : Object.keys(plans)[0];
    if (!plan) return;
    menu.value = plan;
    if (kept("stop")?.plan !== plan) keep({ plan }, "stop");
    drawBar();
    sheet.replaceChildren(
      el("h2", {}, t(`plan.${plan}`)),
      el("p.ask", {}, el("b", {}, t("plans.aims")), el("span", {}, t(`plan.${plan}.aims`))),
      el("ol", {}, stops(plan)),
      el("h3", {}, t("plans.mistaken")),
      el("ul", {}, ...MISCONCEPTIONS.map((number) => el("li", {}, t(`plan.${plan}.mistaken${number}`)))),
    );
    lesson.say(t("plans.help"));
    lesson.follow("hanoi", "3", "");
  }

  return {
    tools: [field("plans.which", menu), button("plans.print", () => print(), ".last")],
    stage: [sheet],
    load: () => lesson.limits.then(draw),
    draw,
    shows: () => ["plan"],
  };
}
