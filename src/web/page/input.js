// Turns the browser's events into the InputEvents of src/platform/window.h.
import { drawNow, redraw } from './loop.js';
import { program, textAt, withText } from './program.js';
import { canvas, element, guarded } from './screen.js';

export const Kind = {
  KEY: 0, TEXT: 1, PASTE: 2, DROP: 3, MOVE: 4, PRESS: 5, RELEASE: 6, WHEEL: 7, LEAVE: 8,
  FINGER_DOWN: 10, FINGER_MOVE: 11, FINGER_UP: 12, FINGER_LOST: 13,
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

let byTouch = matchMedia('(pointer: coarse)').matches;
let typing = false; // a field has the focus
let caret = { x: 0, y: 0 }; // in the picture, in CSS pixels
let typed = ''; // what the program has got of a word that is still being composed

/** @param {number} kind */
export function deliver(kind, {
  key = 0, modifiers = 0, repeated = false, text = '', x = 0, y = 0, secondary = false,
  clicks = 0, notches = 0,
} = {}) {
  guarded(() => withText(text, (pointer) => {
    program.deliver(kind, key, modifiers, repeated, pointer, x, y, secondary, clicks, notches);
    redraw();
  }));
}

/** As in src/web/transfer_news.h. */
export const News = {
  FILE_TOO_LARGE: 0, FILE_UNREADABLE: 1, LINK_DAMAGED: 2, LINK_TOO_LARGE: 3, TOO_LARGE_TO_SHARE: 4,
  NO_COMPRESSION: 5, LINK_COPIED: 6, LINK_NOT_COPIED: 7,
};

/**
 * Lets the program tell the user, in its language, how it went with a file or a link.
 * @param {number} news
 */
export function tell(news, text = '') {
  guarded(() => withText(text, (pointer) => program.tell(news, pointer)));
  redraw();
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
  const leavesPage = name === 'Tab' && event.shiftKey && !typing;
  // What Alt or AltGr types arrives as text.
  if (!key || leavesPage || event.isComposing || event.altKey
    || (isShortcut && !ours.test(name))) {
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

function forgetTypedText() {
  keyboard.value = typed = '';
}

/**
 * A keyboard on the screen composes every word, and may rewrite it. So each state of the word is
 * passed on, after erasing what differs from the last.
 * @param {boolean} isFinal
 */
function takeTypedText(isFinal) {
  const [old, now] = [[...typed], [...keyboard.value]];
  while (old.length > 0 && old[0] === now[0]) {
    old.shift();
    now.shift();
  }
  typed = keyboard.value;
  if (isFinal) {
    forgetTypedText();
  }
  old.forEach(() => deliver(Kind.KEY, { key: NAMED_KEYS.Backspace }));
  now.join('').split(/(\n)/).filter(Boolean).forEach((text) => (text === '\n'
    ? deliver(Kind.KEY, { key: NAMED_KEYS.Enter }) : deliver(Kind.TEXT, { text })));
}

/**
 * Android tells of this key only by what it is about to do.
 * @param {InputEvent} event
 */
function noteBackspace(event) {
  if (event.inputType === 'deleteContentBackward' && !keyboard.value) {
    event.preventDefault();
    deliver(Kind.KEY, { key: NAMED_KEYS.Backspace });
  }
}

function takeFocus() {
  keyboard.focus({ preventScroll: true });
}

/** Slides the picture up as far as it takes for the caret to be above a keyboard on the screen. */
function keepCaretInSight() {
  const MARGIN = 48;
  const { offsetTop, height, scale } = visualViewport ?? { offsetTop: 0, height: 0, scale: 0 };
  const covered = scale === 1 ? document.documentElement.clientHeight - height : 0;
  const lift = Math.max(0, Math.min(caret.y + MARGIN - height, covered));
  const top = covered > 1 ? Math.round(offsetTop - lift) : 0;
  canvas.style.top = `${top}px`;
  keyboard.style.left = `${caret.x}px`;
  keyboard.style.top = `${caret.y + top}px`;
}

/**
 * The textarea always has the focus, for a real keyboard. One on the screen comes or goes if it
 * gets the focus anew in another mode.
 * @type {(hasField: number, x: number, y: number) => void}
 */
export function showKeyboard(hasField, x, y) {
  typing = Boolean(hasField);
  const mode = byTouch && !typing ? 'none' : 'text';
  if (keyboard.inputMode !== mode) {
    keyboard.inputMode = mode;
    forgetTypedText();
    if (document.activeElement === keyboard) {
      keyboard.blur();
      takeFocus();
    }
  }
  if (caret.x !== x / devicePixelRatio || caret.y !== y / devicePixelRatio) {
    caret = { x: x / devicePixelRatio, y: y / devicePixelRatio };
    keepCaretInSight();
  }
}

/** The browser may ask the user first. */
export function askToPaste() {
  navigator.clipboard?.readText?.().then((text) => deliver(Kind.PASTE, { text }), () => {});
  return Boolean(navigator.clipboard?.readText);
}

/**
 * Unlike navigator.clipboard, this tells at once whether it has worked, and works on any host.
 * @param {Pointer} text
 */
export function copyText(text) {
  keyboard.value = textAt(text);
  keyboard.select();
  const copied = document.execCommand('copy');
  forgetTypedText();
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
    y: (event.clientY - canvas.offsetTop) * devicePixelRatio,
    secondary: event.button > 0,
    modifiers: modifiersOf(event),
  });
}

let lastPress = { x: 0, y: 0, time: 0, clicks: 0 };

/**
 * The browser counts clicks only in its mouse events, and not in those of a pointer.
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
  if (event.button <= 2) {
    canvas.setPointerCapture(event.pointerId);
    drawNow();
    deliverPointer(Kind.PRESS, event, countClicks(event));
  }
}

/**
 * @param {number} kind
 * @param {PointerEvent} event
 */
function deliverFinger(kind, { pointerId, clientX, clientY, timeStamp }) {
  if (kind === Kind.FINGER_DOWN) {
    forgetTypedText(); // the caret may move
    drawNow();
  }
  const [x, y] = [clientX * devicePixelRatio, (clientY - canvas.offsetTop) * devicePixelRatio];
  guarded(() => program.touch(kind, pointerId, x, y, timeStamp / 1000));
  redraw();
  if (kind === Kind.FINGER_UP) {
    drawNow(); // an iPad shows its keyboard only for a focus that is given within this event
  }
}

function tellDevice() {
  guarded(() => program.setDevice(devicePixelRatio, byTouch));
  redraw();
}

/**
 * The layout is for what was used last. It changes only after a stroke, or that would go astray.
 * @param {PointerEvent} event
 */
function notePointer({ pointerType, isPrimary }) {
  if (isPrimary && byTouch !== (pointerType !== 'mouse')) {
    byTouch = !byTouch;
    tellDevice();
  }
}

/** A window that is moved to another screen may keep its size. */
function watchPixelRatio() {
  matchMedia(`(resolution: ${devicePixelRatio}dppx)`)
    .addEventListener('change', watchPixelRatio, { once: true });
  tellDevice();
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

export function listen() {
  keyboard.addEventListener('keydown', pressKey);
  keyboard.addEventListener('compositionend', () => takeTypedText(true));
  keyboard.addEventListener('beforeinput', noteBackspace);
  keyboard.addEventListener('input', (event) => {
    const { isComposing } = /** @type {InputEvent} */ (event);
    if (!isComposing || (byTouch && typing)) {
      takeTypedText(!isComposing);
    }
  });
  keyboard.addEventListener('paste', (event) => {
    event.preventDefault();
    deliver(Kind.PASTE, { text: event.clipboardData?.getData('text/plain') });
  });
  /** @type {(type: 'pointerdown' | 'pointermove' | 'pointerup' | 'pointercancel',
   *   kind: number, byMouse: (event: PointerEvent) => void) => void} */
  const onPointer = (type, kind, byMouse) => canvas.addEventListener(type,
    (event) => (event.pointerType === 'mouse' ? byMouse(event) : deliverFinger(kind, event)));
  onPointer('pointerdown', Kind.FINGER_DOWN, pressButton);
  onPointer('pointermove', Kind.FINGER_MOVE, (event) => deliverPointer(Kind.MOVE, event));
  onPointer('pointerup', Kind.FINGER_UP, (event) => deliverPointer(Kind.RELEASE, event));
  onPointer('pointercancel', Kind.FINGER_LOST, (event) => deliverPointer(Kind.LEAVE, event));
  canvas.addEventListener('pointerleave', () => deliver(Kind.LEAVE));
  canvas.addEventListener('pointerup', notePointer);
  visualViewport?.addEventListener('resize', keepCaretInSight);
  visualViewport?.addEventListener('scroll', keepCaretInSight);
  addEventListener('resize', tellDevice);
  watchPixelRatio();
  canvas.addEventListener('mousedown', (event) => {
    event.preventDefault(); // or the focus would leave
    takeFocus();
  });
  canvas.addEventListener('wheel', turnWheel, { passive: false });
  canvas.addEventListener('contextmenu', (event) => event.preventDefault());
  element('notices').addEventListener('toggle', takeFocus);
  takeFocus();
}
