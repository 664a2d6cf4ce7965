/* What the figures on the map mean, and how many there are. */
#ifndef VIEW_WORLD_LEGEND_H
#define VIEW_WORLD_LEGEND_H

#include "view/ui.h"
#include "world/people/behavior.h"
#include "world/world.h"

typedef enum Icon {
    ICON_CAR,
    ICON_BUS,
    ICON_LIGHT,
    ICON_EXIT,
    ICON_STOP,
    ICON_STAIRS,
    ICON_PERSON
} Icon;

/* People have a row for each behavior, from ICON_PERSON on. */
enum { LEGEND_ROWS = ICON_PERSON + BEHAVIOR_IDS };

/* Zeroed, it is ready to be updated. */
typedef struct Legend {
    bool shown[LEGEND_ROWS];
    size_t counts[LEGEND_ROWS];
    uint64_t map_fingerprint; /* the map is searched only when it has changed */
} Legend;

void legend_update(Legend *legend, const World *world);
float legend_height(const Legend *legend);
void legend_draw(Ui *ui, Rect rect, const Legend *legend);

#endif
