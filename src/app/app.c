#include "app/app.h"

#include "app/screen.h"
#include "base/hash.h"
#include "base/text.h"
#include "platform/files.h"

#include <inttypes.h>
#include <string.h>

static const double NOTICE_SECONDS = 6;
static const double SECONDS_BETWEEN_CHORES = 0.2;

bool app_create(App *app, Session *session, const char *path, Font *font, Error *error) {
    *app = (App){.ui = {.font = font, .pointer = {-1, -1}}};
    return workspace_create(&app->workspace, session, path, &app->notice, error) &&
           pages_create(app->pages, &app->workspace, error);
}

void app_destroy(App *app) {
    keeper_destroy(&app->keeper, app->quitting && !workspace_has_unsaved_edits(&app->workspace));
    pages_destroy(app->pages);
    workspace_destroy(&app->workspace);
    buffer_free(&app->dialog.name.text);
    free(app->pending_text);
    movie_discard(app->capture.movie);
    bitmap_free(&app->picture);
}

/* With its folder, which someone who started from the desktop's menu has never seen. */
static void tell_saved(App *app, const char *path) {
    char text[MESSAGE_SIZE];
    char *whole = path_absolute(path);
    notice_show(&app->notice, text_format(text, sizeof text, tr("Saved %s"), whole ? whole : path));
    free(whole);
}

/* Shows the file that was captured, if any, or else the error. */
static void tell_outcome(App *app, bool ok, const Error *error) {
    if (!ok) {
        notice_show_error(&app->notice, error);
    } else if (app->capture.saved[0]) {
        tell_saved(app, app->capture.saved);
    }
    app->capture.saved[0] = '\0';
}

static bool serve_page(App *app, Page *page, Error *error);

bool app_drag(App *app, Error *error) {
    Scene *scene = app_top(app);
    Page *page = app->page;
    Drag *drag = &app->drag;
    int id = drag->control.action.id;
    if (id == ACTION_SCROLL_BAR) {
        Pane *pane = drag->control.pane;
        pane_scroll(pane, (drag->at.y - pane->rect.y) / pane->rect.h * pane->height -
                              pane->rect.h / 2 - pane->offset);
        return true;
    }
    if (page &&
        (id >= FIRST_PAGE_ACTION || (page->takes_map && id == WORLD_MAP && !drag->secondary))) {
        page->request = (PageRequest){0};
        return !page->type->drag ||
               (page->type->drag(page, drag, error) && serve_page(app, page, error));
    }
    return !scene->type->drag || scene->type->drag(scene, drag, error);
}

static bool cancel_drag(App *app, Error *error) {
    bool begun = app->drag.active;
    app->drag.active = false;
    app->drag.stage = DRAG_CANCEL;
    return !begun || app_drag(app, error);
}

static bool begin_project(App *app, Error *error) {
    if (!workspace_new(&app->workspace, app->request.new_scene, app->pending_text, error)) {
        return false;
    }
    if (app->page) {
        app->page->focus = NULL;
        app->page = NULL;
    }
    if (app->request.action.id) {
        app_act(app, app->request.action);
    }
    return true;
}

/* Closes the dialog, and does what was waiting for it. */
static bool proceed(App *app, Error *error) {
    PendingStep pending = app->pending;
    app->pending = PENDING_NONE;
    app->dialog.question = QUESTION_NONE;
    if (!cancel_drag(app, error)) {
        return false;
    }
    switch (pending) {
    case PENDING_NONE:
        break;
    case PENDING_QUIT:
        /* While there is still a window to tell of a failure. */
        app->quitting = capture_finish_gif(&app->capture, error);
        return app->quitting;
    case PENDING_RELOAD:
        return workspace_reload(&app->workspace, error);
    case PENDING_OPEN:
        return workspace_open(&app->workspace, app->pending_text, error);
    case PENDING_NEW_TOWN:
        return workspace_new_town(&app->workspace, error);
    case PENDING_NEW:
        return begin_project(app, error);
    case PENDING_RESTORE:
        return leftovers_restore(&app->leftovers, &app->workspace, &app->keeper, error);
    case PENDING_DISCARD:
        return leftovers_discard(&app->leftovers, error);
    }
    return true;
}

