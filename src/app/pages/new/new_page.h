/* The New page: what a project is to be, how large, whether its edges join, and on which side
 * its traffic drives. */
#ifndef APP_PAGES_NEW_NEW_PAGE_H
#define APP_PAGES_NEW_NEW_PAGE_H

#include "app/pages/page.h"

typedef enum ProjectKind { NEW_STREETS, NEW_BUILDING, NEW_DICE, PROJECT_KINDS } ProjectKind;

typedef enum NewAction {
    NEW_KIND = FIRST_NEW_ACTION, /* a ProjectKind */
    NEW_WIDTH,                   /* for this and the next, -1 for less and 1 for more */
    NEW_HEIGHT,
    NEW_EDGES, /* 1 to join them, 0 to leave them open */
    NEW_SIDE,  /* 1 to keep left, 0 to keep right */
    NEW_EMPTY, /* the usual streets; the page need not be open for this */
} NewAction;

#endif
