/* A scene is a SceneType here, its drawing in view/, and one row in app.c. */
#ifndef APP_SCENE_H
#define APP_SCENE_H

#include "app/keys.h"
#include "app/pace.h"
#include "app/text_field.h"

typedef struct App App;
typedef struct SceneType SceneType;

enum { MAX_FIELDS = 16, NO_FOCUS = -1 };

typedef struct Scene {
    const SceneType *type;
    Simulation *simulation; /* borrowed from the session */
    Pace pace;
    TextField fields[MAX_FIELDS];
    int field_count;
    int focus;  /* the field that takes the keys, or NO_FOCUS */
    void *data; /* the type's own: `data_size` bytes, zeroed at first */
} Scene;

typedef enum DragStage { DRAG_PRESS, DRAG_MOVE, DRAG_RELEASE, DRAG_CANCEL } DragStage;

/* A mouse button from its press to its release. */
typedef struct Drag {
    DragStage stage;
    Hotspot control; /* that it was pressed on */
    Vec start, previous, at;
    bool moved;     /* too far for a click */
    bool secondary; /* the right or the middle button */
} Drag;

/* Only `draw` is required. An error from `act` is shown to the user; the others end the program. */
struct SceneType {
    const char *tab, *title, *introduction; /* for the top bar and the help page */
    const Key *keys;                        /* its own, which go before the common ones */
    double rates[SPEEDS];                   /* frames a second */
    size_t data_size;

    /* Replaces `rates` where they depend on the state. */
    double (*rate)(const Scene *scene);

    /* The simulated time that a frame stands for. */
    double (*frame_seconds)(const Scene *scene);

    /* For a scene that may lack a next frame only because it waits for a move. */
    bool (*is_over)(const Scene *scene);

    /* Called at the start, and whenever the simulation has begun anew: fills the fields. */
    bool (*refresh)(Scene *scene, Error *error);
    void (*destroy)(Scene *scene);

    /* Carries out ACTION_SUBMIT, ACTION_SCROLL and the scene's own actions. */
    bool (*act)(App *app, Scene *scene, Action action, Error *error);

    /* For controls that are dragged. A left press has sent the control's action before. */
    bool (*drag)(App *app, Scene *scene, const Drag *drag, Error *error);

    /* Replaces simulation_seek where the scene has more to restore. */
    bool (*seek)(Scene *scene, int64_t frame, Error *error);

    /* Esc: false if the scene has nothing of its own to close. */
    bool (*close)(Scene *scene);

    /* Whether it wants another picture although nothing moves. */
    bool (*is_busy)(const Scene *scene);

    /* `area` lies between the bars. It may change `data`, but never the simulation. */
    bool (*draw)(Scene *scene, Ui *ui, Rect area, Error *error);
};

extern const SceneType world_scene, dice_scene, rpsls_scene;

/* Draws one of the scene's fields. */
void scene_draw_field(const Scene *scene, Ui *ui, Rect rect, int field, const char *hint);

/* Starts the scene's simulation afresh from `setup`. A failure leaves the old one running. */
bool scene_restart(Scene *scene, const Setup *setup, Error *error);

/* One frame, with its motion to be shown, if there is a next one. */
bool scene_step(Scene *scene, Error *error);

/* Stops, and goes to an earlier frame or forward again. */
bool scene_seek(Scene *scene, int64_t frame, Error *error);

/* Moves the focus, and submits the field that had it if the user has changed it. */
bool scene_focus(App *app, Scene *scene, int field, Error *error);

/* For a simulation that has just begun anew. */
bool scene_refresh(Scene *scene, Error *error);

double scene_rate(const Scene *scene);

/* Whether it has come to its end, and has shown the last frame's motion. */
bool scene_is_finished(const Scene *scene);

#endif
