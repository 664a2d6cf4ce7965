#include "world/query/query.h"

#include "world/traffic/lights/lights.h"

#include <math.h>

SectionCounts query_counts(const World *world, int section) {
    const Fleet *fleet = &world->traffic.fleets[section];
    const PeopleGroup *group = &world->crowd.groups[section];
    return (SectionCounts){(int)(fleet->vehicles.count + group->people.count),
                           (int)(fleet->departed.count + group->departed.count), fleet->line.count};
}

static Vehicle get_vehicle(const World *world, int section, int index) {
    const Fleet *fleet = &world->traffic.fleets[section];
    int departed = index - (int)fleet->vehicles.count;
    return departed < 0 ? vehicles_get(&fleet->vehicles, (size_t)index)
                        : vehicles_get(&fleet->departed, (size_t)departed);
}

static const Person *get_person(const World *world, int section, int index) {
    const PeopleGroup *group = &world->crowd.groups[section];
    int departed = index - (int)group->people.count;
    return departed < 0 ? &group->people.items[index] : &group->departed.items[departed];
}

ActorInfo query_actor(const World *world, int section, int index) {
    SectionKind kind = world->scenario.sections.items[section].kind;
    if (kind == SECTION_PEOPLE) {
        const Person *person = get_person(world, section, index);
        double speed = person->walked == UINT32_MAX ? 1 : distance_in_cells(person->walked);
        return (ActorInfo){ACTOR_PERSON, person->id, section, index,
                           person->at,   1,          speed,   person->cell};
    }
    Vehicle vehicle = get_vehicle(world, section, index);
    ActorKind type = kind == SECTION_BUSES ? ACTOR_BUS : ACTOR_CAR;
    Point at = slot_point(&world->traffic.network, &world->scenario.grid, vehicle.slot);
    return (ActorInfo){type,
                       vehicle.id,
                       section,
                       index,
                       at,
                       vehicle.length,
                       (double)vehicle_pace(&vehicle) / CELL_PARTS,
                       slot_cell(&world->traffic.network, vehicle.slot)};
}

ActorInfo query_find_actor(const World *world, int id) {
    for (int section = 0; section < (int)world->scenario.sections.count; section++) {
        bool on_foot = world->scenario.sections.items[section].kind == SECTION_PEOPLE;
        for (int i = 0, count = query_counts(world, section).on_map; i < count; i++) {
            if (id == (on_foot ? world->crowd.groups[section].people.items[i].id
                               : world->traffic.fleets[section].vehicles.id[i])) {
                return query_actor(world, section, i);
            }
        }
    }
    for (int i = 0; i < (int)world->crowd.riders.count; i++) {
        Rider rider = world->crowd.riders.items[i];
        if (rider.id == id) {
            return (ActorInfo){.kind = ACTOR_RIDER, .id = id, .section = rider.section, .index = i};
        }
    }
    return (ActorInfo){.kind = ACTOR_NONE, .id = id};
}

ActorInfo query_carrier(const World *world, ActorInfo actor) {
    return actor.kind == ACTOR_RIDER
               ? query_find_actor(world, world->crowd.riders.items[actor.index].bus)
               : actor;
}

VehicleInfo query_vehicle(const World *world, const ActorInfo *vehicle) {
    Vehicle own = get_vehicle(world, vehicle->section, vehicle->index);
    return (VehicleInfo){.heading = slot_heading(&world->traffic.network, own.slot),
                         .standing = own.standing,
                         .overshoot = own.overshoot,
                         .moved = own.speed,
                         .lag = (float)own.lag / CELL_PARTS,
                         .lane_change = own.fork == NONE ? NONE : own.step,
                         .braking = own.braking,
                         .doors_open = own.doors_open,
                         .riders = own.riders,
                         .next_stop = own.stop};
}

PersonInfo query_person(const World *world, const ActorInfo *person) {
    const Person *own = get_person(world, person->section, person->index);
    return (PersonInfo){.lag = distance_in_cells(own->remaining_step),
                        .steps = {person_trail(own, 0), person_trail(own, 1)},
                        .trapped = own->trapped,
                        .just_arrived = own->just_arrived};
}

