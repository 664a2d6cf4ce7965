/* The town, which lies under the other scenes too. */
#include "app/world/challenge_play.h"
#include "app/world/editor.h"
#include "app/world/journal_link.h"
#include "view/timeline.h"
#include "view/world/controls.h"
#include "view/world/terrain.h"

_Static_assert((int)WORLD_MAP >= (int)ACTION_OF_SCENE, "the town's actions follow the common ones");

static const float ZOOM_PER_NOTCH = 1.2F;
static const float PAN_PER_KEY = 48;
static const float FOLLOWING_CELL = 30;

const Tool *const tools[] = {&inspect_tool, &road_tool, &ground_tool, &actor_tool, &eraser_tool};
const size_t tool_count = COUNT_OF(tools);

static const Key keys[] = {
    {SDLK_o, 0, {WORLD_GALLERY, 0}, "o", N_("Open"), N_("The gallery of scenarios")},
    {SDLK_d, 0, {WORLD_TOOL, 1}, "d", N_("Draw"), N_("Roads, zebras, lights and stops")},
    {SDLK_w, 0, {WORLD_TOOL, 2}, "w a e", NULL, N_("Walls and parks; actors; eraser")},
    {SDLK_a, 0, {WORLD_TOOL, 3}, NULL, NULL, NULL},
    {SDLK_e, 0, {WORLD_TOOL, 4}, NULL, NULL, NULL},
    {SDLK_x, 0, {WORLD_SWITCH, 0}, NULL, NULL, NULL},
    {SDLK_z, KEY_CONTROL | KEY_REPEATS, {WORLD_UNDO, 0}, N_("Ctrl+Z Y"), NULL, N_("Undo or redo")},
    {SDLK_y, KEY_CONTROL | KEY_REPEATS, {WORLD_REDO, 0}, NULL, NULL, NULL},
    {SDLK_z, KEY_CONTROL | KEY_CAPITAL | KEY_REPEATS, {WORLD_REDO, 0}, NULL, NULL, NULL},
    {SDLK_n, KEY_CONTROL, {WORLD_EMPTY, 0}, N_("Ctrl+N"), NULL, N_("Start from an empty map")},
    {SDLK_RETURN, 0, {WORLD_OPEN, MARKED_CHOICE}, NULL, NULL, NULL},
    {SDLK_HOME, 0, {WORLD_SKIP, -1}, N_("Home End"), NULL, N_("The first or the newest frame")},
    {SDLK_END, 0, {WORLD_SKIP, 1}, NULL, NULL, NULL},
    {'+', KEY_TYPED, {WORLD_ZOOM, 1}, "+ -", NULL, N_("Zoom (or turn the wheel)")},
    {'-', KEY_TYPED, {WORLD_ZOOM, -1}, NULL, NULL, NULL},
    {'=', KEY_TYPED, {WORLD_ZOOM, 1}, NULL, NULL, NULL},
    {SDLK_LEFT,
     KEY_REPEATS,
     {WORLD_ARROW, WEST},
     "← ↑ ↓ →",
     NULL,
     N_("Move over the map (or drag it)")},
    {SDLK_RIGHT, KEY_REPEATS, {WORLD_ARROW, EAST}, NULL, NULL, NULL},
    {SDLK_UP, KEY_REPEATS, {WORLD_ARROW, NORTH}, NULL, NULL, NULL},
    {SDLK_DOWN, KEY_REPEATS, {WORLD_ARROW, SOUTH}, NULL, NULL, NULL},
    {SDLK_f, 0, {WORLD_FIT, 0}, "f", NULL, N_("Fit the whole map")},
    {SDLK_i, 0, {WORLD_TOOL, 0}, "i", NULL, N_("Inspect: click an actor or a light")},
    {SDLK_t, 0, {WORLD_FOLLOW, 0}, "t", NULL, N_("Follow that actor with the camera")},
    {SDLK_p, 0, {WORLD_TAB, NEXT_CHOICE}, "p", NULL, N_("The next page of the side panel")},
    {SDLK_c, 0, {WORLD_COLOR_BY_SPEED, 0}, "c", NULL, N_("Color by speed")},
    {SDLK_m, 0, {WORLD_OVERLAY, NEXT_CHOICE}, "m", NULL, N_("Exit distance, crowding, or trails")},
    {0},
};

static void deselect(Workbench *bench) {
    bench->selected = bench->junction = NONE;
    bench->following = false;
}

