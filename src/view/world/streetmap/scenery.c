/* What lies beside the streets: green, water, buildings, footways and rails. */
#include "view/world/streetmap/drawing.h"

static const Color WOOD = 0xff9fc98aU;
static const Color FOOTWAY = 0xffe0d5bcU;
static const Color BALLAST = 0xffd3ccc0U;
static const Color SLEEPER = 0xffb3a594U;
static const Color STEEL = 0xff858594U;

/* A roof rises up to so far from its eaves. Within that, a large one is flat. */
static const float ROOF_SLOPE = 0.95F;

/* A building with more corners gets a plain roof. */
enum { MAX_EAVES = 96 };

static bool shows(const Canvas *canvas, const Atlas *atlas, const StreetMap *map, size_t number,
                  SceneryKind kind) {
    const Scenery *thing = &map->scenery.items[number];
    return thing->kind == kind && !thing->is_hole &&
           curve_shows(&atlas->scenery.items[number], canvas, kind == SCENERY_WOOD ? 4 : 1.5F);
}

static void draw_rims(const Canvas *canvas, const Curve *rings, int count, float width,
                      Color color) {
    for (const Curve *ring = rings; ring < rings + count; ring++) {
        draw_curve(canvas, ring, (LineStyle){.width = width}, color);
        draw_line(canvas, ring->points[ring->count - 1], ring->points[0], width, color);
    }
}

/* One in most squares of two by two cells. From afar they are fewer and larger. */
static void plant_trees(const Canvas *canvas, const Curve *rings, int count) {
    float square = canvas->scale >= 7 ? 2.0F : canvas->scale >= 3 ? 4.0F : 10.0F;
    Rect seen = rect_overlap(rect_inset(canvas_visible(canvas), -square, -square), rings->bounds);
    for (int y = (int)(seen.y / square); seen.h > 0 && square * (float)y < seen.y + seen.h; y++) {
        for (int x = (int)(seen.x / square); seen.w > 0 && square * (float)x < seen.x + seen.w;
             x++) {
            uint64_t bits = random_bits_at(x, y);
            Vec at = {square * ((float)x + 0.18F + (float)(bits >> 32 & 15) / 24),
                      square * ((float)y + 0.18F + (float)(bits >> 36 & 15) / 24)};
            if (bits >> 40 & 3 && area_has_point(rings, count, at)) {
                Canvas own = canvas_zoomed(canvas, at, 0.5F + 0.38F * square);
                tree_draw(&own, (Vec){0, 0}, bits, true);
                tree_draw(&own, (Vec){0, 0}, bits, false);
            }
        }
    }
}

static void draw_areas(const Canvas *canvas, const Atlas *atlas, const StreetMap *map,
                       SceneryKind kind, Color color) {
    for (size_t i = 0; i < map->scenery.count; i++) {
        if (!shows(canvas, atlas, map, i, kind)) {
            continue;
        }
        draw_area(canvas, &atlas->scenery.items[i], scenery_rings(map, i), color);
        if (kind == SCENERY_WOOD && canvas->scale >= 1.2F) {
            plant_trees(canvas, &atlas->scenery.items[i], scenery_rings(map, i));
        }
    }
}

float scenery_width(SceneryKind kind) {
    return kind == SCENERY_RIVER ? 0.55F : kind == SCENERY_RAIL ? 0.56F : 0.22F;
}

/* The shallows go first, so that none show where two waters meet. */
static void draw_waters(const Canvas *canvas, const Atlas *atlas, const StreetMap *map,
                        bool shallows) {
    float rim = shallows ? 0.3F : 0;
    Color color = shallows ? COLOR_SHALLOWS : COLOR_WATER;
    for (size_t i = 0; i < map->scenery.count; i++) {
        const Curve *curve = &atlas->scenery.items[i];
        if (shows(canvas, atlas, map, i, SCENERY_RIVER) && map->scenery.items[i].layer >= 0) {
            float width = MAX(scenery_width(SCENERY_RIVER) + rim, 1.3F / canvas->scale);
            draw_curve(canvas, curve, (LineStyle){.width = width}, color);
        } else if (shallows && shows(canvas, atlas, map, i, SCENERY_WATER)) {
            draw_rims(canvas, curve, scenery_rings(map, i), rim, color);
        }
    }
}

