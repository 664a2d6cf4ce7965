/* gridtown dice. */
#include "cli/command.h"
#include "base/text.h"
#include "cli/console.h"
#include "cli/dice/report.h"
#include "cli/named_files.h"
#include "cli/options.h"
#include "dice/summary.h"
#include "output/dice_files.h"
#include "output/structogram_svg.h"
#include "platform/process.h"
#include "run/model.h"
#include "run/session.h"

enum { MAX_MARGIN = 1000000000, GAMES_UNTIL_DECIDED = 1000000000, FIRST_CHECK = 100 };

typedef struct DiceOptions {
    DiceMatchSetup setup;
    Arguments settings;
    double margin;
    int64_t threads;
    const char *stats, *shown, *structogram, *fair;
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
    {"--fair", "PARAM", OPTION_TEXT, FIELD(fair), 0, 0,
     "find the value of that param at which A's mean gain is 0"},
    {"--structogram", "F.svg", OPTION_TEXT, FIELD(structogram), 0, 0,
     "draw the rules as a Nassi-Shneiderman diagram"},
    {"--stats", "F.csv", OPTION_TEXT, FIELD(stats), 0, 0,
     "write a row of figures for each line; - is standard output"},
    {"--shown", "F.csv", OPTION_TEXT, FIELD(shown), 0, 0,
     "write the table of each variable that the rules show"},
    {"--csv-style", "en|de", OPTION_CHOICE, FIELD(csv_style), 0, 0,
     "de has semicolons and decimal commas (en)"},
    {"--threads", "N", OPTION_INTEGER, FIELD(threads), 1, DICE_MAX_THREADS,
     "play on N threads; the games stay the same (1)"},
    {"--json", NULL, OPTION_FLAG, FIELD(json), 0, 0, "print only the result, as one JSON object"},
    {0},
};

typedef struct DiceRun {
    const DiceOptions *chosen;
    DiceMatch *match;
    const DiceExact *exact; /* or NULL */
    const DiceFair *fair;   /* NULL without --fair */
    Writer *out;
    Writer *console;  /* NULL if something else takes standard output */
    Writer *stats;    /* NULL without --stats */
    int64_t reported; /* the games at the newest line */
} DiceRun;

static void write_stats(const DiceRun *run, bool header) {
    Figures figures = {0};
    dice_match_summarize(run->match, NULL, run->chosen->margin, &figures);
    (header ? report_csv_header : report_csv_row)(run->stats, &figures,
                                                  (CsvStyle)run->chosen->csv_style);
}

static void report_line(DiceRun *run) {
    const DiceTally *tally = &run->match->tally;
    if (run->console && tally->games > run->reported) {
        dice_print_line(run->match, run->console);
    }
    if (run->stats && tally->games > run->reported) {
        write_stats(run, false);
    }
    run->reported = tally->games;
}

/* --until-decided looks for a verdict after 100, 200, ... 10000, 11000, ... games. */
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
                     dice_is_decided(dice_match_finding(match, chosen->margin)));
        if (match->tally.games == line) {
            progress_clear(&progress);
            report_line(run);
        }
    }
    progress_clear(&progress);
    return ok;
}

static bool write_shown(const DiceRun *run, Error *error) {
    const char *path = run->chosen->shown;
    Writer file = {0};
    Writer *out = is_standard_output(path) ? run->out : &file;
    bool ok = out != &file || writer_open(&file, path, error);
    if (ok) {
        dice_write_shown_csv(out, run->match, run->exact, (CsvStyle)run->chosen->csv_style);
    }
    ok = ok && (out != &file || writer_close(&file, error));
    writer_discard(&file);
    return ok;
}

