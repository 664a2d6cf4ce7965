#include "app/world/gallery.h"

#include "base/text.h"
#include "run/models/world.h"
#include "view/world/map_view.h"

/* So that open roads have filled a little. */
enum { FRAMES_BEFORE_THUMBNAIL = 30 };

static const float MIN_TILE_HEIGHT = 84;

/* The mean of a square of pixels. */
static Color blend_square(const Canvas *canvas, int left, int top, int size) {
    uint32_t red_blue = 0;
    uint32_t green = 0;
    for (int i = 0; i < size * size; i++) {
        Color pixel = canvas_row(canvas, top + i / size)[left + i % size];
        red_blue += pixel & 0xff00ff;
        green += pixel >> 8 & 0xff;
    }
    uint32_t count = (uint32_t)(size * size);
    return 0xff000000 | (red_blue >> 16) / count << 16 | green / count << 8 |
           (red_blue & 0xffff) / count;
}

/* Drawn larger and then shrunk, so that small cells keep their shapes. */
bool gallery_draw_thumbnail(Bitmap thumbnail, const World *world, Error *error) {
    const int larger = 3;
    Bitmap large = {0};
    MapView view = {0};
    bool ok = bitmap_resize(&large, larger * thumbnail.width, larger * thumbnail.height, error);
    Canvas from = canvas_of(large, 1);
    Canvas to = canvas_of(thumbnail, 1);
    ok = ok && map_view_update(&view, &from, canvas_visible(&from), world, error);
    if (ok) {
        map_view_draw(&view, &from, world, 1);
    }
    for (int y = 0; ok && y < thumbnail.height; y++) {
        for (int x = 0; x < thumbnail.width; x++) {
            canvas_row(&to, y)[x] = blend_square(&from, larger * x, larger * y, larger);
        }
    }
    map_view_destroy(&view);
    bitmap_free(&large);
    return ok;
}

/* Fills in the texts, and the pixels of the thumbnail. */
static void prepare_item(void *context, Job *job) {
    GalleryItem *item = &((Gallery *)context)->prepared;
    Error *error = &((Gallery *)context)->failure;
    Setup setup = {.seed = item->seed ? item->seed : SEED_UNSET};
    WorldState *state = setup_set_source(&setup, item->file->name, item->file->text, error)
                            ? world_model.create(&setup, error)
                            : NULL;
    setup_free(&setup);
    if (!state) {
        return;
    }
    const Section *section = scenario_world(&state->world.scenario);
    text_format(item->title, sizeof item->title, "%s",
                section->title ? section->title : item->file->name);
    /* A challenge's `about` would give it away. */
    const Section *challenge = challenge_section(&state->attempt.challenge);
    const char *about = challenge && !state->world.mayor ? challenge->task : section->about;
    text_format(item->about, sizeof item->about, "%s", about ? about : "");
    bool ok = true;
    for (int frame = 0; ok && frame < FRAMES_BEFORE_THUMBNAIL && !world_model.finished(state);
         frame++) {
        ok = !job_is_canceled(job) && world_model.step(state, error);
    }
    /* The map fills the tile's width, and may lose its top and bottom for that. */
    const Grid *grid = &state->world.scenario.grid;
    Bitmap *picture = &item->thumbnail;
    int64_t height = (int64_t)picture->width * grid->height / MAX(grid->width, 1);
    height = CLAMP(height, picture->height, 4 * (int64_t)picture->height);
    if (ok && bitmap_resize(picture, picture->width, (int)height, error)) {
        gallery_draw_thumbnail(*picture, &state->world, error);
    }
    world_model.destroy(state);
}

static bool start_job(Gallery *gallery, int index, int width, int height, Error *error) {
    gallery->job_index = index;
    gallery->prepared = gallery->items.items[index];
    gallery->prepared.thumbnail = (Bitmap){0};
    gallery->failure.kind = ERROR_NONE;
    gallery->job = bitmap_resize(&gallery->prepared.thumbnail, width, height, error)
                       ? job_start(prepare_item, gallery, error)
                       : NULL;
    return gallery->job != NULL;
}

