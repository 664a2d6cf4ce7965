/* A movie as a looping GIF. Each picture holds only the rectangle that has changed, with a palette
 * of its own; pixels in it that can stay as they are shown are transparent. */
#include "output/movie/gif_phrases.h"
#include "output/movie/kind.h"
#include "platform/writer.h"

#include <gif_lib.h>
#include <string.h>

/* Browsers slow down any picture that asks for less, in hundredths of a second. */
enum { SHORTEST_DELAY = 2 };

typedef struct Gif {
    const MoviePlan *plan;
    Writer file;
    GifFileType *encoder;
    int64_t pictures;
    Screen screen;
    Lzw lzw;
} Gif;

static int write_for_giflib(GifFileType *encoder, const GifByteType *bytes, int length) {
    writer_bytes(encoder->UserData, bytes, (size_t)length);
    return length;
}

static bool check(const Gif *gif, bool encoded, Error *error) {
    if (!encoded) {
        return FAIL_AT(error, gif->plan->path, 0, "cannot be written: giflib error %d",
                       gif->encoder->Error);
    }
    return writer_check(&gif->file, error);
}

static bool open_gif(void *state, const MoviePlan *plan, Error *error) {
    static const char loop_name[] = "NETSCAPE2.0";
    static const GifByteType loop_forever[] = {1, 0, 0};
    Gif *gif = state;
    gif->plan = plan;
    if (!writer_open(&gif->file, plan->path, error)) {
        return false;
    }
    gif->encoder = EGifOpen(&gif->file, write_for_giflib, NULL);
    if (!gif->encoder || !screen_init(&gif->screen, plan->width, plan->height)) {
        return FAIL_NO_MEMORY(error);
    }
    EGifSetGifVersion(gif->encoder, true);
    return check(gif,
                 EGifPutScreenDesc(gif->encoder, plan->width, plan->height, 8, 0, NULL) &&
                     EGifPutExtensionLeader(gif->encoder, APPLICATION_EXT_FUNC_CODE) &&
                     EGifPutExtensionBlock(gif->encoder, sizeof loop_name - 1, loop_name) &&
                     EGifPutExtensionBlock(gif->encoder, sizeof loop_forever, loop_forever) &&
                     EGifPutExtensionTrailer(gif->encoder),
                 error);
}

static bool put_timing(Gif *gif) {
    /* Taken from the start of the movie, so that rounding does not add up. */
    int64_t rate = gif->plan->pictures_per_second;
    int64_t delay = (gif->pictures + 1) * 100 / rate - gif->pictures * 100 / rate;
    GraphicsControlBlock control = {.DisposalMode = DISPOSE_DO_NOT,
                                    .DelayTime = (int)MAX(delay, SHORTEST_DELAY),
                                    .TransparentColor = TRANSPARENT};
    GifByteType bytes[4];
    int length = (int)EGifGCBToExtension(&control, bytes);
    return EGifPutExtension(gif->encoder, GRAPHICS_EXT_FUNC_CODE, length, bytes);
}

static bool put_rectangle(Gif *gif, int symbol_bits) {
    const Screen *screen = &gif->screen;
    GifColorType colors[LZW_SYMBOLS] = {0};
    for (int i = 0; i < screen->palette.count; i++) {
        uint32_t color = screen->palette.colors[i];
        colors[i + 1] = (GifColorType){pixel_red(color), pixel_green(color), pixel_blue(color)};
    }
    ColorMapObject map = {
        .ColorCount = 1 << symbol_bits, .BitsPerPixel = symbol_bits, .Colors = colors};
    return EGifPutImageDesc(gif->encoder, screen->low.x, screen->low.y,
                            screen->high.x - screen->low.x + 1, screen->high.y - screen->low.y + 1,
                            false, &map);
}

static bool put_blocks(GifFileType *encoder, const Buffer *bytes) {
    GifByteType block[1 + UINT8_MAX];
    bool ok = true;
    for (size_t done = 0; ok && done < bytes->length; done += block[0]) {
        block[0] = (GifByteType)MIN(bytes->length - done, UINT8_MAX);
        memcpy(block + 1, bytes->data + done, block[0]);
        ok = EGifPutCodeNext(encoder, block);
    }
    return ok && EGifPutCodeNext(encoder, NULL);
}

static bool add_picture(void *state, Image image, Error *error) {
    Gif *gif = state;
    screen_take(&gif->screen, image);
    int symbol_bits = MAX(2, GifBitSize(gif->screen.palette.count + 1));
    lzw_start(&gif->lzw, symbol_bits);
    phrases_write(&gif->screen, &gif->lzw);
    lzw_finish(&gif->lzw);
    if (gif->lzw.out.failed) {
        return FAIL_NO_MEMORY(error);
    }
    bool encoded = put_timing(gif) && put_rectangle(gif, symbol_bits) &&
                   put_blocks(gif->encoder, &gif->lzw.out);
    gif->pictures++;
    return check(gif, encoded, error);
}

/* Writes the file's last byte, and frees the encoder. */
static bool close_encoder(Gif *gif) {
    bool ok = !gif->encoder || EGifCloseFile(gif->encoder, NULL);
    gif->encoder = NULL;
    return ok;
}

static bool complete_gif(void *state, Error *error) {
    Gif *gif = state;
    return (close_encoder(gif) || FAIL_AT(error, gif->plan->path, 0, "cannot be completed")) &&
           writer_close(&gif->file, error);
}

static void release_gif(void *state) {
    Gif *gif = state;
    close_encoder(gif);
    writer_discard(&gif->file);
    screen_free(&gif->screen);
    buffer_free(&gif->lzw.out);
}

const MovieKind gif_movie = {sizeof(Gif), open_gif, add_picture, complete_gif, release_gif};
