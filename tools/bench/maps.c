/* `make bench-maps`: how long a street map takes from its OpenStreetMap file to frame 0, and in how
 * much memory. It makes two maps of its own, in the folder that its first argument names; the other
 * arguments are real ones. Each is opened in a process of its own, which has its own peak. */
#include "input/source.h"
#include "platform/files.h"
#include "platform/writer.h"
#include "run/models/world.h"
#include "run/simulation.h"

#include "plain.h"

#include <math.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

enum { ROUNDS = 5, ROWS = 20, NODES_A_BLOCK = 19 };

#define EDITED "version=\"3\" timestamp=\"2020-01-01T00:00:00Z\""

static int first_node(int column, int row) {
    return 1 + (column * ROWS + row) * NODES_A_BLOCK;
}

/* A block of about 110 m: a crossing, a bend in each of its two streets, and four houses. */
static void write_nodes(Writer *out, int column, int row) {
    double places[NODES_A_BLOCK][2] = {{0, 0}, {0.5, 0.06}, {0.06, 0.5}};
    for (int i = 0; i < 16; i++) {
        places[3 + i][0] = 0.25 + 0.4 * (i >> 2 & 1) + 0.15 * ((i + 1) >> 1 & 1);
        places[3 + i][1] = 0.25 + 0.4 * (i >> 3) + 0.15 * (i >> 1 & 1);
    }
    int id = first_node(column, row);
    for (int i = 0; i < NODES_A_BLOCK; i++) {
        bool has_signal = i == 0 && row % 5 == 0 && column % 5 == 0;
        writer_print(out, "<node id=\"%d\" " EDITED " lat=\"%.7f\" lon=\"%.7f\">%s</node>\n",
                     id + i, 48 + (row + places[i][1]) * 0.001,
                     11 + (column + places[i][0]) * 0.0015,
                     has_signal ? "<tag k=\"highway\" v=\"traffic_signals\"/>" : "");
    }
}

static void write_ways(Writer *out, int column, int row) {
    int id = first_node(column, row);
    for (int i = 1; i <= 2 - (row + 1 == ROWS); i++) {
        int line = i == 1 ? row : column;
        writer_print(out,
                     "<way id=\"%d\" " EDITED "><nd ref=\"%d\"/><nd ref=\"%d\"/><nd ref=\"%d\"/>"
                     "<tag k=\"highway\" v=\"%s\"/><tag k=\"name\" v=\"%s %d\"/></way>\n",
                     id + i, id, id + i, id + (i == 1 ? ROWS : 1) * NODES_A_BLOCK,
                     line % 5 ? "residential" : "secondary", i == 1 ? "Street" : "Avenue", line);
    }
    for (int first = id + 3; first < id + NODES_A_BLOCK; first += 4) {
        writer_print(out, "<way id=\"%d\" " EDITED ">", first);
        for (int i = 0; i <= 4; i++) {
            writer_print(out, "<nd ref=\"%d\"/>", first + i % 4);
        }
        writer_print(out, "<tag k=\"building\" v=\"yes\"/></way>\n");
    }
}

static bool write_map(const char *path, int columns, Error *error) {
    Writer out;
    if (!writer_open(&out, path, error)) {
        return false;
    }
    writer_print(&out, "<osm version=\"0.6\">\n");
    for (int block = 0; block < columns * ROWS; block++) {
        write_nodes(&out, block / ROWS, block % ROWS);
    }
    for (int block = 0; block < columns * ROWS; block++) { /* SUMO needs them after all nodes */
        write_ways(&out, block / ROWS, block % ROWS);
    }
    writer_print(&out, "</osm>\n");
    return writer_close(&out, error);
}

typedef struct Cost {
    double seconds, bytes;
} Cost;

static Cost open_map(const char *path) {
    Simulation simulation = {.model = &world_model, .setup.seed = 1};
    Error error;
    double start = cpu_seconds();
    char *text = source_load(path, NULL, 0, &error);
    if (!text || !setup_set_source(&simulation.setup, path, text, &error) ||
        !simulation_start(&simulation, &error)) {
        (void)fprintf(stderr, "%s\n", error_text(&error));
        _exit(EXIT_FAILURE);
    }
    Cost cost = {cpu_seconds() - start, peak_bytes()};
    simulation_destroy(&simulation);
    free(text);
    return cost;
}

static Cost open_apart(const char *path) {
    int ends[2];
    Cost cost;
    pid_t child = pipe(ends) == 0 ? fork() : -1;
    if (child == 0) {
        cost = open_map(path);
        _exit(write(ends[1], &cost, sizeof cost) == sizeof cost ? EXIT_SUCCESS : EXIT_FAILURE);
    }
    if (child < 0 || close(ends[1]) != 0 || read(ends[0], &cost, sizeof cost) != sizeof cost ||
        close(ends[0]) != 0 || waitpid(child, NULL, 0) != child) {
        exit(EXIT_FAILURE);
    }
    return cost;
}

static double bench_map(Writer *out, const char *path) {
    Cost best = {INFINITY, 0};
    for (int round = 0; round < ROUNDS; round++) {
        Cost cost = open_apart(path);
        best = cost.seconds < best.seconds ? cost : best;
    }
    writer_print(out, "%-24s %5.1f MB  opens in %5.2f s and %4.0f MB\n", path_name(path),
                 (double)file_size(path) / 1e6, best.seconds, best.bytes / 1e6);
    writer_flush(out);
    return best.seconds;
}

int main(int argc, char **argv) {
    Writer out;
    Error error;
    if (argc < 2 || !writer_open(&out, "-", &error)) {
        return EXIT_FAILURE;
    }
    double seconds[2] = {0};
    bool ok = true;
    for (int i = 0; ok && i < 2; i++) {
        int columns = i ? 400 : 40;
        char path[PATH_SIZE];
        text_format(path, sizeof path, "%s/%d-crossings.osm", argv[1], columns * ROWS);
        ok = write_map(path, columns, &error);
        seconds[i] = ok ? bench_map(&out, path) : 0;
    }
    if (ok) {
        writer_print(&out, "%-34s %6.2f times the time\n", "ten times the map",
                     seconds[1] / seconds[0]);
    } else {
        (void)fprintf(stderr, "%s\n", error_text(&error));
    }
    for (int i = 2; ok && i < argc; i++) {
        bench_map(&out, argv[i]);
    }
    return writer_close(&out, &error) && ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
