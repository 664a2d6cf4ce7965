// Lets the program tell the user, in its language, how it went with a file or a link.
import { redraw } from './loop.js';
import { program, withText } from './program.js';
import { guarded } from './screen.js';

/** As in src/web/transfer_news.h. */
export const News = {
  FILE_TOO_LARGE: 0, FILE_UNREADABLE: 1, LINK_DAMAGED: 2, LINK_TOO_LARGE: 3, TOO_LARGE_TO_SHARE: 4,
  NO_COMPRESSION: 5, LINK_COPIED: 6, LINK_NOT_COPIED: 7,
};

/** @param {number} news */
export function tell(news, text = '') {
  guarded(() => withText(text, (pointer) => program.tell(news, pointer)));
  redraw();
}
