/* The rules of the road among the drivers who meet at one junction. They change nothing. */
#ifndef WORLD_TRAFFIC_PRECEDENCE_H
#define WORLD_TRAFFIC_PRECEDENCE_H

#include "world/traffic/junction.h"

static inline const Path *chosen_path(const Meeting *meeting, const Approach *approach) {
    return &meeting->traffic->network.paths.items[approach->vehicle->next_path];
}

/* Whether its exit has room. Some is kept for those who have waited long, even through their red,
 * or a bus could lose every gap to cars, and a side road every gap to the main road. */
bool meeting_can_leave(const Meeting *meeting, const Approach *approach);

/* A wide junction may not clear during a short green. Then the others stay out through their own
 * green, until the one who has lost so many has got across. */
bool meeting_is_kept_clear(const Meeting *meeting, const Approach *approach);

/* Whether someone who is able to go has the right of way over it. */
bool meeting_must_give_way(const Meeting *meeting, const Approach *approach);

/* If everyone has to give way to someone, the one who came first goes. Else NULL. */
const Approach *meeting_break_stand_off(const Meeting *meeting);

#endif
