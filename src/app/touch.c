#include "app/touch.h"

#include "app/app.h"
#include "app/pages/groups/groups_page.h"
#include "app/pages/import/import.h"
#include "app/pages/source/source_page.h"

/* In points, which are as large on every screen. */
static const float REACH = 20; /* a control is hit from so far beside it */
static const float SLOP = 8;   /* a tap may slip so far */

static const double HOLD_SECONDS = 0.5;
static const double DOUBLE_TAP_SECONDS = 0.4;
static const float UNITS_PER_NOTCH = 48;

static float in_units(const Ui *ui, float points) {
    return points * MAX(ui->density, 1) / ui->canvas.scale;
}

static bool is_background(const Hotspot *control) {
    return !control || control->action.id == ACTION_NONE;
}

static bool is_map(const Hotspot *control) {
    return control->action.id == WORLD_MAP || control->action.id == IMPORT_PICTURE;
}

Vec touch_aim(const App *app, Vec point) {
    const Ui *ui = &app->ui;
    Vec aim = point;
    float least = is_background(ui_hotspot_at(ui, point)) ? in_units(ui, REACH) : 0;
    for (size_t i = 0; i < ui->hotspot_count; i++) {
        const Hotspot *control = &ui->hotspots[i];
        Rect rect = rect_inset(control->rect, 1, 1);
        Vec nearest = {CLAMP(point.x, rect.x, rect.x + rect.w),
                       CLAMP(point.y, rect.y, rect.y + rect.h)};
        float distance = vec_length(vec_sub(nearest, point));
        if (distance < least && !is_background(control) && !is_map(control) &&
            ui_hotspot_at(ui, nearest) == control) {
            least = distance;
            aim = nearest;
        }
    }
    return aim;
}

static void act_as_mouse(App *app, InputKind kind, Vec at) {
    at = canvas_to_pixel(&app->ui.canvas, at);
    input_handle(app, &(InputEvent){kind, .x = at.x, .y = at.y, .clicks = app->touch.taps});
}

static void stop_pointing(App *app) {
    input_handle(app, &(InputEvent){.kind = INPUT_LEAVE});
}

static void begin(App *app, Vec at, double time) {
    Touch *touch = &app->touch;
    bool follows = touch->gesture == GESTURE_UNDECIDED &&
                   time - touch->start_time < DOUBLE_TAP_SECONDS &&
                   vec_length(vec_sub(at, touch->start)) < in_units(&app->ui, REACH);
    Vec aim = touch_aim(app, at);
    const Hotspot *control = ui_hotspot_at(&app->ui, aim);
    *touch =
        (Touch){.start = at, .aim = aim, .start_time = time, .taps = follows ? touch->taps + 1 : 1};
    touch->control = control ? *control : touch->control;
    act_as_mouse(app, INPUT_MOVE, aim);
}

/* What a finger means that has begun to move. In a pane, up and down is for scrolling. */
static Gesture choose_gesture(const Touch *touch, Vec motion, bool has_rested) {
    const TextField *field = touch->control.field;
    int id = touch->control.action.id;
    bool slides = field || id == WORLD_SLIDER || id == GROUPS_SLIDE || id == SOURCE_SLIDE ||
                  id == IMPORT_SLIDE;
    if (field && field->editor) {
        return has_rested ? GESTURE_DRAG : GESTURE_SCROLL;
    }
    if (slides && (!touch->control.pane || fabsf(motion.x) > fabsf(motion.y))) {
        return GESTURE_DRAG;
    }
    return is_map(&touch->control) || id == WORLD_TIMELINE || id == ACTION_SCROLL_BAR
               ? GESTURE_DRAG
               : GESTURE_SCROLL;
}

/* Takes the whole notches out of a distance. */
static int take_notches(float *distance) {
    int notches = (int)(*distance / UNITS_PER_NOTCH);
    *distance -= (float)notches * UNITS_PER_NOTCH;
    return notches;
}

/* A pane follows the finger. What only knows the wheel gets notches, except the map under a card.
 */
static void scroll(App *app, Vec motion) {
    Touch *touch = &app->touch;
    touch->unscrolled = vec_sub(touch->unscrolled, motion);
    int right = take_notches(&touch->unscrolled.x);
    int down = take_notches(&touch->unscrolled.y);
    if (right && touch->control.action.id == SOURCE_TEXT) {
        app_act(app, (Action){SOURCE_SLIDE, right});
    }
    if (touch->control.pane) {
        pane_scroll(touch->control.pane, -motion.y);
    } else if (down && app->workspace.session->top != SCENE_WORLD) {
        app->ui.pointer = touch->start;
        app_act(app, (Action){ACTION_SCROLL, down});
    }
    stop_pointing(app);
}

