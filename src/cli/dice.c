/* gridtown dice. In this file `exact` is NULL without --exact. */
#include "base/text.h"
#include "cli/command.h"
#include "cli/console.h"
#include "cli/options.h"
#include "dice/exact.h"
#include "dice/match.h"
#include "output/report.h"
#include "output/structogram_svg.h"
#include "platform/process.h"
#include "run/model.h"
#include "run/session.h"

#include <inttypes.h>
#include <string.h>

enum { MAX_MARGIN = 1000000000, GAMES_UNTIL_DECIDED = 1000000000, FIRST_CHECK = 100 };

typedef struct DiceOptions {
    DiceMatchSetup setup;
    Arguments settings;
    double margin;
    int64_t threads;
    const char *stats, *structogram;
    int csv_style;
    bool json, exact, until_decided;
} DiceOptions;

#define FIELD(name) offsetof(DiceOptions, name)

static const Option options[] = {
    {"--games", "N", OPTION_INTEGER, FIELD(setup.games), 1, DICE_MAX_GAMES,
     "how many games to play (1000)"},
    {"--every", "K", OPTION_INTEGER, FIELD(setup.every), 1, DICE_MAX_GAMES,
     "print a line after every K-th game (a twentieth of N)"},
    {"--seed", "S", OPTION_INTEGER, FIELD(setup.seed), 0, INT64_MAX,
     "the same seed gives the same games (1)"},
    {"--set", "KEY=VALUE", OPTION_PAIRS, FIELD(settings), 0, 0,
     "change a param of the rules; repeatable"},
    {"--margin", "M", OPTION_DECIMAL, FIELD(margin), 0, MAX_MARGIN,
     "coins a game that still count as fair (0.01)"},
    {"--until-decided", NULL, OPTION_FLAG, FIELD(until_decided), 0, 0,
     "stop at the first verdict, or after N games (a billion)"},
    {"--exact", NULL, OPTION_FLAG, FIELD(exact), 0, 0,
     "also compute the mean gain and the chances to win"},
    {"--structogram", "F.svg", OPTION_TEXT, FIELD(structogram), 0, 0,
     "draw the rules as a Nassi-Shneiderman diagram"},
    {"--stats", "F.csv", OPTION_TEXT, FIELD(stats), 0, 0,
     "write a row of figures for each line; - is standard output"},
    {"--csv-style", "en|de", OPTION_CHOICE, FIELD(csv_style), 0, 0,
     "de has semicolons and decimal commas (en)"},
    {"--threads", "N", OPTION_INTEGER, FIELD(threads), 1, DICE_MAX_THREADS,
     "play on N threads; the games stay the same (1)"},
    {"--json", NULL, OPTION_FLAG, FIELD(json), 0, 0, "print only the result, as one JSON object"},
    {0},
};

static void print_rules(const DiceRules *rules, Writer *out) {
    writer_print(out, "%s\n", rules->title.text);
    for (size_t i = 0; i < rules->texts.count; i++) {
        writer_print(out, "  %s\n", rules->texts.items[i].text);
    }
    writer_print(out, "\n%12s %12s %12s\n", "Game", "Gain of A", "Gain of B");
}

static void print_games(const DiceTally *tally, Writer *out) {
    static const char *const names[] = {"neither", "A", "B"};
    double games = (double)tally->games;
    writer_print(out, "Games won:");
    for (int i = DICE_A; i <= DICE_CAMPS; i++) {
        int64_t wins = tally->wins[i % DICE_CAMPS];
        writer_print(out, " %s %" PRId64 " (%.1f%%)%s", names[i % DICE_CAMPS], wins,
                     100 * (double)wins / games, i < DICE_CAMPS ? "," : ".\n");
    }
    writer_print(out, "Throws in a game: %.4g on average, %" PRId64 " at most.\n",
                 (double)tally->throws / games, tally->most_throws);
    writer_print(out, "A's gain in a game: from %" PRId64 " to %" PRId64, tally->histogram.least,
                 tally->histogram.most);
    if (tally->games > 1) {
        writer_print(out, ", with a standard deviation of %.4g", dice_tally_deviation(tally));
    }
    writer_print(out, ".\nA's mean gain was %+.4g coins a game.\n", dice_tally_mean(tally));
}

