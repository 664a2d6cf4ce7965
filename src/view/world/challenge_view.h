/* What a challenge shows: its Goal page (panel/challenge_page.c), and over the map its offers, its
 * advice and its result (challenge_view.c). All of them draw nothing in any other town. */
#ifndef VIEW_WORLD_CHALLENGE_VIEW_H
#define VIEW_WORLD_CHALLENGE_VIEW_H

#include "run/score.h"
#include "view/ui.h"
#include "view/world/camera.h"
#include "world/challenge/challenge.h"

/* The buttons of a challenge. Their numbers keep clear of the other actions' ids. */
typedef enum ChallengeAction {
    CHALLENGE_LESS = 300, /* for this and the next, the value says which offered setting */
    CHALLENGE_MORE,
    CHALLENGE_WATCH,
    CHALLENGE_FINISH,
    CHALLENGE_AGAIN,
    CHALLENGE_BRUSH, /* a Supply */
    CHALLENGE_SCRIPT,
    CHALLENGE_HINT, /* its number, from 1; or 0 to put it away */
    CHALLENGE_NEXT,
} ChallengeAction;

/* It borrows what it points at. */
typedef struct ChallengeView {
    const Attempt *attempt; /* NULL in any other town, and in a game */
    const World *world;
    Supply in_hand; /* or SUPPLIES */
    int hint;       /* the one that is shown, from 1; or 0 */
    bool has_changes;
    bool is_covered; /* a page has the place of the Goal page */
    bool is_altered; /* it has a name from the path, but is another task */
    bool has_next;
    Score best;
    bool is_new_best;
    double afterglow; /* as in Pace */
} ChallengeView;

/* In seconds: how long the stars take to arrive. */
#define AFTERGLOW_SECONDS 2.2

/* The side panel's first page: the task, the controls, and the score against the thresholds. */
void challenge_draw_page(Ui *ui, Rect rect, const ChallengeView *view);

/* Those that start the run. They stand under the page, where they do not scroll away. */
void challenge_draw_buttons(Ui *ui, Rect row);

/* The cells and junctions that may be changed. */
void challenge_draw_offers(Ui *ui, const Camera *camera, const ChallengeView *view);

/* What letting go would cost, here or in the game: well above the pointer, where no finger hides
 * it. */
void challenge_draw_price(Ui *ui, const Camera *camera, const char *text, Color color);

/* A strip above the map, for a hint or the guide. Its height is 0 if there is nothing to say. */
float challenge_advice_height(const ChallengeView *view, float width);
void challenge_draw_advice(Ui *ui, Rect rect, const ChallengeView *view);
int challenge_count_hints(const ChallengeView *view);

/* A card over the map, once the run is over. It covers the advice too if it needs the room. */
void challenge_draw_result(Ui *ui, Rect map, Rect strip, const ChallengeView *view);

/* Three stars that fill `rect`. While the afterglow runs down, those earned land one by one. */
void challenge_draw_stars(Ui *ui, Rect rect, int stars, double afterglow);

/* The name of the figure that counts; and why a run earns no stars, or "". Either may lie in
 * `text`. */
const char *challenge_caption(const ChallengeView *view, char text[MESSAGE_SIZE]);
const char *challenge_explain(const ChallengeView *view, ChallengeStanding standing,
                              char text[MESSAGE_SIZE]);

#define COLOR_UNEARNED 0xffcfc8b8U

#endif
