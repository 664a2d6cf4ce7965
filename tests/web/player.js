// The page in a real browser, played through its real input. As in tests/support/player.h, a
// control is found by its name, which is its Action.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync, statSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { numberOf } from './names.js';

/** @import { Browser, Key, Page } from '../../tools/web/browser.js' */

export const PAGE_PATH = process.env.GRIDTOWN_PAGE ?? 'build/web/gridtown.html';
export const FILE_ADDRESS = pathToFileURL(PAGE_PATH).href;

/**
 * What the native program prints.
 * @param {string[]} words
 */
export function native(...words) {
  const program = process.env.GRIDTOWN ?? 'build/gridtown';
  return execFileSync(program, words, { encoding: 'utf8', stdio: 'pipe' });
}

export class Player {
  /** @param {Page} page */
  constructor(page) {
    this.page = page;
    this.downloads = ''; // the folder
    /** @type {Awaited<ReturnType<Page['createCDPSession']>> | undefined} set by useTouch */
    this.screen = undefined;
    /** @type {string[]} what the page has thrown, or has written to the console as an error */
    this.errors = [];
    page.on('pageerror', (error) => this.errors.push(String(error)));
    page.on('console', (line) => line.type() === 'error' && this.errors.push(line.text()));
  }

  /** @param {Pick<Browser, 'newPage'>} browser */
  static async create(browser) {
    const page = await browser.newPage();
    await page.setViewport({ width: 1280, height: 720 });
    return new Player(page);
  }

  /**
   * From here on it taps, drags and scrolls with a finger. Only in Chromium, and before `open`.
   * @type {(width: number, height: number, deviceScaleFactor: number) => Promise<void>}
   */
  useTouch = async (width, height, deviceScaleFactor) => {
    await this.page.setViewport(
      { width, height, deviceScaleFactor, hasTouch: true, isMobile: true });
    this.screen ??= await this.page.createCDPSession();
  };

  /**
   * Puts fingers down, moves them, and lifts them.
   * @param {[number, number][][]} stages each has a point for every finger that is down
   */
  async touch(...stages) {
    for (const [i, points] of [...stages, []].entries()) {
      const added = points.length > (stages[i - 1]?.length ?? 0);
      await this.screen?.send('Input.dispatchTouchEvent', {
        type: added ? 'touchStart' : points.length ? 'touchMove' : 'touchEnd',
        touchPoints: points.map(([x, y], id) => ({ x, y, id })),
      });
    }
  }

  /** Waits for the first picture. */
  async open(query = '', address = FILE_ADDRESS) {
    await this.page.goto(address + query);
    await this.page.waitForFunction(() => document.title !== 'Gridtown'
      || document.querySelector('.message:not([hidden])'));
    assert.equal(await this.message(), '');
  }

  /** The page's own message, or ''. */
  message() {
    return this.page.$$eval('.message[id]:not([hidden])', (shown) => shown
      .map((message) => /** @type {HTMLElement} */ (message).innerText).join());
  }

  describe() {
    return this.page.evaluate(() => gridtown.describe());
  }

  async notice() {
    return (await this.describe()).notice;
  }

  /** Waits until no job is left and nothing moves. */
  async settle() {
    await this.page.waitForFunction(() => gridtown.describe().activity === 'still',
      { polling: 50, timeout: 60000 });
  }

  /** Waits for a pause, and returns the summary as it is printed. */
  async summary() {
    await this.describe();
    const text = await this.page.waitForFunction(
      () => document.getElementById('summary')?.textContent, { polling: 20 });
    return String(await text.jsonValue());
  }

  /** @param {RegExp} pattern */
  async titleMatches(pattern) {
    await this.describe();
    assert.match(await this.page.title(), pattern);
  }

  /** @param {string} keys by the browser's names, such as "s Control+z Escape" */
  async keys(keys) {
    for (const chord of keys.split(' ')) {
      const parts = /** @type {Key[]} */ (chord.split('+'));
      for (const key of parts) {
        await this.page.keyboard.down(key);
      }
      for (const key of parts.reverse()) {
        await this.page.keyboard.up(key);
      }
    }
  }

