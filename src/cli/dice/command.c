/* gridtown dice */
#include "cli/command.h"
#include "base/text.h"
#include "cli/console.h"
#include "cli/dice/report.h"
#include "cli/named_files.h"
#include "output/report.h"
#include "output/structogram_svg.h"
#include "platform/process.h"
#include "run/load.h"
#include "run/setup.h"

enum { LARGEST_MARGIN = 1000000000, GAMES_UNTIL_DECIDED = 1000000000, FIRST_LOOK = 100 };

typedef struct DiceOptions {
    DiceMatchSetup setup;
    Arguments settings;
    double margin;
    int64_t threads;
    const char *stats, *structogram;
    int csv_style;
    bool json, exact, until_decided;
} DiceOptions;

static const Option options[] = {
    {"--games", "N", OPTION_INTEGER, offsetof(DiceOptions, setup.games), 1, DICE_MAX_GAMES,
     "how many games to play (1000)"},
    {"--every", "K", OPTION_INTEGER, offsetof(DiceOptions, setup.every), 1, DICE_MAX_GAMES,
     "print a line after every K-th game (a twentieth of N)"},
    {"--seed", "S", OPTION_INTEGER, offsetof(DiceOptions, setup.seed), 0, INT64_MAX,
     "the same seed gives the same games (1)"},
    {"--set", "KEY=VALUE", OPTION_PAIRS, offsetof(DiceOptions, settings), 0, 0,
     "change a param of the rules; repeatable"},
    {"--margin", "M", OPTION_DECIMAL, offsetof(DiceOptions, margin), 0, LARGEST_MARGIN,
     "coins a game that still count as fair (0.01)"},
    {"--until-decided", NULL, OPTION_FLAG, offsetof(DiceOptions, until_decided), 0, 0,
     "stop at the first verdict, or after N games (a billion)"},
    {"--exact", NULL, OPTION_FLAG, offsetof(DiceOptions, exact), 0, 0,
     "also compute the mean gain and the chances to win"},
    {"--structogram", "F.svg", OPTION_TEXT, offsetof(DiceOptions, structogram), 0, 0,
     "draw the rules as a Nassi-Shneiderman diagram"},
    {"--stats", "F.csv", OPTION_TEXT, offsetof(DiceOptions, stats), 0, 0,
     "write a row of figures for each line; - is standard output"},
    {"--csv-style", "en|de", OPTION_CHOICE, offsetof(DiceOptions, csv_style), 0, 0,
     "de has semicolons and decimal commas (en)"},
    {"--threads", "N", OPTION_INTEGER, offsetof(DiceOptions, threads), 1, DICE_MAX_THREADS,
     "play on N threads; the games stay the same (1)"},
    {"--json", NULL, OPTION_FLAG, offsetof(DiceOptions, json), 0, 0,
     "print only the result, as one JSON object"},
    {0},
};

typedef struct Sitting {
    const DiceOptions *chosen;
    DiceMatch *match;
    Writer *out;
    Writer *console;  /* NULL if something else takes standard output */
    Writer *stats;    /* NULL without --stats */
    int64_t reported; /* the games at the newest line */
} Sitting;

static void write_stats(const Sitting *sitting, bool header) {
    Figures figures = {0};
    dice_match_summarize(sitting->match, sitting->chosen->margin, &figures);
    (header ? report_csv_header : report_csv_row)(sitting->stats, &figures,
                                                  (CsvStyle)sitting->chosen->csv_style);
}

static void report_line(Sitting *sitting) {
    const DiceTally *tally = &sitting->match->tally;
    if (sitting->console && tally->games > sitting->reported) {
        dice_report_line((DiceLine){tally->games, tally->gain, -tally->gain}, sitting->console);
    }
    if (sitting->stats && tally->games > sitting->reported) {
        write_stats(sitting, false);
    }
    sitting->reported = tally->games;
}

