#include "world/editing/editing.h"
#include "world/people/behavior.h"

#include <string.h>

enum { REACH = 3, MAX_MISSES = 200, DEFAULT_BUS_LENGTH = 3 };

int population_members(const World *world, int section) {
    return (int)(world->traffic.fleets[section].vehicles.count +
                 world->crowd.groups[section].people.count);
}

int population_count(const World *world, SectionKind kind) {
    int count = 0;
    for (int i = 0; i < (int)world->scenario.sections.count; i++) {
        count += world->scenario.sections.items[i].kind == kind ? population_members(world, i) : 0;
    }
    return count;
}

/* The section that a newcomer joins: the first of its kind that is neither for a single actor nor
 * for followers; else the first of its kind; else NONE. */
static int main_section(const Scenario *scenario, SectionKind kind) {
    int found = NONE;
    for (int i = 0; i < (int)scenario->sections.count; i++) {
        const Section *section = &scenario->sections.items[i];
        bool single = section_has(section, SETTING_AT) || section->limit == 1;
        if (section->kind == kind && !single && !section_has(section, SETTING_FOLLOWS)) {
            return i;
        }
        found = section->kind == kind && found == NONE ? i : found;
    }
    return found;
}

/* A link has no room while a vehicle in the junction before it has reserved some. */
static bool has_room(const World *world, SectionKind kind, int length, int cell) {
    const Traffic *traffic = &world->traffic;
    if (cell == NONE || kind == SECTION_PEOPLE) {
        return is_open_ground(&world->scenario.grid, cell) &&
               !crowd_has_person(&world->crowd, cell);
    }
    int front = traffic->network.cell_slots[cell];
    int link = slot_link(&traffic->network, front);
    if (link == NONE || traffic->links[link].reserved > 0 ||
        front - traffic->network.links.items[link].first + 1 < length) {
        return false;
    }
    for (int slot = front; slot > front - length; slot--) {
        if (traffic->track[slot] & (TRACK_VEHICLE | TRACK_ZEBRA)) {
            return false;
        }
    }
    return true;
}

static int find_room_on_streets(const World *world, SectionKind kind, int length, Point at) {
    const Network *network = &world->traffic.network;
    int best = NONE;
    double nearest = REACH * REACH;
    for (int slot = 0; kind != SECTION_PEOPLE && slot < (int)network->sites.count; slot++) {
        double square =
            pose_squared_distance(network->sites.items[slot].pose, at.x + 0.5, at.y + 0.5);
        if (square < nearest && has_room(world, kind, length, slot)) {
            best = slot;
            nearest = square;
        }
    }
    return best;
}

int population_find_room(const World *world, SectionKind kind, Point at) {
    int section = main_section(&world->scenario, kind);
    int length = section != NONE         ? world->scenario.sections.items[section].length
                 : kind == SECTION_BUSES ? DEFAULT_BUS_LENGTH
                                         : 1;
    if (world->traffic.network.is_street_map) {
        return find_room_on_streets(world, kind, length, at);
    }
    int east = kind != SECTION_PEOPLE && world->scenario.grid.keeps_left ? -1 : 1;
    int best = NONE;
    int nearest = INT32_MAX;
    for (int y = -REACH; y <= REACH; y++) {
        for (int x = -REACH; x <= REACH; x++) {
            int cell = grid_at_offset(&world->scenario.grid, at, east * x, y);
            if (x * x + y * y < nearest && has_room(world, kind, length, cell)) {
                best = cell;
                nearest = x * x + y * y;
            }
        }
    }
    return best;
}

static bool add_member(World *world, int number, int cell, Error *error) {
    Section *section = &world->scenario.sections.items[number];
    const Network *network = &world->traffic.network;
    if (world->next_id >= LAST_ID) {
        return FAIL(error, "the world has run out of ids for newcomers");
    }
    int id = world->next_id++;
    section->edited = true;
    return section_is_fleet(section)
               ? traffic_add(&world->traffic, number,
                             vehicle_at(network, id, network->cell_slots[cell], section->length),
                             error)
               : crowd_add(&world->crowd, number,
                           person_at(id, grid_point(&world->scenario.grid, cell)), error);
}

bool population_add(World *world, SectionKind kind, Point at, Error *error) {
    int cell = population_find_room(world, kind, at);
    return cell == NONE ||
           ((ARRAY_PUSH(&world->hand_placed, world->next_id) || FAIL_NO_MEMORY(error)) &&
            add_member(world, main_section(&world->scenario, kind), cell, error));
}

static RandomStream stream_of(const World *world) {
    return (RandomStream){chance_for(chance_key(world->now, PURPOSE_PLACE), world->next_id), 0};
}

