#include "app/files/remembered.h"

#include "base/buffer.h"
#include "base/text.h"
#include "platform/reader.h"
#include "platform/transfer.h"
#include "platform/user_data.h"
#include "platform/writer.h"

#include <stdlib.h>
#include <string.h>

static char *load(const char *name) {
    char folder[PATH_SIZE];
    char path[PATH_SIZE];
    Error ignored;
    user_data_refresh();
    return user_data_folder(folder, &ignored)
               ? read_text_file(text_format(path, sizeof path, "%s/%s", folder, name), &ignored)
               : NULL;
}

static void store(const char *name, const char *text) {
    char folder[PATH_SIZE];
    char path[PATH_SIZE];
    Error ignored;
    Writer out = {0};
    if (user_data_folder(folder, &ignored) && make_folder(folder, &ignored) &&
        writer_open(&out, text_format(path, sizeof path, "%s/%s", folder, name), &ignored)) {
        writer_print(&out, "%s", text);
        (void)(writer_close(&out, &ignored) && user_data_commit(path, &ignored));
    }
}

/* Appends up to `room` of the stored paths, without `except`. */
static void append_files(Buffer *list, int room, const char *except) {
    char *text = load("recent");
    char *rest = text;
    for (const char *path; text && room > 0 && (path = text_split(&rest, '\n'));) {
        if (strcmp(path, except) != 0 && path_is_plain_file(path)) {
            buffer_print(list, "%s\n", path);
            room--;
        }
    }
    free(text);
}

char *recall_files(void) {
    Buffer list = {0};
    append_files(&list, MAX_RECENT, "");
    return buffer_take(&list, &(Error){0});
}

void remember_file(const char *path) {
    char *whole = path && !transfer() && path_is_plain_file(path) ? path_absolute(path) : NULL;
    if (!whole) {
        return;
    }
    Buffer list = {0};
    buffer_print(&list, "%s\n", whole);
    append_files(&list, MAX_RECENT - 1, whole);
    if (!list.failed) {
        store("recent", list.data);
    }
    buffer_free(&list);
    free(whole);
}

void recall_author(char out[AUTHOR_SIZE]) {
    char *text = load("author");
    text_format(out, AUTHOR_SIZE, "%s", text ? text_trim(text) : "");
    free(text);
}

void remember_author(const char *name) {
    store("author", name);
}
