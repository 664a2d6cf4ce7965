/* From a picture's file and its keys to the parts of a .town file. */
#include "input/picture/plan.h"

#include "platform/files.h"
#include "run/file_kind.h"

#include <stdlib.h>
#include <string.h>

void plan_print_room(Buffer *town, int number, Point cell, int people) {
    buffer_print(town,
                 "[people room-%d]\nroom = %d,%d\ncount = %d\nbehavior = exit\nspeed = 0.85\n"
                 "speed_spread = 0.15\n\n",
                 number, cell.x, cell.y, people);
}

/* What is used up stays as a comment, to show how the map was made. */
void plan_print_world(Buffer *town, const char *path, const Section *keys) {
    const char *name = path_name(path);
    char title[PATH_SIZE];
    file_title(path, title, sizeof title);
    buffer_print(town, "[world]\ntitle = %s\n", title);
    if (text_names_picture(name)) {
        buffer_print(town, "backdrop = %.*s\n", (int)strcspn(name, "\r\n"), name);
    }
    for (SettingId id = 0; id < SETTING_IDS; id++) {
        if (setting_reads_plan(id) && section_has(keys, id)) {
            buffer_print(town, "%s%s = ",
                         setting_places_backdrop(id) && text_names_picture(name) ? "" : "# ",
                         settings[id].name);
            section_print_value(town, keys, id);
            buffer_print(town, "\n");
        }
    }
}

static bool read_room(char *word, FilledRoom *room, Error *error) {
    char *colon = strchr(word, ':');
    int64_t people = -1;
    bool ok = colon && text_to_integer(colon + 1, &people) && people >= 0 && people <= MAX_ACTORS;
    if (ok) {
        *colon = '\0';
        ok = point_parse(word, &room->pixel, error);
        *colon = ':';
    }
    room->people = ok ? (int)people : 0;
    return ok ||
           FAIL(error, "'%s' is not a room; write a pixel and its people, like 40,25:30", word);
}

static bool print_rooms(const Grid *map, const PlanFrame *frame, const Section *keys,
                        Buffer *people, Error *error) {
    char *list = text_copy(keys->rooms, error);
    RoomMap rooms = {0};
    bool ok = list && room_map_make(&rooms, map, error);
    char *rest = list;
    for (int number = 1; ok; number++) {
        char *word = text_word(&rest);
        FilledRoom room;
        if (!*word || *word == '#' || *word == ';') {
            break;
        }
        ok = (number <= MAX_FILLED_ROOMS ||
              FAIL(error, "too many rooms; the limit is %d", MAX_FILLED_ROOMS)) &&
             read_room(word, &room, error) &&
             (room_map_find(&rooms, map, frame_cell(frame, room.pixel)) != NONE ||
              FAIL(error, "there is no room at pixel %d,%d; name one on the floor, within the crop",
                   room.pixel.x, room.pixel.y));
        if (ok) {
            plan_print_room(people, number, frame_cell(frame, room.pixel), room.people);
        }
    }
    room_map_destroy(&rooms);
    free(list);
    return ok;
}

static bool check_marks(const PlanFrame *frame, const PointArray *pixels, Error *error) {
    if (pixels->count > MAX_MARKS) {
        return FAIL(error, "too many cells; the limit is %d", MAX_MARKS);
    }
    for (size_t i = 0; i < pixels->count; i++) {
        Position at = frame_to_map(frame, position_of(pixels->items[i]));
        if (at.x < 0 || at.y < 0 || at.x >= frame->size.x || at.y >= frame->size.y) {
            return FAIL(error, "pixel %d,%d is outside the picture or its crop", pixels->items[i].x,
                        pixels->items[i].y);
        }
    }
    return true;
}

static bool check_keys(const Picture *picture, const Section *keys, Error *error) {
    PlanFrame frame = plan_frame(picture, keys);
    Area whole = area_grown(plan_whole_frame(picture, keys->tilt).crop, picture->reduction);
    if (!area_contains(whole, frame.crop.low) || !area_contains(whole, frame.crop.high)) {
        whole = area_grown(whole, -picture->reduction);
        return FAIL(error, "crop reaches beyond the picture, which runs from %d,%d to %d,%d",
                    whole.low.x, whole.low.y, whole.high.x, whole.high.y);
    }
    return check_marks(&frame, &keys->walls_at, error) &&
           check_marks(&frame, &keys->exits_at, error) &&
           check_marks(&frame, &keys->doors_at, error);
}

bool plan_read_picture(const char *path, const Section *keys, Grid *map, Buffer *people,
                       Error *error) {
    Picture picture = {0};
    PlanInk ink = {0};
    bool ok = picture_file_read(path, &picture, error) && check_keys(&picture, keys, error) &&
              ink_find(&ink, &picture, keys, error);
    PlanFrame frame = plan_frame(&picture, keys);
    ok = ok && plan_lay_cells(map, &ink, &frame, error);
    if (ok) {
        plan_apply_marks(map, &frame, keys);
    }
    ok = ok && (!keys->rooms || print_rooms(map, &frame, keys, people, error));
    grid_destroy(&ink.dots);
    free(picture.bytes);
    return ok || LOCATE(error, path, 0);
}
