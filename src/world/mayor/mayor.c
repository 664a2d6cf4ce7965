/* The rules of the game: money, building, rewards and the end. */
#include "world/mayor/mayor.h"

#include "world/editing/editing.h"
#include "world/scenario/settings.h"

#include <inttypes.h>
#include <string.h>

_Static_assert(SETTING_ROAD_PRICE + ITEM_LINE == SETTING_LINE_PRICE &&
                   SETTING_REWARD_MONEY + REWARD_PATIENCE == SETTING_REWARD_PATIENCE,
               "items and rewards are in the order of their settings");
_Static_assert(2 * MAX_LINES <= MAX_STOPS, "all lines share one list of stops");

const char *const reward_words[REWARDS] = {"money",       "bridges", "lights",
                                           "roundabouts", "lines",   "patience"};

static int find_section(const Scenario *scenario, SectionKind kind) {
    const Section *section = scenario_find_section(scenario, kind, NULL);
    return section ? (int)(section - scenario->sections.items) : NONE;
}

static bool check_fleets(const World *world, Error *error) {
    const Mayor *mayor = world->mayor;
    if (mayor->cars == NONE) {
        return FAIL(error,
                    "a game needs a [trips] section with rate = 0, for what its cars are like");
    }
    const Section *buses = &world->scenario.sections.items[MAX(mayor->buses, 0)];
    return mayor->buses == NONE ||
           (buses->length <= 2 && buses->dwell > 0 && !section_has(buses, SETTING_STOPS)) ||
           FAIL(error, "the [buses] of a game need length = 2, a dwell of 1 or more, and no stops");
}

bool mayor_create(World *world, Error *error) {
    const Scenario *scenario = &world->scenario;
    int rules = find_section(scenario, SECTION_MAYOR);
    if (rules == NONE) {
        return true;
    }
    Mayor *mayor = world->mayor = calloc(1, sizeof *mayor);
    if (!mayor) {
        return FAIL_NO_MEMORY(error);
    }
    mayor->rules = rules;
    mayor->cars = find_section(scenario, SECTION_TRIPS);
    mayor->buses = find_section(scenario, SECTION_BUSES);
    if (!plan_survey(&mayor->plan, &scenario->grid, error) || !check_fleets(world, error)) {
        return LOCATE(error, scenario->name, mayor_rules(world)->line);
    }
    mayor_adopt_plan(world);
    return grid_copy(&mayor->ground, &scenario->grid, error) && growth_step(world, error) &&
           (mayor->buildings.count > 1 ||
            FAIL_AT(error, scenario->name, mayor_rules(world)->line,
                    "there is no free ground for the first workplace and a house; move `at`, "
                    "raise `reach`, or lower `commute`"));
}

void mayor_destroy(Mayor *mayor) {
    if (mayor) {
        grid_destroy(&mayor->ground);
        ARRAY_FREE(&mayor->buildings);
        ARRAY_FREE(&mayor->commuters);
        free(mayor);
    }
}

bool mayor_step(World *world, Error *error) {
    return growth_step(world, error) && bus_lines_step(world, error) &&
           commuters_step(world, error);
}

int mayor_lost_house(const World *world) {
    for (size_t i = 0; world->mayor && i < world->mayor->buildings.count; i++) {
        if (world->mayor->buildings.items[i].ring >= mayor_rules(world)->ring) {
            return (int)i;
        }
    }
    return NONE;
}

bool mayor_allows(const World *world, const Command *command, Error *error) {
    if (mayor_lost_house(world) != NONE) {
        return FAIL(error, "the game is over");
    }
    return command->kind == &build_command || command->kind == &demolish_command ||
           command->kind == &reward_command ||
           FAIL(error, "in this game the only commands are build, demolish and reward");
}

int mayor_price(const World *world, Item item) {
    return (int)section_number(mayor_rules(world), SETTING_ROAD_PRICE + item);
}

int mayor_reward_size(const World *world, Reward reward) {
    return (int)section_number(mayor_rules(world), SETTING_REWARD_MONEY + reward);
}

static int64_t rewarded(const World *world, Reward reward) {
    return (int64_t)world->mayor->rewards[reward] * mayor_reward_size(world, reward);
}

