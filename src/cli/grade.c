/* gridtown grade */
#include "cli/command.h"

#include "base/text.h"
#include "cli/console.h"
#include "cli/named_files.h"
#include "input/source.h"
#include "output/grade_table.h"
#include "platform/process.h"
#include "platform/watchdog.h"
#include "run/session.h"

typedef struct Grading {
    const char *against, *stats;
    bool json, ranked;
    int csv_style;
    Grades grades;
    Session task;
    Writer table;
    Writer *out;
    Progress progress;
} Grading;

static const Option options[] = {
    {"--against", "SCENARIO", OPTION_TEXT, offsetof(Grading, against), 0, 0,
     "the task as it was handed out; other scenarios are not valid"},
    {"--ranked", NULL, OPTION_FLAG, offsetof(Grading, ranked), 0, 0,
     "a leaderboard: the best score first"},
    {"--stats", "F.csv", OPTION_TEXT, offsetof(Grading, stats), 0, 0,
     "the table, with a row for each file; - prints it"},
    {"--json", NULL, OPTION_FLAG, offsetof(Grading, json), 0, 0,
     "print the table as one JSON object"},
    {"--csv-style", "en|de", OPTION_CHOICE, offsetof(Grading, csv_style), 0, 0,
     "de: semicolons and decimal commas, for German spreadsheets"},
    {0},
};

/* In `grade --stats *.run` the table's name was forgotten, and a pupil's work would be gone. */
static bool check_usage(const Grading *grading, const char *const *paths, Error *error) {
    const NamedFile files[] = {{FILE_WRITTEN, "--stats", grading->stats},
                               {FILE_WRITTEN, "--json", grading->json ? "-" : NULL}};
    if (session_is_recording(grading->stats)) {
        return FAIL_AT(error, grading->stats, 0,
                       "%p does not write %s files; give it a file name of its own",
                       PHRASE(files[0].role), ".run");
    }
    return (paths[0] || FAIL(error, "grade needs .run files, or a folder that holds them")) &&
           named_files_check(files, COUNT_OF(files), grading->against, &(Arguments){0}, error);
}

static bool prepare(Grading *grading, const char *const *paths, Error *error) {
    bool ok = true;
    for (; ok && *paths; paths++) {
        ok = grades_add(&grading->grades, *paths, error);
    }
    for (size_t i = 0; ok && i < grading->grades.count; i++) {
        const NamedFile files[] = {{FILE_WRITTEN, "--stats", grading->stats},
                                   {FILE_READ, N_("a recording"), grading->grades.items[i].path}};
        ok = named_files_check(files, COUNT_OF(files), NULL, NULL, error);
    }
    SessionRequest request = session_request();
    request.name = grading->against;
    request.load = source_load;
    request.may_be_draft = true;
    return ok && (!grading->against || session_open(&grading->task, &request, error)) &&
           interrupt_catch(error) &&
           (!grading->stats || writer_open(&grading->table, grading->stats, error));
}

static int compare_grades(const void *a, const void *b) {
    int order = grade_compare(a, b);
    return order ? order : text_order(((const Grade *)a)->path, ((const Grade *)b)->path);
}

static bool write_table(Grading *grading, Error *error) {
    Grades *grades = &grading->grades;
    Writer *out = grading->out;
    progress_clear(&grading->progress);
    if (grading->ranked) {
        qsort(grades->items, grades->count, sizeof *grades->items, compare_grades);
    }

    Notes notes = {0};
    if (grades_are_mixed(grades)) {
        notes_add(&notes, NULL, 0,
                  "these scores come from different scenarios or seeds; add --against SCENARIO");
    }
    console_print_notes(&notes);
    if (grading->json) {
        grade_table_json(out, grades, &notes);
    } else if (!grading->stats || !grading->table.is_standard) {
        grade_table_lines(out, grades);
    }
    if (grading->stats) {
        grade_table_csv(&grading->table, grades, (CsvStyle)grading->csv_style, NULL);
    }
    return writer_close(&grading->table, error);
}

static void write_partial_table(void *context) {
    Grading *grading = context;
    Error error;
    if (!write_table(grading, &error)) {
        notice_error(&error);
    }
    writer_flush(grading->out);
}

static bool grade_all(Grading *grading, Error *error) {
    Grades *grades = &grading->grades;
    Grader grader = {grading->against ? session_top(&grading->task) : NULL, canceled_by_interrupt,
                     NULL};
    grading->progress = progress_start(N_("files"), (int64_t)grades->count);
    for (size_t i = 0; i < grades->count && !interrupt_requested(); i++) {
        Grade grade = grades->items[i]; /* the table's row stays unchecked until this is whole */
        watchdog_arm(write_partial_table, grading);
        grade_check(&grade, grader);
        watchdog_disarm();
        grades->items[i] = grade;
        progress_update(&grading->progress, (int64_t)i + 1);
    }
    return write_table(grading, error);
}

static ExitStatus run(char **arguments, Writer *out, Error *error) {
    size_t count = 0;
    while (arguments[count]) {
        count++;
    }
    const char **paths = calloc(count + 1, sizeof *paths);
    if (!paths) {
        error_set_no_memory(error);
        return STATUS_FAILED;
    }
    Grading grading = {.out = out};
    ExitStatus status = STATUS_USAGE;
    if (options_parse(options, arguments, &grading, paths, count, error) &&
        check_usage(&grading, paths, error)) {
        bool ok = prepare(&grading, paths, error) && grade_all(&grading, error);
        status = ok ? STATUS_DONE : STATUS_FAILED;
    }
    writer_discard(&grading.table);
    session_destroy(&grading.task);
    grades_free(&grading.grades);
    free(paths);
    return status;
}

const CliCommand grade_command = {
    "grade", "FILE.run...", "Replays a class's recordings, or a folder of them, and lists scores.",
    options, run};
