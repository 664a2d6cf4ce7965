/* The bundled scenarios on one card, each with a thumbnail: on its first page the game and the path
 * of challenges, with what the player has reached, and on its second the examples. */
#ifndef APP_WORLD_GALLERY_H
#define APP_WORLD_GALLERY_H

#include "app/progress/achievements.h"
#include "app/progress/path.h"
#include "platform/threads.h"
#include "view/ui.h"
#include "world/world.h"

/* The chapters lie between the first two. */
typedef enum Shelf { SHELF_GAME, SHELF_EXAMPLES = CHAPTERS + 1 } Shelf;

typedef struct GalleryItem {
    const BundledFile *file;
    int64_t seed; /* of the town of the day; else 0 */
    Shelf shelf;
    Rect tile;                  /* from the top left of its page */
    char title[80], about[800]; /* in English; like the thumbnail, empty until a job brings them */
    Bitmap thumbnail;
} GalleryItem;

/* Zeroed, it is ready. It must not move while it has a job. */
typedef struct Gallery {
    ARRAY(GalleryItem) items;
    int marked;      /* its page is the one that is shown */
    bool seeks_mark; /* that is to be scrolled into sight */
    Vec pointer;     /* at the last update: it marks an item only when it moves */

    /* One item at a time is prepared. The job has the last two fields to itself. */
    Job *job;
    int job_index;
    GalleryItem prepared;
    Error failure;
} Gallery;

/* Call it again and again while there is a job. */
bool gallery_update(Gallery *gallery, const Achievements *achievements, Ui *ui, Rect area,
                    Error *error);
void gallery_draw(const Gallery *gallery, const Achievements *achievements, Ui *ui, Rect area);
void gallery_move_mark(Gallery *gallery, int right, int down);
void gallery_turn_page(Gallery *gallery, bool to_examples);
void gallery_destroy(Gallery *gallery);

/* The name that an item's best score has among the achievements. */
static inline const char *gallery_best_name(const GalleryItem *item) {
    return item->seed ? BEST_OF_THE_DAY : item->file->name;
}

/* For gallery.c and gallery_draw.c: the card's parts, and a thumbnail's place in its tile. */
typedef struct GalleryLayout {
    Rect heading, page, about;
} GalleryLayout;

#define GALLERY_WIDTH 1140.0F
#define GALLERY_HEIGHT 660.0F
#define SHELF_HEADING 24.0F

GalleryLayout gallery_lay_out(Rect area);
Rect gallery_picture_of(Rect tile);

static inline bool gallery_shows(const Gallery *gallery, const GalleryItem *item) {
    return (item->shelf == SHELF_EXAMPLES) ==
           (gallery->items.items[gallery->marked].shelf == SHELF_EXAMPLES);
}

/* Fills a bitmap with the whole map. */
bool gallery_draw_thumbnail(Bitmap thumbnail, const World *world, Error *error);

#endif
