/* Lowers checks, exceptions and their messages. An exception object is a value whose index is the
 * site that made it and whose first two parts are its operands, so it is just what RAISE takes. Any
 * fields that the user's class adds wait in a private cell while it is pending. */
#include "codegen/objects/lowering.h"

/* Only a handler needs to know the class of an exception that a check raises. */
static uint32_t implicit_tag(struct lowering *lowering, enum fault_kind kind)
{
    return lowering->analysis->catches
               ? heap_values_named(lowering->heap, fault_class_name(kind))->tag
               : 0;
}

static struct fault_site describe_site(struct lowering *lowering, enum fault_kind kind,
                                       struct class *class)
{
    struct loader *loader = lowering->heap->loader;
    if (!class)
        class = class_named(loader, NULL, fault_class_name(kind));
    return (struct fault_site){kind, class_host_id(loader, class), .class_name = class->name};
}

void prepare_faults(struct lowering *lowering)
{
    struct faults *faults = &lowering->result->faults;
    faults->arena = lowering->arena;
    while (lowering->heap->regions.count > 1U << faults->tag_bits)
        faults->tag_bits++;
    VEC_EACH (region, lowering->heap->regions)
        VEC_PUSH(lowering->arena, faults->class_names,
                 region->class ? region->class->name : "null");
}

uint32_t add_site(struct lowering *lowering, enum fault_kind kind, struct class *class,
                  const struct class *target)
{
    const struct source_position *position = place_position(lowering->place);
    const uintptr_t key[] = {kind, (uintptr_t) class, (uintptr_t)target, (uintptr_t)position};
    void **slot = map_slot(lowering->arena, &lowering->sites, key, sizeof key);
    if (!*slot) {
        struct fault_site site = describe_site(lowering, kind, class);
        site.target_name = target ? target->name : NULL;
        site.position = position;
        uint32_t number = faults_add_site(&lowering->result->faults, site);
        *slot = arena_copy(lowering->arena, &number, sizeof number);
    }
    return *(uint32_t *)*slot;
}

static int32_t code_of_check(struct lowering *lowering, const struct ir_check *check)
{
    uint32_t site = add_site(lowering, check->kind, NULL, check->target);
    return faults_code(&lowering->result->faults, site, implicit_tag(lowering, check->kind));
}

static void lower_check(struct lowering *lowering)
{
    struct ir_builder *out = &lowering->out;
    const struct ir_check *original = lowering->place.value->check;
    struct ir_value *holds = lowered_operand(lowering, 0)->scalar;
    if (ir_is_constant(holds, true))
        return;
    struct ir_value *check =
        ir_emit(out, IR_CHECK, IR_VOID, holds, lowered_operand(lowering, 1)->scalar);
    ir_add_operand(out, check, lowered_operand(lowering, 2)->scalar);
    struct ir_check lowered = {.kind = original->kind, .code = code_of_check(lowering, original)};
    check->check = arena_copy(lowering->arena, &lowered, sizeof lowered);
}

static void lower_throw(struct lowering *lowering)
{
    struct ir_builder *out = &lowering->out;
    struct heap *heap = lowering->heap;
    const struct datum *operand = lowered_operand(lowering, 0);
    struct datum exception =
        datum_as(lowering, operand, (struct sort){'L', set_without_null(heap, operand->set)});
    struct ir_value *operands[] = {ir_zero(out, IR_LONG), ir_zero(out, IR_LONG)};
    SET_EACH (region, exception.set) {
        for (size_t i = 0; i < COUNT_OF(operands); i++) {
            struct ir_value *own = datum_parts(&exception, region)[i].scalar;
            bool first = region == exception.set->members[0];
            operands[i] = first ? own
                                : ir_select(out, datum_is_in(lowering, &exception, region->alone),
                                            own, operands[i]);
        }
    }
    if (lowering->analysis->catches)
        store_cell(lowering, heap->thrown, ir_int(out, 0), &exception);
    ir_raise(out, pack_handle(lowering, exception.tag, exception.index), operands[0], operands[1]);
}

/* Gives a builder for a block that runs instead of the rest if the condition holds. */
static struct ir_builder leave_if(struct ir_builder *out, struct ir_value *condition)
{
    struct ir_builder leaving = ir_build_block(out->function);
    leaving.position = out->position;
    ir_branch_away(out, condition, leaving.block);
    return leaving;
}

static void emit_exit(struct lowering *lowering, struct ir_builder out, enum exit_kind kind,
                      const struct refusal *refusal)
{
    int32_t code = faults_add_exit(&lowering->result->faults, kind, refusal,
                                   place_chain(lowering->analysis, lowering->place));
    ir_raise(&out, ir_int(&out, code), ir_int(&out, 0), ir_int(&out, 0));
    ir_end(&out, IR_UNWIND);
}

