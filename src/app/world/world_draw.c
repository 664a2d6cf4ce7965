/* Lays out the town scene: toolbar, map, timeline and side panel. */
#include "app/page.h"
#include "app/world/world_scene.h"
#include "view/world/map_view.h"

#include <inttypes.h>

static const float HANDLE = 7; /* the radius of the one on the timeline */

typedef struct WorldLayout {
    Rect toolbar, map, timeline, brushes, panel;
} WorldLayout;

/* A watched actor takes the side panel's place, unless a page has it. */
static bool shows_debugger(const Scene *scene) {
    return scene->lent_width == 0 && debugger_program(scene);
}

static WorldLayout lay_out(const Scene *scene, Rect area) {
    const WorldScene *town = scene->data;
    WorldLayout layout;
    float own_width = shows_debugger(scene) ? 400 : 264;
    layout.panel = cut_right(&area, MAX(scene->lent_width, own_width));
    layout.brushes = cut_top(&layout.panel, editor_brushes_height(&town->editor, layout.panel.w));
    layout.toolbar = cut_left(&area, 42);
    layout.timeline = cut_bottom(&area, 28);
    layout.map = area;
    return layout;
}

Rect world_scene_panel_area(const Scene *scene, Rect area) {
    return lay_out(scene, area).panel;
}

Rect world_scene_map_area(const Scene *scene, Rect area) {
    return lay_out(scene, area).map;
}

