#include "run/snapshots.h"

#include <string.h>

enum { FIRST_SPACING = 64, MAX_SNAPSHOTS = 1024 };

static bool is_due(const Snapshots *snapshots, Snapshot place) {
    int64_t count = place.among_edits ? (int64_t)place.commands : place.frame;
    int64_t spacing = place.among_edits ? EDITS_PER_SNAPSHOT : FIRST_SPACING;
    return count % (spacing << snapshots->halvings) == 0;
}

static bool is_later(Snapshot one, Snapshot other) {
    return one.frame > other.frame || one.commands > other.commands;
}

static void release(Snapshots *snapshots, Snapshot snapshot) {
    snapshots->bytes -= strlen(snapshot.rows);
    free(snapshot.rows);
}

static void thin_out(Snapshots *snapshots) {
    size_t count = 0;
    snapshots->halvings++;
    for (size_t i = 0; i < snapshots->kept.count; i++) {
        Snapshot snapshot = snapshots->kept.items[i];
        if (is_due(snapshots, snapshot)) {
            snapshots->kept.items[count++] = snapshot;
        } else {
            release(snapshots, snapshot);
        }
    }
    snapshots->kept.count = count;
}

void snapshots_offer(Snapshots *snapshots, const Model *model, const void *state, Snapshot place) {
    size_t count = snapshots->kept.count;
    if (snapshots->budget == 0 || !is_due(snapshots, place) ||
        !is_later(place, count ? snapshots->kept.items[count - 1] : (Snapshot){0})) {
        return;
    }
    Buffer text = {0};
    model->encode(state, &(Encoder){.text = &text});
    /* A copy has none of the buffer's spare room. */
    place.rows = text.failed ? NULL : strdup(buffer_text(&text));
    if (place.rows && ARRAY_PUSH(&snapshots->kept, place)) {
        snapshots->bytes += text.length;
    } else {
        free(place.rows);
    }
    buffer_free(&text);
    while (snapshots->bytes > snapshots->budget || snapshots->kept.count > MAX_SNAPSHOTS) {
        thin_out(snapshots);
    }
}

Snapshot snapshots_find(const Snapshots *snapshots, int64_t frame) {
    for (size_t i = snapshots->kept.count; i > 0; i--) {
        if (snapshots->kept.items[i - 1].frame <= frame) {
            return snapshots->kept.items[i - 1];
        }
    }
    return (Snapshot){0};
}

void snapshots_drop_after(Snapshots *snapshots, int64_t frame, size_t commands) {
    const Snapshot last = {.frame = frame, .commands = commands};
    while (snapshots->kept.count > 0 &&
           is_later(snapshots->kept.items[snapshots->kept.count - 1], last)) {
        release(snapshots, snapshots->kept.items[--snapshots->kept.count]);
    }
}

void snapshots_clear(Snapshots *snapshots) {
    snapshots_drop_after(snapshots, 0, 0);
    ARRAY_FREE(&snapshots->kept);
    snapshots->halvings = 0;
}
