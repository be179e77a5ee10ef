/* What the static initialisers that one use of a class runs may do to the rest of the program. */
#ifndef CODEGEN_INITIALISERS_EFFECTS_H
#define CODEGEN_INITIALISERS_EFFECTS_H

#include "codegen/classes/classes.h"

/* Some fields of any objects, and the elements of any arrays of some types. */
struct locations {
    VEC(const struct field *) fields;
    uint32_t element_types; /* a bit for each descriptor letter */
    bool everything;
};

/* The locations that can change, and that some code reads or writes. */
struct footprint {
    struct locations reads, writes;
};

/* Does nothing unless the instruction is an access to a field or an element. */
void footprint_add(struct arena *arena, struct footprint *footprint, const struct ir_value *access);
/* Whether the order of the two may show. */
bool footprints_conflict(const struct footprint *left, const struct footprint *right);

struct effects {
    struct footprint footprint; /* leaves out what the initialisers make for themselves */
    /* Why the time at which they run may show, such as "assigns Log.lines"; or NULL. */
    const char *reason;
    /* Final static arrays of other classes, which they only read. These give no reason. */
    VEC(const struct field *) tables;
};

/* The result lives in the arena. */
const struct effects *initialiser_effects(struct arena *arena, struct loader *loader,
                                          struct class *class);

#endif
