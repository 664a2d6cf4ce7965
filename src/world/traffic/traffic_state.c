/* Writes the traffic as rows, and puts vehicles back on the network from them. The rows below are
 * frozen: every stored hash and recording depends on their fields and their order. */
#include "world/traffic/driving.h"
#include "world/traffic/lights/lights.h"
#include "world/traffic/prefetch.h"

#include <string.h>

/* Where a vehicle is, in cells. */
typedef struct SavedPosition {
    int entry, exit; /* the cells before and after the path that it is on, or NONE */
    int next_exit;   /* the cell after its next_path, or NONE */
    int body[MAX_LENGTH];
} SavedPosition;

static int entry_cell(const Network *network, int path) {
    return path == NONE ? NONE
                        : slot_cell(network, path_slot(network, &network->paths.items[path], -1));
}

static int exit_cell(const Network *network, int path) {
    return path == NONE
               ? NONE
               : slot_cell(network, network->links.items[network->paths.items[path].exit].first);
}

static void encode_vehicle(const Network *network, int group, const Vehicle *vehicle,
                           Encoder *encoder) {
    int path = vehicle->crossing ? vehicle->path : NONE;
    const int64_t fields[] = {group,
                              vehicle->id,
                              vehicle->speed,
                              vehicle->standing,
                              vehicle->waited,
                              vehicle->stop,
                              vehicle->doors_open,
                              vehicle->dwell,
                              vehicle->riders,
                              entry_cell(network, path),
                              exit_cell(network, path),
                              exit_cell(network, vehicle->next_path)};
    int64_t row[COUNT_OF(fields) + MAX_LENGTH];
    memcpy(row, fields, sizeof fields);
    size_t count = COUNT_OF(fields);
    for (int part = 0; part < vehicle->length; part++) {
        row[count++] = slot_cell(network, vehicle_slot_behind(network, vehicle, part));
    }
    encode_row(encoder, "vehicle", row, count);
    encode_optional(encoder, "leaving", vehicle->leaving);
    encode_optional(encoder, "lag", vehicle->lag);
    encode_optional(&(Encoder){.text = encoder->text}, "last_lag", vehicle->last_lag);
}

/* The junction or the lane that its tail has left behind. That only bends its picture, so the row
 * is saved but not hashed. */
static void encode_way_in(const Network *network, const Vehicle *vehicle, Buffer *text) {
    if (!vehicle_is_maneuvering(vehicle) && (vehicle->path != NONE || vehicle->fork != NONE)) {
        ENCODE(&(Encoder){.text = text}, "came_by", entry_cell(network, vehicle->path),
               vehicle->fork == NONE ? NONE : slot_cell(network, vehicle->fork),
               vehicle->fork == NONE ? 0 : vehicle->step);
    }
}

static void encode_queues(const Traffic *traffic, Encoder *encoder) {
    for (size_t i = 0; i < traffic->inlets.count; i++) {
        Inlet inlet = traffic->inlets.items[i];
        if (inlet.waiting > 0) {
            ENCODE(encoder, "queue", traffic->scenario->sections.items[inlet.section].group,
                   inlet.cell, inlet.waiting);
        }
    }
    for (size_t i = 0; i < traffic->scenario->sections.count; i++) {
        const Line *line = &traffic->fleets[i].line;
        for (int stop = 0; stop < line->count; stop++) {
            ENCODE(encoder, "departure", traffic->scenario->sections.items[i].group, stop,
                   line->stops[stop].cell, line->stops[stop].last_departure);
        }
    }
}

static bool junction_is_kept(const NetworkPatch *patch, int junction) {
    return patch && junction != NONE && patch->junctions[junction] != NONE;
}

