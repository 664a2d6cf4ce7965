/* What the panel of a clicked place, trips or zone does. Sliders and switches are commands; the
 * rest changes the town's text, and so starts it anew. */
#include "app/world/editor/revisions.h"
#include "app/world/world_scene.h"
#include "base/text.h"
#include "view/world/panel/section_panel.h"
#include "view/world/panel/setting_words.h"
#include "world/scenario/town_text.h"

#include <string.h>

/* In seconds. A town without a clock gets one that starts a little before the closure. */
enum { MINUTE = 60, TIME_STEP = 5 * MINUTE, LEAD = 10 * MINUTE, USUAL_CLOSURE = 30 * MINUTE };
static const char USUAL_START[] = "7:20";

const Section *chosen_section(const Scene *scene) {
    const Chosen *chosen = &scene_town(scene)->editor.chosen;
    return chosen->exists
               ? scenario_find_section(&scene_world(scene)->scenario, chosen->kind, chosen->label)
               : NULL;
}

void editor_choose_section(Editor *editor, SectionKind kind, const char *label) {
    editor->chosen = (Chosen){.exists = true, .kind = kind};
    text_format(editor->chosen.label, LABEL_SIZE, "%s", label);
}

static bool revise_key(Scene *scene, const Section *section, SettingId id, const char *value,
                       Error *error) {
    Buffer text = {0};
    bool ok = scene_print_source(scene, &text, error) &&
              town_text_set(&text, section->kind, section->label, id, value, error);
    return revise_and_go_on(scene, &text, ok, error);
}

/* No command can name a section that has no label, apart from the others of its kind. */
static bool set(Scene *scene, const Section *section, SettingId id, double number, Error *error) {
    char value[WORDS_SIZE];
    char command[COMMAND_SIZE];
    if (strcmp(setting_spell(id, section_number(section, id), command),
               setting_spell(id, number, value)) == 0) {
        return true;
    }
    text_format(command, sizeof command, "set %s.%s.%s %s", section_names[section->kind],
                section->label, settings[id].name, value);
    return section->label[0] ? scene_apply(scene, command, error)
                             : revise_key(scene, section, id, value, error);
}

bool chosen_drag(Scene *scene, const Drag *drag, Error *error) {
    SliderDrag *slider = &scene_town(scene)->slider;
    const Section *section = chosen_section(scene);
    *slider = section_panel_drag_at(&scene_world(scene)->scenario, drag->control, drag->at);
    slider->held = drag->stage != DRAG_RELEASE;
    return slider->held || !section ||
           set(scene, section, (SettingId)slider->slider, slider->value, error);
}

bool chosen_rename(Scene *scene, const char *name, Error *error) {
    const Section *place = chosen_section(scene);
    char typed[WORDS_SIZE];
    char *label = text_replace(text_trim(text_format(typed, sizeof typed, "%s", name)), ' ', '_');
    if (!place || strcmp(label, place->label) == 0) {
        return true;
    }
    Buffer text = {0};
    bool ok = place_check_label(label, error) && scene_print_source(scene, &text, error) &&
              town_text_rename(&text, SECTION_PLACE, place->label, label, error);
    if (!revise_and_go_on(scene, &text, ok, error)) {
        return false;
    }
    editor_choose_section(&scene_town(scene)->editor, SECTION_PLACE, label);
    return true;
}

/* A second one of the same name gets a number. */
static bool give_usual_name(Scene *scene, const Section *place, const char *name, Error *error) {
    char label[LABEL_SIZE];
    text_format(label, sizeof label, "%s", name);
    const Section *other;
    for (int number = 2;
         (other = scenario_find_section(&scene_world(scene)->scenario, SECTION_PLACE, label)) &&
         other != place;
         number++) {
        text_format(label, sizeof label, "%s_%d", name, number);
    }
    return chosen_rename(scene, label, error);
}

/* As a file spells a time of day. */
static char *spell_time(double seconds, char out[WORDS_SIZE]) {
    int minutes = (int)ceil(seconds / MINUTE - 0.01);
    return text_format(out, WORDS_SIZE, "%d:%02d", minutes / 60, minutes % 60);
}

