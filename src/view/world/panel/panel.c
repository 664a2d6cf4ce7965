#include "view/world/panel/panel.h"

#include "base/text.h"
#include "platform/files.h"
#include "view/ui.h"
#include "view/world/panel/setting_words.h"

static const float MIN_PLOT = 92;
static const float PAGE_HEIGHT = 460; /* that all tabs have room in */

typedef struct Charts {
    Chart *items[9];
    size_t count;
} Charts;

void panel_draw_note(Ui *ui, Rect *rest, const char *text) {
    cut_top(rest, paragraph(ui, *rest, NOTE_STYLE, text) + 6);
}

static bool has_people(const Panel *panel) {
    return scenario_find_section(&panel->world->scenario, SECTION_PEOPLE, NULL) != NULL;
}

static bool has_trips(const Panel *panel) {
    return scenario_find_section(&panel->world->scenario, SECTION_TRIPS, NULL) != NULL;
}

static void add_chart(Charts *charts, Chart *chart, bool wanted) {
    if (wanted) {
        charts->items[charts->count++] = chart;
    }
}

/* A town with scripts is about what those do, so their charts go first. */
static Charts script_charts(const Panel *panel) {
    const Scenario *scenario = &panel->world->scenario;
    Charts charts = {0};
    add_chart(&charts, chart_groups, journal_groups(scenario, (int[MAX_CURVES]){0}) > 0);
    add_chart(&charts, chart_tallies, scenario_tally_name(scenario, 0) != NULL);
    return charts;
}

/* As many as there is room for. */
static void draw_charts(Ui *ui, Rect rect, const Panel *panel, Charts charts, float tallest) {
    if (panel->journal->replaced.samples.count > 0) {
        label(ui, cut_bottom(&rect, 18), NOTE_STYLE, tr("Gray: the run before your change."));
    }
    if (charts.count == 0) {
        panel_draw_note(ui, &rect,
                        tr("There is nothing to measure yet. Draw roads, and add cars or people."));
    }
    size_t fitting = (size_t)(rect.h / MIN_PLOT);
    if (script_charts(panel).count > 0) {
        fitting = MAX(fitting * 2 / 3, 1); /* their curves have names under them */
    }
    size_t count = MIN(charts.count, fitting);
    for (size_t i = 0; i < count; i++) {
        Rect place = cut_top(&rect, MIN(rect.h / (float)(count - i), tallest));
        cut_top(&place, 7);
        charts.items[i](ui, place, panel->world, panel->journal);
    }
}

static bool is_wide(Rect rect) {
    return rect.w > 500;
}

/* A wide panel has the charts beside the text. */
static void draw_about(Ui *ui, Rect rect, const Panel *panel) {
    Rect beside = cut_right(&rect, is_wide(rect) ? rect.w / 2 : 0);
    cut_right(&rect, beside.w > 0 ? 20 : 0);
    const Section *section = scenario_world(&panel->world->scenario);
    label(ui, cut_top(&rect, 30), TEXT_STYLE(TEXT_TITLE - 2, COLOR_INK, .bold = true),
          section->title ? tr_data(section->title) : path_name(panel->world->scenario.name));
    Rect about = rect;
    cut_bottom(&about, legend_height(panel->legend) + (beside.w > 0 ? 6 : MIN_PLOT + 30));
    const char *description = town_description(&panel->world->scenario);
    if (description) {
        cut_top(&rect, paragraph(ui, about, NOTE_STYLE, description) + 6);
    }
    if (text_same(panel->world->scenario.name, "town")) { /* which is what a newcomer sees */
        widget_button(ui, cut_top(&rect, 28), tr("Play for stars"), true,
                      (Action){WORLD_GALLERY, 0});
        cut_top(&rect, 8);
    }
    legend_draw(ui, cut_top(&rect, legend_height(panel->legend)), panel->legend);
    sliders_draw_busyness(ui, &rect, panel->world, panel->slider);
    bool on_foot = has_people(panel) && !panel->legend->has_vehicles;
    bool evacuating = on_foot && panel->legend->shown[ICON_EXIT];
    Charts charts = script_charts(panel);
    bool is_plain = charts.count == 0;
    add_chart(&charts, chart_trip_time, has_trips(panel));
    add_chart(&charts, chart_vehicle_speed, panel->legend->has_vehicles);
    add_chart(&charts, chart_standing, panel->legend->has_vehicles);
    add_chart(&charts, evacuating ? chart_evacuation : chart_people,
              evacuating || (has_people(panel) && is_plain));
    add_chart(&charts, chart_walking_speed, on_foot && is_plain);
    draw_charts(ui, beside.w > 0 ? beside : rect, panel, charts, 190);
}

