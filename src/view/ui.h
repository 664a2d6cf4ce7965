/* An immediate-mode user interface. Everything is drawn anew for each picture, and drawing changes
 * no state: a control only adds its hotspot to a list, in which the app looks up clicks. */
#ifndef VIEW_UI_H
#define VIEW_UI_H

#include "view/actions.h"
#include "view/canvas/font.h"
#include "view/theme.h"
#include "view/translate.h"

/* A part of the screen whose content scrolls up and down. */
typedef enum PaneId {
    PANE_FILES,
    PANE_HELP,
    PANE_NEW,
    PANE_GROUPS,
    PANE_SOURCE,
    PANE_SNIPPETS,
    PANE_SLIDERS,
    PANE_RESULTS,
    PANE_VARIANTS,
    PANE_GRADES,
    PANE_IMPORT,
    PANE_MENU,
    PANE_SIDE,
    PANE_VALUES,
    PANE_DICE,
    PANE_GALLERY,
    PANES
} PaneId;

typedef struct Pane {
    Rect rect;
    float offset, height; /* how far it is scrolled, and how tall its content is */
    uint64_t content;     /* as given to pane_hold */
    Canvas outer;         /* these two are for pane_end */
    size_t first_hotspot;
} Pane;

/* Where a control is on the screen, and what a click on it asks for. */
typedef struct Hotspot {
    Rect rect;
    Action action;
    Pane *pane;        /* that it lies in, or NULL */
    const void *field; /* the text field that it is, or NULL */
} Hotspot;

enum { MAX_HOTSPOTS = 512 };

/* The screen is at least UI_WIDTH by UI_HEIGHT units large, however many pixels it has. Only where
 * its density is known, and it is upright or touched, may it have fewer and larger units. */
enum { UI_WIDTH = 940, UI_HEIGHT = 680 };

/* What is on top. A large card needs more room than the town, and one with a table the most. */
typedef enum Shows { SHOWS_TOWN, SHOWS_CARD, SHOWS_WIDE_CARD } Shows;

typedef struct Ui {
    Canvas canvas;
    Font *font;
    Vec pointer;    /* far outside while there is none */
    bool in_window; /* false for headless pictures, where nobody can click */
    float density;  /* these two are the Tick's */
    bool by_touch;
    Shows shows;
    bool explains; /* the picture tells about what the pointer is over */
    Hotspot hotspots[MAX_HOTSPOTS];
    size_t hotspot_count;
    Pane panes[PANES];
    Pane *open_pane;   /* the one that is being drawn, or NULL */
    float notice_lift; /* a notice keeps clear of so much at the bottom */
    bool stale;        /* a pane's content has shrunk, so the picture has to be drawn again */
    char said[2048];   /* what ui_say has collected, a line each */
} Ui;

/* Whether the room in a large card is too narrow for its parts to lie side by side. */
static inline bool is_narrow(Rect room) {
    return room.w < 850;
}

/* Starts a picture, and returns the whole screen. */
Rect ui_begin(Ui *ui, Bitmap bitmap);

/* Adds a control, and returns whether the pointer is over it. Later ones cover earlier ones. */
bool ui_hotspot(Ui *ui, Rect rect, Action action);

/* Adds a line for those who cannot see the picture. A screen reader speaks it when it is new, so it
 * is for results and not for running counts. A card takes back the lines of what it covers. */
void ui_say(Ui *ui, const char *format, ...) PRINTF_LIKE(2, 3);

/* The topmost control at a point of the last picture, or NULL. */
const Hotspot *ui_hotspot_at(const Ui *ui, Vec point);

/* What is drawn between these two is clipped to `rect`, and scrolls by itself. Cut the content off
 * the top of the rectangle that the first returns, and give the second what is left of it. */
Rect pane_begin(Ui *ui, PaneId id, Rect rect);
void pane_end(Ui *ui, Rect rest);
void pane_scroll(Pane *pane, float distance);

