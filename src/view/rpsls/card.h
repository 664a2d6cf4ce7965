/* The card of the rock-paper-scissors-lizard-Spock scene. */
#ifndef VIEW_RPSLS_CARD_H
#define VIEW_RPSLS_CARD_H

#include "rpsls/habits.h"
#include "rpsls/match.h"
#include "rpsls/tournament.h"
#include "view/ui.h"

typedef enum RpslsPage { PAGE_MATCH, PAGE_OPPONENTS, PAGE_TOURNAMENT, RPSLS_PAGES } RpslsPage;

/* The choices of "best of". The last is 0, for no end. */
enum { RPSLS_LENGTHS = 5 };
extern const int rpsls_lengths[RPSLS_LENGTHS];

/* The tournament of the ladder and the scene's script so far. It is a copy, because a job has the
 * tournament. */
typedef struct CrossTable {
    TournamentPlan plan;
    size_t count;
    const BotKind *kinds[MAX_ENTRANTS];
    Message forfeit; /* why the script, which is the last, is out; or empty */
    int64_t matches_done, matches_planned;
    size_t order[MAX_ENTRANTS]; /* the best first */
    MatchScore results[MAX_ENTRANTS][MAX_ENTRANTS], overall[MAX_ENTRANTS];
} CrossTable;

typedef struct RpslsCard {
    const RpslsMatch *state;
    float phase; /* of the newest round's reveal, 0 to 1 */
    RpslsPage page;
    bool over;                 /* the match has ended, by its rules or by choice */
    Habits habits[2];          /* by RpslsPlayer, once it is over */
    bool beaten[MAX_ENTRANTS]; /* by rung */
    const CrossTable *table;   /* needed on its page only */
} RpslsCard;

/* Returns the room left for the sequence's field, which has no width on a page without it. */
Rect rpsls_card_draw(Ui *ui, Rect area, const RpslsCard *card);

/* Where a bot is on the ladder. A person (NULL) comes after the last, and then any script. */
size_t rpsls_rung(const BotKind *kind);

/* Whether the hands come from a sequence or two bots, rather than from the keyboard. */
static inline bool rpsls_is_watched(const RpslsMatch *state) {
    return state->sequence[0] || state->kinds[RPSLS_A];
}

#endif
