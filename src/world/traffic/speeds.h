/* The Nagel-Schreckenberg rule: speed up, brake to the gap, dawdle. It reads the track as it was
 * when the frame began. */
#ifndef WORLD_TRAFFIC_SPEEDS_H
#define WORLD_TRAFFIC_SPEEDS_H

#include "world/traffic/driver.h"

/* Works out each fleet's reflexes for this frame. */
void speeds_set_reflexes(Traffic *traffic, Moment now);

/* Sets a vehicle's speed. One that nears a junction gets the speed that stops it at the line, and
 * joins the meeting there. */
void speed_choose(Meeting *meeting, int section, Vehicle *vehicle);

#endif
