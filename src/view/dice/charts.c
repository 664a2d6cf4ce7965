/* The three charts: the total gain, its mean, and its spread. */
#include "base/text.h"
#include "view/dice/panels.h"
#include "view/plots/plot.h"

static const Color BAND_COLOR = 0x383d7dd8U;
static const float FOOTER_HEIGHT = 20;

/* The axis doubles as the games go on, so that a curve neither starts tiny nor keeps moving. */
static Range games_range(const DiceMatch *match) {
    int64_t end = 20;
    while (end < match->tally.games) {
        end *= 2;
    }
    return (Range){0, (double)MIN(end, match->games)};
}

static void draw_players_legend(Ui *ui, Rect rect, const DiceRules *rules) {
    FOR_EACH_PLAYER(player, rules) {
        Rect sample = dice_legend_draw(ui, &rect, dice_party_name(player));
        draw_rect(&ui->canvas, rect_inset(sample, 0, 4), dice_party_color(player));
    }
}

/* With two players, B's curve would only be A's upside down. */
void dice_gain_chart_draw(Ui *ui, Rect rect, const DiceMatch *match) {
    double scale = (double)match->rules->scale;
    DiceParty last = (DiceParty)(DICE_A + match->rival_count);
    if (match->rivals) {
        draw_players_legend(ui, cut_bottom(&rect, FOOTER_HEIGHT), match->rules);
    }
    Range range = {-5 * scale, 5 * scale};
    for (DiceParty player = DICE_A; player <= last; player++) {
        const Series *gains = dice_match_gains(match, player);
        range = plot_range(gains->points, gains->count, range);
    }
    Plot plot =
        plot_begin(ui, rect,
                   (PlotAxes){.title = match->rivals ? tr("Total gains") : tr("Total gain of A"),
                              .x_unit = tr("game"),
                              .y_unit = tr("coins"),
                              .x = games_range(match),
                              .y = {range.low / scale, range.high / scale},
                              .whole_y = true});
    plot.y = (Range){plot.y.low * scale, plot.y.high * scale};
    for (DiceParty player = DICE_A; player <= last; player++) {
        const Series *gains = dice_match_gains(match, player);
        plot_curve(&plot, gains->points, gains->count, dice_party_color(player));
    }
}

static DiceTrendPoint newest_point(const DiceMatch *match) {
    DiceVerdict verdict = dice_match_verdict(match, DICE_DEFAULT_MARGIN);
    return (DiceTrendPoint){match->tally.games, verdict.mean, verdict.low, verdict.high};
}

/* The axis narrows with the interval. It includes the exact mean, and 0 unless that is far away. */
static Range mean_range(const DiceMatch *match, DiceTrendPoint now, double exact) {
    double middle = now.games ? now.mean : 0;
    double reach = MAX(1, MAX(fabs((double)match->tally.histogram.least),
                              fabs((double)match->tally.histogram.most)));
    reach /= (double)match->rules->scale;
    reach = !(now.high > now.low) ? reach : MIN(reach, 1.5 * (now.high - now.low));
    Range range = {fmin(middle - reach, exact), fmax(middle + reach, exact)};
    return fabs(middle) > 3 * reach ? range : (Range){MIN(range.low, 0), MAX(range.high, 0)};
}

static void draw_band(const Plot *plot, DiceTrendPoint from, DiceTrendPoint to) {
    if (isnan(from.low) || isnan(to.low)) {
        return;
    }
    Vec tops[] = {plot_point(plot, (double)from.games, from.high),
                  plot_point(plot, (double)to.games, to.high)};
    Vec bottoms[] = {plot_point(plot, (double)from.games, from.low),
                     plot_point(plot, (double)to.games, to.low)};
    /* In strips of a pixel, which leave no seam between two parts of the band. */
    int strips = (int)ceilf((tops[1].x - tops[0].x) * plot->canvas.scale);
    for (int i = 0; i < strips; i++) {
        Vec top = vec_between(tops[0], tops[1], (float)i / (float)strips);
        Vec end = vec_between(bottoms[0], bottoms[1], (float)(i + 1) / (float)strips);
        draw_rect(&plot->canvas, (Rect){top.x, top.y, end.x - top.x, end.y - top.y}, BAND_COLOR);
    }
}

