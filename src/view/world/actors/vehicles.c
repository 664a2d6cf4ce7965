/* Cars and buses, gliding along a smooth curve through the cells that they came by. */
#include "view/world/actors/actors.h"
#include "view/world/actors/trail.h"
#include "view/world/mayor/mayor_view.h"
#include "view/world/overlays.h"
#include "view/world/panel/setting_words.h"
#include "world/query/streets.h"
#include "world/query/trips.h"

static const Color paints[] = {0xffee6a5bU, 0xff5aa2f0U, 0xfff7f4ecU, 0xff58c8b4U,
                               0xfff59f54U, 0xffb79af0U, 0xfff28fb4U};
static const Color BUS_PAINT = COLOR_YELLOW;
static const Color line_paints[] = {COLOR_YELLOW, COLOR_TEAL,  COLOR_PURPLE,
                                    COLOR_RED,    COLOR_GREEN, COLOR_BLUE};
static const Vec SHADOW_OFFSET = {0.05F, 0.08F};

/* On a street map: a car's size against one on a grid, and the pixels that a cell needs for it. */
static const float STREET_CAR_SIZE = 0.78F;
static const float STREET_CAR_CELL = 13;

enum { SAMPLES_PER_CELL = 3 };

typedef struct VehicleLook {
    Color paint;
    int length;
    bool braking, doors_open;
    bool keeps_left;
    float lag;    /* how far behind its cell the front is still shown */
    float hazard; /* how bright its hazard lights are, from 0 to 1 */
    bool is_bold; /* nearly all paint, where its color has to be told from afar */
} VehicleLook;

/* A piece of a vehicle that lies across the curve, `aside` to the right of it. */
static void draw_part(const Canvas *canvas, const Trail *trail, float behind, float aside, Box size,
                      Color color) {
    size.forward = trail_forward(trail, behind);
    size.center = vec_along(trail_point(trail, behind), vec_right(size.forward), aside);
    draw_box(canvas, size, color);
}

/* A strip that follows the curve from `front` to `back`. */
static void draw_ribbon(const Canvas *canvas, const Trail *trail, float front, float back, Box size,
                        Color color) {
    enum { MAX_SAMPLES = SAMPLES_PER_CELL * MAX_LENGTH + 2 };
    Vec outline[2 * MAX_SAMPLES];
    int samples = 2 + (int)((back - front) * SAMPLES_PER_CELL);
    float half = size.width / 2 - size.radius;
    for (int i = 0; i < samples; i++) {
        float behind = front + size.radius +
                       (back - front - 2 * size.radius) * (float)i / (float)(samples - 1);
        Vec right = vec_right(trail_forward(trail, behind));
        outline[i] = vec_along(trail_point(trail, behind), right, half);
        outline[2 * samples - 1 - i] = vec_along(trail_point(trail, behind), right, -half);
    }
    draw_polygon(canvas, (Polygon){outline, 2 * (size_t)samples, size.radius, size.blur}, color);
}

static void draw_bus(const Canvas *canvas, const Trail *trail, VehicleLook look) {
    float front = look.lag - 0.45F;
    float back = look.lag + (float)look.length - 0.55F;
    Canvas shifted = canvas_zoomed(canvas, SHADOW_OFFSET, 1);
    draw_ribbon(&shifted, trail, front, back, (Box){.width = 0.72F, .radius = 0.14F, .blur = 0.14F},
                COLOR_SHADOW);
    draw_ribbon(canvas, trail, front, back, (Box){.width = 0.7F, .radius = 0.14F}, look.paint);
    draw_part(canvas, trail, front + 0.2F, 0,
              (Box){.length = 0.2F, .width = 0.56F, .radius = 0.07F}, COLOR_GLASS);
    draw_ribbon(canvas, trail, front + 0.45F, back - 0.2F, (Box){.width = 0.4F, .radius = 0.08F},
                color_mix(look.paint, COLOR_WHITE, 0.5F));
    for (int door = 0; look.doors_open && door < 2; door++) {
        float behind = door ? back - 0.55F : front + 0.55F;
        float aside = look.keeps_left ? -0.33F : 0.33F;
        draw_part(canvas, trail, behind, aside,
                  (Box){.length = 0.5F, .width = 0.3F, .radius = 0.06F}, COLOR_WHITE);
        draw_part(canvas, trail, behind, aside, (Box){.length = 0.3F, .width = 0.3F}, COLOR_GLASS);
    }
    for (int side = -1; look.braking && side <= 1; side += 2) {
        draw_part(canvas, trail, back - 0.03F, 0.2F * (float)side,
                  (Box){.length = 0.12F, .width = 0.18F, .radius = 0.05F}, COLOR_LAMP_RED);
    }
}

