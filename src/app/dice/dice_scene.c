/* The dice lab: a match on a card over the town. */
#include "app/app.h"
#include "app/dice/fields.h"
#include "app/dice/games.h"
#include "app/dice/solver.h"
#include "base/hash.h"
#include "view/dice/panels.h"
#include "view/widgets.h"

#include <string.h>

enum {
    ACTION_LINES = ACTION_OF_SCENE,
    ACTION_PAGES,
    ACTION_VIEW,
    ACTION_NEXT_VIEW,
    ACTION_GAME,
    ACTION_NEXT_GAME,
    ACTION_EXACT,
};

/* What the lower half of the card shows. */
typedef enum View { VIEW_GAIN, VIEW_MEAN, VIEW_SPREAD, VIEW_STRUCTOGRAM, VIEW_GAMES, VIEWS } View;

/* The exact answer would spoil a guess, so it waits for the match's end unless the user chooses. */
typedef enum Reveal { REVEAL_AT_END, REVEAL_NOW, REVEAL_NEVER } Reveal;

enum { LINES_PER_NOTCH = 3 };

static const float GAP = 12;
static const float SCROLL_PER_NOTCH = 40;
static const double FAST_MATCH_SECONDS = 8;
static const double MIN_FAST_RATE = 12;

typedef struct DiceScene {
    View view;
    DiceSolver solver;
    Reveal reveal;
    uint64_t game; /* a hash of the file's name: `reveal` lasts until another is opened */
    TableView table;
    DiagramView diagram;
    bool scrolled_back; /* else the text area follows the newest line */
    int64_t first_line;
    float rules_scrolled;

    /* From the last picture. */
    Rect rules_rect, lines_rect, view_rect;
    float most_rules_scrolled;
} DiceScene;

static const Key keys[] = {
    {SDLK_RETURN,
     0,
     {ACTION_FOCUS, DICE_FIELD_GAMES},
     "Enter",
     N_("Edit"),
     N_("Type the games, k and params")},
    {SDLK_t,
     0,
     {ACTION_NEXT_VIEW, 1},
     "t",
     N_("View"),
     N_("The next view (with Shift, the one before)")},
    {SDLK_t, KEY_CAPITAL, {ACTION_NEXT_VIEW, VIEWS - 1}, NULL, NULL, NULL},
    {SDLK_e, 0, {ACTION_EXACT, 0}, "e", N_("Answer"), N_("Show or hide the exact answer")},
    {SDLK_RIGHT, 0, {ACTION_NEXT_GAME, 1}, "← →", N_("Game"), N_("Another of the bundled games")},
    {SDLK_LEFT, 0, {ACTION_NEXT_GAME, -1}, NULL, NULL, NULL},
    {SDLK_PAGEUP,
     KEY_REPEATS,
     {ACTION_PAGES, -1},
     N_("PgUp ↑"),
     N_("Lines"),
     N_("Scroll the lines back")},
    {SDLK_PAGEDOWN, KEY_REPEATS, {ACTION_PAGES, 1}, N_("PgDn ↓"), NULL, N_("Scroll the lines on")},
    {SDLK_UP, KEY_REPEATS, {ACTION_LINES, -1}, NULL, NULL, NULL},
    {SDLK_DOWN, KEY_REPEATS, {ACTION_LINES, 1}, NULL, NULL, NULL},
    {SDLK_HOME, 0, {ACTION_LINES, -DICE_KEPT_LINES}, N_("Home"), NULL, N_("The oldest line")},
    {SDLK_END, 0, {ACTION_LINES, DICE_KEPT_LINES}, N_("End"), NULL, N_("Follow the newest line")},
    {0},
};

static bool is_rushing(const Scene *scene) {
    return scene->pace.running && scene->pace.speed == SPEED_FAST;
}

/* Slow and medium tell every throw; fast aims at the same few seconds for a match of any size. */
static double rate(const Scene *scene) {
    const DiceMatch *match = scene->simulation->state;
    if (!is_rushing(scene)) {
        double beats_a_second = scene->pace.speed == SPEED_SLOW ? 1.2 : 3;
        return beats_a_second / dice_moment_beats(&match->game);
    }
    double throws_a_game =
        (double)(scene->simulation->frame + 1) / (double)(match->tally.games + 1);
    return MAX((double)match->games * throws_a_game / FAST_MATCH_SECONDS, MIN_FAST_RATE);
}