static void print_interval(const DiceVerdict *verdict, DiceRange bounds, Writer *out) {
    if (!verdict->has_interval) {
        writer_print(out, "No interval yet: too few games for payouts of this size.\n");
    } else {
        writer_print(out, "In the long run it lies between %+.4g and %+.4g (%d%% confidence).\n",
                     verdict->low, verdict->high, DICE_CONFIDENCE_PERCENT);
    }
    if (verdict->approximate) {
        writer_print(out, "This is approximate: no bounds on the payouts were found in the rules, "
                          "so a rare large one may be missing.\n");
    } else {
        writer_print(out, "That allows for any gain from %.0f to %.0f, which the rules imply.\n",
                     bounds.low + 0, bounds.high + 0);
    }
}

static void print_uncertainty(const DiceAnswer *answer, Writer *out) {
    if (!answer->fraction && !isnan(answer->value)) {
        writer_print(out, "    approximate: a probability of %.2g was left unexplored",
                     answer->unexplored);
        if (isfinite(answer->error)) {
            /* A little more, so that rounding it to two digits cannot make it smaller. */
            writer_print(out, "; the error is below %.2g\n", answer->error * 1.06);
        } else {
            writer_print(out, ", with payouts of any size\n");
        }
    }
}

static void print_exact(const DiceExact *exact, Writer *out) {
    static const char *const events[] = {"neither wins", "A wins", "B wins"};
    writer_print(out, "\n%s, from %" PRId64 " state%s:\n",
                 exact->means[DICE_A].fraction ? "The exact answer" : "The computed answer",
                 exact->states, exact->states == 1 ? "" : "s");
    writer_print(out, "  A's mean gain: %s\n",
                 message_text(dice_answer_message(&exact->means[DICE_A], &(Message){0})));
    print_uncertainty(&exact->means[DICE_A], out);
    for (int i = DICE_A; i <= DICE_CAMPS; i++) {
        writer_print(
            out, "  Chance that %s: %s\n", events[i % DICE_CAMPS],
            message_text(dice_answer_message(&exact->wins[i % DICE_CAMPS], &(Message){0})));
    }
    print_uncertainty(&exact->wins[DICE_A], out);
    writer_print(out, "\n");
}

static DiceRuling exact_ruling(const DiceExact *exact, double margin) {
    return exact ? dice_exact_ruling(exact, margin) : DICE_UNDECIDED;
}

static void print_verdict(const DiceMatch *match, const DiceExact *exact, double margin,
                          Writer *out) {
    DiceVerdict verdict = dice_match_verdict(match, margin);
    writer_print(out, "\n");
    if (match->tally.games > 0) {
        print_games(&match->tally, out);
    }
    if (match->rules->win_pays_one) {
        writer_print(out, "No coin moves in this game, so a win counts as 1 coin.\n");
    }
    print_interval(&verdict, match->bounds.sure, out);
    if (exact) {
        print_exact(exact, out);
    }
    if (range_magnitude(match->bounds.sure) == 0 && match->tally.games > 0) {
        writer_print(out, "Verdict: fair, but only because nobody ever gains anything.\n");
        return;
    }
    bool overruled = exact_ruling(exact, margin) != DICE_UNDECIDED;
    DiceRuling ruling = overruled ? exact_ruling(exact, margin) : verdict.ruling;
    writer_print(out, "Verdict: %s", dice_ruling_name(ruling));
    if (ruling == DICE_FAIR && !(overruled && exact->means[DICE_A].fraction)) {
        writer_print(out, ", to within %g coins a game", margin);
    }
    if (overruled) {
        writer_print(out, ", by the %s answer",
                     exact->means[DICE_A].fraction ? "exact" : "computed");
    }
    writer_print(out, ".%s\n", ruling == DICE_UNDECIDED ? " Play more games to tell." : "");
}

