#include "view/journal/lane_log.h"

#include <string.h>

static int first_link(const LaneLog *log, const Network *network) {
    int link = log->chosen ? slot_link(network, network->cell_slots[log->chosen_cell]) : NONE;
    if (link != NONE || network->links.count == 0) {
        return link;
    }
    link = 0;
    for (int i = 1; i < (int)network->links.count; i++) {
        link = network->links.items[i].length > network->links.items[link].length ? i : link;
    }
    return link;
}

/* False once the lane is full, or has come round to itself. */
static bool extend(LaneLog *log, const Network *network, int slot) {
    if (log->length == LONGEST_LANE || log->places[slot]) {
        return false;
    }
    log->cells[log->length++] = slot_cell(network, slot);
    log->places[slot] = (uint16_t)log->length;
    return true;
}

static void trace(LaneLog *log, const Network *network) {
    bool open = true;
    for (int number = first_link(log, network); open && number != NONE;) {
        const Link *link = &network->links.items[number];
        for (int slot = link->first; open && slot <= link_last(link); slot++) {
            open = extend(log, network, slot);
        }
        const Path *path = link->path_count > 0 ? &network->paths.items[link->first_path] : NULL;
        for (int step = 0; open && path && step < path->length; step++) {
            open = extend(log, network, path_slot(network, path, step));
        }
        number = path ? path->exit : NONE;
    }
}

static void follow_map(LaneLog *log, const World *world) {
    const Network *network = &world->traffic.network;
    int old_cells[LONGEST_LANE];
    int old_length = log->length;
    memcpy(old_cells, log->cells, sizeof old_cells);
    lane_log_destroy(log);
    log->map_fingerprint = world->scenario.map_fingerprint;
    log->places = calloc(network->slots.count + 1, sizeof *log->places);
    if (log->places) {
        trace(log, network);
    }
    if (log->length != old_length ||
        memcmp(old_cells, log->cells, (size_t)old_length * sizeof(int)) != 0) {
        log->first = log->end;
    }
}

void lane_log_choose(LaneLog *log, int cell) {
    log->chosen = true;
    log->chosen_cell = cell;
    log->map_fingerprint = 0;
}

static void note_vehicle(const LaneLog *log, const Network *network, const Vehicle *vehicle,
                         int16_t *row) {
    for (int part = 0; part < vehicle->length; part++) {
        int slot = part ? vehicle_slot_behind(network, vehicle, part) : vehicle->slot;
        if (log->places[slot]) {
            row[log->places[slot] - 1] = (int16_t)(part ? LANE_BODY : vehicle->speed);
        }
    }
}

void lane_log_take(LaneLog *log, const World *world) {
    if (!log->places || log->map_fingerprint != world->scenario.map_fingerprint) {
        follow_map(log, world);
    }
    log->first = world->now.frame == log->end ? log->first : world->now.frame;
    log->end = world->now.frame + 1;
    int16_t *row = log->rows[world->now.frame % RECENT_FRAMES];
    for (int place = 0; place < log->length; place++) {
        row[place] = LANE_EMPTY;
    }
    for (size_t i = 0; log->places && i < world->scenario.sections.count; i++) {
        const VehicleArray *vehicles = &world->traffic.fleets[i].vehicles;
        for (size_t j = 0; j < vehicles->count; j++) {
            note_vehicle(log, &world->traffic.network, &vehicles->items[j], row);
        }
    }
}

void lane_log_destroy(LaneLog *log) {
    free(log->places);
    log->places = NULL;
    log->length = 0;
}

const int16_t *lane_log_row(const LaneLog *log, int64_t frame) {
    bool kept = frame >= log->first && frame < log->end && log->end - frame <= RECENT_FRAMES;
    return kept ? log->rows[frame % RECENT_FRAMES] : NULL;
}
