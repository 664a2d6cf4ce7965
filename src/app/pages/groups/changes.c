/* Turns what the user asks for into a new text. A key that a file can only have beside others
 * brings those along, so that no order of clicks is a dead end. */
#include "app/pages/groups/groups_page.h"

#include "app/files/work.h"
#include "world/notes/notes.h"
#include "world/scenario/town_text.h"

#include <string.h>

static const double WALKING_SPEED = 1.3; /* m/s */
static const double RUNNING_SPEED = 3;

/* A larger map would keep the window waiting at every change. */
enum { MAX_RESIZED_CELLS = 1000000 };

/* The caller destroys it. */
static WorldState *create_town(const Page *page, const Buffer *text, Error *error) {
    Setup setup = page_scene(page)->simulation->setup;
    setup.text = text->data;
    setup.settings.count = 0;
    setup.seed = SEED_UNSET; /* the text has it */
    setup.may_be_draft = true;
    return world_model.create(&setup, error);
}

static void destroy_town(WorldState *town) {
    if (town) {
        world_model.destroy(town);
    }
}

/* Takes over a text and its town, as those of the scene as it is. */
static void adopt(Page *page, Buffer text, WorldState *start) {
    Groups *groups = page->data;
    buffer_free(&groups->text);
    destroy_town(groups->start);
    groups->text = text;
    groups->start = start;
    groups->beginnings = page_scene(page)->beginnings;
    groups->edits = simulation_edits_hash(page_scene(page)->simulation);
}

void groups_follow_scene(Page *page) {
    Groups *groups = page->data;
    const Scene *scene = page_scene(page);
    if (groups->beginnings != scene->beginnings ||
        groups->edits != simulation_edits_hash(scene->simulation)) {
        Buffer text = {0};
        bool ok = scene_print_source(scene, &text, &groups->failure);
        adopt(page, text, ok ? create_town(page, &text, &groups->failure) : NULL);
    }
}

/* A copy of the text on its way to the scene. After the first failure, further edits do nothing. */
typedef struct Change {
    Page *page;
    const World *world; /* as it starts before the change */
    Buffer text;
    SectionKind kind; /* the section that it is about */
    char label[LABEL_SIZE];
    size_t edits; /* how many keys have been set */
    bool ok;
    Error *error;
} Change;

static Change change_begin(Page *page, Error *error) {
    const Groups *groups = page->data;
    Change change = {page, &groups->start->world, .kind = groups->kind, .error = error};
    memcpy(change.label, groups->label, LABEL_SIZE);
    buffer_append(&change.text, groups->text.data, groups->text.length);
    change.ok = !change.text.failed || FAIL_NO_MEMORY(error);
    return change;
}

static void set_in(Change *change, SectionKind kind, const char *label, SettingId id,
                   const char *value) {
    change->edits++;
    change->ok = change->ok && town_text_set(&change->text, kind, label, id, value, change->error);
}

static void set(Change *change, SettingId id, const char *value) {
    set_in(change, change->kind, change->label, id, value);
}

/* Units that a file leaves open depend on who is in it. They are not to shift under the user. */
static void keep_units(Change *change, const World *trial, SettingId changed) {
    const Section *before = scenario_world(&change->world->scenario);
    char value[WORDS_SIZE];
    for (SettingId id = SETTING_CELL_METERS; id <= SETTING_FRAME_SECONDS; id++) {
        double old = section_number(before, id);
        if (id != changed && old != section_number(scenario_world(&trial->scenario), id)) {
            set_in(change, SECTION_WORLD, "", id, setting_spell(id, old, value));
        }
    }
}

/* What was for another behavior or control would only earn the town a note. */
static void drop_idle_keys(Change *change, const World *trial, SettingId changed) {
    const Section *section = scenario_find_section(&trial->scenario, change->kind, change->label);
    bool decides =
        changed == SETTING_BEHAVIOR || changed == SETTING_CONTROL || changed == SETTING_SCRIPT;
    for (SettingId id = 0; section && decides && id < SETTING_IDS; id++) {
        Need need =
            section_has(section, id) ? setting_unmet_own_need(trial, section, id) : NEEDS_NOTHING;
        if (need_decider(need) == changed &&
            (section->kind != SECTION_LIGHTS || query_roads(trial).has_lights)) {
            set(change, id, NULL);
        }
    }
}

