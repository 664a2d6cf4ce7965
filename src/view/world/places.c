#include "view/world/places.h"

#include "view/theme.h"
#include "view/world/actors/actors.h"
#include "view/world/panel/setting_words.h"
#include "view/world/terrain/terrain.h"
#include "world/query/trips.h"
#include "world/streetmap/shapes.h"

#include <inttypes.h>

enum { ARROW_POINTS = 24, QUEUED_CARS = 4 };

/* Sizes on the screen. */
static const float TAG_TEXT = TEXT_SMALL + 0.5F;
static const float TAG_HEIGHT = 20;
static const float ARROW_REACH = 10;

Color place_color(const Scenario *scenario, const Section *place) {
    static const Color colors[] = {COLOR_ORANGE, COLOR_PURPLE, COLOR_TEAL,
                                   COLOR_GREEN,  COLOR_RED,    COLOR_BLUE};
    size_t number = (size_t)(scenario_find_place(scenario, place->label) - BUILT_IN_PLACES);
    return color_mix(colors[number % COUNT_OF(colors)], COLOR_INK, 0.15F);
}

/* NULL for `edge` and `anywhere`, and for no label. */
static const Section *find_place(const Scenario *scenario, const char *label) {
    return scenario_find_section(scenario, SECTION_PLACE, label);
}

/* That of the place where they set out. */
static Color trips_color(const Scenario *scenario, const Section *trips) {
    const Section *from = find_place(scenario, trips->from);
    return from ? place_color(scenario, from) : COLOR_FAINT;
}

/* A place on certain streets is shown round the middle of the longest. */
static Area shown_area(const Scenario *scenario, const Section *section) {
    const StreetMap *map = &scenario->streets;
    Area area = section->area;
    double longest = 0;
    for (int i = 0; section_names_streets(section) && i < (int)map->streets.count; i++) {
        const Street *street = &map->streets.items[i];
        if (section_picks_street(scenario, section, i) && street_length(map, street) > longest) {
            Point middle = street_middle_cell(map, street);
            area = area_grown((Area){middle, middle}, 1);
            longest = street_length(map, street);
        }
    }
    return area;
}

static bool has_lane(const Grid *grid, Area area) {
    for (Point at = area.low; at.y <= area.high.y; at.y++) {
        for (at.x = area.low.x; at.x <= area.high.x; at.x++) {
            if (letter_is(grid_letter(grid, at), TERRAIN_LANE)) {
                return true;
            }
        }
    }
    return false;
}

static void draw_patch(const Canvas *canvas, Area area, Color color) {
    draw_rounded(canvas, rect_of_area(area), 0.4F, color_fade(color, 0.13F));
    draw_outline(canvas, rect_of_area(area), 0.4F, MAX(0.09F, 1 / canvas->scale),
                 color_fade(color, 0.6F));
}

/* A narrow place that reaches across several streets is not drawn between them. */
static void draw_place(const Canvas *canvas, const Grid *grid, Area rest, Color color) {
    const int narrow = 8;
    Point size = {rest.high.x - rest.low.x, rest.high.y - rest.low.y};
    Direction along = size.y > size.x ? SOUTH : EAST;
    Area line = {rest.low, point_moved(rest.high, along, -MAX(size.x, size.y))};
    for (int i = 0, last = NONE; MIN(size.x, size.y) < narrow && i <= MAX(size.x, size.y); i++) {
        if (has_lane(grid, line)) {
            if (last != NONE && i - last > narrow / 2) {
                draw_patch(canvas, (Area){rest.low, point_moved(line.high, along, last - i)},
                           color);
                rest.low = line.low;
            }
            last = i;
        }
        line = (Area){point_moved(line.low, along, 1), point_moved(line.high, along, 1)};
    }
    draw_patch(canvas, rest, color);
}

void places_draw_ground(const Canvas *canvas, const Scenario *scenario) {
    for (size_t i = 0; i < scenario->sections.count; i++) {
        const Section *place = &scenario->sections.items[i];
        if (place->kind == SECTION_PLACE) {
            draw_place(canvas, &scenario->grid, shown_area(scenario, place),
                       place_color(scenario, place));
        }
    }
}

/* A few cars in a row stand for all that wait. */
static void draw_queue(Ui *ui, const Camera *camera, Rect tag, int64_t waiting) {
    const float car = 17;
    char text[24];
    TextStyle style = TEXT_STYLE(TEXT_SMALL, COLOR_WHITE, .bold = true);
    text_format(text, sizeof text, "+%" PRId64, waiting);
    int cars = (int)MIN(waiting, QUEUED_CARS);
    Rect row = {tag.x + tag.w + 3, tag.y, car * (float)cars + label_width(ui, style, text) + 17,
                tag.h};
    row.x = row.x + row.w > camera->rect.x + camera->rect.w ? tag.x - 3 - row.w : row.x;
    draw_rounded(&ui->canvas, row, TAG_HEIGHT / 2, COLOR_INK);
    cut_left(&row, 6);
    for (int i = 0; i < cars; i++) {
        Canvas cell = canvas_zoomed(&ui->canvas, rect_center(cut_left(&row, car)), car);
        car_draw_sample(&cell, (Vec){0, 0}, COLOR_PAPER);
    }
    cut_left(&row, 3);
    label(ui, row, style, text);
}

