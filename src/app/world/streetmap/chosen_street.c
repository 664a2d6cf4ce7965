/* What the panel of a clicked street does. */
#include "app/world/streetmap/street_editor.h"

#include "app/world/editor/revisions.h"
#include "app/world/world_scene.h"
#include "view/world/panel/setting_words.h"
#include "world/query/streets.h"
#include "world/scenario/town_text.h"

#include <inttypes.h>

enum { LIMIT_STEP = 10, HIGHEST_LIMIT = 130 };

void street_editor_clear(StreetEditor *editor) {
    buffer_free(&editor->before);
    *editor = (StreetEditor){0};
}

static const Street *street_of(const Scene *scene, int number) {
    return &scene_world(scene)->scenario.streets.streets.items[number];
}

static const char *name_of(const Scene *scene, int street) {
    return street_map_name(&scene_world(scene)->scenario.streets, street_of(scene, street)->name);
}

static uint64_t streets_fingerprint(const Scene *scene) {
    const World *world = scene_world(scene);
    return world->scenario.map_fingerprint + query_streets_fingerprint(world);
}

ChosenStreet street_editor_chosen(const Scene *scene) {
    const WorldScene *town = scene->data;
    const StreetEditor *editor = &town->streets;
    const Atlas *atlas = &town->map.atlas;
    ChosenStreet chosen = {.street = NONE,
                           .whole = editor->whole,
                           .is_changed = editor->before.length > 0 &&
                                         editor->streets_before != streets_fingerprint(scene)};
    bool is_current = atlas->map_fingerprint == scene_world(scene)->scenario.map_fingerprint;
    float least = 2;
    for (int i = 0; editor->has_street && is_current && i < (int)atlas->streets.count; i++) {
        const Curve *curve = &atlas->streets.items[i].curve;
        if (street_of(scene, i)->way != editor->way) {
            continue;
        }
        float distance = curve_nearest(curve, editor->clicked);
        float away = vec_length(vec_sub(curve_point(curve, distance, 0), editor->clicked));
        if (away < least) {
            least = away;
            chosen.street = i;
            chosen.forward = curve_forward(curve, distance, 2);
        }
    }
    if (chosen.street != NONE) {
        chosen.block = street_block(&scene_world(scene)->scenario.streets, chosen.street);
    }
    return chosen;
}

/* Whether a zone names that street, alone or with others. */
static bool is_about(const Scene *scene, const Section *zone, int street) {
    return zone->kind == SECTION_ZONE && zone->label[0] && section_names_streets(zone) &&
           section_picks_street(&scene_world(scene)->scenario, zone, street);
}

/* The zone for just what is chosen, or NULL. */
static const Section *own_zone(const Scene *scene, int street, bool whole) {
    const Scenario *scenario = &scene_world(scene)->scenario;
    for (size_t i = scenario->sections.count; i-- > 0;) {
        const Section *zone = &scenario->sections.items[i];
        if (is_about(scene, zone, street) && section_has(zone, SETTING_AREA) != whole &&
            section_has(zone, SETTING_WAY) != whole) {
            return zone;
        }
    }
    return NULL;
}

bool street_editor_pick(Scene *scene, Vec point) {
    const float reach_on_screen = 9;
    WorldScene *town = scene->data;
    const Camera *camera = &town->map.camera;
    const Atlas *atlas = &town->map.atlas;
    StreetSpot spot =
        atlas_find_street(atlas, camera_to_map(camera, point), reach_on_screen / camera->cell);
    street_editor_clear(&town->streets);
    if (spot.street == NONE ||
        atlas->map_fingerprint != scene_world(scene)->scenario.map_fingerprint) {
        return false;
    }
    town->editor.chosen.exists = false;
    town->streets = (StreetEditor){.has_street = true,
                                   .way = street_of(scene, spot.street)->way,
                                   .clicked = spot.at,
                                   .whole = own_zone(scene, spot.street, true) &&
                                            !own_zone(scene, spot.street, false)};
    return true;
}

/* The street's name, as far as a label can spell it, and a number if that is taken. */
static void name_zone(const Scene *scene, int street, char label[LABEL_SIZE]) {
    char stem[LABEL_SIZE - 8];
    text_format(stem, sizeof stem, "%s",
                *name_of(scene, street) ? name_of(scene, street) : tr("Street"));
    for (char *at = stem; *at; at++) {
        if ((unsigned char)*at < 0x80 && !label_read((char[]){*at, '\0'}, label, &(Error){0})) {
            *at = '_';
        }
    }
    if (!label_read(stem, label, &(Error){0})) {
        text_format(label, LABEL_SIZE, "%s", text_format(stem, sizeof stem, "street"));
    }
    for (int number = 2; scenario_find_section(&scene_world(scene)->scenario, SECTION_ZONE, label);
         number++) {
        text_format(label, LABEL_SIZE, "%s_%d", stem, number);
    }
}

static bool set_in_zone(Scene *scene, const Section *zone, SettingId id, const char *value,
                        Error *error) {
    char command[COMMAND_SIZE];
    text_format(command, sizeof command, "set zone.%s.%s %s", zone->label, settings[id].name,
                value);
    return scene_apply(scene, command, error);
}

static bool set_rule(Scene *scene, ChosenStreet chosen, SettingId id, const char *value,
                     Error *error) {
    const Section *zone = own_zone(scene, chosen.street, chosen.whole);
    char label[LABEL_SIZE];
    char command[COMMAND_SIZE];
    if (zone) {
        return set_in_zone(scene, zone, id, value, error);
    }
    name_zone(scene, chosen.street, label);
    if (!chosen.whole) {
        Point middle = street_middle_cell(&scene_world(scene)->scenario.streets,
                                          street_of(scene, chosen.street));
        text_format(command, sizeof command, "streetzone %s %" PRId64 " %d,%d %s %s", label,
                    street_of(scene, chosen.street)->way, middle.x, middle.y, settings[id].name,
                    value);
        return scene_apply(scene, command, error);
    }
    Buffer text = {0};
    bool ok = scene_print_source(scene, &text, error) &&
              town_text_set(&text, SECTION_ZONE, label, SETTING_STREET,
                            name_of(scene, chosen.street), error) &&
              town_text_set(&text, SECTION_ZONE, label, id, value, error);
    return revise_and_go_on(scene, &text, ok, error);
}

