/* What a tap or a drag does to the plan. Each is taken for what the player most likely meant. */
#include "base/text.h"
#include "world/mayor/plan.h"

#include <string.h>

/* In tiles: how far a stop may lie from where it was asked for, and how far a drag can be taken
 * back by touching it again. */
enum { STOP_REACH = 3, BACKTRACK = 4 };
enum { SHORTEST_LINE = 3 }; /* likewise */

static const char moves[] = "eswn"; /* by Direction */
static const char *const words[] = {"road", "priority", "lights", "roundabout", "line"};

static Direction step_of(const TownPlan *plan, const Order *order, int step) {
    Direction way = EAST;
    while (way < NORTH && tile_beside(plan, order->tiles[step], way) != order->tiles[step + 1]) {
        way++;
    }
    return way;
}

/* Both of its tiles know of a road. */
static void set_road(TownPlan *plan, int tile, Direction way, bool exists, bool has_priority) {
    for (int end = 0; end < 2; end++) {
        Tile *at = &plan->tiles[tile];
        at->roads = (uint8_t)((at->roads & ~(1 << way)) | exists << way);
        at->priority = (uint8_t)((at->priority & ~(1 << way)) | has_priority << way);
        tile = tile_beside(plan, tile, way);
        way = direction_opposite(way);
    }
}

static bool has_priority(const TownPlan *plan, int tile, Direction way) {
    return plan->tiles[tile].priority >> way & 1;
}

static void clear_roads(TownPlan *plan, int tile) {
    for (Direction way = EAST; way <= NORTH; way++) {
        if (plan_has_road(plan, tile, way)) {
            set_road(plan, tile, way, false, false);
        }
    }
}

/* Going over a priority road again makes it a plain one. */
static void lay_roads(TownPlan *plan, const Order *order) {
    bool lifts = true;
    for (int pass = 0; pass < 2; pass++) {
        for (int i = 0; i + 1 < order->count; i++) {
            int tile = order->tiles[i];
            Direction way = step_of(plan, order, i);
            if (plan_allows_road(plan, tile, way) && pass == 0) {
                lifts &= has_priority(plan, tile, way);
            } else if (plan_allows_road(plan, tile, way)) {
                set_road(plan, tile, way, true,
                         order->kind == ORDER_PRIORITY ? !lifts : has_priority(plan, tile, way));
            }
        }
    }
}

/* A drag along roads takes just those. Any other takes from each tile what is on top. */
static void demolish(TownPlan *plan, const Order *order) {
    bool follows_road = false;
    for (int i = 0; i + 1 < order->count; i++) {
        Direction way = step_of(plan, order, i);
        if (plan_has_road(plan, order->tiles[i], way)) {
            set_road(plan, order->tiles[i], way, false, false);
            follows_road = true;
        }
    }
    for (int i = 0; !follows_road && i < order->count; i++) {
        Tile *tile = &plan->tiles[order->tiles[i]];
        if (tile->use != USE_PLAIN && tile->use != USE_BUILDING) {
            tile->use = USE_PLAIN;
        } else {
            clear_roads(plan, order->tiles[i]);
        }
    }
}

static bool control_junction(TownPlan *plan, int number, TileUse use, Error *error) {
    Tile *tile = &plan->tiles[number];
    if (tile_road_count(*tile) < 3) {
        return FAIL(error, "this goes where three or four roads meet");
    }
    for (Direction way = EAST; use == USE_ROUNDABOUT && way <= NORTH; way++) {
        if (plan_has_road(plan, number, way) &&
            plan->tiles[tile_beside(plan, number, way)].use == USE_ROUNDABOUT) {
            return FAIL(error, "there is no room for two roundabouts side by side");
        }
    }
    tile->use = (uint8_t)(tile->use == use ? USE_PLAIN : use);
    return true;
}

/* A tile for a stop, and the way from there to its street. */
typedef struct StopSite {
    int tile; /* NONE if there is none */
    Direction way;
    int cost;
} StopSite;

/* Buses have to turn round at a stop. So it takes the nearest end of a street in that component of
 * the roads, or a vacant tile beside one; best where that makes no junction. */
