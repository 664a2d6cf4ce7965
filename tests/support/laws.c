/* It goes by cells and the map's letters, not by the claims and marks that the traffic keeps for
 * itself. The town fuzzer uses it too, so it does without Check. */
#include "laws.h"

#include "world/traffic/lights/lights.h"

#define LAW(holds, what, id)                                                                       \
    if (!(holds)) {                                                                                \
        return FAIL(watch->error, "frame %ld: %s (%d)", (long)watch->world->now.frame, what,       \
                    (int)(id));                                                                    \
    }

/* A cell in the frame before. */
typedef struct Memory {
    int vehicle, person; /* ids, or NONE */
    bool front;
    bool closed;      /* a light holds the vehicles on it */
    bool no_crossing; /* a zebra that people may not step onto */
    int user;         /* who has covered or passed it in the move since */
} Memory;

typedef struct Watch {
    World *world;
    const Grid *grid;
    Memory *cells;
    Error *error;
    int next_id;
    int64_t vehicles, people; /* present, or gone by a proper way out */
} Watch;

static int cell_behind(const World *world, const Vehicle *vehicle, int cells) {
    int slot = vehicle_slot_behind(&world->traffic.network, vehicle, cells);
    return slot == NONE ? NONE : slot_cell(&world->traffic.network, slot);
}

static void remember(Watch *watch) {
    const World *world = watch->world;
    const Traffic *traffic = &world->traffic;
    for (int cell = 0; cell < grid_size(watch->grid); cell++) {
        bool zebra = watch->grid->cells[cell] == MAP_ZEBRA;
        watch->cells[cell] = (Memory){
            NONE, NONE, false, false, zebra && !lights_let_people_cross(traffic, cell), NONE};
    }
    for (int link = 0; link < (int)traffic->network.links.count; link++) {
        int cell = slot_cell(&traffic->network, link_last(&traffic->network.links.items[link]));
        watch->cells[cell].closed = lights_color(traffic, link) != LIGHT_GREEN;
    }
    for (size_t i = 0; i < world->scenario.sections.count; i++) {
        for (size_t j = 0; j < traffic->fleets[i].vehicles.count; j++) {
            const Vehicle *vehicle = &traffic->fleets[i].vehicles.items[j];
            for (int part = 0; part < vehicle->length; part++) {
                watch->cells[cell_behind(world, vehicle, part)].vehicle = vehicle->id;
                watch->cells[cell_behind(world, vehicle, part)].front = part == 0;
            }
        }
        for (size_t j = 0; j < world->crowd.parties[i].people.count; j++) {
            const Person *person = &world->crowd.parties[i].people.items[j];
            watch->cells[grid_cell(watch->grid, person->at)].person = person->id;
        }
    }
    watch->next_id = world->next_id;
    watch->vehicles = (int64_t)traffic_count(traffic) + world->totals.of[TOTAL_TRIPS];
    watch->people = (int64_t)crowd_count(&world->crowd) + world->totals.of[TOTAL_PEOPLE_OUT];
}

static bool share_an_edge(const Grid *grid, int a, int b) {
    bool found = false;
    for (Direction direction = EAST; direction <= NORTH; direction++) {
        found |= grid_neighbor(grid, a, direction) == b;
    }
    return found;
}

