/* What a behavior can ask and do while its people choose their steps. A function named _slow is
 * the general case behind an inline shortcut, and gives the same results. */
#ifndef WORLD_PEOPLE_STEPS_H
#define WORLD_PEOPLE_STEPS_H

#include "base/hints.h"
#include "world/people/behavior.h"
#include "world/people/crowd.h"

/* What one group sees while it chooses its steps in one frame. Nobody has moved yet. */
struct Planning {
    Crowd *crowd;
    const Traffic *traffic;
    const Grid *grid;
    const Section *section;
    PersonArray *people;
    int64_t frame;
    uint64_t key, hesitation_key;   /* for chance_for */
    uint64_t traits_key, order_key; /* the same in every frame */

    FlagGrid flags; /* a copy of the crowd's, which saves the inner loops a pointer */

    /* What follows from the section, worked out once for the inner loops. */
    Distance even_speed; /* the speed that all have, or 0 if they differ */
    Distance usual_pace; /* the same, but also 0 while some may still be delayed */
    bool crowding, makes_way, passes;
    const Person *prefetch_end; /* person_prefetch does nothing from here on */
};

/* A person's own speed and delay follow from the seed and its id, so they need no memory. */
Distance person_own_speed(const Planning *planning, const Person *person);
bool person_is_delayed(const Planning *planning, const Person *person);

/* Whether it has asked for a step in this frame or, after the conflicts are resolved, has won one.
 * Nobody else can reach that cell in that direction, so the bit there is its own. */
static inline bool person_has_step(const Planning *planning, const Person *person) {
    int next = grid_beside(planning->grid, person->at, (Direction)person->direction);
    return next != NONE && (planning->flags.of[next] & 1U << person->direction);
}

/* Whether it is heading up those stairs, even at a slant. */
bool person_climbs(const Person *person, char stairs);

/* How far the person can walk in this frame, standing on that map letter. */
static inline Distance person_pace(const Planning *planning, const Person *person, char ground) {
    Distance speed =
        planning->even_speed ? planning->even_speed : person_own_speed(planning, person);
    if (letter_kind(ground) != MAP_STAIRS) {
        return speed;
    }
    return person_climbs(person, ground) ? speed * UPSTAIRS_PERCENT / 100 : speed / STAIRS_SLOWNESS;
}

bool person_is_ready_slow(const Planning *planning, const Person *person);

/* Whether the person can begin a step in this frame. Someone on an exit cannot: they are leaving.
 */
static inline bool person_is_ready(const Planning *planning, const Person *person) {
    if (USUALLY(planning->usual_pace > 0 && (planning->flags.of[person->cell] & CELL_PLAIN))) {
        return person->remaining_step < planning->usual_pace;
    }
    return person_is_ready_slow(planning, person);
}

/* The cell that a step would lead to, or NONE if it is taken, barred or behind a red light. */
int person_open_target(const Planning *planning, const Person *person, Direction direction);

/* people.crowding: the fuller the ground beside and ahead of someone, the likelier it is that they
 * hold back for a frame. */
bool person_hesitates(const Planning *planning, const Person *person, Direction direction);

/* Whether the lights and the traffic let it step onto that zebra cell. */
bool person_may_enter_zebra(const Planning *planning, const Person *person, int cell);

void person_try_step_slow(const Planning *planning, Person *person, Direction direction);

/* Marks a cell as wanted, unless it is taken, and notes a conflict if someone else wants it too. */
static inline void want_cell(const Planning *planning, int cell, Direction direction) {
    Crowd *crowd = planning->crowd;
    CellFlags target = planning->flags.of[cell];
    if (!USUALLY((target & CELL_WANTED) == 0)) {
        crowd->contested.items[crowd->contested.count++] = cell;
    }
    planning->flags.of[cell] = (CellFlags)(target | !(target & CELL_TAKEN) << direction);
}

/* Asks for a step, for someone who has none yet. It happens if the cell is open, the person does
 * not hesitate, and no rival wins the cell. */
