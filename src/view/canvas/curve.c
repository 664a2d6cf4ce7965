#include "view/canvas/curve.h"

Curve curve_through(const Vec *points, float *distances, int count) {
    Vec low = points[0];
    Vec high = low;
    distances[0] = 0;
    for (int i = 1; i < count; i++) {
        distances[i] = distances[i - 1] + vec_length(vec_sub(points[i], points[i - 1]));
        low = (Vec){MIN(low.x, points[i].x), MIN(low.y, points[i].y)};
        high = (Vec){MAX(high.x, points[i].x), MAX(high.y, points[i].y)};
    }
    return (Curve){points, distances, count, {low.x, low.y, high.x - low.x, high.y - low.y}};
}

/* The point that begins the straight piece at that distance. */
static int piece_at(const Curve *curve, float distance) {
    int low = 0;
    for (int high = curve->count - 1; high - low > 1;) {
        int middle = (low + high) / 2;
        *(curve->distances[middle] <= distance ? &low : &high) = middle;
    }
    return low;
}

static Vec point_on_piece(const Curve *curve, int piece, float distance, float aside) {
    Vec forward = vec_unit(vec_sub(curve->points[piece + 1], curve->points[piece]));
    return vec_along(vec_along(curve->points[piece], forward, distance - curve->distances[piece]),
                     vec_right(forward), aside);
}

Vec curve_point(const Curve *curve, float distance, float aside) {
    return point_on_piece(curve, piece_at(curve, distance), distance, aside);
}

Vec curve_forward(const Curve *curve, float distance, float reach) {
    return vec_unit(
        vec_sub(curve_point(curve, distance + reach, 0), curve_point(curve, distance - reach, 0)));
}

float curve_nearest(const Curve *curve, Vec point) {
    float best = 0;
    float least = INFINITY;
    for (int i = 0; i + 1 < curve->count; i++) {
        Vec forward = vec_unit(vec_sub(curve->points[i + 1], curve->points[i]));
        float along = vec_dot(vec_sub(point, curve->points[i]), forward);
        along = CLAMP(along, 0, curve->distances[i + 1] - curve->distances[i]);
        float away = vec_length(vec_sub(point, vec_along(curve->points[i], forward, along)));
        if (away < least) {
            least = away;
            best = curve->distances[i] + along;
        }
    }
    return best;
}

bool curve_shows(const Curve *curve, const Canvas *canvas, float margin) {
    margin += 1 / canvas->scale;
    PixelBox box = canvas_pixels(canvas, rect_inset(curve->bounds, -margin, -margin));
    return box.left < box.right && box.top < box.bottom;
}

static void draw_stretch(const Canvas *canvas, const Curve *curve, LineStyle style, float from,
                         float to, Color color) {
    int piece = piece_at(curve, from);
    Vec last = point_on_piece(curve, piece, from, style.aside);
    for (; piece + 1 < curve->count && curve->distances[piece] < to; piece++) {
        Vec next = point_on_piece(curve, piece, MIN(curve->distances[piece + 1], to), style.aside);
        draw_line(canvas, last, next, style.width, color);
        last = next;
    }
}

void draw_curve(const Canvas *canvas, const Curve *curve, LineStyle style, Color color) {
    float length = curve_length(curve) - style.from - style.end;
    if (length <= 0 || !curve_shows(curve, canvas, style.width + fabsf(style.aside))) {
        return;
    }
    if (style.dash == 0) {
        draw_stretch(canvas, curve, style, style.from, style.from + length, color);
        return;
    }
    /* The gaps give a little, so that both ends look alike. */
    float reach = style.dash + style.width + fabsf(style.aside) + 1 / canvas->scale;
    Rect seen = rect_inset(canvas_visible(canvas), -reach, -reach);
    int dashes = (int)(length / (style.dash + style.gap) + 0.5F);
    for (int i = 0; i < dashes; i++) {
        float middle = style.from + length * ((float)i + 0.5F) / (float)dashes;
        if (rect_contains(seen, curve_point(curve, middle, 0))) {
            draw_stretch(canvas, curve, style, middle - style.dash / 2, middle + style.dash / 2,
                         color);
        }
    }
}

