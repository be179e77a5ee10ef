/* Allocation that can fail. Blocks are counted, and spoiled when freed so that later use shows. */
#include <malloc.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>

#include "support/os/thread.h"
#include "tests/failing/layer.h"

/* The library also frees what libc allocated for it, which does not count. */
static struct mutex mutex = MUTEX_INITIALIZER;
static void *live_blocks;

static int compare(const void *left, const void *right)
{
    return ((uintptr_t)left > (uintptr_t)right) - ((uintptr_t)left < (uintptr_t)right);
}

static void *remember(void *block)
{
    mutex_lock(&mutex);
    if (block && tsearch(block, &live_blocks, compare)) {
        layer_count(COUNT_BLOCKS, 1);
    }
    mutex_unlock(&mutex);
    return block;
}

static void forget(void *block)
{
    mutex_lock(&mutex);
    if (tdelete(block, &live_blocks, compare)) {
        layer_count(COUNT_BLOCKS, -1);
    }
    mutex_unlock(&mutex);
}

static bool fails(const char *function)
{
    return layer_verdict(VICTIM_ALLOCATION, function) != 0;
}

WRAP(void *, malloc, (size_t size))
{
    return fails("malloc") ? NULL : remember(real_malloc(size));
}

WRAP(void *, calloc, (size_t count, size_t size))
{
    return fails("calloc") ? NULL : remember(real_calloc(count, size));
}

WRAP(char *, strdup, (const char *text))
{
    return fails("strdup") ? NULL : remember(real_strdup(text));
}

WRAP(void *, realloc, (void *block, size_t size))
{
    if (fails("realloc")) {
        return NULL;
    }
    forget(block);
    return remember(real_realloc(block, size));
}

WRAP(void, free, (void *block))
{
    if (block) {
        forget(block);
        memset(block, 0xA5, malloc_usable_size(block));
        real_free(block);
    }
}

WRAP(bool, thread_start,
     (struct thread * thread, const char *name, void *(*run)(void *), void *context))
{
    return !fails("thread_start") && real_thread_start(thread, name, run, context);
}
