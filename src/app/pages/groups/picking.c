/* Cells and areas: picking them on the map, and showing them there. */
#include "app/pages/groups/groups_page.h"

#include "app/world/world_scene.h"
#include "world/editing/editing.h"

static const Camera *town_camera(const Page *page) {
    return &scene_town(page_scene(page))->map.camera;
}

const char *groups_picking_hint(const Groups *groups) {
    SettingType type = settings[groups->active].type;
    if (groups->kind == SECTION_EXIT) {
        return tr("Click an exit on the map, or click or drag where a new one is to be.");
    }
    return type == TYPE_AREA     ? tr("Drag a box on the map.")
           : type == TYPE_POINTS ? tr("Click the stops in their order, or the ground beside a lane "
                                      "for a new one. A second click takes one off the line.")
           : type == TYPE_CELLS  ? tr("Click the map to add one there, and again to remove it.")
           : groups->kind == SECTION_LIGHTS   ? tr("Click a junction with lights.")
           : groups->kind == SECTION_DETECTOR ? tr("Click the lane where vehicles are counted.")
                                              : tr("Click a place on the map.");
}

static bool holds_letter(const Grid *grid, Area area, char letter) {
    bool holds = false;
    for (Point at = area.low; at.y <= area.high.y; at.y++) {
        for (at.x = area.low.x; at.x <= area.high.x; at.x++) {
            holds |= grid->cells[grid_cell(grid, at)] == letter;
        }
    }
    return holds;
}

static bool can_be_stop(const Grid *grid, int cell) {
    bool has_lane = false;
    for (Direction direction = EAST; direction <= NORTH; direction++) {
        int beside = grid_neighbor(grid, cell, direction);
        has_lane |= grid_is(grid, beside, TERRAIN_LANE) && grid->cells[beside] != MAP_ZEBRA;
    }
    return has_lane && !grid_is(grid, cell, TERRAIN_ROAD);
}

/* On a street map, a click means the road that is nearest. */
static bool check_street(const World *world, SectionKind kind, const Point *at, Error *error) {
    const int reach = 3;
    int cell = query_cell_at(world, *at);
    if (cell == NONE ||
        !area_contains(area_grown((Area){*at, *at}, reach), query_cell(world, cell).at)) {
        return FAIL(error, "there is no street here; click one");
    }
    return kind != SECTION_LIGHTS ||
           query_signal(world, query_junction_cell_at(world, *at)).cell != NONE ||
           FAIL(error, "this junction has no lights; put some up with the road tool");
}

/* Whether the cell suits the section; a vehicle's moves to the nearest place with room. */
static bool check_cell(const World *world, SectionKind kind, SettingId id, Point *at,
                       Error *error) {
    const Grid *grid = &world->scenario.grid;
    int cell = grid_cell(grid, *at);
    bool on_streets = scenario_is_street_map(&world->scenario);
    if (on_streets && (id == SETTING_STOPS || kind == SECTION_DETECTOR || kind == SECTION_LIGHTS)) {
        return check_street(world, kind, at, error);
    }
    if (id == SETTING_STOPS) {
        return can_be_stop(grid, cell) || FAIL(error, "a stop goes beside a lane; click there");
    }
    if (kind == SECTION_CARS || kind == SECTION_BUSES) {
        cell = population_find_room(world, kind, *at);
        *at = cell == NONE ? *at : query_cell(world, cell).at;
        return cell != NONE || FAIL(error, "there is no free lane here; click one");
    }
    return (kind != SECTION_PEOPLE || is_open_ground(grid, cell) ||
            FAIL(error, "nobody can start here; click the ground")) &&
           (kind != SECTION_DETECTOR || grid_is(grid, cell, TERRAIN_ROAD) ||
            FAIL(error, "a detector goes on the road; click a lane")) &&
           (kind != SECTION_LIGHTS || grid_is(grid, cell, TERRAIN_JUNCTION) ||
            FAIL(error, "lights go on a junction; click one"));
}

/* Prints the section's list without that cell, and tells whether it was in it. */
static bool print_others(Buffer *value, const Section *section, SettingId id, Point at) {
    bool is_line = settings[id].type == TYPE_POINTS;
    const void *field = (const char *)section + settings[id].offset;
    const Point *cells =
        is_line ? ((const PointList *)field)->items : ((const PointArray *)field)->items;
    int count =
        is_line ? ((const PointList *)field)->count : (int)((const PointArray *)field)->count;
    bool found = false;
    for (int i = 0; i < count; i++) {
        if (cells[i].x == at.x && cells[i].y == at.y) {
            found = true;
        } else {
            buffer_print(value, "%d,%d ", cells[i].x, cells[i].y);
        }
    }
    return found;
}

