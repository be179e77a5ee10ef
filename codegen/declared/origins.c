/* Follows a reference backwards through the lifted program, to the places that make it:
 *
 *     a phi or a cast     to its operands
 *     a parameter         to the arguments of the method's calls
 *     a call's result     to what the callee returns, and from its parameters back to that call
 *     a field             to every value that is stored in that field, of any object
 *     an element          to its array, and from there to every value that is stored in it
 *
 * The JDK's code is not read. A collection counts as an array, and what a method of the JDK gives
 * as an element of its arguments. A lambda needs no rule: it is an object with fields and a method.
 * The search may miss an origin, as behind reflection, and it ignores the order of statements. */
#include "codegen/declared/origins.h"

#include <string.h>

#include "codegen/classes/lambdas.h"
#include "codegen/diagnostics/limits.h"
#include "codegen/lift/lift.h"
#include "support/text.h"

/* A result is followed into so many calls with the way back remembered. */
enum { DEEPEST_CALL = 4 };

struct step {
    struct use use;
    const struct step *call; /* whose result has led into this method, or NULL */
    uintptr_t is_container; /* its elements are wanted too; a word, as a map's key has no padding */
};

struct search {
    struct uses *uses;
    struct arena *arena; /* the scratch for this depth */
    uint32_t depth;
    VEC(const struct step *) steps;
    struct map seen;
    class_vector origins;
};

static void follow(struct search *search, struct step step)
{
    if (step.use.value->type != IR_REFERENCE)
        return;
    void **slot = map_slot(search->arena, &search->seen, &step, sizeof step);
    if (!*slot) {
        *slot = arena_copy(search->arena, &step, sizeof step);
        VEC_PUSH(search->arena, search->steps, *slot);
    }
}

static struct step to_operand(struct step step, uint32_t operand)
{
    step.use.value = ir_operand(step.use.value, operand);
    return step;
}

static bool has_class(class_vector classes, const struct class *class)
{
    VEC_EACH (known, classes) {
        if (known == class)
            return true;
    }
    return false;
}

static void note_origin(struct search *search, struct class *class)
{
    if (!has_class(search->origins, class))
        VEC_PUSH(search->uses->arena, search->origins, class);
}

static bool is_subtype(struct uses *uses, struct class *class, struct class *target)
{
    return class_is_subtype(&uses->loader, class, target) == ANSWER_YES;
}

static class_vector finish(struct search *search);

static class_vector find_receivers(const struct search *outer, struct step call)
{
    if (outer->depth + 1 == TRACER_DEPTH)
        return (class_vector){0};
    struct search search = {outer->uses, outer->arena + 1, .depth = outer->depth + 1};
    call.is_container = false;
    follow(&search, to_operand(call, 0));
    return finish(&search);
}

/* ---- Parameters ---- */

/* The call names a method of the same name and descriptor. */
static bool may_call(const struct search *search, struct use call, struct method *method)
{
    struct method *named = call.value->method;
    if (named == method || call.value->op == IR_INVOKE)
        return named == method;
    return is_subtype(search->uses, method->owner, named->owner) &&
           (!method->lambda ||
            has_class(find_receivers(search, (struct step){.use = call}), method->owner));
}

static void follow_parameter(struct search *search, struct step step)
{
    struct method *method = step.use.method;
    uint32_t index = step.use.value->index;
    if (step.call) {
        struct step call = *step.call;
        call.is_container = step.is_container;
        if (index < call.use.value->operands.count)
            follow(search, to_operand(call, index));
        return;
    }
    if (index == 0 && !(method->member->access & ACC_STATIC) && !method_is_constructor(method) &&
        !(method->owner->file && method->owner->file->access & ACC_ABSTRACT))
        note_origin(search, method->owner);
    use_list calls = uses_of_member(search->uses, method->member);
    VEC_EACH (call, calls) {
        if (index < call.value->operands.count && may_call(search, call, method))
            follow(search, to_operand((struct step){call, NULL, step.is_container}, index));
    }
}

/* ---- Results ---- */

static uint32_t call_depth(const struct step *step)
{
    return step ? 1 + call_depth(step->call) : 0;
}

