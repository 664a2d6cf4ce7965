#include "sweep/journal.h"

#include "base/hash.h"
#include "base/text.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static uint64_t checksum(const Sweep *sweep, size_t run, const char *row) {
    return hash_bytes(hash_integer(sweep->fingerprint, (int64_t)run), row, strlen(row));
}

/* A line is "CHECKSUM RUN ROW". False only if memory runs out. */
static bool take_line(Sweep *sweep, char *line) {
    line[strcspn(line, "\r\n")] = '\0';
    const char *sum_text = text_split(&line, ' ');
    const char *run_text = text_split(&line, ' ');
    uint64_t sum;
    int64_t run;
    if (!run_text || !hash_parse(sum_text, &sum) || !text_to_integer(run_text, &run) ||
        (uint64_t)run >= sweep->runs || sweep->rows[run] ||
        sum != checksum(sweep, (size_t)run, line)) {
        return true;
    }
    sweep->rows[run] = strdup(line);
    return sweep->rows[run] != NULL;
}

static bool take_lines(FILE *stream, Sweep *sweep) {
    char *line = NULL;
    size_t size = 0;
    bool ok = fseek(stream, 0, SEEK_SET) == 0;
    while (ok && getline(&line, &size, stream) >= 0) {
        ok = take_line(sweep, line);
    }
    free(line);
    return ok && feof(stream);
}

static bool refuse(const Journal *journal, Error *error) {
    return FAIL_AT(error, journal->path, 0, "cannot keep the finished runs: %s", strerror(errno));
}

bool journal_name(Journal *journal, const char *stem, const Sweep *sweep, Error *error) {
    char fingerprint[HASH_TEXT_SIZE];
    hash_format(sweep->fingerprint, fingerprint);
    Buffer path = {0};
    buffer_print(&path, "%s.%s.resume", stem, fingerprint);
    journal->path = buffer_take(&path, error);
    return journal->path != NULL;
}

bool journal_open(Journal *journal, Sweep *sweep, Error *error) {
    /* Its name is ours, so a link or a pipe of that name was not meant to be written to. */
    struct stat status;
    if (lstat(journal->path, &status) == 0 && !S_ISREG(status.st_mode)) {
        return FAIL_AT(error, journal->path, 0, "is in the way, and no plain file; remove it");
    }
    journal->stream = fopen(journal->path, "a+");
    return (journal->stream && take_lines(journal->stream, sweep)) || refuse(journal, error);
}

bool journal_add(Journal *journal, const Sweep *sweep, size_t run, Error *error) {
    if (!journal->stream) {
        return true;
    }
    char sum[HASH_TEXT_SIZE];
    hash_format(checksum(sweep, run, sweep->rows[run]), sum);
    /* The line end comes first, to part this line from one that a kill has torn. */
    return (fprintf(journal->stream, "\n%s %zu %s", sum, run, sweep->rows[run]) > 0 &&
            fflush(journal->stream) == 0) ||
           refuse(journal, error);
}

void journal_close(Journal *journal, bool keep_file) {
    if (journal->stream) {
        /* Each line was flushed and checked, and a file that stays behind does no harm. */
        (void)fclose(journal->stream);
        if (!keep_file) {
            (void)unlink(journal->path);
        }
    }
    free(journal->path);
    *journal = (Journal){0};
}
