/* Turns the window's events into actions. */
#include "app/app.h"

#include "app/pages/source/source_page.h"

#include <ctype.h>

static bool is_asking(const App *app) {
    return app->dialog.question != QUESTION_NONE;
}

TextField *input_field(App *app) {
    Scene *scene = app_top(app);
    if (is_asking(app)) {
        return dialog_field(&app->dialog);
    }
    if (app->page && app->page->focus) {
        return app->page->focus;
    }
    return scene->focus == NO_FOCUS ? NULL : &scene->fields[scene->focus];
}

static void insert_text(App *app, const char *text, bool typed) {
    TextField *field = input_field(app);
    Error error;
    if (field && *text && !(typed ? text_field_type : text_field_insert)(field, text, &error)) {
        notice_show_error(&app->notice, &error);
    }
}

static void edit_field(App *app, TextField *field, const InputEvent *event) {
    Error error;
    if (event->key == 'q' && (event->modifiers & WITH_CONTROL)) {
        app_act(app, (Action){ACTION_QUIT, 0});
    } else if (!text_field_press(field, event->key, event->modifiers, &error)) {
        notice_show_error(&app->notice, &error);
    }
}

/* False if there is something to read about what the field held. */
static bool leave_field(App *app) {
    app_act(app, (Action){ACTION_FOCUS, NO_FOCUS});
    return !app->notice.text[0];
}

static void press_in_field(App *app, Scene *scene, const InputEvent *event) {
    TextField *field = input_field(app);
    int key = event->modifiers & WITH_CONTROL ? 0 : event->key;
    if ((key == KEY_ESCAPE || (key == KEY_ENTER && !field->editor)) && !event->repeated) {
        leave_field(app);
    } else if (key == KEY_TAB && scene->focus != NO_FOCUS && !field->editor) {
        int step = event->modifiers & WITH_SHIFT ? scene->field_count - 1 : 1;
        app_act(app, (Action){ACTION_FOCUS, (scene->focus + step) % scene->field_count});
    } else {
        edit_field(app, field, event);
    }
}

static void press_in_dialog(App *app, const InputEvent *event) {
    TextField *field = input_field(app);
    int other_kind = !dialog_saves_run(&app->dialog) ? ANSWER_RUN
                     : app->dialog.offer.has_bot     ? ANSWER_BOT
                                                     : ANSWER_TOWN;
    int answer = event->key == KEY_ENTER       ? ANSWER_YES
                 : event->key == KEY_ESCAPE    ? ANSWER_CANCEL
                 : event->key == KEY_TAB       ? other_kind
                 : event->key == 'd' && !field ? ANSWER_DISCARD
                                               : -1;
    if (answer >= 0 && !event->repeated) {
        app_act(app, (Action){ACTION_ANSWER, answer});
    } else if (field) {
        edit_field(app, field, event);
    }
}

/* The row for that key with exactly these flags, REPEATING aside, or NULL. */
static const KeyBinding *find_binding(const Scene *scene, int key, unsigned flags) {
    const KeyBinding *tables[] = {scene->type->keys, common_keys};
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        for (const KeyBinding *row = tables[i]; row->key; row++) {
            if (row->key == key && (row->flags & ~(unsigned)REPEATING) == flags) {
                return row;
            }
        }
    }
    return NULL;
}

/* Saving, opening and starting anew work from within a field too. */
static bool leaves_field(const InputEvent *event) {
    return event->modifiers == WITH_CONTROL &&
           (event->key == 's' || event->key == 'o' || event->key == 'n');
}

static void press_key(App *app, const InputEvent *event) {
    Scene *scene = app_top(app);
    if (event->key == KEY_F12 && !event->repeated) {
        app_act(app, (Action){ACTION_SCREENSHOT, 0});
    } else if (is_asking(app)) {
        press_in_dialog(app, event);
    } else if (event->key == KEY_ENTER && event->modifiers == WITH_CONTROL &&
               app->page == &app->pages[PAGE_SOURCE]) {
        app_act(app, (Action){SOURCE_RUN, 0});
    } else if (input_field(app) && !leaves_field(event)) {
        press_in_field(app, scene, event);
    } else if (!input_field(app) || leave_field(app)) {
        /* A capital that means nothing of its own acts as its small letter. But Shift+1 is '!'. */
        const KeyBinding *row = find_binding(scene, event->key, event->modifiers);
        if (!row && (event->key < '0' || event->key > '9')) {
            row = find_binding(scene, event->key, event->modifiers & ~(unsigned)WITH_SHIFT);
        }
        if (row && (!event->repeated || (row->flags & REPEATING))) {
            app_act(app, (Action){row->action, row->value});
        }
    }
}

