/* Asphalt, curbs and lines, layer by layer from the tunnels to the highest bridge. */
#include "view/world/streetmap/drawing.h"

#include "view/world/places.h"
#include "view/world/terrain/signs.h"

static const float CURB_WIDTH = 0.07F;
static const float RAILING_WIDTH = 0.14F;
static const float LINE_WIDTH = 0.04F;

/* Cells smaller than this many pixels have no room for lines on the road. */
static const float MARKED_CELL = 7.5F;

/* By RoadClass. From afar a street is a line of so many pixels. */
static const struct {
    Color color;
    float pixels;
} looks[ROAD_CLASSES] = {
    {0xff8d929eU, 0.8F},   {0xff858b99U, 1.1F}, {0xff78808fU, 1.3F}, {0xff6e7688U, 2.0F},
    {COLOR_ASPHALT, 2.5F}, {0xff60687bU, 3.0F}, {0xff586074U, 3.0F}, {0xff586074U, 3.0F},
};

typedef struct Painter {
    const Canvas *canvas;
    const Atlas *atlas;
    const World *world;
    const StreetMap *map;
    int layer;
} Painter;

/* All tunnels are one layer. */
static bool is_on_layer(const Painter *painter, size_t street) {
    return MAX(painter->map->streets.items[street].layer, -1) == painter->layer;
}

static bool may_show(const Painter *painter, int number) {
    const DrawnStreet *street = &painter->atlas->streets.items[number];
    return is_on_layer(painter, (size_t)number) &&
           curve_shows(&street->curve, painter->canvas, street->width + 2);
}

/* Moves on to the next street of the layer that may show. Start with -1. */
static bool next_street(const Painter *painter, int *number) {
    while (++*number < (int)painter->map->streets.count) {
        if (may_show(painter, *number)) {
            return true;
        }
    }
    return false;
}

/* Only a limit below the street's own shows. */
static Color color_under(StreetInfo rules, const Street *street) {
    rules.limit = rules.limit < street->limit - 1 ? rules.limit : 0;
    return asphalt_color(rules, looks[street->class].color);
}

/* One that nobody can use is paler. */
static Color street_color(const Painter *painter, int number) {
    const Street *street = &painter->map->streets.items[number];
    StreetState state = query_street_state(painter->world, number);
    Color color = color_under(state.rules, street);
    return state.driven ? color : color_mix(color, COLOR_CURB, 0.4F);
}

/* Its round ends stop short, where the way itself covers them. */
void bridge_draw(const Canvas *canvas, const Curve *curve, float width, bool shadow) {
    width += 2 * RAILING_WIDTH;
    float end = MIN(width / 2, curve_length(curve) * 0.49F);
    if (!shadow) {
        draw_curve(canvas, curve, (LineStyle){.width = width, .from = end, .end = end}, COLOR_WALL);
        draw_curve(canvas, curve, (LineStyle){.width = width - 0.07F, .from = end, .end = end},
                   COLOR_PAPER);
        return;
    }
    /* As an area, since a line's pieces would darken each other. */
    enum { SAMPLES = 32 };
    Vec outline[2 * SAMPLES];
    for (int i = 0; i < SAMPLES; i++) {
        float distance = curve_length(curve) * (float)i / (SAMPLES - 1);
        float height = MIN(MIN(distance, curve_length(curve) - distance) + 0.2F, 1);
        Vec fall = {0.26F * height, 0.34F * height};
        outline[i] = vec_add(curve_point(curve, distance, width / 2), fall);
        outline[2 * SAMPLES - 1 - i] = vec_add(curve_point(curve, distance, -width / 2), fall);
    }
    Curve ring = curve_through(outline, (float[2 * SAMPLES]){0}, 2 * SAMPLES);
    draw_area(canvas, &ring, 1, COLOR_CAST_SHADOW);
}

static void draw_corners(const Painter *painter, bool curbs) {
    for (size_t i = 0; i < painter->atlas->corners.count; i++) {
        const StreetCorner *corner = &painter->atlas->corners.items[i];
        if (is_on_layer(painter, (size_t)corner->street)) {
            draw_curve(painter->canvas, &corner->curve,
                       (LineStyle){.width = LANE_WIDTH + (curbs ? 2 * CURB_WIDTH : 0)},
                       curbs ? COLOR_CURB : street_color(painter, corner->street));
        }
    }
}

