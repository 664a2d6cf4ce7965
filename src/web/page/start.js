// Loads the program, gives it the page's functions, and calls its main.
import { encodePng, HOME, openFiles, pictureSize, readPicture } from './files.js';
import { drawGlyph, glyphAdvance, glyphBox } from './glyphs.js';
import { copyText, listen } from './input.js';
import { drawNow, startLoop, wakeJobs } from './loop.js';
import { loadProgram, program, runtime, textAt } from './program.js';
import {
  announce, element, showLanguage, showMessage, showPicture, showSummary, showTitle,
} from './screen.js';

/** What C declares with FROM_PAGE. */
const pageFunctions = {
  copyText, drawGlyph, encodePng, glyphAdvance, glyphBox, pictureSize, readPicture, showPicture,
  showSummary, showTitle, startLoop, wakeJobs,
  announce,
  showEnd: () => showMessage('ended'),
  showFailure: (/** @type {Pointer} */ reason) => showMessage('failed', textAt(reason)),
  showLanguage: (/** @type {number} */ language) => showLanguage(['en', 'de'][language]),
};

function describe() {
  drawNow();
  const json = program.describe();
  const description = JSON.parse(textAt(json));
  program.free(json);
  return description;
}

async function start() {
  showLanguage(navigator.language); // until the program has chosen
  const environment = { HOME, LANGUAGE: navigator.languages.join(':') };
  try {
    await loadProgram(element('program').textContent ?? '', pageFunctions, environment);
  } catch (error) {
    if (typeof WebAssembly === 'undefined' || error instanceof WebAssembly.CompileError) {
      showMessage('unsupported');
    }
    throw error;
  }
  runtime.FS.chdir(HOME);
  const options = [...new URLSearchParams(location.search)];
  runtime.callMain(options.map(([key, value]) => `${key}=${value}`));
  listen();
  globalThis.gridtown = { describe, open: openFiles, read: (path) => runtime.FS.readFile(path) };
}

start().catch((error) => showMessage('failed', String(error)));
