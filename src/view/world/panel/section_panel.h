/* The side panel for a place, trips, a zone or a street that the user has clicked. */
#ifndef VIEW_WORLD_PANEL_SECTION_PANEL_H
#define VIEW_WORLD_PANEL_SECTION_PANEL_H

#include "view/world/panel/panel.h"

/* Their numbers keep clear of the other actions' ids. */
typedef enum ChosenAction {
    CHOSEN_SLIDE = 350, /* a SettingId; it is dragged */
    CHOSEN_TOGGLE,      /* a SettingId that is on or off */
    CHOSEN_NAME,        /* an index in usual_places, or NONE to type one */
    CHOSEN_GO_BACK,     /* whether trips lead back to where they began */
    CHOSEN_CLOSE,       /* a Closing */
    CHOSEN_FROM,        /* for this and the next, 1 for later or -1 for earlier */
    CHOSEN_UNTIL,
    CHOSEN_REMOVE,
} ChosenAction;

typedef enum Closing { CLOSING_NEVER, CLOSING_ALWAYS, CLOSING_AT_TIMES, CLOSINGS } Closing;

/* Message ids of names that can be given without a keyboard. */
enum { USUAL_PLACES = 4 };
extern const char *const usual_places[USUAL_PLACES];

/* In `drag`, the slider's number is its SettingId. */
void section_panel_draw(Ui *ui, Rect rect, const World *world, const Section *section,
                        SliderDrag drag);

/* As slider_drag_at, for CHOSEN_SLIDE. */
SliderDrag section_panel_drag_at(const Scenario *scenario, Hotspot hotspot, Vec point);

/* The panel for a street of a street map. */
typedef enum StreetAction {
    STREET_WHOLE = 370, /* 1 for all streets of its name, 0 for the block that was clicked */
    STREET_TOGGLE,      /* the SettingId of a zone's rule */
    STREET_LIMIT,       /* for this and the next, 1 for more or -1 for less */
    STREET_LANES,
    STREET_DIRECTION, /* 0 for both ways, 1 for only that of its shape, -1 for only the other */
    STREET_COMPARE,
} StreetAction;

typedef struct ChosenStreet {
    int street;
    bool whole;
    bool is_changed; /* since it was clicked */
    Vec forward;     /* where its shape leads */
    StreetBlock block;
} ChosenStreet;

/* Whether an edit of the chosen one is for that street too. */
bool chosen_street_has(const ChosenStreet *chosen, const StreetMap *map, int street);

void street_panel_draw(Ui *ui, Rect rect, const World *world, const Atlas *atlas,
                       ChosenStreet chosen);

#endif
