#include "app/files/file_list.h"

#include "app/files/remembered.h"
#include "base/text.h"
#include "run/file_kind.h"
#include "view/world/panel/panel.h"

#include <string.h>

static const float ROW = 30;
static const float RECENT_ROW = 40;
static const float RECENT_WIDTH = 230;

static const struct {
    const char *name;
    Pictogram *pictogram;
    Color color;
} looks[] = {
    [ENTRY_FOLDER] = {N_("Folder"), pictogram_folder, COLOR_YELLOW},
    [ENTRY_TOWN] = {N_("Town"), pictogram_house, COLOR_GREEN},
    [ENTRY_RUN] = {N_("Recording"), pictogram_record, COLOR_FAINT},
    [ENTRY_DICE] = {N_("Dice game"), pictogram_die, COLOR_PURPLE},
    [ENTRY_SCRIPT] = {N_("Script"), pictogram_source, COLOR_PLAYER_B},
    [ENTRY_PLAN] = {N_("Floor plan"), pictogram_gallery, COLOR_TEAL},
    [ENTRY_STREETS] = {N_("Street map"), pictogram_gallery, COLOR_TEAL},
    [ENTRY_EXPORT] = {N_("File"), pictogram_results, COLOR_FAINT},
};

static EntryKind kind_of(const char *path, const char *ending) {
    static const EntryKind kinds[] = {
        [FILE_KIND_OTHER] = ENTRY_OTHER,   [FILE_KIND_TOWN] = ENTRY_TOWN,
        [FILE_KIND_DICE] = ENTRY_DICE,     [FILE_KIND_RECORDING] = ENTRY_RUN,
        [FILE_KIND_MAP] = ENTRY_PLAN,      [FILE_KIND_PICTURE] = ENTRY_PLAN,
        [FILE_KIND_SCRIPT] = ENTRY_SCRIPT, [FILE_KIND_OSM] = ENTRY_STREETS};
    if (path_is_folder(path)) {
        return ENTRY_FOLDER;
    }
    if (ending) {
        return text_ends_with(path, ending) ? ENTRY_EXPORT : ENTRY_OTHER;
    }
    EntryKind kind = kinds[file_kind(path)];
    return kind == ENTRY_OTHER && file_holds_osm(path) ? ENTRY_STREETS : kind;
}

/* Adds an entry for each name in the text, and frees that. It may be NULL. */
static bool add_entries(FileList *list, char *names, bool is_recent, Error *error) {
    char *rest = names;
    bool ok = true;
    for (const char *name;
         ok && names && (name = text_split(&rest, is_recent ? '\n' : '/')) && *name;) {
        char path[PATH_SIZE];
        text_format(path, sizeof path, "%s%s", is_recent ? "" : list->folder, name);
        Entry entry = {strdup(path), kind_of(path, list->ending), is_recent};
        bool listed = entry.path && entry.kind != ENTRY_OTHER && ARRAY_PUSH(&list->entries, entry);
        ok = listed || entry.kind == ENTRY_OTHER || FAIL_NO_MEMORY(error);
        list->run_count += entry.kind == ENTRY_RUN && !is_recent;
        if (!listed) {
            free(entry.path);
        }
    }
    free(names);
    return ok;
}

static int compare_entries(const void *first, const void *second) {
    const Entry *a = first;
    const Entry *b = second;
    return a->kind != b->kind ? (int)a->kind - (int)b->kind : text_order(a->path, b->path);
}

/* The first `length` bytes of a whole path, with ~ for the home folder. */
static char *abridge(char out[PATH_SIZE], const char *path, size_t length) {
    const char *home = home_folder();
    size_t skip = home ? strlen(home) : 0;
    bool at_home = skip > 1 && skip <= length && strncmp(path, home, skip) == 0 &&
                   (skip == length || path[skip] == '/');
    skip = at_home ? skip : 0;
    text_make_printable(text_format(out, PATH_SIZE, "%s%.*s", at_home ? "~" : "",
                                    (int)(length - skip), path + skip));
    return out;
}

