#include "app/pages/results/report.h"
#include "app/pages/results/results.h"
#include "base/text.h"
#include "platform/transfer.h"
#include "view/plots/comparison_plot.h"

#include <string.h>

static const float CONTROL_HEIGHT = 30;
static const float GAP = 10;

/* More notes would push the plot out of sight, and so follow the table. */
enum { NOTES_ON_TOP = 2 };

static TextStyle hint_style(void) {
    return TEXT_STYLE(TEXT_SMALL + 1, COLOR_FAINT);
}

static void draw_text(Ui *ui, Rect *rest, TextStyle style, const char *text) {
    cut_top(rest, paragraph(ui, *rest, style, text) + 8);
}

static void draw_field(const Page *page, Ui *ui, Rect rect, int index) {
    const TextField *field = &((const Results *)page->data)->fields[index];
    text_field_draw(field, ui, rect, NULL, page->focus == field, (Action){RESULTS_EDIT, index});
}

static void draw_thumbnail(const Canvas *canvas, Rect rect, Bitmap picture) {
    Vec corner = canvas_to_pixel(canvas, (Vec){rect.x, rect.y});
    PixelBox box = canvas_pixels(canvas, rect);
    draw_rect(canvas, rect, COLOR_WELL);
    for (int y = box.top; picture.pixels && y < box.bottom; y++) {
        int row = CLAMP(y - (int)roundf(corner.y), 0, picture.height - 1);
        memcpy(canvas_row(canvas, y) + box.left,
               &picture.pixels[(size_t)row * (size_t)picture.width],
               (size_t)CLAMP(box.right - box.left, 0, picture.width) * sizeof(uint32_t));
    }
}

static void draw_variant(const Page *page, Ui *ui, Rect rect, int index, bool is_present) {
    const Results *results = page->data;
    bool asks = results->asks_to_remove && results->to_remove == index;
    draw_thumbnail(&ui->canvas, cut_left(&rect, THUMBNAIL_WIDTH),
                   results->thumbnails[index].bitmap);
    cut_left(&rect, 8);
    draw_field(page, ui, cut_top(&rect, 29), index);
    cut_top(&rect, 3);
    widget_button(ui, cut_right(&rect, rect.w / 2 - 2), asks ? tr("For good?") : tr("Remove"), asks,
                  (Action){RESULTS_REMOVE, index});
    cut_right(&rect, 4);
    if (is_present) {
        label(ui, rect_inset(rect, 4, 0), hint_style(), tr("On the map"));
    } else {
        widget_button(ui, rect, tr("Go back"), false, (Action){RESULTS_GO_BACK, index});
    }
}

static void draw_variants(const Page *page, Ui *ui, Rect *rest) {
    int count = page->workspace->session->project.variant_count;
    int present = results_present_variant(page);
    bool needs_credit = false;
    widget_heading(ui, rest, tr("VARIANTS"));
    for (int i = 0; i < count; i++) {
        draw_variant(page, ui, cut_top(rest, THUMBNAIL_HEIGHT), i, i == present);
        cut_top(rest, GAP);
        needs_credit |= ((const Results *)page->data)->thumbnails[i].from_osm;
    }
    if (needs_credit) { /* the pictures are too small to hold it */
        draw_text(ui, rest, TEXT_STYLE(TEXT_SMALL - 1, COLOR_FAINT),
                  tr("© OpenStreetMap contributors"));
    }
    widget_button(ui, cut_top(rest, CONTROL_HEIGHT), tr("Keep as variant"), false,
                  (Action){RESULTS_KEEP, 0});
    cut_top(rest, 2 * GAP);
}

