// The delay between the computer's moves: a slider and a number, kept in step with the kiosk.

/**
 * Returns a function that sends the delay if the kiosk has another, and says whether the kiosk took it.
 * @param {{pace: HTMLInputElement, delay: HTMLInputElement}} fields
 * @param {import("../link.js").Link} link
 * @param {(line: string) => Promise<boolean>} ask
 */
export function connectDelay({ pace, delay }, link, ask) {
  /** @type {string | null} */
  let kiosksDelay = null;
  let wasLost = false;

  async function apply() {
    const isTaken = delay.value === kiosksDelay || (await ask(`delay ${delay.value}`));
    delay.ariaInvalid = String(!isTaken);
    return isTaken;
  }

  pace.addEventListener("input", () => {
    delay.value = pace.value;
  });
  for (const field of [pace, delay]) field.addEventListener("change", apply);
  link.on("close", () => {
    wasLost = kiosksDelay !== null;
  });
  link.on("status", (/** @type {import("./status.js").StatusEvent} */ { status }) => {
    const latest = String(status.delay_ms);
    // A kiosk that has restarted has forgotten the delay. The fields keep it, and the next action sends it again.
    if (!wasLost && latest !== kiosksDelay) {
      delay.value = pace.value = latest;
      delay.ariaInvalid = "false";
    }
    [kiosksDelay, wasLost] = [latest, false];
  });
  return apply;
}
