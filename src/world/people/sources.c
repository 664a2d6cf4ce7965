/* people.inflow: newcomers appear on free ground in their section's area. */
#include "world/people/crowd.h"

/* Then the rest wait for the next frame, so a full area costs little time. */
enum { MAX_MISSES = 16 };

static bool bring_to_party(Crowd *crowd, int number, uint64_t key, int *next_id, Error *error) {
    const Grid *grid = &crowd->scenario->grid;
    const Section *section = &crowd->scenario->sections.items[number];
    Party *party = &crowd->parties[number];
    RandomStream random = {chance_for(key, section->group), 0};
    int64_t room = section->limit - (int64_t)crowd_count_section(crowd, number);
    int64_t due = party->backlog + chance_arrivals(random_next(&random), section->inflow);
    party->backlog = CLAMP(due, 0, MAX(room, 0));
    for (int misses = 0; party->backlog > 0 && misses < MAX_MISSES;) {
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
        party->backlog--;
    }
    return true;
}

bool crowd_bring_newcomers(Crowd *crowd, Moment now, int *next_id, Error *error) {
    for (int i = 0; i < (int)crowd->scenario->sections.count; i++) {
        const Section *section = &crowd->scenario->sections.items[i];
        if (section->kind == SECTION_PEOPLE &&
            (section->inflow > 0 || crowd->parties[i].backlog > 0) &&
            !bring_to_party(crowd, i, chance_key(now, PURPOSE_SOURCE), next_id, error)) {
            return false;
        }
    }
    return true;
}