void scenery_draw_land(const Canvas *canvas, const Atlas *atlas, const StreetMap *map) {
    draw_rect(canvas, canvas_visible(canvas), COLOR_GROUND);
    for (size_t i = 0; i < atlas->islands.count; i++) {
        draw_area(canvas, &atlas->islands.items[i], 1, COLOR_GRASS);
    }
    draw_areas(canvas, atlas, map, SCENERY_GREEN, color_mix(COLOR_GRASS, COLOR_GROUND, 0.2F));
    draw_areas(canvas, atlas, map, SCENERY_WOOD, WOOD);
    draw_waters(canvas, atlas, map, true);
    draw_areas(canvas, atlas, map, SCENERY_WATER, COLOR_WATER);
    draw_waters(canvas, atlas, map, false);
}

/* One edge of a roof, in pixels, and the color of the face that rises from it. */
typedef struct Eave {
    Vec middle, forward; /* the roof is on its right */
    float half_length;
    Color color;
} Eave;

typedef struct Roof {
    Eave eaves[MAX_EAVES];
    int count;
    float slope; /* in pixels */
    Color deck;
} Roof;

/* A pixel belongs to the face of the nearest eave, which makes a hipped roof of any outline. Along
 * a ridge it takes some of the second nearest. */
static Color shade_roof(const void *context, int x, int y) {
    const Roof *roof = context;
    float nearest = roof->slope;
    float second = INFINITY;
    Color color = roof->deck;
    Color other = color;
    for (const Eave *eave = roof->eaves; eave < roof->eaves + roof->count; eave++) {
        Vec offset = vec_sub((Vec){(float)x + 0.5F, (float)y + 0.5F}, eave->middle);
        float inward = vec_dot(offset, vec_right(eave->forward));
        if (inward < -1 || inward > nearest + 1) {
            continue;
        }
        float beyond = fabsf(vec_dot(offset, eave->forward)) - eave->half_length;
        float distance = MAX(inward, 2 * beyond - inward);
        if (distance < nearest) {
            second = nearest;
            other = color;
            nearest = distance;
            color = eave->color;
        } else if (distance < second) {
            second = distance;
            other = eave->color;
        }
    }
    return color_mix(color, other, 0.5F - (second - nearest) * 0.7F);
}

/* Twice its area, and negative if it runs counterclockwise. */
static float signed_area(const Curve *ring) {
    float sum = 0;
    for (int i = 2; i < ring->count; i++) {
        sum += vec_dot(vec_right(vec_sub(ring->points[i - 1], ring->points[0])),
                       vec_sub(ring->points[i], ring->points[0]));
    }
    return sum;
}

/* The light comes from the top left, as on the grid. */
static void add_eaves(Roof *roof, const Canvas *canvas, const Curve *ring, bool is_hole,
                      Color color) {
    bool is_backward = (signed_area(ring) > 0) == is_hole;
    Vec a = canvas_to_pixel(canvas, ring->points[ring->count - 1]);
    for (int i = 0; i < ring->count; i++) {
        Vec b = canvas_to_pixel(canvas, ring->points[i]);
        Vec forward = vec_unit(is_backward ? vec_sub(a, b) : vec_sub(b, a));
        float light = vec_dot(vec_right(forward), (Vec){0.085F, 0.18F});
        roof->eaves[roof->count++] =
            (Eave){vec_between(a, b, 0.5F), forward, vec_length(vec_sub(b, a)) / 2,
                   color_mix(color, light > 0 ? COLOR_WHITE : COLOR_GLASS, fabsf(light))};
        a = b;
    }
}

