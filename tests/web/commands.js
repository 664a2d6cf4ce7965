// The page's code, run by Node.js behind the command line, prints what the native program prints.
// This covers what a page has no words for: exact fractions, sweeps, and old recordings.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, resolve } from 'node:path';
import { test } from 'node:test';
import { native, PAGE_PATH } from './player.js';

const folder = resolve(dirname(PAGE_PATH));
const makeRuntime = createRequire(import.meta.url)(`${folder}/commands.cjs`);
const module = new WebAssembly.Module(readFileSync(`${folder}/commands.wasm`));
const games = readdirSync('assets/dice').map((name) => name.replace('.dice', ''));

/** No command here needs a browser or a job. */
const absent = new Proxy({}, { get: (_, name) => () => assert.fail(`${String(name)} was called`) });

/**
 * With the files of the current folder.
 * @param {string[]} words
 */
async function inWebAssembly(words) {
  let printed = '';
  /** @type {Runtime} */
  const runtime = await makeRuntime({
    /** @type {(imports: WebAssembly.Imports, done: (made: object) => void) => object} */
    instantiateWasm(imports, done) {
      WebAssembly.instantiate(module, { ...imports, page: absent, asyncify: absent }).then(done);
      return {};
    },
    print: (/** @type {string} */ line) => printed += `${line}\n`,
    printErr() {},
    quit() {},
  });
  for (const file of readdirSync('.', { withFileTypes: true }).filter((each) => each.isFile())) {
    runtime.FS.writeFile(file.name, readFileSync(file.name));
  }
  runtime.callMain([...words]);
  return printed;
}

/** @param {string[]} commands */
async function compare(commands) {
  assert.ok(commands.length > 0);
  for (const command of commands) {
    const words = command.replace('format-1/', '').split(' ');
    assert.equal(await inWebAssembly(words), native(...words), command);
  }
}

/** @param {string} path */
const listedIn = (path) => readFileSync(path, 'utf8').match(/(?<=^gridtown ).*(?= =>)/gm) ?? [];

process.chdir('tests/stored/format-1');

test('all pinned runs', () => compare(listedIn('../pinned.txt')));
test('the stored files', () => compare(listedIn('answers.txt')));
test('exact answers', () => compare(games.map((game) => `dice ${game} --exact --games 9 --json`)));
test('fair values', () => {
  const asked = ['wheel --fair price', 'demere --fair throws', 'chuckaluck --fair stake'];
  return compare(asked.map((game) => `dice ${game} --games 9 --json`));
});
test('a sweep', () => compare(['sweep school bottleneck --seeds 3 --frames 50 --json']));
test('the stored recordings', async () => {
  for (const next of ['runs', '../../format-2']) {
    process.chdir(next);
    const names = readdirSync('.').filter((name) => name.endsWith('.run'));
    await compare(names.map((name) => `${name} --headless --json`));
  }
});
