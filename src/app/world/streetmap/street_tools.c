/* The road tool on a street map: what each of its brushes does, and how it shows that. */
#include "app/world/streetmap/street_editor.h"

#include "app/world/world_scene.h"
#include "view/world/streetmap/drawing.h"
#include "world/query/cells.h"
#include "world/scenario/town_text.h"

/* On the screen. */
static const float REACH = 14;

/* In cells. */
static const float SHORTEST_LINK = 3;

/* The town as the tool sees it. */
typedef struct ToolContext {
    const World *world;
    const StreetMap *map;
    const Atlas *atlas;
    const Camera *camera;
    float reach; /* in cells */
} ToolContext;

static ToolContext context_of(const Scene *scene) {
    const MapView *view = &((const WorldScene *)scene->data)->map;
    const World *world = scene_world(scene);
    return (ToolContext){world, &world->scenario.streets, &view->atlas, &view->camera,
                         MAX(REACH / view->camera.cell, 0.5F)};
}

/* The nearest with at least so many arms, or NONE. */
static int find_node(const ToolContext *tool, Vec point, int arms, float reach) {
    int best = NONE;
    for (int i = 0; i < (int)tool->map->nodes.count; i++) {
        const StreetNode *node = &tool->map->nodes.items[i];
        float away = vec_length(vec_sub(map_point_vec(node->at), point));
        if (node->arm_count >= arms && away < reach) {
            reach = away;
            best = i;
        }
    }
    return best;
}

static int find_junction(const ToolContext *tool, Vec point) {
    return find_node(tool, point, 3, tool->reach + 1.5F);
}

int street_editor_find_lights(const Scene *scene, Vec point) {
    ToolContext tool = context_of(scene);
    int node = find_node(&tool, camera_to_map(tool.camera, point), 2, MAX(tool.reach / 2, 1.5F));
    return node == NONE ? NONE : query_signal(tool.world, query_node_cell(tool.world, node)).cell;
}

static DrawnEnd find_end(const ToolContext *tool, Vec point) {
    int node = find_node(tool, point, 1, MAX(tool->reach, 1.5F));
    if (node != NONE) {
        return (DrawnEnd){tool->map->nodes.items[node].at, NONE, true};
    }
    StreetSpot spot = atlas_find_street(tool->atlas, point, tool->reach);
    Vec size = map_point_vec(tool->map->size);
    Vec at = {CLAMP(spot.at.x, 0, size.x), CLAMP(spot.at.y, 0, size.y)};
    return (DrawnEnd){map_point_at(at), spot.street, spot.street != NONE};
}

static bool follows_streets(const ToolContext *tool, Vec from, Vec to) {
    const int samples = 16;
    bool follows = true;
    for (int i = 1; follows && i < samples; i++) {
        Vec at = vec_between(from, to, (float)i / (float)samples);
        follows = atlas_find_street(tool->atlas, at, 0.1F).street != NONE;
    }
    return follows;
}

static const char *refuse_link(const ToolContext *tool, DrawnEnd from, DrawnEnd to) {
    if (vec_length(vec_sub(map_point_vec(from.at), map_point_vec(to.at))) < SHORTEST_LINK) {
        return tr("Hold the button down and drag from one street to another.");
    }
    if (follows_streets(tool, map_point_vec(from.at), map_point_vec(to.at))) {
        return tr("There is a street already. Click it to give it more lanes.");
    }
    return from.is_joined || to.is_joined ? NULL : tr("A new street begins or ends on a street.");
}

static bool crosses_water(const ToolContext *tool, Vec from, Vec to) {
    const int samples = 32;
    for (size_t i = 0; i < tool->map->scenery.count; i++) {
        const Scenery *water = &tool->map->scenery.items[i];
        for (int j = 1; water->kind == SCENERY_WATER && !water->is_hole && j < samples; j++) {
            if (area_has_point(&tool->atlas->scenery.items[i], scenery_rings(tool->map, i),
                               vec_between(from, to, (float)j / (float)samples))) {
                return true;
            }
        }
    }
    return false;
}

