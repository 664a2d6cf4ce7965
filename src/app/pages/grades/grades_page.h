/* The page that grades a class's recordings. */
#ifndef APP_PAGES_GRADES_GRADES_PAGE_H
#define APP_PAGES_GRADES_GRADES_PAGE_H

#include "app/pages/page.h"

typedef enum GradesAction {
    GRADES_SORT = FIRST_GRADES_ACTION, /* a GradesOrder */
    GRADES_AGAINST,                    /* checks against the open town, or stops doing so */
    GRADES_SHOW,                       /* a row, in the order in which they were added */
    GRADES_EXPORT,
    GRADES_CLEAR,
} GradesAction;

typedef enum GradesOrder { GRADES_BY_NAME, GRADES_BY_SCORE } GradesOrder;

/* Adds a .run file, or those in a folder. They are checked while the page is open. */
bool grades_page_add(Page *page, const char *path, Error *error);

#endif