static void type_text(App *app, const char *text) {
    Scene *scene = app_top(app);
    /* Digits count here too, since French keyboards type them with Shift. */
    int typed = (unsigned char)text[0];
    const KeyBinding *row = find_binding(scene, typed, isdigit(typed) ? 0 : AS_TYPED);
    if (row && !input_field(app) && !is_asking(app)) {
        app_act(app, (Action){row->action, row->value});
    } else {
        insert_text(app, text, true);
    }
}

static void move_pointer(App *app, const InputEvent *event) {
    float scale = app->ui.canvas.scale > 0 ? app->ui.canvas.scale : 1;
    app->ui.pointer = (Vec){event->x / scale, event->y / scale};
}

/* Scrolling leaves no field, and nor do the controls of an editor's page. */
static bool keeps_focus(const TextField *field, Action action) {
    return action.id == ACTION_SCROLL_BAR || (field->editor && action.id >= FIRST_PAGE_ACTION);
}

/* The key bar's buttons for a field. */
static void press_for_user(App *app, int key_and_modifiers) {
    InputEvent event = {INPUT_KEY, .key = key_and_modifiers % KEY_CODES,
                        .modifiers = (unsigned)key_and_modifiers / KEY_CODES};
    Error error;
    press_key(app, &event);
    if (event.key == 'v' && !clipboard_ask(&error)) {
        notice_show_error(&app->notice, &error);
    }
}

static void click(App *app, Action action) {
    if (action.id == ACTION_KEY) {
        press_for_user(app, action.value);
        return;
    }
    if (is_asking(app)) {
        app_act(app, action.id == ACTION_ANSWER ? action : (Action){ACTION_NONE, 0});
        return;
    }
    const TextField *field = input_field(app);
    if (field && action.id != ACTION_FOCUS && !keeps_focus(field, action) && !leave_field(app)) {
        return;
    }
    /* Any click but on its scroll bar closes the help; the first two do so themselves. */
    app->help_shown &=
        action.id == ACTION_HELP || action.id == ACTION_CLOSE || action.id == ACTION_SCROLL_BAR;
    app_act(app, action);
}

static size_t place_at(App *app, TextField *field, Vec point) {
    return text_field_place_at(field, &app->ui, &app->drag.control, point);
}

static void select_up_to(TextField *field, size_t place) {
    text_field_select(field, field->selected ? field->anchor : field->caret, place);
}

/* A field that selects its text as it gets the focus keeps that selection until the next click. */
static void press_on_text(App *app, const InputEvent *event) {
    TextField *field = input_field(app);
    if (field != app->drag.control.field) {
        click(app, app->drag.control.action);
        field = input_field(app);
        if (field != app->drag.control.field || (field->selected && !field->editor)) {
            return;
        }
    }
    size_t place = place_at(app, field, app->drag.at);
    TextRange range = event->clicks == 2  ? text_word_at(buffer_text(&field->text), place)
                      : event->clicks > 2 ? text_line_at(buffer_text(&field->text), place)
                                          : (TextRange){place, place};
    if (event->modifiers & WITH_SHIFT) {
        select_up_to(field, place);
    } else {
        text_field_select(field, range.start, range.end);
    }
}

/* `begins` as the pointer first moves too far for a click. */
static void drag_over_text(App *app, TextField *field, bool begins) {
    if (begins && !field->editor) {
        size_t start = place_at(app, field, app->drag.start);
        text_field_select(field, start, start);
    }
    select_up_to(field, place_at(app, field, app->drag.at));
    if (field->editor) {
        field->editor->dragging = app->drag.active;
    }
}

