// The ways in and out of the page: the picker, drops, downloads, the browser's storage, and links.
import assert from 'node:assert/strict';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync, truncateSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { gunzipSync, gzipSync } from 'node:zlib';
import { FILE_ADDRESS, native, PAGE_PATH, Player } from './player.js';
import { suite } from './suite.js';

const { play, playInChromium } = suite();

const RING = readFileSync('assets/scenarios/ring.town');

/** @type {(name: string, bytes: Buffer) => string} */
const linkTo = (name, bytes) => `#gridtown=${
  gzipSync(Buffer.concat([Buffer.from(`${name}\n`), bytes])).toString('base64url')}`;

/** @type {(player: Player, pattern: RegExp, where?: 'notice' | 'title') => Promise<unknown>} */
const awaitText = (player, { source }, where = 'notice') => player.page.waitForFunction(
  (text, key) => new RegExp(text).test({ ...gridtown.describe(), title: document.title }[key]),
  { polling: 20, timeout: 10000 }, source, where,
).catch(async () => assert.fail(`no ${source}, but ${await player.notice()}`));

/** @param {Player} player */
const hashOf = async (player) => JSON.parse(await player.summary()).hash;

/** @param {Player} player */
async function drawWall(player, down = 0.5) {
  await player.click('WORLD_TOOL', 'TOOL_GROUND');
  const map = await player.find('WORLD_MAP');
  await player.drag(await player.pointIn(map, 0.4, down), await player.pointIn(map, 0.6, down));
}

/** @param {Player} player */
async function reload(player) {
  await player.page.reload();
  await player.page.waitForFunction(() => document.title.includes('frame'));
}

/** @type {(player: Player, query: string) => Promise<Player>} */
async function openTab(player, query) {
  const other = await Player.create(player.page.browserContext());
  await other.open(query);
  return other;
}

/** @type {(player: Player, name: string, bytes: Buffer | string) => string} */
function putFile(player, name, bytes) {
  writeFileSync(`${player.downloads}/${name}`, bytes);
  return `${player.downloads}/${name}`;
}

/** @type {(player: Player, paths: string[], ask: () => Promise<void>) => Promise<void>} */
async function pick(player, paths, ask) {
  const picker = player.page.waitForFileChooser();
  await player.describe(); // by then the browser knows that someone waits
  await ask();
  await (await picker).accept(paths);
}

/** @type {(player: Player, text: string) => Promise<void>} */
const paste = (player, text) => player.page.evaluate((pasted) => {
  const clipboardData = new DataTransfer();
  clipboardData.setData('text/plain', pasted);
  document.activeElement?.dispatchEvent(
    Object.assign(new Event('paste', { bubbles: true }), { clipboardData }));
}, text);

/**
 * The rows of the Grades page's table.
 * @param {Player} player
 */
async function gradesOf(player) {
  await player.settle();
  await player.click('GRADES_EXPORT');
  await player.keys('Control+a');
  await player.page.keyboard.type('grades\n');
  return String(await player.readFile('grades.csv')).trim().split('\n').slice(1);
}

// Nodes stand in the ways, as with Overpass's "out geom".
const OSM = `<?xml version="1.0" encoding="UTF-8"?>
<osm><bounds minlat="57.14" minlon="-2.11" maxlat="57.144" maxlon="-2.1"/>
<way id="1"><nd lat="57.141" lon="-2.12"/><nd lat="57.142" lon="-2.105"/>
<nd lat="57.1417" lon="-2.09"/><tag k="highway" v="primary"/><tag k="name" v="Café &amp; Co"/>
<tag k="note" v=""/></way>
<way id="2"><nd lat="57.142" lon="-2.105"/><nd lat="57.15" lon="-2.1043"/>
<tag k="highway" v="residential"/><tag k="maxspeed" v="20 mph"/></way>
</osm>`;

