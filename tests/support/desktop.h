/* The real program in a real window, on a display of its own (Xvfb), driven with xdotool. */
#ifndef SUPPORT_DESKTOP_H
#define SUPPORT_DESKTOP_H

#include "support/shell.h"

typedef struct Desktop {
    pid_t server, program;
    const char *window;
} Desktop;

/* Runs `gridtown ARGUMENTS` with its window at the top left corner, ready for keys. From here on
 * shell commands see that display. */
Desktop desktop_open(const char *arguments);

/* The same in two steps, for any command whose window's title starts with `title`. */
Desktop desktop_open_display(void);
void desktop_run(Desktop *desktop, const char *command, const char *title);
void desktop_close_display(Desktop *desktop);

/* Presses Ctrl+Q, and returns how the program ended. */
Outcome desktop_close(Desktop *desktop);

/* Runs `xdotool COMMANDS`, such as "key s n n" or "mousemove 10 20 click 1". */
void desktop_do(const char *commands);

const char *desktop_title(const Desktop *desktop);

/* Waits until the title contains `part`, and returns it. A final '$' stands for the title's end. */
const char *desktop_await(const Desktop *desktop, const char *part);

/* The frame in the title. */
long desktop_frame(const Desktop *desktop);

/* Waits until the frame in the title is at least this one. */
void desktop_await_frame(const Desktop *desktop, long frame);

#endif
