#include "view/world/panel/section_panel.h"

#include "view/world/panel/setting_words.h"
#include "world/query/streets.h"
#include "world/query/trips.h"

#include <inttypes.h>

static const float CONTROL = 28;
static const float GAP = 5;

const char *const usual_places[USUAL_PLACES] = {N_("Homes"), N_("School"), N_("Shops"), N_("Work")};

/* A slider's end and step, in real units. */
typedef struct Span {
    double high, step;
} Span;

static Span span_of(SettingId id) {
    return id == SETTING_RATE   ? (Span){1200, 20}
           : id == SETTING_HALT ? (Span){120, 5}
                                : (Span){100, 5};
}

SliderDrag section_panel_drag_at(const Scenario *scenario, Hotspot hotspot, Vec point) {
    SettingId id = (SettingId)hotspot.action.value;
    Span span = span_of(id);
    double share = slider_share_at(rect_inset(hotspot.rect, SLIDER_REACH, 0), point);
    double real = round(share * span.high / span.step) * span.step;
    return (SliderDrag){true, (int)id, real / setting_real_unit(scenario, id).factor};
}

static Rect cut_row(Rect *rest) {
    Rect row = cut_top(rest, CONTROL);
    cut_top(rest, GAP);
    return row;
}

/* One of so many that are left in the row. */
static Rect cut_share(Rect *row, int left) {
    Rect rect = cut_left(row, (row->w + GAP) / (float)left - GAP);
    cut_left(row, GAP);
    return rect;
}

static void draw_slider(Ui *ui, Rect *rest, const Scenario *scenario, const Section *section,
                        SettingId id, SliderDrag drag) {
    bool held = drag.held && drag.slider == (int)id;
    double value = held ? drag.value : section_number(section, id);
    char words[WORDS_SIZE];
    slider_draw_row(ui, cut_top(rest, 42), (Action){CHOSEN_SLIDE, (int)id}, held, NOTE_STYLE,
                    setting_caption(id),
                    id == SETTING_SPEED_LIMIT && value == 0
                        ? tr("No limit")
                        : setting_show_number(scenario, id, value, words),
                    value * setting_real_unit(scenario, id).factor / span_of(id).high);
}

static void draw_figure(Ui *ui, Rect *rest, const char *caption, int64_t figure, const char *unit) {
    Rect row = cut_top(rest, 19);
    TextStyle style = TEXT_STYLE(TEXT_SMALL + 1, COLOR_INK, .bold = true, .align = ALIGN_RIGHT);
    cut_right(&row,
              6 + label_format(ui, row, style, "%" PRId64 "%s%s", figure, *unit ? " " : "", unit));
    label(ui, row, NOTE_STYLE, caption);
}

static void draw_place(Ui *ui, Rect *rest, const World *world, const Section *place) {
    Rect row = {0};
    for (int i = 0; i < USUAL_PLACES; i++) {
        const char *name = tr(usual_places[i]);
        row = i % 2 ? row : cut_row(rest);
        widget_button(ui, cut_share(&row, 2 - i % 2), name, text_same(name, place->label),
                      (Action){CHOSEN_NAME, i});
    }
    widget_button(ui, cut_row(rest), tr("Type another name"), false, (Action){CHOSEN_NAME, NONE});
    panel_draw_note(ui, rest, tr("Cars use the lanes within it, or else the nearest."));
    draw_figure(ui, rest, tr("Queuing to set out"),
                query_place_queue(world, (int)(place - world->scenario.sections.items)), "");
}

static void draw_trips(Ui *ui, Rect *rest, const World *world, const Section *trips,
                       SliderDrag drag) {
    const Scenario *scenario = &world->scenario;
    TripsInfo info = query_trips(world, (int)(trips - scenario->sections.items));
    bool goes_back = text_same(trips->then, trips->from);
    draw_slider(ui, rest, scenario, trips, SETTING_RATE, drag);
    draw_slider(ui, rest, scenario, trips, SETTING_HALT, drag);
    widget_button(ui, cut_row(rest), tr("Drive back afterwards"), goes_back,
                  (Action){CHOSEN_GO_BACK, 0});
    draw_figure(ui, rest, tr("Driving"), info.driving, "");
    draw_figure(ui, rest, tr("Queuing to set out"), info.waiting, "");
    if (trips->trip_counts == ALL_TRIPS) {
        return;
    }
    const int64_t *totals = &world->totals.of[trip_total(trips->trip_counts, 0)];
    draw_figure(ui, rest, tr("Trips that arrived"), totals[TRIPS_ARRIVED], "");
    if (totals[TRIPS_ARRIVED] > 0) {
        double frames = (double)totals[TRIPS_FRAMES] / (double)totals[TRIPS_ARRIVED];
        draw_figure(ui, rest, tr("Time of a finished trip"),
                    llround(frames * scenario_world(scenario)->frame_seconds), tr("s"));
    }
    if (totals[TRIPS_NO_ROUTE] > 0) {
        draw_figure(ui, rest, tr("Trips without a route"), totals[TRIPS_NO_ROUTE], "");
    }
}