static void draw_present_run(const Page *page, Ui *ui, Rect *rest) {
    const Simulation *simulation = page_scene(page)->simulation;
    const World *world = simulation_world(simulation);
    char text[WORDS_SIZE];
    widget_heading(ui, rest,
                   tr_format(text, sizeof text, tr("THIS RUN, AFTER %.0f s"),
                             (double)simulation->frame * scale_of(world).frame_seconds));
    Quantities quantities = {.word_label = tr_data};
    Figures summary = {0};
    quantities_add(&quantities, world);
    figures_integer(&summary, "frames", simulation->frame);
    simulation->model->summarize(simulation->state, &summary);
    if (quantities.count == 0 || simulation->frame == 0) {
        draw_text(ui, rest, hint_style(),
                  quantities.count ? tr("Let the town run, and its figures show here.")
                                   : tr("There is nothing to measure yet. Add cars or people."));
        return;
    }
    for (size_t i = 0; i < quantities.count; i++) {
        const Quantity *quantity = &quantities.items[i];
        Message amount = {0};
        quantity_amount_so_far(quantity, &summary, scale_of(world), &amount);
        Rect row = cut_top(rest, 23);
        draw_rect(&ui->canvas, (Rect){row.x, row.y, row.w, 1}, COLOR_WELL);
        cut_right(&row,
                  8 + label(ui, row,
                            TEXT_STYLE(TEXT_BODY, COLOR_INK, .bold = true, .align = ALIGN_RIGHT),
                            tr_message(&amount)));
        label(ui, row, TEXT_STYLE(TEXT_SMALL + 1, COLOR_INK),
              tr_message(quantity_caption(quantity, &(Message){0})));
    }
}

/* One of so many that are left in the row. Returns the room for a control under the heading. */
static Rect cut_control(Ui *ui, Rect *row, int left, const char *heading) {
    Rect rect = cut_left(row, (row->w + GAP) / (float)left - GAP);
    cut_left(row, GAP);
    widget_heading(ui, &rect, heading);
    return cut_top(&rect, CONTROL_HEIGHT);
}

static Rect cut_control_row(Rect *rest) {
    return cut_top(rest, 22 + CONTROL_HEIGHT + 3);
}

static void draw_chooser(Ui *ui, Rect rect, const char *text, bool is_open, ResultsList list) {
    Color ink = is_open ? COLOR_WHITE : COLOR_INK;
    widget_button(ui, rect, "", is_open, (Action){RESULTS_LIST, (int)list});
    Vec middle = rect_center(cut_right(&rect, 28));
    draw_chevron(&ui->canvas, (Vec){middle.x, middle.y + 2.5F}, (Vec){0, 1}, 5, 1.6F, ink);
    cut_left(&rect, 10);
    label(ui, rect, TEXT_STYLE(TEXT_BODY, ink, .bold = true), text);
}

static void draw_dial(const Page *page, Ui *ui, Rect rect, Dial dial) {
    const Results *results = page->data;
    char text[WORDS_SIZE];
    draw_rounded(&ui->canvas, rect, CONTROL_RADIUS, COLOR_WELL);
    widget_button(ui, cut_left(&rect, 28), "−", false, (Action){RESULTS_LESS, (int)dial});
    widget_button(ui, cut_right(&rect, 28), "+", false, (Action){RESULTS_MORE, (int)dial});
    if (dial == DIAL_FROM || dial == DIAL_TO) {
        draw_field(page, ui, rect, dial == DIAL_FROM ? FIELD_FROM : FIELD_TO);
    } else {
        label(ui, rect_inset(rect, 2, 0), TEXT_STYLE(TEXT_BODY, COLOR_INK, .align = ALIGN_CENTER),
              design_show(&results->design, &results->present.state->world, dial, text));
    }
}

static void draw_question(const Page *page, Ui *ui, Rect row, const World *world) {
    const Results *results = page->data;
    const Design *design = &results->design;
    char text[2 * WORDS_SIZE];
    const char *what = design->varies       ? design_caption(design, world, text, sizeof text)
                       : design->only_first ? tr("Before and after")
                                            : tr("The variants");
    Rect first =
        cut_left(&row, row.w * (design->varies ? 0.49F : 0.33F)); /* figures have long names */
    cut_left(&row, GAP);
    draw_chooser(ui, cut_control(ui, &first, 1, tr("WHAT TO COMPARE")), what,
                 results->list == LIST_GROUPS || results->list == LIST_SETTINGS, LIST_GROUPS);
    Quantities quantities = {0};
    results_list_figures(results, &quantities);
    if (quantities.count > 0) {
        draw_chooser(
            ui, cut_control(ui, &row, 1, tr("BY WHICH FIGURE")),
            tr_message(quantity_caption(results_choose(results, &quantities), &(Message){0})),
            results->list == LIST_FIGURES, LIST_FIGURES);
    }
}

