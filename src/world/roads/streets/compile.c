/* Numbers the junctions, links and slots of a street map, as network.c does for a grid. */
#include "world/roads/streets/layout.h"

#include <math.h>
#include <string.h>

static Direction nearest_direction(Vector way) {
    return fabs(way.x) >= fabs(way.y) ? (way.x >= 0 ? EAST : WEST) : (way.y >= 0 ? SOUTH : NORTH);
}

bool layout_add_slot(const Layout *layout, int owner, Ray ray, int street) {
    Network *network = layout->network;
    /* A lane along the border may lie beyond it. */
    Vector size = vector_of(layout->map->size);
    Pose pose = {(float)(CLAMP(ray.at.x, 0, size.x) / STREET_CELL_METERS),
                 (float)(CLAMP(ray.at.y, 0, size.y) / STREET_CELL_METERS), (float)ray.way.x,
                 (float)ray.way.y};
    int slot = (int)network->slots.count;
    int8_t layer = (int8_t)(street == NONE ? 0 : layout->map->streets.items[street].layer);
    return ARRAY_PUSH(
               &network->sites,
               (Site){.pose = pose, .street = street, .layer = layer, .beside = {NONE, NONE}}) &&
           ARRAY_PUSH(&network->slots, (Slot){street == NONE ? NONE : slot, owner});
}

static bool is_junction(const Vertex *vertex) {
    return vertex->first_entry != NONE && !vertex->at_edge;
}

/* The links of all roads that end at the vertex. */
static bool add_links(const Layout *layout, const Vertex *vertex, int junction) {
    Network *network = layout->network;
    bool ok = true;
    for (int i = vertex->first_entry; i != NONE; i = layout->roads.items[i].next_entry) {
        Road *road = &layout->roads.items[i];
        Vector way = road_lane_ray(layout, road, 0, road->end).way;
        Link link = {.length = road->slots,
                     .from = NONE,
                     .to = junction,
                     .end = (int8_t)(junction == NONE ? END_EDGE : END_JUNCTION),
                     .heading = (int8_t)nearest_direction(way),
                     .has_parallel = road->lanes > 1};
        road->first_link = (int)network->links.count;
        network->has_parallel |= link.has_parallel;
        for (int lane = 0; ok && lane < road->lanes; lane++) {
            ok = ARRAY_PUSH(&network->links, link);
        }
    }
    return ok;
}

static bool number_links(const Layout *layout) {
    Network *network = layout->network;
    const Vertex *end = layout->vertices.items + layout->vertices.count;
    bool ok = true;
    for (const Vertex *vertex = layout->vertices.items; ok && vertex < end; vertex++) {
        if (is_junction(vertex)) {
            Junction junction = {.first_entry = (int)network->links.count,
                                 .signaled = vertex->signaled,
                                 .circular = vertex->ring_length > 0};
            ok = add_links(layout, vertex, (int)network->junctions.count);
            junction.entry_count = (int)network->links.count - junction.first_entry;
            network->has_lights |= junction.signaled;
            ok = ok && ARRAY_PUSH(&network->junctions, junction);
        }
    }
    for (const Vertex *vertex = layout->vertices.items; ok && vertex < end; vertex++) {
        ok = !vertex->at_edge || add_links(layout, vertex, NONE);
    }
    return ok;
}

/* The number of the junction that a vertex is part of, or NONE. */
static int junction_number(const Layout *layout, int vertex) {
    const Vertex *own = &layout->vertices.items[junction_vertex(layout, vertex)];
    return is_junction(own)
               ? layout->network->links.items[layout->roads.items[own->first_entry].first_link].to
               : NONE;
}

static bool add_junctions(Layout *layout) {
    Network *network = layout->network;
    bool ok = ARRAY_PUSH(&network->rival_starts, 0);
    for (int i = 0; ok && i < (int)layout->vertices.count; i++) {
        ok = !is_junction(&layout->vertices.items[i]) ||
             junction_compile(layout, i, junction_number(layout, i));
    }
    network->junction_slots = (int)network->slots.count;
    return ok;
}

/* Of two main roads of one class, the one that goes straight on goes first. */
static uint8_t rank_of(const Street *street, const Link *link) {
    bool goes_on = street->class >= ROAD_TERTIARY && link->goes_straight;
    return (uint8_t)(street->roundabout ? 2 * ROAD_CLASSES : 2 * (int)street->class + goes_on);
}

static bool add_lane(const Layout *layout, const Road *road, int lane) {
    Network *network = layout->network;
    int number = road->first_link + lane;
    Link *link = &network->links.items[number];
    link->first = (int)network->slots.count;
    link->from = junction_number(layout, road->from);
    if (link->from != NONE) {
        network->junctions.items[link->from].exit_count++;
    }
    Ray ray = {0};
    for (int i = 0; i < road->slots; i++) {
        double meters = road->begin + (i + 0.5) * (road->end - road->begin) / road->slots;
        ray = road_lane_ray(layout, road, lane, meters);
        if (!layout_add_slot(layout, number, ray, road_arc(layout, road, meters)->street)) {
            return false;
        }
        int slot = link->first + i;
        Site *site = &network->sites.items[slot];
        site->beside[0] = lane > 0 ? slot - road->slots - 1 : NONE;
        site->beside[1] = lane + 1 < road->lanes ? slot + road->slots + 1 : NONE;
        site->rank = rank_of(&layout->map->streets.items[site->street], link);
        site->lane = (uint8_t)lane;
    }
    return layout_add_slot(layout, number, ray, NONE);
}

