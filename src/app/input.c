#include "app/input.h"

#include <SDL_clipboard.h>

static bool is_asking(const App *app) {
    return app->dialog.question != QUESTION_NONE;
}

static TextField *focused_field(App *app) {
    Scene *scene = app_top(app);
    if (is_asking(app)) {
        return dialog_takes_text(&app->dialog) ? &app->dialog.name : NULL;
    }
    return scene->focus == NO_FOCUS ? NULL : &scene->fields[scene->focus];
}

static void insert_text(App *app, const char *text) {
    TextField *field = focused_field(app);
    Error error;
    if (field && !text_field_insert(field, text, &error)) {
        app_show_error(app, &error);
    }
}

static void press_shortcut_in_field(App *app, TextField *field, SDL_Keycode code) {
    if (code == SDLK_v) {
        char *pasted = SDL_GetClipboardText();
        insert_text(app, pasted ? pasted : "");
        SDL_free(pasted);
    } else if (code == SDLK_c && SDL_SetClipboardText(buffer_text(&field->text)) != 0) {
        app_notify(app, SDL_GetError());
    } else if (code == SDLK_a) {
        field->selected = true;
    } else if (code == SDLK_q) {
        app_act(app, (Action){ACTION_QUIT, 0});
    }
}

static void press_in_field(App *app, Scene *scene, SDL_Keycode code, unsigned flags) {
    TextField *field = &scene->fields[scene->focus];
    if (flags & KEY_CONTROL) {
        press_shortcut_in_field(app, field, code);
    } else if (code == SDLK_RETURN || code == SDLK_ESCAPE) {
        app_act(app, (Action){ACTION_FOCUS, NO_FOCUS});
    } else if (code == SDLK_TAB) {
        int step = flags & KEY_CAPITAL ? scene->field_count - 1 : 1;
        app_act(app, (Action){ACTION_FOCUS, (scene->focus + step) % scene->field_count});
    } else {
        text_field_edit(field, code);
    }
}

static void press_in_dialog(App *app, SDL_Keycode code, unsigned flags, bool repeated) {
    TextField *field = focused_field(app);
    int other_kind = dialog_saves_run(&app->dialog) ? ANSWER_TOWN : ANSWER_RUN;
    int answer = code == SDLK_RETURN        ? ANSWER_YES
                 : code == SDLK_ESCAPE      ? ANSWER_CANCEL
                 : code == SDLK_TAB         ? other_kind
                 : code == SDLK_d && !field ? ANSWER_DISCARD
                                            : -1;
    if (answer >= 0 && !repeated) {
        app_act(app, (Action){ACTION_ANSWER, answer});
    } else if (field && (flags & KEY_CONTROL)) {
        press_shortcut_in_field(app, field, code);
    } else if (field) {
        text_field_edit(field, code);
    }
}

/* The keypad's keys count as the ordinary ones. */
static SDL_Keycode plain_code(SDL_Keycode code) {
    if (code >= SDLK_KP_1 && code <= SDLK_KP_9) {
        return SDLK_1 + (code - SDLK_KP_1);
    }
    return code == SDLK_KP_ENTER ? SDLK_RETURN : code;
}

static unsigned flags_of(SDL_Keysym symbol) {
    bool letter = symbol.sym >= SDLK_a && symbol.sym <= SDLK_z;
    bool capital = ((symbol.mod & KMOD_SHIFT) != 0) != (letter && (symbol.mod & KMOD_CAPS));
    return (capital ? KEY_CAPITAL : 0U) | (symbol.mod & (KMOD_CTRL | KMOD_GUI) ? KEY_CONTROL : 0U);
}

/* A capital that means nothing of its own acts as its small letter. */
static const Key *find_key(const Scene *scene, SDL_Keycode code, unsigned flags) {
    const Key *tables[] = {scene->type->keys, common_keys};
    for (size_t i = 0; i < 2 * COUNT_OF(tables); i++) {
        const Key *table = tables[i % COUNT_OF(tables)];
        const Key *key =
            table ? key_find(table, code, i < COUNT_OF(tables) ? flags : flags & KEY_CONTROL)
                  : NULL;
        if (key) {
            return key;
        }
    }
    return NULL;
}

static void press(App *app, const SDL_KeyboardEvent *event) {
    Scene *scene = app_top(app);
    SDL_Keycode code = plain_code(event->keysym.sym);
    unsigned flags = flags_of(event->keysym);
    if (is_asking(app)) {
        press_in_dialog(app, code, flags, event->repeat);
        return;
    }
    if (scene->focus != NO_FOCUS) {
        if (!event->repeat || (code != SDLK_RETURN && code != SDLK_ESCAPE)) {
            press_in_field(app, scene, code, flags);
        }
        return;
    }
    const Key *key = event->keysym.mod & KMOD_LALT ? NULL : find_key(scene, code, flags);
    if (key && (!event->repeat || (key->flags & KEY_REPEATS))) {
        app_act(app, key->action);
    }
}