static void draw_building(const Canvas *canvas, const Curve *rings, int count) {
    MapPoint corner = map_point_at(rings->points[0]);
    /* Few roofs are gray, since those look like streets. */
    uint64_t bits = random_bits_at(corner.x, corner.y);
    Color tiles = roof_color(bits);
    tiles = (tiles >> 16 & 0xff) > (tiles & 0xff) ? tiles : roof_color(random_mix(bits));
    /* From afar the colors are paler, and leave the eye to the streets. */
    Color color = color_mix(tiles, 0xffdcc4b0U, CLAMP(0.75F - canvas->scale / 18, 0.15F, 1));
    int corners = 0;
    for (int i = 0; i < count; i++) {
        corners += rings[i].count;
    }
    if (corners > MAX_EAVES || canvas->scale < 2.5F) {
        draw_area(canvas, rings, count, color);
        return;
    }
    Roof roof = {.slope = ROOF_SLOPE * canvas->scale,
                 .deck = color_mix(color, COLOR_GROUND, 0.35F)};
    /* A hall or a block has only a parapet. */
    roof.slope = fabsf(signed_area(rings)) > 2.1F * curve_length(rings) + 12 && count == 1
                     ? roof.slope / 5
                     : roof.slope;
    for (int i = 0; i < count; i++) {
        add_eaves(&roof, canvas, &rings[i], i > 0, color);
    }
    draw_shaded_area(canvas, rings, count, shade_roof, &roof);
}

void scenery_draw_buildings(const Canvas *canvas, const Atlas *atlas, const StreetMap *map) {
    /* Several pale shadows make a soft one. */
    int steps = canvas->scale < 2.5F ? 0 : (int)CLAMP(canvas->scale / 7, 1, 4);
    for (int step = 1; step <= steps; step++) {
        float reach = (float)step / (float)steps;
        Canvas shifted = canvas_zoomed(canvas, (Vec){0.2F * reach, 0.26F * reach}, 1);
        for (size_t i = 0; i < map->scenery.count; i++) {
            if (shows(canvas, atlas, map, i, SCENERY_BUILDING)) {
                draw_area(&shifted, &atlas->scenery.items[i], scenery_rings(map, i),
                          color_fade(COLOR_CAST_SHADOW, 1.1F / (float)steps));
            }
        }
    }
    for (size_t i = 0; i < map->scenery.count; i++) {
        if (shows(canvas, atlas, map, i, SCENERY_BUILDING)) {
            draw_building(canvas, &atlas->scenery.items[i], scenery_rings(map, i));
        }
    }
}

static void draw_track(const Canvas *canvas, const Curve *curve) {
    if (canvas->scale < 14) {
        draw_curve(canvas, curve, (LineStyle){.width = MAX(0.16F, 0.9F / canvas->scale)},
                   color_mix(STEEL, BALLAST, 0.35F));
        return;
    }
    Rect seen = rect_inset(canvas_visible(canvas), -1, -1);
    for (int i = 0; 0.22F * (float)i < curve_length(curve); i++) {
        Vec at = curve_point(curve, 0.22F * (float)i, 0);
        if (rect_contains(seen, at)) {
            Vec forward = curve_forward(curve, 0.22F * (float)i, 0.1F);
            draw_box(canvas, (Box){at, forward, 0.08F, 0.4F, 0, 0}, SLEEPER);
        }
    }
    for (int side = -1; side <= 1; side += 2) {
        draw_curve(canvas, curve, (LineStyle){.width = 0.045F, .aside = 0.11F * (float)side},
                   STEEL);
    }
}

/* Each pass is for all lines, so that those side by side share a bridge and a bed. */
void scenery_draw_lines(const Canvas *canvas, const Atlas *atlas, const StreetMap *map, int layer) {
    enum { SHADOWS, DECKS, BEDS, TRACKS };
    bool is_near = canvas->scale >= 2.5F;
    for (int pass = !is_near ? TRACKS : layer > 0 ? SHADOWS : BEDS; pass <= TRACKS; pass++) {
        for (size_t i = 0; i < map->scenery.count; i++) {
            const Scenery *line = &map->scenery.items[i];
            const Curve *curve = &atlas->scenery.items[i];
            bool is_rail = line->kind == SCENERY_RAIL;
            if (line->kind < SCENERY_FOOTWAY || line->layer != layer ||
                !curve_shows(curve, canvas, 1.5F)) {
                continue;
            }
            if (pass < BEDS) {
                bridge_draw(canvas, curve, scenery_width(line->kind), pass == SHADOWS);
            } else if (pass == BEDS) {
                draw_curve(canvas, curve, (LineStyle){.width = scenery_width(line->kind)},
                           is_rail ? BALLAST : FOOTWAY);
            } else if (is_rail) {
                draw_track(canvas, curve);
            }
        }
    }
}
