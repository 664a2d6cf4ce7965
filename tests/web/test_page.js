// The page as a citizen of the web: its address, its input, its rest, and its failures.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { readFileSync, statSync } from 'node:fs';
import { createServer } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { FILE_ADDRESS, PAGE_PATH } from './player.js';
import { suite } from './suite.js';

/** @import { Player } from './player.js' */

const { play, playInChromium } = suite();

play('it runs from a server, and may ask nobody for anything', async (player) => {
  assert.ok(statSync(PAGE_PATH).size < 4e6);
  /** @type {unknown[]} */
  const requests = [];
  const server = createServer((request, response) => {
    requests.push(request.url);
    response.writeHead(200, { 'Content-Type': 'text/html' }).end(readFileSync(PAGE_PATH));
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = /** @type {import('node:net').AddressInfo} */ (server.address());
  try {
    await player.open('?scenario=ring&frames=3', `http://127.0.0.1:${port}/`);
    await player.summary();
    await player.titleMatches(/^Gridtown - ring - world - paused - medium - frame 3$/);
    assert.deepEqual(player.errors, []);
    await assert.rejects(player.page.evaluate(() => fetch('/more')));
    player.errors.length = 0; // the browser's complaint about that
    assert.deepEqual(requests, ['/?scenario=ring&frames=3']);
  } finally {
    server.close().closeAllConnections();
  }
});

play('a mistake in the address is told, and stays text', async (player) => {
  /** @type {[string, RegExp, RegExp][]} */
  const cases = [
    ['?scenario=rng', /did you mean 'ring'/, / town /],
    ['?scenario=ring&sed=3', /unknown option 'sed'; did you mean 'seed'/, / ring /],
    ['?frames=-1', /frames takes a whole number from 0 up, not '-1'/, /running/],
    ['?scene=moon', /scene takes world\|dice\|rpsls, not 'moon'/, /world/],
    ['?set=cars.count', /set takes KEY=VALUE/, /town/],
    ['?set=cars.count=many', /count.*'many'/, /town/],
    ['?lang=<b>%25s', /not '<b>%s'/, /town/],
  ];
  for (const [query, notice, title] of cases) {
    await player.open(query);
    assert.match(await player.notice(), /^In the page's address: /);
    assert.match(await player.notice(), notice);
    await player.titleMatches(title);
  }
});

play('controls and keys work, and the summary is there only in a pause', async (player) => {
  await player.open('?frames=0');
  await player.click('ACTION_NEXT_FRAME');
  await player.keys('n');
  assert.equal(JSON.parse(await player.summary()).frames, 2);
  await player.click('ACTION_START_STOP');
  await player.titleMatches(/running/);
  assert.equal(await player.page.$eval('#summary', (output) => output.textContent), '');
  await player.keys('Tab');
  await player.titleMatches(/dice/);
});

play('the picture has the screen\'s own pixels, at any size', async (player) => {
  await player.open('?frames=0');
  for (const [width, height, ratio] of [[800, 600, 2], [1000, 640, 1.25], [90, 70, 1]]) {
    await player.page.setViewport({ width, height, deviceScaleFactor: ratio });
    await player.page.waitForFunction((across, down) => {
      const canvas = /** @type {HTMLCanvasElement} */ (document.getElementById('picture'));
      return canvas.width === across && canvas.height === down;
    }, {}, width * ratio, height * ratio);
    assert.equal(await player.page.$eval('#picture', (canvas) => canvas.clientWidth), width);
    await player.click('ACTION_NEXT_FRAME');
  }
  await player.titleMatches(/frame 3$/);
});

/** @param {Player} player */
async function settledPicture(player) {
  await player.settle();
  return player.page.screenshot({ encoding: 'base64' });
}

play('a trackpad\'s small steps add up to a notch of the wheel', async (player) => {
  await player.open('?frames=0');
  await player.page.mouse.move(400, 300);
  const start = await settledPicture(player);
  /** @type {(deltaY: number, times: number) => Promise<string>} */
  const scroll = async (deltaY, times) => {
    for (let i = 0; i < times; i++) {
      await player.page.mouse.wheel({ deltaY });
    }
    await sleep(200);
    return settledPicture(player);
  };
  assert.ok(await scroll(-10, 3) === start, 'less than a notch');
  const zoomed = await scroll(-10, 2);
  assert.ok(zoomed !== start, 'a notch');
  await player.open('?frames=0');
  await player.page.mouse.move(400, 300);
  assert.ok(await scroll(-120, 1) === zoomed, 'the same as the wheel');
});

play('the browser keeps its own shortcuts', async (player) => {
  await player.open('?frames=0');
  const taken = await player.page.evaluate(() => [
    'F5', 'F11', 'F12', 'ctrl r', 'ctrl n', 'ctrl q', 'ctrl l', 'ctrl +', 'ctrl 1', 'ctrl Tab',
    'meta w', 'ctrl shift C', 'alt ArrowLeft', 'ctrl z', 'meta y', 'F1', 'ctrl s',
  ].filter((chord) => {
    const words = chord.split(' ');
    const held = Object.fromEntries(words.map((word) => [`${word}Key`, true]));
    const event = new KeyboardEvent('keydown', { ...held, key: words.at(-1), cancelable: true });
    return !document.activeElement?.dispatchEvent(event);
  }));
  assert.deepEqual(taken, ['ctrl z', 'meta y', 'F1', 'ctrl s']);
});

play('text is typed, copied and pasted', async (player) => {
  await player.open('?frames=0');
  await player.keys('Control+s Control+a');
  await player.page.keyboard.type('Grün');
  await player.keys('Control+a Control+c End Control+v Enter');
  assert.match(await player.notice(), /^Downloaded GrünGrün\.town$/);
});

playInChromium('an input method\'s text arrives once, when it is complete', async (player) => {
  await player.open('?frames=0');
  await player.keys('Control+s Control+a');
  const protocol = await player.page.createCDPSession();
  for (const [draft, text] of [['´', 'é'], ['まち', '町']]) {
    await protocol.send('Input.imeSetComposition',
      { text: draft, selectionStart: 1, selectionEnd: 1 });
    await protocol.send('Input.insertText', { text });
  }
  await player.keys('Enter');
  assert.match(await player.notice(), /^Downloaded é町\.town$/);
});

play('a paused page asks for no pictures, and a hidden one stands still', async (player) => {
  await player.open('?frames=0');
  await player.settle();
  await sleep(100);
  const requests = await player.page.evaluate(async () => {
    const request = requestAnimationFrame;
    let count = 0;
    window.requestAnimationFrame = (callback) => ++count && request(callback);
    await new Promise((resolve) => setTimeout(resolve, 600));
    return count;
  });
  assert.equal(requests, 0);

  await player.keys('v s');
  const other = await player.page.browserContext().newPage();
  await other.bringToFront();
  await player.page.waitForFunction(() => document.hidden, { polling: 20 });
  const title = await player.page.title();
  await sleep(600);
  assert.equal(await player.page.title(), title);
  await other.close();
  await player.page.bringToFront();
  await player.page.waitForFunction((old) => document.title !== old, {}, title);
});

playInChromium('a hidden tab runs no script, although a job is waiting', async (player) => {
  await player.open('?scenario=school&frames=0');
  await player.keys('k');
  await player.click('RESULTS_KEEP');
  await player.keys('s');
  await player.click('RESULTS_COMPARE');
  const other = await player.page.browserContext().newPage();
  await other.bringToFront();
  await player.page.waitForFunction(() => document.hidden, { polling: 20 });
  await sleep(1500); // for timers that were set before
  const before = await player.page.metrics();
  await sleep(1000);
  assert.equal((await player.page.metrics()).ScriptDuration, before.ScriptDuration);
  await other.close();
});

play('running out of memory is an error like any other', async (player) => {
  await player.open('?frames=0');
  await player.page.evaluate(() => {
    WebAssembly.Memory.prototype.grow = () => {
      throw new RangeError('no more memory');
    };
  });
  const huge = '[generate]\nkind = field\nwidth = 4000\nheight = 4000\n';
  await player.openFile('huge.town', Buffer.from(huge));
  assert.match(await player.notice(), /out of memory/);
  await player.keys('n');
  await player.titleMatches(/ town .* frame 1$/);
});

play('it says so after a crash, and without WebAssembly', async (player) => {
  await player.open();
  await player.page.evaluate(() => {
    CanvasRenderingContext2D.prototype.putImageData = () => {
      throw new Error('broken');
    };
  });
  await player.page.waitForSelector('#failed', { visible: true });
  assert.match(await player.message(), /^Gridtown cannot go on/);

  await player.page.evaluateOnNewDocument(() => Reflect.deleteProperty(globalThis, 'WebAssembly'));
  await player.page.goto(`${FILE_ADDRESS}?lang=en`);
  await player.page.waitForSelector('#unsupported', { visible: true });
  assert.match(await player.message(), /^Gridtown needs WebAssembly.*Gridtown braucht Web/s);
  player.errors.length = 0; // the crash
});

play('the notices open and close, and the keys work again', async (player) => {
  await player.open('?frames=0');
  await player.page.click('#notices summary');
  await player.page.waitForSelector('#notices pre', { visible: true });
  assert.match(await player.page.$eval('#notices pre', (notices) => notices.innerText),
    /mini-gmp.*GNU LESSER GENERAL PUBLIC LICENSE/s);
  await player.page.mouse.click(20, 300);
  await player.page.waitForSelector('#notices:not([open])');
  await player.page.waitForFunction(() => document.activeElement !== document.body
    && !document.activeElement?.closest('#notices')); // `toggle` comes a moment later
  await player.keys('n');
  await player.titleMatches(/frame 1$/);
});
