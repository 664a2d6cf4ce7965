/* People go to work and come back. A building's doors are the lanes on the four tiles beside it. */
#include "world/mayor/mayor.h"

#include <string.h>

enum { MAX_DOORS = 4 * 6 * 6, MAX_GROWING_WEEKS = 1000 };

/* No more people wait in a house without a road, or they would jam the road as soon as it is built.
 */
enum { MAX_STRANDED = 3 };

/* `place` borrows `slots`, so it is not to be copied. */
typedef struct TileDoors {
    int slots[MAX_DOORS];
    PlaceSlots place;
} TileDoors;

bool mayor_is_connected(const Mayor *mayor, int house) {
    const Building *home = &mayor->buildings.items[house];
    int work = mayor->buildings.items[home->workplace].tile;
    for (int pair = 0; pair < STRAIGHT_DIRECTIONS * STRAIGHT_DIRECTIONS; pair++) {
        int from = tile_beside(&mayor->plan, home->tile, (Direction)(pair / STRAIGHT_DIRECTIONS));
        int to = tile_beside(&mayor->plan, work, (Direction)(pair % STRAIGHT_DIRECTIONS));
        if (tile_is_street(&mayor->plan, from) && tile_is_street(&mayor->plan, to) &&
            mayor->components[from] == mayor->components[to]) {
            return true;
        }
    }
    return false;
}

static int compare_slots(const void *a, const void *b) {
    return *(const int *)a - *(const int *)b;
}

/* Nobody sets out or arrives within a junction, so there the lanes round it serve. */
static void find_doors(const World *world, const Building *building, bool only_free,
                       TileDoors *doors) {
    const TownPlan *plan = &world->mayor->plan;
    const Traffic *traffic = &world->traffic;
    size_t count = 0;
    for (Direction way = EAST; way <= NORTH; way++) {
        int street = tile_beside(plan, building->tile, way);
        if (!tile_is_street(plan, street)) {
            continue;
        }
        Tile tile = plan->tiles[street];
        Area area = area_grown(tile_middle(plan, street),
                               (tile_road_count(tile) > 2) + (tile.use == USE_ROUNDABOUT));
        for (Point at = area.low; at.y <= area.high.y; at.y++) {
            for (at.x = area.low.x; at.x <= area.high.x; at.x++) {
                int slot = traffic->network.cell_slots[grid_cell(&world->scenario.grid, at)];
                if (slot_link(&traffic->network, slot) != NONE &&
                    !(only_free && traffic->track[slot])) {
                    doors->slots[count++] = slot;
                }
            }
        }
    }
    qsort(doors->slots, count, sizeof *doors->slots, compare_slots);
    doors->place = (PlaceSlots){.slots = {doors->slots, count, MAX_DOORS},
                                .box = area_grown(tile_middle(plan, building->tile), TILE + 2)};
}

bool commuters_find_doors(World *world, Error *error) {
    const Mayor *mayor = world->mayor;
    const VehicleTable *cars = &world->traffic.fleets[mayor->cars].vehicles;
    for (size_t i = 0; i < mayor->commuters.count; i++) {
        const Commuter *who = &mayor->commuters.items[i];
        int car = who->activity == ACTIVITY_DRIVING ? vehicles_find(cars, who->vehicle) : NONE;
        if (car == NONE) {
            continue;
        }
        TileDoors doors;
        find_doors(world, commuter_goal(mayor, who), false, &doors);
        if (!trips_redirect(&world->traffic, mayor->cars, (size_t)car, &doors.place)) {
            return FAIL_NO_MEMORY(error);
        }
    }
    return true;
}

void commuter_arrive(World *world, Commuter *who, int cell) {
    world->mayor->trips++;
    world->mayor->bus_trips += who->activity == ACTIVITY_RIDING;
    who->activity = ACTIVITY_RESTING;
    who->cell = cell;
    who->since = world->now.frame;
}

/* Of those who wait in one building, only the first tries to pull out; `tried` is by tile. */
static bool leave(World *world, Commuter *who, bool *tried) {
    Mayor *mayor = world->mayor;
    const Building *origin = commuter_origin(mayor, who);
    int line = bus_lines_choose(world, who);
    if (line != NONE) {
        who->activity = ACTIVITY_WAITING;
        who->line = line;
        return true;
    }
    bool connected = mayor_is_connected(mayor, who->house);
    bool ok = true;
    if (connected && !tried[origin->tile]) {
        TileDoors from;
        TileDoors to;
        find_doors(world, origin, true, &from);
        find_doors(world, commuter_goal(mayor, who), false, &to);
        tried[origin->tile] = true;
        int id = world->next_id;
        ok = trips_set_out(&world->traffic, mayor->cars, &from.place, &to.place, world->now,
                           &world->next_id, &world->totals);
        who->activity = world->next_id > id ? ACTIVITY_DRIVING : ACTIVITY_LEAVING;
        who->vehicle = id;
    }
    int blamed = connected ? origin->tile : mayor->buildings.items[who->house].tile;
    mayor->lost[blamed][connected ? HOLDUP_DOOR : HOLDUP_NO_ROAD] +=
        who->activity == ACTIVITY_LEAVING;
    return ok;
}

