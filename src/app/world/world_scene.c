/* The town, which lies under the other scenes too. */
#include "app/world/world_scene.h"

#include "app/pages/page.h"
#include "app/world/editor/undo.h"
#include "base/hash.h"
#include "base/text.h"
#include "view/world/map_view.h"
#include "view/world/panel/section_panel.h"
#include "view/world/terrain/terrain.h"

#include <string.h>

static const float ZOOM_PER_NOTCH = 1.2F;
static const float PAN_PER_KEY = 48;
static const float FOLLOWING_CELL = 30;

static const KeyBinding keys[] = {
    {'o', 0, WORLD_GALLERY, 0, "o", N_("Gallery"),
     N_("The gallery: the game, challenges, examples")},
    {'d', 0, WORLD_TOOL, TOOL_ROAD, "d", N_("Draw"), N_("Roads, zebras, lights and stops")},
    {'w', 0, WORLD_TOOL, TOOL_GROUND, "w a z e", NULL, N_("Walls; actors; trips; eraser")},
    {'z', 0, WORLD_TOOL, TOOL_TRIPS, NULL, NULL, NULL},
    {'a', 0, WORLD_TOOL, TOOL_ACTOR, NULL, NULL, NULL},
    {'e', 0, WORLD_TOOL, TOOL_ERASER, NULL, NULL, NULL},
    {'x', 0, WORLD_SWITCH, 0, NULL, NULL, NULL},
    {'z', WITH_CONTROL | REPEATING, WORLD_UNDO, 0, N_("Ctrl+Z Y"), NULL, N_("Undo or redo")},
    {'y', WITH_CONTROL | REPEATING, WORLD_REDO, 0, NULL, NULL, NULL},
    {'z', WITH_CONTROL | WITH_SHIFT | REPEATING, WORLD_REDO, 0, NULL, NULL, NULL},
    {'n', WITH_CONTROL, WORLD_EMPTY, 0, N_("Ctrl+N"), NULL, N_("Begin a new project")},
    {KEY_ENTER, 0, WORLD_OPEN, MARKED_CHOICE, NULL, NULL, NULL},
    {KEY_HOME, 0, WORLD_SKIP, -1, N_("Home End"), NULL, N_("The first or the newest frame")},
    {KEY_END, 0, WORLD_SKIP, 1, NULL, NULL, NULL},
    {'+', AS_TYPED, WORLD_ZOOM, 1, "+ -", NULL, N_("Zoom (or turn the wheel)")},
    {'-', AS_TYPED, WORLD_ZOOM, -1, NULL, NULL, NULL},
    {'=', AS_TYPED, WORLD_ZOOM, 1, NULL, NULL, NULL},
    {KEY_LEFT, REPEATING, WORLD_ARROW, WEST, "← ↑ ↓ →", NULL, N_("Move over the map (or drag it)")},
    {KEY_RIGHT, REPEATING, WORLD_ARROW, EAST, NULL, NULL, NULL},
    {KEY_UP, REPEATING, WORLD_ARROW, NORTH, NULL, NULL, NULL},
    {KEY_DOWN, REPEATING, WORLD_ARROW, SOUTH, NULL, NULL, NULL},
    {'f', 0, WORLD_FIT, 0, "f", NULL, N_("Fit the whole map")},
    {'i', 0, WORLD_TOOL, TOOL_INSPECT, "i", NULL, N_("Inspect: click an actor or a light")},
    {'t', 0, WORLD_FOLLOW, 0, "t", NULL, N_("Follow that actor with the camera")},
    {'p', 0, WORLD_TAB, NEXT_CHOICE, "p", NULL, N_("The next tab of the side panel")},
    {'l', 0, ACTION_PAGE, PAGE_GROUPS, "l", NULL, N_("The groups and their settings")},
    {'u', 0, ACTION_PAGE, PAGE_SOURCE, "u", NULL, N_("The source, as text")},
    {'k', 0, ACTION_PAGE, PAGE_RESULTS, "k", NULL, N_("Results, and comparing variants")},
    {'c', 0, WORLD_COLOR_BY_SPEED, 0, "c", NULL, N_("Color by speed")},
    {'m', 0, WORLD_OVERLAY, NEXT_CHOICE, "m", NULL, N_("Exit distance, crowding, or trails")},
    {0},
};