/* How many lanes lie right above it. Its name goes beyond those, and so hides no cars. */
static int road_above(const Grid *grid, Area area) {
    const int widest = 4;
    Point at = {(area.low.x + area.high.x) / 2, area.low.y - 1};
    while (at.y >= 0 && area.low.y - at.y <= widest &&
           grid_is(grid, grid_cell(grid, at), TERRAIN_ROAD)) {
        at.y--;
    }
    return area.low.y - at.y > widest ? 0 : area.low.y - at.y - 1;
}

void places_draw_names(Ui *ui, const Camera *camera, const World *world) {
    const Scenario *scenario = &world->scenario;
    for (int i = 0; i < (int)scenario->sections.count; i++) {
        const Section *place = &scenario->sections.items[i];
        Rect rect = camera_area_on_screen(
            camera, place->kind == SECTION_PLACE ? shown_area(scenario, place) : place->area);
        Rect seen = rect_overlap(rect, camera->rect);
        if (place->kind != SECTION_PLACE || seen.w <= 0 || seen.h <= 0) {
            continue;
        }
        char name[WORDS_SIZE];
        Rect tag =
            widget_tag(ui,
                       (Vec){rect_center(seen).x,
                             rect.y - TAG_HEIGHT / 2 - 3 -
                                 camera->cell * (float)road_above(&scenario->grid, place->area)},
                       TAG_TEXT, place_color(scenario, place), place_caption(place->label, name));
        int64_t waiting = query_place_queue(world, i);
        if (waiting > 0) {
            draw_queue(ui, camera, tag, waiting);
        }
    }
}

/* A parabola, with `share` from 0 to 1. */
static Vec arrow_point(Vec from, Vec to, float share) {
    return vec_along(vec_between(from, to, share), vec_right(vec_sub(to, from)),
                     0.5F * share * (1 - share));
}

static void draw_arrow_line(const Canvas *canvas, Vec from, Vec to, float width, Color color) {
    Vec last = from;
    for (int i = 1; i < ARROW_POINTS; i++) {
        Vec next = arrow_point(from, to, (float)i / ARROW_POINTS);
        draw_line(canvas, last, next, width, color);
        last = next;
    }
    draw_line(canvas, last, to, width, color);
    draw_chevron(canvas, to, vec_unit(vec_sub(to, last)), 9, width, color);
    draw_circle(canvas, from, width / 2 + 2.5F, color);
}

void trip_draw_arrow(const Canvas *canvas, Vec from, Vec to, Color color) {
    draw_arrow_line(canvas, from, to, 6, COLOR_PAPER);
    draw_arrow_line(canvas, from, to, 3, color);
}

/* A place's middle. The edge is shown at the left or the right, and `anywhere` a little nearer. */
static Vec end_on_map(const Scenario *scenario, const char *label, const char *other_label) {
    const Section *place = find_place(scenario, label);
    const Section *other = find_place(scenario, other_label);
    float width = (float)scenario->grid.width;
    if (place) {
        return rect_center(rect_of_area(shown_area(scenario, place)));
    }
    Vec near =
        rect_center(rect_of_area(other ? shown_area(scenario, other) : grid_area(&scenario->grid)));
    Vec edge = {near.x < width / 2 ? width - 0.5F : 0.5F, near.y};
    return vec_between(near, edge, scenario_find_place(scenario, label) == PLACE_EDGE ? 1 : 0.4F);
}

/* Trips that name no place at all run across the map. */
static void find_ends(const Camera *camera, const Scenario *scenario, const Section *trips,
                      Vec *from, Vec *to) {
    Vec start = end_on_map(scenario, trips->from, trips->to);
    Vec end = end_on_map(scenario, trips->to, trips->from);
    if (!find_place(scenario, trips->from) && !find_place(scenario, trips->to)) {
        end.x = (float)scenario->grid.width - end.x;
    }
    *from = camera_to_screen(camera, start);
    *to = camera_to_screen(camera, end);
}

/* A street map's everyday traffic goes everywhere, and has a slider in place of an arrow. */
static bool has_arrow(const Scenario *scenario, const Section *trips) {
    return !scenario_is_street_map(scenario) || !text_same(trips->label, "everyday") ||
           find_place(scenario, trips->from) || find_place(scenario, trips->to);
}

