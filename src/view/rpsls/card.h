/* The card of the rock-paper-scissors-lizard-Spock scene. */
#ifndef VIEW_RPSLS_CARD_H
#define VIEW_RPSLS_CARD_H

#include "rpsls/habits.h"
#include "rpsls/tournament.h"
#include "run/models/rpsls.h"
#include "view/ui.h"

typedef enum RpslsPage { PAGE_MATCH, PAGE_OPPONENTS, PAGE_TOURNAMENT, RPSLS_PAGES } RpslsPage;

/* What the card's controls ask for. The comments say what the action's value is. */
typedef enum RpslsControl {
    CONTROL_THROW,         /* the symbol */
    CONTROL_PAGE,          /* an RpslsPage */
    CONTROL_OPPONENT,      /* a rung of the ladder; one past the last for a second person */
    CONTROL_NEXT_OPPONENT, /* 1 or -1 */
    CONTROL_BEST_OF,       /* one of rpsls_lengths */
    CONTROL_NEXT_LENGTH,   /* 1 or -1 */
    CONTROL_WATCH,         /* A's rung times MAX_ENTRANTS, plus B's */
    CONTROL_NEW_MATCH,
    CONTROL_END_MATCH,
    CONTROL_COPY,
    CONTROL_EDIT_SEQUENCE,
    CONTROL_PASTE_SEQUENCE,
    CONTROL_RUN_SEQUENCE,
} RpslsControl;

/* The choices of "best of". The last is 0, for no end. */
enum { RPSLS_LENGTHS = 5 };
extern const int rpsls_lengths[RPSLS_LENGTHS];

typedef struct RpslsCard {
    const RpslsState *state;
    float phase;      /* of the newest round's reveal, 0 to 1 */
    int first_action; /* a control's action is this plus its RpslsControl */
    RpslsPage page;
    bool over;                    /* the match has ended, by its rules or by choice */
    Habits habits[2];             /* by RpslsPlayer, once it is over */
    bool beaten[MAX_ENTRANTS];    /* by rung */
    const Tournament *tournament; /* of the ladder; needed on its page only */
    TournamentPlan plan;
} RpslsCard;

/* Returns the room left for the sequence's field, which has no width on a page without it. */
Rect rpsls_card_draw(Ui *ui, Rect area, const RpslsCard *card);

/* Where a bot is on the ladder. A person (NULL) comes after the last. */
size_t rpsls_rung(const BotKind *kind);

/* Whether the hands come from a sequence or two bots, rather than from the keyboard. */
static inline bool rpsls_is_watched(const RpslsState *state) {
    return state->sequence[0] || state->kinds[RPSLS_A];
}

#endif