static void draw_plots(Ui *ui, Rect rect, const Panel *panel) {
    bool has_lane = panel->legend->has_vehicles && panel->journal->lane.watched.length > 0;
    cut_top(&rect, 4);
    widget_button(ui, cut_top(&rect, 28), tr("Results"), false,
                  (Action){ACTION_PAGE, PAGE_RESULTS});
    cut_top(&rect, 6);
    if (has_lane) {
        panel_draw_note(ui, &rect,
                        tr("The lane marked in blue; click another. Red stands, blue is fast."));
    }
    Charts charts = script_charts(panel);
    add_chart(&charts, chart_trips, has_trips(panel));
    add_chart(&charts, chart_space_time, has_lane);
    add_chart(&charts, chart_flow_density, has_lane);
    add_chart(&charts, chart_evacuation, has_people(panel) && panel->legend->shown[ICON_EXIT]);
    add_chart(&charts, chart_people, has_people(panel) && !has_lane);
    add_chart(&charts, chart_walking_speed, has_people(panel) && !has_lane);
    draw_charts(ui, rect, panel, charts, 280);
}

static void draw_choice(Ui *ui, Rect *rest, const char *text, bool selected, Action action) {
    widget_button(ui, cut_top(rest, 28), text, selected, action);
    cut_top(rest, 5);
}

void panel_draw_scale(Ui *ui, Rect *rest, Color (*color)(float share), const char *low,
                      const char *high) {
    enum { STEPS = 24 };
    cut_top(rest, 3);
    Rect bar = cut_top(rest, 9);
    float width = bar.w / STEPS;
    for (int step = 0; step < STEPS; step++) {
        draw_rect(&ui->canvas, cut_left(&bar, width), color((float)step / (STEPS - 1)));
    }
    Rect words = cut_top(rest, 20);
    label(ui, words, NOTE_STYLE, low);
    label(ui, words, TEXT_STYLE(TEXT_SMALL + 1, COLOR_FAINT, .align = ALIGN_RIGHT), high);
}

static void explain_streets(Ui *ui, Rect *rest, const Panel *panel) {
    const Overlays *overlays = &panel->map->overlays;
    const StreetLog *log = &panel->journal->streets;
    char text[MESSAGE_SIZE];
    street_overlay_draw_legend(&overlays->streets, ui, rest);
    if (overlays->shown == OVERLAY_DIFFERENCE) {
        panel_draw_note(ui, rest, overlays->difference.words);
        ui_say(ui, "%s", overlays->difference.words);
        return;
    }
    panel_draw_note(
        ui, rest,
        tr_format(text, sizeof text,
                  overlays->shown == OVERLAY_VOLUME
                      ? tr("In each lane, over the last %.0f s.")
                      : tr("What a vehicle lost from one junction to the next, over the "
                           "last %.0f s."),
                  (double)(log->last - log->first) *
                      scenario_world(&panel->world->scenario)->frame_seconds));
}

static void explain_overlay(Ui *ui, Rect *rest, const Panel *panel) {
    const Overlays *overlays = &panel->map->overlays;
    const Footprints *footprints = &panel->journal->footprints;
    char text[200];
    if (overlays->shown == OVERLAY_EXIT_DISTANCE && overlays->farthest == 0) {
        panel_draw_note(ui, rest, tr("This map has no exit to walk to."));
    } else if (overlays->shown == OVERLAY_EXIT_DISTANCE) {
        double meters = distance_in_cells(overlays->farthest) *
                        scenario_world(&panel->world->scenario)->cell_meters;
        panel_draw_scale(ui, rest, distance_color, "0",
                         text_format(text, sizeof text, tr("%.0f m"), meters));
        panel_draw_note(ui, rest,
                        tr("The walk to the nearest exit. Ground without color has no way out."));
    } else if (overlays->shown == OVERLAY_CROWDING) {
        panel_draw_scale(ui, rest, crowding_color, tr("seldom"), tr("always"));
        panel_draw_note(
            ui, rest,
            text_format(text, sizeof text,
                        tr("How often someone stood on each cell in the last %d frames."),
                        (int)(footprints->end - footprints->first)));
    } else if (overlays->shown == OVERLAY_TRAILS) {
        panel_draw_note(ui, rest, tr("Where people have just walked."));
    } else if (overlays->shown != OVERLAY_NONE) {
        explain_streets(ui, rest, panel);
    }
}

