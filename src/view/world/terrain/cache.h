/* A kept picture of the terrain, which is slow to draw and rarely changes. When the camera moves,
 * the picture is moved or stretched at once, and then drawn anew a band at a time. */
#ifndef VIEW_WORLD_TERRAIN_CACHE_H
#define VIEW_WORLD_TERRAIN_CACHE_H

#include "view/world/streetmap/atlas.h"
#include "view/world/terrain/underlay.h"

/* Zeroed, it is empty. */
typedef struct TerrainCache {
    Bitmap picture, spare;
    Canvas view; /* that the picture was made for */
    uint64_t map_fingerprint;
    Underlay underlay; /* that is drawn into it; destroy the cache before changing this */
    PixelBox sharp;    /* the part that was drawn for this view */
} TerrainCache;

/* `canvas` is in cells, with its origin on a whole pixel. Nothing is drawn on it. */
bool terrain_cache_update(TerrainCache *cache, const Canvas *canvas, const Atlas *atlas,
                          const World *world, Error *error);

/* False while the next update would make the picture sharper. */
bool terrain_cache_is_sharp(const TerrainCache *cache);
void terrain_cache_destroy(TerrainCache *cache);

/* Even a map that is one row high keeps a row of pixels. */
Canvas canvas_clipped_to_map(const Canvas *canvas, const Scenario *scenario);

#endif
