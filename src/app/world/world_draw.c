/* Lays out the town scene: toolbar, advice, map, timeline and side panel. */
#include "app/pages/page.h"
#include "app/world/world_scene.h"
#include "view/world/map_view.h"
#include "view/world/panel/section_panel.h"

#include <inttypes.h>

static const float PANEL_WIDTH = 264;
static const float DEBUGGER_WIDTH = 400;
static const float HANDLE = 7; /* the radius of the one on the timeline */

/* The toolbar's buttons. One column of them has two gaps as well. */
enum { BUTTONS = TOOLS + 10 };
static const float BUTTON_SIZE = 35;
static const float TOOLBAR_MARGIN = 3.5F;

typedef struct WorldLayout {
    Rect toolbar, advice, map, timeline, brushes, panel;
} WorldLayout;

/* A watched actor takes the side panel's place, unless a page has it. */
static bool shows_debugger(const Scene *scene) {
    return scene->lent_width == 0 && debugger_program(scene);
}

/* So many lines of buttons make a toolbar of that length. */
static int toolbar_lines(float length) {
    return (int)ceilf((BUTTONS * BUTTON_SIZE + 28) / MAX(length, BUTTON_SIZE));
}

static float toolbar_thickness(float length) {
    return (float)toolbar_lines(length) * BUTTON_SIZE + 2 * TOOLBAR_MARGIN;
}

/* On an upright screen the toolbar is above the map, and the side panel under it. */
static WorldLayout lay_out(const Scene *scene, Rect area) {
    const WorldScene *town = scene->data;
    WorldLayout layout;
    bool upright = area.h > area.w;
    bool is_game = scene_world(scene)->mayor; /* which has no toolbar, and a panel only for pages */
    Rect whole = area;
    /* Under the map, a page or a street needs all the height that there is. */
    bool needs_height =
        scene->lent_width > 0 ? town->open_page != PAGE_NEW : town->streets.has_street;
    bool hides_brushes = challenge_hands_out_brushes(scene) || (upright && needs_height);
    const Editor *editor = hides_brushes ? &(Editor){0} : &town->editor;
    float brushes = editor_brushes_height(editor, area.w);
    float width = shows_debugger(scene) ? DEBUGGER_WIDTH : MAX(scene->lent_width, PANEL_WIDTH);
    float share = MAX(width / 900, 0.34F); /* a wider page gets more height */
    layout.panel =
        upright ? cut_bottom(&area, area.h * share + brushes / 2) : cut_right(&area, width);
    layout.brushes = cut_top(&layout.panel, editor_brushes_height(editor, layout.panel.w));
    area = is_game && scene->lent_width == 0 ? whole : area;
    layout.toolbar = is_game   ? (Rect){0}
                     : upright ? cut_top(&area, toolbar_thickness(area.w))
                               : cut_left(&area, toolbar_thickness(area.h));
    layout.timeline = cut_bottom(&area, town->by_touch ? 34 : 28);
    ChallengeView challenge = challenge_view_of(scene);
    layout.advice = cut_top(&area, challenge_advice_height(&challenge, area.w));
    layout.map = area;
    return layout;
}

Rect world_scene_panel_area(const Scene *scene, Rect area) {
    return lay_out(scene, area).panel;
}

Rect world_scene_map_area(const Scene *scene, Rect area) {
    Rect map = lay_out(scene, area).map;
    return scene_world(scene)->mayor ? mayor_play_map_area(scene, map) : map;
}

