#include "world/traffic/vehicle_table.h"

#include <string.h>

/* All columns share one allocation, the widest first, so that each is aligned. */
enum { BYTES_IN_COLUMNS = 3 * sizeof(int) + 2 };

void vehicles_set(VehicleTable *table, size_t index, Vehicle vehicle) {
    table->records[index] = vehicle;
    table->id[index] = vehicle.id;
    vehicles_close(table, &table->records[index]);
}

static void move_columns(const VehicleTable *into, size_t to, const VehicleTable *table,
                         size_t from, size_t count) {
    memmove(&into->id[to], &table->id[from], count * sizeof *table->id);
    memmove(&into->slot[to], &table->slot[from], count * sizeof *table->slot);
    memmove(&into->standing[to], &table->standing[from], count * sizeof *table->standing);
    memmove(&into->speed[to], &table->speed[from], count);
    memmove(&into->flags[to], &table->flags[from], count);
}

bool vehicles_reserve(VehicleTable *table, size_t wanted) {
    if (wanted <= table->capacity) {
        return true;
    }
    VehicleTable grown = *table;
    if (!array_reserve(&table->records, &grown.capacity, wanted, sizeof(Vehicle))) {
        return false;
    }
    grown.id = calloc(grown.capacity, BYTES_IN_COLUMNS);
    if (!grown.id) {
        return false;
    }
    grown.slot = grown.id + grown.capacity;
    grown.standing = grown.slot + grown.capacity;
    grown.speed = (uint8_t *)(grown.standing + grown.capacity);
    grown.flags = grown.speed + grown.capacity;
    grown.records = table->records;
    if (table->count > 0) {
        move_columns(&grown, 0, table, 0, table->count);
    }
    free(table->id);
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
        move_columns(table, to, table, from, count);
        memmove(&table->records[to], &table->records[from], count * sizeof(Vehicle));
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
    free(table->id);
    free(table->records);
    *table = (VehicleTable){0};
}
