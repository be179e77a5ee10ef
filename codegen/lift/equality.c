/* Finds the JDK's tests of identity that only save a call of equals(), or the work of one:
 *
 *     if (k == key || key.equals(k)) ...
 *     public boolean equals(Object other) { if (this == other) return true; ... }
 *
 * Such a test may fail for an object that is equal to itself, so a box that the kernel makes can
 * be looked up in a map, although only the JVM knows whether it would be a shared one. */
#include "codegen/lift/lifter.h"

static bool is_equals(const struct method *method)
{
    return text_equal(method->member->name, "equals") &&
           text_equal(method->member->descriptor, "(Ljava/lang/Object;)Z");
}

static bool compares(const struct ir_value *test, const ir_values *pair)
{
    const struct ir_value *left = ir_operand(test, 0);
    const struct ir_value *right = ir_operand(test, 1);
    return (left == pair->items[0] && right == pair->items[1]) ||
           (left == pair->items[1] && right == pair->items[0]);
}

static void mark_tests_of(struct ir_function *function, const ir_values *pair)
{
    IR_EACH_IN_FUNCTION (test, function) {
        if (test->op == IR_SAME && compares(test, pair))
            test->index = IR_FOR_EQUALS;
    }
}

/* An equals() that never asks for the other's class may have nothing but identity to go by. */
void mark_equality_shortcuts(const struct method *method, struct ir_function *function)
{
    bool looks_further = false;
    IR_EACH_IN_FUNCTION (value, function) {
        if (value->op == IR_DISPATCH && is_equals(value->method))
            mark_tests_of(function, &value->operands);
        looks_further |= value->op == IR_INSTANCE_OF;
    }
    if (is_equals(method) && !(method->member->access & ACC_STATIC) && looks_further)
        mark_tests_of(function, &function->parameters);
}
