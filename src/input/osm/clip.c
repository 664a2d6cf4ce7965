/* An outline that leaves the map and comes back is closed along the border. Going round the border,
 * each crossing leads into the area or out of it, in turn. So it is enough to know of one stretch
 * whether it is inside. */
#include "input/osm/clip.h"

#include <math.h>
#include <string.h>

void clipper_clear(Clipper *clipper) {
    clipper->segments.count = clipper->points.count = clipper->pieces.count = 0;
    clipper->goes_on = false;
}

void clipper_destroy(Clipper *clipper) {
    ARRAY_FREE(&clipper->segments);
    ARRAY_FREE(&clipper->points);
    ARRAY_FREE(&clipper->pieces);
}

/* Narrows the shares of a segment to those between 0 and `size` on one axis (Liang and Barsky). */
static bool narrow(double from, double to, double size, double *enter, double *leave) {
    if (from == to) {
        return from >= 0 && from <= size;
    }
    double at_zero = -from / (to - from);
    double at_size = (size - from) / (to - from);
    *enter = MAX(*enter, MIN(at_zero, at_size));
    *leave = MIN(*leave, MAX(at_zero, at_size));
    return *enter <= *leave;
}

static MapPoint point_between(FarPoint from, FarPoint to, double share, MapPoint size) {
    long x = lround(from.x + (to.x - from.x) * share);
    long y = lround(from.y + (to.y - from.y) * share);
    return (MapPoint){(int32_t)CLAMP(x, 0, size.x), (int32_t)CLAMP(y, 0, size.y)};
}

void clipper_add(Clipper *clipper, FarPoint from, FarPoint to) {
    clipper->failed |= !ARRAY_PUSH(&clipper->segments, from) || !ARRAY_PUSH(&clipper->segments, to);
    double enter = 0;
    double leave = 1;
    if (clipper->failed || !narrow(from.x, to.x, clipper->size.x, &enter, &leave) ||
        !narrow(from.y, to.y, clipper->size.y, &enter, &leave)) {
        clipper->goes_on = false;
        return;
    }
    MapPoint start = point_between(from, to, enter, clipper->size);
    MapPoint end = point_between(from, to, leave, clipper->size);
    if (map_points_equal(start, end)) {
        clipper->goes_on &= leave == 1;
        return;
    }
    if (!clipper->goes_on ||
        !map_points_equal(start, clipper->points.items[clipper->points.count - 1])) {
        clipper->failed |=
            !ARRAY_PUSH(&clipper->pieces, (MapShape){(int)clipper->points.count, 1}) ||
            !ARRAY_PUSH(&clipper->points, start);
    }
    clipper->failed = clipper->failed || !ARRAY_PUSH(&clipper->points, end);
    if (!clipper->failed) {
        clipper->pieces.items[clipper->pieces.count - 1].count++;
    }
    clipper->goes_on = leave == 1;
}

bool map_add_shape(StreetMap *map, const MapPoint *points, int count, MapShape *shape) {
    if (!ARRAY_RESERVE(&map->points, map->points.count + (size_t)count)) {
        return false;
    }
    *shape = (MapShape){(int)map->points.count, count};
    memcpy(&map->points.items[shape->first], points, (size_t)count * sizeof *points);
    map->points.count += (size_t)count;
    return true;
}

/* Piece n has the ends 2n and 2n + 1. */
typedef struct PieceEnd {
    int number;
    MapPoint at;
    int32_t along; /* how far round the border it is, clockwise from the top left; -1 inside */
    int partner;   /* the number of the end at which the outline goes on; -1 once it is traced */
    bool turns_clockwise; /* on the way there */
} PieceEnd;

typedef struct Ring {
    MapShape shape; /* in Filler.points */
    MapPoint low, high;
    int around; /* the ring that it is a hole in, or -1 */
} Ring;

typedef struct Filler {
    const Clipper *clipper;
    MapPoint size;
    PieceEnd *ends; /* by their numbers */
    PieceEnd *sorted;
    int end_count, crossings; /* the first so many of `sorted` are on the border */
    ARRAY(MapPoint) points;
    ARRAY(Ring) rings;
    bool failed;
} Filler;

