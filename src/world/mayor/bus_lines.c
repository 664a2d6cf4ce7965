/* The game's buses. To transit/ they are one line through all stops, two for each of the game's
 * lines in their order; this file turns each bus back at the end of its own two. */
#include "world/editing/editing.h"
#include "world/mayor/mayor.h"

/* So many people get off or on at a time. */
enum { DOORS = 4 };

static bool is_in_reach(const World *world, int stop, int tile) {
    Point at = tile_point(&world->mayor->plan, stop);
    return area_contains(area_grown((Area){at, at}, mayor_rules(world)->walk),
                         tile_point(&world->mayor->plan, tile));
}

int mayor_boarding_end(const World *world, const BusLine *line, int from, int to) {
    for (int end = 0; line->exists && end < 2; end++) {
        if (is_in_reach(world, line->stops[end], from) &&
            is_in_reach(world, line->stops[!end], to)) {
            return end;
        }
    }
    return NONE;
}

int commuter_boarding_end(const World *world, const Commuter *who, int line) {
    const Mayor *mayor = world->mayor;
    return mayor_boarding_end(world, &mayor->plan.lines[line], commuter_origin(mayor, who)->tile,
                              commuter_goal(mayor, who)->tile);
}

static bool waits_at(const World *world, const Commuter *who, int line, int end) {
    return who->activity == ACTIVITY_WAITING && who->line == line &&
           commuter_boarding_end(world, who, line) == end;
}

/* The line with the shortest queue. Someone who would not get onto its next bus drives instead. */
int bus_lines_choose(const World *world, const Commuter *who) {
    const Mayor *mayor = world->mayor;
    int best = NONE;
    int shortest = mayor->buses == NONE ? 0 : world->scenario.sections.items[mayor->buses].capacity;
    for (int line = 0; line < MAX_LINES; line++) {
        int end = commuter_boarding_end(world, who, line);
        int queue = 0;
        for (size_t i = 0; end != NONE && queue < shortest && i < mayor->commuters.count; i++) {
            queue += waits_at(world, &mayor->commuters.items[i], line, end);
        }
        if (end != NONE && queue < shortest) {
            shortest = queue;
            best = line;
        }
    }
    return best;
}

void bus_line_withdraw(World *world, const BusLine *line) {
    for (int i = 0; i < MAX_LINE_BUSES; i++) {
        population_remove(world, line->buses[i]);
    }
}

static void serve(World *world, Vehicle *bus, int line) {
    Mayor *mayor = world->mayor;
    const Section *section = &world->scenario.sections.items[mayor->buses];
    int end = bus->stop % 2;
    int riders = 0;
    int moved = 0;
    for (size_t i = 0; i < mayor->commuters.count; i++) {
        Commuter *who = &mayor->commuters.items[i];
        bool rides = who->activity == ACTIVITY_RIDING && who->vehicle == bus->id;
        if (rides && moved < DOORS && commuter_boarding_end(world, who, line) != end) {
            commuter_arrive(world, who, slot_cell(&world->traffic.network, bus->slot));
            moved++;
        } else {
            riders += rides;
        }
    }
    for (size_t i = 0; i < mayor->commuters.count && moved < DOORS; i++) {
        Commuter *who = &mayor->commuters.items[i];
        if (riders < section->capacity && waits_at(world, who, line, end)) {
            who->activity = ACTIVITY_RIDING;
            who->vehicle = bus->id;
            who->since = world->now.frame;
            riders++;
            moved++;
        }
    }
    bus->dwell = (int16_t)(moved > 0 ? section->boarding : 0);
}

/* A bus begins at a stop, once there is room. */
static bool send_out(World *world, int *id, int stop, Error *error) {
    Traffic *traffic = &world->traffic;
    int number = world->mayor->buses;
    int length = world->scenario.sections.items[number].length;
    int slot = traffic->fleets[number].line.stops[stop].slot;
    if (slot == NONE || !fits_on_link(&traffic->network, slot, length) ||
        traffic->links[slot_link(&traffic->network, slot)].reserved > 0 || traffic->track[slot] ||
        traffic->track[slot - length + 1]) {
        return true;
    }
    *id = world->next_id++;
    Vehicle bus = vehicle_at(&traffic->network, *id, slot, length);
    bus.stop = (int8_t)stop;
    return traffic_add(traffic, number, bus, error);
}

bool bus_lines_step(World *world, Error *error) {
    Mayor *mayor = world->mayor;
    bool ok = true;
    for (int line = 0, first = 0; line < MAX_LINES; first += 2 * mayor->plan.lines[line++].exists) {
        BusLine *own = &mayor->plan.lines[line];
        for (int i = 0; ok && own->exists && i < mayor_rules(world)->line_buses; i++) {
            VehicleTable *buses = &world->traffic.fleets[mayor->buses].vehicles;
            int index = vehicles_find(buses, own->buses[i]);
            if (index == NONE) {
                ok = send_out(world, &own->buses[i], first + i % 2, error);
                continue;
            }
            Vehicle *bus = vehicles_open(buses, (size_t)index);
            if (bus->stop != first && bus->stop != first + 1) {
                bus->stop = (int8_t)first;
                bus->doors_open = false;
            }
            if (bus->doors_open && bus->dwell == 0) {
                serve(world, bus, line);
            }
            vehicles_close(buses, bus);
        }
    }
    return ok;
}
