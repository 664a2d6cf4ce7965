#include "input/osm/data.h"

#include "platform/xml.h"

#include <math.h>
#include <string.h>

enum { MAX_TAGS = 500 }; /* of one element; the rest are not looked at */

static const char *const type_words[OSM_TYPES] = {"node", "way", "relation"};

typedef struct OsmReader {
    OsmData *data;
    OsmType open; /* the type of the element being read, or OSM_TYPES */
    size_t index; /* and its place */
    bool in_member_way;
} OsmReader;

static const char *attribute(const char *const *attributes, const char *name) {
    for (; *attributes; attributes += 2) {
        if (strcmp(attributes[0], name) == 0) {
            return attributes[1];
        }
    }
    return "";
}

static OsmType find_type(const char *word) {
    OsmType type = 0;
    while (type < OSM_TYPES && strcmp(word, type_words[type]) != 0) {
        type++;
    }
    return type;
}

static int keep_text(OsmData *data, const char *text) {
    int start = (int)data->texts.length;
    buffer_append(&data->texts, text, strlen(text) + 1);
    return start;
}

static bool read_place(const char *const *attributes, const char *latitude, const char *longitude,
                       OsmElement *node) {
    return text_to_decimal(attribute(attributes, latitude), &node->latitude) &&
           text_to_decimal(attribute(attributes, longitude), &node->longitude) &&
           fabs(node->latitude) <= 90 && fabs(node->longitude) <= 180;
}

GeoBox geo_box_union(GeoBox a, GeoBox b) {
    return (GeoBox){MIN(a.south, b.south), MIN(a.west, b.west), MAX(a.north, b.north),
                    MAX(a.east, b.east)};
}

/* JOSM writes one for each download, and Osmosis has a spelling of its own. */
static void read_bounds(OsmData *data, const char *const *attributes) {
    OsmElement low;
    OsmElement high;
    GeoBox box;
    if (read_place(attributes, "minlat", "minlon", &low) &&
        read_place(attributes, "maxlat", "maxlon", &high) && low.latitude < high.latitude &&
        low.longitude < high.longitude) {
        data->bounds = geo_box_union(
            data->bounds, (GeoBox){low.latitude, low.longitude, high.latitude, high.longitude});
    } else if (geo_box_parse(attribute(attributes, "box"), &box, &(Error){0})) {
        data->bounds = geo_box_union(data->bounds, box);
    }
}

static bool add_element(OsmData *data, OsmType type, OsmElement element) {
    element.first_tag = (int)data->tags.count;
    element.first_member = (int)data->members[type].count;
    element.order = (int)data->elements[type].count;
    return ARRAY_PUSH(&data->elements[type], element);
}

static bool open_element(OsmReader *reader, const char *name, const char *const *attributes) {
    OsmType type = find_type(name);
    OsmElement element = {0};
    bool counts = type != OSM_TYPES && text_to_integer(attribute(attributes, "id"), &element.id) &&
                  strcmp(attribute(attributes, "action"), "delete") != 0 &&
                  strcmp(attribute(attributes, "visible"), "false") != 0 &&
                  (type != OSM_NODE || read_place(attributes, "lat", "lon", &element));
    reader->open = counts ? type : OSM_TYPES;
    reader->index = counts ? reader->data->elements[type].count : 0;
    if (strncmp(name, "bound", strlen("bound")) == 0) {
        read_bounds(reader->data, attributes);
    }
    return !counts || add_element(reader->data, type, element);
}

/* Adds it to the last element of that type. */
static bool add_member(OsmData *data, OsmType type, OsmMember member) {
    data->elements[type].items[data->elements[type].count - 1].member_count++;
    return ARRAY_PUSH(&data->members[type], member);
}

/* With "out geom", Overpass writes the places into the ways, and in a relation leaves out the ids.
 * Such a node gets an id that follows from its place. */
static bool read_way_node(OsmData *data, const char *const *attributes) {
    OsmElement node = {0};
    bool has_place = read_place(attributes, "lat", "lon", &node);
    if (!text_to_integer(attribute(attributes, "ref"), &node.id) && has_place) {
        node.id = INT64_MIN + (llround((node.latitude + 90) * 1e7) << 32) +
                  llround((node.longitude + 180) * 1e7);
    }
    return (!has_place || add_element(data, OSM_NODE, node)) &&
           add_member(data, OSM_WAY, (OsmMember){.id = node.id, .type = OSM_NODE});
}

static bool read_member(OsmReader *reader, const char *const *attributes) {
    OsmData *data = reader->data;
    OsmMember member = {.type = find_type(attribute(attributes, "type")),
                        .role = keep_text(data, attribute(attributes, "role"))};
    if (member.type == OSM_TYPES || !text_to_integer(attribute(attributes, "ref"), &member.id)) {
        return true;
    }
    reader->in_member_way = member.type == OSM_WAY;
    return add_member(data, OSM_RELATION, member) &&
           (!reader->in_member_way || add_element(data, OSM_WAY, (OsmElement){.id = member.id}));
}

