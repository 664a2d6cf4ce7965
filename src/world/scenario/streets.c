/* What is different in a town with [streets]: its grid, the streets that its sections name, and
 * what it has no use for. */
#include "base/hash.h"
#include "base/suggest.h"
#include "world/scenario/scenario.h"
#include "world/scenario/settings.h"
#include "world/streetmap/shapes.h"

enum { MAX_LANE_KILOMETERS = 20000 };

static bool check_size(const Scenario *scenario, Error *error) {
    const StreetMap *map = &scenario->streets;
    double meters = 0;
    for (size_t i = 0; i < map->streets.count; i++) {
        const Street *street = &map->streets.items[i];
        meters += street_length(map, street) * (street->lanes + street->back);
    }
    return meters <= 1000.0 * MAX_LANE_KILOMETERS ||
           FAIL_AT(error, scenario->name, map->line,
                   "the map has more than %d km of lanes; take a smaller part",
                   MAX_LANE_KILOMETERS);
}

bool scenario_finish_streets(Scenario *scenario, Error *error) {
    const StreetMap *map = &scenario->streets;
    const Section *world = scenario_world(scenario);
    if (scenario->grid.cells || world->map ||
        scenario_find_section(scenario, SECTION_GENERATE, NULL)) {
        return FAIL_AT(error, scenario->name, map->line,
                       "there are both [streets] and another map; keep one");
    }
    SettingId odd =
        world->wrap != WRAP_NONE ? SETTING_WRAP
        : section_has(world, SETTING_CELL_METERS) && world->cell_meters != STREET_CELL_METERS
            ? SETTING_CELL_METERS
            : SETTING_IDS;
    if (odd != SETTING_IDS) {
        error_set(error, "%s cannot be chosen on a street map; leave it out", settings[odd].name);
        return scenario_blame_setting(scenario, world, odd, error);
    }
    Point last = map_point_cell(map, map->size);
    bool ok = check_size(scenario, error) &&
              grid_create(&scenario->grid, last.x + 1, last.y + 1, MAP_GROUND, error);
    scenario->grid.keeps_left = world->drive_on == DRIVE_ON_LEFT;
    return ok;
}

static bool fail_on_foot(Error *error) {
    return FAIL(error, "a street map has no people on foot; use cars, trips and buses");
}

static bool fail_without_streets(const char *word, Error *error) {
    return FAIL(error, "%s is only for a street map; on a drawn map, give an area", word);
}

bool scenario_check_way(const Scenario *scenario, int64_t way, Error *error) {
    for (size_t i = 0; i < scenario->streets.streets.count; i++) {
        if (scenario->streets.streets.items[i].way == way) {
            return true;
        }
    }
    return scenario_is_street_map(scenario)
               ? FAIL(error, "the map has no street with way=%lld; look its number up in [streets]",
                      (long long)way)
               : fail_without_streets(settings[SETTING_WAY].name, error);
}

static bool check_street(const Scenario *scenario, const char *name, Error *error) {
    const StreetMap *map = &scenario->streets;
    for (size_t i = 0; *name && i < map->streets.count; i++) {
        if (text_same(street_map_name(map, map->streets.items[i].name), name)) {
            return true;
        }
    }
    if (!scenario_is_street_map(scenario)) {
        return fail_without_streets(settings[SETTING_STREET].name, error);
    }
    Suggestion suggestion = {.typed = name};
    for (size_t i = 0, offered = 0; i < map->streets.count; i++) {
        if ((size_t)map->streets.items[i].name > offered) {
            offered = (size_t)map->streets.items[i].name;
            suggestion_offer(&suggestion, street_map_name(map, (int)offered));
        }
    }
    return FAIL(error, "the map has no street named '%s'; %p", name,
                suggestion_advice(&suggestion));
}

bool scenario_check_for_map(const Scenario *scenario, const Section *section, Error *error) {
    if (scenario_is_street_map(scenario) &&
        (section->kind == SECTION_PEOPLE || section->kind == SECTION_EXIT)) {
        return fail_on_foot(error) || LOCATE(error, scenario->name, section->line);
    }
    if (section_has(section, SETTING_STREET) && !check_street(scenario, section->street, error)) {
        return scenario_blame_setting(scenario, section, SETTING_STREET, error);
    }
    return !section_has(section, SETTING_WAY) ||
           scenario_check_way(scenario, section->way, error) ||
           scenario_blame_setting(scenario, section, SETTING_WAY, error);
}

bool scenario_check_command_for_map(const Scenario *scenario, const Command *command,
                                    Error *error) {
    if (!scenario_is_street_map(scenario)) {
        return true;
    }
    if (command->kind->draw || command->kind == &paint_command) {
        return FAIL(error,
                    "%s paints cells, which a street map does not have; change its [streets], or "
                    "use a zone",
                    command->kind->verb);
    }
    return command->section != SECTION_PEOPLE || fail_on_foot(error);
}

static bool names_piece(const StreetMap *map, const Section *section, int street) {
    const Street *own = &map->streets.items[street];
    return (!section_has(section, SETTING_WAY) || own->way == section->way) &&
           (!section_has(section, SETTING_STREET) ||
            text_same(street_map_name(map, own->name), section->street)) &&
           area_contains(section->area, street_middle_cell(map, own));
}

bool section_picks_street(const Scenario *scenario, const Section *section, int street) {
    const StreetMap *map = &scenario->streets;
    if (!section_has(section, SETTING_WAY) || !section_has(section, SETTING_AREA)) {
        return names_piece(map, section, street);
    }
    StreetBlock block = street_block(map, street);
    bool picks = false;
    for (int i = 0; i < block.count; i++) {
        picks |= names_piece(map, section, block.pieces[i]);
    }
    return picks;
}

uint64_t scenario_fingerprint_map(const Scenario *scenario) {
    const StreetMap *map = &scenario->streets;
    if (!scenario_is_street_map(scenario)) {
        return grid_fingerprint(&scenario->grid);
    }
    uint64_t hash = hash_bytes(scenario->grid.keeps_left, (const char *)map->points.items,
                               map->points.count * sizeof(MapPoint));
    for (size_t i = 0; i < map->streets.count; i++) {
        const Street *own = &map->streets.items[i];
        const int64_t fields[] = {own->shape.count, own->lanes,      own->back,
                                  own->limit,       own->layer,      own->class,
                                  own->roundabout,  own->buses_only, own->name};
        hash = hash_integers(hash, fields, COUNT_OF(fields));
    }
    for (size_t i = 0; i < map->nodes.count; i++) {
        hash = hash_integer(hash, 2 * map->nodes.items[i].lights + map->nodes.items[i].at_edge);
    }
    for (size_t i = 0; i < map->scenery.count; i++) {
        hash = hash_integer(hash, map->scenery.items[i].kind);
    }
    for (size_t i = 0; i < map->stops.count; i++) {
        hash = hash_integer(hash_integer(hash, map->stops.items[i].at.x), map->stops.items[i].at.y);
    }
    return hash_integer(hash, (int64_t)map->banned_turns.count);
}
