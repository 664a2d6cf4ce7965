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
    size_t capacity = MAX(wanted, table->capacity + table->capacity / 2);
    capacity += CACHE_LINE - capacity % CACHE_LINE; /* as aligned_alloc demands */
    Vehicle *records = capacity <= SIZE_MAX / 2 / VEHICLE_BYTES
                           ? aligned_alloc(CACHE_LINE, capacity * VEHICLE_BYTES)
                           : NULL;
    if (!records) {
        return false;
    }
    VehicleTable old = *table;
    table->capacity = capacity;
    table->records = records;
    table->id = (int *)(records + capacity);
    table->slot = table->id + capacity;
    table->standing = table->slot + capacity;
    table->speed = (uint8_t *)(table->standing + capacity);
    table->flags = table->speed + capacity;
    if (old.count > 0) {
        copy(table, 0, &old, 0, old.count);
    }
    free(old.records);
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
