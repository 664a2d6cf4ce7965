#include "output/dice_files.h"

#include "base/text.h"
#include "dice/shown.h"
#include "dice/summary.h"

static void add_row(Figures *figures, const DiceRows *rows, const DiceRow *row) {
    static const char *const names[DICE_CHANCES][3] = {
        {"share", "chance", "exact_chance"},
        {"share_at_least", "chance_at_least", "exact_at_least"},
        {"share_at_most", "chance_at_most", "exact_at_most"}};
    dice_figures_amount(figures, "value", row->first, rows->scale);
    dice_figures_amount(figures, "up_to", row->last, rows->scale);
    figures_integer(figures, "games", row->times);
    for (int which = 0; which < DICE_CHANCES; which++) {
        figures_number(figures, names[which][0], row->shares[which]);
        figures_number(figures, names[which][1], row->chances[which]);
        figures_long_text(figures, names[which][2], row->fractions[which]);
    }
}

void dice_write_shown_csv(Writer *out, const DiceMatch *match, const DiceExact *exact,
                          CsvStyle style) {
    Figures figures = {0};
    figures_text(&figures, "variable", "");
    add_row(&figures, &(DiceRows){.scale = 1}, &(DiceRow){0});
    report_csv_header(out, &figures, style);
    for (int i = 0; i < match->rules->shown_count; i++) {
        DiceRows rows = dice_rows_begin(match, i, exact, DICE_ALL_ROWS);
        for (DiceRow row; dice_rows_next(&rows, &row);) {
            figures.count = 0;
            figures_long_text(&figures, "variable", rows.name);
            add_row(&figures, &rows, &row);
            report_csv_row(out, &figures, style);
        }
    }
}

static void write_players(Json *json, const DiceMatch *match, const DiceExact *exact,
                          double margin) {
    json_open(json, "players", '[');
    FOR_EACH_PLAYER(player, match->rules) {
        DiceVerdict verdict = dice_player_verdict(match, player, margin);
        Figures figures = {0};
        figures_text(&figures, "name", dice_party_name(player));
        dice_figures_amount(&figures, "gain", dice_match_tally(match, player).gain,
                            match->rules->scale);
        figures_integer(&figures, "wins", dice_match_wins(match, player));
        figures_number(&figures, "mean", verdict.mean);
        figures_range(&figures, "interval", verdict.low, verdict.high);
        figures_long_text(&figures, "exact_mean", exact ? exact->means[player].fraction : NULL);
        figures_long_text(&figures, "exact_win", exact ? exact->wins[player].fraction : NULL);
        figures_number(&figures, "computed_mean", exact ? exact->means[player].value : NAN);
        figures_number(&figures, "computed_win", exact ? exact->wins[player].value : NAN);
        json_open(json, NULL, '{');
        json_figures(json, &figures);
        json_close(json, '}');
    }
    json_close(json, ']');
}

/* Its fraction or, for want of one, its decimal; as text either way. */
static void write_answer(Json *json, const char *key, const DiceAnswer *answer, int digits) {
    char decimal[32];
    text_format(decimal, sizeof decimal, "%.*g", digits, answer->value);
    json_text(json, key, answer->fraction || isnan(answer->value) ? answer->fraction : decimal);
}

static void write_shown(Json *json, const DiceMatch *match, const DiceExact *exact) {
    json_open(json, "shown", '{');
    for (int i = 0; i < match->rules->shown_count; i++) {
        const Variable *variable = &match->rules->variables.items[match->rules->shown[i]];
        json_open(json, variable->name.text, '{');
        for (size_t j = 0; j < exact->shown[i].chances.count; j++) {
            const DiceOdds *chance = &exact->shown[i].chances.items[j];
            write_answer(json, amount_text(chance->value, variable->scale), &chance->exactly, 12);
        }
        json_close(json, '}');
    }
    json_close(json, '}');
}

static void write_distribution(Json *json, DiceRows rows) {
    const DiceTally *tally = &rows.counts->tally;
    json_open(json, NULL, '{');
    json_text(json, "name", rows.name);
    json_decimal(json, "mean", dice_tally_mean(tally) / (double)rows.scale);
    json_decimal(json, "deviation", dice_tally_deviation(tally) / (double)rows.scale);
    json_text(json, "exact_mean", rows.exact ? rows.exact->mean.fraction : NULL);
    json_decimal(json, "computed_mean", rows.exact ? rows.exact->mean.value : NAN);
    json_decimal(json, "computed_deviation", rows.exact ? rows.exact->deviation : NAN);
    json_decimal(json, "unlisted", rows.exact ? rows.exact->unlisted : NAN);
    json_open(json, "rows", '[');
    Figures figures = {0};
    for (DiceRow row; dice_rows_next(&rows, &row); figures.count = 0) {
        add_row(&figures, &rows, &row);
        json_open(json, NULL, '{');
        json_figures(json, &figures);
        json_close(json, '}');
    }
    json_close(json, ']');
    json_close(json, '}');
}

void dice_write_json(Writer *out, const DiceMatch *match, const DiceExact *exact,
                     const DiceFair *fair, double margin) {
    Json json = {.out = out};
    Figures figures = {0};
    Notes notes = {0};
    dice_match_summarize(match, exact, margin, &figures);
    dice_match_add_notes(match, &notes);
    json_open(&json, NULL, '{');
    json_figures(&json, &figures);
    json_notes(&json, &notes);
    if (fair) {
        bool jumps = fair->kind == FAIR_BETWEEN;
        write_answer(&json, "fair_value", &fair->answer, 6);
        json_decimal(&json, "computed_fair_value", fair->answer.value);
        json_range(&json, "fair_between", jumps ? fair->low : NAN, fair->high);
    }
    write_players(&json, match, exact, margin);
    if (exact) {
        write_shown(&json, match, exact);
    }
    if (match->rules->shown_count > 0) {
        json_open(&json, "distributions", '[');
        for (int i = 0; i < match->rules->shown_count; i++) {
            write_distribution(&json, dice_rows_begin(match, i, exact, DICE_ALL_ROWS));
        }
        json_close(&json, ']');
    }
    json_close(&json, '}');
}