bool world_scene_update(Scene *scene, Ui *ui, Rect area, Error *error) {
    WorldScene *town = scene->data;
    challenge_update(scene);
    debugger_update(scene);
    plan_backdrop_update(scene);
    if (shows_debugger(scene) &&
        !debugger_panel_update(scene, ui, lay_out(scene, area).panel, error)) {
        return false;
    }
    const World *world = scene_world(scene);
    editor_fit(&town->editor, &world->scenario);
    if (scene->lent_width > 0) {
        street_editor_clear(&town->streets); /* a page may change what it would compare with */
    }
    town->by_touch = ui->by_touch;
    Vec followed;
    if (town->following &&
        inspector_locate(world, town->selected, (float)scene->pace.phase, &followed)) {
        camera_look_at(&town->map.camera, followed);
    }
    bool shows_plots = town->tab == TAB_PLOTS && scene->lent_width == 0 && !shows_debugger(scene);
    town->map.lane = shows_plots ? &town->journal.lane : NULL;
    legend_update(&town->legend, world);
    Rect map = lay_out(scene, area).map;
    return (world->mayor ? mayor_play_update(scene, ui, map, error)
                         : map_view_update(&town->map, &ui->canvas, map, world, error)) &&
           (!town->gallery_shown ||
            gallery_update(&town->gallery, scene->achievements, ui, area, error));
}

static Vec timeline_point(Rect hotspot, const Simulation *simulation, int64_t frame) {
    double span = (double)simulation->furthest;
    float share = span > 0 ? (float)((double)frame / span) : 1;
    return (Vec){hotspot.x + HANDLE + (hotspot.w - 2 * HANDLE) * share, rect_center(hotspot).y};
}

int64_t timeline_frame_at(Rect hotspot, const Simulation *simulation, Vec point) {
    double share = (point.x - hotspot.x - HANDLE) / (hotspot.w - 2 * HANDLE);
    return llround(CLAMP(share, 0, 1) * (double)simulation->furthest);
}

static void draw_commands(Ui *ui, Rect hotspot, const Simulation *simulation) {
    float free_from = 0;
    for (size_t i = 0; i < simulation_command_count(simulation); i++) {
        Vec at = timeline_point(hotspot, simulation, simulation_command(simulation, i).frame);
        if (at.x >= free_from) {
            draw_rounded(&ui->canvas, rect_around(at, 3, 12), 1.5F, COLOR_ORANGE);
            free_from = at.x + 3;
        }
    }
}

static void draw_timeline(Ui *ui, Rect rect, const Simulation *simulation) {
    draw_rect(&ui->canvas, rect, COLOR_PAPER);
    draw_rect(&ui->canvas, cut_top(&rect, 1), COLOR_RULE);
    rect = rect_inset(rect, 10, 0);
    TextStyle style = TEXT_STYLE(TEXT_SMALL, COLOR_FAINT, .align = ALIGN_RIGHT);
    Rect text = cut_right(&rect, 116);
    bool hovered = ui_hotspot(ui, rect, (Action){WORLD_TIMELINE, 0});
    if (hovered) {
        label_format(ui, text, style, tr("Go to %" PRId64),
                     timeline_frame_at(rect, simulation, ui->pointer));
    } else if (simulation->frame < simulation->furthest) {
        label_format(ui, text, style, tr("%" PRId64 " of %" PRId64), simulation->frame,
                     simulation->furthest);
    } else {
        label(ui, text, style, tr("Drag to rewind"));
    }
    Vec start = {rect.x + HANDLE, rect_center(rect).y};
    Vec now = timeline_point(rect, simulation, simulation->frame);
    draw_line(&ui->canvas, start, timeline_point(rect, simulation, simulation->furthest), 4,
              COLOR_RULE);
    draw_line(&ui->canvas, start, now, 4, color_mix(COLOR_ACCENT, COLOR_PAPER, 0.35F));
    draw_commands(ui, rect, simulation);
    draw_circle(&ui->canvas, now, hovered ? HANDLE + 1 : HANDLE, COLOR_ACCENT);
    draw_circle(&ui->canvas, now, 2.5F, COLOR_WHITE);
}

typedef struct ToolbarButton {
    Pictogram *pictogram;
    const char *key, *hint; /* for the tooltip */
    Action action;
} ToolbarButton;

/* Beside or under the toolbar. */
static void draw_tooltip(Ui *ui, Rect bar, Rect beside, ToolbarButton button) {
    TextStyle style = TEXT_STYLE(TEXT_SMALL + 1, COLOR_BAR_TEXT);
    Rect hint = {bar.x + bar.w + 5, beside.y,
                 widget_key_width(ui, button.key) + label_width(ui, style, tr(button.hint)) + 26,
                 beside.h};
    if (bar.w > bar.h) {
        hint.x = MIN(beside.x, bar.x + bar.w - hint.w - 4);
        hint.y = bar.y + bar.h + 5;
    }
    ui->explains = true;
    draw_rounded(&ui->canvas, hint, 7, COLOR_BAR);
    cut_left(&hint, 7);
    cut_left(&hint, widget_key(ui, hint, button.key, true) + 8);
    label(ui, hint, style, tr(button.hint));
}

