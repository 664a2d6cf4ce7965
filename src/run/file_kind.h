/* What kind of file a name stands for. */
#ifndef RUN_FILE_KIND_H
#define RUN_FILE_KIND_H

#include "base/error.h"

typedef enum FileKind {
    FILE_KIND_OTHER, /* is read as a scenario */
    FILE_KIND_TOWN,
    FILE_KIND_DICE,
    FILE_KIND_RECORDING,
    FILE_KIND_MAP,
    FILE_KIND_PICTURE,
    FILE_KIND_SCRIPT,
    FILE_KIND_OSM,
} FileKind;

/* By the ending, in capitals or not, and through the ".txt" that Notepad adds unasked. Accepts
 * NULL. */
FileKind file_kind(const char *name);

/* The file's name without its folder and its ending, on one line. */
void file_title(const char *path, char *title, size_t size);

/* Whether it begins as OpenStreetMap's XML does. Overpass saves that as "interpreter" or "map". */
bool text_is_osm(const char *text);
bool file_holds_osm(const char *path);

/* Whether it is a .script file or a bundled bot. Accepts NULL. */
bool file_is_script(const char *name);

/* For a file that could not be read. If it is another program's, such as a photo or a spreadsheet,
 * this replaces the error by one that says what to do with it. If its name may have
 * hidden its kind, it adds that. */
void file_kind_advise(const char *name, Error *error);

#endif
