/* Keeping the editor and the project in step, and running what was typed. */
#include "app/pages/source/source_page.h"

#include "app/files/work.h"
#include "app/pages/results/exports.h"
#include "app/world/world_scene.h"
#include "base/hash.h"
#include "dice/rules.h"
#include "platform/clock.h"
#include "rpsls/script.h"

#include <string.h>

/* In seconds: the pause in typing after which the text is checked, and how long printing the
 * project may take for the text to follow every stroke of a brush. */
static const double CHECK_DELAY = 0.4;
static const double QUICK_PRINT = 0.02;

static void measure(Document *document) {
    const char *text = buffer_text(&document->field.text);
    int column = 0;
    document->lines = 1;
    document->columns = 0;
    for (size_t at = 0; text[at]; at = text_after(text, at)) {
        document->lines += text[at] == '\n';
        column = text[at] == '\n' ? 0 : column_after(column, text[at]);
        document->columns = MAX(document->columns, column);
    }
    document->revision = document->editor.revision;
    document->check_at = monotonic_seconds() + CHECK_DELAY;
}

/* From the editor to the scene. */
static bool keep_draft(Document *document, Scene *scene, Error *error) {
    if (document->revision == document->editor.revision) {
        return true;
    }
    const char *text = buffer_text(&document->field.text);
    measure(document);
    document->followed = SIZE_MAX;
    document->has_draft = hash_text(0, text) != document->clean;
    document->is_stale &= document->has_draft;
    return document->has_draft && document->lines_above > 0
               ? excerpt_keep_draft(scene, text, error)
               : scene_set_draft(scene, document->has_draft ? text : NULL, error);
}

/* What the editor holds, with all that is around an excerpt. */
static const char *whole_text(const Document *document, const Scene *scene) {
    return document->lines_above == 0 ? buffer_text(&document->field.text)
           : scene->draft             ? scene->draft
                                      : scene->simulation->setup.text;
}

/* Fills the editor, and `source` with what it would hold without a draft. */
static bool fill_editor(Document *document, const Scene *scene, Buffer *source, Error *error) {
    TextRange range;
    document->lines_above = excerpt_find(scene, &range);
    if (document->lines_above == 0) {
        return scene_print_source(scene, source, error) &&
               text_field_set(&document->field, scene->draft ? scene->draft : buffer_text(source),
                              error);
    }
    const char *text = scene->simulation->setup.text;
    const char *shown = whole_text(document, scene);
    size_t length = range.end - range.start;
    buffer_append(source, text + range.start, length + strlen(text) - strlen(shown));
    char *lines = strndup(shown + range.start, length);
    bool ok = lines && !source->failed ? text_field_set(&document->field, lines, error)
                                       : FAIL_NO_MEMORY(error);
    free(lines);
    return ok;
}

/* From the scene to the editor. Within one file, that can be undone like typing. */
static bool load(Document *document, const Scene *scene, Error *error) {
    Buffer source = {0};
    double start = monotonic_seconds();
    bool ok = fill_editor(document, scene, &source, error);
    uint64_t hash = hash_text(0, buffer_text(&source));
    uint64_t file = hash_text(document->lines_above > 0, scene->simulation->setup.name);
    buffer_free(&source);
    if (file != document->file) {
        size_t caret =
            scene->type == &world_scene && !document->lines_above ? 0 : document->field.text.length;
        text_editor_clear(&document->editor);
        text_field_select(&document->field, caret, caret);
        document->marks.count = 0;
    }
    document->is_stale =
        scene->draft && document->has_draft && (document->is_stale || hash != document->source);
    document->followed = file == document->file ? document->field.caret : SIZE_MAX;
    document->clean = scene->draft ? hash : hash_text(0, buffer_text(&document->field.text));
    document->has_draft = scene->draft != NULL;
    document->source = hash;
    document->file = file;
    document->print_seconds = monotonic_seconds() - start;
    document->print_at = 0;
    measure(document);
    return ok;
}

/* Changes whenever the project may have. */
static uint64_t stamp_of(const Scene *scene) {
    size_t count = simulation_command_count(scene->simulation);
    return hash_text(scene->beginnings << 32 | count,
                     count ? simulation_command(scene->simulation, count - 1).text : "");
}

/* A town that is slow to print waits for a pause in the drawing, unless it is needed `at_once`. */
static bool synchronize(Document *document, Scene *scene, bool at_once, Error *error) {
    if (!keep_draft(document, scene, error)) {
        return false;
    }
    double now = monotonic_seconds();
    if (stamp_of(scene) != document->stamp || document->has_draft != (scene->draft != NULL)) {
        document->stamp = stamp_of(scene);
        document->print_at = now + (document->print_seconds > QUICK_PRINT ? CHECK_DELAY : 0);
        at_once |= document->has_draft != (scene->draft != NULL);
    }
    if (document->print_at > 0 && (at_once || now >= document->print_at)) {
        Error failure;
        document->failure = load(document, scene, &failure) ? (Error){0} : failure;
    }
    return true;
}

