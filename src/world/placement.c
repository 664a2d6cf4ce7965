/* Puts the actors of frame 0 on the map. */
#include "world/world.h"

/* One section's actors: those that `also_at` lists, or the others. */
typedef struct Placement {
    int number; /* of the section */
    const Section *section;
    int count, first_id;
    bool listed;
} Placement;

/* Goes through the free places in order and takes each with the chance that is still needed, which
 * makes every choice of places equally likely (Knuth's selection sampling). */
typedef struct Sampler {
    World *world;
    const Placement *placement;
    RandomStream random;
    int places; /* not yet passed */
    int all_places, taken;
    bool counting;         /* the first pass only counts the places */
    bool ignores_closures; /* a second try, if the open streets have too little room */
} Sampler;

static bool takes_place(Sampler *sampler) {
    if (sampler->counting) {
        sampler->places++;
        return false;
    }
    uint64_t needed = (uint64_t)(sampler->placement->count - sampler->taken);
    uint64_t places = (uint64_t)sampler->places--;
    switch ((Spacing)sampler->placement->section->spacing) {
    case SPACING_EVEN:
        return needed > 0 && places * (uint64_t)sampler->placement->count <=
                                 needed * (uint64_t)sampler->all_places;
    case SPACING_PACKED:
        return needed > 0;
    case SPACING_RANDOM:
        break;
    }
    return needed > 0 && random_below(&sampler->random, places) < needed;
}

bool world_find_ways_out(World *world, Error *error) {
    DistanceField *field = &world->crowd.field;
    bool needed = false;
    bool needs_rooms = false;
    for (size_t i = 0; i < world->scenario.sections.count; i++) {
        needed |= world->scenario.sections.items[i].connected;
        needs_rooms |= section_has(&world->scenario.sections.items[i], SETTING_ROOM);
    }
    if (needs_rooms && !room_map_make(&world->rooms, &world->scenario.grid, error)) {
        return false;
    }
    return !needed ||
           (field_aim_at_exits(field, &world->scenario.grid) &&
            field_spread(field, DISTANCE_ENDLESS)) ||
           FAIL_NO_MEMORY(error);
}

static bool is_ground_for(const World *world, const Section *section, int cell) {
    const Grid *grid = &world->scenario.grid;
    return is_open_ground(grid, cell) &&
           (!section_has(section, SETTING_ROOM) ||
            world->rooms.of[cell] == room_map_find(&world->rooms, grid, section->room)) &&
           (!section->connected || world->crowd.field.distances[cell] != DISTANCE_ENDLESS);
}

static bool sample_ground(Sampler *sampler, Error *error) {
    World *world = sampler->world;
    const Grid *grid = &world->scenario.grid;
    Area area = sampler->placement->section->area;
    for (Point at = area.low; at.y <= area.high.y; at.y++) {
        for (at.x = area.low.x; at.x <= area.high.x; at.x++) {
            int cell = grid_cell(grid, at);
            if (is_ground_for(world, sampler->placement->section, cell) &&
                !crowd_has_person(&world->crowd, cell) && takes_place(sampler)) {
                Person person = person_at(sampler->placement->first_id + sampler->taken++, at);
                if (!crowd_add(&world->crowd, sampler->placement->number, person, error)) {
                    return false;
                }
            }
        }
    }
    return true;
}

static bool is_free(const World *world, int slot) {
    int cell = slot == NONE ? NONE : slot_cell(&world->traffic.network, slot);
    return cell != NONE && !traffic_has_vehicle(&world->traffic, cell) &&
           (world->traffic.network.is_street_map || !crowd_has_person(&world->crowd, cell));
}

