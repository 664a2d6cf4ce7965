#include "app/pages/grades/grades_page.h"

#include "base/text.h"
#include "output/grade_table.h"
#include "platform/files.h"
#include "platform/threads.h"
#include "platform/transfer.h"
#include "run/models/world.h"
#include "world/challenge/challenge.h"

#include <string.h>

#define MINOR_STYLE TEXT_STYLE(TEXT_SMALL, COLOR_FAINT)

static const float BUTTON_HEIGHT = 30;
static const float ROW_HEIGHT = 44;

typedef struct GradesPage {
    Grades grades;
    GradesOrder order;
    const Grade *sorted[MAX_GRADES];
    Simulation task; /* a copy of the town to check against; without a model if there is none */

    /* One file at a time is checked, in a copy of its row. */
    Job *job;
    size_t job_row;
    Grade checked;
} GradesPage;

static const char *shown_name(const Grade *grade) {
    return grade->name[0] ? grade->name : path_name(grade->path);
}

static int compare_names(const void *first, const void *second) {
    const Grade *a = *(const Grade *const *)first;
    const Grade *b = *(const Grade *const *)second;
    int order = text_order(shown_name(a), shown_name(b));
    return order ? order : strcmp(a->path, b->path);
}

/* The best come first. */
static int compare_scores(const void *first, const void *second) {
    const Grade *a = *(const Grade *const *)first;
    const Grade *b = *(const Grade *const *)second;
    int order = grade_compare(a, b);
    return order ? order : compare_names(first, second);
}

/* Call it after each change to the rows. */
static void sort(GradesPage *self) {
    for (size_t i = 0; i < self->grades.count; i++) {
        self->sorted[i] = &self->grades.items[i];
    }
    qsort(self->sorted, self->grades.count, sizeof(const Grade *),
          self->order == GRADES_BY_NAME ? compare_names : compare_scores);
}

static void stop_job(GradesPage *self) {
    job_end(self->job);
    self->job = NULL;
}

bool grades_page_add(Page *page, const char *path, Error *error) {
    GradesPage *self = page->data;
    stop_job(self);
    bool ok = grades_add(&self->grades, path, error);
    sort(self);
    return ok;
}

static bool is_canceled(void *job) {
    return job_is_canceled(job);
}

static void check_file(void *context, Job *job) {
    GradesPage *self = context;
    grade_check(&self->checked, (Grader){self->task.model ? &self->task : NULL, is_canceled, job});
}

static size_t count_rows(const GradesPage *self, Validity validity) {
    size_t count = 0;
    for (size_t i = 0; i < self->grades.count; i++) {
        count += self->grades.items[i].validity == validity;
    }
    return count;
}

static bool is_busy(const Page *page) {
    return count_rows(page->data, UNCHECKED) > 0;
}

static bool update(Page *page, Ui *ui, Rect room, Error *error) {
    (void)ui;
    (void)room;
    GradesPage *self = page->data;
    if (self->job && job_is_done(self->job)) {
        stop_job(self);
        self->grades.items[self->job_row] = self->checked;
        sort(self);
    }
    for (size_t i = 0; !self->job && i < self->grades.count; i++) {
        if (self->grades.items[i].validity == UNCHECKED) {
            self->job_row = i;
            self->checked = self->grades.items[i];
            self->job = job_start(check_file, self, error);
            return self->job != NULL;
        }
    }
    return true;
}

/* The task is a copy, so that looking at a pupil's run does not change it. */
static bool toggle_task(Page *page, Error *error) {
    GradesPage *self = page->data;
    Simulation task = {.model = self->task.model ? NULL : &world_model};
    const Setup *open = &page->workspace->session->simulations[SCENE_WORLD].setup;
    if (task.model && !(setup_copy(&task.setup, open, error) && simulation_start(&task, error))) {
        simulation_destroy(&task);
        return false;
    }
    stop_job(self);
    simulation_destroy(&self->task);
    self->task = task;
    for (size_t i = 0; i < self->grades.count; i++) {
        grade_forget(&self->grades.items[i]);
    }
    return true;
}

static bool write_table(Page *page, Writer *out, Error *error) {
    const GradesPage *self = page->data;
    writer_print(out, CSV_BYTE_ORDER_MARK);
    grade_table_csv(out, &self->grades, csv_style_for(*tr(".")), tr);
    return writer_check(out, error);
}

static void destroy(Page *page) {
    GradesPage *self = page->data;
    stop_job(self);
    grades_free(&self->grades);
    simulation_destroy(&self->task);
}

