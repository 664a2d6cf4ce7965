/* An immediate-mode user interface. Everything is drawn anew for each picture, and drawing changes
 * no state: a control only adds its hotspot to a list, in which the app looks up clicks. */
#ifndef VIEW_UI_H
#define VIEW_UI_H

#include "view/actions.h"
#include "view/font.h"
#include "view/shapes.h"
#include "view/theme.h"
#include "view/translate.h"

/* Where a control is on the screen, and what a click on it asks for. */
typedef struct Hotspot {
    Rect rect;
    Action action;
} Hotspot;

enum { MAX_HOTSPOTS = 256 };

/* The screen is at least UI_WIDTH by UI_HEIGHT units large, however many pixels it has. */
enum { UI_WIDTH = 940, UI_HEIGHT = 680 };

typedef struct Ui {
    Canvas canvas;
    Font *font;
    Vec pointer;    /* far outside while there is none */
    bool in_window; /* false for headless pictures, where nobody can click */
    Hotspot hotspots[MAX_HOTSPOTS];
    size_t hotspot_count;
} Ui;

/* Starts a picture, and returns the whole screen. */
Rect ui_begin(Ui *ui, Bitmap bitmap);

/* Adds a control, and returns whether the pointer is over it. Later ones cover earlier ones. */
bool ui_hotspot(Ui *ui, Rect rect, Action action);

/* The topmost control at a point of the last picture, or NULL. */
const Hotspot *ui_hotspot_at(const Ui *ui, Vec point);

#endif
