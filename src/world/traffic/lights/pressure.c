/* control = pressure: green goes to the street whose queues most exceed the queues that they would
 * join (Varaiya's max-pressure rule). */
#include "world/traffic/lights/policy.h"

enum { QUEUE_REACH = 12 };

/* A green with someone at its line lasts this long, or it could end before anyone has pulled away.
 */
enum { FRAMES_TO_START = 8 };

/* Pressure counts twelfths of a vehicle, so that it divides evenly among up to four exits. */
enum { SHARES = 12 };

static int pressure_of(const Traffic *traffic, int number) {
    const Link *link = &traffic->network.links.items[number];
    int queue = vehicles_near_end(traffic, number, QUEUE_REACH);
    int beyond = 0;
    for (int path = link->first_path; queue > 0 && path < link->first_path + link->usual_paths;
         path++) {
        beyond += vehicles_near_end(traffic, traffic->network.paths.items[path].exit, QUEUE_REACH);
    }
    /* A queue that can move at all counts for something, however full the streets beyond. */
    return queue > 0 ? MAX(SHARES * queue - SHARES * beyond / MAX(link->usual_paths, 1), 1) : 0;
}

static bool should_switch(const Traffic *traffic, int number) {
    const Signal *signal = &traffic->signals[number];
    const Junction *junction = &traffic->network.junctions.items[number];

    int pressures[AXES] = {0};
    for (int link = junction->first_entry; link < junction->first_entry + junction->entry_count;
         link++) {
        Axis axis = axis_of(link_heading(&traffic->network, link));
        bool starting =
            traffic->track[link_last(&traffic->network.links.items[link])] & TRACK_VEHICLE;
        if (axis == signal->axis && starting && signal->elapsed < FRAMES_TO_START) {
            return false;
        }
        pressures[axis] += pressure_of(traffic, link);
    }
    /* A switch costs the frames between two greens, so the red has to press twice as hard. */
    return pressures[axis_across(signal->axis)] > 2 * pressures[signal->axis];
}

const LightPolicy pressure_policy = {.name = "pressure", .should_switch = should_switch};