static void draw_trips(Ui *ui, const Camera *camera, const Scenario *scenario, const Section *trips,
                       Color color) {
    Vec from;
    Vec to;
    char rate[WORDS_SIZE];
    find_ends(camera, scenario, trips, &from, &to);
    trip_draw_arrow(&ui->canvas, from, to, color);
    Vec middle = arrow_point(from, to, 0.5F);
    if (rect_contains(camera->rect, middle)) {
        setting_show_number(scenario, SETTING_RATE, section_number(trips, SETTING_RATE), rate);
        widget_tag(ui, middle, TAG_TEXT, color, rate);
    }
}

void places_draw_plan(Ui *ui, const Camera *camera, const Scenario *scenario) {
    Canvas whole = ui->canvas;
    ui->canvas = canvas_clipped(&whole, camera->rect);
    for (size_t i = 0; i < scenario->sections.count; i++) {
        const Section *section = &scenario->sections.items[i];
        if (section->kind == SECTION_ZONE && !section_names_streets(section)) {
            draw_outline(&ui->canvas,
                         rect_inset(camera_area_on_screen(camera, section->area), -2, -2), 6, 2,
                         COLOR_YELLOW);
        }
    }
    for (size_t i = 0; i < scenario->sections.count; i++) {
        const Section *section = &scenario->sections.items[i];
        if (section->kind == SECTION_TRIPS && has_arrow(scenario, section)) {
            draw_trips(ui, camera, scenario, section, trips_color(scenario, section));
        }
    }
    ui->canvas = whole;
}

void places_draw_chosen(Ui *ui, const Camera *camera, const Scenario *scenario,
                        const Section *section) {
    Canvas whole = ui->canvas;
    ui->canvas = canvas_clipped(&whole, camera->rect);
    if (section->kind == SECTION_TRIPS) {
        draw_trips(ui, camera, scenario, section, COLOR_ACCENT);
    } else if (section->kind == SECTION_PLACE || !section_names_streets(section)) {
        Rect rect = camera_area_on_screen(camera, shown_area(scenario, section));
        draw_outline(&ui->canvas, rect_inset(rect, -3, -3), 8, 5.5F, COLOR_WHITE);
        draw_outline(&ui->canvas, rect_inset(rect, -1.5F, -1.5F), 7, 2.5F, COLOR_ACCENT);
    }
    ui->canvas = whole;
}

static bool is_on_arrow(const Camera *camera, const Scenario *scenario, const Section *trips,
                        Point at) {
    const int samples = 8 * ARROW_POINTS;
    Vec from;
    Vec to;
    Vec point = camera_to_screen(camera, cell_center(at));
    find_ends(camera, scenario, trips, &from, &to);
    bool is_on = false;
    for (int i = 0; has_arrow(scenario, trips) && i <= samples; i++) {
        Vec sample = arrow_point(from, to, (float)i / (float)samples);
        is_on |= vec_length(vec_sub(sample, point)) < ARROW_REACH + 0.7F * camera->cell;
    }
    return is_on;
}

const Section *places_find(const Camera *camera, const Scenario *scenario, SectionKind kind,
                           Point at) {
    for (size_t i = scenario->sections.count; i-- > 0;) {
        const Section *section = &scenario->sections.items[i];
        if (section->kind == kind && !(kind == SECTION_ZONE && section_names_streets(section)) &&
            (kind == SECTION_TRIPS ? is_on_arrow(camera, scenario, section, at)
                                   : area_contains(shown_area(scenario, section), at))) {
            return section;
        }
    }
    return NULL;
}

static void draw_cells(const Canvas *canvas, const World *world, const CellArray *cells,
                       float width, Color color) {
    for (size_t i = 0; i < cells->count; i++) {
        lane_draw_stripe(canvas, world, cells->items[i - (i > 0)], cells->items[i],
                         width / lane_width(world), color);
    }
}

void route_draw(const Canvas *canvas, const World *world, const ActorInfo *car) {
    CellArray cells = {0};
    if (query_route_ahead(world, car, &cells) && cells.count > 0) {
        float width = MAX(0.2F * lane_width(world), 3 / canvas->scale);
        Vec goal = road_center(world, cells.items[cells.count - 1]);
        draw_cells(canvas, world, &cells, 1.8F * width, COLOR_WHITE);
        draw_circle(canvas, goal, 2.4F * width, COLOR_WHITE);
        draw_cells(canvas, world, &cells, width, COLOR_ACCENT);
        draw_circle(canvas, goal, 1.9F * width, COLOR_ACCENT);
        draw_circle(canvas, goal, 0.7F * width, COLOR_WHITE);
    }
    ARRAY_FREE(&cells);
}
