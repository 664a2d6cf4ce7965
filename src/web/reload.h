/* Loading the page again brings back what its tab showed. The autosave has the unsaved work. What
 * was opened or saved would be lost too, since a page keeps no files, so the tab stores that
 * itself. */
#ifndef WEB_RELOAD_H
#define WEB_RELOAD_H

#include "app/app.h"

/* Turns the autosave on, brings back what the tab has stored, and offers what closed tabs have
 * left. `own_folder` is the one that the tab's autosave had, or "". True if something came back. */
bool reload_resume(App *app, const char *own_folder);

/* For a tab that is hidden, and may never run again. False if unsaved work could not be kept. */
bool reload_prepare(App *app, bool is_closing);

#endif
