// The page's speed in a browser without a graphics processor. Other programs disturb these times.
// Its argument is tools/bench/window.c as a program.
import { execFileSync } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { native, Player } from '../../tests/web/player.js';
import { launch } from './browser.js';

const browser = await launch();
const player = await Player.create(browser);

/** @type {(what: string, result: string) => void} */
const report = (what, result) => console.log(`${what.padEnd(44)} ${result}`);

/** @param {() => unknown} action */
async function secondsOf(action) {
  const start = performance.now();
  await action();
  return (performance.now() - start) / 1000;
}

/** @type {(what: string, action: () => Promise<unknown>) => Promise<void>} */
async function timePictures(what, action) {
  const { seconds, perSecond, longestPause } = await player.timePictures(action);
  report(what, `${perSecond.toFixed(0)} pictures a second, longest pause `
    + `${longestPause.toFixed(0)} ms, in ${seconds.toFixed(1)} s`);
}

/**
 * The page and the native window keep plots and snapshots, and draw. A headless run does not.
 * @type {(scenario: string, frames: number) => Promise<void>}
 */
async function timeSteps(scenario, frames) {
  /** @type {(run: (end: number) => unknown) => Promise<number>} */
  const withoutStart = async (run) => await secondsOf(() => run(frames))
    - await secondsOf(() => run(0));
  const desktop = await withoutStart((end) => execFileSync(process.argv[2], [scenario, `${end}`]));
  const headless = await withoutStart(
    (end) => native(scenario, '--headless', '--json', '--frames', `${end}`));
  const page = await withoutStart(
    (end) => player.open(`?scenario=${scenario}&frames=${end}`).then(() => player.summary()));
  report(`${scenario}: ${frames} steps`,
    `${page.toFixed(2)} s, ${(desktop / page).toFixed(2)} of the native window's speed, `
    + `${(headless / page).toFixed(2)} of a headless run's`);
}

console.log(await browser.version());
report('first picture', `${(await secondsOf(() => player.open())).toFixed(2)} s`);
await sleep(1000);
await timePictures('town at 1280x720', () => sleep(3000));
await player.page.setViewport({ width: 1024, height: 768, deviceScaleFactor: 2 });
await sleep(1000);
await timePictures('town at 2048x1536', () => sleep(3000));
await player.page.setViewport({ width: 1280, height: 720 });
await player.keys('n');
await timePictures('the gallery', () => player.keys('o').then(() => player.settle()));
await player.open('?scenario=pig&frames=0');
await timePictures('solving Pig', () => player.keys('1 n 2').then(() => player.settle()));
await player.open('?scenario=school&frames=0');
await player.keys('k');
await player.click('RESULTS_KEEP');
await timePictures('comparing', () => player.click('RESULTS_COMPARE').then(() => player.settle()));
await player.page.setViewport({ width: 320, height: 240 });
await timeSteps('town', 100000);
await timeSteps('grid', 400000);
await timeSteps('counterflow', 20000);
await browser.close();
