// Small builders. Text only ever becomes text nodes, never markup.

import { numeral } from "../texts.js";
import { write } from "../write.js";
import { t } from "./texts.js";
import { settle, showValue, watchTyping } from "./typing.js";

// el("p.note", {hidden: true, onclick}, "text", child). The keys `text` and `label` name entries of texts.js.
export function el(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element[name] = value;
    else if (name === "text") setText(element, value);
    else if (name === "label") setLabel(element, value);
    else if (name.startsWith("--")) element.style.setProperty(name, value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...children.flat().filter((child) => child !== false && child != null));
  return element;
}

export function setText(element, key) {
  element.dataset.text = `lesson.${key}`;
  write(element, t(key));
}

export function setLabel(element, key) {
  element.dataset.label = element.dataset.title = `lesson.${key}`;
  element.title = t(key);
  element.setAttribute("aria-label", t(key));
}

// Not `disabled`, which would throw the keyboard's focus away at the last step.
export const enable = (control, isEnabled) => control.setAttribute("aria-disabled", !isEnabled);

export const button = (key, onclick, style = "") => el(`button${style}`, { type: "button", text: key, onclick });

export const field = (key, control) => el("label.field", {}, el("span", { text: key }), control);

export const panel = (name, ...children) =>
  el(`section.panel.${name}`, { "data-label": `lesson.${name}` }, el("h2", { text: name }), ...children);

// Options are [value, key of its text].
export const select = (options, onchange) =>
  el(
    "select",
    { onchange: ({ target }) => onchange(target.value) },
    options.map(([value, text]) => el("option", { value, text })),
  );

export function checkbox(key, onchange) {
  const input = el("input", { type: "checkbox", onchange: () => onchange(input.checked) });
  return { input, element: el("label.field", {}, input, el("span", { text: key })) };
}

// A number with buttons large enough for a finger. `max` is a promise, since the kiosk has to be asked.
export function stepper(key, min, max, onchange) {
  const change = (by) => {
    settle(input);
    input.value = Math.min(input.max || Infinity, Math.max(min, Math.round(Number(input.value)) + by));
    onchange(input.value);
  };
  const input = el("input", { type: "number", min, label: key });
  watchTyping(input, () => change(0));
  max.then((most) => (input.max = most));
  const less = el("button", { type: "button", label: `${key}.less`, onclick: () => change(-1) }, "−");
  const more = el("button", { type: "button", label: `${key}.more`, onclick: () => change(1) }, "+");
  const element = el("div.field.stepper", {}, el("span", { text: key }), less, input, more);
  return { show: (value) => showValue(input, value), element };
}

export function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

export function animate(element, keyframes, durationMs) {
  for (const running of element.getAnimations()) running.cancel();
  if (!matchMedia("(prefers-reduced-motion: reduce)").matches) {
    element.animate(keyframes, { duration: durationMs, easing: "ease-in-out" });
  }
}

export const grouped = (count) => numeral(BigInt(count));