/* A street may be too short to get a slot of its link. Its rules then hold for the paths onto it.
 */
static bool note_hidden_streets(const Layout *layout, const Road *road) {
    Network *network = layout->network;
    const Link *link = &network->links.items[road->first_link];
    bool ok = true;
    for (int i = 0, slot = link->first; ok && i < road->count && link->from != NONE; i++) {
        int street = layout->arcs.items[layout->chain.items[road->first + i]].street;
        bool hidden = slot > link_last(link) || network->sites.items[slot].street != street;
        while (slot <= link_last(link) && network->sites.items[slot].street == street) {
            slot++;
        }
        int path;
        int end;
        for (junction_paths(network, link->from, &path, &end); ok && hidden && path < end; path++) {
            int lane = network->paths.items[path].exit - road->first_link;
            ok = lane < 0 || lane >= road->lanes ||
                 ARRAY_PUSH(&network->passages, (Passage){path, street});
        }
    }
    return ok;
}

/* Those that end at junctions, or those that end at the edge: the order of the links' numbers. */
static bool add_lanes(const Layout *layout, bool at_edge) {
    bool ok = true;
    for (size_t i = 0; i < layout->vertices.count; i++) {
        const Vertex *vertex = &layout->vertices.items[i];
        for (int j = vertex->first_entry; vertex->at_edge == at_edge && j != NONE;
             j = layout->roads.items[j].next_entry) {
            const Road *road = &layout->roads.items[j];
            for (int lane = 0; ok && lane < road->lanes; lane++) {
                ok = add_lane(layout, road, lane);
            }
            ok = ok && note_hidden_streets(layout, road);
        }
    }
    return ok;
}

/* Here a slot is its own cell. The tables are as long as the grid all the same, since rows and
 * queries use the same numbers for stops. */
static bool index_cells(const Layout *layout, const Grid *grid) {
    Network *network = layout->network;
    network->cell_count = MAX(grid_size(grid), (int)network->slots.count);
    network->cell_slots = malloc((size_t)network->cell_count * sizeof(int));
    network->headings = malloc((size_t)network->cell_count);
    if (!network->cell_slots || !network->headings) {
        return false;
    }
    memset(network->cell_slots, NONE, (size_t)network->cell_count * sizeof(int));
    memset(network->headings, NO_DIRECTION, (size_t)network->cell_count);
    for (int slot = 0; slot < (int)network->slots.count; slot++) {
        Pose pose = network->sites.items[slot].pose;
        network->cell_slots[slot] = slot_cell(network, slot);
        if (slot >= network->junction_slots && slot_cell(network, slot) != NONE) {
            network->headings[slot] = (int8_t)nearest_direction((Vector){pose.dx, pose.dy});
        }
    }
    /* The ways across a junction lie on top of each other, so it counts as one cell for each lane.
     */
    network->road_cells =
        (int)(network->slots.count - network->links.count) - network->junction_slots;
    for (size_t i = 0; i < network->junctions.count; i++) {
        const Junction *junction = &network->junctions.items[i];
        network->road_cells += junction->circular ? junction->size : junction->entry_count;
    }
    return true;
}

static bool index_streets(const Layout *layout) {
    Network *network = layout->network;
    network->street_fates = calloc(layout->map->streets.count + 1, 1);
    network->node_junctions = calloc(layout->map->nodes.count + 1, sizeof(int));
    if (!network->street_fates || !network->node_junctions) {
        return false;
    }
    for (size_t i = 0; i < layout->arcs.count; i++) {
        const Arc *arc = &layout->arcs.items[i];
        uint8_t *fate = &network->street_fates[arc->street];
        *fate = arc->driven || *fate == STREET_DRIVEN ? STREET_DRIVEN : STREET_IN_POCKET;
    }
    for (int i = 0; i < (int)layout->map->nodes.count; i++) {
        network->node_junctions[i] = junction_number(layout, i);
    }
    return true;
}

bool network_build_streets(Network *network, const StreetMap *map, const Grid *grid,
                           RoadRules rules, Error *error) {
    *network = (Network){.keeps_left = grid->keeps_left, .is_street_map = true};
    Layout layout = {map, network, .shortest_link = MAX(rules.longest_vehicle, MIN_LINK_SLOTS)};
    bool ok = ruler_create(&layout.ruler, map) && arcs_create(&layout) && roads_create(&layout) &&
              number_links(&layout) && add_junctions(&layout) && add_lanes(&layout, false) &&
              add_lanes(&layout, true) && index_cells(&layout, grid) && index_streets(&layout) &&
              doors_find(&layout);
    ruler_destroy(&layout.ruler);
    ARRAY_FREE(&layout.vertices);
    ARRAY_FREE(&layout.arcs);
    ARRAY_FREE(&layout.roads);
    ARRAY_FREE(&layout.chain);
    free(layout.next_ban);
    return ok || FAIL_NO_MEMORY(error);
}
