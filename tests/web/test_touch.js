// Whole projects by finger on a tablet, and what only a browser can show of touch.
import assert from 'node:assert/strict';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { after } from 'node:test';
import { numberOf } from './names.js';
import { native } from './player.js';
import { suite } from './suite.js';

/** @import { Player } from './player.js' */

const { play, playInChromium } = suite();
const scratch = mkdtempSync(`${tmpdir()}/gridtown-`);
after(() => rmSync(scratch, { recursive: true }));

/** @type {(player: Player, kind: string) => Promise<void>} */
async function begin(player, kind) {
  await player.open('?frames=0');
  await player.click('ACTION_MENU');
  await player.click('ACTION_PAGE', 'PAGE_NEW');
  await player.click('NEW_KIND', kind);
}

/**
 * Returns a function that drags from cell to cell on a map of that size, which is shown whole.
 * @type {(player: Player, columns: number, rows: number) => (...cells: number[]) => Promise<void>}
 */
const penFor = (player, columns, rows) => async (x0, y0, x1 = x0, y1 = y0) => {
  const map = await player.find('WORLD_MAP');
  const cell = Math.min(map.width / columns, map.height / rows);
  /** @type {(x: number, y: number) => Promise<[number, number]>} */
  const at = (x, y) => player.pointIn(map, 0.5 + (x + 0.5 - columns / 2) * cell / map.width,
    0.5 + (y + 0.5 - rows / 2) * cell / map.height);
  await player.drag(await at(x0, y0), await at(x1, y1));
  assert.equal(await player.notice(), '');
};

/** @param {Player} player */
async function keepVariant(player) {
  await player.click('ACTION_PAGE', 'PAGE_RESULTS');
  await player.click('RESULTS_KEEP');
}

/**
 * Answers the dialog, and returns what was saved.
 * @param {Player} player
 */
async function save(player) {
  await player.click('ACTION_ANSWER', 'ANSWER_YES');
  const [name] = /[\w-]+\.(csv|run|dice)/.exec(await player.notice()) ?? assert.fail('not saved');
  return String(await player.readFile(name));
}

/**
 * Compares the two variants, and checks the table against the native program's for the saved
 * project. Returns the second's mean minus the first's.
 * @type {(player: Player, figure: string, options: string) => Promise<number>}
 */
async function compare(player, figure, options) {
  await player.click('RESULTS_COMPARE');
  await player.settle();
  await player.click('RESULTS_EXPORT', 0);
  const table = await save(player);
  await player.click('ACTION_CLOSE_PAGE');
  await player.click('ACTION_SAVE');
  const variants = [...(await save(player)).matchAll(/^variant .*\n((?:text.*\n)+)/gm)];
  const paths = variants.map(([, lines], i) => {
    writeFileSync(`${scratch}/${i}.town`, lines.replace(/^text ?/gm, ''));
    return `${scratch}/${i}.town`;
  });
  const { means } = JSON.parse(native('sweep', ...paths, '--seeds', '20', ...options.split(' '),
    '--stats', `${scratch}/native.csv`, '--json'));
  // A row ends with its run's hash.
  const hashes = (/** @type {string} */ csv) => csv.match(/\w{16}(?=\r?$)/gm);
  assert.equal(hashes(table)?.length, 40);
  assert.deepEqual(hashes(table), hashes(readFileSync(`${scratch}/native.csv`, 'utf8')));
  return means[1][figure].difference.mean;
}

playInChromium('by finger, a second exit empties a classroom wing sooner', async (player) => {
  await player.useTouch(1024, 768, 1);
  await begin(player, 'NEW_BUILDING');
  const draw = penFor(player, 70, 50);
  await draw(5, 8, 25, 24);
  await draw(26, 9, 45, 24);
  await draw(45, 8, 64, 25);
  await draw(5, 25, 64, 31);
  await player.click('WORLD_BRUSH', 'PEOPLE_BRUSH');
  for (const x of [15, 35, 55]) {
    await draw(x, 15);
  }
  await player.click('ACTION_NEXT_FRAME');
  await keepVariant(player);
  await player.click('ACTION_CLOSE_PAGE');
  await player.click('WORLD_BRUSH', 'DOOR_BRUSH');
  await draw(5, 27);
  await keepVariant(player);
  assert.ok(await compare(player, 'evacuation_seconds', '--until-empty') < -5);
});

/** @param {Player} player */
async function tryRoundabout(player) {
  const LIGHTS_BRUSH = 3;
  await begin(player, 'NEW_STREETS');
  await player.click('NEW_EDGES', 0);
  const draw = penFor(player, 40, 26);
  await draw(0, 12, 39, 12);
  await draw(19, 0, 19, 25);
  await player.click('WORLD_BRUSH', LIGHTS_BRUSH);
  await draw(19, 12);
  await keepVariant(player);
  await player.click('ACTION_CLOSE_PAGE');
  await player.click('WORLD_BRUSH', 'ROUNDABOUT_BRUSH');
  await draw(20, 13);
  await keepVariant(player);
  assert.ok(await compare(player, 'travel_time', '--warmup 300 --frames 1500') < 0);
}