/* A vehicle's places lie end to end along each free stretch, so they never overlap. */
static bool sample_lanes(Sampler *sampler, Error *error) {
    World *world = sampler->world;
    const Network *network = &world->traffic.network;
    const Section *section = sampler->placement->section;
    int stretch = 0;
    for (int slot = network->junction_slots; slot < (int)network->slots.count; slot++) {
        bool usable =
            is_free(world, slot) &&
            (sampler->ignores_closures ||
             zones_allow_slot(&world->traffic.zones, network, slot, road_user(section))) &&
            area_contains(section->area, slot_point(network, &world->scenario.grid, slot));
        stretch = usable ? stretch + 1 : 0;
        if (usable && stretch % section->length == 0 && takes_place(sampler)) {
            Vehicle vehicle = vehicle_at(network, sampler->placement->first_id + sampler->taken++,
                                         slot, section->length);
            vehicle.speed = (uint8_t)(section->spacing == SPACING_EVEN ? section->max_speed : 0);
            if (!traffic_add(&world->traffic, sampler->placement->number, vehicle, error)) {
                return false;
            }
        }
    }
    return true;
}

static bool scatter(World *world, const Placement *placement, Error *error) {
    const Section *section = placement->section;
    bool (*sample)(Sampler *, Error *) = section_is_fleet(section) ? sample_lanes : sample_ground;
    uint64_t key = chance_for(chance_key(world->now, PURPOSE_PLACE), placement->first_id);
    Sampler sampler = {world, placement, {key, 0}, .counting = true};
    if (!sample(&sampler, error)) {
        return false;
    }
    if (sampler.places < placement->count && world->traffic.zones.slots) {
        sampler = (Sampler){world, placement, {key, 0}, .counting = true, .ignores_closures = true};
        if (!sample(&sampler, error)) {
            return false;
        }
    }
    if (sampler.places < placement->count) {
        error_set(
            error,
            section->kind == SECTION_CARS
                ? N_("there is room for %d cars, not %d; ask for fewer, or give them more lane")
            : section->kind == SECTION_BUSES
                ? N_("there is room for %d buses, not %d; ask for fewer, or give them more lane")
                : N_("there is room for %d people, not %d; ask for fewer, or give them more "
                     "ground"),
            sampler.places, placement->count);
        SettingId cause = section_has(section, SETTING_DENSITY) ? SETTING_DENSITY : SETTING_COUNT;
        return scenario_blame_setting(&world->scenario, section, cause, error);
    }
    sampler.counting = false;
    sampler.all_places = sampler.places;
    return sample(&sampler, error);
}

static bool place_vehicle(World *world, int section, int id, int cell, Error *error) {
    const Network *network = &world->traffic.network;
    if (cell == NONE) {
        return FAIL(error, "no street is near that cell of 7.5 m; choose another");
    }
    Vehicle vehicle = vehicle_at(network, id, network->cell_slots[cell],
                                 world->scenario.sections.items[section].length);
    if (vehicle.link == NONE) {
        return FAIL(error, vehicle.slot == NONE ? N_("that is no lane; choose a cell with an arrow")
                                                : N_("that is part of a junction, a merge or a "
                                                     "roundabout; choose a lane cell before it"));
    }
    for (int part = 0; part < vehicle.length; part++) {
        if (!is_free(world, vehicle_slot_behind(network, &vehicle, part)) ||
            part >= network->links.items[vehicle.link].length) {
            return FAIL(error,
                        vehicle.length == 1
                            ? N_("it needs %d free lane cell, counted back from there")
                            : N_("it needs %d free lane cells, counted back from there"),
                        vehicle.length);
        }
    }
    return traffic_add(&world->traffic, section, vehicle, error);
}

static bool place_person(World *world, int section, int id, int cell, Error *error) {
    const Grid *grid = &world->scenario.grid;
    if (!grid_is(grid, cell, TERRAIN_WALKABLE) || grid->cells[cell] == MAP_EXIT) {
        return FAIL(error, "the map has '%c' there; choose ground, grass or a stop",
                    grid->cells[cell]);
    }
    if (crowd_has_person(&world->crowd, cell) || traffic_has_vehicle(&world->traffic, cell)) {
        return FAIL(error, "the cell is taken; choose another");
    }
    return crowd_add(&world->crowd, section, person_at(id, grid_point(grid, cell)), error);
}

