/* What each brush makes of a click or a drag. */
#ifndef APP_WORLD_EDITOR_BRUSHES_H
#define APP_WORLD_EDITOR_BRUSHES_H

#include "app/world/editor/editor.h"

typedef struct Gesture {
    const World *world;
    const Grid *grid;
    const Camera *camera;
    Point from, to; /* on the map */
    int what;       /* the brush's */
    float phase;
    bool is_over; /* else it is only for the preview */
} Gesture;

static inline bool gesture_is_click(Gesture gesture) {
    return gesture.from.x == gesture.to.x && gesture.from.y == gesture.to.y;
}

typedef enum EditKind {
    EDIT_COMMAND,
    EDIT_BUILDING, /* a command, after which a drill starts anew */
    EDIT_ERASING,  /* a command, and the labels in the area go too */
    EDIT_PEOPLE,
    EDIT_LABEL,
    EDIT_UNLABEL,
    EDIT_ADDING, /* a command that adds a section, which is chosen then */
    EDIT_CHOOSING
} EditKind;

/* What letting go would do. */
typedef struct Edit {
    EditKind kind;
    char command[COMMAND_SIZE];
    Area area;            /* that it is about; at first the gesture's box */
    const Section *label; /* that was clicked, or NULL */
    SectionKind section;  /* that is added or chosen, and its label */
    char name[LABEL_SIZE];
} Edit;

/* One of the things that a tool can do. A table of them ends with a row of zeros. */
struct Brush {
    const char *name, *hint;
    /* Returns NULL after it has filled in the edit, or else tells the user why there is none. */
    const char *(*plan)(Gesture gesture, Edit *edit);
    int what;    /* a map letter, a SectionKind, a SettingId, or a number of lanes */
    Color frame; /* round the edit's area in the preview; 0 for none */
};

extern const Brush street_brushes[], street_map_trip_brushes[];

/* The cell of a junction that a click just beside it means; or else `at`. */
Point junction_near(const Grid *grid, Point at);

/* As `plan` of the brush in hand, for cells that may lie beyond the map. */
const char *brush_plan(const Editor *editor, const Scene *scene, Point from, Point to, bool is_over,
                       Edit *edit);

static inline const Brush *brush_in_hand(const Editor *editor) {
    return &editor_tool(editor, editor->tool)->brushes[editor->brush];
}

#endif
