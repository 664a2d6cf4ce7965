/* Numbers the junctions and links of a surveyed map. Its helpers are false when memory runs out. */
#include "world/roads/roundabout.h"

static bool add_slot(Network *network, int cell, int owner) {
    if (cell != NONE) {
        network->cell_slots[cell] = (int)network->slots.count;
    }
    return ARRAY_PUSH(&network->slots, (Slot){cell, owner});
}

/* The cell that leads into `cell` by a step in `direction`, or NONE. */
static int feeder(const Survey *survey, int cell, Direction direction) {
    bool feeds = survey->inflows[cell] & 1U << direction;
    return feeds ? grid_neighbor(survey->grid, cell, direction_turned(direction, TURN_BACK)) : NONE;
}

/* Floods out from `start`; the new slots serve as the queue. */
static bool add_junction(const Survey *survey, int start) {
    Network *network = survey->network;
    int number = (int)network->junctions.count;
    Junction junction = {.first = (int)network->slots.count};
    bool ok = add_slot(network, start, number);
    for (int slot = junction.first; ok && slot < (int)network->slots.count; slot++) {
        int cell = slot_cell(network, slot);
        junction.size++;
        junction.signaled |= survey->grid->cells[cell] == MAP_SIGNALS;
        for (int i = 0; ok && i < 2 * STRAIGHT_DIRECTIONS; i++) {
            Direction direction = (Direction)(i / 2);
            int other =
                i % 2 ? feeder(survey, cell, direction) : survey_next(survey, cell, direction);
            if (other != NONE && survey->shared[other] && network->cell_slots[other] == NONE) {
                ok = add_slot(network, other, number);
            }
        }
    }
    network->has_lights |= junction.signaled;
    return ok && ARRAY_PUSH(&network->junctions, junction);
}

/* Adds the link that `member` is a cell of. */
static bool add_link(const Survey *survey, int member) {
    Network *network = survey->network;
    int start = member;
    int before = survey_before(survey, start);
    for (; survey_is_plain(survey, before) && before != member;
         before = survey_before(survey, start)) {
        start = before;
    }
    start = before == member ? member : start;
    Link link = {.first = (int)network->slots.count, .from = junction_at(network, before)};
    int last = start;
    int cell = start;
    for (; survey_is_plain(survey, cell) && network->cell_slots[cell] == NONE; link.length++) {
        if (!add_slot(network, cell, (int)network->links.count)) {
            return false;
        }
        last = cell;
        cell = survey_after(survey, cell);
    }
    link.end = (int8_t)survey_end(survey, last);
    link.heading = network->headings[last];
    link.to = junction_at(network, cell);
    if (link.from != NONE) {
        Junction *from = &network->junctions.items[link.from];
        from->exit_count = (uint8_t)MIN(from->exit_count + 1, MAX_JUNCTION_LANES + 1);
    }
    return add_slot(network, NONE, (int)network->links.count) && ARRAY_PUSH(&network->links, link);
}

static bool add_entries(const Survey *survey, Junction *junction) {
    Network *network = survey->network;
    junction->first_entry = (int)network->links.count;
    for (int slot = junction->first; slot < junction->first + junction->size; slot++) {
        for (Direction direction = EAST; direction <= NORTH; direction++) {
            int from = feeder(survey, slot_cell(network, slot), direction);
            if (survey_is_plain(survey, from) && !add_link(survey, from)) {
                return false;
            }
        }
    }
    junction->entry_count = (int)network->links.count - junction->first_entry;
    return true;
}

static bool add_junctions_and_links(const Survey *survey) {
    Network *network = survey->network;
    int size = grid_size(survey->grid);
    bool ok = true;
    for (int cell = 0; ok && cell < size; cell++) {
        ok = !survey->shared[cell] || network->cell_slots[cell] != NONE ||
             add_junction(survey, cell);
    }
    network->junction_slots = (int)network->slots.count;
    for (size_t i = 0; ok && i < network->junctions.count; i++) {
        ok = add_entries(survey, &network->junctions.items[i]);
    }
    for (int cell = 0; ok && cell < size; cell++) {
        ok = !survey_is_plain(survey, cell) || network->cell_slots[cell] != NONE ||
             add_link(survey, cell);
    }
    return ok;
}

int network_parallel_slot(const Network *network, const Grid *grid, int slot, Turn side) {
    Direction heading = slot_heading(network, slot);
    int cell = grid_neighbor(grid, slot_cell(network, slot), direction_turned(heading, side));
    int other =
        cell == NONE || network->headings[cell] != heading ? NONE : network->cell_slots[cell];
    return other != slot && slot_link(network, other) != NONE ? other : NONE;
}

static void find_parallel_lanes(Network *network, const Grid *grid) {
    for (int slot = network->junction_slots; slot < (int)network->slots.count; slot++) {
        int right = slot_cell(network, slot) == NONE
                        ? NONE
                        : network_parallel_slot(network, grid, slot, TURN_RIGHT);
        if (right != NONE) {
            network->has_parallel = true;
            network->links.items[slot_link(network, slot)].has_parallel = true;
            network->links.items[slot_link(network, right)].has_parallel = true;
        }
    }
}

bool network_build(Network *network, const Grid *grid, int longest_vehicle, Error *error) {
    *network = (Network){.cell_slots = malloc((size_t)grid_size(grid) * sizeof(int))};
    for (int cell = 0; network->cell_slots && cell < grid_size(grid); cell++) {
        network->cell_slots[cell] = NONE;
    }
    Survey survey;
    bool ok = survey_create(&survey, network, grid, longest_vehicle) && network->cell_slots &&
              add_junctions_and_links(&survey) && survey_paths(&survey) && survey_flaws(&survey);
    survey_destroy(&survey);
    if (ok) {
        find_parallel_lanes(network, grid);
        roundabouts_mark(network, grid);
    }
    return ok || FAIL_NO_MEMORY(error);
}

void network_destroy(Network *network) {
    free(network->headings);
    free(network->cell_slots);
    ARRAY_FREE(&network->slots);
    ARRAY_FREE(&network->links);
    ARRAY_FREE(&network->junctions);
    ARRAY_FREE(&network->paths);
    ARRAY_FREE(&network->steps);
    ARRAY_FREE(&network->flaws);
    *network = (Network){0};
}
