/* Which classes a variable of some declared type is taken to hold. */
#ifndef CODEGEN_DECLARED_CANDIDATES_H
#define CODEGEN_DECLARED_CANDIDATES_H

#include "codegen/declared/catalog.h"
#include "codegen/translator.h"

/* Start one with its catalog. */
struct candidates {
    struct catalog *catalog;
    class_list tested; /* by a cast or an instanceof */
    uint32_t searched; /* how many of the catalog's used classes have been searched for those */
    struct map known;  /* from a declared type's id to its guess, while no more are used */
};

/* With more than this, a guess says nothing about the kernel, and brings in a whole library. */
enum { MOST_CANDIDATES = 64 };

/* The classes that can have instances; none if none is known, or too many are. */
class_list candidates_of(struct candidates *candidates, struct listed_class *declared);

/* Whether a variable of this type can hold no other classes than its candidates. */
bool candidates_are_certain(struct candidates *candidates, struct listed_class *declared);

/* Whether an object of another class than the guess might not have the problem. */
bool candidates_may_cause(struct candidates *candidates, struct listed_class *guess,
                          const struct problem *problem);

/* Finds a place where the classes in use read the field. */
bool candidates_find_reader(struct candidates *candidates, const struct field_key *field,
                            struct source_position *position);

#endif
