#include "app/world/gallery.h"

#include "base/text.h"
#include "run/models/world.h"
#include "view/world/map_view.h"

#include <string.h>

/* So that open roads have filled a little. */
enum { FRAMES_BEFORE_THUMBNAIL = 30 };

static const float CARD_WIDTH = 1140;
static const float CARD_HEIGHT = 640;
static const float HEADING_HEIGHT = 30;
static const float ABOUT_HEIGHT = 86;
static const float CAPTION_HEIGHT = 22;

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
    Setup setup = {.seed = SEED_UNSET};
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
    text_format(item->about, sizeof item->about, "%s", section->about ? section->about : "");
    bool ok = true;
    for (int frame = 0; ok && frame < FRAMES_BEFORE_THUMBNAIL; frame++) {
        ok = !job_is_canceled(job) && world_model.step(state, error);
    }
    if (ok) {
        gallery_draw_thumbnail(item->thumbnail, &state->world, error);
    }
    world_model.destroy(state);
}

static bool start_job(Gallery *gallery, int index, int width, int height, Error *error) {
    gallery->job_index = index;
    gallery->prepared.file = gallery->items.items[index].file;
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
    *item = gallery->prepared;
    gallery->prepared.thumbnail = (Bitmap){0};
    *error = gallery->failure;
    return error->kind == ERROR_NONE;
}

static bool list_items(Gallery *gallery, Error *error) {
    for (size_t i = 0; i < bundled_file_count; i++) {
        if (text_same(bundled_files[i].extension, ".town") &&
            !ARRAY_PUSH(&gallery->items, (GalleryItem){.file = &bundled_files[i]})) {
            return FAIL_NO_MEMORY(error);
        }
    }
    return true;
}

static int count_columns(const Gallery *gallery, Rect area) {
    int columns = 3;
    while (columns * (columns - 1) < (int)gallery->items.count) {
        columns++;
    }
    return is_narrow(widget_card_inside(area, CARD_WIDTH, CARD_HEIGHT)) ? columns - 1 : columns;
}

static Rect tile_rect(const Gallery *gallery, Rect area, int index) {
    Rect card = widget_card_inside(area, CARD_WIDTH, CARD_HEIGHT);
    cut_top(&card, HEADING_HEIGHT);
    cut_bottom(&card, ABOUT_HEIGHT);
    card = rect_inset(card, -4, 6);
    int rows = ((int)gallery->items.count + gallery->columns - 1) / gallery->columns;
    Rect tile = {card.x, card.y, card.w / (float)gallery->columns, card.h / (float)rows};
    tile.h = MIN(tile.h, tile.w * 0.8F);
    div_t position = div(index, gallery->columns);
    return rect_moved(tile, tile.w * (float)position.rem, tile.h * (float)position.quot);
}

static PixelBox thumbnail_box(const Ui *ui, Rect tile) {
    Rect rect = rect_inset(tile, 4, 4);
    cut_bottom(&rect, CAPTION_HEIGHT);
    return canvas_pixels(&ui->canvas, (Rect){rect.x + 4, rect.y + 4, rect.w - 8, rect.h - 4});
}

static bool fills(Bitmap thumbnail, PixelBox box) {
    return thumbnail.width == box.right - box.left && thumbnail.height == box.bottom - box.top;
}

bool gallery_update(Gallery *gallery, const Ui *ui, Rect area, Error *error) {
    bool ok = (gallery->items.count > 0 || list_items(gallery, error)) &&
              (!gallery->job || !job_is_done(gallery->job) || finish_job(gallery, error));
    gallery->columns = count_columns(gallery, area);
    bool pointer_moved = ui->pointer.x != gallery->pointer.x || ui->pointer.y != gallery->pointer.y;
    gallery->pointer = ui->pointer;
    for (int i = 0; ok && i < (int)gallery->items.count; i++) {
        Rect tile = tile_rect(gallery, area, i);
        PixelBox box = thumbnail_box(ui, tile);
        gallery->marked = pointer_moved && rect_contains(tile, ui->pointer) ? i : gallery->marked;
        if (!gallery->job && box.left < box.right && box.top < box.bottom &&
            !fills(gallery->items.items[i].thumbnail, box)) {
            ok = start_job(gallery, i, box.right - box.left, box.bottom - box.top, error);
        }
    }
    return ok;
}