/* A point is inside if a ray from it to the right crosses the rings an odd number of times. */
bool area_has_point(const Curve *rings, int count, Vec point) {
    bool inside = false;
    for (const Curve *ring = rings; ring < rings + count; ring++) {
        Vec a = ring->points[ring->count - 1];
        for (int i = 0; i < ring->count; a = ring->points[i++]) {
            Vec b = ring->points[i];
            inside ^= (a.y > point.y) != (b.y > point.y) &&
                      point.x < a.x + (point.y - a.y) / (b.y - a.y) * (b.x - a.x);
        }
    }
    return inside;
}

/* A distance function would ask every edge about every pixel, and a river has thousands of edges.
 * So areas are filled row by row: each edge notes how it changes the coverage from one pixel to the
 * next, and a running sum gives the coverage. A wide row is done in several parts. */
enum { ROW_PART = 512 };

typedef struct Row {
    int y, left, width;
    float changes[ROW_PART + 1];
} Row;

/* The part of an edge within the row, from x = `a` to `b`; `height` is negative if it rises. */
static void add_edge(Row *row, float a, float b, float height) {
    float low = MIN(a, b) - (float)row->left;
    float high = MAX(MAX(a, b) - (float)row->left, low + 0.01F);
    float slope = height / (high - low);
    if (high <= 0 || low >= (float)row->width) {
        row->changes[0] += high <= 0 ? height : 0;
        return;
    }
    row->changes[0] += slope * MAX(-low, 0);
    for (int x = (int)MAX(low, 0); x < row->width && (float)x < high; x++) {
        float from = MAX(low - (float)x, 0);
        float to = MIN(high - (float)x, 1);
        row->changes[x] += slope * (to - from) * (1 - (from + to) / 2);
        row->changes[x + 1] += slope * (to - from) * (from + to) / 2;
    }
}

static void add_ring(Row *row, const Canvas *canvas, const Curve *ring) {
    float top = ((float)row->y - canvas->origin.y) / canvas->scale;
    float bottom = ((float)row->y + 1 - canvas->origin.y) / canvas->scale;
    Vec a = ring->points[ring->count - 1];
    for (int i = 0; i < ring->count; a = ring->points[i++]) {
        Vec b = ring->points[i];
        float from = CLAMP(a.y, top, bottom);
        float to = CLAMP(b.y, top, bottom);
        if (from != to) {
            add_edge(row, canvas_to_pixel(canvas, vec_between(a, b, (from - a.y) / (b.y - a.y))).x,
                     canvas_to_pixel(canvas, vec_between(a, b, (to - a.y) / (b.y - a.y))).x,
                     (to - from) / (bottom - top));
        }
    }
}

/* Without a shader, `context` is the color. It leaves the changes at 0. */
static void paint_row(Row *row, const Canvas *canvas, Shader *shader, const void *context) {
    uint32_t *pixels = canvas_row(canvas, row->y);
    float sum = 0;
    for (int x = 0, end; x < row->width; x = end) {
        sum += row->changes[x];
        row->changes[x] = 0;
        for (end = x + 1; end < row->width && row->changes[end] == 0;) {
            end++;
        }
        /* What is covered twice is a hole, whichever way its ring runs. */
        float coverage = fabsf(sum - 2 * roundf(sum / 2));
        if (coverage > 0.01F && !shader) {
            canvas_fill_span(canvas, row->y, row->left + x, row->left + end,
                             color_fade(*(const Color *)context, coverage + 0.01F));
        }
        for (int i = row->left + x; coverage > 0.01F && shader && i < row->left + end; i++) {
            pixel_cover(&pixels[i], shader(context, i, row->y), MIN(coverage + 0.01F, 1));
        }
    }
    row->changes[row->width] = 0;
}

void draw_shaded_area(const Canvas *canvas, const Curve *rings, int count, Shader *shader,
                      const void *context) {
    float pixel = 1 / canvas->scale;
    PixelBox box = canvas_pixels(canvas, rect_inset(rings->bounds, -pixel, -pixel));
    if (box.left == box.right || box.top == box.bottom) {
        return;
    }
    Row row = {0};
    for (row.y = box.top; row.y < box.bottom; row.y++) {
        for (row.left = box.left; row.left < box.right; row.left += ROW_PART) {
            row.width = MIN(box.right - row.left, ROW_PART);
            for (int i = 0; i < count; i++) {
                add_ring(&row, canvas, &rings[i]);
            }
            paint_row(&row, canvas, shader, context);
        }
    }
}

void draw_area(const Canvas *canvas, const Curve *rings, int count, Color color) {
    draw_shaded_area(canvas, rings, count, NULL, &color);
}