/* --until-decided looks after 100, 200, ... 1000, 1100, ... 10000, 11000, ... games. */
static int64_t step_between_looks(int64_t games) {
    int64_t step = FIRST_LOOK;
    while (games / step >= FIRST_LOOK) {
        step *= 10;
    }
    return step;
}

/* Without --every, --until-decided cannot know a twentieth, and has a line at each round number. */
static int64_t step_between_lines(const Sitting *sitting) {
    const DiceMatch *match = sitting->match;
    if (!sitting->chosen->until_decided || sitting->chosen->setup.every) {
        return match->every;
    }
    return match->tally.games < 1000 ? FIRST_LOOK : 10 * step_between_looks(match->tally.games);
}

/* Leaves `*finished` false after Ctrl+C. */
static bool play(Sitting *sitting, bool *finished, Error *error) {
    const DiceOptions *chosen = sitting->chosen;
    DiceMatch *match = sitting->match;
    Progress progress = progress_start(N_("games"), chosen->until_decided ? 0 : match->games);
    int64_t flushed = -DICE_BLOCK_GAMES;
    bool ok = true;
    while (ok && !*finished && !interrupt_requested()) {
        int64_t over = match->tally.games;
        int64_t lines =
            sitting->console || sitting->stats ? step_between_lines(sitting) : INT64_MAX;
        int64_t looks = chosen->until_decided ? step_between_looks(over) : INT64_MAX;
        int64_t line = over - over % lines + lines;
        int64_t look = over - over % looks + looks;
        /* Often enough to feel prompt, and rarely enough to cost nothing. */
        if (match->tally.throws + match->game.throws - flushed >= DICE_BLOCK_GAMES) {
            flushed = match->tally.throws;
            writer_flush(sitting->out);
            progress_update(&progress, over);
        }
        ok = writer_check(sitting->out, error) &&
             (!sitting->stats || writer_check(sitting->stats, error)) &&
             dice_match_play(match, MIN(line, look), (int)chosen->threads, error);
        *finished = dice_match_finished(match) ||
                    (match->tally.games == look &&
                     dice_match_verdict(match, chosen->margin).ruling != DICE_UNDECIDED);
        if (match->tally.games == line) {
            progress_clear(&progress);
            report_line(sitting);
        }
    }
    progress_clear(&progress);
    /* A write that Ctrl+C broke off is not a failure. */
    return ok || interrupt_requested();
}

static ExitStatus play_and_report(Sitting *sitting, const DiceExact *exact, Error *error) {
    const DiceOptions *chosen = sitting->chosen;
    if (sitting->console) {
        dice_report_rules(sitting->match->rules, sitting->console);
    }
    if (sitting->stats) {
        write_stats(sitting, true);
    }
    bool finished = false;
    if (!play(sitting, &finished, error)) {
        return STATUS_FAILED;
    }
    report_line(sitting);
    if (sitting->stats && sitting->stats != sitting->out && !writer_close(sitting->stats, error)) {
        return STATUS_FAILED;
    }
    if (sitting->console) {
        dice_report_verdict(sitting->match, exact, chosen->margin, sitting->console);
    }
    if (chosen->json) {
        dice_report_json(sitting->match, exact, chosen->margin, sitting->out);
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
    Sitting sitting = {.chosen = chosen, .match = match, .out = out, .console = quiet ? NULL : out};
    sitting.stats = has_file ? &file : chosen->stats ? out : NULL;
    DiceBudget budget = {.steps = DICE_FULL_STEPS, .canceled = is_interrupted};
    DiceExact exact = {0};
    ExitStatus status = STATUS_FAILED;
    /* The stats open last, so that a solver without memory leaves no temporary file. */
    if (interrupt_catch(error) &&
        (!chosen->structogram || structogram_write_svg(match->rules, chosen->structogram, error)) &&
        (!chosen->exact || dice_exact_solve(match->rules, budget, &exact, error)) &&
        (!has_file || writer_open(&file, chosen->stats, error))) {
        status = play_and_report(&sitting, chosen->exact ? &exact : NULL, error);
    } else if (interrupt_requested()) {
        status = STATUS_INTERRUPTED;
    }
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
