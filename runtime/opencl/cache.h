/* Files under $XDG_CACHE_HOME/bc2cl or ~/.cache/bc2cl, each named by a hash of all it depends on.
 *
 * The cache is only ever an aid: whatever goes wrong, a load finds nothing and a store does
 * nothing. Any number of threads and processes may share it. */
#ifndef RUNTIME_OPENCL_CACHE_H
#define RUNTIME_OPENCL_CACHE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define CACHE_FOLDER "bc2cl"

/* Beyond either, the entries that have gone unused for longest are removed. */
enum { CACHE_MOST_BYTES = 256 << 20, CACHE_MOST_ENTRIES = 2048 };

struct cache_key {
    uint64_t high, low;
};

struct cache_key cache_key_of(const char *const *parts, size_t count);

/* While it is off, nothing is loaded or stored. It starts on. */
void cache_switch(bool on);
/* Whether it is on and has a folder, for a caller that must work to get what it would store. */
bool cache_is_usable(void);

/* Exactly what was stored, for the caller to free, or NULL. */
unsigned char *cache_load(struct cache_key key, size_t *size);
/* For an entry of a known size. Returns whether there is one, and otherwise changes nothing. */
bool cache_load_exactly(struct cache_key key, void *bytes, size_t size);
void cache_store(struct cache_key key, const unsigned char *bytes, size_t size)
    __attribute__((nonnull));

#endif
