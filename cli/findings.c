/* Picks the races and side exits that concern a kernel's calls, one for each line. */
#include "cli/findings.h"

#include "api/translate.h"
#include "codegen/diagnostics/problems.h"

static void print_all(struct problem_printer *printer, struct problems *problems,
                      enum severity severity, const char *prefix)
{
    problems_condense(problems);
    VEC_EACH (problem, problems->list) {
        struct bc2cl_problem shown = api_describe(printer->arena, &problem);
        shown.reason = text_format(printer->arena, "%s%s", prefix, problem.reason);
        problem_show(printer, &shown, severity);
    }
}

/* An exception fails the call, so that the JVM makes it is of no interest. An exit without a place
 * is in the code that calls a function. */
static void print_exits(struct problem_printer *printer, const struct side_exits *exits)
{
    struct problems notes = {.arena = printer->arena};
    for (uint32_t i = 0; i < exits->count; i++) {
        struct problem problem = exits->items[i].problem;
        enum exit_kind kind = exits->items[i].kind;
        if (kind == EXIT_UNSUPPORTED || (kind != EXIT_THROW && problem.chain_length > 0))
            problems_add(&notes, problem);
    }
    print_all(printer, &notes, SEVERITY_NOTE, "side exit: ");
}

/* Nothing says how large a Kernel's range is, so only races between neighbours count. It is taken
 * to have the dimensions that it asks about. */
static bool is_in_range(const struct given_function *function, const struct race *race)
{
    if (function)
        return race->distance < function->sizes[race->dimension];
    return race->distance == 1 && race->reads_dimension;
}

/* The race needs a variable to be large enough, which only a call can tell. It is taken to be, if
 * it is an array's length, or if the code would otherwise never run. So is the one with which a
 * Kernel cuts its range to size; a function's range has the right size already. */
static bool hangs_on_a_variable(const struct given_function *function,
                                const struct translation *translation, const struct race *race)
{
    for (uint32_t i = 0; function && i < race->condition_count; i++) {
        struct race_condition condition = race->conditions[i];
        if (condition.least > 1 &&
            translation->parameters[condition.parameter].kind == PARAMETER_FIELD)
            return true;
    }
    return false;
}

static void print_races(struct problem_printer *printer, const struct translation *translation)
{
    const struct given_function *function = printer->kernel->function;
    struct problems warnings = {.arena = printer->arena};
    struct problems notes = {.arena = printer->arena};
    for (uint32_t i = 0; i < translation->races.count; i++) {
        const struct race *race = &translation->races.items[i];
        if (is_in_range(function, race))
            problems_add(hangs_on_a_variable(function, translation, race) ? &notes : &warnings,
                         race->problem);
    }
    print_all(printer, &warnings, SEVERITY_WARNING, "");
    print_all(printer, &notes, SEVERITY_NOTE, "if more than one gets here, ");
}

void findings_print(struct problem_printer *printer, const struct translation *translation)
{
    print_races(printer, translation);
    print_exits(printer, &translation->exits);
}
