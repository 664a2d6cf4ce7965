/* Who may cross a junction. A vehicle enters only with a claim on its whole path and on room
 * beyond it, so nobody is ever caught inside. */
#ifndef WORLD_TRAFFIC_JUNCTION_H
#define WORLD_TRAFFIC_JUNCTION_H

#include "world/traffic/traffic.h"

/* What so many frames of waiting at the line earn a driver. */
enum {
    PATIENCE = 6,         /* to go before those with the right of way */
    DETOUR_AFTER = 20,    /* to take any exit that has room */
    DESPERATE_AFTER = 40, /* to take room that is kept for another, and a junction kept clear */
    STARVING_AFTER = 200, /* room beyond the junction that nobody else may take */
};

/* The first vehicle before a stop line, once it is near. */
typedef struct Approach {
    Vehicle *vehicle; /* NULL once it has been let in */
    int distance;     /* free cells up to the line */
    int speed;        /* that it will have if it may cross */
    bool flexible;    /* it would take another exit */
    bool able;        /* it has no red light, and room on the other side */
} Approach;

/* The approaches to one junction in one frame. */
typedef struct Meeting {
    Traffic *traffic;
    Approach *approaches; /* borrowed room for MAX_JUNCTION_LANES; by link */
    int count;
    uint64_t route_key, tie_key;
} Meeting;

/* Sets the vehicle's next_path. Its link must have one. */
void junction_choose_path(const Traffic *traffic, const Section *section, Vehicle *vehicle,
                          uint64_t key);

/* Adds a vehicle that has chosen its path. */
void meeting_join(Meeting *meeting, Approach approach);

/* Gives those that may cross in this frame their path and their speed, and empties the meeting. */
void meeting_hold(Meeting *meeting);

#endif
