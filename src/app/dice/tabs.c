/* The lower half of the dice scene's card. */
#include "app/dice/dice_scene.h"

#include "base/text.h"

#include <string.h>

enum { GAME_COLUMNS = 3, FAIR_COLUMNS = 4 };

static const float BUTTON_HEIGHT = 28;
static const float BUTTON_GAP = 6;

static const DiceMatch *match_of(const Scene *scene) {
    return scene->simulation->state;
}

bool dice_has_tab(const Scene *scene, DiceTab tab) {
    const DiceRules *rules = match_of(scene)->rules;
    switch (tab) {
    case TAB_GAIN:
    case TAB_MEAN:
    case TAB_SPREAD:
        return !rules->only_shows;
    case TAB_SHOWN:
        return rules->shown_count > 0;
    case TAB_TREE:
        return ((const DiceScene *)scene->data)->tree.branches.count > 0;
    case TAB_FAIR:
        return !rules->only_shows && rules->params.count > 0;
    case TAB_STRUCTOGRAM:
    case TAB_GAMES:
    case DICE_TABS:
        break;
    }
    return tab < DICE_TABS;
}

/* The page's left part. Beside it are the verdict and the exact answer, or a failure. */
static Rect chart_rect(const DiceLayout *layout) {
    Rect chart = layout->page;
    cut_right(&chart, layout->side_width);
    cut_right(&chart, DICE_GAP);
    return chart;
}

Rect dice_diagram_rect(const Scene *scene) {
    const DiceScene *dice = scene->data;
    return scene->simulation->failed ? chart_rect(&dice->layout) : dice->layout.page;
}

/* A row of buttons that share its spare room. The value of each is its index; NULL is left out. */
static void draw_choice(Ui *ui, Rect row, const char *const *names, int count, int chosen,
                        int action) {
    TextStyle style = TEXT_STYLE(TEXT_BODY, COLOR_INK, .bold = true);
    float texts = 0;
    float buttons = 0;
    for (int i = 0; i < count; i++) {
        texts += names[i] ? label_width(ui, style, names[i]) : 0;
        buttons += names[i] ? 1 : 0;
    }
    float room = row.w - (buttons - 1) * BUTTON_GAP;
    float padding = MAX((room - texts) / buttons, 13);
    float squeeze = (room - buttons * padding) / texts;
    for (int i = 0; i < count; i++) {
        if (names[i]) {
            widget_button(ui, cut_left(&row, label_width(ui, style, names[i]) * squeeze + padding),
                          names[i], i == chosen, (Action){action, i});
            cut_left(&row, BUTTON_GAP);
        }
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
                      tr_dice_text(rules, &rules->title), i == dice_current_game(scene),
                      (Action){DICE_OPEN_GAME, i});
    }
}

/* What the games say, and below that what the solver says. */
static void draw_findings(const Scene *scene, Ui *ui, Rect rect) {
    const DiceScene *dice = scene->data;
    const Error *refusal = dice_solver_refusal(&dice->solver);
    Rect answer = cut_bottom(&rect, rect.h * (refusal || match_of(scene)->rivals ? 0.46F : 0.39F));
    cut_bottom(&rect, 8);
    dice_verdict_draw(ui, rect, match_of(scene));
    if (!refusal && !dice_is_revealed(scene)) {
        dice_hidden_draw(ui, answer, dice->reveal == REVEAL_AT_END, (Action){DICE_TOGGLE_EXACT, 0});
    } else if (dice_shown_answer(scene)) {
        dice_exact_draw(ui, answer, match_of(scene)->rules, dice_shown_answer(scene));
    } else {
        dice_unsolved_draw(ui, answer, refusal);
    }
}

static ShownView shown_view(const Scene *scene) {
    const DiceScene *dice = scene->data;
    return (ShownView){match_of(scene), dice_shown_answer(scene), dice->variable, dice->chances};
}

