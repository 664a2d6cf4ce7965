#include "sweep/results.h"

#include "sweep/row.h"

#include <inttypes.h>
#include <string.h>

bool means_apply_to(const Figure *column) {
    return (column->kind == FIGURE_INTEGER || column->kind == FIGURE_NUMBER) &&
           strcmp(column->name, "seed") != 0;
}

static size_t take_means(const Sweep *sweep, size_t combination, bool minus_first, Mean *means) {
    Figures figures = sweep->columns;
    Figures first = sweep->columns;
    Sample samples[MAX_FIGURES] = {0};
    size_t done = 0;
    for (size_t seed = 0; seed < sweep->seeds; seed++) {
        const char *row = sweep->rows[combination * sweep->seeds + seed];
        if (!row || (minus_first && !sweep->rows[seed])) {
            continue;
        }
        done++;
        row_unpack(row, &figures);
        if (minus_first) {
            row_unpack(sweep->rows[seed], &first);
        }
        for (size_t i = 0; i < figures.count; i++) {
            if (means_apply_to(&figures.items[i])) {
                sample_add(&samples[i], figure_value(&figures.items[i]) -
                                            (minus_first ? figure_value(&first.items[i]) : 0));
            }
        }
    }
    for (size_t i = 0; i < MAX_FIGURES; i++) {
        means[i] = sample_mean(samples[i], 0.95);
    }
    return done;
}

size_t means_of(const Sweep *sweep, size_t combination, Mean means[MAX_FIGURES]) {
    return take_means(sweep, combination, false, means);
}

size_t differences_of(const Sweep *sweep, size_t combination, Mean means[MAX_FIGURES]) {
    return take_means(sweep, combination, true, means);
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

/* A user's text, and the separator after it. */
static void write_cell(Writer *out, const char *text, CsvStyle style) {
    if (factor_number(text, &(double){0})) {
        csv_write_number(out, text, style);
    } else {
        csv_write_text(out, text);
    }
    writer_print(out, "%c", csv_separator(style));
}

void export_csv(const Sweep *sweep, CsvStyle style, Writer *out) {
    Figures figures = sweep->columns;
    bool add_seed = !figures_find(&figures, "seed");
    write_cell(out, "run", style);
    for (size_t i = 0; i < sweep->factors.count; i++) {
        write_cell(out, sweep->factors.items[i].key, style);
    }
    if (add_seed) {
        write_cell(out, "seed", style);
    }
    report_csv_header(out, &figures, style);
    for (size_t run = sweep->shard; run < sweep->runs; run += sweep->shards) {
        writer_print(out, "%zu%c", run + 1, csv_separator(style));
        for (size_t i = 0; i < sweep->factors.count; i++) {
            write_cell(out, sweep_value(sweep, run / sweep->seeds, i), style);
        }
        if (add_seed) {
            writer_print(out, "%" PRId64 "%c", sweep_seed(sweep, run), csv_separator(style));
        }
        row_unpack(sweep->rows[run], &figures);
        report_csv_row(out, &figures, style);
    }
}

static void write_mean(Json *json, Mean mean) {
    json_decimal(json, "mean", mean.value);
    json_range(json, "interval", mean.value - mean.margin, mean.value + mean.margin);
}

static void write_combination(Json *json, const Sweep *sweep, size_t combination,
                              const Mean *means) {
    Mean differences[MAX_FIGURES];
    differences_of(sweep, combination, differences);
    json_open(json, NULL, '{');
    json_open(json, "settings", '{');
    for (size_t i = 0; i < sweep->factors.count; i++) {
        json_text(json, sweep->factors.items[i].key, sweep_value(sweep, combination, i));
    }
    json_close(json, '}');
    for (size_t i = 0; i < sweep->columns.count; i++) {
        if (means_apply_to(&sweep->columns.items[i])) {
            json_open(json, sweep->columns.items[i].name, '{');
            json_integer(json, "runs", (int64_t)means[i].count);
            write_mean(json, means[i]);
            if (combination > 0) {
                json_open(json, "difference", '{');
                write_mean(json, differences[i]);
                json_close(json, '}');
            }
            json_close(json, '}');
        }
    }
    json_close(json, '}');
}

void export_json(const Sweep *sweep, const Notes *notes, Writer *out) {
    Json json = {.out = out};
    json_open(&json, NULL, '{');
    json_integer(&json, "runs", (int64_t)sweep_count(sweep, true));
    json_integer(&json, "seeds", (int64_t)sweep->seeds);
    json_integer(&json, "first_seed", sweep->first_seed);
    json_open(&json, "means", '[');
    for (size_t combination = 0; combination < sweep->combinations; combination++) {
        Mean means[MAX_FIGURES];
        if (means_of(sweep, combination, means) > 0) {
            write_combination(&json, sweep, combination, means);
        }
    }
    json_close(&json, ']');
    json_notes(&json, notes);
    json_close(&json, '}');
}
