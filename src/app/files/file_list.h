/* The part of Open and Save that looks at folders. */
#ifndef APP_FILES_FILE_LIST_H
#define APP_FILES_FILE_LIST_H

#include "base/array.h"
#include "platform/files.h"
#include "view/ui.h"

typedef enum EntryKind {
    ENTRY_FOLDER,
    ENTRY_TOWN,
    ENTRY_RUN,
    ENTRY_DICE,
    ENTRY_SCRIPT,
    ENTRY_PLAN,
    ENTRY_STREETS,
    ENTRY_EXPORT,
    ENTRY_OTHER /* is not listed */
} EntryKind;

typedef struct Entry {
    char *path;
    EntryKind kind;
    bool is_recent; /* and so may lie anywhere */
} Entry;

/* Zeroed, it is in the current folder and has listed nothing. Release it with file_list_free. */
typedef struct FileList {
    char folder[PATH_SIZE]; /* goes before a name, so it is empty or ends with '/' */
    char shown[PATH_SIZE];  /* the same folder, from the root or from ~ */
    const char *ending;     /* of the files to list; NULL for all that Gridtown opens */
    bool lists_recent;
    ARRAY(Entry) entries; /* by kind, and then the recent ones */
    int run_count;        /* in the folder */
} FileList;

/* Lists its folder anew. One that cannot be read is empty. */
bool file_list_read(FileList *list, Error *error);

/* Goes to another folder, unless that cannot be read. `path` may be an entry's. */
bool file_list_go(FileList *list, const char *path, Error *error);
void file_list_free(FileList *list);

/* The path of a name that was typed in its folder, with ~ spelled out. Returns `out`. */
char *file_list_path(const FileList *list, const char *name, char out[PATH_SIZE]);

/* A click on an entry asks for `first`, with the entry's index added to the value. */
void file_list_draw(const FileList *list, Ui *ui, Rect rect, Action first);

#endif
