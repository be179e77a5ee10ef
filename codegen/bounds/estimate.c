/* Rests and rises are kept within int, so that no product of two overflows. */
#include "codegen/bounds/estimate.h"

struct estimate estimate_of(struct interval interval)
{
    return (struct estimate){interval, .rest = interval};
}

struct estimate estimate_of_id(uint32_t dimension, struct interval ids)
{
    struct estimate id = {ids, .rest = {ids.low, ids.low}};
    id.rises[dimension] = ids.high - ids.low;
    return id;
}

static bool is_point(struct interval interval)
{
    return interval.low == interval.high;
}

/* What the shares of the rises add up to. */
static struct interval swing(const struct estimate *estimate)
{
    struct interval sum = {0, 0};
    for (int i = 0; i < 3; i++)
        *(estimate->rises[i] < 0 ? &sum.low : &sum.high) += estimate->rises[i];
    return sum;
}

static bool moves(const struct estimate *estimate)
{
    return estimate->rises[0] || estimate->rises[1] || estimate->rises[2];
}

struct estimate estimate_within(const struct estimate *estimate, struct interval interval)
{
    struct estimate narrower = moves(estimate) ? *estimate : estimate_of(interval);
    narrower.interval = interval;
    return narrower;
}

/* ---- These give only the rest and the rises. ---- */

static struct estimate add(enum ir_op op, const struct estimate *a, const struct estimate *b)
{
    struct estimate sum = {.rest = interval_apply(op, a->rest, b->rest)};
    for (int i = 0; i < 3; i++)
        sum.rises[i] = a->rises[i] + (op == IR_ADD ? b->rises[i] : -b->rises[i]);
    return sum;
}

static struct estimate scale(const struct estimate *a, int64_t factor)
{
    struct estimate product = {
        .rest = interval_apply(IR_MUL, a->rest, (struct interval){factor, factor})};
    for (int i = 0; i < 3; i++)
        product.rises[i] = a->rises[i] * factor;
    return product;
}

static struct estimate clamp(enum ir_op op, const struct estimate *a, struct interval limit)
{
    struct estimate clamped = *a;
    clamped.rest = interval_apply(op, a->rest, interval_apply(IR_SUB, limit, swing(a)));
    return clamped;
}

/* The rest is empty if the result does not move evenly. */
static struct estimate follow_ids(enum ir_op op, const struct estimate *a, const struct estimate *b)
{
    if (op == IR_ADD || op == IR_SUB)
        return add(op, a, b);
    if (op == IR_MIN || op == IR_MAX)
        return moves(a) ? clamp(op, a, b->interval) : clamp(op, b, a->interval);
    if (op == IR_MUL && is_point(b->interval))
        return scale(a, b->interval.low);
    if (op == IR_MUL && is_point(a->interval))
        return scale(b, a->interval.low);
    if (op == IR_SHL && is_point(b->interval))
        return scale(a, (int64_t)1 << (b->interval.low & 31));
    return estimate_of(INTERVAL_EMPTY);
}

/* ---- Operations ---- */

static bool is_usable(const struct estimate *estimate)
{
    for (int i = 0; i < 3; i++) {
        if (estimate->rises[i] < INT32_MIN || estimate->rises[i] > INT32_MAX)
            return false;
    }
    return !interval_is_empty(estimate->rest) && interval_is_within(estimate->rest, INTERVAL_ALL);
}

struct estimate estimate_apply(enum ir_op op, const struct estimate *a, const struct estimate *b)
{
    struct interval interval = interval_apply(op, a->interval, b->interval);
    struct estimate result = estimate_of(interval);
    if (!interval_is_empty(interval) && (moves(a) || moves(b))) {
        struct estimate moving = follow_ids(op, a, b);
        if (is_usable(&moving)) {
            result = moving;
            result.interval =
                interval_meet(interval, interval_apply(IR_ADD, moving.rest, swing(&moving)));
        }
    }
    if (!interval_is_within(result.interval, INTERVAL_ALL))
        return (struct estimate){INTERVAL_ALL, INTERVAL_ALL, .wraps = true};
    /* C leaves a remainder undefined where the quotient would wrap. */
    result.wraps =
        op == IR_REM &&
        !interval_is_within(interval_apply(IR_DIV, a->interval, b->interval), INTERVAL_ALL);
    return result;
}

bool estimate_is_affine(const struct estimate *estimate)
{
    return is_point(estimate->rest) &&
           interval_is_within(interval_apply(IR_ADD, estimate->rest, swing(estimate)),
                              estimate->interval);
}
