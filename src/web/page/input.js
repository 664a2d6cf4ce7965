// Turns the browser's events into the InputEvents of src/platform/window.h.
import { drawNow, redraw } from './loop.js';
import { copyToProgram, program, textAt } from './program.js';
import { canvas, element, guarded } from './screen.js';

export const Kind = {
  KEY: 0, TEXT: 1, PASTE: 2, DROP: 3, MOVE: 4, PRESS: 5, RELEASE: 6, WHEEL: 7, LEAVE: 8,
};
const [WITH_SHIFT, WITH_CONTROL] = [1, 2];

/** @type {Record<string, number>} F5, F12 and the like stay the browser's. */
const NAMED_KEYS = {
  Backspace: 8, Tab: 9, Enter: 13, Escape: 27, Delete: 127, ArrowLeft: 128, ArrowRight: 129,
  ArrowUp: 130, ArrowDown: 131, Home: 132, End: 133, PageUp: 134, PageDown: 135, F1: 136,
};

/** With Ctrl, only what any editor in a page would take is ours. The second has Shift too. */
const OUR_SHORTCUTS = /^([acosvxyz]|Arrow.*|Home|End|Backspace|Delete|Enter)$/;
const OUR_SHIFTED_SHORTCUTS = /^(z|Arrow.*|Home|End)$/;

/** It is never seen. It has the focus, so that input methods, dead keys and the clipboard work. */
const keyboard = /** @type {HTMLTextAreaElement} */ (element('keyboard'));

/** @param {number} kind */
export function deliver(kind, {
  key = 0, modifiers = 0, repeated = false, text = '', x = 0, y = 0, secondary = false,
  clicks = 0, notches = 0,
} = {}) {
  guarded(() => {
    const pointer = copyToProgram(new TextEncoder().encode(`${text}\0`));
    if (pointer) {
      program.deliver(kind, key, modifiers, repeated, pointer, x, y, secondary, clicks, notches);
      program.free(pointer);
      redraw();
    }
  });
}

/**
 * A letter that the layout lacks, as Russian lacks all Latin ones, is where an American keyboard
 * has it.
 * @param {KeyboardEvent} event
 */
function nameOfKey({ key, code }) {
  const isForeign = key.length === 1 && key > '\u036f' && code.startsWith('Key');
  const name = isForeign ? code.slice(3) : key;
  return name.length === 1 ? name.toLowerCase() : name;
}

/** @param {KeyboardEvent | MouseEvent} event */
function modifiersOf(event) {
  return (event.shiftKey ? WITH_SHIFT : 0) | (event.ctrlKey || event.metaKey ? WITH_CONTROL : 0);
}

/** @param {KeyboardEvent} event */
function pressKey(event) {
  const name = nameOfKey(event);
  const key = NAMED_KEYS[name] ?? (/^[ -~]$/.test(name) ? name.charCodeAt(0) : 0);
  let modifiers = modifiersOf(event);
  const isShortcut = modifiers & WITH_CONTROL;
  const ours = event.shiftKey ? OUR_SHIFTED_SHORTCUTS : OUR_SHORTCUTS;
  // What Alt or AltGr types arrives as text.
  if (!key || event.isComposing || event.altKey || (isShortcut && !ours.test(name))) {
    return;
  }
  if (!isShortcut && /^[a-z]$/.test(name) && event.getModifierState('CapsLock')) {
    modifiers ^= WITH_SHIFT;
  }
  deliver(Kind.KEY, { key, modifiers, repeated: event.repeat });
  // The browser goes on to type a character, or to paste.
  if (isShortcut ? name !== 'v' : name in NAMED_KEYS) {
    event.preventDefault();
  }
}

function takeTypedText() {
  const text = keyboard.value;
  keyboard.value = '';
  if (text) {
    deliver(Kind.TEXT, { text });
  }
}

/**
 * Unlike navigator.clipboard, this tells at once whether it has worked, and works on any host.
 * @param {Pointer} text
 */
export function copyText(text) {
  keyboard.value = textAt(text);
  keyboard.select();
  const copied = document.execCommand('copy');
  keyboard.value = '';
  return copied;
}

