#include "sweep/resume_file.h"

#include "base/hash.h"
#include "base/text.h"
#include "sweep/row.h"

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
        (size_t)run % sweep->shards != sweep->shard || sum != checksum(sweep, (size_t)run, line) ||
        !row_is_sound(line, &sweep->columns)) {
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

static bool refuse(const ResumeFile *resume, Error *error) {
    return FAIL_AT(error, resume->path, 0, "cannot keep the finished runs: %s", strerror(errno));
}

bool resume_file_name(ResumeFile *resume, const char *stem, const Sweep *sweep, Error *error) {
    char fingerprint[HASH_TEXT_SIZE];
    hash_format(sweep->fingerprint, fingerprint);
    Buffer path = {0};
    buffer_print(&path, "%s.%s.resume", stem, fingerprint);
    resume->path = buffer_take(&path, error);
    return resume->path != NULL;
}

bool resume_file_open(ResumeFile *resume, Sweep *sweep, Error *error) {
    /* Its name is ours, so a link or a pipe of that name was not meant to be written to. */
    struct stat status;
    if (lstat(resume->path, &status) == 0 && !S_ISREG(status.st_mode)) {
        return FAIL_AT(error, resume->path, 0, "is in the way, and no plain file; remove it");
    }
    resume->stream = fopen(resume->path, "a+");
    return (resume->stream && take_lines(resume->stream, sweep)) || refuse(resume, error);
}

bool resume_file_add(ResumeFile *resume, const Sweep *sweep, size_t run, Error *error) {
    if (!resume->stream) {
        return true;
    }
    char sum[HASH_TEXT_SIZE];
    hash_format(checksum(sweep, run, sweep->rows[run]), sum);
    /* The line end comes first, to part this line from one that a kill has torn. */
    return (fprintf(resume->stream, "\n%s %zu %s", sum, run, sweep->rows[run]) > 0 &&
            fflush(resume->stream) == 0) ||
           refuse(resume, error);
}

void resume_file_close(ResumeFile *resume, bool keep_file) {
    if (resume->stream) {
        /* Each line was flushed and checked, and a file that stays behind does no harm. */
        (void)fclose(resume->stream);
        if (!keep_file) {
            (void)unlink(resume->path);
        }
    }
    free(resume->path);
    *resume = (ResumeFile){0};
}
