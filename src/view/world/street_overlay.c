#include "view/world/street_overlay.h"

#include "view/plots/plot.h"
#include "view/world/panel/panel.h"
#include "view/world/terrain/terrain.h"

/* A street that is shorter on the screen gets no number. */
static const float NUMBERED_LENGTH = 90;

static Color volume_color(float share) {
    return color_along(0xffd6f0e6U, 0xff3fb8c8U, 0xff7a4fe0U, share);
}

static Color delay_color(float share) {
    return color_along(0xfffdf3d0U, COLOR_YELLOW, 0xffe8392fU, share);
}

static Color change_color(float share) {
    return color_along(0xff2f8cf5U, 0xffe9e6dfU, 0xfff5662fU, share);
}

/* By StreetFigure. The colors reach at least to `least_top`, so that mere noise stays pale. */
static const struct {
    Color (*color)(float share);
    double least_top;
} looks[] = {{volume_color, 100}, {delay_color, 10}, {change_color, 100}};

/* Volume goes by the cell, since trips begin and end within a street. */
static double figure_of(const StreetOverlay *overlay, const StreetUse *street, int cell) {
    return overlay->factor *
           (overlay->figure == STREET_DELAY ? street->delay : overlay->by_cell[cell].passes);
}

StreetOverlay street_overlay_of(const World *world, StreetFigure figure, const CellUse *by_cell,
                                int64_t frames) {
    double seconds = scenario_world(&world->scenario)->frame_seconds;
    StreetOverlay overlay = {figure, by_cell,
                             figure == STREET_DELAY ? seconds
                                                    : 3600 / (seconds * (double)MAX(frames, 1)),
                             looks[figure].least_top};
    for (StreetUse street = {0}; by_cell && query_next_street(world, by_cell, &street);) {
        for (int i = 0; i < street.length; i++) {
            int cell = query_street_cell(world, &street, i);
            overlay.top = MAX(overlay.top, fabs(figure_of(&overlay, &street, cell)));
        }
    }
    double step = round_step(overlay.top, 5);
    overlay.top = ceil(overlay.top / step) * step;
    return overlay;
}

static Color color_of(const StreetOverlay *overlay, double figure) {
    float share = (float)(figure / overlay->top);
    return looks[overlay->figure].color(overlay->figure == STREET_CHANGE ? (1 + share) / 2 : share);
}

/* The width tells the same as the color, for those who cannot tell colors apart. From afar, a
 * street map's stripes are wider than their lanes, and grow toward the curb. */
static void draw_stripe(const StreetOverlay *overlay, const Canvas *canvas, const World *world,
                        int from, int to, double figure) {
    float share = MIN((float)(fabs(figure) / overlay->top), 1);
    float width = 0.2F + 0.7F * share;
    if (!scenario_is_street_map(&world->scenario)) {
        lane_draw_stripe(canvas, world, from, to, width, color_of(overlay, figure));
        return;
    }
    width = MAX(width * LANE_WIDTH, (1.2F + 4 * share) / canvas->scale);
    Vec forward = road_forward(world, to);
    Vec end = road_center(world, to);
    Vec start = from == to ? vec_along(end, forward, -0.55F) : road_center(world, from);
    end = from == to ? vec_along(end, forward, 0.55F) : end;
    Vec curb = curb_side(world, forward);
    float aside = MAX(width - LANE_WIDTH, 0) / 2;
    draw_line(canvas, vec_along(start, curb, aside), vec_along(end, curb, aside), width,
              color_of(overlay, figure));
}

void street_overlay_draw(const StreetOverlay *overlay, const Canvas *canvas, const World *world) {
    /* A street map's junctions may be long, and each way across them has cells of its own. */
    bool has_junctions = overlay->by_cell && overlay->figure != STREET_DELAY &&
                         scenario_is_street_map(&world->scenario);
    for (int cell = 0; has_junctions && cell < query_cell_count(world); cell++) {
        double figure = overlay->factor * overlay->by_cell[cell].passes;
        if (figure != 0 && query_cell(world, cell).in_junction) {
            draw_stripe(overlay, canvas, world, cell, cell, figure);
        }
    }
    for (StreetUse street = {0};
         overlay->by_cell && query_next_street(world, overlay->by_cell, &street);) {
        for (int i = 0; i < street.length; i++) {
            int cell = query_street_cell(world, &street, i);
            double figure = figure_of(overlay, &street, cell);
            if (figure != 0) {
                draw_stripe(overlay, canvas, world,
                            query_street_cell(world, &street, MAX(i - 1, 0)), cell, figure);
            }
        }
    }
}

static bool covers_another(const Spots *numbers, Rect pill) {
    bool covers = numbers->count == MAX_SPOTS;
    for (int i = 0; i < numbers->count; i++) {
        covers |= rect_contains(rect_inset(pill, -pill.w / 2, -pill.h / 2 + 1), numbers->at[i]);
    }
    return covers;
}

Spots street_overlay_draw_numbers(const StreetOverlay *overlay, Ui *ui, const Camera *camera,
                                  const World *world) {
    Spots numbers = {0};
    TextStyle style = TEXT_STYLE(TEXT_SMALL - 1, COLOR_INK, .bold = true, .align = ALIGN_CENTER);
    for (StreetUse street = {0};
         overlay->by_cell && query_next_street(world, overlay->by_cell, &street);) {
        int cell = query_street_cell(world, &street, street.length * 2 / 5);
        double figure = figure_of(overlay, &street, cell);
        Vec at = camera_to_screen(camera, road_center(world, cell));
        if ((float)street.length * camera->cell < NUMBERED_LENGTH ||
            fabs(figure) < overlay->top / 10 || !rect_contains(camera->rect, at)) {
            continue;
        }
        char text[32];
        tr_format(text, sizeof text,
                  overlay->figure == STREET_DELAY    ? tr("%.0f s")
                  : overlay->figure == STREET_CHANGE ? "%+.0f"
                                                     : "%.0f",
                  figure);
        Vec curb = curb_side(world, road_forward(world, cell));
        Rect pill = rect_around(at, label_width(ui, style, text) + 9, 15);
        pill = rect_moved(pill, curb.x * (lane_width(world) * camera->cell + pill.w + 2) / 2,
                          curb.y * (lane_width(world) * camera->cell + pill.h + 2) / 2);
        if (!covers_another(&numbers, pill)) {
            numbers.at[numbers.count++] = rect_center(pill);
            draw_rounded(&ui->canvas, pill, 7.5F, COLOR_PAPER);
            label(ui, pill, style, text);
        }
    }
    return numbers;
}

void street_overlay_draw_legend(const StreetOverlay *overlay, Ui *ui, Rect *rest) {
    char low[64] = "0";
    char high[64];
    if (overlay->figure == STREET_CHANGE) {
        tr_format(low, sizeof low, "−%.0f", overlay->top);
    }
    tr_format(high, sizeof high,
              overlay->figure == STREET_DELAY    ? tr("%.0f s")
              : overlay->figure == STREET_CHANGE ? tr("+%.0f vehicles an hour")
                                                 : tr("%.0f vehicles an hour"),
              overlay->top);
    panel_draw_scale(ui, rest, looks[overlay->figure].color, low, high);
}
