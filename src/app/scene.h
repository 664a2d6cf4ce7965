/* What the town, the dice and RPSLS have in common on the screen. Each is a SceneType, with its
 * drawing in view/ and a row in workspace.c. A scene knows nothing of the app around it. */
#ifndef APP_SCENE_H
#define APP_SCENE_H

#include "app/progress/achievements.h"
#include "app/text/text_field.h"
#include "platform/window.h"
#include "run/simulation.h"

/* Flags of a binding, beside WITH_SHIFT and WITH_CONTROL. */
enum {
    REPEATING = 8, /* holding the key repeats the action */
    AS_TYPED = 16, /* a symbol, wherever the keyboard has it */
};

/* Tables of these drive the input, the key bar and the help page. Each ends with a row of zeros. */
typedef struct KeyBinding {
    int key;
    unsigned flags;
    int action, value;
    const char *name; /* on the key cap; NULL if another row's name covers this key too */
    const char *bar;  /* a word or two for the key bar; NULL to leave it to the help page */
    const char *help;
} KeyBinding;

extern const KeyBinding common_keys[];

/* The message at the bottom of the window. */
typedef struct Notice {
    char text[MESSAGE_SIZE]; /* translated; empty while there is none */
    bool is_error;           /* which stays until the user does something */
    double age;              /* in seconds */
} Notice;

void notice_show(Notice *notice, const char *text);
void notice_show_error(Notice *notice, const Error *error);

typedef enum Speed { SPEED_SLOW, SPEED_MEDIUM, SPEED_FAST, SPEEDS } Speed;

/* How real time becomes frames. Nothing here can change what happens in a frame. */
typedef struct Pace {
    bool running;
    bool fast_forward; /* it runs as fast as it can, up to the end */
    Speed speed;
    double phase;       /* how much of the newest frame's motion has been shown: 0 to 1 */
    double afterglow;   /* seconds that the end of a scored run is still being celebrated */
    int64_t last_frame; /* it does not run beyond this one; 0 for no limit */
} Pace;

/* What a scene's action wants from the app, which carries it out afterwards. */
typedef struct SceneRequest {
    const char *open;            /* a file or a bundled name, or NULL */
    int64_t seed;                /* to open it with; 0 for its own */
    const struct Export *export; /* a file to save (see page.h), or NULL */
    const char *compare_with;    /* the text of a town to compare the present one with, or NULL */
    bool new_town, close_help, show_source;
} SceneRequest;

typedef struct SceneFile {
    char *path;                        /* what F5 reads; NULL if the scene has no file of its own */
    uint64_t read_stamp, polled_stamp; /* its file_stamp when it was read, and at the last poll */
} SceneFile;

typedef struct SceneType SceneType;
typedef struct Work Work; /* see work.h */

/* What can be redone: either a command, or the text of a revision. It owns that. */
typedef struct Undone {
    char *command, *text;
} Undone;

typedef ARRAY(Undone) UndoneArray;

enum { MAX_FIELDS = 16, NO_FOCUS = -1 };

typedef struct Scene {
    const SceneType *type;
    Simulation *simulation;     /* borrowed */
    Notice *notice;             /* borrowed */
    Achievements *achievements; /* borrowed */
    SceneFile file;
    uint64_t saved_work; /* what `hash_work` gave when it was last opened or saved */
    uint64_t saved_text; /* a hash of its setup's text at that time */
    char *draft;         /* its source with changes that were typed but not yet run, or NULL */
    ARRAY(Work) aside;   /* what Ctrl+Z can bring back, the newest last */
    UndoneArray undone;  /* the next one to redo last */
    uint64_t beginnings; /* how often it has been refreshed */
    SceneRequest request;
    Pace pace;
    float lent_width; /* town: a page has the side panel's place, and is so wide; or 0 */
    TextField fields[MAX_FIELDS];
    int field_count;
    int focus;  /* the field that takes the keys, or NO_FOCUS */
    void *data; /* the type's own: `data_size` bytes, zeroed at first */
} Scene;

typedef enum DragStage { DRAG_PRESS, DRAG_MOVE, DRAG_RELEASE, DRAG_CANCEL } DragStage;

/* A mouse button from its press to its release. */
typedef struct Drag {
    bool active; /* a scene may clear it, to hear no more of this drag */
    DragStage stage;
    Hotspot control; /* that it was pressed on */
    Vec start, previous, at;
    bool moved;     /* too far for a click */
    bool secondary; /* the right or the middle button */
} Drag;

