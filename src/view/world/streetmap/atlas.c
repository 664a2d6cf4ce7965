#include "view/world/streetmap/atlas.h"

/* A bend is rounded from so far before its corner, and a junction's curb likewise. */
static const float BEND_REACH = 0.9F;
static const float CORNER_REACH = 0.85F;
static const float TAPER_LENGTH = 3;

enum { BEND_POINTS = 4, CORNER_POINTS = 7 };

/* An arm is one end of a street, numbered 2 * street for its start and one more for its end. */
typedef struct AtlasBuilder {
    Atlas *atlas;
    const StreetMap *map;
    bool keeps_left;
    bool *joined; /* by street: it has been joined to those of its name */
} AtlasBuilder;

void atlas_destroy(Atlas *atlas) {
    ARRAY_FREE(&atlas->points);
    free(atlas->distances);
    ARRAY_FREE(&atlas->streets);
    ARRAY_FREE(&atlas->scenery);
    ARRAY_FREE(&atlas->stops);
    ARRAY_FREE(&atlas->corners);
    ARRAY_FREE(&atlas->names);
    ARRAY_FREE(&atlas->islands);
    *atlas = (Atlas){0};
}

/* Curves point into the points, so those get all their room at once. */
static bool reserve_points(Atlas *atlas, const StreetMap *map) {
    size_t count = 1;
    for (size_t i = 0; i < map->streets.count; i++) {
        count += 2 * (BEND_POINTS * (size_t)map->streets.items[i].shape.count + CORNER_POINTS);
    }
    for (size_t i = 0; i < map->scenery.count; i++) {
        count += BEND_POINTS * (size_t)map->scenery.items[i].shape.count;
    }
    atlas->distances = malloc(count * sizeof *atlas->distances);
    return atlas->distances && ARRAY_RESERVE(&atlas->points, count);
}

static void add_point(Atlas *atlas, Vec point) {
    atlas->points.items[atlas->points.count++] = point;
}

static Curve curve_since(const Atlas *atlas, size_t first) {
    return curve_through(atlas->points.items + first, atlas->distances + first,
                         (int)(atlas->points.count - first));
}

/* A quadratic Bezier curve. */
static void add_bend(Atlas *atlas, Vec from, Vec corner, Vec to, int points) {
    for (int i = 0; i < points; i++) {
        float share = (float)i / (float)(points - 1);
        add_point(atlas, vec_between(vec_between(from, corner, share),
                                     vec_between(corner, to, share), share));
    }
}

static Vec toward(Vec from, Vec to, float reach) {
    return vec_between(from, to, MIN(reach / (vec_length(vec_sub(to, from)) + 1e-6F), 0.45F));
}

/* With a `reach` of 0, its corners stay sharp. */
static Curve add_shape(Atlas *atlas, const MapPoint *points, int count, float reach) {
    size_t first = atlas->points.count;
    for (int i = 0; i < count; i++) {
        Vec at = map_point_vec(points[i]);
        if (reach == 0 || i == 0 || i == count - 1) {
            add_point(atlas, at);
            continue;
        }
        Vec before = toward(at, map_point_vec(points[i - 1]), reach);
        Vec after = toward(at, map_point_vec(points[i + 1]), reach);
        bool is_slight =
            vec_dot(vec_unit(vec_sub(at, before)), vec_unit(vec_sub(after, at))) > 0.995F;
        add_bend(atlas, before, at, after, is_slight ? 2 : BEND_POINTS);
    }
    return curve_since(atlas, first);
}

static const StreetNode *node_of(const StreetMap *map, int arm) {
    const Street *street = &map->streets.items[arm / 2];
    return &map->nodes.items[arm % 2 ? street->to : street->from];
}

/* One of the node's arms. A loop is listed twice in a row, first for its start. */
static int arm_of(const StreetMap *map, const StreetNode *node, int place) {
    const int *streets = &map->arms.items[node->first_arm];
    int street = streets[place];
    bool is_end = node_of(map, 2 * street) != node || (place > 0 && streets[place - 1] == street);
    return 2 * street + is_end;
}

