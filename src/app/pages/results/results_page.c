#include "app/pages/results/exports.h"
#include "app/pages/results/results.h"
#include "app/world/gallery.h"
#include "app/world/world_scene.h"
#include "base/hash.h"
#include "base/text.h"

#include <string.h>

static Project *project_of(const Page *page) {
    return &page->workspace->session->project;
}

/* Even a half-built one. Release it with world_model.destroy. */
static WorldState *create_town(const char *name, const char *text, Error *error) {
    Setup setup = {.seed = SEED_UNSET, .may_be_draft = true};
    WorldState *state =
        setup_set_source(&setup, name, text, error) ? world_model.create(&setup, error) : NULL;
    setup_free(&setup);
    return state;
}

static void forget_present(PresentTown *present) {
    if (present->state) {
        world_model.destroy(present->state);
    }
    present->state = NULL;
    buffer_free(&present->text);
}

/* A variant may have a timed closure that the present town lacks. */
static double length_for_variants(const Project *project) {
    double length = 0;
    for (int i = 0; i < project->variant_count; i++) {
        const char *text = project->variants[i].text;
        WorldState *state = strstr(text, "[events]") ? create_town("", text, &(Error){0}) : NULL;
        if (state) {
            length = MAX(length, design_street_length(&state->world.scenario));
            world_model.destroy(state);
        }
    }
    return length;
}

static void follow_town(const Page *page) {
    Results *results = page->data;
    PresentTown *present = &results->present;
    const Scene *scene = page_scene(page);
    uint64_t version =
        hash_integer(simulation_edits_hash(scene->simulation), (int64_t)scene->beginnings);
    if (version == present->version) {
        return;
    }
    forget_present(present);
    present->version = version;
    results->list = LIST_NONE;
    if (scene_print_source(scene, &present->text, &present->failure)) {
        present->state =
            create_town(tr("Present town"), buffer_text(&present->text), &present->failure);
    }
    if (present->state) {
        design_fit(&results->design, &present->state->world, length_for_variants(project_of(page)));
    }
}

int results_present_variant(const Page *page) {
    const Results *results = page->data;
    const Project *project = project_of(page);
    for (int i = 0; i < project->variant_count; i++) {
        if (strcmp(project->variants[i].text, buffer_text(&results->present.text)) == 0) {
            return i;
        }
    }
    return NONE;
}

int results_find_variant(const Project *project, const char *name) {
    for (int i = 0; i < project->variant_count; i++) {
        if (strcmp(project->variants[i].name, name) == 0) {
            return i;
        }
    }
    return NONE;
}

/* A new name is no reason to lose the results, but it is in their notes. So they are made again. */
static bool compare_again_if(const Page *page, bool were_current, Error *error) {
    return !were_current || results_are_current(page) || results_compare(page, error);
}

static bool keep(const Page *page, Error *error) {
    Results *results = page->data;
    Project *project = project_of(page);
    int same = results_present_variant(page);
    char text[MESSAGE_SIZE];
    if (same != NONE) {
        page_notice(page, text_format(text, sizeof text,
                                      tr("This town is kept already, as “%s”. Change it first."),
                                      project->variants[same].name));
        return true;
    }
    int number = project->variant_count;
    do {
        text_format(text, sizeof text, tr("Variant %d"), ++number);
    } while (results_find_variant(project, text) != NONE);
    bool were_current = results_are_current(page);
    results->design.only_first = false; /* whoever keeps a town wants it compared */
    return project_add_variant(project, text, buffer_text(&results->present.text), error) &&
           compare_again_if(page, were_current, error);
}

static bool rename_variant(const Page *page, int index, char *name, Error *error) {
    enum { LONGEST_NAME = 40 };
    Project *project = project_of(page);
    text_make_printable(name);
    if (utf8_length(name) > LONGEST_NAME) {
        return FAIL(error, "a variant's name has up to %d characters", LONGEST_NAME);
    }
    if (!*name || index >= project->variant_count || results_find_variant(project, name) == index) {
        return true;
    }
    if (results_find_variant(project, name) != NONE) {
        return FAIL(error, "another variant is called “%s”; choose a name of its own", name);
    }
    bool were_current = results_are_current(page);
    char *copy = text_copy(name, error);
    if (copy) {
        free(project->variants[index].name);
        project->variants[index].name = copy;
    }
    return copy && compare_again_if(page, were_current, error);
}

