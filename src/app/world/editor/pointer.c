/* What a click with the pointer picks. */
#include "app/world/world_scene.h"
#include "view/world/places.h"
#include "view/world/terrain/terrain.h"

/* A cell of the junction with lights that was clicked, or whose light beside the road was. */
static int find_lights(const World *world, Point at, int reach) {
    const Grid *grid = &world->scenario.grid;
    bool on_map = grid_contains(grid, at);
    reach = on_map && grid_is(grid, grid_cell(grid, at), TERRAIN_LANE) ? 0 : reach;
    for (int y = -reach; on_map && y <= reach; y++) {
        for (int x = -reach; x <= reach; x++) {
            int junction = query_signal(world, grid_at_offset(grid, at, x, y)).cell;
            if (junction != NONE) {
                return junction;
            }
        }
    }
    return NONE;
}

/* A place or a zone counts only where nothing else was clicked, not even a lane to plot. */
static void pick_section(Scene *scene, Point at) {
    WorldScene *town = scene->data;
    const Scenario *scenario = &scene_world(scene)->scenario;
    const Section *found = places_find(&town->map.camera, scenario, SECTION_PLACE, at);
    found = found ? found : places_find(&town->map.camera, scenario, SECTION_ZONE, at);
    town->editor.chosen.exists = false;
    if (found && town->selected == NONE && town->junction == NONE && town->tab != TAB_PLOTS &&
        !scene_attempt(scene)->challenge.scenario) {
        editor_choose_section(&town->editor, found->kind, found->label);
    }
}

/* The cell of a lane at a point of the screen, or NONE. */
static int lane_near(const World *world, const Camera *camera, Vec point) {
    const Grid *grid = &world->scenario.grid;
    Point at = cell_on_screen(camera, point);
    if (!scenario_is_street_map(&world->scenario)) {
        return grid_contains(grid, at) && grid_is(grid, grid_cell(grid, at), TERRAIN_LANE)
                   ? grid_cell(grid, at)
                   : NONE;
    }
    int nearest = NONE;
    float reach = MAX(camera->cell, 10);
    for (int cell = 0; cell < query_cell_count(world); cell++) {
        float away = vec_length(vec_sub(camera_to_screen(camera, road_center(world, cell)), point));
        if (away < reach && query_cell(world, cell).street != NONE) {
            reach = away;
            nearest = cell;
        }
    }
    return nearest;
}

bool world_scene_pick(Scene *scene, Vec point, Error *error) {
    const float reach_on_screen = 10;
    WorldScene *town = scene->data;
    const Camera *camera = &town->map.camera;
    const World *world = scene_world(scene);
    Point at = cell_on_screen(camera, point);
    town->selected = inspector_pick(world, camera_to_map(camera, point),
                                    MAX(0.8F * lane_width(world), reach_on_screen / camera->cell),
                                    (float)scene->pace.phase);
    /* A challenge has controls of its own. */
    town->junction = scene_attempt(scene)->challenge.scenario ? NONE
                     : town->editor.on_streets
                         ? (town->selected == NONE ? street_editor_find_lights(scene, point) : NONE)
                         : find_lights(world, at, town->selected == NONE ? 2 : 0);
    town->selected = town->junction == NONE ? town->selected : NONE;
    town->following &= town->selected != NONE;
    pick_section(scene, at);
    street_editor_clear(&town->streets);
    if (town->selected == NONE && town->junction == NONE && town->tab != TAB_PLOTS &&
        !scene_attempt(scene)->challenge.scenario) {
        street_editor_pick(scene, point);
    }
    if (!debugger_watch_selection(scene, error)) {
        return false;
    }
    /* That may have been a seek. */
    int lane = town->tab == TAB_PLOTS ? lane_near(scene_world(scene), camera, point) : NONE;
    if (lane == NONE) {
        return true;
    }
    lane_log_choose(&town->journal.lane, lane);
    return journal_seek(&town->journal, scene->simulation, scene->simulation->frame, error);
}
