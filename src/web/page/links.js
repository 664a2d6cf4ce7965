// A link holds one file. After its # come "gridtown=" and then, in gzip and in the base64 of
// addresses, the file's name, a line end, and its bytes. Browsers send none of that to a server.
import { openFiles, takeFile } from './files.js';
import { News, tell } from './news.js';
import { bytesOfBase64, textAt } from './program.js';

const LINK_MARK = '#gridtown=';
const MAX_LINK_LENGTH = 1e6; // Firefox takes no longer address
const MAX_LINKED_BYTES = 16 << 20;

/** @param {File} file */
async function makeLink(file) {
  if (file.size > MAX_LINKED_BYTES) {
    throw new RangeError();
  }
  const packer = new Blob([file.name, '\n', file]).stream()
    .pipeThrough(new CompressionStream('gzip'));
  const packed = new Uint8Array(await new Response(packer).arrayBuffer());
  const base64 = btoa(Array.from(packed, (byte) => String.fromCharCode(byte)).join(''));
  const link = location.href.split(/[?#]/)[0] + LINK_MARK
    + base64.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
  if (link.length > MAX_LINK_LENGTH) {
    throw new RangeError();
  }
  return link;
}

/** @param {string} data what follows the mark */
async function fileOfLink(data) {
  const PIECE = 4096; // it unpacks to 4 MiB at most, so a bomb is noticed in time
  const MAX_NAME_BYTES = 256;
  if (data.length > MAX_LINK_LENGTH) {
    throw new RangeError();
  }
  const packed = bytesOfBase64(data.replaceAll('-', '+').replaceAll('_', '/'));
  let [given, size] = [0, 0];
  const pieces = new ReadableStream({
    pull: (queue) => given < packed.length
      ? queue.enqueue(packed.subarray(given, given += PIECE)) : queue.close(),
  });
  const reader = pieces.pipeThrough(new DecompressionStream('gzip')).getReader();
  const parts = [];
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    parts.push(part.value);
    size += part.value.length;
    if (size > MAX_LINKED_BYTES + MAX_NAME_BYTES) {
      throw new RangeError();
    }
  }
  const whole = new Blob(parts);
  const start = new Uint8Array(await whole.slice(0, MAX_NAME_BYTES).arrayBuffer());
  const name = start.subarray(0, Math.max(0, start.indexOf(10)));
  if (name.length === 0) {
    throw new TypeError();
  }
  return new File([whole.slice(name.length + 1)], new TextDecoder().decode(name));
}

/**
 * Opens all links in a text. One that is damaged does not keep the others from opening.
 * @param {string} text
 */
async function openLinks(text) {
  const files = [];
  let failure;
  for (const rest of text.split(LINK_MARK).slice(1)) {
    try {
      files.push(await fileOfLink(rest.split(/[^\w-]/, 1)[0]));
    } catch (error) {
      failure = error instanceof RangeError ? News.LINK_TOO_LARGE
        : error instanceof ReferenceError ? News.NO_COMPRESSION : News.LINK_DAMAGED;
    }
  }
  await openFiles(files, true);
  if (failure) {
    tell(failure);
  }
}

/** @param {Promise<string>} link */
async function putOnClipboard(link) {
  // Safari allows this only during the click, so it gets the promise and not the text.
  const text = link.then((made) => new Blob([made], { type: 'text/plain' }));
  text.catch(() => {});
  await navigator.clipboard.write([new ClipboardItem({ 'text/plain': text })]);
}

/** @param {Pointer} path */
export async function copyAsLink(path) {
  const link = makeLink(takeFile(path));
  const news = putOnClipboard(link).then(() => News.LINK_COPIED, () => News.LINK_NOT_COPIED);
  await link.then(async (made) => tell(await news, made),
    (error) => tell(error instanceof RangeError ? News.TOO_LARGE_TO_SHARE : News.NO_COMPRESSION));
}

const linkBox = /** @type {HTMLDialogElement} */ (document.getElementById('link'));

/**
 * The browser's own field, in which a long press copies or pastes.
 * @type {(prompt: Pointer, close: Pointer, link?: Pointer) => void}
 */
export function showLink(prompt, close, link) {
  const [words, field, button] = /** @type {[Element, HTMLTextAreaElement, Element]} */ (
    /** @type {unknown} */ (linkBox.querySelectorAll('label span, textarea, button')));
  words.textContent = textAt(prompt);
  button.textContent = textAt(close);
  field.value = link ? textAt(link) : '';
  field.readOnly = Boolean(link);
  // After the click that has asked for it, which gives the focus to the picture.
  setTimeout(() => {
    linkBox.showModal();
    field.select();
  });
}

/** The link leaves the address, so that a reload brings back the work and not the original. */
function openAddress() {
  const { hash } = location;
  if (hash) {
    history.replaceState(null, '', location.href.split('#')[0]);
    openLinks(hash.startsWith(LINK_MARK) ? hash : LINK_MARK);
  }
}

/** @type {(event: Event, data: DataTransfer | null) => void} */
function catchLinks(event, data) {
  const text = data?.getData('text/plain') ?? '';
  if (text.includes(LINK_MARK) || (linkBox.open && text)) {
    event.preventDefault();
    event.stopPropagation();
    linkBox.close();
    openLinks(text.includes(LINK_MARK) ? text : LINK_MARK);
  }
}

export function listenForLinks() {
  addEventListener('paste', (event) => catchLinks(event, event.clipboardData), { capture: true });
  addEventListener('drop', (event) => catchLinks(event, event.dataTransfer), { capture: true });
  addEventListener('hashchange', openAddress);
  linkBox.querySelector('button')?.addEventListener('click', () => linkBox.close());
  openAddress();
}