void roads_encode(const Traffic *traffic, const NetworkPatch *patch, Encoder *encoder) {
    const Network *network = &traffic->network;
    bool saves_picture = encoder->text && rules_have(traffic->scenario->rules, RULES_FULLER_COUNTS);
    ENCODE(encoder, "traffic", traffic->longest_wait, traffic->gridlock);
    encode_queues(traffic, encoder);
    for (size_t i = 0; i < traffic->scenario->sections.count; i++) {
        const Section *section = &traffic->scenario->sections.items[i];
        const VehicleTable *vehicles = &traffic->fleets[i].vehicles;
        for (size_t j = 0; j < vehicles->count; j++) {
            if (!patch) {
                prefetch_for_rows(traffic, vehicles, j);
            }
            Vehicle vehicle = vehicles_get(vehicles, j);
            if (vehicle_is_kept(patch, &vehicle)) {
                continue;
            }
            encode_vehicle(network, section->group, &vehicle, encoder);
            if (saves_picture) {
                encode_way_in(network, &vehicle, encoder->text);
            }
        }
    }
    for (size_t i = 0; i < network->junctions.count; i++) {
        const Signal *signal = &traffic->signals[i];
        if (network->junctions.items[i].signaled && !junction_is_kept(patch, (int)i)) {
            ENCODE(encoder, "signal", slot_cell(network, network->junctions.items[i].first),
                   signal->axis, signal->stage, signal->elapsed);
        }
    }
    for (size_t i = 0; i < network->links.count; i++) {
        if (traffic->links[i].light != NONE &&
            !junction_is_kept(patch, network->links.items[i].to)) {
            ENCODE(encoder, "light", slot_cell(network, link_last(&network->links.items[i])),
                   traffic->links[i].light);
        }
    }
}

void traffic_encode(const Traffic *traffic, Encoder *encoder) {
    roads_encode(traffic, NULL, encoder);
    trips_encode(traffic, encoder);
}

static bool fits(const Traffic *traffic, const Vehicle *vehicle, const SavedPosition *saved) {
    const Network *network = &traffic->network;
    for (int part = 0; part < vehicle->length; part++) {
        int slot = vehicle_slot_behind(network, vehicle, part);
        if (slot == NONE || slot_cell(network, slot) != saved->body[part] ||
            (traffic->track[slot] & TRACK_VEHICLE) || (part > 0 && slot == vehicle->slot)) {
            return false;
        }
    }
    return !vehicle->crossing || network->paths.items[vehicle->path].circular ||
           claims_allow(traffic, &network->paths.items[vehicle->path],
                        MAX(vehicle->step - vehicle->length + 1, 0));
}

static bool restore_on_path(const Traffic *traffic, Vehicle *vehicle, const SavedPosition *saved,
                            int number) {
    const Network *network = &traffic->network;
    const Path *path = &network->paths.items[number];
    int on_exit = MIN(vehicle->length - 1, network->links.items[path->exit].length);
    vehicle->crossing = true;
    vehicle->path = number;
    vehicle->link = path->exit;
    for (int step = 0; step < path->length + on_exit; step++) {
        vehicle->step = (int16_t)step;
        if (path_slot(network, path, step) == vehicle->slot && fits(traffic, vehicle, saved)) {
            return true;
        }
    }
    return false;
}

/* Takes the path that it had if that still exists, else the most similar one under its body. */
static bool restore_in_junction(const Traffic *traffic, Vehicle *vehicle,
                                const SavedPosition *saved, const Junction *junction) {
    const Network *network = &traffic->network;
    int best = NONE;
    for (int entry = junction->first_entry; entry < junction->first_entry + junction->entry_count;
         entry++) {
        const Link *link = &network->links.items[entry];
        for (int path = link->first_path; path < link->first_path + link->path_count; path++) {
            int likeness = 2 * (exit_cell(network, path) == saved->exit) +
                           (entry_cell(network, path) == saved->entry);
            Vehicle trial = *vehicle;
            if (likeness > best && restore_on_path(traffic, &trial, saved, path)) {
                *vehicle = trial;
                best = likeness;
            }
        }
    }
    return best != NONE;
}

static bool restore_position(const Traffic *traffic, Vehicle *vehicle, const SavedPosition *saved) {
    const Network *network = &traffic->network;
    for (int part = 0; part < vehicle->length; part++) {
        int junction = junction_at(network, saved->body[part]);
        if (junction != NONE) {
            return restore_in_junction(traffic, vehicle, saved,
                                       &network->junctions.items[junction]);
        }
    }
    if (vehicle->link == NONE) {
        return false;
    }
    const Link *link = &network->links.items[vehicle->link];
    for (int part = 1; part < vehicle->length && vehicle->fork == NONE; part++) {
        int slot = network->cell_slots[saved->body[part]];
        if (slot != link_slot_from(link, vehicle->slot, -part) && slot != NONE) {
            vehicle->fork = slot;
            vehicle->step = (int16_t)(part - 1);
        }
    }
    for (int path = link->first_path; path < link->first_path + link->path_count; path++) {
        if (exit_cell(network, path) == saved->next_exit) {
            vehicle->next_path = path;
        }
    }
    return fits(traffic, vehicle, saved);
}

