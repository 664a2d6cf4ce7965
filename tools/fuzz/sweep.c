/* A sweep's values and its resume file. The input's first line is a --vary, and each other line the
 * row of a finished run, which gets its number and checksum here. */
#include "fuzz.h"

#include "base/text.h"
#include "cli/sweep/command.h"
#include "sweep/results.h"
#include "sweep/resume.h"

#include <string.h>

enum { MAX_RUNS = 12 };

static const char town[] = "[world]\nwrap = x\n[cars]\ncount = 2\n[people]\ncount = 2\n"
                           "[map]\n>>>>>>>>\n.......X\n";

/* Each line goes into the file twice: as it is, and as a row with the right checksum. */
static void resume_from(char *lines, const char *stem, Sweep *sweep) {
    Error error;
    ResumeFile resume = {0};
    bool ok =
        resume_file_name(&resume, stem, sweep, &error) && resume_file_open(&resume, sweep, &error);
    char *line;
    for (size_t run = 0; ok && run < sweep->runs && (line = text_split(&lines, '\n')); run++) {
        sweep->rows[run] = line;
        ok = fprintf(resume.stream, "\n%s", line) > 0 &&
             resume_file_add(&resume, sweep, run, &error);
        sweep->rows[run] = NULL;
    }
    resume_file_close(&resume, true);
    fuzz_require(ok && resume_file_name(&resume, stem, sweep, &error) &&
                     resume_file_open(&resume, sweep, &error),
                 "a resume file opens, whatever is in it");
    resume_file_close(&resume, false);
}

static void publish(Sweep *sweep) {
    char *text = NULL;
    size_t length = 0;
    Error error;
    Writer out = {.stream = open_memstream(&text, &length)};
    fuzz_require(out.stream, "there is memory");
    sweep_report_plan(sweep, &out);
    sweep_report_means(sweep, NULL, &out, &error);
    Notes notes = {0};
    fuzz_require(sweep_add_notes(sweep, &notes, &error), "there is memory");
    export_json(sweep, &notes, &out);
    writer_flush(&out);
    size_t csv_start = length;
    export_csv(sweep, CSV_PLAIN, &out);
    fuzz_require(fclose(out.stream) == 0, "there is memory");
    fuzz_require(!strchr(text, '\033'), "no escape reaches the terminal");
    bool quoted = false;
    for (const char *at = text + csv_start; *at; at++) {
        quoted ^= *at == '"';
        bool ends_cell = !quoted && (*at == ',' || *at == '\n');
        fuzz_require(!ends_cell || (at[1 + (at[1] == '"')] != '=' && at[1] != '@'),
                     "no cell is a formula");
    }
    free(text);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = strndup((const char *)data, size);
    char *lines = text;
    const char *assignment = text ? text_split(&lines, '\n') : NULL;
    const char *path = fuzz_file("a.town", (const uint8_t *)town, strlen(town));
    Sweep sweep = {.frames = 3, .first_seed = SEED_UNSET, .seeds = 2, .shards = 1};
    Error error;
    bool ok = assignment && strchr(assignment, '=') &&
              sweep_add_scenario(&sweep, path, NULL, &error) &&
              sweep_add(&sweep, assignment, true, &error) && sweep_open(&sweep, &error) &&
              sweep.runs <= MAX_RUNS;
    for (size_t i = 0; ok && i < sweep.combinations; i++) {
        ok = sweep_check(&sweep, i, &error);
    }
    if (ok) {
        resume_from(lines, path, &sweep);
        if (sweep_run(&sweep, 1, (SweepCallbacks){0}, &error)) {
            publish(&sweep);
        }
    }
    sweep_destroy(&sweep);
    free(text);
    return 0;
}
