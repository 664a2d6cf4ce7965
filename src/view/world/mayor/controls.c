/* The tools, the line with the week, the money and the score, and the week's rewards. */
#include "base/text.h"
#include "view/world/mayor/mayor_view.h"
#include "view/world/panel/panel.h"
#include "view/world/terrain/terrain.h"

#include <inttypes.h>
#include <string.h>

static void pictogram_priority(const Canvas *canvas, Color color) {
    Vec slanted = vec_at_angle(FULL_TURN / 8);
    draw_box(canvas, (Box){{0, 0}, slanted, 14.5F, 14.5F, 2, 0}, color);
    draw_box(canvas, (Box){{0, 0}, slanted, 10, 10, 1, 0}, COLOR_YELLOW);
}

static void pictogram_lights(const Canvas *canvas, Color color) {
    static const Color lamps[] = {COLOR_LAMP_RED, COLOR_LAMP_AMBER, COLOR_GREEN};
    draw_rounded(canvas, rect_around((Vec){0, 0}, 9.5F, 20), 3.5F, color);
    for (int i = 0; i < 3; i++) {
        draw_circle(canvas, (Vec){0, 5.7F * (float)(i - 1)}, 2.3F, lamps[i]);
    }
}

static void pictogram_roundabout(const Canvas *canvas, Color color) {
    draw_outline(canvas, rect_around((Vec){0, 0}, 14, 14), 7, 3.2F, color);
    for (Direction way = EAST; way <= NORTH; way++) {
        Vec out = direction_vec(way);
        draw_line(canvas, vec_along((Vec){0, 0}, out, 6.5F), vec_along((Vec){0, 0}, out, 9), 3,
                  color);
    }
}

static void pictogram_bus(const Canvas *canvas, Color color) {
    draw_rounded(canvas, (Rect){-10, -6.5F, 20, 11.5F}, 2.5F, color);
    for (int i = 0; i < 3; i++) {
        draw_rounded(canvas, (Rect){5.6F * (float)i - 7.8F, -4.5F, 4.4F, 4.2F}, 0.8F, COLOR_YELLOW);
        draw_circle(canvas, (Vec){i ? 5.5F : -5.5F, 5.5F}, 2.4F, color);
    }
}

static void pictogram_bridge(const Canvas *canvas, Color color) {
    draw_line(canvas, (Vec){-9, 7}, (Vec){9, 7}, 3, COLOR_WATER);
    draw_arc(canvas, (Vec){0, 7}, 8.5F, FULL_TURN * 0.52F, FULL_TURN * 0.98F, 2.2F, color);
    draw_line(canvas, (Vec){-10, -3}, (Vec){10, -3}, 2.6F, color);
}

static void pictogram_coin(const Canvas *canvas, Color color) {
    (void)color;
    draw_circle(canvas, (Vec){0, 0}, 9, color_mix(COLOR_YELLOW, COLOR_ORANGE, 0.5F));
    draw_circle(canvas, (Vec){0, 0}, 6.6F, COLOR_YELLOW);
}

static void pictogram_clock(const Canvas *canvas, Color color) {
    draw_outline(canvas, rect_around((Vec){0, 0}, 18, 18), 9, 2, color);
    draw_line(canvas, (Vec){0, 0}, (Vec){0, -4.5F}, 2, color);
    draw_line(canvas, (Vec){0, 0}, (Vec){3.2F, 2}, 2, color);
}

static void draw_pictogram(Ui *ui, Pictogram *pictogram, Vec at, float scale, Color color) {
    Canvas canvas = canvas_zoomed(&ui->canvas, at, scale);
    pictogram(&canvas, color);
}

// clang-format off
static const struct {
    Pictogram *pictogram;
    const char *name, *advice;
    Item item;
} tools[ORDER_KINDS] = {
    {pictogram_road, N_("Road"), NULL, ITEM_ROAD},
    {pictogram_priority, N_("Priority"),
     N_("Drag along a main road. Its cars no longer slow down at junctions, and side roads wait."), ITEM_PRIORITY},
    {pictogram_lights, N_("Lights"), N_("Cars crawl across a junction with an orange mark. With lights, more get across."), ITEM_LIGHTS},
    {pictogram_roundabout, N_("Roundabout"),
     N_("Choose a busy junction. A roundabout is best where many turn."), ITEM_ROUNDABOUT},
    {pictogram_bus, N_("Bus line"),
     N_("Drag from some houses to their workplace. Their people then leave the car at home."), ITEM_LINE},
    {pictogram_eraser, N_("Remove"), N_("Drag along a road, or choose anything you have built. You get all its money back."), ITEMS},
};