static bool add_shapes(AtlasBuilder *builder) {
    Atlas *atlas = builder->atlas;
    const StreetMap *map = builder->map;
    bool ok = true;
    for (int i = 0; ok && i < (int)map->streets.count; i++) {
        const Street *street = &map->streets.items[i];
        Curve curve = add_shape(atlas, &map->points.items[street->shape.first], street->shape.count,
                                BEND_REACH);
        ok = ARRAY_PUSH(&atlas->streets,
                        (DrawnStreet){.curve = curve,
                                      .width = LANE_WIDTH * (float)(street->lanes + street->back)});
        atlas->top_layer = MAX(atlas->top_layer, street->layer);
    }
    for (size_t i = 0; ok && i < map->scenery.count; i++) {
        const Scenery *thing = &map->scenery.items[i];
        ok = ARRAY_PUSH(&atlas->scenery,
                        add_shape(atlas, &map->points.items[thing->shape.first], thing->shape.count,
                                  thing->kind >= SCENERY_RIVER ? 2 * BEND_REACH : 0));
        atlas->top_layer = MAX(atlas->top_layer, thing->layer);
    }
    return ok;
}

/* Where an arm begins, and the way in which it leaves its node. */
static Vec arm_origin(const Atlas *atlas, int arm) {
    const Curve *curve = &atlas->streets.items[arm / 2].curve;
    return curve->points[arm % 2 ? curve->count - 1 : 0];
}

static Vec arm_point(const Atlas *atlas, int arm, float distance, float aside) {
    const Curve *curve = &atlas->streets.items[arm / 2].curve;
    return arm % 2 ? curve_point(curve, curve_length(curve) - distance, -aside)
                   : curve_point(curve, distance, aside);
}

static Vec arm_forward(const Atlas *atlas, int arm) {
    return vec_unit(vec_sub(arm_point(atlas, arm, 1.2F, 0), arm_origin(atlas, arm)));
}

/* Where a street goes on with fewer lanes, its side closes in gently. */
static bool add_taper(Atlas *atlas, int arm, int next) {
    bool narrows = atlas->streets.items[arm / 2].width > atlas->streets.items[next / 2].width;
    const DrawnStreet *wide = &atlas->streets.items[(narrows ? arm : next) / 2];
    const DrawnStreet *narrow = &atlas->streets.items[(narrows ? next : arm) / 2];
    float length = MIN(TAPER_LENGTH, curve_length(&narrow->curve));
    size_t first = atlas->points.count;
    for (int i = 0; wide->width > narrow->width && i < CORNER_POINTS; i++) {
        float share = (float)i / (CORNER_POINTS - 1);
        float width = wide->width + (narrow->width - wide->width) * share * share * (3 - 2 * share);
        add_point(atlas, arm_point(atlas, narrows ? next : arm, share * length,
                                   (narrows ? -1.0F : 1.0F) * (width - LANE_WIDTH) / 2));
    }
    return first == atlas->points.count ||
           ARRAY_PUSH(&atlas->corners,
                      (StreetCorner){curve_since(atlas, first), (narrows ? next : arm) / 2});
}

/* Between an arm and the next one clockwise, where their outer lanes meet. */
static bool add_corner(const AtlasBuilder *builder, int arm, int next) {
    Atlas *atlas = builder->atlas;
    const DrawnStreet *own = &atlas->streets.items[arm / 2];
    const DrawnStreet *other = &atlas->streets.items[next / 2];
    Vec forward = arm_forward(atlas, arm);
    float sine = vec_dot(vec_right(forward), arm_forward(atlas, next));
    float cosine = vec_dot(forward, arm_forward(atlas, next));
    if (sine < 0.5F) {
        return cosine > -0.6F || add_taper(atlas, arm, next);
    }
    float aside = (own->width - LANE_WIDTH) / 2;
    float other_aside = (other->width - LANE_WIDTH) / 2;
    float along = (other_aside + aside * cosine) / sine;
    float other_along = (aside + other_aside * cosine) / sine;
    float reach = MIN(curve_length(&own->curve) - along, curve_length(&other->curve) - other_along);
    reach = MIN(reach, CORNER_REACH);
    if (reach <= 0) {
        return true;
    }
    size_t first = atlas->points.count;
    add_bend(
        atlas, arm_point(atlas, arm, along + reach, aside),
        vec_along(vec_along(arm_origin(atlas, arm), forward, along), vec_right(forward), aside),
        arm_point(atlas, next, other_along + reach, -other_aside), CORNER_POINTS);
    const Street *a = &builder->map->streets.items[arm / 2];
    const Street *b = &builder->map->streets.items[next / 2];
    int lesser =
        (a->layer != b->layer ? a->layer < b->layer : a->class < b->class) ? arm / 2 : next / 2;
    return ARRAY_PUSH(&atlas->corners, (StreetCorner){curve_since(atlas, first), lesser});
}

