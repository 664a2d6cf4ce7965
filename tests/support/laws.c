/* It goes by cells and the map's letters, not by the claims and marks that the traffic keeps for
 * itself. It calls nothing in lights.c: a light's color and its times are worked out here, from the
 * settings and the stage that each signal is in, by the rules in docs/reference/traffic.md. The
 * town fuzzer uses it too, so it does without Check. */
#include "laws.h"

#include "street_laws.h"
#include "world/query/cells.h"
#include "world/scenario/settings.h"

#include <string.h>

#define LAW(holds, what, id)                                                                       \
    if (!(holds)) {                                                                                \
        return FAIL(watch->error, "frame %ld: %s (%d)", (long)watch->world->now.frame, what,       \
                    (int)(id));                                                                    \
    }

/* A cell in the frame before. */
typedef struct Memory {
    int vehicle, person; /* ids, or NONE */
    bool front;
    int lag;          /* of that vehicle */
    LightColor color; /* for the vehicles on it */
    bool stood;       /* its person has stood for two frames */
    bool no_crossing; /* a zebra that people may not step onto */
    int user;         /* who has covered or passed it in the move since */
} Memory;

typedef struct Watch {
    World *world;
    const Grid *grid;
    Memory *cells;
    int cell_count;
    Signal *signals; /* by junction, as they were in the frame before */
    Error *error;
    int next_id;
    int64_t vehicles, people; /* present, or gone by a proper way out */
} Watch;

static int cell_behind(const World *world, const Vehicle *vehicle, int cells) {
    int slot = vehicle_slot_behind(&world->traffic.network, vehicle, cells);
    return slot == NONE ? NONE : slot_cell(&world->traffic.network, slot);
}

/* The [lights] settings of one junction. */
typedef struct Timing {
    const char *control;
    int frames[AXES][STAGES];
    int offset, min_green, max_green;
    bool by_clock;
} Timing;

static void read_timing(Timing *timing, const Section *section) {
#define TAKE(field, id, value) (field) = section_has(section, id) ? section->value : (field)
    for (Axis axis = 0; axis < AXES; axis++) {
        TAKE(timing->frames[axis][STAGE_GREEN], SETTING_GREEN, green);
        TAKE(timing->frames[axis][STAGE_AMBER], SETTING_AMBER, amber);
        TAKE(timing->frames[axis][STAGE_ARROW], SETTING_GREEN_LEFT, green_left);
        TAKE(timing->frames[axis][STAGE_ALL_RED], SETTING_ALL_RED, all_red);
        TAKE(timing->frames[axis][STAGE_RED_AMBER], SETTING_RED_AMBER, red_amber);
    }
    TAKE(timing->frames[AXIS_NORTH_SOUTH][STAGE_GREEN], SETTING_GREEN_NS, green_ns);
    TAKE(timing->frames[AXIS_EAST_WEST][STAGE_GREEN], SETTING_GREEN_EW, green_ew);
    TAKE(timing->offset, SETTING_OFFSET, offset);
    TAKE(timing->min_green, SETTING_MIN_GREEN, min_green);
    TAKE(timing->max_green, SETTING_MAX_GREEN, max_green);
    if (section_has(section, SETTING_CONTROL)) {
        timing->control = settings[SETTING_CONTROL].choice(section->control);
    }
    if (section->program) {
        timing->control = "script";
    }
}

/* The manual's defaults, then the sections for all junctions, then those for some. */
static Timing find_timing(const World *world, int number) {
    const Junction *junction = &world->traffic.network.junctions.items[number];
    Timing timing = {"fixed", {{15, 2, 1, 0}, {15, 2, 1, 0}}, 0, 1, 60, true};
    for (int local = 0; local <= 1; local++) {
        for (size_t i = 0; i < world->scenario.sections.count; i++) {
            const Section *section = &world->scenario.sections.items[i];
            bool applies = !local;
            for (int slot = junction->first; slot < junction->first + junction->size; slot++) {
                const Network *network = &world->traffic.network;
                applies |= area_contains(area_grown(section->area, network->is_street_map),
                                         slot_point(network, &world->scenario.grid, slot));
            }
            if (section->kind == SECTION_LIGHTS && applies &&
                local == (section_has(section, SETTING_AT) || section_has(section, SETTING_AREA))) {
                read_timing(&timing, section);
            }
        }
    }
    /* How late a wave is has a test of its own, so that is taken on trust. */
    bool wave = strcmp(timing.control, "wave") == 0;
    timing.offset = wave ? world->traffic.signals[number].plan.offset : timing.offset;
    if (strcmp(timing.control, "script") == 0) {
        timing.min_green = 1;
        timing.max_green = INT32_MAX;
    }
    timing.by_clock = wave || strcmp(timing.control, "fixed") == 0;
    return timing;
}