/* `from` and `until` are in seconds after the start, and only count for CLOSING_AT_TIMES. */
static bool close_zone(Scene *scene, const Section *zone, Closing closing, double from,
                       double until, Error *error) {
    double start = scenario_start_seconds(&scene_world(scene)->scenario);
    Buffer text = {0};
    bool ok = scene_print_source(scene, &text, error) &&
              town_text_drop_events(&text, SECTION_ZONE, zone->label, SETTING_CLOSED, error) &&
              town_text_set(&text, SECTION_ZONE, zone->label, SETTING_CLOSED,
                            closing == CLOSING_ALWAYS ? "on" : NULL, error);
    if (closing == CLOSING_AT_TIMES && start < 0) {
        int milliseconds;
        time_parse(USUAL_START, &milliseconds);
        start = milliseconds / 1000.0;
        ok = ok && town_text_set(&text, SECTION_WORLD, "", SETTING_START, USUAL_START, error);
    }
    for (int opens = 0; closing == CLOSING_AT_TIMES && opens <= 1; opens++) {
        char time[WORDS_SIZE];
        char event[COMMAND_SIZE];
        text_format(event, sizeof event, "%s set zone.%s%sclosed %s",
                    spell_time(start + (opens ? until : from), time), zone->label,
                    zone->label[0] ? "." : "", opens ? "off" : "on");
        ok = ok && town_text_add_event(&text, event, error);
    }
    return revise_and_go_on(scene, &text, ok, error);
}

static bool change_closure(Scene *scene, const Section *zone, Action action, Error *error) {
    const Scenario *scenario = &scene_world(scene)->scenario;
    double seconds = scenario_world(scenario)->frame_seconds;
    Closure closure = zone_closure(scenario, zone);
    double from = closure.exists ? (double)closure.from * seconds : LEAD;
    double until = closure.exists ? (double)closure.until * seconds : LEAD + USUAL_CLOSURE;
    Closing closing = action.id == CHOSEN_CLOSE ? (Closing)action.value : CLOSING_AT_TIMES;
    if (!closure.exists && closing != CLOSING_AT_TIMES) {
        return set(scene, zone, SETTING_CLOSED, closing == CLOSING_ALWAYS, error);
    }
    /* Either end pushes the other ahead of it. */
    if (action.id == CHOSEN_FROM) {
        from = MAX(from + action.value * TIME_STEP, 0);
        until = MAX(until, from + TIME_STEP);
    } else if (action.id == CHOSEN_UNTIL) {
        until = MAX(until + action.value * TIME_STEP, TIME_STEP);
        from = MIN(from, until - TIME_STEP);
    }
    return close_zone(scene, zone, closing, from, until, error);
}

static bool remove_section(Scene *scene, const Section *section, Error *error) {
    Buffer text = {0};
    bool ok = scene_print_source(scene, &text, error) &&
              town_text_remove(&text, section->kind, section->label, error);
    scene_town(scene)->editor.chosen.exists = !ok;
    return revise_and_go_on(scene, &text, ok, error);
}

bool chosen_act(Scene *scene, Action action, Error *error) {
    WorldScene *town = scene->data;
    const Section *section = chosen_section(scene);
    if (!section) {
        return true;
    }
    switch ((ChosenAction)action.id) {
    case CHOSEN_SLIDE:
        break;
    case CHOSEN_TOGGLE:
        return set(scene, section, (SettingId)action.value,
                   section_number(section, (SettingId)action.value) == 0, error);
    case CHOSEN_NAME:
        return action.value == NONE
                   ? editor_begin_naming(&town->editor, scene, section, error)
                   : give_usual_name(scene, section, tr(usual_places[action.value]), error);
    case CHOSEN_GO_BACK:
        return revise_key(scene, section, SETTING_THEN,
                          text_same(section->then, section->from) ? NULL : section->from, error);
    case CHOSEN_CLOSE:
    case CHOSEN_FROM:
    case CHOSEN_UNTIL:
        return change_closure(scene, section, action, error);
    case CHOSEN_REMOVE:
        return remove_section(scene, section, error);
    }
    return true;
}
