// The menu of languages.

import { browserMemory } from "./memory.js";
import { catalogues, onLanguage, setLanguage } from "./texts.js";

const memory = /** @type {Pick<Storage, "setItem">} */ (browserMemory);

/** @param {HTMLSelectElement} menu */
export function offerLanguages(menu) {
  for (const [name, catalogue] of Object.entries(catalogues)) {
    menu.add(Object.assign(new Option(catalogue["language.name"], name), { lang: catalogue["language.tag"] }));
  }
  onLanguage((/** @type {string} */ chosen) => {
    menu.value = chosen;
  });
  menu.addEventListener("change", () => {
    setLanguage(menu.value);
    memory.setItem("language", menu.value);
    // After a reload, a language in the address would win over this choice.
    const address = new URL(location.href);
    if (address.searchParams.has("lang")) address.searchParams.set("lang", menu.value);
    history.replaceState(null, "", address);
  });
}