/* Proceeds at once, unless that would drop a town with unsaved edits. */
static bool ask_or_proceed(App *app, PendingStep pending, bool drops_town, Error *error) {
    app->pending = pending;
    app->dialog.question = QUESTION_UNSAVED;
    return (drops_town && workspace_has_unsaved_edits(&app->workspace)) || proceed(app, error);
}

static bool set_pending_text(App *app, const char *text, Error *error) {
    char *copy = text_copy(text, error);
    free(app->pending_text);
    app->pending_text = copy;
    return copy != NULL;
}

static bool open_file(App *app, const char *path, Error *error) {
    return set_pending_text(app, path, error) &&
           ask_or_proceed(app, PENDING_OPEN, session_scene_of(path) == SCENE_WORLD, error);
}

static bool reload(App *app, Error *error) {
    SceneId top = app->workspace.session->top;
    bool drops_town = top == SCENE_WORLD || session_is_recording(app_top(app)->file.path);
    return ask_or_proceed(app, PENDING_RELOAD, drops_town, error);
}

static bool ask_save(App *app, bool as_run, Error *error) {
    return dialog_ask_save(&app->dialog, app->workspace.scenes[SCENE_WORLD].file.path, as_run,
                           error);
}

static bool export_file(App *app, const char *path, Error *error) {
    Writer out = {0};
    bool ok = writer_open(&out, path, error) &&
              app->request.export->write(app->page, &out, error) && writer_close(&out, error);
    writer_discard(&out);
    return ok;
}

static bool follow_decision(App *app, Decision decision, Error *error) {
    switch (decision.kind) {
    case DECIDED_NOTHING:
        break;
    case DECIDED_CANCEL:
        app->pending = PENDING_NONE;
        return proceed(app, error);
    case DECIDED_DISCARD:
        if (!proceed(app, error)) {
            return false;
        }
        if (app->quitting) {
            scene_mark_saved(&app->workspace.scenes[SCENE_WORLD]); /* or it would be kept */
        }
        break;
    case DECIDED_SAVE_FIRST:
        return ask_save(app, false, error);
    case DECIDED_SAVE:
        if (!(app->dialog.ending ? export_file(app, decision.path, error)
                                 : workspace_save(&app->workspace, decision.path, error))) {
            return false;
        }
        tell_saved(app, decision.path);
        return proceed(app, error);
    case DECIDED_OPEN:
        if (!open_file(app, decision.path, error)) {
            app->dialog.question = QUESTION_OPEN;
            return false;
        }
        break;
    }
    return true;
}

/* An offer that was put off is shown again first. */
static bool restore(App *app, Error *error) {
    if (app->leftovers.shown) {
        return ask_or_proceed(app, PENDING_RESTORE, app->leftovers.holds[SCENE_WORLD], error);
    }
    if (app->keeper.on) {
        app->leftovers.asked_for = true;
        leftovers_offer(&app->leftovers, 0);
    }
    if (!app->leftovers.shown) {
        notice_show(&app->notice, tr("No unsaved work is left from an earlier time."));
    }
    return true;
}

static void toggle_notes(App *app) {
    NotesCard *card = &app->notes;
    card->read = notes_card_is_open(card) ? card->notes.count : 0;
    if (card->notes.count == 0) {
        notice_show(&app->notice, tr("There are no notes on this run."));
    }
}

static bool toggle_gif(App *app, Error *error) {
    if (app->capture.movie) {
        return capture_finish_gif(&app->capture, error);
    }
    notice_show(&app->notice, tr("Recording a GIF. Press g again to stop."));
    return capture_start_gif(&app->capture, app->picture.width, app->picture.height, error);
}

static bool close_page(App *app, Error *error) {
    bool ok = !app->page || page_leave_field(app->page, error);
    app->page = NULL;
    return ok;
}

