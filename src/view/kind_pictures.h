/* A small picture for each kind of project. Each fills a square around the canvas's 0,0. */
#ifndef VIEW_KIND_PICTURES_H
#define VIEW_KIND_PICTURES_H

#include "view/canvas/canvas.h"

#define PICTURE_SIZE 12.0F

void picture_streets(const Canvas *canvas);
void picture_building(const Canvas *canvas);
void picture_dice(const Canvas *canvas);

#endif
