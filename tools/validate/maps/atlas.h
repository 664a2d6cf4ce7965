/* True lengths of routes, by a plain search on the nodes and ways of an OpenStreetMap file. With
 * the program it shares only the reading of the XML. It knows one-way streets, bollards and the
 * banned turns at a node, and lets a driver turn round at any other node of a two-way street. */
#ifndef VALIDATE_MAPS_ATLAS_H
#define VALIDATE_MAPS_ATLAS_H

#include "input/osm/data.h"

/* From one node of a way to the next. */
typedef struct Hop {
    int to, next; /* a node, and another hop from the same one or -1 */
    int way;
    double meters;
    double total; /* up to its end, in the last search */
} Hop;

/* From one way, by a node, into another: that turn is banned or, if it is the `only` one, all
 * others are. */
typedef struct Restriction {
    int from, via, to;
    bool only;
} Restriction;

typedef struct Atlas {
    OsmData data;
    int *first_hop; /* by node */
    ARRAY(Hop) hops;
    ARRAY(Restriction) restrictions;
    double *meters; /* by node, from the last search; INFINITY where it found no way */
} Atlas;

/* Takes the streets within the box. Call atlas_destroy either way. */
bool atlas_read(Atlas *atlas, const char *path, GeoBox box, Error *error);
void atlas_destroy(Atlas *atlas);

/* Dijkstra's algorithm, over the hops, from a node. */
bool atlas_search(Atlas *atlas, int from, Error *error);

#endif
