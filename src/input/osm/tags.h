/* What OpenStreetMap's tags mean for driving, and the country's rules where they say nothing. */
#ifndef INPUT_OSM_TAGS_H
#define INPUT_OSM_TAGS_H

#include "input/osm/data.h"

/* The limits are in km/h. */
typedef struct Country {
    const char *codes;
    int residential, urban, rural, motorway;
} Country;

/* By its two letters. An unknown one has limits that are common in Europe. */
const Country *country_find(const char *code);
bool country_keeps_left(const char *code);

/* The code that most addresses and signs have. False if there is none. */
bool country_from_tags(const OsmData *data, char code[3]);

/* Roughly, and only where the side of the road or the limits differ from Europe's; else "". */
const char *country_at(double latitude, double longitude);

typedef enum Access { ACCESS_NONE, ACCESS_BUSES, ACCESS_ALL } Access;

/* Who may drive along a way or through a node, if it is `usual` for its kind. */
Access osm_access(const OsmData *data, const OsmElement *element, Access usual);

/* Above 0 for a bridge, and below for a tunnel. */
int8_t osm_layer(const OsmData *data, const OsmElement *way);

typedef enum WayUse {
    WAY_NO_ROAD,
    WAY_BARRED,
    WAY_YARD, /* a service road without a name */
    WAY_STREET
} WayUse;

WayUse osm_way_use(const OsmData *data, const OsmElement *way);

typedef struct WayRules {
    Street street;    /* but for its name, its shape and its nodes */
    bool is_reversed; /* its lanes run from the way's last node to its first */
    bool limit_guessed, has_odd_value;
    bool has_lane_rules, has_timed_rules; /* which are left out */
} WayRules;

/* For a street or a yard. */
WayRules osm_way_rules(const OsmData *data, const OsmElement *way, const Country *country);

#endif
