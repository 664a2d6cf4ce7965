/* The game's buildings, bridges and people. All that moves here goes by the frame, so it rewinds.
 */
#include "view/world/mayor/mayor_view.h"
#include "view/world/terrain/terrain.h"

static const float POP_FRAMES = 5;
static const float FLIGHT_FRAMES = 4; /* from a car or a bus into a building */
static const float RING_RADIUS = 2.35F;

enum { MAX_SHOWN_WAITING = 12 };

Color workplace_color(int number) {
    static const Color colors[MAX_WORKPLACES] = {0xffee6a5bU, 0xff4f96e8U, 0xff45b585U,
                                                 0xffa47be6U, 0xfff5a03cU, 0xfff28fc0U,
                                                 0xff3cc3d6U, 0xffa8795aU};
    return colors[number];
}

Color mayor_paint(const World *world, int vehicle, Color usual) {
    const Mayor *mayor = world->mayor;
    for (size_t i = 0; mayor && i < mayor->commuters.count; i++) {
        const Commuter *who = &mayor->commuters.items[i];
        if (who->vehicle == vehicle &&
            (who->activity == ACTIVITY_DRIVING || who->activity == ACTIVITY_RESTING)) {
            return workplace_color(mayor->buildings.items[who->house].color);
        }
    }
    return usual;
}

/* Each color has a sign too, for those who cannot tell colors apart. */
static void draw_sign(const Canvas *canvas, int color, float size) {
    Canvas unit = canvas_zoomed(canvas, (Vec){0, 0}, size);
    Vec middle = {0, 0};
    Vec way = vec_at_angle(color % 2 ? FULL_TURN / 8 : 0);
    if (color == 0) {
        draw_circle(&unit, middle, 0.8F, COLOR_WHITE);
    } else if (color == 1) {
        draw_triangle(&unit, (Vec){0, -0.8F}, (Vec){0.8F, 0.55F}, (Vec){-0.8F, 0.55F}, 0.1F,
                      COLOR_WHITE);
    } else if (color <= 3) {
        draw_box(&unit, (Box){middle, way, 1.4F, 1.4F, 0.15F, 0}, COLOR_WHITE);
    } else if (color == 4) {
        draw_star(&unit, middle, 1.1F, COLOR_WHITE);
    } else if (color == 5) {
        draw_outline(&unit, rect_around(middle, 1.8F, 1.8F), 0.9F, 0.4F, COLOR_WHITE);
    } else {
        draw_box(&unit, (Box){middle, way, 1.9F, 0.55F, 0.15F, 0}, COLOR_WHITE);
        draw_box(&unit, (Box){middle, way, 0.55F, 1.9F, 0.15F, 0}, COLOR_WHITE);
    }
}

/* A house or a workplace, round the canvas's 0,0. */
static void draw_building(const Canvas *canvas, int color, bool is_house) {
    Color paint = workplace_color(color);
    float side = is_house ? 2.5F : 4.6F;
    Rect roof = rect_around((Vec){0, 0}, side, side);
    draw_shadow(canvas, rect_moved(roof, 0.1F * side, 0.12F * side), 0.4F, 0.3F, COLOR_CAST_SHADOW);
    draw_rounded(canvas, roof, is_house ? 0.3F : 0.7F, color_mix(paint, COLOR_GLASS, 0.16F));
    if (is_house) {
        draw_rounded(canvas, cut_top(&roof, side / 2), 0.3F, color_mix(paint, COLOR_WHITE, 0.1F));
        draw_rounded(canvas, (Rect){roof.x, roof.y - 0.4F, side, 0.4F}, 0,
                     color_mix(paint, COLOR_WHITE, 0.1F));
    } else {
        draw_rounded(canvas, rect_inset(roof, 0.4F, 0.4F), 0.4F,
                     color_mix(paint, COLOR_WHITE, 0.1F));
    }
    draw_sign(canvas, color, is_house ? 0.5F : 1.1F);
}

/* How many frames ago something happened, as the picture has it. */
static float age_of(const World *world, int64_t frame, float phase) {
    return (float)MIN(world->now.frame - frame, 1000) + phase - 1;
}

/* From 0 to 1, and a little beyond on the way. */
static float spring(float share) {
    float rest = CLAMP(share, 0, 1) - 1;
    return 1 + rest * rest * (3.4F * rest + 2.4F);
}

/* A driveway reaches to the curb, which lies nearer at a roundabout or a turning place. */
static void draw_driveways(const Canvas *canvas, const TownPlan *plan, int tile, float width) {
    for (Direction way = EAST; way <= NORTH; way++) {
        int street = tile_beside(plan, tile, way);
        if (tile_is_street(plan, street)) {
            float length = plan->tiles[street].use == USE_ROUNDABOUT   ? TILE - 2
                           : tile_road_count(plan->tiles[street]) == 1 ? TILE - 1.22F
                                                                       : TILE - 1;
            Vec forward = direction_vec(way);
            draw_box(canvas,
                     (Box){vec_along(tile_center(plan, tile), forward, length / 2), forward, length,
                           width, 0, 0},
                     COLOR_CURB);
        }
    }
}