/* A random free cell in the section's area, or NONE if none turns up. */
static int draw_cell(const World *world, const Section *section, RandomStream *random) {
    const Grid *grid = &world->scenario.grid;
    const Network *network = &world->traffic.network;
    Area area = section_has(section, SETTING_AT) ? grid_area(grid) : section->area;
    for (int miss = 0; miss < MAX_MISSES; miss++) {
        Point at = chance_point(area, random);
        if (section_is_fleet(section) && grid->keeps_left) {
            at.x = area.low.x + area.high.x - at.x;
        }
        int cell = grid_cell(grid, at);
        if (section_is_fleet(section) && network->slots.count > 0 &&
            (miss % 2 || network->is_street_map)) {
            int slot = (int)random_below(random, network->slots.count);
            cell = slot_cell(network, slot);
            at = cell == NONE ? at : slot_point(network, grid, slot);
        }
        if (has_room(world, section->kind, section->length, cell) && area_contains(area, at)) {
            return cell;
        }
    }
    return NONE;
}

bool population_fill(World *world, int section, int count, Error *error) {
    RandomStream random = stream_of(world);
    bool ok = true;
    for (int cell = 0; ok && cell != NONE && population_members(world, section) < count;) {
        cell = draw_cell(world, &world->scenario.sections.items[section], &random);
        ok = cell == NONE || add_member(world, section, cell, error);
    }
    return ok;
}

/* Removing someone who was on their way out spoils the evacuation time. */
static void note_removal(World *world, bool was_on_the_way) {
    if (was_on_the_way && rules_have(world->scenario.rules, RULES_ACTORS_AT_FRAME_0)) {
        world->last_removal = world->now.frame;
    }
}

static void remove_member(World *world, int section, size_t place) {
    Section *own = &world->scenario.sections.items[section];
    own->edited = true;
    if (!section_is_fleet(own)) {
        crowd_remove(&world->crowd, section, place);
        note_removal(world, section_behavior(own)->has_goal);
        return;
    }
    VehicleTable *vehicles = &world->traffic.fleets[section].vehicles;
    const Vehicle *vehicle = vehicles_open(vehicles, place);
    note_removal(world, crowd_remove_riders(&world->crowd, vehicle->id) > 0);
    if (own->kind == SECTION_TRIPS) {
        trips_cancel(&world->traffic, section, place, &world->totals);
    }
    traffic_mark(&world->traffic, vehicle, false);
    vehicles_shift(vehicles, place, place + 1, --vehicles->count - place);
}

/* The section of the actor with that rank among its kind. */
static int section_of_rank(const World *world, SectionKind kind, int rank) {
    int section = 0;
    for (;; section++) {
        rank -= world->scenario.sections.items[section].kind == kind
                    ? population_members(world, section)
                    : 0;
        if (rank < 0) {
            return section;
        }
    }
}

/* Each section grows or shrinks by its share, so two streams of walkers stay two streams. */
bool population_resize(World *world, SectionKind kind, int count, Error *error) {
    RandomStream random = stream_of(world);
    int usual = main_section(&world->scenario, kind);
    int present = population_count(world, kind);
    bool by_share = present > 0;
    for (; present > MAX(count, 0); present--) {
        int section = section_of_rank(world, kind, (int)random_below(&random, (uint64_t)present));
        remove_member(world, section, (size_t)population_members(world, section) - 1);
    }
    for (; present < count; present++) {
        int section =
            by_share && present > 0
                ? section_of_rank(world, kind, (int)random_below(&random, (uint64_t)present))
                : usual;
        const Section *sections = world->scenario.sections.items;
        int cell = population_members(world, section) > 1
                       ? draw_cell(world, &sections[section], &random)
                       : NONE;
        if (cell == NONE) {
            section = usual;
            cell = draw_cell(world, &sections[usual], &random);
        }
        if (cell == NONE || !add_member(world, section, cell, error)) {
            return cell == NONE;
        }
    }
    return true;
}

static void remove_matches(World *world, int id, Area area, bool people_too) {
    const Network *network = &world->traffic.network;
    for (int i = 0; i < (int)world->scenario.sections.count; i++) {
        for (size_t j = world->crowd.groups[i].people.count; j-- > 0;) {
            const Person *person = &world->crowd.groups[i].people.items[j];
            if (people_too && (person->id == id || area_contains(area, person->at))) {
                remove_member(world, i, j);
            }
        }
        for (size_t j = world->traffic.fleets[i].vehicles.count; j-- > 0;) {
            const Vehicle *vehicle = vehicles_open(&world->traffic.fleets[i].vehicles, j);
            bool matches = vehicle->id == id;
            for (int part = 0; part < vehicle->length; part++) {
                int slot = vehicle_slot_behind(network, vehicle, part);
                matches |= area_contains(area, slot_point(network, &world->scenario.grid, slot));
            }
            if (matches) {
                remove_member(world, i, j);
            }
        }
    }
}

void population_remove(World *world, int id) {
    remove_matches(world, id, (Area){{NONE, NONE}, {NONE, NONE}}, true);
}

void population_clear(World *world, Area area) {
    remove_matches(world, NONE, area, true);
}

void population_clear_vehicles(World *world, Area area) {
    remove_matches(world, NONE, area, false);
}
