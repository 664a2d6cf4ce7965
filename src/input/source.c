#include "input/source.h"

#include "base/text.h"
#include "input/osm/osm.h"
#include "input/picture/plan.h"
#include "platform/files.h"
#include "platform/reader.h"
#include "run/session.h"
#include "world/scenario/scenario.h"

#include <string.h>

/* About one person to every 2 square meters. */
static const char crowd_for_plans[] =
    "[people]\nbehavior = exit\ndensity = 0.08\nconnected = on\n\n";

static bool is_plan(const char *name) {
    return file_kind(name) == FILE_KIND_MAP || file_kind(name) == FILE_KIND_PICTURE;
}

static bool read_plan(const char *path, const Scenario *scenario, Grid *grid, Buffer *people,
                      Error *error) {
    return file_kind(path) == FILE_KIND_MAP
               ? plan_read_moving_ai(path, grid, error)
               : plan_read_picture(path, scenario_world(scenario), grid, people, error);
}

static bool convert_plan(const char *path, const Scenario *scenario, Buffer *town, Error *error) {
    Grid grid = {0};
    plan_print_world(town, path, scenario_world(scenario));
    buffer_print(town, "\n");
    size_t without_people = town->length;
    bool ok = read_plan(path, scenario, &grid, town, error);
    if (ok && town->length == without_people && grid_find(&grid, MAP_EXIT, 0) != NONE) {
        buffer_print(town, "%s", crowd_for_plans);
    }
    if (ok) {
        grid_print(&grid, town);
    }
    grid_destroy(&grid);
    return ok;
}

static bool read_osm(const char *name, const char *xml, const Section *world, OsmTown *osm,
                     Error *error) {
    GeoBox crop;
    return osm_check_size(name, (int64_t)strlen(xml), error) &&
           (!world->box || geo_box_parse(world->box, &crop, error)) &&
           osm_convert(name, xml, world->box ? &crop : NULL, osm, error);
}

static bool convert_osm(const char *name, const char *xml, const Section *world, Buffer *town,
                        Error *error) {
    OsmTown osm = {0};
    bool ok = read_osm(name, xml, world, &osm, error);
    if (ok) {
        osm_print_town(&osm, path_name(name), town);
    }
    street_map_destroy(&osm.map);
    return ok;
}

/* Cropping would move the streets away from the cells that the town's sections name. */
static bool check_box_is_used_up(const Scenario *scenario, Error *error) {
    const double rounding = 1e-6;
    const Section *world = scenario_world(scenario);
    GeoBox has = scenario->streets.box;
    GeoBox box;
    if (!world->box || (geo_box_parse(world->box, &box, error) && has.south < has.north &&
                        box.south < has.south + rounding && box.west < has.west + rounding &&
                        box.north > has.north - rounding && box.east > has.east - rounding)) {
        return true;
    }
    error_set(error, "box crops an OpenStreetMap file as it is read; open that file with it, not "
                     "this town");
    return scenario_blame_setting(scenario, world, SETTING_BOX, error);
}

static void print_plan_path(const char *name, const char *plan, Buffer *path) {
    buffer_print(path, "%.*s%s", (int)(path_name(name) - name), name, plan);
}

/* A scenario from someone else must not be able to read anything but its own plan. */
static bool find_plan(const char *name, const Scenario *scenario, Buffer *path, Error *error) {
    const char *plan = scenario_world(scenario)->map;
    if (scenario->grid.cells || scenario_is_street_map(scenario) ||
        scenario_find_section(scenario, SECTION_GENERATE, NULL)) {
        return FAIL(error, "there is both a map file and a [map] or [generate]; keep one");
    }
    if (strpbrk(plan, "/\\") || !(is_plan(plan) || file_kind(plan) == FILE_KIND_OSM)) {
        return FAIL(error,
                    "map must name a .map, .png, .jpg or .osm file beside the scenario, not '%s'",
                    plan);
    }
    if (strcmp(name, "-") == 0) {
        return FAIL(
            error,
            "standard input has no folder to look for '%s' in; give the scenario's file name",
            plan);
    }
    print_plan_path(name, plan, path);
    return (!path->failed || FAIL_NO_MEMORY(error)) &&
           ((path_is_plain_file(path->data) && !path_is_link(path->data)) ||
            FAIL(error, "there is no plain file '%s' beside the scenario; copy it there", plan));
}

