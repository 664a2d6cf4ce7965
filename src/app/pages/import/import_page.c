/* What the import's controls do, and clicks and drags on its picture. */
#include "app/pages/import/import.h"

#include "app/world/world_scene.h"

#include <string.h>

static const float MARK_REACH = 11; /* on the screen, as is the next */
static const float SHORTEST_DRAG = 12;
static const float ZOOM_PER_CLICK = 1.5F;

enum { DOORS_PER_CLICK = 5 };

static void remove_entry(Import *import, int entry) {
    FilledRoom *items = import->filled.items;
    memmove(&items[entry], &items[entry + 1],
            (--import->filled.count - (size_t)entry) * sizeof *items);
    import->chosen = NONE;
}

static void set_people(Import *import, int64_t people) {
    int room = import_filled_room(import, import->chosen);
    if (room != NONE) {
        import->filled.items[import->chosen].people =
            (int)CLAMP(people, 0, import->rooms.rooms.items[room].cells);
    }
}

/* The field has the ruler's length, or the chosen room's people. */
static bool focus_field(Page *page, Error *error) {
    Import *import = page->data;
    char text[32];
    if (import->step == STEP_SCALE) {
        tr_format(text, sizeof text, "%.3g", import_ruler_meters(import));
    } else if (import->chosen != NONE) {
        text_format(text, sizeof text, "%d", import->filled.items[import->chosen].people);
    } else {
        return true;
    }
    page->focus = text_field_set(&import->field, text, error) ? &import->field : NULL;
    text_field_select_all(&import->field);
    return page->focus != NULL;
}

static bool submit(Page *page, TextField *field, Error *error) {
    Import *import = page->data;
    char text[32];
    char *typed = text_trim(text_format(text, sizeof text, "%s", buffer_text(&field->text)));
    double number;
    if (text_ends_with(typed, "m") && !text_ends_with(typed, "mm")) {
        typed[strlen(typed) - 1] = '\0';
    }
    if (!text_to_decimal(text_trim(typed), &number)) {
        return FAIL(error, "'%s' is not a number.", buffer_text(&field->text));
    }
    if (import->step == STEP_SCALE) {
        return import_set_ruler_length(import, number, error);
    }
    set_people(import, (int64_t)CLAMP(number, 0, MAX_ACTORS));
    return true;
}

/* Without one, it goes back to that step. */
static bool has_exit(Page *page) {
    Import *import = page->data;
    bool found = grid_find(&import->map, MAP_EXIT, 0) != NONE;
    if (!found) {
        import->step = STEP_EXITS;
        page_notice(page, tr("A drill needs an exit. Click one first."));
    }
    return found;
}

static bool finish(Page *page, Error *error) {
    Import *import = page->data;
    WorldScene *town = page->workspace->scenes[SCENE_WORLD].data;
    if (!has_exit(page)) {
        return true;
    }
    if (import_people(import) == 0 && !import_fill_all(import, error)) {
        return false;
    }
    if (import_people(import) == 0) {
        page_notice(page, tr("Nobody is inside yet. Click a room."));
        return true;
    }
    if (!import_print_town(import, error)) {
        return false;
    }
    text_format(town->plan.opened, PATH_SIZE, "%s", import->path);
    town->plan.is_hidden = town->map.camera.free = false;
    page_scene(page)->pace.running = false; /* until the old town has made way */
    editor_choose_tool(&town->editor, TOOL_INSPECT);
    page->request = (PageRequest){.action = {ACTION_START_STOP, 0},
                                  .new_text = buffer_text(&import->town),
                                  .new_scene = SCENE_WORLD,
                                  .is_unsaved = true};
    return true;
}

static bool slide_to(Import *import, SettingId id, double value, Error *error) {
    import->guessed_wall = id == SETTING_WALL_THICKNESS ? 0 : import->guessed_wall;
    return import_set_number(import, id, value, error);
}

