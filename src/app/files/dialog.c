#include "app/files/dialog.h"

#include "base/text.h"
#include "platform/transfer.h"
#include "view/translate.h"

#include <string.h>

/* In a page, a file lies here until the browser has taken it. */
#define OUTGOING_FOLDER "/outgoing"

static bool can_be_saved(FileKind kind) {
    return kind == FILE_KIND_TOWN || kind == FILE_KIND_DICE || kind == FILE_KIND_RECORDING ||
           kind == FILE_KIND_SCRIPT;
}

FileKind dialog_kind(const Dialog *dialog) {
    FileKind typed = file_kind(buffer_text(&dialog->name.text));
    return can_be_saved(typed) && !dialog->offer.ending ? typed : dialog->offer.kind;
}

static const char *offered_ending(const SaveOffer *offer) {
    static const char *const endings[] = {[FILE_KIND_TOWN] = ".town",
                                          [FILE_KIND_DICE] = ".dice",
                                          [FILE_KIND_RECORDING] = ".run",
                                          [FILE_KIND_SCRIPT] = ".script"};
    return offer->ending ? offer->ending : endings[offer->kind];
}

static bool select_name(Dialog *dialog, const char *name, Error *error) {
    char copy[PATH_SIZE]; /* `name` may lie in the field */
    bool ok = text_field_set(&dialog->name, text_format(copy, sizeof copy, "%s", name), error);
    text_field_select_all(&dialog->name);
    dialog->in_author = false;
    return ok;
}

/* Puts `name` into the field, with the offered ending in place of its own. A recording gets a name
 * that is still free: it ends at the present frame, and might replace a longer one. */
static bool offer_name(Dialog *dialog, const char *name, Error *error) {
    const SaveOffer *offer = &dialog->offer;
    bool as_run = offer->kind == FILE_KIND_RECORDING;
    if (!as_run && !offer->ending && file_kind(name) == offer->kind) {
        return select_name(dialog, name, error); /* which may end in .town.txt */
    }
    const char *dot = strrchr(path_name(name), '.');
    int length = (int)(dot ? (size_t)(dot - name) : strlen(name));
    char text[PATH_SIZE];
    char path[PATH_SIZE];
    text_format(text, sizeof text, "%.*s%s", length, name, offered_ending(offer));
    /* After a-2.run comes a-3.run. */
    int number = 2;
    int digits = 0;
    while (digits < MIN(length, 2) && strchr("0123456789", name[length - 1 - digits])) {
        digits++;
    }
    if (digits > 0 && length > digits + 1 && name[length - 1 - digits] == '-') {
        number = (int)strtol(name + length - digits, NULL, 10) + 1;
        length -= digits + 1;
    }
    for (; as_run && !transfer() && path_exists(file_list_path(&dialog->list, text, path));
         number++) {
        text_format(text, sizeof text, "%.*s-%d.run", length, name, number);
    }
    return select_name(dialog, text, error);
}

bool dialog_ask_save(Dialog *dialog, SaveOffer offer, const char *author, Error *error) {
    FileList *list = &dialog->list;
    bool is_game = offer.kind == FILE_KIND_DICE || (offer.ending && offer.has_dice);
    const char *name = is_game                          ? tr("my-game")
                       : offer.kind == FILE_KIND_SCRIPT ? tr("my-bot")
                                                        : tr("my-town");
    char *whole = NULL;
    if (transfer()) {
        name =
            offer.path && file_kind(offer.path) != FILE_KIND_OTHER ? path_name(offer.path) : name;
    } else if (offer.path && path_exists(offer.path)) {
        /* A name in the field counts from the list's folder. */
        whole = list->folder[0] ? path_absolute(offer.path) : NULL;
        name = !whole ? offer.path : path_is_in(whole, list->folder) ? path_name(whole) : whole;
    }
    dialog->question = QUESTION_SAVE;
    dialog->offer = offer;
    list->ending = offer.ending;
    list->lists_recent = false;
    bool ok = offer_name(dialog, name, error) && text_field_set(&dialog->author, author, error) &&
              (transfer() ? make_folder(OUTGOING_FOLDER, error) : file_list_read(list, error));
    free(whole);
    return ok;
}

bool dialog_ask_open(Dialog *dialog, bool wants_folder, bool lists_recent, Error *error) {
    dialog->question = QUESTION_OPEN;
    dialog->wants_folder = wants_folder;
    dialog->list.ending = NULL;
    dialog->list.lists_recent = lists_recent && !wants_folder;
    return select_name(dialog, "", error) && file_list_read(&dialog->list, error);
}

void dialog_free(Dialog *dialog) {
    buffer_free(&dialog->name.text);
    buffer_free(&dialog->author.text);
    buffer_free(&dialog->folder_name.text);
    file_list_free(&dialog->list);
}

TextField *dialog_field(Dialog *dialog) {
    Question question = dialog->question;
    if (question == QUESTION_SAVE || question == QUESTION_OPEN) {
        return dialog->in_author ? &dialog->author : &dialog->name;
    }
    return question == QUESTION_NEW_FOLDER ? &dialog->folder_name : NULL;
}

/* Makes the path of what was typed, without blanks around it. "-" would stand for standard input,
 * which a window must not wait for. */
static bool read_name(Dialog *dialog, const TextField *field, Error *error) {
    char text[PATH_SIZE];
    const char *name = text_trim(text_format(text, sizeof text, "%s", buffer_text(&field->text)));
    if (transfer()) {
        text_format(dialog->path, PATH_SIZE, OUTGOING_FOLDER "/%s", path_name(name));
    } else {
        file_list_path(&dialog->list, name, dialog->path);
    }
    return (*path_name(name) && strcmp(name, "-") != 0) || FAIL(error, "Type a file's name first.");
}

