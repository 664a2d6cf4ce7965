/* The words on a street map: names along the streets, the scale and the credit. */
#include "view/world/streetmap/drawing.h"

#include "base/text.h"
#include "view/plots/plot.h"

#include <string.h>

/* Sizes on the screen. A long street has its name about every REPEAT. Names a little out of sight
 * take their room too, so that those in sight stay put while the map is moved. */
static const float NAME_SIZE = 11;
static const float REPEAT = 640;
static const float CLEARANCE = 19;
static const float OUT_OF_SIGHT = 200;

enum { MAX_LETTERS = 48, MAX_NAMES = 160 };

/* By RoadClass: from cells of what size on its name is shown. */
static const float named_cells[ROAD_CLASSES] = {10, 5, 3.2F, 2, 1, 0.5F, 0.5F, 0.5F};

typedef struct Name {
    const char *text;
    Slanted letters[MAX_LETTERS];
    int count;
} Name;

/* Roughly where a name has been written. */
typedef struct PlacedName {
    const char *text;
    Vec points[3];
} PlacedName;

typedef struct NameLayout {
    Ui *ui;
    const Camera *camera;
    Spots spots;
    PlacedName taken[MAX_NAMES];
    int count;
} NameLayout;

/* Lays the letters beside the street, upright, round the distance `middle`. False if it bends too
 * much there. */
static bool set_name(const NameLayout *layout, const NamedCurve *street, float middle, float width,
                     Name *name) {
    const Curve *curve = &street->curve;
    float cell = layout->camera->cell;
    Vec overall = curve_forward(curve, middle, width / cell / 2);
    float way = overall.x < -0.05F || (overall.x < 0.05F && overall.y > 0) ? -1 : 1;
    float lift = MAX(street->width * cell / 2, 1.5F) + 0.68F * NAME_SIZE;
    /* Beside a one-way street, the way back may lie on the other side. */
    float aside = street->side * way > 0 ? lift : -lift;
    float pen = -width / 2;
    name->count = 0;
    for (const char *rest = name->text; *rest && name->count < MAX_LETTERS;) {
        uint32_t character = utf8_next(&rest);
        float advance = font_advance(layout->ui->font, MAX(character, ' '), true) * NAME_SIZE;
        float distance = middle + way * (pen + advance / 2) / cell;
        /* The mean of three points evens out small kinks. */
        Vec before = curve_point(curve, distance - way * 14 / cell, 0);
        Vec after = curve_point(curve, distance + way * 14 / cell, 0);
        Vec at =
            vec_between(vec_between(before, after, 0.5F), curve_point(curve, distance, 0), 0.4F);
        Vec forward = vec_unit(vec_sub(after, before));
        at = vec_along(camera_to_screen(layout->camera, at), vec_right(forward), aside);
        if (name->count > 0 && (way * vec_dot(forward, overall) < 0.85F ||
                                vec_dot(forward, name->letters[name->count - 1].forward) <
                                    cosf(MIN(0.15F, 1.3F / lift)))) {
            return false;
        }
        name->letters[name->count++] = (Slanted){character, at, forward, NAME_SIZE, true};
        pen += advance;
    }
    return true;
}

static bool has_room(const NameLayout *layout, const Name *name) {
    for (int i = 0; i < layout->spots.count; i++) {
        for (int j = 0; j < name->count; j++) {
            if (rect_contains(rect_around(layout->spots.at[i], 42, 28), name->letters[j].center)) {
                return false;
            }
        }
    }
    for (const PlacedName *other = layout->taken; other < layout->taken + layout->count; other++) {
        float apart = vec_length(vec_sub(other->points[1], name->letters[name->count / 2].center));
        if (apart < REPEAT / 2 && strcmp(other->text, name->text) == 0) {
            return false;
        }
        Curve line = curve_through(other->points, (float[3]){0}, 3);
        for (int i = 0; i < name->count && apart < REPEAT / 2; i++) {
            Vec at = name->letters[i].center;
            if (rect_contains(rect_inset(line.bounds, -CLEARANCE, -CLEARANCE), at) &&
                vec_length(vec_sub(curve_point(&line, curve_nearest(&line, at), 0), at)) <
                    CLEARANCE) {
                return false;
            }
        }
    }
    return true;
}

static void write_name(NameLayout *layout, const Name *name) {
    Ui *ui = layout->ui;
    layout->taken[layout->count++] =
        (PlacedName){name->text,
                     {name->letters[0].center, name->letters[name->count / 2].center,
                      name->letters[name->count - 1].center}};
    for (int i = 0; i < name->count; i++) {
        font_draw_slanted(ui->font, &ui->canvas, name->letters[i], true,
                          color_fade(COLOR_PAPER, 0.8F));
    }
    for (int i = 0; i < name->count; i++) {
        font_draw_slanted(ui->font, &ui->canvas, name->letters[i], false,
                          color_mix(COLOR_INK, COLOR_FAINT, 0.3F));
    }
}

