/* What the controls of a challenge do. */
#include "app/world/editor/brushes.h"
#include "app/world/world_scene.h"
#include "base/text.h"
#include "view/world/terrain/terrain.h"
#include "world/editing/editing.h"

#include <string.h>

/* Goes to frame 0, where changes count. Those that were made later come along. */
static bool go_to_start(Scene *scene, Error *error) {
    return (scene_attempt(scene)->last_change <= 0 || scene_reset(scene, error)) &&
           scene_seek(scene, 0, error);
}

static bool change(Scene *scene, const char *command, Error *error) {
    return go_to_start(scene, error) && editor_apply(scene, command, error);
}

static bool step_setting(Scene *scene, int index, int steps, Error *error) {
    const Challenge *challenge = &scene_attempt(scene)->challenge;
    if (index >= challenge->tunable_count) {
        return true;
    }
    const Tunable *tunable = &challenge->tunables[index];
    double wanted =
        tunable->low +
        (round((tunable_value(tunable) - tunable->low) / tunable->step) + steps) * tunable->step;
    if (settings[tunable->id].choice) {
        wanted = fmod(wanted + tunable->high + 1, tunable->high + 1);
    }
    char value[32];
    char command[160];
    tunable_format(tunable, CLAMP(wanted, tunable->low, tunable->high), value, sizeof value);
    return change(scene, text_format(command, sizeof command, "set %s %s", tunable->key, value),
                  error);
}

/* A cell goes through the letters that are allowed, and then back to its own. */
static char next_letter(const char *letters, char original, char present) {
    const char *found = present == original ? NULL : strchr(letters, present);
    const char *next = found ? found + 1 : letters;
    next += *next == original;
    return *(*next ? next : &original);
}

/* A cell that waits for an actor to leave counts as painted already. */
static char wanted_letter(const World *world, int cell) {
    for (size_t i = 0; i < world->waiting_strokes.count; i++) {
        if (world->waiting_strokes.items[i].cell == cell) {
            return world->waiting_strokes.items[i].letter;
        }
    }
    return world->scenario.grid.cells[cell];
}

bool challenge_press_cell(Scene *scene, Drag *drag, Point at, Error *error) {
    const Attempt *attempt = scene_attempt(scene);
    const World *world = scene_world(scene);
    if (!attempt->challenge.scenario || !grid_contains(&world->scenario.grid, at) ||
        !area_contains(challenge_section(&attempt->challenge)->area, at)) {
        return true;
    }
    int cell = grid_cell(&world->scenario.grid, at);
    char original = attempt_original(attempt, world, cell);
    if (!challenge_offers_cell(&attempt->challenge, at, original)) {
        return true;
    }
    drag->active = false;
    char letter = next_letter(attempt->challenge.letters, original, wanted_letter(world, cell));
    char command[64];
    text_format(command, sizeof command, "paint %d,%d %c", at.x, at.y, letter);
    return change(scene, command, error);
}

/* The brush that uses each supply. */
static const struct {
    ToolId tool;
    int brush;
} supply_brushes[SUPPLIES] = {
    [SUPPLY_ROAD] = {TOOL_ROAD, TWO_WAY_BRUSH},
    [SUPPLY_LANE] = {TOOL_ROAD, ONE_WAY_BRUSH},
    [SUPPLY_ZEBRA] = {TOOL_ROAD, ZEBRA_BRUSH},
    [SUPPLY_LIGHTS] = {TOOL_ROAD, LIGHTS_BRUSH},
    [SUPPLY_STOP] = {TOOL_ROAD, STOP_BRUSH},
    [SUPPLY_ROUNDABOUT] = {TOOL_ROAD, ROUNDABOUT_BRUSH},
    [SUPPLY_WALL] = {TOOL_GROUND, WALL_BRUSH},
    [SUPPLY_EXIT] = {TOOL_GROUND, EXIT_BRUSH},
    [SUPPLY_SPEED_LIMIT] = {TOOL_TRIPS, LIMIT_BRUSH},
    [SUPPLY_CLOSURE] = {TOOL_TRIPS, CLOSURE_BRUSH},
    [SUPPLY_PRIORITY] = {TOOL_TRIPS, PRIORITY_BRUSH},
    [SUPPLY_BUS_LANE] = {TOOL_TRIPS, BUS_LANE_BRUSH},
};

/* A game has controls of its own. */
static bool is_challenge(const Scene *scene) {
    return scene_attempt(scene)->challenge.scenario && !scene_world(scene)->mayor;
}

bool challenge_hands_out_brushes(const Scene *scene) {
    const Challenge *challenge = &scene_attempt(scene)->challenge;
    return is_challenge(scene) && (challenge_has_supplies(challenge) || !challenge->letters[0]);
}

