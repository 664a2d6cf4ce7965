#include "players.h"

#include "base/heap.h"
#include "base/text.h"
#include "run/models/world.h"
#include "world/mayor/mayor.h"

/* In frames: how often a player looks at the town, and how often at its traffic. */
enum { GLANCE = 10, REVIEW = 60 };
enum { RESERVE = 14 };      /* money that is kept for joining new houses */
enum { WORTH_A_CURE = 40 }; /* frames lost at a junction between two reviews */
enum { WORTH_A_LINE = 3 };  /* houses */
enum { RING_ROAD_WEEK = 4 };

typedef struct Player {
    Simulation *game;
    const World *world;
    const TownPlan *plan;
    unsigned skills;
    int64_t lost[MAX_TILES]; /* in traffic, as of the last review */
    int ring_sides;          /* that are built */
} Player;

/* Tells whether the order was possible, and has left so much money. */
static bool give(Player *player, const Order *order, int reserve) {
    TownPlan after;
    Error refusal;
    char command[2 * MAX_ORDER];
    return mayor_try_order(player->world, order, &after, &refusal) &&
           mayor_money(player->world, &after) >=
               MIN(reserve, mayor_money(player->world, player->plan)) &&
           simulation_apply(player->game, order_print(order, player->plan, command, sizeof command),
                            &refusal);
}

/* Dijkstra's search from beside one tile to beside another. A step costs ten times its price, and
 * `toll` more. The order is empty if there is no way. */
static Order find_road(const Player *player, int from, int to, int toll, int near) {
    const TownPlan *plan = player->plan;
    int costs[MAX_TILES];
    int previous[MAX_TILES];
    Heap open = {0};
    bool ok = true;
    for (int tile = 0; tile < plan_size(plan); tile++) {
        bool starts = tile_distance(plan, tile, to) <= near && plan->tiles[tile].use < USE_STOP;
        costs[tile] = starts ? 0 : INT32_MAX;
        previous[tile] = NONE;
        ok = ok && (!starts || heap_push(&open, 0, tile));
    }
    int found = NONE;
    while (ok && found == NONE && open.count > 0) {
        int tile = heap_pop(&open).item;
        found = tile_distance(plan, tile, from) <= near ? tile : NONE;
        for (Direction way = EAST; ok && way <= NORTH; way++) {
            int next = tile_beside(plan, tile, way);
            Item item = plan->tiles[tile].wet >> way & 1 ? ITEM_BRIDGE : ITEM_ROAD;
            int cost = costs[tile] + toll +
                       (plan_has_road(plan, tile, way) ? 0 : 10 * mayor_price(player->world, item));
            if (next != NONE && plan_allows_road(plan, tile, way) && cost < costs[next]) {
                costs[next] = cost;
                previous[next] = tile;
                ok = heap_push(&open, cost, next);
            }
        }
    }
    ARRAY_FREE(&open);
    Order order = {.kind = ORDER_ROAD};
    for (; found != NONE && order.count < MAX_ORDER; found = previous[found]) {
        order.tiles[order.count++] = found;
    }
    return order;
}

static bool build_road(Player *player, int from, int to, int toll, int near, int reserve) {
    Order order = find_road(player, from, to, toll, near);
    return order.count > 1 && give(player, &order, reserve);
}

static void join_houses(Player *player) {
    const Mayor *mayor = player->world->mayor;
    for (int i = 0; i < (int)mayor->buildings.count; i++) {
        int house = mayor->buildings.items[i].tile;
        int work = mayor->buildings.items[mayor->buildings.items[i].workplace].tile;
        if (building_is_house(mayor, i) && !mayor_is_connected(mayor, i) &&
            !(player->skills & DIRECT && build_road(player, house, work, 30, 1, RESERVE))) {
            build_road(player, house, work, 1, 1, 0);
        }
    }
}

static void cure_worst_junction(Player *player) {
    int worst = NONE;
    int64_t most = WORTH_A_CURE;
    for (int tile = 0; tile < plan_size(player->plan); tile++) {
        int64_t lost = player->world->mayor->lost[tile][HOLDUP_TRAFFIC];
        Tile at = player->plan->tiles[tile];
        if (tile_needs_caution(at) && lost - player->lost[tile] > most) {
            most = lost - player->lost[tile];
            worst = tile;
        }
        player->lost[tile] = lost;
    }
    if (worst == NONE) {
        return;
    }
    Direction way = (player->plan->tiles[worst].roads & 5) == 5 ? EAST : SOUTH;
    const struct {
        unsigned skill;
        Order order;
    } cures[] = {
        {ROUNDABOUTS, {ORDER_ROUNDABOUT, 1, {worst}}},
        {LIGHTS, {ORDER_LIGHTS, 1, {worst}}},
        {PRIORITY,
         {ORDER_PRIORITY,
          3,
          {tile_beside(player->plan, worst, way), worst,
           tile_beside(player->plan, worst, direction_turned(way, TURN_BACK))}}},
    };
    bool done = false;
    for (size_t i = 0; !done && i < COUNT_OF(cures); i++) {
        done = player->skills & cures[i].skill && give(player, &cures[i].order, RESERVE);
    }
}

