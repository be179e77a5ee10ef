/* Runs the interval program. Loops are solved as usual: sweep until they are stable, widening any
 * end that moves to the end of int; then sweep twice more, which lets their conditions pull it
 * back. No condition pulls back the length of an array that is made like an earlier one, so if a
 * size comes out huge, a second try widens only counters for its first sweeps. */
#include <stdlib.h>

#include "codegen/bounds/bounds.h"

enum { MOST_PATIENT_SWEEPS = 24, MOST_WIDENING_SWEEPS = 48, NARROWING_SWEEPS = 2 };

/* What is tallied gets a slot, whose number must fit a handle. */
enum { LARGEST_TALLY = 1 << 20 };

/* What a widened end still exceeds after it has been halved a few times. */
enum { HUGE_SIZE = 1 << 16 };

enum phase { PHASE_START, PHASE_PATIENT, PHASE_WIDEN, PHASE_GIVE_UP, PHASE_NARROW };

struct evaluation *evaluation_create(struct arena *arena, const struct bounds *bounds)
{
    struct evaluation *evaluation = ARENA_NEW(arena, struct evaluation);
    *evaluation = (struct evaluation){
        .survey = {.facts = ARENA_ARRAY(arena, bool, bounds->fact_count),
                   .accesses = ARENA_ARRAY(arena, struct buffer_access, bounds->parameter_count),
                   .sizes = ARENA_ARRAY(arena, int32_t, bounds->sizes.count)},
        .bounds = bounds,
        .estimates = ARENA_ARRAY(arena, struct estimate, bounds->nodes.count),
        .made_up = ARENA_ARRAY(arena, int64_t, bounds->parameter_count),
    };
    return evaluation;
}

/* ---- Nodes ---- */

static struct estimate exactly(int64_t number)
{
    return estimate_of((struct interval){number, number});
}

static struct estimate launch_estimate(const struct node *node, const struct launch_values *values)
{
    bool is_size = node->op == IR_GLOBAL_SIZE || node->op == IR_LOCAL_SIZE;
    if (!values)
        return estimate_of((struct interval){is_size, INT32_MAX - !is_size});
    uint32_t dimension = node->index;
    struct interval ids = {values->first_id[dimension], values->last_id[dimension]};
    int64_t local_size = values->local_size[dimension] > 0 ? values->local_size[dimension] : 1;
    switch (node->op) {
    case IR_GLOBAL_SIZE: return exactly(values->global_size[dimension]);
    case IR_LOCAL_SIZE: return exactly(local_size);
    case IR_LOCAL_ID: return estimate_of((struct interval){0, local_size - 1});
    case IR_GROUP_ID:
        return estimate_of((struct interval){ids.low / local_size, ids.high / local_size});
    case IR_PASS:
        return estimate_of((struct interval){0, values->passes > 0 ? values->passes - 1 : 0});
    default: return estimate_of_id(dimension, ids);
    }
}

static struct interval loop_interval(enum phase phase, struct interval old,
                                     struct interval entering, struct interval returning)
{
    if (phase == PHASE_START || phase == PHASE_GIVE_UP)
        return phase == PHASE_START ? entering : INTERVAL_ALL;
    if (phase == PHASE_NARROW)
        return interval_join(entering, returning);
    struct interval known = interval_join(old, entering);
    if (phase == PHASE_PATIENT || interval_is_empty(known) || interval_is_empty(returning))
        return interval_join(known, returning);
    return (struct interval){returning.low < known.low ? INT32_MIN : known.low,
                             returning.high > known.high ? INT32_MAX : known.high};
}

static struct estimate estimate_node(const struct node *node, const struct estimate *a,
                                     const struct estimate *b, const struct launch_values *values)
{
    switch (node->kind) {
    case NODE_PARAMETER:
        return values ? exactly((int32_t)values->parameters[node->index])
                      : estimate_of(node->interval);
    case NODE_LAUNCH: return launch_estimate(node, values);
    case NODE_APPLY: return estimate_apply(node->op, a, b);
    case NODE_NARROW:
        return interval_is_within(a->interval, node->interval) ? *a : estimate_of(node->interval);
    case NODE_ASSUME:
        return estimate_within(a, interval_assume(node->op, a->interval, b->interval));
    case NODE_JOIN:
        if (interval_is_empty(a->interval) || interval_is_empty(b->interval))
            return interval_is_empty(a->interval) ? *b : *a;
        return estimate_of(interval_join(a->interval, b->interval));
    case NODE_GUARD: return interval_is_empty(b->interval) ? estimate_of(INTERVAL_EMPTY) : *a;
    default: return estimate_of(node->interval);
    }
}