static bool check_vehicle(Watch *watch, const Section *section, const Vehicle *vehicle) {
    bool newcomer = vehicle->id >= watch->next_id;
    int moved = newcomer ? 0 : vehicle->speed;
    watch->vehicles += newcomer;
    LAW(vehicle->speed <= section->max_speed, "too fast", vehicle->id);
    for (int behind = 0, ahead = NONE; behind < moved + vehicle->length; behind++) {
        int cell = cell_behind(watch->world, vehicle, behind);
        LAW(cell != NONE, "in pieces", vehicle->id);
        Memory *memory = &watch->cells[cell];
        LAW(behind >= vehicle->length || grid_is(watch->grid, cell, TERRAIN_ROAD), "off the road",
            vehicle->id);
        LAW(ahead == NONE || share_an_edge(watch->grid, cell, ahead), "a jump", vehicle->id);
        if (!newcomer) {
            LAW(memory->vehicle == (behind < moved ? NONE : vehicle->id), "not where it was",
                vehicle->id);
            LAW(memory->front == (behind == moved), "turned round", vehicle->id);
            LAW(memory->person == NONE, "through a person", vehicle->id);
            LAW(memory->user == NONE, "two pass one cell", vehicle->id);
            LAW(!memory->closed || behind == 0 || behind > moved ||
                    !grid_is(watch->grid, ahead, TERRAIN_JUNCTION),
                "against the light", vehicle->id);
            memory->user = vehicle->id;
        }
        ahead = cell;
    }
    return true;
}

static bool has_left(const World *world, int id) {
    for (size_t i = 0; i < world->scenario.sections.count; i++) {
        for (size_t j = 0; j < world->crowd.parties[i].people.count; j++) {
            if (world->crowd.parties[i].people.items[j].id == id) {
                return false;
            }
        }
    }
    return true;
}

static bool check_person(Watch *watch, const Person *person) {
    int cell = grid_cell(watch->grid, person->at);
    Memory *memory = &watch->cells[cell];
    watch->people += person->id >= watch->next_id;
    LAW(grid_is(watch->grid, cell, TERRAIN_WALKABLE), "not on the ground", person->id);
    LAW(memory->user == NONE, "two on one cell", person->id);
    memory->user = person->id;
    if (memory->person == person->id || person->just_arrived) {
        return true;
    }
    int from = NONE;
    for (Direction direction = EAST; direction <= NORTHEAST; direction++) {
        int beside = walk_target(watch->grid, person->at, direction);
        from = beside != NONE && watch->cells[beside].person == person->id ? beside : from;
    }
    LAW(from != NONE, "a jump", person->id);
    LAW(memory->vehicle == NONE, "onto a vehicle", person->id);
    LAW(memory->person == NONE || has_left(watch->world, memory->person),
        "onto a cell that was taken", person->id);
    LAW(!memory->no_crossing || watch->grid->cells[from] == MAP_ZEBRA, "across on red", person->id);
    return true;
}

static bool check(Watch *watch) {
    const World *world = watch->world;
    for (size_t i = 0; i < world->scenario.sections.count; i++) {
        for (size_t j = 0; j < world->traffic.fleets[i].vehicles.count; j++) {
            if (!check_vehicle(watch, &world->scenario.sections.items[i],
                               &world->traffic.fleets[i].vehicles.items[j])) {
                return false;
            }
        }
        for (size_t j = 0; j < world->crowd.parties[i].people.count; j++) {
            if (!check_person(watch, &world->crowd.parties[i].people.items[j])) {
                return false;
            }
        }
        for (size_t j = 0; j < world->traffic.fleets[i].departed.count; j++) {
            const Vehicle *gone = &world->traffic.fleets[i].departed.items[j];
            Direction heading = slot_heading(&world->traffic.network, gone->slot);
            LAW(grid_neighbor(watch->grid, cell_behind(world, gone, 0), heading) == NONE,
                "vanished", gone->id);
        }
    }
    LAW((int64_t)traffic_count(&world->traffic) + world->totals.of[TOTAL_TRIPS] == watch->vehicles,
        "vehicles lost", 0);
    LAW((int64_t)crowd_count(&world->crowd) + world->totals.of[TOTAL_PEOPLE_OUT] == watch->people,
        "people lost", 0);
    return true;
}

bool laws_step(World *world, Error *error) {
    const Grid *grid = &world->scenario.grid;
    Watch watch = {world, grid, calloc((size_t)grid_size(grid), sizeof(Memory)), error, 0, 0, 0};
    if (!watch.cells) {
        return FAIL_NO_MEMORY(error);
    }
    remember(&watch);
    bool ok = world_step(world, error) && check(&watch);
    free(watch.cells);
    return ok;
}