static bool act(Page *page, Action action, Error *error) {
    static const Export table = {N_("Save table"), ".csv", write_table};
    GradesPage *self = page->data;
    bool ok = true;
    switch ((GradesAction)action.id) {
    case GRADES_SORT:
        self->order = (GradesOrder)action.value;
        break;
    case GRADES_AGAINST:
        ok = toggle_task(page, error);
        break;
    case GRADES_SHOW:
        if ((size_t)action.value < self->grades.count) {
            page->request.open = self->grades.items[action.value].path;
        }
        break;
    case GRADES_EXPORT:
        page->request.export = &table;
        break;
    case GRADES_CLEAR:
        destroy(page);
        break;
    }
    sort(self);
    return ok;
}

/* The parts of a row, or of the headings. */
typedef struct Columns {
    Rect rank, name, score, stars, verdict;
} Columns;

static Columns lay_out(Rect row) {
    row = rect_inset(row, 10, 0);
    Columns columns = {.rank = cut_left(&row, 34)};
    columns.name = cut_left(&row, row.w * 0.28F);
    columns.score = cut_left(&row, 100);
    columns.stars = cut_left(&row, 100);
    columns.rank.h = columns.score.h = columns.stars.h = MIN(row.h, ROW_HEIGHT);
    columns.verdict = row;
    return columns;
}

/* The minor text takes as many lines as it needs. */
static void draw_texts(Ui *ui, Rect rect, TextStyle style, const char *major, const char *minor) {
    cut_top(&rect, *minor ? 4 : 0);
    label(ui, cut_top(&rect, *minor ? 20 : ROW_HEIGHT), style, major);
    paragraph(ui, rect, MINOR_STYLE, minor);
}

/* Cuts its row off the top of `rest`. */
static void draw_row(const GradesPage *self, Ui *ui, Rect *rest, const Grade *grade) {
    size_t row = (size_t)(grade - self->grades.items);
    const char *remark = tr_message(grades_remark(&self->grades, row, &(Message){0}));
    float height = 28 + paragraph_height(ui, lay_out(*rest).verdict.w, MINOR_STYLE, remark);
    Rect rect = cut_top(rest, MAX(height, ROW_HEIGHT));
    if (rect_overlap(rect, canvas_visible(&ui->canvas)).h == 0) {
        return;
    }
    bool is_fine = grade->validity == VALID || grade->validity == UNCHECKED;
    if (ui_hotspot(ui, rect, (Action){GRADES_SHOW, (int)row})) {
        draw_rounded(&ui->canvas, rect, CONTROL_RADIUS, COLOR_WELL);
    }
    draw_rect(&ui->canvas, (Rect){rect.x, rect.y + rect.h, rect.w, 1 / ui->canvas.scale},
              COLOR_RULE);
    Columns columns = lay_out(rect);
    draw_texts(ui, columns.name, TEXT_STYLE(TEXT_BODY, COLOR_INK, .bold = true), shown_name(grade),
               grade->name[0] ? path_name(grade->path) : "");
    if (grade->score.counts) {
        label_format(ui, columns.rank, TEXT_STYLE(TEXT_LARGE, COLOR_FAINT, .bold = true), "%d",
                     grades_rank(&self->grades, row));
    }
    if (grade->score.rewound) {
        label(ui, rect_moved(rect_inset(columns.score, 12, 14), 0, 14),
              TEXT_STYLE(TEXT_SMALL - 1, COLOR_FAINT, .align = ALIGN_RIGHT), tr("with rewinding"));
    }
    if (!isnan(grade->score.value)) {
        label_format(ui, rect_inset(columns.score, 12, 0),
                     TEXT_STYLE(TEXT_BODY, COLOR_INK, .align = ALIGN_RIGHT), "%.*f",
                     grade->score.decimals, grade->score.value);
    }
    for (int i = 0; grade->score.exists && i < MAX_STARS; i++) {
        draw_star(&ui->canvas, vec_add(rect_center(columns.stars), (Vec){22 * (float)(i - 1), 0}),
                  10, i < grade->score.stars ? COLOR_YELLOW : COLOR_RULE);
    }
    draw_texts(ui, columns.verdict,
               TEXT_STYLE(TEXT_BODY, is_fine ? COLOR_INK : COLOR_RED, .bold = !is_fine),
               grade->validity == VALID ? grade->scenario : tr(validity_words[grade->validity]),
               remark);
}

static void draw_table(const GradesPage *self, Ui *ui, Rect room) {
    Columns headings = lay_out(cut_top(&room, BUTTON_HEIGHT));
    widget_button(ui, rect_moved(cut_left(&headings.name, 110), -10, 0), tr("Name"),
                  self->order == GRADES_BY_NAME, (Action){GRADES_SORT, GRADES_BY_NAME});
    widget_button(ui, headings.score, tr("Score"), self->order == GRADES_BY_SCORE,
                  (Action){GRADES_SORT, GRADES_BY_SCORE});
    widget_button_right(ui, &headings.verdict, tr("Clear the list"), false,
                        (Action){GRADES_CLEAR, 0});
    label(ui, cut_bottom(&room, 20), MINOR_STYLE, tr("Choose a row to watch that run."));
    cut_top(&room, 6);
    Rect rest = pane_begin(ui, PANE_GRADES, room);
    for (size_t i = 0; i < self->grades.count; i++) {
        draw_row(self, ui, &rest, self->sorted[i]);
    }
    pane_end(ui, rest);
}

