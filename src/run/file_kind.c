#include "run/file_kind.h"

#include "base/bundle.h"
#include "base/text.h"
#include "platform/files.h"
#include "platform/reader.h"
#include "world/scenario/scenario.h"

#include <string.h>

/* Whether the first thing after the comments is a [section]. */
static bool holds_scenario(const char *path) {
    Reader reader;
    Error ignored;
    if (!path_is_plain_file(path) || !reader_open(&reader, path, &ignored)) {
        return false;
    }
    int32_t character;
    bool in_comment = false;
    do {
        character = reader_next(&reader);
        in_comment = character == '#' || character == ';' || (in_comment && character != '\n');
    } while (character > 0 && (in_comment || character <= ' '));
    return reader_close(&reader, &ignored) && character == '[';
}

bool text_is_osm(const char *text) {
    text += strspn(text, " \t\n");
    const char *root = *text == '<' ? strstr(text, "<osm") : NULL;
    return root && strchr(" \t\n/>", root[strlen("<osm")]);
}

bool file_holds_osm(const char *path) {
    Reader reader;
    Error ignored;
    if (!path_is_plain_file(path) || !reader_open(&reader, path, &ignored)) {
        return false;
    }
    char start[1024] = "";
    for (size_t i = 0; i + 1 < sizeof start; i++) {
        int32_t character = reader_next(&reader);
        start[i] = (char)CLAMP(character, 0, '~');
    }
    return reader_close(&reader, &ignored) && text_is_osm(start);
}

static void drop_txt(char *name) {
    while (text_ends_with(name, ".txt")) {
        name[strlen(name) - strlen(".txt")] = '\0';
    }
}

void file_title(const char *path, char *title, size_t size) {
    char bare[PATH_SIZE];
    text_format(bare, sizeof bare, "%s", path_name(path));
    drop_txt(bare);
    const char *ending = strrchr(bare, '.');
    size_t length = MIN(strcspn(bare, "\r\n"), ending ? (size_t)(ending - bare) : SIZE_MAX);
    text_format(title, size, "%.*s", (int)length, bare);
}

FileKind file_kind(const char *name) {
    static const char *const endings[] = {
        [FILE_KIND_TOWN] = ".town", [FILE_KIND_DICE] = ".dice",   [FILE_KIND_RECORDING] = ".run",
        [FILE_KIND_MAP] = ".map",   [FILE_KIND_PICTURE] = ".png", [FILE_KIND_SCRIPT] = ".script",
        [FILE_KIND_OSM] = ".osm"};
    char bare[PATH_SIZE];
    text_format(bare, sizeof bare, "%s", name ? path_name(name) : "");
    bool is_txt = text_ends_with(bare, ".txt");
    drop_txt(bare);
    for (FileKind kind = FILE_KIND_TOWN; kind < COUNT_OF(endings); kind++) {
        if (text_ends_with(bare, endings[kind])) {
            /* "school.map.txt" is also a fair name for a scenario with a [map]. */
            return is_txt && holds_scenario(name) ? FILE_KIND_TOWN : kind;
        }
    }
    return text_names_picture(bare) ? FILE_KIND_PICTURE : FILE_KIND_OTHER;
}

bool file_is_script(const char *name) {
    return file_kind(name) == FILE_KIND_SCRIPT || (name && bundle_find(name, ".script"));
}

static const struct {
    const char *endings[12];
    const char *advice;
} foreign_files[] = {
    {{".gif", ".bmp", ".webp", ".heic", ".avif", ".tif", ".tiff", ".svg"},
     N_("is a picture, but no PNG or JPEG; to use it as a floor plan, open it in a paint program "
        "and save it as a .png file")},
    {{".png", ".jpg", ".jpeg", ".jfif"},
     N_("is a picture, which can only be opened as a floor plan")},
    {{".pdf"},
     N_("is a PDF; save a screenshot of a floor plan as a .png file, or copy text into a plain "
        "text file")},
    {{".doc", ".docx", ".odt", ".pages", ".rtf", ".ppt", ".pptx", ".odp"},
     N_("is an office document; save its text as plain text (UTF-8), or a floor plan in it as a "
        ".png file")},
    {{".xls", ".xlsx", ".ods", ".numbers", ".csv"},
     N_("is a spreadsheet; to use its cells as a map, copy them into a .town file, below a line "
        "[map]")},
    {{".pbf", ".o5m"},
     N_("is a street map in a binary form; export the area from openstreetmap.org, or convert it: "
        "osmium cat IN.osm.pbf -o OUT.osm")},
    {{".osm", ".json", ".geojson", ".gpx", ".kml", ".shp", ".osc"},
     N_("is not in OpenStreetMap's XML; export the area from openstreetmap.org, or ask "
        "Overpass for [out:xml]")},
    {{".zip", ".7z", ".rar", ".gz", ".bz2", ".xz", ".tgz", ".tar"},
     N_("is an archive; unpack it, and open a file from inside")},
    {{".mp4", ".mov", ".webm"}, N_("is a movie; only a .run file can be replayed")},
};

void file_kind_advise(const char *name, Error *error) {
    if (error->kind != ERROR_INPUT || !path_is_plain_file(name) || holds_scenario(name)) {
        return;
    }
    for (size_t i = 0; i < COUNT_OF(foreign_files); i++) {
        for (const char *const *ending = foreign_files[i].endings; *ending; ending++) {
            if (text_ends_with(name, *ending)) {
                error_set(error, "%p", PHRASE(foreign_files[i].advice));
                error_locate(error, name, 0);
                return;
            }
        }
    }
    if (error_line(error) > 0 && file_kind(name) == FILE_KIND_OTHER) {
        message_append(&error->message,
                       " (if this is no scenario, end its name with .dice, .script, .map or .run)");
    }
}