/* Gives whether any loop changed. */
static bool sweep(const struct evaluation *evaluation, const struct launch_values *values,
                  enum phase phase)
{
    struct estimate *estimates = evaluation->estimates;
    bool changed = false;
    for (uint32_t i = 0; i < evaluation->bounds->nodes.count; i++) {
        const struct node *node = &evaluation->bounds->nodes.items[i];
        if (node->kind != NODE_LOOP && node->kind != NODE_COUNTER) {
            estimates[i] = estimate_node(node, &estimates[node->a], &estimates[node->b], values);
            continue;
        }
        struct interval old = estimates[i].interval;
        enum phase own = phase == PHASE_PATIENT && node->kind == NODE_COUNTER ? PHASE_WIDEN : phase;
        struct interval new =
            loop_interval(own, old, estimates[node->a].interval, estimates[node->b].interval);
        changed |= phase == PHASE_START || new.low != old.low || new.high != old.high;
        estimates[i] = estimate_of(new);
    }
    return changed;
}

static void solve(const struct evaluation *evaluation, const struct launch_values *values,
                  int patience)
{
    if (!sweep(evaluation, values, PHASE_START))
        return;
    while (patience > 0 && sweep(evaluation, values, PHASE_PATIENT))
        patience--;
    int sweeps = 0;
    while (sweeps < MOST_WIDENING_SWEEPS && sweep(evaluation, values, PHASE_WIDEN))
        sweeps++;
    if (sweeps == MOST_WIDENING_SWEEPS)
        sweep(evaluation, values, PHASE_GIVE_UP);
    for (sweeps = 0; sweeps < NARROWING_SWEEPS; sweeps++)
        sweep(evaluation, values, PHASE_NARROW);
}

/* ---- Findings ---- */

static void extend(struct span *span, struct interval indices, int64_t count)
{
    indices = interval_meet(indices, (struct interval){0, count - 1});
    if (span->begin < span->end)
        indices = interval_join(indices, (struct interval){span->begin, span->end - 1});
    if (!interval_is_empty(indices))
        *span = (struct span){indices.low, indices.high + 1};
}

/* Whether the work-items' indices leave no gap: the steps must be 1, then the extent of that
 * dimension, and so on, as in an array of rows. */
static bool is_gapless(const struct estimate *index, const struct launch_values *values)
{
    if (!estimate_is_affine(index))
        return false;
    int64_t covered = 1;
    for (int round = 0; round < 3; round++) {
        for (int i = 0; i < 3; i++) {
            int64_t steps = (int64_t)values->last_id[i] - values->first_id[i];
            if (covered <= INT32_MAX && llabs(index->rises[i]) == covered * steps)
                covered *= steps + 1;
        }
    }
    return covered == index->interval.high + 1 - index->interval.low;
}

/* Whether the certain stores fill all that is written: one alone, or several end to end, as with
 * the planes of a picture. */
static bool is_overwritten(const struct evaluation *evaluation, const struct launch_values *values,
                           uint32_t parameter)
{
    enum { MOST_ROUNDS = 8 };
    struct span all = evaluation->survey.accesses[parameter].written;
    int64_t filled = all.begin;
    int64_t before = -1;
    for (int round = 0; round < MOST_ROUNDS && before < filled && filled < all.end; round++) {
        before = filled;
        VEC_EACH (finding, evaluation->bounds->findings) {
            if (finding.kind != FINDING_CERTAIN || finding.subject != parameter)
                continue;
            const struct estimate *index = &evaluation->estimates[finding.node];
            if (interval_is_within(index->interval, (struct interval){all.begin, all.end - 1}) &&
                index->interval.low <= filled && filled <= index->interval.high &&
                is_gapless(index, values))
                filled = index->interval.high + 1;
        }
    }
    return all.begin < all.end && filled == all.end;
}

static struct pattern find_pattern(const struct evaluation *evaluation,
                                   const struct launch_values *values, uint32_t parameter)
{
    const struct estimate *index = NULL;
    VEC_EACH (finding, evaluation->bounds->findings) {
        bool writes = finding.kind == FINDING_CERTAIN || finding.kind == FINDING_WRITE;
        if (!writes || finding.subject != parameter)
            continue;
        if (index || finding.kind == FINDING_WRITE)
            return (struct pattern){0};
        index = &evaluation->estimates[finding.node];
    }
    if (!index || !estimate_is_affine(index) ||
        !interval_is_within(index->interval,
                            (struct interval){0, values->parameters[parameter] - 1}))
        return (struct pattern){0};
    struct pattern pattern = {.first = index->rest.low};
    for (int i = 0; i < 3; i++) {
        int64_t steps = index->rises[i] ? (int64_t)values->last_id[i] - values->first_id[i] : 0;
        pattern.strides[i] = steps ? index->rises[i] / steps : 0;
        pattern.counts[i] = steps + 1;
    }
    /* Where work-items store to the same elements, there may be too many to count. */
    double count =
        (double)pattern.counts[0] * (double)pattern.counts[1] * (double)pattern.counts[2];
    return count <= (double)values->parameters[parameter] ? pattern : (struct pattern){0};
}

