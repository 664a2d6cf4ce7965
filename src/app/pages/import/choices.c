/* The import's choices, and the map that follows from them. */
#include "app/pages/import/import.h"

#include "view/translate.h"

#include <string.h>

enum { MAX_SIDE = 1000 };                             /* cells */
enum { CELLS_PER_PERSON = 12, SMALLEST_FILLED = 25 }; /* 2 and 4 square meters */

enum { PEN_PIXELS = 4 };

/* In meters. */
static const double USUAL_WALL = 0.2, THINNEST_WALL = 0.09, NARROWEST_PLAN = 12, WIDEST_PLAN = 80;

SliderRange import_range(SettingId id) {
    return id == SETTING_TILT             ? (SliderRange){-45, 45, 0.1}
           : id == SETTING_WALL_DARKNESS  ? (SliderRange){0.05, 0.95, 0.01}
           : id == SETTING_WALL_THICKNESS ? (SliderRange){0, 0.4, 0.01}
           : id == SETTING_WALL_LENGTH    ? (SliderRange){0, 5, 0.1}
                                       : (SliderRange){settings[id].low, settings[id].high, 0.01};
}

static bool set_key(Import *import, SettingId id, const char *value, Error *error) {
    import->has_map = false;
    import->has_ink &= id == SETTING_TILT || id == SETTING_CROP;
    return section_set(&import->keys, id, value, NO_LINE, error);
}

bool import_set_crop(Import *import, Area crop, Error *error) {
    Area whole = plan_whole_frame(&import->picture, import->keys.tilt).crop;
    char text[64];
    text_format(text, sizeof text, "%d,%d,%d,%d", CLAMP(crop.low.x, whole.low.x, whole.high.x),
                CLAMP(crop.low.y, whole.low.y, whole.high.y),
                CLAMP(crop.high.x, whole.low.x, whole.high.x),
                CLAMP(crop.high.y, whole.low.y, whole.high.y));
    return set_key(import, SETTING_CROP, text, error);
}

bool import_set_number(Import *import, SettingId id, double value, Error *error) {
    SliderRange range = import_range(id);
    char text[32];
    value = CLAMP(round(value / range.step) * range.step, range.low, range.high) + 0.0;
    return fabs(value - section_number(&import->keys, id)) < range.step / 100 ||
           (set_key(import, id, text_format(text, sizeof text, "%.2f", value), error) &&
            (id != SETTING_TILT || !section_has(&import->keys, SETTING_CROP) ||
             import_set_crop(import, import->keys.crop, error)));
}

/* Until the user chooses, what is thinner than any wall drops out, as do a pen's lines. */
static bool set_scale(Import *import, double pixels_per_cell, Error *error) {
    double pixel = CROWD_CELL_METERS / pixels_per_cell;
    double least = MIN(0.72 * import->guessed_wall * pixel, MAX(THINNEST_WALL, PEN_PIXELS * pixel));
    return import_set_number(import, SETTING_PIXELS_PER_CELL, pixels_per_cell, error) &&
           (least == 0 ||
            import_set_number(import, SETTING_WALL_THICKNESS, floor(least * 100) / 100, error));
}

static double longer_side(const Picture *picture) {
    return MAX(picture->width, picture->height) * picture->reduction;
}

bool import_set_ruler_length(Import *import, double meters, Error *error) {
    double pixels = position_distance(import->ruler[0], import->ruler[1]) * CROWD_CELL_METERS;
    double least = MAX(longer_side(&import->picture) / MAX_SIDE, 1);
    double most = settings[SETTING_PIXELS_PER_CELL].high;
    if (meters < pixels / most || meters > pixels / least) {
        return FAIL(error, "This line can be from %.2g to %.4g m long.", pixels / most,
                    pixels / least);
    }
    import->is_measured = true;
    return set_scale(import, pixels / meters, error);
}

static bool guess(Import *import, Error *error) {
    const Picture *picture = &import->picture;
    Pen pen = guess_pen(picture);
    import->guessed_wall = guess_wall_width(picture, pen);
    double meters = import->guessed_wall > 0
                        ? longer_side(picture) / import->guessed_wall * USUAL_WALL
                        : 2 * NARROWEST_PLAN;
    double scale =
        longer_side(picture) * CROWD_CELL_METERS / CLAMP(meters, NARROWEST_PLAN, WIDEST_PLAN);
    const char *color =
        settings[SETTING_EXIT_COLOR].choice((int)guess_exit_color(picture, pen, scale));
    return import_set_number(import, SETTING_WALL_DARKNESS, pen.darkness, error) &&
           import_set_number(import, SETTING_TILT, guess_tilt(picture, pen), error) &&
           import_set_number(import, SETTING_WALL_LENGTH, 1, error) &&
           set_scale(import, MAX(scale, 1), error) &&
           set_key(import, SETTING_EXIT_COLOR, color, error);
}

bool import_begin(Import *import, const char *path, Error *error) {
    if (import->picture.bytes && strcmp(path, import->path) == 0 &&
        file_stamp(path) == import->stamp) {
        return true;
    }
    Import fresh = {.stamp = file_stamp(path), .chosen = NONE};
    text_format(fresh.path, sizeof fresh.path, "%s", path);
    bool ok = (picture_file_read(path, &fresh.picture, error) || LOCATE(error, path, 0)) &&
              section_create(&fresh.keys, SECTION_WORLD, "", NO_LINE, error) &&
              guess(&fresh, error) && import_refresh(&fresh, error);
    import_destroy(ok ? import : &fresh);
    if (ok) {
        *import = fresh;
    }
    return ok;
}