static bool refresh(Scene *scene, Error *error) {
    (void)error;
    Workbench *bench = scene->data;
    LaneLog *lane = &bench->journal.lane;
    const Grid *grid = &scene_world(scene)->scenario.grid;
    bool keeps_lane = lane->chosen && lane->chosen_cell < grid_size(grid);
    int cell = lane->chosen_cell;
    journal_begin(&bench->journal, scene->simulation);
    if (keeps_lane) {
        lane_log_choose(lane, cell);
    }
    bench->map.overlays.footprints = &bench->journal.footprints;
    deselect(bench);
    editor_forget_undone(bench);
    bench->gallery_shown = bench->sketching = bench->grip.held = false;
    return true;
}

static void destroy(Scene *scene) {
    Workbench *bench = scene->data;
    editor_forget_undone(bench);
    map_view_destroy(&bench->map);
    journal_destroy(&bench->journal);
    gallery_destroy(&bench->gallery);
}

static bool seek(Scene *scene, int64_t frame, Error *error) {
    Workbench *bench = scene->data;
    return journal_seek(&bench->journal, scene->simulation, frame, error);
}

bool workbench_look_back(Scene *scene, Error *error) {
    return seek(scene, scene->simulation->frame, error);
}

void workbench_pan(Workbench *bench, Vec shift) {
    bench->following = false;
    camera_pan(&bench->map.camera, shift);
}

static void zoom(Workbench *bench, int notches, Vec pivot) {
    if (!bench->gallery_shown && rect_contains(bench->map.camera.rect, pivot)) {
        camera_zoom(&bench->map.camera, powf(ZOOM_PER_NOTCH, (float)CLAMP(notches, -10, 10)),
                    pivot);
    }
}

static void press_arrow(Workbench *bench, Direction direction) {
    Point step = direction_steps[direction];
    if (bench->gallery_shown) {
        gallery_move_mark(&bench->gallery, step.x, step.y);
    } else {
        workbench_pan(bench, vec_along((Vec){0, 0}, direction_vec(direction), -PAN_PER_KEY));
    }
}

static void toggle_following(App *app, Workbench *bench) {
    Camera *camera = &bench->map.camera;
    bench->following = !bench->following && bench->selected != NONE;
    if (bench->following && camera->cell < FOLLOWING_CELL) {
        camera_zoom(camera, FOLLOWING_CELL / camera->cell, rect_center(camera->rect));
    } else if (bench->selected == NONE) {
        app_notify(app, tr("Click a car, a bus or a person first."));
    }
}

static bool choose_overlay(Scene *scene, int choice, Error *error) {
    Workbench *bench = scene->data;
    Overlay *shown = &bench->map.overlays.shown;
    *shown = choice == NEXT_CHOICE ? (*shown + 1) % OVERLAYS : (Overlay)choice;
    bench->tab = TAB_VIEW;
    bench->journal.footprints.wanted = *shown == OVERLAY_CROWDING || *shown == OVERLAY_TRAILS;
    return !bench->journal.footprints.wanted || workbench_look_back(scene, error);
}

static bool open_exhibit(App *app, Workbench *bench, int choice, Error *error) {
    if (!bench->gallery_shown || bench->gallery.exhibits.count == 0) {
        return true;
    }
    int place = choice == MARKED_CHOICE ? bench->gallery.marked : choice;
    /* A challenge is played with the pointer, and its task is on the first page. */
    bench->map.camera.free = false;
    bench->tab = TAB_ABOUT;
    bench->tool = bench->brush = 0;
    return dialog_depart(app, DEPART_OPEN, bench->gallery.exhibits.items[place].file->name, error);
}

/* Choosing the tool in hand again takes its next brush. */
static void choose_tool(Workbench *bench, size_t tool) {
    const Brush *brushes = tools[tool]->brushes;
    bool has_next = tool == bench->tool && brushes && brushes[bench->brush + 1].name;
    bench->brush = has_next ? bench->brush + 1 : 0;
    bench->tool = tool;
    bench->sketching = false;
    if (brushes) {
        deselect(bench);
    }
}

static void choose_brush(Workbench *bench, size_t wanted) {
    /* The click may be on the picture of a tool that has just been put down. */
    const Brush *brushes = tools[bench->tool]->brushes;
    for (size_t i = 0; brushes && brushes[i].name && i <= wanted; i++) {
        bench->brush = i;
    }
}