static void note_finding(struct survey *survey, struct finding finding,
                         const struct estimate *estimate, const struct launch_values *values)
{
    struct interval interval = estimate->interval;
    if (finding.kind == FINDING_CHECK) {
        survey->facts[finding.subject] &= interval_is_within(interval, (struct interval){1, 1});
    } else if (finding.kind == FINDING_EXACT) {
        survey->facts[finding.subject] &= !estimate->wraps;
    } else if (finding.kind == FINDING_RESERVE) {
        if (interval.high > survey->sizes[finding.subject])
            survey->sizes[finding.subject] = (int32_t)interval.high;
    } else if (finding.kind == FINDING_TALLY) {
        int64_t total = survey->sizes[finding.subject] + interval.high;
        survey->sizes[finding.subject] = total <= LARGEST_TALLY ? (int32_t)total : INT32_MAX;
    } else if (finding.kind == FINDING_EXIT) {
        survey->may_exit = true;
    } else if (finding.kind == FINDING_WORK) {
        survey->most_work += interval.high > 0 ? (double)interval.high * finding.subject : 0;
    } else if (values) {
        struct buffer_access *access = &survey->accesses[finding.subject];
        extend(finding.kind == FINDING_READ ? &access->read : &access->written, interval,
               values->parameters[finding.subject]);
    }
}

static void add_terms(const struct bounds *bounds, int32_t *sizes)
{
    for (uint32_t i = 0; i < bounds->sizes.count; i++) {
        int64_t total = sizes[i];
        VEC_EACH (term, bounds->sizes.items[i].terms)
            total += ir_extent_value(term, sizes);
        sizes[i] = total < INT32_MAX ? (int32_t)total : INT32_MAX;
    }
}

static void note_findings(struct evaluation *evaluation, const struct launch_values *values)
{
    const struct bounds *bounds = evaluation->bounds;
    const struct estimate *estimates = evaluation->estimates;
    struct survey *survey = &evaluation->survey;
    for (uint32_t i = 0; i < bounds->fact_count; i++)
        survey->facts[i] = true;
    for (uint32_t i = 0; i < bounds->parameter_count; i++)
        survey->accesses[i] = (struct buffer_access){0};
    for (uint32_t i = 0; i < bounds->sizes.count; i++)
        survey->sizes[i] = 0;
    survey->most_work = 0;
    survey->may_exit = false;

    VEC_EACH (finding, bounds->findings) {
        if (!interval_is_empty(estimates[finding.reach].interval))
            note_finding(survey, finding, &estimates[finding.node], values);
    }
    for (uint32_t i = 0; values && i < bounds->parameter_count; i++) {
        struct buffer_access *access = &survey->accesses[i];
        access->overwritten = is_overwritten(evaluation, values, i);
        if (!access->overwritten && access->written.end > 0)
            access->pattern = find_pattern(evaluation, values, i);
    }
    add_terms(bounds, survey->sizes);
}

static bool has_huge_size(const struct evaluation *evaluation)
{
    for (uint32_t i = 0; i < evaluation->bounds->sizes.count; i++) {
        if (evaluation->survey.sizes[i] > HUGE_SIZE)
            return true;
    }
    return false;
}

void evaluate_bounds(struct evaluation *evaluation, const struct launch_values *values)
{
    solve(evaluation, values, 0);
    note_findings(evaluation, values);
    if (has_huge_size(evaluation)) {
        solve(evaluation, values, MOST_PATIENT_SWEEPS);
        note_findings(evaluation, values);
    }
}

struct outer_accesses find_outer_accesses(const struct evaluation *evaluation, uint32_t parameter)
{
    struct outer_accesses outer = {0};
    struct interval reached = {INT64_MAX, INT64_MIN};
    VEC_EACH (finding, evaluation->bounds->findings) {
        struct interval indices = evaluation->estimates[finding.node].interval;
        bool is_access = finding.kind == FINDING_READ || finding.kind == FINDING_WRITE ||
                         finding.kind == FINDING_CERTAIN;
        if (!is_access || finding.subject != parameter || interval_is_empty(indices) ||
            interval_is_empty(evaluation->estimates[finding.reach].interval))
            continue;
        if (indices.low < reached.low) {
            reached.low = indices.low;
            outer.lowest = finding.position;
        }
        if (indices.high > reached.high) {
            reached.high = indices.high;
            outer.highest = finding.position;
        }
    }
    return outer;
}

void evaluate_made_up(struct evaluation *evaluation, int32_t number, int32_t length)
{
    const struct bounds *bounds = evaluation->bounds;
    for (uint32_t i = 0; i < bounds->parameter_count; i++) {
        const struct parameter *parameter = &bounds->parameters[i];
        evaluation->made_up[i] = parameter->kind != PARAMETER_FIELD ? length
                                 : parameter->type == 'Z'           ? 1
                                                                    : number;
    }
    struct launch_values values = {
        .parameters = evaluation->made_up,
        .global_size = {number, number, number},
        .local_size = {number, number, number},
        .last_id = {number - 1, number - 1, number - 1},
        .passes = 2,
    };
    evaluate_bounds(evaluation, &values);
}

void evaluate_typical(struct evaluation *evaluation)
{
    evaluate_made_up(evaluation, 64, 1 << 20);
}
