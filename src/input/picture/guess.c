/* First guesses for the guided import. Each looks at a sample of the pixels. */
#include "input/picture/plan.h"

enum { SAMPLES = 200000, LONGEST_RUN = 100, PROFILE = 4096, STEEPEST_TENTHS = 150 };

static int sample_step(const Picture *picture) {
    return 1 + (int)sqrt((double)picture->width * picture->height / SAMPLES);
}

static bool is_dark(const Picture *picture, int x, int y, double darkness) {
    return x >= 0 && y >= 0 && x < picture->width && y < picture->height &&
           picture_brightness(picture, x, y) <= (1 - darkness) * UINT8_MAX;
}

static bool is_drawn(const Picture *picture, int x, int y, Pen pen) {
    return is_dark(picture, x, y, pen.darkness) &&
           (picture_hue(picture, x, y) == EXITS_NONE || picture_hue(picture, x, y) == pen.hue);
}

/* A third of the way from the paper, which is the median, to the ink, which is the darkest 200th.
 * So a hatched wall counts as solid. */
static double guess_darkness(const Picture *picture) {
    int counts[UINT8_MAX + 1] = {0};
    int all = 0;
    for (int y = 0, step = sample_step(picture); y < picture->height; y += step) {
        for (int x = 0; x < picture->width; x += step, all++) {
            counts[picture_brightness(picture, x, y)]++;
        }
    }
    int ink = 0;
    int paper = 0;
    for (int level = 0, darker = 0; level <= UINT8_MAX; darker += counts[level++]) {
        ink = darker <= all / 200 ? level : ink;
        paper = darker <= all / 2 ? level : paper;
    }
    return paper - ink < 40 ? 0.5 : 1 - (ink + 2 * paper) / 3.0 / UINT8_MAX;
}

/* A colored pen has drawn more lines than a black one, and all over the picture. Exits' marks are
 * in a few places only. */
Pen guess_pen(const Picture *picture) {
    enum { BLOCKS = 8 }; /* along each side */
    Pen pen = {guess_darkness(picture), EXITS_NONE};
    int edges[EXITS_NONE + 1] = {0};
    uint64_t blocks[EXITS_NONE + 1] = {0};
    for (int y = 0, step = sample_step(picture); y < picture->height; y += step) {
        for (int x = y / step % step; x < picture->width; x += step) {
            if (is_dark(picture, x, y, pen.darkness)) {
                ExitColor hue = picture_hue(picture, x, y);
                int block = y * BLOCKS / picture->height * BLOCKS + x * BLOCKS / picture->width;
                edges[hue] += !is_dark(picture, x - 1, y - 1, pen.darkness);
                blocks[hue] |= UINT64_C(1) << block;
            }
        }
    }
    for (ExitColor hue = 0; hue < EXITS_NONE; hue++) {
        if (edges[hue] > edges[pen.hue] && __builtin_popcountll(blocks[hue]) >= 2 * BLOCKS) {
            pen.hue = hue;
        }
    }
    return pen;
}

/* How sharply the edges line up in rows and columns at that tilt: a projection profile's energy. */
static double alignment(const PointArray *edges, const Picture *picture, double tilt) {
    double profiles[2][PROFILE + 1] = {0};
    PlanFrame frame = plan_whole_frame(picture, tilt);
    double per_pixel = MIN(1.0 / picture->reduction, (PROFILE - 1) / (frame.size.x + frame.size.y));
    double energy = 0;
    for (size_t i = 0; i < edges->count; i++) {
        Position at = frame_to_map(&frame, position_of(edges->items[i]));
        for (int axis = 0; axis < 2; axis++) {
            profiles[axis][(int)((axis ? at.y : at.x) * per_pixel)]++;
        }
    }
    for (int i = 0; i < PROFILE; i++) {
        energy += pow(profiles[0][i] + profiles[0][i + 1], 2) +
                  pow(profiles[1][i] + profiles[1][i + 1], 2);
    }
    return energy;
}