/* The time in a queue is put down to the junction that it leads to. */
static void count_standing(World *world, const Vehicle *vehicle) {
    const Network *network = &world->traffic.network;
    int slot = vehicle->junction == NONE ? vehicle->slot
                                         : network->junctions.items[vehicle->junction].first;
    int tile = tile_at(&world->mayor->plan, slot_position(&world->traffic, slot));
    world->mayor->lost[tile][HOLDUP_TRAFFIC] += vehicle->speed == 0 && !vehicle->doors_open;
}

static const Fleet *fleet_of(const World *world, const Commuter *who) {
    const Mayor *mayor = world->mayor;
    return &world->traffic.fleets[who->activity == ACTIVITY_RIDING ? mayor->buses : mayor->cars];
}

/* If their vehicle has left the map anywhere but at their goal, they begin the trip again. */
static void travel(World *world, Commuter *who) {
    const Mayor *mayor = world->mayor;
    const Fleet *fleet = fleet_of(world, who);
    int index = vehicles_find(&fleet->vehicles, who->vehicle);
    if (index != NONE) {
        Vehicle vehicle = vehicles_get(&fleet->vehicles, (size_t)index);
        count_standing(world, &vehicle);
        return;
    }
    who->activity = ACTIVITY_LEAVING;
    index = vehicles_find(&fleet->departed, who->vehicle);
    if (index != NONE) {
        Point at = slot_position(&world->traffic, fleet->departed.slot[index]);
        Area goal = tile_middle(&mayor->plan, commuter_goal(mayor, who)->tile);
        if (area_contains(area_grown(goal, TILE + 2), at)) {
            commuter_arrive(world, who, grid_cell(&world->scenario.grid, at));
        }
    }
}

/* Some waiting is part of going by bus, so only a long wait counts as lost time. */
static void wait_at_stop(World *world, Commuter *who) {
    Mayor *mayor = world->mayor;
    const BusLine *line = &mayor->plan.lines[who->line];
    int end = commuter_boarding_end(world, who, who->line);
    if (end == NONE) {
        who->activity = ACTIVITY_LEAVING;
    } else {
        mayor->lost[line->stops[end]][HOLDUP_STOP] +=
            world->now.frame - who->since > mayor_patience(world) / 2;
    }
}

/* The chance that someone leaves a house in this frame. */
static int64_t trip_chance(const World *world) {
    const Section *rules = mayor_rules(world);
    int64_t chance = rules->house_rate;
    for (int64_t week = MIN(mayor_week(world), MAX_GROWING_WEEKS); week > 0 && chance < CERTAIN;
         week--) {
        chance += chance * (rules->growth >> 16) >> 16;
    }
    const Mayor *mayor = world->mayor;
    int houses = 0;
    for (int i = 0; i < (int)mayor->buildings.count; i++) {
        houses += building_is_house(mayor, i);
    }
    return MAX(chance, rules->least_rate / MAX(houses, 1));
}

static int count_leaving(const Mayor *mayor, int house) {
    int count = 0;
    for (size_t i = 0; i < mayor->commuters.count; i++) {
        count += mayor->commuters.items[i].house == house &&
                 mayor->commuters.items[i].activity == ACTIVITY_LEAVING;
    }
    return count;
}

static bool is_deterred(const Mayor *mayor, int house) {
    return count_leaving(mayor, house) >= MAX_STRANDED && !mayor_is_connected(mayor, house);
}

bool mayor_needs_road(const World *world, int house) {
    const Mayor *mayor = world->mayor;
    if (mayor_is_connected(mayor, house)) {
        return false;
    }
    bool has_bus = false;
    for (int line = 0; line < MAX_LINES; line++) {
        has_bus |= commuter_boarding_end(world, &(Commuter){.house = house}, line) != NONE;
    }
    return !has_bus || count_leaving(mayor, house) > 0;
}