static bool same_stage(Signal a, Signal b) {
    return a.axis == b.axis && a.stage == b.stage;
}

static const Stage stage_order[STAGES] = {STAGE_GREEN, STAGE_AMBER, STAGE_ARROW, STAGE_ALL_RED,
                                          STAGE_RED_AMBER};

static Signal following_stage(Signal signal) {
    for (int i = 0; i + 1 < STAGES; i++) {
        if (stage_order[i] == signal.stage) {
            return (Signal){.axis = signal.axis, .stage = stage_order[i + 1]};
        }
    }
    return (Signal){.axis = (Axis)!signal.axis, .stage = STAGE_GREEN};
}

/* Whether a signal is where the clock puts it: north and south turn green at `offset`. */
static bool is_on_time(Signal signal, const Timing *timing, int64_t frame) {
    int64_t cycle = 0;
    int64_t place = 0;
    for (Axis axis = 0; axis < AXES; axis++) {
        for (int i = 0; i < STAGES; i++) {
            Stage stage = stage_order[i];
            place = axis == signal.axis && stage == signal.stage ? cycle + signal.elapsed : place;
            cycle += timing->frames[axis][stage];
        }
    }
    return signal.elapsed < timing->frames[signal.axis][signal.stage] &&
           (frame - timing->offset - place) % cycle == 0;
}

static bool check_signal(Watch *watch, int junction) {
    const World *world = watch->world;
    Timing timing = find_timing(world, junction);
    Signal before = watch->signals[junction];
    Signal now = world->traffic.signals[junction];
    /* After a change a signal may need time to catch up, but once it is on time it stays so. */
    LAW(!timing.by_clock || is_on_time(now, &timing, world->now.frame) ||
            !is_on_time(before, &timing, world->now.frame - 1),
        "a light off its plan", junction);
    int min_green = timing.by_clock ? 1 : MIN(timing.min_green, timing.max_green);
    int max_green = timing.by_clock ? INT32_MAX : timing.max_green;
    for (before.elapsed++; !same_stage(before, now); before = following_stage(before)) {
        int shortest =
            before.stage == STAGE_GREEN ? min_green : timing.frames[before.axis][before.stage];
        LAW(before.elapsed >= shortest, "a light's stage cut short", junction);
    }
    LAW(now.elapsed == before.elapsed, "a light that miscounts", junction);
    LAW(now.elapsed < (now.stage == STAGE_GREEN ? max_green : timing.frames[now.axis][now.stage]),
        "a light's stage too long", junction);
    return true;
}

/* What a signal must show to those who drive or walk along that axis. */
static LightColor due_color(const Signal *signal, bool east_west) {
    if (east_west != (signal->axis == AXIS_EAST_WEST)) {
        return signal->stage == STAGE_RED_AMBER ? LIGHT_RED_AMBER : LIGHT_RED;
    }
    return signal->stage == STAGE_GREEN   ? LIGHT_GREEN
           : signal->stage == STAGE_AMBER ? LIGHT_AMBER
           : signal->stage == STAGE_ARROW ? LIGHT_ARROW
                                          : LIGHT_RED;
}

static bool runs_east_west(const World *world, int cell) {
    return query_heading(world, cell) == EAST || query_heading(world, cell) == WEST;
}