static StopSite find_stop_site(const TownPlan *plan, int wanted, const int16_t *components,
                               int component) {
    StopSite best = {NONE, EAST, 4 * (STOP_REACH + 1) * (STOP_REACH + 1)};
    Point goal = tile_point(plan, wanted);
    for (int tile = 0; tile < plan_size(plan); tile++) {
        Tile site = plan->tiles[tile];
        Point at = tile_point(plan, tile);
        int square = (at.x - goal.x) * (at.x - goal.x) + (at.y - goal.y) * (at.y - goal.y);
        for (Direction way = EAST; way <= NORTH; way++) {
            int street = tile_beside(plan, tile, way);
            if ((tile_is_vacant(site) || site.roads == 1 << way) &&
                plan_allows_road(plan, tile, way) && components[street] == component) {
                int cost = 4 * square + (site.roads ? 0 : tile_road_count(plan->tiles[street]));
                best = cost < best.cost ? (StopSite){tile, way, cost} : best;
            }
        }
    }
    return best;
}

/* The component of the roads that has the best sites near both ends, or NONE. */
static int find_component_for_line(const TownPlan *plan, const int ends[2],
                                   const int16_t *components) {
    int best = NONE;
    int least = INT32_MAX;
    for (int component = 0; component < plan_size(plan); component++) {
        if (components[component] != component) {
            continue;
        }
        StopSite first = find_stop_site(plan, ends[0], components, component);
        StopSite second = find_stop_site(plan, ends[1], components, component);
        if (first.tile != NONE && second.tile != NONE &&
            tile_distance(plan, first.tile, second.tile) > 1 && first.cost + second.cost < least) {
            least = first.cost + second.cost;
            best = component;
        }
    }
    return best;
}

static bool open_line(TownPlan *plan, const Order *order, Error *error) {
    BusLine *line = plan->lines;
    while (line < plan->lines + MAX_LINES && line->exists) {
        line++;
    }
    if (line == plan->lines + MAX_LINES) {
        return FAIL(error, "a town can have up to %d bus lines", MAX_LINES);
    }
    int ends[] = {order->tiles[0], order->tiles[order->count - 1]};
    if (tile_distance(plan, ends[0], ends[1]) < SHORTEST_LINE) {
        return FAIL(error, "drag a bus line from some houses to their workplace");
    }
    int16_t components[MAX_TILES];
    plan_find_components(plan, plan_has_road, components);
    int component = find_component_for_line(plan, ends, components);
    if (component == NONE) {
        return FAIL(
            error,
            "a bus line needs a road between its ends, and free ground beside it for both stops");
    }
    *line = (BusLine){.exists = true};
    for (int bus = 0; bus < MAX_LINE_BUSES; bus++) {
        line->buses[bus] = NONE;
    }
    StopSite sites[] = {find_stop_site(plan, ends[0], components, component),
                        find_stop_site(plan, ends[1], components, component)};
    for (int end = 0; end < 2; end++) {
        StopSite site = sites[end];
        set_road(plan, site.tile, site.way, true, has_priority(plan, site.tile, site.way));
        plan->tiles[site.tile].use = USE_STOP;
        line->stops[end] = site.tile;
    }
    return true;
}

/* Takes away the lines that were cut or have lost a stop, and what has lost its junction. */
static void tidy(TownPlan *plan) {
    int16_t components[MAX_TILES];
    plan_find_components(plan, plan_has_road, components);
    for (BusLine *line = plan->lines; line < plan->lines + MAX_LINES; line++) {
        Tile *first = &plan->tiles[line->stops[0]];
        Tile *second = &plan->tiles[line->stops[1]];
        if (line->exists && (first->use != USE_STOP || second->use != USE_STOP || !first->roads ||
                             components[line->stops[0]] != components[line->stops[1]])) {
            first->use = second->use = USE_PLAIN;
            *line = (BusLine){0};
        }
    }
    for (Tile *tile = plan->tiles; tile < plan->tiles + plan_size(plan); tile++) {
        if (tile->use < USE_STOP && tile_road_count(*tile) < 3) {
            tile->use = USE_PLAIN;
        }
    }
}

