/* A program's structogram on the screen, with a frame's way through it lit. */
#ifndef VIEW_DIAGRAM_H
#define VIEW_DIAGRAM_H

#include "base/buffer.h"
#include "language/structogram.h"
#include "view/ui.h"

/* Zeroed, it is ready. Clear it when the program is another. */
typedef struct DiagramView {
    Structogram layout;
    Buffer words; /* copies of its texts, because a seek replaces the program */
    Vec room;     /* the size that the layout was made for */
    float zoom;

    /* Its boxes stay as high as buttons, and it would rather scroll. Set this before each update.
     */
    bool is_clicked;

    /* A diagram that is too large moves to keep the lit box in sight. */
    Vec scrolled, max_scroll;
    int followed; /* the statement that it last moved to */
} DiagramView;

typedef enum BoxLight { BOX_PLAIN, BOX_PASSED, BOX_CURRENT, BOX_FAILED } BoxLight;

typedef struct BoxLook {
    BoxLight light;
    bool has_breakpoint;
    Action action; /* of a click on it; zeroed for none */
} BoxLook;

/* How the boxes of one of program->written are to look. */
typedef BoxLook BoxStyler(const void *context, int statement);

/* Call it before drawing: lays the diagram out if `rect` has another size, and scrolls to the box
 * of `current`, which may be NO_NODE. It needs `ui` only to measure text. */
bool diagram_view_update(DiagramView *view, Ui *ui, Rect rect, const Program *program, int current,
                         Error *error);
void diagram_view_draw(const DiagramView *view, Ui *ui, Rect rect, BoxStyler *styler,
                       const void *context);

/* Down, or else to the right. False if all of it is in sight. */
bool diagram_view_scroll(DiagramView *view, float distance);

void diagram_view_clear(DiagramView *view);

#endif
