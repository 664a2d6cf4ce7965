/* Tells walls and exits from paper, lettering, furniture and door swings. */
#include "input/picture/plan.h"

#include <stdlib.h>
#include <string.h>

enum { GREEN_MARGIN = 30, COLOR_MARGIN = 60 };

/* A larger picture is read in blocks of pixels, if a cell keeps enough of them. */
enum { ENOUGH_DOTS = 3000000, DOTS_PER_CELL = 6 };

/* No map letter has this bit. */
enum { FLAG = 0x80 };

enum { BATCH = 8 }; /* dots that are compared at once */

int picture_brightness(const Picture *picture, int x, int y) {
    return (299 * picture_channel(picture, x, y, 0) + 587 * picture_channel(picture, x, y, 1) +
            114 * picture_channel(picture, x, y, 2)) /
           1000;
}

ExitColor picture_hue(const Picture *picture, int x, int y) {
    int red = picture_channel(picture, x, y, 0);
    int green = picture_channel(picture, x, y, 1);
    int blue = picture_channel(picture, x, y, 2);
    int spread = MAX(MAX(red, green), blue) - MIN(MIN(red, green), blue);
    return green > MAX(red, blue) + GREEN_MARGIN   ? EXITS_GREEN
           : red > MAX(green, blue) + COLOR_MARGIN ? EXITS_RED
           : blue > MAX(red + COLOR_MARGIN, green) ? EXITS_BLUE
           : spread > 2 * COLOR_MARGIN             ? EXITS_ANY
                                                   : EXITS_NONE;
}

/* A quick test, which most pixels pass. */
static bool is_paper(const uint8_t *pixel, int lightest) {
    int low = MIN(MIN(pixel[0], pixel[1]), pixel[2]);
    return low > lightest && MAX(MAX(pixel[0], pixel[1]), pixel[2]) - low <= GREEN_MARGIN;
}

/* One pixel of wall makes its whole block wall, so that no line is broken. */
static void classify(Grid *dots, int block, const Picture *picture, const Section *keys) {
    ExitColor wanted = (ExitColor)keys->exit_color;
    int lightest = (int)((1 - keys->wall_darkness) * UINT8_MAX);
    for (int y = 0; y < picture->height; y++) {
        char *row = &dots->cells[grid_cell(dots, (Point){0, y / block})];
        for (int x = 0; x < picture->width; x++) {
            if (is_paper(&picture->bytes[(size_t)(y * picture->width + x) * PICTURE_CHANNELS],
                         lightest)) {
                continue;
            }
            ExitColor hue = picture_hue(picture, x, y);
            if (hue != EXITS_NONE && (hue == wanted || wanted == EXITS_ANY)) {
                row[x / block] = row[x / block] == MAP_WALL ? MAP_WALL : MAP_EXIT;
            } else if (picture_brightness(picture, x, y) <= lightest) {
                row[x / block] = MAP_WALL;
            }
        }
    }
}

static bool is_ink(char dot) {
    return (dot & ~FLAG & UINT8_MAX) != MAP_GROUND;
}

/* Flags each run of ink, or of paper, that has fewer than `least` dots in that direction. Beyond
 * the picture's edge a run may go on, so one that lies at the edge stays. */
static void flag_short_runs(Grid *dots, bool of_ink, Direction way, int least) {
    Point step = direction_steps[way];
    int stride = step.y * dots->width + step.x;
    for (int y = step.y; least > 1 && y < dots->height; y++) {
        for (int x = step.x > 0; x < dots->width - (step.x < 0); x++) {
            char *first = &dots->cells[y * dots->width + x];
            if (x + BATCH < dots->width && memcmp(first, first - stride, BATCH) == 0) {
                x += BATCH - 1; /* no run begins here, as is so nearly everywhere */
                continue;
            }
            if (is_ink(*first) != of_ink || is_ink(first[-stride]) == of_ink) {
                continue;
            }
            int length = 1;
            while (length < least &&
                   (!area_contains(grid_area(dots), point_moved((Point){x, y}, way, length)) ||
                    is_ink(first[(ptrdiff_t)length * stride]) == of_ink)) {
                length++;
            }
            for (ptrdiff_t i = 0; length < least && i < length; i++) {
                first[i * stride] = (char)(first[i * stride] | FLAG);
            }
        }
    }
}

