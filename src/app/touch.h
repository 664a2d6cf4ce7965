/* Gestures. One finger taps, drags or scrolls, and two move and zoom the map. A finger that rests
 * on the screen is a mouse that hovers. */
#ifndef APP_TOUCH_H
#define APP_TOUCH_H

#include "platform/window.h"
#include "view/ui.h"

typedef enum Gesture {
    GESTURE_UNDECIDED, /* a tap, unless the finger moves */
    GESTURE_DRAG,
    GESTURE_SCROLL,
    GESTURE_PINCH,
    GESTURE_OVER /* nothing more happens until all fingers are lifted */
} Gesture;

typedef struct Finger {
    int id;
    Vec at;
} Finger;

/* Zeroed, no finger is down. Points are in the Ui's units. */
typedef struct Touch {
    Finger fingers[2]; /* further ones are ignored */
    int count;
    Gesture gesture;
    Vec start, aim;    /* where the first came down, and the point of the control that it meant */
    Hotspot control;   /* that one */
    double start_time; /* in seconds */
    int taps;          /* 2 for the second of a double tap */
    Vec unscrolled;    /* motion that has not made a notch yet */
    float span;        /* the distance between two fingers that the map's zoom stands for */
} Touch;

typedef struct App App;

/* For the events of fingers. It passes on what a mouse would do to input_handle. */
void touch_handle(App *app, const InputEvent *event);

/* Where a finger at `point` hits: there, or on the nearest control if that is a near miss. */
Vec touch_aim(const App *app, Vec point);

#endif
