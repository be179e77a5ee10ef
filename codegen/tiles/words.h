/* Reading bytes and shorts a word at a time, in a loop whose iterations may run in any order. A
 * GPU's load costs about the same for either, so a row of bytes is otherwise read at half speed. */
#ifndef CODEGEN_TILES_WORDS_H
#define CODEGEN_TILES_WORDS_H

#include "codegen/tiles/sharing.h"

struct words {
    ir_values loads; /* those that take the next element in every iteration */
    uint32_t run;    /* how many neighbouring iterations a thread needs to use whole words */
};

/* No loads, unless those are all of the loop's accesses that neighbouring threads make together:
 * once each thread has a run, any others would be spread out. */
struct words words_find(struct arena *arena, const struct split *split);

/* Whether each load starts at a word in the first iteration, which must be one that runs. */
struct ir_value *words_are_aligned(const struct words *words, struct ahead first);

/* Gives the slots, which are whole runs that start at words, the values of the loads. */
void words_load(const struct words *words, slots all);

#endif
