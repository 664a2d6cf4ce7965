// Loads the program, gives it the page's functions, and calls its main.
import {
  download, encodePng, HOME, listenForFiles, openFiles, pickFiles, pictureSize, readPicture,
} from './files.js';
import { drawGlyph, glyphAdvance, glyphBox } from './glyphs.js';
import { askToPaste, copyText, listen, showKeyboard } from './input.js';
import { copyAsLink, listenForLinks, showLink } from './links.js';
import { drawNow, startLoop, wakeJobs } from './loop.js';
import { loadProgram, program, runtime, textAt } from './program.js';
import {
  announce, element, showLanguage, showMessage, showPicture, showSummary, showTitle,
} from './screen.js';
import { keepWork, loadData, prepareStorage, releaseLock, storeData, takeLock } from './storage.js';
import { listElements } from './xml.js';

/** What C declares with FROM_PAGE. */
const pageFunctions = {
  download, encodePng, pickFiles, pictureSize, readPicture,
  drawGlyph, glyphAdvance, glyphBox,
  askToPaste, copyText, showKeyboard,
  askForLinks: showLink, copyAsLink, showLink,
  startLoop, wakeJobs,
  announce, showPicture, showSummary, showTitle,
  loadData, releaseLock, storeData, takeLock,
  listElements,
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
  await prepareStorage();
  runtime.FS.chdir(HOME);
  const options = [...new URLSearchParams(location.search)];
  runtime.callMain(options.map(([key, value]) => `${key}=${value}`));
  keepWork();
  listen();
  listenForFiles();
  listenForLinks();
  globalThis.gridtown = { describe, open: openFiles };
}

start().catch((error) => showMessage('failed', String(error)));