static bool finish_job(Gallery *gallery, Error *error) {
    GalleryItem *item = &gallery->items.items[gallery->job_index];
    job_end(gallery->job);
    gallery->job = NULL;
    bitmap_free(&item->thumbnail);
    gallery->prepared.tile = item->tile;
    *item = gallery->prepared;
    gallery->prepared.thumbnail = (Bitmap){0};
    *error = gallery->failure;
    return error->kind == ERROR_NONE;
}

static bool add_item(Gallery *gallery, const BundledFile *file, Shelf shelf, int64_t seed) {
    GalleryItem item = {.file = file, .seed = seed, .shelf = shelf};
    return !file || ARRAY_PUSH(&gallery->items, item);
}

/* The first challenge without a star is marked. */
static bool list_items(Gallery *gallery, const Achievements *achievements, Error *error) {
    bool ok = true;
    for (size_t i = bundled_file_count; ok && i-- > 0;) { /* so that `mayor` itself comes first */
        ok = !is_game_map(&bundled_files[i]) || add_item(gallery, &bundled_files[i], SHELF_GAME, 0);
    }
    int64_t today = seed_of_the_day();
    ok = ok && add_item(gallery, map_of_the_day(today), SHELF_GAME, today);
    for (int place = 0; ok && place < PATH_LENGTH; place++) {
        const char *name = path_challenge_at(place);
        if (gallery->marked == 0 && !achievements_best(achievements, name)) {
            gallery->marked = (int)gallery->items.count;
        }
        ok = add_item(gallery, bundle_find(name, ".town"), (Shelf)(1 + place / CHAPTER_LENGTH), 0);
    }
    for (size_t i = 0; ok && i < bundled_file_count; i++) {
        const BundledFile *file = &bundled_files[i];
        ok = !text_same(file->extension, ".town") || is_game_map(file) ||
             path_place_of(file->name) != NONE || add_item(gallery, file, SHELF_EXAMPLES, 0);
    }
    if (!ok) {
        gallery->items.count = 0;
        gallery->marked = 0;
    }
    return ok || FAIL_NO_MEMORY(error);
}

/* Tiles flow in rows. A wide page has room for two chapters in each, and shows all without
 * scrolling if it can. */
static void place_tiles(Gallery *gallery, Rect page) {
    bool is_wide = page.w > 700;
    float gap = is_wide ? 14 : 0; /* between two chapters */
    float width = page.w - 8;     /* the rest is for the scroll bar */
    Vec at = {0, 0};
    float height = 0;
    for (size_t i = 0; i < gallery->items.count; i++) {
        GalleryItem *item = &gallery->items.items[i];
        bool is_example = item->shelf == SHELF_EXAMPLES;
        bool is_first = i == 0 || item[-1].shelf != item->shelf;
        item->tile.w = item->shelf == SHELF_GAME ? width / (is_wide ? 4.0F : 2.0F)
                       : is_example              ? width / (is_wide ? 6.0F : 3.0F)
                                                 : (width - gap) / (is_wide ? 6.0F : 3.0F);
        if (is_first && (i == 0 || is_example)) {
            at = (Vec){0, is_example ? 0 : SHELF_HEADING};
        } else if (at.x + item->tile.w > width + 1 || (is_first && item[-1].shelf == SHELF_GAME)) {
            at = (Vec){0, at.y + height + (is_first ? SHELF_HEADING : 0)};
        } else if (is_first) {
            at.x += gap;
        }
        height = CLAMP(floorf(page.h / 4) - (is_example ? 1 : SHELF_HEADING + 1), MIN_TILE_HEIGHT,
                       MAX(0.8F * width / (is_wide ? 6.0F : 3.0F), MIN_TILE_HEIGHT));
        item->tile = (Rect){at.x, at.y, item->tile.w, height};
        at.x += item->tile.w;
    }
}

