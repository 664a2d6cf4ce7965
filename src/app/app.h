/* The game without its window. Events become actions, and app_tick turns the passing of
 * time into pictures. A headless run ticks too, so its pictures are the window's. */
#ifndef APP_APP_H
#define APP_APP_H

#include "app/files/capture.h"
#include "app/files/dialog.h"
#include "app/files/leftovers.h"
#include "app/pages/page.h"
#include "app/touch.h"
#include "view/notes_card.h"

/* Something that would drop unsaved work, and so may have to wait for the user's answer. */
typedef enum PendingStep {
    PENDING_NONE,
    PENDING_QUIT,
    PENDING_RELOAD,
    PENDING_OPEN,
    PENDING_NEW,
    PENDING_RESTORE,
    PENDING_DISCARD
} PendingStep;

/* It must not move, because its scenes point to its notice. */
typedef struct App {
    Workspace workspace;
    Page pages[PAGES];
    Page *page; /* the one that is open, or NULL */
    Dialog dialog;
    char saved_run[PATH_SIZE]; /* what this town was last saved as, if that is a .run; or empty */
    PendingStep pending;
    char *pending_text;   /* the path of PENDING_OPEN, or the project of PENDING_NEW */
    int64_t pending_seed; /* of PENDING_OPEN, as in SceneRequest */
    unsigned stakes;      /* what the pending step would drop */
    Page *request_page;   /* whose request it is */
    PageRequest request;  /* that waits for the dialog */
    Capture capture;
    Autosave autosave;
    Leftovers leftovers;
    NotesCard notes;
    uint64_t noted_file; /* a hash of the scene and the name that those are about */
    bool notes_stale;
    Notice notice;
    Drag drag;
    Touch touch;
    Ui ui;
    Bitmap picture;
    bool help_shown, menu_shown, quitting;
    bool saves_at_exit;       /* so quitting loses nothing */
    bool animating;           /* as of the last tick */
    double time, last_chores; /* the sum of the ticks' seconds */
} App;

/* `path` is what the session was opened from, or NULL. The app borrows the session and the font.
 * Call app_destroy either way. */
bool app_create(App *app, Session *session, const char *path, Font *font, Error *error);
void app_destroy(App *app);

/* These do what the user asked for. What goes wrong becomes a notice. */
void app_act(App *app, Action action);
void app_open(App *app, const char *paths); /* that were dropped, one on each line */

/* Updates, and then draws if anything has changed. While `seconds` is 0, no simulation advances
 * and no file is read again. */
bool app_tick(App *app, Tick *tick, Error *error);

/* Hands the drag to the pane, the page or the scene that it belongs to. */
bool app_drag(App *app, Error *error);
bool app_cancel_drag(App *app, Error *error);

/* In place of the one that is open. NULL shows none. */
bool app_show_page(App *app, Page *page, Error *error);

/* Closes the open page, if any, and does not submit what was typed into it. */
void app_drop_page(App *app);

/* Whether a page is open, and lies over the scene rather than beside it. */
static inline bool app_page_is_card(const App *app) {
    return app->page && page_panel_width(app->page) == 0;
}

static inline Scene *app_top(App *app) {
    return &app->workspace.scenes[app->workspace.session->top];
}

/* The rest is in input.c. This turns an event into calls of app_act and app_open. */
void input_handle(App *app, const InputEvent *event);

/* The field that takes the keys, or NULL. */
TextField *input_field(App *app);

/* What would stop the scene on top, if it is running. */
void input_find_pause(App *app, PauseControls *pause);

#endif