int mayor_gifts(const World *world, Item item) {
    int64_t gifts = item == ITEM_BRIDGE       ? rewarded(world, REWARD_BRIDGES)
                    : item == ITEM_LIGHTS     ? rewarded(world, REWARD_LIGHTS)
                    : item == ITEM_ROUNDABOUT ? rewarded(world, REWARD_ROUNDABOUTS)
                    : item == ITEM_LINE       ? rewarded(world, REWARD_LINES)
                                              : 0;
    return (int)MIN(gifts, INT32_MAX);
}

int64_t mayor_patience(const World *world) {
    return mayor_rules(world)->patience + rewarded(world, REWARD_PATIENCE);
}

int64_t mayor_money(const World *world, const TownPlan *plan) {
    const Section *rules = mayor_rules(world);
    int64_t money = rules->budget + MIN(mayor_week(world), INT32_MAX) * rules->income +
                    rewarded(world, REWARD_MONEY);
    int counts[ITEMS];
    plan_count(plan, counts);
    for (Item item = 0; item < ITEMS; item++) {
        money -=
            (int64_t)mayor_price(world, item) * MAX(counts[item] - mayor_gifts(world, item), 0);
    }
    return money;
}

static bool is_on_offer(const World *world, Reward reward) {
    const Mayor *mayor = world->mayor;
    return mayor_reward_size(world, reward) > 0 &&
           (reward != REWARD_BRIDGES || grid_find(&mayor->ground, MAP_WATER, 0) != NONE) &&
           (reward != REWARD_LINES || mayor->buses != NONE);
}

/* The rewards are dealt like cards, so none stays away for long. */
bool mayor_offer(const World *world, Reward offer[2]) {
    int64_t taken = 0;
    Reward possible[REWARDS];
    uint32_t count = 0;
    for (Reward reward = 0; reward < REWARDS; reward++) {
        taken += world->mayor->rewards[reward];
        possible[count] = reward;
        count += is_on_offer(world, reward);
    }
    if (taken >= mayor_week(world) || count < 2) {
        return false;
    }
    uint32_t pairs = count / 2;
    uint64_t key = chance_key((Moment){world->now.seed, taken / pairs}, PURPOSE_REWARD);
    for (uint32_t dealt = 0; dealt < 2 * (taken % pairs + 1); dealt++) {
        uint32_t card = random_pick(chance_for(key, (int)dealt), count);
        offer[dealt % 2] = possible[card];
        possible[card] = possible[--count];
    }
    return true;
}

bool mayor_take_reward(World *world, Reward reward, Error *error) {
    Reward offer[2];
    if (!mayor_offer(world, offer)) {
        return FAIL(error, "the next reward comes with the next week");
    }
    if (reward != offer[0] && reward != offer[1]) {
        return FAIL(error, "this week's rewards are %s and %s", reward_words[offer[0]],
                    reward_words[offer[1]]);
    }
    world->mayor->rewards[reward]++;
    return true;
}

bool mayor_try_order(const World *world, const Order *order, TownPlan *plan, Error *error) {
    *plan = world->mayor->plan;
    if (order->kind == ORDER_LINE && world->mayor->buses == NONE) {
        return FAIL(error, "this game has no [buses]");
    }
    if (!plan_follow_order(plan, order, error)) {
        return false;
    }
    int64_t money = mayor_money(world, &world->mayor->plan);
    int64_t left = mayor_money(world, plan);
    return left >= 0 ||
           FAIL(error, "that costs %" PRId64 ", and you have %" PRId64, money - left, money);
}

void mayor_adopt_plan(World *world) {
    Mayor *mayor = world->mayor;
    plan_find_components(&mayor->plan, plan_has_road, mayor->components);
    if (mayor->buses == NONE) {
        return;
    }
    PointList *stops = &world->scenario.sections.items[mayor->buses].stops;
    stops->count = 0;
    for (int i = 0; i < 2 * MAX_LINES; i++) {
        const BusLine *line = &mayor->plan.lines[i / 2];
        if (line->exists) {
            stops->items[stops->count++] =
                plan_stop_cell(&mayor->plan, &world->scenario.grid, line->stops[i % 2]);
        }
    }
}

