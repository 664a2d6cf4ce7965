#include "app/pages/results/report.h"

#include "base/text.h"
#include "platform/clock.h"
#include "run/version.h"
#include "view/translate.h"

#include <string.h>

/* Enough for a sharp print. */
static const float PIXELS_PER_UNIT = 2;

void report_begin(Report *report, const Page *page, const char *title, Writer *out, Error *error) {
    *report = (Report){out, {.font = page->font, .pointer = {-1, -1}}, .error = error, .ok = true};
    /* TRANSLATORS: the code of the language. */
    html_begin(out, tr("en"), title);
    html_element(out, "h1", title);

    char now[TIMESTAMP_SIZE];
    char date[TIMESTAMP_SIZE] = "";
    if (*local_timestamp(now)) {
        text_format(date, sizeof date, "%.4s-%.2s-%.2s · ", now, now + 4, now + 6);
    }
    const char *author = page->workspace->session->project.author;
    char line[AUTHOR_SIZE + 64];
    html_element(out, "p class=minor",
                 text_format(line, sizeof line, "%s%s%sGridtown %s", author, *author ? " · " : "",
                             date, GRIDTOWN_VERSION));
}

bool report_end(Report *report) {
    html_end(report->out);
    bitmap_free(&report->picture);
    return report->ok && writer_check(report->out, report->error);
}

Rect report_begin_picture(Report *report, float width, float height) {
    report->ok = report->ok && bitmap_resize(&report->picture, (int)(width * PIXELS_PER_UNIT),
                                             (int)(height * PIXELS_PER_UNIT), report->error);
    report->ui.canvas = canvas_of(report->ok ? report->picture : (Bitmap){0}, PIXELS_PER_UNIT);
    Rect room = canvas_visible(&report->ui.canvas);
    draw_rect(&report->ui.canvas, room, COLOR_WHITE);
    return room;
}

void report_add_picture(Report *report, const char *text) {
    Image image = {report->picture.pixels, report->picture.width, report->picture.height};
    report->ok = report->ok && html_image(report->out, image, text, report->error);
}

/* A variant is no file, so "Variant 2:55:" would tell nobody anything. */
static const char *tr_with_place(const char *id) {
    return strcmp(id, LOCATION_ID) == 0 ? tr("%s, in line %d of its source: ") : tr(id);
}

char *report_note_text(const Message *note, char out[MESSAGE_SIZE]) {
    return message_print(note, tr_with_place, out);
}

void report_add_notes(Report *report, const Notes *notes) {
    if (notes->count > 0) {
        html_element(report->out, "h2", tr("Notes"));
    }
    for (size_t i = 0; i < notes->count; i++) {
        html_element(report->out, "p", report_note_text(&notes->items[i], (char[MESSAGE_SIZE]){0}));
    }
}

void report_add_list(Report *report, char *lines) {
    html_open(report->out, "ul");
    for (Lines rest = {lines, 0}; (lines = lines_next(&rest));) {
        html_element(report->out, "li", lines);
    }
    html_close(report->out, "ul");
}

void report_add_source(Report *report, const char *name, const char *text) {
    html_open(report->out, "details");
    html_element(report->out, "summary", name);
    html_element(report->out, "pre", text);
    html_close(report->out, "details");
}
