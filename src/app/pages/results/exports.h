/* What a project gives to hand in, in the window's language. */
#ifndef APP_PAGES_RESULTS_EXPORTS_H
#define APP_PAGES_RESULTS_EXPORTS_H

#include "app/pages/page.h"

/* For the Results page. The table has a row for each run, and needs a finished comparison. The
 * report is one HTML file, about the comparison or else about the present run. */
extern const Export table_export, report_export;

/* For any page: a report about the dice game, and the games played so far; and the table of the
 * variables that it shows. */
extern const Export dice_report_export, dice_table_export;

#endif
