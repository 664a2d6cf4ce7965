/* Where and when buildings appear. Each takes the vacant tile with the lowest cost, part of which
 * is drawn for each tile. So with one seed all players get the same town, except where they have
 * built. */
#include "world/mayor/mayor.h"

#include <string.h>

enum { HOUSES_OF_A_NEW_WORKPLACE = 2, NEW_QUARTER_IN_ONE_OF = 6 };
enum { LUCK = 16, PER_TILE = 12, UNFIT = INT32_MAX }; /* in a site's cost */

/* A building that looks for its site. */
typedef struct Newcomer {
    uint64_t key;
    int workplace; /* NONE if it is one itself */
    int neighbor;  /* a tile that it wants to be near, or NONE */
} Newcomer;

Area mayor_town_limits(const World *world, int64_t week) {
    const TownPlan *plan = &world->mayor->plan;
    const Section *rules = mayor_rules(world);
    Point middle = section_has(rules, SETTING_AT) ? tile_point(plan, tile_at(plan, rules->at))
                                                  : (Point){plan->columns / 2, plan->rows / 2};
    int across = rules->town_reach + (int)MIN(week, MAX_TILES);
    int down = MAX(across * plan->rows / plan->columns, 2);
    return (Area){
        {MAX(middle.x - across, 0), MAX(middle.y - down, 0)},
        {MIN(middle.x + across, plan->columns) - 1, MIN(middle.y + down, plan->rows) - 1}};
}

static int count_components(const TownPlan *plan, const int16_t *components) {
    int count = 0;
    for (int tile = 0; tile < plan_size(plan); tile++) {
        count += components[tile] == tile;
    }
    return count;
}

static int open_sides(const TownPlan *plan, const int16_t *components, int tile) {
    int count = 0;
    for (Direction way = EAST; way <= NORTH; way++) {
        int next = tile_beside(plan, tile, way);
        count += tile_is_street(plan, next) || (next != NONE && components[next] != NONE);
    }
    return count;
}

/* Whether roads could still lead everywhere, and to every building, with one more on that tile.
 * `before` is the number of components that they can reach without it. */
static bool leaves_ways_open(Mayor *mayor, int tile, int before) {
    TownPlan *plan = &mayor->plan;
    int16_t components[MAX_TILES];
    plan->tiles[tile].use = USE_BUILDING;
    plan_find_components(plan, plan_allows_road, components);
    plan->tiles[tile].use = USE_PLAIN;
    bool open =
        count_components(plan, components) == before && open_sides(plan, components, tile) > 0;
    for (size_t i = 0; open && i < mayor->buildings.count; i++) {
        open = open_sides(plan, components, mayor->buildings.items[i].tile) > 0;
    }
    return open;
}

/* Nothing is built beside a workplace, or where an older house may be about to get its road. */
static bool needs_room(const World *world, int building) {
    const Mayor *mayor = world->mayor;
    return !building_is_house(mayor, building) ||
           (mayor->buildings.items[building].built < world->now.frame &&
            !mayor_is_connected(mayor, building));
}

/* Workplaces and new quarters keep away from what is there, and nobody wants more than twice the
 * shortest way to work. */
static int site_cost(const World *world, Newcomer newcomer, int tile) {
    const Mayor *mayor = world->mayor;
    const TownPlan *plan = &mayor->plan;
    int commute = mayor_rules(world)->commute;
    int room = 4;
    for (int i = 0; i < (int)mayor->buildings.count; i++) {
        int distance = tile_distance(plan, tile, mayor->buildings.items[i].tile);
        if ((i == newcomer.workplace && distance < commute) ||
            (distance < 2 && (newcomer.workplace == NONE || needs_room(world, i)))) {
            return UNFIT;
        }
        room = MIN(room, distance);
    }
    int way = newcomer.workplace == NONE
                  ? 0
                  : tile_distance(plan, tile, mayor->buildings.items[newcomer.workplace].tile);
    int luck = (int)random_pick(chance_for(newcomer.key, tile), LUCK);
    return luck + PER_TILE / 2 * MAX(way - 2 * commute, 0) +
           PER_TILE *
               (newcomer.neighbor == NONE ? -room : tile_distance(plan, tile, newcomer.neighbor));
}