play('an OpenStreetMap file becomes the same town as on the desktop', async (player) => {
  await player.open('?frames=0');
  await player.openFile('streets', Buffer.from(OSM));
  await awaitText(player, /streets/, 'title');
  await player.keys('Control+s');
  await player.keys('Control+a');
  await player.page.keyboard.type('saved.town\n');
  const block = (/** @type {string} */ text) => text.slice(text.indexOf('[streets]'));
  const shown = native('show', putFile(player, 'streets.osm', OSM));
  assert.match(shown, /"Café & Co"/);
  assert.equal(block(String(await player.readFile('saved.town'))), block(shown));

  await player.openFile('cut.osm', Buffer.from(OSM.slice(0, 300)));
  await awaitText(player, /is cut off/);
  await player.openFile('bad.osm', Buffer.from(OSM.replace('<way id="2"', '<<')));
  await awaitText(player, /bad\.osm:6: the XML is damaged/);
  // Of such files, Firefox tells the console, and Chromium tries to style a page that says so.
  player.errors = player.errors.filter((text) => !/XML Parsing Error|inline style/.test(text));
});

playInChromium('files come by the picker and by drop, several at once', async (player) => {
  await player.open('?frames=0');
  const town = putFile(player, 'hall.town', '[world]\nmap = hall.map\n');
  const plan = putFile(player, 'hall.map', 'type octile\nheight 2\nwidth 3\nmap\n..@\n...\n');
  await pick(player, [town, plan], () => player.keys('Control+o'));
  await awaitText(player, /hall\.town/, 'title');
  const json = native(town, '--headless', '--frames', '0', '--json');
  assert.equal(await hashOf(player), JSON.parse(json).hash);

  const huge = putFile(player, 'huge.town', '');
  truncateSync(huge, (256 << 20) + 1);
  await player.click('ACTION_MENU');
  await pick(player, [huge], () => player.click('ACTION_OPEN'));
  await awaitText(player, /^huge\.town: is too large; the limit is 256 MiB/);

  const devTools = await player.page.createCDPSession();
  const drop = async (/** @type {string[]} */ files) => {
    for (const type of /** @type {const} */ (['dragEnter', 'dragOver', 'drop'])) {
      await devTools.send('Input.dispatchDragEvent',
        { type, x: 300, y: 300, data: { items: [], files, dragOperationsMask: 1 } });
    }
  };
  await drop([player.downloads]);
  await awaitText(player, /cannot be read; if it is a folder/);
  const runs = ['a.run', 'b.run'].map((name) => `${player.downloads}/${name}`);
  runs.forEach((path) => native('ring', '--headless', '--frames', '5', '--save', path));
  await drop(runs);
  await awaitText(player, /^$/);
  native('ring', '--headless', '--frames', '9', '--save', runs[0]);
  await pick(player, [runs[0]], () => player.click('ACTION_CHOOSE_FOLDER'));
  while ((await player.all('GRADES_SHOW', 2)).length === 0) {
    await player.settle();
  }
  assert.match((await gradesOf(player)).join(), /a\.run.*b\.run.*a-2\.run/s);
});