static bool refresh(Scene *scene, Error *error) {
    DiceScene *dice = scene->data;
    const char *name = scene->simulation->setup.name;
    uint64_t game = hash_bytes(0, name, strlen(name));
    dice->reveal = game == dice->game ? dice->reveal : REVEAL_AT_END;
    dice->game = game;
    dice->scrolled_back = false;
    dice->rules_scrolled = 0;
    diagram_view_clear(&dice->diagram);
    return dice_fields_fill(scene, error);
}

static void destroy(Scene *scene) {
    DiceScene *dice = scene->data;
    dice_solver_stop(&dice->solver);
    diagram_view_clear(&dice->diagram);
}

/* Moves the text area, and keeps it among the lines that the match still has. */
static void scroll_lines(DiceScene *dice, const DiceMatch *match, int64_t lines) {
    int64_t oldest = dice_match_first_line(match);
    int64_t last_page = MAX(match->line_count - dice_lines_fitting(dice->lines_rect), oldest);
    int64_t wanted = (dice->scrolled_back ? dice->first_line : last_page) + lines;
    dice->first_line = CLAMP(wanted, oldest, last_page);
    dice->scrolled_back = dice->first_line < last_page;
}

static void turn_wheel(DiceScene *dice, const DiceMatch *match, Vec pointer, int notches) {
    float distance = SCROLL_PER_NOTCH * (float)notches;
    bool over_diagram = dice->view == VIEW_STRUCTOGRAM && rect_contains(dice->view_rect, pointer);
    if (rect_contains(dice->rules_rect, pointer) && dice->most_rules_scrolled > 0) {
        dice->rules_scrolled = CLAMP(dice->rules_scrolled + distance, 0, dice->most_rules_scrolled);
    } else if (!over_diagram || !diagram_view_scroll(&dice->diagram, distance)) {
        scroll_lines(dice, match, (int64_t)notches * LINES_PER_NOTCH);
    }
}

static bool is_revealed(const Scene *scene, const Ui *ui) {
    const DiceScene *dice = scene->data;
    return dice->reveal == REVEAL_AT_END ? !ui->in_window || scene_is_finished(scene)
                                         : dice->reveal == REVEAL_NOW;
}

static bool act(App *app, Scene *scene, Action action, Error *error) {
    DiceScene *dice = scene->data;
    const DiceMatch *match = scene->simulation->state;
    switch (action.id) {
    case ACTION_SUBMIT:
        return dice_fields_submit(scene, action.value, error);
    case ACTION_SCROLL:
        turn_wheel(dice, match, app->ui.pointer, action.value);
        break;
    case ACTION_LINES:
        scroll_lines(dice, match, action.value);
        break;
    case ACTION_PAGES:
        scroll_lines(dice, match, (int64_t)action.value * dice_lines_fitting(dice->lines_rect));
        break;
    case ACTION_VIEW:
        dice->view = (View)action.value;
        break;
    case ACTION_NEXT_VIEW:
        dice->view = (View)(((int)dice->view + action.value) % VIEWS);
        break;
    case ACTION_EXACT:
        dice->reveal = is_revealed(scene, &app->ui) ? REVEAL_NEVER : REVEAL_NOW;
        break;
    case ACTION_GAME:
        return dice_games_open(app, action.value, error);
    case ACTION_NEXT_GAME:
        return dice_games_open(app, dice_games_find(&scene->simulation->setup) + action.value,
                               error);
    default:
        break;
    }
    return true;
}

static void draw_tabs(Ui *ui, Rect rect, View current) {
    const char *names[VIEWS] = {tr("Gain"), tr("Mean"), tr("Spread"), tr("Structogram"),
                                tr("Other games")};
    const float gap = 6;
    float width = (rect.w + gap) / VIEWS - gap;
    for (View view = 0; view < VIEWS; view++) {
        widget_button(ui, cut_left(&rect, width), names[view], view == current,
                      (Action){ACTION_VIEW, (int)view});
        cut_left(&rect, gap);
    }
}