/* For the lane on `cell`; green unless it leads straight into a junction with lights. */
static LightColor due_color_at(const World *world, int cell) {
    const Network *network = &world->traffic.network;
    Direction heading = query_heading(world, cell);
    if (heading == NO_DIRECTION || junction_at(network, cell) != NONE) {
        return LIGHT_GREEN;
    }
    if (network->is_street_map) { /* which phase a street has is taken on trust */
        const Link *own = link_at(network, cell);
        return cell == link_last(own) && junction_has_lights(network, own->to)
                   ? due_color(&world->traffic.signals[own->to],
                               own->heading == EAST || own->heading == WEST)
                   : LIGHT_GREEN;
    }
    int junction = junction_at(network, grid_neighbor(&world->scenario.grid, cell, heading));
    int link = slot_link(network, network->cell_slots[cell]);
    return junction_has_lights(network, junction) && network->links.items[link].to == junction
               ? due_color(&world->traffic.signals[junction], runs_east_west(world, cell))
               : LIGHT_GREEN;
}

/* Within two cells of a junction with lights, a zebra is open while the street alongside has green.
 */
static bool is_zebra_closed(const World *world, int cell) {
    const Network *network = &world->traffic.network;
    int slot = network->cell_slots[cell];
    int junction = slot_junction(network, slot);
    if (slot_link(network, slot) != NONE) {
        const Link *link = &network->links.items[slot_link(network, slot)];
        junction = slot <= link->first + 1 ? link->from : NONE;
        junction = slot >= link_last(link) - 1 && junction_has_lights(network, link->to) ? link->to
                                                                                         : junction;
    }
    return junction_has_lights(network, junction) &&
           due_color(&world->traffic.signals[junction], !runs_east_west(world, cell)) !=
               LIGHT_GREEN;
}

static bool check_lights(Watch *watch, bool undisturbed) {
    const World *world = watch->world;
    for (LightInfo light = {0}; query_next_light(world, &light);) {
        LAW(light.color == due_color_at(world, light.cell), "a light of the wrong color", light.id);
    }
    for (int i = 0; undisturbed && i < (int)world->traffic.network.junctions.count; i++) {
        if (junction_has_lights(&world->traffic.network, i) && !check_signal(watch, i)) {
            return false;
        }
    }
    return true;
}

/* On a street map, the letter that the slot would have. */
static bool cell_is(const Watch *watch, int cell, int terrain) {
    const Network *network = &watch->world->traffic.network;
    return !network->is_street_map              ? grid_is(watch->grid, cell, terrain)
           : junction_at(network, cell) != NONE ? terrain & TERRAIN_JUNCTION
                                                : terrain & TERRAIN_LANE;
}

static void remember(Watch *watch) {
    const World *world = watch->world;
    const Traffic *traffic = &world->traffic;
    for (int cell = 0; cell < watch->cell_count; cell++) {
        watch->cells[cell] = (Memory){.vehicle = NONE,
                                      .person = NONE,
                                      .color = due_color_at(world, cell),
                                      .no_crossing = !traffic->network.is_street_map &&
                                                     watch->grid->cells[cell] == MAP_ZEBRA &&
                                                     is_zebra_closed(world, cell),
                                      .user = NONE};
    }
    memcpy(watch->signals, traffic->signals, traffic->network.junctions.count * sizeof(Signal));
    for (size_t i = 0; i < world->scenario.sections.count; i++) {
        for (size_t j = 0; j < traffic->fleets[i].vehicles.count; j++) {
            Vehicle vehicle = vehicles_get(&traffic->fleets[i].vehicles, j);
            for (int part = 0; part < vehicle.length; part++) {
                watch->cells[cell_behind(world, &vehicle, part)].vehicle = vehicle.id;
                watch->cells[cell_behind(world, &vehicle, part)].front = part == 0;
                watch->cells[cell_behind(world, &vehicle, part)].lag = vehicle.lag;
            }
        }
        for (size_t j = 0; j < world->crowd.groups[i].people.count; j++) {
            const Person *person = &world->crowd.groups[i].people.items[j];
            watch->cells[grid_cell(watch->grid, person->at)].person = person->id;
            watch->cells[person->cell].stood = person->stalled >= 2;
        }
    }
    watch->next_id = world->next_id;
    watch->vehicles = (int64_t)traffic_count(traffic) + world->totals.of[TOTAL_TRIPS];
    watch->people = (int64_t)crowd_count(&world->crowd) + world->totals.of[TOTAL_PEOPLE_OUT];
}

