// A finger on the matrix. The kiosk knows what is drawn under the finger, and makes the move.

const DRAG_LEDS = 3; // less is a tap

/**
 * @param {HTMLElement} matrix
 * @param {import("../link.js").Link} link
 * @param {() => void} onMissed
 */
export function connectTouch(matrix, link, onMissed) {
  let panel = { width: 1, height: 1 };
  link.on("frame", (/** @type {typeof panel} */ frame) => {
    panel = frame;
  });

  /** @param {PointerEvent} event */
  function ledAt({ clientX, clientY }) {
    const { left, top, width, height } = matrix.getBoundingClientRect();
    /** @type {(share: number, count: number) => number} */
    const index = (share, count) => Math.min(Math.max(Math.floor(share * count), 0), count - 1);
    return [index((clientX - left) / width, panel.width), index((clientY - top) / height, panel.height)];
  }

  /** @param {number[]} led */
  const tap = async (led) => (await link.sendLine(`tap ${led.join(" ")}`)).text;

  matrix.addEventListener("pointerdown", async (down) => {
    if (down.button !== 0 || !down.isPrimary) return;
    const from = ledAt(down);
    const reply = tap(from);
    matrix.setPointerCapture(down.pointerId);
    // A disc that was lifted and dragged is put down where the finger lets go.
    matrix.onpointerup = async (up) => {
      matrix.onpointerup = null;
      const to = ledAt(up);
      if (Math.abs(to[0] - from[0]) >= DRAG_LEDS && (await reply) === "ok holding") tap(to);
    };
    if ((await reply) === "ok missed") onMissed();
  });
}
