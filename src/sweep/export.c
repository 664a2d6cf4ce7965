#include "sweep/export.h"

#include "base/text.h"
#include "sweep/means.h"
#include "sweep/row.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

/* A user's text, and the separator after it. */
static void write_cell(Writer *out, const char *text, CsvStyle style) {
    double unused;
    bool number = factor_number(text, &unused);
    /* A spreadsheet would run this as a formula, were it not for an apostrophe. */
    bool formula = !number && text[0] && strchr("=+-@\t", text[0]);
    const char *quote = strpbrk(text, ",;\"\t") ? "\"" : "";
    writer_print(out, "%s%s", quote, formula ? "'" : "");
    for (; *text; text++) {
        bool comma = number && *text == '.' && style == CSV_GERMAN;
        writer_print(out, *text == '"' ? "\"%c" : "%c", comma ? ',' : *text);
    }
    writer_print(out, "%s%c", quote, csv_separator(style));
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

static void write_string(Writer *out, const char *before, const char *text) {
    writer_print(out, "%s\"", before);
    for (uint32_t character; (character = utf8_next(&text));) {
        char bytes[UTF8_SIZE];
        if (character < ' ' || character == '"' || character == '\\') {
            writer_print(out, "\\u%04" PRIx32, character);
        } else {
            writer_bytes(out, bytes, utf8_encode(character, bytes));
        }
    }
    writer_print(out, "\"");
}

static void write_mean(Writer *out, Mean mean) {
    writer_print(out, ": {\"runs\": %zu, \"mean\": ", mean.count);
    if (mean.count == 0) {
        writer_print(out, "null, \"interval\": null}");
    } else if (isnan(mean.margin)) {
        writer_print(out, "%.15g, \"interval\": null}", mean.value);
    } else {
        writer_print(out, "%.15g, \"interval\": [%.15g, %.15g]}", mean.value,
                     mean.value - mean.margin, mean.value + mean.margin);
    }
}

static void write_combination(const Sweep *sweep, size_t combination, const Mean *means,
                              Writer *out) {
    writer_print(out, "{\"settings\": {");
    for (size_t i = 0; i < sweep->factors.count; i++) {
        write_string(out, i ? ", " : "", sweep->factors.items[i].key);
        write_string(out, ": ", sweep_value(sweep, combination, i));
    }
    writer_print(out, "}");
    for (size_t i = 0; i < sweep->columns.count; i++) {
        if (means_apply_to(&sweep->columns.items[i])) {
            write_string(out, ", ", sweep->columns.items[i].name);
            write_mean(out, means[i]);
        }
    }
    writer_print(out, "}");
}

void export_json(const Sweep *sweep, Writer *out) {
    writer_print(out, "{\"runs\": %zu, \"seeds\": %zu, \"first_seed\": %" PRId64 ", \"means\": [",
                 sweep_count(sweep, true), sweep->seeds, sweep->first_seed);
    const char *between = "";
    for (size_t combination = 0; combination < sweep->combinations; combination++) {
        Mean means[MAX_FIGURES];
        if (means_of(sweep, combination, means) > 0) {
            writer_print(out, "%s", between);
            write_combination(sweep, combination, means, out);
            between = ", ";
        }
    }
    writer_print(out, "]}\n");
}
