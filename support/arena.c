/* A bump allocator over chunks that grow with the arena. */
#include "support/arena.h"

#include <assert.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum { ALIGNMENT = 8, SMALLEST_CHUNK = 16 << 10, LARGEST_CHUNK = 4 << 20 };

/* AddressSanitizer only sees the ends of what calloc() gave, so there nothing shares a chunk. */
#ifdef BC2CL_SEPARATE_ALLOCATIONS
enum { SHARES_CHUNKS = false };
#else
enum { SHARES_CHUNKS = true };
#endif

struct arena_chunk {
    struct arena_chunk *next;
    _Alignas(ALIGNMENT) char bytes[];
};

bool arena_run(struct arena *arena, void (*work)(void *context), void *context)
{
    jmp_buf exhausted;
    jmp_buf *outer = arena->exhausted;
    arena->exhausted = &exhausted;
    if (setjmp(exhausted) != 0) {
        arena->exhausted = outer;
        return false;
    }
    work(context);
    arena->exhausted = outer;
    return true;
}

static _Noreturn void give_up(const struct arena *arena)
{
    assert(arena->exhausted && "allocation outside arena_run()");
    longjmp(*arena->exhausted, 1);
}

static void add_chunk(struct arena *arena, size_t needed)
{
    size_t size = arena->size / 2 + SMALLEST_CHUNK;
    if (size > LARGEST_CHUNK)
        size = LARGEST_CHUNK;
    if (size < needed || !SHARES_CHUNKS)
        size = needed;
    if (arena->limit && arena->size + size > arena->limit)
        give_up(arena);
    struct arena_chunk *chunk = calloc(1, sizeof *chunk + size);
    if (!chunk)
        give_up(arena);
    chunk->next = arena->chunks;
    arena->chunks = chunk;
    arena->next = chunk->bytes;
    arena->available = size;
    arena->size += size;
}

void *arena_array(struct arena *arena, size_t count, size_t item_size)
{
    size_t size = 0;
    if (__builtin_mul_overflow(count, item_size, &size) || size > SIZE_MAX / 4)
        give_up(arena);
    if (SHARES_CHUNKS)
        size = (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    if (size > arena->available || !arena->next)
        add_chunk(arena, size);
    void *memory = arena->next;
    arena->next += size;
    arena->available -= size;
    return memory;
}

void *arena_copy(struct arena *arena, const void *bytes, size_t size)
{
    void *copy = arena_array(arena, size, 1);
    return size ? memcpy(copy, bytes, size) : copy;
}

char *arena_string(struct arena *arena, const char *bytes, size_t length)
{
    char *copy = arena_array(arena, length + 1, 1);
    return length ? memcpy(copy, bytes, length) : copy;
}

void arena_release(struct arena *arena)
{
    while (arena->chunks) {
        struct arena_chunk *chunk = arena->chunks;
        arena->chunks = chunk->next;
        free(chunk);
    }
    *arena = (struct arena){.limit = arena->limit, .exhausted = arena->exhausted};
}