/* Scrolls to the top if the pane is to hold something else. `content` is a hash of what that is. */
void pane_hold(Pane *pane, uint64_t content);

/* Text never leaves the rectangle that it is given. */
typedef enum Align { ALIGN_LEFT, ALIGN_CENTER, ALIGN_RIGHT } Align;

typedef struct TextStyle {
    float size;
    Color color;
    bool bold;
    Align align;
} TextStyle;

/* TEXT_STYLE(TEXT_BODY, COLOR_INK, .bold = true) */
#define TEXT_STYLE(text_size, ...) ((TextStyle){.size = (text_size), .color = __VA_ARGS__})

float label_width(Ui *ui, TextStyle style, const char *text);

/* Of the first `length` bytes. */
float label_part_width(Ui *ui, TextStyle style, const char *text, size_t length);

/* One line, centered in height, and set smaller if it is a little too long, as a translation or
 * another font may be. A still longer one ends in dots. Returns the width drawn. */
float label(Ui *ui, Rect rect, TextStyle style, const char *text);
float label_format(Ui *ui, Rect rect, TextStyle style, const char *format, ...) PRINTF_LIKE(4, 5);

/* A path without as many of its first folders as it takes to fit. */
const char *label_tail(Ui *ui, TextStyle style, const char *text, float width);

/* Wrapped lines from the top, as many as fit. Returns the height drawn. */
float paragraph(Ui *ui, Rect rect, TextStyle style, const char *text);
float paragraph_height(Ui *ui, float width, TextStyle style, const char *text);

/* The same, set smaller if need be, so that its last sentence is not lost. */
void paragraph_fitted(Ui *ui, Rect rect, TextStyle style, const char *text);

/* Dims `area`, swallows its clicks, and lays a card of at most that size on it. Returns the room
 * inside the card, which widget_card_inside gives without drawing. */
Rect widget_card(Ui *ui, Rect area, float width, float height);
Rect widget_card_inside(Rect area, float width, float height);

/* A small caption over a part of a panel, cut off the top of `rest`. */
void widget_heading(Ui *ui, Rect *rest, const char *text);

void widget_button(Ui *ui, Rect rect, const char *text, bool selected, Action action);

/* One that is as wide as its text, cut off the right of `row`. */
void widget_button_right(Ui *ui, Rect *row, const char *text, bool selected, Action action);

/* A small card with the whole of `text`, cut off the top of `area`. All around it stays in use.
 * Returns the row for its buttons. */
Rect widget_banner(Ui *ui, Rect *area, Color color, const char *title, const char *text);

float widget_banner_height(Ui *ui, float width, const char *text); /* in an area so wide */

/* For one of several: a button at the right of `row` asks for `action` with the next index. */
void widget_pager(Ui *ui, Rect *row, int index, int count, int action);

/* For a text that ends with its key, such as "Cancel (Esc)". A finger gets it without. The result
 * lasts to the end of the caller's block. */
#define ui_keyed(ui, text) ui_print_keyed(ui, text, (char[MESSAGE_SIZE]){0})
const char *ui_print_keyed(const Ui *ui, const char *text, char out[MESSAGE_SIZE]);

/* A key's name on a key cap at the left of `rect`, on a bar or on paper. Returns its width.
 * For a finger there is none. */
float widget_key(Ui *ui, Rect rect, const char *name, bool on_bar);
float widget_key_width(Ui *ui, const char *name);

/* At the right edge of `rect`, if only `shown` of `total` rows are in sight, from `first` on. */
void widget_scroll_bar(Ui *ui, Rect rect, double first, double shown, double total);

/* White words of that size on a pill, as near to `center` as the canvas's clip allows. Returns the
 * pill. */
Rect widget_tag(Ui *ui, Vec center, float size, Color color, const char *text);

/* A bar that is filled to a share from 0 to 1. */
void widget_progress(Ui *ui, Rect rect, double share, Color color);

/* A message at the bottom of `area`. */
void widget_notice(Ui *ui, Rect area, const char *text, bool is_error, Action dismiss);

#endif
