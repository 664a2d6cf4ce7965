#include "world/traffic/zones.h"

#include "base/random.h"

#include <math.h>

/* A lane is a main road if a priority zone covers so many slots before its stop line. One that the
 * zone covers less of, as a box that is drawn a little too wide does, ranks below that. */
enum { MAIN_ROAD_SLOTS = 3 };

enum { NO_WAY_OUT = INT32_MAX / 2 };

static int limit_as_pace(double km_per_hour, const Section *world) {
    if (km_per_hour == 0) {
        return NO_LIMIT;
    }
    double cells = km_per_hour / 3.6 * world->frame_seconds / world->cell_meters;
    return (int)CLAMP(ceil(cells * CELL_PARTS), 1, NO_LIMIT);
}

static void add_rules(SlotRules *rules, SlotRules more) {
    if (more.limit < NO_LIMIT) {
        rules->limit = rules->limit_is_own ? more.limit : MIN(rules->limit, more.limit);
        rules->limit_is_own = false;
    }
    rules->barred |= more.barred;
    rules->priority |= more.priority;
}

/* Adds the `rules` to those of the `slots` in an area, unless that is NULL, and returns how many it
 * has. */
static int cover(SlotRules *slots, const Network *network, const Grid *grid, Area area,
                 SlotRules rules) {
    int count = 0;
    for (int slot = 0; slot < (int)network->sites.count; slot++) {
        bool inside = slot_cell(network, slot) != NONE &&
                      area_contains(area, slot_point(network, grid, slot));
        count += inside;
        if (inside && slots) {
            add_rules(&slots[slot], rules);
        }
    }
    for (Point at = area.low; !network->is_street_map && at.y <= area.high.y; at.y++) {
        for (at.x = area.low.x; at.x <= area.high.x; at.x++) {
            int slot = network->cell_slots[grid_cell(grid, at)];
            count += slot != NONE;
            if (slot != NONE && slots) {
                add_rules(&slots[slot], rules);
            }
        }
    }
    return count;
}

bool zone_covers_road(const Network *network, const Scenario *scenario, const Section *zone) {
    if (!section_names_streets(zone)) {
        return cover(NULL, network, &scenario->grid, zone->area, (SlotRules){0}) > 0;
    }
    bool covers = false;
    for (int i = 0; i < (int)scenario->streets.streets.count; i++) {
        covers |=
            network->street_fates[i] == STREET_DRIVEN && section_picks_street(scenario, zone, i);
    }
    return covers;
}

static SlotRules rules_of(const Scenario *scenario, const Section *zone) {
    int barred = zone->closed ? USER_CAR | USER_BUS : zone->buses_only ? USER_CAR : 0;
    return (SlotRules){limit_as_pace(zone->speed_limit, scenario_world(scenario)), (uint8_t)barred,
                       .priority = zone->priority};
}

static void rule_streets(Zones *zones, const Network *network, const Scenario *scenario) {
    const StreetMap *map = &scenario->streets;
    for (size_t i = 0; i < map->streets.count; i++) {
        const Street *street = &map->streets.items[i];
        zones->streets[i] = (SlotRules){limit_as_pace(street->limit, scenario_world(scenario)),
                                        street->buses_only ? USER_CAR : 0, .limit_is_own = true};
    }
    for (size_t i = 0; i < scenario->sections.count; i++) {
        const Section *zone = &scenario->sections.items[i];
        for (int j = 0; zone->kind == SECTION_ZONE && section_names_streets(zone) &&
                        j < (int)map->streets.count;
             j++) {
            if (section_picks_street(scenario, zone, j)) {
                add_rules(&zones->streets[j], rules_of(scenario, zone));
            }
        }
    }
    for (int slot = 0; slot < (int)network->sites.count; slot++) {
        if (slot_cell(network, slot) != NONE) {
            SlotRules rules = zones->streets[network->sites.items[slot].street];
            rules.barred = slot < network->junction_slots ? 0 : rules.barred; /* one may cross it */
            zones->slots[slot] = rules;
        }
    }
    for (size_t i = 0; i < network->passages.count; i++) {
        Passage passage = network->passages.items[i];
        zones->banned[passage.path] |= zones->streets[passage.street].barred;
    }
    zones->hold_back |= network->is_street_map;
}

static uint64_t add_to_fingerprint(uint64_t fingerprint, const SlotRules *all, size_t count) {
    for (size_t i = 0; i < count; i++) {
        int packed = 8 * all[i].limit + 2 * all[i].barred + all[i].priority;
        fingerprint = random_key(fingerprint, (uint64_t)packed) | 1;
    }
    return fingerprint;
}