static void see_frame(void *journal, const Simulation *simulation) {
    journal_record(journal, simulation->state);
}

static void see_fork(void *journal, const Simulation *simulation) {
    journal_fork(journal, simulation->frame);
}

void journal_begin(Journal *journal, Simulation *simulation) {
    simulation->watcher = (Watcher){see_frame, see_fork, journal};
    journal_restart(journal, simulation->state);
}

bool journal_seek(const Journal *journal, Simulation *simulation, int64_t frame, Error *error) {
    const WorldState *state = simulation->state;
    return simulation_seek(simulation, frame, journal_frames_needed(journal, &state->world), error);
}

/* The scene's own watcher serves the debugger too. */
static void see_town_frame(void *context, const Simulation *simulation) {
    WorldScene *town = context;
    see_frame(&town->journal, simulation);
    debugger_see_frame(&town->debugger, simulation->state);
}

static void see_town_fork(void *town, const Simulation *simulation) {
    see_fork(&((WorldScene *)town)->journal, simulation);
}

static void deselect(WorldScene *town) {
    town->selected = town->junction = NONE;
    town->following = false;
    debugger_let_go(&town->debugger);
}

static bool refresh(Scene *scene, Error *error) {
    WorldScene *town = scene->data;
    LaneLog *lane = &town->journal.lane;
    bool keeps_lane = lane->chosen && lane->chosen_cell < query_cell_count(scene_world(scene));
    int cell = lane->chosen_cell;
    journal_begin(&town->journal, scene->simulation);
    scene->simulation->watcher = (Watcher){see_town_frame, see_town_fork, town};
    if (keeps_lane) {
        lane_log_choose(lane, cell);
    }
    editor_fit(&town->editor, &scene_world(scene)->scenario);
    town->plan.is_placed = false;
    mayor_play_reset(&town->play);
    town->map.overlays.footprints = &town->journal.footprints;
    town->map.overlays.street_log = &town->journal.streets;
    town->map.results = (Action){ACTION_PAGE, PAGE_RESULTS};
    town->gallery_shown = town->editor.dragging = town->slider.held = town->is_choosing = false;
    bool ok = debugger_refresh(scene, error);
    if (!debugger_program(scene)) {
        deselect(town);
    }
    return ok;
}

static void destroy(Scene *scene) {
    WorldScene *town = scene->data;
    map_view_destroy(&town->map);
    street_editor_clear(&town->streets);
    free(town->plan.picture.bytes);
    journal_destroy(&town->journal);
    mayor_play_reset(&town->play);
    gallery_destroy(&town->gallery);
    debugger_destroy(&town->debugger);
}

static bool seek(Scene *scene, int64_t frame, Error *error) {
    WorldScene *town = scene->data;
    return journal_seek(&town->journal, scene->simulation, frame, error);
}

/* Moving the map ends any following. */
static void pan(WorldScene *town, Vec shift) {
    town->following = false;
    camera_pan(&town->map.camera, shift);
}

/* Scrolling up zooms in. */
static void scroll(Scene *scene, int notches, Vec pivot) {
    WorldScene *town = scene->data;
    if (!town->gallery_shown && rect_contains(town->map.camera.rect, pivot)) {
        camera_zoom(&town->map.camera, powf(ZOOM_PER_NOTCH, (float)CLAMP(-notches, -10, 10)),
                    pivot);
    } else if (rect_contains(town->debugger.diagram_rect, pivot)) {
        diagram_view_scroll(&town->debugger.diagram, PAN_PER_KEY * (float)notches);
    }
}

static float pinch(Scene *scene, Vec from, Vec to, float factor) {
    WorldScene *town = scene->data;
    town->following = false;
    return camera_pinch(&town->map.camera, from, to, factor);
}

static void press_arrow(WorldScene *town, Direction direction) {
    Point step = direction_steps[direction];
    if (town->gallery_shown) {
        gallery_move_mark(&town->gallery, step.x, step.y);
    } else {
        pan(town, vec_along((Vec){0, 0}, direction_vec(direction), -PAN_PER_KEY));
    }
}