static Vec middle_of(const Touch *touch) {
    return vec_between(touch->fingers[0].at, touch->fingers[1].at, 0.5F);
}

static float span_of(const Touch *touch) {
    return MAX(vec_length(vec_sub(touch->fingers[0].at, touch->fingers[1].at)), 1);
}

static void move(App *app, Finger *finger, Vec at, double time) {
    Touch *touch = &app->touch;
    Vec motion = vec_sub(at, finger->at);
    if (touch->gesture == GESTURE_UNDECIDED) {
        if (vec_length(motion) <= in_units(&app->ui, SLOP)) {
            return;
        }
        touch->gesture = choose_gesture(touch, motion, time - touch->start_time > HOLD_SECONDS);
        if (touch->gesture == GESTURE_DRAG) {
            act_as_mouse(app, INPUT_PRESS, touch->aim);
        }
    }
    Vec middle = middle_of(touch);
    finger->at = at;
    Scene *scene = app_top(app);
    if (touch->gesture == GESTURE_DRAG) {
        act_as_mouse(app, INPUT_MOVE, at);
    } else if (touch->gesture == GESTURE_SCROLL) {
        scroll(app, motion);
    } else if (touch->gesture == GESTURE_PINCH && app->page && app->page->type->pinch) {
        touch->span *= app->page->type->pinch(app->page, middle, middle_of(touch),
                                              span_of(touch) / touch->span);
    } else if (touch->gesture == GESTURE_PINCH && scene->type->pinch) {
        touch->span *=
            scene->type->pinch(scene, middle, middle_of(touch), span_of(touch) / touch->span);
    }
}

/* Nothing is drawn or pressed, and nothing stays lit. */
static void call_off(App *app) {
    Error error;
    TextField *field = input_field(app);
    if (field && field->editor) {
        field->editor->dragging = false;
    }
    if (!app_cancel_drag(app, &error)) {
        notice_show_error(&app->notice, &error);
    }
    stop_pointing(app);
    app->touch.gesture = GESTURE_OVER;
}

/* A finger that has rested to read an explanation does not press the control. */
static void lift(App *app, Vec at, double time) {
    Touch *touch = &app->touch;
    bool has_read = app->ui.explains && time - touch->start_time > HOLD_SECONDS;
    if (touch->gesture == GESTURE_UNDECIDED && !has_read) {
        act_as_mouse(app, INPUT_PRESS, touch->aim);
        act_as_mouse(app, INPUT_RELEASE, touch->aim);
        stop_pointing(app);
        return;
    }
    if (touch->gesture == GESTURE_DRAG) {
        act_as_mouse(app, INPUT_RELEASE, at);
    }
    call_off(app);
}

static void add_finger(App *app, Finger finger, double time) {
    Touch *touch = &app->touch;
    if (touch->count == 0) {
        begin(app, finger.at, time);
    }
    touch->fingers[touch->count++] = finger;
    if (touch->count == 2) {
        call_off(app);
        touch->gesture = is_map(&touch->control) ? GESTURE_PINCH : GESTURE_OVER;
        touch->span = span_of(touch);
    }
}

void touch_handle(App *app, const InputEvent *event) {
    Touch *touch = &app->touch;
    if (app->ui.canvas.scale == 0) {
        return; /* there is no picture yet */
    }
    Vec at = canvas_from_pixel(&app->ui.canvas, (Vec){event->x, event->y});
    int index = 0;
    while (index < touch->count && touch->fingers[index].id != event->finger) {
        index++;
    }
    if (index == touch->count) {
        if (event->kind == INPUT_FINGER_DOWN && touch->count < 2) {
            add_finger(app, (Finger){event->finger, at}, event->seconds);
        }
    } else if (event->kind == INPUT_FINGER_MOVE) {
        move(app, &touch->fingers[index], at, event->seconds);
    } else {
        if (event->kind == INPUT_FINGER_UP) {
            lift(app, at, event->seconds);
        } else {
            call_off(app);
        }
        touch->fingers[index] = touch->fingers[--touch->count];
    }
}