/* Gives an arm its setback and its corner. */
static bool shape_junction_arm(const AtlasBuilder *builder, int arm) {
    Atlas *atlas = builder->atlas;
    Vec forward = arm_forward(atlas, arm);
    const StreetNode *node = node_of(builder->map, arm);
    int next = NONE;
    float least_turn = INFINITY;
    float widest = 0;
    for (int place = node->arm_count; place-- > 0;) {
        int other = arm_of(builder->map, node, place);
        if (other == arm) {
            continue;
        }
        Vec way = arm_forward(atlas, other);
        float turn = atan2f(-vec_dot(vec_right(forward), way), -vec_dot(forward, way));
        if (turn < least_turn) {
            least_turn = turn;
            next = other;
        }
        widest = vec_dot(forward, way) > -0.9F ? MAX(widest, atlas->streets.items[other / 2].width)
                                               : widest;
    }
    atlas->streets.items[arm / 2].setbacks[arm % 2] = node->arm_count == 2 ? 0 : widest / 2 + 0.25F;
    return next == NONE || add_corner(builder, arm, next);
}

/* The arm that goes on most nearly straight from the far end of `arm`, with its name or in its
 * roundabout; or NONE. */
static int find_continuation(const AtlasBuilder *builder, int arm) {
    const Street *streets = builder->map->streets.items;
    const Street *own = &streets[arm / 2];
    Vec back = arm_forward(builder->atlas, arm ^ 1);
    int best = NONE;
    const StreetNode *node = node_of(builder->map, arm ^ 1);
    float straightest = own->roundabout || node->arm_count <= 2 ? 2 : -0.5F;
    for (int place = node->arm_count; place-- > 0;) {
        int other = arm_of(builder->map, node, place);
        const Street *street = &streets[other / 2];
        if (builder->joined[other / 2] || street->roundabout != own->roundabout ||
            !(own->roundabout || text_same(street_map_name(builder->map, street->name),
                                           street_map_name(builder->map, own->name)))) {
            continue;
        }
        float bend = vec_dot(back, arm_forward(builder->atlas, other));
        if (bend < straightest) {
            straightest = bend;
            best = other;
        }
    }
    return best;
}

/* Adds the points from `arm` on, without its first, for as long as the street goes on. */
static void follow(const AtlasBuilder *builder, int arm, bool backward, NamedCurve *named) {
    for (; arm != NONE; arm = find_continuation(builder, arm)) {
        DrawnStreet *street = &builder->atlas->streets.items[arm / 2];
        street->against = arm % 2 != backward;
        const Curve *curve = &street->curve;
        builder->joined[arm / 2] = true;
        named->width = MAX(named->width, street->width);
        named->class = MAX(named->class, builder->map->streets.items[arm / 2].class);
        for (int i = 1; i < curve->count; i++) {
            add_point(builder->atlas, curve->points[arm % 2 ? curve->count - 1 - i : i]);
        }
    }
}

static bool join_street(const AtlasBuilder *builder, int number) {
    Atlas *atlas = builder->atlas;
    const Street *street = &builder->map->streets.items[number];
    if (builder->joined[number]) {
        return true;
    }
    int side = (street->back > 0) - (street->lanes > 0); /* the curve will run against it */
    NamedCurve named = {.name = street->name, .side = (float)(builder->keeps_left ? -side : side)};
    size_t first = atlas->points.count;
    add_point(atlas, arm_origin(atlas, 2 * number));
    follow(builder, 2 * number, false, &named);
    Vec *points = atlas->points.items;
    for (size_t i = first, j = atlas->points.count - 1; i < j; i++, j--) {
        Vec kept = points[i];
        points[i] = points[j];
        points[j] = kept;
    }
    follow(builder, find_continuation(builder, 2 * number + 1), true, &named);
    named.curve = curve_since(atlas, first);
    if (!street->roundabout) {
        return !*street_map_name(builder->map, street->name) || ARRAY_PUSH(&atlas->names, named);
    }
    bool is_closed = vec_length(vec_sub(points[first], points[atlas->points.count - 1])) == 0;
    return !is_closed || ARRAY_PUSH(&atlas->islands, named.curve);
}

