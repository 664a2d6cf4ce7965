/* An error in a small window of its own, for someone who has no terminal to read it in. */
#ifndef APP_ALERT_H
#define APP_ALERT_H

#include "base/error.h"

/* Waits until the window is closed, or for so many seconds. Without a display or a font it shows
 * nothing. */
void alert_show(const Error *error, double seconds);

#endif