static int32_t border_length(MapPoint size) {
    return 2 * (size.x + size.y);
}

static int32_t along_border(MapPoint size, MapPoint at) {
    return at.y == 0        ? at.x
           : at.x == size.x ? size.x + at.y
           : at.y == size.y ? 2 * size.x + size.y - at.x
           : at.x == 0      ? border_length(size) - at.y
                            : -1;
}

static MapPoint border_point(MapPoint size, int32_t along) {
    along %= border_length(size);
    int32_t back = along - size.x - size.y;
    return back < 0 ? (MapPoint){MIN(along, size.x), MAX(along - size.x, 0)}
                    : (MapPoint){MAX(size.x - back, 0), size.y - MAX(back - size.x, 0)};
}

/* Those on the border come first, in their order round it; then those at one point follow each
 * other. */
static int compare_ends(const void *first, const void *second) {
    const PieceEnd *a = first;
    const PieceEnd *b = second;
    return (a->along < 0) != (b->along < 0) ? (a->along < 0) - (b->along < 0)
           : a->along != b->along           ? a->along - b->along
           : a->at.y != b->at.y             ? a->at.y - b->at.y
           : a->at.x != b->at.x             ? a->at.x - b->at.x
                                            : a->number - b->number;
}

static void sort_ends(Filler *filler) {
    memcpy(filler->sorted, filler->ends, (size_t)filler->end_count * sizeof(PieceEnd));
    qsort(filler->sorted, (size_t)filler->end_count, sizeof(PieceEnd), compare_ends);
    filler->crossings = 0;
    for (int i = 0; i < filler->end_count; i++) {
        filler->crossings += filler->sorted[i].along >= 0;
    }
}

/* An end that meets no other goes on straight to the nearest side. False if it is too far in. */
static bool lead_out_loose_ends(Filler *filler, const MapPoint known[2]) {
    MapPoint size = filler->size;
    for (int i = filler->crossings; i < filler->end_count; i++) {
        MapPoint at = filler->sorted[i].at;
        if (i + 1 < filler->end_count && map_points_equal(at, filler->sorted[i + 1].at)) {
            i++;
            continue;
        }
        if (at.x > known[0].x && at.x < known[1].x && at.y > known[0].y && at.y < known[1].y) {
            return false;
        }
        MapPoint side = {2 * at.x < size.x ? 0 : size.x, 2 * at.y < size.y ? 0 : size.y};
        filler->ends[filler->sorted[i].number].along =
            along_border(size, abs(side.x - at.x) < abs(side.y - at.y) ? (MapPoint){side.x, at.y}
                                                                       : (MapPoint){at.x, side.y});
    }
    sort_ends(filler);
    return true;
}

static void add_point(Filler *filler, MapPoint point, int first) {
    bool repeats = (int)filler->points.count > first &&
                   map_points_equal(point, filler->points.items[filler->points.count - 1]);
    filler->failed |= !repeats && !ARRAY_PUSH(&filler->points, point);
}

/* Adds the corners on the way, and both ends. Clockwise, `to` is the greater. */
static void follow_border(Filler *filler, int32_t from, int32_t to, int first) {
    MapPoint size = filler->size;
    add_point(filler, border_point(size, from), first);
    for (int i = 0; i < 8; i++) {
        int corner = from < to ? i : 7 - i;
        int32_t along = (corner + 1) / 2 * size.x + corner / 2 * size.y;
        if (along > MIN(from, to) && along < MAX(from, to)) {
            add_point(filler, border_point(size, along), first);
        }
    }
    add_point(filler, border_point(size, to), first);
}

static void close_ring(Filler *filler, int first) {
    if (filler->failed || !filler->points.items) {
        return;
    }
    const MapPoint *points = &filler->points.items[first];
    Ring ring = {{first, (int)filler->points.count - first}, points[0], points[0], -1};
    ring.shape.count -= map_points_equal(points[0], points[ring.shape.count - 1]);
    for (int i = 0; i < ring.shape.count; i++) {
        ring.low = (MapPoint){MIN(ring.low.x, points[i].x), MIN(ring.low.y, points[i].y)};
        ring.high = (MapPoint){MAX(ring.high.x, points[i].x), MAX(ring.high.y, points[i].y)};
    }
    filler->failed |= ring.shape.count >= 3 && !ARRAY_PUSH(&filler->rings, ring);
}