/* The first on offer that belongs to the tool, from that brush on; or SUPPLIES. */
static Supply find_supply(const Scene *scene, ToolId tool, int brush) {
    Supply supply = 0;
    while (supply < SUPPLIES && !(scene_attempt(scene)->challenge.budgets[supply] > 0 &&
                                  (tool == TOOLS || supply_brushes[supply].tool == tool) &&
                                  supply_brushes[supply].brush >= brush)) {
        supply++;
    }
    return supply;
}

static Supply supply_in_hand(const Scene *scene) {
    const Editor *editor = &scene_town(scene)->editor;
    return find_supply(scene, editor->tool, editor->brush);
}

static void hand_over(Scene *scene, Supply supply) {
    Editor *editor = &scene_town(scene)->editor;
    *editor = supply == SUPPLIES ? (Editor){0}
                                 : (Editor){.tool = supply_brushes[supply].tool,
                                            .brush = supply_brushes[supply].brush};
}

/* Whether a command has built something on that cell, or right beside it for lights. */
static bool covers(const Command *command, Point at) {
    Supply supply = supply_of(command);
    if (supply == SUPPLY_ROUNDABOUT) {
        return area_contains(roundabout_area(command->at), at);
    }
    const Polyline *course = &command->course;
    for (int i = 0; i < course->count; i++) {
        Area leg = area_between(course->corners[MAX(i - 1, 0)], course->corners[i]);
        leg.high = supply == SUPPLY_ROAD ? (Point){leg.high.x + 1, leg.high.y + 1} : leg.high;
        bool is_small = supply == SUPPLY_LIGHTS || supply == SUPPLY_STOP;
        if (area_contains(area_grown(leg, is_small), at)) {
            return true;
        }
    }
    return false;
}

/* The number of the newest command that has built there with that supply, or with any; or NONE. */
static int find_built(const Simulation *run, Point at, Supply supply) {
    for (int i = (int)simulation_command_count(run) - 1; i >= 0; i--) {
        Command command;
        if (command_parse(simulation_command(run, (size_t)i).text, &command, &(Error){0}) &&
            (supply == SUPPLIES || supply_of(&command) == supply) && covers(&command, at)) {
            return i;
        }
    }
    return NONE;
}

/* Begins anew with all other commands, but for those that cannot do without that one. */
static bool take_back(Scene *scene, int number, Error *error) {
    Simulation *run = scene->simulation;
    bool rewinds = run->rewound || run->went_back;
    Work before = {0};
    bool ok = work_copy(&before, scene, error) && simulation_restart(run, &run->setup, error);
    for (size_t i = 0; ok && i < simulation_command_count(&before.run); i++) {
        if ((int)i != number) {
            (void)simulation_apply(run, simulation_command(&before.run, i).text, &(Error){0});
        }
    }
    run->rewound = rewinds;
    scene->pace.running = false;
    if (!scene_put_aside(scene, &before, ok) || !scene_refresh(scene, error)) {
        return false;
    }
    notice_show(scene->notice, tr("Taken back."));
    return true;
}

bool challenge_use_brush(Scene *scene, Point from, Point to, Error *error) {
    const WorldScene *town = scene->data;
    Supply supply = supply_in_hand(scene);
    if (supply == SUPPLY_LIGHTS && !town->editor.on_streets) {
        from = to = junction_near(&scene_world(scene)->scenario.grid, to);
    }
    bool is_click = from.x == to.x && from.y == to.y;
    int built = is_click || supply == SUPPLIES ? find_built(scene->simulation, to, supply) : NONE;
    if (built != NONE) {
        return take_back(scene, built, error);
    }
    Edit edit = {0};
    const char *refusal = supply == SUPPLIES
                              ? tr("Click what you have built to take it back.")
                              : brush_plan(&town->editor, scene, from, to, true, &edit);
    if (refusal || !*edit.command) {
        notice_show(scene->notice, refusal ? refusal : tr("Drag along a street."));
        return true;
    }
    /* What will be refused does not end the run that is being watched. */
    Command command;
    return command_parse(edit.command, &command, error) &&
           attempt_price(scene_attempt(scene), scene_world(scene), &command, &(int){0}, error) &&
           change(scene, edit.command, error);
}

void challenge_draw_gesture(const Scene *scene, Ui *ui) {
    const WorldScene *town = scene->data;
    const Editor *editor = &town->editor;
    Point at = cell_on_screen(&town->map.camera, ui->pointer);
    Edit edit;
    Command command;
    Error ignored;
    if (editor->dragging && supply_in_hand(scene) != SUPPLIES &&
        (at.x != editor->drag_start.x || at.y != editor->drag_start.y) &&
        !brush_plan(editor, scene, editor->drag_start, at, true, &edit) &&
        command_parse(edit.command, &command, &ignored)) {
        int price;
        bool is_possible =
            attempt_price(scene_attempt(scene), scene_world(scene), &command, &price, &ignored);
        char text[32];
        challenge_draw_price(ui, &town->map.camera,
                             price > 0 ? text_format(text, sizeof text, "−%d", price) : "×",
                             is_possible ? COLOR_INK : COLOR_RED);
    }
}