static void draw_design(const Page *page, Ui *ui, Rect *rest, const World *world) {
    const Results *results = page->data;
    const Design *design = &results->design;
    draw_question(page, ui, cut_control_row(rest), world);
    if (design_has_range(design)) {
        Rect row = cut_control_row(rest);
        draw_dial(page, ui, cut_control(ui, &row, 3, tr("FROM")), DIAL_FROM);
        draw_dial(page, ui, cut_control(ui, &row, 2, tr("TO")), DIAL_TO);
        draw_dial(page, ui, cut_control(ui, &row, 1, tr("VALUES")), DIAL_STEPS);
    }
    Rect row = cut_control_row(rest);
    bool has_warmup = design->duration.length > 0;
    bool runs = results->experiment && results->experiment->job;
    draw_dial(page, ui, cut_control(ui, &row, 4, tr("RUNS OF EACH")), DIAL_SEEDS);
    Rect button = cut_right(&row, (row.w + GAP) / 3 - GAP);
    cut_right(&row, GAP);
    draw_dial(page, ui, cut_control(ui, &row, has_warmup ? 2 : 1, tr("LENGTH")), DIAL_LENGTH);
    if (has_warmup) {
        draw_dial(page, ui, cut_control(ui, &row, 1, tr("WARM-UP")), DIAL_WARMUP);
    }
    widget_button(ui, cut_control(ui, &button, 1, ""), runs ? tr("Cancel") : tr("Compare"), !runs,
                  (Action){runs ? RESULTS_CANCEL : RESULTS_COMPARE, 0});
    cut_top(rest, GAP);
}

/* Buttons in two columns. `row` starts empty, and holds what is left of the last line. */
static void draw_entry(Ui *ui, Rect *rest, Rect *row, const char *text, bool selected,
                       Action action) {
    if (row->w < 1) {
        *row = cut_top(rest, CONTROL_HEIGHT);
        cut_top(rest, 6);
    }
    widget_button(ui, cut_left(row, (rest->w - GAP) / 2), text, selected, action);
    cut_left(row, GAP);
}

static void draw_figure_list(const Results *results, Ui *ui, Rect *rest) {
    Quantities quantities = {0};
    results_list_figures(results, &quantities);
    Rect row = {0};
    for (size_t i = 0; i < quantities.count; i++) {
        const Quantity *quantity = &quantities.items[i];
        draw_entry(ui, rest, &row, tr_message(quantity_caption(quantity, &(Message){0})),
                   quantity == results_choose(results, &quantities),
                   (Action){RESULTS_FIGURE, (int)i});
    }
}

static void draw_group_list(const Results *results, Ui *ui, Rect *rest, const World *world) {
    draw_entry(ui, rest, &(Rect){0}, tr("The variants"),
               !results->design.varies && !results->design.only_first,
               (Action){RESULTS_GROUP, NONE});
    widget_heading(ui, rest, tr("OR SEVERAL VALUES OF A SETTING, IN THE PRESENT TOWN"));
    Rect row = {0};
    ParamInfo param;
    for (int i = 0; i < MAX_OFFERED_PARAMS && param_at(&world->scenario, i, &param); i++) {
        char text[2 * WORDS_SIZE];
        draw_entry(ui, rest, &row,
                   text_format(text, sizeof text, "%s (%s)", param.name, tr_data(param.script)),
                   false, (Action){RESULTS_PARAM, i});
    }
    for (int i = 0, count = design_group_count(world); i < count; i++) {
        SettingKey group = design_group(world, i);
        char text[WORDS_SIZE];
        if (group.id < SETTING_IDS) {
            draw_entry(ui, rest, &row, design_group_caption(world, group, text), false,
                       (Action){RESULTS_GROUP, i});
        }
    }
}

