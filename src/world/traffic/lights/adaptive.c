/* control = adaptive: each junction looks only at its own streets. It switches when nobody is
 * about to use the green and more are nearing the red, so platoons form and carry their green
 * along. */
#include "world/traffic/lights/policy.h"

enum { NEAR = 6, FAR = 12, STALLED_AFTER = 8 };

/* Whether the first driver stands at the line because an exit is full. */
static bool is_stalled(const Traffic *traffic, int number) {
    const Link *link = &traffic->network.links.items[number];
    for (int path = link->first_path; path < link->first_path + link->usual_paths; path++) {
        if (!traffic_has_room(traffic, traffic->network.paths.items[path].exit, 1)) {
            return (traffic->track[link_last(link)] & TRACK_STANDING) != 0;
        }
    }
    return false;
}

static bool should_switch(const Traffic *traffic, int number) {
    const Signal *signal = &traffic->signals[number];
    const Junction *junction = &traffic->network.junctions.items[number];

    int at_red = 0;
    int at_green = 0;
    int about_to_cross = 0;
    for (int link = junction->first_entry; link < junction->first_entry + junction->entry_count;
         link++) {
        if (axis_of(link_heading(&traffic->network, link)) != signal->axis) {
            at_red += vehicles_near_end(traffic, link, FAR);
        } else if (signal->elapsed < STALLED_AFTER || !is_stalled(traffic, link)) {
            at_green += vehicles_near_end(traffic, link, FAR);
            about_to_cross += vehicles_near_end(traffic, link, NEAR);
        }
    }
    return about_to_cross == 0 && at_red > at_green;
}

const LightPolicy adaptive_policy = {.name = "adaptive", .should_switch = should_switch};
