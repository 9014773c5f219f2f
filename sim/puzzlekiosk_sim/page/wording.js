// Says a message in one language, by the same rules as puzzlekiosk/messages/__init__.py.

/** @typedef {Record<string, string | Record<string, string>>} Catalogue */
/** @typedef {{code: string, values: Record<string, Value>}} Message */
/** @typedef {Message | string | number | Value[]} Value */

/**
 * @param {Catalogue} catalogue
 * @param {Value} value
 * @returns {string}
 */
export function say(catalogue, value) {
  if (Array.isArray(value)) {
    const others = value.map((each) => say(catalogue, each));
    const last = others.pop() ?? "";
    return others.length ? others.join(String(catalogue["list.between"])) + catalogue["list.last"] + last : last;
  }
  if (typeof value !== "object") return String(value);
  const { code, values } = value;
  const entry = catalogue[code];
  const text = typeof entry === "string" ? entry : (entry[String(values.count)] ?? entry.other);
  // A doubled brace stands for one.
  return text.replace(/\{\{|\}\}|\{(\w+)\}/g, (found, name) => (name ? say(catalogue, values[name]) : found[0]));
}

/**
 * The first wish that can be met, as it is (pt-BR) or without its region (pt).
 * @param {(string | null)[]} wishes
 * @param {string[]} languages
 */
export function chooseLanguage(wishes, languages) {
  const tags = wishes.flatMap((wish) => (wish ? [wish, wish.split(/[-_]/)[0]] : []));
  const met = tags.flatMap((tag) => languages.filter((language) => language.toLowerCase() === tag.toLowerCase()));
  return met[0] ?? "en";
}