static void draw_dial(Ui *ui, Rect row, const char *caption, const char *value, int action) {
    Rect dial = cut_right(&row, 140);
    label(ui, row, NOTE_STYLE, caption);
    draw_rounded(&ui->canvas, dial, CONTROL_RADIUS, COLOR_WELL);
    widget_button(ui, cut_left(&dial, 34), "−", false, (Action){action, -1});
    widget_button(ui, cut_right(&dial, 34), "+", false, (Action){action, 1});
    label(ui, dial, TEXT_STYLE(TEXT_BODY, COLOR_INK, .bold = true, .align = ALIGN_CENTER), value);
}

static void draw_zone(Ui *ui, Rect *rest, const World *world, const Section *zone,
                      SliderDrag drag) {
    const Scenario *scenario = &world->scenario;
    const char *names[CLOSINGS] = {tr("Never"), tr("Always"), tr("At times")};
    Closure closure = zone_closure(scenario, zone);
    Closing closing = closure.exists ? CLOSING_AT_TIMES
                      : zone->closed ? CLOSING_ALWAYS
                                     : CLOSING_NEVER;
    draw_slider(ui, rest, scenario, zone, SETTING_SPEED_LIMIT, drag);
    Rect row = cut_row(rest);
    widget_button(ui, cut_share(&row, 2), setting_caption(SETTING_PRIORITY), zone->priority,
                  (Action){CHOSEN_TOGGLE, SETTING_PRIORITY});
    widget_button(ui, row, setting_caption(SETTING_BUSES_ONLY), zone->buses_only,
                  (Action){CHOSEN_TOGGLE, SETTING_BUSES_ONLY});
    label(ui, cut_top(rest, 20), NOTE_STYLE, setting_caption(SETTING_CLOSED));
    row = cut_row(rest);
    for (int i = 0; i < CLOSINGS; i++) {
        widget_button(ui, i == CLOSING_AT_TIMES ? row : cut_left(&row, 0.28F * rest->w), names[i],
                      i == (int)closing, (Action){CHOSEN_CLOSE, i});
        cut_left(&row, GAP);
    }
    if (closure.exists) {
        char words[WORDS_SIZE];
        draw_dial(ui, cut_row(rest), tr("Closes at"), moment_show(scenario, closure.from, words),
                  CHOSEN_FROM);
        draw_dial(ui, cut_row(rest), tr("Opens at"), moment_show(scenario, closure.until, words),
                  CHOSEN_UNTIL);
    }
    if (closing != CLOSING_NEVER) {
        panel_draw_note(
            ui, rest,
            tr("A place in a closed street cannot be reached. Let it take in an open street "
               "too, and cars stop there."));
    }
}

/* Draws the paper and the title, and returns what is left beside the room for the buttons. */
static Rect begin_panel(Ui *ui, Rect rect, const char *title, Rect *buttons) {
    draw_rect(&ui->canvas, rect, COLOR_PAPER);
    draw_rect(&ui->canvas, cut_left(&rect, 1), COLOR_RULE);
    Rect row = rect_inset(cut_top(&rect, CONTROL + 16), 15, 8);
    widget_button(ui, cut_right(&row, CONTROL), "×", false, (Action){WORLD_DESELECT, 0});
    cut_right(&row, GAP);
    /* Under the map it is wide and low, so the buttons join the title. */
    *buttons =
        rect.w > 500 ? cut_right(&row, 250) : rect_inset(cut_bottom(&rect, CONTROL + 16), 15, 8);
    label(ui, row, TEXT_STYLE(TEXT_LARGE, COLOR_INK, .bold = true), title);
    return rect;
}

static Rect begin_pane(Ui *ui, Rect rect) {
    Rect rest = pane_begin(ui, PANE_SIDE, rect);
    rest.x = rect.x + 15;
    rest.w = rect.w - 30;
    return rest;
}

void section_panel_draw(Ui *ui, Rect rect, const World *world, const Section *section,
                        SliderDrag drag) {
    char words[WORDS_SIZE];
    const char *title = section->kind == SECTION_TRIPS ? trips_caption(section, words)
                                                       : section_caption(section, words);
    Rect buttons;
    rect = begin_panel(ui, rect, title, &buttons);
    ui_say(ui, "%s. %s", title,
           street_section_summary(&world->scenario, section, (char[WORDS_SIZE]){0}));

    widget_button(ui, cut_left(&buttons, 0.58F * buttons.w), tr("More in Groups"), false,
                  (Action){ACTION_PAGE, PAGE_GROUPS});
    cut_left(&buttons, GAP);
    widget_button(ui, buttons, tr("Remove"), false, (Action){CHOSEN_REMOVE, 0});

    Rect rest = begin_pane(ui, rect);
    if (section->kind == SECTION_PLACE) {
        draw_place(ui, &rest, world, section);
    } else if (section->kind == SECTION_TRIPS) {
        draw_trips(ui, &rest, world, section, drag);
    } else {
        draw_zone(ui, &rest, world, section, drag);
    }
    pane_end(ui, rest);
}

