#include "mirror.h"

#include "run/models/world.h"
#include "run/simulation.h"
#include "world/query/query.h"

/* Its map is 88 cells wide, and all its areas are their own mirror images. */
static const char two_sided_town[] =
    "[cars]\ncount = 150\nturn_left = 0.3\n[buses]\ncount = 6\n"
    "[trips]\nfrom = anywhere\nto = anywhere\nrate = 0.5\n"
    "[zone slow]\narea = 20,20,67,40\nspeed_limit = 30\n"
    "[zone main]\narea = 0,54,87,55\npriority = on\n"
    "[zone shut]\narea = 40,76,47,77\nclosed = on\n[lights]\ngreen_left = 4\n"
    "[events]\n100 lights 32,54 off\n100 lights 54,54 off\n200 erase 40,10 47,11\n"
    "[generate]\nkind = grid\ncolumns = 4\nrows = 4\nblock = 20\n";

static bool is_mirror_image(const World *right, const World *left) {
    bool same = true;
    for (int i = 0; same && i < (int)right->scenario.sections.count; i++) {
        same = query_counts(right, i).on_map == query_counts(left, i).on_map;
        for (int j = 0; same && j < query_counts(right, i).on_map; j++) {
            Point a = query_actor(right, i, j).at;
            Point b = query_actor(left, i, j).at;
            same = a.x == right->scenario.grid.width - 1 - b.x && a.y == b.y;
        }
    }
    return same;
}

bool sides_mirror_each_other(int seed) {
    static const char *const sides[] = {"world.drive_on=right", "world.drive_on=left"};
    Simulation runs[2];
    Error error;
    bool ok = true;
    for (int i = 0; i < 2; i++) {
        runs[i] = (Simulation){.model = &world_model, .setup.seed = seed};
        ok = ok && setup_set_source(&runs[i].setup, "validation", two_sided_town, &error) &&
             setup_add_setting(&runs[i].setup, sides[i], &error) &&
             simulation_start(&runs[i], &error);
    }
    while (ok && runs[0].frame < MIRRORED_FRAMES) {
        ok = simulation_step(&runs[0], &error) && simulation_step(&runs[1], &error) &&
             is_mirror_image(&((const WorldState *)runs[0].state)->world,
                             &((const WorldState *)runs[1].state)->world);
    }
    simulation_destroy(&runs[0]);
    simulation_destroy(&runs[1]);
    return ok;
}