/* A chart, and beside it what the games and the solver say. */
static void draw_findings(Scene *scene, Ui *ui, Rect chart, bool solver_is_done) {
    const DiceScene *dice = scene->data;
    const DiceMatch *match = scene->simulation->state;
    bool refused = solver_is_done && !dice->solver.solved;
    bool hidden = !refused && !is_revealed(scene, ui);
    const DiceExact *exact = solver_is_done && !refused && !hidden ? &dice->solver.exact : NULL;
    Rect verdict = cut_right(&chart, dice->lines_rect.w);
    cut_right(&chart, GAP);
    if (dice->view == VIEW_GAIN) {
        dice_gain_chart_draw(ui, chart, match);
    } else if (dice->view == VIEW_MEAN) {
        dice_mean_chart_draw(ui, chart, match, exact);
    } else {
        dice_spread_chart_draw(ui, chart, &match->tally);
    }
    if (scene->simulation->failed) {
        dice_failure_draw(ui, verdict, &scene->simulation->failure);
        return;
    }
    Rect answer = cut_bottom(&verdict, verdict.h * (refused ? 0.46F : 0.39F));
    cut_bottom(&verdict, 8);
    dice_verdict_draw(ui, verdict, match);
    if (hidden) {
        dice_hidden_draw(ui, answer, dice->reveal == REVEAL_AT_END, (Action){ACTION_EXACT, 0});
    } else if (exact) {
        dice_exact_draw(ui, answer, exact);
    } else {
        dice_unsolved_draw(ui, answer, refused ? &dice->solver.refusal : NULL);
    }
}

static bool draw_view(Scene *scene, Ui *ui, Rect rect, double phase, Error *error) {
    DiceScene *dice = scene->data;
    const Simulation *simulation = scene->simulation;
    const DiceMatch *match = simulation->state;
    bool solver_is_done = dice_solver_ask(&dice->solver, &simulation->setup);
    switch (dice->view) {
    case VIEW_STRUCTOGRAM:
        if (simulation->failed) {
            dice_failure_draw(ui, cut_right(&rect, dice->lines_rect.w), &simulation->failure);
            cut_right(&rect, GAP);
        }
        if (!diagram_view_update(&dice->diagram, ui, rect, &match->game, phase, error)) {
            return false;
        }
        diagram_view_draw(&dice->diagram, ui, rect, &match->game, phase);
        return true;
    case VIEW_GAMES:
        return dice_games_draw(ui, rect, dice_games_find(&simulation->setup), ACTION_GAME, error);
    default:
        draw_findings(scene, ui, rect, solver_is_done);
        return true;
    }
}

static bool draw(Scene *scene, Ui *ui, Rect area, Error *error) {
    DiceScene *dice = scene->data;
    const Simulation *simulation = scene->simulation;
    const DiceMatch *match = simulation->state;
    double phase = is_rushing(scene) || simulation->failed ? 1 : scene->pace.phase;
    Rect card = widget_card(ui, area, 1140, 640);

    dice->rules_rect = cut_left(&card, MAX(card.w * 0.26F, 250));
    dice_fields_draw(scene, ui, &dice->rules_rect);
    cut_bottom(&dice->rules_rect, 6);
    dice->most_rules_scrolled = dice_rules_max_scroll(ui, dice->rules_rect, match->rules);
    dice_rules_draw(ui, dice->rules_rect, match->rules, dice->rules_scrolled);
    cut_left(&card, 18);

    float side = MAX(card.w * 0.34F, 236);
    Rect top = cut_top(&card, 220);
    cut_top(&card, GAP);
    dice->lines_rect = cut_right(&top, side);
    cut_right(&top, GAP);
    dice_table_update(&dice->table, match, simulation->frame);
    dice_table_draw(&dice->table, ui, top, match, simulation->frame, phase);
    scroll_lines(dice, match, 0);
    dice_lines_draw(ui, dice->lines_rect, match, dice->first_line);

    draw_tabs(ui, cut_top(&card, 28), dice->view);
    cut_top(&card, 8);
    dice->view_rect = card;
    return draw_view(scene, ui, card, phase, error);
}

const SceneType dice_scene = {
    .tab = N_("Dice"),
    .title = N_("Is this game fair?"),
    .introduction = N_(
        "A and B play a dice game for a pot, many times over. A frame is one throw: slow and "
        "medium show each one, and fast hurries through the match. After every k-th game a line "
        "gives "
        "both players' total gains. The same seed gives the same games as \"gridtown dice\".\n"
        "To make a game of your own, save the output of \"gridtown show potluck\" as a .dice file, "
        "edit it, and drop it on this window."),
    .keys = keys,
    .data_size = sizeof(DiceScene),
    .rate = rate,
    .refresh = refresh,
    .destroy = destroy,
    .act = act,
    .draw = draw,
};