static bool put_zone(World *world, Area area, SettingId rule, const char *value, Error *error) {
    char text[100];
    Command zone;
    text_format(text, sizeof text, "zone at-%d-%d %d,%d %d,%d %s %s", area.low.x, area.low.y,
                area.low.x, area.low.y, area.high.x, area.high.y, settings[rule].name, value);
    return command_parse(text, &zone, error) && world_apply(world, &zone, error);
}

/* A junction that needs caution is a zone, and so is a priority road between two tiles' middles. */
static bool put_changed_zones(World *world, const TownPlan *old, Error *error) {
    const TownPlan *plan = &world->mayor->plan;
    bool ok = true;
    for (int i = 0; ok && i < plan_size(plan); i++) {
        Tile tile = plan->tiles[i];
        Area middle = tile_middle(plan, i);
        char limit[16];
        text_format(limit, sizeof limit, "%d",
                    tile_needs_caution(tile) * mayor_rules(world)->caution);
        ok = tile_needs_caution(tile) == tile_needs_caution(old->tiles[i]) ||
             put_zone(world, middle, SETTING_SPEED_LIMIT, limit, error);
        for (Direction way = EAST; ok && way <= SOUTH; way++) {
            Area road = {point_moved(middle.low, way, 2), point_moved(middle.high, way, TILE - 2)};
            ok = !((tile.priority ^ old->tiles[i].priority) >> way & 1) ||
                 put_zone(world, road, SETTING_PRIORITY, tile.priority >> way & 1 ? "on" : "off",
                          error);
        }
    }
    return ok;
}

/* Each change of a zone makes the buses find their routes anew. So their stops are hidden while the
 * zones change, and the routes are found once at the end. */
static bool renew_zones(World *world, const TownPlan *old, Error *error) {
    int buses = world->mayor->buses;
    if (buses == NONE) {
        return put_changed_zones(world, old, error);
    }
    int stops = world->traffic.fleets[buses].line.count;
    world->traffic.fleets[buses].line.count = 0;
    bool ok = put_changed_zones(world, old, error);
    world->traffic.fleets[buses].line.count = stops;
    return ok && traffic_renew_zones(&world->traffic, error);
}

/* Building never waits. If actors are in the way, those within an ever wider margin of the
 * changes are taken off the map, and commuters among them begin the trip again. */
static bool renew_map(World *world, Error *error) {
    const Grid *grid = &world->scenario.grid;
    Grid wanted = {0};
    bool done = false;
    bool ok = grid_copy(&wanted, &world->mayor->ground, error) &&
              plan_draw(&world->mayor->plan, &wanted, error) &&
              paint_at_once(world, &wanted, &done, error);
    for (int margin = 0; ok && !done; margin = 2 * margin + 1) {
        for (int cell = NONE; (cell = paint_next_difference(grid, &wanted, cell)) != NONE;) {
            Point at = grid_point(grid, cell);
            population_clear(world, area_grown((Area){at, at}, margin));
        }
        ok = paint_at_once(world, &wanted, &done, error);
    }
    grid_destroy(&wanted);
    return ok;
}

bool mayor_build(World *world, const Order *order, Error *error) {
    Mayor *mayor = world->mayor;
    TownPlan plan;
    if (!mayor_try_order(world, order, &plan, error)) {
        return false;
    }
    TownPlan old = mayor->plan;
    for (int i = 0; i < MAX_LINES; i++) {
        if (old.lines[i].exists && !plan.lines[i].exists) {
            bus_line_withdraw(world, &old.lines[i]);
        }
    }
    mayor->plan = plan;
    mayor_adopt_plan(world);
    return renew_map(world, error) && renew_zones(world, &old, error) &&
           commuters_find_doors(world, error);
}

void mayor_measure(const World *world, Figures *figures) {
    const Mayor *mayor = world->mayor;
    int fullest = 0;
    for (size_t i = 0; i < mayor->buildings.count; i++) {
        fullest = MAX(fullest, mayor->buildings.items[i].ring);
    }
    figures_integer(figures, "mayor_trips", mayor->trips);
    figures_integer(figures, "mayor_bus_trips", mayor->bus_trips);
    figures_integer(figures, "mayor_week", mayor_week(world) + 1);
    figures_integer(figures, "mayor_money", mayor_money(world, &mayor->plan));
    figures_number(figures, "mayor_ring", (double)fullest / mayor_rules(world)->ring);
}
