/* Shows on the map what letting go would build, and at what price. */
#include "base/text.h"
#include "view/world/challenge_view.h"
#include "view/world/mayor/mayor_view.h"
#include "view/world/terrain/terrain.h"

#include <inttypes.h>

static Rect tile_rect(const TownPlan *plan, int tile, int margin) {
    float side = (float)(TILE * (1 + 2 * margin));
    return rect_around(tile_center(plan, tile), side, side);
}

static void draw_dots(const Canvas *cells, const TownPlan *plan) {
    for (int tile = 0; tile < plan_size(plan); tile++) {
        if (!plan->tiles[tile].roads && plan->tiles[tile].use == USE_PLAIN) {
            draw_circle(cells, tile_center(plan, tile), 0.2F, color_fade(COLOR_INK, 0.2F));
        }
    }
}

/* Until the first road is there, an arrow points from the first house to its workplace. */
static void suggest_road(const Canvas *cells, const Mayor *mayor) {
    int counts[ITEMS];
    plan_count(&mayor->plan, counts);
    if (mayor->buildings.count < 2 || counts[ITEM_ROAD] > 0) {
        return;
    }
    const Building *house = &mayor->buildings.items[1];
    Vec from = tile_center(&mayor->plan, house->tile);
    Vec to = tile_center(&mayor->plan, mayor->buildings.items[house->workplace].tile);
    Vec forward = vec_unit(vec_sub(to, from));
    Color color = color_fade(workplace_color(house->color), 0.7F);
    int last = (int)vec_length(vec_sub(to, from)) - TILE;
    for (int dot = TILE / 2 + 1; dot <= last; dot++) {
        draw_circle(cells, vec_along(from, forward, (float)dot), 0.2F, color);
    }
    draw_chevron(cells, vec_along(from, forward, (float)last + 1.3F), forward, 0.6F, 0.3F, color);
}

/* Those that slow cars down stand out. */
static void mark_junctions(const Canvas *cells, const TownPlan *plan) {
    for (int tile = 0; tile < plan_size(plan); tile++) {
        if (tile_road_count(plan->tiles[tile]) > 2) {
            bool is_slow = tile_needs_caution(plan->tiles[tile]);
            draw_outline(cells, tile_rect(plan, tile, 0), TILE, is_slow ? 0.45F : 0.22F,
                         is_slow ? COLOR_ORANGE : color_fade(COLOR_ACCENT, 0.5F));
        }
    }
}

static bool takes_line(const World *world, int building, const BusLine *line) {
    const Building *all = world->mayor->buildings.items;
    return building_is_house(world->mayor, building) &&
           mayor_boarding_end(world, line, all[building].tile, all[all[building].workplace].tile) !=
               NONE;
}

/* The line that letting go would open, or NULL. */
static const BusLine *quoted_line(const World *world, const Quote *quote) {
    for (int i = 0; quote->affordable > 0 && i < MAX_LINES; i++) {
        if (quote->plan.lines[i].exists && !world->mayor->plan.lines[i].exists) {
            return &quote->plan.lines[i];
        }
    }
    return NULL;
}

static bool is_useless(const World *world, const BusLine *line) {
    bool useless = line;
    for (int i = 0; useless && i < (int)world->mayor->buildings.count; i++) {
        useless = !takes_line(world, i, line);
    }
    return useless;
}

/* The ground that its stops serve, and a mark on each house whose people would take it. */
static void draw_bus_line(const Canvas *cells, const World *world, const BusLine *line,
                          Color color) {
    const Mayor *mayor = world->mayor;
    Vec ends[2];
    for (int end = 0; end < 2; end++) {
        Rect reach = tile_rect(&mayor->plan, line->stops[end], mayor_rules(world)->walk);
        ends[end] = rect_center(reach);
        draw_rounded(cells, reach, 2, color_fade(color, 0.1F));
        draw_outline(cells, reach, 2, 0.15F, color_fade(color, 0.6F));
        draw_circle(cells, ends[end], 1.1F, color);
    }
    draw_line(cells, ends[0], ends[1], 0.35F, color);
    for (int i = 0; i < (int)mayor->buildings.count; i++) {
        if (takes_line(world, i, line)) {
            Vec house = tile_center(&mayor->plan, mayor->buildings.items[i].tile);
            draw_outline(cells, rect_around(house, 3.7F, 3.7F), 0.8F, 0.4F, color);
        }
    }
}

