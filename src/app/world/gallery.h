/* The bundled scenarios on one card, each with a thumbnail. */
#ifndef APP_WORLD_GALLERY_H
#define APP_WORLD_GALLERY_H

#include "base/array.h"
#include "base/bundle.h"
#include "platform/threads.h"
#include "view/ui.h"
#include "world/world.h"

typedef struct GalleryItem {
    const BundledFile *file;
    char title[80], about[800]; /* in English; like the thumbnail, empty until a job brings them */
    Bitmap thumbnail;
} GalleryItem;

/* Zeroed, it is ready. It must not move while it has a job. */
typedef struct Gallery {
    ARRAY(GalleryItem) items;
    int marked, columns;
    Vec pointer; /* at the last update: it marks an item only when it moves */

    /* One item at a time is prepared. The job has the last two fields to itself. */
    Job *job;
    int job_index;
    GalleryItem prepared;
    Error failure;
} Gallery;

/* Call it again and again while there is a job. */
bool gallery_update(Gallery *gallery, const Ui *ui, Rect area, Error *error);
void gallery_draw(const Gallery *gallery, Ui *ui, Rect area);
void gallery_move_mark(Gallery *gallery, int right, int down);
void gallery_destroy(Gallery *gallery);

/* Fills a bitmap with the whole map. */
bool gallery_draw_thumbnail(Bitmap thumbnail, const World *world, Error *error);

#endif