static bool start_trips(World *world) {
    Mayor *mayor = world->mayor;
    uint64_t key = chance_key(world->now, PURPOSE_COMMUTE);
    int64_t chance = trip_chance(world);
    bool ok = true;
    for (int i = 0; ok && i < (int)mayor->buildings.count; i++) {
        /* The first sets out at once, so that a new house shows what it wants. */
        bool is_new = world->now.frame == mayor->buildings.items[i].built + ARRIVAL_FRAMES;
        if (building_is_house(mayor, i) && mayor->commuters.count < MAX_COMMUTERS &&
            (is_new || random_chance(chance_for(key, i), chance)) && !is_deterred(mayor, i)) {
            ok = ARRAY_PUSH(&mayor->commuters, (Commuter){.house = i, .since = world->now.frame});
        }
    }
    return ok;
}

static bool is_late(const World *world, const Commuter *who) {
    return who->activity != ACTIVITY_RESTING &&
           world->now.frame - who->since > mayor_patience(world);
}

static bool anyone_is_late(const World *world, int house, bool only_leaving) {
    bool late = false;
    for (size_t i = 0; !late && i < world->mayor->commuters.count; i++) {
        const Commuter *who = &world->mayor->commuters.items[i];
        late = who->house == house && is_late(world, who) &&
               (!only_leaving || who->activity == ACTIVITY_LEAVING);
    }
    return late;
}

bool mayor_is_late(const World *world, int house) {
    return anyone_is_late(world, house, false);
}

bool mayor_is_late_to_leave(const World *world, int house) {
    return anyone_is_late(world, house, true);
}

int mayor_waiting_tile(const World *world, const Commuter *who) {
    const Mayor *mayor = world->mayor;
    int end =
        who->activity == ACTIVITY_WAITING ? commuter_boarding_end(world, who, who->line) : NONE;
    return end == NONE ? commuter_origin(mayor, who)->tile
                       : mayor->plan.lines[who->line].stops[end];
}

int mayor_holdup_tile(const World *world, const Commuter *who) {
    if (!is_late(world, who)) {
        return NONE;
    }
    const VehicleTable *vehicles = &fleet_of(world, who)->vehicles;
    int index = who->activity == ACTIVITY_DRIVING || who->activity == ACTIVITY_RIDING
                    ? vehicles_find(vehicles, who->vehicle)
                    : NONE;
    if (index == NONE) {
        return mayor_waiting_tile(world, who);
    }
    Point at = slot_position(&world->traffic, vehicles->slot[index]);
    return vehicles->speed[index] > 0 ? NONE : tile_at(&world->mayor->plan, at);
}

/* A ring fills while someone late stands still, and empties while nobody is late. In between it
 * stays, so that a road which comes at the last moment still saves the game. */
static void turn_rings(World *world) {
    Mayor *mayor = world->mayor;
    int8_t rise[MAX_TILES] = {0}; /* by building; one more than the change */
    for (size_t i = 0; i < mayor->commuters.count; i++) {
        const Commuter *who = &mayor->commuters.items[i];
        if (rise[who->house] < 2 && is_late(world, who)) {
            rise[who->house] = mayor_holdup_tile(world, who) == NONE ? 1 : 2;
        }
    }
    for (size_t i = 0; i < mayor->buildings.count; i++) {
        int *ring = &mayor->buildings.items[i].ring;
        *ring = CLAMP(*ring + rise[i] - 1, 0, mayor_rules(world)->ring);
    }
}

bool commuters_step(World *world, Error *error) {
    Mayor *mayor = world->mayor;
    bool tried[MAX_TILES] = {0};
    bool ok = start_trips(world);
    size_t kept = 0;
    for (size_t i = 0; ok && i < mayor->commuters.count; i++) {
        Commuter *who = &mayor->commuters.items[i];
        if (who->activity == ACTIVITY_RESTING && !who->homeward &&
            world->now.frame - who->since >= mayor_rules(world)->stay) {
            *who = (Commuter){.house = who->house, .homeward = true, .since = world->now.frame};
        }
        switch (who->activity) {
        case ACTIVITY_LEAVING:
            ok = leave(world, who, tried);
            break;
        case ACTIVITY_DRIVING:
        case ACTIVITY_RIDING:
            travel(world, who);
            break;
        case ACTIVITY_WAITING:
            wait_at_stop(world, who);
            break;
        case ACTIVITY_RESTING:
            break;
        }
    }
    for (size_t i = 0; i < mayor->commuters.count; i++) {
        Commuter who = mayor->commuters.items[i];
        mayor->commuters.items[kept] = who;
        kept += who.activity != ACTIVITY_RESTING || !who.homeward ||
                world->now.frame - who.since < ARRIVAL_FRAMES;
    }
    mayor->commuters.count = kept;
    turn_rings(world);
    return ok || FAIL_NO_MEMORY(error);
}
