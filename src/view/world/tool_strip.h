/* The column of picture buttons beside the map. */
#ifndef VIEW_WORLD_TOOL_STRIP_H
#define VIEW_WORLD_TOOL_STRIP_H

#include "view/ui.h"
#include "view/world/pictograms.h"

enum { TOOL_STRIP_WIDTH = 42 };

typedef struct StripButton {
    Pictogram *pictogram;
    const char *key, *hint; /* shown under the pointer */
    Action action;
    bool selected;
} StripButton;

/* Returns the room for its buttons. Draw it after the map, which the hints cover. */
Rect tool_strip_begin(Ui *ui, Rect rect);

/* Cuts a button off the top of `rest`, or off its bottom. */
void tool_strip_add(Ui *ui, Rect *rest, StripButton button, bool at_bottom);

#endif