/* Along each edge between a road and water. */
static void draw_railings(const Canvas *canvas, const Grid *grid, Area area) {
    for (Point at = area.low; at.y <= area.high.y; at.y++) {
        for (at.x = area.low.x; at.x <= area.high.x; at.x++) {
            for (Direction way = EAST;
                 grid_is(grid, grid_cell(grid, at), TERRAIN_ROAD) && way <= NORTH; way++) {
                Vec out = direction_vec(way);
                if (grid_letter(grid, point_moved(at, way, 1)) == MAP_WATER) {
                    Box rail = {vec_along(cell_center(at), out, 0.62F), out, 0.34F, 1.6F, 0.15F, 0};
                    draw_box(canvas, rail, COLOR_PAPER);
                }
            }
        }
    }
}

static void draw_priority(const Canvas *canvas, const TownPlan *plan, int tile) {
    Vec at = tile_center(plan, tile);
    for (Direction way = EAST; way <= SOUTH; way++) {
        if (plan->tiles[tile].priority >> way & 1) {
            draw_line(canvas, vec_along(at, direction_vec(way), 1),
                      vec_along(at, direction_vec(way), TILE - 1), 0.2F, COLOR_YELLOW);
        }
    }
}

/* A stop, a roundabout's island, or the warning at a junction where all slow down. */
static void draw_use(const Canvas *canvas, const World *world, int number) {
    const TownPlan *plan = &world->mayor->plan;
    Tile tile = plan->tiles[number];
    Vec at = tile_center(plan, number);
    if (tile.use == USE_STOP) {
        Vec sign = cell_center(plan_stop_cell(plan, &world->scenario.grid, number));
        Canvas large = canvas_zoomed(canvas, vec_between(at, sign, 1.35F), 1.9F);
        draw_outline(canvas, rect_around(at, 2.9F, 2.9F), 1.45F, 0.3F, COLOR_YELLOW);
        stop_draw(&large, (Vec){0, 0}, (Vec){0, 1});
    } else if (tile.use == USE_ROUNDABOUT) {
        draw_rect(canvas, rect_around(at, 2.4F, 2.4F), COLOR_ASPHALT);
        draw_circle(canvas, at, 1.05F, COLOR_CURB);
        draw_circle(canvas, at, 0.9F, COLOR_GRASS);
    } else if (tile_needs_caution(tile) && mayor_rules(world)->caution > 0) {
        draw_outline(canvas, rect_around(at, 3.2F, 3.2F), 0.7F, 0.3F, COLOR_ORANGE);
    }
}

/* A ring is at the house, but its cause is mostly far away. */
static void draw_holdups(const Canvas *canvas, const World *world) {
    const Mayor *mayor = world->mayor;
    bool drawn[MAX_TILES] = {0};
    bool is_on = mayor && mayor_lost_house(world) == NONE; /* the end has marks of its own */
    for (size_t i = 0; is_on && i < mayor->commuters.count; i++) {
        int tile = mayor_holdup_tile(world, &mayor->commuters.items[i]);
        if (tile_is_street(&mayor->plan, tile) && !drawn[tile]) {
            drawn[tile] = true;
            draw_shadow(canvas, rect_around(tile_center(&mayor->plan, tile), TILE, TILE),
                        TILE / 2.0F, 1.5F, color_fade(COLOR_RED, 0.5F));
        }
    }
}

void mayor_draw_ground(const Canvas *canvas, const World *world, float phase) {
    const Mayor *mayor = world->mayor;
    draw_holdups(canvas, world);
    for (int tile = 0; mayor && tile < plan_size(&mayor->plan); tile++) {
        if (mayor->plan.tiles[tile].roads) {
            Area middle = tile_middle(&mayor->plan, tile);
            draw_railings(canvas, &world->scenario.grid,
                          (Area){area_grown(middle, 1).low, area_grown(middle, 2).high});
            draw_priority(canvas, &mayor->plan, tile);
            draw_use(canvas, world, tile);
        }
    }
    for (int i = 0; mayor && i < (int)mayor->buildings.count; i++) {
        const Building *building = &mayor->buildings.items[i];
        bool is_house = building_is_house(mayor, i);
        Vec at = tile_center(&mayor->plan, building->tile);
        float age = building->built == 0 ? 1000 : age_of(world, building->built - 1, phase);
        float wave = age / (3 * POP_FRAMES);
        if (wave < 1) {
            draw_circle(canvas, at, 2 + 6 * sqrtf(MAX(wave, 0)),
                        color_fade(workplace_color(building->color), 0.5F * (1 - wave)));
        }
        draw_driveways(canvas, &mayor->plan, building->tile, is_house ? 0.8F : 1.6F);
        Canvas own = canvas_zoomed(canvas, at, MAX(spring(age / POP_FRAMES), 0.01F));
        draw_building(&own, building->color, is_house);
    }
}

