/* The dice lab: a match on a card over the town. */
#include "app/dice/dice_scene.h"
#include "app/page.h"
#include "base/bundle.h"
#include "base/hash.h"
#include "view/dice/panels.h"

#include <string.h>

/* What the lower half of the card shows. */
typedef enum DiceTab {
    TAB_GAIN,
    TAB_MEAN,
    TAB_SPREAD,
    TAB_STRUCTOGRAM,
    TAB_GAMES,
    DICE_TABS
} DiceTab;

/* The exact answer would spoil a guess, so it waits for the match's end unless the user chooses. */
typedef enum Reveal { REVEAL_AT_END, REVEAL_NOW, REVEAL_NEVER } Reveal;

enum { LINES_PER_NOTCH = 3, GAME_COLUMNS = 3 };

static const float CARD_WIDTH = 1140;
static const float CARD_HEIGHT = 640;
static const float GAP = 12;
static const float SCROLL_PER_NOTCH = 40;
static const double FAST_MATCH_SECONDS = 8;
static const double MIN_FAST_RATE = 12;

typedef struct BundledGame {
    const BundledFile *file;
    DiceRules *rules; /* for its title */
} BundledGame;

typedef struct DiceLayout {
    Rect rules, change, seed, fields, table, lines, tabs;
    Rect page; /* of the chosen tab */
} DiceLayout;

typedef struct DiceScene {
    ARRAY(BundledGame) games;
    DiceTab tab;
    DiceSolver solver;
    Reveal reveal;
    uint64_t game; /* a hash of the file's name: `reveal` lasts until another is opened */
    TableView table;
    DiagramView diagram;
    bool scrolled_back; /* else the text area follows the newest line */
    int64_t first_line;
    float rules_scrolled;

    /* From the last update. */
    DiceLayout layout;
    bool in_window;
    float max_rules_scroll;
} DiceScene;

const char new_dice_game[] =
    /* TRANSLATORS: a program. Translate only what stands in quotes or after a #. */
    N_("title \"My dice game\"\n"
       "rules \"A wins 4 coins with a six, or else loses 1.\"\n"
       "\n"
       "# Change the game, and its rules above to match.\n"
       "roll r = d6\n"
       "if r == 6\n"
       "    pay 4 from B to A\n"
       "else\n"
       "    pay 1 from A to B\n"
       "end\n");

static const KeyBinding keys[] = {
    {KEY_ENTER, 0, ACTION_FOCUS, DICE_FIELD_GAMES, "Enter", N_("Edit"),
     N_("Type the games, k and params")},
    {'u', 0, ACTION_PAGE, PAGE_SOURCE, "u", N_("Source"), N_("Change the game's rules")},
    {'t', 0, DICE_NEXT_TAB, 1, "t", N_("View"), N_("The next view (with Shift, the one before)")},
    {'t', WITH_SHIFT, DICE_NEXT_TAB, DICE_TABS - 1, NULL, NULL, NULL},
    {'e', 0, DICE_TOGGLE_EXACT, 0, "e", N_("Answer"), N_("Show or hide the exact answer")},
    {KEY_RIGHT, 0, DICE_NEXT_GAME, 1, "← →", N_("Game"), N_("Another of the bundled games")},
    {KEY_LEFT, 0, DICE_NEXT_GAME, -1, NULL, NULL, NULL},
    {KEY_PAGE_UP, REPEATING, DICE_SCROLL_PAGES, -1, N_("PgUp ↑"), N_("Lines"),
     N_("Scroll the lines back")},
    {KEY_PAGE_DOWN, REPEATING, DICE_SCROLL_PAGES, 1, N_("PgDn ↓"), NULL, N_("Scroll the lines on")},
    {KEY_UP, REPEATING, DICE_SCROLL_LINES, -1, NULL, NULL, NULL},
    {KEY_DOWN, REPEATING, DICE_SCROLL_LINES, 1, NULL, NULL, NULL},
    {KEY_HOME, 0, DICE_SCROLL_LINES, -DICE_KEPT_LINES, N_("Home"), NULL, N_("The oldest line")},
    {KEY_END, 0, DICE_SCROLL_LINES, DICE_KEPT_LINES, N_("End"), NULL, N_("Follow the newest line")},
    {0},
};

static bool runs_fast(const Scene *scene) {
    return scene->pace.running && scene->pace.speed == SPEED_FAST;
}