int query_cell_behind(const World *world, const ActorInfo *vehicle, int cells) {
    const Network *network = &world->traffic.network;
    Vehicle own = get_vehicle(world, vehicle->section, vehicle->index);
    int slot = vehicle_slot_behind(network, &own, cells);
    return slot == NONE ? NONE : slot_cell(network, slot);
}

int query_cell_ahead(const World *world, const ActorInfo *vehicle) {
    Vehicle own = get_vehicle(world, vehicle->section, vehicle->index);
    return slot_cell(&world->traffic.network, vehicle_slot_ahead(&world->traffic.network, &own, 1));
}

size_t query_population(const World *world, int section) {
    return world->traffic.fleets[section].vehicles.count +
           crowd_count_section(&world->crowd, section);
}

size_t query_people_count(const World *world) {
    return crowd_count(&world->crowd);
}

size_t query_vehicle_count(const World *world) {
    return traffic_count(&world->traffic);
}

RoadInfo query_roads(const World *world) {
    const Network *network = &world->traffic.network;
    return (RoadInfo){network->road_cells, (int)network->junctions.count, (int)network->flaws.count,
                      network->has_lights, world->traffic.inlets.count > 0};
}

Direction query_heading(const World *world, int cell) {
    return (Direction)world->traffic.network.headings[cell];
}

int query_flaw_cell(const World *world, int flaw) {
    return world->traffic.network.flaws.items[flaw].cell;
}

void query_describe_flaw(const World *world, int flaw, Error *error) {
    flaw_describe(world->traffic.network.flaws.items[flaw], &world->scenario.grid, error);
}

SignalInfo query_signal(const World *world, int cell) {
    const Network *network = &world->traffic.network;
    int number = junction_at(network, cell);
    if (!junction_has_lights(network, number)) {
        return (SignalInfo){.cell = NONE};
    }
    const LightPlan *plan = &world->traffic.signals[number].plan;
    return (SignalInfo){query_junction_cell(world, cell, 0), network->junctions.items[number].size,
                        plan->control, plan->green[AXIS_NORTH_SOUTH], plan->green[AXIS_EAST_WEST]};
}

int query_junction_cell(const World *world, int cell, int index) {
    const Network *network = &world->traffic.network;
    return slot_cell(network, network->junctions.items[junction_at(network, cell)].first + index);
}

bool query_next_light(const World *world, LightInfo *light) {
    const Traffic *traffic = &world->traffic;
    const Network *network = &traffic->network;
    for (int i = light->cursor; i < (int)network->links.count; i++) {
        if (traffic->links[i].light != NONE) {
            const Link *link = &network->links.items[i];
            int stop = link_last(link);
            while (stop > link->first && (traffic->track[stop] & TRACK_ZEBRA)) {
                stop--;
            }
            *light = (LightInfo){traffic->links[i].light,
                                 slot_cell(network, link_last(link)),
                                 slot_cell(network, stop),
                                 slot_cell(network, network->junctions.items[link->to].first),
                                 lights_color(traffic, i),
                                 i + 1};
            return true;
        }
    }
    return false;
}

bool query_next_inlet(const World *world, InletInfo *inlet) {
    const Inlet *inlets = world->traffic.inlets.items;
    int count = (int)world->traffic.inlets.count;
    if (inlet->cursor == count) {
        return false;
    }
    /* Sections that share a lane have an Inlet each. */
    *inlet = (InletInfo){inlets[inlet->cursor].cell, 0, inlet->cursor};
    while (inlet->cursor < count && inlets[inlet->cursor].cell == inlet->cell) {
        inlet->waiting += inlets[inlet->cursor++].waiting;
    }
    return true;
}

