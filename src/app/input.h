/* Turns the window's events into actions. */
#ifndef APP_INPUT_H
#define APP_INPUT_H

#include "app/app.h"

void input_handle(App *app, const InputEvent *event);

#endif