static const struct {
    Pictogram *pictogram;
    const char *name;
} rewards[REWARDS] = {
    {pictogram_coin, N_("More money")},
    {pictogram_bridge, N_("Free bridges")},
    {pictogram_lights, N_("Free lights")},
    {pictogram_roundabout, N_("Free roundabouts")},
    {pictogram_bus, N_("Free bus lines")},
    {pictogram_clock, N_("More patience")},
};
// clang-format on

static int free_items_left(const World *world, Item item) {
    int counts[ITEMS];
    plan_count(&world->mayor->plan, counts);
    return mayor_gifts(world, item) - counts[item];
}

static void draw_price(Ui *ui, Rect rect, const World *world, Item item, Color color) {
    TextStyle style = TEXT_STYLE(TEXT_SMALL, color, .bold = true, .align = ALIGN_CENTER);
    if (free_items_left(world, item) > 0) {
        rect = rect_around(rect_center(rect), MIN(rect.w, 62), 15);
        draw_rounded(&ui->canvas, rect, 7.5F, COLOR_GREEN);
        style.color = COLOR_WHITE;
        label_format(ui, rect, style, tr("%d free"), free_items_left(world, item));
        return;
    }
    char text[16];
    float width =
        label_width(ui, style, text_format(text, sizeof text, "%d", mayor_price(world, item)));
    draw_pictogram(ui, pictogram_coin, vec_add(rect_center(rect), (Vec){-width / 2 - 2, 0}), 0.55F,
                   0);
    label(ui, rect_moved(rect, 6, 0), style, text);
}

static void draw_tool(Ui *ui, Rect rect, const World *world, OrderKind tool, bool selected) {
    Item item = tools[tool].item;
    bool too_expensive = item != ITEMS && free_items_left(world, item) <= 0 &&
                         mayor_price(world, item) > mayor_money(world, &world->mayor->plan);
    Color color = selected        ? COLOR_WHITE
                  : too_expensive ? color_mix(COLOR_FAINT, COLOR_PAPER, 0.45F)
                                  : COLOR_INK;
    if (ui_hotspot(ui, rect, (Action){MAYOR_TOOL, (int)tool}) || selected) {
        draw_rounded(&ui->canvas, rect, 9, selected ? COLOR_ACCENT : COLOR_WELL);
    }
    rect = rect_around(rect_center(rect), rect.w - 4, MIN(rect.h - 6, item == ITEMS ? 46 : 62));
    if (item != ITEMS) {
        draw_price(ui, cut_bottom(&rect, 16), world, item, color);
    }
    if (rect.h > 34 && rect.w > 66) {
        label(ui, cut_bottom(&rect, 16), TEXT_STYLE(TEXT_SMALL, color, .align = ALIGN_CENTER),
              tr(tools[tool].name));
    }
    draw_pictogram(ui, tools[tool].pictogram, rect_center(rect), MIN(rect.h / 22, 1.15F), color);
}

void mayor_draw_tools(Ui *ui, Rect rect, const World *world, OrderKind tool) {
    bool is_row = rect.w > rect.h;
    draw_rect(&ui->canvas, rect, COLOR_PAPER);
    draw_rect(&ui->canvas, (is_row ? cut_top : cut_right)(&rect, 1), COLOR_RULE);
    rect = rect_inset(rect, 4, 4);
    float step = MIN(MAX(rect.w, rect.h) / ORDER_KINDS, is_row ? 120 : 76);
    for (OrderKind kind = 0; kind < ORDER_KINDS; kind++) {
        if (kind != ORDER_LINE || world->mayor->buses != NONE) {
            draw_tool(ui, (is_row ? cut_left : cut_top)(&rect, step), world, kind, kind == tool);
        }
    }
}