static void toggle_following(Scene *scene) {
    WorldScene *town = scene->data;
    Camera *camera = &town->map.camera;
    town->following = !town->following && town->selected != NONE;
    if (town->following && camera->cell < FOLLOWING_CELL) {
        camera_zoom(camera, FOLLOWING_CELL / camera->cell, rect_center(camera->rect));
    } else if (town->selected == NONE) {
        notice_show(scene->notice, tr("Click a car, a bus or a person first."));
    }
}

static bool choose_overlay(Scene *scene, int choice, Error *error) {
    WorldScene *town = scene->data;
    Overlay *shown = &town->map.overlays.shown;
    Overlay before = *shown;
    Journal *journal = &town->journal;
    /* On a grid the key goes round only the overlays of 1.0.0, since scripts that press it count.
     */
    *shown = choice != NEXT_CHOICE     ? (Overlay)choice
             : *shown < OVERLAY_TRAILS ? *shown + 1
                                       : OVERLAY_NONE;
    if (choice == NEXT_CHOICE && town->editor.on_streets) {
        *shown = before == OVERLAY_NONE     ? OVERLAY_VOLUME
                 : before == OVERLAY_VOLUME ? OVERLAY_DELAY
                                            : OVERLAY_NONE;
    }
    street_editor_clear(&town->streets);
    town->tab = TAB_VIEW;
    town->editor.chosen.exists = false;
    journal->footprints.wanted = *shown == OVERLAY_CROWDING || *shown == OVERLAY_TRAILS;
    journal->streets.wanted = *shown == OVERLAY_VOLUME || *shown == OVERLAY_DELAY;
    return !(journal->footprints.wanted || journal->streets.wanted) ||
           seek(scene, scene->simulation->frame, error);
}

/* What was about the old town would be wrong for another. */
static void leave_town(WorldScene *town) {
    town->map.camera.free = town->editor.chosen.exists = false;
    town->play.was_panned = town->play.followed.free =
        false; /* a game that stays is followed again */
    street_editor_clear(&town->streets);
    free(town->map.overlays.difference.by_cell);
    town->map.overlays.difference.by_cell = NULL;
}

void town_ask_to_open(Scene *scene, const char *name, int64_t seed) {
    WorldScene *town = scene->data;
    leave_town(town);
    town->challenge.task = 0;
    editor_choose_tool(&town->editor, TOOL_INSPECT);
    scene->request.open = name;
    scene->request.seed = seed;
}

static void open_from_gallery(Scene *scene, int choice, bool wants_best) {
    WorldScene *town = scene->data;
    const Gallery *gallery = &town->gallery;
    if (!town->gallery_shown || gallery->items.count == 0) {
        return;
    }
    const GalleryItem *item =
        &gallery->items.items[choice == MARKED_CHOICE ? gallery->marked : choice];
    if (!wants_best) {
        town_ask_to_open(scene, item->file->name, item->seed);
    } else if (achievements_find_run(scene->achievements, gallery_best_name(item),
                                     town->best_run)) {
        town_ask_to_open(scene, town->best_run, 0);
        scene->pace.running = true;
    } else {
        notice_show(scene->notice, tr("The recording of that run is gone."));
    }
}

static void choose_tool(WorldScene *town, ToolId tool) {
    editor_choose_tool(&town->editor, tool);
    street_editor_clear(&town->streets);
    town->is_choosing = false;
    if (tool != TOOL_INSPECT) {
        deselect(town);
    }
}

static void choose_tab(WorldScene *town, int choice) {
    town->is_choosing = town->editor.chosen.exists = false;
    town->tab = choice == NEXT_CHOICE ? (town->tab + 1) % PANEL_TABS : (PanelTab)choice;
}

