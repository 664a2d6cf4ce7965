/* Points and rectangles on the screen, where y grows downward. */
#ifndef VIEW_CANVAS_GEOMETRY_H
#define VIEW_CANVAS_GEOMETRY_H

#include "base/common.h"

#include <math.h>

#define FULL_TURN 6.2831853F

typedef struct Vec {
    float x, y;
} Vec;

typedef struct Rect {
    float x, y, w, h;
} Rect;

static inline Vec vec_add(Vec a, Vec b) {
    return (Vec){a.x + b.x, a.y + b.y};
}

static inline Vec vec_sub(Vec a, Vec b) {
    return (Vec){a.x - b.x, a.y - b.y};
}

/* `from`, moved by `amount` times `direction`. */
static inline Vec vec_along(Vec from, Vec direction, float amount) {
    return (Vec){from.x + direction.x * amount, from.y + direction.y * amount};
}

static inline Vec vec_between(Vec a, Vec b, float share) {
    return vec_along(a, vec_sub(b, a), share);
}

static inline float vec_dot(Vec a, Vec b) {
    return a.x * b.x + a.y * b.y;
}

static inline float vec_length(Vec a) {
    return sqrtf(vec_dot(a, a));
}

/* Pointing east, if `a` has no length. */
static inline Vec vec_unit(Vec a) {
    float length = vec_length(a);
    return length > 0 ? (Vec){a.x / length, a.y / length} : (Vec){1, 0};
}

/* A quarter turn clockwise: the right-hand side of someone who faces `a`. */
static inline Vec vec_right(Vec a) {
    return (Vec){-a.y, a.x};
}

/* Clockwise from east. */
static inline Vec vec_at_angle(float radians) {
    return (Vec){cosf(radians), sinf(radians)};
}

static inline Vec rect_center(Rect rect) {
    return (Vec){rect.x + rect.w / 2, rect.y + rect.h / 2};
}

static inline Rect rect_around(Vec center, float width, float height) {
    return (Rect){center.x - width / 2, center.y - height / 2, width, height};
}

static inline Rect rect_inset(Rect rect, float x, float y) {
    return (Rect){rect.x + x, rect.y + y, rect.w - 2 * x, rect.h - 2 * y};
}

static inline Rect rect_moved(Rect rect, float x, float y) {
    return (Rect){rect.x + x, rect.y + y, rect.w, rect.h};
}

static inline bool rect_contains(Rect rect, Vec point) {
    return point.x >= rect.x && point.x < rect.x + rect.w && point.y >= rect.y &&
           point.y < rect.y + rect.h;
}

/* Its width or height is 0 if they do not overlap. */
static inline Rect rect_overlap(Rect a, Rect b) {
    float x = MAX(a.x, b.x);
    float y = MAX(a.y, b.y);
    return (Rect){x, y, MAX(MIN(a.x + a.w, b.x + b.w) - x, 0),
                  MAX(MIN(a.y + a.h, b.y + b.h) - y, 0)};
}

/* Moved no further than it takes to lie within `room`. */
static inline Rect rect_moved_into(Rect rect, Rect room) {
    return (Rect){CLAMP(rect.x, room.x, room.x + room.w - rect.w),
                  CLAMP(rect.y, room.y, room.y + room.h - rect.h), rect.w, rect.h};
}

/* Layout: each cuts a strip off one side of `rest` and returns it, so parts cannot overlap. */
static inline Rect cut_top(Rect *rest, float size) {
    Rect strip = {rest->x, rest->y, rest->w, CLAMP(size, 0, rest->h)};
    *rest = (Rect){rest->x, rest->y + strip.h, rest->w, rest->h - strip.h};
    return strip;
}

static inline Rect cut_left(Rect *rest, float size) {
    Rect strip = {rest->x, rest->y, CLAMP(size, 0, rest->w), rest->h};
    *rest = (Rect){rest->x + strip.w, rest->y, rest->w - strip.w, rest->h};
    return strip;
}

static inline Rect cut_bottom(Rect *rest, float size) {
    Rect strip = *rest;
    *rest = cut_top(&strip, strip.h - size);
    return strip;
}

static inline Rect cut_right(Rect *rest, float size) {
    Rect strip = *rest;
    *rest = cut_left(&strip, strip.w - size);
    return strip;
}

#endif