static bool run(Page *page, Error *error) {
    Document *document = source_document(page);
    Scene *scene = page_scene(page);
    if (!document->has_draft) {
        return scene_reset(scene, error);
    }
    if ((document->lines_above > 0 &&
         !excerpt_check(buffer_text(&document->field.text), document->lines_above, error)) ||
        !scene_revise(scene, whole_text(document, scene), error)) {
        document->marks.count = 0;
        marks_add(&document->marks, &error->message, true);
        return false;
    }
    return scene_set_draft(scene, NULL, error) && synchronize(document, scene, true, error);
}

static void go_to_mark(Document *document, const Mark *mark) {
    if (mark->line > document->lines_above) {
        size_t place = text_place(buffer_text(&document->field.text), 0,
                                  mark->line - 1 - document->lines_above, MAX(mark->column - 1, 0));
        text_field_select(&document->field, place, place);
        document->followed = SIZE_MAX;
    }
}

/* A dice game is played through at once, for its verdict. A mistake shows under the text. */
static bool run_and_show(Page *page, Error *error) {
    Document *document = source_document(page);
    Scene *scene = page_scene(page);
    if (!run(page, error)) {
        bool is_marked = error->kind == ERROR_INPUT && document->marks.count > 0;
        if (is_marked) {
            go_to_mark(document, document->marks.items);
            page->focus = &document->field;
        }
        return is_marked;
    }
    scene->pace.running = true;
    scene->pace.speed = document->lines_above > 0 ? SPEED_FAST : scene->pace.speed;
    if (scene->type != &world_scene) {
        scene->pace.fast_forward = scene->type == &dice_scene;
        page->request.action = (Action){ACTION_CLOSE_PAGE, 0};
    }
    return true;
}

static bool submit(Page *page, TextField *field, Error *error) {
    (void)field;
    Document *document = source_document(page);
    if (!synchronize(document, page_scene(page), true, error)) {
        return false;
    }
    if (!document->has_draft || document->is_stale || run(page, error)) {
        return true;
    }
    int line = message_take_location(&error->message).line;
    if (line > 0) {
        error_prefix(error, "Line %d: ", line);
    }
    error_prefix(error, "Your text is kept, but has not been run. ");
    return false;
}

/* The first click goes to the mark that is shown, and each further one to the next. */
static void go_to_next_mark(Document *document) {
    const Marks *marks = &document->marks;
    int shown = source_shown_mark(document);
    int line = source_caret_line(document);
    for (int i = 0; i < marks->count; i++) {
        const Mark *mark = &marks->items[(shown + i) % marks->count];
        if (mark->line > 0 && mark->line != line) {
            go_to_mark(document, mark);
            return;
        }
    }
    document->followed = SIZE_MAX;
}

/* A bot's tally is shown nowhere. */
static bool is_of_use_to_bots(const DialectWord *word) {
    return word->id != EFFECT_TALLY;
}

static Block block_at_caret(const Page *page) {
    const Document *document = source_document(page);
    const Scene *scene = page_scene(page);
    if (!source_is_town(page)) {
        return scene->type == &dice_scene
                   ? (Block){.dialect = &dice_dialect}
                   : (Block){.dialect = &bot_dialect, .offers = is_of_use_to_bots};
    }
    Block block;
    if (document->lines_above > 0) {
        const char *whole = whole_text(document, scene);
        block = source_block_at(whole, text_place(whole, 0, document->lines_above - 1, 0));
        block.start = 0;
    } else {
        block = source_block_at(buffer_text(&document->field.text), document->field.caret);
    }
    const Section *challenge = challenge_section(&scene_attempt(scene)->challenge);
    if (challenge && text_same(challenge->edit, block.name)) {
        block.offers = challenge_allows_word;
    }
    return block;
}

/* The list is shown while the caret is in a script's heading too. */
static bool add_snippet(Page *page, int index, Error *error) {
    TextField *field = &source_document(page)->field;
    Block block = block_at_caret(page);
    if (block.dialect && field->caret < block.start) {
        text_field_select(field, block.start, block.start);
    }
    return !block_has_snippets(block) || snippet_insert(field, block, index, error);
}

/* A breakpoint is in the text that runs, so a draft has to run first. */
static bool toggle_breakpoint(Page *page, int line, Error *error) {
    const Document *document = source_document(page);
    Scene *scene = page_scene(page);
    line = line ? line : source_caret_line(document);
    if (document->has_draft && !run(page, error)) {
        return false;
    }
    return debugger_toggle_breakpoint(
        scene, town_line_in(whole_text(document, scene), line, scene->simulation->setup.text),
        error);
}

