/* The game's rows. Money, and what the ground allows, follow from them and the scenario. */
#include "world/mayor/mayor.h"

enum { MAX_REWARDS = 1 << 24 };

void mayor_encode(const Mayor *mayor, Encoder *encoder) {
    const TownPlan *plan = &mayor->plan;
    ENCODE(encoder, "mayor", mayor->trips, mayor->bus_trips);
    for (Reward reward = 0; reward < REWARDS; reward++) {
        if (mayor->rewards[reward] > 0) {
            ENCODE(encoder, "reward", reward, mayor->rewards[reward]);
        }
    }
    for (int i = 0; i < plan_size(plan); i++) {
        Tile tile = plan->tiles[i];
        const int64_t *lost = mayor->lost[i];
        if (tile.roads || tile.use || lost[0] || lost[1] || lost[2] || lost[3]) {
            ENCODE(encoder, "tile", i, tile.roads, tile.priority, tile.use, lost[0], lost[1],
                   lost[2], lost[3]);
        }
    }
    for (int i = 0; i < MAX_LINES; i++) {
        const BusLine *line = &plan->lines[i];
        if (line->exists) {
            ENCODE(encoder, "line", i, line->stops[0], line->stops[1], line->buses[0],
                   line->buses[1], line->buses[2], line->buses[3]);
        }
    }
    for (size_t i = 0; i < mayor->buildings.count; i++) {
        Building building = mayor->buildings.items[i];
        ENCODE(encoder, "building", building.tile, building.workplace, building.color,
               building.ring, building.built);
    }
    for (size_t i = 0; i < mayor->commuters.count; i++) {
        Commuter who = mayor->commuters.items[i];
        ENCODE(encoder, "commuter", who.house, who.activity, who.homeward, who.line, who.vehicle,
               who.cell, who.since);
    }
}

static int decode_int(Decoder *decoder, int64_t low, int64_t high) {
    return (int)decode_value(decoder, low, high);
}

static void decode_plan(Mayor *mayor, Decoder *decoder) {
    TownPlan *plan = &mayor->plan;
    for (int i = 0; i < plan_size(plan); i++) {
        plan->tiles[i].use = USE_PLAIN; /* frame 0 has buildings */
    }
    while (decode_row(decoder, "tile")) {
        int number = decode_int(decoder, 0, plan_size(plan) - 1);
        Tile *tile = &plan->tiles[number];
        tile->roads = (uint8_t)(decode_value(decoder, 0, 15) & tile->passable);
        tile->priority = (uint8_t)(decode_value(decoder, 0, 15) & tile->roads);
        tile->use = (uint8_t)decode_value(decoder, USE_PLAIN, USE_BUILDING);
        for (Holdup holdup = 0; holdup < HOLDUPS; holdup++) {
            mayor->lost[number][holdup] = decode_value(decoder, 0, LARGEST_COUNT / MAX_TILES);
        }
    }
    while (mayor->buses != NONE && decode_row(decoder, "line")) {
        BusLine *line = &plan->lines[decode_int(decoder, 0, MAX_LINES - 1)];
        line->exists = true;
        for (int end = 0; end < 2; end++) {
            line->stops[end] = decode_int(decoder, 0, plan_size(plan) - 1);
        }
        for (int bus = 0; bus < MAX_LINE_BUSES; bus++) {
            line->buses[bus] = decode_int(decoder, NONE, LAST_ID);
        }
    }
}

static bool decode_building(const World *world, Decoder *decoder) {
    Mayor *mayor = world->mayor;
    Building building = {.tile = decode_int(decoder, 0, plan_size(&mayor->plan) - 1)};
    /* The first is a workplace, and there is one tile for each at most. */
    building.workplace = decode_int(decoder, 0, (int64_t)mayor->buildings.count);
    building.color = decode_int(decoder, 0, MAX_WORKPLACES - 1);
    building.ring = decode_int(decoder, 0, mayor_rules(world)->ring);
    building.built = decode_value(decoder, 0, world->now.frame);
    decoder->failed |= mayor->plan.tiles[building.tile].use != USE_BUILDING;
    for (size_t i = 0; i < mayor->buildings.count; i++) {
        decoder->failed |= mayor->buildings.items[i].tile == building.tile;
    }
    return ARRAY_PUSH(&mayor->buildings, building);
}

static bool decode_commuter(const World *world, Decoder *decoder) {
    Mayor *mayor = world->mayor;
    Commuter who = {.house = decode_int(decoder, 0, (int64_t)mayor->buildings.count - 1)};
    who.activity = (Activity)decode_value(decoder, ACTIVITY_LEAVING, ACTIVITY_RESTING);
    who.homeward = decode_value(decoder, 0, 1);
    who.line = decode_int(decoder, 0, MAX_LINES - 1);
    who.vehicle = decode_int(decoder, 0, LAST_ID);
    who.cell = decode_int(decoder, 0, grid_size(&world->scenario.grid) - 1);
    who.since = decode_value(decoder, 0, world->now.frame);
    decoder->failed |= who.activity == ACTIVITY_RIDING && mayor->buses == NONE;
    return ARRAY_PUSH(&mayor->commuters, who);
}

bool mayor_decode(World *world, Decoder *decoder, Error *error) {
    Mayor *mayor = world->mayor;
    decode_expect(decoder, "mayor");
    mayor->trips = decode_value(decoder, 0, LARGEST_COUNT);
    mayor->bus_trips = decode_value(decoder, 0, mayor->trips);
    while (decode_row(decoder, "reward")) {
        int reward = decode_int(decoder, 0, REWARDS - 1);
        mayor->rewards[reward] = decode_int(decoder, 1, MAX_REWARDS);
    }
    decode_plan(mayor, decoder);
    mayor->buildings.count = 0;
    bool ok = true;
    while (ok && decode_row(decoder, "building")) {
        ok = decode_building(world, decoder);
    }
    while (ok && decode_row(decoder, "commuter")) {
        ok = decode_commuter(world, decoder);
    }
    mayor_adopt_plan(world);
    return ok || FAIL_NO_MEMORY(error);
}