static void replace_flagged(Grid *dots, char letter) {
    for (int dot = 0; dot < grid_size(dots); dot++) {
        dots->cells[dot] = (char)(dots->cells[dot] & FLAG ? letter : dots->cells[dot]);
    }
}

/* The shortest of four runs through a line is its thickness, within 8% at any slant. */
static void drop_thin_lines(Grid *dots, double least) {
    flag_short_runs(dots, true, EAST, (int)lround(least));
    flag_short_runs(dots, true, SOUTH, (int)lround(least));
    flag_short_runs(dots, true, SOUTHEAST, (int)(least / sqrt(2)));
    flag_short_runs(dots, true, SOUTHWEST, (int)(least / sqrt(2)));
    replace_flagged(dots, MAP_GROUND);
}

static void fill_cracks(Grid *dots, double cell) {
    flag_short_runs(dots, false, EAST, (int)(cell / 2));
    flag_short_runs(dots, false, SOUTH, (int)(cell / 2));
    replace_flagged(dots, MAP_WALL);
}

typedef ARRAY(int) DotArray;

/* Collects and flags all ink that hangs together with `first`. */
static bool collect_piece(Grid *dots, int first, DotArray *piece, Area *box) {
    *box = (Area){grid_point(dots, first), grid_point(dots, first)};
    piece->count = 0;
    dots->cells[first] = (char)(dots->cells[first] | FLAG);
    bool ok = ARRAY_PUSH(piece, first);
    for (size_t i = 0; ok && i < piece->count; i++) {
        Point at = grid_point(dots, piece->items[i]);
        *box = area_including(*box, at);
        for (Direction way = 0; ok && (int)way < ALL_DIRECTIONS; way++) {
            int next = grid_beside(dots, at, way);
            if (next != NONE && dots->cells[next] != MAP_GROUND && !(dots->cells[next] & FLAG)) {
                dots->cells[next] = (char)(dots->cells[next] | FLAG);
                ok = ARRAY_PUSH(piece, next);
            }
        }
    }
    return ok;
}

/* Specks and letters stand alone and are short. So is a pillar or an exit's mark, but it is solid.
 */
static bool drop_loose_pieces(Grid *dots, double least, double cell) {
    DotArray piece = {0};
    bool ok = true;
    for (int dot = 0; ok && least > 1 && dot < grid_size(dots); dot++) {
        if (dots->cells[dot] == MAP_GROUND || dots->cells[dot] & FLAG) {
            continue;
        }
        Area box;
        ok = collect_piece(dots, dot, &piece, &box);
        int width = box.high.x - box.low.x + 1;
        int height = box.high.y - box.low.y + 1;
        bool is_solid = (double)piece.count >= MAX(0.75 * width * height, 0.5 * cell * cell);
        for (size_t i = 0; MAX(width, height) < least && !is_solid && i < piece.count; i++) {
            dots->cells[piece.items[i]] = MAP_GROUND;
        }
    }
    for (int dot = 0; dot < grid_size(dots); dot++) {
        dots->cells[dot] = (char)(dots->cells[dot] & ~FLAG & UINT8_MAX);
    }
    ARRAY_FREE(&piece);
    return ok;
}

bool ink_find(PlanInk *ink, const Picture *picture, const Section *keys, Error *error) {
    int block = 1;
    while (picture->width / block * (picture->height / block) > ENOUGH_DOTS &&
           keys->pixels_per_cell >= DOTS_PER_CELL * (block + 1) * picture->reduction) {
        block++;
    }
    ink->step = block * picture->reduction;
    grid_destroy(&ink->dots);
    if (!grid_create(&ink->dots, (picture->width + block - 1) / block,
                     (picture->height + block - 1) / block, MAP_GROUND, error)) {
        return false;
    }
    double cell = keys->pixels_per_cell / ink->step;
    double meter = cell / (keys->cell_meters > 0 ? keys->cell_meters : CROWD_CELL_METERS);
    classify(&ink->dots, block, picture, keys);
    /* Blocks make a line thicker by almost one of them. */
    drop_thin_lines(&ink->dots, MIN(keys->wall_thickness * meter, 5 * cell) + 1 - 1.0 / block);
    if (!drop_loose_pieces(&ink->dots, MAX(keys->wall_length * meter, floor(cell)), cell)) {
        return FAIL_NO_MEMORY(error);
    }
    fill_cracks(&ink->dots, cell);
    return true;
}