static bool draw_link(Scene *scene, const ToolContext *tool, Vec start, Vec end, Error *error) {
    DrawnEnd from = find_end(tool, start);
    DrawnEnd to = find_end(tool, end);
    const char *refusal = refuse_link(tool, from, to);
    if (refusal) {
        notice_show(scene->notice, refusal);
        return true;
    }
    MapEdit edit;
    map_edit_begin(&edit, scene, error);
    edit.ok =
        edit.ok &&
        map_add_link(edit.map, from, to,
                     crosses_water(tool, map_point_vec(from.at), map_point_vec(to.at)), error);
    map_keep_zones(&edit, tool->world, error);
    return map_edit_finish(&edit, scene, error);
}

static bool toggle_lights(Scene *scene, const ToolContext *tool, Vec point, Error *error) {
    int node = find_junction(tool, point);
    if (node == NONE) {
        notice_show(scene->notice, tr("Lights go on a junction."));
        return true;
    }
    MapEdit edit;
    map_edit_begin(&edit, scene, error);
    map_toggle_lights(&edit, tool->world, node, error);
    return map_edit_finish(&edit, scene, error);
}

/* The stop at a point, or else the place at the curb for a new one. False if there is neither. */
static bool find_stop(const ToolContext *tool, Vec point, MapPoint *at, bool *is_new) {
    int stop = atlas_find_stop(tool->atlas, point, MAX(tool->reach, 1));
    StreetSpot spot = atlas_find_street(tool->atlas, point, tool->reach);
    *is_new = stop == NONE;
    if (stop == NONE && spot.street == NONE) {
        return false;
    }
    *at = stop != NONE ? tool->map->stops.items[stop].at
                       : map_point_at(vec_along(spot.at, vec_unit(vec_sub(point, spot.at)),
                                                tool->atlas->streets.items[spot.street].width / 2));
    *at =
        (MapPoint){CLAMP(at->x, 0, tool->map->size.x - 1), CLAMP(at->y, 0, tool->map->size.y - 1)};
    return true;
}

/* Of the line in hand. They are read from the town, which an undo may have changed. */
static PointList stops_so_far(const Scene *scene) {
    const StreetEditor *editor = &((const WorldScene *)scene->data)->streets;
    const Section *line = *editor->line ? scenario_find_section(&scene_world(scene)->scenario,
                                                                SECTION_BUSES, editor->line)
                                        : NULL;
    return line ? line->stops : (PointList){false, editor->has_first_stop, {editor->first_stop}};
}

/* Takes it off the list if it is there, and else adds it. False if the list is full. */
static bool toggle_stop(PointList *stops, Point at) {
    int kept = 0;
    for (int i = 0; i < stops->count; i++) {
        stops->items[kept] = stops->items[i];
        kept += stops->items[i].x != at.x || stops->items[i].y != at.y;
    }
    if (kept == MAX_STOPS) {
        return false;
    }
    stops->items[kept] = at;
    stops->count = kept + (kept == stops->count);
    return true;
}

static bool write_line(Buffer *text, StreetEditor *editor, bool exists, const PointList *stops,
                       Error *error) {
    if (stops->count < 2) {
        return !exists || town_text_remove(text, SECTION_BUSES, editor->line, error);
    }
    Buffer list = {0};
    for (int i = 0; i < stops->count; i++) {
        buffer_print(&list, "%s%d,%d", i ? " " : "", stops->items[i].x, stops->items[i].y);
    }
    bool ok =
        (!list.failed || FAIL_NO_MEMORY(error)) &&
        (exists || (town_text_add(text, SECTION_BUSES, editor->line, error) &&
                    town_text_set(text, SECTION_BUSES, editor->line, SETTING_COUNT, "2", error))) &&
        town_text_set(text, SECTION_BUSES, editor->line, SETTING_STOPS, buffer_text(&list), error);
    buffer_free(&list);
    return ok;
}