static void draw_button(Ui *ui, Rect bar, Rect room, ToolbarButton button, bool selected) {
    Rect rect = rect_inset(room, 0, 1);
    bool hovered = ui_hotspot(ui, rect, button.action);
    if (hovered || selected) {
        draw_rounded(&ui->canvas, rect, 7, selected ? COLOR_ACCENT : COLOR_WELL);
    }
    Canvas middle = canvas_zoomed(&ui->canvas, rect_center(rect), 1);
    button.pictogram(&middle, selected ? COLOR_WHITE : COLOR_FAINT);
    /* An open page draws on the map later, and would cover it. */
    if (hovered && !(selected && button.action.id == ACTION_PAGE)) {
        draw_tooltip(ui, bar, rect, button);
    }
}

/* One column has its groups apart, and its last buttons at the bottom. Any other shape is a grid.
 */
static Rect button_place(Rect bar, int index) {
    enum { UNDO = TOOLS, FIRST_PAGE = UNDO + 2, FIRST_LOW = FIRST_PAGE + 3 };
    int lines = toolbar_lines(MAX(bar.w, bar.h));
    if (lines == 1 && bar.h > bar.w) {
        float top = 4 + (float)index * BUTTON_SIZE +
                    (float)(10 * (index >= UNDO) + 10 * (index >= FIRST_PAGE));
        float low = bar.h - 4 - (float)(BUTTONS - index) * BUTTON_SIZE;
        return (Rect){bar.x + 4, bar.y + (index < FIRST_LOW ? top : low), bar.w - 9, BUTTON_SIZE};
    }
    int in_line = (BUTTONS + lines - 1) / lines;
    div_t place = div(index, in_line);
    Rect room = rect_inset(bar, TOOLBAR_MARGIN, TOOLBAR_MARGIN);
    float step = MIN(MAX(room.w, room.h) / (float)in_line, 1.4F * BUTTON_SIZE);
    float along = (float)place.rem * step;
    float across = (float)place.quot * BUTTON_SIZE;
    return bar.w > bar.h ? (Rect){room.x + along, room.y + across, step, BUTTON_SIZE}
                         : (Rect){room.x + across, room.y + along, BUTTON_SIZE, step};
}

/* It is drawn after the map, which its tooltips cover. */
static void draw_toolbar(Ui *ui, Rect bar, const Editor *editor, int open_page) {
    static const ToolbarButton after_tools[BUTTONS - TOOLS] = {
        {pictogram_undo, N_("Ctrl+Z"), N_("Undo"), {WORLD_UNDO, 0}},
        {pictogram_redo, N_("Ctrl+Y"), N_("Redo"), {WORLD_REDO, 0}},
        {pictogram_groups, "l", N_("The groups and their settings"), {ACTION_PAGE, PAGE_GROUPS}},
        {pictogram_source, "u", N_("The source, as text"), {ACTION_PAGE, PAGE_SOURCE}},
        {pictogram_results,
         "k",
         N_("Results, and comparing variants"),
         {ACTION_PAGE, PAGE_RESULTS}},
        {pictogram_zoom_in, "+", N_("Zoom in"), {WORLD_ZOOM, 1}},
        {pictogram_zoom_out, "-", N_("Zoom out"), {WORLD_ZOOM, -1}},
        {pictogram_fit, "f", N_("Fit the whole map"), {WORLD_FIT, 0}},
        {pictogram_save, N_("Ctrl+S"), N_("Save the town or the run"), {ACTION_SAVE, 0}},
        {pictogram_gallery, "o", N_("Gallery"), {WORLD_GALLERY, 0}},
    };
    Rect rest = bar;
    draw_rect(&ui->canvas, bar, COLOR_PAPER);
    draw_rect(&ui->canvas, (bar.w > bar.h ? cut_bottom : cut_right)(&rest, 1), COLOR_RULE);
    for (int i = 0, left_out = 0; i < BUTTONS; i++) {
        const Tool *tool = i < TOOLS ? editor_tool(editor, (ToolId)i) : NULL;
        ToolbarButton button =
            tool ? (ToolbarButton){tool->pictogram, tool->key, tool->hint, {WORLD_TOOL, i}}
                 : after_tools[i - TOOLS];
        if (!button.pictogram) {
            left_out++;
            continue;
        }
        bool is_open = button.action.id == ACTION_PAGE && button.action.value == open_page;
        draw_button(ui, bar, button_place(bar, tool ? i - left_out : i), button,
                    i == (int)editor->tool || is_open);
    }
}