void import_destroy(Import *import) {
    free(import->picture.bytes);
    section_destroy(&import->keys);
    ARRAY_FREE(&import->filled);
    grid_destroy(&import->ink.dots);
    grid_destroy(&import->map);
    room_map_destroy(&import->rooms);
    ARRAY_FREE(&import->fillers);
    bitmap_free(&import->rendered);
    buffer_free(&import->field.text);
    buffer_free(&import->town);
}

static int room_at_entry(const Import *import, int entry) {
    return room_map_find(&import->rooms, &import->map,
                         frame_cell(&import->frame, import->filled.items[entry].pixel));
}

int import_filled_room(const Import *import, int entry) {
    int room = entry == NONE ? NONE : room_at_entry(import, entry);
    return room != NONE && import->fillers.items[room] == entry ? room : NONE;
}

int import_people(const Import *import) {
    int people = 0;
    for (int entry = 0; entry < (int)import->filled.count; entry++) {
        int room = import_filled_room(import, entry);
        if (room != NONE) {
            people +=
                MIN(import->filled.items[entry].people, import->rooms.rooms.items[room].cells);
        }
    }
    return people;
}

/* Entries outlast a slider that makes their rooms merge or vanish for a while. */
static bool find_fillers(Import *import, Error *error) {
    import->fillers.count = 0;
    for (size_t room = 0; room < import->rooms.rooms.count; room++) {
        if (!ARRAY_PUSH(&import->fillers, NONE)) {
            return FAIL_NO_MEMORY(error);
        }
    }
    for (int entry = (int)import->filled.count - 1; entry >= 0; entry--) {
        int room = room_at_entry(import, entry);
        if (room != NONE) {
            import->fillers.items[room] = entry;
        }
    }
    return true;
}

bool import_refresh(Import *import, Error *error) {
    import->has_ink =
        import->has_ink || ink_find(&import->ink, &import->picture, &import->keys, error);
    if (import->has_ink && !import->has_map) {
        import->frame = plan_frame(&import->picture, &import->keys);
        import->whole = plan_whole_frame(&import->picture, import->keys.tilt);
        if (plan_lay_cells(&import->map, &import->ink, &import->frame, error)) {
            plan_apply_marks(&import->map, &import->frame, &import->keys);
            import->has_map = room_map_make(&import->rooms, &import->map, error);
        }
    }
    return import->has_ink && import->has_map && find_fillers(import, error);
}

PointArray *import_marks(Import *import) {
    return import->step == STEP_WALLS   ? &import->keys.walls_at
           : import->step == STEP_EXITS ? &import->keys.exits_at
           : import->step == STEP_ROOMS ? &import->keys.doors_at
                                        : NULL;
}

bool import_fill_room(Import *import, int room, Error *error) {
    const Room *info = &import->rooms.rooms.items[room];
    FilledRoom entry = {position_point(frame_to_picture(&import->frame, position_of(info->middle))),
                        MAX(info->cells / CELLS_PER_PERSON, 1)};
    if (import->fillers.items[room] != NONE) {
        return true;
    }
    if (import->filled.count == MAX_FILLED_ROOMS) {
        return FAIL(error, "too many rooms; the limit is %d", MAX_FILLED_ROOMS);
    }
    return (ARRAY_PUSH(&import->filled, entry) || FAIL_NO_MEMORY(error)) &&
           find_fillers(import, error);
}

bool import_fill_all(Import *import, Error *error) {
    bool ok = true;
    for (int i = 0; ok && i < (int)import->rooms.rooms.count; i++) {
        const Room *room = &import->rooms.rooms.items[i];
        ok = !room->has_way_out || room->is_outside || room->cells < SMALLEST_FILLED ||
             import_fill_room(import, i, error);
    }
    return ok;
}

bool import_print_town(Import *import, Error *error) {
    Section *keys = &import->keys;
    Buffer people = {0};
    Buffer list = {0};
    for (int entry = 0, number = 1; entry < (int)import->filled.count; entry++) {
        FilledRoom filled = import->filled.items[entry];
        int index = import_filled_room(import, entry);
        if (index != NONE) {
            const Room *room = &import->rooms.rooms.items[index];
            int count = MIN(filled.people, room->cells);
            buffer_print(&list, "%s%d,%d:%d", list.length ? " " : "", filled.pixel.x,
                         filled.pixel.y, count);
            plan_print_room(&people, number++, room->middle, count);
        }
    }
    bool ok =
        section_set(keys, SETTING_ROOMS, buffer_text(&list), list.length ? NO_LINE : 0, error);
    keys->lines[SETTING_WALLS_AT] = keys->walls_at.count ? NO_LINE : 0;
    keys->lines[SETTING_EXITS_AT] = keys->exits_at.count ? NO_LINE : 0;
    keys->lines[SETTING_DOORS_AT] = keys->doors_at.count ? NO_LINE : 0;
    buffer_free(&import->town);
    plan_print_world(&import->town, import->path, keys);
    if (!import->is_measured) {
        buffer_print(&import->town, "about = %s\n",
                     tr("The scale of this plan was only guessed, so its times may be far off. "
                        "Open the picture again, and measure a length on it."));
    }
    buffer_print(&import->town, "\n%s", buffer_text(&people));
    grid_print(&import->map, &import->town);
    ok = ok && (!(import->town.failed || people.failed || list.failed) || FAIL_NO_MEMORY(error));
    buffer_free(&people);
    buffer_free(&list);
    return ok;
}
