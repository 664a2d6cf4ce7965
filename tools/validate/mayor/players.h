/* Simple players of the mayor game. They see what a person sees, and give the same commands. */
#ifndef VALIDATE_MAYOR_PLAYERS_H
#define VALIDATE_MAYOR_PLAYERS_H

#include "run/simulation.h"

/* What a player does; with none of these, nothing. */
enum {
    JOINS = 1,  /* each house to its workplace, with the least new road */
    DIRECT = 2, /* in doing so, pays for a way without detours while there is money */
    LIGHTS = 4, /* this and the next: where most time was lost of late */
    ROUNDABOUTS = 8,
    BUSES = 16,
    RING_ROAD = 32,
    PRIORITY = 64, /* straight across the junction where most time was lost */
};

/* Plays a game on from its present frame, until it is over or has reached `last_frame`. */
bool play_mayor(Simulation *game, unsigned skills, int64_t last_frame, Error *error);

#endif