/* The file's name goes along, without the folder that it had. */
static bool go_to(Dialog *dialog, const char *folder, Error *error) {
    const char *name = path_name(buffer_text(&dialog->name.text));
    return file_list_go(&dialog->list, folder, error) &&
           select_name(dialog, dialog->question == QUESTION_OPEN ? "" : name, error);
}

static bool confirm_save(Dialog *dialog, Decision *decision, Error *error) {
    if (!read_name(dialog, &dialog->name, error)) {
        return false;
    }
    const SaveOffer *offer = &dialog->offer;
    char *path = dialog->path;
    if (offer->ending ? !text_ends_with(path, offer->ending) : !can_be_saved(file_kind(path))) {
        text_format(path + strlen(path), PATH_SIZE - strlen(path), "%s", offered_ending(offer));
    }
    if (!transfer() && path_exists(path)) {
        dialog->question = QUESTION_REPLACE;
    } else {
        *decision = DECIDED_SAVE;
    }
    return true;
}

static void choose_whole_folder(Dialog *dialog, Decision *decision) {
    text_format(dialog->path, PATH_SIZE, "%s", dialog->list.folder[0] ? dialog->list.folder : ".");
    *decision = DECIDED_OPEN;
}

static bool confirm_open(Dialog *dialog, Decision *decision, Error *error) {
    if (dialog->wants_folder && dialog->name.text.length == 0) {
        choose_whole_folder(dialog, decision);
        return true;
    }
    if (!read_name(dialog, &dialog->name, error)) {
        return false;
    }
    if (path_is_folder(dialog->path) && !dialog->wants_folder) {
        return go_to(dialog, dialog->path, error);
    }
    *decision = DECIDED_OPEN;
    return true;
}

static bool confirm(Dialog *dialog, Decision *decision, Error *error) {
    switch (dialog->question) {
    case QUESTION_SAVE:
        return confirm_save(dialog, decision, error);
    case QUESTION_OPEN:
        return confirm_open(dialog, decision, error);
    case QUESTION_NEW_FOLDER:
        if (!read_name(dialog, &dialog->folder_name, error) || !make_folder(dialog->path, error)) {
            return false;
        }
        dialog->question = QUESTION_SAVE;
        return go_to(dialog, dialog->path, error);
    case QUESTION_REPLACE:
        dialog->question = QUESTION_SAVE;
        *decision = DECIDED_SAVE;
        break;
    case QUESTION_UNSAVED:
        *decision = DECIDED_SAVE_FIRST;
        break;
    case QUESTION_DISCARD:
        *decision = DECIDED_DISCARD;
        break;
    case QUESTION_NONE:
        break;
    }
    return true;
}

/* The click may be on the picture of a folder that has just been left. */
static bool choose_entry(Dialog *dialog, size_t index, Decision *decision, Error *error) {
    if (index >= dialog->list.entries.count) {
        return true;
    }
    const Entry *entry = &dialog->list.entries.items[index];
    if (entry->kind == ENTRY_FOLDER) {
        return go_to(dialog, entry->path, error);
    }
    if (dialog->question == QUESTION_SAVE) {
        return select_name(dialog, path_name(entry->path), error);
    }
    text_format(dialog->path, PATH_SIZE, "%s", entry->path);
    *decision = DECIDED_OPEN;
    return true;
}

static bool choose_kind(Dialog *dialog, FileKind kind, Error *error) {
    if (dialog->question != QUESTION_SAVE || dialog->offer.ending) {
        return true;
    }
    dialog->offer.kind = kind;
    return offer_name(dialog, buffer_text(&dialog->name.text), error);
}

bool dialog_answer(Dialog *dialog, int answer, Decision *decision, Error *error) {
    Question question = dialog->question;
    bool browses = question == QUESTION_SAVE || question == QUESTION_OPEN;
    char path[PATH_SIZE];
    *decision = DECIDED_NOTHING;
    if (!browses && answer > ANSWER_DISCARD) {
        return true;
    }
    switch (question == QUESTION_NONE ? ANSWER_CANCEL : (Answer)MIN(answer, ANSWER_FILE)) {
    case ANSWER_YES:
        return confirm(dialog, decision, error);
    case ANSWER_CANCEL:
        if (question == QUESTION_REPLACE || question == QUESTION_NEW_FOLDER) {
            dialog->question = QUESTION_SAVE;
        } else {
            *decision = DECIDED_CANCEL;
        }
        break;
    case ANSWER_DISCARD:
        *decision = question == QUESTION_UNSAVED ? DECIDED_DISCARD : DECIDED_NOTHING;
        break;
    case ANSWER_TOWN:
        return choose_kind(dialog, FILE_KIND_TOWN, error);
    case ANSWER_RUN:
        return choose_kind(dialog, FILE_KIND_RECORDING, error);
    case ANSWER_DICE:
        return choose_kind(dialog, FILE_KIND_DICE, error);
    case ANSWER_BOT:
        return choose_kind(dialog, FILE_KIND_SCRIPT, error);
    case ANSWER_NAME:
    case ANSWER_AUTHOR:
        dialog->in_author = answer == ANSWER_AUTHOR;
        break;
    case ANSWER_UP:
        return go_to(dialog, file_list_path(&dialog->list, "..", path), error);
    case ANSWER_HOME:
        return go_to(dialog, file_list_path(&dialog->list, "~/", path), error);
    case ANSWER_NEW_FOLDER:
        dialog->question = QUESTION_NEW_FOLDER;
        return text_field_set(&dialog->folder_name, "", error);
    case ANSWER_WHOLE_FOLDER:
        choose_whole_folder(dialog, decision);
        break;
    case ANSWER_FILE:
        return choose_entry(dialog, (size_t)(answer - ANSWER_FILE), decision, error);
    }
    return true;
}
