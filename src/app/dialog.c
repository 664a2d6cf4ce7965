#include "app/dialog.h"

#include "base/text.h"
#include "platform/files.h"
#include "run/session.h"

#include <stdlib.h>
#include <string.h>

static const float WIDTH = 540;
static const float LINE = 32;

static bool set_name(Dialog *dialog, Buffer *name, Error *error) {
    bool ok = (!name->failed || FAIL_NO_MEMORY(error)) &&
              text_field_set(&dialog->name, buffer_text(name), error);
    buffer_free(name);
    return ok;
}

/* Puts `name` into the field, with the chosen ending in place of its own. A recording gets a name
 * that is still free: it ends at the present frame, and might replace a longer one. */
static bool offer_name(Dialog *dialog, const char *name, Error *error) {
    const char *dot = strrchr(name, '.');
    int length = (int)(dot && !strchr(dot, '/') ? (size_t)(dot - name) : strlen(name));
    Buffer text = {0};
    if (!dialog->as_run && file_kind(name) == FILE_KIND_TOWN) {
        buffer_print(&text, "%s", name); /* which may end in .town.txt */
    } else {
        buffer_print(&text, "%.*s%s", length, name, dialog->as_run ? ".run" : ".town");
    }
    for (int number = 2; dialog->as_run && !text.failed && path_exists(text.data); number++) {
        buffer_truncate(&text, (size_t)length);
        buffer_print(&text, "-%d.run", number);
    }
    bool ok = set_name(dialog, &text, error);
    dialog->name.selected = true;
    return ok;
}

bool dialog_ask_save(Dialog *dialog, const char *path, bool as_run, Error *error) {
    dialog->question = QUESTION_SAVE;
    dialog->title = dialog->ending = NULL;
    dialog->as_run = as_run || session_is_recording(path);
    return offer_name(dialog, path && path_exists(path) ? path : "my-town", error);
}

bool dialog_ask_export(Dialog *dialog, const char *path, const char *title, const char *ending,
                       Error *error) {
    const char *name = path ? path_name(path) : "my-town";
    Buffer text = {0};
    buffer_print(&text, "%.*s%s", (int)strcspn(name, "."), name, ending);
    dialog->question = QUESTION_SAVE;
    dialog->title = title;
    dialog->ending = ending;
    bool ok = set_name(dialog, &text, error);
    dialog->name.selected = true;
    return ok;
}

/* In a folder that cannot be listed, a name can still be typed. */
static void list_files(Dialog *dialog, FileKind kind) {
    Error ignored;
    char *names = folder_list(".", &ignored);
    char *rest = names;
    for (const char *name; names && (name = text_split(&rest, '/'));) {
        if (dialog->file_count < MAX_LISTED && file_kind(name) == kind) {
            text_format(dialog->files[dialog->file_count++], sizeof *dialog->files, "%s", name);
        }
    }
    free(names);
}

bool dialog_ask_open(Dialog *dialog, Error *error) {
    dialog->question = QUESTION_OPEN;
    dialog->file_count = 0;
    list_files(dialog, FILE_KIND_TOWN);
    list_files(dialog, FILE_KIND_RECORDING);
    list_files(dialog, FILE_KIND_DICE);
    return text_field_set(&dialog->name, "", error);
}

bool dialog_saves_run(const Dialog *dialog) {
    const char *name = buffer_text(&dialog->name.text);
    return session_is_recording(name) || (dialog->as_run && file_kind(name) != FILE_KIND_TOWN);
}

/* Makes a path of what was typed: without blanks around it, with ~ spelled out, and for saving
 * with an ending. "-" would stand for standard input, which a window must not wait for. */