static int count_served(const World *world, const TownPlan *plan) {
    const Mayor *mayor = world->mayor;
    int count = 0;
    for (int i = 0; i < (int)mayor->buildings.count; i++) {
        const Building *house = &mayor->buildings.items[i];
        bool served = false;
        for (int line = 0; building_is_house(mayor, i) && line < MAX_LINES; line++) {
            served |= mayor_boarding_end(world, &plan->lines[line], house->tile,
                                         mayor->buildings.items[house->workplace].tile) != NONE;
        }
        count += served;
    }
    return count;
}

/* Tries a line from each house to its workplace, and takes the one that serves most new houses. */
static void open_best_line(Player *player) {
    const Mayor *mayor = player->world->mayor;
    Order best = {0};
    int most = count_served(player->world, player->plan) + WORTH_A_LINE - 1;
    for (size_t i = 0; i < mayor->buildings.count; i++) {
        const Building *house = &mayor->buildings.items[i];
        Order order = {ORDER_LINE, 1, {house->tile}};
        TownPlan after;
        order_extend(&order, player->plan, mayor->buildings.items[house->workplace].tile);
        if (mayor_try_order(player->world, &order, &after, &(Error){0}) &&
            count_served(player->world, &after) > most) {
            most = count_served(player->world, &after);
            best = order;
        }
    }
    if (best.count > 0) {
        give(player, &best, RESERVE);
    }
}

/* One side at a time, between the corners of a box that holds most of the town. */
static void extend_ring_road(Player *player) {
    const TownPlan *plan = player->plan;
    int corners[2];
    for (int i = 0; i < 2; i++) {
        int corner = (player->ring_sides + i) % 4;
        int column =
            corner == 1 || corner == 2 ? plan->columns - 1 - plan->columns / 5 : plan->columns / 5;
        int row = corner >= 2 ? plan->rows - 1 - plan->rows / 5 : plan->rows / 5;
        corners[i] = row * plan->columns + column;
        for (Direction way = EAST; way <= NORTH && plan->tiles[corners[i]].use >= USE_STOP; way++) {
            corners[i] = tile_beside(plan, row * plan->columns + column, way);
        }
    }
    if (player->ring_sides < 4 && mayor_week(player->world) >= RING_ROAD_WEEK) {
        player->ring_sides += build_road(player, corners[0], corners[1], 30, 0, RESERVE);
    }
}

static int worth(const Player *player, Reward reward) {
    static const unsigned needs[REWARDS] = {
        [REWARD_LIGHTS] = LIGHTS, [REWARD_ROUNDABOUTS] = ROUNDABOUTS, [REWARD_LINES] = BUSES};
    static const int worths[REWARDS] = {
        [REWARD_MONEY] = 4,       [REWARD_BRIDGES] = 2, [REWARD_LIGHTS] = 3,
        [REWARD_ROUNDABOUTS] = 3, [REWARD_LINES] = 5,   [REWARD_PATIENCE] = 1};
    return (player->skills & needs[reward]) == needs[reward] ? worths[reward] : 0;
}

static bool take_reward(Player *player, Error *error) {
    Reward offer[2];
    char command[32];
    return !mayor_offer(player->world, offer) ||
           simulation_apply(
               player->game,
               text_format(command, sizeof command, "reward %s",
                           reward_words[offer[worth(player, offer[1]) > worth(player, offer[0])]]),
               error);
}

bool play_mayor(Simulation *game, unsigned skills, int64_t last_frame, Error *error) {
    const World *world = &((const WorldState *)game->state)->world;
    Player player = {game, world, &world->mayor->plan, skills, {0}, 0};
    bool ok = true;
    while (ok && game->frame < last_frame && simulation_can_step(game)) {
        if (skills && game->frame % GLANCE == 0) {
            ok = take_reward(&player, error);
            join_houses(&player);
        }
        if (game->frame % REVIEW == 0) {
            cure_worst_junction(&player);
            if (skills & BUSES) {
                open_best_line(&player);
            }
            if (skills & RING_ROAD) {
                extend_ring_road(&player);
            }
        }
        ok = ok && simulation_step(game, error);
    }
    return ok;
}
