#include "codegen/bounds/interval.h"

#include "codegen/ir/fold.h"

static int64_t least(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

static int64_t greatest(int64_t a, int64_t b)
{
    return a > b ? a : b;
}

struct interval interval_of_type(char letter)
{
    switch (letter) {
    case 'Z': return (struct interval){0, 1};
    case 'B': return (struct interval){INT8_MIN, INT8_MAX};
    case 'C': return (struct interval){0, UINT16_MAX};
    case 'S': return (struct interval){INT16_MIN, INT16_MAX};
    default: return INTERVAL_ALL;
    }
}

struct interval interval_join(struct interval a, struct interval b)
{
    if (interval_is_empty(a) || interval_is_empty(b))
        return interval_is_empty(a) ? b : a;
    return (struct interval){least(a.low, b.low), greatest(a.high, b.high)};
}

struct interval interval_meet(struct interval a, struct interval b)
{
    struct interval both = {greatest(a.low, b.low), least(a.high, b.high)};
    return interval_is_empty(both) ? INTERVAL_EMPTY : both;
}

static struct interval spanning(int64_t a, int64_t b, int64_t c, int64_t d)
{
    return (struct interval){least(least(a, b), least(c, d)),
                             greatest(greatest(a, b), greatest(c, d))};
}

static struct interval multiply(struct interval a, struct interval b)
{
    return spanning(a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high);
}

/* All divisors have one sign. */
static struct interval divide_by(struct interval a, struct interval b)
{
    if (interval_is_empty(b))
        return b;
    return spanning(a.low / b.low, a.low / b.high, a.high / b.low, a.high / b.high);
}

static struct interval divide(struct interval a, struct interval b)
{
    return interval_join(divide_by(a, interval_meet(b, (struct interval){INT32_MIN, -1})),
                         divide_by(a, interval_meet(b, (struct interval){1, INT32_MAX})));
}

static struct interval remainder_of(struct interval a, struct interval b)
{
    if (b.low == b.high && b.low != 0 && a.low / b.low == a.high / b.low)
        return (struct interval){a.low % b.low, a.high % b.low};
    int64_t most = greatest(greatest(-b.low, b.high) - 1, 0);
    return (struct interval){least(0, greatest(a.low, -most)), greatest(0, least(a.high, most))};
}

/* The least number of the form 2^n - 1 that is at least this one. */
static int64_t mask_above(int64_t number)
{
    int64_t mask = 0;
    while (mask < number)
        mask = 2 * mask + 1;
    return mask;
}

static struct interval combine_bits(enum ir_op op, struct interval a, struct interval b)
{
    if (op == IR_AND && a.low == a.high && b.low == b.high)
        return (struct interval){a.low & b.low, a.low & b.low};
    if (op == IR_AND && (a.low >= 0 || b.low >= 0))
        return (struct interval){
            0, least(a.low >= 0 ? a.high : INT32_MAX, b.low >= 0 ? b.high : INT32_MAX)};
    if (a.low < 0 || b.low < 0)
        return INTERVAL_ALL;
    int64_t high = least(mask_above(greatest(a.high, b.high)), a.high + b.high);
    return (struct interval){op == IR_OR ? greatest(a.low, b.low) : 0, high};
}

static struct interval shift(enum ir_op op, struct interval a, struct interval distance)
{
    if (!interval_is_within(distance, (struct interval){0, 31}))
        distance = (struct interval){0, 31};
    if (op == IR_SHL)
        return multiply(a,
                        (struct interval){(int64_t)1 << distance.low, (int64_t)1 << distance.high});
    if (op == IR_USHR && a.low < 0)
        return distance.low == 0 ? INTERVAL_ALL : (struct interval){0, UINT32_MAX >> distance.low};
    return spanning(a.low >> distance.low, a.low >> distance.high, a.high >> distance.low,
                    a.high >> distance.high);
}

static struct interval compare(enum ir_op op, struct interval a, struct interval b)
{
    if (op == IR_BELOW)
        return (struct interval){a.low >= 0 && a.high < b.low, 1};
    return (struct interval){interval_is_empty(interval_assume(ir_negated(op), a, b)),
                             !interval_is_empty(interval_assume(op, a, b))};
}

struct interval interval_apply(enum ir_op op, struct interval a, struct interval b)
{
    if (interval_is_empty(a) || interval_is_empty(b))
        return INTERVAL_EMPTY;
    switch (op) {
    case IR_ADD: return (struct interval){a.low + b.low, a.high + b.high};
    case IR_SUB: return (struct interval){a.low - b.high, a.high - b.low};
    case IR_MUL: return multiply(a, b);
    case IR_DIV: return divide(a, b);
    case IR_REM: return remainder_of(a, b);
    case IR_AND:
    case IR_OR:
    case IR_XOR: return combine_bits(op, a, b);
    case IR_SHL:
    case IR_SHR:
    case IR_USHR: return shift(op, a, b);
    case IR_MIN: return (struct interval){least(a.low, b.low), least(a.high, b.high)};
    case IR_MAX: return (struct interval){greatest(a.low, b.low), greatest(a.high, b.high)};
    default: return compare(op, a, b);
    }
}

struct interval interval_assume(enum ir_op op, struct interval a, struct interval b)
{
    if (interval_is_empty(b))
        return INTERVAL_EMPTY;
    switch (op) {
    case IR_EQ: return interval_meet(a, b);
    case IR_LT: return interval_meet(a, (struct interval){INT32_MIN, b.high - 1});
    case IR_LE: return interval_meet(a, (struct interval){INT32_MIN, b.high});
    case IR_GT: return interval_meet(a, (struct interval){b.low + 1, INT32_MAX});
    case IR_GE: return interval_meet(a, (struct interval){b.low, INT32_MAX});
    /* The right operand is a length, whatever its interval may say. */
    case IR_BELOW: return interval_meet(a, (struct interval){0, b.high - 1});
    default:
        if (b.low != b.high)
            return a;
        return interval_meet(
            a, (struct interval){a.low + (a.low == b.low), a.high - (a.high == b.low)});
    }
}