static bool read_child(OsmReader *reader, const char *name, const char *const *attributes) {
    OsmData *data = reader->data;
    OsmElement *element = &data->elements[reader->open].items[reader->index];
    if (strcmp(name, "tag") == 0 && element->tag_count < MAX_TAGS) {
        OsmTag tag;
        tag.key = keep_text(data, attribute(attributes, "k"));
        tag.value = keep_text(data, attribute(attributes, "v"));
        element->tag_count++;
        return ARRAY_PUSH(&data->tags, tag);
    }
    if (reader->open == OSM_WAY && strcmp(name, "nd") == 0) {
        return read_way_node(data, attributes);
    }
    return reader->open != OSM_RELATION || strcmp(name, "member") != 0 ||
           read_member(reader, attributes);
}

static bool visit(void *context, int depth, const char *name, const char *const *attributes) {
    OsmReader *reader = context;
    reader->in_member_way &= depth > 2;
    if (depth == 1) {
        return open_element(reader, name, attributes);
    }
    if (depth == 2 && reader->open != OSM_TYPES) {
        return read_child(reader, name, attributes);
    }
    return !reader->in_member_way || strcmp(name, "nd") != 0 ||
           read_way_node(reader->data, attributes);
}

static int compare_ids(const void *first, const void *second) {
    const OsmElement *a = first;
    const OsmElement *b = second;
    return (a->id > b->id) - (a->id < b->id);
}

/* Overpass may write an element twice, once without its tags. The fuller one comes first. */
static int compare_elements(const void *first, const void *second) {
    const OsmElement *a = first;
    const OsmElement *b = second;
    return a->id != b->id                       ? compare_ids(a, b)
           : a->tag_count != b->tag_count       ? b->tag_count - a->tag_count
           : a->member_count != b->member_count ? b->member_count - a->member_count
                                                : a->order - b->order;
}

static void sort_elements(OsmData *data, OsmType type) {
    OsmElement *items = data->elements[type].items;
    size_t count = data->elements[type].count;
    if (count > 0) {
        qsort(items, count, sizeof *items, compare_elements);
    }
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        bool is_repeated = kept > 0 && items[kept - 1].id == items[i].id;
        if (!is_repeated && (type == OSM_NODE || items[i].member_count > 0)) {
            items[kept++] = items[i];
        }
    }
    data->elements[type].count = kept;
}

static void find_members(OsmData *data, OsmType type) {
    for (size_t i = 0; i < data->members[type].count; i++) {
        OsmMember *member = &data->members[type].items[i];
        const OsmElement *items = data->elements[member->type].items;
        const OsmElement *found =
            items ? bsearch(&(OsmElement){.id = member->id}, items,
                            data->elements[member->type].count, sizeof *items, compare_ids)
                  : NULL;
        member->index = found ? (int)(found - items) : -1;
    }
}

bool osm_data_read(OsmData *data, const char *name, const char *xml, Error *error) {
    if (strstr(xml, "<!DOCTYPE") || strstr(xml, "<!ENTITY")) {
        return FAIL_AT(error, name, 0,
                       "has a DOCTYPE or entities, which OpenStreetMap never writes; export the "
                       "map again");
    }
    int skipped = 0;
    for (; *xml && strchr(" \t\n", *xml); xml++) {
        skipped += *xml == '\n';
    }
    data->bounds = EMPTY_GEO_BOX;
    int line;
    XmlResult result = xml_read(xml, visit, &(OsmReader){data, OSM_TYPES, 0, false}, &line);
    if (result == XML_NO_MEMORY || data->texts.failed) {
        return FAIL_NO_MEMORY(error);
    }
    /* When Overpass runs out of time, it says so and closes the file properly. */
    if (result == XML_MALFORMED ? !strstr(xml, "</osm>")
                                : !!strstr(xml, "<remark> runtime error")) {
        return FAIL_AT(error, name, 0,
                       "is cut off before its end; download it again, or export a smaller area");
    }
    if (result == XML_MALFORMED) {
        return FAIL_AT(error, name, skipped + line,
                       "the XML is damaged here; export the map again");
    }
    for (OsmType type = 0; type < OSM_TYPES; type++) {
        sort_elements(data, type);
    }
    find_members(data, OSM_WAY);
    find_members(data, OSM_RELATION);
    return true;
}

void osm_data_destroy(OsmData *data) {
    for (OsmType type = 0; type < OSM_TYPES; type++) {
        ARRAY_FREE(&data->elements[type]);
        ARRAY_FREE(&data->members[type]);
    }
    ARRAY_FREE(&data->tags);
    buffer_free(&data->texts);
}

const char *osm_tag(const OsmData *data, const OsmElement *element, const char *key) {
    for (int i = 0; i < element->tag_count; i++) {
        OsmTag tag = data->tags.items[element->first_tag + i];
        if (strcmp(data->texts.data + tag.key, key) == 0) {
            return data->texts.data + tag.value;
        }
    }
    return "";
}

bool osm_is_any(const char *value, const char *words) {
    size_t length = strlen(value);
    while (length > 0 && *words) {
        size_t word = strcspn(words, " ");
        if (word == length && strncmp(words, value, length) == 0) {
            return true;
        }
        words += word + (words[word] == ' ');
    }
    return false;
}
