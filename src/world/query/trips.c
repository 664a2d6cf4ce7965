#include "world/query/trips.h"

#include "world/scenario/settings.h"
#include "world/streetmap/shapes.h"

#include <string.h>

/* The section of the place with that number, or NONE. */
static int place_section(const Scenario *scenario, int place) {
    for (int i = 0, number = BUILT_IN_PLACES; i < (int)scenario->sections.count; i++) {
        if (scenario->sections.items[i].kind == SECTION_PLACE && number++ == place) {
            return i;
        }
    }
    return NONE;
}

int64_t query_place_queue(const World *world, int section) {
    const Section *sections = world->scenario.sections.items;
    int64_t waiting = 0;
    for (size_t i = 0; i < world->scenario.sections.count; i++) {
        if (text_same(sections[i].from, sections[section].label)) {
            waiting += world->traffic.fleets[i].demand.waiting;
        }
    }
    return waiting;
}

TripsInfo query_trips(const World *world, int section) {
    const Demand *demand = &world->traffic.fleets[section].demand;
    TripsInfo info = {.waiting = demand->waiting, .driving = (int64_t)demand->trips.count};
    for (size_t i = 0; i < demand->trips.count; i++) {
        info.lost += demand->trips.items[i].trip->guidance == GUIDANCE_LOST;
        info.frames_under_way += world->now.frame - demand->trips.items[i].trip->ticket.start;
    }
    for (size_t i = 0; i < demand->origins.count; i++) {
        const Origin *origin = &demand->origins.items[i];
        for (size_t j = origin->served; j < origin->tickets.count; j++) {
            info.frames_under_way += world->now.frame - origin->tickets.items[j].start;
        }
    }
    return info;
}

/* NULL for any other actor, and for a car that has just left the map. */
static const Trip *get_trip(const World *world, const ActorInfo *actor) {
    const Demand *demand = &world->traffic.fleets[actor->section].demand;
    bool exists = actor->kind == ACTOR_CAR && actor->index < (int)demand->trips.count;
    return exists ? demand->trips.items[actor->index].trip : NULL;
}

TripInfo query_trip(const World *world, const ActorInfo *actor) {
    const Trip *trip = get_trip(world, actor);
    return trip ? (TripInfo){true, trip->guidance == GUIDANCE_LOST,
                             place_section(&world->scenario, trip->place), trip->halt,
                             world->now.frame - trip->ticket.start}
                : (TripInfo){0};
}

/* Releases the slots. */
static bool append_cells(const Network *network, SlotArray *slots, CellArray *cells) {
    bool ok = true;
    for (size_t i = 0; ok && cells && i < slots->count; i++) {
        ok = ARRAY_PUSH(cells, slot_cell(network, slots->items[i]));
    }
    ARRAY_FREE(slots);
    return ok;
}

bool query_route_ahead(const World *world, const ActorInfo *actor, CellArray *cells) {
    const Network *network = &world->traffic.network;
    const Trip *trip = get_trip(world, actor);
    if (!trip || trip->guidance != GUIDANCE_ROUTE || trip->halt > 0) {
        return true;
    }
    Vehicle car =
        vehicles_get(&world->traffic.fleets[actor->section].vehicles, (size_t)actor->index);
    SlotArray slots = {0};
    int from = car.slot;
    bool ok = true;
    for (int ahead = 1; ok && slot_link(network, from) == NONE; ahead++) {
        from = vehicle_slot_ahead(network, &car, ahead);
        ok = ARRAY_PUSH(&slots, from);
    }
    ok = ok &&
         route_list_slots(&world->traffic.router, network, &trip->route, trip->leg, from, &slots);
    return append_cells(network, &slots, cells) && ok;
}