/* Gives whether the method has code. */
static bool follow_returns(struct search *search, const struct step *call, struct method *method)
{
    const struct ir_function *function = uses_code_of(search->uses, method);
    if (!function)
        return false;
    const struct step *way_back = call_depth(call) <= DEEPEST_CALL ? call : NULL;
    VEC_EACH (block, function->blocks) {
        if (block->last->op == IR_RETURN && block->last->operands.count > 0)
            follow(
                search,
                to_operand((struct step){{method, block->last}, way_back, call->is_container}, 0));
    }
    return true;
}

static void follow_result(struct search *search, const struct step *call)
{
    struct method *named = call->use.value->method;
    if (method_is_constructor(named)) {
        follow(search, to_operand(*call, 0));
        if (!named->owner->in_jdk)
            return;
    }
    class_vector receivers = {0};
    if (call->use.value->op == IR_DISPATCH)
        receivers = find_receivers(search, *call);
    bool has_code = false;
    VEC_EACH (receiver, receivers) {
        if (is_subtype(search->uses, receiver, named->owner))
            has_code |= follow_returns(search, call,
                                       class_select_method(&search->uses->loader, receiver, named));
    }
    if (has_code || follow_returns(search, call, named) || !named->owner->in_jdk)
        return;
    for (uint32_t i = 0; i < call->use.value->operands.count; i++)
        follow(search, to_operand((struct step){call->use, call->call, true}, i));
}

/* ---- Fields and elements ---- */

static void follow_field(struct search *search, const struct field *field, bool is_container)
{
    if (field->owner->in_jdk)
        return;
    use_list accesses = uses_of_member(search->uses, field->member);
    VEC_EACH (access, accesses) {
        struct step step = {access, NULL, is_container};
        if (access.value->field != field)
            continue;
        if (access.value->op != IR_GET_FIELD)
            follow(search, to_operand(step, 1));
        else if (is_container)
            follow(search, step);
    }
}

static bool adds_to_container(const struct ir_value *value)
{
    static const char *const starts[] = {"add", "compute", "offer", "push", "put", "set"};
    if (value->op != IR_DISPATCH || !value->method->owner->in_jdk)
        return value->op == IR_PUT_ELEMENT;
    for (size_t i = 0; i < COUNT_OF(starts); i++) {
        if (text_starts_with(value->method->member->name, starts[i]))
            return true;
    }
    return false;
}

static void follow_elements(struct search *search, struct step container)
{
    IR_EACH_IN_FUNCTION (value, container.use.method->body->function) {
        if (!adds_to_container(value) || ir_operand(value, 0) != container.use.value)
            continue;
        struct step store = {{container.use.method, value}, container.call, true};
        for (uint32_t i = 1; i < value->operands.count; i++)
            follow(search, to_operand(store, i));
    }
}

/* ---- The search ---- */

static void take_step(struct search *search, const struct step *step)
{
    const struct ir_value *value = step->use.value;
    if (step->is_container)
        follow_elements(search, *step);
    switch (value->op) {
    case IR_NEW:
        /* A collection that another wraps or copies says nothing of that one's class. */
        if (!step->is_container || !value->class->in_jdk)
            note_origin(search, value->class);
        break;
    case IR_PARAMETER: follow_parameter(search, *step); break;
    case IR_INVOKE:
    case IR_DISPATCH: follow_result(search, step); break;
    case IR_GET_FIELD: follow_field(search, value->field, step->is_container); break;
    case IR_GET_ELEMENT:
        follow(search, to_operand((struct step){step->use, step->call, true}, 0));
        break;
    case IR_CAST:
    case IR_WITH_FIELD: follow(search, to_operand(*step, 0)); break;
    case IR_PHI:
    case IR_SELECT:
        for (uint32_t i = 0; i < value->operands.count; i++)
            follow(search, to_operand(*step, i));
        break;
    default: break;
    }
}

static class_vector finish(struct search *search)
{
    VEC_EACH (step, search->steps)
        take_step(search, step);
    arena_release(search->arena);
    return search->origins;
}