static bool act(App *app, Scene *scene, Action action, Error *error) {
    Workbench *bench = scene->data;
    switch (action.id) {
    case WORLD_SKIP:
        return scene_seek(scene, action.value < 0 ? 0 : scene->simulation->furthest, error);
    case WORLD_OVERLAY:
        return choose_overlay(scene, action.value, error);
    case WORLD_OPEN:
        return open_exhibit(app, bench, action.value, error);
    case WORLD_UNDO:
        return editor_undo(app, scene, error);
    case WORLD_REDO:
        return editor_redo(app, scene, error);
    case WORLD_SWITCH:
        return editor_switch_lights(app, scene, error);
    case WORLD_EMPTY:
        bench->map.camera.free = false;
        bench->tool = 0;
        choose_tool(bench, 1);
        return dialog_depart(app, DEPART_EMPTY, NULL, error);
    case WORLD_BRUSH:
        choose_brush(bench, (size_t)action.value);
        break;
    case WORLD_TOOL:
        choose_tool(bench, (size_t)action.value);
        break;
    case ACTION_SCROLL:
        zoom(bench, -action.value, app->ui.pointer);
        break;
    case WORLD_ZOOM:
        zoom(bench, 2 * action.value, rect_center(bench->map.camera.rect));
        break;
    case WORLD_FIT:
        bench->map.camera.free = bench->following = false;
        break;
    case WORLD_ARROW:
        press_arrow(bench, (Direction)action.value);
        break;
    case WORLD_FOLLOW:
        toggle_following(app, bench);
        break;
    case WORLD_DESELECT:
        deselect(bench);
        break;
    case WORLD_TAB:
        bench->tab =
            action.value == NEXT_CHOICE ? (bench->tab + 1) % PANEL_TABS : (PanelTab)action.value;
        break;
    case WORLD_COLOR_BY_SPEED:
        bench->map.by_speed = !bench->map.by_speed;
        break;
    case WORLD_GALLERY:
        bench->gallery_shown = !bench->gallery_shown;
        app->help_shown = false;
        break;
    default:
        return challenge_act(app, scene, action, error);
    }
    return true;
}

Point workbench_cell_at(const Workbench *bench, Vec on_screen) {
    Vec at = camera_to_map(&bench->map.camera, on_screen);
    const float far = 2 * (float)MAX_CELLS;
    return (Point){(int)floorf(CLAMP(at.x, -far, far)), (int)floorf(CLAMP(at.y, -far, far))};
}

static bool drag(App *app, Scene *scene, const Drag *mouse, Error *error) {
    Workbench *bench = scene->data;
    if (mouse->stage == DRAG_CANCEL) {
        bench->sketching = bench->grip.held = false;
        return true;
    }
    if (mouse->control.action.id == WORLD_SLIDER && !mouse->secondary) {
        return editor_drag_slider(scene, mouse, error);
    }
    if (mouse->control.action.id == WORLD_TIMELINE) {
        int64_t frame = timeline_frame_at(mouse->control.rect, scene->simulation, mouse->at);
        scene->pace.running = false;
        return frame == scene->simulation->frame || scene_seek(scene, frame, error);
    }
    if (mouse->control.action.id != WORLD_MAP) {
        return true;
    }
    if (mouse->secondary) {
        workbench_pan(bench, vec_sub(mouse->at, mouse->previous));
        return true;
    }
    MapDrag map = {mouse, workbench_cell_at(bench, mouse->start),
                   workbench_cell_at(bench, mouse->at)};
    return tools[bench->tool]->drag(app, scene, map, error);
}

static bool close_top(Scene *scene) {
    Workbench *bench = scene->data;
    if (!bench->gallery_shown) {
        deselect(bench);
        choose_tool(bench, 0);
    }
    bench->gallery_shown = false;
    return true;
}

static bool is_busy(const Scene *scene) {
    const Workbench *bench = scene->data;
    return !backdrop_is_sharp(&bench->map.backdrop) ||
           (bench->gallery_shown && !bench->gallery.complete);
}

static double frame_seconds(const Scene *scene) {
    return scenario_world(&scene_world(scene)->scenario)->frame_seconds;
}

const SceneType world_scene = {
    .tab = N_("Town"),
    .title = N_("The town"),
    .introduction =
        N_("In each frame every car speeds up, brakes for what is ahead, and now and then "
           "dawdles. People wander, follow someone, walk or stand, and vanish at an exit. "
           "The same seed always gives the same run, however you pause it or speed it up.\n"
           "Draw in this town while it runs, or start from an empty map, and save it as your own."),
    .keys = keys,
    .rates = {1.5, 4, 24},
    .data_size = sizeof(Workbench),
    .frame_seconds = frame_seconds,
    .refresh = refresh,
    .destroy = destroy,
    .act = act,
    .drag = drag,
    .seek = seek,
    .close = close_top,
    .is_busy = is_busy,
    .draw = workbench_draw,
};