static void rule_slots(Zones *zones, const Network *network, const Scenario *scenario) {
    for (size_t slot = 0; slot < network->slots.count; slot++) {
        zones->slots[slot].limit = NO_LIMIT;
    }
    rule_streets(zones, network, scenario);
    for (size_t i = 0; i < scenario->sections.count; i++) {
        const Section *zone = &scenario->sections.items[i];
        if (zone->kind == SECTION_ZONE && !section_names_streets(zone)) {
            cover(zones->slots, network, &scenario->grid, zone->area, rules_of(scenario, zone));
            zones->hold_back |= rules_of(scenario, zone).limit < NO_LIMIT;
        }
    }
    zones->fingerprint =
        add_to_fingerprint(add_to_fingerprint(0, zones->slots, network->slots.count),
                           zones->streets, scenario->streets.streets.count);
}

static uint8_t rank_of(const Zones *zones, const Link *link) {
    int covered = 0;
    while (covered < link->length && zones->slots[link_last(link) - covered].priority) {
        covered++;
    }
    return (uint8_t)((covered > 0) + (covered >= MIN(MAIN_ROAD_SLOTS, link->length)));
}

static void rule_links(Zones *zones, const Network *network) {
    for (size_t i = 0; i < network->links.count; i++) {
        const Link *link = &network->links.items[i];
        uint8_t barred = 0;
        for (int slot = link->first; slot <= link_last(link); slot++) {
            barred |= zones->slots[slot].barred;
        }
        LinkRules *rules = &zones->links[i];
        *(link->from == NONE ? &rules->barriers : &rules->shut) = barred;
        int own_rank = network->is_street_map ? network->sites.items[link_last(link)].rank : 0;
        rules->rank = (uint8_t)(rank_of(zones, link) * SITE_RANKS + own_rank);
        zones->hold_back |= rules->barriers != 0;
    }
}

static void add_free_flow(FreeFlow *sum, const Zones *zones, int slot) {
    sum->time += zones_slots_time(zones, slot, slot, NO_LIMIT);
    sum->fastest = MAX(sum->fastest, zones->slots[slot].limit);
}

/* For a slot with those rules, if the `next` one has so many `alike`. */
static uint8_t alike_before(const SlotRules *own, const SlotRules *next, int alike) {
    bool same = next->limit >= own->limit && next->barred == own->barred;
    return (uint8_t)(same ? MIN(alike + 1, UINT8_MAX) : 0);
}

static void count_alike_on_link(Zones *zones, const Link *link) {
    for (SlotRules *own = &zones->slots[link_last(link)]; own > &zones->slots[link->first]; own--) {
        own[-1].alike = alike_before(own - 1, own, own->alike);
    }
}

/* Back from its exit to its stop line. Where paths share a slot, the least count holds. */
static void count_alike_on_path(Zones *zones, const Network *network, const Path *path) {
    const SlotRules *next = &zones->slots[path_slot(network, path, path->length)];
    uint8_t alike = next->alike;
    for (int step = path->length - 1; step >= -1; step--) {
        SlotRules *own = &zones->slots[path_slot(network, path, step)];
        alike = alike_before(own, next, alike);
        own->alike = MIN(own->alike, alike);
        next = own;
    }
}

/* What saves drivers and their searches from looking at every slot. */
static void sum_up_limits(Zones *zones, const Network *network) {
    for (size_t i = 0; i < network->links.count; i++) {
        const Link *link = &network->links.items[i];
        count_alike_on_link(zones, link);
        for (int slot = link->first; slot <= link_last(link); slot++) {
            add_free_flow(&zones->link_times[i], zones, slot);
        }
    }
    for (int slot = 0; slot < network->junction_slots; slot++) {
        zones->slots[slot].alike = UINT8_MAX;
    }
    for (size_t i = 0; i < network->links.count; i++) {
        const Link *link = &network->links.items[i];
        zones->slots[link_last(link)].alike =
            link->path_count > 0 && link->length > 1 ? UINT8_MAX : 0;
        for (int j = link->first_path; j < link->first_path + link->path_count; j++) {
            const Path *path = &network->paths.items[j];
            count_alike_on_path(zones, network, path);
            for (int step = 0; step < path->length; step++) {
                add_free_flow(&zones->path_times[j], zones, path_slot(network, path, step));
            }
        }
        count_alike_on_link(zones, link);
    }
}

/* Bans the paths that are barred or lead to a shut link, and shuts the links that have no other,
 * until nothing more follows. */
static void ban_paths(Zones *zones, const Network *network) {
    for (size_t i = 0; i < network->paths.count; i++) {
        for (int step = 0; step < network->paths.items[i].length; step++) {
            zones->banned[i] |=
                zones->slots[path_slot(network, &network->paths.items[i], step)].barred;
        }
    }
    for (bool changed = true; changed;) {
        changed = false;
        for (size_t i = 0; i < network->links.count; i++) {
            const Link *link = &network->links.items[i];
            uint8_t trapped = link->from != NONE && link->path_count > 0 ? USER_CAR | USER_BUS : 0;
            for (int path = link->first_path; path < link->first_path + link->path_count; path++) {
                zones->banned[path] |= zones->links[network->paths.items[path].exit].shut;
                trapped &= zones->banned[path];
            }
            changed |= (trapped & ~zones->links[i].shut) != 0;
            zones->links[i].shut |= trapped;
        }
    }
}

