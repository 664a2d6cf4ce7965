/* The app's dealings with files: opening, saving and beginning anew, with the questions that come
 * before them. Nothing here drops unsaved work without asking. */
#ifndef APP_FILES_FILING_H
#define APP_FILES_FILING_H

#include "app/app.h"

/* Each may leave a question open, and then goes on in filing_answer. */
bool filing_ask_open(App *app, bool wants_folder, Error *error);
bool filing_ask_save(App *app, Error *error);
bool filing_open(App *app, const char *path, Error *error);
bool filing_open_with_seed(App *app, const char *path, int64_t seed, Error *error); /* 0: its own */
bool filing_reload(App *app, Error *error);
bool filing_quit(App *app, Error *error);
bool filing_restore(App *app, Error *error);

/* `paths` has one on each line. Several recordings, or a folder, are checked as hand-ins. */
bool filing_take_drop(App *app, const char *paths, Error *error);

/* Carries out what a page has asked for. */
bool filing_serve_page(App *app, Page *page, Error *error);

bool filing_answer(App *app, int answer, Error *error);

/* Only where there is a Transfer. */
bool filing_ask_share(App *app, bool offers_run, Error *error);
void filing_ask_for_links(void);

/* For a file that is complete. A page makes it a download. The desktop names it with its folder,
 * which someone who started from the desktop's menu has never seen. */
void filing_hand_over(App *app, const char *path);

#endif