bool plan_follow_order(TownPlan *plan, const Order *order, Error *error) {
    switch (order->kind) {
    case ORDER_ROAD:
    case ORDER_PRIORITY:
        lay_roads(plan, order);
        break;
    case ORDER_LIGHTS:
    case ORDER_ROUNDABOUT:
        return control_junction(plan, order->tiles[order->count - 1],
                                order->kind == ORDER_LIGHTS ? USE_LIGHTS : USE_ROUNDABOUT, error);
    case ORDER_LINE:
        return open_line(plan, order, error);
    case ORDER_DEMOLISH:
        demolish(plan, order);
        tidy(plan);
        break;
    case ORDER_KINDS:
        break;
    }
    return true;
}

/* A road may begin on a building, and leave it to any side. */
static bool may_step(const Order *order, const TownPlan *plan, int tile, Direction way) {
    int next = tile_beside(plan, tile, way);
    return next != NONE &&
           (order->kind > ORDER_PRIORITY || plan_allows_road(plan, tile, way) ||
            (plan->tiles[tile].use >= USE_STOP && plan->tiles[next].use < USE_STOP));
}

void order_extend(Order *order, const TownPlan *plan, int tile) {
    for (int i = MAX(order->count - BACKTRACK, 0); i < order->count; i++) {
        if (order->tiles[i] == tile) {
            order->count = i + 1;
            return;
        }
    }
    /* A breadth-first search from the order's end. Of the shortest ways it takes the driest. */
    int16_t queue[MAX_TILES] = {(int16_t)order->tiles[order->count - 1]};
    int16_t previous[MAX_TILES];
    int16_t steps[MAX_TILES] = {0};
    uint8_t bridges[MAX_TILES] = {0};
    int nearest = queue[0];
    steps[nearest] = 1;
    for (int done = 0, count = 1; done < count; done++) {
        int at = queue[done];
        nearest = tile_distance(plan, at, tile) < tile_distance(plan, nearest, tile) ? at : nearest;
        for (Direction way = EAST; order->count + steps[at] <= MAX_ORDER && way <= NORTH; way++) {
            int next = tile_beside(plan, at, way);
            int wet = bridges[at] + (plan->tiles[at].wet >> way & 1);
            if (!may_step(order, plan, at, way) ||
                (steps[next] > 0 && (steps[next] <= steps[at] || bridges[next] <= wet))) {
                continue;
            }
            if (steps[next] == 0) {
                queue[count++] = (int16_t)next;
            }
            steps[next] = (int16_t)(steps[at] + 1);
            previous[next] = (int16_t)at;
            bridges[next] = (uint8_t)wet;
        }
    }
    int last = order->count - 1;
    order->count = last + steps[nearest];
    for (int i = order->count - 1; i > last; i--, nearest = previous[nearest]) {
        order->tiles[i] = nearest;
    }
}

char *order_print(const Order *order, const TownPlan *plan, char *text, size_t size) {
    char steps[MAX_ORDER + 1] = "";
    for (int i = 0; i + 1 < order->count; i++) {
        steps[0] = ' ';
        steps[i + 1] = moves[step_of(plan, order, i)];
    }
    Point at = tile_middle(plan, order->tiles[0]).low;
    return order->kind == ORDER_DEMOLISH
               ? text_format(text, size, "demolish %d,%d%s", at.x, at.y, steps)
               : text_format(text, size, "build %s %d,%d%s", words[order->kind], at.x, at.y, steps);
}

/* ORDER_DEMOLISH if the word is none of the others'. */
static OrderKind find_kind(const char *word) {
    OrderKind kind = 0;
    while (kind < ORDER_DEMOLISH && !text_same(word, words[kind])) {
        kind++;
    }
    return kind;
}

bool order_check_form(const Command *command, Error *error) {
    return ((command->kind == &demolish_command || find_kind(command->from) != ORDER_DEMOLISH) &&
            !command->value[strspn(command->value, moves)]) ||
           FAIL(error, "%p", PHRASE(command->kind->usage));
}

/* A step over the edge is left out. */
Order order_from_command(const Command *command, const TownPlan *plan) {
    Order order = {find_kind(command->from), 1, {tile_at(plan, command->at)}};
    for (const char *move = command->value; *move; move++) {
        int next = tile_beside(plan, order.tiles[order.count - 1],
                               (Direction)(strchr(moves, *move) - moves));
        if (next != NONE) {
            order.tiles[order.count++] = next;
        }
    }
    return order;
}