/* The fewest slots from the link's end to open road, by the `distances` from each link's start. */
static int shortest_way_out(const Zones *zones, const Network *network, const Link *link,
                            RoadUser user, const int *distances) {
    int shortest = link->path_count > 0 ? NO_WAY_OUT : 0;
    for (int i = link->first_path; i < link->first_path + link->path_count; i++) {
        const Path *path = &network->paths.items[i];
        int slots = zones_allow_path(zones, i, user) ? 0 : path->length + distances[path->exit];
        shortest = MIN(shortest, slots);
    }
    return shortest;
}

/* Lifts the ban from the shortest ways out of a closure, found with the Bellman-Ford algorithm. */
static void open_ways_out(Zones *zones, const Network *network, RoadUser user, int *distances) {
    for (size_t i = 0; i < network->links.count; i++) {
        distances[i] = zones->links[i].shut & user ? NO_WAY_OUT : 0;
    }
    for (bool changed = true; changed;) {
        changed = false;
        for (size_t i = 0; i < network->links.count; i++) {
            const Link *link = &network->links.items[i];
            int slots = link->length + shortest_way_out(zones, network, link, user, distances);
            changed |= slots < distances[i];
            distances[i] = MIN(distances[i], slots);
        }
    }
    for (size_t i = 0; i < network->links.count; i++) {
        const Link *link = &network->links.items[i];
        bool inside = !zones_allow_slot(zones, network, link_last(link), user);
        int shortest = shortest_way_out(zones, network, link, user, distances);
        for (int j = link->first_path; inside && j < link->first_path + link->path_count; j++) {
            const Path *path = &network->paths.items[j];
            if (MIN(path->length + distances[path->exit], NO_WAY_OUT) == shortest) {
                zones->banned[j] &= (uint8_t)~user;
            }
        }
    }
}

bool zones_compile(Zones *zones, const Network *network, const Scenario *scenario) {
    if (!network->is_street_map && !scenario_find_section(scenario, SECTION_ZONE, NULL)) {
        return true;
    }
    /* At least one item each, because calloc may return NULL for a size of 0. */
    Zones fresh = {.streets = calloc(scenario->streets.streets.count + 1, sizeof(SlotRules)),
                   .slots = calloc(network->slots.count + 1, sizeof(SlotRules)),
                   .links = calloc(network->links.count + 1, sizeof(LinkRules)),
                   .link_times = calloc(network->links.count + 1, sizeof(FreeFlow)),
                   .path_times = calloc(network->paths.count + 1, sizeof(FreeFlow)),
                   .banned = calloc(network->paths.count + 1, 1)};
    int *distances = calloc(network->links.count + 1, sizeof(int));
    bool ok = fresh.streets && fresh.slots && fresh.links && fresh.link_times && fresh.path_times &&
              fresh.banned && distances;
    if (ok) {
        rule_slots(&fresh, network, scenario);
        rule_links(&fresh, network);
        sum_up_limits(&fresh, network);
        ban_paths(&fresh, network);
        open_ways_out(&fresh, network, USER_CAR, distances);
        open_ways_out(&fresh, network, USER_BUS, distances);
        zones_destroy(zones);
        *zones = fresh;
    } else {
        zones_destroy(&fresh);
    }
    free(distances);
    return ok;
}

void zones_destroy(Zones *zones) {
    free(zones->streets);
    free(zones->slots);
    free(zones->links);
    free(zones->link_times);
    free(zones->path_times);
    free(zones->banned);
    *zones = (Zones){0};
}

int64_t zones_slots_time(const Zones *zones, int first, int last, int pace) {
    const int64_t one = (int64_t)FRAME_PARTS * CELL_PARTS;
    if (!zones->slots) {
        return (last - first + 1) * (one / pace);
    }
    int64_t time = 0;
    for (int slot = first; slot <= last; slot++) {
        time += one / MIN(pace, zones->slots[slot].limit);
    }
    return time;
}

int64_t zones_path_time(const Zones *zones, const Network *network, const Path *path, int pace) {
    int64_t time = 0;
    for (int step = 0; step < path->length; step++) {
        int slot = path_slot(network, path, step);
        time += zones_slots_time(zones, slot, slot, pace);
    }
    return time;
}

int zones_open_ahead(const Zones *zones, const Network *network, int slot, RoadUser user,
                     int reach) {
    if (!zones->slots || !(zones->links[slot_link(network, slot)].barriers & user)) {
        return reach;
    }
    const Link *link = link_at(network, slot);
    for (int cells = 0; cells < reach; cells++) {
        int next = link_slot_from(link, slot, 1);
        if (next == NONE || zones->slots[next].barred & ~zones->slots[slot].barred & user) {
            return next == NONE ? reach : cells;
        }
        slot = next;
    }
    return reach;
}
