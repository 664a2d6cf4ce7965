/* gridtown list, gridtown show */
#include "base/bundle.h"
#include "base/text.h"
#include "cli/command.h"
#include "input/source.h"

#include <string.h>

static const Option no_options[] = {{0}};

static const Option show_options[] = {
    {"--set", "KEY=VALUE", OPTION_PAIRS, 0, 0, 0,
     "how to read a picture, such as world.pixels_per_cell=8"},
    {0},
};

/* Scenarios say `title = Town` and dice rules say `title "Craps"`. */
static void print_title(const char *text, Writer *out) {
    const char *line = strncmp(text, "title", 5) == 0 ? text : strstr(text, "\ntitle");
    if (line) {
        line += strcspn(line, " ");
        line += strspn(line, " =\"");
        writer_bytes(out, line, strcspn(line, "\"\n"));
    }
}

static ExitStatus run_list(char **arguments, Writer *out, Error *error) {
    static const char *const kinds[][2] = {
        {".town", "scenario"}, {".dice", "dice game"}, {".script", "bot"}};
    if (!options_parse(no_options, arguments, NULL, NULL, 0, error)) {
        return STATUS_USAGE;
    }
    size_t width = 0;
    for (size_t i = 0; i < bundled_file_count; i++) {
        width = MAX(width, strlen(bundled_files[i].name));
    }
    for (size_t kind = 0; kind < COUNT_OF(kinds); kind++) {
        for (size_t i = 0; i < bundled_file_count; i++) {
            const BundledFile *file = &bundled_files[i];
            if (strcmp(file->extension, kinds[kind][0]) == 0) {
                writer_print(out, "%-*s  %-10s ", (int)width, file->name, kinds[kind][1]);
                print_title(file->text, out);
                writer_print(out, "\n");
            }
        }
    }
    return STATUS_DONE;
}

static bool check_settings(const char *name, const Arguments *settings, Error *error) {
    for (size_t i = 0; i < settings->count; i++) {
        if (bundle_find(name, NULL) || !source_uses_setting(settings->items[i])) {
            return FAIL(error,
                        "--set %s would change nothing: show prints a file as it is, and takes "
                        "--set only for reading a plan",
                        settings->items[i]);
        }
    }
    return true;
}

static bool show(const char *name, const Arguments *settings, Writer *out, Error *error) {
    /* The bundled file comes first here, or `show town.town > town.town` would find itself. */
    const BundledFile *file = bundle_find(name, NULL);
    char *loaded = file ? NULL : source_load(name, settings->items, settings->count, error);
    if (!file && !loaded) {
        return false;
    }
    if (loaded) {
        text_make_printable(loaded);
    }
    bool ok = interrupt_catch(error); /* so that no row is torn */
    writer_print(out, "%s", file ? file->text : loaded);
    free(loaded);
    return ok;
}

static ExitStatus run_show(char **arguments, Writer *out, Error *error) {
    const char *name = NULL;
    Arguments settings = {0};
    ExitStatus status = STATUS_USAGE;
    if (options_parse(show_options, arguments, &settings, &name, 1, error) &&
        (name || FAIL(error, "show needs a name; 'gridtown list' has them")) &&
        check_settings(name, &settings, error)) {
        status = show(name, &settings, out, error) ? STATUS_DONE : STATUS_FAILED;
    }
    ARRAY_FREE(&settings);
    return status;
}

const CliCommand list_command = {"list", "", "Lists the bundled scenarios, dice games and bots.",
                                 no_options, run_list};

const CliCommand show_command = {
    "show", "NAME",
    "Prints a bundled file, or a .png, .jpg, .map or .osm file as a scenario, to save and edit.",
    show_options, run_show};