static void draw_dashes(const Canvas *canvas, Vec from, float length) {
    for (int dash = 0; dash * 10 + 6 <= (int)length; dash++) {
        draw_rect(canvas, (Rect){from.x + 10 * (float)dash, from.y - 1, 6, 2}, COLOR_GREEN);
    }
}

static void draw_mean_legend(Ui *ui, Rect rect, const DiceExact *exact) {
    char text[64];
    draw_rect(&ui->canvas, rect_inset(dice_legend_draw(ui, &rect, tr("So far")), 0, 4),
              COLOR_PLAYER_A);
    text_format(text, sizeof text, tr("%d%% interval"), DICE_CONFIDENCE_PERCENT);
    draw_rect(&ui->canvas, dice_legend_draw(ui, &rect, text), BAND_COLOR);
    if (exact) {
        Rect sample = dice_legend_draw(
            ui, &rect, exact->means[DICE_A].fraction ? tr("Exact") : tr("Computed"));
        draw_dashes(&ui->canvas, (Vec){sample.x, rect_center(sample).y}, sample.w);
    }
}

/* Side by side, each player's mean so far within its interval. */
static void draw_all_means(Ui *ui, Rect rect, const DiceMatch *match, const DiceExact *exact) {
    DiceVerdict verdicts[DICE_PARTIES];
    Range range = {0, 0};
    FOR_EACH_PLAYER(player, match->rules) {
        DiceVerdict verdict = dice_player_verdict(match, player, DICE_DEFAULT_MARGIN);
        double mean = exact ? exact->means[player].value : NAN;
        range.low = fmin(fmin(range.low, verdict.low), fmin(verdict.mean, mean));
        range.high = fmax(fmax(range.high, verdict.high), fmax(verdict.mean, mean));
        verdicts[player] = verdict;
    }
    Plot plot = plot_begin(ui, rect,
                           (PlotAxes){.title = tr("Mean gains"),
                                      .y_unit = tr("coins a game"),
                                      .x = {0.5, match->rules->players + 0.5},
                                      .y = range});
    FOR_EACH_PLAYER(player, match->rules) {
        const DiceVerdict *verdict = &verdicts[player];
        Color color = dice_party_color(player);
        Vec foot = plot_point(&plot, player, plot.y.low);
        label(ui, rect_around((Vec){foot.x, foot.y + 12}, 30, 14),
              TEXT_STYLE(TEXT_SMALL, color, .bold = true, .align = ALIGN_CENTER),
              dice_party_name(player));
        if (verdict->has_interval) {
            float top = plot_point(&plot, 0, verdict->high).y;
            float height = plot_point(&plot, 0, verdict->low).y - top;
            draw_rounded(&plot.canvas, (Rect){foot.x - 11, top, 22, height}, 3,
                         color_fade(color, 0.25F));
        }
        if (match->tally.games > 0) {
            draw_rounded(&plot.canvas, rect_around(plot_point(&plot, player, verdict->mean), 22, 3),
                         1, color);
        }
        if (exact) {
            Vec mean = plot_point(&plot, player, exact->means[player].value);
            draw_dashes(&plot.canvas, (Vec){mean.x - 23, mean.y}, 46);
        }
    }
}

void dice_mean_chart_draw(Ui *ui, Rect rect, const DiceMatch *match, const DiceExact *exact) {
    draw_mean_legend(ui, cut_bottom(&rect, FOOTER_HEIGHT), exact);
    if (match->rivals) {
        draw_all_means(ui, rect, match, exact);
        return;
    }
    DiceTrendPoint now = newest_point(match);
    Plot plot = plot_begin(
        ui, rect,
        (PlotAxes){.title = tr("Mean gain of A"),
                   .x_unit = tr("game"),
                   .y_unit = tr("coins a game"),
                   .x = games_range(match),
                   .y = mean_range(match, now, exact ? exact->means[DICE_A].value : NAN)});
    SeriesPoint means[DICE_TREND_CAPACITY + 1];
    int count = match->trend_count;
    for (int i = 0; i < count; i++) {
        draw_band(&plot, match->trend[i], i + 1 < count ? match->trend[i + 1] : now);
        means[i] = (SeriesPoint){(double)match->trend[i].games, match->trend[i].mean};
    }
    means[count] = (SeriesPoint){(double)now.games, now.mean};
    if (exact) {
        draw_dashes(&plot.canvas, plot_point(&plot, 0, exact->means[DICE_A].value), plot.room.w);
    }
    /* The first games swing widely, and would only be a smear on the axis. */
    int first = 0;
    while (first < count && means[first].x < plot.x.high / 200) {
        first++;
    }
    plot_curve(&plot, means + first, (size_t)(count - first) + 1, COLOR_PLAYER_A);
}