static bool act(Page *page, Action action, Error *error) {
    Document *document = source_document(page);
    Scene *scene = page_scene(page);
    if (!synchronize(document, scene, true, error)) {
        return false;
    }
    if (document->failure.kind) {
        return true;
    }
    bool takes_keys =
        action.id != SOURCE_RUN && action.id != SOURCE_SLIDE && action.id != SOURCE_BREAKPOINT;
    page->focus = takes_keys ? &document->field : page->focus;
    switch ((SourceAction)action.id) {
    case SOURCE_TEXT:
        break;
    case SOURCE_SLIDE:
        document->field.slide += (float)action.value * 6 * TEXT_CELL.x;
        break;
    case SOURCE_RUN:
        return run_and_show(page, error);
    case SOURCE_UNDO:
        return text_field_undo(&document->field, error);
    case SOURCE_REDO:
        return text_field_redo(&document->field, error);
    case SOURCE_CUT:
        return text_field_press(&document->field, 'x', WITH_CONTROL, error);
    case SOURCE_COPY:
        return text_field_press(&document->field, 'c', WITH_CONTROL, error);
    case SOURCE_PASTE:
        return clipboard_ask(error);
    case SOURCE_DISCARD:
        return scene_set_draft(scene, NULL, error) && synchronize(document, scene, true, error);
    case SOURCE_REPORT:
        page->request.export = &dice_report_export;
        break;
    case SOURCE_NEXT_MARK:
        go_to_next_mark(document);
        break;
    case SOURCE_SNIPPET:
        return add_snippet(page, action.value, error);
    case SOURCE_BREAKPOINT:
        return toggle_breakpoint(page, action.value, error);
    }
    return true;
}

static bool drag(Page *page, Drag *drag, Error *error) {
    (void)error;
    Document *document = source_document(page);
    Rect bar = drag->control.rect;
    if (drag->control.action.id == SOURCE_SLIDE && drag->stage != DRAG_CANCEL) {
        document->field.slide =
            (drag->at.x - bar.x) / bar.w * (float)(document->columns + 3) * TEXT_CELL.x - bar.w / 2;
    }
    return true;
}

/* The marks of an older text stay until the newest has been checked, so that they do not flicker.
 */
static bool check(Document *document, const Scene *scene, Error *error) {
    const Simulation *simulation = scene->simulation;
    if (document->check.job && job_is_done(document->check.job)) {
        source_check_stop(&document->check);
        if (document->check_at == 0) {
            document->marks = document->check.marks;
        }
        if (document->check_at == 0 && simulation->failed && !document->has_draft) {
            document->marks.count = 0;
            marks_add(&document->marks, &simulation->failure.message, true);
        }
    }
    if (document->check.job || document->check_at == 0 ||
        monotonic_seconds() < document->check_at) {
        return true;
    }
    document->check_at = 0;
    return source_check_start(&document->check, simulation, whole_text(document, scene), error);
}

/* While the pointer selects beyond an edge, the text rolls on; else it follows the caret. */
static void scroll(Document *document, Ui *ui, Rect rect) {
    TextField *field = &document->field;
    Pane *pane = &ui->panes[PANE_SOURCE];
    const char *text = buffer_text(&field->text);
    Vec at = ui->pointer;
    if (document->editor.dragging && !rect_contains(rect, at) && at.x != -1) {
        field->slide += (at.x - CLAMP(at.x, rect.x, rect.x + rect.w)) / 4;
        pane_scroll(pane, (at.y - CLAMP(at.y, rect.y, rect.y + rect.h)) / 4);
        text_field_select(field, field->selected ? field->anchor : field->caret,
                          text_field_place_at(field, ui, &(Hotspot){rect, .pane = pane}, at));
    } else if (!document->editor.dragging && document->followed != field->caret) {
        float x = (float)text_column(text, field->caret) * TEXT_CELL.x;
        float y = (float)source_line_number(text, field->caret) * TEXT_CELL.y;
        field->slide = MIN(MAX(field->slide, x + 3 * TEXT_CELL.x - rect.w), x - 3 * TEXT_CELL.x);
        pane->offset = MAX(MIN(MAX(pane->offset, y - rect.h), y - TEXT_CELL.y), 0);
    }
    float most = (float)(document->columns + 3) * TEXT_CELL.x - rect.w;
    field->slide = MAX(MIN(field->slide, most), 0);
    document->followed = field->caret;
    document->editor.page_lines = MAX((int)(rect.h / TEXT_CELL.y) - 1, 1);
}

/* Where a line of the town that runs is in the editor; 0 if it is gone, or was 0. */
static int shown_line(const Document *document, const Scene *scene, int line) {
    return line > 0 ? town_line_in(scene->simulation->setup.text, line, whole_text(document, scene))
                    : 0;
}

