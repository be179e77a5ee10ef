/* What stands for a double on a device that has none. Each gets up to three forms:
 *
 *     exact       a float of the same value           (double) f,  floor of that,  0.5
 *     rounded     the float nearest to it             the sum of two exact ones
 *     bits        a long with its bits                an element of a double[],  0.1,  (double) i
 *
 * A form is missing where it would take arithmetic on doubles. All that exist are computed, and
 * those that nothing uses are dropped as dead code. */
#ifndef CODEGEN_DOUBLES_FORMS_H
#define CODEGEN_DOUBLES_FORMS_H

#include "codegen/ir/build.h"

struct forms {
    struct ir_value *exact, *rounded, *bits;
    /* It may have a value that no float has. Its exact form then holds only for small ints, and
     * exits for others, so its bits serve better. */
    bool is_wide;
    const struct source_position *origin; /* of the arithmetic for which forms are missing */
};

/* An instruction that becomes a side exit, unless it turns out to be dead. */
struct gap {
    struct ir_value *value;
    const struct source_position *position; /* or NULL */
    bool is_for_large_ints; /* it converts an int, and exits only if a float may not hold that */
};

struct narrowing {
    struct ir_function *function;
    bool fast_math;
    uint32_t value_count;
    bool *is_double; /* by id, as the function was */
    struct forms *forms;
    VEC(struct gap) gaps;
};

static inline bool was_double(const struct narrowing *narrowing, const struct ir_value *value)
{
    return value->id < narrowing->value_count && narrowing->is_double[value->id];
}

/* Computes the arithmetic and comparisons of constant doubles. Gives whether there were any. */
bool fold_double_constants(struct ir_function *function);
double double_of_constant(const struct ir_value *constant);
struct ir_value *float_constant(struct ir_function *function, float number);

/* Gives each double its forms. Parameters, loads and results become longs, and the program's inputs
 * and memories must have done so. The flow must be analysed, and is outdated afterwards. */
struct narrowing find_forms(struct ir_function *function, bool fast_math);
const struct forms *forms_of(struct narrowing *narrowing, struct ir_value *value);
/* The origin of a double that has no bits. NULL for any other value, or if it is not known. */
const struct source_position *missing_origin(struct narrowing *narrowing, struct ir_value *value);

/* Has each instruction that takes a double, and gives none, take one of its forms, or be a gap. */
void rewrite_uses(struct narrowing *narrowing);

/* A call of a built-in function, with a result of this type. The second operand may be NULL. */
struct ir_value *call_giving(struct ir_builder *builder, enum ir_type type, enum builtin id,
                             struct ir_value *first, struct ir_value *second);

#endif