/* All that differs between the plan and the quote's. */
static void draw_changes(const Canvas *cells, const World *world, const Quote *quote) {
    const TownPlan *plan = &world->mayor->plan;
    Color color = quote->order.kind == ORDER_DEMOLISH ? COLOR_RED : COLOR_ACCENT;
    for (int tile = 0; tile < plan_size(plan); tile++) {
        Tile now = plan->tiles[tile];
        Tile then = quote->plan.tiles[tile];
        Vec at = tile_center(plan, tile);
        for (Direction way = EAST; way <= SOUTH; way++) {
            if (((now.roads ^ then.roads) | (now.priority ^ then.priority)) >> way & 1) {
                draw_line(cells, at, vec_along(at, direction_vec(way), TILE), 2,
                          color_mix(color, COLOR_GROUND, 0.25F));
            }
        }
        if (now.use != then.use) {
            draw_circle(cells, at, 2.4F,
                        color_fade(then.use == USE_PLAIN ? COLOR_RED : color, 0.5F));
        }
    }
    const BusLine *line = quoted_line(world, quote);
    if (line) {
        draw_bus_line(cells, world, line, COLOR_ACCENT);
    }
}

static void draw_price(Ui *ui, const Camera *camera, const World *world, const Quote *quote,
                       bool is_dragging) {
    char text[MESSAGE_SIZE];
    if (quote->affordable == 0 && is_dragging) {
        challenge_draw_price(ui, camera, tr_message(&quote->refusal.message), COLOR_INK);
    } else if (quote->affordable > 0 && quote->affordable < quote->order.count) {
        challenge_draw_price(ui, camera, tr("Not enough money for all of it"), COLOR_RED);
    } else if (is_useless(world, quoted_line(world, quote))) {
        challenge_draw_price(ui, camera, tr("Nobody would take this line"), COLOR_RED);
    } else if (quote->affordable > 0 && quote->cost != 0) {
        challenge_draw_price(ui, camera,
                             text_format(text, sizeof text, "%s%" PRId64,
                                         quote->cost < 0 ? "+" : "−",
                                         MAX(quote->cost, -quote->cost)),
                             quote->cost < 0 ? COLOR_GREEN : COLOR_INK);
    }
}

void mayor_draw_quote(Ui *ui, const Camera *camera, const World *world, const Quote *quote,
                      bool is_dragging) {
    const TownPlan *plan = &world->mayor->plan;
    const Order *order = &quote->order;
    Canvas cells = camera_canvas(camera, &ui->canvas);
    if (order->kind == ORDER_LIGHTS || order->kind == ORDER_ROUNDABOUT) {
        mark_junctions(&cells, plan);
    } else if (is_dragging && order->kind <= ORDER_PRIORITY) {
        draw_dots(&cells, plan);
    } else if (world->now.frame < mayor_rules(world)->week) {
        suggest_road(&cells, world->mayor);
    }
    for (int i = 0; order->kind == ORDER_LINE && i < MAX_LINES; i++) {
        if (plan->lines[i].exists) {
            draw_bus_line(&cells, world, &plan->lines[i],
                          color_mix(COLOR_YELLOW, COLOR_ORANGE, 0.4F));
        }
    }
    if (order->count == 0) {
        return;
    }
    for (int i = MAX(quote->affordable, 1); order->kind <= ORDER_PRIORITY && i < order->count;
         i++) {
        draw_line(&cells, tile_center(plan, order->tiles[i - 1]),
                  tile_center(plan, order->tiles[i]), 0.7F, COLOR_RED);
    }
    if (quote->affordable > 0) {
        draw_changes(&cells, world, quote);
    } else if (order->kind == ORDER_LINE) {
        draw_line(&cells, tile_center(plan, order->tiles[0]),
                  tile_center(plan, order->tiles[order->count - 1]), 0.35F, COLOR_FAINT);
    }
    draw_outline(&cells, rect_inset(tile_rect(plan, order->tiles[order->count - 1], 0), 0.4F, 0.4F),
                 1, 0.18F,
                 color_fade(order->kind == ORDER_DEMOLISH ? COLOR_RED : COLOR_ACCENT, 0.8F));
    draw_price(ui, camera, world, quote, is_dragging);
}
