// The program's files, which Emscripten keeps in memory, their ways in and out, and the
// pictures among them.
import { deliver, Kind, News, tell } from './input.js';
import { bytesAt, bytesOfBase64, copyToProgram, intsAt, runtime, textAt } from './program.js';
import { contextOf, copyPixels } from './screen.js';

/** The folder in which the program starts. */
export const HOME = '/home/web_user';

/** @type {Map<string, ImageBitmap>} by whole path */
const pictures = new Map();

const MAX_FILE_BYTES = 256 << 20; // READER_MAX_BYTES

/**
 * A name that is free, or has these very bytes. Half a class hands in "my-town.run".
 * @param {string} name
 * @param {Uint8Array} bytes
 */
function ownName(name, bytes) {
  for (let number = 1; ; number++) {
    const tried = number === 1 ? name : name.replace(/(\.[^.]*)?$/, `-${number}$1`);
    const there = runtime.FS.analyzePath(tried).object ? runtime.FS.readFile(tried) : bytes;
    if (there.length === bytes.length && there.every((byte, i) => byte === bytes[i])) {
      return tried;
    }
  }
}

/**
 * Copies a file into the program's folder, and returns its name there.
 * @param {File} file
 * @param {boolean} keepsOthers or it replaces one of its name, as a newer floor plan should
 */
async function addFile(file, keepsOthers) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const plain = file.name.replace(/[/\p{Cc}]|^\.+$|^-$/gu, '_');
  const name = keepsOthers || /\.run(\.txt)?$/i.test(plain) ? ownName(plain, bytes) : plain;
  const path = `${HOME}/${name}`;
  runtime.FS.writeFile(path, bytes, { canOwn: true });
  pictures.delete(path);
  if (/\.(png|jpe?g|jfif)$/i.test(path)) {
    // Of a picture that cannot be decoded, the program tells when it is asked to open it.
    await createImageBitmap(file, { colorSpaceConversion: 'none' })
      .then((picture) => pictures.set(path, picture), () => {});
  }
  return name;
}

/**
 * One that is refused does not keep the others from opening.
 * @param {File[]} files
 */
export async function openFiles(files, keepsOthers = false) {
  const names = [];
  let refused;
  for (const file of files) {
    const name = file.size <= MAX_FILE_BYTES && await addFile(file, keepsOthers).catch(() => '');
    if (name) {
      names.push(name);
    } else {
      refused = file;
    }
  }
  if (names.length > 0) {
    deliver(Kind.DROP, { text: names.join('\n') });
  }
  if (refused) {
    tell(refused.size > MAX_FILE_BYTES ? News.FILE_TOO_LARGE : News.FILE_UNREADABLE, refused.name);
  }
}

// It accepts any file, since an iPad greys out those with endings that it does not know.
const picker = /** @type {HTMLInputElement} */ (document.getElementById('picker'));

export function pickFiles() {
  picker.value = ''; // or choosing the same file again would be no change
  picker.click();
}

export function listenForFiles() {
  picker.addEventListener('change', () => openFiles([...picker.files ?? []]));
  addEventListener('dragover', (event) => event.preventDefault());
  addEventListener('drop', (event) => {
    event.preventDefault(); // or the browser would show the file in place of the page
    openFiles([...event.dataTransfer?.files ?? []]);
  });
}

/**
 * Takes a file out of the program's memory. Its type keeps browsers from adding ".txt".
 * @param {Pointer} pointer
 */
export function takeFile(pointer) {
  const path = textAt(pointer);
  const name = path.slice(path.lastIndexOf('/') + 1);
  const file = new File([runtime.FS.readFile(path)], name, { type: 'application/octet-stream' });
  runtime.FS.unlink(path);
  return file;
}

/** @param {Pointer} path */
export function download(path) {
  const MILLISECONDS_TO_BEGIN = 60000; // Safari asks the user first
  const file = takeFile(path);
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement('a'), { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), MILLISECONDS_TO_BEGIN);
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

/** @type {(path: Pointer, to: Pointer, width: number, height: number) => boolean} */
export function readPicture(path, to, width, height) {
  const picture = /** @type {ImageBitmap} */ (pictureAt(path));
  try {
    const sheet = newSheet(width, height);
    sheet.imageSmoothingQuality = 'high';
    sheet.drawImage(picture, 0, 0, width, height);
    bytesAt(to).set(sheet.getImageData(0, 0, width, height).data);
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
