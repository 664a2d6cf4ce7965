// All that the page shows: the picture, the title, the summary, and its own few messages.
import { intsAt, textAt } from './program.js';

/** @param {string} id */
export function element(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @param {HTMLCanvasElement} surface
 * @param {CanvasRenderingContext2DSettings} [settings]
 */
export function contextOf(surface, settings) {
  return /** @type {CanvasRenderingContext2D} */ (surface.getContext('2d', settings));
}

export const canvas = /** @type {HTMLCanvasElement} */ (element('picture'));
let shown = new ImageData(1, 1);

/** After a message the program is not called any more. */
let stopped = false;

/** In the device's own pixels, so that the picture is sharp. */
export function screenSize() {
  const room = document.documentElement.getBoundingClientRect();
  return {
    width: Math.max(1, Math.round(room.width * devicePixelRatio)),
    height: Math.max(1, Math.round(room.height * devicePixelRatio)),
  };
}

/**
 * The program's pixels have blue in their first byte, and the browser's have red there.
 * @param {Pointer} pixels
 * @param {ImageData} image
 */
export function copyPixels(pixels, image) {
  const to = new Int32Array(image.data.buffer);
  const count = to.length | 0; // known to have 32 bits, it makes the loop quicker
  const from = intsAt(pixels, count);
  for (let i = 0; i < count; i++) {
    const pixel = from[i];
    to[i] = 0xff000000 | pixel << 16 | (pixel & 0xff00) | (pixel >> 16 & 0xff);
  }
  return image;
}

/** @type {(pixels: Pointer, width: number, height: number) => void} */
export function showPicture(pixels, width, height) {
  if (shown.width !== width || shown.height !== height) {
    shown = new ImageData(width, height);
    Object.assign(canvas, { width, height });
  }
  canvas.style.width = `${width / devicePixelRatio}px`;
  canvas.style.height = `${height / devicePixelRatio}px`;
  contextOf(canvas, { alpha: false }).putImageData(copyPixels(pixels, shown), 0, 0);
}

/** @param {Pointer} pointer */
export function showTitle(pointer) {
  const title = textAt(pointer);
  if (title !== document.title) {
    document.title = title;
  }
}

/** @param {Pointer} json */
export function showSummary(json) {
  element('summary').textContent = textAt(json);
}

/** @type {Map<string, { paragraph: HTMLElement, timer: number }>} by their text */
const announced = new Map();

/**
 * A screen reader speaks what is added to the live region. A line is added once it has lasted a
 * moment, so that whatever flits by is left out.
 * @param {Pointer} text
 */
export function announce(text) {
  const MOMENT_MILLISECONDS = 700;
  const lines = new Set(textAt(text).split('\n').filter(Boolean));
  for (const [line, { paragraph, timer }] of announced) {
    if (!lines.delete(line)) {
      clearTimeout(timer);
      paragraph.remove();
      announced.delete(line);
    }
  }
  for (const line of lines) {
    const paragraph = Object.assign(document.createElement('p'), { textContent: line });
    const timer = window.setTimeout(() => element('news').append(paragraph), MOMENT_MILLISECONDS);
    announced.set(line, { paragraph, timer });
  }
}

/** @param {string} code such as "de-AT"; the page's own messages are in English and German */
export function showLanguage(code) {
  document.documentElement.lang = code.startsWith('de') ? 'de' : 'en';
}

/**
 * Stops the program for good. Only the first message counts.
 * @param {'unsupported' | 'failed'} id
 */
export function showMessage(id, reason = '') {
  if (!stopped) {
    stopped = true;
    element('reason').textContent = reason;
    element(id).hidden = false;
  }
}

/**
 * Calls the program, unless it has stopped. After a crash its memory may be in any state.
 * @template T
 * @param {() => T} call
 */
export function guarded(call) {
  try {
    return stopped ? undefined : call();
  } catch (error) {
    showMessage('failed', String(error));
    throw error;
  }
}