/* Lifts it in the zone that has it. */
static bool lift_rule(Scene *scene, int street, SettingId id, Error *error) {
    const Scenario *scenario = &scene_world(scene)->scenario;
    for (size_t i = scenario->sections.count; i-- > 0;) {
        const Section *zone = &scenario->sections.items[i];
        if (is_about(scene, zone, street) && section_number(zone, id) != 0) {
            return set_in_zone(scene, zone, id, "off", error);
        }
    }
    notice_show(scene->notice, tr("That is the rule of a zone round it. Click that zone with the "
                                  "tool for places and trips."));
    return true;
}

/* `against` says that it runs the other way than the street that was clicked. */
static void reshape(Street *street, Action action, int lanes, bool against) {
    if (action.id == STREET_TOGGLE) {
        street->buses_only = false;
    } else if (action.id == STREET_LANES) {
        street->lanes = (uint8_t)(street->lanes ? lanes : 0);
        street->back = (uint8_t)(street->back ? lanes : 0);
    } else if (!street->roundabout) {
        /* One way, it keeps the lanes of its wider side. */
        uint8_t most = MAX(street->lanes, street->back);
        int way = against ? -action.value : action.value;
        if (way != 0 || !street->lanes || !street->back) {
            street->lanes = way >= 0 ? most : 0;
            street->back = way <= 0 ? most : 0;
        }
    }
}

static bool rebuild(Scene *scene, ChosenStreet chosen, Action action, Error *error) {
    const DrawnStreet *drawn = ((const WorldScene *)scene->data)->map.atlas.streets.items;
    const Street *clicked = street_of(scene, chosen.street);
    int lanes = CLAMP(MAX(clicked->lanes, clicked->back) + action.value, 1, MAX_STREET_LANES);
    bool changes = false;
    MapEdit edit;
    map_edit_begin(&edit, scene, error);
    for (int i = 0; edit.ok && i < (int)edit.map->streets.count; i++) {
        if (chosen_street_has(&chosen, &scene_world(scene)->scenario.streets, i)) {
            Street *street = &edit.map->streets.items[i];
            const Street *old = street_of(scene, i);
            reshape(street, action, lanes, drawn[i].against != drawn[chosen.street].against);
            changes |= street->lanes != old->lanes || street->back != old->back ||
                       street->buses_only != old->buses_only;
        }
    }
    bool is_idle = edit.ok && !changes;
    edit.ok &= changes;
    return map_edit_finish(&edit, scene, error) || is_idle;
}

static bool change(Scene *scene, ChosenStreet chosen, Action action, Error *error) {
    StreetInfo rules = query_street_state(scene_world(scene), chosen.street).rules;
    const Street *street = street_of(scene, chosen.street);
    if (action.id == STREET_LIMIT) {
        double limit = round(rules.limit) / LIMIT_STEP;
        limit = (action.value > 0 ? floor(limit) + 1 : ceil(limit) - 1) * LIMIT_STEP;
        char value[WORDS_SIZE];
        return limit < LIMIT_STEP || (limit > HIGHEST_LIMIT && action.value > 0) ||
               set_rule(scene, chosen, SETTING_SPEED_LIMIT,
                        text_format(value, sizeof value, "%.0f", limit), error);
    }
    if (action.id != STREET_TOGGLE || (action.value == SETTING_BUSES_ONLY && street->buses_only)) {
        return rebuild(scene, chosen, action, error);
    }
    SettingId id = (SettingId)action.value;
    bool is_on = id == SETTING_CLOSED     ? rules.closed
                 : id == SETTING_PRIORITY ? rules.priority
                                          : rules.buses_only;
    return is_on ? lift_rule(scene, chosen.street, id, error)
                 : set_rule(scene, chosen, id, "on", error);
}

static bool change_and_remember(Scene *scene, ChosenStreet chosen, Action action, Error *error) {
    StreetEditor *editor = &((WorldScene *)scene->data)->streets;
    if (!chosen.is_changed) {
        buffer_free(&editor->before);
        editor->streets_before = streets_fingerprint(scene);
    }
    return (chosen.is_changed || scene_print_source(scene, &editor->before, error)) &&
           change(scene, chosen, action, error);
}

bool street_editor_act(Scene *scene, Action action, Error *error) {
    WorldScene *town = scene->data;
    StreetEditor *editor = &town->streets;
    if (action.id == WORLD_BRUSH || action.id == WORLD_DESELECT || action.id == WORLD_TAB) {
        street_editor_clear(editor);
    }
    ChosenStreet chosen = street_editor_chosen(scene);
    if (chosen.street == NONE) {
        return true;
    }
    switch ((StreetAction)action.id) {
    case STREET_WHOLE:
        editor->whole = action.value;
        break;
    case STREET_TOGGLE:
    case STREET_LIMIT:
    case STREET_LANES:
    case STREET_DIRECTION:
        return change_and_remember(scene, chosen, action, error);
    case STREET_COMPARE:
        if (!chosen.is_changed &&
            !change_and_remember(scene, chosen, (Action){STREET_TOGGLE, SETTING_CLOSED}, error)) {
            return false;
        }
        scene->request.compare_with = editor->before.data;
        break;
    }
    return true;
}