double guess_tilt(const Picture *picture, Pen pen) {
    enum { MOST_EDGES = 8000 };
    PointArray edges = {0};
    bool ok = true;
    for (int y = 1; ok && y < picture->height; y++) {
        for (int x = 1 + y % 2; ok && x < picture->width; x += 2) {
            if (is_drawn(picture, x, y, pen) &&
                !(is_drawn(picture, x - 1, y, pen) && is_drawn(picture, x, y - 1, pen))) {
                ok = ARRAY_PUSH(&edges, (Point){x * picture->reduction, y * picture->reduction});
            }
        }
    }
    size_t step = edges.count / MOST_EDGES + 1;
    edges.count /= step;
    for (size_t i = 0; i < edges.count; i++) {
        edges.items[i] = edges.items[i * step];
    }
    int best = 0;
    double most = 1.1 * alignment(&edges, picture, 0); /* in doubt, it is straight */
    for (int tenths = -STEEPEST_TENTHS; tenths <= STEEPEST_TENTHS; tenths++) {
        double energy = alignment(&edges, picture, tenths / 10.0);
        best = energy > most ? tenths : best;
        most = MAX(most, energy);
    }
    ARRAY_FREE(&edges);
    return best / 10.0;
}

static int dark_run(const Picture *picture, int x, int y, Point step, Pen pen) {
    int length = 1;
    for (int sign = -1; sign <= 1; sign += 2) {
        for (int i = sign;
             length < LONGEST_RUN && is_drawn(picture, x + i * step.x, y + i * step.y, pen);
             i += sign) {
            length++;
        }
    }
    return length;
}

/* Walls hold most of the ink, so two thirds of it lie in lines that are no thicker. */
double guess_wall_width(const Picture *picture, Pen pen) {
    int counts[LONGEST_RUN + 1] = {0};
    int all = 0;
    for (int y = 0, step = sample_step(picture); y < picture->height; y += step) {
        for (int x = y / step % step; x < picture->width; x += step) {
            if (is_drawn(picture, x, y, pen)) {
                int across = dark_run(picture, x, y, direction_steps[EAST], pen);
                int down = dark_run(picture, x, y, direction_steps[SOUTH], pen);
                counts[MIN(across, down)]++;
                all += MIN(across, down) < LONGEST_RUN;
            }
        }
    }
    int width = 0;
    for (int thinner = 0; 3 * thinner < 2 * all;) {
        thinner += counts[++width];
    }
    return width * picture->reduction;
}

/* Marks are solid patches, which lettering and colored lines are not. */
ExitColor guess_exit_color(const Picture *picture, Pen pen, double pixels_per_cell) {
    int side = MAX((int)(pixels_per_cell / picture->reduction / 2), 6);
    int patches[EXITS_NONE + 1] = {0};
    for (int y = 0; y + side <= picture->height; y += side / 2) {
        for (int x = 0; x + side <= picture->width; x += side / 2) {
            ExitColor hue = picture_hue(picture, x, y);
            for (int i = 1; hue != EXITS_NONE && i < side * side; i++) {
                hue = picture_hue(picture, x + i % side, y + i / side) == hue ? hue : EXITS_NONE;
            }
            patches[hue]++;
        }
    }
    /* A color that covers much of the plan is a floor's, and no mark. */
    int most = patches[EXITS_NONE] / 30;
    bool has[EXITS_NONE];
    for (ExitColor hue = 0; hue < EXITS_NONE; hue++) {
        has[hue] = patches[hue] > 0 && patches[hue] <= most && hue != pen.hue;
    }
    bool is_mixed = has[EXITS_ANY] || (has[EXITS_RED] && has[EXITS_BLUE]);
    return has[EXITS_GREEN]                    ? EXITS_GREEN
           : is_mixed && pen.hue == EXITS_NONE ? EXITS_ANY
           : has[EXITS_RED]                    ? EXITS_RED
           : has[EXITS_BLUE]                   ? EXITS_BLUE
                                               : EXITS_NONE;
}