/* `changed` is the setting that the user has asked for, or SETTING_IDS. */
static bool change_finish(Change *change, SettingId changed) {
    Groups *groups = change->page->data;
    Scene *scene = page_scene(change->page);
    WorldState *trial = change->ok ? create_town(change->page, &change->text, change->error) : NULL;
    size_t tried = change->edits;
    if (trial) {
        keep_units(change, &trial->world, changed);
        drop_idle_keys(change, &trial->world, changed);
    }
    bool running = scene->pace.running;
    bool ok = trial && change->ok &&
              (strcmp(change->text.data, groups->text.data) == 0 ||
               scene_revise(scene, change->text.data, change->error));
    scene->pace.running = running;
    if (ok) {
        groups->kind = change->kind;
        memcpy(groups->label, change->label, LABEL_SIZE);
    }
    /* A large town takes long to build, so the trial is kept if it is that of the final text. */
    if (ok && change->edits == tried) {
        adopt(change->page, change->text, trial);
    } else {
        buffer_free(&change->text);
        destroy_town(trial);
        groups_follow_scene(change->page);
    }
    return ok;
}

static void set_walking_speed(Change *change, const char *label) {
    char value[WORDS_SIZE];
    double full = setting_real_unit(&change->world->scenario, SETTING_SPEED).factor;
    set_in(change, SECTION_PEOPLE, label, SETTING_SPEED,
           setting_spell(SETTING_SPEED, MIN(WALKING_SPEED / full, 1), value));
}

/* `leader` is the index of a section, or NONE for a new one of one person. */
static void follow(Change *change, int leader) {
    const Section *section =
        leader == NONE ? NULL : &change->world->scenario.sections.items[leader];
    char label[LABEL_SIZE];
    text_format(label, sizeof label, "%s", section ? section->label : "");
    if (!section) {
        change->ok =
            change->ok && town_text_add(&change->text, SECTION_PEOPLE, label, change->error);
        set_in(change, SECTION_PEOPLE, label, SETTING_COUNT, "1");
        set_walking_speed(change, label);
    } else if (!*label) { /* leaders need a name */
        text_format(label, sizeof label, "%s", section_names[section->kind]);
        change->ok =
            change->ok && town_text_rename(&change->text, section->kind, "", label, change->error);
    }
    set(change, SETTING_FOLLOWS, label);
}

/* The smallest other group that has anyone in it, or NONE. */
static int likely_leader(const World *world, const Section *followers) {
    int found = NONE;
    for (int i = 0; i < (int)world->scenario.sections.count; i++) {
        const Section *other = &world->scenario.sections.items[i];
        if (other->kind == SECTION_PEOPLE && other != followers && query_population(world, i) > 0 &&
            (found == NONE || query_population(world, i) < query_population(world, found))) {
            found = i;
        }
    }
    return found;
}

static void resize(Change *change, SettingId id, const char *value, int *lost) {
    const Grid *grid = &change->world->scenario.grid;
    int64_t width = grid->width;
    int64_t height = grid->height;
    text_to_integer(value, id == SETTING_WIDTH ? &width : &height);
    change->ok = change->ok &&
                 (width * height <= MAX(MAX_RESIZED_CELLS, grid_size(grid)) ||
                  FAIL(change->error, "too many cells; the limit is %d", MAX_RESIZED_CELLS)) &&
                 town_text_resize(&change->text, (int)width, (int)height, lost, change->error);
}

/* A challenge has both letters and a number of cells to paint, or none of that. */
static void complete_painting(Change *change, const Section *section, SettingId id, bool is_set) {
    bool is_core = id == SETTING_PAINT || id == SETTING_CELLS;
    if (is_set && !section->paint &&
        (is_core || (!section->draw && (id == SETTING_OVER || id == SETTING_AREA)))) {
        set(change, SETTING_PAINT, "X");
        set(change, SETTING_CELLS, "2");
    } else if (!is_set && is_core) {
        set(change, SETTING_PAINT, NULL);
        set(change, SETTING_CELLS, NULL);
        set(change, SETTING_OVER, NULL);
        set(change, SETTING_AREA, NULL);
    }
}

