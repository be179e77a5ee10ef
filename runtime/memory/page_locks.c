/* NVIDIA's driver page-locks the memory under a CL_MEM_USE_HOST_PTR buffer, and from then on moves
 * anything in that range at full speed. Locking costs more than staging does, so only an array that
 * keeps coming back is registered, and the registration is kept after the pin ends. No
 * specification allows that, so it is only done on that driver.
 *
 * A stale registration is silent: once the pages under it are replaced, transfers carry the old
 * bytes, and those of any other library in the process would too. So all are dropped before a
 * collection, except that one whose array is pinned lasts until that pin ends. */
#include "runtime/memory/page_locks.h"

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
    int pins;      /* under which the bus is using it */
    bool is_stale; /* it must go when those have ended */
};

static struct {
    struct mutex mutex;
    struct entry entries[MOST_ENTRIES];
    int64_t sightings;
    int patience;  /* how often SIGHTINGS_TO_REGISTER is doubled */
    int64_t bytes; /* that are registered */
} registry = {.mutex = MUTEX_INITIALIZER};

#define ENTRY_EACH(entry)                                                                      \
    for (struct entry * (entry) = registry.entries; (entry) < registry.entries + MOST_ENTRIES; \
         (entry)++)

static void drop(struct entry *entry)
{
    if (entry->buffer) {
        opencl.clReleaseMemObject(entry->buffer);
        registry.bytes -= entry->size;
    }
    *entry = (struct entry){0};
}

/* If collections keep taking registrations away before they have paid, fewer are made. */
static void adjust_patience(void)
{
    int64_t most_uses = 0;
    ENTRY_EACH(entry)
    {
        most_uses = greatest(most_uses, entry->is_stale ? 0 : entry->uses);
    }
    if (most_uses > 0) {
        int change = most_uses < USES_TO_PAY ? 1 : -1;
        registry.patience = (int)clamp(registry.patience + change, 0, MOST_PATIENCE);
    }
}

void page_locks_drop_all(void)
{
    mutex_lock(&registry.mutex);
    adjust_patience();
    ENTRY_EACH(entry)
    {
        entry->is_stale = true;
        if (entry->pins == 0) {
            drop(entry);
        }
    }
    mutex_unlock(&registry.mutex);
}

/* Or NULL. */
static struct entry *find(const struct device *device, const char *elements, int64_t size)
{
    ENTRY_EACH(entry)
    {
        if (entry->device == device && entry->elements == elements && entry->size == size) {
            return entry;
        }
    }
    return NULL;
}

/* It takes the place of whatever was seen longest ago. NULL if all are in use. */
static struct entry *add(const struct device *device, const char *elements, int64_t size)
{
    struct entry *oldest = NULL;
    ENTRY_EACH(entry)
    {
        if (entry->pins == 0 && (!oldest || entry->last_sighting < oldest->last_sighting)) {
            oldest = entry;
        }
    }
    if (oldest) {
        drop(oldest);
        *oldest = (struct entry){.device = device, .elements = elements, .size = size};
    }
    return oldest;
}

static bool overlaps_a_registration(const struct entry *wanted)
{
    ENTRY_EACH(entry)
    {
        if (entry->buffer && entry->elements < wanted->elements + wanted->size &&
            wanted->elements < entry->elements + entry->size) {
            return true;
        }
    }
    return false;
}

/* Returns whether the memory is registered now. */
static bool count_sighting(struct station *station, char *elements, int64_t size)
{
    struct entry *entry = find(station->device, elements, size);
    entry = entry ? entry : add(station->device, elements, size);
    if (!entry || entry->is_stale) {
        return false;
    }
    entry->last_sighting = ++registry.sightings;
    if (++entry->sightings == SIGHTINGS_TO_REGISTER << registry.patience &&
        registry.bytes + size <= MOST_REGISTERED_BYTES && !overlaps_a_registration(entry)) {
        int64_t start = clock_now();
        entry->buffer =
            opencl.clCreateBuffer(station->device->context, CL_MEM_READ_WRITE | CL_MEM_USE_HOST_PTR,
                                  (size_t)size, elements, NULL);
        registry.bytes += entry->buffer ? size : 0;
        station->registering_time += clock_now() - start;
    }
    entry->uses += entry->buffer != NULL;
    return entry->buffer != NULL;
}

/* NULL unless that is worth while, and can be done at once. */
static char *pin(const struct station *station, struct transfer_array array)
{
    const struct host_memory *host = station->host;
    if (station->error || array.size < SMALLEST_ARRAY ||
        host->can_pin(host->context, array.handle) != PIN_NOW) {
        return NULL;
    }
    return host->pin(host->context, array.handle);
}

bool registry_offer(struct station *station, struct transfer_array array)
{
    char *elements = pin(station, array);
    if (!elements) {
        return false;
    }
    mutex_lock(&registry.mutex);
    bool is_registered = count_sighting(station, elements, array.size);
    mutex_unlock(&registry.mutex);
    station_unpin(station, array.handle, elements);
    return is_registered;
}

char *registry_pin(struct station *station, struct transfer_array array)
{
    char *elements = pin(station, array);
    if (!elements) {
        return NULL;
    }
    mutex_lock(&registry.mutex);
    struct entry *entry = find(station->device, elements, array.size);
    bool is_registered = entry && entry->buffer && !entry->is_stale;
    if (is_registered) {
        entry->pins++;
    }
    mutex_unlock(&registry.mutex);
    if (!is_registered) {
        station_unpin(station, array.handle, elements);
    }
    return is_registered ? elements : NULL;
}

void registry_unpin(struct station *station, struct transfer_array array)
{
    mutex_lock(&registry.mutex);
    struct entry *entry = find(station->device, array.elements, array.size);
    if (--entry->pins == 0 && entry->is_stale) {
        drop(entry);
    }
    mutex_unlock(&registry.mutex);
    station_unpin(station, array.handle, array.elements);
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
