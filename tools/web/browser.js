// Starts the system's browser that GRIDTOWN_BROWSER names: chromium or firefox.
import { execFileSync } from 'node:child_process';
import puppeteer from 'puppeteer-core';

/** @typedef {import('puppeteer-core').Browser} Browser */
/** @typedef {import('puppeteer-core').Page} Page */
/** @typedef {import('puppeteer-core').KeyInput} Key */

export const isFirefox = process.env.GRIDTOWN_BROWSER === 'firefox';

/** @param {string[]} names */
function findProgram(...names) {
  const script = names.map((name) => `command -v ${name}`).join(' || ');
  return execFileSync('sh', ['-c', script], { encoding: 'utf8' }).trim();
}

export function launch(language = 'en-US') {
  return puppeteer.launch(isFirefox ? {
    browser: 'firefox',
    executablePath: findProgram('firefox-esr', 'firefox'),
    extraPrefsFirefox: { 'intl.accept_languages': language },
  } : {
    executablePath: findProgram('chromium'),
    args: [
      '--disable-gpu', '--disable-quic', '--no-first-run', '--disable-background-networking',
      '--disable-component-update', '--disable-sync', `--accept-lang=${language}`,
      // Each window would load the address bar's popups, which takes as long as loading the page.
      '--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess',
      ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
    ],
  });
}