/* Sets a key, and those that it cannot do without. Returns the one that decides the most. */
static SettingId set_with_others(Change *change, const Section *section, SettingId id,
                                 const char *value) {
    const Scenario *scenario = &change->world->scenario;
    const Behavior *owner = setting_behavior(section, id);
    SettingId decider = id;
    if (owner && value && key_is_idle(change->world, section, id)) {
        decider = SETTING_BEHAVIOR;
    } else if (id == SETTING_FOLLOWS && !value && section_behavior(section)->follows) {
        set(change, SETTING_BEHAVIOR, settings[SETTING_BEHAVIOR].initial);
    } else if (id == SETTING_AREA && section_has_actors(section) &&
               section_has(section, SETTING_AT)) {
        set(change, SETTING_COUNT, "1");
    } else if (id == SETTING_COUNT && section_has(section, SETTING_AT)) {
        set(change, SETTING_AT, NULL);
    } else if (section->kind == SECTION_GENERATE && value && generate_kind_of_size(id) != NONE) {
        set(change, SETTING_KIND, settings[SETTING_KIND].choice(generate_kind_of_size(id)));
    } else if (section->kind == SECTION_CHALLENGE) {
        complete_painting(change, section, id, value != NULL);
    }
    if (value && (decider == SETTING_BEHAVIOR || decider == SETTING_CONTROL)) {
        set(change, SETTING_SCRIPT, NULL); /* which would overrule it */
    }
    if (owner && value &&
        (decider != id || !(section_has(section, SETTING_BEHAVIOR) || section->program))) {
        set(change, SETTING_BEHAVIOR, owner->name);
    }
    if (decider == SETTING_BEHAVIOR && !section_has(section, SETTING_SPEED) &&
        setting_real_unit(scenario, SETTING_SPEED).factor > RUNNING_SPEED) {
        set_walking_speed(change, change->label);
    }
    set(change, id, value);
    return decider;
}

bool groups_set(Page *page, SettingId id, const char *value, Error *error) {

    const Section *section = groups_section(page->data);
    Change change = change_begin(page, error);
    int lost = 0;
    if (setting_belongs(id, section->kind)) {
        id = set_with_others(&change, section, id, value);
    } else {
        resize(&change, id, value, &lost);
    }
    bool ok = change_finish(&change, id);
    char text[MESSAGE_SIZE];
    if (ok && lost > 0) {
        page_notice(page, tr_format(text, sizeof text,
                                    tr("Groups, places and events that lay outside are gone: %d. "
                                       "Undo brings them back."),
                                    lost));
    }
    return ok;
}

static void paint_place(Change *change, const Place *place) {
    change->ok = change->ok && (!place->letter || town_text_fill(&change->text, place->painted,
                                                                 place->letter, change->error));
}

bool groups_set_place(Page *page, const Place *place, Error *error) {
    Change change = change_begin(page, error);
    paint_place(&change, place);
    set_with_others(&change, groups_section(page->data), place->id, place->value);
    return change_finish(&change, place->id);
}

/* An exit's number changes when another is drawn, so one that is chosen gets a section. */
static void pin_exit(Change *change, const Exit *exit) {
    char area[WORDS_SIZE];
    set_in(change, SECTION_EXIT, exit->label, SETTING_AREA,
           text_format(area, sizeof area, "%d,%d,%d,%d", exit->area.low.x, exit->area.low.y,
                       exit->area.high.x, exit->area.high.y));
}

bool groups_choose(Page *page, SettingId id, int option, Error *error) {
    const Groups *groups = page->data;
    const World *world = &groups->start->world;
    const Section *section = groups_section(groups);
    KeyOption options[MAX_OPTIONS];
    if (option >= key_options(world, section, id, options)) {
        return true;
    }
    const KeyOption *chosen = &options[option];
    bool is_default = !chosen->word[0] && chosen->index == NONE;
    Change change = change_begin(page, error);
    SettingId decider = set_with_others(&change, section, id, is_default ? NULL : chosen->word);
    if (id == SETTING_FOLLOWS && !is_default) {
        follow(&change, chosen->index);
    } else if (id == SETTING_BEHAVIOR && behaviors[option]->follows && section->leader == NONE) {
        follow(&change, likely_leader(world, section));
    } else if (id == SETTING_EXIT && chosen->index >= world->scenario.exits.named) {
        pin_exit(&change, &world->scenario.exits.items[chosen->index]);
    }
    return change_finish(&change, decider);
}

/* What people most likely do on this map. */
static const char *likely_behavior(const World *world) {
    const Scenario *scenario = &world->scenario;
    bool has_streets = query_roads(world).cells > 0 && !scenario->is_drill;
    bool has_stops = grid_find(&scenario->grid, MAP_STOP, 0) != NONE;
    const Behavior *behavior = has_streets ? (has_stops ? &commute_behavior : &wander_behavior)
                               : scenario->is_drill || scenario->exits.count > 0 ? &exit_behavior
                                                                                 : &wander_behavior;
    return behavior->name;
}

/* New vehicles keep to the top speed of the town's first cars. */
static void set_top_speed(Change *change) {
    const Section *cars = scenario_find_section(&change->world->scenario, SECTION_CARS, NULL);
    char value[WORDS_SIZE];
    if (cars && section_has(cars, SETTING_MAX_SPEED)) {
        set(change, SETTING_MAX_SPEED,
            setting_spell(SETTING_MAX_SPEED, section_number(cars, SETTING_MAX_SPEED), value));
    }
}