static bool switch_lights(Scene *scene, Error *error) {
    WorldScene *town = scene->data;
    const World *world = scene_world(scene);
    if (query_signal(world, town->junction).cell == NONE) {
        notice_show(scene->notice, tr("Click a junction with lights first."));
        return true;
    }
    char command[COMMAND_SIZE];
    Point at = query_cell(world, town->junction).at;
    return editor_apply(scene, text_format(command, sizeof command, "switch %d,%d", at.x, at.y),
                        error);
}

static bool act(Scene *scene, Action action, Error *error) {
    WorldScene *town = scene->data;
    switch ((WorldAction)action.id) {
    case WORLD_MAP:
    case WORLD_TIMELINE:
    case WORLD_SLIDER:
    case WORLD_BOX:
        break;
    case WORLD_STOP_ANYONE:
        town->debugger.stops_anyone = action.value;
        break;
    case WORLD_CLEAR_BREAKPOINTS:
        town->debugger.tracer.breakpoints.count = 0;
        break;
    case WORLD_SKIP:
        return scene_scrub(scene, action.value < 0 ? 0 : scene->simulation->furthest, error);
    case WORLD_CATCH_UP:
        return scene_seek(scene, simulation_replay_end(scene->simulation), error);
    case WORLD_OVERLAY:
        return choose_overlay(scene, action.value, error);
    case WORLD_UNDO:
        return town_undo(scene, error);
    case WORLD_REDO:
        return town_redo(scene, error);
    case WORLD_SWITCH:
        return switch_lights(scene, error);
    case WORLD_OPEN:
    case WORLD_OPEN_BEST:
        town->is_choosing = false;
        open_from_gallery(scene, action.value, action.id == WORLD_OPEN_BEST);
        break;
    case WORLD_SHELF:
        gallery_turn_page(&town->gallery, action.value);
        break;
    case WORLD_EMPTY:
        leave_town(town);
        editor_hand_over(&town->editor, TOOL_ROAD, TWO_WAY_BRUSH);
        scene->request.new_town = true;
        break;
    case WORLD_BRUSH:
        editor_choose_brush(&town->editor, action.value);
        break;
    case WORLD_TOOL:
        choose_tool(town, (ToolId)action.value);
        break;
    case WORLD_ZOOM:
        scroll(scene, -2 * action.value, rect_center(town->map.camera.rect));
        break;
    case WORLD_FIT:
        town->map.camera.free = town->following = false;
        break;
    case WORLD_ARROW:
        press_arrow(town, (Direction)action.value);
        break;
    case WORLD_FOLLOW:
        toggle_following(scene);
        break;
    case WORLD_DESELECT:
        town->editor.chosen.exists = false;
        deselect(town);
        break;
    case WORLD_TAB:
        choose_tab(town, action.value);
        break;
    case WORLD_BACKDROP:
        plan_backdrop_toggle(scene);
        break;
    case WORLD_COLOR_BY_SPEED:
        town->map.by_speed = !town->map.by_speed;
        break;
    case WORLD_GALLERY:
        town->is_choosing = false;
        town->gallery_shown = !town->gallery_shown;
        scene->request.close_help = true;
        break;
    }
    return challenge_act(scene, action, error) && chosen_act(scene, action, error) &&
           (!scene_world(scene)->mayor || mayor_play_act(scene, action, error)) &&
           street_editor_act(scene, action, error);
}

static bool drag_on_map(Scene *scene, Drag *mouse, Error *error) {
    WorldScene *town = scene->data;
    Point at = cell_on_screen(&town->map.camera, mouse->at);
    if (!mouse->secondary && scene_world(scene)->mayor) {
        return mayor_play_drag(scene, mouse, error);
    }
    if (!mouse->secondary && town->editor.tool == TOOL_ROAD && town->editor.on_streets) {
        return street_editor_drag(scene, mouse, error);
    }
    if (!mouse->secondary && town->editor.tool != TOOL_INSPECT) {
        town->is_choosing &= mouse->stage != DRAG_RELEASE;
        return editor_drag(&town->editor, scene, mouse->stage, at, error);
    }
    if (mouse->secondary || mouse->moved) {
        pan(town, vec_sub(mouse->at, mouse->previous));
        return true;
    }
    if (mouse->stage == DRAG_PRESS) {
        return challenge_press_cell(scene, mouse, at, error);
    }
    return mouse->stage != DRAG_RELEASE || world_scene_pick(scene, mouse->at, error);
}