static int decode_cell(const Traffic *traffic, Decoder *decoder, int lowest) {
    return (int)decode_value(decoder, lowest, traffic->network.cell_count - 1);
}

static int decode_section(const Traffic *traffic, Decoder *decoder) {
    return scenario_group_section(traffic->scenario, decode_value(decoder, 0, MAX_SECTIONS));
}

/* What no longer fits the map is forgotten. */
static void decode_way_in(const Traffic *traffic, Decoder *decoder, Vehicle *vehicle) {
    const Network *network = &traffic->network;
    int entry = decode_cell(traffic, decoder, NONE);
    int fork = decode_cell(traffic, decoder, NONE);
    int step = (int)decode_value(decoder, 0, INT16_MAX / 2);
    if (decoder->failed || vehicle_is_maneuvering(vehicle)) {
        return;
    }
    int link = entry == NONE ? NONE : slot_link(network, network->cell_slots[entry]);
    for (int i = 0; link != NONE && i < network->links.items[link].path_count; i++) {
        int path = network->links.items[link].first_path + i;
        vehicle->path = network->paths.items[path].exit == vehicle->link ? path : vehicle->path;
    }
    if (fork != NONE && slot_link(network, network->cell_slots[fork]) != NONE &&
        step + 1 >= vehicle->length) {
        vehicle->fork = network->cell_slots[fork];
        vehicle->step = (int16_t)step;
    }
}

/* The place that a saved stop has in the line, which may have changed; or NONE. */
static int find_stop(const Traffic *traffic, const Line *line, int saved) {
    if (!rules_have(traffic->scenario->rules, RULES_FRESH_BEHAVIOR)) {
        return saved < line->count ? saved : NONE;
    }
    for (int stop = 0; saved != NONE && stop < line->count; stop++) {
        if (line->stops[stop].saved_as == saved) {
            return stop;
        }
    }
    return NONE;
}

static bool decode_vehicle(Traffic *traffic, Decoder *decoder, Error *error) {
    int section = decode_section(traffic, decoder);
    if (section == NONE || !section_is_fleet(&traffic->scenario->sections.items[section])) {
        decoder->failed = true;
        return true;
    }
    int length = traffic->scenario->sections.items[section].length;
    Vehicle vehicle = vehicle_at(&traffic->network, 0, NONE, length);
    vehicle.id = (int)decode_value(decoder, 0, INT32_MAX);
    vehicle.speed = (uint8_t)decode_value(decoder, 0, MAX_SPEED);
    vehicle.standing = (int)decode_value(decoder, 0, INT32_MAX - 1);
    vehicle.waited = (int)decode_value(decoder, 0, INT32_MAX - 1);
    const Line *line = &traffic->fleets[section].line;
    vehicle.stop =
        (int8_t)find_stop(traffic, line, (int)decode_value(decoder, NONE, MAX_STOPS - 1));
    vehicle.doors_open = decode_value(decoder, 0, 1) && vehicle.stop != NONE;
    vehicle.dwell = (int16_t)decode_value(decoder, 0, INT16_MAX);
    vehicle.riders = (int16_t)decode_value(decoder, 0, INT16_MAX / 2);
    SavedPosition saved = {0};
    saved.entry = decode_cell(traffic, decoder, NONE);
    saved.exit = decode_cell(traffic, decoder, NONE);
    saved.next_exit = decode_cell(traffic, decoder, NONE);
    for (int part = 0; part < length; part++) {
        saved.body[part] = decode_cell(traffic, decoder, 0);
    }
    vehicle.slot = traffic->network.cell_slots[saved.body[0]];
    vehicle.link = slot_link(&traffic->network, vehicle.slot);
    decoder->failed = decoder->failed || !restore_position(traffic, &vehicle, &saved);
    vehicle.leaving = decode_optional(decoder, "leaving", 0, 1) && vehicle.stop != NONE;
    vehicle.lag = (uint16_t)decode_optional(decoder, "lag", 0, CELL_PARTS - 1);
    vehicle.last_lag = (uint16_t)decode_optional(decoder, "last_lag", 0, CELL_PARTS - 1);
    if (decode_row(decoder, "came_by")) {
        decode_way_in(traffic, decoder, &vehicle);
    }
    return decoder->failed || traffic_add(traffic, section, vehicle, error);
}

