/* The side panel of the world, with a tab for each of its pages. */
#ifndef VIEW_WORLD_PANEL_H
#define VIEW_WORLD_PANEL_H

#include "view/world/map_view.h"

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

/* A slider that the user is dragging. Zeroed, there is none. */
typedef struct SliderDrag {
    bool held;
    int slider;
    double value; /* that it shows until it is let go */
} SliderDrag;

/* The side panel's page. A slider's action is WORLD_SLIDER with its number. */
void sliders_draw_page(Ui *ui, Rect rect, const World *world, SliderDrag drag);

/* A card over the map for the lights at `cell`; nothing if there are none. */
void sliders_draw_junction(Ui *ui, const Camera *camera, const World *world, int cell,
                           SliderDrag drag);

/* The drag of the hotspot's slider, with the pointer at `point`. */
SliderDrag slider_drag_at(const World *world, Hotspot hotspot, Vec point);

/* The command that ends the drag; empty if nothing would change. `cell` is the junction whose card
 * is shown, or NONE. */
void slider_command(const World *world, SliderDrag drag, int cell, char *command, size_t size);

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
    SliderDrag slider;
} Panel;

void world_panel_draw(Ui *ui, Rect rect, const Panel *panel);

typedef void Chart(Ui *ui, Rect rect, const World *world, const Journal *journal);

Chart chart_vehicle_speed, chart_standing, chart_people, chart_walking_speed, chart_evacuation;

/* Of the journal's lane. */
Chart chart_space_time, chart_flow_density;

#endif