static bool act(Page *page, Action action, Error *error) {
    Import *import = page->data;
    SettingId id = (SettingId)action.value;
    if (!import_refresh(import, error)) {
        return false;
    }
    switch ((ImportAction)action.id) {
    case IMPORT_PICTURE:
    case IMPORT_SLIDE:
        break;
    case IMPORT_LESS:
    case IMPORT_MORE:
        return slide_to(import, id,
                        section_number(&import->keys, id) +
                            (action.id == IMPORT_MORE ? 1 : -1) * import_range(id).step,
                        error);
    case IMPORT_STEP:
        if (action.value == IMPORT_STEPS) {
            return finish(page, error);
        }
        import->step = (ImportStep)action.value;
        break;
    case IMPORT_ZOOM:
        camera_zoom(&import->camera,
                    action.value ? powf(ZOOM_PER_CLICK, (float)action.value) : 1e-6F,
                    rect_center(import->camera.rect));
        break;
    case IMPORT_TYPE:
        return focus_field(page, error);
    case IMPORT_UNCROP:
        import->keys.lines[SETTING_CROP] = 0;
        import->has_map = false;
        break;
    case IMPORT_COLOR:
        import->has_ink = import->has_map = false;
        return section_set(&import->keys, SETTING_EXIT_COLOR,
                           settings[SETTING_EXIT_COLOR].choice(action.value), NO_LINE, error);
    case IMPORT_PEOPLE:
        if (import->chosen != NONE) {
            set_people(import, import->filled.items[import->chosen].people + action.value);
        }
        break;
    case IMPORT_EMPTY:
        if (import->chosen != NONE) {
            remove_entry(import, import->chosen);
        }
        break;
    case IMPORT_FILL_ALL:
        return import_fill_all(import, error);
    }
    return true;
}

static bool remove_mark_near(Import *import, Vec on_screen) {
    PointArray *marks = import_marks(import);
    for (size_t i = 0; i < marks->count; i++) {
        if (vec_length(vec_sub(import_to_screen(import, position_of(marks->items[i])), on_screen)) <
            MARK_REACH) {
            memmove(&marks->items[i], &marks->items[i + 1], (--marks->count - i) * sizeof(Point));
            import->has_map = false;
            return true;
        }
    }
    return false;
}

/* One that changes nothing is taken back, with that advice. */
static bool add_mark(Page *page, Position on_picture, const char *advice, Error *error) {
    Import *import = page->data;
    PointArray *marks = import_marks(import);
    uint64_t before = grid_fingerprint(&import->map);
    if (marks->count == MAX_MARKS) {
        return FAIL(error, "too many cells; the limit is %d", MAX_MARKS);
    }
    import->has_map = false;
    if (!(ARRAY_PUSH(marks, position_point(on_picture)) || FAIL_NO_MEMORY(error)) ||
        !import_refresh(import, error)) {
        return false;
    }
    if (grid_fingerprint(&import->map) == before) {
        marks->count--;
        page_notice(page, advice);
    }
    return true;
}

static bool add_door(Page *page, Position on_picture, Error *error) {
    return add_mark(page, on_picture, tr("No door fits there. Click a thinner wall."), error);
}

/* The way may lead through other rooms that are closed too. */
static bool open_way_out(Page *page, Point from, Error *error) {
    Import *import = page->data;
    const Grid *map = &import->map;
    size_t first = import->keys.doors_at.count;
    /* A door that does not fit adds no mark, which ends this. */
    for (size_t doors = 0; doors < DOORS_PER_CLICK && import->keys.doors_at.count == first + doors;
         doors++) {
        int door;
        if (!plan_find_door(map, &import->rooms, &import->ink, &import->frame, from, &door)) {
            return FAIL_NO_MEMORY(error);
        }
        if (door == NONE ||
            import->rooms.rooms.items[import->rooms.of[grid_cell(map, from)]].has_way_out) {
            break;
        }
        if (!add_door(page, frame_to_picture(&import->frame, position_of(grid_point(map, door))),
                      error)) {
            return false;
        }
    }
    return true;
}

static bool is_beside_wall(const Grid *map, Point cell) {
    bool found = false;
    for (Direction way = EAST; way <= NORTH; way++) {
        found |= grid_letter(map, point_moved(cell, way, 1)) == MAP_WALL;
    }
    return found;
}

static bool click_room(Page *page, Position at, Point cell, Error *error) {
    Import *import = page->data;
    int room = import->rooms.of[grid_cell(&import->map, cell)];
    if (room == NONE) {
        return add_door(page, at, error);
    }
    if (!has_exit(page)) {
        return true;
    }
    const Room *info = &import->rooms.rooms.items[room];
    if (!info->has_way_out && !info->is_outside && import->fillers.items[room] == NONE) {
        return is_beside_wall(&import->map, cell) ? add_door(page, at, error)
                                                  : open_way_out(page, cell, error);
    }
    if (info->is_outside) {
        page_notice(page, tr("That is outside the building, or its outer wall has a gap."));
    }
    bool ok = import_fill_room(import, room, error);
    import->chosen = import->fillers.items[room];
    return ok;
}

