/* Finds the set of every reference, and with it every method that the kernel can run.
 *
 * A method is analysed once for each combination of argument sets, and each such instance later
 * becomes a function. So a helper that is handed a local array and a global one is compiled twice,
 * and one that takes only numbers, once. */
#ifndef CODEGEN_OBJECTS_ANALYSIS_H
#define CODEGEN_OBJECTS_ANALYSIS_H

#include "codegen/diagnostics/problems.h"
#include "codegen/lift/lift.h"
#include "codegen/objects/heap.h"
#include "codegen/types/exit.h"

/* What a call runs when its receiver, if it has one, is in the set. */
struct target {
    struct instance *instance;
    const struct set *receivers;
};
typedef VEC(struct target) targets;

/* Where an instance leaves the device. */
struct exit {
    const struct refusal *refusal; /* NULL if there is no exit */
    enum exit_kind kind;
    /* If it exits for only some of the objects in its first operand: those. Otherwise NULL,
     * and the rest of the block never runs. */
    const struct set *receivers;
};

struct instance {
    uint32_t number;
    struct method *method;
    const struct ir_function *function;
    /* For code that has no source: the user's line that it works for. */
    const struct source_position *origin;
    struct place called_from; /* first; none for the entry method */
    const struct set **sets;  /* by value id; see instance_set() */
    targets *targets;         /* by value id */
    bool *reached;            /* by block id */
    bool *passed;             /* by value id: control goes on beyond the instruction */
    struct exit *exits;       /* by value id */
    const struct set *result;
    VEC(struct instance *) callers;
    bool waiting, running;
    bool is_guarded; /* a caller has a handler round the call that leads here */

    const struct set *recycles; /* the regions with reused slots that it or a callee allocates */
    ir_values *live;            /* by value id: references live across calls and allocations */
    struct ir_function *lowered;
};

/* Where exits may be. What would be one anywhere else is a problem. */
enum exit_policy {
    EXITS_ANYWHERE,
    EXITS_AT_THROWS, /* for listing a kernel's problems, without those of building messages */
    EXITS_FOR_ROOM,  /* only those after which a work-item can run again on the device */
};

struct analysis {
    struct arena *arena;
    struct heap *heap;
    struct problems problems;
    struct instance *entry;
    VEC(struct instance *) instances, waiting;
    struct map families;
    uint32_t depth;
    size_t size;                               /* of all instances, in values */
    uint8_t narrow_dimensions, fitting_ranges; /* see codegen/translator.h */
    bool catches;
    bool throws_outside_jdk; /* an exception that nothing catches */
    bool allows_exits;       /* otherwise what would be an exit is a problem */
    bool exits_at_throws;    /* even then */
    /* By instruction, the refusals of those that are exits in every instance. It outlasts the
     * analysis that finds one too late. */
    struct map *late_exits;
    /* A class turned out to need slots, or an instruction to be an exit, so it must start again. */
    bool outdated;
};

/* With this many problems the analysis stops: nobody would read more. */
enum { MOST_PROBLEMS = 50 };

/* Afterwards either the heap wants fields, or there are problems, or the result can be lowered.
 * The arena is emptied first, and must be one within the loader's. */
struct analysis *analyse_kernel(struct arena *arena, struct loader *loader,
                                const struct shape *shape, struct method *entry,
                                uint8_t narrow_dimensions, enum exit_policy policy);

const struct set *instance_set(const struct analysis *analysis, const struct instance *instance,
                               const struct ir_value *value);
bool instance_takes_edge(const struct analysis *analysis, const struct instance *instance,
                         const struct ir_block *from, const struct ir_block *to);
const struct source_position *place_position(struct place place);
call_chain place_chain(const struct analysis *analysis, struct place place);
/* Whether the kernel can get to the instruction, and beyond it. */
bool instance_runs(const struct instance *instance, const struct ir_value *value);
/* No work-item can run on a device, because of what is at this place. */
void analysis_refuse(struct analysis *analysis, struct place place, const struct refusal *refusal);

/* ---- Between the files of the analysis ---- */

/* instances.c */
void analysis_wake(struct analysis *analysis, struct instance *instance);
const struct set *analyse_call(struct analysis *analysis, struct place call);