  /**
   * The point of the page at so much of the rectangle's width and height.
   * @param {Rect} rect
   */
  async pointIn(rect, across = 0.5, down = 0.5) {
    const ratio = await this.page.evaluate(() => devicePixelRatio);
    return /** @type {[number, number]} */ (
      [(rect.x + rect.width * across) / ratio, (rect.y + rect.height * down) / ratio]);
  }

  /**
   * The controls of that name whose middle nothing covers.
   * @param {string} name
   * @param {string | number} value
   */
  async all(name, value = 0) {
    const { controls } = await this.describe();
    return controls.filter((each) => each.id === numberOf(name) && each.value === numberOf(value));
  }

  /**
   * The first of those, after scrolling to it.
   * @param {string} name
   * @param {string | number} value
   */
  async find(name, value = 0) {
    const NOTCH = 120;
    const MAX_NOTCHES = 200;
    let [found] = await this.all(name, value);
    const panes = (await this.describe()).controls.flatMap(({ pane }) => pane ?? []);
    for (const pane of new Map(panes.map((rect) => [`${rect.x} ${rect.y}`, rect])).values()) {
      for (let step = 0; !found && step < MAX_NOTCHES; step += 2) {
        const [x, y] = await this.pointIn(pane, 0.5, 0.5);
        const distance = NOTCH * (step ? 2 : -MAX_NOTCHES);
        if (this.screen) {
          await this.drag([x, y], [x, y - distance / 4]);
        } else {
          await this.page.mouse.move(x, y);
          await this.page.mouse.wheel({ deltaY: distance });
        }
        await this.page.evaluate(() => new Promise(requestAnimationFrame));
        [found] = await this.all(name, value);
      }
    }
    assert.ok(found, `there is no control ${name} ${value}`);
    return found.rect;
  }

  /**
   * @param {string} name
   * @param {string | number} value
   */
  async click(name, value = 0) {
    const point = await this.pointIn(await this.find(name, value));
    await (this.screen ? this.touch([point]) : this.page.mouse.click(...point));
  }

  /**
   * @param {[number, number]} from
   * @param {[number, number]} to
   */
  async drag(from, to) {
    if (this.screen) {
      await (from.join() === to.join() ? this.touch([from]) : this.touch([from], [to]));
      return;
    }
    await this.page.mouse.move(...from);
    await this.page.mouse.down();
    await this.page.mouse.move(...to, { steps: 4 });
    await this.page.mouse.up();
  }

  /**
   * @param {string} name
   * @param {Buffer} bytes
   */
  openFile(name, bytes) {
    return this.page.evaluate((fileName, base64) => gridtown.open(
      [new File([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))], fileName)],
    ), name, bytes.toString('base64'));
  }

  /**
   * Waits for a download.
   * @param {string} name
   */
  async readFile(name) {
    const path = `${this.downloads}/${name}`;
    for (let tries = 0; tries < 500 && !statSync(path, { throwIfNoEntry: false })?.size; tries++) {
      await new Promise((resolve) => setTimeout(resolve, 20));
    }
    return readFileSync(path);
  }

  /**
   * Does something, and tells how smoothly the page ran meanwhile.
   * @param {() => Promise<unknown>} action
   */
  async timePictures(action) {
    const times = await this.page.evaluateHandle(() => {
      const list = [performance.now()];
      (function note() {
        list.push(performance.now());
        if (list[0]) {
          requestAnimationFrame(note);
        }
      })();
      return list;
    });
    await action();
    const noted = await times.evaluate((list) => list.splice(0, list.length, 0));
    const seconds = (noted[noted.length - 1] - noted[0]) / 1000;
    const longestPause = Math.max(...noted.slice(1).map((time, i) => time - noted[i]));
    return { seconds, perSecond: (noted.length - 2) / seconds, longestPause };
  }
}