/* A new task puts its first brush into the hand. A tool that is not on offer is put down. */
void challenge_update(Scene *scene) {
    WorldScene *town = scene->data;
    ChallengePlay *play = &town->challenge;
    const Simulation *run = scene->simulation;
    if (!is_challenge(scene)) {
        *play = (ChallengePlay){0};
        return;
    }
    if (play->beginnings != scene->beginnings) {
        uint64_t task = score_hash_task(run);
        if (task != play->task) {
            *play = (ChallengePlay){.task = task};
            hand_over(scene, find_supply(scene, TOOLS, 0));
        }
        play->beginnings = scene->beginnings;
        play->is_altered = path_place_of(run->setup.name) != NONE && !bundled_task_of(run);
    }
    play->edits_script &= town->open_page == PAGE_SOURCE;
    ToolId tool = town->editor.tool;
    if (!challenge_hands_out_brushes(scene) || tool == TOOL_INSPECT ||
        (tool == TOOL_ERASER && challenge_has_supplies(&scene_attempt(scene)->challenge))) {
        return;
    }
    Supply supply = supply_in_hand(scene);
    supply = supply == SUPPLIES ? find_supply(scene, tool, 0) : supply;
    if (supply == SUPPLIES) {
        notice_show(scene->notice,
                    tr("In a challenge, the Goal page has all that you may change."));
    }
    if (supply == SUPPLIES || supply_brushes[supply].brush != town->editor.brush) {
        hand_over(scene, supply);
    }
}

ChallengeView challenge_view_of(const Scene *scene) {
    const WorldScene *town = scene->data;
    const Simulation *run = scene->simulation;
    if (!is_challenge(scene)) {
        return (ChallengeView){0};
    }
    int place = path_place_of(run->setup.name);
    const Best *best = achievements_best(scene->achievements, run->setup.name);
    return (ChallengeView){.attempt = scene_attempt(scene),
                           .world = scene_world(scene),
                           .in_hand = supply_in_hand(scene),
                           .hint = town->challenge.hint,
                           .has_changes = simulation_command_count(run) > 0,
                           .is_covered = scene->lent_width > 0,
                           .is_altered = town->challenge.is_altered,
                           .has_next = place != NONE && path_challenge_at(place + 1),
                           .best = best ? best->score : (Score){0},
                           .is_new_best = scene->achievements->is_new_best,
                           .afterglow = scene->pace.afterglow};
}

/* The best run with a star is kept anyway, so the user is not asked to save this one. */
static void open_next(Scene *scene) {
    const WorldScene *town = scene->data;
    int place = path_place_of(scene->simulation->setup.name);
    if (place == NONE || !path_challenge_at(place + 1)) {
        return;
    }
    if (!town->challenge.is_altered && score_of(scene->simulation).stars > 0) {
        scene_mark_saved(scene);
    }
    town_ask_to_open(scene, path_challenge_at(place + 1), 0);
    scene->request.close_help = true;
    scene->pace.running = true;
    scene->pace.speed = SPEED_MEDIUM;
}

/* A run that is over starts again. */
static bool start_run(Scene *scene, bool to_the_end, Error *error) {
    bool ok = simulation_can_step(scene->simulation) || go_to_start(scene, error);
    scene->pace.running = true;
    scene->pace.fast_forward = to_the_end;
    scene->pace.speed = to_the_end ? scene->pace.speed : SPEED_FAST;
    return ok;
}

bool challenge_act(Scene *scene, Action action, Error *error) {
    ChallengePlay *play = &scene_town(scene)->challenge;
    if (!is_challenge(scene)) {
        return true;
    }
    switch ((ChallengeAction)action.id) {
    case CHALLENGE_LESS:
        return step_setting(scene, action.value, -1, error);
    case CHALLENGE_MORE:
        return step_setting(scene, action.value, 1, error);
    case CHALLENGE_WATCH:
    case CHALLENGE_FINISH:
        return start_run(scene, action.id == CHALLENGE_FINISH, error);
    case CHALLENGE_AGAIN:
        return go_to_start(scene, error);
    case CHALLENGE_BRUSH:
        hand_over(scene, (Supply)action.value);
        break;
    case CHALLENGE_SCRIPT:
        play->edits_script = scene->request.show_source = true;
        return go_to_start(scene, error);
    case CHALLENGE_HINT:
        play->hint = action.value == NEXT_CHOICE ? MAX(play->last_hint, 1) : action.value;
        play->last_hint = play->hint > 0 ? play->hint : play->last_hint;
        break;
    case CHALLENGE_NEXT:
        open_next(scene);
        break;
    }
    return true;
}
