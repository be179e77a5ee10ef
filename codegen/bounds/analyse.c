/* What can be settled about bounds before any launch, and trimming the interval program to the
 * rest. */
#include "codegen/bounds/bounds.h"
#include "codegen/ir/calls.h"
#include "codegen/passes/simplify.h"

/* A size that is never more than this becomes a constant, so that its array can be private. */
enum { LARGEST_FIXED_SIZE = 4096 };

/* Half of any int, or a quarter, is no bound either. */
enum { SMALLEST_UNBOUNDED = INT32_MAX / 4 };

enum { SMALL_LAUNCH = 128 };

#define DROPPED UINT32_MAX

static void fix_in_extent(struct ir_extent *extent, const struct ir_input *size, int32_t value)
{
    for (size_t i = 0; i < COUNT_OF(extent->sizes); i++) {
        if (extent->sizes[i] == size) {
            extent->sizes[i] = NULL;
            extent->constant *= (uint64_t)value;
        }
    }
}

static void fix_size(const struct ir_program *program, const struct bounds *bounds,
                     const struct ir_input *size, int32_t value)
{
    VEC_EACH (function, program->functions)
        ir_replace(ir_input_value(function, size), ir_constant(function, IR_INT, (uint64_t)value));
    VEC_EACH (memory, program->memories)
        fix_in_extent(&memory->extent, size, value);
    VEC_EACH (other, bounds->sizes) {
        for (uint32_t i = 0; i < other.terms.count; i++)
            fix_in_extent(&other.terms.items[i], size, value);
    }
}

static void settle_sizes(const struct ir_program *program, struct evaluation *evaluation)
{
    const struct bounds *bounds = evaluation->bounds;
    for (uint32_t i = 0; i < bounds->sizes.count; i++) {
        struct ir_size *size = &bounds->sizes.items[i];
        size->is_constant = evaluation->survey.sizes[i] <= LARGEST_FIXED_SIZE;
        if (size->is_constant)
            fix_size(program, bounds, size->input, evaluation->survey.sizes[i]);
    }
    /* Fixed room is never wrong, and a real launch can still ask for it, so a guess will do. */
    evaluate_made_up(evaluation, SMALL_LAUNCH, SMALL_LAUNCH);
    for (uint32_t i = 0; i < bounds->sizes.count; i++)
        bounds->sizes.items[i].is_unbounded = evaluation->survey.sizes[i] >= SMALLEST_UNBOUNDED;
}

/* Gives each fact's new number. Arithmetic is worth a fact only if it is likely not to wrap. */
static uint32_t *renumber_facts(struct arena *arena, struct bounds *bounds, ir_values facts,
                                const bool *always, const bool *typically)
{
    uint32_t *numbers = ARENA_ARRAY(arena, uint32_t, facts.count);
    bounds->fact_count = 0;
    for (int checks = 1; checks >= 0; checks--) {
        for (uint32_t i = 0; i < facts.count; i++) {
            bool is_check = facts.items[i]->type == IR_VOID;
            if (is_check != checks)
                continue;
            numbers[i] = !always[i] && (is_check || typically[i]) ? bounds->fact_count++ : DROPPED;
            facts.items[i]->fact = numbers[i] + 1;
        }
        if (checks)
            bounds->check_count = bounds->fact_count;
    }
    return numbers;
}

static void trim_findings(struct bounds *bounds, const uint32_t *fact_numbers)
{
    uint32_t kept = 0;
    VEC_EACH (finding, bounds->findings) {
        if (finding.kind == FINDING_CHECK || finding.kind == FINDING_EXACT)
            finding.subject = fact_numbers[finding.subject];
        if (finding.subject != DROPPED)
            bounds->findings.items[kept++] = finding;
    }
    bounds->findings.count = kept;
}

static bool *find_needed_nodes(struct arena *arena, const struct bounds *bounds)
{
    bool *needed = ARENA_ARRAY(arena, bool, bounds->nodes.count);
    VEC(uint32_t) work = {0};
    VEC_EACH (finding, bounds->findings) {
        VEC_PUSH(arena, work, finding.node);
        VEC_PUSH(arena, work, finding.reach);
    }
    while (work.count > 0) {
        uint32_t index = VEC_POP(work);
        if (needed[index])
            continue;
        needed[index] = true;
        VEC_PUSH(arena, work, bounds->nodes.items[index].a);
        VEC_PUSH(arena, work, bounds->nodes.items[index].b);
    }
    return needed;
}

static void trim_nodes(struct arena *arena, struct bounds *bounds)
{
    const bool *needed = find_needed_nodes(arena, bounds);
    uint32_t *numbers = ARENA_ARRAY(arena, uint32_t, bounds->nodes.count);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < bounds->nodes.count; i++) {
        if (needed[i])
            bounds->nodes.items[numbers[i] = kept++] = bounds->nodes.items[i];
    }
    bounds->nodes.count = kept;
    for (uint32_t i = 0; i < kept; i++) {
        struct node *node = &bounds->nodes.items[i];
        node->a = numbers[node->a];
        node->b = numbers[node->b];
    }
    for (uint32_t i = 0; i < bounds->findings.count; i++) {
        struct finding *finding = &bounds->findings.items[i];
        finding->node = numbers[finding->node];
        finding->reach = numbers[finding->reach];
    }
}

static void apply_certainties(struct ir_function *function, const bool *always)
{
    IR_EACH_IN_FUNCTION (value, function) {
        if (value->fact && always[value->fact - 1])
            rely_on_fact(function, value);
        else if (value->op == IR_WITHIN)
            ir_replace(value, ir_operand(value, 0));
        else if (value->op == IR_RESERVE || value->op == IR_TALLY)
            ir_remove(value);
    }
}

void analyse_bounds(struct ir_program *program, struct bounds *bounds)
{
    struct arena *arena = program->arena;
    ir_values facts = extract_bounds(program, bounds);
    struct evaluation *evaluation = evaluation_create(arena, bounds);
    evaluate_bounds(evaluation, NULL);
    const bool *always = arena_copy(arena, evaluation->survey.facts, facts.count * sizeof(bool));
    VEC_EACH (function, program->functions)
        apply_certainties(function, always);
    if (bounds->sizes.count > 0)
        settle_sizes(program, evaluation);

    evaluate_typical(evaluation);
    trim_findings(bounds, renumber_facts(arena, bounds, facts, always, evaluation->survey.facts));
    trim_nodes(arena, bounds);
    simplify_program(program);
    ir_summarise_calls(program);
}
