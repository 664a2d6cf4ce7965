/* Squeezing past. People step only onto free cells, so two streams that meet in a door would stand
 * there for ever. Real people turn sideways and pass. So here are the only moves onto a taken cell:
 * those who wait for each other change places, and whoever is stuck on the road pushes off it. */
#include "world/people/steps.h"

/* Frames of standing. The first sets how much slower a door is in both directions than in one. */
enum { PASS_AFTER = 2, PUSH_AFTER = 4 };

bool people_note_blocked(const Planning *planning) {
    Crowd *crowd = planning->crowd;
    for (size_t i = 0; i < planning->people->count; i++) {
        Person *person = &planning->people->items[i];
        if ((person->stalled < PASS_AFTER && !person->trapped) ||
            person_has_step(planning, person) || !person_is_ready(planning, person)) {
            continue;
        }
        if (!ARRAY_PUSH(&crowd->blocked, ((Blocked){.person = person, planning->section}))) {
            return false;
        }
        crowd->blocked_at[person->cell] = (int)crowd->blocked.count;
    }
    return true;
}

/* Who is blocked on that cell, or NULL. */
static Blocked *blocked_on(const Crowd *crowd, int cell) {
    return cell == NONE || crowd->blocked_at[cell] == 0
               ? NULL
               : &crowd->blocked.items[crowd->blocked_at[cell] - 1];
}

static bool is_on_zebra(const Planning *planning, const Person *person) {
    return planning->grid->cells[person->cell] == MAP_ZEBRA;
}

/* Whose cell it would take by a step that way, or NULL. Nobody squeezes onto a closed crossing. */
static Blocked *in_the_way(const Planning *planning, const Person *person, Direction direction) {
    Blocked *other =
        blocked_on(planning->crowd, walk_target(planning->grid, person->at, direction));
    bool barred = other && is_on_zebra(planning, other->person) && !is_on_zebra(planning, person) &&
                  !person_may_enter_zebra(planning, person, other->person->cell);
    return barred ? NULL : other;
}

/* Takes the step that it faces. The caller sees to CELL_TAKEN. */
static void shift(const Planning *planning, Blocked *one, Totals *totals) {
    Person *person = one->person;
    Direction direction = (Direction)person->direction;
    planning->crowd->blocked_at[person->cell] = 0;
    grid_move(planning->grid, &person->at, direction);
    person->cell = grid_cell(planning->grid, person->at);
    person->remaining_step += step_length(direction);
    person->trail = (uint16_t)(person->trail << TRAIL_BITS | direction);
    people_count_steps(one->section, direction, 1, totals);
}

/* Someone who is up to something else, such as waiting for a bus, lets a person with a goal by. */
static bool lets_pass(const Blocked *other, const Blocked *one) {
    const Behavior *behavior = section_behavior(one->section);
    return behavior->passes && behavior->has_goal && behavior != section_behavior(other->section) &&
           one->person->stalled >= HELD_UP_AFTER &&
           (other->person->stalled >= HELD_UP_AFTER || other->person->trapped);
}

/* Follows who waits for whom. If that is a cycle, mostly of two, everyone in it moves on. */
static void rotate_cycle(const Planning *planning, Blocked *first, Totals *totals) {
    Blocked *one = first;
    while (one && !one->search) {
        one->search = first;
        Direction way = (Direction)one->person->direction;
        one->link = in_the_way(planning, one->person, way);
        if (one->link && !one->link->search && way <= NORTH && lets_pass(one->link, one)) {
            one->link->person->direction = (int8_t)direction_opposite(way);
        }
        one = one->link;
    }
    if (one && one->search == first) {
        Blocked *start = one;
        do {
            shift(planning, one, totals);
            one = one->link;
        } while (one != start);
    }
}

/* A breadth-first search through the crowd, from `curb` to the nearest free ground. All on the way
 * there move up by a cell, which frees that of `curb`. False if there is no room. */
static bool push_back(const Planning *planning, Blocked *curb, const Person *pusher,
                      Totals *totals) {
    Crowd *crowd = planning->crowd;
    Blocked *last = curb;
    *curb = (Blocked){curb->person, curb->section, .search = pusher};
    for (Blocked *one = curb; one; one = one->link) {
        for (Direction way = EAST; way <= NORTH; way++) {
            int cell = grid_beside(planning->grid, one->person->at, way);
            Blocked *next = blocked_on(crowd, cell);
            if (!is_open_ground(planning->grid, cell)) {
                continue;
            }
            if (!(crowd->flags.of[cell] & (CELL_TAKEN | CELL_WANTED))) {
                crowd->flags.of[cell] |= CELL_TAKEN;
                crowd->flags.of[curb->person->cell] &= CELL_PLAIN;
                for (; one; way = one->pushed_to, one = one->pushed_by) {
                    one->person->direction = (int8_t)way;
                    shift(planning, one, totals);
                }
                return true;
            }
            if (next && next->search != pusher) {
                *next = (Blocked){next->person, next->section, pusher, NULL, one, way};
                last = last->link = next;
            }
        }
    }
    return false;
}

/* It tries the way that it faces first, and in the end any. */
static void push_off_zebra(const Planning *planning, Person *person, Totals *totals) {
    Turn last = person->stalled >= 2 * PUSH_AFTER ? TURN_LEFT : TURN_NONE;
    for (Turn turn = TURN_NONE; turn <= last; turn++) {
        Direction way = direction_turned((Direction)person->direction, turn);
        int cell = grid_beside(planning->grid, person->at, way);
        Blocked *curb = blocked_on(planning->crowd, cell);
        if (curb && !is_on_zebra(planning, curb->person) &&
            push_back(planning, curb, person, totals)) {
            person->direction = (int8_t)way;
            want_cell(planning, cell, way);
            return;
        }
    }
}

void people_pass(const Planning *planning, Totals *totals) {
    Crowd *crowd = planning->crowd;
    Blocked *all = crowd->blocked.items;
    for (size_t i = 0; i < crowd->blocked.count; i++) {
        if (!all[i].search && section_behavior(all[i].section)->passes) {
            rotate_cycle(planning, &all[i], totals);
        }
    }
    for (size_t i = 0; i < crowd->blocked.count; i++) {
        Person *person = all[i].person;
        if (blocked_on(crowd, person->cell) && is_on_zebra(planning, person) &&
            person->stalled >= PUSH_AFTER) {
            push_off_zebra(planning, person, totals);
        }
    }
    while (crowd->blocked.count > 0) {
        crowd->blocked_at[all[--crowd->blocked.count].person->cell] = 0;
    }
}
