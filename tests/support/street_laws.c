#include "street_laws.h"

#include "world/streetmap/shapes.h"

#define LANE_WIDTH 3.75

static Ray ray_of(const Network *network, int slot) {
    Pose pose = network->sites.items[slot].pose;
    return (Ray){{pose.x * 7.5, pose.y * 7.5}, {pose.dx, pose.dy}};
}

/* Whether some piece of its street has the slot beside it as it should. At a sharp bend, at the
 * border and at a street's end, the sides are not clear. */
static bool lies_on_street(const World *world, int slot) {
    const StreetMap *map = &world->scenario.streets;
    const Street *street = &map->streets.items[world->traffic.network.sites.items[slot].street];
    Ray lane = ray_of(&world->traffic.network, slot);
    double width = (street->lanes + street->back) * LANE_WIDTH / 2;
    Vector size = vector_of(map->size);
    bool at_border =
        MIN(MIN(lane.at.x, size.x - lane.at.x), MIN(lane.at.y, size.y - lane.at.y)) < 0.1;
    for (int i = 1; i < street->shape.count; i++) {
        Vector from = vector_of(map->points.items[street->shape.first + i - 1]);
        Vector to = vector_of(map->points.items[street->shape.first + i]);
        Vector way = vector_unit(vector_minus(to, from));
        double length = vector_distance(from, to);
        double along = vector_dot(vector_minus(lane.at, from), way);
        double distance =
            vector_distance(lane.at, vector_along(from, way, CLAMP(along, 0, length)));
        double agreement = vector_dot(way, lane.way);
        double to_right = vector_cross(way, vector_minus(lane.at, from)) * agreement;
        bool unclear = fabs(agreement) < 0.7 || at_border;
        bool on_its_side =
            street->lanes != street->back || (to_right > 0) != world->scenario.grid.keeps_left;
        if (distance < width &&
            (unclear || ((agreement > 0 ? street->lanes : street->back) > 0 && on_its_side))) {
            return true;
        }
    }
    return false;
}

/* One may drive round to the banned street by way of others, even within a junction. */
static bool takes_turn(const World *world, int number, BannedTurn turn) {
    const Network *network = &world->traffic.network;
    const Path *path = &network->paths.items[number];
    bool takes = network->node_junctions[turn.via] == network->links.items[path->entry].to &&
                 network->sites.items[path_slot(network, path, -1)].street == turn.from &&
                 network->sites.items[path_slot(network, path, path->length)].street == turn.to &&
                 !path->circular && turn.from != turn.to;
    for (size_t i = 0; takes && i < network->passages.count; i++) {
        takes = network->passages.items[i].path != number;
    }
    const Street *from = &world->scenario.streets.streets.items[turn.from];
    const Street *to = &world->scenario.streets.streets.items[turn.to];
    bool share_both_ends = from->from + from->to == to->from + to->to;
    return takes && !share_both_ends;
}

bool street_laws_check_lanes(const World *world, Error *error) {
    const Network *network = &world->traffic.network;
    const StreetMap *map = &world->scenario.streets;
    for (int slot = network->junction_slots; slot < (int)network->sites.count; slot++) {
        if (slot_cell(network, slot) != NONE && !lies_on_street(world, slot)) {
            Vector at = ray_of(network, slot).at;
            return FAIL(error, "a lane off its street, or the wrong way, at %.0f,%.0f", at.x, at.y);
        }
    }
    for (size_t i = 0; i < map->banned_turns.count; i++) {
        for (int path = 0; path < (int)network->paths.count; path++) {
            if (takes_turn(world, path, map->banned_turns.items[i])) {
                return FAIL(error, "a path that makes banned turn %zu", i);
            }
        }
    }
    return true;
}

/* The middles of two slots in a row, one of them in the junction. */
typedef struct Stride {
    Vector from, to;
    int junction, entry;
} Stride;

typedef ARRAY(Stride) StrideArray;

static bool add_strides(const Network *network, const Vehicle *vehicle, StrideArray *strides) {
    bool ok = true;
    for (int behind = 1; ok && vehicle->path != NONE && behind < vehicle->speed + vehicle->length;
         behind++) {
        int from = vehicle_slot_behind(network, vehicle, behind);
        int to = vehicle_slot_behind(network, vehicle, behind - 1);
        const Path *path = &network->paths.items[vehicle->path];
        int junction = MAX(slot_junction(network, from), slot_junction(network, to));
        ok = junction == NONE || path->circular ||
             ARRAY_PUSH(strides, (Stride){ray_of(network, from).at, ray_of(network, to).at,
                                          junction, path->entry});
    }
    return ok;
}

/* Whether the ends of `b` lie clearly on either side of the line through `a`. */
static bool straddles(Stride a, Stride b) {
    Vector way = vector_unit(vector_minus(a.to, a.from));
    double first = vector_cross(way, vector_minus(b.from, a.from));
    double second = vector_cross(way, vector_minus(b.to, a.from));
    return MIN(first, second) < -LANE_WIDTH / 2 && MAX(first, second) > LANE_WIDTH / 2;
}

bool street_laws_check_moves(const World *world, int first_newcomer, Error *error) {
    StrideArray strides = {0};
    bool ok = true;
    for (size_t i = 0; i < world->scenario.sections.count; i++) {
        VehicleTable *vehicles = &world->traffic.fleets[i].vehicles;
        for (size_t j = 0; ok && j < vehicles->count && vehicles->id[j] < first_newcomer; j++) {
            ok = add_strides(&world->traffic.network, vehicles_open(vehicles, j), &strides) ||
                 FAIL_NO_MEMORY(error);
        }
    }
    for (size_t i = 0; ok && i < strides.count; i++) {
        for (size_t j = 0; ok && j < i; j++) {
            Stride a = strides.items[i];
            Stride b = strides.items[j];
            ok = a.junction != b.junction || a.entry == b.entry || !straddles(a, b) ||
                 !straddles(b, a) ||
                 FAIL(error, "frame %ld: two vehicles cross at %.0f,%.0f", (long)world->now.frame,
                      a.to.x, a.to.y);
        }
    }
    ARRAY_FREE(&strides);
    return ok;
}

/* A lane shifts sideways where its street gets wider. Into a roundabout, it is further still. */
bool street_laws_are_adjacent(const World *world, int a, int b) {
    const Network *network = &world->traffic.network;
    int junction = MAX(slot_junction(network, a), slot_junction(network, b));
    bool at_ring = junction != NONE && network->junctions.items[junction].circular;
    return vector_distance(ray_of(network, a).at, ray_of(network, b).at) < (at_ring ? 40 : 25);
}
