/* Lays out the town scene: tool strip, map, timeline and side panel. */
#include "app/world/challenge_play.h"
#include "app/world/editor.h"
#include "view/timeline.h"
#include "view/world/controls.h"
#include "view/world/inspector.h"
#include "view/world/marks.h"

static const float PANEL_WIDTH = 264;

static void draw_strip(const Workbench *bench, Ui *ui, Rect rect) {
    const StripButton from_bottom[] = {
        {pictogram_record, "g", tr("Start or stop a GIF"), {ACTION_GIF, 0}, false},
        {pictogram_camera, "F12", tr("Save a screenshot"), {ACTION_SCREENSHOT, 0}, false},
        {pictogram_gallery, "o", tr("Open a scenario"), {WORLD_GALLERY, 0}, false},
        {pictogram_save, N_("Ctrl+S"), tr("Save the town or the run"), {ACTION_SAVE, 0}, false},
        {pictogram_new, N_("Ctrl+N"), tr("Start from an empty map"), {WORLD_EMPTY, 0}, false},
        {pictogram_fit, "f", tr("Fit the whole map"), {WORLD_FIT, 0}, false},
        {pictogram_zoom_out, "-", tr("Zoom out"), {WORLD_ZOOM, -1}, false},
        {pictogram_zoom_in, "+", tr("Zoom in"), {WORLD_ZOOM, 1}, false},
    };
    Rect rest = tool_strip_begin(ui, rect);
    for (size_t i = 0; i < COUNT_OF(from_bottom); i++) {
        tool_strip_add(ui, &rest, from_bottom[i], true);
    }
    for (size_t i = 0; i < tool_count; i++) {
        const Tool *tool = tools[i];
        StripButton button = {
            tool->pictogram, tool->key, tr(tool->hint), {WORLD_TOOL, (int)i}, i == bench->tool};
        tool_strip_add(ui, &rest, button, false);
    }
    cut_top(&rest, 10);
    tool_strip_add(ui, &rest,
                   (StripButton){pictogram_undo, N_("Ctrl+Z"), tr("Undo"), {WORLD_UNDO, 0}, false},
                   false);
    tool_strip_add(ui, &rest,
                   (StripButton){pictogram_redo, N_("Ctrl+Y"), tr("Redo"), {WORLD_REDO, 0}, false},
                   false);
}

static bool draw_map(Scene *scene, Ui *ui, Rect rect, const World *world, float phase,
                     Error *error) {
    Workbench *bench = scene->data;
    Vec followed;
    if (bench->following && inspector_locate(world, bench->selected, phase, &followed)) {
        camera_look_at(&bench->map.camera, followed);
    }
    bench->map.lane = bench->tab == TAB_PLOTS ? &bench->journal.lane : NULL;
    ui_hotspot(ui, rect, (Action){WORLD_MAP, 0});
    if (!map_view_update(&bench->map, &ui->canvas, rect, world, error)) {
        return false;
    }
    map_view_draw(&bench->map, &ui->canvas, world, phase);
    marks_draw(ui, &bench->map, world, phase);
    challenge_draw_offers(ui, &bench->map.camera, scene_attempt(scene), world);
    if (bench->selected != NONE) {
        inspector_draw(ui, &bench->map.camera, world, bench->selected, phase, bench->following);
    }
    return true;
}

bool workbench_draw(Scene *scene, Ui *ui, Rect area, Error *error) {
    Workbench *bench = scene->data;
    const World *world = scene_world(scene);
    Rect map = area;
    Rect panel = cut_right(&map, PANEL_WIDTH);
    Rect strip = cut_left(&map, TOOL_STRIP_WIDTH);
    Rect timeline = cut_bottom(&map, TIMELINE_HEIGHT);
    editor_draw_brushes(bench, ui, &panel);
    if (!draw_map(scene, ui, map, world, (float)scene->pace.phase, error)) {
        return false;
    }
    editor_draw_preview(scene, ui);
    sliders_draw_junction(ui, &bench->map.camera, world, bench->junction, bench->grip);
    challenge_draw_result(ui, map, scene_attempt(scene), world);
    legend_update(&bench->legend, world);
    world_panel_draw(ui, panel,
                     &(Panel){bench->tab, world, &bench->journal, &bench->legend, &bench->map,
                              scene_attempt(scene), bench->grip});
    timeline_draw(ui, timeline, scene->simulation, (Action){WORLD_TIMELINE, 0});
    draw_strip(bench, ui, strip);
    return !bench->gallery_shown || gallery_draw(&bench->gallery, ui, area, error);
}