/* Cuts its rows off the top of `room`. */
static void draw_status(const Page *page, Ui *ui, Rect *room) {
    const GradesPage *self = page->data;
    Rect row = cut_top(room, BUTTON_HEIGHT);
    const Simulation *task =
        self->task.model ? &self->task : &page->workspace->session->simulations[SCENE_WORLD];
    const char *title = scenario_world(&simulation_world(task)->scenario)->title;
    char text[200];
    tr_format(text, sizeof text,
              self->task.model ? tr("Checked against “%s”") : tr("Check against “%s”"),
              title ? tr_data(title) : path_name(task->setup.name));
    widget_button(ui, cut_right(&row, 340), text, self->task.model != NULL,
                  (Action){GRADES_AGAINST, 0});
    cut_right(&row, 12);
    row = is_narrow(*room) ? cut_top(room, BUTTON_HEIGHT) : row;
    size_t count = self->grades.count;
    size_t done = count - count_rows(self, UNCHECKED);
    if (done < count) {
        Rect bar = rect_inset(cut_right(&row, row.w / 2), 0, 11);
        widget_progress(ui, bar, (double)done / (double)count, COLOR_ACCENT);
        label_format(ui, row, TEXT_STYLE(TEXT_BODY, COLOR_INK), tr("%zu of %zu checked"), done,
                     count);
    } else if (grades_are_mixed(&self->grades)) {
        label(ui, row, TEXT_STYLE(TEXT_BODY, COLOR_RED),
              tr("These scores come from different scenarios or seeds."));
    } else {
        label_format(ui, row, TEXT_STYLE(TEXT_BODY, COLOR_INK), tr("%zu of %zu valid"),
                     count_rows(self, VALID), count);
    }
}

static void draw_empty(Ui *ui, Rect room) {
    Rect middle = rect_around(rect_center(room), 460, 260);
    Vec stars = rect_center(cut_top(&middle, 60));
    for (int i = -1; i <= 1; i++) {
        draw_star(&ui->canvas, vec_add(stars, (Vec){52 * (float)i, 0}), 22, COLOR_YELLOW);
    }
    label(ui, cut_top(&middle, 40),
          TEXT_STYLE(TEXT_LARGE, COLOR_INK, .bold = true, .align = ALIGN_CENTER),
          tr("Drop your class's .run files here"));
    cut_top(&middle,
            16 + paragraph(ui, middle, TEXT_STYLE(TEXT_BODY, COLOR_FAINT, .align = ALIGN_CENTER),
                           tr("Each is replayed from its start, and gets its score and stars. "
                              "Open the task first, to see who has changed it.")));
    Rect button = rect_inset(cut_top(&middle, 34), transfer() ? 40 : 120, 0);
    if (transfer()) {
        widget_button(ui, cut_right(&button, button.w / 2 - 4), tr("Paste links"), false,
                      (Action){ACTION_PASTE_LINKS, 0});
        cut_right(&button, 8);
    }
    widget_button(ui, button, transfer() ? tr("Choose files") : tr("Choose a folder"), true,
                  (Action){ACTION_CHOOSE_FOLDER, 0});
}

static void draw(const Page *page, Ui *ui, Rect room) {
    const GradesPage *self = page->data;
    if (self->grades.count == 0) {
        draw_empty(ui, room);
        return;
    }
    draw_status(page, ui, &room);
    Rect buttons = cut_bottom(&room, BUTTON_HEIGHT);
    widget_button_right(ui, &buttons, tr("Save table"), false, (Action){GRADES_EXPORT, 0});
    if (transfer()) {
        widget_button_right(ui, &buttons, tr("Paste links"), false,
                            (Action){ACTION_PASTE_LINKS, 0});
    }
    widget_button_right(ui, &buttons, transfer() ? tr("Add files") : tr("Add a folder"), false,
                        (Action){ACTION_CHOOSE_FOLDER, 0});
    draw_table(self, ui, rect_inset(room, 0, 10));
}

const PageType grades_page = {
    .title = N_("Check hand-ins"),
    .scenes = 1U << SCENE_WORLD | 1U << SCENE_DICE | 1U << SCENE_RPSLS,
    .width = 900,
    .height = 640,
    .data_size = sizeof(GradesPage),
    .act = act,
    .draw = draw,
    .destroy = destroy,
    .update = update,
    .is_busy = is_busy,
};
