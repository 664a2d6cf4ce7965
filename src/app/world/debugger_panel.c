/* The panel of a watched actor: its structogram, its variables and its senses. */
#include "app/world/world_scene.h"

#include <inttypes.h>

static const float BUTTON_HEIGHT = 28;
static const float ROW_HEIGHT = 19;
static const float GAP = 8;
enum { MAX_ROWS_IN_SIGHT = 6 };

#define MISTAKE_STYLE TEXT_STYLE(TEXT_BODY, COLOR_INK)

typedef struct DebuggerLayout {
    Rect title, close, steps, mistake, diagram, breakpoints, values;
} DebuggerLayout;

static int current_statement(const Scene *scene) {
    const WorldScene *town = scene->data;
    return program_statement_at(debugger_program(scene), town->debugger.shown_line);
}

/* NULL unless the watched actor has made one. */
static const Error *own_mistake(const Scene *scene) {
    const WorldScene *town = scene->data;
    return debugger_trace(scene) == &town->debugger.culprit_trace ? debugger_mistake(scene) : NULL;
}

static void print_mistake(const Error *mistake, char text[MESSAGE_SIZE]) {
    Message words = mistake->message;
    message_take_location(&words);
    tr_format(text, MESSAGE_SIZE, tr("A mistake in line %d stops the next frame: %s."),
              error_line(mistake), tr_message(&words));
}

/* Room for all that the script may show, so that the diagram stays in its place as it runs. */
static int count_rows(const Program *program) {
    int variables = 0;
    int senses = 0;
    for (size_t i = 0; i < program->variables.count; i++) {
        variables += program->variables.items[i].name.text[0] != '\0';
    }
    for (size_t i = 0; i < program->dialect->word_count; i++) {
        senses += program->dialect->words[i].kind == WORD_SENSE;
    }
    return MIN(MAX(variables + (int)program->params.count, senses), MAX_ROWS_IN_SIGHT);
}

static DebuggerLayout lay_out(const Scene *scene, Ui *ui, Rect rect) {
    DebuggerLayout layout = {0};
    Rect rest = rect_inset(rect, 14, 10);
    bool is_wide = rest.w > 500; /* under the map of an upright screen, where height is scarce */
    layout.title = cut_top(&rest, BUTTON_HEIGHT);
    layout.close = cut_right(&layout.title, 88);
    cut_right(&layout.title, GAP);
    cut_top(&rest, is_wide ? 0 : GAP);
    layout.steps = is_wide ? cut_right(&layout.title, 280) : cut_top(&rest, BUTTON_HEIGHT);
    cut_top(&rest, GAP);
    if (own_mistake(scene)) {
        char text[MESSAGE_SIZE];
        print_mistake(own_mistake(scene), text);
        layout.mistake =
            cut_top(&rest, paragraph_height(ui, rest.w - 20, MISTAKE_STYLE, text) + 16);
        cut_top(&rest, GAP);
    }
    if (is_wide) {
        layout.values = cut_right(&rest, 0.3F * rest.w);
        cut_right(&rest, 3 * GAP);
    } else {
        int rows = count_rows(debugger_program(scene));
        rows = rest.h < 300 ? MIN(rows, 3) : rows; /* on a phone, the diagram needs the rest */
        layout.values = cut_bottom(&rest, 22 + ROW_HEIGHT * (float)rows);
        cut_bottom(&rest, GAP);
    }
    layout.breakpoints = cut_bottom(&rest, BUTTON_HEIGHT);
    cut_bottom(&rest, GAP);
    layout.diagram = rest;
    return layout;
}

bool debugger_panel_update(Scene *scene, Ui *ui, Rect rect, Error *error) {
    Debugger *debugger = &scene_town(scene)->debugger;
    debugger->diagram.is_clicked = true;
    debugger->shown_line = debugger_current_line(scene);
    debugger->diagram_rect = lay_out(scene, ui, rect).diagram;
    return diagram_view_update(&debugger->diagram, ui, debugger->diagram_rect,
                               debugger_program(scene), current_statement(scene), error);
}

/* Dragging moves the diagram, and a click sets or removes a breakpoint. */
bool debugger_drag(Scene *scene, const Drag *drag, Error *error) {
    DiagramView *diagram = &scene_town(scene)->debugger.diagram;
    int line = drag->control.action.value;
    if (drag->moved) {
        diagram->scrolled = vec_add(diagram->scrolled, vec_sub(drag->previous, drag->at));
        return true;
    }
    return drag->stage != DRAG_RELEASE || drag->secondary || line == 0 ||
           debugger_toggle_breakpoint(scene, line, error);
}

static BoxLook look_of_box(const void *context, int statement) {
    const Scene *scene = context;
    const Trace *trace = debugger_trace(scene);
    int line =
        statement == NO_NODE ? 0 : debugger_program(scene)->written.items[statement].place.line;
    BoxLook look = {BOX_PLAIN, debugger_has_breakpoint(scene, line), {WORLD_BOX, line}};
    if (line && line == scene_town(scene)->debugger.shown_line) {
        look.light = own_mistake(scene) ? BOX_FAILED : BOX_CURRENT;
    } else if (trace && line && trace->passed[statement]) {
        look.light = BOX_PASSED;
    }
    return look;
}

