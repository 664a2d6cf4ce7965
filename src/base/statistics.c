#include "base/statistics.h"

#include <math.h>

void series_add(Series *series, double x, double y) {
    if (series->samples > (uint64_t)(SERIES_CAPACITY - 1) << series->halvings) {
        for (size_t i = 0; i < SERIES_CAPACITY / 2; i++) {
            series->points[i] = series->points[2 * i];
        }
        series->halvings++;
    }
    /* Rounded up: the samples between two kept ones take turns in the last place. */
    uint64_t spacing = (uint64_t)1 << series->halvings;
    size_t place = (size_t)((series->samples + spacing - 1) / spacing);
    series->points[place] = (SeriesPoint){x, y};
    series->count = place + 1;
    series->samples++;
}

/* The chance that Student's |t| is below sqrt(freedom) * tan(angle): a finite sum. */
static double t_coverage(double angle, size_t freedom) {
    bool odd = freedom % 2 == 1;
    double cosine = cos(angle);
    double term = odd ? cosine : 1;
    double sum = 0;
    for (size_t power = odd; power + 2 <= freedom; power += 2) {
        sum += term;
        term *= cosine * cosine * (double)(power + 1) / (double)(power + 2);
    }
    return odd ? (angle + sin(angle) * sum) / M_PI_2 : sin(angle) * sum;
}

double student_t(size_t freedom, double confidence) {
    double low = 0;
    double high = M_PI_2;
    for (int halving = 0; halving < 50; halving++) {
        double middle = (low + high) / 2;
        *(t_coverage(middle, freedom) < confidence ? &low : &high) = middle;
    }
    return sqrt((double)freedom) * tan(low);
}

/* Welford's algorithm: equal values give a variance of exactly 0. */
void sample_add(Sample *sample, double value) {
    if (!isnan(value)) {
        double deviation = value - sample->mean;
        sample->mean += deviation / (double)++sample->count;
        sample->squares += deviation * (value - sample->mean);
    }
}

Mean sample_mean(Sample sample, double confidence) {
    double count = (double)sample.count;
    return (Mean){sample.count, count > 0 ? sample.mean : NAN,
                  count < 2 ? NAN
                            : student_t(sample.count - 1, confidence) *
                                  sqrt(sample.squares / (count - 1) / count)};
}