static bool toggle_page(App *app, Page *page, Error *error) {
    bool opens = page != app->page;
    if (!close_page(app, error) || (opens && page->type->open && !page->type->open(page, error))) {
        return false;
    }
    app->page = opens ? page : NULL;
    app->help_shown = false;
    return true;
}

static bool switch_scene(App *app, int id, Error *error) {
    bool ok = cancel_drag(app, error) && close_page(app, error) &&
              scene_focus(app_top(app), NO_FOCUS, error);
    app->workspace.session->top = (SceneId)(id % SCENES);
    app->help_shown = false;
    return ok;
}

/* Esc closes one thing at a time, from the top. */
static bool close_top(App *app, Error *error) {
    Scene *scene = app_top(app);
    if (app->help_shown) {
        app->help_shown = false;
    } else if (app->drag.active && app->drag.control.action.id >= FIRST_SCENE_ACTION) {
        return cancel_drag(app, error);
    } else if (app->page) {
        return (app->page->type->cancel && app->page->type->cancel(app->page)) ||
               close_page(app, error);
    } else if (scene->type->close) {
        scene->type->close(scene);
    } else {
        return switch_scene(app, SCENE_WORLD, error);
    }
    return true;
}

static bool act_in_scene(App *app, Scene *scene, Action action, Error *error) {
    scene->request = (SceneRequest){0};
    bool ok = scene->type->act(scene, action, error);
    SceneRequest request = scene->request;
    app->help_shown &= !request.close_help;
    return ok && (!request.open || open_file(app, request.open, error)) &&
           (!request.new_town || ask_or_proceed(app, PENDING_NEW_TOWN, true, error));
}

static bool serve_page(App *app, Page *page, Error *error) {
    PageRequest request = page->request;
    if (request.new_text) {
        app->request = request;
        return set_pending_text(app, request.new_text, error) &&
               ask_or_proceed(app, PENDING_NEW, request.new_scene == SCENE_WORLD, error);
    }
    if (request.export) {
        app->request = request;
        return dialog_ask_export(&app->dialog, app_top(app)->file.path, request.export->title,
                                 request.export->ending, error);
    }
    if (request.action.id) {
        app_act(app, request.action);
    }
    return true;
}

static bool act_in_page(App *app, Page *page, Action action, Error *error) {
    page->request = (PageRequest){0};
    return page->type->act(page, action, error) && serve_page(app, page, error);
}

static void scroll(App *app, int notches) {
    const float notch = 48;
    Scene *scene = app_top(app);
    const Hotspot *under = ui_hotspot_at(&app->ui, app->ui.pointer);
    if (under && under->pane) {
        pane_scroll(under->pane, notch * (float)notches);
    } else if (scene->type->scroll && app->dialog.question == QUESTION_NONE &&
               (!app->page || page_panel_width(app->page) > 0)) {
        scene->type->scroll(scene, notches, app->ui.pointer);
    }
}