static bool click(Page *page, Vec on_screen, Error *error) {
    Import *import = page->data;
    Position at = import_from_screen(import, on_screen);
    Position size = import->frame.size;
    Position on_map = frame_to_map(&import->frame, at);
    if (!import_marks(import) || remove_mark_near(import, on_screen) || on_map.x < -2 ||
        on_map.y < -2 || on_map.x > size.x + 2 || on_map.y > size.y + 2) {
        return true;
    }
    /* An exit is often at the very edge, where a click may miss the picture. */
    double pixel = MIN(1 / import->keys.pixels_per_cell, 0.5);
    on_map =
        (Position){CLAMP(on_map.x, pixel, size.x - pixel), CLAMP(on_map.y, pixel, size.y - pixel)};
    at = frame_to_picture(&import->frame, on_map);
    Point cell = position_point(on_map);
    if (!area_contains(grid_area(&import->map), cell)) {
        return true;
    }
    return import->step == STEP_ROOMS
               ? click_room(page, at, cell, error)
               : add_mark(page, at,
                          import->step == STEP_WALLS ? tr("There is no gap between two walls here.")
                                                     : tr("No new exit fits there."),
                          error);
}

static Point straight_pixel(const Import *import, Vec on_screen) {
    Vec at = camera_to_map(&import->camera, on_screen);
    return position_point((Position){import->whole.crop.low.x + (double)at.x,
                                     import->whole.crop.low.y + (double)at.y});
}

static bool end_drag(Page *page, Vec from, Vec to, Error *error) {
    Import *import = page->data;
    Vec way = vec_sub(to, from);
    if (import->step == STEP_CROP) {
        return MIN(fabsf(way.x), fabsf(way.y)) < SHORTEST_DRAG ||
               import_set_crop(
                   import, area_between(straight_pixel(import, from), straight_pixel(import, to)),
                   error);
    }
    if (vec_length(way) < SHORTEST_DRAG) {
        return true;
    }
    import->ruler[0] = import_from_screen(import, from);
    import->ruler[1] = import_from_screen(import, to);
    return focus_field(page, error);
}

static bool drag(Page *page, Drag *mouse, Error *error) {
    Import *import = page->data;
    Action action = mouse->control.action;
    import->is_dragging = false;
    if (mouse->stage == DRAG_CANCEL) {
        return true;
    }
    if (action.id == IMPORT_SLIDE && !mouse->secondary) {
        SliderRange range = import_range((SettingId)action.value);
        double share = slider_share_at(mouse->control.rect, mouse->at);
        return slide_to(import, (SettingId)action.value,
                        range.low + share * (range.high - range.low), error);
    }
    if (action.id != IMPORT_PICTURE) {
        return true;
    }
    if (mouse->secondary || (mouse->moved && import_marks(import))) {
        camera_pan(&import->camera, vec_sub(mouse->at, mouse->previous));
        return true;
    }
    if (mouse->stage == DRAG_RELEASE) {
        return import_refresh(import, error) &&
               (mouse->moved ? end_drag(page, mouse->start, mouse->at, error)
                             : click(page, mouse->at, error));
    }
    import->is_dragging = mouse->moved;
    import->drag_from = mouse->start;
    import->drag_to = mouse->at;
    return true;
}

static float pinch(Page *page, Vec from, Vec to, float factor) {
    Camera *camera = &((Import *)page->data)->camera;
    return rect_contains(camera->rect, from) ? camera_pinch(camera, from, to, factor) : 1;
}

static bool update(Page *page, Ui *ui, Rect room, Error *error) {
    Import *import = page->data;
    if (page->focus && import->field.changed) {
        submit(page, &import->field, &(Error){0}); /* half a number is no mistake yet */
    }
    return import_refresh(import, error) &&
           import_preview_update(import, &ui->canvas, import_picture_area(room), error);
}

static bool open_page(Page *page, Error *error) {
    if (!((Import *)page->data)->picture.bytes) {
        return FAIL(error, "Open a picture of a floor plan first.");
    }
    page->workspace->session->top = SCENE_WORLD;
    page_scene(page)->pace.running = false;
    return true;
}

static void destroy(Page *page) {
    import_destroy(page->data);
}

const PageType import_page = {
    .title = N_("Import a floor plan"),
    .scenes = 1U << SCENE_WORLD,
    .width = 4000,
    .height = 4000,
    .data_size = sizeof(Import),
    .act = act,
    .draw = import_draw,
    .open = open_page,
    .update = update,
    .drag = drag,
    .pinch = pinch,
    .submit = submit,
    .destroy = destroy,
};
