/* The parts that the reports on a town and on a dice game share. */
#ifndef APP_PAGES_RESULTS_REPORT_H
#define APP_PAGES_RESULTS_REPORT_H

#include "app/pages/page.h"
#include "output/html.h"

/* The widths of pictures, in the Ui's units. */
enum { REPORT_WIDE = 680, REPORT_HALF = 330 };

/* The first failure is remembered, so a caller writes freely and checks at report_end. */
typedef struct Report {
    Writer *out;
    Ui ui; /* for pictures */
    Bitmap picture;
    Error *error;
    bool ok;
} Report;

/* Writes the title, the author and the date. */
void report_begin(Report *report, const Page *page, const char *title, Writer *out, Error *error);
bool report_end(Report *report);

/* Begins a white picture, and returns its room. Draw into it with `ui`, and then add it. After a
 * failure the room is empty. */
Rect report_begin_picture(Report *report, float width, float height);
void report_add_picture(Report *report, const char *text);

/* Translated, with its place in words. */
char *report_note_text(const Message *note, char out[MESSAGE_SIZE]);

/* With a heading, if there are any. */
void report_add_notes(Report *report, const Notes *notes);

/* An item for each line. It cuts the text up, which may be NULL. */
void report_add_list(Report *report, char *lines);

/* Folded away, and left out of a print. */
void report_add_source(Report *report, const char *name, const char *text);

#endif
