#include "app/files/filing.h"

#include "app/files/remembered.h"
#include "app/pages/grades/grades_page.h"
#include "app/pages/import/import.h"
#include "app/pages/results/results_page.h"
#include "app/progress/path.h"
#include "app/world/plan_backdrop.h"
#include "app/world/world_scene.h"
#include "base/text.h"
#include "platform/transfer.h"
#include "run/models/world.h"

#include <string.h>

/* Only a window does, like keeping unsaved work. */
static bool remembers(const App *app) {
    return app->autosave.on;
}

void filing_hand_over(App *app, const char *path) {
    char text[MESSAGE_SIZE];
    if (transfer()) {
        transfer()->download(path);
        notice_show(&app->notice,
                    text_format(text, sizeof text, tr("Downloaded %s"), path_name(path)));
        return;
    }
    char *whole = path_absolute(path);
    notice_show(&app->notice, text_format(text, sizeof text, tr("Saved %s"), whole ? whole : path));
    free(whole);
}

/* Another town is shown with its description or its task. Results go when their variants do. */
static void meet_town(App *app, bool has_own_variants) {
    scene_town(&app->workspace.scenes[SCENE_WORLD])->tab = TAB_ABOUT;
    app->saved_run[0] = '\0';
    if (has_own_variants) {
        results_forget(&app->pages[PAGE_RESULTS]);
    }
}

static bool begin_project(App *app, Error *error) {
    if (!workspace_new(&app->workspace, app->request.new_scene, app->pending_text, error)) {
        return false;
    }
    if (app->request.new_scene == SCENE_WORLD) {
        meet_town(app, true);
    }
    if (app->request.is_unsaved) {
        app_top(app)->saved_text = 0;
    }
    app_drop_page(app);
    if (app->request.action.id) {
        app_act(app, app->request.action);
    }
    return true;
}

static bool open_project(App *app, Error *error) {
    Workspace *workspace = &app->workspace;
    const char *path = app->pending_text;
    const Simulation *town = workspace->scenes[SCENE_WORLD].simulation;
    bool was_scored = simulation_attempt(town);
    if (!workspace_open(workspace, path, error)) {
        return false;
    }
    if (session_is_recording(path) || session_scene_of(path) == SCENE_WORLD) {
        meet_town(app, session_is_recording(path));
    }
    /* A seed stays from town to town, but a score depends on it. */
    if (!session_is_recording(path) && session_scene_of(path) == SCENE_WORLD &&
        (was_scored || simulation_attempt(town)) &&
        !workspace_reseed(workspace, app->pending_seed ? app->pending_seed : SEED_UNSET, error)) {
        return false;
    }
    /* A best run is opened as a copy, so that saving cannot replace it. */
    bool is_best = achievements_own_file(path);
    for (SceneId id = 0; is_best && id < SCENES; id++) {
        scene_set_file(&workspace->scenes[id], NULL, error);
    }
    if (app_page_is_card(app)) {
        app_drop_page(app); /* it would hide what was opened */
    }
    if (remembers(app) && !is_best) {
        remember_file(path);
    }
    return true;
}

/* Closes the dialog, and does what was waiting for it. */
static bool proceed(App *app, Error *error) {
    PendingStep pending = app->pending;
    app->pending = PENDING_NONE;
    app->stakes = 0;
    app->dialog.question = QUESTION_NONE;
    if (!app_cancel_drag(app, error)) {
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
        return open_project(app, error);
    case PENDING_NEW:
        return begin_project(app, error);
    case PENDING_RESTORE:
        return leftovers_restore(&app->leftovers, &app->workspace, &app->autosave, error);
    case PENDING_DISCARD:
        return leftovers_discard(&app->leftovers, error);
    }
    return true;
}

static unsigned unsaved_stakes(const App *app) {
    return app->stakes & workspace_unsaved(&app->workspace);
}

static const char *describe_stakes(const App *app, unsigned stakes) {
    if ((stakes & STAKE_TOWN) && (stakes & STAKE_DICE)) {
        return N_("Your town and your dice game are not saved yet.");
    }
    if (stakes & STAKE_DICE) {
        return N_("What you have written in this dice game is not saved yet.");
    }
    if (stakes == STAKE_BOT) {
        return N_("What you have written in your bot is not saved yet.");
    }
    if ((stakes & STAKE_PROJECT) && app->workspace.session->project.variant_count > 0) {
        return N_("This project, with its variants, is not saved yet.");
    }
    if (!(stakes & STAKE_TOWN)) {
        return N_("The name that you gave is not saved with this project yet.");
    }
    return app->workspace.scenes[SCENE_WORLD].draft
               ? N_("What you have typed into this town's source is not run or saved yet.")
               : N_("What you have drawn or set in this town is not saved yet.");
}