static int compare_names(const void *first, const void *second) {
    const NamedCurve *a = first;
    const NamedCurve *b = second;
    float longer = curve_length(&b->curve) - curve_length(&a->curve);
    return a->class != b->class ? (int)b->class - (int)a->class
           : longer != 0
               ? (longer > 0) - (longer < 0)
               : (a->curve.points > b->curve.points) - (a->curve.points < b->curve.points);
}

/* A mapper may have put it on the street, and a street is drawn wider than many are. */
static DrawnStop place_stop(const Atlas *atlas, Vec at, bool keeps_left) {
    StreetSpot spot = atlas_find_street(atlas, at, 3);
    if (spot.street == NONE) {
        return (DrawnStop){at, {0, 1}};
    }
    const DrawnStreet *street = &atlas->streets.items[spot.street];
    Vec right = vec_right(curve_forward(&street->curve, spot.distance, 0.5F));
    float aside = vec_dot(vec_sub(at, spot.at), right);
    float side = (fabsf(aside) < 0.02F ? keeps_left : aside < 0) ? -1 : 1;
    return (DrawnStop){vec_along(spot.at, right, side * (street->width / 2 + 0.42F)),
                       {-side * right.x, -side * right.y}};
}

static bool build(AtlasBuilder *builder) {
    Atlas *atlas = builder->atlas;
    const StreetMap *map = builder->map;
    bool ok = reserve_points(atlas, map) && add_shapes(builder);
    for (int arm = 0; ok && arm < 2 * (int)map->streets.count; arm++) {
        ok = shape_junction_arm(builder, arm) && join_street(builder, arm / 2);
    }
    for (size_t i = 0; ok && i < map->stops.count; i++) {
        ok = ARRAY_PUSH(&atlas->stops, place_stop(atlas, map_point_vec(map->stops.items[i].at),
                                                  builder->keeps_left));
    }
    if (ok && atlas->names.count > 0) {
        qsort(atlas->names.items, atlas->names.count, sizeof(NamedCurve), compare_names);
    }
    return ok;
}

bool atlas_update(Atlas *atlas, const Scenario *scenario, Error *error) {
    const StreetMap *map = &scenario->streets;
    if (atlas->distances && atlas->map_fingerprint == scenario->map_fingerprint) {
        return true;
    }
    Atlas made = {.map_fingerprint = scenario->map_fingerprint};
    AtlasBuilder builder = {&made, map, scenario->grid.keeps_left,
                            calloc(map->streets.count + 1, sizeof(bool))};
    bool ok = builder.joined && build(&builder);
    free(builder.joined);
    atlas_destroy(ok ? atlas : &made);
    if (ok) {
        *atlas = made;
    }
    return ok || FAIL_NO_MEMORY(error);
}

int scenery_rings(const StreetMap *map, size_t first) {
    size_t end = first + 1;
    while (end < map->scenery.count && map->scenery.items[end].is_hole) {
        end++;
    }
    return (int)(end - first);
}

StreetSpot atlas_find_street(const Atlas *atlas, Vec point, float reach) {
    StreetSpot best = {NONE, 0, point};
    float least = INFINITY;
    for (size_t i = 0; i < atlas->streets.count; i++) {
        const DrawnStreet *street = &atlas->streets.items[i];
        float margin = reach + street->width / 2;
        if (!rect_contains(rect_inset(street->curve.bounds, -margin, -margin), point)) {
            continue;
        }
        float distance = curve_nearest(&street->curve, point);
        Vec at = curve_point(&street->curve, distance, 0);
        float away = vec_length(vec_sub(at, point));
        if (away < MIN(least, margin)) {
            least = away;
            best = (StreetSpot){(int)i, distance, at};
        }
    }
    return best;
}

int atlas_find_stop(const Atlas *atlas, Vec point, float reach) {
    int best = NONE;
    for (size_t i = 0; i < atlas->stops.count; i++) {
        float away = vec_length(vec_sub(atlas->stops.items[i].at, point));
        if (away < reach) {
            reach = away;
            best = (int)i;
        }
    }
    return best;
}