static void draw_bars(const Scene *scene, Ui *ui, Rect rect) {
    const DiceRules *rules = match_of(scene)->rules;
    ShownView view = shown_view(scene);
    const char *names[DICE_MAX_SHOWN];
    for (int i = 0; i < rules->shown_count; i++) {
        names[i] = dice_name_in_words(rules, rules->variables.items[rules->shown[i]].name.text);
    }
    if (rules->shown_count > 1) {
        draw_choice(ui, cut_top(&rect, BUTTON_HEIGHT), names, rules->shown_count, view.index,
                    DICE_SHOW_VARIABLE);
        cut_top(&rect, BUTTON_GAP);
    }
    dice_bars_draw(ui, rect, view);
}

static void draw_values(const Scene *scene, Ui *ui, Rect rect) {
    const DiceScene *dice = scene->data;
    ShownView view = shown_view(scene);
    const char *names[DICE_CHANCES] = {tr("Exactly"), tr("At least"), tr("At most")};
    draw_choice(ui, cut_top(&rect, BUTTON_HEIGHT), names, DICE_CHANCES, (int)view.which,
                DICE_SHOW_CHANCES);
    cut_top(&rect, BUTTON_GAP);
    Rect row = cut_bottom(&rect, ui->in_window ? BUTTON_HEIGHT : 0);
    cut_bottom(&rect, ui->in_window ? BUTTON_GAP : 0);
    const Error *refusal = dice_solver_refusal(&dice->solver);
    if (!refusal && !dice_is_revealed(scene)) {
        widget_button_right(ui, &row, tr("Show chances"), true, (Action){DICE_TOGGLE_EXACT, 0});
    } else if (!view.exact) {
        dice_unsolved_draw(ui, cut_bottom(&rect, refusal ? rect.h / 2 : 70), refusal);
        cut_bottom(&rect, BUTTON_GAP);
    }
    if (ui->in_window) {
        widget_button(ui, row, tr("Save table"), false, (Action){DICE_SAVE_TABLE, 0});
    }
    dice_values_draw(ui, rect, view);
}

static void draw_tree(const Scene *scene, Ui *ui, Rect rect) {
    const DiceTree *tree = &((const DiceScene *)scene->data)->tree;
    const DiceRules *rules = match_of(scene)->rules;
    dice_sheet_draw(ui, rect);
    rect = rect_inset(rect, 4, 6);
    cut_left(&rect, 6);
    Rect rest = pane_begin(ui, PANE_DICE, rect);
    dice_tree_draw(ui, cut_top(&rest, dice_tree_height(tree, rect.h - 1)), tree, rules);
    pane_end(ui, rest);
    for (const DiceBranch *leaf = tree->branches.items;
         leaf < tree->branches.items + tree->branches.count; leaf++) {
        if (leaf->is_leaf) {
            ui_say(ui, "%s", dice_tree_path(tree, rules, leaf).text);
        }
    }
}

static void draw_fair_value(const FairFinder *finder, const char *name, Ui *ui, Rect *rest) {
    const char *text =
        tr_message(finder->job     ? MESSAGE("Working it out…")
                   : finder->found ? dice_fair_message(&finder->fair, name, &(Message){0})
                                   : &finder->refusal.message);
    cut_top(rest,
            paragraph(ui, *rest, TEXT_STYLE(TEXT_LARGE, COLOR_INK, .bold = true), text) + DICE_GAP);
    if (!finder->job) {
        ui_say(ui, "%s", text);
    }
    if (!finder->job && finder->found && *finder->fair.setting && !finder->fair.is_idle) {
        char value[AMOUNT_SIZE];
        char offer[MESSAGE_SIZE];
        tr_decimals(text_format(value, sizeof value, "%s", finder->fair.setting));
        Rect row = cut_top(rest, 32);
        widget_button(ui, cut_left(&row, 220),
                      text_format(offer, sizeof offer, tr("Use %s"), value), true,
                      (Action){DICE_USE_FAIR, 0});
    }
}