bool world_place_one(World *world, int section, int id, Point at, Error *error) {
    SectionKind kind = world->scenario.sections.items[section].kind;
    int cell = network_cell_at(&world->traffic.network, &world->scenario.grid, at);
    if ((kind == SECTION_PEOPLE ? place_person : place_vehicle)(world, section, id, cell, error)) {
        return ARRAY_PUSH(&world->hand_placed, id) || FAIL_NO_MEMORY(error);
    }
    error_prefix(error,
                 kind == SECTION_CARS    ? N_("cannot place one of the cars at %d,%d: ")
                 : kind == SECTION_BUSES ? N_("cannot place one of the buses at %d,%d: ")
                                         : N_("cannot place one of the people at %d,%d: "),
                 at.x, at.y);
    return false;
}

static bool place_placement(World *world, const Placement *placement, Error *error) {
    const Section *section = placement->section;
    if (!placement->listed && !section_has(section, SETTING_AT)) {
        return placement->count == 0 || scatter(world, placement, error);
    }
    const Point *cells = placement->listed ? section->also_at.items : &section->at;
    for (int i = 0; i < placement->count; i++) {
        if (!world_place_one(world, placement->number, placement->first_id + i, cells[i], error)) {
            return scenario_blame_setting(&world->scenario, section,
                                          placement->listed ? SETTING_ALSO_AT : SETTING_AT, error);
        }
    }
    return true;
}

int world_count_starters(const World *world, const Section *section) {
    const Grid *grid = &world->scenario.grid;
    const Network *network = &world->traffic.network;
    if (!section_has(section, SETTING_DENSITY)) {
        return section_has(section, SETTING_AT) ? 1 : section->count;
    }
    int cells = 0;
    int shared = 0; /* lane cells within junctions, where no vehicle can start */
    for (int slot = network->junction_slots; slot < (int)network->sites.count; slot++) {
        cells += slot_cell(network, slot) != NONE &&
                 area_contains(section->area, slot_point(network, grid, slot));
    }
    for (Point at = section->area.low; at.y <= section->area.high.y; at.y++) {
        for (at.x = section->area.low.x; at.x <= section->area.high.x; at.x++) {
            int cell = grid_cell(grid, at);
            cells += section_is_fleet(section) ? grid_is(grid, cell, TERRAIN_LANE)
                                               : is_ground_for(world, section, cell);
            shared += section_is_fleet(section) && grid_is(grid, cell, TERRAIN_LANE) &&
                      slot_link(network, network->cell_slots[cell]) == NONE;
        }
    }
    /* The little extra rounds a true half upward, even where binary fractions fall just short. */
    int count = (int)(section->density * cells / section->length + 0.500000001);
    return MIN(count, (cells - shared) / section->length);
}

/* Whoever has less choice of place comes first. */
static int priority(const Placement *placement) {
    const Section *section = placement->section;
    int bound = placement->listed
                    ? 4
                    : 2 * section_has(section, SETTING_AT) + section_has(section, SETTING_AREA);
    return bound * (MAX_LENGTH + 1) + section->length;
}

static int compare_placements(const void *first, const void *second) {
    const Placement *a = first;
    const Placement *b = second;
    int difference = priority(b) - priority(a);
    return difference ? difference : a->number - b->number;
}

bool world_place_actors(World *world, Error *error) {
    const Scenario *scenario = &world->scenario;
    Placement *placements = calloc(2 * scenario->sections.count, sizeof(Placement));
    if (!placements) {
        return FAIL_NO_MEMORY(error);
    }
    size_t count = 0;
    bool ok = world_find_ways_out(world, error);
    for (int i = 0; ok && i < (int)scenario->sections.count; i++) {
        const Section *section = &scenario->sections.items[i];
        if (section_has_actors(section)) {
            placements[count] =
                (Placement){i, section, section_listed(section), world->next_id, true};
            world->next_id += placements[count++].count;
            placements[count] = (Placement){i, section, world_count_starters(world, section),
                                            world->next_id, false};
            world->next_id += placements[count++].count;
            ok = world->next_id <= MAX_ACTORS ||
                 FAIL_AT(error, scenario->name, section->line, "too many actors; the limit is %d",
                         MAX_ACTORS);
        }
    }
    qsort(placements, count, sizeof(Placement), compare_placements);
    for (size_t i = 0; ok && i < count; i++) {
        ok = place_placement(world, &placements[i], error);
    }
    free(placements);
    return ok;
}