static bool follow_debugger(Document *document, const Scene *scene, Error *error) {
    const LineArray *lines = debugger_breakpoints(scene);
    const Error *mistake = debugger_mistake(scene);
    if (mistake && !document->has_draft &&
        !(document->marks.count > 0 && document->marks.items[0].is_mistake)) {
        document->marks.count = 0;
        marks_add(&document->marks, &mistake->message, true);
        document->marks.items[0].line = shown_line(document, scene, error_line(mistake));
    }
    if (mistake && !document->had_mistake && !document->has_draft) {
        go_to_mark(document, document->marks.items);
    } else if (!mistake && document->had_mistake) {
        document->check_at = monotonic_seconds();
    }
    document->had_mistake = mistake != NULL;
    document->current_line =
        mistake ? 0 : shown_line(document, scene, debugger_current_line(scene));
    document->breakpoints.count = 0;
    for (size_t i = 0; i < lines->count; i++) {
        if (!ARRAY_PUSH(&document->breakpoints, shown_line(document, scene, lines->items[i]))) {
            return FAIL_NO_MEMORY(error);
        }
    }
    return true;
}

static bool update(Page *page, Ui *ui, Rect room, Error *error) {
    SourcePage *source = page->data;
    Document *document = source_document(page);
    if (!synchronize(document, page_scene(page), page->focus != NULL, error)) {
        return false;
    }
    if (source->wanted_line > document->lines_above) {
        go_to_mark(document, &(Mark){.line = source->wanted_line + 1});
        ui->panes[PANE_SOURCE].offset = (float)(source->wanted_line - 1) * TEXT_CELL.y;
        source->wanted_line = 0;
    }
    /* Not in `open`, or the key that opens the page would be typed into it. */
    bool takes_keys = (page->focus || source->wants_focus) && !document->failure.kind;
    page->focus = takes_keys ? &document->field : NULL;
    document->editor.dragging &= takes_keys;
    document->followed = document == source->shown ? document->followed : SIZE_MAX;
    source->shown = document;
    source->wants_focus = false;
    /* The list of words must not come or go under a pointer that is selecting. */
    document->block = document->editor.dragging ? document->block : block_at_caret(page);
    scroll(document, ui, source_lay_out(page, room).text);
    return check(document, page_scene(page), error) &&
           (!source_is_town(page) || follow_debugger(document, page_scene(page), error));
}

static bool is_busy(const Page *page) {
    const Document *document = source_document(page);
    return document->check_at > 0 || document->check.job || document->print_at > 0 ||
           document->editor.dragging;
}

static bool open_page(Page *page, Error *error) {
    SourcePage *source = page->data;
    Scene *scene = page_scene(page);
    if (scene->type == &rpsls_scene &&
        !scene->type->act(scene, (Action){RPSLS_WRITE_BOT, 0}, error)) {
        return false;
    }
    Document *document = source_document(page);
    source->wants_focus = true;
    source->wanted_line = 0;
    for (size_t i = 0; i < COUNT_OF(source->documents); i++) {
        source->documents[i].field.editor = &source->documents[i].editor;
        source->documents[i].editor.nesting = program_line_nesting;
    }
    document->check_at = monotonic_seconds();
    if (excerpt_find(scene, &(TextRange){0}) != document->lines_above) {
        document->stamp = 0;
    }
    if (!synchronize(document, scene, true, error)) {
        return false;
    }
    if (source_is_town(page)) {
        /* Whoever has asked for a line wants to type. Whoever watches an actor needs n and b. */
        WorldScene *town = scene->data;
        source->wants_focus = town->source_line > 0;
        source->wanted_line = source->wants_focus
                                  ? town->source_line
                                  : shown_line(document, scene, debugger_script_line(scene));
        source->wants_focus |= town->challenge.edits_script;
        town->source_line = 0;
    }
    return true;
}

static void destroy(Page *page) {
    SourcePage *source = page->data;
    for (size_t i = 0; i < COUNT_OF(source->documents); i++) {
        source_check_stop(&source->documents[i].check);
        text_editor_clear(&source->documents[i].editor);
        buffer_free(&source->documents[i].field.text);
        ARRAY_FREE(&source->documents[i].breakpoints);
    }
}

const PageType source_page = {
    .title = N_("Source"),
    .scenes = 1U << SCENE_WORLD | 1U << SCENE_DICE | 1U << SCENE_RPSLS,
    .panel_width = 500,
    .width = 1140,
    .height = 640,
    .data_size = sizeof(SourcePage),
    .act = act,
    .draw = source_draw,
    .open = open_page,
    .destroy = destroy,
    .update = update,
    .drag = drag,
    .is_busy = is_busy,
    .submit = submit,
};
