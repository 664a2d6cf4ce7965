/* Puts one picture together. It changes nothing but the Ui. */
#ifndef APP_SCREEN_H
#define APP_SCREEN_H

#include "app/app.h"

/* Before ui_begin: tells the Ui about the device, and how much it has to hold. */
void screen_prepare(App *app, const Tick *tick);

/* After drawing: tells the back end whether the user is typing, and where. */
void screen_find_caret(App *app, Tick *tick);

/* The room between the two bars. */
Rect screen_scene_area(const Ui *ui);

/* The town, the scene on top of it or the help page, the banners, the bars, and the dialog. */
void screen_draw(Ui *ui, const App *app);

/* What lies over all that, and is kept out of screenshots and GIFs. */
void screen_draw_messages(Ui *ui, const Notice *notice, bool recording_gif);

/* In menu.c: the menu under the logo. It hangs from `corner`, and a click beside it closes it. */
void menu_draw(const App *app, Ui *ui, Vec corner);

enum { ICON_SIDE = 64 };

/* The logo on a rounded tile, row by row, with transparent pixels around it. */
void screen_draw_icon(Color pixels[ICON_SIDE * ICON_SIDE]);

#endif