static bool carry_out(App *app, Action action, bool had_error, Error *error) {
    Scene *scene = app_top(app);
    SceneId top = app->workspace.session->top;
    Decision decision;
    switch ((CommonAction)action.id) {
    case ACTION_NONE:
    case ACTION_DISMISS:
    case ACTION_SCROLL_BAR:
        return true;
    case ACTION_START_STOP:
        scene->pace.running = !scene->pace.running;
        return true;
    case ACTION_NEXT_FRAME:
        scene->pace.running = false;
        return scene_step(scene, error);
    case ACTION_BACK:
        return scene_seek(scene, scene->simulation->frame - action.value, error);
    case ACTION_RESET:
        return scene_reset(scene, error);
    case ACTION_SPEED:
        scene->pace.speed = (Speed)((scene->pace.speed + 1) % SPEEDS);
        return true;
    case ACTION_SCENE:
        return switch_scene(app, action.value, error);
    case ACTION_NEXT_SCENE:
        return switch_scene(app, (int)top + 1, error);
    case ACTION_HELP:
        app->help_shown = !app->help_shown;
        return true;
    case ACTION_CLOSE:
        return had_error || close_top(app, error);
    case ACTION_RELOAD:
        return reload(app, error);
    case ACTION_SCREENSHOT:
        app->capture.screenshot_wanted = true;
        return true;
    case ACTION_GIF:
        return toggle_gif(app, error);
    case ACTION_QUIT:
        return ask_or_proceed(app, PENDING_QUIT, !app->saves_at_exit, error);
    case ACTION_SAVE:
        return ask_save(app, top != SCENE_WORLD, error);
    case ACTION_OPEN:
        return dialog_ask_open(&app->dialog, error);
    case ACTION_ANSWER:
        return dialog_answer(&app->dialog, action.value, &decision, error) &&
               follow_decision(app, decision, error);
    case ACTION_BRING_BACK:
        return scene_bring_back(scene, error);
    case ACTION_NOTES:
        toggle_notes(app);
        return true;
    case ACTION_SHOW_NOTE:
        app->notes.index = (size_t)action.value;
        return true;
    case ACTION_SHOW_LEFTOVER:
        leftovers_offer(&app->leftovers, action.value);
        return true;
    case ACTION_RESTORE:
        return restore(app, error);
    case ACTION_LATER:
        app->leftovers.shown = false;
        return true;
    case ACTION_DISCARD:
        app->pending = PENDING_DISCARD;
        app->dialog.question = QUESTION_DISCARD;
        return true;
    case ACTION_PAGE:
        return toggle_page(app, &app->pages[action.value], error);
    case ACTION_CLOSE_PAGE:
        return close_page(app, error);
    case ACTION_FOCUS:
        return (!app->page || page_leave_field(app->page, error)) &&
               scene_focus(scene, action.value, error);
    case ACTION_SCROLL:
        scroll(app, action.value);
        return true;
    }
    return action.id < FIRST_PAGE_ACTION ? act_in_scene(app, scene, action, error)
                                         : !app->page || act_in_page(app, app->page, action, error);
}

void app_act(App *app, Action action) {
    bool had_error = app->notice.text[0] && app->notice.is_error;
    Error error;
    app->notice.text[0] = '\0';
    tell_outcome(app, carry_out(app, action, had_error, &error), &error);
}

void app_open(App *app, const char *path) {
    Error error;
    app->notice.text[0] = '\0';
    tell_outcome(app, open_file(app, path, &error), &error);
}

/* Reads the top scene's file again if it has changed on disk. True if there is news to show. */
static bool watch_file(App *app) {
    if (!workspace_poll_file(&app->workspace)) {
        return false;
    }
    if (simulation_command_count(app_top(app)->simulation) > 0) {
        notice_show(&app->notice,
                    tr("The file has changed. F5 reads it again and drops your changes."));
        return true;
    }
    Error error;
    notice_show(&app->notice, tr("The file has changed, and was read again."));
    app->drag.active = false;
    tell_outcome(app, workspace_reload(&app->workspace, &error), &error);
    return true;
}

/* Notes that were put away stay so through a reset. For another file or scene they show again. */
static void update_notes(App *app) {
    const Scene *scene = app_top(app);
    const char *name = scene->simulation->setup.name;
    uint64_t file = hash_bytes(app->workspace.session->top, name, strlen(name));
    NotesCard *card = &app->notes;
    card->notes.count = 0;
    simulation_add_notes(scene->simulation, &card->notes);
    if (file != app->noted_file) {
        card->read = card->index = 0;
    }
    app->noted_file = file;
    app->notes_stale = false;
}

/* What is too much work for every picture. True if there is news to show. */
static bool do_chores(App *app) {
    if (app->time - app->last_chores <= SECONDS_BETWEEN_CHORES) {
        return false;
    }
    app->last_chores = app->time;
    bool news = watch_file(app);
    Error error;
    if (!keeper_update(&app->keeper, &app->workspace, &error)) {
        notice_show_error(&app->notice, &error);
        news = true;
    }
    if (app->notes_stale || news) {
        news |= app->notes.notes.count > 0;
        update_notes(app);
        news |= app->notes.notes.count > 0;
    }
    return news;
}

