/* What the behaviors share: a person's traits, and ways to choose a step. */
#include "world/people/steps.h"
#include "world/traffic/lights/lights.h"

Distance person_own_speed(const Planning *planning, const Person *person) {
    const Section *section = planning->section;
    /* However wide the spread, it leaves nobody standing for ever. */
    Distance low = MAX(section->speed - section->speed_spread, section->speed / 10);
    Distance high = MIN(section->speed + section->speed_spread, DISTANCE_STRAIGHT);
    return low +
           (Distance)(chance_for(planning->traits_key, person->id) % (uint64_t)(high - low + 1));
}

bool person_is_delayed(const Planning *planning, const Person *person) {
    const Section *section = planning->section;
    uint64_t bits = random_mix(chance_for(planning->traits_key, person->id));
    return planning->frame - section->delay <
           random_pick(bits, (uint32_t)section->delay_spread + 1);
}

/* Whether a vehicle stands on the rest of the crossing, from `cell` on, or has its turn there.
 * Whoever walked up to it would stand on the road too, perhaps in the way of what that vehicle is
 * waiting for. */
static bool crossing_is_blocked(const Planning *planning, int from, int cell) {
    const Traffic *traffic = planning->traffic;
    Direction lane = (Direction)traffic->network.headings[cell];
    for (Turn side = TURN_RIGHT; side <= TURN_LEFT && lane != NO_DIRECTION; side += 2) {
        int next = cell;
        do {
            int slot = traffic->network.cell_slots[next];
            if (slot != NONE && (traffic->track[slot] & (TRACK_STANDING | TRACK_CLOSED))) {
                return true;
            }
            next = grid_neighbor(planning->grid, next, direction_turned(lane, side));
        } while (next != NONE && next != cell && next != from &&
                 planning->grid->cells[next] == MAP_ZEBRA);
    }
    return false;
}

static bool may_enter_zebra(const Planning *planning, const Person *person, int cell) {
    int from = person->cell;
    bool under_way = planning->grid->cells[from] == MAP_ZEBRA;
    return !person->yielding && !traffic_has_vehicle(planning->traffic, cell) &&
           !crossing_is_blocked(planning, from, cell) &&
           (under_way || lights_let_people_cross(planning->traffic, cell));
}

/* The map need not be asked if the cell is plain, and for a diagonal the two beside the way. */
int person_open_target(const Planning *planning, const Person *person, Direction direction) {
    const Spot *spots = planning->spots.of;
    const int *strides = planning->spots.strides;
    int next = person->cell + strides[direction];
    Spot way = spots[next];
    if (direction > NORTH) {
        way &= spots[person->cell + strides[direction_turned(direction, TURN_NONE)]] &
               spots[person->cell + strides[direction_turned(direction, TURN_RIGHT)]];
    }
    if (way & SPOT_PLAIN) {
        return spots[next] & SPOT_TAKEN ? NONE : next;
    }
    int cell = walk_target(planning->grid, person->at, direction);
    bool open =
        cell != NONE && !crowd_has_person(planning->crowd, cell) &&
        (planning->grid->cells[cell] != MAP_ZEBRA || may_enter_zebra(planning, person, cell));
    return open ? cell : NONE;
}

bool person_is_ready_anywhere(const Planning *planning, const Person *person) {
    const Section *section = planning->section;
    char ground = planning->grid->cells[person->cell];
    bool all_started = planning->frame >= section->delay + section->delay_spread;
    return ground != MAP_EXIT && person->owed < person_pace(planning, person, ground) &&
           (all_started || !person_is_delayed(planning, person));
}

void person_try_step_anywhere(const Planning *planning, Person *person, Direction direction) {
    int cell = person_open_target(planning, person, direction);
    if (cell != NONE && !(planning->crowding && person_hesitates(planning, person, direction))) {
        want_cell(planning, cell, direction);
    }
}

Direction pick_direction(unsigned set, uint64_t bits) {
    Direction members[ALL_DIRECTIONS] = {0};
    uint32_t count = 0;
    for (Direction direction = EAST; direction <= NORTHEAST; direction++) {
        members[count] = direction;
        count += set >> direction & 1;
    }
    return members[count > 1 ? random_pick(bits, count) : 0];
}

static void face_the_way(const Planning *planning, Person *person, const Field *field) {
    Distance lowest = field->distances[person->cell];
    for (Direction direction = EAST; direction <= NORTH; direction++) {
        int cell = grid_beside(planning->grid, person->at, direction);
        if (cell != NONE && field->distances[cell] < lowest) {
            lowest = field->distances[cell];
            person->direction = (int8_t)direction;
        }
    }
}

void person_descend(const Planning *planning, Person *person, const Field *field) {
    Distance here = field->distances[person->cell];
    Distance lowest = DISTANCE_ENDLESS;
    unsigned best = 0;
    for (Direction direction = EAST; direction <= NORTHEAST; direction++) {
        int cell = person_open_target(planning, person, direction);
        if (cell != NONE && field->distances[cell] < here) {
            Distance cost = field_cost_via(field, cell, direction);
            best = (cost < lowest ? 0 : best) | (cost <= lowest ? 1U << direction : 0);
            lowest = MIN(lowest, cost);
        }
    }
    if (best) {
        person_try_step(planning, person,
                        pick_direction(best, chance_for(planning->key, person->id)));
    } else if (person->stalled >= HELD_UP_AFTER - 1) {
        face_the_way(planning, person, field);
    }
}

void person_step_aside(const Planning *planning, Person *person) {
    unsigned open = 0;
    for (Direction direction = EAST; direction <= NORTHEAST; direction++) {
        open |= (unsigned)is_open_ground(planning->grid,
                                         person_open_target(planning, person, direction))
                << direction;
    }
    if (open) {
        person_try_step(planning, person,
                        pick_direction(open, chance_for(planning->key, person->id)));
    }
}