static void continue_drag(App *app, DragStage stage) {
    const float click_radius = 4;
    Drag *drag = &app->drag;
    TextField *field = input_field(app);
    bool had_moved = drag->moved;
    if (field && field->editor) {
        field->editor->dragging = false;
    }
    if (!drag->active) {
        return;
    }
    drag->stage = stage;
    drag->previous = drag->at;
    drag->at = app->ui.pointer.x == -1 ? drag->at : app->ui.pointer;
    drag->moved |= vec_length(vec_sub(drag->at, drag->start)) > click_radius;
    drag->active = stage != DRAG_RELEASE;
    if (field && field == drag->control.field && drag->moved && !drag->secondary) {
        drag_over_text(app, field, !had_moved);
    }
    Error error;
    if (!drag->control.field && !app_drag(app, &error)) {
        notice_show_error(&app->notice, &error);
    }
}

static void press_button(App *app, const InputEvent *event) {
    continue_drag(app, DRAG_RELEASE);
    Vec at = app->ui.pointer;
    const Hotspot *hotspot = ui_hotspot_at(&app->ui, at);
    Hotspot control = hotspot ? *hotspot : (Hotspot){.action = {ACTION_NONE, 0}};
    bool active = !is_asking(app) || control.field || control.action.id == ACTION_SCROLL_BAR;
    app->drag = (Drag){active, DRAG_PRESS, control, at, at, at, false, event->secondary};
    if (!event->secondary && control.field) {
        press_on_text(app, event);
    } else if (!event->secondary) {
        click(app, control.action);
    }
    continue_drag(app, DRAG_PRESS);
}

static void turn_wheel(App *app, const InputEvent *event) {
    const Hotspot *under = ui_hotspot_at(&app->ui, app->ui.pointer);
    bool sideways = (event->modifiers & WITH_SHIFT) && under && under->action.id == SOURCE_TEXT;
    app_act(app, (Action){sideways ? SOURCE_SLIDE : ACTION_SCROLL, event->notches});
}

void input_find_pause(App *app, PauseControls *pause) {
    const Ui *ui = &app->ui;
    *pause = (PauseControls){0};
    if (!app_top(app)->pace.running || is_asking(app)) {
        return;
    }
    const KeyBinding *row = find_binding(app_top(app), 's', 0);
    pause->key = row->action == ACTION_START_STOP && !input_field(app) ? row->key : 0;
    for (int i = 0, found = 0; i < (int)ui->hotspot_count && found < MAX_PAUSE_BUTTONS; i++) {
        Rect rect = ui->hotspots[i].rect;
        float scale = ui->canvas.scale;
        if (ui->hotspots[i].action.id == ACTION_START_STOP) {
            pause->buttons[found++] =
                (PauseButton){scale * rect.x, scale * rect.y, scale * rect.w, scale * rect.h};
        }
    }
}

void input_handle(App *app, const InputEvent *event) {
    switch (event->kind) {
    case INPUT_KEY:
        press_key(app, event);
        break;
    case INPUT_TEXT:
        type_text(app, event->text);
        break;
    case INPUT_PASTE:
        insert_text(app, event->text, false);
        break;
    case INPUT_DROP:
        app_open(app, event->text);
        break;
    case INPUT_MOVE:
        move_pointer(app, event);
        continue_drag(app, DRAG_MOVE);
        break;
    case INPUT_PRESS:
        move_pointer(app, event);
        press_button(app, event);
        break;
    case INPUT_RELEASE:
        move_pointer(app, event);
        continue_drag(app, DRAG_RELEASE);
        break;
    case INPUT_WHEEL:
        turn_wheel(app, event);
        break;
    case INPUT_LEAVE:
        app->ui.pointer = (Vec){-1, -1};
        break;
    case INPUT_QUIT:
        app_act(app, (Action){ACTION_QUIT, 0});
        break;
    case INPUT_FINGER_DOWN:
    case INPUT_FINGER_MOVE:
    case INPUT_FINGER_UP:
    case INPUT_FINGER_LOST:
        touch_handle(app, event);
        break;
    }
}
