/* What input.c offers beside input_handle. */
#ifndef APP_INPUT_H
#define APP_INPUT_H

#include "app/app.h"

/* The field that takes the keys, or NULL. */
TextField *focused_field(App *app);

#endif