static void draw_car(const Canvas *canvas, const Trail *trail, VehicleLook look) {
    Vec center = trail_point(trail, look.lag);
    Vec forward = trail_forward(trail, look.lag);
    if (look.is_bold) {
        draw_box(canvas, (Box){center, forward, 1, 0.8F, 0.3F, 0}, COLOR_WHITE);
        draw_box(canvas, (Box){center, forward, 0.86F, 0.66F, 0.24F, 0}, look.paint);
        draw_box(canvas, (Box){vec_along(center, forward, 0.16F), forward, 0.14F, 0.46F, 0.05F, 0},
                 color_fade(COLOR_GLASS, 0.6F));
        return;
    }
    draw_box(canvas, (Box){vec_add(center, SHADOW_OFFSET), forward, 0.86F, 0.54F, 0.18F, 0.14F},
             COLOR_SHADOW);
    draw_box(canvas, (Box){center, forward, 0.86F, 0.54F, 0.17F, 0}, look.paint);
    draw_box(canvas, (Box){vec_along(center, forward, -0.04F), forward, 0.52F, 0.42F, 0.11F, 0},
             COLOR_GLASS);
    draw_box(canvas, (Box){vec_along(center, forward, -0.08F), forward, 0.27F, 0.42F, 0.05F, 0},
             color_mix(look.paint, COLOR_WHITE, 0.18F));
    for (int corner = 0; look.hazard > 0 && corner < 4; corner++) {
        Vec lamp = vec_along(vec_along(center, forward, corner / 2 ? 0.38F : -0.38F),
                             vec_right(forward), corner % 2 ? 0.24F : -0.24F);
        draw_box(canvas, (Box){lamp, forward, 0.42F, 0.42F, 0.21F, 0.25F},
                 color_fade(COLOR_ORANGE, look.hazard));
        draw_circle(canvas, lamp, 0.09F, color_fade(0xffffe08aU, look.hazard));
    }
    for (int side = -1; look.braking && look.hazard == 0 && side <= 1; side += 2) {
        Vec lamp =
            vec_along(vec_along(center, forward, -0.41F), vec_right(forward), 0.16F * (float)side);
        draw_box(canvas, (Box){lamp, forward, 0.26F, 0.28F, 0.13F, 0.2F},
                 color_fade(COLOR_LAMP_RED, 0.5F));
        draw_box(canvas, (Box){lamp, forward, 0.1F, 0.15F, 0.04F, 0}, 0xffff2a20U);
    }
}

/* How far along its trail its middle is shown. */
static float middle_behind(const World *world, const ActorInfo *vehicle, float phase) {
    return query_vehicle(world, vehicle).lag + (float)vehicle->speed * (1 - phase) +
           (float)(vehicle->length - 1) / 2;
}

Vec vehicle_shown_at(const World *world, const ActorInfo *vehicle, float phase) {
    Trail trail = trail_of(world, vehicle, phase);
    return wrapped_point(&world->scenario.grid,
                         trail_point(&trail, middle_behind(world, vehicle, phase)));
}

/* How the vehicles of one section are shown. */
typedef struct PaintScheme {
    Color paint;     /* 0 if each has its own */
    float top_speed; /* 0 unless the speed is to pick the paint */
} PaintScheme;

static Color paint_of(const ActorInfo *vehicle, PaintScheme scheme) {
    if (scheme.top_speed > 0) {
        return speed_color((float)vehicle->speed / scheme.top_speed);
    }
    return scheme.paint ? scheme.paint
                        : paints[random_mix((uint64_t)vehicle->id) % COUNT_OF(paints)];
}

