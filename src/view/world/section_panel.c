#include "view/world/section_panel.h"

#include "view/world/setting_words.h"
#include "world/query_trips.h"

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

static TextStyle faint_style(void) {
    return TEXT_STYLE(TEXT_SMALL + 1, COLOR_FAINT);
}

static void draw_note(Ui *ui, Rect *rest, const char *text) {
    cut_top(rest, paragraph(ui, *rest, faint_style(), text) + GAP);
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
    slider_draw_row(ui, cut_top(rest, 42), (Action){CHOSEN_SLIDE, (int)id}, held, faint_style(),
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
    label(ui, row, faint_style(), caption);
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
    draw_note(ui, rest, tr("Cars use the lanes within it, or else the nearest."));
    draw_figure(ui, rest, tr("Queuing to set out"),
                query_place(world, (int)(place - world->scenario.sections.items)).waiting, "");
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

static void draw_moment(Ui *ui, Rect row, const Scenario *scenario, const char *caption,
                        int64_t frame, int action) {
    char words[WORDS_SIZE];
    Rect dial = cut_right(&row, 130);
    label(ui, row, faint_style(), caption);
    draw_rounded(&ui->canvas, dial, CONTROL_RADIUS, COLOR_WELL);
    widget_button(ui, cut_left(&dial, 34), "−", false, (Action){action, -1});
    widget_button(ui, cut_right(&dial, 34), "+", false, (Action){action, 1});
    label(ui, dial, TEXT_STYLE(TEXT_BODY, COLOR_INK, .bold = true, .align = ALIGN_CENTER),
          moment_show(scenario, frame, words));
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
    label(ui, cut_top(rest, 20), faint_style(), setting_caption(SETTING_CLOSED));
    row = cut_row(rest);
    for (int i = 0; i < CLOSINGS; i++) {
        widget_button(ui, i == CLOSING_AT_TIMES ? row : cut_left(&row, 0.28F * rest->w), names[i],
                      i == (int)closing, (Action){CHOSEN_CLOSE, i});
        cut_left(&row, GAP);
    }
    if (closure.exists) {
        draw_moment(ui, cut_row(rest), scenario, tr("Closes at"), closure.from, CHOSEN_FROM);
        draw_moment(ui, cut_row(rest), scenario, tr("Opens at"), closure.until, CHOSEN_UNTIL);
    }
    if (closing != CLOSING_NEVER) {
        draw_note(ui, rest,
                  tr("A place in a closed street cannot be reached. Let it take in an open street "
                     "too, and cars stop there."));
    }
}

void section_panel_draw(Ui *ui, Rect rect, const World *world, const Section *section,
                        SliderDrag drag) {
    char words[WORDS_SIZE];
    draw_rect(&ui->canvas, rect, COLOR_PAPER);
    draw_rect(&ui->canvas, cut_left(&rect, 1), COLOR_RULE);
    Rect row = rect_inset(cut_top(&rect, CONTROL + 16), 15, 8);
    widget_button(ui, cut_right(&row, CONTROL), "×", false, (Action){WORLD_DESELECT, 0});
    cut_right(&row, GAP);
    /* Under the map it is wide and low, so the buttons join the title. */
    Rect buttons =
        rect.w > 500 ? cut_right(&row, 250) : rect_inset(cut_bottom(&rect, CONTROL + 16), 15, 8);
    const char *title = section->kind == SECTION_TRIPS ? trips_caption(section, words)
                                                       : section_caption(section, words);
    label(ui, row, TEXT_STYLE(TEXT_LARGE, COLOR_INK, .bold = true), title);
    ui_say(ui, "%s. %s", title,
           street_section_summary(&world->scenario, section, (char[WORDS_SIZE]){0}));

    widget_button(ui, cut_share(&buttons, 2), tr("All settings"), false,
                  (Action){ACTION_PAGE, PAGE_GROUPS});
    widget_button(ui, buttons, tr("Remove"), false, (Action){CHOSEN_REMOVE, 0});

    Rect rest = pane_begin(ui, PANE_SIDE, rect);
    rest.x = rect.x + 15;
    rest.w = rect.w - 30;
    if (section->kind == SECTION_PLACE) {
        draw_place(ui, &rest, world, section);
    } else if (section->kind == SECTION_TRIPS) {
        draw_trips(ui, &rest, world, section, drag);
    } else {
        draw_zone(ui, &rest, world, section, drag);
    }
    pane_end(ui, rest);
}