/* Slow and medium show every throw; fast aims at the same few seconds for a match of any size. */
static double rate(const Scene *scene) {
    const DiceMatch *match = scene->simulation->state;
    if (!runs_fast(scene)) {
        double beats_per_second = scene->pace.speed == SPEED_SLOW ? 1.2 : 3;
        return beats_per_second / dice_moment_beats(&match->game);
    }
    double throws_per_game =
        (double)(scene->simulation->frame + 1) / (double)(match->tally.games + 1);
    return MAX((double)match->games * throws_per_game / FAST_MATCH_SECONDS, MIN_FAST_RATE);
}

static bool list_games(DiceScene *dice, Error *error) {
    for (size_t i = 0; i < bundled_file_count; i++) {
        const BundledFile *file = &bundled_files[i];
        if (strcmp(file->extension, ".dice") != 0) {
            continue;
        }
        DiceSource source = {.file = file->name, .text = file->text};
        BundledGame game = {file, dice_rules_create(&source, error)};
        if (!game.rules || !(ARRAY_PUSH(&dice->games, game) || FAIL_NO_MEMORY(error))) {
            dice_rules_destroy(game.rules);
            return false;
        }
    }
    return true;
}

/* Its index among the bundled games, or -1. */
static int current_game(const Scene *scene) {
    const DiceScene *dice = scene->data;
    const BundledFile *file = bundle_find(scene->simulation->setup.name, ".dice");
    int index = (int)dice->games.count - 1;
    while (index >= 0 && dice->games.items[index].file != file) {
        index--;
    }
    return index;
}

/* An index beyond either end wraps around. */
static void open_game(Scene *scene, int index) {
    const DiceScene *dice = scene->data;
    int count = (int)dice->games.count;
    scene->request.open = dice->games.items[(index % count + count) % count].file->name;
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
    return (dice->games.count > 0 || list_games(dice, error)) && dice_fields_fill(scene, error);
}

static void destroy(Scene *scene) {
    DiceScene *dice = scene->data;
    for (size_t i = 0; i < dice->games.count; i++) {
        dice_rules_destroy(dice->games.items[i].rules);
    }
    ARRAY_FREE(&dice->games);
    dice_solver_stop(&dice->solver);
    diagram_view_clear(&dice->diagram);
}

/* Moves the text area, and keeps it among the lines that the match still has. */
static void scroll_lines(DiceScene *dice, const DiceMatch *match, int64_t lines) {
    int64_t oldest = dice_match_first_line(match);
    int64_t last_page = MAX(match->line_count - dice_lines_fitting(dice->layout.lines), oldest);
    int64_t wanted = (dice->scrolled_back ? dice->first_line : last_page) + lines;
    dice->first_line = CLAMP(wanted, oldest, last_page);
    dice->scrolled_back = dice->first_line < last_page;
}

static void scroll(Scene *scene, int notches, Vec pointer) {
    DiceScene *dice = scene->data;
    float distance = SCROLL_PER_NOTCH * (float)notches;
    bool over_diagram = dice->tab == TAB_STRUCTOGRAM && rect_contains(dice->layout.page, pointer);
    if (rect_contains(dice->layout.rules, pointer) && dice->max_rules_scroll > 0) {
        dice->rules_scrolled = CLAMP(dice->rules_scrolled + distance, 0, dice->max_rules_scroll);
    } else if (!over_diagram || !diagram_view_scroll(&dice->diagram, distance)) {
        scroll_lines(dice, scene->simulation->state, (int64_t)notches * LINES_PER_NOTCH);
    }
}

static bool is_revealed(const Scene *scene) {
    const DiceScene *dice = scene->data;
    return dice->reveal == REVEAL_AT_END ? !dice->in_window || scene_is_finished(scene)
                                         : dice->reveal == REVEAL_NOW;
}

static bool act(Scene *scene, Action action, Error *error) {
    (void)error;
    DiceScene *dice = scene->data;
    const DiceMatch *match = scene->simulation->state;
    switch ((DiceAction)action.id) {
    case DICE_SCROLL_LINES:
        scroll_lines(dice, match, action.value);
        break;
    case DICE_SCROLL_PAGES:
        scroll_lines(dice, match, (int64_t)action.value * dice_lines_fitting(dice->layout.lines));
        break;
    case DICE_SHOW_TAB:
        dice->tab = (DiceTab)action.value;
        break;
    case DICE_NEXT_TAB:
        dice->tab = (DiceTab)(((int)dice->tab + action.value) % DICE_TABS);
        break;
    case DICE_TOGGLE_EXACT:
        dice->reveal = is_revealed(scene) ? REVEAL_NEVER : REVEAL_NOW;
        break;
    case DICE_OPEN_GAME:
        open_game(scene, action.value);
        break;
    case DICE_FIND_FAIR:
    case DICE_USE_FAIR:
    case DICE_SHOW_VARIABLE:
    case DICE_SHOW_CHANCES:
        break;
    case DICE_NEXT_GAME:
        open_game(scene, current_game(scene) + action.value);
        break;
    }
    return true;
}