static bool share_an_edge(const Watch *watch, int a, int b) {
    if (watch->world->traffic.network.is_street_map) {
        return street_laws_are_adjacent(watch->world, a, b);
    }
    bool found = false;
    for (Direction direction = EAST; direction <= NORTH; direction++) {
        found |= grid_neighbor(watch->grid, a, direction) == b;
    }
    return found;
}

/* For a vehicle that has just driven into a junction. */
static bool lets_go(const World *world, LightColor color, const Vehicle *vehicle) {
    if (color != LIGHT_ARROW || vehicle->path == NONE) {
        return color == LIGHT_GREEN;
    }
    Turn turn = (Turn)world->traffic.network.paths.items[vehicle->path].turn;
    return turn == TURN_LEFT || turn == TURN_BACK;
}

/* What the [zone] sections ask of a section's vehicles on one cell. */
typedef struct StreetRule {
    double limit; /* in cells per frame */
    bool barred;
} StreetRule;

static StreetRule rule_at(const Watch *watch, const Section *fleet, int cell) {
    const Scenario *scenario = &watch->world->scenario;
    const Section *units = scenario_world(scenario);
    StreetRule rule = {MAX_SPEED, false};
    CellInfo where = query_cell(watch->world, cell);
    /* Between two streets, the limit is that of the faster. */
    int number = scenario_is_street_map(scenario)
                     ? watch->world->traffic.network.sites.items[cell].street
                     : NONE;
    const Street *street = number == NONE ? NULL : &scenario->streets.streets.items[number];
    for (size_t i = 0; i < scenario->sections.count; i++) {
        const Section *zone = &scenario->sections.items[i];
        bool named = section_names_streets(zone);
        if (zone->kind == SECTION_ZONE && (named ? section_picks_street(scenario, zone, number)
                                                 : area_contains(zone->area, where.at))) {
            double limit = zone->speed_limit / 3.6 / units->cell_meters * units->frame_seconds;
            rule.limit = limit > 0 ? MIN(rule.limit, limit) : rule.limit;
            rule.barred |= !(named && where.in_junction) &&
                           (zone->closed || (zone->buses_only && fleet->kind != SECTION_BUSES));
        }
    }
    if (street && rule.limit == MAX_SPEED && street->limit > 0) {
        rule.limit = street->limit / 3.6 / units->cell_meters * units->frame_seconds;
    }
    rule.barred |=
        street && street->buses_only && !where.in_junction && fleet->kind != SECTION_BUSES;
    return rule;
}

/* Which links are shut is taken on trust, but nobody gets onto one from open road. */
static bool is_shut(const World *world, const Section *fleet, int link) {
    return link != NONE && (world->traffic.zones.links[link].shut & road_user(fleet));
}

/* A vehicle's lag stays below one cell, so over any time it gains less than that on a limit. */
static bool check_zones(Watch *watch, const Section *fleet, const Vehicle *vehicle) {
    const World *world = watch->world;
    const Network *network = &world->traffic.network;
    int start = cell_behind(world, vehicle, vehicle->speed);
    bool caught = rule_at(watch, fleet, start).barred || junction_at(network, start) != NONE ||
                  is_shut(world, fleet, slot_link(network, network->cell_slots[start]));
    double rolled = vehicle->speed + (double)(watch->cells[start].lag - vehicle->lag) / CELL_PARTS;
    LAW(vehicle->lag < CELL_PARTS, "a whole cell behind", vehicle->id);
    LAW(caught || !is_shut(world, fleet, vehicle->link), "into a street that is shut", vehicle->id);
    for (int behind = 0; behind <= vehicle->speed; behind++) {
        StreetRule rule = rule_at(watch, fleet, cell_behind(world, vehicle, behind));
        LAW(rolled <= rule.limit + 0.001, "above the limit", vehicle->id);
        LAW(caught || !rule.barred, "into a closure", vehicle->id);
    }
    return true;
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
        LAW(behind >= vehicle->length || cell_is(watch, cell, TERRAIN_ROAD), "off the road",
            vehicle->id);
        LAW(ahead == NONE || share_an_edge(watch, cell, ahead), "a jump", vehicle->id);
        if (!newcomer) {
            LAW(memory->vehicle == (behind < moved ? NONE : vehicle->id), "not where it was",
                vehicle->id);
            LAW(memory->front == (behind == moved), "turned round", vehicle->id);
            LAW(memory->person == NONE, "through a person", vehicle->id);
            LAW(memory->user == NONE, "two pass one cell", vehicle->id);
            LAW(lets_go(watch->world, memory->color, vehicle) || behind == 0 || behind > moved ||
                    !cell_is(watch, ahead, TERRAIN_JUNCTION),
                "against the light", vehicle->id);
            memory->user = vehicle->id;
        }
        ahead = cell;
    }
    return newcomer || !watch->world->traffic.zones.slots || check_zones(watch, section, vehicle);
}

