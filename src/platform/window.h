/* A window: events go in, and pixels come out. The back end owns the loop, with its waiting and
 * pacing. Its client never waits, so that loop could as well be a browser's animation callback. */
#ifndef PLATFORM_WINDOW_H
#define PLATFORM_WINDOW_H

#include "base/error.h"

/* A key is the ASCII character on it, a letter in lower case, or one of these. Any other is 0. */
enum {
    KEY_BACKSPACE = '\b',
    KEY_TAB = '\t',
    KEY_ENTER = '\r',
    KEY_ESCAPE = 27,
    KEY_DELETE = 127,
    KEY_LEFT,
    KEY_RIGHT,
    KEY_UP,
    KEY_DOWN,
    KEY_HOME,
    KEY_END,
    KEY_PAGE_UP,
    KEY_PAGE_DOWN,
    KEY_F1,
    KEY_F5,
    KEY_F12
};

/* WITH_SHIFT includes Caps Lock for a letter without Ctrl, and WITH_CONTROL the Command key. */
enum { WITH_SHIFT = 1, WITH_CONTROL = 2, WITH_ALT = 4 };

typedef enum InputKind {
    INPUT_KEY,
    INPUT_TEXT,  /* what the keys have typed */
    INPUT_PASTE, /* the clipboard's text, after the INPUT_KEY of Ctrl+V or clipboard_ask */
    INPUT_DROP,  /* the text has the files' paths, one on each line */
    INPUT_MOVE,
    INPUT_PRESS,
    INPUT_RELEASE,
    INPUT_WHEEL,
    INPUT_LEAVE, /* the pointer has left the window */
    INPUT_QUIT,
    INPUT_FINGER_DOWN,
    INPUT_FINGER_MOVE,
    INPUT_FINGER_UP,
    INPUT_FINGER_LOST /* the system has taken it over */
} InputKind;

typedef struct InputEvent {
    InputKind kind;
    int key;
    unsigned modifiers;
    bool repeated;    /* the key is being held down */
    const char *text; /* UTF-8, valid during the call */
    float x, y;       /* the pointer, in pixels */
    bool secondary;   /* a mouse button other than the left one */
    int clicks;       /* of a press: 2 for the second of a double click */
    int notches;      /* of the wheel; up is negative, and sideways counts as WITH_SHIFT */
    int finger;       /* the same number from its coming down to its lifting */
    double seconds;   /* the time of a finger's event, from any start */
} InputEvent;

/* One turn of the loop. */
typedef struct Tick {
    /* From the back end. */
    int width, height; /* in pixels */
    double seconds;    /* since the last tick */
    bool must_draw;    /* there was an event, or the last picture is lost */
    bool hidden;       /* nobody would see a picture */
    float density;     /* pixels to a point, which is about 1/96 inch; 0 if that is not known */
    bool by_touch;     /* the user points with a finger */

    /* From the client. */
    const uint32_t *pixels; /* 0xAARRGGBB, valid until the next tick; NULL if nothing is new */
    char title[1024];
    bool animating; /* tick again at once; else after an event, or in about a tenth of a second */
    bool quit;
    bool typing;            /* a field has the focus, so a keyboard on the screen is welcome */
    float caret_x, caret_y; /* what that must not cover, in pixels; they come with a picture */
} Tick;

typedef struct PauseButton {
    float x, y, width, height;
} PauseButton;

enum { MAX_PAUSE_BUTTONS = 2 };

/* Events wait while a tick takes long, but the window shows at once that it has seen one of these.
 * Zeroed, there are none. */
typedef struct PauseControls {
    int key;
    PauseButton buttons[MAX_PAUSE_BUTTONS];
} PauseControls;

/* Its functions are called one at a time, but perhaps on another thread than window_run. */
typedef struct WindowClient {
    int width, height;    /* at the start */
    const uint32_t *icon; /* a square of pixels, which may be transparent */
    int icon_side;
    void *context;
    void (*handle)(void *context, const InputEvent *event);
    bool (*tick)(void *context, Tick *tick, Error *error);
    void (*find_pause)(void *context, PauseControls *pause); /* before each tick; may be NULL */
} WindowClient;

/* Opens the window, and serves the client until a tick quits or fails. It leaves signals alone.
 * A browser cannot wait, so there it returns at once, and the client has to live on. */
bool window_run(const WindowClient *client, Error *error);

/* False for a key that never arrives, because a browser keeps it for itself. */
bool window_gets_key(int key, unsigned modifiers);

/* Call it while handling an event. */
bool clipboard_set(const char *text, Error *error);

/* Likewise. The text comes later, as an INPUT_PASTE, unless the user forbids it. */
bool clipboard_ask(Error *error);

#endif
