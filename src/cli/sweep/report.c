#include "cli/sweep/command.h"

#include "base/text.h"
#include "sweep/results.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

enum { PAGE_WIDTH = 100, GAP = 3, CELL_SIZE = 96 };

/* A column of the table: a varied setting, or a figure. */
typedef struct MeansColumn {
    const char *title;
    size_t index; /* of the factor or the figure */
    int width;
} MeansColumn;

typedef struct MeansTable {
    const Sweep *sweep;
    ARRAY(MeansColumn) columns; /* the settings first */
    size_t settings;
    bool differences; /* from the first combination, in place of the means */
    bool has_gaps;    /* some figure is missing in some runs */
} MeansTable;

void sweep_report_plan(const Sweep *sweep, Writer *out) {
    for (size_t i = 0; i < sweep->factors.count; i++) {
        const Factor *factor = &sweep->factors.items[i];
        writer_print(out, "%s =", factor->key);
        for (size_t v = 0; v < factor->values.count; v++) {
            const char *value = factor->values.items[v];
            const char *after = strchr(value, ',') ? ";" : ",";
            writer_print(out, " %s%s", value, v + 1 < factor->values.count ? after : "");
        }
        writer_print(out, "\n");
    }
    writer_print(out, "seed = %" PRId64, sweep->first_seed);
    if (sweep->seeds > 1) {
        writer_print(out, " to %" PRId64, sweep_seed(sweep, sweep->seeds - 1));
    }
    writer_print(out, "\n%zu run%s of %s%" PRId64 " frame%s", sweep->runs,
                 sweep->runs == 1 ? "" : "s", sweep->until_empty ? "up to " : "", sweep->frames,
                 sweep->frames == 1 ? "" : "s");
    if (sweep->shards > 1) {
        writer_print(out, "; shard %zu/%zu has %zu of them", sweep->shard + 1, sweep->shards,
                     sweep_count(sweep, true) + sweep_count(sweep, false));
    }
    writer_print(out, "\n");
    writer_flush(out);
}

/* As many decimals as give the margin two digits; without a margin, the mean has six. */
static const char *format_mean(char text[CELL_SIZE], Mean mean, size_t runs) {
    char count[32] = "";
    if (mean.count == 0) {
        return "-";
    }
    if (mean.count < runs) {
        text_format(count, sizeof count, " (%zu)", mean.count);
    }
    if (!(mean.margin > 0)) {
        return text_format(text, CELL_SIZE, "%.*g%s%s", fabs(mean.value) < 1e5 ? 6 : 15, mean.value,
                           mean.count > 1 ? " ± 0" : "", count);
    }
    int decimals = (int)CLAMP(1 - floor(log10(mean.margin)), 0, 9);
    return text_format(text, CELL_SIZE, "%.*f ± %.*f%s", decimals, mean.value, decimals,
                       mean.margin, count);
}

/* Without `out` it only widens the column to fit. */
static void put_cell(MeansColumn *column, const char *text, bool first, Writer *out) {
    int width = utf8_length(text);
    column->width = MAX(column->width, width);
    if (out) {
        writer_print(out, "%*s%s", column->width - width + (first ? 0 : GAP), "", text);
    }
}

/* The settings, and the columns from `from` to before `to`. */
static void put_page(MeansTable *table, size_t from, size_t to, Writer *out) {
    const Sweep *sweep = table->sweep;
    for (size_t line = 0; line <= sweep->combinations; line++) {
        Mean means[MAX_FIGURES];
        size_t runs = !line                ? 0
                      : table->differences ? differences_of(sweep, line - 1, means)
                                           : means_of(sweep, line - 1, means);
        if (line && (!runs || (table->differences && line == 1))) {
            continue;
        }
        for (size_t i = 0; i < to; i++) {
            MeansColumn *column = &table->columns.items[i];
            char text[CELL_SIZE];
            if (i < table->settings) {
                put_cell(column, line ? sweep_value(sweep, line - 1, column->index) : column->title,
                         i == 0, out);
            } else if (i >= from) {
                size_t count = line ? means[column->index].count : 0;
                table->has_gaps |= count > 0 && count < runs;
                put_cell(column,
                         line ? format_mean(text, means[column->index], runs) : column->title,
                         i == from && !table->settings, out);
            }
        }
        if (out) {
            writer_print(out, "\n");
        }
    }
}

static size_t page_end(const MeansTable *table, size_t from) {
    int width = -GAP;
    size_t end = 0;
    for (; end < table->columns.count; end++) {
        bool shown = end < table->settings || end >= from;
        width += shown ? table->columns.items[end].width + GAP : 0;
        if (end > from && width > PAGE_WIDTH) {
            break;
        }
    }
    return end;
}

static bool choose_columns(MeansTable *table, const Figure *only) {
    const Sweep *sweep = table->sweep;
    bool ok = true;
    for (size_t i = sweep->fixed_factors; ok && i < sweep->factors.count; i++) {
        ok = ARRAY_PUSH(&table->columns, (MeansColumn){sweep->factors.items[i].key, i, 0});
    }
    table->settings = table->columns.count;
    bool varying[MAX_FIGURES];
    means_find_varying(sweep, varying);
    size_t headline = means_headline(sweep);
    for (size_t i = 0; ok && i < sweep->columns.count; i++) {
        const Figure *figure = &sweep->columns.items[i];
        if (only ? figure == only : varying[i] || i == headline) {
            ok = ARRAY_PUSH(&table->columns, (MeansColumn){figure->name, i, 0});
        }
    }
    return ok;
}

static void put_pages(MeansTable *table, Writer *out) {
    put_page(table, table->settings, table->columns.count, NULL);
    for (size_t from = table->settings; from < table->columns.count;) {
        size_t to = page_end(table, from);
        writer_print(out, "\n");
        put_page(table, from, to, out);
        from = to;
    }
}

bool sweep_report_means(const Sweep *sweep, const Figure *only, Writer *out, Error *error) {
    MeansTable table = {.sweep = sweep};
    bool ok = choose_columns(&table, only) || FAIL_NO_MEMORY(error);
    if (ok && sweep_count(sweep, true) > 0) {
        put_pages(&table, out);
        writer_print(out, "\n%s%s%s\n",
                     sweep->seeds > 1 ? "Means with 95% intervals."
                                      : "One seed gives no interval; add --seeds N.",
                     sweep->shards > 1 ? " Only this shard's runs count." : "",
                     table.has_gaps ? " (N): only N of the runs have this figure." : "");
    }
    /* A shard has both runs of a pair only if it has the same seeds in each combination. */
    if (ok && sweep->scenarios.count > 1 && sweep->seeds % sweep->shards == 0) {
        table.differences = true;
        put_pages(&table, out);
        writer_print(out, "\nDifferences from the first line above, paired by seed. One that is "
                          "within its ± may well be chance.\n");
    }
    ARRAY_FREE(&table.columns);
    return ok;
}