static inline void person_try_step(const Planning *planning, Person *person, Direction direction) {
    int next = person->cell + planning->flags.strides[direction];
    if (USUALLY(!planning->crowding && direction <= NORTH &&
                (planning->flags.of[next] & CELL_PLAIN))) {
        want_cell(planning, next, direction);
    } else {
        person_try_step_slow(planning, person, direction);
    }
    person->direction = (int8_t)direction;
}

/* The same, in the direction that the person faces. */
static inline void person_try_step_ahead(const Planning *planning, Person *person) {
    person_try_step(planning, person, (Direction)person->direction);
}

enum { PREFETCH_AHEAD = 64, PREFETCH_FAR = 256 }; /* places in a list */

/* On a huge map most of a step's time is spent waiting for memory. A loop over people calls this
 * to have someone far down the list fetched meanwhile, and the cells of someone nearer. */
static inline void person_prefetch(const Planning *planning, const Person *person) {
    if (person < planning->prefetch_end) {
        const Person *soon = person + PREFETCH_AHEAD;
        const CellFlags *target = &planning->flags.of[soon->cell];
        PREFETCH(person + PREFETCH_FAR);
        PREFETCH(target);
        PREFETCH(target + planning->flags.strides[soon->direction]);
    }
}

/* The random bits for the person's choice in this frame. Asked twice, it gives the same. */
static inline uint64_t person_random_bits(const Planning *planning, const Person *person) {
    return chance_for(planning->key, person->id);
}

/* Faces east, south, west or north, each with the same chance. */
static inline void person_turn_at_random(const Planning *planning, Person *person) {
    person->direction =
        (int8_t)random_pick(person_random_bits(planning, person), STRAIGHT_DIRECTIONS);
}

/* One of the directions in `set`, which has a bit for each and is not empty. */
Direction pick_direction(unsigned set, uint64_t bits);

/* Tries a step in a random one of those directions, if there are any. */
void person_try_any_step(const Planning *planning, Person *person, unsigned set);

/* Frames of standing after which someone may have others make way. */
enum { HELD_UP_AFTER = 16 };

/* Tries the open step that leads to the field's goals soonest, if any brings them nearer. Someone
 * who has none turns to face whoever is in the way. The field must have reached the person. */
void person_descend(const Planning *planning, Person *person, const DistanceField *field);

/* Tries a random open step that does not lead onto the road. */
void person_step_aside(const Planning *planning, Person *person);

/* After a group has planned: finds a step for those who are stuck on or before a zebra. */
void people_clear_zebras(const Planning *planning);

/* Squeezing past (passing.c). The first lists those of a group who are blocked once it has planned,
 * and is false when memory runs out. The second moves some of them, after all groups have. */
bool people_note_blocked(const Planning *planning);
void people_pass(const Planning *planning, Totals *totals);

/* Adds so many steps of a section's people to the totals. */
void people_count_steps(const Section *section, Direction direction, int64_t steps, Totals *totals);

/* Runs the scripts of the selected group, which is the section with that number. */
bool people_run_scripts(World *world, const Planning *planning, int number, Error *error);

/* Whether the person is ready, and is not holding back for someone else (make_way.c). */
static inline bool person_may_step(const Planning *planning, const Person *person) {
    return !(planning->makes_way && person->memory[HOLDS_BACK] > 0) &&
           person_is_ready(planning, person);
}

/* What a behavior does for one person. The first is false when memory runs out. */
typedef bool FindWay(const Planning *planning, Person *person);
typedef void ChooseStep(const Planning *planning, Person *person);

/* The loop of every Behavior.plan. `find_way` is called for everyone in the group, and
 * `choose_step` for those who may step. It is inline so that the compiler can inline those two as
 * well. */
static inline bool plan_ways_and_steps(const Planning *planning, FindWay *find_way,
                                       ChooseStep *choose_step) {
    const Person *end = planning->people->items + planning->people->count;
    for (Person *person = planning->people->items; person < end; person++) {
        person_prefetch(planning, person);
        if (find_way && !find_way(planning, person)) {
            return false;
        }
        if (person_may_step(planning, person)) {
            choose_step(planning, person);
        }
    }
    return true;
}

/* The same for a behavior that has no way to find. */
static inline bool plan_steps(const Planning *planning, ChooseStep *choose_step) {
    return plan_ways_and_steps(planning, NULL, choose_step);
}

#endif
