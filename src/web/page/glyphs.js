// Draws single characters for src/platform/web/glyphs.c, which keeps to the device's own fonts.
import { bytesAt, intsAt } from './program.js';
import { contextOf } from './screen.js';

const FAMILIES = 'Inter, "Noto Sans", system-ui, sans-serif';
const pen = contextOf(document.createElement('canvas'), { willReadFrequently: true });
let penFont = '';

/** @type {(character: number, size: number, bold: number) => string} */
function prepareGlyph(character, size, bold) {
  const font = `${bold ? 600 : 400} ${size}px ${FAMILIES}`;
  if (font !== penFont) {
    pen.font = penFont = font;
  }
  return String.fromCodePoint(character);
}

/** @type {(character: number, size: number, bold: number) => number} */
export function glyphAdvance(character, size, bold) {
  return Math.round(pen.measureText(prepareGlyph(character, size, bold)).width);
}

/** @type {(character: number, size: number, bold: number, box: Pointer) => void} */
export function glyphBox(character, size, bold, box) {
  const MARGIN = 2;
  const ink = pen.measureText(prepareGlyph(character, size, bold));
  const left = Math.floor(-ink.actualBoundingBoxLeft) - MARGIN;
  const top = Math.floor(-ink.actualBoundingBoxAscent) - MARGIN;
  const right = Math.ceil(ink.actualBoundingBoxRight) + MARGIN;
  const bottom = Math.ceil(ink.actualBoundingBoxDescent) + MARGIN;
  intsAt(box, 4).set([left, top, Math.max(1, right - left), Math.max(1, bottom - top)]);
}

/** @type {(character: number, size: number, bold: number, box: Pointer, to: Pointer) => void} */
export function drawGlyph(character, size, bold, box, to) {
  const [left, top, width, height] = intsAt(box, 4);
  if (pen.canvas.width < width || pen.canvas.height < height) {
    pen.canvas.width = pen.canvas.height = Math.max(width, height);
    penFont = ''; // a new size resets the canvas
  }
  pen.clearRect(0, 0, width, height);
  pen.fillText(prepareGlyph(character, size, bold), -left, -top);
  bytesAt(to).set(pen.getImageData(0, 0, width, height).data);
}