static void draw_arrows(const Canvas *canvas, const DrawnStreet *drawn, const Street *street,
                        Color color) {
    const float spacing = 7;
    float length = curve_length(&drawn->curve) - drawn->setbacks[0] - drawn->setbacks[1];
    int arrows = (int)(length / spacing + 0.8F);
    int lanes = street->lanes + street->back;
    for (int i = 0; i < arrows * lanes; i++) {
        div_t place = div(i, lanes);
        float distance = drawn->setbacks[0] + length * ((float)place.quot + 0.5F) / (float)arrows;
        Vec at = curve_point(&drawn->curve, distance,
                             LANE_WIDTH * ((float)place.rem + 0.5F) - drawn->width / 2);
        Vec forward = vec_along((Vec){0, 0}, curve_forward(&drawn->curve, distance, 0.3F),
                                street->lanes ? 1 : -1);
        Vec tip = vec_along(at, forward, 0.25F);
        float width = MAX(0.055F, 0.9F / canvas->scale);
        draw_line(canvas, vec_along(at, forward, -0.25F), tip, width, color);
        draw_chevron(canvas, tip, forward, 0.13F, width, color);
    }
}

/* Long dashes, or on a wide street a solid line, part the two directions. */
static void draw_markings(const Painter *painter, int number) {
    const Street *street = &painter->map->streets.items[number];
    const DrawnStreet *drawn = &painter->atlas->streets.items[number];
    int lanes = street->lanes + street->back;
    int middle = painter->world->scenario.grid.keeps_left ? street->lanes : street->back;
    Color color = color_mix(street_color(painter, number), COLOR_MARKING,
                            street->class > ROAD_RESIDENTIAL ? 0.9F : 0.5F);
    for (int i = 1; i < lanes && street->class >= ROAD_RESIDENTIAL; i++) {
        float dash = i != middle ? 0.22F : lanes > 2 ? 0 : 0.4F;
        draw_curve(painter->canvas, &drawn->curve,
                   (LineStyle){LINE_WIDTH, LANE_WIDTH * (float)i - drawn->width / 2,
                               drawn->setbacks[0], drawn->setbacks[1], dash, 0.5F},
                   color);
    }
    if (!street->lanes || !street->back) {
        draw_arrows(painter->canvas, drawn, street,
                    color_mix(street_color(painter, number), COLOR_MARKING, 0.6F));
    }
}

/* Red and white along a closed street, which shows from any distance. */
static void draw_tape(const Canvas *canvas, const DrawnStreet *street) {
    LineStyle tape = {
        MAX(0.12F, 2.6F / canvas->scale), 0, street->setbacks[0], street->setbacks[1], 0, 0};
    draw_curve(canvas, &street->curve, tape, COLOR_WHITE);
    tape.dash = 1.5F * tape.width;
    tape.gap = 2.5F * tape.width;
    draw_curve(canvas, &street->curve, tape, COLOR_RED);
}

/* A zone with an area may take in only a part of a street. */
static void paint_areas(const Painter *painter) {
    const World *world = painter->world;
    for (size_t i = 0; i < world->scenario.sections.count; i++) {
        const Section *zone = &world->scenario.sections.items[i];
        Rect seen = rect_overlap(rect_inset(canvas_visible(painter->canvas), -2, -2),
                                 rect_of_area(zone->area));
        if (zone->kind != SECTION_ZONE || section_names_streets(zone) || seen.w * seen.h == 0) {
            continue;
        }
        for (int cell = 0; cell < query_cell_count(world); cell++) {
            CellInfo info = query_cell(world, cell);
            if (info.street == NONE || info.layer != painter->layer ||
                !rect_contains(seen, road_center(world, cell))) {
                continue;
            }
            int before = query_cell_before(world, cell);
            lane_draw_stripe(
                painter->canvas, world, before == NONE ? cell : before, cell, 1,
                color_under(query_street(world, cell), &painter->map->streets.items[info.street]));
        }
    }
}

