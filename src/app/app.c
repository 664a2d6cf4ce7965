#include "app/app.h"

#include "app/files/filing.h"
#include "app/files/remembered.h"
#include "app/pages/new/new_page.h"
#include "app/pages/results/results_page.h"
#include "app/screen.h"
#include "app/world/world_scene.h"
#include "base/hash.h"
#include "base/text.h"
#include "platform/files.h"
#include "platform/transfer.h"

#include <inttypes.h>

static const double NOTICE_SECONDS = 6;
static const double SECONDS_BETWEEN_CHORES = 0.2;

bool app_create(App *app, Session *session, const char *path, Font *font, Error *error) {
    *app = (App){.ui = {.font = font, .pointer = {-1, -1}}};
    return workspace_create(&app->workspace, session, path, &app->notice, error) &&
           pages_create(app->pages, &app->workspace, font, error);
}

void app_destroy(App *app) {
    autosave_destroy(&app->autosave,
                     app->quitting && !workspace_has_unsaved_edits(&app->workspace));
    pages_destroy(app->pages);
    workspace_destroy(&app->workspace);
    dialog_free(&app->dialog);
    free(app->pending_text);
    movie_discard(app->capture.movie);
    bitmap_free(&app->picture);
}

/* Shows the file that was captured, if any, or else the error. */
static void tell_outcome(App *app, bool ok, const Error *error) {
    if (!ok) {
        notice_show_error(&app->notice, error);
    } else if (app->capture.saved[0]) {
        filing_hand_over(app, app->capture.saved);
        (void)file_create_new(app->capture.saved); /* after a download too, its number is taken */
    }
    app->capture.saved[0] = '\0';
}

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
               (page->type->drag(page, drag, error) && filing_serve_page(app, page, error));
    }
    return !scene->type->drag || scene->type->drag(scene, drag, error);
}

bool app_cancel_drag(App *app, Error *error) {
    bool begun = app->drag.active;
    app->drag.active = false;
    app->drag.stage = DRAG_CANCEL;
    return !begun || app_drag(app, error);
}

static bool toggle_notes(App *app, Error *error) {
    NotesCard *card = &app->notes;
    bool is_covered = app_page_is_card(app);
    card->read = notes_card_is_open(card) && !is_covered ? card->notes.count : 0;
    if (card->notes.count == 0) {
        notice_show(&app->notice, tr("There are no notes on this run."));
        return true;
    }
    return !is_covered || app_show_page(app, NULL, error);
}

static bool toggle_gif(App *app, Error *error) {
    if (app->capture.movie) {
        return capture_finish_gif(&app->capture, error);
    }
    notice_show(&app->notice, tr("Recording a GIF, until you stop it."));
    return capture_start_gif(&app->capture, app->picture.width, app->picture.height, error);
}

static bool close_page(App *app, Error *error) {
    bool ok = !app->page || page_leave_field(app->page, error);
    app->page = NULL;
    return ok;
}

void app_drop_page(App *app) {
    if (app->page) {
        app->page->focus = NULL;
        app->page = NULL;
    }
}

bool app_show_page(App *app, Page *page, Error *error) {
    app->help_shown = false;
    if (page == app->page) {
        return true;
    }
    if (!close_page(app, error) || (page && page->type->open && !page->type->open(page, error))) {
        return false;
    }
    app->page = page;
    return true;
}

/* A click goes by the last picture, and a key may have left that scene since. */
static bool toggle_page(App *app, Page *page, Error *error) {
    return !page_suits_scene(page) || app_show_page(app, app->page == page ? NULL : page, error);
}