static ExitStatus play_and_report(DiceRun *run, Error *error) {
    const DiceOptions *chosen = run->chosen;
    if (run->console) {
        dice_print_rules(run->match->rules, run->console);
    }
    if (run->stats) {
        write_stats(run, true);
    }
    bool finished = false;
    if (!play(run, &finished, error)) {
        return STATUS_FAILED;
    }
    report_line(run);
    if ((run->stats && run->stats != run->out && !writer_close(run->stats, error)) ||
        (chosen->shown && !write_shown(run, error))) {
        return STATUS_FAILED;
    }
    if (run->console) {
        dice_print_result(run->match, run->exact, chosen->margin, run->console);
    }
    if (run->console && run->fair) {
        writer_print(run->console, "%s\n",
                     message_text(dice_fair_message(run->fair, chosen->fair, &(Message){0})));
    }
    if (chosen->json) {
        dice_write_json(run->out, run->match, run->exact, run->fair, chosen->margin);
    }
    return finished ? STATUS_DONE : STATUS_INTERRUPTED;
}

static bool fits_rules(const DiceOptions *chosen, const DiceRules *rules, Error *error) {
    const char *judging = chosen->fair            ? "--fair"
                          : chosen->until_decided ? "--until-decided"
                                                  : NULL;
    return (!judging || !rules->only_shows ||
            FAIL_AT(error, rules->file, 0,
                    "%s needs a game, but these rules have neither 'pay' nor 'win'", judging)) &&
           (!chosen->shown || rules->shown_count > 0 ||
            FAIL_AT(error, rules->file, 0, "--shown needs a line like 'show total' in the rules"));
}

/* Rules that only show are solved unasked. If they cannot be, that is only worth a note. */
static bool solve(DiceRun *run, DiceExact *exact, DiceFair *fair, Notes *notes, Error *error) {
    const DiceOptions *chosen = run->chosen;
    DiceBudget budget = {.steps = DICE_FULL_STEPS, .canceled = canceled_by_interrupt};
    if (chosen->exact || run->match->rules->only_shows) {
        if (dice_exact_solve(run->match->rules, budget, exact, error)) {
            run->exact = exact;
        } else if (chosen->exact || interrupt_requested() || error->kind == ERROR_NO_MEMORY) {
            return false;
        } else {
            notes_add(notes, NULL, 0, "there are no exact chances: %p", &error->message);
        }
    }
    run->fair = chosen->fair ? fair : NULL;
    return !chosen->fair ||
           dice_fair_find(&chosen->setup.source, chosen->fair, budget, fair, error);
}

static ExitStatus run_match(DiceMatch *match, const DiceOptions *chosen, Writer *out,
                            Error *error) {
    bool quiet = chosen->json || is_standard_output(chosen->stats) ||
                 is_standard_output(chosen->shown) || is_standard_output(chosen->structogram);
    bool has_file = chosen->stats && !is_standard_output(chosen->stats);
    Writer file = {0};
    DiceRun run = {.chosen = chosen, .match = match, .out = out, .console = quiet ? NULL : out};
    run.stats = has_file ? &file : chosen->stats ? out : NULL;
    DiceExact exact = {0};
    DiceFair fair = {0};
    Notes notes = {0};
    ExitStatus status = STATUS_FAILED;
    /* The stats open last: GMP exits if memory runs out, which would leave a temporary file. */
    if (fits_rules(chosen, match->rules, error) && interrupt_catch(error) &&
        (!chosen->structogram || structogram_write_svg(match->rules, chosen->structogram, error)) &&
        solve(&run, &exact, &fair, &notes, error) &&
        (!has_file || writer_open(&file, chosen->stats, error))) {
        status = play_and_report(&run, error);
    } else if (interrupt_requested()) {
        status = STATUS_INTERRUPTED;
    }
    /* They come last, where they are seen, and also after a mistake, which they may explain. */
    dice_match_add_notes(match, &notes);
    writer_flush(out);
    console_print_notes(&notes);
    writer_discard(&file);
    dice_exact_free(&exact);
    dice_fair_free(&fair);
    return status;
}

static bool check_outputs(const DiceOptions *chosen, const char *rules, Error *error) {
    const char *svg = chosen->structogram;
    const NamedFile files[] = {
        {FILE_READ, N_("the rules"), rules},
        {FILE_WRITTEN, "--json", chosen->json ? "-" : NULL},
        {FILE_WRITTEN, "--stats", chosen->stats},
        {FILE_WRITTEN, "--shown", chosen->shown},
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
