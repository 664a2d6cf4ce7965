/* The side panel of the world, with a tab for each of its pages. */
#ifndef VIEW_WORLD_PANEL_H
#define VIEW_WORLD_PANEL_H

#include "view/journal/journal.h"
#include "view/world/legend.h"
#include "view/world/map_view.h"
#include "view/world/sliders.h"

/* Each is one row in panel.c. */
typedef enum PanelTab { TAB_ABOUT, TAB_PLOTS, TAB_VIEW, TAB_SETTINGS, PANEL_TABS } PanelTab;

/* It borrows what it points at. */
typedef struct Panel {
    PanelTab tab;
    const World *world;
    const Journal *journal;
    const Legend *legend;
    const MapView *map;
    const Attempt *attempt;
    Grip grip;
} Panel;

void world_panel_draw(Ui *ui, Rect rect, const Panel *panel);

#endif
