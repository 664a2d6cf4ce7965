/* The town's plots. */
#ifndef VIEW_WORLD_CHARTS_H
#define VIEW_WORLD_CHARTS_H

#include "view/journal/journal.h"
#include "view/ui.h"

typedef void Chart(Ui *ui, Rect rect, const World *world, const Journal *journal);

Chart chart_vehicle_speed, chart_standing, chart_people, chart_walking_speed, chart_evacuation;

/* Of the journal's lane. */
Chart chart_space_time, chart_flow_density;

#endif