/* The line that names the plan becomes a comment, so all lines keep their numbers. It may get a
 * setting in front. */
static void print_without_plan(const char *text, const Section *world, const char *setting,
                               Buffer *town) {
    for (int line = 1; *text; line++, text = text_next_line(text)) {
        if (line == world->lines[SETTING_MAP]) {
            buffer_print(town, "%s# ", setting);
        }
        buffer_print(town, "%.*s\n", (int)strcspn(text, "\n"), text);
    }
}

static bool include_osm(const char *path, const char *text, const Section *world, Buffer *town,
                        Error *error) {
    OsmTown osm = {0};
    char *xml = osm_check_size(path, file_size(path), error) ? read_text_file(path, error) : NULL;
    bool ok = xml && read_osm(path, xml, world, &osm, error);
    if (ok) {
        bool says_left = osm.keeps_left && !section_has(world, SETTING_DRIVE_ON);
        print_without_plan(text, world, says_left ? "drive_on = left " : "", town);
        street_map_print(&osm.map, town);
    }
    street_map_destroy(&osm.map);
    free(xml);
    return ok;
}

static bool include_plan(const char *name, const char *text, const Scenario *scenario, Buffer *town,
                         Error *error) {
    const Section *world = scenario_world(scenario);
    Buffer path = {0};
    Grid grid = {0};
    bool ok = find_plan(name, scenario, &path, error) ||
              scenario_blame_setting(scenario, world, SETTING_MAP, error);
    if (ok && file_kind(world->map) == FILE_KIND_OSM) {
        ok = include_osm(buffer_text(&path), text, world, town, error);
    } else if (ok) {
        print_without_plan(text, world, "", town);
        ok = read_plan(buffer_text(&path), scenario, &grid, town, error);
    }
    if (ok && grid.cells) {
        grid_print(&grid, town);
    }
    grid_destroy(&grid);
    buffer_free(&path);
    return ok;
}

/* Adds NAME.script as a block, if the scenario has none of that name and the file lies beside it.
 * A name holds no path, so nothing else can be read. */
static bool take_in_script(Scenario *scenario, const char *name, Buffer *blocks, Error *error) {
    if (!*name || scenario_find_script(scenario, name) || strcmp(scenario->name, "-") == 0) {
        return true;
    }
    char path[PATH_SIZE];
    int folder = (int)(path_name(scenario->name) - scenario->name);
    if (!path_exists(
            text_format(path, sizeof path, "%.*s%s.script", folder, scenario->name, name))) {
        /* Notepad adds this ending unasked. */
        text_format(path, sizeof path, "%.*s%s.script.txt", folder, scenario->name, name);
    }
    if (!path_is_plain_file(path) || path_is_link(path)) {
        return true; /* the scenario will say that it is missing */
    }
    char *text = read_text_file(path, error);
    bool ok = text && scenario_add_script(scenario, name, NO_LINE, error);
    buffer_print(blocks, "\n[script %s] # from %s.script\n", name, name);
    char *rest = text;
    for (int number = 1; ok && *rest; number++) {
        const char *line = text_split(&rest, '\n');
        buffer_print(blocks, "%s\n", line);
        ok = !script_ends_at(line) ||
             FAIL_AT(error, path, number, "a script's file has no headings; remove this line");
    }
    free(text);
    return ok;
}

/* The same for the script that a --set names, if it names one. */
static bool take_in_for_setting(Scenario *scenario, const char *setting, Buffer *blocks,
                                Error *error) {
    char line[4 * LABEL_SIZE];
    char *value = text_format(line, sizeof line, "%s", setting);
    char *key = text_split(&value, '=');
    SettingKey target;
    char name[LABEL_SIZE];
    Error ignored;
    return !key || !setting_key_parse(text_trim(key), &target, &ignored) ||
           target.id != SETTING_SCRIPT || !script_read_name(text_trim(value), name, &ignored) ||
           take_in_script(scenario, name, blocks, error);
}

