#include "world/query/cells.h"

int query_cell_count(const World *world) {
    const Network *network = &world->traffic.network;
    return network->is_street_map ? (int)network->slots.count : network->cell_count;
}

CellInfo query_cell(const World *world, int cell) {
    const Network *network = &world->traffic.network;
    bool in_junction = junction_at(network, cell) != NONE;
    if (network->is_street_map) {
        const Site *site = &network->sites.items[cell];
        return (CellInfo){site->pose,
                          slot_point(network, &world->scenario.grid, cell),
                          in_junction ? NONE : site->street,
                          in_junction,
                          site->lane,
                          site->layer};
    }
    Point at = grid_point(&world->scenario.grid, cell);
    Direction heading = query_heading(world, cell);
    Point way = heading == NO_DIRECTION ? (Point){0, 0} : direction_steps[heading];
    return (CellInfo){{(float)at.x + 0.5F, (float)at.y + 0.5F, (float)way.x, (float)way.y},
                      at,
                      NONE,
                      .in_junction = in_junction};
}

int query_cell_at(const World *world, Point at) {
    return network_cell_at(&world->traffic.network, &world->scenario.grid, at);
}

int query_junction_cell_at(const World *world, Point at) {
    return network_junction_cell_at(&world->traffic.network, &world->scenario.grid, at);
}

int query_cell_before(const World *world, int cell) {
    const Network *network = &world->traffic.network;
    if (network->is_street_map) {
        return link_slot_from(link_at(network, cell), cell, -1);
    }
    Direction heading = query_heading(world, cell);
    int before = grid_neighbor(&world->scenario.grid, cell, direction_opposite(heading));
    return before != NONE && query_heading(world, before) == heading ? before : NONE;
}

int query_node_cell(const World *world, int node) {
    const Network *network = &world->traffic.network;
    int junction = network->node_junctions[node];
    return junction == NONE ? NONE : slot_cell(network, network->junctions.items[junction].first);
}
