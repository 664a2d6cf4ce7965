#include "world/people/crowd.h"

#include <string.h>

bool crowd_create(Crowd *crowd, const Scenario *scenario, Error *error) {
    size_t cells = (size_t)grid_size(&scenario->grid);
    size_t margin = (size_t)scenario->grid.width + 1;
    *crowd = (Crowd){.scenario = scenario,
                     .groups = calloc(scenario->sections.count, sizeof(PeopleGroup)),
                     .flags.memory = calloc(cells + 2 * margin, sizeof(CellFlags)),
                     .headings = calloc(cells, 1),
                     .follow_marks = calloc(cells, 1),
                     .blocked_at = calloc(cells, sizeof(int)),
                     .routes.detours = calloc(cells, 1),
                     .routes.delays = calloc(cells, sizeof(uint16_t))};
    if (!crowd->groups || !crowd->flags.memory || !crowd->headings || !crowd->blocked_at ||
        !crowd->follow_marks || !crowd->routes.detours || !crowd->routes.delays) {
        return FAIL_NO_MEMORY(error);
    }
    for (size_t i = 0; i < scenario->sections.count; i++) {
        const Program *program = scenario->sections.items[i].program;
        crowd->groups[i].state_size = program ? program->state_size : 0;
    }
    crowd->flags.of = crowd->flags.memory + margin;
    for (Direction direction = EAST; direction <= NORTHEAST; direction++) {
        crowd->flags.strides[direction] = grid_cell(&scenario->grid, direction_steps[direction]);
    }
    return true;
}

void crowd_destroy(Crowd *crowd) {
    for (size_t i = 0; crowd->groups && i < crowd->scenario->sections.count; i++) {
        ARRAY_FREE(&crowd->groups[i].people);
        ARRAY_FREE(&crowd->groups[i].departed);
        ARRAY_FREE(&crowd->groups[i].states);
        target_destroy(&crowd->groups[i].target);
    }
    free(crowd->groups);
    free(crowd->flags.memory);
    ARRAY_FREE(&crowd->contested);
    free(crowd->headings);
    free(crowd->follow_marks);
    ARRAY_FREE(&crowd->held_up);
    ARRAY_FREE(&crowd->blocked);
    free(crowd->blocked_at);
    free(crowd->routes.detours);
    free(crowd->routes.delays);
    ARRAY_FREE(&crowd->routes.crowded_cells);
    ARRAY_FREE(&crowd->routes.jams);
    for (size_t i = 0; i < COUNT_OF(crowd->routes.shortest); i++) {
        field_destroy(&crowd->routes.shortest[i].field);
        field_destroy(&crowd->routes.quickest[i].field);
    }
    field_destroy(&crowd->field);
    field_destroy(&crowd->to_exits.field);
    field_destroy(&crowd->to_stops.field);
    ARRAY_FREE(&crowd->riders);
    marks_destroy(&crowd->marks);
    target_destroy(&crowd->exits);
    ARRAY_FREE(&crowd->listed);
    ARRAY_FREE(&crowd->changes);
    ARRAY_FREE(&crowd->births);
    *crowd = (Crowd){0};
}

Person person_at(int id, Point at) {
    return (Person){.id = id, .at = at, .direction = SOUTH, .trail = SOUTH << TRAIL_BITS | SOUTH};
}

bool group_reserve(PeopleGroup *group, size_t count) {
    return ARRAY_RESERVE(&group->people, count) &&
           (group->state_size == 0 || (count <= SIZE_MAX / group->state_size &&
                                       ARRAY_RESERVE(&group->states, count * group->state_size)));
}

void group_move_member(PeopleGroup *group, size_t from, size_t to) {
    group->people.items[to] = group->people.items[from];
    if (group->state_size > 0) {
        memmove(group_state(group, to), group_state(group, from),
                group->state_size * sizeof(int64_t));
    }
}

void group_put_member(PeopleGroup *group, size_t place, Person person) {
    group->people.items[place] = person;
    if (group->state_size > 0) {
        memset(group_state(group, place), 0, group->state_size * sizeof(int64_t));
    }
}

bool crowd_add(Crowd *crowd, int section, Person person, Error *error) {
    PeopleGroup *group = &crowd->groups[section];
    PersonArray *people = &group->people;
    if (!group_reserve(group, people->count + 1)) {
        return FAIL_NO_MEMORY(error);
    }
    size_t place = people->count++;
    for (; place > 0 && people->items[place - 1].id > person.id; place--) {
        group_move_member(group, place - 1, place);
    }
    person.cell = grid_cell(&crowd->scenario->grid, person.at);
    group_put_member(group, place, person);
    crowd->flags.of[person.cell] |= CELL_TAKEN;
    return true;
}

