/* Turns the window's events into actions. */
#include "app/app.h"

#include <ctype.h>

static bool is_asking(const App *app) {
    return app->dialog.question != QUESTION_NONE;
}

static TextField *focused_field(App *app) {
    Scene *scene = app_top(app);
    if (is_asking(app)) {
        return dialog_field(&app->dialog);
    }
    if (app->page && app->page->focus) {
        return app->page->focus;
    }
    return scene->focus == NO_FOCUS ? NULL : &scene->fields[scene->focus];
}

static void insert_text(App *app, const char *text) {
    TextField *field = focused_field(app);
    Error error;
    if (field && !text_field_insert(field, text, &error)) {
        notice_show_error(&app->notice, &error);
    }
}

static void edit_field(App *app, TextField *field, const InputEvent *event) {
    Error error;
    if (!(event->modifiers & WITH_CONTROL)) {
        text_field_edit(field, event->key);
    } else if (event->key == 'c' && !clipboard_set(buffer_text(&field->text), &error)) {
        notice_show_error(&app->notice, &error);
    } else if (event->key == 'a') {
        field->selected = true;
    } else if (event->key == 'q') {
        app_act(app, (Action){ACTION_QUIT, 0});
    }
}

static void press_in_field(App *app, Scene *scene, const InputEvent *event) {
    int key = event->modifiers & WITH_CONTROL ? 0 : event->key;
    if ((key == KEY_ENTER || key == KEY_ESCAPE) && !event->repeated) {
        app_act(app, (Action){ACTION_FOCUS, NO_FOCUS});
    } else if (key == KEY_TAB && scene->focus != NO_FOCUS) {
        int step = event->modifiers & WITH_SHIFT ? scene->field_count - 1 : 1;
        app_act(app, (Action){ACTION_FOCUS, (scene->focus + step) % scene->field_count});
    } else {
        edit_field(app, focused_field(app), event);
    }
}

static void press_in_dialog(App *app, const InputEvent *event) {
    TextField *field = focused_field(app);
    int other_kind = dialog_saves_run(&app->dialog) ? ANSWER_TOWN : ANSWER_RUN;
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

static void press_key(App *app, const InputEvent *event) {
    Scene *scene = app_top(app);
    if (event->key == KEY_F12 && !event->repeated) {
        app_act(app, (Action){ACTION_SCREENSHOT, 0});
    } else if (is_asking(app)) {
        press_in_dialog(app, event);
    } else if (focused_field(app)) {
        press_in_field(app, scene, event);
    } else {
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
    if (row && !focused_field(app) && !is_asking(app)) {
        app_act(app, (Action){row->action, row->value});
    } else {
        insert_text(app, text);
    }
}

static void move_pointer(App *app, const InputEvent *event) {
    float scale = app->ui.canvas.scale > 0 ? app->ui.canvas.scale : 1;
    app->ui.pointer = (Vec){event->x / scale, event->y / scale};
}

static void click(App *app, Action action) {
    if (is_asking(app)) {
        app_act(app, action.id == ACTION_ANSWER ? action : (Action){ACTION_NONE, 0});
        return;
    }
    if (action.id != ACTION_FOCUS && focused_field(app)) {
        app_act(app, (Action){ACTION_FOCUS, NO_FOCUS});
        if (app->notice.text[0]) {
            return;
        }
    }
    /* Any click but on its scroll bar closes the help; the first two do so themselves. */
    app->help_shown &=
        action.id == ACTION_HELP || action.id == ACTION_CLOSE || action.id == ACTION_SCROLL_BAR;
    app_act(app, action);
}

static void continue_drag(App *app, DragStage stage) {
    const float click_radius = 4;
    Drag *drag = &app->drag;
    if (!drag->active) {
        return;
    }
    drag->stage = stage;
    drag->previous = drag->at;
    drag->at = app->ui.pointer.x == -1 ? drag->at : app->ui.pointer;
    drag->moved |= vec_length(vec_sub(drag->at, drag->start)) > click_radius;
    drag->active = stage != DRAG_RELEASE;
    Error error;
    if (!app_drag(app, &error)) {
        notice_show_error(&app->notice, &error);
    }
}

static void press_button(App *app, bool secondary) {
    continue_drag(app, DRAG_RELEASE);
    Vec at = app->ui.pointer;
    const Hotspot *hotspot = ui_hotspot_at(&app->ui, at);
    Hotspot control = hotspot ? *hotspot : (Hotspot){.action = {ACTION_NONE, 0}};
    app->drag = (Drag){!is_asking(app) || control.action.id == ACTION_SCROLL_BAR,
                       DRAG_PRESS,
                       control,
                       at,
                       at,
                       at,
                       false,
                       secondary};
    if (!secondary) {
        click(app, control.action);
    }
    continue_drag(app, DRAG_PRESS);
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
        insert_text(app, event->text);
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
        press_button(app, event->secondary);
        break;
    case INPUT_RELEASE:
        move_pointer(app, event);
        continue_drag(app, DRAG_RELEASE);
        break;
    case INPUT_WHEEL:
        app_act(app, (Action){ACTION_SCROLL, event->notches});
        break;
    case INPUT_LEAVE:
        app->ui.pointer = (Vec){-1, -1};
        break;
    case INPUT_QUIT:
        app_act(app, (Action){ACTION_QUIT, 0});
        break;
    }
}