/* A bar stands centered on the gains that it holds. */
static Range bar_range(const DiceHistogram *histogram, int bin, double scale) {
    double start = (double)dice_histogram_start(histogram, bin) - 0.5;
    return (Range){start / scale, (start + ldexp(1, histogram->shift)) / scale};
}

static const DiceHistogram *histogram_of(const DiceMatch *match, DiceParty player) {
    return player == DICE_A ? &match->tally.histogram
                            : &match->rivals[player - DICE_B].tally.histogram;
}

/* With three or more players, their bars for one gain stand side by side. */
static void draw_spread(const Plot *plot, const DiceMatch *match, DiceParty player) {
    const DiceHistogram *histogram = histogram_of(match, player);
    float bars = (float)(1 + match->rival_count);
    for (int bin = 0; bin < histogram->bins; bin++) {
        Range bar = bar_range(histogram, bin, (double)match->rules->scale);
        double share = (double)histogram->counts[bin] / (double)MAX(match->tally.games, 1);
        Vec top = plot_point(plot, bar.low, 100 * share);
        Vec end = plot_point(plot, bar.high, 0);
        /* A rare payout can decide a game, so no bar is too low to see. */
        float height = histogram->counts[bin] ? MAX(end.y - top.y, 2) : 0;
        float width = MAX((end.x - top.x) * 0.8F / bars, 3);
        float left = (top.x + end.x) / 2 + ((float)(player - DICE_A) - bars / 2) * width;
        DiceParty winner = bar.low > 0 ? DICE_A : bar.high < 0 ? DICE_B : DICE_POT;
        draw_rect(&plot->canvas, (Rect){left, end.y - height, width, height},
                  dice_party_color(match->rivals ? player : winner));
    }
}

void dice_spread_chart_draw(Ui *ui, Rect rect, const DiceMatch *match) {
    const DiceTally *tally = &match->tally;
    double scale = (double)match->rules->scale;
    DiceParty last = (DiceParty)(DICE_A + match->rival_count);
    Rect footer = cut_bottom(&rect, FOOTER_HEIGHT);
    if (match->rivals) {
        draw_players_legend(ui, footer, match->rules);
    } else if (tally->games > 1) {
        label_format(ui, footer, TEXT_STYLE(TEXT_SMALL, COLOR_FAINT),
                     tr("Standard deviation: %s. Throws a game: %.3g."),
                     dice_amount(dice_tally_deviation(tally) / scale).text,
                     (double)tally->throws / (double)tally->games);
    }
    double percent = 100 / (double)MAX(tally->games, 1);
    Range gains = {-1.5, 1.5};
    double tallest = 10;
    for (DiceParty player = DICE_A; player <= last; player++) {
        const DiceHistogram *histogram = histogram_of(match, player);
        for (int bin = 0; bin < histogram->bins; bin++) {
            Range bar = bar_range(histogram, bin, scale);
            gains = (Range){MIN(gains.low, bar.low), MAX(gains.high, bar.high)};
            tallest = MAX(tallest, (double)histogram->counts[bin] * percent);
        }
    }
    double margin = (gains.high - gains.low) * 0.12; /* keeps the bars clear of the axis's unit */
    Plot plot = plot_begin(
        ui, rect,
        (PlotAxes){.title = match->rivals ? tr("Gains in one game") : tr("Gain of A in one game"),
                   .x_unit = tr("coins"),
                   .y_unit = tr("% of games"),
                   .x = {gains.low - margin / 3, gains.high + margin},
                   .y = {0, MIN(tallest, 100)}});
    for (DiceParty player = DICE_A; player <= last; player++) {
        draw_spread(&plot, match, player);
    }
}