/* With the score for the next one. A star is large when it is won, and settles over a few trips. */
static void draw_stars(Ui *ui, Rect *rest, const Challenge *challenge, double trips) {
    const float settling_trips = 20;
    Rect row = cut_right(rest, 104);
    int stars = challenge_grade(challenge, trips);
    for (int star = 0; star < MAX_STARS; star++) {
        float fresh = 1 - (float)(trips - challenge->thresholds[star]) / settling_trips;
        draw_star(&ui->canvas, rect_center(cut_left(&row, 19)),
                  star < stars ? 9 + 11 * CLAMP(fresh, 0, 1) : 9,
                  star < stars ? COLOR_YELLOW : COLOR_RULE);
    }
    if (stars < MAX_STARS) {
        label_format(ui, rect_inset(row, 4, 0), TEXT_STYLE(TEXT_SMALL, COLOR_FAINT), "%.0f",
                     challenge->thresholds[stars]);
    }
}

/* It is cut off the right of `rest`. */
static void draw_button(Ui *ui, Rect *rest, Pictogram *pictogram, WorldAction action) {
    Rect rect = rect_inset(cut_right(rest, 36), 0, 4);
    if (ui_hotspot(ui, rect, (Action){(int)action, 0})) {
        draw_rounded(&ui->canvas, rect, CONTROL_RADIUS, COLOR_WELL);
    }
    draw_pictogram(ui, pictogram, rect_center(rect), 1, COLOR_FAINT);
}

void mayor_draw_status(Ui *ui, Rect rect, const World *world, const Challenge *challenge,
                       float phase) {
    TextStyle style = TEXT_STYLE(TEXT_LARGE + 1, COLOR_INK, .bold = true);
    bool is_wide = rect.w > 640;
    draw_rect(&ui->canvas, rect, COLOR_PAPER);
    draw_rect(&ui->canvas, cut_bottom(&rect, 1), COLOR_RULE);
    rect = rect_inset(rect, 10, 0);
    draw_button(ui, &rect, pictogram_fit, WORLD_FIT);
    draw_button(ui, &rect, pictogram_undo, WORLD_UNDO);

    int week = mayor_rules(world)->week;
    float share = MAX((float)(world->now.frame % week) + phase - 1, 0) / (float)week;
    Vec clock = rect_center(cut_left(&rect, 26));
    draw_outline(&ui->canvas, rect_around(clock, 23, 23), 12, 5, COLOR_RULE);
    draw_arc(&ui->canvas, clock, 9, -FULL_TURN / 4, FULL_TURN * (share - 0.25F), 5, COLOR_ACCENT);
    cut_left(&rect, 6);
    label_format(ui, cut_left(&rect, is_wide ? 110 : 84), style, tr("Week %d"),
                 (int)mayor_week(world) + 1);
    draw_pictogram(ui, pictogram_coin, rect_center(cut_left(&rect, 28)), 1.1F, 0);
    label_format(ui, cut_left(&rect, is_wide ? 62 : 40), style, "%" PRId64,
                 mayor_money(world, &world->mayor->plan));
    if (is_wide && free_items_left(world, ITEM_BRIDGE) > 0) {
        draw_pictogram(ui, pictogram_bridge, rect_center(cut_left(&rect, 28)), 1, COLOR_INK);
        draw_price(ui, cut_left(&rect, 62), world, ITEM_BRIDGE, COLOR_INK);
    }
    if (is_wide && challenge->scenario &&
        strcmp(challenge_section(challenge)->figure, "mayor_trips") == 0) {
        draw_stars(ui, &rect, challenge, (double)world->mayor->trips);
    }
    cut_right(&rect, 10);
    style.align = ALIGN_RIGHT;
    label_format(ui, rect, style, tr("Trips: %" PRId64), world->mayor->trips);
}

static void draw_reward(Ui *ui, Rect rect, const World *world, Reward reward) {
    int size = mayor_reward_size(world, reward);
    bool hovered = ui_hotspot(ui, rect, (Action){MAYOR_REWARD, (int)reward});
    draw_rounded(&ui->canvas, rect, 10, color_mix(COLOR_WELL, COLOR_ACCENT, hovered ? 0.2F : 0));
    rect = rect_inset(rect, 8, 8);
    draw_pictogram(ui, rewards[reward].pictogram, rect_center(cut_left(&rect, 44)), 1.7F,
                   COLOR_INK);
    cut_left(&rect, 6);
    label(ui, cut_bottom(&rect, 20), TEXT_STYLE(TEXT_BODY, COLOR_INK), tr(rewards[reward].name));
    TextStyle style = TEXT_STYLE(TEXT_TITLE, COLOR_INK, .bold = true);
    if (reward == REWARD_PATIENCE) {
        label_format(ui, rect, style, "+%d %%",
                     (int)(100 * (int64_t)size / MAX(mayor_patience(world), 1)));
    } else {
        label_format(ui, rect, style, "+%d", size);
    }
    ui_say(ui, "%s: %d", tr(rewards[reward].name), size);
}