static bool has_left(const World *world, int id) {
    for (size_t i = 0; i < world->scenario.sections.count; i++) {
        for (size_t j = 0; j < world->crowd.groups[i].people.count; j++) {
            if (world->crowd.groups[i].people.items[j].id == id) {
                return false;
            }
        }
    }
    return true;
}

/* Whether the person who was on that cell had stood long enough to be passed, or has no way. */
static bool may_squeeze(const Watch *watch, int cell) {
    bool may = watch->cells[cell].stood;
    for (size_t i = 0; !may && i < watch->world->scenario.sections.count; i++) {
        const PersonArray *people = &watch->world->crowd.groups[i].people;
        for (size_t j = 0; j < people->count; j++) {
            may |= people->items[j].id == watch->cells[cell].person && people->items[j].trapped;
        }
    }
    return may;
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
    LAW(memory->person == NONE || has_left(watch->world, memory->person) ||
            (may_squeeze(watch, cell) && may_squeeze(watch, from)),
        "onto a cell that was taken", person->id);
    LAW(!memory->no_crossing || watch->grid->cells[from] == MAP_ZEBRA, "across on red", person->id);
    return true;
}

/* The square of the distance from a cell to an area. */
static int distance_to(const Grid *grid, int cell, Area area) {
    Point at = grid_point(grid, cell);
    int x = MAX(MAX(area.low.x - at.x, at.x - area.high.x), 0);
    int y = MAX(MAX(area.low.y - at.y, at.y - area.high.y), 0);
    return x * x + y * y;
}

/* Whether no lane is nearer than the car to where its trip ends. Once a command has changed the
 * scenario, the car may be bound for a place that its section no longer names. */
static bool is_at_last_place(const World *world, const Section *section, const Vehicle *car) {
    const char *label = section->then[0] ? section->then : section->to;
    const Section *place = scenario_find_section(&world->scenario, SECTION_PLACE, label);
    if (section->kind != SECTION_TRIPS || !place || world->changes.count > 0) {
        return section->kind == SECTION_TRIPS &&
               (world->changes.count > 0 || !text_same(label, "edge"));
    }
    const Grid *grid = &world->scenario.grid;
    const Network *network = &world->traffic.network;
    if (network->is_street_map) {
        int number = scenario_find_place(&world->scenario, label);
        return place_next_slot(&world->traffic.places.items[number], car->slot) == car->slot;
    }
    int own = distance_to(grid, cell_behind(world, car, 0), place->area);
    bool nearest = true;
    for (int cell = 0; own > 0 && cell < grid_size(grid); cell++) {
        nearest &= slot_link(network, network->cell_slots[cell]) == NONE ||
                   grid->cells[cell] == MAP_ZEBRA || distance_to(grid, cell, place->area) >= own;
    }
    return nearest;
}

