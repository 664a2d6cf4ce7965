/* The structogram on the screen, with the newest frame's way through it lit. */
#ifndef VIEW_DICE_DIAGRAM_H
#define VIEW_DICE_DIAGRAM_H

#include "base/buffer.h"
#include "dice/game.h"
#include "dice/structogram.h"
#include "view/ui.h"

/* Zeroed, it is ready. Clear it when the game is another. */
typedef struct DiagramView {
    Structogram layout;
    Buffer words; /* that its texts point into, since a seek replaces the match's rules */
    Vec room;     /* the size that the layout was made for */
    float zoom;

    /* A diagram that is too large moves to keep the lit box in sight. */
    Vec scrolled, max_scroll;
    int followed; /* the statement that it last moved to */
} DiagramView;

bool diagram_view_draw(DiagramView *view, Ui *ui, Rect rect, const DiceGame *game, double phase,
                       Error *error);

/* Down, or else to the right. False if all of it is in sight. */
bool diagram_view_scroll(DiagramView *view, float distance);

void diagram_view_clear(DiagramView *view);

#endif
