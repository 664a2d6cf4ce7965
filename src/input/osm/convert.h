/* The steps from an OpenStreetMap file to a street map. Each is false if memory runs out. */
#ifndef INPUT_OSM_CONVERT_H
#define INPUT_OSM_CONVERT_H

#include "input/osm/clip.h"
#include "input/osm/tags.h"

typedef struct Converter {
    const OsmData *data;
    StreetMap *map;
    const Country *country;
    WayUse least_use;  /* of the ways that become streets */
    FarPoint *places;  /* of each node */
    MapPoint known[2]; /* the corners of the part of the map in which the file lacks nothing */
    bool has_bounds;   /* or the map is larger than the area that was asked for */
    Clipper clipper;
} Converter;

static inline bool converter_is_street(const Converter *converter, const OsmElement *way) {
    return osm_way_use(converter->data, way) >= converter->least_use;
}

/* False if that node is missing or beyond the map. */
bool converter_locate(const Converter *converter, int node, MapPoint *at);

/* The streets, cut to the map and not yet joined; and a node for each signal. */
bool convert_streets(Converter *converter);

/* These need the streets to be joined. The first is for a file without bounds. */
bool convert_open_ends(Converter *converter, Error *error);
void convert_signals(StreetMap *map);
bool convert_restrictions(Converter *converter);
bool convert_scenery(Converter *converter);

bool convert_stops(Converter *converter);

#endif
