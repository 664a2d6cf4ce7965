/* The simulated town. It knows no clock and no screen: the same scenario, seed and commands give
 * the same states everywhere. */
#ifndef WORLD_WORLD_H
#define WORLD_WORLD_H

#include "base/figures.h"
#include "world/people/crowd.h"
#include "world/room_map.h"
#include "world/scripts/memory.h"

/* The largest id. It leaves room below INT32_MAX for all the newcomers of one more frame. */
enum { LAST_ID = INT32_MAX - MAX_CELLS };

/* A cell that is to get another letter. */
typedef struct Stroke {
    int cell;
    char letter;
} Stroke;

/* What a command has done to the scenario: a setting's new value or, if `key` is empty, a new
 * section as scenario_extend makes it or, with a label in `value`, as scenario_put_section does. */
typedef struct ScenarioChange {
    char key[COMMAND_WORD_SIZE], value[COMMAND_WORD_SIZE];
    SectionKind section;
    Area area; /* for scenario_extend, one cell */
} ScenarioChange;

typedef struct Mayor Mayor;

/* Its parts point at its scenario, so a World stays where it was created. */
struct World {
    Scenario scenario; /* with the map and the settings as they are now */
    Moment now;
    int next_id;
    Traffic traffic;
    Crowd crowd;
    RoomMap rooms; /* only for placing the people who have a `room` */
    Mayor *mayor;  /* NULL unless it is a game */
    Totals totals;
    int64_t last_exit;    /* the frame in which a person last left, or NEVER */
    int64_t last_removal; /* the frame in which someone with a goal was last removed, or 0 */
    size_t next_event;
    ARRAY(Stroke) waiting_strokes; /* for an actor to get out of the way */
    ARRAY(ScenarioChange) changes; /* oldest first; only the latest for each key */
    ARRAY(int) hand_placed;        /* ids of actors whose cell someone chose; only for saving */
    ARRAY(ScriptMemory) memories;  /* by section of the start; empty if there is no script */
    int64_t script_steps;          /* the work of this frame's scripts so far */
    int threads;                   /* that a step may use; 0 is like 1. No part of the state */
    struct Tracer *tracer;         /* NULL, or a debugger's; borrowed, and no part of the state */
    Error draft_error; /* about a draft: why it would be refused otherwise; else empty */
};

/* Frame 0 of a finished scenario, which the world takes over. Call world_destroy either way. */
bool world_create(World *world, Scenario *scenario, int64_t seed, Error *error);
void world_destroy(World *world);

/* For world_create: puts the actors of frame 0 on the map, numbered in file order. Those with less
 * choice are placed first: an exact cell, then an area, and long vehicles before short ones. */
bool world_place_actors(World *world, Error *error);

/* Puts one actor of that section on exactly that cell, or says why not. */
bool world_place_one(World *world, int section, int id, Point at, Error *error);

/* Works out the rooms and the ways to the exits, which people.room and people.connected need. */
bool world_find_ways_out(World *world, Error *error);

/* After that: how many a section starts with on the map as it is, without those of `also_at`. */
int world_count_starters(const World *world, const Section *section);

/* Call it whenever `traffic` was compiled anew: gives new lights their ids, picks the units, and
 * puts the zones into force. */
bool world_adopt_roads(World *world, Error *error);

/* Applies this frame's events, then moves everyone. After a failure the world can only be
 * destroyed. */
bool world_step(World *world, Error *error);

/* Carries out a command; a refused one changes nothing. Painting that would leave an actor
 * without a place waits until that actor has moved on. */
bool world_apply(World *world, const Command *command, Error *error);

/* As lights_deciding_section, for the sliders. */
const Section *world_lights_section(const World *world, int cell, SettingId id);

/* Each is 0 where there was nothing to measure. Speeds are in cells per frame. */
typedef struct Averages {
    double flow, vehicle_speed, person_speed, stopped_share;
} Averages;

/* Over the frames between two readings of the totals. */
Averages measure_averages(const Totals *from, const Totals *to);

/* Adds this frame to the totals, once people have moved and before vehicles do. */
void measure_zebra_waits(World *world);

/* Adds the summary's figures, with averages over the frames since `start`. */
void measure_world(const World *world, const Totals *start, Figures *figures);

/* Decoding turns a world at frame 0 of the same scenario into the encoded one. */
void world_encode(const World *world, Encoder *encoder);
bool world_decode(World *world, Decoder *decoder, Error *error);

#endif