/* An error from `update` ends the program. Those of the other functions are shown to the user. */
struct SceneType {
    const char *tab, *title, *introduction; /* for the top bar and the help page */
    const KeyBinding *keys;                 /* its own, which go before the common ones */
    double rates[SPEEDS];                   /* frames a second */
    size_t data_size;
    const char *put_aside; /* tells what was dropped, and how to get it back */
    bool keeps_field;      /* what is typed into its first field is work, even before Enter */

    /* A hash of what the user has made here and might want to keep; 0 for nothing. */
    uint64_t (*hash_work)(const Scene *scene);

    /* Called at the start, and whenever the simulation has begun anew. */
    bool (*refresh)(Scene *scene, Error *error);
    void (*destroy)(Scene *scene);

    /* Carries out the scene's own actions, and ignores those of other scenes. */
    bool (*act)(Scene *scene, Action action, Error *error);

    /* Before each picture: lays out `area`, moves cameras, starts jobs and collects their results.
     * It may measure text with `ui`, but draws nothing. */
    bool (*update)(Scene *scene, Ui *ui, Rect area, Error *error);

    /* Changes nothing but the pixels, the list of hotspots and the cache of glyphs. */
    void (*draw)(const Scene *scene, Ui *ui, Rect area);

    /* Whether it needs another update although its simulation stands still. */
    bool (*is_busy)(const Scene *scene);

    /* The others are optional. This one is for a field that was left with a changed text. */
    bool (*submit)(Scene *scene, int field, Error *error);
    void (*scroll)(Scene *scene, int notches, Vec pointer);
    bool (*drag)(Scene *scene, Drag *drag, Error *error);

    /* Two fingers have moved their middle, and want to zoom by `factor`. Returns what they get. */
    float (*pinch)(Scene *scene, Vec from, Vec to, float factor);

    /* Replaces the setup's text as what scene_print_source gives. */
    bool (*print_source)(const Simulation *simulation, Buffer *out, Error *error);

    /* Esc. Without it, Esc closes the whole scene. */
    void (*close)(Scene *scene);

    /* Replaces simulation_step where the scene looks on. It may stop the pace. */
    bool (*step)(Scene *scene, Error *error);

    /* Replaces simulation_seek where the scene has more to restore. */
    bool (*seek)(Scene *scene, int64_t frame, Error *error);

    /* Replaces `rates` where they depend on the state. */
    double (*rate)(const Scene *scene);

    /* The simulated time that a frame stands for. */
    double (*frame_seconds)(const Scene *scene);
    /* With it: the time of day at frame 0, in seconds; negative if there is none. */
    double (*start_seconds)(const Scene *scene);

    /* For a scene that may lack a next frame only because it waits for a move. */
    bool (*is_over)(const Scene *scene);
};

extern const SceneType world_scene, dice_scene, rpsls_scene;

/* For a simulation that has just begun anew. */
bool scene_refresh(Scene *scene, Error *error);

void scene_clear_undone(Scene *scene);

/* Copies the text, which may be NULL. */
bool scene_set_draft(Scene *scene, const char *text, Error *error);

/* `path` may be NULL, or the scene's own. */
bool scene_set_file(Scene *scene, const char *path, Error *error);

/* One frame, with its motion to be shown, if there is a next one. */
bool scene_step(Scene *scene, Error *error);

/* Stops, and goes to an earlier frame or forward again. */
bool scene_seek(Scene *scene, int64_t frame, Error *error);

/* A seek that the player has asked for, and that a score may therefore tell of. */
bool scene_scrub(Scene *scene, int64_t frame, Error *error);

/* Lets real time pass. If the machine cannot keep up, the scene runs slower rather than keep the
 * window waiting. A failed step stops it. */
bool scene_advance(Scene *scene, double seconds, Error *error);

/* Frames a second. */
double scene_rate(const Scene *scene);

/* Whether its picture is still changing. */
bool scene_is_moving(const Scene *scene);

/* Whether it has come to its end, and has shown the last frame's motion. */
bool scene_is_finished(const Scene *scene);

/* Moves the focus, and submits the field that had it if the user has changed it. */
bool scene_focus(Scene *scene, int field, Error *error);
void scene_draw_field(const Scene *scene, Ui *ui, Rect rect, int field, const char *hint);

#endif
