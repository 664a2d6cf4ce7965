#include "app/world/editor/editor.h"

#include "app/world/editor/brushes.h"
#include "app/world/editor/revisions.h"
#include "app/world/world_scene.h"
#include "base/text.h"

#include <string.h>

static const float BRUSH_ROW = 32;
static const float BRUSH_WIDTH = 124;

static int brush_count(const Editor *editor) {
    const Brush *brushes = editor_tool(editor, editor->tool)->brushes;
    int count = 0;
    while (brushes && brushes[count].name) {
        count++;
    }
    return count;
}

void editor_fit(Editor *editor, const Scenario *scenario) {
    bool on_streets = scenario_is_street_map(scenario);
    if (on_streets != editor->on_streets) {
        *editor = (Editor){.on_streets = on_streets};
    }
}

void editor_choose_tool(Editor *editor, ToolId tool) {
    if (!editor_tool(editor, tool)->pictogram) {
        return;
    }
    if (editor->was_handed && tool == editor->tool) {
        editor->was_handed = false;
        return;
    }
    editor->was_handed = false;
    bool has_next = tool == editor->tool && editor->brush + 1 < editor_tool(editor, tool)->keyed;
    editor->brush = has_next ? editor->brush + 1 : 0;
    editor->chosen.exists &= tool == editor->tool;
    editor->tool = tool;
    editor->dragging = false;
}

void editor_hand_over(Editor *editor, ToolId tool, int brush) {
    *editor = (Editor){.tool = tool, .brush = brush, .was_handed = true};
}

/* The click may be on the picture of a tool that has just been put down. */
void editor_choose_brush(Editor *editor, int brush) {
    editor->was_handed = false;
    editor->brush = brush < brush_count(editor) ? brush : editor->brush;
}

static bool begin_typing(Editor *editor, Scene *scene, Point at, const char *words, Error *error) {
    editor->label_at = at;
    scene->field_count = 1;
    return text_field_set(&scene->fields[LABEL_FIELD], words, error) &&
           scene_focus(scene, LABEL_FIELD, error);
}

bool editor_begin_naming(Editor *editor, Scene *scene, const Section *place, Error *error) {
    editor->names_place = true;
    return begin_typing(editor, scene, place->area.low, place->label, error);
}

bool editor_submit_label(Scene *scene, int field, Error *error) {
    const Editor *editor = &scene_town(scene)->editor;
    if (editor->names_place) {
        return chosen_rename(scene, buffer_text(&scene->fields[field].text), error);
    }
    Point at = editor->label_at;
    const Scenario *scenario = &scene_world(scene)->scenario;
    const Section *old = NULL;
    for (size_t i = 0; i < scenario->sections.count; i++) {
        const Section *section = &scenario->sections.items[i];
        old = is_label_in(section, (Area){at, at}) ? section : old;
    }
    char *words = text_copy(buffer_text(&scene->fields[field].text), error);
    bool ok = words && revise_with_label(scene, old, at, text_trim(words), error);
    free(words);
    return ok;
}

/* A drill's time is that of the building as it stands, and its exits are counted from the start.
 * In a building from the New page, that also goes for an exit that is painted. */
static bool restarts_drill(const Editor *editor, const Scene *scene, const Edit *edit) {
    const World *world = scene_world(scene);
    bool paints_exit = editor->tool == TOOL_GROUND && brush_in_hand(editor)->what == MAP_EXIT &&
                       strcmp(scene->simulation->setup.name, NEW_PROJECT) == 0;
    return world->scenario.is_drill && world->next_id > 0 &&
           (edit->kind == EDIT_BUILDING || paints_exit);
}

static bool carry_out(Editor *editor, Scene *scene, const Edit *edit, Error *error) {
    /* A challenge judges commands, so its text has to stay as it is. */
    if (scene_attempt(scene)->challenge.scenario) {
        if (!*edit->command) {
            notice_show(scene->notice, tr("This brush is not for challenges."));
        }
        return editor_apply(scene, edit->command, error);
    }
    switch (edit->kind) {
    case EDIT_PEOPLE:
        return revise_with_people(scene, edit->area, error);
    case EDIT_LABEL:
        editor->names_place = false;
        return begin_typing(editor, scene, edit->area.low, edit->label ? edit->label->text : "",
                            error);
    case EDIT_ADDING:
    case EDIT_CHOOSING:
        editor_choose_section(editor, edit->section, edit->name);
        return editor_apply(scene, edit->command, error);
    case EDIT_UNLABEL:
        return revise_with_label(scene, edit->label, edit->area.low, "", error);
    case EDIT_ERASING:
        return erase_with_labels(scene, edit->command, edit->area, error);
    case EDIT_COMMAND:
    case EDIT_BUILDING:
        break;
    }
    return restarts_drill(editor, scene, edit) ? revise_with_command(scene, edit->command, error)
                                               : scene_apply(scene, edit->command, error);
}

bool editor_drag(Editor *editor, Scene *scene, DragStage stage, Point at, Error *error) {
    if (stage == DRAG_PRESS) {
        editor->dragging = true;
        editor->drag_start = at;
    }
    if (stage != DRAG_RELEASE || !editor->dragging) {
        return true;
    }
    editor->dragging = editor->was_handed = false;
    if (challenge_hands_out_brushes(scene)) {
        return challenge_use_brush(scene, editor->drag_start, at, error);
    }
    Edit edit;
    const char *refusal = brush_plan(editor, scene, editor->drag_start, at, true, &edit);
    if (refusal) {
        notice_show(scene->notice, refusal);
    }
    return refusal || carry_out(editor, scene, &edit, error);
}

/* Above a wide page they take fewer rows, and leave it more room. */
static int brush_columns(float width) {
    return (int)(width / BRUSH_WIDTH);
}

float editor_brushes_height(const Editor *editor, float width) {
    int rows = (brush_count(editor) + brush_columns(width) - 1) / brush_columns(width);
    return rows > 0 ? BRUSH_ROW * (float)rows + 76 : 0;
}

void editor_draw_brushes(const Editor *editor, Ui *ui, Rect box) {
    const Brush *brushes = editor_tool(editor, editor->tool)->brushes;
    int count = brush_count(editor);
    if (count == 0) {
        return;
    }
    int columns = brush_columns(box.w);
    draw_rect(&ui->canvas, box, color_mix(COLOR_PAPER, COLOR_ACCENT, 0.22F));
    box = rect_inset(box, 8, 6);
    Rect row = {0};
    for (int i = 0; i < count; i++) {
        row = i % columns ? row : cut_top(&box, BRUSH_ROW);
        widget_button(ui, rect_inset(cut_left(&row, box.w / (float)columns), 2, 2),
                      tr(brushes[i].name), i == editor->brush, (Action){WORLD_BRUSH, i});
    }
    box = rect_inset(box, 3, 2);
    label(ui, cut_bottom(&box, 16), TEXT_STYLE(TEXT_SMALL, color_mix(COLOR_FAINT, COLOR_INK, 0.4F)),
          ui->by_touch ? tr("Two fingers move and zoom the map.")
                       : tr("Right button: move the map. Esc: done."));
    paragraph(ui, box, TEXT_STYLE(TEXT_SMALL + 0.5F, COLOR_INK), tr(brushes[editor->brush].hint));
}

Point cell_on_screen(const Camera *camera, Vec point) {
    Vec at = camera_to_map(camera, point);
    const float far = 2 * (float)MAX_CELLS;
    return (Point){(int)floorf(CLAMP(at.x, -far, far)), (int)floorf(CLAMP(at.y, -far, far))};
}