static void draw_fair(const Scene *scene, Ui *ui, Rect rect) {
    const FairFinder *finder = &((const DiceScene *)scene->data)->finder;
    const DiceRules *rules = match_of(scene)->rules;
    dice_sheet_draw(ui, rect);
    Rect rest = pane_begin(ui, PANE_DICE, rect_inset(rect, 14, 12));
    cut_top(&rest, paragraph(ui, rest, TEXT_STYLE(TEXT_BODY, COLOR_INK),
                             tr("In a fair game the mean gain is 0. Which number is to change?")) +
                       8);
    int columns = rest.w > 400 ? FAIR_COLUMNS : 2;
    Rect row = {0};
    for (int i = 0; i < (int)rules->params.count; i++) {
        const char *name = rules->params.items[i].name.text;
        row = i % columns ? row : cut_top(&rest, BUTTON_HEIGHT + BUTTON_GAP);
        Rect cell = cut_left(&row, rest.w / (float)columns);
        widget_button(ui, (Rect){cell.x, cell.y, cell.w - BUTTON_GAP, BUTTON_HEIGHT},
                      dice_name_in_words(rules, name), strcmp(name, finder->param) == 0,
                      (Action){DICE_FIND_FAIR, i});
    }
    cut_top(&rest, DICE_GAP);
    if (*finder->param) {
        draw_fair_value(finder, dice_name_in_words(rules, finder->param), ui, &rest);
    }
    pane_end(ui, rest);
}

static void draw_page(const Scene *scene, Ui *ui) {
    const DiceScene *dice = scene->data;
    const DiceMatch *match = match_of(scene);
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
        dice_spread_chart_draw(ui, chart, match);
        break;
    case TAB_SHOWN:
        draw_bars(scene, ui, chart);
        break;
    case TAB_STRUCTOGRAM:
        dice_diagram_draw(&dice->diagram, ui, dice_diagram_rect(scene), &match->game,
                          dice_shown_phase(scene));
        break;
    case TAB_TREE:
        draw_tree(scene, ui, dice_diagram_rect(scene));
        break;
    case TAB_FAIR:
        draw_fair(scene, ui, chart);
        break;
    case TAB_GAMES:
    case DICE_TABS:
        draw_games(scene, ui, page);
        return;
    }
    Rect side = cut_right(&page, dice->layout.side_width);
    if (scene->simulation->failed) {
        dice_failure_draw(ui, side, &scene->simulation->failure);
    } else if (dice->tab == TAB_SHOWN) {
        draw_values(scene, ui, side);
    } else if (dice->tab != TAB_STRUCTOGRAM && dice->tab != TAB_TREE) {
        draw_findings(scene, ui, side);
    }
}

void dice_tabs_draw(const Scene *scene, Ui *ui) {
    const DiceScene *dice = scene->data;
    const char *names[TAB_FAIR] = {tr("Gain"),         tr("Mean"),        tr("Spread"),
                                   tr("Distribution"), tr("Structogram"), tr("Tree"),
                                   tr("Other games")};
    for (DiceTab tab = 0; tab < TAB_FAIR; tab++) {
        names[tab] = dice_has_tab(scene, tab) ? names[tab] : NULL;
    }
    Rect rows = dice->layout.tabs;
    if (rows.h > 2 * BUTTON_HEIGHT) {
        draw_choice(ui, cut_top(&rows, BUTTON_HEIGHT), names, TAB_STRUCTOGRAM, (int)dice->tab,
                    DICE_SHOW_TAB);
        memset(names, 0, TAB_STRUCTOGRAM * sizeof *names);
        rows = cut_bottom(&rows, BUTTON_HEIGHT);
    }
    draw_choice(ui, rows, names, TAB_FAIR, (int)dice->tab, DICE_SHOW_TAB);
    draw_page(scene, ui);
}
