/* The app as text, for those who cannot look at its picture. The caller frees what is JSON. */
#ifndef WEB_DESCRIBE_H
#define WEB_DESCRIBE_H

#include "app/app.h"

/* 0 while the scene on top runs; else a number that changes whenever its summary may have. */
uint64_t summary_stamp(App *app);

/* What --json would print. */
char *describe_run(const Simulation *simulation, Error *error);

enum { ALOUD_SIZE = 4096 };

/* For screen readers, a line each: the state, the results in the last picture, and the notice.
 * Returns `text`. */
const char *describe_aloud(App *app, char text[ALOUD_SIZE]);

/* The notice, and the controls of the last picture: see ScreenDescription in page/types.d.ts. */
char *describe_screen(App *app, Error *error);

#endif
