/* What the games say and what the solver says, in plain words, or the mistake that stopped both. */
#include "base/text.h"
#include "view/dice/panels.h"
#include "view/ui.h"

#include <string.h>

enum { LONGEST_FRACTION = 21 };

static const float SHARES_HEIGHT = 18;

/* Returns the room below the heading. `badge` may be NULL. */
static Rect draw_frame(Ui *ui, Rect rect, const char *heading, const char *badge, Color color) {
    draw_rounded(&ui->canvas, rect, DICE_PANEL_RADIUS, COLOR_WELL);
    rect = rect_inset(rect, 12, 9);
    Rect row = cut_top(&rect, 24);
    if (badge) {
        dice_badge_draw(ui, &row, badge, color);
        cut_right(&row, 6);
    }
    dice_label_fitted(ui, row, TEXT_STYLE(TEXT_BODY - 0.5F, COLOR_INK, .bold = true), heading);
    cut_top(&rect, 4);
    return rect;
}

static Rect draw_finding(Ui *ui, Rect rect, const char *heading, DiceFinding finding) {
    char players[DICE_FINDING_SIZE];
    char text[MESSAGE_SIZE];
    unsigned favored = finding.favored;
    text_format(text, sizeof text,
                favored           ? tr("Favors %s")
                : finding.harmed  ? tr("Unfair to %s")
                : finding.is_fair ? tr("Fair")
                                  : tr("Undecided"),
                dice_players_print(favored ? favored : finding.harmed, ", ", players));
    Color color = finding.is_fair            ? COLOR_GREEN
                  : dice_is_decided(finding) ? COLOR_INK
                                             : COLOR_FAINT;
    if (__builtin_popcount(favored) == 1) {
        color = dice_party_color((DiceParty)__builtin_ctz(favored));
    }
    ui_say(ui, "%s: %s", heading, text);
    return draw_frame(ui, rect, heading, text, color);
}

/* A line about one of many players, cut off the top of `rest`, which `rows` more have to share. */
static void draw_player_row(Ui *ui, Rect *rest, int rows, DiceParty player, const char *left,
                            const char *right) {
    Rect row = cut_top(rest, MIN(rest->h / (float)rows, 20));
    TextStyle style =
        TEXT_STYLE(MIN(row.h - 1.5F, TEXT_BODY - 0.5F), dice_party_color(player), .bold = true);
    label(ui, cut_left(&row, 18), style, dice_party_name(player));
    style = TEXT_STYLE(style.size, COLOR_FAINT, .align = ALIGN_RIGHT);
    cut_right(&row, label(ui, row, style, right) + 6);
    dice_label_fitted(ui, row, TEXT_STYLE(style.size, COLOR_INK), left);
}

static void draw_intervals(Ui *ui, Rect rest, const DiceMatch *match) {
    bool approximate = false;
    for (DiceParty player = DICE_A; (int)player <= match->rules->players; player++) {
        DiceVerdict verdict = dice_player_verdict(match, player, DICE_DEFAULT_MARGIN);
        char interval[64] = "";
        if (verdict.has_interval) {
            text_format(interval, sizeof interval, tr("%s to %s"), dice_gain(verdict.low).text,
                        dice_gain(verdict.high).text);
        }
        draw_player_row(ui, &rest, match->rules->players - (int)player + 2, player,
                        dice_gain(verdict.mean).text, interval);
        approximate |= verdict.approximate;
    }
    char text[MESSAGE_SIZE];
    dice_label_fitted(ui, cut_top(&rest, 20), TEXT_STYLE(TEXT_SMALL, COLOR_FAINT),
                      text_format(text, sizeof text,
                                  approximate ? tr("Coins a game, about %d%% joint confidence")
                                              : tr("Coins a game, %d%% joint confidence"),
                                  DICE_CONFIDENCE_PERCENT));
}

static void draw_answers(Ui *ui, Rect rest, const DiceRules *rules, const DiceExact *exact) {
    FOR_EACH_PLAYER(player, rules) {
        const DiceAnswer *mean = &exact->means[player];
        const DiceAnswer *win = &exact->wins[player];
        char wins[64] = "";
        if (!isnan(win->value)) {
            text_format(wins, sizeof wins, tr("wins %s"),
                        win->fraction && strlen(win->fraction) < 8 ? win->fraction
                                                                   : dice_percent(win->value).text);
        }
        Wording gain = dice_gain(mean->value);
        if (mean->fraction && strchr(mean->fraction, '/') && strlen(mean->fraction) < 10) {
            text_format(gain.text, sizeof gain.text, "%s (%s)", dice_gain(mean->value).text,
                        mean->fraction);
        }
        draw_player_row(ui, &rest, rules->players - (int)player + 1, player, gain.text, wins);
        ui_say(ui, "%s: %s, %s", dice_party_name(player), gain.text, wins);
    }
}

static void add_sentence(Message *words, const Message *sentence) {
    message_append(words, "%p ", sentence);
}

static void draw_words(Ui *ui, Rect rect, const Message *words) {
    paragraph_fitted(ui, rect, TEXT_STYLE(TEXT_BODY - 0.5F, COLOR_INK), tr_message(words));
}

