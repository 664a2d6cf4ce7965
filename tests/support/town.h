/* Worlds for tests. */
#ifndef SUPPORT_TOWN_H
#define SUPPORT_TOWN_H

#include "support/suite.h"
#include "world/world.h"

/* Frame 0 of a scenario's text, or of a bundled one's name. `settings` are like --set's, with
 * spaces between. Release it with town_close. */
World *town_open(const char *scenario, const char *settings);
void town_close(World *world);

/* The message with which a scenario, named test.town, is refused. */
const char *town_refusal(const char *scenario, const char *settings);

/* Steps, and checks the laws (laws.h) in each frame. */
void town_run(World *world, int frames);

/* Steps without the checks, for long runs. */
void town_hurry(World *world, int frames);

/* Reads the world's rows into another of the same scenario. */
void town_restore(World *copy, const World *world);

/* Restores a fresh copy, and checks that both then take the same course. */
void town_check_copy(World *world, World *copy);

void town_apply(World *world, const char *command);

/* NULL once they are gone. */
const Vehicle *town_vehicle(const World *world, int id);
const Person *town_person(const World *world, int id);

/* Of a person, or of a vehicle's front. */
Point town_position(const World *world, int id);

/* A figure of the summary, over the frames since `start`, or NULL for frame 0. NAN if missing. */
double town_figure(const World *world, const Totals *start, const char *name);

/* The same of a fresh town, after so many frames of town_run or town_hurry. */
double town_figure_after(void (*run)(World *, int), const char *scenario, const char *settings,
                         int frames, const char *name);

uint64_t town_hash(const World *world);

/* Its [map] section. */
const char *town_map(const World *world);

/* A line for each note that a function of world/notes/notes.h adds. */
const char *town_notes(void (*add)(const World *, Notes *), const World *world);

/* For the tests that make up their towns. The number is $PLANS, if that is set. */
int how_many_towns(int usual);
int draw_below(RandomStream *random, int count);

#define ASSERT_AT(world, id, want_x, want_y)                                                       \
    ck_assert_msg(                                                                                 \
        town_position(world, id).x == (want_x) && town_position(world, id).y == (want_y),          \
        "actor %d is at %d,%d", id, town_position(world, id).x, town_position(world, id).y)

#endif