static void trace_ring(Filler *filler, int number) {
    int first = (int)filler->points.count;
    while (filler->ends[number].partner >= 0) {
        MapShape piece = filler->clipper->pieces.items[number / 2];
        for (int i = 0; i < piece.count; i++) {
            int place = number % 2 ? piece.count - 1 - i : i;
            add_point(filler, filler->clipper->points.items[piece.first + place], first);
        }
        PieceEnd *end = &filler->ends[number ^ 1];
        int next = end->partner;
        filler->ends[number].partner = end->partner = -1;
        if (end->along >= 0) {
            int32_t from = end->along;
            int32_t to = filler->ends[next].along;
            bool wraps = end->turns_clockwise ? to < from : to > from;
            *(end->turns_clockwise ? &to : &from) += wraps ? border_length(filler->size) : 0;
            follow_border(filler, from, to, first);
        }
        number = next;
    }
    close_ring(filler, first);
}

/* Makes the rings, given that the stretch of border after crossing number `inside` belongs to the
 * area. If there is no crossing, the border does for 0. */
static void trace_rings(Filler *filler, int inside) {
    filler->points.count = filler->rings.count = 0;
    for (int i = 0; i < filler->end_count; i += 2) {
        int count = filler->crossings;
        PieceEnd *a = &filler->ends[filler->sorted[i < count ? (i + inside) % count : i].number];
        PieceEnd *b =
            &filler->ends[filler->sorted[i < count ? (i + inside + 1) % count : i + 1].number];
        a->partner = b->number;
        b->partner = a->number;
        a->turns_clockwise = true;
        b->turns_clockwise = false;
    }
    if (filler->crossings == 0 && inside == 0) {
        follow_border(filler, 0, border_length(filler->size), 0);
        close_ring(filler, 0);
    }
    for (int number = 0; number < filler->end_count; number += 2) {
        if (filler->ends[number].partner >= 0) {
            trace_ring(filler, number);
        }
    }
}

/* A point is inside an outline if a ray from it to the right crosses that an odd number of times.
 */
static bool ray_crosses(FarPoint at, FarPoint a, FarPoint b) {
    return (a.y > at.y) != (b.y > at.y) && at.x < a.x + (b.x - a.x) * (at.y - a.y) / (b.y - a.y);
}

static FarPoint far_point(MapPoint point) {
    return (FarPoint){point.x, point.y};
}

static bool ring_holds(const Filler *filler, const Ring *ring, FarPoint at) {
    if (at.x < ring->low.x || at.x > ring->high.x || at.y < ring->low.y || at.y > ring->high.y) {
        return false;
    }
    const MapPoint *points = &filler->points.items[ring->shape.first];
    bool inside = false;
    for (int i = 0, before = ring->shape.count - 1; i < ring->shape.count; before = i++) {
        inside ^= ray_crosses(at, far_point(points[before]), far_point(points[i]));
    }
    return inside;
}

/* Tries the middle of the longest stretch of border, where rounding cannot mislead. */
static int side_by_outline(const Filler *filler) {
    MapPoint size = filler->size;
    int longest = 0;
    int32_t most = 0;
    int32_t middle = size.x / 2;
    for (int i = 0; i < filler->crossings; i++) {
        int32_t from = filler->sorted[i].along;
        int32_t to = i + 1 < filler->crossings ? filler->sorted[i + 1].along
                                               : filler->sorted[0].along + border_length(size);
        if (to - from > most) {
            most = to - from;
            middle = from + most / 2;
            longest = i;
        }
    }
    MapPoint on = border_point(size, middle);
    FarPoint at = {on.x + (on.x == 0 ? -0.25 : 0.25), on.y + (on.y == 0 ? -0.25 : 0.25)};
    bool inside = false;
    const FarPoint *segments = filler->clipper->segments.items;
    for (size_t i = 0; i < filler->clipper->segments.count; i += 2) {
        inside ^= ray_crosses(at, segments[i], segments[i + 1]);
    }
    return (longest + !inside) % 2;
}

