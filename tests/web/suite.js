// Gives a file of tests one browser, and each test its own tab, storage and downloads.
import assert from 'node:assert/strict';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { after, before, test } from 'node:test';
import { isFirefox, launch } from '../../tools/web/browser.js';
import { Player } from './player.js';

/** @typedef {(player: Player) => Promise<void>} Body */

export function suite(language = 'en-US') {
  /** @type {import('../../tools/web/browser.js').Browser} */
  let browser;
  before(async () => {
    browser = await launch(language);
  });
  after(() => browser.close());

  /** @type {(name: string, body: Body, skip?: string | false) => unknown} */
  const play = (name, body, skip) => test(name, { skip }, async () => {
    const downloadPath = mkdtempSync(`${tmpdir()}/gridtown-downloads-`);
    const profile = await browser.createBrowserContext(
      { downloadBehavior: { policy: 'allow', downloadPath } });
    const player = await Player.create(profile);
    if (!isFirefox) {
      // In a profile that is not stored, Chromium tells a page only the first language.
      const session = await player.page.createCDPSession();
      await session.send('Emulation.setUserAgentOverride',
        { userAgent: await browser.userAgent(), acceptLanguage: language });
    }
    player.downloads = downloadPath;
    try {
      await body(player);
      assert.deepEqual(player.errors, []);
    } finally {
      await profile.close();
      rmSync(downloadPath, { recursive: true });
    }
  });

  /** @type {(name: string, body: Body) => unknown} */
  const playInChromium = (name, body) => play(name, body, isFirefox && 'only in Chromium');
  return { play, playInChromium };
}