/* At the map's top or bottom, wherever it hides fewer buildings, above all those that need help. */
static Rect place_card(const Camera *camera, const Mayor *mayor, Vec size) {
    Rect map = camera->rect;
    Rect low = rect_around(rect_center(cut_bottom(&map, size.y + 24)), size.x, size.y);
    Rect high = {low.x, map.y + 12, low.w, low.h};
    int lead = 0;
    for (size_t i = 0; i < mayor->buildings.count; i++) {
        const Building *building = &mayor->buildings.items[i];
        Vec at = camera_to_screen(camera, tile_center(&mayor->plan, building->tile));
        int weight = building->ring > 0 ? 10 : 1;
        lead += weight * (rect_contains(rect_inset(low, -12, -12), at) -
                          rect_contains(rect_inset(high, -12, -12), at));
    }
    return lead > 0 ? high : low;
}

void mayor_draw_offer(Ui *ui, const Camera *camera, const World *world) {
    Reward offer[2];
    if (!mayor_offer(world, offer)) {
        return;
    }
    Rect card = place_card(camera, world->mayor, (Vec){MIN(440, camera->rect.w - 12), 132});
    ui_hotspot(ui, card, (Action){ACTION_NONE, 0});
    draw_shadow(&ui->canvas, rect_moved(card, 0, 4), 14, 16, COLOR_DIM);
    draw_rounded(&ui->canvas, card, 14, COLOR_PAPER);
    card = rect_inset(card, 12, 12);
    char text[MESSAGE_SIZE];
    tr_format(text, sizeof text, tr("A new week: +%d coins, and one of these"),
              mayor_rules(world)->income);
    label(ui, cut_top(&card, 26),
          TEXT_STYLE(TEXT_LARGE, COLOR_INK, .bold = true, .align = ALIGN_CENTER), text);
    ui_say(ui, "%s", text);
    cut_top(&card, 10);
    draw_reward(ui, cut_left(&card, card.w / 2 - 5), world, offer[0]);
    cut_left(&card, 10);
    draw_reward(ui, card, world, offer[1]);
}

static const char *find_advice(const World *world, OrderKind tool) {
    const Mayor *mayor = world->mayor;
    const char *advice = tools[tool].advice;
    for (int i = 0; !tools[tool].advice && i < (int)mayor->buildings.count; i++) {
        bool is_cut_off = building_is_house(mayor, i) && mayor_needs_road(world, i);
        if (is_cut_off && (mayor->trips == 0 || mayor->buildings.items[i].ring > 0)) {
            return mayor_money(world, &mayor->plan) < mayor_price(world, ITEM_ROAD)
                       ? N_("Out of money? Remove something, and you get its price back.")
                       : N_("Drag a road from each house to the workplace of its color.");
        }
        if (mayor->buildings.items[i].ring > 0 && mayor_is_late(world, i)) {
            advice = mayor_is_late_to_leave(world, i)
                         ? N_("People are late, so a ring fills. They find no gap to pull out.")
                         : N_("People are late, so a ring fills. The road glows red where they are "
                              "stuck.");
        }
    }
    return advice;
}

Rect mayor_advice_place(const Camera *camera, const World *world) {
    return place_card(camera, world->mayor, (Vec){MIN(720, camera->rect.w - 20), 30});
}

void mayor_draw_advice(Ui *ui, Rect rect, const World *world, OrderKind tool) {
    const char *advice = find_advice(world, tool);
    if (!advice) {
        return;
    }
    TextStyle style = TEXT_STYLE(TEXT_SMALL + 1, COLOR_INK, .align = ALIGN_CENTER);
    float width = MIN(label_width(ui, style, tr(advice)) + 2, rect.w - 24);
    Rect text =
        rect_around(rect_center(rect), width, paragraph_height(ui, width, style, tr(advice)));
    draw_rounded(&ui->canvas, rect_inset(text, -12, text.h < 20 ? -5 : -1), 10,
                 color_mix(COLOR_PAPER, COLOR_YELLOW, 0.35F));
    paragraph(ui, text, style, tr(advice));
    ui_say(ui, "%s", tr(advice));
}