static bool click_stop(Scene *scene, const ToolContext *tool, Vec point, Error *error) {
    StreetEditor *editor = &((WorldScene *)scene->data)->streets;
    PointList stops = stops_so_far(scene);
    bool exists = stops.count >= 2;
    MapPoint at;
    bool is_new;
    if (!find_stop(tool, point, &at, &is_new)) {
        notice_show(scene->notice, tr("Click a bus stop, or the side of a street for a new one."));
        return true;
    }
    if (!toggle_stop(&stops, map_point_cell(tool->map, at))) {
        return FAIL(error, "too many cells; the limit is %d", MAX_STOPS);
    }
    if (is_new || exists || stops.count >= 2) {
        MapEdit edit;
        map_edit_begin(&edit, scene, error);
        edit.ok =
            edit.ok &&
            (!is_new || ARRAY_PUSH(&edit.map->stops, (BusStop){at, 0}) || FAIL_NO_MEMORY(error)) &&
            write_line(&edit.text, editor, exists, &stops, error);
        if (!map_edit_finish(&edit, scene, error)) {
            return false;
        }
    }
    editor->has_first_stop = stops.count > 0;
    editor->first_stop = stops.items[0];
    return true;
}

bool street_editor_drag(Scene *scene, const Drag *drag, Error *error) {
    WorldScene *town = scene->data;
    ToolContext tool = context_of(scene);
    Vec point = camera_to_map(tool.camera, drag->at);
    /* Only a new street is dragged, so with the others one finger can move the map. */
    if (town->editor.brush != BRUSH_LINK && drag->moved) {
        camera_pan(&town->map.camera, vec_sub(drag->at, drag->previous));
        return true;
    }
    if (drag->stage == DRAG_PRESS) {
        town->streets.drag_start = point;
        town->editor.dragging = true;
    }
    if (drag->stage != DRAG_RELEASE || !town->editor.dragging) {
        return true;
    }
    town->editor.dragging = false;
    if (scene_attempt(scene)->challenge.scenario) {
        notice_show(scene->notice, tr("This brush is not for challenges."));
        return true;
    }
    if (!atlas_update(&town->map.atlas, &tool.world->scenario, error)) {
        return false;
    }
    switch ((StreetBrush)town->editor.brush) {
    case BRUSH_STREET:
        street_editor_pick(scene, drag->at);
        break;
    case BRUSH_LIGHTS:
        return toggle_lights(scene, &tool, point, error);
    case BRUSH_LINK:
        return draw_link(scene, &tool, town->streets.drag_start, point, error);
    case BRUSH_BUS_LINE:
        return click_stop(scene, &tool, point, error);
    }
    return true;
}

static void mark_point(Ui *ui, const ToolContext *tool, MapPoint at, float cells) {
    selection_draw_ring(ui, tool->camera, camera_to_screen(tool->camera, map_point_vec(at)),
                        cells * tool->camera->cell + 14);
}

static void frame_street(Ui *ui, const ToolContext *tool, const ChosenStreet *chosen, Color color) {
    Canvas cells = camera_canvas(tool->camera, &ui->canvas);
    for (int i = 0; chosen->street != NONE && i < (int)tool->atlas->streets.count; i++) {
        if (chosen_street_has(chosen, tool->map, i)) {
            street_draw_frame(&cells, &tool->atlas->streets.items[i], color);
        }
    }
}

static void preview_link(Ui *ui, const ToolContext *tool, Vec start, Vec end) {
    DrawnEnd from = find_end(tool, start);
    DrawnEnd to = find_end(tool, end);
    Vec a = camera_to_screen(tool->camera, map_point_vec(from.at));
    Vec b = camera_to_screen(tool->camera, map_point_vec(to.at));
    draw_line(&ui->canvas, a, b, MAX(2 * LANE_WIDTH * tool->camera->cell, 4),
              color_fade(refuse_link(tool, from, to) ? COLOR_FAINT : COLOR_ACCENT, 0.8F));
    for (int i = 0; i < 2; i++) {
        if ((i ? to : from).is_joined) {
            mark_point(ui, tool, (i ? to : from).at, 1);
        }
    }
}

/* All stops stand out, however far the camera is, and those of the line have their numbers
 * and names. */