playInChromium('by finger and upright, a roundabout is quicker than lights', async (player) => {
  await player.useTouch(768, 1024, 1);
  await tryRoundabout(player);
});

playInChromium('by finger, closing a street of a street map is compared', async (player) => {
  await player.useTouch(1024, 768, 1);
  await player.open('?frames=0');
  await player.openFile('streets.town', Buffer.from('[trips everyday]\nrate = 0.1\n[streets]\n'
    + 'size 600,400\nstreet "High Street" 0,200 150,200 450,200 600,200\n'
    + 'street 150,200 150,380 450,380 450,200\n'));
  await player.titleMatches(/streets\.town/);
  await player.click('ACTION_PAGE', 'PAGE_RESULTS');
  await player.click('RESULTS_LESS', 'DIAL_SEEDS');
  await player.click('RESULTS_LESS', 'DIAL_SEEDS');
  await player.click('ACTION_CLOSE_PAGE');
  await player.click('WORLD_MAP');
  await player.click('STREET_COMPARE');
  await player.settle();
  await player.click('RESULTS_EXPORT', 0);
  assert.match(await save(player), /Before[^]*Present town/);
  await player.click('RESULTS_DIFFERENCE', 1);
  await player.page.waitForFunction(() => document.body.innerText.includes('against “Before”'),
    { polling: 50, timeout: 10000 });
});

/** @type {(player: Player, replaceText: (text: string) => Promise<void>) => Promise<void>} */
async function writeGame(player, replaceText) {
  await begin(player, 'NEW_DICE');
  await replaceText('roll r = 2d6\nif r >= 8\npay 3 from B to A\nelse\npay 1 from A to B\nend');
  await player.settle();
  const summary = JSON.parse(await player.summary());
  const path = `${scratch}/game.dice`;
  writeFileSync(path, 'roll r = 2d6\nif r >= 8\n    pay 3 from B to A\nelse\n'
    + '    pay 1 from A to B\nend\n');
  const expected = JSON.parse(native(path, '--headless', '--frames', '1000', '--json'));
  assert.deepEqual({ ...summary, scenario: '' }, { ...expected, scenario: '' });
  assert.match(await player.page.evaluate(() => document.body.innerText), /favors A/i);
}

play('by mouse and keys, a dice game gets its verdict', (player) => writeGame(player,
  async (text) => {
    await player.describe();
    await player.keys('Control+a');
    await player.page.keyboard.type(text);
    await player.keys('Control+Enter');
  }));

play('what a browser keeps the key for is a button, except for quitting', async (player) => {
  await player.open('?frames=3');
  await player.summary();
  assert.deepEqual(await player.all('ACTION_QUIT'), []);
  await player.click('ACTION_RELOAD');
  await player.titleMatches(/frame 0$/);
});

/** @param {Player} player */
function keyboardMode(player) {
  return player.page.evaluate(() => /** @type {HTMLElement} */ (document.activeElement).inputMode);
}

playInChromium('by finger, with composed words, a dice game gets its verdict', async (player) => {
  await player.useTouch(820, 1180, 1);
  await writeGame(player, async (text) => {
    assert.equal(await keyboardMode(player), 'text');
    await player.click('ACTION_KEY', numberOf('WITH_CONTROL') * numberOf('KEY_CODES') + 97); // a
    for (const part of text.split(/([a-z]{2,})/).filter(Boolean)) {
      for (const draft of /^[a-z]/.test(part) ? [`${part[0]}xx`, part] : []) {
        await player.screen?.send('Input.imeSetComposition',
          { text: draft, selectionStart: draft.length, selectionEnd: draft.length });
      }
      await player.screen?.send('Input.insertText', { text: part });
    }
    await player.screen?.send('Input.insertText', { text: 'x' });
    await player.page.evaluate(() => document.activeElement?.dispatchEvent(
      new InputEvent('beforeinput', { inputType: 'deleteContentBackward' })));
    await player.click('SOURCE_RUN');
  });
  assert.equal(await keyboardMode(player), 'none');
});

