/* The game without its window: the scenes, what the user has asked of them, and their picture. A
 * headless run uses it too, so its pictures are the window's. */
#ifndef APP_APP_H
#define APP_APP_H

#include "app/capture.h"
#include "app/dialog.h"
#include "app/file_watch.h"
#include "app/scene.h"
#include "output/image.h"
#include "run/session.h"

struct App {
    Session *session; /* borrowed */
    Scene scenes[SCENES];
    char *paths[SCENES]; /* what F5 reads; NULL for a scene that has no file of its own */
    FileWatch watches[SCENES];
    Drag drag;
    bool dragging;
    Dialog dialog;
    uint64_t saved_edits; /* the town's edit stamp when it was last opened or saved */
    bool saves_at_exit;   /* so quitting loses nothing */
    Capture capture;
    Ui ui;
    SceneId drawn; /* the scene that was on top in the last picture */
    Bitmap picture;
    bool help_shown, quitting;
    char notice[MESSAGE_SIZE]; /* empty while there is none */
    bool notice_is_error;
    double notice_time; /* by clock_seconds */
};

/* `path` is what the session was opened from, and `font` is as for font_open; both may be NULL.
 * Call app_destroy either way. */
bool app_create(App *app, Session *session, const char *path, const char *font, Error *error);
void app_destroy(App *app);

/* Does what the user asked for. What goes wrong becomes a notice. */
void app_act(App *app, Action action);

/* Opens a scenario, plan, dice game or recording in its scene. A failure changes nothing. */
bool app_open(App *app, const char *path, Error *error);

/* Neither these nor app_open ask about unsaved edits: dialog_depart does. */
bool app_open_empty(App *app, Error *error);
bool app_reload(App *app, Error *error);

/* Writes a recording if the name ends in .run, else the town. It replaces what is there. */
bool app_save(App *app, const char *path, Error *error);
bool app_has_unsaved_edits(const App *app);

/* Reads the top scene's file again if it has changed on disk, and takes down an old notice. Call it
 * a few times a second. True if there is something new to show. */
bool app_keep_up(App *app);

void app_notify(App *app, const char *text);
void app_notify_saved(App *app, const char *path);
void app_show_error(App *app, const Error *error);

/* Lets time pass for the scenes that can be seen. */
void app_advance(App *app, double seconds);
bool app_is_moving(const App *app);

/* The image lasts until the next call. */
bool app_draw(App *app, int width, int height, Image *image, Error *error);

/* "Gridtown - town - world - running - medium - frame 0" */
void app_title(const App *app, char *title, size_t size);

static inline Scene *app_top(App *app) {
    return &app->scenes[app->session->top];
}

#endif