static bool submit(Page *page, TextField *field, Error *error) {
    Results *results = page->data;
    Design *design = &results->design;
    int index = (int)(field - results->fields);
    char text[MESSAGE_SIZE];
    char *typed = text_trim(text_format(text, sizeof text, "%s", buffer_text(&field->text)));
    return index < MAX_VARIANTS
               ? rename_variant(page, index, typed, error)
               : !results->present.state ||
                     design_read(design, &results->present.state->world, typed,
                                 index == FIELD_FROM ? &design->from : &design->to, error);
}

static bool go_back(Page *page, const Variant *variant, Error *error) {
    const Results *results = page->data;
    bool drops_town = results_present_variant(page) == NONE && results->present.state;
    if (!scene_revise(page_scene(page), variant->text, error)) {
        return false;
    }
    char text[MESSAGE_SIZE];
    page_notice(page, text_format(text, sizeof text,
                                  drops_town ? tr("The town is “%s” again. Undo brings back the "
                                                  "one that you had.")
                                             : tr("The town is “%s” again."),
                                  variant->name));
    return true;
}

static bool show_difference(Page *page, size_t candidate, Error *error) {
    Scene *scene = page_scene(page);
    const Comparison *comparison = results_comparison(page);
    Difference *shown = &((WorldScene *)scene->data)->map.overlays.difference;
    if (!comparison || !results_streets(page)->by_cell[candidate]) {
        return true;
    }
    free(shown->by_cell);
    page->request.action = (Action){ACTION_CLOSE_PAGE, 0};
    return street_counts_subtract(results_streets(page), comparison, candidate, shown, error) &&
           scene->type->act(scene, (Action){WORLD_TOOL, TOOL_INSPECT}, error) &&
           scene->type->act(scene, (Action){WORLD_OVERLAY, OVERLAY_DIFFERENCE}, error);
}

static void choose_figure(Results *results, int index) {
    Quantities quantities = {0};
    results_list_figures(results, &quantities);
    text_format(results->figure, sizeof results->figure, "%s", quantities.items[index].name);
}

/* For the actions that need the present town. */
static bool act_on_town(Page *page, Action action, const World *world, Error *error) {
    Results *results = page->data;
    Design *design = &results->design;
    if (action.id == RESULTS_KEEP || action.id == RESULTS_COMPARE) {
        return action.id == RESULTS_KEEP ? keep(page, error) : results_compare(page, error);
    }
    if (action.id == RESULTS_GROUP && action.value == NONE) {
        design->varies = design->only_first = false;
    } else if (action.id == RESULTS_GROUP) {
        results->group = design_group(world, action.value);
        results->list = LIST_SETTINGS;
    } else if (action.id == RESULTS_SETTING) {
        results->group.id = (SettingId)action.value;
        design_vary(design, world, results->group);
    } else if (action.id == RESULTS_PARAM) {
        ParamInfo param;
        if (param_at(&world->scenario, action.value, &param)) {
            design_vary_param(design, &param);
        }
    } else {
        design_turn(design, world, (Dial)action.value, action.id == RESULTS_MORE ? 1 : -1);
    }
    return true;
}

static bool act(Page *page, Action action, Error *error) {
    Results *results = page->data;
    Project *project = project_of(page);
    ResultsList list = results->list;
    bool is_confirmed = results->asks_to_remove && results->to_remove == action.value;
    follow_town(page);
    results->list = LIST_NONE;
    results->asks_to_remove = false;
    switch ((ResultsAction)action.id) {
    case RESULTS_EDIT:
        page->focus = &results->fields[action.value];
        text_field_select_all(page->focus);
        return true;
    case RESULTS_GO_BACK:
        return action.value >= project->variant_count ||
               go_back(page, &project->variants[action.value], error);
    case RESULTS_REMOVE:
        results->asks_to_remove = !is_confirmed;
        results->to_remove = action.value;
        if (is_confirmed && action.value < project->variant_count) {
            project_remove_variant(project, action.value);
            results->design.only_first &= action.value > 0;
        }
        return true;
    case RESULTS_CANCEL:
        results_drop_experiment(results);
        return true;
    case RESULTS_LIST:
        results->list = (int)list == action.value ? LIST_NONE : (ResultsList)action.value;
        return true;
    case RESULTS_FIGURE:
        choose_figure(results, action.value);
        return true;
    case RESULTS_DIFFERENCE:
        return show_difference(page, (size_t)action.value, error);
    case RESULTS_EXPORT:
        page->request.export = action.value ? &report_export : &table_export;
        return true;
    case RESULTS_KEEP:
    case RESULTS_COMPARE:
    case RESULTS_LESS:
    case RESULTS_MORE:
    case RESULTS_GROUP:
    case RESULTS_SETTING:
    case RESULTS_PARAM:
        if (!results->present.state) {
            *error = results->present.failure;
            return false;
        }
        return act_on_town(page, action, &results->present.state->world, error);
    }
    return true;
}

