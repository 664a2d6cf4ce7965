#include "world/people/moves.h"

#include "world/traffic/zebras.h"

/* The lot is drawn for the cell, so the order in which the rivals came plays no part. */
void moves_draw_lots(Crowd *crowd, uint64_t key) {
    Spot *spots = crowd->spots.of;
    for (size_t i = 0; i < crowd->contested.count; i++) {
        PREFETCH(
            &spots[crowd->contested.items[MIN(i + PREFETCH_AHEAD, crowd->contested.count - 1)]]);
        int cell = crowd->contested.items[i];
        Direction winner = pick_direction(spots[cell] & SPOT_WANTED, chance_for(key, cell));
        spots[cell] = (Spot)((spots[cell] & SPOT_PLAIN) | 1U << winner);
    }
    crowd->contested.count = 0;
}

/* Books the step if it was `taken` (1, else 0), and pays off what is owed at the person's pace. It
 * multiplies where it could branch, because the processor cannot guess who gets to move. */
static inline void walk_on(Person *person, int taken, Distance pace) {
    Distance owed = person->owed + taken * step_length((Direction)person->direction);
    person->trail = (uint16_t)(person->trail << taken * TRAIL_BITS | taken * person->direction);
    person->just_arrived = false;
    person->walked = MIN(owed, pace);
    person->owed = owed - person->walked;
    int stalls = (person->walked == 0) & !person->trapped;
    person->stalled = (uint16_t)(stalls * (person->stalled + (person->stalled < UINT16_MAX)));
}

/* One party's moves in one frame. */
typedef struct Moving {
    const Planning *planning;
    Party *party;
    Traffic *traffic;
    Totals *totals;
    bool has_goal;
    int64_t steps[ALL_DIRECTIONS]; /* how many were taken in each direction */
} Moving;

static bool hold_zebra(const Moving *moving, int cell, Error *error) {
    return moving->planning->grid->cells[cell] != MAP_ZEBRA ||
           zebra_hold_for_person(moving->traffic, cell, error);
}

static bool let_out(const Moving *moving, const Person *person, Error *error) {
    Crowd *crowd = moving->planning->crowd;
    crowd->spots.of[person->cell] &= SPOT_PLAIN;
    moving->totals->of[TOTAL_PEOPLE_OUT]++;
    moving->totals->of[TOTAL_OUT_BY_EXIT + exits_find(&crowd->scenario->exits, person->at)]++;
    return ARRAY_PUSH(&moving->party->departed, *person) || FAIL_NO_MEMORY(error);
}

static bool move_anywhere(Moving *moving, Person *person, Error *error) {
    const Planning *planning = moving->planning;
    const Grid *grid = planning->grid;
    Spot *spots = planning->spots.of;
    int from = person->cell;
    bool taken = person_has_step(planning, person);
    if (taken) {
        grid_move(grid, &person->at, (Direction)person->direction);
        person->cell = grid_cell(grid, person->at);
        spots[from] &= SPOT_PLAIN;
        spots[person->cell] = (spots[person->cell] & SPOT_PLAIN) | SPOT_TAKEN;
        moving->steps[person->direction]++;
    }
    char ground = grid->cells[person->cell];
    person->trapped &= moving->has_goal;
    walk_on(person, taken, person_pace(planning, person, ground));
    /* In a crowd a doorway takes time to pass, so they hold the exit's cell for a frame. */
    bool leaves = ground == MAP_EXIT && !(planning->crowding && taken);
    return hold_zebra(moving, from, error) && hold_zebra(moving, person->cell, error) &&
           (!leaves || let_out(moving, person, error));
}

/* The same for the usual case, which needs no look at the map. False if it is not that case. */
static inline bool move_on_plain_ground(const Planning *planning, Person *person, int64_t *steps) {
    Spot *spots = planning->spots.of;
    Direction direction = (Direction)person->direction;
    int from = person->cell;
    int stride = planning->spots.strides[direction];
    if (!USUALLY(direction <= NORTH && (spots[from] & spots[from + stride] & SPOT_PLAIN))) {
        return false;
    }
    int taken = spots[from + stride] >> direction & 1;
    person->cell += taken * stride;
    person->at.x += taken * direction_steps[direction].x;
    person->at.y += taken * direction_steps[direction].y;
    spots[from] = SPOT_PLAIN;
    spots[person->cell] = SPOT_PLAIN | SPOT_TAKEN;
    steps[direction] += taken;
    person->trapped = false;
    walk_on(person, taken, planning->even_speed);
    return true;
}

static void count_steps(const Section *section, const int64_t *steps, Totals *totals) {
    for (Direction direction = EAST; direction <= NORTHEAST; direction++) {
        if (section->behavior == BEHAVIOR_WALK) {
            Point step = direction_steps[direction];
            Point aim = direction_steps[section->direction];
            totals->of[TOTAL_STRAIGHT_STEPS] +=
                steps[direction] * (step.x * aim.x + step.y * aim.y);
        } else {
            totals->of[direction <= NORTH ? TOTAL_STRAIGHT_STEPS : TOTAL_DIAGONAL_STEPS] +=
                steps[direction];
        }
    }
}

/* Both lists are in the order of the ids. */
static void drop_departed(Party *party) {
    size_t gone = 0;
    for (size_t i = 0; party->departed.count > 0 && i < party->people.count; i++) {
        if (gone < party->departed.count &&
            party->departed.items[gone].id == party->people.items[i].id) {
            gone++;
        } else {
            party->people.items[i - gone] = party->people.items[i];
        }
    }
    party->people.count -= gone;
}

bool moves_carry_out(const Planning *planning, Party *party, Traffic *traffic, Totals *totals,
                     Error *error) {
    Moving moving = {planning, party, traffic, totals,
                     .has_goal = behaviors[planning->section->behavior]->has_goal};
    /* Those with a goal spend their time on finding the way, so the shortcut would gain little. */
    bool simple = planning->even_speed > 0 && !moving.has_goal;
    const Person *end = party->people.items + party->people.count;
    for (Person *person = party->people.items; person < end; person++) {
        person_prefetch(planning, person);
        if (!(USUALLY(simple) && move_on_plain_ground(planning, person, moving.steps)) &&
            !move_anywhere(&moving, person, error)) {
            return false;
        }
    }
    totals->of[TOTAL_PERSON_FRAMES] += (int64_t)party->people.count;
    count_steps(planning->section, moving.steps, totals);
    drop_departed(party);
    return true;
}
