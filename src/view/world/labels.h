/* The words on the map: a scenario's [label] sections. */
#ifndef VIEW_WORLD_LABELS_H
#define VIEW_WORLD_LABELS_H

#include "view/ui.h"
#include "view/world/camera.h"
#include "world/scenario/scenario.h"

void labels_draw(Ui *ui, const Camera *camera, const Scenario *scenario);

/* The label whose words are shown over that cell, or NULL. */
const Section *labels_find(const Camera *camera, const Scenario *scenario, Point at);

#endif
