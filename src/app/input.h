/* What input.c offers beside input_handle. */
#ifndef APP_INPUT_H
#define APP_INPUT_H

#include "app/app.h"

enum { KEY_CODES = 256 };

/* For a button that stands for a key. */
static inline Action key_action(int key, int modifiers) {
    return (Action){ACTION_KEY, modifiers * KEY_CODES + key};
}

/* The field that takes the keys, or NULL. */
TextField *focused_field(App *app);

/* What would stop the scene on top, if it is running. */
void input_find_pause(App *app, PauseControls *pause);

#endif