/* The town shows under every other scene. */
static bool is_visible(const App *app, SceneId id) {
    return id == SCENE_WORLD || id == app->workspace.session->top;
}

/* Returns whether the picture has to be drawn again. */
static bool pass_time(App *app, double seconds) {
    Notice *notice = &app->notice;
    app->time += seconds;
    notice->age += seconds;
    bool expired = notice->text[0] && !notice->is_error && notice->age > NOTICE_SECONDS;
    if (expired) {
        notice->text[0] = '\0';
    }
    /* The time that an idle window has waited does not count for the scenes. */
    bool runs = app->animating && seconds > 0 && app->dialog.question == QUESTION_NONE;
    for (SceneId id = 0; runs && id < SCENES; id++) {
        Error error;
        if (is_visible(app, id) && !scene_advance(&app->workspace.scenes[id], seconds, &error)) {
            notice_show_error(notice, &error);
        }
    }
    return do_chores(app) || expired || app->animating;
}

static bool update(App *app, int width, int height, Error *error) {
    if (!bitmap_resize(&app->picture, width, height, error)) {
        return false;
    }
    ui_begin(&app->ui, app->picture);
    if (app->page && !(app->page->type->scenes >> app->workspace.session->top & 1)) {
        app->page->focus = NULL;
        app->page = NULL;
    }
    Page *page = app->page;
    app->workspace.scenes[SCENE_WORLD].lent_width = page ? page_panel_width(page) : 0;
    app->animating = false;
    for (SceneId id = 0; id < SCENES; id++) {
        Scene *scene = &app->workspace.scenes[id];
        if (is_visible(app, id)) {
            if (!scene->type->update(scene, &app->ui, screen_scene_area(&app->ui), error)) {
                return false;
            }
            app->animating |= app->dialog.question == QUESTION_NONE && scene_is_moving(scene);
        }
    }
    if (page && !page_update(page, &app->ui, screen_scene_area(&app->ui), error)) {
        return false;
    }
    app->animating |= page && page->type->is_busy && page->type->is_busy(page);
    return true;
}

/* "Gridtown - town - world - running - medium - frame 0" */
static void write_title(App *app, char *title, size_t size) {
    static const char *const speeds[SPEEDS] = {"slow", "medium", "fast"};
    const Session *session = app->workspace.session;
    const Scene *scene = app_top(app);
    const char *path = scene->file.path;
    text_format(title, size, "Gridtown - %s - %s - %s - %s - frame %" PRId64,
                path ? path : session->simulations[SCENE_WORLD].setup.name,
                scene->simulation->model->name, scene->pace.running ? "running" : "paused",
                speeds[scene->pace.speed], scene->simulation->frame);
    text_make_printable(title);
}

bool app_tick(App *app, Tick *tick, Error *error) {
    app->notes_stale |= tick->must_draw || app->animating;
    if (tick->seconds == 0) {
        update_notes(app);
    }
    bool changed = pass_time(app, tick->seconds) || tick->must_draw;
    if (changed && !update(app, tick->width, tick->height, error)) {
        return false;
    }
    tick->pixels = changed && !tick->hidden ? app->picture.pixels : NULL;
    if (tick->pixels) {
        Image image = {tick->pixels, tick->width, tick->height};
        Error failure;
        screen_draw(&app->ui, app);
        if (app->ui.stale) {
            ui_begin(&app->ui, app->picture);
            screen_draw(&app->ui, app);
        }
        tell_outcome(app, capture_picture(&app->capture, image, app->time, &failure), &failure);
        screen_draw_messages(&app->ui, &app->notice, app->capture.movie != NULL);
    }
    write_title(app, tick->title, sizeof tick->title);
    tick->animating = app->animating;
    tick->quit = app->quitting;
    return font_check(app->ui.font, error);
}