static bool complete_name(Dialog *dialog, Error *error) {
    const char *name = buffer_text(&dialog->name.text);
    const char *home = home_folder();
    name += strspn(name, " ");
    size_t length = strlen(name);
    while (length > 0 && name[length - 1] == ' ') {
        length--;
    }
    bool at_home = home && name[0] == '~' && name[1] == '/';
    if (length == 0 || name[length - 1] == '/' || (length == 1 && *name == '-')) {
        return FAIL(error, "Type a file's name first.");
    }
    Buffer path = {0};
    buffer_print(&path, "%s%.*s", at_home ? home : "", (int)length - at_home, name + at_home);
    if (dialog->question == QUESTION_SAVE && dialog->ending) {
        buffer_print(&path, "%s",
                     text_ends_with(buffer_text(&path), dialog->ending) ? "" : dialog->ending);
    } else if (dialog->question == QUESTION_SAVE &&
               file_kind(buffer_text(&path)) != FILE_KIND_TOWN &&
               !session_is_recording(buffer_text(&path))) {
        buffer_print(&path, "%s", dialog->as_run ? ".run" : ".town");
    }
    return set_name(dialog, &path, error);
}

static bool confirm(Dialog *dialog, Decision *decision, Error *error) {
    Question question = dialog->question;
    if ((question == QUESTION_SAVE || question == QUESTION_OPEN) && !complete_name(dialog, error)) {
        return false;
    }
    const char *path = buffer_text(&dialog->name.text);
    if (question == QUESTION_UNSAVED) {
        decision->kind = DECIDED_SAVE_FIRST;
    } else if (question == QUESTION_DISCARD) {
        decision->kind = DECIDED_DISCARD;
    } else if (question == QUESTION_OPEN) {
        *decision = (Decision){DECIDED_OPEN, path};
    } else if (question == QUESTION_SAVE && path_exists(path)) {
        dialog->question = QUESTION_REPLACE;
    } else {
        dialog->question = QUESTION_SAVE;
        *decision = (Decision){DECIDED_SAVE, path};
    }
    return true;
}

bool dialog_answer(Dialog *dialog, int answer, Decision *decision, Error *error) {
    Question question = dialog->question;
    *decision = (Decision){DECIDED_NOTHING, NULL};
    switch (question == QUESTION_NONE ? ANSWER_CANCEL : (Answer)MIN(answer, ANSWER_FILE)) {
    case ANSWER_YES:
        return confirm(dialog, decision, error);
    case ANSWER_CANCEL:
        dialog->question = question == QUESTION_REPLACE ? QUESTION_SAVE : question;
        decision->kind = question == QUESTION_REPLACE ? DECIDED_NOTHING : DECIDED_CANCEL;
        break;
    case ANSWER_DISCARD:
        decision->kind = question == QUESTION_UNSAVED ? DECIDED_DISCARD : DECIDED_NOTHING;
        break;
    case ANSWER_TOWN:
    case ANSWER_RUN:
        dialog->as_run = answer == ANSWER_RUN;
        return question != QUESTION_SAVE || dialog->ending ||
               offer_name(dialog, buffer_text(&dialog->name.text), error);
    case ANSWER_FILE:
        if (question == QUESTION_OPEN) {
            *decision = (Decision){DECIDED_OPEN, dialog->files[answer - ANSWER_FILE]};
        }
        break;
    }
    return true;
}

static Rect begin_card(Ui *ui, Rect area, float height, const char *title) {
    Rect card = widget_card(ui, area, WIDTH, height);
    label(ui, cut_top(&card, 30), TEXT_STYLE(TEXT_TITLE - 2, COLOR_INK, .bold = true), title);
    cut_top(&card, 8);
    return card;
}

static void draw_answer(Ui *ui, Rect *row, const char *text, Answer answer) {
    widget_button_right(ui, row, text, answer == ANSWER_YES, (Action){ACTION_ANSWER, (int)answer});
}

/* Returns the room that is left beside them. */
static Rect draw_answers(Ui *ui, Rect *card, const char *yes) {
    Rect row = cut_bottom(card, LINE);
    draw_answer(ui, &row, yes, ANSWER_YES);
    draw_answer(ui, &row, tr("Cancel (Esc)"), ANSWER_CANCEL);
    return row;
}

