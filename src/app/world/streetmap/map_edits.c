/* Changes to the streets themselves. Each is made on a copy, which is then written into the text.
 */
#include "app/world/streetmap/street_editor.h"

#include "app/world/editor/revisions.h"
#include "world/query/cells.h"
#include "world/scenario/town_text.h"

/* In decimeters. A light so near to a junction may be one of its own. */
enum { LIGHTS_REACH = 300, DRAWN_LIMIT = 50 };

void map_edit_begin(MapEdit *edit, Scene *scene, Error *error) {
    *edit = (MapEdit){.map = &edit->copy.streets};
    edit->ok = scene_print_source(scene, &edit->text, error) &&
               scenario_read(&edit->copy, "", buffer_text(&edit->text), error);
}

bool map_edit_finish(MapEdit *edit, Scene *scene, Error *error) {
    bool ok = edit->ok && town_text_set_streets(&edit->text, edit->map, error);
    scenario_destroy(&edit->copy);
    ok = revise_and_go_on(scene, &edit->text, ok, error);
    /* Such as a bus line that has lost its way. The edit stands, since the next may mend that. */
    if (ok && scene_world(scene)->draft_error.kind) {
        notice_show_error(scene->notice, &scene_world(scene)->draft_error);
    }
    return ok;
}

/* The street's shape moves to the end of the points, where it has room for one more. */
static bool insert_point(StreetMap *map, Street *street, MapPoint point) {
    MapShape old = street->shape;
    if (!ARRAY_RESERVE(&map->points, map->points.count + (size_t)old.count + 1)) {
        return false;
    }
    const MapPoint *points = &map->points.items[old.first];
    int before = 0;
    float least = INFINITY;
    for (int i = 0; i + 1 < old.count; i++) {
        Vec ends[] = {map_point_vec(points[i]), map_point_vec(points[i + 1])};
        Curve piece = curve_through(ends, (float[2]){0}, 2);
        Vec nearest = curve_point(&piece, curve_nearest(&piece, map_point_vec(point)), 0);
        float away = vec_length(vec_sub(nearest, map_point_vec(point)));
        before = away < least ? i : before;
        least = MIN(least, away);
    }
    street->shape = (MapShape){(int)map->points.count, old.count + 1};
    for (int i = 0; i <= old.count; i++) {
        map->points.items[map->points.count++] = i == before + 1 ? point : points[i - (i > before)];
    }
    return true;
}

typedef struct Crossing {
    float share; /* of the way along the new street */
    DrawnEnd end;
} Crossing;

typedef ARRAY(Crossing) CrossingArray;

static int compare_crossings(const void *first, const void *second) {
    const Crossing *a = first;
    const Crossing *b = second;
    return a->share != b->share ? (a->share > b->share ? 1 : -1) : a->end.street - b->end.street;
}

/* Those within a cell of its ends do not count, since the ends are joined anyway. */
static bool find_crossings(const StreetMap *map, int number, Vec from, Vec to,
                           CrossingArray *crossings) {
    const Street *street = &map->streets.items[number];
    const MapPoint *points = &map->points.items[street->shape.first];
    Vec forward = vec_unit(vec_sub(to, from));
    float length = vec_length(vec_sub(to, from));
    bool ok = true;
    for (int i = 0; ok && street->layer == 0 && i + 1 < street->shape.count; i++) {
        Vec a = map_point_vec(points[i]);
        Vec b = map_point_vec(points[i + 1]);
        float a_aside = vec_dot(vec_sub(a, from), vec_right(forward));
        float b_aside = vec_dot(vec_sub(b, from), vec_right(forward));
        if ((a_aside < 0) == (b_aside < 0)) {
            continue;
        }
        Vec at = vec_between(a, b, a_aside / (a_aside - b_aside));
        float along = vec_dot(vec_sub(at, from), forward);
        ok = along < 1 || along > length - 1 ||
             ARRAY_PUSH(crossings, (Crossing){along / length, {map_point_at(at), number, true}});
    }
    return ok;
}

