#include "view/canvas/canvas.h"

#include <stdlib.h>
#include <string.h>

bool bitmap_resize(Bitmap *bitmap, int width, int height, Error *error) {
    if (bitmap->width == width && bitmap->height == height) {
        return true;
    }
    uint32_t *pixels = calloc((size_t)width * (size_t)height + 1, sizeof *pixels);
    if (!pixels) {
        return FAIL_NO_MEMORY(error);
    }
    free(bitmap->pixels);
    *bitmap = (Bitmap){pixels, width, height};
    return true;
}

void bitmap_free(Bitmap *bitmap) {
    free(bitmap->pixels);
    *bitmap = (Bitmap){0};
}

Canvas canvas_of(Bitmap bitmap, float scale) {
    return (Canvas){bitmap, {0, 0, bitmap.width, bitmap.height}, {0, 0}, scale};
}

/* Limited before it becomes an int, because a shape may lie far outside. */
static int nearest_edge(float position, int low, int high) {
    if (!(position > (float)low)) {
        return low;
    }
    return position < (float)high ? (int)(position + 0.5F) : high;
}

PixelBox canvas_pixels(const Canvas *canvas, Rect rect) {
    Vec low = canvas_to_pixel(canvas, (Vec){rect.x, rect.y});
    Vec high = canvas_to_pixel(canvas, (Vec){rect.x + rect.w, rect.y + rect.h});
    PixelBox clip = canvas->clip;
    int left = nearest_edge(low.x, clip.left, clip.right);
    int top = nearest_edge(low.y, clip.top, clip.bottom);
    return (PixelBox){left, top, nearest_edge(high.x, left, clip.right),
                      nearest_edge(high.y, top, clip.bottom)};
}

Canvas canvas_clipped(const Canvas *canvas, Rect rect) {
    Canvas clipped = *canvas;
    clipped.clip = canvas_pixels(canvas, rect);
    return clipped;
}

Canvas canvas_zoomed(const Canvas *canvas, Vec origin, float unit) {
    return (Canvas){canvas->bitmap, canvas->clip, canvas_to_pixel(canvas, origin),
                    canvas->scale * unit};
}

Rect canvas_visible(const Canvas *canvas) {
    Vec low = canvas_from_pixel(canvas, (Vec){(float)canvas->clip.left, (float)canvas->clip.top});
    Vec high =
        canvas_from_pixel(canvas, (Vec){(float)canvas->clip.right, (float)canvas->clip.bottom});
    return (Rect){low.x, low.y, high.x - low.x, high.y - low.y};
}

/* In batches of a fixed size, which compilers turn into vector instructions. */
void canvas_fill_span(const Canvas *canvas, int y, int left, int right, Color color) {
    enum { BATCH = 8 };
    uint32_t *pixel = canvas_row(canvas, y) + left;
    uint32_t *end = pixel + (right - left);
    uint32_t weight = (color >> 24) + (color >> 31);
    for (; weight == 256 && end - pixel >= BATCH; pixel += BATCH) {
        for (int i = 0; i < BATCH; i++) {
            pixel[i] = color;
        }
    }
    for (; end - pixel >= BATCH; pixel += BATCH) {
        for (int i = 0; i < BATCH; i++) {
            pixel[i] = color_weigh(pixel[i], color, weight);
        }
    }
    for (; pixel < end; pixel++) {
        *pixel = color_weigh(*pixel, color, weight);
    }
}

void canvas_copy(const Canvas *canvas, Bitmap source) {
    Canvas from = canvas_of(source, 1);
    PixelBox clip = canvas->clip;
    for (int y = clip.top; y < clip.bottom; y++) {
        memcpy(canvas_row(canvas, y) + clip.left, canvas_row(&from, y) + clip.left,
               (size_t)(clip.right - clip.left) * sizeof(uint32_t));
    }
}

/* Each shape is a signed distance function: it says how far a point is outside the shape. A pixel
 * near the edge is covered in proportion, and far from the edge that distance says how many pixels
 * to skip or fill without asking again. */
typedef float DistanceTo(const void *shape, Vec point);

static inline void fill(const Canvas *canvas, Rect bounds, float blur, DistanceTo *distance_to,
                        const void *shape, Color color) {
    float pixel = 1 / canvas->scale;
    float edge = MAX(blur * canvas->scale, 1);
    PixelBox box = canvas_pixels(canvas, rect_inset(bounds, -edge * pixel / 2, -edge * pixel / 2));
    for (int y = box.top; y < box.bottom; y++) {
        uint32_t *row = canvas_row(canvas, y);
        Vec point = {0, ((float)y + 0.5F - canvas->origin.y) * pixel};
        for (int x = box.left; x < box.right;) {
            point.x = ((float)x + 0.5F - canvas->origin.x) * pixel;
            float outside = distance_to(shape, point) * canvas->scale;
            float clearance = fabsf(outside) - edge / 2;
            if (!(clearance >= 0)) {
                pixel_cover(&row[x++], color, clearance < 0 ? 0.5F - outside / edge : 0);
                continue;
            }
            int end = x + 1 + (int)MIN(clearance, (float)(box.right - x - 1));
            if (outside < 0) {
                canvas_fill_span(canvas, y, x, end, color);
            }
            x = end;
        }
    }
}

void draw_rect(const Canvas *canvas, Rect rect, Color color) {
    PixelBox box = canvas_pixels(canvas, rect);
    for (int y = box.top; y < box.bottom; y++) {
        canvas_fill_span(canvas, y, box.left, box.right, color);
    }
}

