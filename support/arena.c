/* A bump allocator over chunks that grow with the arena. */
#include "support/arena.h"

#include <assert.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum { ALIGNMENT = 8, SMALLEST_CHUNK = 16 << 10, LARGEST_CHUNK = 4 << 20 };

/* Reading the clock is a system call, so only one allocation in this many does. */
enum { CLOCK_INTERVAL = 1024 };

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

static struct arena *owner_of(struct arena *arena)
{
    return arena->owner ? arena->owner : arena;
}

struct arena arena_within(struct arena *arena)
{
    return (struct arena){.owner = owner_of(arena)};
}

bool arena_run(struct arena *arena, void (*work)(void *context), void *context)
{
    struct arena *volatile owner = owner_of(arena);
    jmp_buf exhausted;
    jmp_buf *outer = owner->exhausted;
    owner->exhausted = &exhausted;
    if (setjmp(exhausted) != 0) {
        owner->exhausted = outer;
        return false;
    }
    work(context);
    owner->exhausted = outer;
    return true;
}

static _Noreturn void give_up(struct arena *owner, enum arena_shortage shortage)
{
    assert(owner->exhausted && "allocation outside arena_run()");
    owner->shortage = shortage;
    longjmp(*owner->exhausted, 1);
}

static void add_chunk(struct arena *arena, size_t needed)
{
    struct arena *owner = owner_of(arena);
    size_t size = arena->size / 2 + SMALLEST_CHUNK;
    if (size > LARGEST_CHUNK)
        size = LARGEST_CHUNK;
    if (size < needed || !SHARES_CHUNKS)
        size = needed;
    if (owner->limit && owner->size + owner->lent + size > owner->limit)
        give_up(owner, ARENA_OVER_LIMIT);
    struct arena_chunk *chunk = calloc(1, sizeof *chunk + size);
    if (!chunk)
        give_up(owner, ARENA_NO_MEMORY);
    chunk->next = arena->chunks;
    arena->chunks = chunk;
    arena->next = chunk->bytes;
    arena->available = size;
    arena->size += size;
    if (arena->owner)
        owner->lent += size;
}

void *arena_array(struct arena *arena, size_t count, size_t item_size)
{
    struct arena *owner = owner_of(arena);
    if (++owner->allocations % CLOCK_INTERVAL == 0 && owner->deadline &&
        owner->clock() > owner->deadline)
        give_up(owner, ARENA_OUT_OF_TIME);
    size_t size = 0;
    if (__builtin_mul_overflow(count, item_size, &size) || size > SIZE_MAX / 4)
        give_up(owner, ARENA_OVER_LIMIT);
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
    if (arena->owner)
        arena->owner->lent -= arena->size;
    arena->next = NULL;
    arena->available = arena->size = 0;
}
