// The page gives the native program's results.
import assert from 'node:assert/strict';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { after } from 'node:test';
import { native } from './player.js';
import { suite } from './suite.js';

const { play } = suite();
const scratch = mkdtempSync(`${tmpdir()}/gridtown-`);
after(() => rmSync(scratch, { recursive: true }));

/** @param {string} command such as "gridtown town --headless --frames 5 --json" */
function queryOf(command) {
  const options = command.replace(/^gridtown (?=\w)/, '--scenario ').matchAll(/--(\w+) ([^-]\S*)/g);
  return `?${[...options].map(([, key, value]) => `${key}=${value}`).join('&')}`;
}

play('the pinned runs of the bundled files give their hashes', async (player) => {
  const pinned = readFileSync('tests/stored/pinned.txt', 'utf8')
    .matchAll(/^(gridtown [^/\n]*--headless.*) => hash=(\w+)/gm);
  let count = 0;
  await player.page.setViewport({ width: 320, height: 240 }); // which is quicker
  for (const [, command, hash] of pinned) {
    await player.open(queryOf(command));
    const summary = await player.summary();
    assert.equal(JSON.parse(summary).hash, hash, command);
    assert.equal(summary, native(...command.split(' ').slice(1)), command);
    count++;
  }
  assert.ok(count >= 20);
});

play('a recording from the desktop replays in the page', async (player) => {
  const path = `${scratch}/native.run`;
  const json = native('town', '--headless', '--frames', '60', '--json', '--save', path);
  await player.open('?frames=0');
  await player.openFile('native.run', readFileSync(path));
  await player.keys('End');
  await player.titleMatches(/native\.run .* frame 60$/);
  assert.equal(await player.summary(), json);
});

play('a recording with edits from the page replays on the desktop', async (player) => {
  await player.open('?scenario=school&frames=20');
  const unedited = JSON.parse(await player.summary()).hash;
  await player.click('WORLD_TOOL', 'TOOL_GROUND');
  const map = await player.find('WORLD_MAP');
  await player.drag(await player.pointIn(map, 0.4, 0.5), await player.pointIn(map, 0.6, 0.5));
  assert.notEqual(JSON.parse(await player.summary()).hash, unedited);
  await player.keys('n n n Control+s Control+a');
  await player.page.keyboard.type('mine.run\n');
  const path = `${scratch}/mine.run`;
  writeFileSync(path, await player.readFile('mine.run'));
  const summary = await player.summary();
  assert.equal(JSON.parse(summary).frames, 23);
  assert.equal(native(path, '--headless', '--json'), summary);
});

play('a screenshot is a PNG, which opens as a floor plan', async (player) => {
  await player.page.setViewport({ width: 320, height: 240 });
  await player.open('?frames=0');
  await player.click('ACTION_MENU');
  await player.click('ACTION_SCREENSHOT');
  assert.match(await player.notice(), /gridtown-001\.png/);
  const picture = await player.readFile('gridtown-001.png');
  assert.deepEqual([picture.readUInt32BE(16), picture.readUInt32BE(20)], [320, 240]);
  writeFileSync(`${scratch}/plan.png`, picture);
  const town = '[world]\nmap = plan.png\npixels_per_cell = 3.5\ntilt = 7\n[people]\ncount = 9\n';
  writeFileSync(`${scratch}/plan.town`, town);
  await player.openFile('plan.png', picture);
  await player.click('ACTION_CLOSE_PAGE');
  await player.openFile('plan.town', Buffer.from(town));
  await player.keys('n Home');
  await player.titleMatches(/plan\.town .* frame 0$/);
  const json = native(`${scratch}/plan.town`, '--headless', '--frames', '0', '--json');
  assert.equal(JSON.parse(await player.summary()).hash, JSON.parse(json).hash);

  await player.openFile('broken.png', picture.subarray(0, 20));
  assert.match(await player.notice(), /broken\.png: cannot be read as a PNG or JPEG picture/);
});

play('the page goes on drawing while Pig is solved', async (player) => {
  await player.open('?scenario=pig&frames=0');
  const { seconds, longestPause } = await player.timePictures(async () => {
    await player.click('ACTION_SCENE', 'SCENE_WORLD');
    await player.keys('n 2');
    await player.settle();
  });
  assert.ok(longestPause < seconds * 1000 / 4, `paused ${longestPause} ms in ${seconds} s`);
});

play('jobs run side by side, and can be canceled', async (player) => {
  await player.open('?frames=0');
  await player.click('WORLD_GALLERY');
  await player.openFile('pig.dice', readFileSync('assets/dice/pig.dice'));
  await player.keys('3 t');
  await player.openFile('craps.dice', readFileSync('assets/dice/craps.dice'));
  await player.keys('n');
  await player.settle();
  await player.titleMatches(/craps\.dice - dice/);
  assert.equal(await player.message(), '');
});

play('a job that never pauses leaves alone the memory of one that has ended', async (player) => {
  await player.page.evaluateOnNewDocument(() => {
    const { instantiate } = WebAssembly;
    Object.assign(WebAssembly, {
      instantiate: async (/** @type {WebAssembly.Module} */ module, imports = {}) => {
        const instance = await instantiate(module, imports);
        Object.assign(globalThis, { exported: instance.exports });
        return instance;
      },
    });
  });
  const solveGift = async (/** @type {number} */ coins) => {
    await player.openFile('gift.dice', Buffer.from(`pay ${coins} from A to B\n`));
    await player.keys('n');
    await player.settle();
  };
  await player.open('?scenario=ring&frames=0');
  await player.openFile('pig.dice', readFileSync('assets/dice/pig.dice'));
  await player.describe();
  await player.page.evaluate(() => new Promise((resolve) => setTimeout(resolve, 100)));
  await solveGift(1); // which cancels Pig's job in a pause
  // All that is free gets falling numbers, so that a room for unwinding ends before it begins.
  await player.page.evaluate(() => {
    const { malloc, memory } = /** @type {Program} */ (Reflect.get(globalThis, 'exported'));
    const { byteLength } = memory.buffer;
    for (let size = 1 << 20; size >= 16; size /= 16) {
      for (let block = malloc(size); block < byteLength; block = malloc(size)) {
        new Int32Array(memory.buffer, block, size / 4).forEach((_, i, ints) => ints[i] = size - i);
      }
    }
  });
  await solveGift(2);
  assert.equal(await player.message(), '');
});

play('a comparison gives the desktop\'s figures, and a report', async (player) => {
  await player.open('?scenario=school&frames=0');
  await player.keys('k');
  await player.click('RESULTS_KEEP');
  await player.click('RESULTS_COMPARE');
  await player.settle();
  await player.click('RESULTS_EXPORT', 1);
  await player.keys('Control+a');
  await player.page.keyboard.type('report.html\n');
  const report = String(await player.readFile('report.html'));
  const sweep = native('sweep', 'school', '--seeds', '20', '--until-empty', '--json');
  const { means } = JSON.parse(sweep);
  assert.ok(report.includes(`${means[0].evacuation_seconds.mean.toFixed(1)} ±`));
  assert.match(report, /data:image\/png;base64,iVBOR/);
});