static void draw_curbs(const Painter *painter) {
    const DrawnStreet *streets = painter->atlas->streets.items;
    for (int i = -1; painter->layer > 0 && next_street(painter, &i);) {
        bridge_draw(painter->canvas, &streets[i].curve, streets[i].width, true);
    }
    draw_corners(painter, true);
    for (int i = -1; next_street(painter, &i);) {
        if (painter->layer > 0) {
            bridge_draw(painter->canvas, &streets[i].curve, streets[i].width, false);
        } else {
            draw_curve(painter->canvas, &streets[i].curve,
                       (LineStyle){.width = streets[i].width + 2 * CURB_WIDTH}, COLOR_CURB);
        }
    }
    draw_corners(painter, false);
}

static bool has_own_color(const Painter *painter, int street) {
    return street_color(painter, street) != looks[painter->map->streets.items[street].class].color;
}

static void draw_asphalt(const Painter *painter, int street) {
    const DrawnStreet *drawn = &painter->atlas->streets.items[street];
    float least = looks[painter->map->streets.items[street].class].pixels / painter->canvas->scale;
    draw_curve(painter->canvas, &drawn->curve, (LineStyle){.width = MAX(drawn->width, least)},
               street_color(painter, street));
}

static void draw_layer(const Painter *painter) {
    if (painter->canvas->scale >= 2.5F) {
        draw_curbs(painter);
    }
    /* Where streets meet, the higher class lies on top. Those with a color of their own are lowest.
     */
    for (int i = -1; next_street(painter, &i);) {
        if (has_own_color(painter, i)) {
            draw_asphalt(painter, i);
        }
    }
    for (RoadClass class = 0; class < ROAD_CLASSES; class ++) {
        for (int i = 0; i < (int)painter->map->streets.count; i++) {
            if (painter->map->streets.items[i].class == class && may_show(painter, i) &&
                !has_own_color(painter, i)) {
                draw_asphalt(painter, i);
            }
        }
    }
    paint_areas(painter);
    for (int i = -1; next_street(painter, &i);) {
        if (query_street_state(painter->world, i).rules.closed) {
            draw_tape(painter->canvas, &painter->atlas->streets.items[i]);
        } else if (painter->canvas->scale >= MARKED_CELL) {
            draw_markings(painter, i);
        }
    }
}

/* Only dashes along its walls show a tunnel. */
static void draw_tunnels(const Painter *painter) {
    for (int i = -1; next_street(painter, &i);) {
        const DrawnStreet *street = &painter->atlas->streets.items[i];
        float pixel = 1 / painter->canvas->scale;
        for (int side = -1; side <= 1; side += 2) {
            draw_curve(painter->canvas, &street->curve,
                       (LineStyle){.width = MAX(0.06F, pixel),
                                   .aside = (float)side * street->width / 2,
                                   .dash = MAX(0.3F, 3 * pixel),
                                   .gap = MAX(0.3F, 3 * pixel)},
                       looks[ROAD_RESIDENTIAL].color);
        }
    }
}

/* Where a tunnel begins, its arch covers the round end of the street before it. */
static void draw_portal(const Painter *painter, int number, int end) {
    const StreetMap *map = painter->map;
    const Street *street = &map->streets.items[number];
    const StreetNode *node = &map->nodes.items[end ? street->to : street->from];
    const DrawnStreet *drawn = &painter->atlas->streets.items[number];
    int others_above = 0;
    for (int arm = node->first_arm; arm < node->first_arm + node->arm_count; arm++) {
        others_above += map->streets.items[map->arms.items[arm]].layer >= 0;
    }
    float depth = drawn->width / 2 + 0.1F;
    float distance = end ? curve_length(&drawn->curve) - depth / 2 : depth / 2;
    Box arch = {curve_point(&drawn->curve, distance, 0),
                curve_forward(&drawn->curve, distance, depth),
                depth,
                drawn->width + 0.4F,
                0.08F,
                0};
    if (others_above == 1) {
        draw_box(painter->canvas, arch, COLOR_WALL);
        arch.length -= 0.14F;
        arch.width -= 0.14F;
        draw_box(painter->canvas, arch, COLOR_CURB);
    }
}

