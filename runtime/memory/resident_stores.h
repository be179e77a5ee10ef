/* The inside of a resident buffer, and how a launch records its stores there. */
#ifndef RUNTIME_MEMORY_RESIDENT_STORES_H
#define RUNTIME_MEMORY_RESIDENT_STORES_H

#include "runtime/memory/backup.h"
#include "runtime/memory/resident_buffer.h"

struct resident_buffer {
    struct device *device;
    buffer_handle buffer; /* NULL until the first launch */
    int64_t count, size;  /* in elements and in bytes */
    /* What kernels have stored since the last upload or fetch, in bytes: all of `dense`, and those
     * elements of `marked` that have a mark. No other element has one. */
    struct span dense, marked;
    buffer_handle marks;           /* NULL until it is needed */
    struct pattern marked_pattern; /* the last one, whose marks need not be set again */
    bool may_page_lock;            /* see page_locks.h */
    bool has_moved;
};

/* Uploads the whole array, on the main queue. */
void resident_upload(struct resident_buffer *resident, struct connection *connection,
                     struct transfer transfer);
/* For stores that have been fetched, or are about to be replaced. No command may be using the
 * marks. */
void resident_forget_stores(struct resident_buffer *resident);

/* These come before and after a kernel is queued that may store these bytes. Unless it stores all
 * of them, it must be given the resident's marks. */
void resident_expect_stores(struct resident_buffer *resident, struct connection *connection,
                            struct span bytes, bool is_dense);
void resident_note_stores(struct resident_buffer *resident, struct connection *connection,
                          struct span bytes, bool is_dense);
/* In place of the second, for a kernel that stores just these elements, and sets no marks. */
void resident_note_pattern(struct resident_buffer *resident, struct connection *connection,
                           struct span bytes, const struct pattern *pattern);

/* What a resident buffer held in some bytes, and had recorded, before a kernel stored there. A
 * zeroed one is empty. */
struct resident_backup {
    struct backup elements, marks; /* the second is empty if none of them had a mark */
    struct span dense, marked;
};

/* These two queue their commands on the main queue. */
struct resident_backup resident_save(const struct resident_buffer *resident,
                                     struct connection *connection, struct span bytes);
void resident_restore(struct resident_buffer *resident, struct connection *connection,
                      const struct resident_backup *backup);
/* No command may be using the backup. */
void resident_backup_return(const struct device *device, const struct resident_backup *backup);

#endif
