/* A list of vehicles, stored for speed. Most cars only roll along in a frame, and the few fields
 * that this takes lie in a column each, where cruise.c works on many cars at once. All other code
 * sees whole vehicles: it gets a copy, or it opens one in place and closes it after a change. */
#ifndef WORLD_TRAFFIC_VEHICLE_TABLE_H
#define WORLD_TRAFFIC_VEHICLE_TABLE_H

#include "world/traffic/vehicle.h"

enum {
    VEHICLE_BRAKING = 1,
    VEHICLE_BUSY = 2,    /* see vehicle_is_busy */
    VEHICLE_CRUISED = 4, /* since it was last closed, so it has forgotten its `fork` */
};

/* A zeroed one is empty; its owner calls vehicles_free. A column may be read at any time. */
typedef struct VehicleTable {
    size_t count, capacity;
    int *id, *slot, *standing;
    uint8_t *speed, *flags;
    /* Their `slot`, `standing`, `speed`, `braking` and `fork` are stale unless they are open. */
    Vehicle *records;
} VehicleTable;

enum { VEHICLE_BYTES = sizeof(Vehicle) + 3 * sizeof(int) + 2 }; /* with its columns */

static inline void vehicles_read_columns(const VehicleTable *table, size_t index, Vehicle *into) {
    uint8_t flags = table->flags[index];
    into->slot = table->slot[index];
    into->standing = table->standing[index];
    into->fork |= NONE * ((flags & VEHICLE_CRUISED) != 0); /* NONE has all bits; no branch */
    into->speed = table->speed[index];
    into->braking = flags & VEHICLE_BRAKING;
}

static inline Vehicle vehicles_get(const VehicleTable *table, size_t index) {
    Vehicle vehicle = table->records[index];
    vehicles_read_columns(table, index, &vehicle);
    return vehicle;
}

/* The pointer is good until the table grows or shrinks, or the vehicles move. */
static inline Vehicle *vehicles_open(VehicleTable *table, size_t index) {
    vehicles_read_columns(table, index, &table->records[index]);
    return &table->records[index];
}

static inline size_t vehicles_index(const VehicleTable *table, const Vehicle *open) {
    return (size_t)(open - table->records);
}

/* Makes the changes to an open vehicle count. One that was only read need not be closed. */
static inline void vehicles_close(VehicleTable *table, const Vehicle *open) {
    size_t index = vehicles_index(table, open);
    uint8_t *speeds = table->speed;
    uint8_t *flags = table->flags;
    int changed = open->braking * VEHICLE_BRAKING | vehicle_is_busy(open) * VEHICLE_BUSY;
    table->slot[index] = open->slot;
    table->standing[index] = open->standing;
    speeds[index] = open->speed;
    flags[index] = (uint8_t)changed;
}

/* `index` is below the capacity. */
void vehicles_set(VehicleTable *table, size_t index, Vehicle vehicle);

/* Both are false when memory runs out, and then leave the vehicles as they were. */
bool vehicles_reserve(VehicleTable *table, size_t wanted);
bool vehicles_push(VehicleTable *table, Vehicle vehicle);

/* Like memmove. It leaves `count` to the caller. */
void vehicles_shift(VehicleTable *table, size_t to, size_t from, size_t count);

/* The index of the one with this id, or NONE. */
int vehicles_find(const VehicleTable *table, int id);

void vehicles_free(VehicleTable *table);

#endif
