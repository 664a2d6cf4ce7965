/* A challenge on the screen. */
#ifndef VIEW_WORLD_CHALLENGE_VIEW_H
#define VIEW_WORLD_CHALLENGE_VIEW_H

#include "view/world/panel.h"

/* Their numbers keep clear of the other actions' ids. */
typedef enum ChallengeAction {
    CHALLENGE_LESS =
        300, /* the value is the place of a setting among those offered, as for the next */
    CHALLENGE_MORE,
    CHALLENGE_WATCH,
    CHALLENGE_FINISH,
    CHALLENGE_AGAIN,
} ChallengeAction;

/* The side panel's first page: the task, the controls, and the score against the thresholds. */
void challenge_draw_page(Ui *ui, Rect rect, const Panel *panel);

/* Over the map: the cells and junctions that may be changed, and at the end the result. Both draw
 * nothing if the scenario is no challenge. */
void challenge_draw_offers(Ui *ui, const Camera *camera, const Attempt *attempt,
                           const World *world);
void challenge_draw_result(Ui *ui, Rect area, const Attempt *attempt, const World *world);

#endif