static void add_exact(Figures *figures, const DiceExact *exact, double margin) {
    DiceRuling ruling = dice_exact_ruling(exact, margin);
    for (size_t i = 0; ruling != DICE_UNDECIDED && i < figures->count; i++) {
        Figure *figure = &figures->items[i];
        if (strcmp(figure->name, "verdict") == 0) {
            text_format(figure->text, sizeof figure->text, "%s", dice_ruling_name(ruling));
        } else if (strcmp(figure->name, "verdict_basis") == 0) {
            text_format(figure->text, sizeof figure->text, "%s",
                        exact->means[DICE_A].fraction ? "exact" : "computed");
        }
    }
    figures_integer(figures, "states", exact->states);
    figures_number(figures, "computed_mean", exact->means[DICE_A].value);
    figures_number(figures, "computed_mean_error", exact->means[DICE_A].error);
    figures_number(figures, "unexplored", exact->means[DICE_A].unexplored);
    figures_number(figures, "computed_win_a", exact->wins[DICE_A].value);
    figures_number(figures, "computed_win_b", exact->wins[DICE_B].value);
    figures_number(figures, "computed_win_error", exact->wins[DICE_A].error);
    figures_long_text(figures, "exact_mean", exact->means[DICE_A].fraction);
    figures_long_text(figures, "exact_win_a", exact->wins[DICE_A].fraction);
    figures_long_text(figures, "exact_win_b", exact->wins[DICE_B].fraction);
}

static void print_json(const DiceMatch *match, const DiceExact *exact, double margin, Writer *out) {
    Figures figures = {0};
    dice_match_summarize(match, margin, &figures);
    if (exact) {
        add_exact(&figures, exact, margin);
    }
    Notes notes = {0};
    dice_match_add_notes(match, &notes);
    report_json(out, &figures, &notes);
}

typedef struct DiceRun {
    const DiceOptions *chosen;
    DiceMatch *match;
    Writer *out;
    Writer *console;  /* NULL if something else takes standard output */
    Writer *stats;    /* NULL without --stats */
    int64_t reported; /* the games at the newest line */
} DiceRun;

static void write_stats(const DiceRun *run, bool header) {
    Figures figures = {0};
    dice_match_summarize(run->match, run->chosen->margin, &figures);
    (header ? report_csv_header : report_csv_row)(run->stats, &figures,
                                                  (CsvStyle)run->chosen->csv_style);
}

static void report_line(DiceRun *run) {
    const DiceTally *tally = &run->match->tally;
    if (run->console && tally->games > run->reported) {
        writer_print(run->console, "%12" PRId64 " %12" PRId64 " %12" PRId64 "\n", tally->games,
                     tally->gain, -tally->gain);
    }
    if (run->stats && tally->games > run->reported) {
        write_stats(run, false);
    }
    run->reported = tally->games;
}

/* --until-decided checks for a verdict after 100, 200, ... 1000, 1100, ... 10000, 11000, ... games.
 */
static int64_t step_between_checks(int64_t games) {
    int64_t step = FIRST_CHECK;
    while (games / step >= FIRST_CHECK) {
        step *= 10;
    }
    return step;
}

/* --until-decided has no known end to take a twentieth of, so by default it prints a line at
 * each round number. */
static int64_t step_between_lines(const DiceRun *run) {
    const DiceMatch *match = run->match;
    if (!run->chosen->until_decided || run->chosen->setup.every) {
        return match->every;
    }
    return match->tally.games < 1000 ? FIRST_CHECK : 10 * step_between_checks(match->tally.games);
}

/* Leaves `*finished` false after Ctrl+C. */
static bool play(DiceRun *run, bool *finished, Error *error) {
    const DiceOptions *chosen = run->chosen;
    DiceMatch *match = run->match;
    Progress progress = progress_start(N_("games"), chosen->until_decided ? 0 : match->games);
    int64_t flushed = -DICE_BLOCK_GAMES;
    bool ok = true;
    while (ok && !*finished && !interrupt_requested()) {
        int64_t played = match->tally.games;
        int64_t lines = run->console || run->stats ? step_between_lines(run) : INT64_MAX;
        int64_t checks = chosen->until_decided ? step_between_checks(played) : INT64_MAX;
        int64_t line = played - played % lines + lines;
        int64_t check = played - played % checks + checks;
        /* Often enough to feel prompt, and rarely enough to cost nothing. */
        if (match->tally.throws + match->game.throws - flushed >= DICE_BLOCK_GAMES) {
            flushed = match->tally.throws;
            writer_flush(run->out);
            progress_update(&progress, played);
        }
        ok = writer_check(run->out, error) && (!run->stats || writer_check(run->stats, error)) &&
             dice_match_play(match, MIN(line, check), (int)chosen->threads, error);
        *finished = dice_match_finished(match) ||
                    (match->tally.games == check &&
                     dice_match_verdict(match, chosen->margin).ruling != DICE_UNDECIDED);
        if (match->tally.games == line) {
            progress_clear(&progress);
            report_line(run);
        }
    }
    progress_clear(&progress);
    return ok;
}

