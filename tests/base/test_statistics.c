#include "base/statistics.h"
#include "support/suite.h"

START_TEST(a_short_series_keeps_every_sample) {
    Series series = {0};
    for (int i = 0; i < SERIES_CAPACITY; i++) {
        series_add(&series, i, -i);
    }
    ck_assert_uint_eq(series.count, SERIES_CAPACITY);
    for (int i = 0; i < SERIES_CAPACITY; i++) {
        ck_assert(series.points[i].x == i && series.points[i].y == -i);
    }
}
END_TEST

static bool spans_evenly(const Series *series, int newest) {
    const SeriesPoint *points = series->points;
    size_t last = series->count - 1;
    bool even = points[last].x == newest && points[last].y == -newest;
    for (size_t i = 0; even && i < last; i++) {
        even = points[i].x == (double)i * points[1].x && points[i].y == -points[i].x &&
               points[i].x < newest && (i + 1 < last || newest - points[i].x <= points[1].x);
    }
    return even;
}

START_TEST(a_long_series_spans_all_samples_evenly) {
    Series series = {0};
    for (int i = 0; i < 10 * SERIES_CAPACITY; i++) {
        series_add(&series, i, -i);
        bool well_filled = series.count > (size_t)MIN(i, SERIES_CAPACITY / 2);
        ck_assert_msg(well_filled && series.count <= SERIES_CAPACITY && spans_evenly(&series, i),
                      "after sample %d", i);
    }
}
END_TEST

TEST_SUITE("statistics", a_short_series_keeps_every_sample, a_long_series_spans_all_samples_evenly)
