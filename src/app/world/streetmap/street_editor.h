/* Editing a street map: street by street, where a grid is painted cell by cell. Rules such as a
 * closure are zones, and so commands. What changes the streets themselves revises the town's text.
 */
#ifndef APP_WORLD_STREETMAP_STREET_EDITOR_H
#define APP_WORLD_STREETMAP_STREET_EDITOR_H

#include "app/files/work.h"
#include "view/world/camera.h"
#include "view/world/panel/section_panel.h"
#include "view/world/streetmap/atlas.h"

/* The road tool's, on a street map. */
typedef enum StreetBrush { BRUSH_STREET, BRUSH_LIGHTS, BRUSH_LINK, BRUSH_BUS_LINE } StreetBrush;

/* Zeroed, nothing is chosen. */
typedef struct StreetEditor {
    /* The street that was clicked. Its number would not outlast a revision, but these do. */
    bool has_street;
    int64_t way;
    Vec clicked;
    bool whole;              /* edits are for all streets of its name */
    Buffer before;           /* the town's text before the first of them; or empty */
    uint64_t streets_before; /* a fingerprint of its streets and their rules */

    Vec drag_start;
    char line[LABEL_SIZE]; /* of the [buses] that clicks add stops to; or empty */
    bool has_first_stop;   /* a line begins only with its second */
    Point first_stop;
} StreetEditor;

/* Lets go of the street and of the bus line. */
void street_editor_clear(StreetEditor *editor);

/* Chooses the street at a point of the screen. False if there is none. */
bool street_editor_pick(Scene *scene, Vec point);

/* A cell of the junction with lights at a point of the screen, or NONE. */
int street_editor_find_lights(const Scene *scene, Vec point);

/* Its `street` is NONE if none is chosen. It goes by the atlas of the last update. */
ChosenStreet street_editor_chosen(const Scene *scene);

/* Carries out a StreetAction. Choosing a brush or a tab lets go of the street. */
bool street_editor_act(Scene *scene, Action action, Error *error);

/* The left button on the map, with the road tool. */
bool street_editor_drag(Scene *scene, const Drag *drag, Error *error);

/* Marks the chosen street, and shows what letting go of the button would do. */
void street_editor_draw(const Scene *scene, Ui *ui);

/* Over the names: the stops, while a bus line is being made. */
void street_editor_draw_line(const Scene *scene, Ui *ui);

/* map_edits.c. A revision under way: the town's text, and a copy of its streets to change. */
typedef struct MapEdit {
    Buffer text;
    Scenario copy;
    StreetMap *map;
    bool ok;
} MapEdit;

/* The second starts the town anew if all is `ok`, and frees the edit either way. */
void map_edit_begin(MapEdit *edit, Scene *scene, Error *error);
bool map_edit_finish(MapEdit *edit, Scene *scene, Error *error);

/* One end of a new street: on a node, on a street, or on open ground. */
typedef struct DrawnEnd {
    MapPoint at;
    int street; /* that gets a point there; or NONE */
    bool is_joined;
} DrawnEnd;

/* A straight street, with a junction wherever it crosses one on the ground. */
bool map_add_link(StreetMap *map, DrawnEnd from, DrawnEnd to, bool is_bridge, Error *error);

/* After that: a zone that named a street by its middle takes in the parts that it is cut into. */
void map_keep_zones(MapEdit *edit, const World *world, Error *error);

/* Puts up the lights of the junction at a node, or takes them down. */
void map_toggle_lights(MapEdit *edit, const World *world, int node, Error *error);

#endif
