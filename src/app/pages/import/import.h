/* The guided import of a floor plan. Each choice is a [world] key, as on the command line.
 * import_page.c takes the user's actions, choices.c turns them into keys and those into a map,
 * import_draw.c shows the steps, and preview.c the map over the picture. */
#ifndef APP_PAGES_IMPORT_IMPORT_H
#define APP_PAGES_IMPORT_IMPORT_H

#include "app/pages/page.h"
#include "input/picture/plan.h"
#include "platform/files.h"
#include "view/world/camera.h"

typedef enum ImportStep {
    STEP_SCALE,
    STEP_CROP,
    STEP_WALLS,
    STEP_EXITS,
    STEP_ROOMS,
    IMPORT_STEPS
} ImportStep;

typedef enum ImportAction {
    IMPORT_PICTURE = FIRST_IMPORT_ACTION, /* this and the next are dragged */
    IMPORT_SLIDE,                         /* a SettingId, as for the next two */
    IMPORT_LESS,
    IMPORT_MORE,
    IMPORT_STEP, /* an ImportStep; IMPORT_STEPS ends the import */
    IMPORT_ZOOM, /* steps in; 0 fits the picture */
    IMPORT_TYPE,
    IMPORT_UNCROP,
    IMPORT_COLOR,  /* an ExitColor */
    IMPORT_PEOPLE, /* so many more in the chosen room */
    IMPORT_EMPTY,
    IMPORT_FILL_ALL,
} ImportAction;

typedef struct Import {
    char path[PATH_SIZE];
    uint64_t stamp;
    Picture picture;
    ImportStep step;

    /* The choices. */
    Section keys;
    FilledRooms filled;
    double guessed_wall; /* a wall's width in pixels; 0 once the user has chosen a thickness */
    Position ruler[2];   /* on the picture; both ends are alike until one is drawn */
    int chosen;          /* an index in `filled`, or NONE */
    bool is_measured; /* the user has typed the ruler's length; until then the scale is a guess */

    /* What follows from them. */
    bool has_ink, has_map;
    PlanInk ink;
    PlanFrame frame, whole;
    Grid map;
    RoomMap rooms;
    ARRAY(int) fillers; /* by room: the first entry of `filled` that lies in it, or NONE */

    Camera camera;   /* its unit is a pixel of `whole` */
    Bitmap rendered; /* the picture as that shows it */
    uint64_t rendered_hash;
    bool is_dragging;
    Vec drag_from, drag_to; /* on the screen */
    TextField field;
    Buffer town;
} Import;

/* Reads the picture, and guesses the choices. For the same file again they stay as they were. */
bool import_begin(Import *import, const char *path, Error *error);
void import_destroy(Import *import);

/* Brings the map up to date with the choices. */
bool import_refresh(Import *import, Error *error);

/* What a key's slider offers. */
typedef struct SliderRange {
    double low, high, step;
} SliderRange;

SliderRange import_range(SettingId id);

/* The value is rounded into its slider's range. */
bool import_set_number(Import *import, SettingId id, double value, Error *error);
bool import_set_ruler_length(Import *import, double meters, Error *error);

/* In pixels of the straightened picture. */
bool import_set_crop(Import *import, Area crop, Error *error);

/* The pixels of walls_at, exits_at or doors_at, by the step; NULL for a step without marks. */
PointArray *import_marks(Import *import);

/* The room that an entry of `filled` fills, or NONE. */
int import_filled_room(const Import *import, int entry);

/* In all filled rooms together. */
int import_people(const Import *import);

/* The second leaves out closets, the outside and rooms with no way out. */
bool import_fill_room(Import *import, int room, Error *error);
bool import_fill_all(Import *import, Error *error);

/* Writes the project into `town`. */
bool import_print_town(Import *import, Error *error);

static inline double import_ruler_meters(const Import *import) {
    return position_distance(import->ruler[0], import->ruler[1]) / import->keys.pixels_per_cell *
           CROWD_CELL_METERS;
}

/* The part of the page's room that shows the picture. */
Rect import_picture_area(Rect room);
void import_draw(const Page *page, Ui *ui, Rect room);

bool import_preview_update(Import *import, const Canvas *screen, Rect rect, Error *error);
void import_preview_draw(const Import *import, Ui *ui);
Position import_from_screen(const Import *import, Vec on_screen);
Vec import_to_screen(const Import *import, Position on_picture);

#endif