static void type(App *app, const char *text) {
    Scene *scene = app_top(app);
    const Key *key = scene->focus == NO_FOCUS && !is_asking(app) && scene->type->keys
                         ? key_find(scene->type->keys, (unsigned char)text[0], KEY_TYPED)
                         : NULL;
    if (key) {
        app_act(app, key->action);
    } else {
        insert_text(app, text);
    }
}

static void point(App *app, int x, int y, float density) {
    float scale = app->ui.canvas.scale > 0 ? app->ui.canvas.scale : 1;
    app->ui.pointer = (Vec){(float)x * density / scale, (float)y * density / scale};
}

/* A key may have switched scenes since the last picture, and each numbers its own actions. */
static Hotspot pointed_control(const App *app) {
    const Hotspot *hotspot = ui_hotspot_at(&app->ui, app->ui.pointer);
    bool valid = hotspot && (app->drawn == app->session->top || hotspot->action.id < ACTION_FOCUS);
    return valid ? *hotspot : (Hotspot){.action = {ACTION_NONE, 0}};
}

static void click(App *app, Action action) {
    if (is_asking(app)) {
        app_act(app, action.id == ACTION_ANSWER ? action : (Action){ACTION_NONE, 0});
        return;
    }
    if (action.id != ACTION_FOCUS && app_top(app)->focus != NO_FOCUS) {
        app_act(app, (Action){ACTION_FOCUS, NO_FOCUS});
        if (app->notice[0]) {
            return;
        }
    }
    app_act(app, app->help_shown && action.id == ACTION_NONE ? (Action){ACTION_HELP, 0} : action);
}

static void continue_drag(App *app, DragStage stage) {
    const float click_radius = 4;
    Scene *scene = app_top(app);
    Drag *drag = &app->drag;
    if (!app->dragging) {
        return;
    }
    drag->stage = stage;
    drag->previous = drag->at;
    drag->at = app->ui.pointer.x == -1 ? drag->at : app->ui.pointer;
    drag->moved |= vec_length(vec_sub(drag->at, drag->start)) > click_radius;
    app->dragging = stage != DRAG_RELEASE;
    Error error;
    if (scene->type->drag && !scene->type->drag(app, scene, drag, &error)) {
        app_show_error(app, &error);
    }
}

static void press_button(App *app, bool secondary) {
    continue_drag(app, DRAG_RELEASE);
    Vec at = app->ui.pointer;
    app->dragging = !is_asking(app);
    app->drag = (Drag){DRAG_PRESS, pointed_control(app), at, at, at, false, secondary};
    if (!secondary) {
        click(app, app->drag.control.action);
    }
    continue_drag(app, DRAG_PRESS);
}

static void drop(App *app, char *path) {
    Error error;
    app->notice[0] = '\0';
    if (!dialog_depart(app, DEPART_OPEN, path, &error)) {
        app_show_error(app, &error);
    }
    SDL_free(path);
}

void input_handle(App *app, const SDL_Event *event, float density) {
    switch (event->type) {
    case SDL_QUIT:
        app_act(app, (Action){ACTION_QUIT, 0});
        break;
    case SDL_KEYDOWN:
        press(app, &event->key);
        break;
    case SDL_TEXTINPUT:
        type(app, event->text.text);
        break;
    case SDL_MOUSEMOTION:
        point(app, event->motion.x, event->motion.y, density);
        continue_drag(app, DRAG_MOVE);
        break;
    case SDL_MOUSEBUTTONDOWN:
        point(app, event->button.x, event->button.y, density);
        press_button(app, event->button.button != SDL_BUTTON_LEFT);
        break;
    case SDL_MOUSEBUTTONUP:
        point(app, event->button.x, event->button.y, density);
        continue_drag(app, DRAG_RELEASE);
        break;
    case SDL_MOUSEWHEEL:
        app_act(app, (Action){is_asking(app) ? ACTION_NONE : ACTION_SCROLL, -event->wheel.y});
        break;
    case SDL_WINDOWEVENT:
        if (event->window.event == SDL_WINDOWEVENT_LEAVE) {
            app->ui.pointer = (Vec){-1, -1};
        }
        break;
    case SDL_DROPFILE:
        drop(app, event->drop.file);
        break;
    case SDL_DROPTEXT:
        SDL_free(event->drop.file);
        break;
    default:
        break;
    }
}