/* exits.c */
/* A work-item that gets to this place must go on in the JVM. */
void analysis_exit(struct analysis *analysis, struct place place, const struct refusal *refusal);
/* Likewise, if the first operand is in the set. For a call that is the receiver. */
void analysis_exit_for(struct analysis *analysis, struct place call, const struct refusal *refusal,
                       const struct set *receivers);
bool exits_for(struct place place, const struct region *receiver);
/* Whether the instruction is an exit before anything is known of its operands. */
bool is_known_exit(struct analysis *analysis, struct place place);
/* Whether the instruction's exit ends its block. */
bool exit_is_certain(struct place place);
/* Once the sets are complete: whether the only way to the kernel's end leads through the JVM. */
bool every_item_exits(const struct analysis *analysis);
/* Likewise: whether some path leads to the entry method's return, with no exit on it. */
bool any_item_can_finish(const struct analysis *analysis);
/* Likewise: whether some path leads to a place that is sure to throw, such as a division by 0. */
bool any_path_throws(const struct analysis *analysis);
/* Likewise: whether some exit might be none if there were a JDK to read. */
bool any_exit_needs_jdk(const struct analysis *analysis);
/* Likewise. With `any` false, an exit for an exception does not count. */
bool has_exit(const struct analysis *analysis, bool any);
/* Likewise: whether any work-item may exit, if only for want of stack or heap. */
bool any_item_may_exit(const struct analysis *analysis);

/* transfer.c: applies an instruction to the heap, and gives the set of its result, or NULL. */
const struct set *analyse_instruction(struct analysis *analysis, struct place place);

/* Signs the instance up for what the cell holds, now and later. */
const struct set *read_cell(struct analysis *analysis, struct place place, struct cell *cell);

/* Such a store never passes its check. Each new ArrayList has one such array of the host's. */
bool stores_in_empty_array(const struct ir_value *access, const struct region *region);
/* The cell of the region that a load, store or atomic touches, or NULL. */
struct cell *accessed_cell(struct heap *heap, const struct ir_value *access, struct region *region);

/* strings.c */
const struct set *analyse_literal(struct analysis *analysis, struct place place);
const struct set *analyse_readable(struct analysis *analysis, struct place place);
void analyse_text_part(struct analysis *analysis, struct place place);
/* Tells that the strings of the set are read, compared or kept. Gives whether the analysis has to
 * start again for that. */
bool require_string_objects(struct analysis *analysis, const struct set *set);
/* Likewise, if even those that the kernel puts together need their characters. */
bool require_characters(struct analysis *analysis, const struct set *set);
/* Makes an exit for those of the objects whose field only the JVM could read. */
void check_readable(struct analysis *analysis, struct place load, const struct set *objects);

/* forms.c */
void require_slots(struct analysis *analysis, struct place place, const struct region *region,
                   const char *because);
void analyse_identity_test(struct analysis *analysis, struct place place);
bool reads_identity_hash(const struct ir_value *access);
/* Has the device give identity hashes to objects that it makes. Gives false if only the JVM can. */
bool require_identity_hash(struct analysis *analysis, struct place load, struct region *region);
/* Whether this test of identity may take the region's values for the same if their fields are. */
bool compares_contents(struct place test, const struct region *region);
/* Those of the objects that another thread could lock too. A lock on any other is dropped. */
const struct set *find_lockable(struct heap *heap, const struct set *objects);
void analyse_lock(struct analysis *analysis, struct place place);

/* Once the sets are complete: */

/* forms.c: values must be finite. */
void check_nesting(struct analysis *analysis);
/* misuse.c: an object must be what the instruction takes it for. */
void check_use(struct analysis *analysis, struct place place);
/* waiting.c: no loop may wait for a thread of the JVM. */
void check_waiting(struct analysis *analysis);
/* own_fields.c: which of the kernel's fields each work-item has a copy of. */
void find_scratch_fields(struct analysis *analysis);
/* exports.c: what the host gets, it must be able to make. Values must be known to be finite. */
void check_export(struct analysis *analysis, struct place place);
bool can_export(struct analysis *analysis, const struct cell *cell);
void find_published_regions(struct analysis *analysis);

#endif
