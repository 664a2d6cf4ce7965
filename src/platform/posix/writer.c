#include "platform/writer.h"

#include "base/buffer.h"
#include "base/text.h"
#include "platform/process.h"

#include <errno.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static void remember_failure(Writer *writer, bool failed) {
    if (failed && !writer->failure) {
        writer->failure = errno ? errno : EIO;
    }
}

static void open_stream(Writer *writer, int descriptor) {
    writer->stream = descriptor < 0 ? NULL : fdopen(descriptor, "wb");
    remember_failure(writer, !writer->stream);
    if (descriptor >= 0 && !writer->stream) {
        close(descriptor);
    }
}

static void open_temporary(Writer *writer, mode_t mode) {
    /* The name is cut to STEM_SIZE, so that with its ending it fits any file system. */
    enum { MAX_ATTEMPTS = 100, STEM_SIZE = 200 };
    const char *file_name = path_name(writer->path);
    char stem[STEM_SIZE];
    text_format(stem, sizeof stem, "%s", file_name);
    for (int attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
        Buffer name = {0};
        buffer_print(&name, "%.*s%s.%ld-%d.part", (int)(file_name - writer->path), writer->path,
                     stem, process_id(), attempt);
        writer->failure = name.failed ? ENOMEM : 0;
        if (!name.failed) {
            open_stream(writer, open(name.data, O_WRONLY | O_CLOEXEC | O_CREAT | O_EXCL, mode));
        }
        if (writer->stream) {
            writer->temporary = name.data;
            return;
        }
        buffer_free(&name);
        if (writer->failure != EEXIST) {
            return;
        }
    }
}

bool is_standard_output(const char *path) {
    return path && strcmp(path, "-") == 0;
}

/* After `>> log`, /dev/stdout is the file log. Replacing that would lose what is in it. */
static bool is_behind_standard_output(const struct stat *file) {
    struct stat output;
    return S_ISREG(file->st_mode) && fstat(STDOUT_FILENO, &output) == 0 &&
           output.st_dev == file->st_dev && output.st_ino == file->st_ino;
}

bool writer_open(Writer *writer, const char *path, Error *error) {
    struct stat old;
    bool exists = !is_standard_output(path) && stat(path, &old) == 0;
    bool standard = is_standard_output(path) || (exists && is_behind_standard_output(&old));
    bool replaces = exists && !standard && S_ISREG(old.st_mode);
    /* The real path, so that a link keeps pointing at the file. */
    *writer = (Writer){.path = replaces ? realpath(path, NULL) : strdup(path),
                       .replaces = replaces,
                       .is_standard = standard};
    if (!writer->path || (replaces && access(path, W_OK) != 0)) {
        remember_failure(writer, true);
    } else if (!path[0]) {
        writer->failure = ENOENT;
    } else if (standard) {
        writer->stream = stdout;
    } else if (exists && !replaces) {
        open_stream(writer, open_interruptibly(path, O_WRONLY));
    } else {
        open_temporary(writer, replaces ? old.st_mode & 0777 : 0666);
        /* The umask may have taken permissions away. Not every file system can give them back. */
        if (replaces && writer->stream) {
            (void)fchmod(fileno(writer->stream), old.st_mode & 0777);
        }
    }
    if (!writer->stream) {
        int failure = writer->failure;
        writer_discard(writer);
        return failure == ENOENT
                   ? FAIL_AT(error, path, 0, "cannot be written: its folder does not exist")
                   : FAIL_ON_FILE(error, failure, path, "cannot be written");
    }
    return true;
}

void writer_bytes(Writer *writer, const void *bytes, size_t length) {
    remember_failure(writer, fwrite(bytes, 1, length, writer->stream) != length);
}

void writer_print(Writer *writer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    remember_failure(writer, vfprintf(writer->stream, format, arguments) < 0);
    va_end(arguments);
}

void writer_flush(Writer *writer) {
    remember_failure(writer, fflush(writer->stream) != 0);
}

bool writer_check(const Writer *writer, Error *error) {
    if (writer->failure == EPIPE && interrupt_requested()) {
        return true;
    }
    if (writer->failure && writer->is_standard) {
        error_set_system(error, writer->failure, "standard output: cannot be written");
        error->located = true;
        return false;
    }
    return !writer->failure ||
           FAIL_ON_FILE(error, writer->failure, writer->path, "cannot be written");
}

static void close_stream(Writer *writer) {
    if (writer->stream && writer->stream != stdout) {
        remember_failure(writer, fclose(writer->stream) != 0);
    }
    writer->stream = NULL;
}

bool writer_close(Writer *writer, Error *error) {
    if (!writer->stream) {
        return true;
    }
    writer_flush(writer);
    /* Without a sync, a power cut could leave neither the old content nor the new. New files skip
     * it, since a movie may be thousands of them. EINVAL: this file system cannot sync. */
    if (writer->replaces && !writer->failure) {
        remember_failure(writer, fsync(fileno(writer->stream)) != 0 && errno != EINVAL);
    }
    close_stream(writer);
    if (writer->temporary && !writer->failure) {
        remember_failure(writer, rename(writer->temporary, writer->path) != 0);
    }
    bool ok = writer_check(writer, error);
    if (ok) {
        free(writer->temporary);
        writer->temporary = NULL;
    }
    writer_discard(writer);
    return ok;
}

void writer_discard(Writer *writer) {
    close_stream(writer);
    if (writer->temporary) {
        unlink(writer->temporary);
    }
    free(writer->temporary);
    free(writer->path);
    *writer = (Writer){0};
}
