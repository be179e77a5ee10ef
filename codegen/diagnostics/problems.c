#include "codegen/diagnostics/problems.h"

#include "classfile/names.h"
#include "support/text.h"

static void print_place(struct text *out, const struct source_position *position)
{
    text_append(out,
                position->file ? position->file : name_in_java(out->arena, position->class_name));
    if (position->line)
        text_printf(out, ":%u", position->line);
}

void problems_add(struct problems *problems, const struct refusal *refusal, call_chain chain)
{
    struct text key = {.arena = problems->arena};
    text_append(&key, refusal->reason);
    if (chain.count > 0)
        print_place(&key, &chain.items[0]);
    void **slot = map_slot(problems->arena, &problems->seen, key.bytes, key.length);
    if (*slot)
        return;
    *slot = key.bytes;
    VEC_PUSH(problems->arena, problems->list,
             (struct problem){refusal->reason, refusal->advice, chain.items, chain.count,
                              refusal->needs_jdk});
}

void problems_add_at(struct problems *problems, const struct refusal *refusal,
                     const struct source_position *position)
{
    call_chain chain = {0};
    if (position)
        VEC_PUSH(problems->arena, chain, *position);
    problems_add(problems, refusal, chain);
}

static void print_problem(struct text *out, const struct problem *problem)
{
    if (problem->chain_length > 0) {
        print_place(out, &problem->chain[0]);
        text_append(out, ": ");
    }
    text_append(out, problem->reason);
    for (uint32_t i = 0; i < problem->chain_length; i++) {
        const struct source_position *call = &problem->chain[i];
        text_printf(out, "\n    at %s.%s(", name_in_java(out->arena, call->class_name),
                    call->method);
        print_place(out, call);
        text_append(out, ")");
    }
    if (problem->advice)
        text_printf(out, "\n    instead: %s", problem->advice);
}

const char *problem_report(struct arena *arena, const struct problem *problem)
{
    struct text out = {.arena = arena};
    print_problem(&out, problem);
    return text_string(&out);
}

const char *problems_report(const struct problems *problems)
{
    struct text out = {.arena = problems->arena};
    VEC_EACH (problem, problems->list) {
        text_append(&out, out.length ? "\n" : "");
        print_problem(&out, &problem);
    }
    return text_string(&out);
}