static void draw_item(Ui *ui, Rect tile, const GalleryItem *item, bool marked) {
    Rect rect = rect_inset(tile, 4, 4);
    PixelBox box = thumbnail_box(ui, tile);
    size_t width = (size_t)item->thumbnail.width;
    draw_rounded(&ui->canvas, rect, 7, marked ? COLOR_ACCENT : COLOR_WELL);
    for (int y = 0; fills(item->thumbnail, box) && y < item->thumbnail.height; y++) {
        memcpy(canvas_row(&ui->canvas, box.top + y) + box.left,
               item->thumbnail.pixels + (size_t)y * width, width * sizeof(uint32_t));
    }
    if (strstr(item->file->text, "\n[challenge]")) {
        Vec corner = {rect.x + 19, rect.y + 19};
        draw_circle(&ui->canvas, corner, 12, COLOR_BAR);
        draw_star(&ui->canvas, corner, 9.5F, COLOR_YELLOW);
    }
    label(ui, rect_inset(cut_bottom(&rect, CAPTION_HEIGHT), 7, 0),
          TEXT_STYLE(TEXT_SMALL + 1, marked ? COLOR_WHITE : COLOR_INK, .bold = true),
          tr_data(item->title));
}

static void draw_about(Ui *ui, Rect rect, const GalleryItem *item) {
    Rect line = cut_top(&rect, 28);
    cut_left(&line, 10 + label(ui, line, TEXT_STYLE(TEXT_LARGE, COLOR_INK, .bold = true),
                               tr_data(item->title)));
    label_format(ui, line, TEXT_STYLE(TEXT_BODY, COLOR_FAINT), "gridtown %s", item->file->name);
    paragraph(ui, rect, TEXT_STYLE(TEXT_BODY, COLOR_INK), tr_data(item->about));
}

void gallery_draw(const Gallery *gallery, Ui *ui, Rect area) {
    Rect card = widget_card(ui, area, CARD_WIDTH, CARD_HEIGHT);
    Rect heading = cut_top(&card, HEADING_HEIGHT);
    widget_button(ui, cut_right(&heading, 92), tr("Close"), false, (Action){WORLD_GALLERY, 0});
    cut_right(&heading, 12);
    cut_left(&heading, 12 + label(ui, heading, TEXT_STYLE(TEXT_TITLE, COLOR_INK, .bold = true),
                                  tr("Scenarios")));
    label(ui, heading, TEXT_STYLE(TEXT_BODY, COLOR_FAINT, .align = ALIGN_RIGHT),
          ui->by_touch ? tr("Stars mark challenges. Rest a finger on one to read.")
                       : tr("Stars mark challenges. You can also drop a file on the window."));
    for (int i = 0; i < (int)gallery->items.count; i++) {
        Rect tile = tile_rect(gallery, area, i);
        ui->explains |= ui_hotspot(ui, tile, (Action){WORLD_OPEN, i});
        draw_item(ui, tile, &gallery->items.items[i], i == gallery->marked);
    }
    draw_about(ui, cut_bottom(&card, ABOUT_HEIGHT), &gallery->items.items[gallery->marked]);
}

void gallery_move_mark(Gallery *gallery, int right, int down) {
    int wanted = gallery->marked + right + down * gallery->columns;
    if (wanted >= 0 && wanted < (int)gallery->items.count) {
        gallery->marked = wanted;
    }
}

void gallery_destroy(Gallery *gallery) {
    job_end(gallery->job);
    bitmap_free(&gallery->prepared.thumbnail);
    for (size_t i = 0; i < gallery->items.count; i++) {
        bitmap_free(&gallery->items.items[i].thumbnail);
    }
    ARRAY_FREE(&gallery->items);
}