static void draw_name(Ui *ui, Rect *card, const TextField *name) {
    text_field_draw(name, ui, cut_top(card, 34), tr("The file's name"), true,
                    (Action){ACTION_NONE, 0});
    cut_top(card, 10);
}

static void explain(Ui *ui, Rect card, const char *text) {
    paragraph(ui, card, TEXT_STYLE(TEXT_BODY, COLOR_FAINT), text);
}

static void draw_save(const Dialog *dialog, Ui *ui, Rect area) {
    Rect card = begin_card(ui, area, 250, tr(dialog->title ? dialog->title : N_("Save")));
    bool as_run = dialog_saves_run(dialog);
    draw_answers(ui, &card, tr("Save (Enter)"));
    draw_name(ui, &card, &dialog->name);
    if (dialog->ending) {
        return;
    }
    Rect row = cut_top(&card, 28);
    cut_left(&row, widget_key(ui, row, "Tab", false) + 8);
    widget_button(ui, cut_left(&row, row.w / 2 - 4), tr("The town (.town)"), !as_run,
                  (Action){ACTION_ANSWER, ANSWER_TOWN});
    cut_left(&row, 8);
    widget_button(ui, row, tr("The run (.run)"), as_run, (Action){ACTION_ANSWER, ANSWER_RUN});
    cut_top(&card, 10);
    explain(ui, card,
            as_run ? tr("All that has happened up to this frame, to watch again or to carry on.")
                   : tr("The map and the settings with your changes, to start from."));
}

static void draw_open(const Dialog *dialog, Ui *ui, Rect area) {
    int rows = (dialog->file_count + 1) / 2;
    Rect card = begin_card(ui, area, 164 + LINE * (float)rows, tr("Open a file"));
    draw_answers(ui, &card, tr("Open (Enter)"));
    draw_name(ui, &card, &dialog->name);
    Rect column = cut_left(&card, card.w / 2);
    for (int i = 0; i < dialog->file_count; i++) {
        widget_button(ui, rect_inset(cut_top(i < rows ? &column : &card, LINE), 2, 2),
                      dialog->files[i], false, (Action){ACTION_ANSWER, ANSWER_FILE + i});
    }
}

static void draw_replace(const Dialog *dialog, Ui *ui, Rect area) {
    char text[400];
    Rect card = begin_card(ui, area, 170, tr("Replace the file?"));
    draw_answers(ui, &card, tr("Replace (Enter)"));
    explain(ui, card,
            text_format(text, sizeof text, tr("There is a file called %s already."),
                        buffer_text(&dialog->name.text)));
}

static void draw_unsaved(Ui *ui, Rect area) {
    Rect card = begin_card(ui, area, 170, tr("Save your changes first?"));
    Rect row = draw_answers(ui, &card, tr("Save (Enter)"));
    draw_answer(ui, &row, tr("Discard (d)"), ANSWER_DISCARD);
    explain(ui, card, tr("What you have drawn or set in this town is not saved yet."));
}

static void draw_discard(Ui *ui, Rect area) {
    Rect card = begin_card(ui, area, 170, tr("Discard this work?"));
    draw_answers(ui, &card, tr("Discard (Enter)"));
    explain(ui, card, tr("It was never saved, and cannot be brought back."));
}

void dialog_draw(const Dialog *dialog, Ui *ui, Rect area) {
    switch (dialog->question) {
    case QUESTION_NONE:
        break;
    case QUESTION_SAVE:
        draw_save(dialog, ui, area);
        break;
    case QUESTION_OPEN:
        draw_open(dialog, ui, area);
        break;
    case QUESTION_REPLACE:
        draw_replace(dialog, ui, area);
        break;
    case QUESTION_UNSAVED:
        draw_unsaved(ui, area);
        break;
    case QUESTION_DISCARD:
        draw_discard(ui, area);
        break;
    }
}