static void draw_person(const Canvas *canvas, Vec at, float radius, Color color) {
    draw_circle(canvas, at, radius + 0.11F, COLOR_WHITE);
    draw_circle(canvas, at, radius, color);
}

/* They hop into the building, which answers with a ring. */
static void draw_arrival(const Canvas *canvas, const World *world, const Commuter *who, float age) {
    const Building *goal = commuter_goal(world->mayor, who);
    Vec to = tile_center(&world->mayor->plan, goal->tile);
    Color color = workplace_color(goal->color);
    float share = age / FLIGHT_FRAMES;
    if (share < 1) {
        Vec at = vec_between(cell_center(grid_point(&world->scenario.grid, who->cell)), to, share);
        float hop = sinf(share * FULL_TURN / 2);
        draw_person(canvas, vec_add(at, (Vec){0, -1.3F * hop}), 0.3F + 0.2F * hop, color);
        return;
    }
    share = (age - FLIGHT_FRAMES) / (ARRIVAL_FRAMES - 1 - FLIGHT_FRAMES);
    float size = (who->homeward ? 1.4F : 2.6F) * (1 + share);
    draw_outline(canvas, rect_around(to, size, size), size / 2, 0.25F,
                 color_fade(COLOR_WHITE, 1 - share));
}

/* Round a building or a stop, from the lower left on. */
static void draw_waiting(const Canvas *canvas, const World *world, const Commuter *who,
                         uint8_t *queues) {
    const Mayor *mayor = world->mayor;
    int tile = mayor_waiting_tile(world, who);
    if (queues[tile] < MAX_SHOWN_WAITING) {
        Vec way = vec_at_angle(FULL_TURN * (0.42F - 0.055F * (float)queues[tile]++));
        draw_person(canvas, vec_along(tile_center(&mayor->plan, tile), way, 1.95F), 0.27F,
                    workplace_color(mayor->buildings.items[who->house].color));
    }
}

/* A bubble over a house from which no road leads to work. */
static void draw_cut_off_mark(const Canvas *canvas, Vec house, float beat) {
    Vec at = vec_add(house, (Vec){-1.3F, -1.9F + 0.15F * sinf(beat)});
    draw_triangle(canvas, vec_add(at, (Vec){0.6F, 0.2F}), vec_add(at, (Vec){-0.1F, 0.6F}),
                  vec_add(at, (Vec){0.7F, 1.1F}), 0.05F, COLOR_INK);
    draw_circle(canvas, at, 0.85F, COLOR_INK);
    draw_line(canvas, vec_add(at, (Vec){0, -0.42F}), vec_add(at, (Vec){0, 0.05F}), 0.24F,
              COLOR_WHITE);
    draw_circle(canvas, vec_add(at, (Vec){0, 0.43F}), 0.14F, COLOR_WHITE);
}

/* It turns green as soon as it empties again, which shows that a cure has worked. */
static void draw_ring(const Canvas *canvas, Vec at, float share, bool fills, float beat) {
    float size = 2 * RING_RADIUS + 0.9F;
    Color color = fills ? color_mix(COLOR_ORANGE, 0xffd8261cU, 1.6F * share) : COLOR_GREEN;
    if (fills && share > 0.5F) {
        draw_circle(canvas, at, RING_RADIUS + 1.5F + 0.5F * sinf(beat), color_fade(color, 0.22F));
    }
    draw_outline(canvas, rect_around(at, size, size), size / 2, 0.9F,
                 color_fade(COLOR_WHITE, 0.85F));
    draw_arc(canvas, at, RING_RADIUS, -FULL_TURN / 4, FULL_TURN * (share - 0.25F), 0.6F, color);
}

void mayor_draw_people(const Canvas *canvas, const World *world, float phase) {
    const Mayor *mayor = world->mayor;
    if (!mayor) {
        return;
    }
    float beat = ((float)(world->now.frame % 12) + phase) * FULL_TURN / 12;
    for (int i = 0; i < (int)mayor->buildings.count; i++) {
        const Building *building = &mayor->buildings.items[i];
        Vec at = tile_center(&mayor->plan, building->tile);
        if (building->ring > 0) {
            draw_ring(canvas, at, (float)building->ring / (float)mayor_rules(world)->ring,
                      mayor_is_late(world, i), beat);
        }
        if (building_is_house(mayor, i) && mayor_needs_road(world, i) &&
            world->now.frame >= building->built + ARRIVAL_FRAMES) {
            draw_cut_off_mark(canvas, at, beat);
        }
    }
    uint8_t queues[MAX_TILES] = {0};
    for (size_t i = 0; i < mayor->commuters.count; i++) {
        const Commuter *who = &mayor->commuters.items[i];
        float age = age_of(world, who->since, phase);
        if (who->activity == ACTIVITY_LEAVING || who->activity == ACTIVITY_WAITING) {
            draw_waiting(canvas, world, who, queues);
        } else if (who->activity == ACTIVITY_RESTING && age >= 0 && age < ARRIVAL_FRAMES - 1) {
            draw_arrival(canvas, world, who, age);
        }
    }
}
