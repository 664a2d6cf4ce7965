// A link holds one file. After its # come "gridtown=" and then, in gzip and in the base64 of
// addresses, the file's name, a line end, and its bytes. Browsers send none of that to a server.
import { openFiles, takeFile } from './files.js';
import { News, tell } from './input.js';
import { bytesOfBase64, textAt } from './program.js';

const LINK_MARK = '#gridtown=';
const WRAP = /[\s>]+/; // what a mail program puts into a long line, and before a quoted one
const WRAPPED_MARK = new RegExp([...LINK_MARK].join(`(?:${WRAP.source})?`));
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
 * A link may go on in the next line, or other words may follow. It can only end with an "A", since
 * gzip ends with the highest byte of the size, which is 0.
 * @param {string} text what follows the mark
 */
async function fileOfWrappedLink(text) {
  let data = '';
  for (const piece of text.split(/[^\w\s>-]/, 1)[0].split(WRAP)) {
    data += piece;
    try {
      if (piece.endsWith('A')) {
        return await fileOfLink(data);
      }
    } catch (error) {
      if (error instanceof RangeError) {
        throw error;
      }
    }
  }
  return fileOfLink(data);
}

/**
 * Opens all links in a text. One that is damaged does not keep the others from opening.
 * @param {string} text
 */
async function openLinks(text) {
  const files = [];
  let failure;
  for (const rest of text.split(WRAPPED_MARK).slice(1)) {
    try {
      files.push(await fileOfWrappedLink(rest));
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

/** @param {Event} event */
function catchLinks(event, text = '') {
  const hasLink = WRAPPED_MARK.test(text);
  if (hasLink || (linkBox.open && text)) {
    event.preventDefault();
    event.stopPropagation();
    linkBox.close();
    openLinks(hasLink ? text : LINK_MARK);
  }
}

export function listenForLinks() {
  const capture = true; // before the picture takes it for text
  addEventListener('paste',
    (event) => catchLinks(event, event.clipboardData?.getData('text/plain')), { capture });
  addEventListener('drop',
    (event) => catchLinks(event, event.dataTransfer?.getData('text/plain')), { capture });
  // A keyboard on the screen may offer the clipboard itself, and then it types the text.
  linkBox.addEventListener('input', (event) => {
    const { value } = /** @type {HTMLTextAreaElement} */ (event.target);
    if (WRAPPED_MARK.test(value)) {
      catchLinks(event, value);
    }
  });
  addEventListener('hashchange', openAddress);
  linkBox.querySelector('button')?.addEventListener('click', () => linkBox.close());
  openAddress();
}