/* Proceeds at once, unless some of what that would drop is unsaved. */
static bool ask_or_proceed(App *app, PendingStep pending, unsigned stakes, Error *error) {
    app->pending = pending;
    app->stakes = stakes;
    app->dialog.question = QUESTION_UNSAVED;
    app->dialog.at_stake = describe_stakes(app, unsaved_stakes(app));
    return unsaved_stakes(app) != 0 || proceed(app, error);
}

static bool set_pending_text(App *app, const char *text, Error *error) {
    char *copy = text_copy(text, error);
    free(app->pending_text);
    app->pending_text = copy;
    return copy != NULL;
}

/* Variants outlast the opening of another town, so that it can be compared with them. */
static unsigned stakes_of(SceneId id, const char *path) {
    return session_is_recording(path) ? STAKE_ALL : 1U << id;
}

/* Nothing is at stake until the import ends. */
static bool open_picture(App *app, const char *path, Error *error) {
    Page *page = &app->pages[PAGE_IMPORT];
    if (!ask_or_proceed(app, PENDING_NONE, 0, error)) {
        return false;
    }
    if (plan_backdrop_offer(&app->workspace.scenes[SCENE_WORLD], path)) {
        notice_show(&app->notice,
                    tr("That is this town's backdrop. Open it again to import it anew."));
        return true;
    }
    page->focus = NULL;
    return import_begin(page->data, path, error) && app_show_page(app, page, error);
}

bool filing_open(App *app, const char *path, Error *error) {
    return filing_open_with_seed(app, path, 0, error);
}

bool filing_open_with_seed(App *app, const char *path, int64_t seed, Error *error) {
    app->pending_seed = seed;
    if (file_kind(path) == FILE_KIND_PICTURE) {
        return open_picture(app, path, error);
    }
    return set_pending_text(app, path, error) &&
           ask_or_proceed(app, PENDING_OPEN, stakes_of(session_scene_of(path), path), error);
}

bool filing_reload(App *app, Error *error) {
    const char *path = app_top(app)->file.path;
    if (transfer() && path && path[0] == '/' && !path_exists(path)) {
        return FAIL(error, "The page has no copy of %s. Open that file again.", path_name(path));
    }
    return ask_or_proceed(app, PENDING_RELOAD, stakes_of(app->workspace.session->top, path), error);
}

bool filing_quit(App *app, Error *error) {
    return ask_or_proceed(app, PENDING_QUIT, app->saves_at_exit ? 0 : STAKE_ALL, error);
}

/* An offer that was put off is shown again first. */
bool filing_restore(App *app, Error *error) {
    if (app->leftovers.shown && !app->page) {
        bool holds_town = app->leftovers.holds[SCENE_WORLD];
        return ask_or_proceed(app, PENDING_RESTORE, holds_town ? STAKE_TOWN | STAKE_PROJECT : 0,
                              error);
    }
    if (app->autosave.on) {
        app->leftovers.asked_for = true;
        leftovers_offer(&app->leftovers, 0);
    }
    if (!app->leftovers.shown) {
        notice_show(&app->notice, tr("No unsaved work is left from an earlier time."));
        return true;
    }
    return app_show_page(app, NULL, error);
}

static bool check_hand_in(App *app, const char *path, Error *error) {
    Page *grades = &app->pages[PAGE_GRADES];
    return ask_or_proceed(app, PENDING_NONE, 0, error) && grades_page_add(grades, path, error) &&
           app_show_page(app, grades, error);
}

bool filing_take_drop(App *app, const char *paths, Error *error) {
    bool is_checking = app->page == &app->pages[PAGE_GRADES];
    if (path_exists(paths) || !strchr(paths, '\n')) {
        return path_is_folder(paths) || (is_checking && session_is_recording(paths))
                   ? check_hand_in(app, paths, error)
                   : filing_open(app, paths, error);
    }
    char *copy = text_copy(paths, error);
    char *rest = copy;
    const char *other = NULL;
    bool checks = false;
    bool ok = copy != NULL;
    for (const char *path; ok && (path = text_split(&rest, '\n'));) {
        if (path_is_folder(path) || session_is_recording(path)) {
            checks = true;
            ok = check_hand_in(app, path, error);
        } else if (!other || file_kind(other) != FILE_KIND_TOWN) {
            other = path; /* the others may be what the town names, such as its floor plan */
        }
    }
    ok = ok && (checks || !other || filing_open(app, other, error));
    free(copy);
    return ok;
}

