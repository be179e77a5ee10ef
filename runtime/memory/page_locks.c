/* NVIDIA's driver page-locks the memory under a CL_MEM_USE_HOST_PTR buffer, and from then on moves
 * anything in that range at full speed. Locking costs more than staging does, so only an array that
 * is offered repeatedly is locked, and the lock is kept after the pin ends. No specification allows
 * that, so it is only done on that driver.
 *
 * A stale lock gives no error: once the pages under it are replaced, transfers carry the old bytes,
 * and those of any other library in the process would too. So all locks are dropped before a
 * garbage collection, except that one whose array is pinned lasts until that pin ends. */
#include "runtime/memory/page_locks.h"

#include "support/os/clock.h"

enum { MOST_ENTRIES = 32, OFFERS_TO_LOCK = 3, USES_TO_PAY = 4, MOST_BACKOFF = 5 };
#define SMALLEST_ARRAY (1 * MIB)
#define MOST_LOCKED_BYTES (4096 * MIB)
#define PAGE (4 * KIB)

struct entry {
    const struct device *device;
    const char *elements;
    int64_t size;
    int64_t offers, last_offer, uses;
    buffer_handle buffer; /* NULL until it is locked */
    int pins;             /* under which the bus is using it */
    bool is_stale;        /* it is dropped when those have ended */
};

static struct {
    struct mutex mutex;
    struct entry entries[MOST_ENTRIES];
    int64_t offers;
    int backoff;   /* how often OFFERS_TO_LOCK is doubled */
    int64_t bytes; /* that are locked */
} locks = {.mutex = MUTEX_INITIALIZER};

#define ENTRY_EACH(entry) \
    for (struct entry * (entry) = locks.entries; (entry) < locks.entries + MOST_ENTRIES; (entry)++)

static void drop(struct entry *entry)
{
    if (entry->buffer) {
        opencl_release_buffer(entry->buffer);
        locks.bytes -= entry->size;
    }
    *entry = (struct entry){0};
}

/* If collections keep taking locks away before they have saved what they cost, fewer are made. */
static void adjust_backoff(void)
{
    int64_t most_uses = 0;
    ENTRY_EACH (entry) {
        most_uses = greatest(most_uses, entry->is_stale ? 0 : entry->uses);
    }
    if (most_uses > 0) {
        int change = most_uses < USES_TO_PAY ? 1 : -1;
        locks.backoff = (int)clamp(locks.backoff + change, 0, MOST_BACKOFF);
    }
}

void page_locks_drop_all(void)
{
    mutex_lock(&locks.mutex);
    adjust_backoff();
    ENTRY_EACH (entry) {
        entry->is_stale = true;
        if (entry->pins == 0) {
            drop(entry);
        }
    }
    mutex_unlock(&locks.mutex);
}

static struct entry *find(const struct device *device, const char *elements, int64_t size)
{
    ENTRY_EACH (entry) {
        if (entry->device == device && entry->elements == elements && entry->size == size) {
            return entry;
        }
    }
    return NULL;
}

/* The new entry replaces the one that was offered longest ago. NULL if all are in use. */
static struct entry *add(const struct device *device, const char *elements, int64_t size)
{
    struct entry *oldest = NULL;
    ENTRY_EACH (entry) {
        if (entry->pins == 0 && (!oldest || entry->last_offer < oldest->last_offer)) {
            oldest = entry;
        }
    }
    if (oldest) {
        drop(oldest);
        *oldest = (struct entry){.device = device, .elements = elements, .size = size};
    }
    return oldest;
}

static bool overlaps_a_lock(const struct entry *wanted)
{
    ENTRY_EACH (entry) {
        if (entry->buffer && entry->elements < wanted->elements + wanted->size &&
            wanted->elements < entry->elements + entry->size) {
            return true;
        }
    }
    return false;
}

/* Returns whether the memory is locked. */
static bool count_offer(struct connection *connection, char *elements, int64_t size)
{
    struct entry *entry = find(connection->device, elements, size);
    entry = entry ? entry : add(connection->device, elements, size);
    if (!entry || entry->is_stale) {
        return false;
    }
    entry->last_offer = ++locks.offers;
    if (++entry->offers == OFFERS_TO_LOCK << locks.backoff &&
        locks.bytes + size <= MOST_LOCKED_BYTES && !overlaps_a_lock(entry)) {
        int64_t start = clock_now();
        bc2cl_error_destroy(
            opencl_wrap_memory(connection->device, elements, size, false, &entry->buffer));
        locks.bytes += entry->buffer ? size : 0;
        connection->page_locking_time += clock_now() - start;
    }
    entry->uses += entry->buffer != NULL;
    return entry->buffer != NULL;
}

/* NULL unless the array is large enough to be worth locking, and can be pinned at once. */
static char *pin(const struct connection *connection, struct transfer_array array)
{
    const struct host_memory *host = connection->host;
    if (connection->error || array.size < SMALLEST_ARRAY ||
        host->can_pin(host->context, array.handle) != PIN_NOW) {
        return NULL;
    }
    return host->pin(host->context, array.handle);
}

bool page_locks_offer(struct connection *connection, struct transfer_array array)
{
    char *elements = pin(connection, array);
    if (!elements) {
        return false;
    }
    mutex_lock(&locks.mutex);
    bool is_page_locked = count_offer(connection, elements, array.size);
    mutex_unlock(&locks.mutex);
    connection_unpin(connection, array.handle, elements);
    return is_page_locked;
}

char *page_locks_pin(struct connection *connection, struct transfer_array array)
{
    char *elements = pin(connection, array);
    if (!elements) {
        return NULL;
    }
    mutex_lock(&locks.mutex);
    struct entry *entry = find(connection->device, elements, array.size);
    bool is_page_locked = entry && entry->buffer && !entry->is_stale;
    if (is_page_locked) {
        entry->pins++;
    }
    mutex_unlock(&locks.mutex);
    if (!is_page_locked) {
        connection_unpin(connection, array.handle, elements);
    }
    return is_page_locked ? elements : NULL;
}

void page_locks_unpin(struct connection *connection, struct transfer_array array)
{
    mutex_lock(&locks.mutex);
    struct entry *entry = find(connection->device, array.elements, array.size);
    if (--entry->pins == 0 && entry->is_stale) {
        drop(entry);
    }
    mutex_unlock(&locks.mutex);
    connection_unpin(connection, array.handle, array.elements);
}

static void move(struct connection *connection, enum queue_role role, struct transfer transfer)
{
    if (!span_is_empty(transfer.bytes) &&
        connection_move(connection, role, transfer,
                        transfer.array.elements + transfer.bytes.begin)) {
        connection->data_changed |= transfer.direction == LAUNCH_DOWNLOAD;
    }
}

/* The bus can be a tenth slower unless a transfer starts on a page of the host's, as no Java array
 * does. */
int64_t page_locks_next_start(const char *elements, int64_t offset)
{
    int64_t address = (int64_t)(uintptr_t)elements + offset;
    return offset + round_up(address, PAGE) - address;
}

int64_t page_locks_last_start(const char *elements, int64_t offset)
{
    return page_locks_next_start(elements, offset - (PAGE - 1));
}

void page_locks_move(struct connection *connection, enum queue_role role, struct transfer transfer)
{
    if (span_length(transfer.bytes) >= SMALLEST_ARRAY) {
        struct transfer head = transfer;
        head.bytes.end = transfer.bytes.begin =
            page_locks_next_start(transfer.array.elements, head.bytes.begin);
        move(connection, role, head);
    }
    move(connection, role, transfer);
}