static void draw_view(Ui *ui, Rect rect, const Panel *panel) {
    const char *names[OVERLAYS] = {tr("Nothing"),
                                   tr("Distance to the exit"),
                                   tr("Crowding"),
                                   tr("Trails"),
                                   tr("Traffic"),
                                   tr("Delay"),
                                   tr("Difference between variants")};
    const Overlays *overlays = &panel->map->overlays;
    cut_top(&rect, 4);
    widget_heading(ui, &rect, ui_keyed(ui, tr("ACTORS (c)")));
    draw_choice(ui, &rect, tr("Color by speed"), panel->map->by_speed,
                (Action){WORLD_COLOR_BY_SPEED, 0});
    panel_draw_scale(ui, &rect, speed_color, tr("standing"), tr("top speed"));
    cut_top(&rect, 10);
    if (scenario_world(&panel->world->scenario)->backdrop) {
        widget_heading(ui, &rect, tr("UNDER THE MAP"));
        draw_choice(ui, &rect, tr("Backdrop"), panel->map->terrain.underlay.picture != NULL,
                    (Action){WORLD_BACKDROP, 0});
        cut_top(&rect, 10);
    }
    widget_heading(ui, &rect, ui_keyed(ui, tr("OVER THE MAP (m)")));
    bool has_roads = query_roads(panel->world).cells > 0;
    bool has_ground = !scenario_is_street_map(&panel->world->scenario); /* for people */
    Rect row = {0};
    for (Overlay overlay = 0; overlay < OVERLAYS; overlay++) {
        bool is_paired = overlay >= OVERLAY_CROWDING && overlay <= OVERLAY_DELAY;
        if (overlay == OVERLAY_DIFFERENCE ? !difference_fits(&overlays->difference, panel->world)
            : overlay >= OVERLAY_VOLUME   ? !has_roads
                                          : overlay != OVERLAY_NONE && !has_ground) {
            continue;
        }
        row = row.w < 1 ? cut_top(&rect, 33) : row;
        Rect place = cut_left(&row, is_paired ? (rect.w - 5) / 2 : rect.w);
        cut_left(&row, 5);
        draw_choice(ui, &place, names[overlay], overlays->shown == overlay,
                    (Action){WORLD_OVERLAY, (int)overlay});
    }
    explain_overlay(ui, &rect, panel);
}

static void draw_settings(Ui *ui, Rect rect, const Panel *panel) {
    if (panel->challenge->attempt) {
        cut_top(&rect, 4);
        panel_draw_note(ui, &rect,
                        tr("In a challenge, the Goal page has all that you may change."));
    } else {
        sliders_draw_page(ui, rect, panel->world, panel->slider);
    }
}

static void draw_goal(Ui *ui, Rect rect, const Panel *panel) {
    challenge_draw_page(ui, rect, panel->challenge);
}

void world_panel_draw(Ui *ui, Rect rect, const Panel *panel) {
    bool challenge = panel->challenge->attempt != NULL;
    const struct {
        const char *name;
        void (*draw)(Ui *ui, Rect rect, const Panel *panel);
    } tabs[PANEL_TABS] = {
        [TAB_ABOUT] = {challenge ? tr("Goal") : tr("About"), challenge ? draw_goal : draw_about},
        [TAB_PLOTS] = {tr("Plots"), draw_plots},
        [TAB_VIEW] = {tr("View"), draw_view},
        [TAB_SETTINGS] = {tr("Adjust"), draw_settings},
    };
    draw_rect(&ui->canvas, rect, COLOR_PAPER);
    draw_rect(&ui->canvas, cut_left(&rect, 1), COLOR_RULE);
    Rect row = cut_top(&rect, ui->by_touch ? 34 : 32);
    draw_rect(&ui->canvas, cut_bottom(&row, 1), COLOR_RULE);
    float width = row.w / PANEL_TABS;
    for (PanelTab tab = 0; tab < PANEL_TABS; tab++) {
        Rect place = cut_left(&row, width);
        bool lit = ui_hotspot(ui, place, (Action){WORLD_TAB, (int)tab}) || tab == panel->tab;
        label(ui, place,
              TEXT_STYLE(TEXT_SMALL + 1, lit ? COLOR_INK : COLOR_FAINT, .bold = true,
                         .align = ALIGN_CENTER),
              tabs[tab].name);
        if (tab == panel->tab) {
            draw_rounded(&ui->canvas, rect_inset(cut_bottom(&place, 3), 12, 0), 1.5F, COLOR_ACCENT);
        }
    }
    if (challenge && panel->tab == TAB_ABOUT) {
        challenge_draw_buttons(ui, rect_moved(rect_inset(cut_bottom(&rect, 40), 15, 5), 0, -2));
    }
    /* A desktop's window has room for plots, with fewer charts if need be. The sliders have a pane
     * of their own, and panes do not nest. */
    if ((ui->density == 0 && panel->tab != TAB_VIEW) || panel->tab == TAB_SETTINGS ||
        rect.h >= PAGE_HEIGHT) {
        tabs[panel->tab].draw(ui, rect_inset(rect, 15, 6), panel);
        return;
    }
    bool has_columns = is_wide(rect) && panel->tab == TAB_ABOUT && !challenge;
    Rect rest = pane_begin(ui, PANE_SIDE, rect);
    Rect page = cut_top(&rest, has_columns ? MAX(rect.h - 1, PAGE_HEIGHT * 0.65F) : PAGE_HEIGHT);
    page.w = rect.w;
    tabs[panel->tab].draw(ui, rect_inset(page, 15, 6), panel);
    pane_end(ui, rest);
}
