/* NVIDIA's driver page-locks the memory under a CL_MEM_USE_HOST_PTR buffer, and from then on moves
 * anything in that range at full speed. Locking costs more than staging does, so only an array that
 * keeps coming back is registered, and the registration is kept after the pin ends. No
 * specification allows that, so it is only done on that driver.
 *
 * A stale registration is silent: once the pages under it are replaced, transfers carry the old
 * bytes. Pages are only replaced after the host's epoch has changed. So under each pin, and before
 * any transfer, a changed epoch drops every registration. */
#include "runtime/launch/registry.h"

#include <stdatomic.h>

#include "support/os/clock.h"

enum { MOST_ENTRIES = 32, SIGHTINGS_TO_REGISTER = 3, USES_TO_PAY = 4, MOST_PATIENCE = 5 };
#define SMALLEST_ARRAY (1 * MIB)
#define MOST_REGISTERED_BYTES (4096 * MIB)
#define PAGE (4 * KIB)

struct entry {
    const struct device *device;
    const char *elements;
    int64_t size;
    int64_t sightings, last_sighting, uses;
    cl_mem buffer; /* NULL until it is registered */
};

static struct {
    struct mutex mutex;
    uint64_t epoch;
    struct entry entries[MOST_ENTRIES];
    int64_t sightings;
    int patience;          /* how often SIGHTINGS_TO_REGISTER is doubled */
    _Atomic int64_t bytes; /* that are registered */
} registry = {.mutex = MUTEX_INITIALIZER};

static void drop(struct entry *entry)
{
    if (entry->buffer) {
        clReleaseMemObject(entry->buffer);
        registry.bytes -= entry->size;
    }
    *entry = (struct entry){0};
}

/* If collections keep taking registrations away before they have paid, fewer are made. */
static void adjust_patience(void)
{
    int64_t most_uses = 0;
    for (int i = 0; i < MOST_ENTRIES; i++) {
        most_uses = greatest(most_uses, registry.entries[i].uses);
    }
    if (most_uses > 0) {
        int change = most_uses < USES_TO_PAY ? 1 : -1;
        registry.patience = (int)clamp(registry.patience + change, 0, MOST_PATIENCE);
    }
}

static void drop_if_stale(const struct host_memory *host)
{
    uint64_t epoch = host->epoch(host->context);
    if (epoch == registry.epoch) {
        return;
    }
    adjust_patience();
    for (int i = 0; i < MOST_ENTRIES; i++) {
        drop(&registry.entries[i]);
    }
    registry.epoch = epoch;
}

static bool is_of(const struct entry *entry, const struct device *device, const char *elements,
                  int64_t size)
{
    return entry->device == device && entry->elements == elements && entry->size == size;
}

/* A newcomer takes the place of whatever was seen longest ago. NULL if the memory is registered
 * in some other way. */
static struct entry *find_or_add(const struct device *device, const char *elements, int64_t size)
{
    struct entry *found = NULL;
    struct entry *oldest = registry.entries;
    for (struct entry *entry = registry.entries; entry < registry.entries + MOST_ENTRIES; entry++) {
        if (is_of(entry, device, elements, size)) {
            found = entry;
        } else if (entry->buffer && entry->elements < elements + size &&
                   elements < entry->elements + entry->size) {
            return NULL;
        }
        oldest = entry->last_sighting < oldest->last_sighting ? entry : oldest;
    }
    if (!found) {
        drop(oldest);
        *oldest = (struct entry){.device = device, .elements = elements, .size = size};
    }
    return found ? found : oldest;
}

/* Returns whether the memory is registered now. */
static bool count_sighting(struct station *station, char *elements, int64_t size)
{
    struct entry *entry = find_or_add(station->device, elements, size);
    if (!entry) {
        return false;
    }
    entry->last_sighting = ++registry.sightings;
    if (++entry->sightings == SIGHTINGS_TO_REGISTER << registry.patience &&
        registry.bytes + size <= MOST_REGISTERED_BYTES) {
        int64_t start = clock_now();
        entry->buffer =
            clCreateBuffer(station->device->context, CL_MEM_READ_WRITE | CL_MEM_USE_HOST_PTR,
                           (size_t)size, elements, NULL);
        registry.bytes += entry->buffer ? size : 0;
        station->registering_time += clock_now() - start;
    }
    entry->uses += entry->buffer != NULL;
    return entry->buffer != NULL;
}

static bool enter(struct station *station)
{
    const struct host_memory *host = station->host;
    if (!station->holds_registry) {
        station->holds_registry =
            host->epoch && host->epoch(host->context) != 0 && mutex_try_lock(&registry.mutex);
    }
    return station->holds_registry;
}

/* Pins the array if that is worth while and can be done at once. Then no registration is stale. */
static char *pin(struct station *station, struct transfer_array array)
{
    const struct host_memory *host = station->host;
    if (station->error || array.size < SMALLEST_ARRAY || !enter(station) ||
        host->can_pin(host->context, array.handle) != PIN_NOW) {
        return NULL;
    }
    char *elements = host->pin(host->context, array.handle);
    drop_if_stale(host);
    return elements;
}

bool registry_offer(struct station *station, struct transfer_array array)
{
    char *elements = pin(station, array);
    if (!elements) {
        return false;
    }
    bool is_registered = count_sighting(station, elements, array.size);
    station_unpin(station, array.handle, elements);
    return is_registered;
}

char *registry_pin(struct station *station, struct transfer_array array)
{
    char *elements = pin(station, array);
    if (!elements) {
        return NULL;
    }
    for (const struct entry *entry = registry.entries; entry < registry.entries + MOST_ENTRIES;
         entry++) {
        if (entry->buffer && is_of(entry, station->device, elements, array.size)) {
            return elements;
        }
    }
    station_unpin(station, array.handle, elements);
    return NULL;
}

static void move(struct station *station, enum queue_role role, struct transfer transfer)
{
    if (!span_is_empty(transfer.bytes) &&
        station_move(station, role, transfer, transfer.array.elements + transfer.bytes.begin)) {
        station->data_changed |= transfer.direction == LAUNCH_DOWNLOAD;
    }
}

/* The bus can be a tenth slower unless a transfer starts on a page of the host's, as no Java array
 * does. */
int64_t registry_next_start(const char *elements, int64_t offset)
{
    int64_t address = (int64_t)(uintptr_t)elements + offset;
    return offset + round_up(address, PAGE) - address;
}

int64_t registry_last_start(const char *elements, int64_t offset)
{
    return registry_next_start(elements, offset - (PAGE - 1));
}

void registry_move(struct station *station, enum queue_role role, struct transfer transfer)
{
    if (span_length(transfer.bytes) >= SMALLEST_ARRAY) {
        struct transfer head = transfer;
        head.bytes.end = transfer.bytes.begin =
            registry_next_start(transfer.array.elements, head.bytes.begin);
        move(station, role, head);
    }
    move(station, role, transfer);
}

void registry_leave(struct station *station)
{
    if (station->holds_registry ||
        (registry.bytes > 0 && station->host->epoch && mutex_try_lock(&registry.mutex))) {
        drop_if_stale(station->host);
        mutex_unlock(&registry.mutex);
    }
    station->holds_registry = false;
}
