#include "sweep/resume.h"

#include "base/hash.h"
#include "platform/files.h"
#include "sweep/row.h"

#include <errno.h>
#include <string.h>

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
        !row_is_valid(line, &sweep->columns)) {
        return true;
    }
    sweep->rows[run] = strdup(line);
    return sweep->rows[run] != NULL;
}

static bool take_lines(FILE *stream, Sweep *sweep) {
    /* The pieces of a longer line fail their checksums. */
    char line[MAX_FIGURES * 128 + MAX_NOTES * MESSAGE_SIZE];
    bool ok = fseek(stream, 0, SEEK_SET) == 0;
    while (ok && fgets(line, sizeof line, stream)) {
        ok = take_line(sweep, line);
    }
    return ok && feof(stream);
}

static bool refuse(const ResumeFile *resume, Error *error) {
    return FAIL_ON_FILE(error, errno, resume->path, "cannot keep the finished runs");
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
    /* The user did not choose this name, so a link or a pipe that has it is not written to. */
    if (path_is_link(resume->path) ||
        (path_exists(resume->path) && !path_is_plain_file(resume->path))) {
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
    /* The line end comes first, in case a kill has cut the last line short. */
    return (fprintf(resume->stream, "\n%s %zu %s", sum, run, sweep->rows[run]) > 0 &&
            fflush(resume->stream) == 0) ||
           refuse(resume, error);
}

void resume_file_close(ResumeFile *resume, bool keep_file) {
    if (resume->stream) {
        /* Each line was flushed and checked, and a file that stays behind does no harm. */
        (void)fclose(resume->stream);
        if (!keep_file) {
            (void)remove(resume->path);
        }
    }
    free(resume->path);
    *resume = (ResumeFile){0};
}
