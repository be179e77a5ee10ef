/* Decides whether a kernel's work-items can share vectors, without inlining anything yet. */
#include "codegen/ir/flow.h"
#include "codegen/lanes/lanes.h"
#include "codegen/lanes/maths.h"

/* Drivers take many seconds over more vector code than this, in instructions. */
enum { LARGEST_FLAT_SIZE = 6000, MOST_PRIVATE_BYTES = 16 * 1024 };

/* Of a function, with its calls inlined. */
struct summary {
    uint32_t size, numbers, wide_numbers;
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
    return (struct summary){.size = 1,
                            .numbers = is_wide || value->type == IR_FLOAT,
                            .wide_numbers = is_wide,
                            .watches = watches(value),
                            .uses_inexact_maths = maths_form_of(value) == MATHS_INEXACT};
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
        total->numbers += part.numbers;
        total->wide_numbers += part.wide_numbers;
        total->watches |= part.watches;
        total->uses_inexact_maths |= part.uses_inexact_maths;
        if (value->op == IR_FOREIGN)
            return "it calls an OpenCL function by name";
        if (part.watches && value->block->loop)
            return "a loop reads an atomic or a volatile, and so may be waiting for another lane";
        if (total->size > LARGEST_FLAT_SIZE)
            return "it is too large with every call inlined";
    }
    return NULL;
}

static bool has_small_private_arrays(const struct ir_program *program)
{
    uint64_t bytes = 0;
    VEC_EACH (memory, program->memories) {
        if (memory->space != SPACE_PRIVATE)
            continue;
        const struct ir_extent *extent = &memory->extent;
        if (!memory->declared || extent->sizes[0] || extent->sizes[1] ||
            extent->constant > MOST_PRIVATE_BYTES)
            return false;
        bytes += extent->constant * parameter_type_size(memory->element);
    }
    return bytes <= MOST_PRIVATE_BYTES;
}

static const char *find_obstacle(const struct ir_program *program,
                                 const struct translation *translation, struct summary *summaries)
{
    if (translation->uses_group)
        return "it uses its group: local ids, local memory or barriers";
    if (!has_small_private_arrays(program))
        return "each work-item's own arrays are too large, or have no fixed length";
    const char *obstacle = NULL;
    VEC_EACH (function, program->functions)
        obstacle = obstacle ? obstacle : summarise(function, summaries);
    return obstacle;
}

void survey_lanes(const struct ir_program *program, struct translation *translation)
{
    struct summary *summaries =
        ARENA_ARRAY(program->arena, struct summary, program->functions.count);
    const char *obstacle = find_obstacle(program, translation, summaries);
    const struct summary *whole = &summaries[program->root->id];
    translation->lanes =
        (struct lanes_outlook){!obstacle, obstacle, whole->size, whole->uses_inexact_maths,
                               2 * whole->wide_numbers > whole->numbers};
}
