// The lesson's texts.

import { numeral, t as shared } from "../texts.js";

const SECONDS_IN = { year: 365.25 * 86_400, day: 86_400, hour: 3600, minute: 60, second: 1 };

export const t = (key, values) => shared(`lesson.${key}`, values);

// Such as "585 billion years".
export function duration(seconds) {
  const [unit, size] = Object.entries(SECONDS_IN).find(([, size]) => seconds >= 2 * size) ?? ["second", 1];
  const style = { style: "unit", unit, unitDisplay: "long", notation: "compact", compactDisplay: "long" };
  return numeral(Number(seconds) / size, style);
}
