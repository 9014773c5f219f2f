// Every text in English and Simplified Chinese. Markup names its texts with the attributes below.

import { browserMemory } from "./memory.js";

const LANGUAGES = ["en", "zh"];
const ATTRIBUTES = { "data-label": "aria-label", "data-placeholder": "placeholder", "data-title": "title" };

const texts = {};
const listeners = [];
const wishes = [new URLSearchParams(location.search).get("lang"), browserMemory.getItem("language"), navigator.language];
let current = wishes.map((wish) => wish?.slice(0, 2)).find((wish) => LANGUAGES.includes(wish)) ?? "en";

export const language = () => current;
export const onLanguage = (listener) => listeners.push(listener);

// Each entry is key: [English, Chinese], where {name} stands for a value.
export const addTexts = (entries) => Object.assign(texts, entries);

export function t(key, values = {}) {
  return texts[key][LANGUAGES.indexOf(current)].replace(/\{(\w+)\}/g, (_, name) => values[name]);
}

export function translate(root) {
  for (const element of root.querySelectorAll("[data-text]")) element.textContent = t(element.dataset.text);
  for (const [marker, attribute] of Object.entries(ATTRIBUTES)) {
    for (const element of root.querySelectorAll(`[${marker}]`)) {
      element.setAttribute(attribute, t(element.getAttribute(marker)));
    }
  }
}

export function setLanguage(chosen) {
  current = chosen;
  document.documentElement.lang = chosen === "zh" ? "zh-Hans" : "en";
  translate(document);
  for (const listener of listeners) listener(chosen);
}