bool map_add_link(StreetMap *map, DrawnEnd from, DrawnEnd to, bool is_bridge, Error *error) {
    Street link = {.lanes = 1,
                   .back = 1,
                   .limit = DRAWN_LIMIT,
                   .layer = (int8_t)is_bridge,
                   .class = ROAD_RESIDENTIAL,
                   .way = -1};
    CrossingArray crossings = {0};
    bool ok =
        ARRAY_PUSH(&crossings, (Crossing){0, from}) && ARRAY_PUSH(&crossings, (Crossing){1, to});
    for (int i = 0; ok && i < (int)map->streets.count; i++) {
        link.way = MIN(link.way, map->streets.items[i].way - 1);
        ok = is_bridge ||
             find_crossings(map, i, map_point_vec(from.at), map_point_vec(to.at), &crossings);
    }
    if (ok) {
        qsort(crossings.items, crossings.count, sizeof(Crossing), compare_crossings);
    }
    for (size_t i = 0; ok && i < crossings.count; i++) {
        DrawnEnd end = crossings.items[i].end;
        ok = end.street == NONE || insert_point(map, &map->streets.items[end.street], end.at);
    }
    link.shape = (MapShape){(int)map->points.count, (int)crossings.count};
    for (size_t i = 0; ok && i < crossings.count; i++) {
        ok = ARRAY_PUSH(&map->points, crossings.items[i].end.at);
    }
    ARRAY_FREE(&crossings);
    return (ok && ARRAY_PUSH(&map->streets, link)) || FAIL_NO_MEMORY(error);
}

void map_keep_zones(MapEdit *edit, const World *world, Error *error) {
    const Scenario *scenario = &world->scenario;
    const StreetMap *old = &scenario->streets;
    for (size_t i = 0; edit->ok && i < old->streets.count; i++) {
        const Street *street = &old->streets.items[i];
        if (edit->map->streets.items[i].shape.count == street->shape.count) {
            continue;
        }
        for (size_t j = 0; edit->ok && j < scenario->sections.count; j++) {
            const Section *section = &scenario->sections.items[j];
            Area area = section->area;
            if (!section_has(section, SETTING_WAY) || !section_has(section, SETTING_AREA) ||
                section->way != street->way ||
                !area_contains(area, street_middle_cell(old, street))) {
                continue;
            }
            for (int k = 0; k < street->shape.count; k++) {
                area = area_including(
                    area, map_point_cell(old, old->points.items[street->shape.first + k]));
            }
            char value[64];
            text_format(value, sizeof value, "%d,%d,%d,%d", area.low.x, area.low.y, area.high.x,
                        area.high.y);
            edit->ok = town_text_set(&edit->text, section->kind, section->label, SETTING_AREA,
                                     value, error);
        }
    }
}

static int lights_at(const World *world, int node) {
    return query_signal(world, query_node_cell(world, node)).cell;
}

static void take_down_near(StreetMap *map, int node) {
    MapPoint at = map->nodes.items[node].at;
    map->nodes.items[node].lights = false;
    for (size_t i = 0; i < map->nodes.count; i++) {
        StreetNode *other = &map->nodes.items[i];
        other->lights &=
            other->arm_count > 2 || hypot(other->at.x - at.x, other->at.y - at.y) > LIGHTS_REACH;
    }
}

/* A junction may take in several nodes, and its own timing goes with its lights. */
void map_toggle_lights(MapEdit *edit, const World *world, int node, Error *error) {
    const Scenario *scenario = &world->scenario;
    int lights = lights_at(world, node);
    if (edit->ok) {
        edit->map->nodes.items[node].lights = true;
    }
    for (int i = 0; edit->ok && lights != NONE && i < (int)edit->map->nodes.count; i++) {
        if (lights_at(world, i) == lights) {
            take_down_near(edit->map, i);
        }
    }
    for (size_t i = 0; edit->ok && lights != NONE && i < scenario->sections.count; i++) {
        const Section *section = &scenario->sections.items[i];
        if (section->kind == SECTION_LIGHTS && section_has(section, SETTING_AT) &&
            query_signal(world, query_junction_cell_at(world, section->at)).cell == lights) {
            edit->ok = town_text_remove(&edit->text, SECTION_LIGHTS, section->label, error);
        }
    }
}
