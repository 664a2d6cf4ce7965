/* The nodes, ways and relations of an OpenStreetMap file, as they stand in it. Who has edited them,
 * and when, is not even kept here. */
#ifndef INPUT_OSM_DATA_H
#define INPUT_OSM_DATA_H

#include "world/streetmap/street_map.h"

typedef enum OsmType { OSM_NODE, OSM_WAY, OSM_RELATION, OSM_TYPES } OsmType;

typedef struct OsmTag {
    int key, value; /* in OsmData.texts */
} OsmTag;

/* A way's node, or a relation's member. */
typedef struct OsmMember {
    int64_t id;
    OsmType type;
    int role;  /* in OsmData.texts */
    int index; /* among the elements of its type; -1 if the file lacks it */
} OsmMember;

typedef struct OsmElement {
    int64_t id;
    double latitude, longitude; /* of a node */
    int first_tag, tag_count;
    int first_member, member_count;
    int order; /* in the file */
} OsmElement;

typedef struct OsmData {
    ARRAY(OsmElement) elements[OSM_TYPES]; /* each by id, and without the deleted ones */
    ARRAY(OsmMember) members[OSM_TYPES];   /* of the elements of that type */
    ARRAY(OsmTag) tags;
    Buffer texts;
    GeoBox bounds; /* around all that the file names */
} OsmData;

/* `data` must be zeroed, and is to be destroyed either way. */
bool osm_data_read(OsmData *data, const char *name, const char *xml, Error *error);
void osm_data_destroy(OsmData *data);

/* The value, or "". */
const char *osm_tag(const OsmData *data, const OsmElement *element, const char *key);

/* Whether `value` is one of the `words`, which have a blank between them. */
bool osm_is_any(const char *value, const char *words);

static inline bool osm_has(const OsmData *data, const OsmElement *element, const char *key,
                           const char *values) {
    return osm_is_any(osm_tag(data, element, key), values);
}

static inline const OsmMember *osm_member(const OsmData *data, OsmType type,
                                          const OsmElement *element, int place) {
    return &data->members[type].items[element->first_member + place];
}

static inline const char *osm_role(const OsmData *data, const OsmMember *member) {
    return data->texts.data + member->role;
}

/* It is inside out, so its union with a box is that box. */
#define EMPTY_GEO_BOX ((GeoBox){90, 180, -90, -180})
GeoBox geo_box_union(GeoBox a, GeoBox b);

#endif
