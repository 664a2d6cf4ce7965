/* The menu under the logo, by which the mouse reaches the files and the pages. */
#ifndef APP_MENU_H
#define APP_MENU_H

#include "app/app.h"

/* It hangs from `corner`, and a click anywhere else closes it. */
void menu_draw(const App *app, Ui *ui, Vec corner);

#endif
