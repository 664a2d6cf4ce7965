#include "world/placement.h"

#include "world/scenario/settings.h"

/* One section's actors. */
typedef struct Batch {
    int number; /* of the section */
    const Section *section;
    int count, first_id;
} Batch;

/* Goes through the free places in order and takes each with the chance that is still needed, which
 * makes every choice of places equally likely (Knuth's selection sampling). */
typedef struct Sampler {
    World *world;
    const Batch *batch;
    RandomStream random;
    int places; /* not yet passed */
    int all_places, taken;
    bool counting; /* the first pass only counts the places */
} Sampler;

static bool takes_place(Sampler *sampler) {
    if (sampler->counting) {
        sampler->places++;
        return false;
    }
    uint64_t needed = (uint64_t)(sampler->batch->count - sampler->taken);
    uint64_t places = (uint64_t)sampler->places--;
    switch ((Spacing)sampler->batch->section->spacing) {
    case SPACING_EVEN:
        return needed > 0 &&
               places * (uint64_t)sampler->batch->count <= needed * (uint64_t)sampler->all_places;
    case SPACING_PACKED:
        return needed > 0;
    default:
        return needed > 0 && random_below(&sampler->random, places) < needed;
    }
}

/* Call this before is_ground_for. */
static bool survey_ground(World *world, Error *error) {
    Field *field = &world->crowd.field;
    bool needed = false;
    for (size_t i = 0; i < world->scenario.sections.count; i++) {
        needed |= world->scenario.sections.items[i].connected;
    }
    return !needed ||
           (field_aim_at_exits(field, &world->scenario.grid) &&
            field_spread(field, DISTANCE_ENDLESS)) ||
           FAIL_NO_MEMORY(error);
}

static bool is_ground_for(const World *world, const Section *section, int cell) {
    return is_open_ground(&world->scenario.grid, cell) &&
           (!section->connected || world->crowd.field.distances[cell] != DISTANCE_ENDLESS);
}

