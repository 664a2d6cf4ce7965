/* The town scene's own state, and the tools that work on its map. */
#ifndef APP_WORLD_WORKBENCH_H
#define APP_WORLD_WORKBENCH_H

#include "app/app.h"
#include "view/world/gallery.h"
#include "view/world/panel.h"
#include "view/world/tool_strip.h"

typedef struct Workbench {
    MapView map;
    Journal journal;
    Legend legend;
    PanelTab tab;
    size_t tool;    /* its place in `tools` */
    int selected;   /* an actor's id, or NONE */
    bool following; /* the camera stays on that actor */
    int junction;   /* a cell of the lights whose card is shown, or NONE */
    size_t brush;   /* its place among the tool's */
    bool sketching; /* a brush is being dragged, from the next */
    Point sketch_start;
    Grip grip;
    TextArray undone; /* commands to redo, the next one last */
    Gallery gallery;
    bool gallery_shown;
} Workbench;

/* The left mouse button on the map. The other buttons always pan. */
typedef struct MapDrag {
    const Drag *drag; /* its stage, and the points on the screen */
    Point start, at;  /* cells, which may lie beyond the map */
} MapDrag;

typedef struct Gesture Gesture;

/* One of the things that a tool can do. A table of them ends with a row of zeros. */
typedef struct Brush {
    const char *name, *hint;
    const char *(*command)(Gesture gesture); /* as brush_command */
    int what;                                /* a map letter, a SectionKind, or a number of lanes */
} Brush;

/* Each has a row in `tools`. */
typedef struct Tool {
    Pictogram *pictogram;
    const char *key, *hint;
    bool (*drag)(App *app, Scene *scene, MapDrag map, Error *error);
    const Brush *brushes; /* NULL for one that changes nothing */
} Tool;

extern const Tool inspect_tool, road_tool, ground_tool, actor_tool, eraser_tool;
extern const Tool *const tools[];
extern const size_t tool_count;

bool workbench_draw(Scene *scene, Ui *ui, Rect area, Error *error);

/* The cell at a point of the screen; it may lie beyond the map. */
Point workbench_cell_at(const Workbench *bench, Vec on_screen);

/* Moves the map by that much on the screen, which ends any following. */
void workbench_pan(Workbench *bench, Vec shift);

/* Fills in the journal's recent frames after it was aimed at something else. */
bool workbench_look_back(Scene *scene, Error *error);

/* It lasts until the next seek or restart. */
static inline const World *scene_world(const Scene *scene) {
    return &((const WorldState *)scene->simulation->state)->world;
}

#endif