static void preview_line(Ui *ui, const ToolContext *tool, PointList line) {
    Vec places[MAX_STOPS] = {0};
    int names[MAX_STOPS] = {0};
    for (int i = 0; i < line.count; i++) {
        places[i] = camera_to_screen(tool->camera, cell_center(line.items[i]));
    }
    for (size_t i = 0; i < tool->map->stops.count; i++) {
        Vec at = camera_to_screen(tool->camera, tool->atlas->stops.items[i].at);
        Point cell = map_point_cell(tool->map, tool->map->stops.items[i].at);
        Canvas own = canvas_zoomed(&ui->canvas, at, MAX(0.72F * tool->camera->cell, 17));
        stop_draw(&own, (Vec){0, 0}, tool->atlas->stops.items[i].toward_road);
        for (int j = 0; j < line.count; j++) {
            if (line.items[j].x == cell.x && line.items[j].y == cell.y) {
                places[j] = at;
                names[j] = tool->map->stops.items[i].name;
            }
        }
    }
    for (int i = 1; i < line.count; i++) {
        draw_line(&ui->canvas, places[i - 1], places[i], 3, color_fade(COLOR_ACCENT, 0.6F));
    }
    for (int i = 0; i < line.count; i++) {
        const char *name = street_map_name(tool->map, names[i]);
        TextStyle style = TEXT_STYLE(TEXT_SMALL, COLOR_INK, .bold = true);
        Rect plate = {places[i].x - 12, places[i].y - 12,
                      *name ? label_width(ui, style, name) + 35 : 24, 24};
        draw_rounded(&ui->canvas, plate, 12, COLOR_WHITE);
        cut_left(&plate, 26);
        label(ui, plate, style, name);
        draw_circle(&ui->canvas, places[i], 10, COLOR_ACCENT);
        label_format(ui, rect_around(places[i], 20, 20),
                     TEXT_STYLE(TEXT_SMALL, COLOR_WHITE, .bold = true, .align = ALIGN_CENTER), "%d",
                     i + 1);
    }
}

static void preview_brush(const Scene *scene, Ui *ui, const ToolContext *tool) {
    const WorldScene *town = scene->data;
    Vec point = camera_to_map(tool->camera, ui->pointer);
    MapPoint at;
    int found;
    switch ((StreetBrush)town->editor.brush) {
    case BRUSH_STREET:
        found = atlas_find_street(tool->atlas, point, 9 / tool->camera->cell).street;
        if (found != NONE) {
            ChosenStreet hovered = {.street = found, .block = street_block(tool->map, found)};
            frame_street(ui, tool, &hovered, color_mix(COLOR_ACCENT, COLOR_WHITE, 0.4F));
        }
        break;
    case BRUSH_LIGHTS:
        found = find_junction(tool, point);
        if (found != NONE) {
            mark_point(ui, tool, tool->map->nodes.items[found].at, 2.5F);
        }
        break;
    case BRUSH_LINK:
        preview_link(ui, tool, town->editor.dragging ? town->streets.drag_start : point, point);
        break;
    case BRUSH_BUS_LINE:
        if (find_stop(tool, point, &at, &(bool){0})) {
            mark_point(ui, tool, at, 1);
        }
        break;
    }
}

void street_editor_draw(const Scene *scene, Ui *ui) {
    const WorldScene *town = scene->data;
    ToolContext tool = context_of(scene);
    Canvas whole = ui->canvas;
    ui->canvas = canvas_clipped(&whole, tool.camera->rect);
    bool has_tool = town->editor.on_streets && town->editor.tool == TOOL_ROAD;
    if (has_tool && (town->editor.dragging || rect_contains(tool.camera->rect, ui->pointer))) {
        preview_brush(scene, ui, &tool);
    }
    ChosenStreet chosen = street_editor_chosen(scene);
    frame_street(ui, &tool, &chosen, COLOR_ACCENT);
    ui->canvas = whole;
}

void street_editor_draw_line(const Scene *scene, Ui *ui) {
    const Editor *editor = &((const WorldScene *)scene->data)->editor;
    ToolContext tool = context_of(scene);
    Canvas whole = ui->canvas;
    ui->canvas = canvas_clipped(&whole, tool.camera->rect);
    if (editor->on_streets && editor->tool == TOOL_ROAD && editor->brush == BRUSH_BUS_LINE) {
        preview_line(ui, &tool, stops_so_far(scene));
    }
    ui->canvas = whole;
}
