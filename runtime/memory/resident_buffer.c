/* Stores are recorded as one dense span, and as marks where they do not join up with it. */
#include "runtime/memory/resident_stores.h"

#include <stdlib.h>
#include <string.h>

#include "runtime/memory/buffer_pool.h"
#include "runtime/memory/marks.h"
#include "runtime/memory/page_locks.h"

struct resident_buffer *resident_buffer_create(const struct bc2cl_device *device, int64_t count,
                                               int64_t element_size)
{
    struct resident_buffer *resident = malloc(sizeof *resident);
    if (resident) {
        *resident = (struct resident_buffer){
            .device = device_of(device), .count = count, .size = count * element_size};
    }
    return resident;
}

void resident_buffer_destroy(struct resident_buffer *resident)
{
    if (resident) {
        buffer_pool_return(resident->device, resident->buffer, resident->size);
        buffer_pool_return(resident->device, resident->marks, resident->count);
        free(resident);
    }
}

bool resident_buffer_has_stores(const struct resident_buffer *resident)
{
    return !span_is_empty(resident->dense) || !span_is_empty(resident->marked);
}

/* ---- What kernels have stored ---- */

static struct transfer download_of(const struct resident_buffer *resident, void *handle,
                                   struct span bytes)
{
    return (struct transfer){
        .direction = LAUNCH_DOWNLOAD,
        .array = {handle, resident->size, .element_size = resident->size / resident->count},
        .buffer = resident->buffer,
        .bytes = bytes};
}

static void fill_marks(const struct resident_buffer *resident, struct connection *connection,
                       struct span bytes, bool set)
{
    struct transfer place = download_of(resident, NULL, bytes);
    marks_fill(connection, &place, resident->marks, set);
}

/* Whether these stores are dense, and touch or overlap the dense span. */
static bool extends_dense(const struct resident_buffer *resident, struct span bytes, bool is_dense)
{
    return is_dense && span_length(span_hull(resident->dense, bytes)) <=
                           span_length(resident->dense) + span_length(bytes);
}

void resident_expect_stores(struct resident_buffer *resident, struct connection *connection,
                            struct span bytes, bool is_dense)
{
    if (resident->marks || span_is_empty(bytes) || extends_dense(resident, bytes, is_dense)) {
        return;
    }
    resident->marks = buffer_pool_take(connection, resident->count);
    fill_marks(resident, connection, (struct span){0, resident->size}, false);
    if (connection->error) {
        buffer_pool_return(resident->device, resident->marks, resident->count);
        resident->marks = NULL;
    }
}

void resident_note_stores(struct resident_buffer *resident, struct connection *connection,
                          struct span bytes, bool is_dense)
{
    bool needs_marks = !extends_dense(resident, bytes, is_dense);
    if (needs_marks && is_dense) {
        fill_marks(resident, connection, bytes, true);
    }
    struct span *stores = needs_marks ? &resident->marked : &resident->dense;
    *stores = span_hull(*stores, bytes);
}

void resident_note_pattern(struct resident_buffer *resident, struct connection *connection,
                           struct span bytes, const struct pattern *pattern)
{
    if (memcmp(pattern, &resident->marked_pattern, sizeof *pattern) != 0) {
        marks_set_pattern(connection, resident->marks, pattern);
        resident->marked_pattern = connection->error ? (struct pattern){0} : *pattern;
    }
    resident->marked = span_hull(resident->marked, bytes);
}

void resident_forget_stores(struct resident_buffer *resident)
{
    resident->marked_pattern = (struct pattern){0};
    resident->dense = (struct span){0, 0};
    if (!span_is_empty(resident->marked)) {
        /* New marks are taken and cleared when they are next needed. */
        buffer_pool_return(resident->device, resident->marks, resident->count);
        resident->marks = NULL;
        resident->marked = (struct span){0, 0};
    }
}

/* ---- Undoing stores ---- */

struct resident_backup resident_save(const struct resident_buffer *resident,
                                     struct connection *connection, struct span bytes)
{
    struct resident_backup backup = {backup_take(connection, bytes), .dense = resident->dense,
                                     .marked = resident->marked};
    backup_save(connection, &backup.elements, resident->buffer, bytes);
    if (spans_meet(resident->marked, bytes)) {
        int64_t element_size = resident->size / resident->count;
        struct span elements = {bytes.begin / element_size, bytes.end / element_size};
        backup.marks = backup_take(connection, elements);
        backup_save(connection, &backup.marks, resident->marks, elements);
    }
    return backup;
}

void resident_restore(struct resident_buffer *resident, struct connection *connection,
                      const struct resident_backup *backup)
{
    resident->marked_pattern = (struct pattern){0};
    backup_restore(connection, &backup->elements, resident->buffer);
    if (backup->marks.buffer) {
        backup_restore(connection, &backup->marks, resident->marks);
    } else if (resident->marks) {
        fill_marks(resident, connection, backup->elements.bytes, false);
    }
    if (!connection->error) {
        resident->dense = backup->dense;
        resident->marked = backup->marked;
    }
}

void resident_backup_return(const struct device *device, const struct resident_backup *backup)
{
    backup_return(device, &backup->elements);
    backup_return(device, &backup->marks);
}

/* ---- Moving ---- */

/* An array that moves only once is not worth page-locking. */
static bool offer(struct resident_buffer *resident, struct connection *connection,
                  struct transfer_array array)
{
    bool is_page_locked =
        resident->may_page_lock && resident->has_moved && page_locks_offer(connection, array);
    resident->has_moved = true;
    return is_page_locked;
}

void resident_upload(struct resident_buffer *resident, struct connection *connection,
                     struct transfer transfer)
{
    transfer.array.is_page_locked = offer(resident, connection, transfer.array);
    transfer_start(connection, QUEUE_MAIN, transfer);
}

static void download_stores(struct resident_buffer *resident, struct connection *connection,
                            void *handle, uint64_t *stored)
{
    staging_reserve(connection, resident->size);
    struct transfer transfer = download_of(resident, handle, resident->dense);
    transfer.array.is_page_locked = offer(resident, connection, transfer.array);
    marks_note_all(&transfer, stored);
    transfer_start(connection, QUEUE_MAIN, transfer);
    if (span_length(span_hull(resident->dense, resident->marked)) > span_length(resident->dense)) {
        transfer.bytes = resident->marked;
        marks_download(connection, QUEUE_MAIN, transfer, resident->marks, stored);
    }
    staging_drain(connection);
}

struct bc2cl_error *resident_buffer_fetch(struct resident_buffer *resident,
                                          const struct host_memory *host, void *handle,
                                          uint64_t *stored, launch_observer *observe)
{
    if (!resident_buffer_has_stores(resident)) {
        return NULL;
    }
    struct connection *connection = NULL;
    struct bc2cl_error *error =
        connection_take(resident->device, host, observe != NULL, &connection);
    if (error) {
        return error;
    }
    download_stores(resident, connection, handle, stored);
    event_log_report(connection, observe);
    error = connection_return(connection);
    if (!error) {
        resident_forget_stores(resident);
    }
    return error;
}
