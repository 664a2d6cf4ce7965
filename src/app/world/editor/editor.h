/* The tools that change the town. Each gesture becomes one edit when the button is let go. */
#ifndef APP_WORLD_EDITOR_EDITOR_H
#define APP_WORLD_EDITOR_EDITOR_H

#include "app/files/work.h"
#include "run/models/world.h"
#include "view/world/camera.h"
#include "view/world/panel/panel.h"

enum { COMMAND_SIZE = 200, LABEL_FIELD = 0 };

/* Indexes among the road tool's brushes, the ground tool's, and those for trips. */
enum { TWO_WAY_BRUSH, ONE_WAY_BRUSH, ZEBRA_BRUSH, LIGHTS_BRUSH, STOP_BRUSH, ROUNDABOUT_BRUSH };
enum { WALL_BRUSH, EXIT_BRUSH, ROOM_BRUSH = 6, DOOR_BRUSH, PEOPLE_BRUSH, LABEL_BRUSH };
enum { PLACE_BRUSH, TRIP_BRUSH, LIMIT_BRUSH, CLOSURE_BRUSH, PRIORITY_BRUSH, BUS_LANE_BRUSH };

typedef enum ToolId {
    TOOL_INSPECT,
    TOOL_ROAD,
    TOOL_GROUND,
    TOOL_ACTOR,
    TOOL_TRIPS,
    TOOL_ERASER,
    TOOLS
} ToolId;

typedef struct Brush Brush;

typedef struct Tool {
    Pictogram *pictogram;
    const char *key, *hint;
    const Brush *brushes; /* NULL for the pointer, which changes nothing */
    int keyed;            /* its key goes round only the first so many, as it did in 1.0.0 */
} Tool;

/* For a grid and for a street map. One without a pictogram is not offered. */
extern const Tool tools[TOOLS], street_map_tools[TOOLS];

/* The place, trips or zone that was clicked. Its index would not outlast an undo. */
typedef struct Chosen {
    bool exists;
    SectionKind kind;
    char label[LABEL_SIZE];
} Chosen;

/* Zeroed, it holds the pointer. */
typedef struct Editor {
    bool on_streets; /* the town is a street map */
    ToolId tool;
    int brush;     /* its index among the tool's */
    bool dragging; /* a brush, from `drag_start` */
    Point drag_start;
    Point label_at;   /* of the label whose words are being typed */
    bool names_place; /* those words are for the chosen place */
    Chosen chosen;
    bool was_handed; /* the user did not choose this tool, and has not used it yet */
} Editor;

static inline const Tool *editor_tool(const Editor *editor, ToolId tool) {
    return &(editor->on_streets ? street_map_tools : tools)[tool];
}

/* Puts down a tool that is for the other kind of map. */
void editor_fit(Editor *editor, const Scenario *scenario);

/* Choosing the tool in hand again takes its next brush. */
void editor_choose_tool(Editor *editor, ToolId tool);
void editor_choose_brush(Editor *editor, int brush);

/* Puts a brush into the hand, so that asking for its tool does not skip to the next one. */
void editor_hand_over(Editor *editor, ToolId tool, int brush);

/* The left button on the map, with a brush in hand. `at` may lie beyond the map. */
bool editor_drag(Editor *editor, Scene *scene, DragStage stage, Point at, Error *error);

/* Opens a field on the map for the name of the chosen place. */
bool editor_begin_naming(Editor *editor, Scene *scene, const Section *place, Error *error);

/* chosen.c. The section is NULL if none is chosen, or if the town lacks it in this frame. */
void editor_choose_section(Editor *editor, SectionKind kind, const char *label);
const Section *chosen_section(const Scene *scene);
bool chosen_act(Scene *scene, Action action, Error *error); /* ignores all but a ChosenAction */
bool chosen_drag(Scene *scene, const Drag *drag, Error *error);
bool chosen_rename(Scene *scene, const char *name, Error *error);

/* The scene's `submit`. */
bool editor_submit_label(Scene *scene, int field, Error *error);

/* Gives the command, unless it is empty. */
static inline bool editor_apply(Scene *scene, const char *command, Error *error) {
    return !*command || scene_apply(scene, command, error);
}

/* The tool's brushes stand on top of the side panel, so that they cover none of the map. */
float editor_brushes_height(const Editor *editor, float width);
void editor_draw_brushes(const Editor *editor, Ui *ui, Rect box);

/* Shows on the map what letting go would do. */
void editor_draw_preview(const Editor *editor, const Scene *scene, const Camera *camera, Ui *ui);

/* The cell at a point of the screen; it may lie beyond the map. */
Point cell_on_screen(const Camera *camera, Vec point);

static inline Point onto_map(const Grid *grid, Point at) {
    return (Point){CLAMP(at.x, 0, grid->width - 1), CLAMP(at.y, 0, grid->height - 1)};
}

/* It lasts until the next seek or restart. */
static inline const World *scene_world(const Scene *scene) {
    return simulation_world(scene->simulation);
}

#endif