/* Puts the scripts' files into the text, before its map. */
static bool include_scripts(Scenario *scenario, bool is_converted, const char *const *given,
                            size_t count, Buffer *town, Error *error) {
    Buffer blocks = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < scenario->sections.count; i++) {
        ok = take_in_script(scenario, scenario->sections.items[i].script, &blocks, error);
    }
    for (size_t i = 0; ok && i < count; i++) {
        ok = take_in_for_setting(scenario, given[i], &blocks, error);
    }
    if (ok && (blocks.length > 0 || blocks.failed)) {
        const char *text = buffer_text(town);
        const char *map = text + strlen(text);
        bool has_map = is_converted || scenario->grid.cells || scenario_is_street_map(scenario) ||
                       scenario_world(scenario)->map;
        for (const char *line = text; has_map && (line = strchr(line, '\n')); line++) {
            map = script_ends_at(line + 1) ? line : map;
        }
        Buffer joined = {.failed = town->failed || blocks.failed};
        buffer_print(&joined, "%.*s%s%s", (int)(map - text), text, buffer_text(&blocks), map);
        buffer_free(town);
        *town = joined;
    }
    buffer_free(&blocks);
    return ok;
}

bool source_uses_setting(const char *setting) {
    char key[LABEL_SIZE];
    const char *name =
        text_trim(text_format(key, sizeof key, "%.*s", (int)strcspn(setting, "="), setting));
    SettingKey target;
    return setting_key_parse(name, &target, &(Error){0}) && setting_reads_plan(target.id);
}

static bool apply_plan_settings(Scenario *scenario, const char *const *given, size_t count,
                                Error *error) {
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        ok = !source_uses_setting(given[i]) || scenario_override(scenario, given[i], error);
    }
    return ok;
}

void source_plan_path(const char *name, const char *const *given, size_t setting_count,
                      Buffer *path) {
    Error ignored;
    Scenario scenario;
    char *text = path_is_plain_file(name) ? read_text_file(name, &ignored) : NULL;
    if (scenario_read(&scenario, name, text ? text : "", &ignored) &&
        apply_plan_settings(&scenario, given, setting_count, &ignored) &&
        scenario_world(&scenario)->map) {
        print_plan_path(name, scenario_world(&scenario)->map, path);
    }
    scenario_destroy(&scenario);
    free(text);
}

char *source_load(const char *name, const char *const *given, size_t setting_count, Error *error) {
    bool is_osm = file_kind(name) == FILE_KIND_OSM || file_holds_osm(name);
    if (is_osm && !osm_check_size(name, file_size(name), error)) {
        return NULL;
    }
    bool is_text = is_osm || !is_plan(name) || !path_exists(name);
    char *text = is_text ? bundle_load(name, NULL, error) : NULL;
    if (is_text && (!text || session_scene_of(name) != SCENE_WORLD || session_is_recording(name))) {
        return text;
    }
    /* A .osm file may hold a town, or nothing, or the website's words for why there is no map. */
    if (is_osm && !text_is_osm(text) && !strchr(text, '[')) {
        free(text);
        (void)FAIL_AT(error, name, 0, "holds no map; download it again, or export a smaller area");
        return NULL;
    }
    is_osm = text && text_is_osm(text);
    Scenario scenario;
    Buffer town = {0};
    bool ok = scenario_read(&scenario, name, text && !is_osm ? text : "", error);
    if (!ok) {
        file_kind_advise(name, error);
    }
    ok = ok && apply_plan_settings(&scenario, given, setting_count, error);
    if (ok && (is_osm || !text)) {
        ok = (!scenario_world(&scenario)->map ||
              FAIL_AT(error, name, 0, "is a plan itself; leave out world.map")) &&
             (is_osm ? convert_osm(name, text, scenario_world(&scenario), &town, error)
                     : convert_plan(name, &scenario, &town, error));
    } else if (ok && scenario_world(&scenario)->map) {
        ok = include_plan(name, text, &scenario, &town, error);
    } else if (ok) {
        buffer_append(&town, text, strlen(text));
        ok = check_box_is_used_up(&scenario, error);
    }
    ok = ok && include_scripts(&scenario, is_osm || !text, given, setting_count, &town, error);
    scenario_destroy(&scenario);
    free(text);
    if (!ok) {
        buffer_free(&town);
        return NULL;
    }
    return buffer_take(&town, error);
}