static void draw_vehicle_specks(const Canvas *canvas, const World *world, const ActorInfo *vehicle,
                                PaintScheme scheme) {
    Color color = scheme.top_speed > 0 ? paint_of(vehicle, scheme)
                  : vehicle->speed > 0 ? COLOR_WHITE
                                       : COLOR_LAMP_RED;
    draw_speck(canvas, vehicle->at, color);
    for (int part = 1; part < vehicle->length; part++) {
        int cell = query_cell_behind(world, vehicle, part);
        draw_speck(canvas, grid_point(&world->scenario.grid, cell), color);
    }
}

/* On a street map from afar: bright, and larger than life. */
static void draw_dot(const Canvas *canvas, const World *world, const ActorInfo *vehicle,
                     PaintScheme scheme, float phase) {
    float pixel = 1 / canvas->scale;
    Trail trail = trail_of(world, vehicle, phase);
    float behind = middle_behind(world, vehicle, phase);
    float width = MAX(0.5F, (vehicle->kind == ACTOR_BUS ? 5 : 3.6F) * pixel);
    Box body = {trail_point(&trail, behind),
                trail_forward(&trail, behind),
                MAX((float)vehicle->length - 0.15F, 1.35F * width),
                width,
                0.4F * width,
                0};
    Color paint = paint_of(vehicle, scheme);
    if (scheme.top_speed == 0 && !scheme.paint) {
        paint = vehicle->speed > 0 ? color_mix(paint, COLOR_WHITE, 1.25F - canvas->scale / 9)
                                   : COLOR_LAMP_RED;
    }
    Box rim = {body.center,          body.forward, body.length + 1.5F * pixel,
               width + 1.5F * pixel, width / 2,    0};
    draw_box(canvas, rim, COLOR_GLASS);
    draw_box(canvas, body, paint);
}

/* The highest that any part of it has been on in this frame. */
static int layer_of(const World *world, const ActorInfo *vehicle) {
    int layer = query_cell(world, vehicle->cell).layer;
    for (int behind = 1; behind < vehicle->length + (int)ceil(vehicle->speed) + 1; behind++) {
        int cell = query_cell_behind(world, vehicle, behind);
        if (cell == NONE) {
            break;
        }
        int earlier = query_cell(world, cell).layer;
        layer = MAX(layer, earlier);
    }
    return layer;
}

/* In a tunnel only its shadow is drawn. */
static void draw_on_street(const Canvas *canvas, const World *world, const ActorInfo *vehicle,
                           Trail trail, VehicleLook look) {
    float size = STREET_CAR_SIZE * (vehicle->kind == ACTOR_BUS ? 0.88F : 1);
    Canvas smaller = canvas_zoomed(canvas, (Vec){0, 0}, size);
    for (int i = 0; i < trail.count; i++) {
        trail.points[i] = vec_along((Vec){0, 0}, trail.points[i], 1 / size);
    }
    int behind = (int)(look.lag + 0.5F) - query_vehicle(world, vehicle).overshoot;
    int cell = behind > 0 ? query_cell_behind(world, vehicle, behind) : vehicle->cell;
    if (cell != NONE && query_cell(world, cell).layer < 0) {
        draw_ribbon(&smaller, &trail, look.lag - 0.36F, look.lag + (float)look.length - 0.64F,
                    (Box){.width = 0.54F, .radius = 0.17F}, color_fade(COLOR_GLASS, 0.3F));
    } else {
        (vehicle->kind == ACTOR_BUS ? draw_bus : draw_car)(&smaller, &trail, look);
    }
}

/* They blink with the frames, but never go quite out, so that a still picture shows them too. */
static float hazard_of(const World *world, const ActorInfo *vehicle) {
    return query_trip(world, vehicle).halt == 0 ? 0 : world->now.frame % 2 ? 1 : 0.45F;
}