static int find_site(World *world, Newcomer newcomer) {
    const TownPlan *plan = &world->mayor->plan;
    Area limits = mayor_town_limits(world, mayor_week(world));
    int16_t components[MAX_TILES];
    plan_find_components(plan, plan_allows_road, components);
    int before = count_components(plan, components);
    int best = NONE;
    int least = UNFIT;
    for (int tile = 0; tile < plan_size(plan); tile++) {
        int cost =
            tile_is_vacant(plan->tiles[tile]) && area_contains(limits, tile_point(plan, tile))
                ? site_cost(world, newcomer, tile)
                : UNFIT;
        if (cost < least && leaves_ways_open(world->mayor, tile, before)) {
            least = cost;
            best = tile;
        }
    }
    return best;
}

/* Whether it is a house of that workplace; for NONE, whether it is a workplace. */
static bool belongs_to(const Mayor *mayor, int building, int workplace) {
    return building_is_house(mayor, building)
               ? mayor->buildings.items[building].workplace == workplace
               : workplace == NONE;
}

static int count_buildings(const Mayor *mayor, int workplace) {
    int count = 0;
    for (int i = 0; i < (int)mayor->buildings.count; i++) {
        count += belongs_to(mayor, i, workplace);
    }
    return count;
}

/* A random one of those, or NONE. */
static int pick_building(const Mayor *mayor, int workplace, uint64_t bits) {
    int count = count_buildings(mayor, workplace);
    int building = NONE;
    for (int left = count ? (int)random_pick(bits, (uint32_t)count) + 1 : 0; left > 0;) {
        left -= belongs_to(mayor, ++building, workplace);
    }
    return building;
}

/* A house for that workplace or, for NONE, a workplace. In a full town nothing happens. */
static bool add_building(World *world, int workplace, Error *error) {
    Mayor *mayor = world->mayor;
    int number = (int)mayor->buildings.count;
    Newcomer newcomer = {chance_for(chance_key(world->now, PURPOSE_GROWTH), number), workplace,
                         NONE};
    int houses = count_buildings(mayor, workplace);
    if (workplace != NONE && houses > 0 &&
        (houses < 3 || random_pick(newcomer.key, NEW_QUARTER_IN_ONE_OF) > 0)) {
        int other = pick_building(mayor, workplace, random_mix(newcomer.key));
        newcomer.neighbor = mayor->buildings.items[other].tile;
    }
    Building building = {
        .tile = find_site(world, newcomer),
        .workplace = workplace == NONE ? number : workplace,
        .color = workplace == NONE ? houses : mayor->buildings.items[workplace].color,
        .built = world->now.frame,
    };
    if (building.tile == NONE) {
        return true;
    }
    mayor->plan.tiles[building.tile].use = USE_BUILDING;
    return ARRAY_PUSH(&mayor->buildings, building) || FAIL_NO_MEMORY(error);
}

/* Of two that are drawn, the one with fewer houses. */
static int choose_workplace(const World *world) {
    uint64_t key = chance_key(world->now, PURPOSE_GROWTH);
    int first = pick_building(world->mayor, NONE, key);
    int second = pick_building(world->mayor, NONE, random_mix(key));
    return count_buildings(world->mayor, second) < count_buildings(world->mayor, first) ? second
                                                                                        : first;
}

bool growth_step(World *world, Error *error) {
    const Mayor *mayor = world->mayor;
    const Section *rules = mayor_rules(world);
    int64_t frame = world->now.frame;
    int newest = (int)mayor->buildings.count;
    bool ok = true;
    if (frame % rules->workplace_every == 0 && count_buildings(mayor, NONE) < rules->workplaces) {
        ok = add_building(world, NONE, error);
    }
    if (newest < (int)mayor->buildings.count) {
        for (int i = 0; ok && i < HOUSES_OF_A_NEW_WORKPLACE; i++) {
            ok = add_building(world, newest, error);
        }
    } else if (ok && newest > 0 && frame % rules->house_every == 0) {
        ok = add_building(world, choose_workplace(world), error);
    }
    return ok;
}
