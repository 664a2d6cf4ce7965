/* The questions about files: a name to save under or to open, and whether something may be lost.
 * While one is shown it takes all input. */
#ifndef APP_DIALOG_H
#define APP_DIALOG_H

#include "app/text_field.h"
#include "view/ui.h"

typedef struct App App;

typedef enum Question {
    QUESTION_NONE,
    QUESTION_SAVE,
    QUESTION_OPEN,
    QUESTION_REPLACE,
    QUESTION_UNSAVED
} Question;

/* The values of ACTION_ANSWER. From ANSWER_FILE on they are places in `files`. */
typedef enum Answer {
    ANSWER_YES,
    ANSWER_CANCEL,
    ANSWER_DISCARD,
    ANSWER_TOWN,
    ANSWER_RUN,
    ANSWER_FILE
} Answer;

/* What would drop the town that is there. */
typedef enum Departure {
    DEPART_NOT,
    DEPART_QUIT,
    DEPART_RELOAD,
    DEPART_OPEN,
    DEPART_EMPTY
} Departure;

enum { MAX_LISTED = 12 };

/* Zeroed, it asks nothing. */
typedef struct Dialog {
    Question question;
    TextField name;
    bool as_run;                 /* for a name without an ending */
    Departure departure;         /* that waits for the answer */
    Buffer destination;          /* of DEPART_OPEN */
    char files[MAX_LISTED][256]; /* in the current folder, to open with a click */
    int file_count;
} Dialog;

/* Goes ahead, or asks first if edits would be lost. `path` is for DEPART_OPEN. */
bool dialog_depart(App *app, Departure departure, const char *path, Error *error);

bool dialog_ask_save(App *app, Error *error);
bool dialog_ask_open(App *app, Error *error);
bool dialog_answer(App *app, int answer, Error *error);

/* Whether the name in the field stands for a recording. */
bool dialog_saves_run(const Dialog *dialog);

void dialog_draw(const Dialog *dialog, Ui *ui, Rect area);
void dialog_destroy(Dialog *dialog);

static inline bool dialog_takes_text(const Dialog *dialog) {
    return dialog->question == QUESTION_SAVE || dialog->question == QUESTION_OPEN;
}

#endif