static void draw_setting_list(const Results *results, Ui *ui, Rect *rest, const World *world) {
    SettingKey key = results->group;
    char text[WORDS_SIZE];
    widget_heading(ui, rest, design_group_caption(world, key, text));
    Rect row = {0};
    for (key.id = 0; key.id < SETTING_IDS; key.id++) {
        if (design_can_vary(world, key)) {
            draw_entry(ui, rest, &row, setting_caption(key.id), false,
                       (Action){RESULTS_SETTING, (int)key.id});
        }
    }
}

/* Text in a tinted box, with a stripe at its left. */
static void draw_callout(Ui *ui, Rect *rest, Color color, TextStyle style, const char *text) {
    Rect box = cut_top(rest, paragraph_height(ui, rest->w - 28, style, text) + 14);
    cut_top(rest, 6);
    draw_rounded(&ui->canvas, box, CONTROL_RADIUS, color_mix(COLOR_PAPER, color, 0.13F));
    draw_rounded(&ui->canvas, (Rect){box.x + 6, box.y + 7, 3, box.h - 14}, 1.5F, color);
    paragraph(ui, (Rect){box.x + 18, box.y + 7, box.w - 28, box.h}, style, text);
    ui_say(ui, "%s", text);
}

static void draw_sentences(Ui *ui, Rect *rest, const Comparison *comparison,
                           const Quantity *quantity) {
    static const Color colors[] = {[FINDING_MEAN] = COLOR_BLUE,
                                   [FINDING_REAL] = COLOR_GREEN,
                                   [FINDING_CHANCE] = COLOR_FAINT,
                                   [FINDING_SAME] = COLOR_FAINT,
                                   [FINDING_DOUBTFUL] = COLOR_ORANGE};
    size_t count = comparison_sentence_count(comparison);
    TextStyle style = TEXT_STYLE(count > 1 ? TEXT_BODY : TEXT_LARGE - 1, COLOR_INK, .bold = true);
    for (size_t i = 0; i < count; i++) {
        Message sentence = {0};
        Finding finding = comparison_sentence(comparison, quantity, i, &sentence);
        draw_callout(ui, rest, colors[finding], style, tr_message(&sentence));
    }
}

static void draw_notes(Ui *ui, Rect *rest, const Notes *notes, size_t first, size_t end) {
    for (size_t i = first; i < MIN(end, notes->count); i++) {
        draw_callout(ui, rest, COLOR_YELLOW, TEXT_STYLE(TEXT_SMALL + 1, COLOR_INK),
                     report_note_text(&notes->items[i], (char[MESSAGE_SIZE]){0}));
    }
}

static void draw_table_row(Ui *ui, Rect row, TextStyle style, const char *const cells[3]) {
    draw_rect(&ui->canvas, cut_bottom(&row, 1), COLOR_RULE);
    float width = row.w * 0.3F;
    cut_left(&row, 18);
    style.align = ALIGN_RIGHT;
    label(ui, cut_right(&row, width), style, cells[2]);
    label(ui, cut_right(&row, width), style, cells[1]);
    style.align = ALIGN_LEFT;
    label(ui, row, style, cells[0]);
}

/* A mean that leaves out runs says so. */
static const char *mean_text(const Comparison *comparison, const Quantity *quantity, Mean mean,
                             const char *sign, char out[MESSAGE_SIZE]) {
    Message text = {0};
    quantity_amount(quantity, mean.value, mean.margin, message_append(&text, "%s", sign));
    if (mean.count > 0 && mean.count < comparison->sweep.seeds) {
        message_append(&text, " %p", MESSAGE("(only %zu runs)", mean.count));
    }
    return message_print(&text, tr, out);
}

