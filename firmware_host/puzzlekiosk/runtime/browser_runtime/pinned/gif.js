// What the browser's worker takes from gifenc.

// @ts-expect-error: it has no types
export { applyPalette, GIFEncoder, quantize } from "gifenc/dist/gifenc.esm.js";
