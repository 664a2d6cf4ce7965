// The numbers of the enums in C's headers, so that a test can call a control by its Action's name.
import { readdirSync, readFileSync } from 'node:fs';

/** @type {Map<string, string>} each name's value, as a sum of numbers and other names */
const sums = new Map();

for (const path of readdirSync('src', { recursive: true, encoding: 'utf8' })) {
  const text = /\.[ch]$/.test(path) ? readFileSync(`src/${path}`, 'utf8') : '';
  for (const [, body] of text.replace(/\/\*.*?\*\//gs, '').matchAll(/\benum \w* ?\{(.*?)\}/gs)) {
    let next = '0';
    for (const entry of body.split(',')) {
      const [name, value] = entry.split('=').map((part) => part.trim());
      if (path.endsWith('.h') || !sums.has(name)) {
        sums.set(name, value ?? next);
      }
      next = `${name} + 1`;
    }
  }
}

/**
 * @param {string | number} name
 * @returns {number}
 */
export function numberOf(name) {
  if (Number.isInteger(Number(name))) {
    return Number(name);
  }
  const sum = sums.get(String(name).trim());
  if (!sum) {
    throw new Error(`no enum in src/ has ${name}`);
  }
  return sum.split('+').reduce((total, term) => total + numberOf(term), 0);
}
