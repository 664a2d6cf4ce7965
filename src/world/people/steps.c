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

bool person_climbs(const Person *person, char stairs) {
    Direction up = stairs_direction(stairs);
    Point step = direction_steps[person->direction];
    return up != NO_DIRECTION &&
           step.x * direction_steps[up].x + step.y * direction_steps[up].y > 0;
}

/* Whether a vehicle stands on the rest of the crossing, from `cell` on, or has the right of way
 * there. Whoever walked up to it would stand on the road too, perhaps in the way of what that
 * vehicle is waiting for. */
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

bool person_may_enter_zebra(const Planning *planning, const Person *person, int cell) {
    int from = person->cell;
    bool under_way = planning->grid->cells[from] == MAP_ZEBRA;
    /* Someone who is cornered on the road takes any way off it, even past a waiting vehicle. */
    bool cornered = under_way && (person->stalled >= HELD_UP_AFTER || person->trapped) &&
                    rules_have(planning->crowd->scenario->rules, RULES_CROWDS_SPREAD);
    return !person->yielding && !traffic_has_vehicle(planning->traffic, cell) &&
           (cornered || !crossing_is_blocked(planning, from, cell)) &&
           (under_way || lights_let_people_cross(planning->traffic, cell));
}

/* The flags are enough if the target is plain and, for a diagonal, so are the two cells it passes.
 */
int person_open_target(const Planning *planning, const Person *person, Direction direction) {
    const CellFlags *flags = planning->flags.of;
    const int *strides = planning->flags.strides;
    int next = person->cell + strides[direction];
    CellFlags way = flags[next];
    if (direction > NORTH) {
        way &= flags[person->cell + strides[direction_turned(direction, TURN_NONE)]] &
               flags[person->cell + strides[direction_turned(direction, TURN_RIGHT)]];
    }
    if (way & CELL_PLAIN) {
        return flags[next] & CELL_TAKEN ? NONE : next;
    }
    int cell = walk_target(planning->grid, person->at, direction);
    bool open = cell != NONE && !crowd_has_person(planning->crowd, cell) &&
                (planning->grid->cells[cell] != MAP_ZEBRA ||
                 person_may_enter_zebra(planning, person, cell));
    return open ? cell : NONE;
}

bool person_is_ready_slow(const Planning *planning, const Person *person) {
    const Section *section = planning->section;
    char ground = planning->grid->cells[person->cell];
    bool all_started = planning->frame >= section->delay + section->delay_spread;
    return ground != MAP_EXIT && person->remaining_step < person_pace(planning, person, ground) &&
           (all_started || !person_is_delayed(planning, person));
}

void person_try_step_slow(const Planning *planning, Person *person, Direction direction) {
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

void person_try_any_step(const Planning *planning, Person *person, unsigned set) {
    if (set) {
        person_try_step(planning, person,
                        pick_direction(set, person_random_bits(planning, person)));
    }
}

/* The lower the better. Among travel times, that is the step that gains most for its length. */
static Distance rate_step(const DistanceField *field, Distance here, int cell,
                          Direction direction) {
    enum { SIDE = 70, DIAGONAL = 99 }; /* of a square */
    return field->delays ? (field->distances[cell] - here) * (direction <= NORTH ? DIAGONAL : SIDE)
                         : field->distances[cell] + field_step_cost(field, cell, direction);
}

/* Where two directions lead on, it faces one at random: perhaps only one of the two people there
 * can change places with it. */
static void face_downhill(const Planning *planning, Person *person, const DistanceField *field,
                          Distance here) {
    unsigned ways = 0;
    for (Direction direction = EAST; direction <= NORTH; direction++) {
        int cell = grid_beside(planning->grid, person->at, direction);
        ways |= (unsigned)(cell != NONE && field->distances[cell] < here) << direction;
    }
    if (ways) {
        person->direction = (int8_t)pick_direction(ways, person_random_bits(planning, person));
    }
}

void person_descend(const Planning *planning, Person *person, const DistanceField *field) {
    /* A travel time includes the cell's own jam, which is no reason to step back out of a queue. */
    Distance here = field->distances[person->cell] -
                    (field->delays ? field->jams[person->cell] * DISTANCE_STRAIGHT : 0);
    Distance lowest = DISTANCE_ENDLESS;
    unsigned best = 0;
    for (Direction direction = EAST; direction <= NORTHEAST; direction++) {
        int cell = person_open_target(planning, person, direction);
        if (cell != NONE && field->distances[cell] < here) {
            Distance cost = rate_step(field, here, cell, direction);
            best = (cost < lowest ? 0 : best) | (cost <= lowest ? 1U << direction : 0);
            lowest = MIN(lowest, cost);
        }
    }
    person_try_any_step(planning, person, best);
    if (!best && planning->passes) {
        face_downhill(planning, person, field, here);
    } else if (!best && person->stalled >= HELD_UP_AFTER - 1) {
        Direction way = field_downhill(field, person->at);
        person->direction = (int8_t)(way == NO_DIRECTION ? person->direction : way);
    }
}

void person_step_aside(const Planning *planning, Person *person) {
    unsigned open = 0;
    for (Direction direction = EAST; direction <= NORTHEAST; direction++) {
        open |= (unsigned)is_open_ground(planning->grid,
                                         person_open_target(planning, person, direction))
                << direction;
    }
    person_try_any_step(planning, person, open);
}

/* Someone who stands on a zebra holds up the traffic, and that traffic may be what they are waiting
 * for. So after PATIENCE frames they go back, and all within CURB_REACH cells make room. */
enum { PATIENCE = 8, CURB_REACH = 3 };

static bool blocks_curb(const Planning *planning, const Person *person) {
    for (int y = -CURB_REACH; y <= CURB_REACH; y++) {
        for (int x = -CURB_REACH; x <= CURB_REACH; x++) {
            int cell = grid_at_offset(planning->grid, person->at, x, y);
            if (cell != NONE && planning->grid->cells[cell] == MAP_ZEBRA &&
                crowd_has_person(planning->crowd, cell)) {
                return true;
            }
        }
    }
    return false;
}

static void leave_zebra(const Planning *planning, Person *person) {
    person->yielding = 0;
    person_step_aside(planning, person);
    unsigned open = 0;
    for (Direction direction = EAST; direction <= NORTH; direction++) {
        open |= (unsigned)(person_open_target(planning, person, direction) != NONE) << direction;
    }
    if (!person_has_step(planning, person)) {
        person_try_any_step(planning, person, open);
    }
    /* It keeps off for a random time. With a fixed one, two who face each other could step back
     * and return together for ever. */
    person->yielding =
        (uint8_t)(PATIENCE / 2 +
                  random_pick(random_mix(person_random_bits(planning, person)), PATIENCE / 2));
}

void people_clear_zebras(const Planning *planning) {
    for (size_t i = 0; i < planning->people->count; i++) {
        Person *person = &planning->people->items[i];
        if (person->yielding > 0) {
            person->yielding--;
        }
        if ((person->stalled < PATIENCE && !person->trapped) || person_has_step(planning, person) ||
            !person_is_ready(planning, person)) {
            continue;
        }
        if (planning->grid->cells[person->cell] == MAP_ZEBRA) {
            leave_zebra(planning, person);
        } else if (blocks_curb(planning, person)) {
            person_step_aside(planning, person);
        }
    }
}
