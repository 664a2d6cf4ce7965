/* The notes on the scene on top: a badge in the top bar, and a card that shows one at a time. */
#ifndef VIEW_NOTES_CARD_H
#define VIEW_NOTES_CARD_H

#include "base/notes.h"
#include "view/ui.h"

/* Zeroed, there are no notes. */
typedef struct NotesCard {
    Notes notes;
    size_t index; /* of the one on the card */
    size_t read;  /* how many there were when the card was put away; it opens for any more */
} NotesCard;

static inline bool notes_card_is_open(const NotesCard *card) {
    return card->notes.count > card->read;
}

/* Cuts the badge off the right of `bar`, if there are notes. */
void notes_badge_draw(const NotesCard *card, Ui *ui, Rect *bar);

/* Cuts the card off the top or the bottom of `area`, if it is open. */
void notes_card_draw(const NotesCard *card, Ui *ui, Rect *area, bool at_bottom);

#endif
