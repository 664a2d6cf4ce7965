/* What scripts have asked for that changes the groups: leave, become and spawn. It is carried out
 * after everyone has moved, a whole group at a time, so that it is quick however many ask. */
#include "world/people/steps.h"

#include <string.h>

/* Takes those out of their group who are named by the changes from `change` on, and returns the
 * first change that is about another group. */
static GroupChange *take_out(PeopleGroup *group, GroupChange *change, const GroupChange *end) {
    int from = change->from;
    size_t kept = 0;
    for (size_t i = 0; i < group->people.count; i++) {
        if (change < end && change->from == from && change->id == group->people.items[i].id) {
            change->person = group->people.items[i];
            change++;
        } else {
            group_move_member(group, i, kept++);
        }
    }
    group->people.count = kept;
    return change;
}

/* Merges `count` newcomers into the group, from the back. */
static bool take_in(PeopleGroup *group, const GroupChange *changes, size_t count) {
    size_t old = group->people.count;
    if (!group_reserve(group, old + count)) {
        return false;
    }
    group->people.count += count;
    while (count > 0) {
        size_t place = old + count - 1;
        if (old > 0 && group->people.items[old - 1].id > changes[count - 1].person.id) {
            group_move_member(group, --old, place);
        } else {
            Person person = changes[--count].person;
            memset(person.memory, 0, sizeof person.memory);
            group_put_member(group, place, person);
        }
    }
    return true;
}

static int by_group_and_id(const void *left, const void *right) {
    const GroupChange *a = left;
    const GroupChange *b = right;
    return a->to != b->to ? a->to - b->to : a->person.id - b->person.id;
}

bool crowd_regroup(Crowd *crowd, Totals *totals) {
    size_t count = crowd->changes.count;
    GroupChange *changes = crowd->changes.items;
    crowd->changes.count = 0;
    if (count == 0) {
        return true;
    }
    for (GroupChange *change = changes; change < changes + count;) {
        change = take_out(&crowd->groups[change->from], change, changes + count);
    }
    qsort(changes, count, sizeof *changes, by_group_and_id);
    bool ok = true;
    for (size_t first = 0, end = 1; ok && first < count; first = end++) {
        int to = changes[first].to;
        while (to != NONE && end < count && changes[end].to == to) {
            end++;
        }
        ok = to == NONE ? crowd_let_out(crowd, &crowd->groups[changes[first].from],
                                        &changes[first].person, OTHER_EXIT, totals)
                        : take_in(&crowd->groups[to], &changes[first], end - first);
    }
    return ok;
}

static int by_lot(const void *left, const void *right) {
    const Birth *a = left;
    const Birth *b = right;
    return a->lot != b->lot ? (a->lot > b->lot) - (a->lot < b->lot) : a->cell - b->cell;
}

static bool give_birth(Crowd *crowd, Birth birth, int *next_id, Error *error) {
    const Grid *grid = &crowd->scenario->grid;
    Point at = grid_point(grid, birth.cell);
    unsigned open = 0;
    for (Direction direction = EAST; direction <= NORTHEAST; direction++) {
        int cell = walk_target(grid, at, direction);
        open |= (unsigned)(is_open_ground(grid, cell) && !crowd_has_person(crowd, cell))
                << direction;
    }
    if (!open || crowd_count_section(crowd, birth.section) >=
                     (size_t)crowd->scenario->sections.items[birth.section].limit) {
        return true;
    }
    grid_move(grid, &at, pick_direction(open, random_mix(birth.lot)));
    Person person = person_at((*next_id)++, at);
    person.just_arrived = true;
    return crowd_add(crowd, birth.section, person, error);
}

bool crowd_give_births(Crowd *crowd, int *next_id, Error *error) {
    size_t count = crowd->births.count;
    crowd->births.count = 0;
    if (count > 1) {
        qsort(crowd->births.items, count, sizeof(Birth), by_lot);
    }
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        ok = give_birth(crowd, crowd->births.items[i], next_id, error);
    }
    return ok;
}