bool world_scene_update(Scene *scene, Ui *ui, Rect area, Error *error) {
    WorldScene *town = scene->data;
    debugger_update(scene);
    if (shows_debugger(scene) &&
        !debugger_panel_update(scene, ui, lay_out(scene, area).panel, error)) {
        return false;
    }
    const World *world = scene_world(scene);
    Vec followed;
    if (town->following &&
        inspector_locate(world, town->selected, (float)scene->pace.phase, &followed)) {
        camera_look_at(&town->map.camera, followed);
    }
    town->map.lane = town->tab == TAB_PLOTS ? &town->journal.lane : NULL;
    legend_update(&town->legend, world);
    return map_view_update(&town->map, &ui->canvas, lay_out(scene, area).map, world, error) &&
           (!town->gallery_shown || gallery_update(&town->gallery, ui, area, error));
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

static void draw_tooltip(Ui *ui, Rect beside, ToolbarButton button) {
    TextStyle style = TEXT_STYLE(TEXT_SMALL + 1, COLOR_BAR_TEXT);
    Rect hint = {beside.x + beside.w + 10, beside.y,
                 widget_key_width(ui, button.key) + label_width(ui, style, tr(button.hint)) + 26,
                 beside.h};
    draw_rounded(&ui->canvas, hint, 7, COLOR_BAR);
    cut_left(&hint, 7);
    cut_left(&hint, widget_key(ui, hint, button.key, true) + 8);
    label(ui, hint, style, tr(button.hint));
}

static void draw_button(Ui *ui, Rect room, ToolbarButton button, bool selected) {
    Rect rect = rect_inset(room, 0, 1);
    bool hovered = ui_hotspot(ui, rect, button.action);
    if (hovered || selected) {
        draw_rounded(&ui->canvas, rect, 7, selected ? COLOR_ACCENT : COLOR_WELL);
    }
    Canvas middle = canvas_zoomed(&ui->canvas, rect_center(rect), 1);
    button.pictogram(&middle, selected ? COLOR_WHITE : COLOR_FAINT);
    /* An open page draws on the map later, and would cover it. */
    if (hovered && !(selected && button.action.id == ACTION_PAGE)) {
        draw_tooltip(ui, rect, button);
    }
}

/* It is drawn after the map, which its tooltips cover. */
static void draw_toolbar(Ui *ui, Rect rect, ToolId current, int open_page) {
    static const ToolbarButton from_bottom[] = {
        {pictogram_gallery, "o", N_("Open a scenario"), {WORLD_GALLERY, 0}},
        {pictogram_save, N_("Ctrl+S"), N_("Save the town or the run"), {ACTION_SAVE, 0}},
        {pictogram_fit, "f", N_("Fit the whole map"), {WORLD_FIT, 0}},
        {pictogram_zoom_out, "-", N_("Zoom out"), {WORLD_ZOOM, -1}},
        {pictogram_zoom_in, "+", N_("Zoom in"), {WORLD_ZOOM, 1}},
    };
    static const ToolbarButton under_tools[] = {
        {pictogram_undo, N_("Ctrl+Z"), N_("Undo"), {WORLD_UNDO, 0}},
        {pictogram_redo, N_("Ctrl+Y"), N_("Redo"), {WORLD_REDO, 0}},
    };
    static const ToolbarButton pages[] = {
        {pictogram_groups, "l", N_("The groups and their settings"), {ACTION_PAGE, PAGE_GROUPS}},
        {pictogram_source, "u", N_("The source, as text"), {ACTION_PAGE, PAGE_SOURCE}},
        {pictogram_results,
         "k",
         N_("Results, and comparing variants"),
         {ACTION_PAGE, PAGE_RESULTS}},
    };
    draw_rect(&ui->canvas, rect, COLOR_PAPER);
    draw_rect(&ui->canvas, cut_right(&rect, 1), COLOR_RULE);
    rect = rect_inset(rect, 4, 4);
    float height = rect.w + 2;
    for (size_t i = 0; i < COUNT_OF(from_bottom); i++) {
        draw_button(ui, cut_bottom(&rect, height), from_bottom[i], false);
    }
    for (ToolId id = 0; id < TOOLS; id++) {
        ToolbarButton button = {
            tools[id].pictogram, tools[id].key, tools[id].hint, {WORLD_TOOL, (int)id}};
        draw_button(ui, cut_top(&rect, height), button, id == current);
    }
    cut_top(&rect, 10);
    for (size_t i = 0; i < COUNT_OF(under_tools); i++) {
        draw_button(ui, cut_top(&rect, height), under_tools[i], false);
    }
    cut_top(&rect, 10);
    for (size_t i = 0; i < COUNT_OF(pages); i++) {
        draw_button(ui, cut_top(&rect, height), pages[i], pages[i].action.value == open_page);
    }
}

void world_scene_draw(const Scene *scene, Ui *ui, Rect area) {
    const WorldScene *town = scene->data;
    const World *world = scene_world(scene);
    const Camera *camera = &town->map.camera;
    float phase = (float)scene->pace.phase;
    WorldLayout layout = lay_out(scene, area);
    editor_draw_brushes(&town->editor, ui, layout.brushes);

    ui_hotspot(ui, layout.map, (Action){WORLD_MAP, 0});
    map_view_draw(&town->map, &ui->canvas, world, phase);
    marks_draw(ui, &town->map, world, phase);
    challenge_draw_offers(ui, camera, scene_attempt(scene), world);
    if (town->selected != NONE) {
        inspector_draw(ui, camera, world, town->selected, phase, town->following);
    }
    editor_draw_preview(&town->editor, scene, camera, ui);
    sliders_draw_junction(ui, camera, world, town->junction, town->slider);
    challenge_draw_result(ui, layout.map, scene_attempt(scene), world);

    if (shows_debugger(scene)) {
        debugger_panel_draw(scene, ui, layout.panel);
    } else if (scene->lent_width == 0) {
        world_panel_draw(ui, layout.panel,
                         &(Panel){town->tab, world, &town->journal, &town->legend, &town->map,
                                  scene_attempt(scene), town->slider});
    }
    draw_timeline(ui, layout.timeline, scene->simulation);
    draw_toolbar(ui, layout.toolbar, town->editor.tool,
                 scene->lent_width > 0 ? town->open_page : NONE);
    if (town->gallery_shown) {
        gallery_draw(&town->gallery, ui, area);
    }
}