bool filing_ask_open(App *app, bool wants_folder, Error *error) {
    if (transfer()) {
        transfer()->pick_files();
        return true;
    }
    app->ui.panes[PANE_FILES].offset = 0;
    return dialog_ask_open(&app->dialog, wants_folder, remembers(app), error);
}

static bool ask_for_name(App *app, SaveOffer offer, Error *error) {
    const Project *project = &app->workspace.session->project;
    char author[AUTHOR_SIZE] = "";
    if (remembers(app)) {
        recall_author(author);
    }
    app->ui.panes[PANE_FILES].offset = 0;
    return dialog_ask_save(&app->dialog, offer, project->author[0] ? project->author : author,
                           error);
}

typedef enum SavePurpose { TO_SAVE, TO_SHARE, TO_SHARE_RUN } SavePurpose;

/* Offers the kind of file that loses nothing of that scene. */
static bool ask_save(App *app, SceneId id, SavePurpose purpose, Error *error) {
    Workspace *workspace = &app->workspace;
    const Project *project = &workspace->session->project;
    Scene *scene = &workspace->scenes[id];
    /* What is saved has to open again, so a draft with a mistake stays out of it. */
    if (scene->draft && scene_revise(scene, scene->draft, &(Error){0}) &&
        !scene_set_draft(scene, NULL, error)) {
        return false;
    }
    /* An imported plan belongs beside its picture, where it finds its backdrop again. */
    const Scene *town = &workspace->scenes[SCENE_WORLD];
    SaveOffer offer = {town->file.path ? town->file.path : plan_backdrop_path(town),
                       FILE_KIND_TOWN,
                       id == SCENE_DICE,
                       .has_bot = scene_has_bot(scene),
                       .has_variants = project->variant_count > 0,
                       .as_link = purpose != TO_SAVE};
    /* A try at a challenge is handed in as a recording. In a .town it would be part of the task. */
    bool is_try =
        simulation_attempt(town->simulation) &&
        (simulation_command_count(town->simulation) > 0 || bundled_task_of(town->simulation));
    if (purpose != TO_SHARE_RUN && (id == SCENE_DICE || offer.has_bot) &&
        scene_is_rewritten(scene)) {
        offer.path = scene->file.path;
        offer.kind = offer.has_bot ? FILE_KIND_SCRIPT : FILE_KIND_DICE;
    } else if (purpose == TO_SHARE_RUN || id != SCENE_WORLD || session_is_recording(offer.path) ||
               is_try || offer.has_variants || unsaved_stakes(app) & STAKE_PROJECT) {
        offer.kind = FILE_KIND_RECORDING;
    }
    if (offer.kind == FILE_KIND_RECORDING && app->saved_run[0]) {
        offer.path = app->saved_run;
    }
    return ask_for_name(app, offer, error);
}

bool filing_ask_save(App *app, Error *error) {
    return ask_save(app, app->workspace.session->top, TO_SAVE, error);
}

bool filing_ask_share(App *app, bool offers_run, Error *error) {
    return ask_save(app, app->workspace.session->top, offers_run ? TO_SHARE_RUN : TO_SHARE, error);
}

void filing_ask_for_links(void) {
    transfer()->ask_for_links(tr("Paste a link here, or a whole class's links at once."),
                              tr("Close"));
}

/* Takes the name from the dialog, if that has asked for one. */
static bool take_author(App *app, Error *error) {
    Project *project = &app->workspace.session->project;
    const TextField *author = &app->dialog.author;
    if (!dialog_asks_author(&app->dialog)) {
        return true;
    }
    /* A name under a report is no work that could be lost. */
    const char *name = buffer_text(&author->text);
    if (!(app->dialog.offer.ending ? workspace_sign(&app->workspace, name, error)
                                   : project_set_author(project, name, error))) {
        return false;
    }
    /* Not a name that came with somebody else's recording. */
    if (remembers(app) && author->changed) {
        remember_author(project->author);
    }
    return true;
}

static bool write_export(App *app, const char *path, Error *error) {
    Writer out = {0};
    bool ok = writer_open(&out, path, error) &&
              app->request.export->write(app->request_page, &out, error) &&
              writer_close(&out, error);
    writer_discard(&out);
    return ok;
}