/* Reads LAT,LON as a place on a street map, in cells. */
static bool read_degrees(const StreetMap *map, const char *text, Vector *at, Error *error) {
    char copy[80];
    char *rest = text_format(copy, sizeof copy, "%s", text);
    const char *first = text_trim(text_split(&rest, ','));
    double latitude;
    double longitude;
    MapPoint point;
    if (!(map->box.south < map->box.north)) {
        return FAIL(error, "this map does not say where on earth it lies; name places instead");
    }
    if (!text_to_decimal(first, &latitude) || !rest ||
        !text_to_decimal(text_trim(rest), &longitude) ||
        !street_map_locate(map, latitude, longitude, &point)) {
        /* As texts, since a decimal would get a comma in German. */
        char low[40];
        char high[40];
        text_format(low, sizeof low, "%.5f,%.5f", map->box.south, map->box.west);
        text_format(high, sizeof high, "%.5f,%.5f", map->box.north, map->box.east);
        return FAIL(error, "'%s' is not on the map; write LAT,LON from %s to %s", text, low, high);
    }
    *at = vector_times(vector_of(point), 1 / STREET_CELL_METERS);
    return true;
}

/* One end of a way. */
typedef struct WayEnd {
    PlaceSlots place;
    bool is_exact; /* it is a point of a street map, `at` */
    Vector at;
} WayEnd;

static bool read_place(const Traffic *traffic, const char *text, bool is_origin, WayEnd *end,
                       Error *error) {
    const Scenario *scenario = traffic->scenario;
    PlaceSlots *place = &end->place;
    if (strchr(text, ',') && scenario_is_street_map(scenario)) {
        end->is_exact = true;
        return read_degrees(&scenario->streets, text, &end->at, error) &&
               (place_from_point(place, traffic, end->at.x, end->at.y, is_origin) ||
                FAIL_NO_MEMORY(error));
    }
    if (strchr(text, ',')) {
        Point at;
        return point_parse(text, &at, error) && grid_check_point(&scenario->grid, at, error) &&
               (place_from_area(place, traffic, (Area){at, at}) || FAIL_NO_MEMORY(error));
    }
    if (!scenario_check_place(scenario, text, error)) {
        return false;
    }
    int number = scenario_find_place(scenario, text);
    return (number == PLACE_EDGE ? place_from_edge(place, traffic, is_origin)
            : number == PLACE_ANYWHERE
                ? place_from_anywhere(place, traffic, is_origin)
                : place_from_section(place, traffic,
                                     &scenario->sections.items[place_section(scenario, number)])) ||
           FAIL_NO_MEMORY(error);
}

/* The cells along its lane from a slot's middle on to an exact point, such as a junction's node. */
static double cells_beyond(const Network *network, int slot, const WayEnd *end) {
    if (!end->is_exact) {
        return 0;
    }
    Pose pose = network->sites.items[slot].pose;
    return CLAMP((end->at.x - pose.x) * pose.dx + (end->at.y - pose.y) * pose.dy, -POINT_REACH,
                 POINT_REACH);
}

static int top_speed(const Scenario *scenario) {
    const Section *cars = scenario_find_section(scenario, SECTION_TRIPS, NULL);
    cars = cars ? cars : scenario_find_section(scenario, SECTION_CARS, NULL);
    return cars ? MAX(cars->max_speed, 1)
                : (int)strtol(settings[SETTING_MAX_SPEED].initial, NULL, 10);
}

/* A driver keeps to the limits, and goes slowly round a roundabout. */
static double frames_on(const Traffic *traffic, int slot, int max_speed) {
    int junction = slot_junction(&traffic->network, slot);
    bool circles = junction != NONE && traffic->network.junctions.items[junction].circular;
    int pace = MIN(max_speed, circles ? ROUNDABOUT_SPEED : MAX_SPEED) * CELL_PARTS;
    return (double)CELL_PARTS /
           (traffic->zones.slots ? MIN(pace, traffic->zones.slots[slot].limit) : pace);
}

