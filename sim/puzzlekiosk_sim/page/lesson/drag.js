// Dragging, by mouse or finger. A press that hardly moves stays a click.

const DRAG_PIXELS = 8;

/**
 * @typedef {object} Drag
 * @property {HTMLElement} piece follows the pointer
 * @property {(under: Element[]) => void} drop
 */

/**
 * @param {HTMLElement} area
 * @param {(target: HTMLElement) => Drag | null} begin
 */
export function allowDragging(area, begin) {
  let wasDragged = false;

  area.addEventListener("click", (event) => wasDragged && event.stopPropagation(), { capture: true });
  area.addEventListener("pointerdown", ({ target, clientX, clientY, pointerId }) => {
    const handle = /** @type {Element} */ (target).closest("button");
    if (!handle) return;
    /** @type {Drag | null} */
    let drag = null;
    handle.setPointerCapture(pointerId);
    handle.onpointermove = (event) => {
      const [across, down] = [event.clientX - clientX, event.clientY - clientY];
      if (!drag && Math.hypot(across, down) > DRAG_PIXELS) drag = begin(handle);
      if (drag) Object.assign(drag.piece.style, { transform: `translate(${across}px, ${down}px)`, zIndex: 2 });
    };
    handle.onpointerup = handle.onpointercancel = (event) => {
      handle.onpointermove = handle.onpointerup = handle.onpointercancel = null;
      if (!drag) return;
      Object.assign(drag.piece.style, { transform: "", zIndex: "" });
      drag.drop(event.type === "pointerup" ? document.elementsFromPoint(event.clientX, event.clientY) : []);
      wasDragged = true;
      setTimeout(() => {
        wasDragged = false; // after the click that ends a drag
      });
    };
  });
}

/**
 * Dragging a disc presses the peg where the drag begins, and then the peg where it ends.
 * @param {HTMLElement} area
 * @param {HTMLElement[]} pegs
 * @param {string[]} names of the pegs
 * @param {object} towers
 * @param {(name: string) => void} towers.press
 * @param {() => string | null} towers.lifted the peg whose top disc is in the air
 * @param {(peg: number) => HTMLElement | undefined} towers.topDisc
 * @param {(peg: number) => void} towers.skipTravel leaves out the animation of a disc that has been carried by hand
 */
export function allowDiscDragging(area, pegs, names, { press, lifted, topDisc, skipTravel }) {
  allowDragging(area, (peg) => {
    const from = pegs.indexOf(peg);
    const [disc, inAir] = [topDisc(from), lifted()];
    if (!disc) return null;
    if (inAir && inAir !== names[from]) press(inAir); // puts the other disc back
    if (inAir !== names[from]) press(names[from]);
    disc.style.setProperty("--from", disc.style.bottom);
    disc.classList.add("dragged");
    return {
      piece: disc,
      drop(under) {
        disc.classList.remove("dragged");
        skipTravel(from);
        press(names[pegs.findIndex((each) => under.includes(each))] ?? names[from]);
      },
    };
  });
}