/* Each stretch tries its middle first, and then places to either side. */
static void name_street(NameLayout *layout, const NamedCurve *street, const char *text) {
    static const float shares[] = {0.5F, 0.35F, 0.65F, 0.2F, 0.8F};
    const Camera *camera = layout->camera;
    Rect near = rect_inset(camera->rect, -OUT_OF_SIGHT, -OUT_OF_SIGHT);
    float width = label_width(layout->ui, TEXT_STYLE(NAME_SIZE, 0, .bold = true), text);
    float length = curve_length(&street->curve);
    float margin = (width / 2 + 6) / camera->cell;
    int stretches = 1 + (int)(length * camera->cell / REPEAT);
    Name name = {.text = text};
    for (int i = 0; i < stretches && layout->count < MAX_NAMES; i++) {
        for (size_t j = 0; j < COUNT_OF(shares); j++) {
            float middle = length * ((float)i + shares[j]) / (float)stretches;
            if (middle > margin && middle < length - margin &&
                rect_contains(near,
                              camera_to_screen(camera, curve_point(&street->curve, middle, 0))) &&
                set_name(layout, street, middle, width, &name) && has_room(layout, &name)) {
                write_name(layout, &name);
                break;
            }
        }
    }
}

/* Keeps names off a stop or a light, once those are drawn large enough to see. */
static void keep_clear(NameLayout *layout, Vec on_map) {
    const Camera *camera = layout->camera;
    Vec at = camera_to_screen(camera, on_map);
    if (camera->cell >= 12 && layout->spots.count < MAX_SPOTS &&
        rect_contains(rect_inset(camera->rect, -OUT_OF_SIGHT, -OUT_OF_SIGHT), at)) {
        layout->spots.at[layout->spots.count++] = at;
    }
}

void street_map_draw_names(Ui *ui, const Camera *camera, const Atlas *atlas, const World *world,
                           const Spots *numbers) {
    const StreetMap *map = &world->scenario.streets;
    NameLayout layout = {.ui = ui, .camera = camera, .spots = *numbers};
    for (size_t i = 0; i < atlas->stops.count; i++) {
        keep_clear(&layout, atlas->stops.items[i].at);
    }
    for (LightInfo light = {0}; atlas->names.count > 0 && query_next_light(world, &light);) {
        keep_clear(&layout,
                   vec_along(road_center(world, light.stop_cell),
                             curb_side(world, road_forward(world, light.stop_cell)), 0.6F));
    }
    Canvas cells = camera_canvas(camera, &ui->canvas);
    for (size_t i = 0; i < atlas->names.count; i++) {
        const NamedCurve *street = &atlas->names.items[i];
        if (camera->cell >= named_cells[street->class] &&
            curve_shows(&street->curve, &cells, OUT_OF_SIGHT / camera->cell)) {
            name_street(&layout, street, street_map_name(map, street->name));
        }
    }
}

/* A plate so wide, cut off one side of the row. Returns the room on it. */
static Rect draw_plate(Ui *ui, Rect *row, Rect (*cut)(Rect *, float), float width) {
    Rect plate = cut(row, width + 12);
    draw_rounded(&ui->canvas, plate, 5, color_fade(COLOR_PAPER, 0.85F));
    return rect_inset(plate, 6, 0);
}

void street_map_draw_margin(Ui *ui, const Camera *camera, const Scenario *scenario) {
    TextStyle style = TEXT_STYLE(TEXT_SMALL - 1, COLOR_INK);
    Rect room = rect_inset(camera->rect, 4, 4);
    Rect row = cut_bottom(&room, 17);
    if (scenario->streets.from_osm) {
        const char *credit = tr("© OpenStreetMap contributors");
        label(ui, draw_plate(ui, &row, cut_right, label_width(ui, style, credit)), style, credit);
    }
    double meter = camera->cell / scenario_world(scenario)->cell_meters;
    double meters = round_step(MIN(camera->rect.w / 4, 130) / meter, 3);
    char text[32];
    tr_format(text, sizeof text, meters < 1000 ? tr("%.0f m") : tr("%.0f km"),
              meters < 1000 ? meters : meters / 1000);
    float length = (float)(meters * meter);
    float width = length + 6 + label_width(ui, style, text);
    if (width + 12 > row.w) {
        return;
    }
    Rect plate = draw_plate(ui, &row, cut_left, width);
    Rect bar = rect_inset(cut_left(&plate, length), 0, 5.5F);
    draw_rounded(&ui->canvas, (Rect){bar.x, bar.y + bar.h - 1.2F, bar.w, 1.2F}, 0, COLOR_INK);
    draw_rounded(&ui->canvas, cut_left(&bar, 1.2F), 0, COLOR_INK);
    draw_rounded(&ui->canvas, cut_right(&bar, 1.2F), 0, COLOR_INK);
    cut_left(&plate, 6);
    label(ui, plate, style, text);
}