/* Whoever sets the number of games is finding the answer by experiment. */
static bool submit(Scene *scene, int field, Error *error) {
    DiceScene *dice = scene->data;
    if (field == DICE_FIELD_GAMES && dice->reveal == REVEAL_AT_END) {
        dice->reveal = REVEAL_NEVER;
    }
    return dice_fields_submit(scene, field, error);
}

static DiceLayout lay_out(const Scene *scene, Rect card) {
    DiceLayout layout;
    bool stacked = is_narrow(card);
    float controls_height = dice_fields_height(scene) + 52;
    layout.rules = stacked ? cut_top(&card, MAX(controls_height, card.h - 600))
                           : cut_left(&card, MAX(card.w * 0.26F, 250));
    Rect row = stacked ? cut_right(&layout.rules, 250) : cut_bottom(&layout.rules, controls_height);
    cut_right(&layout.rules, stacked ? 18 : 0);
    row = cut_top(&row, controls_height);
    layout.fields = cut_bottom(&row, dice_fields_height(scene));
    layout.seed = cut_right(&row, 84);
    cut_right(&row, 8);
    layout.change = cut_bottom(&row, 30);
    (stacked ? cut_top : cut_left)(&card, 18);
    layout.table = cut_top(&card, 220);
    layout.lines = cut_right(&layout.table, MAX(card.w * 0.34F, 236));
    cut_right(&layout.table, GAP);
    cut_top(&card, GAP);
    layout.tabs = cut_top(&card, 28);
    cut_top(&card, 8);
    layout.page = card;
    return layout;
}

/* The page's left part. Beside it are the verdict and the exact answer, or a failure. */
static Rect chart_rect(const DiceLayout *layout) {
    Rect chart = layout->page;
    cut_right(&chart, layout->lines.w);
    cut_right(&chart, GAP);
    return chart;
}

static Rect diagram_rect(const Scene *scene) {
    const DiceScene *dice = scene->data;
    return scene->simulation->failed ? chart_rect(&dice->layout) : dice->layout.page;
}

static double shown_phase(const Scene *scene) {
    return runs_fast(scene) || scene->simulation->failed ? 1 : scene->pace.phase;
}

static bool update(Scene *scene, Ui *ui, Rect area, Error *error) {
    DiceScene *dice = scene->data;
    const DiceMatch *match = scene->simulation->state;
    dice->in_window = ui->in_window;
    dice->layout = lay_out(scene, widget_card_inside(area, CARD_WIDTH, CARD_HEIGHT));
    dice->max_rules_scroll = dice_rules_max_scroll(ui, dice->layout.rules, match->rules);
    dice_table_update(&dice->table, match, scene->simulation->frame);
    scroll_lines(dice, match, 0);
    dice_solver_update(&dice->solver, &scene->simulation->setup, !ui->in_window);
    return dice->tab != TAB_STRUCTOGRAM ||
           dice_diagram_update(&dice->diagram, ui, diagram_rect(scene), &match->game,
                               shown_phase(scene), error);
}

static bool is_busy(const Scene *scene) {
    return ((const DiceScene *)scene->data)->solver.job != NULL;
}

static void draw_tabs(Ui *ui, Rect rect, DiceTab current) {
    const char *names[DICE_TABS] = {tr("Gain"), tr("Mean"), tr("Spread"), tr("Structogram"),
                                    tr("Other games")};
    const float gap = 6;
    float width = (rect.w + gap) / DICE_TABS - gap;
    for (DiceTab tab = 0; tab < DICE_TABS; tab++) {
        widget_button(ui, cut_left(&rect, width), names[tab], tab == current,
                      (Action){DICE_SHOW_TAB, (int)tab});
        cut_left(&rect, gap);
    }
}

static void draw_games(const Scene *scene, Ui *ui, Rect rect) {
    const DiceScene *dice = scene->data;
    label(ui, cut_bottom(&rect, 28), TEXT_STYLE(TEXT_BODY, COLOR_FAINT, .align = ALIGN_CENTER),
          tr("Or drop a .dice file of your own on this window."));
    int count = (int)dice->games.count;
    int rows = (count + GAME_COLUMNS - 1) / GAME_COLUMNS;
    rect = rect_inset(rect, -4, 0);
    float height = rect.h / (float)rows;
    Rect row = {0};
    for (int i = 0; i < count; i++) {
        const DiceRules *rules = dice->games.items[i].rules;
        row = i % GAME_COLUMNS ? row : cut_top(&rect, height);
        widget_button(ui, rect_inset(cut_left(&row, rect.w / GAME_COLUMNS), 4, 4),
                      tr_dice_text(rules, &rules->title), i == current_game(scene),
                      (Action){DICE_OPEN_GAME, i});
    }
}