static void draw_table(Ui *ui, Rect *rest, const Comparison *comparison, const Quantity *quantity) {
    draw_table_row(ui, cut_top(rest, 22), TEXT_STYLE(TEXT_SMALL, COLOR_FAINT, .bold = true),
                   (const char *[]){comparison->setting, tr("MEAN"),
                                    comparison->count > 1 ? tr("AGAINST THE FIRST") : ""});
    for (size_t i = 0; i < comparison->count; i++) {
        char texts[2][MESSAGE_SIZE];
        Mean difference = comparison_difference(comparison, quantity, i);
        Rect row = cut_top(rest, 24);
        draw_circle(&ui->canvas, (Vec){row.x + 6, rect_center(row).y}, 4.5F,
                    comparison_color(comparison, i));
        const char *cells[] = {
            comparison->candidates[i].name,
            mean_text(comparison, quantity, comparison_mean(comparison, quantity, i), "", texts[0]),
            i ? mean_text(comparison, quantity, difference, difference.value > 0 ? "+" : "",
                          texts[1])
              : ""};
        draw_table_row(ui, row, TEXT_STYLE(TEXT_BODY, COLOR_INK), cells);
    }
    cut_top(rest, GAP);
}

static void draw_difference_buttons(const Page *page, Ui *ui, Rect *rest) {
    const Comparison *comparison = results_comparison(page);
    Rect row = {0};
    for (size_t i = 1; comparison && i < comparison->count; i++) {
        char text[MESSAGE_SIZE];
        if (results_streets(page)->by_cell[i]) {
            text_format(text, sizeof text, tr("On the map: %s"), comparison->candidates[i].name);
            draw_entry(ui, rest, &row, text, false, (Action){RESULTS_DIFFERENCE, (int)i});
        }
    }
}

/* The plot takes what is left of `visible`, beside the first lines of the table. */
static void draw_comparison(const Page *page, Ui *ui, Rect *rest, float visible) {
    const Results *results = page->data;
    const Comparison *comparison = results_finished(results);
    const Quantity *quantity = results_quantity(page);
    float top = rest->y;
    if (results->is_stale) {
        draw_callout(ui, rest, COLOR_ORANGE, TEXT_STYLE(TEXT_BODY, COLOR_INK, .bold = true),
                     tr("Something has changed since these results. Compare again."));
    }
    Rect faded = *rest;
    draw_sentences(ui, rest, comparison, quantity);
    draw_notes(ui, rest, &comparison->notes, 0, NOTES_ON_TOP);
    draw_difference_buttons(page, ui, rest);
    float left = visible - (rest->y - top) - 30 - 24 * (float)MIN(comparison->count, 3);
    comparison_plot(ui, cut_top(rest, CLAMP(left, 170, 320)), comparison, quantity);
    cut_top(rest, 6);
    draw_table(ui, rest, comparison, quantity);
    draw_notes(ui, rest, &comparison->notes, NOTES_ON_TOP, MAX_NOTES);
    draw_text(ui, rest, hint_style(),
              tr("Each dot is a run. The line is their mean, and the band its interval."));
    draw_text(ui, rest, hint_style(), tr_message(comparison_method(comparison, &(Message){0})));
    if (results->is_stale) {
        faded.h = rest->y - faded.y;
        draw_rect(&ui->canvas, faded, color_fade(COLOR_PAPER, 0.65F));
    }
}

static void draw_progress(Ui *ui, Rect *rest, const Experiment *experiment) {
    size_t done = job_progress(experiment->job);
    cut_top(rest, 60);
    label_format(ui, cut_top(rest, 30), TEXT_STYLE(TEXT_BODY, COLOR_INK, .align = ALIGN_CENTER),
                 tr("%zu of %zu runs are done."), done, experiment->runs);
    Rect bar = rect_inset(cut_top(rest, 10), rest->w / 5, 0);
    widget_progress(ui, bar, (double)done / (double)experiment->runs, COLOR_ACCENT);
}

static void draw_failure(Ui *ui, Rect *rest, const Error *failure) {
    draw_callout(ui, rest, COLOR_RED, TEXT_STYLE(TEXT_BODY, COLOR_INK),
                 report_note_text(MESSAGE("This cannot be compared yet.\n%p", &failure->message),
                                  (char[MESSAGE_SIZE]){0}));
}