/* One at most, so that a tick stays short. A town that does not open has none. */
static bool update_thumbnails(const Page *page, float scale, Error *error) {
    Results *results = page->data;
    const Project *project = project_of(page);
    int width = (int)ceilf(THUMBNAIL_WIDTH * scale);
    results->lacks_thumbnail = false;
    for (int i = 0; i < project->variant_count; i++) {
        Thumbnail *thumbnail = &results->thumbnails[i];
        uint64_t hash = hash_text((uint64_t)width, project->variants[i].text);
        if (hash != thumbnail->hash) {
            results->lacks_thumbnail = true;
            thumbnail->hash = hash;
            bitmap_free(&thumbnail->bitmap);
            WorldState *state = create_town("", project->variants[i].text, &(Error){0});
            if (!state) {
                return true;
            }
            thumbnail->from_osm = state->world.scenario.streets.from_osm;
            bool ok = bitmap_resize(&thumbnail->bitmap, width, (int)ceilf(THUMBNAIL_HEIGHT * scale),
                                    error) &&
                      gallery_draw_thumbnail(thumbnail->bitmap, &state->world, error);
            world_model.destroy(state);
            return ok;
        }
    }
    return true;
}

/* Each field that is not being typed in shows what it stands for. */
static bool update_fields(const Page *page, Error *error) {
    Results *results = page->data;
    const Project *project = project_of(page);
    const char *texts[RESULTS_FIELDS] = {0};
    char from[WORDS_SIZE];
    char to[WORDS_SIZE];
    for (int i = 0; i < project->variant_count; i++) {
        texts[i] = project->variants[i].name;
    }
    if (results->design.varies && results->present.state) {
        const World *world = &results->present.state->world;
        texts[FIELD_FROM] = design_show(&results->design, world, DIAL_FROM, from);
        texts[FIELD_TO] = design_show(&results->design, world, DIAL_TO, to);
    }
    bool ok = true;
    for (int i = 0; ok && i < RESULTS_FIELDS; i++) {
        ok = !texts[i] || page->focus == &results->fields[i] ||
             text_field_set(&results->fields[i], texts[i], error);
    }
    return ok;
}

static bool update(Page *page, Ui *ui, Rect room, Error *error) {
    (void)room;
    Results *results = page->data;
    Experiment *experiment = results->experiment;
    follow_town(page);
    results->is_stale = experiment && !results_are_current(page);
    if (experiment && experiment->job && job_is_done(experiment->job)) {
        job_end(experiment->job);
        experiment->job = NULL;
    }
    /* Runs that nobody asks for any more would only keep the machine busy. */
    if (results->is_stale && !results_finished(results)) {
        results_drop_experiment(results);
    }
    return update_thumbnails(page, ui->canvas.scale, error) && update_fields(page, error);
}

static bool is_busy(const Page *page) {
    const Results *results = page->data;
    return results->lacks_thumbnail || (results->experiment && results->experiment->job);
}

static bool cancel(Page *page) {
    Results *results = page->data;
    bool had_list = results->list != LIST_NONE;
    results->list = LIST_NONE;
    return had_list;
}

static void destroy(Page *page) {
    Results *results = page->data;
    results_drop_experiment(results);
    forget_present(&results->present);
    for (int i = 0; i < RESULTS_FIELDS; i++) {
        buffer_free(&results->fields[i].text);
    }
    for (int i = 0; i < MAX_VARIANTS; i++) {
        bitmap_free(&results->thumbnails[i].bitmap);
    }
}

const PageType results_page = {
    .title = N_("Results"),
    .scenes = 1U << SCENE_WORLD,
    .width = 1140,
    .height = 640,
    .data_size = sizeof(Results),
    .act = act,
    .draw = results_draw,
    .destroy = destroy,
    .update = update,
    .is_busy = is_busy,
    .submit = submit,
    .cancel = cancel,
};