play('a reload brings the work back, with its last change, saved or not', async (player) => {
  await player.open('?scenario=school&frames=0');
  await drawWall(player);
  await player.keys('n n u');
  const hash = await hashOf(player);
  await player.click('SOURCE_TEXT');
  await player.keys('Control+Home');
  await player.page.keyboard.type('# not run\n');
  await reload(player);
  assert.equal(await hashOf(player), hash);
  assert.deepEqual(await player.all('ACTION_RESTORE'), []);
  for (const name of ['mine.town', 'again.town']) {
    await player.keys('Control+s');
    await player.page.keyboard.type(`../${name}\n`);
    assert.equal(await player.notice(), `Downloaded ${name}`);
    assert.match(String(await player.readFile(name)), /# not run/);
    await reload(player);
    await player.titleMatches(new RegExp(` - ${name} - `));
  }
});

play('so it does with a dice game, the variants and the name', async (player) => {
  const saveRun = async (/** @type {string} */ name) => {
    await player.keys('Control+s');
    await player.page.keyboard.type(`${name}\n`);
    return String(await player.readFile(name));
  };
  await player.open('?scenario=ring&frames=0');
  await player.openFile('mine.dice', readFileSync('assets/dice/craps.dice'));
  await player.keys('u');
  await player.click('SOURCE_TEXT');
  await player.keys('Control+Home');
  await player.page.keyboard.type('# mine\n');
  await player.click('ACTION_SCENE', 'SCENE_WORLD');
  await player.keys('k');
  await player.click('RESULTS_KEEP');
  await player.keys('Control+s');
  await player.click('ACTION_ANSWER', 'ANSWER_AUTHOR');
  await player.page.keyboard.type('Zoë\n');
  await reload(player);
  assert.match(await saveRun('all.run'), /^author Zoë\nvariant .*^name mine\.dice$.*# mine/ms);

  const other = await openTab(player, '?scenario=ring&frames=0');
  other.downloads = player.downloads;
  await other.keys('Control+s');
  await other.page.keyboard.type('other.run\n');
  assert.match(String(await other.readFile('other.run')), /^author Zoë$/m);
});

play('a new tab offers the work of closed tabs, and not of open ones', async (player) => {
  await player.open('?scenario=school&frames=0');
  await drawWall(player);
  const first = await hashOf(player);
  const second = await openTab(player, '?scenario=school&frames=0');
  assert.deepEqual(await second.all('ACTION_RESTORE'), []);
  await drawWall(second, 0.3);
  const hash = await hashOf(second);
  await second.page.goto('about:blank');
  await second.page.close();
  const third = await openTab(player, '?frames=0');
  await third.click('ACTION_RESTORE');
  assert.equal(await hashOf(third), hash);
  assert.deepEqual(await third.all('ACTION_RESTORE'), []);
  await player.page.bringToFront();
  await reload(player);
  assert.equal(await hashOf(player), first);
});

playInChromium('a full storage is said once, loses nothing, and guards the tab', async (player) => {
  await player.open('?scenario=school&frames=0');
  await player.page.evaluate(() => {
    for (let size = 1 << 23; size >= 1; size /= 2) {
      try {
        localStorage.setItem(String(size), 'x'.repeat(size));
      } catch { /* a smaller one may fit */ }
    }
  });
  const unedited = await hashOf(player);
  await drawWall(player);
  await awaitText(player, /save it soon: the browser's storage is full/i);
  await player.keys('Escape');
  await player.page.evaluate(() => new Promise((resolve) => setTimeout(resolve, 600)));
  assert.equal(await player.notice(), '');
  assert.notEqual(await hashOf(player), unedited);

  const asked = new Promise((resolve) => player.page.once('dialog', async (dialog) => {
    await dialog.dismiss();
    resolve(dialog.type());
  }));
  const edited = await hashOf(player);
  await player.page.evaluate(() => void setTimeout(() => location.reload()));
  assert.equal(await asked, 'beforeunload');
  assert.equal(await hashOf(player), edited);
});

play('a forbidden storage is said too, and downloads still work', async (player) => {
  await player.page.evaluateOnNewDocument(() => {
    const get = () => {
      throw new DOMException('', 'SecurityError');
    };
    Object.defineProperties(window, { localStorage: { get }, sessionStorage: { get } });
  });
  await player.open('?scenario=school&frames=0');
  await drawWall(player);
  await awaitText(player, /lets this page store nothing/);
  await player.keys('g');
  await player.describe();
  await player.keys('g');
  assert.equal(String(await player.readFile('gridtown-001.gif')).slice(0, 6), 'GIF89a');
});

playInChromium('a link from a server takes a run to the desktop and the grades', async (player) => {
  const server = createServer((_, response) => response.end(readFileSync(PAGE_PATH)));
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  const { port } = /** @type {import('node:net').AddressInfo} */ (server.address());
  const address = `http://127.0.0.1:${port}/`;
  await player.page.browserContext().overridePermissions(address,
    ['clipboard-read', 'clipboard-sanitized-write']);
  await player.open('?scenario=school&frames=0', address);
  await drawWall(player);
  await player.keys('n n n');
  await player.click('ACTION_MENU');
  await player.click('ACTION_SHARE');
  await player.click('ACTION_ANSWER', 'ANSWER_RUN');
  await player.click('ACTION_ANSWER', 'ANSWER_AUTHOR');
  await player.page.keyboard.type('<b>Zoë\n');
  await awaitText(player, /^The link is copied\./);
  const link = await player.page.evaluate(() => navigator.clipboard.readText());
  const [start, data] = link.split('#gridtown=');
  assert.equal(start, address);
  const text = String(gunzipSync(Buffer.from(data, 'base64url')));
  const path = putFile(player, 'linked.run', text.replace(/^my-town\.run\n/, ''));
  assert.equal(native(path, '--headless', '--json'), await player.summary());

  const teacher = await openTab(player, '?scenario=school&frames=0');
  teacher.downloads = player.downloads;
  await teacher.click('ACTION_MENU');
  await teacher.click('ACTION_PAGE', 'PAGE_GRADES');
  await paste(teacher, `Zoë wrote: ${link}.\nBen wrote: ${link.slice(0, -9)}`);
  await awaitText(teacher, /cut off/);
  await teacher.keys('Escape');
  assert.match((await gradesOf(teacher)).join('|'), /^[^|]*<b>Zoë[^|]*,yes,[^|]*$/);
});

play('a link asks before it drops work, and a reload does not open it again', async (player) => {
  await player.open(`?frames=0${linkTo('../<i>.town', RING)}`);
  await awaitText(player, / - \.\._<i>\.town - /, 'title');
  assert.equal(await player.page.evaluate(() => location.hash), '');
  await drawWall(player);
  const hash = await hashOf(player);
  await reload(player);
  assert.equal(await hashOf(player), hash);
  await player.page.evaluate((link) => location.hash = link, linkTo('other.town', RING));
  await player.page.waitForFunction(() => !location.hash);
  while ((await player.all('ACTION_ANSWER', 'ANSWER_DISCARD')).length === 0) {
    assert.equal(await hashOf(player), hash);
  }
  await player.click('ACTION_ANSWER', 'ANSWER_DISCARD');
  await player.titleMatches(/other\.town/);
});

play('a link may be broken into lines anywhere, or typed into its field', async (player) => {
  await player.open('?scenario=ring&frames=0');
  for (const width of [5, 72]) {
    const lines = linkTo(`mail${width}.town`, RING).match(new RegExp(`.{1,${width}}`, 'g'));
    await paste(player, `> ${lines?.join('\r\n> ')}\r\nYours\r\nANNA`);
    await awaitText(player, new RegExp(`mail${width}`), 'title');
  }
  await player.click('ACTION_MENU');
  await player.click('ACTION_PASTE_LINKS');
  await player.page.waitForSelector('#link[open]');
  await player.page.evaluate((link) => document.execCommand('insertText', false, link),
    linkTo('typed.town', RING)); // all at once, as a keyboard on the screen does
  await awaitText(player, /typed/, 'title');
});

play('a name that is given for a report is remembered', async (player) => {
  await player.open('?scenario=ring&frames=0');
  await player.keys('k');
  await player.click('RESULTS_EXPORT', 1);
  await player.click('ACTION_ANSWER', 'ANSWER_AUTHOR');
  await player.page.keyboard.type('Ben\n');
  const other = await openTab(player, '?scenario=ring&frames=0');
  other.downloads = player.downloads;
  await other.keys('Control+s');
  await other.page.keyboard.type('other.run\n');
  assert.match(String(await other.readFile('other.run')), /^author Ben$/m);
});

play('bad links get a clear message, and a refused clipboard a field', async (player) => {
  await player.open('?scenario=ring&frames=0');
  const good = linkTo('ring.town', RING);
  /** @type {[string, RegExp][]} */
  const cases = [
    [good.slice(0, -3), /cut off or damaged/],
    [`${good.slice(0, 99)}AAAA${good.slice(103)}`, /cut off or damaged/],
    [linkTo('', RING), /cut off or damaged/],
    [linkTo('bomb.town', Buffer.alloc(40 << 20)), /too large.* 16 MiB/],
    [linkTo('long.town', randomBytes(750001)), /too large.* 1000000 characters/],
  ];
  for (const [link, message] of cases) {
    await paste(player, link);
    await awaitText(player, message);
    await player.keys('Escape');
  }
  await player.page.evaluate(() => {
    navigator.clipboard.write = () => Promise.reject(new DOMException('', 'NotAllowedError'));
  });
  await player.click('ACTION_MENU');
  await player.click('ACTION_SHARE');
  await player.keys('Enter');
  const box = await player.page.waitForSelector('#link[open]');
  assert.match(await box?.evaluate((shown) => shown.textContent) ?? '', /paste it into their own/);
  const link = await player.page.$eval('#link textarea', (field) => field.value);
  assert.ok(link.startsWith(`${FILE_ADDRESS}#gridtown=`));
  await paste(player, link);
  await awaitText(player, /my-town\.town/, 'title');
});
