/* A search for the classes of the objects that reach a value. It goes backwards to the places that
 * make them (origins.c), and forwards from a container or a lambda to the places that fill or call
 * it (destinations.c). It ignores the order of statements, and takes a field of all objects for one
 * variable. Wherever it cannot go on, it says that its answer is incomplete. */
#ifndef CODEGEN_DECLARED_SEARCH_H
#define CODEGEN_DECLARED_SEARCH_H

#include "codegen/declared/uses.h"

enum {
    SEARCH_DEPTH = 4, /* a search starts another for the receivers of a call, down to this depth */
    FIELD_DEPTH = 3,  /* and before that for a field, whose answer all later searches share */
    SEARCH_ARENAS = SEARCH_DEPTH + FIELD_DEPTH,
};

/* Why a value is followed. It has no padding, being part of a map's key. */
struct goal {
    struct method *lambda; /* forwards: the method whose calls are wanted; NULL for a container */
    uint32_t parameter;    /* of that method */
    uint16_t is_container; /* the elements of the value, or of that parameter, are wanted too */
    bool is_forward;
    bool is_element; /* forwards: out of a container, with nothing to show that it is one itself */
};

/* The call that has led into a method, or the making of a lambda that the JDK calls. */
struct frame {
    struct use call;
    const struct frame *caller;
};

/* What the way to a step has shown. It has no padding either. */
struct trail {
    struct class *cast;    /* only objects of this type get through; or NULL */
    const char *input;     /* the first class on the way whose kernels are checked; or NULL */
    uintptr_t is_doubtful; /* it goes through a field that may be another object's */
};

struct step {
    struct use use;
    const struct frame *frame; /* or NULL for any call */
    struct goal goal;
    struct trail trail; /* search_follow() fills it in */
};

struct origin {
    struct class *class;
    struct trail trail;
};

struct field_origins {
    const struct origins *origins;
    struct trail trail; /* to the field */
};

struct origins {
    VEC(struct origin) classes;       /* one may be here for several trails */
    VEC(struct field_origins) fields; /* that have further classes; these never form a circle */
    VEC(const char *) lost_in; /* the inputs of the trails on which the search has had to stop */
    /* The rest includes the fields. */
    struct class *first; /* or NULL */
    bool has_several;
    bool is_incomplete; /* objects of other classes may get there too */
};

typedef VEC(struct step) step_list;

/* Start one with its uses, its arenas, the wanted type and the steps that it may take. */
struct search {
    struct uses *uses;
    struct arena *arena; /* the scratch for this depth, which those for deeper ones follow */
    struct class *wanted;
    struct map *fields; /* the lasting answers for fields; NULL to follow them like the rest */
    uint32_t depth, field_depth;
    uint32_t steps_left; /* which the searches within it use up too */
    step_list steps;
    struct trail trail; /* of the step being taken, for those that it leads to */
    struct map seen, frames, noted;
    struct map containers;     /* the values that are followed forwards */
    step_list holders;         /* of those containers; each must turn out to be followed too */
    step_list element_holders; /* of their elements; likewise, if there is nesting */
    bool has_nesting;          /* an element is itself a container */
    struct origins found;
};

void search_follow(struct search *search, struct step step);
/* Follows an operand of the step's instruction backwards. */
void search_follow_operand(struct search *search, struct step step, uint32_t operand,
                           bool is_container);
/* Adds a class to the answer, at the end of the current trail. */
void search_note(struct search *search, struct class *class);
/* Follows a field backwards. `is_doubtful` says that the stores may be into other objects. */
void search_follow_field(struct search *search, const struct field *field, bool is_container,
                         bool is_doubtful);
/* Takes all steps, releases the scratch, and gives an answer that lives in the arena. */
struct origins search_finish(struct search *search, struct arena *arena);

/* The frame for the step's instruction; NULL if that is too deep to remember the way back. */
const struct frame *search_enter(struct search *search, struct step call);

/* The declared type of a value, or else Object. */
struct class *search_type_of(struct search *search, struct use use);

/* The type that a call declares for an operand. NULL for a receiver or a primitive. */
struct class *search_parameter_type(struct search *search, const struct ir_value *call,
                                    uint32_t operand);
/* Likewise, but NULL unless it is one of the JDK's interfaces for functions. */
struct class *search_callback_type(struct search *search, const struct ir_value *call,
                                   uint32_t operand);

/* Whether an object of this type may be of the wanted one. Most of what goes into a container, such
 * as the key of a map, is not. */
bool search_may_want(struct search *search, struct class *type);

/* Whether a class of the program's above this one cannot be read. */
bool search_lacks_supertype(struct search *search, struct class *type);

/* The origins of an operand of the step's instruction, by a search of their own. They
 * have no `fields`. */
struct origins search_operand(struct search *search, struct step step, uint32_t operand,
                              struct class *wanted);

struct targets {
    VEC(struct method *) methods; /* each has code */
    bool has_jdk;                 /* or a method of the API's, which is not read either */
    bool is_incomplete;
};

/* The methods that the step's call may run. */
struct targets search_targets(struct search *search, struct step call);

/* The calls that may run a method other than a lambda's. Makes the search incomplete if there may
 * be others. */
use_list search_callers(struct search *search, struct method *method);

void origins_take_step(struct search *search, struct step step);
void origins_follow_stores(struct search *search, const struct field *field, bool is_container);
/* Follows what a call of the JDK's may take from an operand: itself and its elements, or what it
 * returns if it is a callback. */
void origins_follow_given(struct search *search, struct step call, uint32_t operand);
void destinations_take_step(struct search *search, struct step step);

#endif
