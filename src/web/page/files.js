// The program's files, which Emscripten keeps in memory, and the PNG pictures among them.
import { deliver, Kind } from './input.js';
import { bytesAt, bytesOfBase64, copyToProgram, intsAt, runtime, textAt } from './program.js';
import { contextOf, copyPixels } from './screen.js';

/** The folder in which the program starts. */
export const HOME = '/home/web_user';

/** @type {Map<string, ImageBitmap>} by whole path */
const pictures = new Map();

/**
 * Copies a file into the program's folder, and returns its name there.
 * @param {File} file
 */
async function addFile(file) {
  const path = `${HOME}/${file.name}`;
  runtime.FS.writeFile(path, new Uint8Array(await file.arrayBuffer()));
  pictures.delete(path);
  if (/\.png$/i.test(path)) {
    // Of a picture that cannot be decoded, the program tells when it is asked to open it.
    await createImageBitmap(file, { colorSpaceConversion: 'none' })
      .then((picture) => pictures.set(path, picture), () => {});
  }
  return file.name;
}

/** @param {File[]} files */
export async function openFiles(files) {
  const names = await Promise.all(files.map(addFile));
  deliver(Kind.DROP, { text: names.join('\n') });
}

/** @param {Pointer} path of a file that exists */
function pictureAt(path) {
  return pictures.get(runtime.FS.lookupPath(textAt(path)).path);
}

/** @type {(width: number, height: number) => CanvasRenderingContext2D} */
function newSheet(width, height) {
  const sheet = Object.assign(document.createElement('canvas'), { width, height });
  return contextOf(sheet, { willReadFrequently: true });
}

/** @type {(path: Pointer, width: Pointer, height: Pointer) => boolean} */
export function pictureSize(path, width, height) {
  const picture = pictureAt(path);
  intsAt(width, 1)[0] = picture?.width ?? 0;
  intsAt(height, 1)[0] = picture?.height ?? 0;
  return picture !== undefined;
}

/** @type {(path: Pointer, to: Pointer) => boolean} */
export function readPicture(path, to) {
  const picture = /** @type {ImageBitmap} */ (pictureAt(path));
  try {
    const sheet = newSheet(picture.width, picture.height);
    sheet.drawImage(picture, 0, 0);
    bytesAt(to).set(sheet.getImageData(0, 0, picture.width, picture.height).data);
    return true;
  } catch {
    return false; // too large for a canvas
  }
}

/** @type {(pixels: Pointer, width: number, height: number, length: Pointer) => Pointer} */
export function encodePng(pixels, width, height, length) {
  const sheet = newSheet(width, height);
  sheet.putImageData(copyPixels(pixels, new ImageData(width, height)), 0, 0);
  const bytes = bytesOfBase64(sheet.canvas.toDataURL('image/png').split(',')[1]);
  intsAt(length, 1)[0] = bytes.length;
  return bytes.length && copyToProgram(bytes);
}
