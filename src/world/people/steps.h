/* What a behavior can ask and do while its people choose their steps. */
#ifndef WORLD_PEOPLE_STEPS_H
#define WORLD_PEOPLE_STEPS_H

#include "base/hints.h"
#include "world/people/behavior.h"
#include "world/people/crowd.h"

/* What one party has to go by in one frame. Nobody has moved yet. */
struct Planning {
    Crowd *crowd;
    const Traffic *traffic;
    const Grid *grid;
    const Section *section;
    PersonArray *people;
    int64_t frame;
    uint64_t key, hesitation_key;   /* for chance_for */
    uint64_t traits_key, order_key; /* the same in every frame */

    Spots spots; /* a copy of the crowd's handle, one pointer nearer for the inner loops */

    /* What follows from the section, worked out once for the inner loops. */
    Distance even_speed; /* 0 if speeds differ */
    Distance usual_pace; /* the same, but 0 too until all have set off */
    bool crowding;
    const Person *prefetch_end; /* person_prefetch does nothing from here on */
};

/* A person's own speed and delay follow from the seed and its id, so they need no memory. */
Distance person_own_speed(const Planning *planning, const Person *person);
bool person_is_delayed(const Planning *planning, const Person *person);

/* Whether it has asked for a step in this frame and, once the lots are drawn, has won. Nobody else
 * can come to that cell in that direction, so the bit there is its own. */
static inline bool person_has_step(const Planning *planning, const Person *person) {
    int next = grid_beside(planning->grid, person->at, (Direction)person->direction);
    return next != NONE && (planning->spots.of[next] & 1U << person->direction);
}

/* How far the person can walk in this frame, standing on that map letter. */
static inline Distance person_pace(const Planning *planning, const Person *person, char ground) {
    Distance speed =
        planning->even_speed ? planning->even_speed : person_own_speed(planning, person);
    return ground == MAP_STAIRS ? speed / STAIRS_SLOWNESS : speed;
}

/* person_is_ready without its shortcut. One on an exit is not ready, being about to go. */
bool person_is_ready_anywhere(const Planning *planning, const Person *person);

/* Whether the person can begin a step in this frame. */
static inline bool person_is_ready(const Planning *planning, const Person *person) {
    if (USUALLY(planning->usual_pace > 0 && (planning->spots.of[person->cell] & SPOT_PLAIN))) {
        return person->owed < planning->usual_pace;
    }
    return person_is_ready_anywhere(planning, person);
}

/* Whether the crowd ahead holds the person back in this frame. */
bool person_hesitates(const Planning *planning, const Person *person, Direction direction);

/* The cell that a step would lead to, or NONE if it is taken, barred or behind a red light. */
int person_open_target(const Planning *planning, const Person *person, Direction direction);

/* person_try_step without its shortcut. */
void person_try_step_anywhere(const Planning *planning, Person *person, Direction direction);

/* Puts in for a cell, unless it is taken. */
static inline void want_cell(const Planning *planning, int cell, Direction direction) {
    Crowd *crowd = planning->crowd;
    Spot spot = planning->spots.of[cell];
    if (!USUALLY((spot & SPOT_WANTED) == 0)) {
        crowd->contested.items[crowd->contested.count++] = cell;
    }
    planning->spots.of[cell] = (Spot)(spot | !(spot & SPOT_TAKEN) << direction);
}

/* Asks for a step, for someone who has none yet. It happens if the cell is open, the person does
 * not hesitate, and no rival wins the cell. */
static inline void person_try_step(const Planning *planning, Person *person, Direction direction) {
    int next = person->cell + planning->spots.strides[direction];
    if (USUALLY(!planning->crowding && direction <= NORTH &&
                (planning->spots.of[next] & SPOT_PLAIN))) {
        want_cell(planning, next, direction);
    } else {
        person_try_step_anywhere(planning, person, direction);
    }
    person->direction = (int8_t)direction;
}

enum { PREFETCH_AHEAD = 64, PREFETCH_FAR = 256 }; /* places in a list */

/* On a huge map most of a step's time is spent waiting for memory. A loop over people calls this
 * to have someone far down the list fetched meanwhile, and the spots of someone nearer. */
static inline void person_prefetch(const Planning *planning, const Person *person) {
    if (person < planning->prefetch_end) {
        const Person *soon = person + PREFETCH_AHEAD;
        const Spot *spot = &planning->spots.of[soon->cell];
        PREFETCH(person + PREFETCH_FAR);
        PREFETCH(spot);
        PREFETCH(spot + planning->spots.strides[soon->direction]);
    }
}

/* One of the directions in `set`, which has a bit for each and is not empty. */
Direction pick_direction(unsigned set, uint64_t bits);

/* Frames of standing after which someone may have others make way. */
enum { HELD_UP_AFTER = 16 };

/* Tries the open step that leads to the field's goals soonest, if any brings them nearer. One who
 * is held up turns to whoever is in the way. The field must have reached the person. */
void person_descend(const Planning *planning, Person *person, const Field *field);

/* Tries a random open step that does not lead onto the road. */
void person_step_aside(const Planning *planning, Person *person);

/* After a party has planned: finds a step for those who are stuck on or before a zebra. */
void people_clear_zebras(const Planning *planning);

#endif
