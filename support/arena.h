/* Memory that is dropped all at once.
 *
 * Allocation never returns NULL: when memory or the arena's limit runs out, control goes back to
 * the innermost arena_run(), which reports it. Code that runs under arena_run() must therefore own
 * nothing but arena memory. An arena belongs to one thread at a time. */
#ifndef SUPPORT_ARENA_H
#define SUPPORT_ARENA_H

#include <setjmp.h>
#include <stdbool.h>
#include <stddef.h>

/* A zeroed arena is empty and has no limit. */
struct arena {
    struct arena_chunk *chunks;
    char *next;
    size_t available;
    size_t size;  /* bytes taken from the system */
    size_t limit; /* the most that size may reach, or 0 */
    jmp_buf *exhausted;
};

/* Calls work(context). Returns false if the arena ran out of memory meanwhile. */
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