static ExitStatus play_and_report(DiceRun *run, const DiceExact *exact, Error *error) {
    const DiceOptions *chosen = run->chosen;
    if (run->console) {
        print_rules(run->match->rules, run->console);
    }
    if (run->stats) {
        write_stats(run, true);
    }
    bool finished = false;
    if (!play(run, &finished, error)) {
        return STATUS_FAILED;
    }
    report_line(run);
    if (run->stats && run->stats != run->out && !writer_close(run->stats, error)) {
        return STATUS_FAILED;
    }
    if (run->console) {
        print_verdict(run->match, exact, chosen->margin, run->console);
    }
    if (chosen->json) {
        print_json(run->match, exact, chosen->margin, run->out);
    }
    return finished ? STATUS_DONE : STATUS_INTERRUPTED;
}

static bool is_interrupted(void *context) {
    (void)context;
    return interrupt_requested();
}

static ExitStatus run_match(DiceMatch *match, const DiceOptions *chosen, Writer *out,
                            Error *error) {
    bool quiet = chosen->json || is_standard_output(chosen->stats) ||
                 is_standard_output(chosen->structogram);
    bool has_file = chosen->stats && !is_standard_output(chosen->stats);
    Writer file = {0};
    DiceRun run = {.chosen = chosen, .match = match, .out = out, .console = quiet ? NULL : out};
    run.stats = has_file ? &file : chosen->stats ? out : NULL;
    DiceBudget budget = {.steps = DICE_FULL_STEPS, .canceled = is_interrupted};
    DiceExact exact = {0};
    ExitStatus status = STATUS_FAILED;
    /* The stats open last: GMP exits if memory runs out, which would leave a temporary file. */
    if (interrupt_catch(error) &&
        (!chosen->structogram || structogram_write_svg(match->rules, chosen->structogram, error)) &&
        (!chosen->exact || dice_exact_solve(match->rules, budget, &exact, error)) &&
        (!has_file || writer_open(&file, chosen->stats, error))) {
        status = play_and_report(&run, chosen->exact ? &exact : NULL, error);
    } else if (interrupt_requested()) {
        status = STATUS_INTERRUPTED;
    }
    /* They come last, where they are seen, and also after a mistake, which they may explain. */
    Notes notes = {0};
    dice_match_add_notes(match, &notes);
    writer_flush(out);
    console_print_notes(&notes);
    writer_discard(&file);
    dice_exact_free(&exact);
    return status;
}

static bool check_outputs(const DiceOptions *chosen, const char *rules, Error *error) {
    const char *svg = chosen->structogram;
    const NamedFile files[] = {
        {FILE_READ, N_("the rules"), rules},
        {FILE_WRITTEN, "--json", chosen->json ? "-" : NULL},
        {FILE_WRITTEN, "--stats", chosen->stats},
        {FILE_WRITTEN, "--structogram", svg},
    };
    return named_files_check(files, COUNT_OF(files), NULL, NULL, error) &&
           (!svg || is_standard_output(svg) || text_ends_with(svg, ".svg") ||
            FAIL(error, "--structogram writes SVG; end '%s' with .svg", svg));
}

static ExitStatus run_dice(char **arguments, Writer *out, Error *error) {
    DiceOptions chosen = {.setup.seed = DEFAULT_SEED, .margin = DICE_DEFAULT_MARGIN, .threads = 1};
    const char *name = "potluck";
    ExitStatus status = STATUS_USAGE;
    if (options_parse(options, arguments, &chosen, &name, 1, error) &&
        check_outputs(&chosen, name, error)) {
        char *text = bundle_load(name, ".dice", error);
        chosen.setup.source = (DiceSource){.file = name,
                                           .text = text,
                                           .settings = chosen.settings.items,
                                           .setting_count = chosen.settings.count};
        if (chosen.until_decided && !chosen.setup.games) {
            chosen.setup.games = GAMES_UNTIL_DECIDED;
        }
        DiceMatch *match = text ? dice_match_create(&chosen.setup, error) : NULL;
        status = match ? run_match(match, &chosen, out, error) : STATUS_FAILED;
        dice_match_destroy(match);
        free(text);
    }
    ARRAY_FREE(&chosen.settings);
    return status;
}

const CliCommand dice_command = {"dice", "[RULES]",
                                 "Plays a dice game many times, and says whether it is fair.",
                                 options, run_dice};
