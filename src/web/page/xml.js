// Parses XML for src/platform/web/xml.c, which describes the list.
import { copyToProgram, intsAt, textAt } from './program.js';

/** @type {(text: Pointer, line: Pointer) => Pointer} */
export function listElements(text, line) {
  const parsed = new DOMParser().parseFromString(textAt(text), 'application/xml');
  const mistake = parsed.querySelector('parsererror');
  if (mistake) {
    // Each browser words it in its own way, and in the user's language.
    intsAt(line, 1)[0] = Number(/\s(\d+)\D+\d/.exec(mistake.textContent ?? '')?.[1]) || 1;
    return 0;
  }
  const texts = [];
  const waiting = [{ node: /** @type {Element} */ (parsed.documentElement), depth: 0 }];
  for (let next; (next = waiting.pop());) {
    const { node, depth } = next;
    let entry = `${depth}\0${node.tagName}\0`;
    for (const name of node.getAttributeNames()) {
      entry += `${name}\0${node.getAttribute(name)}\0`;
    }
    texts.push(entry);
    for (let child = node.lastElementChild; child; child = child.previousElementSibling) {
      waiting.push({ node: child, depth: depth + 1 });
    }
  }
  return copyToProgram(new TextEncoder().encode(`${texts.join('\0')}\0\0`));
}
