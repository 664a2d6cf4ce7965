/* behavior = stand: no step, ever. */
#include "world/people/behavior.h"

const Behavior stand_behavior = {
    .name = "stand",
    .label = N_("Stand"),
    .costume = {.color = 0xff707b90U, .shoulders = 0.16F, .hem = 0.16F, .radius = 0.04F},
    .stays = true,
};
