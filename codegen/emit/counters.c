#include "codegen/emit/counters.h"

#include <string.h>

/* How many statements an assignment may be moved past. */
enum { FURTHEST_MOVE = 16 };

static struct c_variable *assigned(const struct c_statement *statement)
{
    return statement->kind == C_ASSIGN ? statement->target->variable : NULL;
}

/* Whether the expression is only of variables and literals. */
static bool is_arithmetic(const struct c_expression *expression)
{
    VEC_EACH (operand, expression->operands) {
        if (!is_arithmetic(operand))
            return false;
    }
    return expression->kind != C_CALL && expression->kind != C_ELEMENT;
}

/* Whether the assignment at this place may as well come last. */
static bool may_come_last(const c_statements *list, uint32_t place)
{
    const struct c_statement *moved = list->items[place];
    for (uint32_t i = place + 1; i < list->count; i++) {
        const struct c_statement *passed = list->items[i];
        if (!assigned(passed) || assigned(passed) == assigned(moved) ||
            c_mentions(passed->value, assigned(moved)) ||
            c_mentions(moved->value, assigned(passed)) || !is_arithmetic(moved->value))
            return false;
    }
    return true;
}

static struct c_statement *take(c_statements *list, uint32_t place)
{
    struct c_statement *taken = list->items[place];
    list->count--;
    memmove(&list->items[place], &list->items[place + 1], (list->count - place) * sizeof taken);
    return taken;
}

static struct c_statement *take_start(c_statements *before, const struct c_variable *counter)
{
    for (uint32_t i = before->count; i-- > 0 && before->count - i <= FURTHEST_MOVE;) {
        if (assigned(before->items[i]) == counter)
            return may_come_last(before, i) ? take(before, i) : NULL;
    }
    return NULL;
}

void counters_take(struct c_statement *loop, const struct c_expression *condition,
                   c_statements *before, c_statements *latch, bool continues)
{
    for (uint32_t i = latch->count; i-- > 0 && latch->count - i <= FURTHEST_MOVE;) {
        const struct c_variable *counter = assigned(latch->items[i]);
        if (!counter || !c_mentions(condition, counter) ||
            !c_mentions(latch->items[i]->value, counter) || !may_come_last(latch, i))
            continue;
        loop->start = take_start(before, counter);
        if (loop->start || (continues && latch->count == 1)) {
            loop->step = take(latch, i);
            return;
        }
    }
}
