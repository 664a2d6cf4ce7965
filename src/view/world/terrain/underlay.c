#include "view/world/terrain/underlay.h"

#include <stdlib.h>

enum { MAX_SAMPLES = 3 }; /* along a pixel's side, so that thin lines do not break up */

void underlay_draw(const Canvas *canvas, Underlay underlay, float strength) {
    const Picture *picture = underlay.picture;
    if (!picture) {
        return;
    }
    Vec zero = {0, 0};
    Vec right = vec_along(zero, underlay.across, 1 / (canvas->scale * (float)picture->reduction));
    Vec down = vec_right(right);
    Vec corner = vec_along(zero, underlay.origin, 1 / (float)picture->reduction);
    corner = vec_along(vec_along(corner, right, -canvas->origin.x), down, -canvas->origin.y);
    int side = (int)MIN(vec_length(right) + 1.2F, MAX_SAMPLES);
    Vec samples[MAX_SAMPLES * MAX_SAMPLES];
    for (int i = 0; i < side * side; i++) {
        div_t place = div(i, side);
        samples[i] = vec_along(vec_along(corner, right, ((float)place.rem + 0.5F) / (float)side),
                               down, ((float)place.quot + 0.5F) / (float)side);
    }
    Rect whole = {0, 0, (float)picture->width, (float)picture->height};
    float per_level = strength / (float)(UINT8_MAX * side * side);
    for (int y = canvas->clip.top; y < canvas->clip.bottom; y++) {
        uint32_t *row = canvas_row(canvas, y);
        for (int x = canvas->clip.left; x < canvas->clip.right; x++) {
            Vec shift = vec_along(vec_along(zero, right, (float)x), down, (float)y);
            int ink[3] = {0};
            for (int i = 0; i < side * side; i++) {
                Vec at = vec_add(samples[i], shift);
                for (int channel = 0; channel < 3 && rect_contains(whole, at); channel++) {
                    ink[channel] +=
                        UINT8_MAX - picture_channel(picture, (int)at.x, (int)at.y, channel);
                }
            }
            for (int channel = 0; channel < 3; channel++) {
                int bits = 16 - 8 * channel;
                float level = (float)(row[x] >> bits & UINT8_MAX);
                row[x] -= (uint32_t)(level * (float)ink[channel] * per_level) << bits;
            }
        }
    }
}
