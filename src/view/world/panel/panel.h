/* What stands beside the map: the panel with its pages, and the pictures of the tools. */
#ifndef VIEW_WORLD_PANEL_PANEL_H
#define VIEW_WORLD_PANEL_PANEL_H

#include "view/canvas/canvas.h"
#include "view/world/challenge_view.h"
#include "view/world/map_view.h"

typedef enum Icon {
    ICON_CAR,
    ICON_BUS,
    ICON_LIMIT, /* these four are signs, which only legend_draw draws */
    ICON_CLOSURE,
    ICON_PRIORITY,
    ICON_BUS_LANE,
    ICON_LIGHT,
    ICON_EXIT,
    ICON_STOP,
    ICON_STAIRS,
    ICON_STAIRS_UP,
    ICON_PERSON
} Icon;

/* People have a row for each behavior, from ICON_PERSON on. */
enum { LEGEND_ROWS = ICON_PERSON + BEHAVIOR_IDS };

/* A group with a script has a row of its own, after those. */
typedef struct LegendGroup {
    char label[LABEL_SIZE];
    bool is_cars;
    Costume costume;
    Color color;
    size_t count;
} LegendGroup;

enum { MAX_LEGEND_GROUPS = 12 };

/* Zeroed, it is ready to be updated. */
typedef struct Legend {
    bool shown[LEGEND_ROWS];
    size_t counts[LEGEND_ROWS];
    bool has_vehicles;
    double limit;             /* on its sign, in km/h */
    uint64_t map_fingerprint; /* the map is searched only when it has changed */
    LegendGroup groups[MAX_LEGEND_GROUPS];
    int group_count;
} Legend;

void legend_update(Legend *legend, const World *world);
float legend_height(const Legend *legend);
void legend_draw(Ui *ui, Rect rect, const Legend *legend);

/* The picture of a row, about one unit large, around the canvas's 0,0. */
void legend_draw_icon(const Canvas *canvas, int row);

/* A slider's look within its hotspot, and how far along it a point lies: both from 0 to 1. */
void slider_draw_track(Ui *ui, Rect hotspot, double share, bool lit);
double slider_share_at(Rect hotspot, Vec point);

/* With its caption and value above it. Its hotspot reaches so far beyond both ends of `rect`. */
#define SLIDER_REACH 12.0F
void slider_draw_row(Ui *ui, Rect rect, Action action, bool held, TextStyle style,
                     const char *caption, const char *value, double share);

/* Faint words that explain. The paragraph is cut off the top of `rest`. */
#define NOTE_STYLE TEXT_STYLE(TEXT_SMALL + 1, COLOR_FAINT)
void panel_draw_note(Ui *ui, Rect *rest, const char *text);

/* A bar of colors and the words for its ends, cut off the top of `rest`. */
void panel_draw_scale(Ui *ui, Rect *rest, Color (*color)(float share), const char *low,
                      const char *high);

/* A slider that the user is dragging. Zeroed, there is none. */
typedef struct SliderDrag {
    bool held;
    int slider;
    double value; /* that it shows until it is let go */
} SliderDrag;

/* The side panel's page. A slider's action is WORLD_SLIDER with its number. */
void sliders_draw_page(Ui *ui, Rect rect, const World *world, SliderDrag drag);

/* The one for how busy a street map is, cut off the top of `rest`; nothing in other towns. */
void sliders_draw_busyness(Ui *ui, Rect *rest, const World *world, SliderDrag drag);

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
    const ChallengeView *challenge;
    SliderDrag slider;
} Panel;

void world_panel_draw(Ui *ui, Rect rect, const Panel *panel);

typedef void Chart(Ui *ui, Rect rect, const World *world, const Journal *journal);

Chart chart_vehicle_speed, chart_standing, chart_people, chart_walking_speed, chart_evacuation;

Chart chart_trips, chart_trip_time;

/* Of what scripts do. */
Chart chart_groups, chart_tallies;

/* Of the journal's lane. */
Chart chart_space_time, chart_flow_density;

/* Draws the picture on a button of the tool strip, within about 9 units of the canvas's 0,0. */
typedef void Pictogram(const Canvas *canvas, Color color);

Pictogram pictogram_pointer, pictogram_zoom_in, pictogram_zoom_out, pictogram_fit,
    pictogram_gallery, pictogram_camera, pictogram_record, pictogram_road, pictogram_house,
    pictogram_car, pictogram_pin, pictogram_eraser, pictogram_undo, pictogram_redo, pictogram_save,
    pictogram_new, pictogram_folder, pictogram_die, pictogram_groups, pictogram_source,
    pictogram_results, pictogram_check, pictogram_help, pictogram_cut, pictogram_copy,
    pictogram_paste;

#endif
