#include "cli/named_files.h"

#include "base/text.h"
#include "input/source.h"
#include "output/movie/movie.h"
#include "platform/files.h"
#include "run/session.h"

#include <string.h>

static bool is_output(NamedFile file) {
    return file.path && file.use != FILE_READ;
}

static bool overwrites(NamedFile output, NamedFile other) {
    if (!other.path || is_standard_output(output.path) || path_is_device(output.path)) {
        return false;
    }
    if (other.use == FILE_READ) {
        const char *input = strcmp(other.path, "-") == 0 ? "/dev/stdin" : other.path;
        return path_is_plain_file(input) && path_same(output.path, input);
    }
    return !is_standard_output(other.path) &&
           (path_same(output.path, other.path) ||
            (other.use == FILE_RECORDED && movie_would_write(other.path, output.path)));
}

static bool check_pair(NamedFile output, NamedFile other, Error *error) {
    if (is_output(other) && is_standard_output(output.path) && is_standard_output(other.path)) {
        return FAIL(error, "only one of %p and %p can have standard output; name a file",
                    PHRASE(output.role), PHRASE(other.role));
    }
    return !overwrites(output, other) ||
           FAIL_AT(error, output.path, 0,
                   is_output(other) ? N_("%p would overwrite the file of %p; choose another name")
                                    : N_("%p would overwrite %p; choose another name"),
                   PHRASE(output.role), PHRASE(other.role));
}

static bool opens(const char *path) {
    Session session;
    SessionRequest request = session_request();
    Error ignored;
    request.name = path;
    request.load = source_load;
    request.may_be_draft = true;
    bool ok = session_open(&session, &request, &ignored);
    session_destroy(&session);
    return ok;
}

/* In `gridtown --stats my.town` the CSV's name was forgotten, and the town would be gone. But
 * "my.town.txt" is a fair name for a table, unless a town is in it. */
static bool check_name(NamedFile output, Error *error) {
    static const char *const handwritten[] = {[FILE_KIND_TOWN] = ".town",
                                              [FILE_KIND_DICE] = ".dice",
                                              [FILE_KIND_MAP] = ".map",
                                              [FILE_KIND_SCRIPT] = ".script",
                                              [FILE_KIND_OSM] = ".osm"};
    if (!output.path[0]) {
        return FAIL(error, "%p needs a file name", PHRASE(output.role));
    }
    FileKind kind = file_kind(output.path);
    const char *ending = kind < COUNT_OF(handwritten) ? handwritten[kind] : NULL;
    if (ending && (text_ends_with(output.path, ending) ||
                   (file_size(output.path) > 0 && opens(output.path)))) {
        return FAIL_AT(error, output.path, 0,
                       "%p does not write %s files; give it a file name of its own",
                       PHRASE(output.role), ending);
    }
    return true;
}

static bool check_against(const NamedFile *files, size_t count, const NamedFile *other,
                          Error *error) {
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        ok = !is_output(files[i]) || &files[i] == other || check_pair(files[i], *other, error);
    }
    return ok;
}

static bool replaces_a_file(const NamedFile *files, size_t count) {
    bool replaces = false;
    for (size_t i = 0; i < count; i++) {
        replaces |= is_output(files[i]) && path_is_plain_file(files[i].path);
    }
    return replaces;
}

bool named_files_check(const NamedFile *files, size_t count, const char *scenario,
                       const Arguments *settings, Error *error) {
    Buffer plan = {0};
    if (scenario && replaces_a_file(files, count)) {
        source_plan_path(scenario, settings->items, settings->count, &plan);
    }
    const NamedFile inputs[] = {{FILE_READ, N_("the scenario"), scenario},
                                {FILE_READ, N_("the scenario's floor plan"), plan.data}};
    bool ok = (!plan.failed || FAIL_NO_MEMORY(error)) &&
              check_against(files, count, &inputs[0], error) &&
              check_against(files, count, &inputs[1], error);
    for (size_t i = 0; ok && i < count; i++) {
        ok = check_against(files, count, &files[i], error);
    }
    for (size_t i = 0; ok && i < count; i++) {
        ok = !is_output(files[i]) || check_name(files[i], error);
    }
    buffer_free(&plan);
    return ok;
}