/* What a new section starts with, so that it shows at once what it is for. */
static void set_first_values(Change *change) {
    bool has_roads = query_roads(change->world).cells > 0;
    switch (change->kind) {
    case SECTION_CARS:
        set(change, SETTING_COUNT, "5");
        set_top_speed(change);
        break;
    case SECTION_BUSES:
        set(change, SETTING_COUNT, "1");
        set(change, SETTING_STOPS, "all");
        set_top_speed(change);
        break;
    case SECTION_PEOPLE:
        set(change, SETTING_COUNT, "20");
        set(change, SETTING_BEHAVIOR, likely_behavior(change->world));
        set_walking_speed(change, change->label);
        break;
    case SECTION_CHALLENGE:
        set(change, SETTING_TASK, tr("Say here what the player is to do."));
        set(change, SETTING_FIGURE, has_roads ? "trips" : "evacuation_seconds");
        set(change, SETTING_FRAMES, "600");
        set(change, SETTING_STARS, has_roads ? "50 100 150" : "90 60 30");
        set(change, SETTING_PAINT, has_roads ? "*" : "X");
        set(change, SETTING_OVER, has_roads ? "+" : "#");
        set(change, SETTING_CELLS, "4");
        break;
    case SECTION_LABEL:
        set(change, SETTING_TEXT, section_kind_caption(SECTION_LABEL));
        break;
    case SECTION_TRIPS:
        set_top_speed(change);
        break;
    case SECTION_ZONE:
        set(change, SETTING_SPEED_LIMIT, "30");
        break;
    case SECTION_WORLD:
    case SECTION_GENERATE:
    case SECTION_LIGHTS:
    case SECTION_DETECTOR:
    case SECTION_EXIT:
    case SECTION_PLACE:
    case SECTION_MAYOR:
    case SECTION_KINDS:
        break;
    }
}

bool groups_add(Page *page, SectionKind kind, const Place *place, Error *error) {
    Groups *groups = page->data;
    Change change = change_begin(page, error);
    change.kind = kind;
    if (place) {
        paint_place(&change, place);
    }
    change.ok = change.ok && town_text_add(&change.text, kind, change.label, error);
    if (place) {
        set(&change, place->id, place->value);
    }
    set_first_values(&change);
    groups->is_open = change_finish(&change, SETTING_IDS);
    groups->unfolded = false;
    return groups->is_open;
}

bool groups_add_scripted(Page *page, SectionKind kind, const char *name, const char *lines,
                         Error *error) {
    Groups *groups = page->data;
    const Scenario *scenario = groups_scenario(groups);
    Change change = change_begin(page, error);
    text_format(groups->script, LABEL_SIZE, "%s", name);
    for (int number = 2; groups_script(groups) ||
                         scenario_find_actors(scenario, groups->script, &(Error){0}) != NONE;
         number++) {
        text_format(groups->script, LABEL_SIZE, "%s%d", name, number);
    }
    change.kind = kind;
    text_format(change.label, LABEL_SIZE, "%s", kind == SECTION_LIGHTS ? "" : groups->script);
    set_first_values(&change);
    set(&change, SETTING_BEHAVIOR, NULL);
    set(&change, SETTING_SCRIPT, groups->script);
    change.ok = change.ok && town_text_add_script(&change.text, groups->script, lines, error);
    return change_finish(&change, SETTING_SCRIPT);
}

static bool rename_script(Page *page, const char *name, Error *error) {
    Groups *groups = page->data;
    Change change = change_begin(page, error);
    change.ok = change.ok && town_text_rename_script(&change.text, groups->script, name, error);
    bool ok = change_finish(&change, SETTING_IDS);
    if (ok) {
        text_format(groups->script, LABEL_SIZE, "%s", name);
    }
    return ok;
}

bool groups_rename(Page *page, const char *name, Error *error) {
    char typed[WORDS_SIZE];
    char *label = text_replace(text_trim(text_format(typed, sizeof typed, "%s", name)), ' ', '_');
    if (groups_script(page->data)) {
        return rename_script(page, label, error);
    }
    Change change = change_begin(page, error);
    change.ok =
        change.ok && town_text_rename(&change.text, change.kind, change.label, label, error);
    text_format(change.label, LABEL_SIZE, "%s", label);
    return change_finish(&change, SETTING_IDS);
}

bool groups_remove(Page *page, Error *error) {
    Groups *groups = page->data;
    Change change = change_begin(page, error);
    if (groups_script(groups)) {
        change.ok = change.ok && town_text_rename_script(&change.text, groups->script, NULL, error);
        return change_finish(&change, SETTING_IDS);
    }
    change.ok = change.ok && town_text_remove(&change.text, change.kind, change.label, error);
    groups->is_open = !change_finish(&change, SETTING_IDS);
    return !groups->is_open;
}
