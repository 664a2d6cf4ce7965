/* The questions about files: a name to save under or to open, and whether work may be lost. While
 * one is shown it takes all input. It only reports what the user has decided. */
#ifndef APP_FILES_DIALOG_H
#define APP_FILES_DIALOG_H

#include "app/files/file_list.h"
#include "app/text/text_field.h"
#include "run/file_kind.h"

typedef enum Question {
    QUESTION_NONE,
    QUESTION_SAVE,
    QUESTION_OPEN,
    QUESTION_NEW_FOLDER,
    QUESTION_REPLACE,
    QUESTION_UNSAVED,
    QUESTION_DISCARD /* a leftover */
} Question;

/* The values of ACTION_ANSWER. From ANSWER_FILE on they count the list's entries. */
typedef enum Answer {
    ANSWER_YES,
    ANSWER_CANCEL,
    ANSWER_DISCARD,
    ANSWER_TOWN, /* this and the next three choose what to save */
    ANSWER_RUN,
    ANSWER_DICE,
    ANSWER_BOT,
    ANSWER_NAME, /* this and the next move the focus */
    ANSWER_AUTHOR,
    ANSWER_UP,
    ANSWER_HOME,
    ANSWER_NEW_FOLDER,
    ANSWER_WHOLE_FOLDER,
    ANSWER_FILE
} Answer;

typedef enum Decision {
    DECIDED_NOTHING,
    DECIDED_CANCEL,
    DECIDED_DISCARD,    /* the unsaved work, or the leftover */
    DECIDED_SAVE_FIRST, /* under a name that is still to be asked for */
    DECIDED_SAVE,       /* as `path` */
    DECIDED_OPEN        /* `path`, which may be a folder */
} Decision;

/* What is offered to be saved. */
typedef struct SaveOffer {
    const char *path; /* the project's present file, or NULL; needed only while asking */
    FileKind kind;    /* for a name without an ending */
    bool has_dice, has_bot, has_variants;
    bool as_link;
    bool is_report;             /* an export that names its author */
    const char *title, *ending; /* these two for an export, which has no kind; else NULL */
} SaveOffer;

/* Zeroed, it asks nothing. Release it with dialog_free. */
typedef struct Dialog {
    Question question;
    const char *at_stake; /* the sentence of QUESTION_UNSAVED */
    SaveOffer offer;
    bool wants_folder; /* of hand-ins, rather than a file to open */
    TextField name, author, folder_name;
    bool in_author;       /* that field has the focus */
    char path[PATH_SIZE]; /* that was chosen */
    FileList list;        /* it stays in its folder from one question to the next */
} Dialog;

bool dialog_ask_save(Dialog *dialog, SaveOffer offer, const char *author, Error *error);
bool dialog_ask_open(Dialog *dialog, bool wants_folder, bool lists_recent, Error *error);
void dialog_free(Dialog *dialog);

/* After a decision the question stays, so that a name can be corrected if saving or opening fails.
 * The caller closes the dialog. */
bool dialog_answer(Dialog *dialog, int answer, Decision *decision, Error *error);

/* The field that takes the keys, or NULL. */
TextField *dialog_field(Dialog *dialog);

/* What the name in the field stands for. */
FileKind dialog_kind(const Dialog *dialog);

static inline bool dialog_saves_run(const Dialog *dialog) {
    return dialog_kind(dialog) == FILE_KIND_RECORDING;
}

static inline bool dialog_asks_author(const Dialog *dialog) {
    return dialog_saves_run(dialog) || dialog->offer.is_report;
}

/* It is in dialog_draw.c. */
void dialog_draw(const Dialog *dialog, Ui *ui, Rect area);

#endif
