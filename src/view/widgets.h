/* The controls and panels that the scenes are made of. */
#ifndef VIEW_WIDGETS_H
#define VIEW_WIDGETS_H

#include "view/label.h"

/* Dims `area`, swallows its clicks, and lays a card of at most that size on it. Returns the room
 * inside the card, which widget_card_inside gives without drawing. */
Rect widget_card(Ui *ui, Rect area, float width, float height);
Rect widget_card_inside(Rect area, float width, float height);

/* A small caption over a part of a panel, cut off the top of `rest`. */
void widget_heading(Ui *ui, Rect *rest, const char *text);

void widget_button(Ui *ui, Rect rect, const char *text, bool selected, Action action);

/* A key's name on a key cap at the left of `rect`, on a bar or on paper. Returns its width. */
float widget_key(Ui *ui, Rect rect, const char *name, bool on_bar);
float widget_key_width(Ui *ui, const char *name);

/* A line of text that can be edited. */
typedef struct FieldView {
    const char *text;
    const char *hint; /* shown while it is empty */
    size_t caret;     /* in bytes */
    bool focused;
    bool selected; /* all of it, so that typing replaces it */
} FieldView;

void widget_field(Ui *ui, Rect rect, FieldView field, Action focus);

/* At the right edge of `rect`, if only `shown` of `total` rows are in sight, from `first` on. */
void widget_scroll_bar(Ui *ui, Rect rect, double first, double shown, double total);

/* A message at the bottom of `area`. */
void widget_notice(Ui *ui, Rect area, const char *text, bool is_error, Action dismiss);

#endif
