// Says a message in one language, by the same rules as puzzlekiosk/messages/__init__.py.

/** @typedef {Record<string, string | Record<string, string>>} Catalogue */
/** @typedef {{code: string, values: Record<string, Value>}} Message */
/** @typedef {Message | {digits: string} | string | number | bigint | Value[]} Value */

// Chinese sets a space beside a Latin word, but none between two of its own characters.
const WIDE = /^[\u201c\u201d\u3000-\u9fff\uff00-\uffef]{2}$/;

/**
 * @param {Catalogue} catalogue
 * @param {Value} value
 * @param {(digits: string) => string} writeNumber
 * @returns {string}
 */
export function say(catalogue, value, writeNumber = String) {
  const inner = (/** @type {Value} */ each) => say(catalogue, each, writeNumber);
  if (Array.isArray(value)) {
    const others = value.map(inner);
    const last = others.pop() ?? "";
    const [between, beforeLast] = [String(catalogue["list.between"]), String(catalogue["list.last"])];
    return others.length ? joined(joined(others.join(between), beforeLast), last) : last;
  }
  if (typeof value === "number" || typeof value === "bigint") return writeNumber(String(value));
  if (typeof value !== "object") return String(value);
  if ("digits" in value) return writeNumber(value.digits);
  const { code, values } = value;
  const entry = catalogue[code];
  const text = typeof entry === "string" ? entry : (entry[say(catalogue, values.count)] ?? entry.other);
  // A doubled brace stands for one.
  return text.replace(/\{\{|\}\}|\{(\w+)\}/g, (found, name) => (name ? inner(values[name]) : found[0]));
}

/** @returns {Message} */
export const message = (/** @type {string} */ code, values = {}) => ({ code, values });

/**
 * A refusal of a protocol line that never reached the kiosk, in the form of the kiosk's own replies.
 * @param {Catalogue} english
 * @param {string} code of the reason
 */
export function errorReply(english, code) {
  const error = message("line.error", { reason: message(code) });
  return { text: say(english, error), message: error };
}

/**
 * @param {string} first
 * @param {string} second
 */
function joined(first, second) {
  const tight = [first.replace(/ +$/, ""), second.replace(/^ +/, "")];
  return WIDE.test(tight[0].slice(-1) + tight[1].slice(0, 1)) ? tight.join("") : first + second;
}

/**
 * Writes a number in a language's own way, and keeps every digit and decimal.
 * @param {string} digits
 * @param {string} tag of the language
 */
export function localNumber(digits, tag) {
  const [, whole, decimals] = digits.match(/^(-?\d+)(?:\.(\d{1,20}))?$/) ?? [];
  if (!whole) return digits;
  if (!decimals) return BigInt(whole).toLocaleString(tag);
  return Number(digits).toLocaleString(tag, { minimumFractionDigits: decimals.length });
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