static void draw_vehicle(const Canvas *canvas, const World *world, const ActorInfo *vehicle,
                         PaintScheme scheme, float phase) {
    const Grid *grid = &world->scenario.grid;
    Canvas copies[MAX_COPIES];
    float reach = 1.5F * ((float)vehicle->speed + (float)vehicle->length) + 1;
    size_t count = wrapped_canvases(canvas, grid, cell_center(vehicle->at), reach, copies);
    if (count > 0) {
        VehicleInfo motion = query_vehicle(world, vehicle);
        Trail trail = trail_of(world, vehicle, phase);
        VehicleLook look = {paint_of(vehicle, scheme),
                            vehicle->length,
                            motion.braking,
                            motion.doors_open,
                            grid->keeps_left,
                            motion.lag + (float)vehicle->speed * (1 - phase),
                            hazard_of(world, vehicle),
                            world->mayor != NULL};
        if (scenario_is_street_map(&world->scenario)) {
            draw_on_street(canvas, world, vehicle, trail, look);
            return;
        }
        for (size_t i = 0; i < count; i++) {
            (vehicle->kind == ACTOR_BUS ? draw_bus : draw_car)(&copies[i], &trail, look);
        }
    }
}

static bool any_car_has_script(const Scenario *scenario) {
    bool any = false;
    for (size_t i = 0; i < scenario->sections.count; i++) {
        any |=
            scenario->sections.items[i].kind == SECTION_CARS && scenario->sections.items[i].program;
    }
    return any;
}

float top_speed_at(const World *world, float own, int cell) {
    double limit = scenario_is_street_map(&world->scenario)
                       ? query_street(world, cell).limit /
                             setting_real_unit(&world->scenario, SETTING_MAX_SPEED).factor
                       : 0;
    return limit > 0 ? MIN((float)limit, own) : own;
}

void vehicles_draw(const Canvas *canvas, const World *world, float phase, bool by_speed,
                   int layer) {
    size_t lines = 0;
    bool on_streets = scenario_is_street_map(&world->scenario);
    bool tells_groups = any_car_has_script(&world->scenario); /* then the other cars are plain */
    for (int i = 0; i < (int)world->scenario.sections.count; i++) {
        const Section *section = &world->scenario.sections.items[i];
        PaintScheme scheme = {0};
        if (section->kind == SECTION_BUSES) {
            scheme.paint = query_counts(world, i).stops
                               ? line_paints[lines++ % COUNT_OF(line_paints)]
                               : BUS_PAINT;
        } else if (section->kind == SECTION_CARS && tells_groups) {
            scheme.paint = section->program ? group_color(world, i) : COLOR_PAPER;
        }
        Color usual = scheme.paint;
        SectionCounts counts =
            section_is_fleet(section) ? query_counts(world, i) : (SectionCounts){0};
        for (int j = 0, end = counts.on_map + (phase < 1 ? counts.departed : 0); j < end; j++) {
            ActorInfo vehicle = query_actor(world, i, j);
            if (layer != NONE && MAX(layer_of(world, &vehicle), 0) != layer) {
                continue;
            }
            if (by_speed) {
                scheme.top_speed =
                    top_speed_at(world, (float)MAX(section->max_speed, 1), vehicle.cell);
            }
            if (section->program) {
                scheme.paint = look_color(query_look(world, &vehicle, (Look){0}), usual);
            } else if (world->mayor && section->kind == SECTION_TRIPS) {
                scheme.paint = mayor_paint(world, vehicle.id, usual);
            }
            if (canvas->scale >= (on_streets ? STREET_CAR_CELL : DETAILED_CELL)) {
                draw_vehicle(canvas, world, &vehicle, scheme, phase);
            } else if (on_streets) {
                draw_dot(canvas, world, &vehicle, scheme, phase);
            } else if (j < counts.on_map) {
                draw_vehicle_specks(canvas, world, &vehicle, scheme);
            }
        }
    }
}

static void draw_sample(const Canvas *canvas, Vec center, bool bus, Color paint) {
    Trail trail = {.count = 4};
    for (int i = 0; i < trail.count; i++) {
        trail.points[i] = (Vec){center.x + (bus ? 1.5F : 1) - (float)i, center.y};
    }
    (bus ? draw_bus : draw_car)(canvas, &trail, (VehicleLook){.paint = paint, .length = 2});
}

void vehicle_draw_sample(const Canvas *canvas, Vec center, SectionKind kind) {
    bool bus = kind == SECTION_BUSES;
    draw_sample(canvas, center, bus, bus ? BUS_PAINT : paints[0]);
}

void car_draw_sample(const Canvas *canvas, Vec center, Color paint) {
    draw_sample(canvas, center, false, paint);
}
