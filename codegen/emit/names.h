/* Turns hints, which may be any bytes, into identifiers that are distinct and that mean nothing to
 * any OpenCL compiler. */
#ifndef CODEGEN_EMIT_NAMES_H
#define CODEGEN_EMIT_NAMES_H

#include "support/map.h"
#include "support/vec.h"

/* Start one as `{.arena = arena, .outer = outer}`. */
struct names {
    struct arena *arena;
    const struct names *outer; /* whose names are avoided too, or NULL */
    struct map entries;
    VEC(struct name_entry *) taken;
};

/* Keeps an identifier from being given out. */
void names_reserve(struct names *names, const char *identifier);

/* A new identifier that resembles the hint, which may be NULL. */
const char *names_take(struct names *names, const char *hint);

/* Frees the names taken since `taken.count` had this value. */
void names_release(struct names *names, uint32_t count);

/* Whether OpenCL C or one of its compilers may give the identifier a meaning. */
bool names_is_reserved(const char *identifier);

#endif
