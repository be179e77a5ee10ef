/* Decides whether a kernel's work-items can share vectors, and what bears on how many should. */
#include "codegen/ir/calls.h"
#include "codegen/ir/copy.h"
#include "codegen/lanes/body.h"
#include "codegen/lanes/interleave.h"
#include "codegen/lanes/lanes.h"
#include "codegen/lanes/maths.h"
#include "codegen/lanes/phases.h"
#include "codegen/passes/passes.h"

/* Drivers take many seconds over more vector code than this, in instructions. */
enum { LARGEST_FLAT_SIZE = 6000, MOST_PRIVATE_BYTES = 16 * 1024, MOST_BARRIERS = 32 };

static const char too_large[] = "it is too large with every call inlined";

/* Of a function, with its calls inlined. */
struct summary {
    uint32_t size, barriers, numbers, wide_numbers;
    bool watches; /* it sees what other work-items write meanwhile */
    bool uses_inexact_maths;
};

static bool watches(const struct ir_value *value)
{
    VEC_EACH (operand, value->operands) {
        if (operand->op == IR_ATOMIC)
            return true;
    }
    return value->op == IR_LOAD && value->memory->is_volatile;
}

static struct summary summary_of(const struct ir_value *value)
{
    bool is_wide = value->type == IR_LONG || value->type == IR_DOUBLE;
    return (struct summary){.size = 1 + (value->op == IR_SWITCH ? 2 * value->cases->count : 0),
                            .barriers = value->op == IR_BARRIER,
                            .numbers = is_wide || value->type == IR_FLOAT,
                            .wide_numbers = is_wide,
                            .watches = watches(value),
                            .uses_inexact_maths = maths_is_inexact(value)};
}

/* `summaries` is by function id. */
static const char *summarise(const struct ir_function *function, struct summary *summaries)
{
    struct summary *total = &summaries[function->id];
    if (ir_is_irreducible(function))
        return "it has a loop with several entries, as recursion may give";
    IR_EACH_IN_FUNCTION (value, function) {
        struct summary part =
            value->op == IR_CALL ? summaries[value->callee->id] : summary_of(value);
        total->size += part.size;
        total->barriers += part.barriers;
        total->numbers += part.numbers;
        total->wide_numbers += part.wide_numbers;
        total->watches |= part.watches;
        total->uses_inexact_maths |= part.uses_inexact_maths;
        if (value->op == IR_FOREIGN)
            return "it calls an OpenCL function by name";
        if (part.watches && value->block->loop)
            return "a loop reads an atomic or a volatile, and so may be waiting for another lane";
        if (total->size > LARGEST_FLAT_SIZE || total->barriers > MOST_BARRIERS)
            return too_large;
    }
    return NULL;
}

/* UINT64_MAX if there is no fixed number. */
static uint64_t private_bytes(const struct ir_program *program)
{
    uint64_t bytes = 0;
    VEC_EACH (memory, program->memories) {
        if (memory->space != SPACE_PRIVATE)
            continue;
        const struct ir_extent *extent = &memory->extent;
        if (!memory->declared || extent->sizes[0] || extent->sizes[1])
            return UINT64_MAX;
        if (extent->constant > MOST_PRIVATE_BYTES)
            return MOST_PRIVATE_BYTES + 1;
        bytes += extent->constant * parameter_type_size(memory->element);
    }
    return bytes;
}

static struct barrier_outlook survey_barriers(const struct ir_program *original)
{
    struct ir_program *program = ir_copy_program(original->arena, original);
    inline_uncaught(program);
    expand_all_exceptions(program);
    body_flatten(program, NULL, true);
    interleave_private_memory(program, program->root, MOST_LANES);
    return phases_survey(program->root);
}

/* Fills in the rest of the outlook, if it finds none. */
static const char *find_obstacle(const struct ir_program *program, struct lanes_outlook *outlook)
{
    uint64_t bytes = private_bytes(program);
    if (bytes == UINT64_MAX)
        return "it makes an array whose length is not a constant; a constant upper bound would do";
    if (bytes > MOST_PRIVATE_BYTES)
        return "each work-item's own arrays are too large";
    struct summary *summaries =
        ARENA_ARRAY(program->arena, struct summary, program->functions.count);
    VEC_EACH (function, program->functions) {
        const char *obstacle = summarise(function, summaries);
        if (obstacle)
            return obstacle;
    }
    if (program->items_wait)
        return "its work-items may wait for one that takes a side exit";
    const struct summary *whole = &summaries[program->root->id];
    struct barrier_outlook barriers = {.is_regular = true};
    if (whole->barriers > 0)
        barriers = survey_barriers(program);
    outlook->item_bytes = (uint32_t)private_bytes(program) + barriers.kept_bytes;
    outlook->uses_inexact_maths = whole->uses_inexact_maths;
    outlook->uses_wide_numbers = 2 * whole->wide_numbers > whole->numbers;
    if (barriers.size > LARGEST_FLAT_SIZE)
        return too_large;
    return barriers.is_regular ? NULL
                               : "the work-items of a group may not all reach a barrier together";
}

struct lanes_outlook survey_lanes(const struct ir_program *program)
{
    struct lanes_outlook outlook = {0};
    outlook.obstacle = find_obstacle(program, &outlook);
    outlook.possible = !outlook.obstacle;
    return outlook;
}