/* An exit passes every handler, even that of a `finally`. */
static void pass_on_exit(struct lowering *lowering)
{
    struct ir_builder *out = &lowering->out;
    if (lowering->may_exit) {
        struct ir_value *code = ir_emit_indexed(out, IR_PENDING, IR_INT, NULL, 0);
        struct ir_builder exiting = leave_if(out, ir_binary(out, IR_LT, code, ir_int(out, 0)));
        ir_end(&exiting, IR_UNWIND);
    }
}

void lower_exit(struct lowering *lowering)
{
    struct place place = lowering->place;
    if (place.value->op == IR_CATCH)
        pass_on_exit(lowering);
    const struct exit *exit = &place.instance->exits[place.value->id];
    struct ir_builder out = lowering->out;
    if (instance_runs(place.instance, place.value)) {
        struct ir_value *exits =
            datum_is_in(lowering, lowered_operand(lowering, 0), exit->receivers);
        out = leave_if(&lowering->out, exits);
    }
    emit_exit(lowering, out, exit->kind, exit->refusal);
}

void lower_limit(struct lowering *lowering, struct ir_value *condition, enum exit_kind kind,
                 const struct refusal *refusal)
{
    emit_exit(lowering, leave_if(&lowering->out, condition), kind, refusal);
}

static struct datum lower_catch(struct lowering *lowering)
{
    struct ir_builder *out = &lowering->out;
    pass_on_exit(lowering);
    struct cell *thrown = lowering->heap->thrown;
    ir_values components = {0};
    VEC_EACH (memory, cell_storage(lowering, thrown)->memories) {
        VEC_PUSH(lowering->arena, components,
                 components.count ? ir_load(out, memory, ir_int(out, 0))
                                  : ir_emit_indexed(out, IR_PENDING, IR_INT, NULL, 0));
    }
    struct datum exception = datum_assemble(lowering, thrown->sort, IN_MEMORY, &components.items);
    for (uint32_t i = 0; i < 2; i++) {
        struct ir_value *operand = ir_emit_indexed(out, IR_PENDING, IR_LONG, NULL, i + 1);
        SET_EACH (region, exception.set)
            datum_parts(&exception, region)[i].scalar = operand;
    }
    ir_clear_pending(out);
    return exception;
}

/* ---- Messages ---- */

static struct ir_value *message_number(struct lowering *lowering, const struct message *message)
{
    struct faults *faults = &lowering->result->faults;
    const void *key[] = {message};
    void **slot = map_slot(lowering->arena, &lowering->messages, key, sizeof key);
    if (!*slot) {
        VEC_PUSH(lowering->arena, faults->messages, message);
        *slot = arena_copy(lowering->arena, &faults->messages.count, sizeof(uint32_t));
    }
    return ir_int(&lowering->out, *(uint32_t *)*slot);
}

static struct datum lower_text(struct lowering *lowering, const struct message *message)
{
    struct heap *heap = lowering->heap;
    if (message->literal && heap->loader->literals_are_objects)
        return load_cell(lowering, heap_cell(heap, heap->null, message->literal), NULL);
    struct datum text = datum_into(lowering, heap->patterns, message_number(lowering, message));
    text.parts[0][0] = *lowered_operand(lowering, 0);
    return text;
}

static struct ir_value *lower_text_part(struct lowering *lowering, bool wants_operand)
{
    struct ir_builder *out = &lowering->out;
    const struct datum *text = lowered_operand(lowering, 0);
    struct ir_value *part = ir_zero(out, IR_LONG);
    SET_EACH (region, text->set) {
        struct ir_value *own = NULL;
        if (region == lowering->heap->patterns)
            own = wants_operand ? datum_parts(text, region)->scalar : text->index;
        else if (region->class && !wants_operand)
            own = ir_int(out, MESSAGE_NO_PATTERN);
        if (own)
            part = ir_select(out, datum_is_in(lowering, text, region->alone),
                             ir_convert(out, IR_LONG, own), part);
    }
    return part;
}

struct datum lower_exceptional(struct lowering *lowering)
{
    struct ir_builder *out = &lowering->out;
    const struct ir_value *value = lowering->place.value;
    switch (value->op) {
    case IR_CHECK: lower_check(lowering); break;
    case IR_THROW: lower_throw(lowering); break;
    case IR_FAIL:
        ir_raise(out, ir_int(out, code_of_check(lowering, value->check)),
                 lowered_operand(lowering, 0)->scalar, lowered_operand(lowering, 1)->scalar);
        break;
    case IR_THREW: return (struct datum){.scalar = ir_get(out, lowering->threw, IR_BOOL)};
    case IR_CATCH: return lower_catch(lowering);
    case IR_TEXT: return lower_text(lowering, value->text);
    case IR_READABLE:
        return datum_as(lowering, lowered_operand(lowering, 0),
                        sort_of(lowering, lowering->place.instance, value));
    case IR_UNKNOWN_TEXT:
        return datum_into(lowering, lowering->heap->unknown_texts, ir_int(out, 0));
    default:
        return (struct datum){.scalar = lower_text_part(lowering, value->index == TEXT_OPERAND)};
    }
    return (struct datum){0};
}