/* What was clicked has the panel, and else its tabs do. */
static void draw_panel(const Scene *scene, Ui *ui, Rect rect, const ChallengeView *challenge) {
    const WorldScene *town = scene->data;
    const World *world = scene_world(scene);
    const Section *section = chosen_section(scene);
    ChosenStreet street = street_editor_chosen(scene);
    if (shows_debugger(scene)) {
        debugger_panel_draw(scene, ui, rect);
    } else if (section) {
        section_panel_draw(ui, rect, world, section, town->slider);
    } else if (street.street != NONE) {
        street_panel_draw(ui, rect, world, &town->map.atlas, street);
    } else {
        world_panel_draw(ui, rect,
                         &(Panel){town->tab, world, &town->journal, &town->legend, &town->map,
                                  challenge, town->slider});
    }
}

void town_draw_catch_up(Ui *ui, Vec center) {
    widget_button(ui, rect_around(center, 270, 32), tr("Go to where it was saved"), true,
                  (Action){WORLD_CATCH_UP, 0});
}

void world_scene_draw(const Scene *scene, Ui *ui, Rect area) {
    const WorldScene *town = scene->data;
    const World *world = scene_world(scene);
    const Camera *camera = &town->map.camera;
    float phase = (float)scene->pace.phase;
    WorldLayout layout = lay_out(scene, area);
    if (world->mayor) {
        mayor_play_draw(scene, ui, layout.map);
        draw_timeline(ui, layout.timeline, scene->simulation);
        if (town->gallery_shown) {
            gallery_draw(&town->gallery, scene->achievements, ui, area);
        }
        return;
    }
    ChallengeView challenge = challenge_view_of(scene);
    if (layout.brushes.h > 0) {
        editor_draw_brushes(&town->editor, ui, layout.brushes);
    }

    ui_hotspot(ui, layout.map, (Action){WORLD_MAP, 0});
    map_view_draw(&town->map, &ui->canvas, world, phase);
    street_editor_draw(scene, ui);
    annotations_draw(ui, &town->map, world, phase);
    street_editor_draw_line(scene, ui);
    challenge_draw_offers(ui, camera, &challenge);
    if (town->selected != NONE) {
        inspector_draw(ui, camera, world, town->selected, phase, town->following);
    }
    editor_draw_preview(&town->editor, scene, camera, ui);
    sliders_draw_junction(ui, camera, world, town->junction, town->slider);
    challenge_draw_gesture(scene, ui);
    challenge_draw_advice(ui, layout.advice, &challenge);
    challenge_draw_result(ui, layout.map, layout.advice, &challenge);
    /* What was drawn while the clock ran is not on the map yet, and would seem lost. */
    if (town_is_replaying(scene) && simulation_has_later_commands(scene->simulation)) {
        town_draw_catch_up(ui, (Vec){rect_center(layout.map).x, layout.map.y + 28});
    }

    if (scene->lent_width == 0) {
        draw_panel(scene, ui, layout.panel, &challenge);
    }
    draw_timeline(ui, layout.timeline, scene->simulation);
    draw_toolbar(ui, layout.toolbar, &town->editor, scene->lent_width > 0 ? town->open_page : NONE);
    if (town->gallery_shown) {
        gallery_draw(&town->gallery, scene->achievements, ui, area);
    }
}
