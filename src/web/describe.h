/* The app as JSON, for those who cannot look at its picture. The caller frees each text. */
#ifndef WEB_DESCRIBE_H
#define WEB_DESCRIBE_H

#include "app/app.h"

/* 0 while the scene on top runs; else a number that changes whenever its summary may have. */
uint64_t summary_stamp(App *app);

/* What --json would print. */
char *describe_run(const Simulation *simulation, Error *error);

/* The notice, and the controls of the last picture: see Screen in page/program.js. */
char *describe_screen(App *app, Error *error);

#endif
