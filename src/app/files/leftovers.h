/* The unsaved work that windows have left behind, offered one at a time, the newest first. The
 * offer takes no keys and holds nothing up, so a script need not know of it. */
#ifndef APP_FILES_LEFTOVERS_H
#define APP_FILES_LEFTOVERS_H

#include "app/files/autosave.h"

/* Zeroed, there are none. */
typedef struct Leftovers {
    bool shown;
    bool asked_for;         /* only then is the QUIT_FOLDER among them */
    int count, index;       /* the one on offer, from 0 */
    char folder[PATH_SIZE]; /* of that one, as are the next two */
    char contents[MESSAGE_SIZE];
    bool holds[SCENES];
} Leftovers;

/* Looks into the data folder, and offers that one of them, if there is any. The index wraps. */
void leftovers_offer(Leftovers *leftovers, int index);

/* Brings the one on offer into the workspace, where it still counts as unsaved. It is removed once
 * the autosave has a copy of its own. A damaged one is renamed, and not offered again. */
bool leftovers_restore(Leftovers *leftovers, Workspace *workspace, Autosave *autosave,
                       Error *error);
bool leftovers_discard(Leftovers *leftovers, Error *error);

/* For a window that starts again. The first brings in the work of any folder. The second does so
 * with the one that its autosave had, and lets the new autosave go on there. If that is gone or in
 * use, it is false without an error. */
bool leftovers_resume(const char *folder, Workspace *workspace, Error *error);
bool leftovers_take_back(const char *folder, Workspace *workspace, Autosave *autosave,
                         Error *error);

/* Cuts the offer off the top of `area`, if it is shown. */
void leftovers_draw(const Leftovers *leftovers, Ui *ui, Rect *area);

#endif
