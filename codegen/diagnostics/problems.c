/* One call of a library can lead to dozens of things that a device lacks, and its author can change
 * none of them. So a problem is told at the program's own line, and that line only once. */
#include "codegen/diagnostics/problems.h"

#include <string.h>

#include "classfile/names.h"
#include "support/text.h"

enum {
    OWN_FRAMES_SHOWN = 2, /* beside the innermost frame and the entry method */
    CAUSES_SHOWN = 3,
    PLACES_SHOWN = 5, /* of the other problems */
};

/* ---- Frames ---- */

static bool is_of_bc2cl(const char *class_name)
{
    const char *slash = strrchr(class_name, '/');
    return text_starts_with(class_name, "bc2cl/internal/") ||
           (text_starts_with(class_name, "bc2cl/") && slash == class_name + strlen("bc2cl"));
}

static bool is_lambda_body(const struct source_position *frame)
{
    return text_starts_with(frame->method, "lambda$");
}

/* "org/example/" of "org/example/maths/Vector", "app/" of "app/Main", and "" of "Main". */
static size_t root_package_length(const char *class_name)
{
    const char *first = strchr(class_name, '/');
    const char *second = first ? strchr(first + 1, '/') : NULL;
    return first ? (size_t)((second ? second : first) - class_name) + 1 : 0;
}

/* Whether a class is in the same program as that of the entry method. No library is in the unnamed
 * package. */
static bool is_of_program(const char *name, const char *entry)
{
    size_t length = root_package_length(name);
    size_t entry_length = root_package_length(entry);
    if (length == 0 || entry_length == 0)
        return length == 0;
    return strncmp(name, entry, length < entry_length ? length : entry_length) == 0;
}

struct problem problem_create(struct arena *arena, const struct refusal *refusal, call_chain chain)
{
    call_chain kept = {0};
    for (uint32_t i = 0; i < chain.count; i++) {
        /* A lambda's body is called by code that is made for it, and is no frame in a JVM either.
         */
        struct source_position frame = chain.items[i];
        bool is_hidden =
            strstr(frame.class_name, "$$Lambda") || (i > 0 && is_lambda_body(&chain.items[i - 1]));
        if (!is_hidden && !is_of_bc2cl(frame.class_name))
            VEC_PUSH(arena, kept, frame);
    }
    uint32_t own = 0;
    while (own + 1 < kept.count &&
           !is_of_program(kept.items[own].class_name, VEC_LAST(kept).class_name))
        own++;
    return (struct problem){refusal->reason, refusal->advice,    kept.items,
                            kept.count,      refusal->needs_jdk, .own_frame = own};
}

size_t problem_next_frame(size_t at, size_t own_frame, size_t length)
{
    if (at < own_frame)
        return own_frame;
    return at + 1 < own_frame + OWN_FRAMES_SHOWN || at + 1 >= length ? at + 1 : length - 1;
}

static const char *place_of(struct arena *arena, const struct source_position *position)
{
    const char *file = position->file ? position->file : name_in_java(arena, position->class_name);
    return position->line ? text_format(arena, "%s:%u", file, position->line) : file;
}

/* ---- Collecting ---- */

/* Gives whether the key is new. */
static bool note(struct arena *arena, struct map *seen, const char *key)
{
    return map_add(arena, seen, key, strlen(key));
}

void problems_add(struct problems *problems, struct problem problem)
{
    struct arena *arena = problems->arena;
    const char *place = problem.chain_length > 0 ? place_of(arena, &problem.chain[0]) : "";
    if (note(arena, &problems->seen, text_format(arena, "%s%s", problem.reason, place)))
        VEC_PUSH(arena, problems->list, problem);
}

void problems_add_at(struct problems *problems, const struct refusal *refusal,
                     const struct source_position *position)
{
    call_chain chain = {0};
    if (position)
        VEC_PUSH(problems->arena, chain, *position);
    problems_add(problems, problem_create(problems->arena, refusal, chain));
}

/* Without a line, only the reason tells one problem from another. */
static const char *cause_of(struct arena *arena, const struct problem *problem)
{
    const struct source_position *own =
        problem->chain_length > 0 ? &problem->chain[problem->own_frame] : NULL;
    if (!own || (own->line == 0 && problem->own_frame == 0))
        return problem->reason;
    return text_format(arena, "%s.%s:%u", own->class_name, own->method, own->line);
}

void problems_condense(struct problems *problems)
{
    struct problems condensed = {.arena = problems->arena};
    for (int wants_inevitable = 1; wants_inevitable >= 0; wants_inevitable--) {
        VEC_EACH (problem, problems->list) {
            if (problem.is_inevitable == wants_inevitable &&
                note(condensed.arena, &condensed.seen, cause_of(condensed.arena, &problem)))
                VEC_PUSH(condensed.arena, condensed.list, problem);
        }
    }
    problems->list = condensed.list;
}

/* ---- Printing ---- */

const char *problem_report(struct arena *arena, const struct problem *problem)
{
    struct text out = {.arena = arena};
    if (problem->chain_length > 0)
        text_printf(&out, "%s: ", place_of(arena, &problem->chain[problem->own_frame]));
    text_append(&out, problem->reason);
    for (size_t i = 0; i < problem->chain_length;
         i = problem_next_frame(i, problem->own_frame, problem->chain_length)) {
        const struct source_position *call = &problem->chain[i];
        text_printf(&out, "\n    at %s.%s(%s)", name_in_java(arena, call->class_name), call->method,
                    place_of(arena, call));
    }
    if (problem->advice)
        text_printf(&out, "\n    instead: %s", problem->advice);
    return text_string(&out);
}

const char *problems_report(const struct problems *problems)
{
    struct arena *arena = problems->arena;
    struct text out = {.arena = arena};
    struct text places = {.arena = arena};
    struct map shown = {0};
    uint32_t others = 0;
    VEC_EACH (problem, problems->list) {
        if (shown.count < CAUSES_SHOWN && note(arena, &shown, problem.reason))
            text_printf(&out, "%s%s", out.length ? "\n" : "", problem_report(arena, &problem));
        else if (others++ < PLACES_SHOWN && problem.chain_length > 0)
            text_printf(&places, "%s%s", places.length ? ", " : " at ",
                        place_of(arena, &problem.chain[problem.own_frame]));
    }
    if (others > 0)
        text_printf(&out, "\nand %u more%s%s; the bc2cl command lists them all", others,
                    text_string(&places), others > PLACES_SHOWN ? " and elsewhere" : "");
    return text_string(&out);
}
