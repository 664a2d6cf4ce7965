// What a screen reader gets.
import assert from 'node:assert/strict';
import { suite } from './suite.js';

/** @import { Player } from './player.js' */

const { play, playInChromium } = suite();

/** @type {(player: Player, line: RegExp) => Promise<unknown>} */
const hears = (player, line) => player.page.waitForFunction(
  (source) => [...document.querySelectorAll('#news p')]
    .some((paragraph) => new RegExp(source).test(paragraph.textContent ?? '')),
  { polling: 50 }, line.source);

play('the state and the results are announced', async (player) => {
  await player.page.setViewport({ width: 470, height: 340 }); // which is quicker
  await player.open('?scenario=school&frames=9999');
  await hears(player, /^Everyone is out after [\d.]+ s$/);
  await player.keys('k');
  await player.click('RESULTS_KEEP');
  await player.click('RESULTS_COMPARE');
  await hears(player, /ime until everyone is out/);
  await player.open('?scenario=challenge-doors&frames=9999');
  await hears(player, /^Stars: 0 of 3\./);
  await player.open('?scenario=craps&frames=0');
  await hears(player, /^The games say: Undecided$/);
  await player.keys('3 Shift+R');
  await hears(player, /^(.*Rock.*|Both chose the same): .* [01] : [01]$/);
  await player.open('?lang=de&seed=x&frames=0');
  await hears(player, /^Stadt: Pause$/);
  await hears(player, /^In der Adresse der Seite: /);
});

play('a running town is announced once', async (player) => {
  await player.open();
  await hears(player, /^Town: Running$/);
  const changes = await player.page.$eval('#news', (news) => new Promise((resolve) => {
    new MutationObserver(() => resolve('some')).observe(news, { childList: true, subtree: true });
    setTimeout(resolve, 1000, 'none');
  }));
  assert.equal(changes, 'none');
});

playInChromium('the summary can be read, but is not read out', async (player) => {
  await player.open('?frames=3');
  await hears(player, /^Town: Paused$/);
  const protocol = await player.page.createCDPSession();
  const { nodes } = await protocol.send('Accessibility.getFullAXTree');
  /** @param {string} words */
  const livenessAround = (words) => {
    let node = nodes.find((each) => each.role?.value === 'StaticText'
      && each.name?.value.includes(words));
    assert.ok(node && !node.ignored, words);
    for (; node; node = nodes.find((each) => each.nodeId === node?.parentId)) {
      const live = node.properties?.find(({ name }) => name === 'live');
      if (live) {
        return live.value.value;
      }
    }
    return 'off';
  };
  assert.equal(livenessAround('Town: Paused'), 'polite');
  assert.equal(livenessAround('"frames": 3'), 'off');
  const keyboard = nodes.find((each) => each.role?.value === 'textbox');
  assert.match(keyboard?.description?.value, /Shift\+Tab leaves Gridtown\.$/);
});

play('the keyboard can leave, and come back', async (player) => {
  await player.open('?frames=0');
  await player.keys('Shift+Tab');
  assert.equal(await player.page.evaluate(() => document.activeElement?.tagName), 'SUMMARY');
  await player.keys('Tab n');
  await player.titleMatches(/world .* frame 1$/);
});