static const char *next_step(const Page *page) {
    const Results *results = page->data;
    int count = page->workspace->session->project.variant_count;
    if (results->design.varies) {
        return tr("Compare runs the present town with each value, many times over.");
    }
    if (results->design.only_first) {
        return tr("Compare runs the first variant and the present town many times.");
    }
    if (count + (results_present_variant(page) == NONE) > 1) {
        return tr("Compare runs each variant many times, and the present town too if it is none "
                  "of them. Then it says whether they really differ.");
    }
    return count > 0 ? tr("Now close this page and change the town: add a door, or rebuild a "
                          "junction. Then come back, and compare the two.")
                     : tr("Would a change make it better? Keep this town as a variant, change it, "
                          "and compare the two.\n\nA single run is partly luck. For this town "
                          "alone, Compare gives the mean of many.");
}

static void draw_answer(const Page *page, Ui *ui, Rect *rest, float visible) {
    const Results *results = page->data;
    const World *world = &results->present.state->world;
    if (results->list == LIST_FIGURES) {
        draw_figure_list(results, ui, rest);
    } else if (results->list == LIST_GROUPS) {
        draw_group_list(results, ui, rest, world);
    } else if (results->list == LIST_SETTINGS) {
        draw_setting_list(results, ui, rest, world);
    } else if (results_finished(results)) {
        draw_comparison(page, ui, rest, visible);
    } else if (results->experiment && results->experiment->job) {
        draw_progress(ui, rest, results->experiment);
    } else if (results->experiment) {
        draw_failure(ui, rest, &results->experiment->failure);
    } else {
        cut_top(rest, 60);
        paragraph(ui, rect_inset(cut_top(rest, 150), rest->w / 7, 0),
                  TEXT_STYLE(TEXT_BODY + 1, COLOR_FAINT, .align = ALIGN_CENTER), next_step(page));
    }
}

static void draw_handing_in(const Page *page, Ui *ui, Rect rect, bool stacked) {
    widget_heading(ui, &rect, tr("TO HAND IN"));
    Rect row = cut_top(&rect, CONTROL_HEIGHT);
    cut_top(&rect, 6);
    if (results_comparison(page)) {
        Rect button = stacked ? cut_top(&rect, CONTROL_HEIGHT) : cut_right(&row, row.w / 2 - 3);
        widget_button(ui, button, tr("Save table"), false, (Action){RESULTS_EXPORT, 0});
        stacked ? cut_top(&rect, 6) : cut_right(&row, 6);
    }
    widget_button(ui, row, tr("Save report"), false, (Action){RESULTS_EXPORT, 1});
    if (transfer()) {
        widget_button(ui, cut_top(&rect, CONTROL_HEIGHT), tr("Share as a link"), false,
                      (Action){ACTION_SHARE, 1});
    }
}

void results_draw(const Page *page, Ui *ui, Rect room) {
    const Results *results = page->data;
    bool stacked = is_narrow(room);
    Rect (*cut)(Rect *, float) = stacked ? cut_top : cut_left;
    Rect left = cut(&room, stacked ? room.h * 0.3F : MIN(room.w * 0.34F, 320));
    cut(&room, 4);
    draw_rect(&ui->canvas, cut(&room, 1), COLOR_RULE);
    cut(&room, 16);

    Rect beside = cut_right(&left, stacked ? left.w * 0.32F : 0);
    cut_right(&left, stacked ? 12 : 0);
    float height = 22 + CONTROL_HEIGHT + (transfer() ? 6 + CONTROL_HEIGHT : 0);
    Rect bottom = stacked ? beside : cut_bottom(&left, height);
    cut_bottom(&left, 6);
    Rect rest = pane_begin(ui, PANE_VARIANTS, left);
    bottom.w = stacked ? bottom.w : rest.w;
    draw_variants(page, ui, &rest);
    draw_present_run(page, ui, &rest);
    pane_end(ui, rest);
    draw_handing_in(page, ui, bottom, stacked);

    if (!results->present.state) {
        draw_failure(ui, &room, &results->present.failure);
        return;
    }
    draw_design(page, ui, &room, &results->present.state->world);
    room.w += 12; /* the scroll bar lies in the card's margin */
    rest = pane_begin(ui, PANE_RESULTS, room);
    draw_answer(page, ui, &rest, room.h);
    pane_end(ui, rest);
}
