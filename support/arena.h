/* Memory that is dropped all at once.
 *
 * Allocation never returns NULL: when memory, the arena's limit or its time runs out, control goes
 * back to the innermost arena_run(), which reports it. Code that runs under arena_run() must
 * therefore own nothing but arena memory. An arena belongs to one thread at a time. */
#ifndef SUPPORT_ARENA_H
#define SUPPORT_ARENA_H

#include <setjmp.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum arena_shortage { ARENA_NO_MEMORY, ARENA_OVER_LIMIT, ARENA_OUT_OF_TIME };

/* A zeroed arena is empty and has no limit. */
struct arena {
    struct arena_chunk *chunks;
    char *next;
    size_t available;
    size_t size;         /* bytes taken from the system */
    struct arena *owner; /* see arena_within(); the rest only counts where this is NULL */
    size_t lent;         /* the sizes of the arenas within this one */
    size_t limit;        /* the most that size and lent may reach together, or 0 */
    /* By `clock`, or 0. Work that takes long keeps allocating, so that is where it is ended. */
    int64_t deadline;
    int64_t (*clock)(void);
    uint32_t allocations;
    enum arena_shortage shortage; /* why arena_run() last failed */
    jmp_buf *exhausted;
};

/* An empty arena that shares another's limit, deadline and arena_run(), but is released on its own,
 * and before the other moves or goes. */
struct arena arena_within(struct arena *arena);

/* Calls work(context). Returns false if the arena ran short meanwhile. */
bool arena_run(struct arena *arena, void (*work)(void *context), void *context);

/* Zeroed room for count items, aligned for any scalar. Only valid under arena_run(). */
void *arena_array(struct arena *arena, size_t count, size_t item_size);
void *arena_copy(struct arena *arena, const void *bytes, size_t size);
/* A NUL-terminated copy of the first length bytes. */
char *arena_string(struct arena *arena, const char *bytes, size_t length);

/* Frees everything. The arena is empty and usable afterwards. */
void arena_release(struct arena *arena);

#define ARENA_NEW(arena, type) ((type *)arena_array(arena, 1, sizeof(type)))
#define ARENA_ARRAY(arena, type, count) ((type *)arena_array(arena, count, sizeof(type)))

#endif
