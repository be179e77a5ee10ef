/* Changes to a class file that mostly leave it well formed, so that they reach past the parser. */
#ifndef TESTS_FUZZ_MUTATE_H
#define TESTS_FUZZ_MUTATE_H

#include "support/text.h"

/* Changes the file in place, under arena_run(). One that does not parse has its bytes changed. */
void mutate_class(struct text *file, unsigned *seed);

#endif
