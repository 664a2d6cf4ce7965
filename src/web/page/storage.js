// Keeps the program's data folder in localStorage, which all tabs share. Unlike IndexedDB it writes
// at once, even while a tab closes. An item is named by a path, and holds the files there as JSON.
import { program, runtime, textAt, withText } from './program.js';
import { guarded } from './screen.js';

const DATA_FOLDER = '/gridtown/';
const TAB_FOLDER = '/tab'; // is in sessionStorage, which each tab has to itself
const OWN_FOLDER = 'gridtown folder'; // likewise: where this tab's autosave writes
const LOCK_PREFIX = 'gridtown lock '; // and a path; the item holds its owner
const [STORAGE_FINE, STORAGE_FULL, STORAGE_FORBIDDEN] = [0, 1, 2];

const thisTab = `gridtown ${Math.random()}`;

/** @type {Set<string>} the files in memory that stand for items */
const mirrored = new Set();

/** @type {Map<number, string>} this tab's, by their numbers */
const heldLocks = new Map();
let locksTaken = 0;

/**
 * Where storage is forbidden, even naming it throws. It counts as empty, and storeData tells.
 * @template T
 * @param {() => T} use
 */
function tryStorage(use) {
  try {
    return use();
  } catch {
    return undefined;
  }
}

/** @param {string} prefix */
function itemsUnder(prefix) {
  const items = tryStorage(() => Object.entries(localStorage)) ?? [];
  return items.filter(([key]) => key.startsWith(prefix));
}

/** @param {string | null} item */
function unpackItem(item) {
  for (const [path, text] of Object.entries(JSON.parse(item ?? '{}'))) {
    runtime.FS.mkdirTree(path.slice(0, path.lastIndexOf('/')));
    runtime.FS.writeFile(path, new TextEncoder().encode(text));
    mirrored.add(path);
  }
}

export function loadData() {
  mirrored.forEach((path) => tryStorage(() => runtime.FS.unlink(path)));
  mirrored.clear();
  itemsUnder(DATA_FOLDER).forEach(([, item]) => tryStorage(() => unpackItem(item)));
  tryStorage(() => unpackItem(sessionStorage.getItem(TAB_FOLDER)));
}

/**
 * @param {string} path
 * @returns {string[]} the file itself, or those in the folder
 */
function filesAt(path) {
  const { object } = runtime.FS.analyzePath(path);
  if (!object?.isFolder) {
    return object ? [path] : [];
  }
  return runtime.FS.readdir(path).filter((name) => name[0] !== '.')
    .map((name) => `${path}/${name}`);
}

/** @param {Pointer} pointer */
export function storeData(pointer) {
  const path = textAt(pointer);
  const files = filesAt(path);
  const texts = files.map((file) => [file, new TextDecoder().decode(runtime.FS.readFile(file))]);
  files.forEach((file) => mirrored.add(file));
  try {
    const storage = path === TAB_FOLDER ? sessionStorage : localStorage;
    if (files.length === 0) {
      storage.removeItem(path);
    } else {
      storage.setItem(path, JSON.stringify(Object.fromEntries(texts)));
    }
    if (files.length > 0 && [...heldLocks.values()].some((lock) => lock.startsWith(`${path}/`))) {
      sessionStorage.setItem(OWN_FOLDER, path);
    }
    return STORAGE_FINE;
  } catch (error) {
    const isFull = /** @type {Error} */ (error).name === 'QuotaExceededError';
    return files.length === 0 ? STORAGE_FINE : isFull ? STORAGE_FULL : STORAGE_FORBIDDEN;
  }
}

/**
 * It works in a full storage too, or nothing could be discarded to make room.
 * @param {Pointer} pointer
 */
export function takeLock(pointer) {
  const path = textAt(pointer);
  const owner = tryStorage(() => localStorage.getItem(LOCK_PREFIX + path));
  if ([...heldLocks.values()].includes(path) || owner) {
    return -1;
  }
  tryStorage(() => localStorage.setItem(LOCK_PREFIX + path, thisTab));
  heldLocks.set(locksTaken, path);
  return locksTaken++;
}

/** @param {number} number */
export function releaseLock(number) {
  tryStorage(() => localStorage.removeItem(LOCK_PREFIX + heldLocks.get(number)));
  heldLocks.delete(number);
}

/**
 * A tab that has crashed has left its items. So each holds a Web Lock of its own name, which the
 * browser takes back however the tab ends. Those are too slow to be asked for from C.
 */
async function breakStaleLocks() {
  await new Promise((resolve, reject) => {
    navigator.locks.request(thisTab, () => new Promise(resolve)).catch(reject);
  });
  const items = itemsUnder(LOCK_PREFIX);
  const { held } = await navigator.locks.query();
  items.filter(([, owner]) => !held?.some((lock) => lock.name === owner))
    .forEach(([key]) => localStorage.removeItem(key));
}

/** Call it before the program starts. A page on plain http has no Web Locks. */
export const prepareStorage = () => breakStaleLocks().catch(() => {});

/** Call it just after the program has started. */
export function keepWork() {
  const [visit] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType('navigation'));
  if (visit.type === 'navigate') { // to another address, and neither a reload nor a way back
    tryStorage(() => [TAB_FOLDER, OWN_FOLDER].forEach((key) => sessionStorage.removeItem(key)));
  }
  const ownFolder = tryStorage(() => sessionStorage.getItem(OWN_FOLDER));
  guarded(() => withText(ownFolder ?? '', program.resume));

  const keep = (/** @type {boolean} */ isClosing) => guarded(() => program.keep(isClosing));
  document.addEventListener('visibilitychange', () => document.hidden && keep(false));
  addEventListener('beforeunload', (event) => keep(true) === 0 && event.preventDefault());
  addEventListener('pagehide', () => {
    keep(true);
    heldLocks.forEach((_, number) => releaseLock(number));
  });
  // Woken from the back button's cache, it has no locks any more.
  addEventListener('pageshow', (event) => event.persisted && location.reload());
}