/* If a lane was painted away, its queue is kept at an inlet without a link. */
static bool decode_queues(Traffic *traffic, Decoder *decoder, Error *error) {
    while (decode_row(decoder, "queue")) {
        int section = decode_section(traffic, decoder);
        int cell = decode_cell(traffic, decoder, 0);
        int64_t waiting = decode_value(decoder, 1, INT64_C(1) << 40);
        size_t place = 0;
        while (place < traffic->inlets.count && (traffic->inlets.items[place].section != section ||
                                                 traffic->inlets.items[place].cell != cell)) {
            place++;
        }
        decoder->failed |= section == NONE;
        if (place == traffic->inlets.count &&
            !ARRAY_PUSH(&traffic->inlets, (Inlet){NONE, cell, section, 0})) {
            return FAIL_NO_MEMORY(error);
        }
        traffic->inlets.items[place].waiting = waiting;
    }
    return true;
}

/* If `stops = all` has found other stops, one that it had before may have another place. */
static void decode_departure(Traffic *traffic, Decoder *decoder) {
    int section = decode_section(traffic, decoder);
    int place = (int)decode_value(decoder, 0, MAX_STOPS - 1);
    int cell = decode_cell(traffic, decoder, 0);
    int64_t frame = decode_value(decoder, NEVER, LARGEST_COUNT);
    for (int i = 0; section != NONE && i < traffic->fleets[section].line.count; i++) {
        Stop *stop = &traffic->fleets[section].line.stops[i];
        bool may_move = traffic->scenario->sections.items[section].stops.all &&
                        rules_have(traffic->scenario->rules, RULES_FRESH_BEHAVIOR);
        if (stop->cell == cell && (i == place || may_move)) {
            stop->last_departure = frame;
            stop->saved_as = place;
        }
    }
}

bool roads_decode(Traffic *traffic, Decoder *decoder, Error *error) {
    const Network *network = &traffic->network;
    decode_expect(decoder, "traffic");
    traffic->longest_wait = decode_value(decoder, 0, INT32_MAX);
    traffic->gridlock = decode_value(decoder, NEVER, LARGEST_COUNT);
    if (!decode_queues(traffic, decoder, error)) {
        return false;
    }
    while (decode_row(decoder, "departure")) {
        decode_departure(traffic, decoder);
    }
    while (decode_row(decoder, "vehicle")) {
        if (!decode_vehicle(traffic, decoder, error)) {
            return false;
        }
    }
    /* Signals and lights that the map no longer has are dropped. */
    while (decode_row(decoder, "signal")) {
        int junction = junction_at(network, decode_cell(traffic, decoder, 0));
        Signal dropped;
        Signal *signal = junction == NONE ? &dropped : &traffic->signals[junction];
        signal->axis = (Axis)decode_value(decoder, 0, AXES - 1);
        signal->stage = (Stage)decode_value(decoder, 0, STAGES - 1);
        signal->elapsed = (int)decode_value(decoder, 0, INT32_MAX - 1);
        if (junction != NONE) {
            lights_show(traffic, junction);
        }
    }
    while (decode_row(decoder, "light")) {
        int slot = network->cell_slots[decode_cell(traffic, decoder, 0)];
        int id = (int)decode_value(decoder, 0, INT32_MAX);
        int link = slot_link(network, slot);
        if (link != NONE && slot == link_last(&network->links.items[link])) {
            traffic->links[link].light = id;
        }
    }
    return true;
}

bool traffic_decode(Traffic *traffic, Decoder *decoder, Error *error) {
    return roads_decode(traffic, decoder, error) && trips_decode(traffic, decoder, error) &&
           (decoder->failed || gridlock_mark(traffic, error));
}