void crowd_remove(Crowd *crowd, int section, size_t place) {
    PersonArray *people = &crowd->groups[section].people;
    crowd->flags.of[people->items[place].cell] &= CELL_PLAIN;
    for (people->count--; place < people->count; place++) {
        group_move_member(&crowd->groups[section], place + 1, place);
    }
}

bool crowd_let_out(Crowd *crowd, PeopleGroup *group, const Person *person, int exit,
                   Totals *totals) {
    crowd->flags.of[person->cell] &= CELL_PLAIN;
    totals->of[TOTAL_PEOPLE_OUT]++;
    totals->of[TOTAL_OUT_BY_EXIT + exit]++;
    return ARRAY_PUSH(&group->departed, *person);
}

void crowd_forget_behavior(Crowd *crowd, int section) {
    if (!rules_have(crowd->scenario->rules, RULES_FRESH_BEHAVIOR) ||
        crowd->groups[section].state_size > 0) {
        return;
    }
    for (size_t i = 0; i < crowd->groups[section].people.count; i++) {
        Person *person = &crowd->groups[section].people.items[i];
        memset(person->memory, 0, sizeof person->memory);
        person->trapped = false;
        person->stalled = person->yielding = 0;
    }
    for (size_t i = 0; i < crowd->riders.count; i++) {
        if (crowd->riders.items[i].section == section) {
            crowd->riders.items[i].destination = NONE;
        }
    }
    crowd->routes.next_survey = 0; /* the jams that it knows of may be long gone */
}

bool is_open_ground(const Grid *grid, int cell) {
    return grid_is(grid, cell, TERRAIN_WALKABLE) && grid->cells[cell] != MAP_EXIT &&
           grid->cells[cell] != MAP_ZEBRA;
}

size_t crowd_remove_riders(Crowd *crowd, int bus) {
    size_t before = crowd->riders.count;
    crowd->riders.count = 0;
    for (size_t i = 0; i < before; i++) {
        if (crowd->riders.items[i].bus != bus) {
            crowd->riders.items[crowd->riders.count++] = crowd->riders.items[i];
        }
    }
    return before - crowd->riders.count;
}

size_t crowd_count_section(const Crowd *crowd, int section) {
    size_t count = crowd->groups[section].people.count;
    for (size_t i = 0; i < crowd->riders.count; i++) {
        count += crowd->riders.items[i].section == section;
    }
    return count;
}

size_t crowd_count(const Crowd *crowd) {
    size_t count = crowd->riders.count;
    for (size_t i = 0; i < crowd->scenario->sections.count; i++) {
        count += crowd->groups[i].people.count;
    }
    return count;
}

size_t crowd_count_trapped(const Crowd *crowd) {
    size_t count = 0;
    for (size_t i = 0; i < crowd->scenario->sections.count; i++) {
        for (size_t j = 0; j < crowd->groups[i].people.count; j++) {
            count += crowd->groups[i].people.items[j].trapped;
        }
    }
    return count;
}

/* After drawing so many unusable cells the rest wait a frame, so a full area costs little time. */
enum { MAX_MISSES = 16 };

static bool bring_to_group(Crowd *crowd, int number, uint64_t key, int *next_id, Error *error) {
    const Grid *grid = &crowd->scenario->grid;
    const Section *section = &crowd->scenario->sections.items[number];
    PeopleGroup *group = &crowd->groups[number];
    RandomStream random = {chance_for(key, section->group), 0};
    int64_t room = section->limit - (int64_t)crowd_count_section(crowd, number);
    int64_t due = group->backlog + chance_arrivals(random_next(&random), section->inflow);
    group->backlog = CLAMP(due, 0, MAX(room, 0));
    for (int misses = 0; group->backlog > 0 && misses < MAX_MISSES;) {
        Person person = person_at(*next_id, chance_point(section->area, &random));
        int cell = grid_cell(grid, person.at);
        if (!is_open_ground(grid, cell) || crowd_has_person(crowd, cell)) {
            misses++;
            continue;
        }
        person.just_arrived = true;
        if (!crowd_add(crowd, number, person, error)) {
            return false;
        }
        ++*next_id;
        group->backlog--;
    }
    return true;
}

bool crowd_bring_newcomers(Crowd *crowd, Moment now, int *next_id, Error *error) {
    for (int i = 0; i < (int)crowd->scenario->sections.count; i++) {
        const Section *section = &crowd->scenario->sections.items[i];
        if (section->kind == SECTION_PEOPLE &&
            (section->inflow > 0 || crowd->groups[i].backlog > 0) &&
            !bring_to_group(crowd, i, chance_key(now, PURPOSE_SOURCE), next_id, error)) {
            return false;
        }
    }
    return crowd_give_births(crowd, next_id, error);
}
