/* The questions about files: a name to save under or to open, and whether edits may be lost. While
 * one is shown it takes all input. It only reports what the user has decided. */
#ifndef APP_DIALOG_H
#define APP_DIALOG_H

#include "app/text_field.h"

typedef enum Question {
    QUESTION_NONE,
    QUESTION_SAVE,
    QUESTION_OPEN,
    QUESTION_REPLACE,
    QUESTION_UNSAVED,
    QUESTION_DISCARD /* a leftover */
} Question;

/* The values of ACTION_ANSWER. From ANSWER_FILE on they are indexes into `files`. */
typedef enum Answer {
    ANSWER_YES,
    ANSWER_CANCEL,
    ANSWER_DISCARD,
    ANSWER_TOWN,
    ANSWER_RUN,
    ANSWER_FILE
} Answer;

typedef enum DecisionKind {
    DECIDED_NOTHING,
    DECIDED_CANCEL,
    DECIDED_DISCARD,    /* the unsaved edits, or the leftover */
    DECIDED_SAVE_FIRST, /* under a name that is still to be asked for */
    DECIDED_SAVE,
    DECIDED_OPEN
} DecisionKind;

typedef struct Decision {
    DecisionKind kind;
    const char *path; /* to save or to open; it belongs to the dialog */
} Decision;

enum { MAX_LISTED = 12 };

/* Zeroed, it asks nothing. Release it with buffer_free(&dialog->name.text). */
typedef struct Dialog {
    Question question;
    TextField name;
    const char *title, *ending;  /* of an export; else NULL */
    bool as_run;                 /* for a name without an ending */
    char files[MAX_LISTED][256]; /* in the current folder, to open with a click */
    int file_count;
} Dialog;

/* `path` is the town's present file, or NULL. */
bool dialog_ask_save(Dialog *dialog, const char *path, bool as_run, Error *error);
bool dialog_ask_export(Dialog *dialog, const char *path, const char *title, const char *ending,
                       Error *error);
bool dialog_ask_open(Dialog *dialog, Error *error);

/* After a decision the question stays, so that a name can be corrected if saving or opening fails.
 * The caller closes the dialog. */
bool dialog_answer(Dialog *dialog, int answer, Decision *decision, Error *error);

/* Whether the name in the field stands for a recording. */
bool dialog_saves_run(const Dialog *dialog);

void dialog_draw(const Dialog *dialog, Ui *ui, Rect area);

#endif