const DiceExact *dice_shown_answer(const Scene *scene) {
    const DiceSolver *solver = &((const DiceScene *)scene->data)->solver;
    return !solver->job && solver->solved && is_revealed(scene) ? &solver->exact : NULL;
}

/* What the games say, and below that what the solver says. */
static void draw_findings(const Scene *scene, Ui *ui, Rect rect) {
    const DiceScene *dice = scene->data;
    bool refused = !dice->solver.job && !dice->solver.solved;
    Rect answer = cut_bottom(&rect, rect.h * (refused ? 0.46F : 0.39F));
    cut_bottom(&rect, 8);
    dice_verdict_draw(ui, rect, scene->simulation->state);
    if (!refused && !is_revealed(scene)) {
        dice_hidden_draw(ui, answer, dice->reveal == REVEAL_AT_END, (Action){DICE_TOGGLE_EXACT, 0});
    } else if (dice_shown_answer(scene)) {
        dice_exact_draw(ui, answer, dice_shown_answer(scene));
    } else {
        dice_unsolved_draw(ui, answer, refused ? &dice->solver.refusal : NULL);
    }
}

static void draw_page(const Scene *scene, Ui *ui) {
    const DiceScene *dice = scene->data;
    const DiceMatch *match = scene->simulation->state;
    Rect page = dice->layout.page;
    Rect chart = chart_rect(&dice->layout);
    switch (dice->tab) {
    case TAB_GAIN:
        dice_gain_chart_draw(ui, chart, match);
        break;
    case TAB_MEAN:
        dice_mean_chart_draw(ui, chart, match, dice_shown_answer(scene));
        break;
    case TAB_SPREAD:
        dice_spread_chart_draw(ui, chart, &match->tally);
        break;
    case TAB_STRUCTOGRAM:
        dice_diagram_draw(&dice->diagram, ui, diagram_rect(scene), &match->game,
                          shown_phase(scene));
        break;
    case TAB_GAMES:
    case DICE_TABS:
        draw_games(scene, ui, page);
        return;
    }
    Rect side = cut_right(&page, dice->layout.lines.w);
    if (scene->simulation->failed) {
        dice_failure_draw(ui, side, &scene->simulation->failure);
    } else if (dice->tab != TAB_STRUCTOGRAM) {
        draw_findings(scene, ui, side);
    }
}

static void draw(const Scene *scene, Ui *ui, Rect area) {
    const DiceScene *dice = scene->data;
    const DiceLayout *layout = &dice->layout;
    const DiceMatch *match = scene->simulation->state;
    widget_card(ui, area, CARD_WIDTH, CARD_HEIGHT);
    dice_seed_draw(scene, ui, layout->seed);
    dice_fields_draw(scene, ui, layout->fields);
    if (ui->in_window) {
        widget_button(ui, layout->change, tr("Change the rules"), false,
                      (Action){ACTION_PAGE, PAGE_SOURCE});
    }
    dice_rules_draw(ui, layout->rules, match->rules, dice->rules_scrolled);
    dice_table_draw(&dice->table, ui, layout->table, match, scene->simulation->frame,
                    shown_phase(scene));
    dice_lines_draw(ui, layout->lines, match, dice->first_line);
    draw_tabs(ui, layout->tabs, dice->tab);
    draw_page(scene, ui);
}

const SceneType dice_scene = {
    .tab = N_("Dice"),
    .title = N_("Is this game fair?"),
    .introduction =
        N_("A and B play a dice game for a pot, many times over. A frame is one throw: slow and "
           "medium show each one, and fast hurries through the match. After every k-th game a line "
           "gives both players' total gains. The same seed gives the same games as \"gridtown "
           "dice\".\n"
           "To make a game of your own, click \"Change the rules\"."),
    .keys = keys,
    .data_size = sizeof(DiceScene),
    .put_aside =
        N_("“Bring back”, in the bar below, returns to the last game, with what you typed."),
    .hash_work = dice_fields_hash,
    .print_source = dice_print_source,
    .rate = rate,
    .refresh = refresh,
    .destroy = destroy,
    .act = act,
    .submit = submit,
    .scroll = scroll,
    .update = update,
    .is_busy = is_busy,
    .draw = draw,
};