playInChromium('a field calls the keyboard within the tap, and stays above it', async (player) => {
  await player.useTouch(1024, 768, 2);
  await player.open('?scene=rpsls&frames=0');
  assert.equal(await keyboardMode(player), 'none');
  assert.deepEqual(await player.page.$eval('canvas', ({ width, height }) => [width, height]),
    [2048, 1536]);
  const focuses = await player.page.evaluateHandle(() => {
    const list = /** @type {unknown[]} */ ([]);
    let during = '';
    addEventListener('pointerup', () => (during = 'tap'), true);
    addEventListener('pointerup', () => (during = ''));
    addEventListener('focusin', () => list.push(during));
    return list;
  });
  const field = await player.find('ACTION_FOCUS', 0);
  await player.click('ACTION_FOCUS', 0);
  assert.deepEqual([await focuses.jsonValue(), await keyboardMode(player)], [['tap'], 'text']);

  // No emulated keyboard covers anything, so the viewport only says that one does.
  const top = await player.page.$eval('canvas', (canvas) => {
    Object.defineProperty(visualViewport, 'height', { value: 370 });
    visualViewport?.dispatchEvent(new Event('resize'));
    return canvas.offsetTop;
  });
  assert.ok(top + field.y / 2 > 0 && top + (field.y + field.height) / 2 < 370);
});

playInChromium('on a phone, two fingers zoom and move the map', async (player) => {
  await player.useTouch(390, 844, 3);
  await player.open('?frames=0');
  const map = await player.find('WORLD_MAP');
  assert.equal(Math.round(map.width), 390 * 3);
  const [x, y] = await player.pointIn(map);
  const picture = async () => {
    await player.settle();
    return player.page.$eval('canvas', (canvas, rect) => canvas.getContext('2d')
      ?.getImageData(0, rect.y + rect.height / 2, rect.width, 1).data.join(), map);
  };
  const [whole, summary] = [await picture(), await player.summary()];
  await player.click('WORLD_TOOL', 'TOOL_ERASER');
  await player.touch([[x - 60, y]], [[x - 30, y]], [[x - 30, y], [x + 30, y]],
    [[x - 90, y + 20], [x + 90, y + 20]]);
  await player.click('WORLD_TOOL', 'TOOL_INSPECT');
  assert.ok(await picture() !== whole);
  assert.equal(await player.summary(), summary);
  await player.click('WORLD_FIT');
  assert.ok(await picture() === whole);
  await player.click('ACTION_START_STOP');
  await player.titleMatches(/running/);
});

playInChromium('a photo becomes a drill by finger', async (player) => {
  await player.useTouch(768, 1024, 1);
  await player.open('?frames=0');
  const photo = await player.page.evaluate(() => {
    const canvas = Object.assign(document.createElement('canvas'), { width: 3000, height: 2000 });
    const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
    Object.assign(pen, { fillStyle: 'white', lineWidth: 40 });
    pen.fillRect(0, 0, 3000, 2000);
    pen.strokeRect(300, 300, 2400, 1400);
    return canvas.toDataURL('image/jpeg').split(',')[1];
  });
  await player.openFile('hall.jpg', Buffer.from(photo, 'base64'));
  const picture = await player.find('IMPORT_PICTURE');
  const tap = async (/** @type {number} */ across) => {
    const point = await player.pointIn(picture, across);
    await player.drag(point, point);
  };
  await player.click('IMPORT_STEP', 'STEP_EXITS');
  await tap(0.7);
  await player.click('IMPORT_STEP', 'STEP_ROOMS');
  await tap(0.5);
  await player.click('IMPORT_TYPE');
  await player.page.keyboard.type('17\n');
  await player.click('IMPORT_STEP', 'IMPORT_STEPS');
  await player.click('ACTION_START_STOP');
  const { people, exited, notes } = JSON.parse(await player.summary());
  assert.deepEqual([people + exited, notes], [17, []]);
});

playInChromium('a challenge is won by finger, and its stars outlast the tab', async (player) => {
  await player.useTouch(1024, 768, 1);
  await player.open('?scenario=challenge-road&frames=0');
  await penFor(player, 42, 26)(12, 8, 27, 8);
  await player.click('CHALLENGE_FINISH');
  await player.settle();
  await player.click('CHALLENGE_NEXT');
  await player.titleMatches(/challenge-lights/);
  await player.open('?frames=0');
  await player.click('WORLD_GALLERY');
  await player.click('WORLD_OPEN_BEST', 4); // after the game's four tiles
  await player.titleMatches(/challenge-road .* running/);
  assert.equal(await player.notice(), '');
});

playInChromium('the mayor draws a road by finger, and it starts the clock', async (player) => {
  await player.useTouch(1024, 768, 1);
  await player.open('?scenario=mayor');
  await player.titleMatches(/paused/);
  const map = await player.find('WORLD_MAP');
  await player.drag(await player.pointIn(map, 0.2, 0.3), await player.pointIn(map, 0.5, 0.3));
  await player.titleMatches(/running/);
  await player.click('ACTION_START_STOP');
  const money = async () => JSON.parse(await player.summary()).mayor_money;
  assert.ok(await money() < 40);
  await player.click('MAYOR_TOOL', 'ORDER_DEMOLISH');
  await player.drag(await player.pointIn(map, 0.2, 0.3), await player.pointIn(map, 0.5, 0.3));
  await player.click('ACTION_NEXT_FRAME');
  assert.equal(await money(), 40);
});