/* A coast is drawn with the land on its left, but one mistake in that would flood the town. */
static int side_by_streets(Filler *filler, const StreetMap *map) {
    enum { SAMPLES = 200 };
    trace_rings(filler, 1);
    int balance = 0;
    for (size_t i = 0; i < map->streets.count; i += 1 + map->streets.count / SAMPLES) {
        const Street *street = &map->streets.items[i];
        const MapPoint *middle = &map->points.items[street->shape.first + street->shape.count / 2];
        FarPoint at = {(middle[-1].x + middle->x) / 2.0, (middle[-1].y + middle->y) / 2.0};
        bool inside = false;
        for (size_t j = 0; j < filler->rings.count; j++) {
            inside ^= ring_holds(filler, &filler->rings.items[j], at);
        }
        balance += street->layer != 0 ? 0 : inside ? 1 : -1;
    }
    return balance <= 0;
}

/* A ring that lies in an odd number of others is a hole in the narrowest of them. */
static void find_holes(Filler *filler) {
    Ring *rings = filler->rings.items;
    for (size_t i = 0; filler->rings.count > 1 && i < filler->rings.count; i++) {
        const MapPoint *points = &filler->points.items[rings[i].shape.first];
        FarPoint at = {(points[0].x + points[1].x) / 2.0, (points[0].y + points[1].y) / 2.0};
        int depth = 0;
        int nearest = -1;
        for (size_t j = 0; j < filler->rings.count; j++) {
            if (i != j && rings[j].low.x <= rings[i].low.x && rings[j].high.x >= rings[i].high.x &&
                ring_holds(filler, &rings[j], at)) {
                depth++;
                nearest = nearest < 0 || rings[j].low.x > rings[nearest].low.x ? (int)j : nearest;
            }
        }
        rings[i].around = depth % 2 ? nearest : -1;
    }
}

static void add_ring(Filler *filler, const Ring *ring, SceneryKind kind, StreetMap *map) {
    Scenery scenery = {.kind = kind, .is_hole = ring->around >= 0};
    filler->failed |= !map_add_shape(map, &filler->points.items[ring->shape.first],
                                     ring->shape.count, &scenery.shape) ||
                      !ARRAY_PUSH(&map->scenery, scenery);
}

static void add_rings(Filler *filler, SceneryKind kind, StreetMap *map) {
    find_holes(filler);
    const Ring *rings = filler->rings.items;
    for (int i = 0; i < (int)filler->rings.count; i++) {
        if (rings[i].around >= 0) {
            continue;
        }
        add_ring(filler, &rings[i], kind, map);
        for (size_t j = 0; j < filler->rings.count; j++) {
            if (rings[j].around == i) {
                add_ring(filler, &rings[j], kind, map);
            }
        }
    }
}

bool clipper_fill(Clipper *clipper, SceneryKind kind, bool is_whole, const MapPoint known[2],
                  StreetMap *map) {
    int count = 2 * (int)clipper->pieces.count;
    if (clipper->failed || (count == 0 && !is_whole)) {
        return !clipper->failed;
    }
    PieceEnd *ends = calloc(2 * (size_t)count + 1, sizeof *ends);
    if (!ends) {
        return false;
    }
    Filler filler = {.clipper = clipper,
                     .size = clipper->size,
                     .ends = ends,
                     .sorted = ends + count,
                     .end_count = count};
    for (int i = 0; i < count; i++) {
        MapShape piece = clipper->pieces.items[i / 2];
        MapPoint at = clipper->points.items[piece.first + (i % 2 ? piece.count - 1 : 0)];
        ends[i] = (PieceEnd){.number = i, .at = at, .along = along_border(clipper->size, at)};
    }
    sort_ends(&filler);
    int crossings = filler.crossings;
    if (lead_out_loose_ends(&filler, known)) {
        is_whole &= crossings == filler.crossings;
        trace_rings(&filler, is_whole ? side_by_outline(&filler) : side_by_streets(&filler, map));
        add_rings(&filler, kind, map);
    } else {
        map->notes[MAP_NOTE_BROKEN_AREAS]++;
    }
    ARRAY_FREE(&filler.points);
    ARRAY_FREE(&filler.rings);
    free(ends);
    return !filler.failed;
}