class_vector tracer_find_origins(struct tracer *tracer, struct use use, const char *interface)
{
    struct uses *uses = &tracer->uses;
    struct search search = {uses, .arena = tracer->scratch};
    follow(&search, (struct step){.use = use});
    class_vector origins = finish(&search);
    class_vector fitting = {0};
    VEC_EACH (origin, origins) {
        if (is_subtype(uses, origin, class_named(&uses->loader, NULL, interface)))
            VEC_PUSH(uses->arena, fitting, origin);
    }
    return fitting;
}

struct object_class tracer_export(const struct class *class)
{
    if (!class->lambda_method)
        return (struct object_class){.name = class->name};
    const struct lambda *lambda = class->lambda_method->lambda;
    uint32_t constant = (uint32_t)(lambda->site - lambda->host->file->constants);
    return (struct object_class){
        lambda->host->name,
        {.constant = constant, .method = lambda->position->method, .line = lambda->position->line}};
}

/* ---- The tracer ---- */

struct task {
    struct tracer *tracer;
    void (*work)(void *context);
    void *context;
};

static void run_task(void *context)
{
    const struct task *task = context;
    struct tracer *tracer = task->tracer;
    if (!tracer->uses.arena) {
        uses_begin(&tracer->uses, &tracer->arena, tracer->path, tracer->index);
        for (int depth = 0; depth < TRACER_DEPTH; depth++)
            tracer->scratch[depth] = arena_within(&tracer->arena);
    }
    task->work(task->context);
}

void tracer_run(struct tracer *tracer, void (*work)(void *context), void *context)
{
    struct task task = {tracer, work, context};
    limits_impose(&tracer->arena, 0);
    tracer->has_failed = tracer->has_failed || !arena_run(&tracer->arena, run_task, &task) ||
                         tracer->uses.catalog.ran_short;
}

void tracer_release(struct tracer *tracer)
{
    for (int depth = 0; depth < TRACER_DEPTH; depth++)
        arena_release(&tracer->scratch[depth]);
    arena_release(&tracer->arena);
}

struct question {
    struct tracer *tracer;
    struct object_class owner;
    const struct field_key *field;
    const char *interface;
    object_classes answer;
};

static struct class *find_class(struct uses *uses, struct object_class type)
{
    struct class *host = class_named(&uses->loader, NULL, type.name);
    if (type.lambda.constant)
        uses_read_class(uses, host);
    VEC_EACH (lambda, uses->lambdas) {
        struct lambda_site site = tracer_export(lambda).lambda;
        if (lambda->lambda_method->lambda->host == host && site.constant == type.lambda.constant &&
            site.line == type.lambda.line)
            return lambda;
    }
    return host;
}

static object_classes find_stored(const struct question *question)
{
    struct uses *uses = &question->tracer->uses;
    object_classes stored = {0};
    struct class *interface = class_named(&uses->loader, NULL, question->interface);
    if (interface->file && !(interface->file->access & ACC_INTERFACE))
        return stored;
    const struct field_key *key = question->field;
    const struct field *field = class_resolve_field(
        &uses->loader, find_class(uses, question->owner), key->name, key->descriptor);
    struct search search = {uses, .arena = question->tracer->scratch};
    follow_field(&search, field, key->descriptor[0] == '[');
    class_vector origins = finish(&search);
    VEC_EACH (origin, origins) {
        if (origin->in_jdk || is_subtype(uses, origin, interface))
            VEC_PUSH(uses->arena, stored, tracer_export(origin));
    }
    return stored;
}

static void answer(void *context)
{
    struct question *question = context;
    struct tracer *tracer = question->tracer;
    struct object_class owner = question->owner;
    const char *key =
        text_format(&tracer->arena, "%s;%u;%u;%s;%s", owner.name, owner.lambda.constant,
                    owner.lambda.line, question->field->name, question->field->descriptor);
    void **known = map_slot(&tracer->arena, &tracer->stored, key, strlen(key));
    if (!*known) {
        object_classes stored = find_stored(question);
        *known = arena_copy(&tracer->arena, &stored, sizeof stored);
    }
    question->answer = *(object_classes *)*known;
}

object_classes tracer_find_stored(struct tracer *tracer, struct object_class owner,
                                  const struct field_key *field, const char *interface)
{
    struct question question = {tracer, owner, field, .interface = interface};
    tracer_run(tracer, answer, &question);
    return question.answer;
}
