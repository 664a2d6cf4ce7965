/* The pictures on the tool strip's buttons. */
#ifndef VIEW_WORLD_PICTOGRAMS_H
#define VIEW_WORLD_PICTOGRAMS_H

#include "view/canvas.h"

/* Draws within about 9 units of the canvas's 0,0. */
typedef void Pictogram(const Canvas *canvas, Color color);

Pictogram pictogram_pointer, pictogram_zoom_in, pictogram_zoom_out, pictogram_fit,
    pictogram_gallery, pictogram_camera, pictogram_record, pictogram_road, pictogram_house,
    pictogram_car, pictogram_eraser, pictogram_undo, pictogram_redo, pictogram_save, pictogram_new;

#endif