void street_map_draw(const Canvas *canvas, const Atlas *atlas, const World *world) {
    const StreetMap *map = &world->scenario.streets;
    Painter painter = {canvas, atlas, world, map, -1};
    scenery_draw_land(canvas, atlas, map);
    scenery_draw_lines(canvas, atlas, map, 0);
    scenery_draw_buildings(canvas, atlas, map);
    draw_tunnels(&painter);
    for (painter.layer = 0; painter.layer <= atlas->top_layer; painter.layer++) {
        if (painter.layer > 0) {
            scenery_draw_lines(canvas, atlas, map, painter.layer);
        }
        draw_layer(&painter);
    }
    painter.layer = -1;
    for (int i = -1; canvas->scale >= DETAILED_CELL && next_street(&painter, &i);) {
        draw_portal(&painter, i, 0);
        draw_portal(&painter, i, 1);
    }
    signs_paint_roads(canvas, world);
    for (size_t i = 0; canvas->scale >= DETAILED_CELL && i < atlas->stops.count; i++) {
        Canvas own = canvas_zoomed(canvas, atlas->stops.items[i].at, 0.72F);
        stop_draw(&own, (Vec){0, 0}, atlas->stops.items[i].toward_road);
    }
}

void street_draw_frame(const Canvas *canvas, const DrawnStreet *street, Color color) {
    float pixel = 1 / canvas->scale;
    float width = MAX(0.1F, 3 * pixel);
    for (int side = -1; side <= 1; side += 2) {
        LineStyle line = {.width = width + 2.5F * pixel,
                          .aside = (float)side * (street->width + width) / 2};
        draw_curve(canvas, &street->curve, line, COLOR_WHITE);
        line.width = width;
        draw_curve(canvas, &street->curve, line, color);
    }
}

void street_map_frame_places(const Canvas *canvas, const Atlas *atlas, const Scenario *scenario) {
    for (size_t i = 0; i < scenario->sections.count; i++) {
        const Section *place = &scenario->sections.items[i];
        bool has_streets = place->kind == SECTION_PLACE && section_names_streets(place);
        for (int street = 0; has_streets && street < (int)atlas->streets.count; street++) {
            if (section_picks_street(scenario, place, street)) {
                street_draw_frame(canvas, &atlas->streets.items[street],
                                  color_mix(place_color(scenario, place), COLOR_GROUND, 0.4F));
            }
        }
    }
}

static Color pixel_of(const void *bitmap, int x, int y) {
    const Bitmap *source = bitmap;
    return source->pixels[(size_t)y * (size_t)source->width + (size_t)x];
}

/* Piece by piece, each a little longer, so that no gap opens in a bend. */
static void copy_deck(const Canvas *canvas, Bitmap source, const Curve *curve, float width) {
    float half = width / 2 + RAILING_WIDTH;
    for (int i = 1; i < curve->count && curve_shows(curve, canvas, half); i++) {
        Vec forward = vec_unit(vec_sub(curve->points[i], curve->points[i - 1]));
        Vec right = vec_right(forward);
        Vec from = vec_along(curve->points[i - 1], forward, i > 1 ? -0.15F : 0);
        Vec to = curve->points[i];
        Vec corners[] = {vec_along(from, right, half), vec_along(to, right, half),
                         vec_along(to, right, -half), vec_along(from, right, -half)};
        Curve ring = curve_through(corners, (float[4]){0}, 4);
        draw_shaded_area(canvas, &ring, 1, pixel_of, &source);
    }
}

void bridges_copy(const Canvas *canvas, Bitmap source, const Atlas *atlas, const StreetMap *map,
                  int layer) {
    for (size_t i = 0; i < map->streets.count; i++) {
        if (map->streets.items[i].layer >= layer) {
            copy_deck(canvas, source, &atlas->streets.items[i].curve,
                      atlas->streets.items[i].width);
        }
    }
    for (size_t i = 0; i < map->scenery.count; i++) {
        if (map->scenery.items[i].layer >= layer && map->scenery.items[i].kind >= SCENERY_FOOTWAY) {
            copy_deck(canvas, source, &atlas->scenery.items[i],
                      scenery_width(map->scenery.items[i].kind));
        }
    }
}