static inline float distance_to_box(const void *shape, Vec point) {
    const Box *box = shape;
    Vec offset = vec_sub(point, box->center);
    Vec from_corner = {fabsf(vec_dot(offset, box->forward)) - box->length / 2,
                       fabsf(vec_dot(offset, vec_right(box->forward))) - box->width / 2};
    return corner_distance(from_corner, box->radius);
}

static Box upright_box(Rect rect, float radius, float blur) {
    return (Box){
        rect_center(rect), {1, 0}, rect.w, rect.h, MIN(radius, MIN(rect.w, rect.h) / 2), blur};
}

void draw_box(const Canvas *canvas, Box box, Color color) {
    Vec slant = {fabsf(box.forward.x), fabsf(box.forward.y)};
    Rect bounds = rect_around(box.center, slant.x * box.length + slant.y * box.width,
                              slant.y * box.length + slant.x * box.width);
    box.radius = MIN(box.radius, MIN(box.length, box.width) / 2);
    fill(canvas, bounds, box.blur, distance_to_box, &box, color);
}

void draw_rounded(const Canvas *canvas, Rect rect, float radius, Color color) {
    draw_shadow(canvas, rect, radius, 0, color);
}

void draw_shadow(const Canvas *canvas, Rect rect, float radius, float blur, Color color) {
    draw_box(canvas, upright_box(rect, radius, blur), color);
}

void draw_circle(const Canvas *canvas, Vec center, float radius, Color color) {
    draw_rounded(canvas, rect_around(center, 2 * radius, 2 * radius), radius, color);
}

void draw_line(const Canvas *canvas, Vec from, Vec to, float width, Color color) {
    Vec span = vec_sub(to, from);
    draw_box(canvas,
             (Box){vec_between(from, to, 0.5F), vec_unit(span), vec_length(span) + width, width,
                   width / 2, 0},
             color);
}

void draw_arc(const Canvas *canvas, Vec center, float radius, float from, float to, float width,
              Color color) {
    int pieces = 1 + (int)(fabsf(to - from) / FULL_TURN * 32);
    Vec previous = vec_along(center, vec_at_angle(from), radius);
    for (int i = 1; i <= pieces; i++) {
        Vec next =
            vec_along(center, vec_at_angle(from + (to - from) * (float)i / (float)pieces), radius);
        draw_line(canvas, previous, next, width, color);
        previous = next;
    }
}

void draw_chevron(const Canvas *canvas, Vec tip, Vec forward, float size, float width,
                  Color color) {
    Vec back = vec_along(tip, forward, -size);
    draw_line(canvas, tip, vec_along(back, vec_right(forward), size), width, color);
    draw_line(canvas, tip, vec_along(back, vec_right(forward), -size), width, color);
}

typedef struct Outline {
    Box middle; /* the line's center runs along its edge */
    float width;
} Outline;

static float distance_to_outline(const void *shape, Vec point) {
    const Outline *outline = shape;
    return fabsf(distance_to_box(&outline->middle, point)) - outline->width / 2;
}

void draw_outline(const Canvas *canvas, Rect rect, float radius, float width, Color color) {
    Outline outline = {
        upright_box(rect_inset(rect, width / 2, width / 2), MAX(radius - width / 2, 0), 0), width};
    fill(canvas, rect, 0, distance_to_outline, &outline, color);
}

/* A point is inside if a ray from it to the right crosses the outline an odd number of times. */
static float distance_to_polygon(const void *shape, Vec point) {
    const Polygon *polygon = shape;
    float nearest_squared = INFINITY;
    bool inside = false;
    Vec a = polygon->points[polygon->count - 1];
    for (size_t i = 0; i < polygon->count; a = polygon->points[i++]) {
        Vec b = polygon->points[i];
        Vec side = vec_sub(b, a);
        Vec offset = vec_sub(point, a);
        float share = vec_dot(offset, side) / (vec_dot(side, side) + 1e-12F);
        Vec away = vec_along(offset, side, -CLAMP(share, 0, 1));
        nearest_squared = MIN(nearest_squared, vec_dot(away, away));
        inside ^= (a.y > point.y) != (b.y > point.y) &&
                  (offset.x * side.y < offset.y * side.x) == (side.y > 0);
    }
    return (inside ? -1.0F : 1.0F) * sqrtf(nearest_squared) - polygon->radius;
}

void draw_polygon(const Canvas *canvas, Polygon polygon, Color color) {
    Vec low = polygon.points[0];
    Vec high = low;
    for (size_t i = 1; i < polygon.count; i++) {
        Vec point = polygon.points[i];
        low = (Vec){MIN(low.x, point.x), MIN(low.y, point.y)};
        high = (Vec){MAX(high.x, point.x), MAX(high.y, point.y)};
    }
    Rect bounds = {low.x, low.y, high.x - low.x, high.y - low.y};
    fill(canvas, rect_inset(bounds, -polygon.radius, -polygon.radius), polygon.blur,
         distance_to_polygon, &polygon, color);
}

void draw_triangle(const Canvas *canvas, Vec a, Vec b, Vec c, float radius, Color color) {
    draw_polygon(canvas, (Polygon){(Vec[]){a, b, c}, 3, radius, 0}, color);
}

void draw_star(const Canvas *canvas, Vec center, float radius, Color color) {
    enum { CORNERS = 10 };
    Vec corners[CORNERS];
    for (int i = 0; i < CORNERS; i++) {
        Vec outward = vec_at_angle(FULL_TURN * ((float)i / CORNERS - 0.25F));
        corners[i] = vec_along(center, outward, radius * (i % 2 ? 0.42F : 0.9F));
    }
    draw_polygon(canvas, (Polygon){corners, CORNERS, radius * 0.1F, 0}, color);
}