bool query_next_gridlock(const World *world, GridlockInfo *locked) {
    const Network *network = &world->traffic.network;
    int slot = MAX(locked->cursor, network->junction_slots);
    while (world->traffic.gridlock != NEVER && slot < (int)network->slots.count) {
        const Link *link = link_at(network, slot);
        if (world->traffic.links[slot_link(network, slot)].locked && slot <= link_last(link)) {
            int before = link_slot_from(link, slot, -1);
            *locked = (GridlockInfo){slot_cell(network, slot),
                                     slot_cell(network, before == NONE ? slot : before), slot + 1};
            return true;
        }
        slot = link_last(link) + 2; /* past its end mark */
    }
    return false;
}

static int longest_link(const Network *network) {
    int longest = network->links.count > 0 ? 0 : NONE;
    for (int i = 1; i < (int)network->links.count; i++) {
        if (network->links.items[i].length > network->links.items[longest].length) {
            longest = i;
        }
    }
    return longest;
}

/* False once the lane is full, or has come round to itself. */
static bool extend_lane(Lane *lane, const Network *network, int slot) {
    int cell = slot_cell(network, slot);
    if (lane->length == MAX_LANE_CELLS || lane->lookup[cell]) {
        return false;
    }
    lane->cells[lane->length++] = cell;
    lane->lookup[cell] = (uint16_t)lane->length; /* 1 + its place, so that 0 is off the lane */
    return true;
}

bool query_lane(const World *world, int cell, Lane *lane) {
    const Network *network = &world->traffic.network;
    *lane = (Lane){.lookup = calloc((size_t)network->cell_count, sizeof *lane->lookup)};
    int number = cell == NONE ? NONE : slot_link(network, network->cell_slots[cell]);
    number = number == NONE ? longest_link(network) : number;
    for (bool open = lane->lookup != NULL; open && number != NONE;) {
        const Link *link = &network->links.items[number];
        for (int slot = link->first; open && slot <= link_last(link); slot++) {
            open = extend_lane(lane, network, slot);
        }
        const Path *path = link->path_count > 0 ? &network->paths.items[link->first_path] : NULL;
        for (int step = 0; open && path && step < path->length; step++) {
            open = extend_lane(lane, network, path_slot(network, path, step));
        }
        number = path ? path->exit : NONE;
    }
    return lane->lookup != NULL;
}

void query_lane_traffic(const World *world, const Lane *lane, int16_t row[MAX_LANE_CELLS]) {
    const Network *network = &world->traffic.network;
    for (int place = 0; place < lane->length; place++) {
        row[place] = LANE_EMPTY;
    }
    for (size_t i = 0; lane->lookup && i < world->scenario.sections.count; i++) {
        const VehicleTable *vehicles = &world->traffic.fleets[i].vehicles;
        for (size_t j = 0; j < vehicles->count; j++) {
            Vehicle vehicle = vehicles_get(vehicles, j);
            for (int part = 0; part < vehicle.length; part++) {
                int slot = part ? vehicle_slot_behind(network, &vehicle, part) : vehicle.slot;
                int place = lane->lookup[slot_cell(network, slot)] - 1;
                if (place >= 0) {
                    row[place] = (int16_t)(part ? LANE_BODY : vehicle.speed);
                }
            }
        }
    }
}

void lane_destroy(Lane *lane) {
    free(lane->lookup);
    *lane = (Lane){0};
}

bool query_walking_distance(const Grid *grid, int from, int to, double *cells) {
    DistanceField field = {0};
    bool ok =
        field_reset(&field, grid, NULL) && field_add_goal(&field, to) && field_reach(&field, from);
    bool has_way = ok && field.distances[from] != DISTANCE_ENDLESS;
    *cells = has_way ? distance_in_cells(field.distances[from]) : INFINITY;
    field_destroy(&field);
    return ok;
}

Distance *query_exit_distances(const Grid *grid) {
    DistanceField field = {0};
    Distance *distances = NULL;
    if (field_aim_at_exits(&field, grid) && field_spread(&field, DISTANCE_ENDLESS - 1)) {
        distances = field.distances;
        field.distances = NULL;
    }
    field_destroy(&field);
    return distances;
}

size_t query_trapped_count(const World *world) {
    return (size_t)crowd_count_trapped(&world->crowd);
}
