// Decides when the program ticks, and when its jobs have a turn. In a hidden tab neither happens.
import { program } from './program.js';
import { canvas, guarded, screenSize } from './screen.js';

const IDLE_MILLISECONDS = 250;
const MILLISECONDS_PER_REFRESH = 17;
const MIN_MILLISECONDS_PER_PICTURE = 10; // a screen of 120 Hz gets every other picture
const MAX_MILLISECONDS_FOR_JOBS = 30; // between two pictures

let lastTick = 0; // or 0 if no time is to pass in the next one
let restsUntil = 0; // an animation waits so long, and only an event draws sooner
let lastSize = '';
let mustDraw = true;
let frameRequest = 0;
let idleTimer = 0;
let jobsWait = false;

function requestTick() {
  clearTimeout(idleTimer);
  frameRequest ||= requestAnimationFrame((now) => {
    frameRequest = 0;
    if (!mustDraw && performance.now() < restsUntil) {
      requestTick();
    } else {
      tick(now);
    }
  });
}

/** @param {number} now in milliseconds */
function tick(now) {
  clearTimeout(idleTimer);
  if (document.hidden) {
    return;
  }
  const { width, height } = screenSize();
  const size = `${width} ${height} ${devicePixelRatio}`;
  const seconds = lastTick && Math.max(now - lastTick, 1) / 1000;
  const draws = mustDraw || size !== lastSize;
  [lastTick, lastSize, mustDraw] = [now, size, false];
  postTurn();
  const start = performance.now();
  if (guarded(() => program.tick(width, height, seconds, draws))) {
    // Where drawing is slow it would leave a job no time, so that gets as much as a picture took.
    const end = performance.now();
    const forJobs = jobsWait ? Math.min(end - start, MAX_MILLISECONDS_FOR_JOBS) : 0;
    restsUntil = Math.max(now + MIN_MILLISECONDS_PER_PICTURE, end + forJobs);
    requestTick();
  } else {
    idleTimer = window.setTimeout(() => tick(performance.now()), IDLE_MILLISECONDS);
  }
}

/** Asks for a new picture soon. */
export function redraw() {
  mustDraw = true;
  requestTick();
}

/** A click is looked up in the last picture, so that has to show all earlier events. */
export function drawNow() {
  if (mustDraw) {
    tick(performance.now());
  }
}

// A message to oneself lets the browser go first, like a timer, but without a timer's delay.
const jobTurns = new MessageChannel();
let turnIsPosted = false;

function postTurn() {
  if (jobsWait && !turnIsPosted) {
    turnIsPosted = true;
    jobTurns.port2.postMessage(null);
  }
}

export function wakeJobs() {
  jobsWait = true;
  postTurn();
}

// Firefox puts off pictures while messages keep coming, so the turns wait for one that is late.
jobTurns.port1.onmessage = () => {
  turnIsPosted = false;
  const pictureIsLate = frameRequest && performance.now() > restsUntil + MILLISECONDS_PER_REFRESH;
  if (!document.hidden && !pictureIsLate) {
    jobsWait = Boolean(guarded(program.runJobs));
    postTurn();
  }
};

export function startLoop() {
  addEventListener('resize', redraw);
  canvas.addEventListener('contextrestored', redraw);
  document.addEventListener('visibilitychange', () => {
    lastTick = 0;
    redraw();
  });
  redraw();
}
