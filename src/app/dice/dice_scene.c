/* The dice lab: a match on a card over the town. */
#include "app/dice/dice_scene.h"
#include "app/pages/page.h"
#include "app/pages/results/exports.h"
#include "base/hash.h"

#include <string.h>

enum { LINES_PER_NOTCH = 3 };

static const float CARD_WIDTH = 1140;
static const float CARD_HEIGHT = 640;
static const float SCROLL_PER_NOTCH = 40;
static const double FAST_MATCH_SECONDS = 8;
static const double MIN_FAST_RATE = 12;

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
    {'u', 0, ACTION_PAGE, PAGE_SOURCE, "u", NULL, N_("Change the game's rules")},
    {'t', 0, DICE_NEXT_TAB, 1, "t", NULL, N_("The next view (with Shift, the one before)")},
    {'t', WITH_SHIFT, DICE_NEXT_TAB, -1, NULL, NULL, NULL},
    {'e', 0, DICE_TOGGLE_EXACT, 0, "e", NULL, N_("Show or hide the exact answer")},
    {KEY_RIGHT, 0, DICE_NEXT_GAME, 1, "← →", NULL, N_("Another of the bundled games")},
    {KEY_LEFT, 0, DICE_NEXT_GAME, -1, NULL, NULL, NULL},
    {KEY_PAGE_UP, REPEATING, DICE_SCROLL_PAGES, -1, N_("PgUp ↑"), NULL,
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
        return beats_per_second / dice_animation_beats(&match->game);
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

int dice_current_game(const Scene *scene) {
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
    uint64_t game = hash_text(0, name);
    dice->reveal = game == dice->game ? dice->reveal : REVEAL_AT_END;
    dice->game = game;
    dice->scrolled_back = false;
    dice->rules_scrolled = 0;
    diagram_view_clear(&dice->diagram);
    const DiceRules *rules = ((const DiceMatch *)scene->simulation->state)->rules;
    dice_tree_free(&dice->tree);
    bool ok = dice_tree_grow(&dice->tree, rules, error);
    bool shows_anew = rules->shown_count > 0 && !dice->had_shown && dice->tab != TAB_GAMES;
    if (shows_anew || !dice_has_tab(scene, dice->tab)) {
        dice->tab = rules->shown_count > 0 ? TAB_SHOWN : TAB_GAIN;
    }
    dice->had_shown = rules->shown_count > 0;
    dice->variable = dice->variable < rules->shown_count ? dice->variable : 0;
    return ok && (dice->games.count > 0 || list_games(dice, error)) &&
           dice_fields_fill(scene, error);
}

static void destroy(Scene *scene) {
    DiceScene *dice = scene->data;
    for (size_t i = 0; i < dice->games.count; i++) {
        dice_rules_destroy(dice->games.items[i].rules);
    }
    ARRAY_FREE(&dice->games);
    dice_solver_stop(&dice->solver);
    fair_finder_stop(&dice->finder);
    dice_tree_free(&dice->tree);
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

bool dice_is_revealed(const Scene *scene) {
    const DiceScene *dice = scene->data;
    const DiceMatch *match = scene->simulation->state;
    bool is_due = !dice->in_window || match->rules->only_shows || scene_is_finished(scene);
    return dice->reveal == REVEAL_AT_END ? is_due : dice->reveal == REVEAL_NOW;
}

const DiceExact *dice_shown_answer(const Scene *scene) {
    const DiceSolver *solver = &((const DiceScene *)scene->data)->solver;
    return !solver->job && solver->solved && dice_is_revealed(scene) ? &solver->exact : NULL;
}

static bool find_fair(Scene *scene, int param, Error *error) {
    DiceScene *dice = scene->data;
    const DiceRules *rules = ((const DiceMatch *)scene->simulation->state)->rules;
    return (size_t)param >= rules->params.count ||
           fair_finder_start(&dice->finder, &scene->simulation->setup,
                             rules->params.items[param].name.text, error);
}

/* With one param there is nothing to choose, so the search for its fair value starts at once. */
static bool show_tab(Scene *scene, DiceTab tab, Error *error) {
    DiceScene *dice = scene->data;
    const DiceRules *rules = ((const DiceMatch *)scene->simulation->state)->rules;
    dice->tab = dice_has_tab(scene, tab) ? tab : dice->tab;
    return dice->tab != TAB_FAIR || rules->params.count > 1 || *dice->finder.param ||
           find_fair(scene, 0, error);
}

static bool use_fair(Scene *scene, Error *error) {
    DiceScene *dice = scene->data;
    const FairFinder *finder = &dice->finder;
    if (finder->job || !finder->found || !*finder->fair.setting) {
        return true;
    }
    dice->tab = TAB_MEAN;
    return dice_set_param(scene, finder->param, finder->fair.setting, error);
}

static bool act(Scene *scene, Action action, Error *error) {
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
        return show_tab(scene, (DiceTab)action.value, error);
    case DICE_NEXT_TAB:
        do {
            dice->tab = (DiceTab)(((int)dice->tab + action.value + DICE_TABS) % DICE_TABS);
        } while (dice->tab == TAB_FAIR || !dice_has_tab(scene, dice->tab));
        break;
    case DICE_TOGGLE_EXACT:
        dice->reveal = dice_is_revealed(scene) ? REVEAL_NEVER : REVEAL_NOW;
        break;
    case DICE_OPEN_GAME:
        open_game(scene, action.value);
        break;
    case DICE_FIND_FAIR:
        return find_fair(scene, action.value, error);
    case DICE_USE_FAIR:
        return use_fair(scene, error);
    case DICE_SHOW_VARIABLE:
        dice->variable = action.value < match->rules->shown_count ? action.value : 0;
        break;
    case DICE_SHOW_CHANCES:
        dice->chances = (DiceChances)action.value;
        break;
    case DICE_SAVE_TABLE:
        scene->request.export = &dice_table_export;
        break;
    case DICE_NEXT_GAME:
        open_game(scene, dice_current_game(scene) + action.value);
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
    const DiceRules *rules = ((const DiceMatch *)scene->simulation->state)->rules;
    DiceLayout layout;
    float fair_height = dice_has_tab(scene, TAB_FAIR) ? 34 : 0;
    bool stacked = is_narrow(card);
    float controls_height = dice_fields_height(scene) + 52 + fair_height;
    layout.rules = stacked ? cut_top(&card, MAX(controls_height, MIN(card.h - 600, 340)))
                           : cut_left(&card, MAX(card.w * 0.26F, 250));
    Rect row = stacked ? cut_right(&layout.rules, 250) : cut_bottom(&layout.rules, controls_height);
    cut_right(&layout.rules, stacked ? 18 : 0);
    row = cut_top(&row, controls_height);
    layout.fair = cut_bottom(&row, fair_height);
    layout.fair = cut_bottom(&layout.fair, 30);
    layout.fields = cut_bottom(&row, dice_fields_height(scene));
    layout.seed = cut_right(&row, 84);
    cut_right(&row, 8);
    layout.change = cut_bottom(&row, 30);
    (stacked ? cut_top : cut_left)(&card, 18);
    layout.table = cut_top(&card, rules->only_shows ? 140 : 220);
    layout.side_width =
        MAX(card.w * (rules->players > 3 ? 0.44F : 0.34F), rules->shown_count ? 264 : 236);
    layout.lines = cut_right(&layout.table, rules->only_shows ? 0 : layout.side_width);
    cut_right(&layout.table, rules->only_shows ? 0 : DICE_GAP);
    cut_top(&card, DICE_GAP);
    /* A game with distributions has more tabs than a narrow card's row holds. */
    layout.tabs = cut_top(&card, stacked && rules->shown_count && !rules->only_shows ? 62 : 28);
    cut_top(&card, 8);
    layout.page = card;
    return layout;
}

double dice_shown_phase(const Scene *scene) {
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
    fair_finder_update(&dice->finder, &scene->simulation->setup);
    pane_hold(&ui->panes[PANE_DICE],
              hash_integer(hash_integer(dice->game, dice->tab), dice->variable));
    return dice->tab != TAB_STRUCTOGRAM ||
           dice_diagram_update(&dice->diagram, ui, dice_diagram_rect(scene), &match->game,
                               dice_shown_phase(scene), error);
}

static bool is_busy(const Scene *scene) {
    const DiceScene *dice = scene->data;
    return dice->solver.job || dice->finder.job;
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
    if (ui->in_window && dice_has_tab(scene, TAB_FAIR)) {
        widget_button(ui, layout->fair, tr("Make it fair"), dice->tab == TAB_FAIR,
                      (Action){DICE_SHOW_TAB, TAB_FAIR});
    }
    dice_rules_draw(ui, layout->rules, match->rules, dice->rules_scrolled);
    dice_table_draw(&dice->table, ui, layout->table, match, scene->simulation->frame,
                    dice_shown_phase(scene));
    if (!match->rules->only_shows) {
        dice_lines_draw(ui, layout->lines, match, dice->first_line);
    }
    dice_tabs_draw(scene, ui);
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
    .put_aside = N_("Undo, in the bar below, returns to the last game, with what you typed."),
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
