#include "app/world/editor/revisions.h"

#include "base/text.h"
#include "world/scenario/settings.h"
#include "world/scenario/town_text.h"

enum { CELLS_PER_PERSON = 12, VALUE_SIZE = 64 };

/* Starts anew from the text if all went well, and frees it. */
static bool finish(Scene *scene, Buffer *text, bool ok, Error *error) {
    ok = ok && scene_revise(scene, buffer_text(text), error);
    buffer_free(text);
    return ok;
}

bool revise_and_go_on(Scene *scene, Buffer *text, bool ok, Error *error) {
    bool running = scene->pace.running;
    ok = finish(scene, text, ok, error);
    scene->pace.running = running;
    return ok;
}

/* The town's text as it would be after the command. */
static bool print_after(Scene *scene, const char *command, Buffer *text, Error *error) {
    if (!scene_apply(scene, command, error)) {
        return false;
    }
    bool ok = scene_print_source(scene, text, error);
    return simulation_undo(scene->simulation, error) && ok;
}

bool revise_with_command(Scene *scene, const char *command, Error *error) {
    Buffer text = {0};
    return finish(scene, &text, print_after(scene, command, &text, error), error);
}

int people_for_area(const Grid *grid, Area area) {
    int ground = 0;
    for (Point at = area.low; at.y <= area.high.y; at.y++) {
        for (at.x = area.low.x; at.x <= area.high.x; at.x++) {
            ground += is_open_ground(grid, grid_cell(grid, at));
        }
    }
    return (ground + CELLS_PER_PERSON - 1) / CELLS_PER_PERSON;
}

/* Copies what people are like, but not where or how many they are. */
static bool copy_behavior(Buffer *text, const Section *model, const char *label, Error *error) {
    bool ok = true;
    for (SettingId id = 0; ok && model && id < SETTING_IDS; id++) {
        if (section_has(model, id) && !setting_brings_actors(id) && id != SETTING_AREA &&
            id != SETTING_ROOM && id != SETTING_LIMIT && id != SETTING_EXIT) {
            Buffer value = {0};
            section_print_value(&value, model, id);
            ok = (!value.failed || FAIL_NO_MEMORY(error)) &&
                 town_text_set(text, SECTION_PEOPLE, label, id, buffer_text(&value), error);
            buffer_free(&value);
        }
    }
    return ok;
}

bool revise_with_people(Scene *scene, Area area, Error *error) {
    const Scenario *scenario = &scene_world(scene)->scenario;
    char label[LABEL_SIZE];
    char count[VALUE_SIZE];
    char box[VALUE_SIZE];
    text_format(count, sizeof count, "%d", people_for_area(&scenario->grid, area));
    text_format(box, sizeof box, "%d,%d,%d,%d", area.low.x, area.low.y, area.high.x, area.high.y);
    Buffer text = {0};
    bool ok =
        scene_print_source(scene, &text, error) &&
        town_text_add(&text, SECTION_PEOPLE, label, error) &&
        town_text_set(&text, SECTION_PEOPLE, label, SETTING_COUNT, count, error) &&
        town_text_set(&text, SECTION_PEOPLE, label, SETTING_AREA, box, error) &&
        copy_behavior(&text, scenario_find_section(scenario, SECTION_PEOPLE, NULL), label, error);
    return finish(scene, &text, ok, error);
}

bool revise_with_label(Scene *scene, const Section *old, Point at, const char *words,
                       Error *error) {
    if (!old && !*words) {
        return true;
    }
    char label[LABEL_SIZE];
    char place[VALUE_SIZE];
    text_format(label, sizeof label, "%s", old ? old->label : "");
    text_format(place, sizeof place, "%d,%d", at.x, at.y);
    Buffer text = {0};
    bool ok = scene_print_source(scene, &text, error) &&
              (old || (town_text_add(&text, SECTION_LABEL, label, error) &&
                       town_text_set(&text, SECTION_LABEL, label, SETTING_AT, place, error))) &&
              (*words ? town_text_set(&text, SECTION_LABEL, label, SETTING_TEXT, words, error)
                      : town_text_remove(&text, SECTION_LABEL, label, error));
    return finish(scene, &text, ok, error);
}

bool is_label_in(const Section *section, Area area) {
    return section->kind == SECTION_LABEL && section_has(section, SETTING_AT) &&
           area_contains(area, section->at);
}

bool erase_with_labels(Scene *scene, const char *command, Area area, Error *error) {
    const Scenario *scenario = &scene_world(scene)->scenario;
    bool any = false;
    for (size_t i = 0; i < scenario->sections.count; i++) {
        any |= is_label_in(&scenario->sections.items[i], area);
    }
    if (!any) {
        return scene_apply(scene, command, error);
    }
    Buffer text = {0};
    bool ok = print_after(scene, command, &text, error);
    scenario = &scene_world(scene)->scenario; /* that was a seek */
    for (size_t i = 0; ok && i < scenario->sections.count; i++) {
        const Section *section = &scenario->sections.items[i];
        ok = !is_label_in(section, area) ||
             town_text_remove(&text, SECTION_LABEL, section->label, error);
    }
    return finish(scene, &text, ok, error);
}