/* A's share of wins from the left, B's from the right, and the draws between them. */
static void draw_shares(Ui *ui, Rect *rest, double a, double b) {
    Rect row = cut_bottom(rest, SHARES_HEIGHT + 6);
    Rect bar = cut_bottom(&row, 6);
    draw_rounded(&ui->canvas, bar, 3, COLOR_RULE);
    Rect parts[] = {{bar.x, bar.y, bar.w * (float)a, bar.h},
                    {bar.x + bar.w * (float)(1 - b), bar.y, bar.w * (float)b, bar.h}};
    for (DiceParty player = DICE_A; player <= DICE_B; player++) {
        Color color = dice_party_color(player);
        Canvas part = canvas_clipped(&ui->canvas, parts[player - DICE_A]);
        draw_rounded(&part, bar, 3, color);
        label_format(ui, row,
                     TEXT_STYLE(TEXT_SMALL, color_mix(color, COLOR_INK, 0.2F), .bold = true,
                                .align = player == DICE_A ? ALIGN_LEFT : ALIGN_RIGHT),
                     tr("%s wins %.4g%%"), dice_party_name(player),
                     round(10000 * (player == DICE_A ? a : b)) / 100);
    }
}

void dice_verdict_draw(Ui *ui, Rect rect, const DiceMatch *match) {
    const DiceTally *tally = &match->tally;
    DiceVerdict verdict = dice_match_verdict(match, DICE_DEFAULT_MARGIN);
    Rect rest =
        draw_finding(ui, rect, tr("The games say"), dice_match_finding(match, DICE_DEFAULT_MARGIN));
    if (match->rivals && tally->games > 0) {
        draw_intervals(ui, rest, match);
        return;
    }
    Message words = {0};
    if (match->rules->no_stakes) {
        add_sentence(&words, MESSAGE(match->rules->win_pays_one
                                         ? N_("A win counts as 1 coin.")
                                         : N_("This recording does not count wins.")));
    }
    if (tally->games > 0) {
        draw_shares(ui, &rest, (double)tally->wins[DICE_A] / (double)tally->games,
                    (double)tally->wins[DICE_B] / (double)tally->games);
        add_sentence(&words, MESSAGE("A's mean gain is %s coins a game so far.",
                                     dice_gain(verdict.mean).text));
    }
    if (verdict.has_interval) {
        add_sentence(&words, MESSAGE("In the long run it lies between %s and %s (%d%% confidence).",
                                     dice_gain(verdict.low).text, dice_gain(verdict.high).text,
                                     DICE_CONFIDENCE_PERCENT));
    }
    if (verdict.has_interval && verdict.approximate) {
        add_sentence(&words, MESSAGE("This is approximate: the payouts have no known bounds."));
    }
    if (verdict.ruling == DICE_FAIR) {
        add_sentence(&words, MESSAGE("That is fair to within %g.", verdict.margin));
    } else if (verdict.ruling == DICE_UNDECIDED) {
        add_sentence(&words, MESSAGE(tally->games ? N_("It takes more games to tell.")
                                                  : N_("No game is over yet.")));
    }
    draw_words(ui, rest, &words);
}

void dice_exact_draw(Ui *ui, Rect rect, const DiceRules *rules, const DiceExact *exact) {
    const DiceAnswer *mean = &exact->means[DICE_A];
    Rect rest = draw_finding(ui, rect, mean->fraction ? tr("Exact answer") : tr("Computed answer"),
                             dice_exact_finding(exact, rules, DICE_DEFAULT_MARGIN));
    if (rules->players > 2) {
        draw_answers(ui, rest, rules, exact);
        return;
    }
    if (!isnan(exact->wins[DICE_A].value)) {
        draw_shares(ui, &rest, exact->wins[DICE_A].value, exact->wins[DICE_B].value);
    }
    Message words = {0};
    if (!mean->fraction) {
        add_sentence(&words, MESSAGE("A's mean gain is %p; a chance of %.2g is unexplored.",
                                     dice_answer_message(mean, &(Message){0}), mean->unexplored));
    } else if (strlen(mean->fraction) > LONGEST_FRACTION) {
        add_sentence(&words, MESSAGE("A's mean gain is about %+.9g coins a game.", mean->value));
    } else if (strchr(mean->fraction, '/')) {
        add_sentence(&words, MESSAGE("A's mean gain is %s, or %s coins a game.", mean->fraction,
                                     dice_gain(mean->value).text));
    } else {
        add_sentence(&words, MESSAGE("A's mean gain is exactly %s.", mean->fraction));
    }
    draw_words(ui, rest, &words);
    ui_say(ui, "%s", tr_message(&words));
}

void dice_hidden_draw(Ui *ui, Rect rect, bool until_the_end, Action show) {
    Rect rest = draw_frame(ui, rect, tr("Exact answer"), NULL, 0);
    widget_button(ui, cut_bottom(&rest, 28), tr("Show it"), true, show);
    label(ui, cut_top(&rest, 18), TEXT_STYLE(TEXT_BODY - 0.5F, COLOR_INK),
          until_the_end ? tr("Hidden until the match ends.") : tr("Hidden. What is your guess?"));
}

void dice_unsolved_draw(Ui *ui, Rect rect, const Error *refusal) {
    const char *heading = refusal ? tr("No exact answer") : tr("Exact answer");
    draw_words(ui, draw_frame(ui, rect, heading, NULL, 0),
               refusal ? &refusal->message : MESSAGE("Working it out…"));
}

void dice_failure_draw(Ui *ui, Rect rect, const Error *failure) {
    Message words = failure->message;
    int line = message_take_location(&words).line;
    draw_words(ui, draw_frame(ui, rect, tr("The match stopped"), tr("Error"), COLOR_RED),
               MESSAGE("%p\n\nChange a number, or the rules.",
                       line > 0 ? MESSAGE("Line %d: %p", line, &words) : &failure->message));
}
