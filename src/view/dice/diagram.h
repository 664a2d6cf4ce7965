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
    Buffer words; /* copies of its texts, because a seek replaces the match's rules */
    Vec room;     /* the size that the layout was made for */
    float zoom;

    /* A diagram that is too large moves to keep the lit box in sight. */
    Vec scrolled, max_scroll;
    int followed; /* the statement that it last moved to */
} DiagramView;

/* Call it before drawing: lays the diagram out if `rect` has another size, and scrolls to the lit
 * box. It needs `ui` only to measure text. */
bool diagram_view_update(DiagramView *view, Ui *ui, Rect rect, const DiceGame *game, double phase,
                         Error *error);
void diagram_view_draw(const DiagramView *view, Ui *ui, Rect rect, const DiceGame *game,
                       double phase);

/* Down, or else to the right. False if all of it is in sight. */
bool diagram_view_scroll(DiagramView *view, float distance);

void diagram_view_clear(DiagramView *view);

#endif