bool query_way(const World *world, const char *from, const char *to, Routing routing, WayInfo *way,
               CellArray *cells, Error *error) {
    const Traffic *traffic = &world->traffic;
    const Section *units = scenario_world(&world->scenario);
    WayEnd origin = {0};
    WayEnd goal = {0};
    RouteRequest request = {.any_of = &origin.place,
                            .from = NONE,
                            .to = &goal.place,
                            .max_speed = top_speed(&world->scenario),
                            .shortest = routing == ROUTING_SHORTEST,
                            .exact = true};
    Router router = {0};
    Route route = {0};
    SlotArray slots = {0};
    *way = (WayInfo){0};
    bool named = read_place(traffic, from, true, &origin, error) &&
                 read_place(traffic, to, false, &goal, error);
    bool ok = named && router_prepare(&router, traffic) &&
              route_find(&router, traffic, &request, &route, &way->exists) &&
              (!way->exists ||
               (ARRAY_PUSH(&slots, route.start) &&
                route_list_slots(&router, &traffic->network, &route, 0, route.start, &slots)));
    for (size_t i = 1; ok && i < slots.count; i++) {
        way->meters += units->cell_meters;
        way->seconds +=
            frames_on(traffic, slots.items[i], request.max_speed) * units->frame_seconds;
    }
    if (ok && way->meters > 0) {
        double more = cells_beyond(&traffic->network, route.goal, &goal) -
                      cells_beyond(&traffic->network, route.start, &origin);
        double share = MAX(1 + more * units->cell_meters / way->meters, 0);
        way->meters *= share;
        way->seconds *= share;
    }
    ok = append_cells(&traffic->network, &slots, cells) && ok;
    ARRAY_FREE(&origin.place.slots);
    ARRAY_FREE(&goal.place.slots);
    ARRAY_FREE(&route.legs);
    router_destroy(&router);
    return ok || (named && FAIL_NO_MEMORY(error));
}

static void add_use(const Traffic *traffic, const Section *section, const VehicleTable *vehicles,
                    CellUse *by_cell) {
    const Network *network = &traffic->network;
    for (size_t i = 0; section->max_speed > 0 && i < vehicles->count; i++) {
        Vehicle vehicle = vehicles_get(vehicles, i);
        double lost = 1 - (double)vehicle.overshoot / section->max_speed;
        for (int behind = 0; behind < vehicle.speed - vehicle.overshoot; behind++) {
            int slot = vehicle_slot_behind(network, &vehicle, behind);
            if (slot != NONE) {
                by_cell[slot_cell(network, slot)].passes++;
                lost -= frames_on(traffic, slot, section->max_speed);
            }
        }
        by_cell[slot_cell(network, vehicle.slot)].lost_frames += lost;
    }
}

void query_add_use(const World *world, CellUse *by_cell) {
    for (size_t i = 0; i < world->scenario.sections.count; i++) {
        const Section *section = &world->scenario.sections.items[i];
        add_use(&world->traffic, section, &world->traffic.fleets[i].vehicles, by_cell);
        add_use(&world->traffic, section, &world->traffic.fleets[i].departed, by_cell);
    }
}

bool query_next_street(const World *world, const CellUse *by_cell, StreetUse *street) {
    const Network *network = &world->traffic.network;
    if (street->cursor == (int)network->links.count) {
        return false;
    }
    *street = (StreetUse){.length = network->links.items[street->cursor].length,
                          .cursor = street->cursor + 1};
    for (int i = 0; i < street->length; i++) {
        CellUse use = by_cell[query_street_cell(world, street, i)];
        street->volume = MAX(street->volume, use.passes);
        street->delay += use.lost_frames;
    }
    street->delay = MAX(street->delay, 0) / MAX(street->volume, 1);
    return true;
}

int query_street_cell(const World *world, const StreetUse *street, int index) {
    const Network *network = &world->traffic.network;
    return slot_cell(network, network->links.items[street->cursor - 1].first + index);
}
