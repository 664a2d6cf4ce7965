/* A movie as an MP4 file, made by ffmpeg from raw pictures that go down a pipe. */
#include "base/buffer.h"
#include "base/text.h"
#include "output/movie/kind.h"
#include "platform/process.h"
#include "platform/writer.h"

#include <errno.h>
#include <stdlib.h>

typedef struct Video {
    const MoviePlan *plan;
    Writer file; /* ffmpeg fills its temporary file */
    Child ffmpeg;
} Video;

static bool start_ffmpeg(Video *video, Error *error) {
    char size[32];
    char rate[16];
    text_format(size, sizeof size, "%dx%d", video->plan->width, video->plan->height);
    text_format(rate, sizeof rate, "%d", video->plan->pictures_per_second);
    /* With "file:" in front, no path can be taken for an option or a network address. */
    Buffer target = {0};
    buffer_print(&target, "file:%s", video->file.temporary);
    /* Browsers want H.264, for which ffmpeg picks an encoder, and yuv420p, which needs even sides.
     * They expect the colors of BT.709. */
    char *filters = "pad=ceil(iw/2)*2:ceil(ih/2)*2,scale=out_color_matrix=bt709,format=yuv420p";
    // clang-format off
    char *arguments[] = {
        "ffmpeg", "-loglevel", "error", "-xerror", "-y",
        "-f", "rawvideo", "-pixel_format", "rgb32", "-video_size", size, "-framerate", rate,
        "-i", "pipe:0",
        "-vf", filters, "-c:v", "h264", "-colorspace", "bt709", "-movflags", "+faststart",
        "-f", "mp4", target.data, NULL};
    // clang-format on
    bool ok = target.failed ? FAIL_NO_MEMORY(error)
                            : child_start(&video->ffmpeg, arguments, CHILD_BATCH, error);
    buffer_free(&target);
    return ok;
}

static bool feed_ffmpeg(Video *video, Image image, Error *error) {
    return child_write(&video->ffmpeg, image.pixels, image_area(image) * sizeof *image.pixels,
                       error);
}

static bool finish_ffmpeg(Video *video, Error *error) {
    return child_finish(&video->ffmpeg, error) &&
           (file_size(video->file.temporary) > 0 ||
            FAIL(error, "ffmpeg ended without writing anything"));
}

static bool empty_file(const char *path, Error *error) {
    FILE *file = fopen(path, "wb");
    return (file && fclose(file) == 0) || FAIL_SYSTEM(error, errno, "its trial cannot be removed");
}

/* A trial with one black picture shows a broken ffmpeg now, and not after a long run. */
static bool try_ffmpeg(Video *video, Error *error) {
    Image image = {NULL, video->plan->width, video->plan->height};
    uint32_t *black = calloc(image_area(image), sizeof *black);
    image.pixels = black;
    bool ok = (black || FAIL_NO_MEMORY(error)) && start_ffmpeg(video, error) &&
              feed_ffmpeg(video, image, error) && finish_ffmpeg(video, error) &&
              empty_file(video->file.temporary, error);
    free(black);
    return ok;
}

static bool open_video(void *state, const MoviePlan *plan, Error *error) {
    Video *video = state;
    video->plan = plan;
    if (!writer_open(&video->file, plan->path, error)) {
        return false;
    }
    if (!video->file.temporary) {
        return FAIL_AT(error, plan->path, 0, "is a pipe or a device; an .mp4 must be a plain file");
    }
    if (!try_ffmpeg(video, error) || !start_ffmpeg(video, error)) {
        error_prefix(error, "an .mp4 needs a working ffmpeg with an H.264 encoder such as libx264 "
                            "(a .gif does not), but ");
        return LOCATE(error, plan->path, 0);
    }
    return true;
}

static bool add_picture(void *state, Image image, Error *error) {
    Video *video = state;
    return feed_ffmpeg(video, image, error) || LOCATE(error, video->plan->path, 0);
}

static bool complete_video(void *state, Error *error) {
    Video *video = state;
    return (finish_ffmpeg(video, error) || LOCATE(error, video->plan->path, 0)) &&
           writer_close(&video->file, error);
}

static void release_video(void *state) {
    Video *video = state;
    child_stop(&video->ffmpeg);
    writer_discard(&video->file);
}

const MovieKind mp4_movie = {sizeof(Video), open_video, add_picture, complete_video, release_video};