/* Each trip that has started waits, drives, has arrived or has no route. */
static bool check_trips(Watch *watch) {
    const World *world = watch->world;
    int64_t over = 0;
    for (size_t i = 0; i < world->scenario.sections.count; i++) {
        const Fleet *fleet = &world->traffic.fleets[i];
        const Section *section = &world->scenario.sections.items[i];
        if (section->kind != SECTION_TRIPS) {
            continue;
        }
        int64_t own = fleet->demand.started - (int64_t)fleet->vehicles.count;
        for (size_t j = 0; j < fleet->demand.origins.count; j++) {
            const Origin *origin = &fleet->demand.origins.items[j];
            own -= (int64_t)(origin->tickets.count - origin->served);
        }
        const int64_t *totals = &world->totals.of[trip_total(section->trip_counts, 0)];
        LAW(section->trip_counts == ALL_TRIPS ||
                own == totals[TRIPS_ARRIVED] + totals[TRIPS_NO_ROUTE],
            "trips lost", i);
        over += own;
    }
    const int64_t *all = &world->totals.of[trip_total(ALL_TRIPS, 0)];
    LAW(over == all[TRIPS_ARRIVED] + all[TRIPS_NO_ROUTE], "trips lost", NONE);
    return true;
}

static bool check(Watch *watch) {
    const World *world = watch->world;
    for (size_t i = 0; i < world->scenario.sections.count; i++) {
        for (size_t j = 0; j < world->traffic.fleets[i].vehicles.count; j++) {
            if (!check_vehicle(watch, &world->scenario.sections.items[i],
                               vehicles_open(&world->traffic.fleets[i].vehicles, j))) {
                return false;
            }
        }
        for (size_t j = 0; j < world->crowd.groups[i].people.count; j++) {
            if (!check_person(watch, &world->crowd.groups[i].people.items[j])) {
                return false;
            }
        }
        for (size_t j = 0; j < world->traffic.fleets[i].departed.count; j++) {
            Vehicle gone = vehicles_get(&world->traffic.fleets[i].departed, j);
            Direction heading = slot_heading(&world->traffic.network, gone.slot);
            bool at_edge =
                world->traffic.network.is_street_map
                    ? gone.overshoot > 0 && world->traffic.network.links.items[gone.link].to == NONE
                    : grid_neighbor(watch->grid, cell_behind(world, &gone, 0), heading) == NONE;
            LAW(at_edge || is_at_last_place(world, &world->scenario.sections.items[i], &gone),
                "vanished", gone.id);
        }
    }
    LAW((int64_t)traffic_count(&world->traffic) + world->totals.of[TOTAL_TRIPS] == watch->vehicles,
        "vehicles lost", 0);
    LAW((int64_t)crowd_count(&world->crowd) + world->totals.of[TOTAL_PEOPLE_OUT] == watch->people,
        "people lost", 0);
    return true;
}

bool laws_check_start(World *world, Error *error) {
    Watch *watch = &(Watch){.world = world, .error = error};
    for (int i = 0; i < (int)world->traffic.network.junctions.count; i++) {
        Timing timing = find_timing(world, i);
        LAW(!junction_has_lights(&world->traffic.network, i) ||
                is_on_time(world->traffic.signals[i], &timing, 0),
            "a light that starts off its plan", i);
    }
    return check_lights(watch, false) && street_laws_check_lanes(world, error);
}

bool laws_step(World *world, Error *error) {
    const Grid *grid = &world->scenario.grid;
    const Network *network = &world->traffic.network;
    int count = network->is_street_map ? (int)network->slots.count : grid_size(grid);
    Watch watch = {.world = world,
                   .grid = grid,
                   .cells = calloc((size_t)count + 1, sizeof(Memory)),
                   .cell_count = count,
                   .signals = calloc(world->traffic.network.junctions.count + 1, sizeof(Signal)),
                   .error = error};
    bool ok = (watch.cells && watch.signals) || FAIL_NO_MEMORY(error);
    if (ok) {
        /* An event or a new map may move a signal, so its times are not judged in such a frame. */
        size_t next_event = world->next_event;
        uint64_t map = world->scenario.map_fingerprint;
        remember(&watch);
        ok = world_step(world, error) && check(&watch) && check_trips(&watch) &&
             (!network->is_street_map || street_laws_check_moves(world, watch.next_id, error)) &&
             check_lights(&watch, next_event == world->next_event &&
                                      map == world->scenario.map_fingerprint);
    }
    free(watch.cells);
    free(watch.signals);
    return ok;
}