static void follow_mark(Gallery *gallery, Ui *ui, Rect page) {
    Pane *pane = &ui->panes[PANE_GALLERY];
    Rect tile = gallery->items.items[gallery->marked].tile;
    if (gallery->seeks_mark) {
        pane->offset =
            MAX(MIN(MAX(pane->offset, tile.y + tile.h - page.h), tile.y - SHELF_HEADING), 0);
    }
    gallery->seeks_mark = false;
    bool has_moved = ui->pointer.x != gallery->pointer.x || ui->pointer.y != gallery->pointer.y;
    gallery->pointer = ui->pointer;
    const Hotspot *under = ui_hotspot_at(ui, ui->pointer); /* may be a dialog, or the menu */
    for (size_t i = 0; has_moved && under && under->pane == pane && i < gallery->items.count; i++) {
        const GalleryItem *item = &gallery->items.items[i];
        if (gallery_shows(gallery, item) &&
            rect_contains(rect_moved(item->tile, page.x, page.y - pane->offset), ui->pointer)) {
            gallery->marked = (int)i;
        }
    }
}

bool gallery_update(Gallery *gallery, const Achievements *achievements, Ui *ui, Rect area,
                    Error *error) {
    if (gallery->items.count == 0) {
        gallery->pointer = ui->pointer;
    }
    if (!(gallery->items.count > 0 || list_items(gallery, achievements, error)) ||
        (gallery->job && job_is_done(gallery->job) && !finish_job(gallery, error))) {
        return false;
    }
    Rect page = gallery_lay_out(area).page;
    place_tiles(gallery, page);
    follow_mark(gallery, ui, page);
    for (int i = 0; !gallery->job && i < (int)gallery->items.count; i++) {
        const GalleryItem *item = &gallery->items.items[i];
        Rect picture = gallery_picture_of(item->tile);
        int width = (int)ceilf(picture.w * ui->canvas.scale);
        int height = (int)ceilf(picture.h * ui->canvas.scale);
        if (gallery_shows(gallery, item) && width > 0 && height > 0 &&
            (item->thumbnail.width != width || item->thumbnail.height < height)) {
            return start_job(gallery, i, width, height, error);
        }
    }
    return true;
}

/* Up and down lead to the nearest tile of the next row, which may be on the other page. */
void gallery_move_mark(Gallery *gallery, int right, int down) {
    int count = (int)gallery->items.count;
    if (count == 0) {
        return;
    }
    const GalleryItem *items = gallery->items.items;
    Vec from = rect_center(items[gallery->marked].tile);
    int wanted = gallery->marked + right;
    while (down && wanted >= 0 && wanted < count && rect_center(items[wanted].tile).y == from.y) {
        wanted += down;
    }
    for (int next = wanted + down; down && MIN(next, wanted) >= 0 && MAX(next, wanted) < count &&
                                   items[next].tile.y == items[wanted].tile.y &&
                                   fabsf(rect_center(items[next].tile).x - from.x) <
                                       fabsf(rect_center(items[wanted].tile).x - from.x);
         next += down) {
        wanted = next;
    }
    gallery->marked = wanted >= 0 && wanted < count ? wanted : gallery->marked;
    gallery->seeks_mark = true;
}

void gallery_turn_page(Gallery *gallery, bool to_examples) {
    for (int i = (int)gallery->items.count - 1; i >= 0; i--) {
        if ((gallery->items.items[i].shelf == SHELF_EXAMPLES) == to_examples) {
            gallery->marked = i;
        }
    }
    gallery->seeks_mark = true;
}

void gallery_destroy(Gallery *gallery) {
    job_end(gallery->job);
    bitmap_free(&gallery->prepared.thumbnail);
    for (size_t i = 0; i < gallery->items.count; i++) {
        bitmap_free(&gallery->items.items[i].thumbnail);
    }
    ARRAY_FREE(&gallery->items);
}