static bool drag_slider(Scene *scene, const Drag *drag, Error *error) {
    WorldScene *town = scene->data;
    char command[COMMAND_SIZE] = "";
    town->slider = slider_drag_at(scene_world(scene), drag->control, drag->at);
    if (drag->stage == DRAG_RELEASE) {
        slider_command(scene_world(scene), town->slider, town->junction, command, sizeof command);
        town->slider.held = false;
    }
    return editor_apply(scene, command, error);
}

static bool drag(Scene *scene, Drag *mouse, Error *error) {
    WorldScene *town = scene->data;
    if (mouse->stage == DRAG_CANCEL) {
        town->editor.dragging = town->play.dragging = town->slider.held = false;
        return true;
    }
    if (mouse->control.action.id == WORLD_SLIDER && !mouse->secondary) {
        return drag_slider(scene, mouse, error);
    }
    if (mouse->control.action.id == CHOSEN_SLIDE && !mouse->secondary) {
        return chosen_drag(scene, mouse, error);
    }
    if (mouse->control.action.id == WORLD_BOX) {
        return debugger_drag(scene, mouse, error);
    }
    if (mouse->control.action.id == WORLD_TIMELINE) {
        int64_t frame = timeline_frame_at(mouse->control.rect, scene->simulation, mouse->at);
        scene->pace.running = false;
        return frame == scene->simulation->frame || scene_scrub(scene, frame, error);
    }
    return mouse->control.action.id != WORLD_MAP || drag_on_map(scene, mouse, error);
}

static void close_top(Scene *scene) {
    WorldScene *town = scene->data;
    if (!town->gallery_shown) {
        deselect(town);
        town->editor.chosen.exists = false;
        choose_tool(town, TOOL_INSPECT);
    }
    town->gallery_shown = false;
}

static bool is_busy(const Scene *scene) {
    const WorldScene *town = scene->data;
    return town->play.lapse.model || !terrain_cache_is_sharp(&town->map.terrain) ||
           (town->gallery_shown && town->gallery.job);
}

/* A game needs a pace at which a hand can keep up. Until its first update it stands still, since
 * that may pause it. */
static double rate(const Scene *scene) {
    static const double game_rates[SPEEDS] = {4, 7.5, 20};
    const WorldScene *town = scene->data;
    Speed speed = scene->pace.running ? scene->pace.speed : MAX(scene->pace.speed, SPEED_MEDIUM);
    if (!scene_world(scene)->mayor) {
        return scene->type->rates[speed];
    }
    return town->play.was_shown ? game_rates[speed] : 0;
}

static double start_seconds(const Scene *scene) {
    return scenario_start_seconds(&scene_world(scene)->scenario);
}

static double frame_seconds(const Scene *scene) {
    return scenario_world(&scene_world(scene)->scenario)->frame_seconds;
}

/* Never 0: a town whose saved edits were all undone differs from its file too. */
static uint64_t hash_work(const Scene *scene) {
    const char *text = scene->simulation->setup.text;
    /* A game's moves are no edits, but are worth keeping until it is over. */
    bool in_game = scene_world(scene)->mayor && simulation_can_step(scene->simulation);
    size_t moves = in_game ? simulation_command_count(scene->simulation) : 0;
    return hash_bytes(simulation_edits_hash(scene->simulation) + moves, text, strlen(text)) | 1;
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
    .data_size = sizeof(WorldScene),
    .put_aside = N_("That dropped some of what you did in this run. Undo brings it back."),
    .hash_work = hash_work,
    .rate = rate,
    .frame_seconds = frame_seconds,
    .start_seconds = start_seconds,
    .refresh = refresh,
    .destroy = destroy,
    .act = act,
    .drag = drag,
    .submit = editor_submit_label,
    .step = debugger_step,
    .seek = seek,
    .print_source = town_file_print,
    .close = close_top,
    .is_busy = is_busy,
    .scroll = scroll,
    .pinch = pinch,
    .update = world_scene_update,
    .draw = world_scene_draw,
};