static bool write_project(App *app, const char *path, Error *error) {
    bool ok = workspace_save(&app->workspace, path, error);
    if (ok && session_is_recording(path)) {
        text_format(app->saved_run, sizeof app->saved_run, "%s", path);
    }
    if (ok && remembers(app)) {
        remember_file(path);
    }
    return ok;
}

bool filing_serve_page(App *app, Page *page, Error *error) {
    PageRequest request = page->request;
    if (request.new_text || request.export) {
        app->request = request;
        app->request_page = page;
    }
    if (request.new_text) {
        unsigned stakes =
            request.new_scene == SCENE_WORLD ? STAKE_TOWN | STAKE_PROJECT : STAKE_DICE;
        return set_pending_text(app, request.new_text, error) &&
               ask_or_proceed(app, PENDING_NEW, stakes, error);
    }
    if (request.export) {
        SaveOffer offer = {app_top(app)->file.path, .title = request.export->title,
                           .ending = request.export->ending,
                           .has_dice = app->workspace.session->top == SCENE_DICE,
                           .is_report = strcmp(request.export->ending, ".html") == 0};
        return ask_for_name(app, offer, error);
    }
    if (request.action.id) {
        app_act(app, request.action);
    }
    return !request.open || filing_open(app, request.open, error);
}

static bool leaves_out_draft(const App *app, const char *path) {
    const Scene *scenes = app->workspace.scenes;
    bool leaves_out = false;
    for (SceneId id = 0; id < SCENES; id++) {
        leaves_out |=
            scenes[id].draft && (session_is_recording(path) || session_scene_of(path) == id);
    }
    return leaves_out && !app->dialog.offer.ending;
}

/* One file may not have held all that was at stake, and then it asks again. */
static bool save(App *app, const char *path, Error *error) {
    if (!(app->dialog.offer.ending ? write_export : write_project)(app, path, error)) {
        return false;
    }
    bool left_out = leaves_out_draft(app, path);
    filing_hand_over(app, path);
    return ask_or_proceed(app, app->pending, app->stakes, error) &&
           (!left_out || FAIL(error, "Saved, but without what you last typed into the source. Mend "
                                     "its mistake, and save again."));
}

/* The work still counts as unsaved, since the next copying may replace the link. */
static bool share(App *app, const char *path, Error *error) {
    if (leaves_out_draft(app, path)) {
        return FAIL(
            error,
            "The link would lack what you last typed into the source. Mend its mistake first.");
    }
    if (!workspace_write(&app->workspace, path, true, error)) {
        return false;
    }
    transfer()->copy_as_link(path);
    return ask_or_proceed(app, PENDING_NONE, 0, error);
}

static bool open_choice(App *app, const char *path, Error *error) {
    bool ok = app->dialog.wants_folder || path_is_folder(path) ? check_hand_in(app, path, error)
                                                               : filing_open(app, path, error);
    if (!ok) {
        app->dialog.question = QUESTION_OPEN;
    }
    return ok;
}

bool filing_answer(App *app, int answer, Error *error) {
    Dialog *dialog = &app->dialog;
    Decision decision;
    char folder[PATH_SIZE];
    text_format(folder, sizeof folder, "%s", dialog->list.folder);
    if (!dialog_answer(dialog, answer, &decision, error)) {
        return false;
    }
    if (strcmp(folder, dialog->list.folder) != 0) {
        app->ui.panes[PANE_FILES].offset = 0;
    }
    switch (decision) {
    case DECIDED_NOTHING:
        break;
    case DECIDED_CANCEL:
        return ask_or_proceed(app, PENDING_NONE, 0, error);
    case DECIDED_DISCARD:
        if (!proceed(app, error)) {
            return false;
        }
        if (app->quitting) {
            workspace_give_up(&app->workspace);
        }
        break;
    case DECIDED_SAVE_FIRST:
        return ask_save(app,
                        unsaved_stakes(app) == STAKE_DICE  ? SCENE_DICE
                        : unsaved_stakes(app) == STAKE_BOT ? SCENE_RPSLS
                                                           : SCENE_WORLD,
                        TO_SAVE, error);
    case DECIDED_SAVE:
        return take_author(app, error) &&
               (dialog->offer.as_link ? share : save)(app, dialog->path, error);
    case DECIDED_OPEN:
        return open_choice(app, dialog->path, error);
    }
    return true;
}
