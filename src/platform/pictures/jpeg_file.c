#include "platform/pictures/readers.h"

#include <jerror.h>
#include <jpeglib.h>
#include <setjmp.h>
#include <stdlib.h>
#include <string.h>

/* A progressive file stays whole in memory, and each of its scans goes over all of it. */
enum { MAX_MEMORY = 1 << 29, MAX_SCANS = 100 };

/* The bits of how a camera's rows are to be laid. */
enum { MIRROR_X = 1, MIRROR_Y = 2, SWAP_AXES = 4 };

typedef struct JpegReader {
    struct jpeg_decompress_struct jpeg; /* first, so that libjpeg's pointer is one to the reader */
    struct jpeg_error_mgr faults;
    struct jpeg_progress_mgr progress;
    jmp_buf escape;
    Error *error;
} JpegReader;

static void on_fault(j_common_ptr jpeg) {
    JpegReader *reader = (JpegReader *)jpeg;
    char reason[JMSG_LENGTH_MAX];
    jpeg->err->format_message(jpeg, reason);
    if (jpeg->err->msg_code == JERR_OUT_OF_MEMORY) {
        error_set_no_memory(reader->error);
    } else if (jpeg->err->msg_code == JWRN_JPEG_EOF) {
        error_set(reader->error, "cannot be read as a JPEG picture: it ends too early");
    } else {
        error_set(reader->error, "cannot be read as a JPEG picture: %s", reason);
    }
    longjmp(reader->escape, 1);
}

/* libjpeg would only warn, and paint the missing part gray, which looks like wall. */
static void on_warning(j_common_ptr jpeg, int level) {
    if (level < 0 &&
        (jpeg->err->msg_code == JWRN_JPEG_EOF || jpeg->err->msg_code == JWRN_HIT_MARKER)) {
        on_fault(jpeg);
    }
}

static void on_progress(j_common_ptr jpeg) {
    if (((JpegReader *)jpeg)->jpeg.input_scan_number > MAX_SCANS) {
        ERREXIT1(jpeg, JERR_BAD_SCAN_SCRIPT, MAX_SCANS);
    }
}

/* A number in an Exif block, in its byte order; 0 beyond its end. */
static size_t exif_number(const uint8_t *tiff, size_t size, size_t at, size_t bytes) {
    size_t number = 0;
    for (size_t i = 0; at < size && bytes <= size - at && i < bytes; i++) {
        number = number << 8 | tiff[tiff[0] == 'M' ? at + i : at + bytes - 1 - i];
    }
    return number;
}

/* Exif is a TIFF file, whose first directory has the orientation, from 1 to 8. */
static int find_turn(jpeg_saved_marker_ptr marker) {
    enum { NAME_SIZE = 6, ENTRY_SIZE = 12, ORIENTATION = 0x112 };
    static const int turns[] = {0,
                                MIRROR_X,
                                MIRROR_X | MIRROR_Y,
                                MIRROR_Y,
                                SWAP_AXES,
                                SWAP_AXES | MIRROR_X,
                                SWAP_AXES | MIRROR_X | MIRROR_Y,
                                SWAP_AXES | MIRROR_Y};
    while (marker && (marker->data_length < NAME_SIZE || memcmp(marker->data, "Exif", 5) != 0)) {
        marker = marker->next;
    }
    const uint8_t *tiff = marker ? marker->data + NAME_SIZE : NULL;
    size_t size = marker ? marker->data_length - NAME_SIZE : 0;
    size_t directory = exif_number(tiff, size, 4, 4);
    for (size_t i = 0; i < exif_number(tiff, size, directory, 2); i++) {
        size_t entry = directory + 2 + i * ENTRY_SIZE;
        size_t value = exif_number(tiff, size, entry + 8, 2);
        if (exif_number(tiff, size, entry, 2) == ORIENTATION && value - 1 < COUNT_OF(turns)) {
            return turns[value - 1];
        }
    }
    return 0;
}

/* Printers' files hold how much light each of four inks lets through. */
static void store_pixel(Picture *picture, int x, int y, int turn, const uint8_t *from, bool inks) {
    int column = turn & SWAP_AXES ? y : x;
    int row = turn & SWAP_AXES ? x : y;
    column = turn & MIRROR_X ? picture->width - 1 - column : column;
    row = turn & MIRROR_Y ? picture->height - 1 - row : row;
    uint8_t *to = &picture->bytes[(size_t)(row * picture->width + column) * PICTURE_CHANNELS];
    for (int channel = 0; channel < 3; channel++) {
        to[channel] = (uint8_t)(inks ? from[channel] * from[3] / UINT8_MAX : from[channel]);
    }
    to[3] = UINT8_MAX;
}

static bool read_pixels(JpegReader *reader, FILE *file, Picture *picture) {
    j_decompress_ptr jpeg = &reader->jpeg;
    jpeg_create_decompress(jpeg);
    jpeg->mem->max_memory_to_use = MAX_MEMORY;
    jpeg->progress = &reader->progress;
    jpeg_stdio_src(jpeg, file);
    jpeg_save_markers(jpeg, JPEG_APP0 + 1, UINT16_MAX);
    jpeg_read_header(jpeg, TRUE);
    int turn = find_turn(jpeg->marker_list);
    size_t sides[] = {jpeg->image_width, jpeg->image_height};
    bool swaps = turn & SWAP_AXES;
    if (!picture_set_size(picture, sides[swaps], sides[!swaps], true, reader->error)) {
        return false;
    }
    bool inks = jpeg->out_color_space == JCS_CMYK;
    jpeg->out_color_space = inks ? JCS_CMYK : JCS_RGB;
    jpeg->scale_num = 1;
    jpeg->scale_denom = (unsigned)picture->reduction;
    jpeg_start_decompress(jpeg);
    size_t channels = (size_t)jpeg->output_components;
    JSAMPARRAY row = jpeg->mem->alloc_sarray((j_common_ptr)jpeg, JPOOL_IMAGE,
                                             jpeg->output_width * (unsigned)channels, 1);
    picture->bytes = calloc((size_t)picture->width * (size_t)picture->height, PICTURE_CHANNELS);
    for (int y = 0; picture->bytes && y < (int)jpeg->output_height; y++) {
        jpeg_read_scanlines(jpeg, row, 1);
        for (size_t x = 0; x < jpeg->output_width; x++) {
            store_pixel(picture, (int)x, y, turn, &row[0][x * channels], inks);
        }
    }
    return picture->bytes || FAIL_NO_MEMORY(reader->error);
}

/* libjpeg reports a fault by jumping back to here. */
static bool try_pixels(JpegReader *reader, FILE *file, Picture *picture) {
    if (setjmp(reader->escape)) {
        return false;
    }
    return read_pixels(reader, file, picture);
}

bool jpeg_file_read(FILE *file, Picture *picture, Error *error) {
    JpegReader reader = {.progress.progress_monitor = on_progress, .error = error};
    reader.jpeg.err = jpeg_std_error(&reader.faults);
    reader.faults.error_exit = on_fault;
    reader.faults.emit_message = on_warning;
    bool ok = try_pixels(&reader, file, picture);
    jpeg_destroy_decompress(&reader.jpeg);
    return ok;
}
