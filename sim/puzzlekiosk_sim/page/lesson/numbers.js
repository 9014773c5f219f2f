// Numbers for where there is little room, in the page's language.

import { numeral } from "../texts.js";

export const brief = (/** @type {number} */ count) => numeral(count, count < 10_000 ? {} : { notation: "compact" });

export const tenths = (/** @type {number} */ number) =>
  numeral(number, { minimumFractionDigits: 1, maximumFractionDigits: 1, useGrouping: false });

/** A browser's clock ticks only every 0.1 ms, so a quick search may be timed at zero. */
export const milliseconds = (/** @type {number} */ seconds) =>
  seconds ? numeral(seconds * 1000, { maximumSignificantDigits: seconds < 0.1 ? 2 : 3 }) : `< ${numeral(0.1)}`;