/* A value that is too long for the row, such as a list, goes below its name. */
static void draw_value(Ui *ui, Rect *column, const char *name, const char *value, Color color) {
    TextStyle style = TEXT_STYLE(TEXT_BODY, color, .bold = true);
    Rect row = cut_top(column, ROW_HEIGHT);
    float width = label_width(ui, style, value) + GAP;
    draw_rect(&ui->canvas, (Rect){row.x, row.y, row.w, 1}, COLOR_WELL);
    if (width > 0.7F * row.w) {
        style.size = TEXT_SMALL + 1;
        cut_top(column, paragraph(ui, *column, style, value));
    } else {
        style.align = ALIGN_RIGHT;
        label(ui, cut_right(&row, width), style, value);
    }
    label(ui, row, TEXT_STYLE(TEXT_BODY, color), name);
}

static void draw_number(Ui *ui, Rect *column, const char *name, int64_t number, Color color) {
    char text[32];
    draw_value(ui, column, name, value_print(&(Value){.sum = number}, false, text, sizeof text),
               color);
}

static void draw_values(const Scene *scene, Ui *ui, Rect rect) {
    const Program *program = debugger_program(scene);
    const Trace *trace = debugger_trace(scene);
    const int64_t *state = debugger_state(scene);
    Rect rest = pane_begin(ui, PANE_VALUES, rect);
    bool is_stacked = rest.w < 300; /* then the senses go below the variables */
    Rect variables = is_stacked ? rest : cut_left(&rest, rest.w / 2 - GAP);
    widget_heading(ui, &variables, tr("VARIABLES"));
    for (int i = 0; i < (int)program->variables.count; i++) {
        const Variable *variable = &program->variables.items[i];
        char text[1024] = "–";
        if (state) {
            Value value = machine_variable(program, state, i);
            value_print(&value, variable->is_list || value.count > 1, text, sizeof text);
        }
        if (program_shows(program, i, current_statement(scene))) {
            draw_value(ui, &variables, variable->name.text, text, COLOR_INK);
        }
    }
    for (size_t i = 0; i < program->params.count; i++) {
        const Param *param = &program->params.items[i];
        draw_number(ui, &variables, param->name.text, param->value, COLOR_FAINT);
    }
    Rect senses = is_stacked ? variables : rest;
    (is_stacked ? cut_top : cut_left)(&senses, 2 * GAP);
    widget_heading(ui, &senses, tr("SENSED IN THIS FRAME"));
    for (int i = 0; trace && i < trace->reading_count; i++) {
        draw_number(ui, &senses, trace->readings[i].question, trace->readings[i].answer, COLOR_INK);
    }
    pane_end(ui, variables.y > senses.y ? variables : senses);
}

static void draw_breakpoint_row(const Debugger *debugger, Ui *ui, Rect row) {
    TextStyle style = NOTE_STYLE;
    if (debugger->tracer.breakpoints.count == 0) {
        label(ui, row, style, tr("Click a box to make the run stop there."));
        return;
    }
    widget_button_right(ui, &row, tr("Remove all"), false, (Action){WORLD_CLEAR_BREAKPOINTS, 0});
    cut_right(&row, GAP);
    widget_button_right(ui, &row, tr("anyone"), debugger->stops_anyone,
                        (Action){WORLD_STOP_ANYONE, 1});
    widget_button_right(ui, &row, tr("this one"), !debugger->stops_anyone,
                        (Action){WORLD_STOP_ANYONE, 0});
    draw_circle(&ui->canvas, rect_center(cut_left(&row, 10)), 5, COLOR_PURPLE);
    cut_left(&row, 5);
    label(ui, row, style, tr("Stop for"));
}

static void draw_steps(Ui *ui, Rect row) {
    float width = (row.w - 2 * GAP) / 3;
    widget_button(ui, cut_left(&row, width), ui_keyed(ui, tr("Back (b)")), false,
                  (Action){ACTION_BACK, 1});
    widget_button(ui, cut_right(&row, width), ui_keyed(ui, tr("Source (u)")), false,
                  (Action){ACTION_PAGE, PAGE_SOURCE});
    widget_button(ui, rect_inset(row, GAP, 0), ui_keyed(ui, tr("Next (n)")), false,
                  (Action){ACTION_NEXT_FRAME, 0});
}

void debugger_panel_draw(const Scene *scene, Ui *ui, Rect rect) {
    const Debugger *debugger = &scene_town(scene)->debugger;
    DebuggerLayout layout = lay_out(scene, ui, rect);
    ui_hotspot(ui, rect, (Action){ACTION_NONE, 0});
    draw_rect(&ui->canvas, rect, COLOR_PAPER);
    draw_rect(&ui->canvas, cut_left(&rect, 1), COLOR_RULE);

    widget_button(ui, layout.close, tr("Close"), false, (Action){WORLD_DESELECT, 0});
    label_format(ui, layout.title, TEXT_STYLE(TEXT_LARGE, COLOR_INK, .bold = true),
                 tr("Script “%s”"), debugger->script);
    draw_steps(ui, layout.steps);
    if (own_mistake(scene)) {
        char text[MESSAGE_SIZE];
        print_mistake(own_mistake(scene), text);
        draw_rounded(&ui->canvas, layout.mistake, CONTROL_RADIUS,
                     color_mix(COLOR_PAPER, COLOR_RED, 0.16F));
        paragraph(ui, rect_inset(layout.mistake, 10, 8), MISTAKE_STYLE, text);
        ui_say(ui, "%s", text);
    }
    ui_hotspot(ui, layout.diagram, (Action){WORLD_BOX, 0});
    diagram_view_draw(&debugger->diagram, ui, layout.diagram, look_of_box, scene);
    draw_breakpoint_row(debugger, ui, layout.breakpoints);
    draw_values(scene, ui, layout.values);
}
