/* Runs a town with trips and zones on both sides of the road. */
#ifndef VALIDATE_TRAFFIC_MIRROR_H
#define VALIDATE_TRAFFIC_MIRROR_H

#include <stdbool.h>

enum { MIRRORED_FRAMES = 2000 };

/* Whether each vehicle is where its mirror image is, in every frame. */
bool sides_mirror_each_other(int seed);

#endif