bool file_list_read(FileList *list, Error *error) {
    const char *folder = list->folder[0] ? list->folder : ".";
    char *whole = path_absolute(folder);
    abridge(list->shown, whole ? whole : folder, strlen(whole ? whole : folder));
    free(whole);
    file_list_free(list);
    if (!add_entries(list, folder_list(folder, &(Error){0}), false, error)) {
        return false;
    }
    if (list->entries.count > 0) {
        qsort(list->entries.items, list->entries.count, sizeof(Entry), compare_entries);
    }
    return !list->lists_recent || add_entries(list, recall_files(), true, error);
}

bool file_list_go(FileList *list, const char *path, Error *error) {
    char *names = folder_list(path, error);
    char *whole = names ? path_absolute(path) : NULL;
    bool ok = names && (whole || FAIL_NO_MEMORY(error));
    if (ok) {
        text_format(list->folder, PATH_SIZE, "%s%s", whole, strcmp(whole, "/") == 0 ? "" : "/");
    }
    free(names);
    free(whole);
    return ok && file_list_read(list, error);
}

void file_list_free(FileList *list) {
    for (size_t i = 0; i < list->entries.count; i++) {
        free(list->entries.items[i].path);
    }
    ARRAY_FREE(&list->entries);
    list->run_count = 0;
}

char *file_list_path(const FileList *list, const char *name, char out[PATH_SIZE]) {
    const char *home = home_folder();
    if (home && name[0] == '~' && name[1] == '/') {
        return text_format(out, PATH_SIZE, "%s%s", home, name + 1);
    }
    return text_format(out, PATH_SIZE, "%s%s", name[0] == '/' ? "" : list->folder, name);
}

static void draw_entry(Ui *ui, Rect row, const Entry *entry, Action action) {
    char text[PATH_SIZE];
    const char *name = path_name(entry->path);
    if (ui_hotspot(ui, row, action)) {
        draw_rounded(&ui->canvas, row, CONTROL_RADIUS, color_fade(COLOR_ACCENT, 0.16F));
    }
    Canvas icon = canvas_zoomed(&ui->canvas, rect_center(cut_left(&row, 36)), 0.9F);
    looks[entry->kind].pictogram(&icon, looks[entry->kind].color);
    cut_right(&row, 8);
    TextStyle faint = TEXT_STYLE(TEXT_SMALL, COLOR_FAINT);
    if (entry->is_recent) {
        row = rect_inset(row, 0, 3);
        label(
            ui, cut_bottom(&row, 15), faint,
            label_tail(ui, faint, abridge(text, entry->path, (size_t)(name - entry->path)), row.w));
    } else {
        faint.align = ALIGN_RIGHT;
        cut_right(&row, label(ui, row, faint, tr(looks[entry->kind].name)) + 8);
    }
    text_make_printable(text_format(text, sizeof text, "%s", name));
    label(ui, row, TEXT_STYLE(TEXT_BODY, COLOR_INK, .bold = entry->kind == ENTRY_FOLDER), text);
}

void file_list_draw(const FileList *list, Ui *ui, Rect rect, Action first) {
    const Entry *entries = list->entries.items;
    size_t count = list->entries.count;
    while (count > 0 && entries[count - 1].is_recent) {
        count--;
    }
    if (count < list->entries.count) {
        Rect column = cut_right(&rect, RECENT_WIDTH);
        cut_left(&column, 14);
        widget_heading(ui, &column, tr("RECENT"));
        for (size_t i = count; i < list->entries.count && column.h >= RECENT_ROW; i++) {
            draw_entry(ui, cut_top(&column, RECENT_ROW), &entries[i],
                       (Action){first.id, first.value + (int)i});
        }
    }
    draw_rounded(&ui->canvas, rect, CONTROL_RADIUS, COLOR_WELL);
    if (count == 0) {
        label(ui, rect, TEXT_STYLE(TEXT_BODY, COLOR_FAINT, .align = ALIGN_CENTER),
              list->ending ? tr("No file of this kind is in this folder.")
                           : tr("Nothing of Gridtown's is in this folder."));
    }
    Rect rest = pane_begin(ui, PANE_FILES, rect_inset(rect, 4, 4));
    for (size_t i = 0; i < count; i++) {
        Rect row = cut_top(&rest, ROW);
        if (row.y + row.h > rect.y && row.y < rect.y + rect.h) {
            draw_entry(ui, row, &entries[i], (Action){first.id, first.value + (int)i});
        }
    }
    pane_end(ui, rest);
}