static bool sample_ground(Sampler *sampler, Error *error) {
    World *world = sampler->world;
    const Grid *grid = &world->scenario.grid;
    Area area = sampler->batch->section->area;
    for (Point at = area.low; at.y <= area.high.y; at.y++) {
        for (at.x = area.low.x; at.x <= area.high.x; at.x++) {
            int cell = grid_cell(grid, at);
            if (is_ground_for(world, sampler->batch->section, cell) &&
                !crowd_has_person(&world->crowd, cell) && takes_place(sampler)) {
                Person person = person_at(sampler->batch->first_id + sampler->taken++, at);
                if (!crowd_add(&world->crowd, sampler->batch->number, person, error)) {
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
           !crowd_has_person(&world->crowd, cell);
}

/* A vehicle's places lie end to end along each free stretch, so they never overlap. */
static bool sample_lanes(Sampler *sampler, Error *error) {
    World *world = sampler->world;
    const Network *network = &world->traffic.network;
    const Section *section = sampler->batch->section;
    int stretch = 0;
    for (int slot = network->junction_slots; slot < (int)network->slots.count; slot++) {
        bool usable = is_free(world, slot) &&
                      area_contains(section->area,
                                    grid_point(&world->scenario.grid, slot_cell(network, slot)));
        stretch = usable ? stretch + 1 : 0;
        if (usable && stretch % section->length == 0 && takes_place(sampler)) {
            Vehicle vehicle = vehicle_at(network, sampler->batch->first_id + sampler->taken++, slot,
                                         section->length);
            vehicle.speed = (uint8_t)(section->spacing == SPACING_EVEN ? section->max_speed : 0);
            if (!traffic_add(&world->traffic, sampler->batch->number, vehicle, error)) {
                return false;
            }
        }
    }
    return true;
}

static bool scatter(World *world, const Batch *batch, Error *error) {
    const Section *section = batch->section;
    bool (*sample)(Sampler *, Error *) = section_is_fleet(section) ? sample_lanes : sample_ground;
    uint64_t key = chance_for(chance_key(world->now, PURPOSE_PLACE), batch->first_id);
    Sampler sampler = {world, batch, {key, 0}, .counting = true};
    if (!sample(&sampler, error)) {
        return false;
    }
    if (sampler.places < batch->count) {
        error_set(error, "there is room for %d %s, not %d; ask for fewer, or give them more %s",
                  sampler.places, section_names[section->kind], batch->count,
                  section_is_fleet(section) ? "lane" : "ground");
        SettingId cause = section_has(section, SETTING_DENSITY) ? SETTING_DENSITY : SETTING_COUNT;
        return scenario_blame_setting(&world->scenario, section, cause, error);
    }
    sampler.counting = false;
    sampler.all_places = sampler.places;
    return sample(&sampler, error);
}

static bool place_vehicle(World *world, const Batch *batch, int cell, Error *error) {
    const Network *network = &world->traffic.network;
    Vehicle vehicle =
        vehicle_at(network, batch->first_id, network->cell_slots[cell], batch->section->length);
    if (vehicle.link == NONE) {
        return FAIL(error, vehicle.slot == NONE ? "that is no lane; choose a cell with an arrow"
                                                : "that is part of a junction, a merge or a "
                                                  "roundabout; choose a lane cell before it");
    }
    for (int part = 0; part < vehicle.length; part++) {
        if (!is_free(world, vehicle_slot_behind(network, &vehicle, part)) ||
            part >= network->links.items[vehicle.link].length) {
            return FAIL(error, "it needs %d free lane cell%s, counted back from there",
                        vehicle.length, vehicle.length > 1 ? "s" : "");
        }
    }
    return traffic_add(&world->traffic, batch->number, vehicle, error);
}

static bool place_person(World *world, const Batch *batch, int cell, Error *error) {
    const Grid *grid = &world->scenario.grid;
    if (!grid_is(grid, cell, TERRAIN_WALKABLE) || grid->cells[cell] == MAP_EXIT) {
        return FAIL(error, "the map has '%c' there; choose ground, grass or a stop",
                    grid->cells[cell]);
    }
    if (crowd_has_person(&world->crowd, cell) || traffic_has_vehicle(&world->traffic, cell)) {
        return FAIL(error, "the cell is taken; choose another");
    }
    return crowd_add(&world->crowd, batch->number, person_at(batch->first_id, batch->section->at),
                     error);
}

static bool place_batch(World *world, const Batch *batch, Error *error) {
    const Section *section = batch->section;
    if (!section_has(section, SETTING_AT)) {
        return batch->count == 0 || scatter(world, batch, error);
    }
    int cell = grid_cell(&world->scenario.grid, section->at);
    if ((section_is_fleet(section) ? place_vehicle : place_person)(world, batch, cell, error)) {
        return true;
    }
    error_prefix(error, "cannot place one of the %s at %d,%d: ", section_names[section->kind],
                 section->at.x, section->at.y);
    return scenario_blame_setting(&world->scenario, section, SETTING_AT, error);
}

static int count_actors(const World *world, const Section *section) {
    const Grid *grid = &world->scenario.grid;
    const Network *network = &world->traffic.network;
    if (!section_has(section, SETTING_DENSITY)) {
        return section_has(section, SETTING_AT) ? 1 : section->count;
    }
    int cells = 0;
    int shared = 0; /* lane cells within junctions, where no vehicle can start */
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

static int urgency(const Section *section) {
    int bound = 2 * section_has(section, SETTING_AT) + section_has(section, SETTING_AREA);
    return bound * (MAX_LENGTH + 1) + section->length;
}

static int compare_batches(const void *first, const void *second) {
    const Batch *a = first;
    const Batch *b = second;
    int difference = urgency(b->section) - urgency(a->section);
    return difference ? difference : a->number - b->number;
}

bool place_actors(World *world, Error *error) {
    const Scenario *scenario = &world->scenario;
    Batch *batches = calloc(scenario->sections.count, sizeof(Batch));
    if (!batches) {
        return FAIL_NO_MEMORY(error);
    }
    size_t count = 0;
    bool ok = survey_ground(world, error);
    for (int i = 0; ok && i < (int)scenario->sections.count; i++) {
        const Section *section = &scenario->sections.items[i];
        if (section_has_actors(section)) {
            batches[count] = (Batch){i, section, count_actors(world, section), world->next_id};
            world->next_id += batches[count++].count;
            ok = world->next_id <= MAX_ACTORS ||
                 FAIL_AT(error, scenario->name, section->line, "too many actors; the limit is %d",
                         MAX_ACTORS);
        }
    }
    qsort(batches, count, sizeof(Batch), compare_batches);
    for (size_t i = 0; ok && i < count; i++) {
        ok = place_batch(world, &batches[i], error);
    }
    free(batches);
    return ok;
}
