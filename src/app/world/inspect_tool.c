/* The pointer: a drag moves the map, and a click picks an actor and the lane to plot. */
#include "app/world/challenge_play.h"
#include "view/world/inspector.h"
#include "view/world/terrain.h"

static bool choose_lane(Scene *scene, Point at, Error *error) {
    Workbench *bench = scene->data;
    const Grid *grid = &scene_world(scene)->scenario.grid;
    if (!is_on_map(grid, at) || !grid_is(grid, grid_cell(grid, at), TERRAIN_LANE)) {
        return true;
    }
    lane_log_choose(&bench->journal.lane, grid_cell(grid, at));
    return workbench_look_back(scene, error);
}

/* A cell of the junction with lights that was clicked, or whose light beside the road was. */
static int find_lights(const World *world, Point at, int reach) {
    const Grid *grid = &world->scenario.grid;
    bool on_map = is_on_map(grid, at);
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

static bool drag(App *app, Scene *scene, MapDrag map, Error *error) {
    (void)app;
    const float reach_on_screen = 10;
    Workbench *bench = scene->data;
    const Camera *camera = &bench->map.camera;
    if (map.drag->moved) {
        workbench_pan(bench, vec_sub(map.drag->at, map.drag->previous));
    }
    if (map.drag->moved || map.drag->stage != DRAG_RELEASE) {
        return true;
    }
    bench->selected =
        inspector_pick(scene_world(scene), camera_to_map(camera, map.drag->at),
                       MAX(0.8F, reach_on_screen / camera->cell), (float)scene->pace.phase);
    /* A challenge has controls of its own. */
    bench->junction =
        scene_attempt(scene)->challenge.scenario
            ? NONE
            : find_lights(scene_world(scene), map.at, bench->selected == NONE ? 2 : 0);
    bench->selected = bench->junction == NONE ? bench->selected : NONE;
    bench->following &= bench->selected != NONE;
    return bench->tab != TAB_PLOTS || choose_lane(scene, map.at, error);
}

const Tool inspect_tool = {pictogram_pointer, "i", N_("Click an actor or a light; drag to move"),
                           drag, NULL};