/**
 * @param {number} kind
 * @param {MouseEvent} event
 */
function deliverPointer(kind, event, clicks = 0) {
  deliver(kind, {
    clicks,
    x: event.clientX * devicePixelRatio,
    y: event.clientY * devicePixelRatio,
    secondary: event.button > 0,
    modifiers: modifiersOf(event),
  });
}

let lastPress = { x: 0, y: 0, time: 0, clicks: 0 };

/**
 * The browser counts clicks only in its mouse events, which a finger does not make in time.
 * @param {PointerEvent} event
 */
function countClicks({ clientX: x, clientY: y, timeStamp: time }) {
  const [MAX_MILLISECONDS, MAX_DISTANCE] = [500, 6];
  const follows = time - lastPress.time < MAX_MILLISECONDS
    && Math.hypot(x - lastPress.x, y - lastPress.y) < MAX_DISTANCE;
  lastPress = { x, y, time, clicks: follows ? lastPress.clicks + 1 : 1 };
  return lastPress.clicks;
}

/** @param {PointerEvent} event */
function pressButton(event) {
  // The fourth and fifth buttons go back and forward.
  if (event.isPrimary && event.button <= 2) {
    canvas.setPointerCapture(event.pointerId);
    keyboard.style.left = `${event.clientX}px`;
    keyboard.style.top = `${event.clientY}px`;
    drawNow();
    deliverPointer(Kind.PRESS, event, countClicks(event));
  }
}

let scrolled = 0; // pixels that have not made a notch yet

/**
 * A wheel sends one large step for each notch, and a trackpad many small ones.
 * @param {WheelEvent} event
 */
function turnWheel(event) {
  const [SMALL_NOTCH, LARGE_NOTCH] = [48, 120];
  if (event.ctrlKey || event.metaKey) {
    return; // the browser's zoom
  }
  event.preventDefault();
  const unit = event.deltaMode === event.DOM_DELTA_PIXEL ? 1 : LARGE_NOTCH / 3;
  const sideways = Math.abs(event.deltaX) > Math.abs(event.deltaY);
  const distance = unit * (sideways ? event.deltaX : event.deltaY);
  scrolled = scrolled * distance > 0 ? scrolled + distance : distance;
  if (Math.abs(scrolled) >= SMALL_NOTCH) {
    const notches = Math.sign(distance) * Math.max(1, Math.round(Math.abs(distance) / LARGE_NOTCH));
    scrolled = Math.abs(distance) < SMALL_NOTCH ? scrolled % SMALL_NOTCH : 0;
    deliverPointer(Kind.MOVE, event); // the pointer may not have moved since the page was loaded
    deliver(Kind.WHEEL, { notches, modifiers: sideways ? WITH_SHIFT : modifiersOf(event) });
  }
}

function takeFocus() {
  keyboard.focus({ preventScroll: true });
}

export function listen() {
  keyboard.addEventListener('keydown', pressKey);
  keyboard.addEventListener('compositionend', takeTypedText);
  keyboard.addEventListener('input', (event) => {
    if (!(/** @type {InputEvent} */ (event).isComposing)) {
      takeTypedText();
    }
  });
  keyboard.addEventListener('paste', (event) => {
    event.preventDefault();
    deliver(Kind.PASTE, { text: event.clipboardData?.getData('text/plain') });
  });
  canvas.addEventListener('pointerdown', pressButton);
  /** @type {['pointermove' | 'pointerup' | 'pointerleave', number][]} */
  const kinds = [
    ['pointermove', Kind.MOVE], ['pointerup', Kind.RELEASE], ['pointerleave', Kind.LEAVE],
  ];
  for (const [type, kind] of kinds) {
    canvas.addEventListener(type, (event) => event.isPrimary && deliverPointer(kind, event));
  }
  canvas.addEventListener('mousedown', (event) => {
    event.preventDefault(); // or the focus would leave
    takeFocus();
  });
  canvas.addEventListener('wheel', turnWheel, { passive: false });
  canvas.addEventListener('contextmenu', (event) => event.preventDefault());
  element('notices').addEventListener('toggle', takeFocus);
  takeFocus();
}
