#include "sweep/means.h"

#include "base/student.h"
#include "sweep/row.h"

#include <math.h>
#include <string.h>

bool means_apply_to(const Figure *column) {
    return (column->kind == FIGURE_INTEGER || column->kind == FIGURE_NUMBER) &&
           strcmp(column->name, "seed") != 0;
}

size_t means_of(const Sweep *sweep, size_t combination, Mean means[MAX_FIGURES]) {
    Figures figures = sweep->columns;
    double squares[MAX_FIGURES] = {0};
    size_t done = 0;
    memset(means, 0, MAX_FIGURES * sizeof *means);
    for (size_t run = combination * sweep->seeds; run < (combination + 1) * sweep->seeds; run++) {
        if (!sweep->rows[run]) {
            continue;
        }
        done++;
        row_unpack(sweep->rows[run], &figures);
        for (size_t i = 0; i < figures.count; i++) {
            if (!figures.items[i].missing && means_apply_to(&figures.items[i])) {
                /* Welford's way, in which equal values have no spread at all. */
                double value = figure_value(&figures.items[i]);
                double surprise = value - means[i].value;
                means[i].value += surprise / (double)++means[i].count;
                squares[i] += surprise * (value - means[i].value);
            }
        }
    }
    for (size_t i = 0; i < figures.count; i++) {
        double count = (double)means[i].count;
        means[i].value = count > 0 ? means[i].value : NAN;
        means[i].margin =
            count < 2 ? NAN
                      : student_t_95(means[i].count - 1) * sqrt(squares[i] / (count - 1) / count);
    }
    return done;
}

void means_find_varying(const Sweep *sweep, bool varying[MAX_FIGURES]) {
    Figures first = sweep->columns;
    Figures figures = sweep->columns;
    memset(varying, 0, MAX_FIGURES * sizeof *varying);
    for (size_t run = sweep->shard; run < sweep->runs; run += sweep->shards) {
        row_unpack(sweep->rows[run], &figures);
        if (run == sweep->shard) {
            first = figures;
        }
        for (size_t i = 0; i < figures.count; i++) {
            const Figure *a = &first.items[i];
            const Figure *b = &figures.items[i];
            varying[i] |=
                means_apply_to(a) &&
                (a->missing != b->missing || (!a->missing && figure_value(a) != figure_value(b)));
        }
    }
}

size_t means_headline(const Sweep *sweep) {
    bool varying[MAX_FIGURES];
    means_find_varying(sweep, varying);
    size_t best = 0;
    int best_score = 0;
    for (size_t i = 0; i < sweep->columns.count; i++) {
        const Figure *column = &sweep->columns.items[i];
        bool evacuation = sweep->until_empty && strcmp(column->name, "evacuation_seconds") == 0;
        int score = varying[i] * (evacuation ? 4 : 2) + (column->kind == FIGURE_NUMBER);
        if (score > best_score) {
            best = i;
            best_score = score;
        }
    }
    return best;
}