static bool switch_scene(App *app, int id, Error *error) {
    bool ok = app_cancel_drag(app, error) && close_page(app, error) &&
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
        return app_cancel_drag(app, error);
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

static bool act_in_page(App *app, Page *page, Action action, Error *error) {
    page->request = (PageRequest){0};
    return page->type->act(page, action, error) && filing_serve_page(app, page, error);
}

static bool act_in_scene(App *app, Scene *scene, Action action, Error *error) {
    scene->request = (SceneRequest){0};
    bool ok = scene->type->act(scene, action, error);
    SceneRequest request = scene->request;
    if (ok && request.export) {
        app->pages[PAGE_SOURCE].request = (PageRequest){.export = request.export};
        return filing_serve_page(app, &app->pages[PAGE_SOURCE], error);
    }
    if (ok && request.compare_with) {
        return app_show_page(app, &app->pages[PAGE_RESULTS], error) &&
               results_compare_with(&app->pages[PAGE_RESULTS], request.compare_with, error);
    }
    return ok && (!request.close_help || app_show_page(app, NULL, error)) &&
           (!request.open || filing_open_with_seed(app, request.open, request.seed, error)) &&
           (!request.show_source || app_show_page(app, &app->pages[PAGE_SOURCE], error)) &&
           (!request.new_town ||
            act_in_page(app, &app->pages[PAGE_NEW], (Action){NEW_EMPTY, 0}, error));
}

static void scroll(App *app, int notches) {
    const float notch = 48;
    Scene *scene = app_top(app);
    const Hotspot *under = ui_hotspot_at(&app->ui, app->ui.pointer);
    if (under && under->pane) {
        pane_scroll(under->pane, notch * (float)notches);
    } else if (under && app->page && app->page->type->pinch) {
        app->page->type->pinch(app->page, app->ui.pointer, app->ui.pointer,
                               powf(1.2F, (float)CLAMP(-notches, -10, 10)));
    } else if (scene->type->scroll && app->dialog.question == QUESTION_NONE &&
               !app_page_is_card(app)) {
        scene->type->scroll(scene, notches, app->ui.pointer);
    }
}

static bool act_on_files(App *app, Action action, Error *error) {
    switch (action.id) {
    case ACTION_QUIT:
        return transfer() || filing_quit(app, error); /* a page is closed with its tab */
    case ACTION_SAVE:
        return filing_ask_save(app, error);
    case ACTION_OPEN:
    case ACTION_CHOOSE_FOLDER:
        return filing_ask_open(app, action.id == ACTION_CHOOSE_FOLDER, error);
    case ACTION_SHARE:
        return filing_ask_share(app, action.value, error);
    case ACTION_PASTE_LINKS:
        filing_ask_for_links();
        return true;
    default:
        return filing_answer(app, action.value, error);
    }
}

/* `closed_one` says that an error or the menu has just gone, which is all that Esc does then. */
static bool carry_out(App *app, Action action, bool closed_one, Error *error) {
    Scene *scene = app_top(app);
    SceneId top = app->workspace.session->top;
    switch ((CommonAction)action.id) {
    case ACTION_NONE:
    case ACTION_DISMISS:
    case ACTION_MENU:
    case ACTION_SCROLL_BAR:
        return true;
    case ACTION_START_STOP:
        scene->pace.running = !scene->pace.running;
        return true;
    case ACTION_NEXT_FRAME:
        scene->pace.running = false;
        return scene_step(scene, error);
    case ACTION_BACK:
        return scene_scrub(scene, scene->simulation->frame - action.value, error);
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
        return closed_one || close_top(app, error);
    case ACTION_RELOAD:
        return filing_reload(app, error);
    case ACTION_SCREENSHOT:
        app->capture.screenshot_wanted = true;
        return true;
    case ACTION_GIF:
        return toggle_gif(app, error);
    case ACTION_QUIT:
    case ACTION_SAVE:
    case ACTION_OPEN:
    case ACTION_CHOOSE_FOLDER:
    case ACTION_SHARE:
    case ACTION_PASTE_LINKS:
    case ACTION_ANSWER:
        return act_on_files(app, action, error);
    case ACTION_BRING_BACK:
        return scene_bring_back(scene, error);
    case ACTION_NOTES:
        return toggle_notes(app, error);
    case ACTION_SHOW_NOTE:
        app->notes.index = (size_t)action.value;
        return true;
    case ACTION_SHOW_LEFTOVER:
        leftovers_offer(&app->leftovers, action.value);
        return true;
    case ACTION_RESTORE:
        return filing_restore(app, error);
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
    bool closed_one = app->menu_shown || (app->notice.text[0] && app->notice.is_error);
    if (action.id != ACTION_SCROLL && action.id != ACTION_SCROLL_BAR) {
        app->menu_shown = action.id == ACTION_MENU && !app->menu_shown;
    }
    Error error;
    app->notice.text[0] = '\0';
    tell_outcome(app, carry_out(app, action, closed_one, &error), &error);
}

void app_open(App *app, const char *paths) {
    Error error;
    app->notice.text[0] = '\0';
    tell_outcome(app, filing_take_drop(app, paths, &error), &error);
}

/* Reads the top scene's file again if it has changed on disk. True if there is news to show. */
static bool watch_file(App *app) {
    if (!workspace_poll_file(&app->workspace)) {
        return false;
    }
    if (simulation_command_count(app_top(app)->simulation) > 0 ||
        scene_is_rewritten(app_top(app))) {
        notice_show(&app->notice,
                    window_gets_key(KEY_F5, 0)
                        ? tr("The file has changed. F5 reads it again and drops your changes.")
                        : tr("The file has changed. Reloading it drops your changes."));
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
    uint64_t file = hash_text(app->workspace.session->top, name);
    NotesCard *card = &app->notes;
    size_t had = file == app->noted_file ? card->notes.count : 0;
    card->notes.count = card->notes.quiet = 0;
    simulation_add_notes(scene->simulation, &card->notes);
    size_t quiet = card->notes.quiet;
    if (file != app->noted_file) {
        card->read = quiet;
        card->index = 0;
    }
    if (quiet > 0 && had <= quiet && card->notes.count > quiet) {
        card->index = quiet;
    }
    app->noted_file = file;
    app->notes_stale = false;
}

/* What is too much work for every picture. True if there is news to show. */
static bool do_chores(App *app) {
    if (app->time - app->last_chores <= SECONDS_BETWEEN_CHORES) {
        return false;
    }
    if (app->last_chores == 0 && app->autosave.on) {
        remember_file(app_top(app)->file.path); /* that it was started with */
    }
    app->last_chores = app->time;
    bool news = watch_file(app);
    Error error;
    if (!autosave_update(&app->autosave, &app->workspace, &error)) {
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

/* Only a window keeps them. A best run is in a file then, and so need not be saved. */
static void follow_achievements(App *app) {
    Achievements *achievements = &app->workspace.achievements;
    uint64_t ending = achievements->ending;
    Error error;
    if ((app->autosave.on && !achievements_keep(achievements, &error)) ||
        !achievements_follow(achievements, app->workspace.session, &error)) {
        notice_show_error(&app->notice, &error);
    } else if (achievements->is_kept && achievements->is_new_best &&
               achievements->ending != ending) {
        scene_mark_saved(&app->workspace.scenes[SCENE_WORLD]);
    }
}

static bool update(App *app, int width, int height, Error *error) {
    if (!bitmap_resize(&app->picture, width, height, error)) {
        return false;
    }
    ui_begin(&app->ui, app->picture);
    follow_achievements(app);
    if (app->page && !page_suits_scene(app->page)) {
        app_drop_page(app);
    }
    Page *page = app->page;
    app->workspace.scenes[SCENE_WORLD].lent_width = page ? page_panel_width(page) : 0;
    WorldScene *town = app->workspace.scenes[SCENE_WORLD].data;
    town->open_page = page ? (int)(page - app->pages) : NONE;
    town->gallery_shown &= !page;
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
    if (page) {
        page->request = (PageRequest){0};
        if (!page_update(page, &app->ui, screen_scene_area(&app->ui), error)) {
            return false;
        }
        app->animating |= page->type->is_busy && page->type->is_busy(page);
    }
    return true;
}

/* "Gridtown - town - world - running - medium - frame 0" */
static void write_title(App *app, char *title, size_t size) {
    static const char *const speeds[SPEEDS] = {"slow", "medium", "fast"};
    const Session *session = app->workspace.session;
    const Scene *scene = app_top(app);
    const char *path = scene->file.path;
    path = path && transfer() ? path_name(path) : path;
    text_format(title, size, "Gridtown - %s - %s - %s - %s - frame %" PRId64,
                path ? path : session->simulations[SCENE_WORLD].setup.name,
                scene->simulation->model->name, scene->pace.running ? "running" : "paused",
                speeds[scene->pace.speed], scene->simulation->frame);
    text_make_printable(title);
}

/* If the page closes itself, the scenes are laid out once more without it. */
static bool update_all(App *app, const Tick *tick, Error *error) {
    if (!update(app, tick->width, tick->height, error)) {
        return false;
    }
    if (!app->page || app->page->request.action.id != ACTION_CLOSE_PAGE) {
        return true;
    }
    Error failure;
    tell_outcome(app, close_page(app, &failure), &failure);
    return update(app, tick->width, tick->height, error);
}

bool app_tick(App *app, Tick *tick, Error *error) {
    app->notes_stale |= tick->must_draw || app->animating;
    if (tick->seconds == 0) {
        update_notes(app);
    }
    bool changed = pass_time(app, tick->seconds) || tick->must_draw;
    screen_prepare(app, tick);
    if (changed && !update_all(app, tick, error)) {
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
    screen_find_caret(app, tick);
    write_title(app, tick->title, sizeof tick->title);
    tick->animating = app->animating;
    tick->quit = app->quitting;
    return font_check(app->ui.font, error);
}