bool chosen_street_has(const ChosenStreet *chosen, const StreetMap *map, int street) {
    const char *name = street_map_name(map, map->streets.items[chosen->street].name);
    bool has = chosen->whole && *name &&
               text_same(name, street_map_name(map, map->streets.items[street].name));
    for (int i = 0; i < chosen->block.count; i++) {
        has |= chosen->block.pieces[i] == street;
    }
    return has;
}

/* Its arrows point as the street does on the map. */
static void draw_directions(Ui *ui, Rect row, const Street *street, Vec forward) {
    static const int ways[] = {0, 1, -1};
    Rect buttons = cut_right(&row, 140);
    label(ui, row, NOTE_STYLE, tr("Direction"));
    for (int i = 0; i < 3; i++) {
        Rect rect = cut_share(&buttons, 3 - i);
        bool selected = ways[i] == (street->lanes > 0) - (street->back > 0);
        Color color = selected ? COLOR_WHITE : COLOR_INK;
        widget_button(ui, rect, "", selected, (Action){STREET_DIRECTION, ways[i]});
        for (int way = -1; way <= 1; way += 2) {
            Vec tip = vec_along(rect_center(rect), forward, 9 * (float)way);
            draw_line(&ui->canvas, rect_center(rect), tip, 2, color);
            if (ways[i] != -way) {
                draw_chevron(&ui->canvas, tip, vec_along((Vec){0, 0}, forward, (float)way), 4, 2,
                             color);
            }
        }
    }
}

static char *describe_street(const World *world, const Atlas *atlas, ChosenStreet chosen,
                             char out[WORDS_SIZE]) {
    static const char *const classes[ROAD_CLASSES] = {
        N_("Service road"), N_("Living street"), N_("Residential street"), N_("Local road"),
        N_("Main street"),  N_("Main road"),     N_("Trunk road"),         N_("Motorway")};
    const StreetMap *map = &world->scenario.streets;
    double cells = 0;
    for (int i = 0; i < (int)atlas->streets.count; i++) {
        cells +=
            chosen_street_has(&chosen, map, i) ? curve_length(&atlas->streets.items[i].curve) : 0;
    }
    return text_format(out, WORDS_SIZE, "%s · %.0f m",
                       tr(classes[map->streets.items[chosen.street].class]),
                       cells * scenario_world(&world->scenario)->cell_meters);
}

static void draw_street(Ui *ui, Rect *rest, const Street *street, StreetInfo rules, Vec forward) {
    char words[WORDS_SIZE];
    widget_button(ui, cut_row(rest), tr("Closure"), rules.closed,
                  (Action){STREET_TOGGLE, SETTING_CLOSED});
    if (!street->roundabout) {
        draw_directions(ui, cut_row(rest), street, forward);
    }
    draw_dial(ui, cut_row(rest), tr("Speed limit"),
              tr_format(words, sizeof words, tr("%.0f km/h"), rules.limit), STREET_LIMIT);
    text_format(words, sizeof words, street->lanes && street->back ? "%d + %d" : "%d",
                street->lanes ? street->lanes : street->back, street->back);
    draw_dial(ui, cut_row(rest), tr("Lanes"), words, STREET_LANES);
    Rect row = cut_row(rest);
    widget_button(ui, cut_share(&row, 2), setting_caption(SETTING_PRIORITY), rules.priority,
                  (Action){STREET_TOGGLE, SETTING_PRIORITY});
    widget_button(ui, row, setting_caption(SETTING_BUSES_ONLY), rules.buses_only,
                  (Action){STREET_TOGGLE, SETTING_BUSES_ONLY});
}

void street_panel_draw(Ui *ui, Rect rect, const World *world, const Atlas *atlas,
                       ChosenStreet chosen) {
    const Street *street = &world->scenario.streets.streets.items[chosen.street];
    const char *name = street_map_name(&world->scenario.streets, street->name);
    const char *title = *name ? name : tr("Street without a name");
    StreetState state = query_street_state(world, chosen.street);
    char words[WORDS_SIZE];
    Rect button;
    rect = begin_panel(ui, rect, title, &button);
    widget_button(ui, button,
                  chosen.is_changed    ? tr("Compare before and after")
                  : state.rules.closed ? tr("What if it is open?")
                                       : tr("What if it is closed?"),
                  true, (Action){STREET_COMPARE, 0});
    ui_say(ui, "%s. %s", title, describe_street(world, atlas, chosen, words));
    Rect rest = begin_pane(ui, rect);
    panel_draw_note(ui, &rest, words);
    if (*name) {
        Rect row = cut_row(&rest);
        widget_button(ui, cut_share(&row, 2), tr("This piece"), !chosen.whole,
                      (Action){STREET_WHOLE, 0});
        widget_button(ui, row, tr("Whole street"), chosen.whole, (Action){STREET_WHOLE, 1});
        cut_top(&rest, 2 * GAP);
    }
    draw_street(ui, &rest, street, state.rules, chosen.forward);
    if (!state.driven) {
        panel_draw_note(ui, &rest, tr("Nobody drives here: it lacks a way in or a way out."));
    }
    pane_end(ui, rest);
}
