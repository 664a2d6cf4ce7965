#include "world/traffic/vehicle_table.h"

#include <string.h>

void vehicles_set(VehicleTable *table, size_t index, Vehicle vehicle) {
    table->records[index] = vehicle;
    table->id[index] = vehicle.id;
    vehicles_close(table, &table->records[index]);
}

static void copy(const VehicleTable *into, size_t to, const VehicleTable *table, size_t from,
                 size_t count) {
    memmove(&into->id[to], &table->id[from], count * sizeof *table->id);
    memmove(&into->slot[to], &table->slot[from], count * sizeof *table->slot);
    memmove(&into->standing[to], &table->standing[from], count * sizeof *table->standing);
    memmove(&into->speed[to], &table->speed[from], count);
    memmove(&into->flags[to], &table->flags[from], count);
    memmove(&into->records[to], &table->records[from], count * sizeof(Vehicle));
}

/* The records and the columns share one allocation, the widest first, so that each is aligned. */
bool vehicles_reserve(VehicleTable *table, size_t wanted) {
    if (wanted <= table->capacity) {
        return true;
    }
    VehicleTable grown = {.count = table->count,
                          .capacity = MAX(wanted, table->capacity + table->capacity / 2)};
    grown.capacity += CACHE_LINE - grown.capacity % CACHE_LINE; /* as aligned_alloc demands */
    grown.records = grown.capacity <= SIZE_MAX / 2 / VEHICLE_BYTES
                        ? aligned_alloc(CACHE_LINE, grown.capacity * VEHICLE_BYTES)
                        : NULL;
    if (!grown.records) {
        return false;
    }
    grown.id = (int *)(grown.records + grown.capacity);
    grown.slot = grown.id + grown.capacity;
    grown.standing = grown.slot + grown.capacity;
    grown.speed = (uint8_t *)(grown.standing + grown.capacity);
    grown.flags = grown.speed + grown.capacity;
    if (table->count > 0) {
        copy(&grown, 0, table, 0, table->count);
    }
    free(table->records);
    *table = grown;
    return true;
}

bool vehicles_push(VehicleTable *table, Vehicle vehicle) {
    if (!vehicles_reserve(table, table->count + 1)) {
        return false;
    }
    vehicles_set(table, table->count++, vehicle);
    return true;
}

void vehicles_shift(VehicleTable *table, size_t to, size_t from, size_t count) {
    if (to != from) {
        copy(table, to, table, from, count);
    }
}

int vehicles_find(const VehicleTable *table, int id) {
    for (size_t i = 0; i < table->count; i++) {
        if (table->id[i] == id) {
            return (int)i;
        }
    }
    return NONE;
}

void vehicles_free(VehicleTable *table) {
    free(table->records);
    *table = (VehicleTable){0};
}
