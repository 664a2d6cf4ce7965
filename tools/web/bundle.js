// bundle.js FOLDER LICENSE...: puts src/web/page and the program in FOLDER into one gridtown.html.
import { createHash } from 'node:crypto';
import { readFileSync, renameSync, writeFileSync } from 'node:fs';

const [folder, ...licenses] = process.argv.slice(2);

/** @param {string} path */
const read = (path) => readFileSync(path, 'utf8');

/** @type {Set<string>} */
const included = new Set();

/**
 * A module's text after those that it imports. All come to share one scope.
 * @param {string} name
 * @returns {string}
 */
function withImports(name) {
  if (included.has(name)) {
    return '';
  }
  included.add(name);
  const imports = /^import \{[^}]*\} from '\.\/(.*)';\n/gm;
  const text = read(`src/web/page/${name}`);
  const earlier = [...text.matchAll(imports)].map((match) => withImports(match[1]));
  return earlier.join('') + text.replace(imports, '').replace(/^export /gm, '');
}

/** @param {string} text */
const hashOf = (text) => `'sha256-${createHash('sha256').update(text).digest('base64')}'`;

const script = read(`${folder}/runtime.js`) + withImports('start.js');
const style = read('src/web/page/page.css');
const notices = ['src/web/page/notices.txt', ...licenses].map(read).join('\n\n');

/** @type {Record<string, string>} */
const parts = {
  // Nothing may be fetched or sent, and only this script and this style count.
  policy: `default-src 'none'; script-src ${hashOf(script)} 'wasm-unsafe-eval'; `
    + `style-src ${hashOf(style)}; img-src data:; base-uri 'none'; form-action 'none'`,
  icon: `data:image/svg+xml;base64,${readFileSync('assets/desktop/gridtown.svg', 'base64')}`,
  notices: notices.replaceAll('&', '&amp;').replaceAll('<', '&lt;'),
  program: readFileSync(`${folder}/gridtown.wasm`, 'base64'),
  script,
  style,
};

const page = read('src/web/page/page.html').replace(/\{\{(\w+)\}\}/g, (_, name) => parts[name]);
writeFileSync(`${folder}/gridtown.part`, page);
renameSync(`${folder}/gridtown.part`, `${folder}/gridtown.html`);
