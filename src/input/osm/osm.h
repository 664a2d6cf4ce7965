/* Files of OpenStreetMap, as its website, Overpass, JOSM and osmium write them. */
#ifndef INPUT_OSM_OSM_H
#define INPUT_OSM_OSM_H

#include "world/streetmap/street_map.h"

enum { MAX_OSM_BYTES = 100 << 20 };

typedef struct OsmTown {
    StreetMap map;
    bool keeps_left;
    char place[STREET_NAME_SIZE]; /* what the addresses call it; may be empty */
} OsmTown;

/* Makes a zeroed `town` of the XML, the same on every platform. `crop` may be NULL. Errors name the
 * file `name`. Destroy the town's map either way. */
bool osm_convert(const char *name, const char *xml, const GeoBox *crop, OsmTown *town,
                 Error *error);

/* Appends a whole town with everyday traffic. It is named for its file, unless every export is. */
void osm_print_town(const OsmTown *town, const char *file_name, Buffer *out);

/* Whether a file of so many bytes may be read. */
bool osm_check_size(const char *name, int64_t bytes, Error *error);

#endif