/* Spells what was picked into `value`, and fills in the rest of `place`. */
static bool read_pick(const Groups *groups, Place *place, Buffer *value, Error *error) {
    const World *world = &groups->start->world;
    const Grid *grid = &world->scenario.grid;
    Area box = groups->box;
    Point at = box.low;
    *place = (Place){.id = groups->active, .painted = box};
    if (groups->kind == SECTION_EXIT) {
        bool is_click = at.x == box.high.x && at.y == box.high.y;
        place->id = is_click ? SETTING_AT : SETTING_AREA;
        place->letter = holds_letter(grid, box, MAP_EXIT) ? 0 : MAP_EXIT;
    }
    SettingType type = settings[place->id].type;
    if (type == TYPE_AREA) {
        buffer_print(value, "%d,%d,%d,%d", at.x, at.y, box.high.x, box.high.y);
        return true;
    }
    if (type != TYPE_POINT && print_others(value, groups_section(groups), place->id, at)) {
        return true;
    }
    bool on_grid = !scenario_is_street_map(&world->scenario);
    if (on_grid && place->id == SETTING_STOPS && !holds_letter(grid, box, MAP_STOP)) {
        place->letter = MAP_STOP;
    }
    bool ok = check_cell(world, groups->kind, place->id, &at, error) &&
              (!on_grid || groups->kind != SECTION_LIGHTS || holds_letter(grid, box, MAP_SIGNALS) ||
               FAIL(error, "this junction has no lights; put some up with the road tool"));
    buffer_print(value, "%d,%d", at.x, at.y);
    return ok;
}

static Point cell_on_map(const Page *page, Vec point) {
    return onto_map(&groups_scenario(page->data)->grid, cell_on_screen(town_camera(page), point));
}

bool groups_pick(Page *page, const Drag *drag, Error *error) {
    Groups *groups = page->data;
    SettingType type = settings[groups->active].type;
    bool takes_box = type == TYPE_AREA || groups->kind == SECTION_EXIT;
    groups->box = area_between(cell_on_map(page, takes_box ? drag->start : drag->at),
                               cell_on_map(page, drag->at));
    groups->boxing = drag->stage == DRAG_PRESS || drag->stage == DRAG_MOVE;
    if (drag->stage != DRAG_RELEASE) {
        return true;
    }
    Place place;
    Buffer value = {0};
    bool ok = read_pick(groups, &place, &value, error) && (!value.failed || FAIL_NO_MEMORY(error));
    place.value = value.data;
    ok = ok && (groups->adding ? groups_add(page, groups->kind, &place, error)
                               : groups_set_place(page, &place, error));
    buffer_free(&value);
    page->takes_map = !ok || type == TYPE_POINTS || type == TYPE_CELLS;
    return ok;
}

/* A frame round the area, with a tag on top unless `name` is empty. */
static void mark(Ui *ui, const Camera *camera, Area area, Color color, const char *name) {
    Rect rect = rect_inset(camera_area_on_screen(camera, area), -2, -2);
    draw_rounded(&ui->canvas, rect, 4, color_fade(color, 0.14F));
    draw_outline(&ui->canvas, rect, 4, 2, color);
    if (*name && rect_overlap(rect, camera->rect).w > 0) {
        widget_tag(ui, (Vec){rect_center(rect).x, rect.y - 10}, TEXT_SMALL, color, tr_data(name));
    }
}

static void mark_section(Ui *ui, const Camera *camera, const Section *section, bool is_open) {
    char name[WORDS_SIZE];
    if ((section_has(section, SETTING_AT) || section_has(section, SETTING_AREA)) &&
        section->kind != SECTION_EXIT && (is_open || section->kind != SECTION_LABEL) &&
        section->kind != SECTION_PLACE) {
        mark(ui, camera, section->area, COLOR_ACCENT,
             section->label[0] ? section->label : section_kind_caption(section->kind));
    }
    for (int i = 0; is_open && i < section_listed(section); i++) {
        Point at = section->also_at.items[i];
        mark(ui, camera, (Area){at, at}, COLOR_ACCENT, "");
    }
    for (int i = 0; is_open && i < section->stops.count; i++) {
        Point at = section->stops.items[i];
        mark(ui, camera, (Area){at, at}, COLOR_ACCENT, text_format(name, sizeof name, "%d", i + 1));
    }
}

void groups_draw_places(const Page *page, Ui *ui) {
    const Groups *groups = page->data;
    const Scenario *scenario = groups_scenario(groups);
    const Section *open = groups_section(groups);
    const Camera *camera = town_camera(page);
    const WorldScene *town = page_scene(page)->data;
    if (town->gallery_shown ||
        (!page->takes_map && (town->junction != NONE || town->selected != NONE))) {
        return; /* the marks would lie on top of a card */
    }
    Canvas whole = ui->canvas;
    ui->canvas = canvas_clipped(&whole, camera->rect);
    for (size_t i = 0; i < scenario->sections.count; i++) {
        const Section *section = &scenario->sections.items[i];
        if (!open || i == (size_t)(open - scenario->sections.items)) {
            mark_section(ui, camera, section, open != NULL);
        }
    }
    for (int i = 0; i < scenario->exits.count; i++) {
        const Exit *exit = &scenario->exits.items[i];
        bool is_own = open && (open->exit == i ||
                               (open->kind == SECTION_EXIT && text_same(open->label, exit->label)));
        if (is_own || (open ? setting_behavior(open, SETTING_EXIT) == section_behavior(open)
                            : i < scenario->exits.named)) {
            mark(ui, camera, exit->area, is_own || !open ? COLOR_ACCENT : COLOR_FAINT, exit->label);
        }
    }
    if (page->takes_map && groups->boxing) {
        mark(ui, camera, groups->box, COLOR_ORANGE, "");
    }
    ui->canvas = whole;
}
