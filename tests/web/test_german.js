import assert from 'node:assert/strict';
import { suite } from './suite.js';

const { play } = suite('fr-CH,de-CH,en');

play('it speaks the first of the browser\'s languages that it knows, or the address\'s',
  async (player) => {
    const cases = [['', 'de', 'ganze Zahl'], ['&lang=en', 'en', 'whole number']];
    for (const [query, language, words] of cases) {
      await player.open(`?seed=x${query}`);
      assert.match(await player.notice(), new RegExp(words));
      assert.equal(await player.page.evaluate(() => document.documentElement.lang), language);
    }
  });
