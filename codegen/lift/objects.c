/* The instructions on constants, objects, fields and arrays. */
#include "codegen/lift/lifter.h"

struct class *lifter_class(struct lifter *lifter, const char *name)
{
    return class_named(lifter->loader, lifter->method->owner, name);
}

void lift_initialisation(struct lifter *lifter, struct class *class)
{
    for (const struct class *own = lifter->method->owner; own; own = own->super) {
        if (own == class)
            return; /* that came before this method could run */
    }
    if (class_pending_initialisers(lifter->loader, class).count > 0)
        ir_emit(&lifter->out, IR_INITIALISE, IR_VOID, NULL, NULL)->class = class;
}

struct ir_value *lift_text(struct lifter *lifter, struct message message, struct ir_value *operand)
{
    struct ir_builder *out = &lifter->out;
    struct ir_value *text =
        ir_emit(out, IR_TEXT, IR_REFERENCE, operand ? operand : ir_zero(out, IR_LONG), NULL);
    text->text = arena_copy(lifter->arena, &message, sizeof message);
    return text;
}

struct ir_value *lift_unknown_text(struct lifter *lifter)
{
    return ir_emit(&lifter->out, IR_UNKNOWN_TEXT, IR_REFERENCE, NULL, NULL);
}

/* A literal that is only a message never needs to be an object. */
static struct ir_value *lift_literal(struct lifter *lifter, const char *text)
{
    const struct field *literal = method_has_only_messages(lifter->loader, lifter->method)
                                      ? NULL
                                      : class_literal_field(lifter->loader, text);
    return lift_text(lifter, (struct message){.pieces = {text}, .literal = literal}, NULL);
}

/* A class is a number, but that of an enum is the JVM's own object, which leads to its constants.
 */
static struct ir_value *lift_class_literal(struct lifter *lifter, struct class *class)
{
    if (class->super && text_equal(class->super->name, "java/lang/Enum")) {
        return lift_get_field(
            lifter, NULL,
            class_computed_field(lifter->loader, class, ".class", "Ljava/lang/Class;", true));
    }
    struct ir_value *literal = ir_emit(&lifter->out, IR_CLASS, IR_REFERENCE, NULL, NULL);
    literal->class = class;
    return literal;
}

struct ir_value *lift_constant(struct lifter *lifter, const struct constant *constant)
{
    struct ir_function *function = lifter->out.function;
    switch (constant->tag) {
    case CONSTANT_INTEGER: return ir_constant(function, IR_INT, constant->bits);
    case CONSTANT_LONG: return ir_constant(function, IR_LONG, constant->bits);
    case CONSTANT_FLOAT: return ir_constant(function, IR_FLOAT, constant->bits);
    case CONSTANT_DOUBLE: return ir_constant(function, IR_DOUBLE, constant->bits);
    case CONSTANT_STRING: return lift_literal(lifter, constant->text);
    case CONSTANT_CLASS: return lift_class_literal(lifter, lifter_class(lifter, constant->text));
    default: {
        bool typed = constant->tag == CONSTANT_DYNAMIC;
        return lift_refusal(lifter, FIXED_REFUSAL(DYNAMIC_CONSTANT),
                            typed ? ir_type_of(constant->descriptor[0]) : IR_REFERENCE);
    }
    }
}

struct ir_value *lift_new(struct lifter *lifter, struct class *class)
{
    if (class->element_type ||
        (class->file && class->file->access & (ACC_ABSTRACT | ACC_INTERFACE)))
        lifter_reject(lifter, "new names an array class or an abstract one");
    lift_initialisation(lifter, class);
    struct ir_value *object = ir_emit(&lifter->out, IR_NEW, IR_REFERENCE, NULL, NULL);
    object->class = class;
    return object;
}

struct ir_value *lift_get_field(struct lifter *lifter, struct ir_value *object,
                                const struct field *field)
{
    enum ir_type type = ir_type_of(field->member->descriptor[0]);
    if (field->refusal)
        return lift_refusal(lifter, field->refusal, type);
    if (!object)
        lift_initialisation(lifter, field->owner);
    const struct constant *constant = field->member->constant_value;
    if (!object && constant && field->member->access & ACC_FINAL)
        return lift_constant(lifter, constant);
    if (!object && field->member->access & ACC_FINAL && type != IR_REFERENCE &&
        !field->is_computed) {
        uint64_t bits = 0;
        if (field_constant_bits(lifter->loader, field, &bits))
            return ir_constant(lifter->out.function, type,
                               type == IR_FLOAT ? (uint32_t)bits : bits);
        lifter->method->body->awaits_constants |=
            class_pending_initialisers(lifter->loader, field->owner).count > 0;
    }
    struct ir_value *get = ir_emit(&lifter->out, IR_GET_FIELD, type,
                                   object ? object : ir_zero(&lifter->out, IR_REFERENCE), NULL);
    get->field = field;
    return get;
}

/* ecj fills the table for a switch over an enum at first use, and keeps it in a field, as a map
 * does with its views. A kernel cannot leave those for the host, so it finds the field empty and
 * makes its own. */
static bool is_only_a_cache(const struct lifter *lifter, const struct constant *field)
{
    return (text_starts_with(field->name, "$SWITCH_TABLE$") &&
            text_equal(field->descriptor, "[I")) ||
           (text_equal(field->class_name, lifter->method->owner->name) &&
            jdk_only_caches(field->class_name, field->name));
}

static void lift_field_instruction(struct lifter *lifter, const struct instruction *instruction)
{
    const struct constant *reference = instruction->constant;
    const struct field *field =
        class_resolve_field(lifter->loader, lifter_class(lifter, reference->class_name),
                            reference->name, reference->descriptor);
    bool is_static = instruction->opcode == OP_GETSTATIC || instruction->opcode == OP_PUTSTATIC;
    bool puts = instruction->opcode == OP_PUTFIELD || instruction->opcode == OP_PUTSTATIC;
    if (!field->refusal && is_static != field_is_static(field))
        lifter_reject(lifter, "a field is used as static and as not");

    struct ir_value *value = puts ? lifter_pop(lifter, ir_type_of(reference->descriptor[0])) : NULL;
    struct ir_value *object = is_static ? NULL : lifter_pop(lifter, IR_REFERENCE);
    if (object)
        lift_null_check(lifter, object);
    if (is_only_a_cache(lifter, reference)) {
        if (!puts)
            lifter_push(lifter, ir_zero(&lifter->out, ir_type_of(reference->descriptor[0])));
    } else if (!puts) {
        lifter_push(lifter, lift_get_field(lifter, object, field));
    } else if (field->refusal) {
        lift_refusal(lifter, field->refusal, IR_VOID);
    } else {
        if (!object)
            lift_initialisation(lifter, field->owner);
        object = object ? object : ir_zero(&lifter->out, IR_REFERENCE);
        ir_emit(&lifter->out, IR_PUT_FIELD, IR_VOID, object, value)->field = field;
    }
}

/* Both runs of opcodes go through int, long, float, double, reference, and the narrow ints. */
static void lift_element_instruction(struct lifter *lifter, uint32_t offset, bool puts)
{
    struct ir_builder *out = &lifter->out;
    char letter = "IJFDLBCS"[offset];
    enum ir_type type = ir_type_of(letter);
    struct ir_value *value = puts ? lifter_pop(lifter, type) : NULL;
    struct ir_value *index = lifter_pop(lifter, IR_INT);
    struct ir_value *array = lifter_pop(lifter, IR_REFERENCE);
    lift_index_check(lifter, array, index);
    if (value && type == IR_REFERENCE) {
        struct ir_value *storable = ir_emit(out, IR_STORABLE, IR_BOOL, array, value);
        lift_check(lifter, (struct ir_check){.kind = FAULT_STORE}, storable,
                   ir_emit(out, IR_TAG_OF, IR_INT, value, NULL), NULL);
    }
    struct ir_value *access = value ? ir_emit(out, IR_PUT_ELEMENT, IR_VOID, array, index)
                                    : ir_emit(out, IR_GET_ELEMENT, type, array, index);
    access->index = (uint32_t)letter;
    if (value)
        ir_add_operand(out, access, value);
    else
        lifter_push(lifter, access);
}

static struct ir_value *new_array(struct lifter *lifter, struct class *class,
                                  struct ir_value *length)
{
    struct ir_value *array = ir_emit(&lifter->out, IR_NEW_ARRAY, IR_REFERENCE, length, NULL);
    array->class = class;
    return array;
}

/* An array of several dimensions is made as a programmer would make it, row by row. */
static void lift_new_array(struct lifter *lifter, const char *class_name, uint32_t dimensions)
{
    struct ir_builder *out = &lifter->out;
    struct level {
        struct ir_value *length, *array;
        struct ir_loop loop;
    } *levels = ARENA_ARRAY(lifter->arena, struct level, dimensions);
    for (uint32_t i = dimensions; i-- > 0;)
        levels[i].length = lifter_pop(lifter, IR_INT);
    for (uint32_t i = 0; i < dimensions; i++)
        lift_size_check(lifter, levels[i].length);

    struct class *class = lifter_class(lifter, class_name);
    for (uint32_t i = 0; i < dimensions; i++, class = class->element) {
        levels[i].array = new_array(lifter, class, levels[i].length);
        if (i + 1 < dimensions)
            levels[i].loop = ir_begin_loop(out, levels[i].length);
    }
    for (uint32_t i = dimensions - 1; i-- > 0;) {
        struct ir_value *put =
            ir_emit(out, IR_PUT_ELEMENT, IR_VOID, levels[i].array, levels[i].loop.counter);
        put->index = 'L';
        ir_add_operand(out, put, levels[i + 1].array);
        ir_end_loop(out, levels[i].loop);
    }
    lifter_push(lifter, levels[0].array);
}

static void lift_allocation(struct lifter *lifter, const struct instruction *instruction)
{
    if (instruction->opcode == OP_NEWARRAY) {
        const char name[] = {'[', array_type_letter((enum array_type)instruction->value), '\0'};
        lift_new_array(lifter, name, 1);
        return;
    }
    const char *name = instruction->constant->text;
    if (instruction->opcode == OP_NEW && starts_unread_message(lifter, name))
        lifter_push(lifter, lift_unknown_text(lifter));
    else if (instruction->opcode == OP_NEW)
        lifter_push(lifter, lift_new(lifter, lifter_class(lifter, name)));
    else if (instruction->opcode == OP_MULTIANEWARRAY)
        lift_new_array(lifter, name, (uint32_t)instruction->value);
    else
        lift_new_array(lifter, text_format(lifter->arena, name[0] == '[' ? "[%s" : "[L%s;", name),
                       1);
}

static void lift_on_reference(struct lifter *lifter, const struct instruction *instruction)
{
    struct ir_value *reference = lifter_pop(lifter, IR_REFERENCE);
    if (instruction->opcode == OP_ARRAYLENGTH) {
        lift_null_check(lifter, reference);
        lifter_push(lifter, ir_emit(&lifter->out, IR_LENGTH, IR_INT, reference, NULL));
    } else if (instruction->opcode == OP_MONITORENTER) {
        lift_null_check(lifter, reference);
        ir_emit(&lifter->out, IR_LOCK, IR_VOID, reference, NULL);
    } else if (instruction->opcode != OP_MONITOREXIT) {
        struct class *class = lifter_class(lifter, instruction->constant->text);
        lifter_push(lifter, instruction->opcode == OP_CHECKCAST
                                ? lift_cast(lifter, reference, class)
                                : ir_convert(&lifter->out, IR_INT,
                                             lift_instance_of(lifter, reference, class)));
    }
}

void lift_object_instruction(struct lifter *lifter, const struct instruction *instruction)
{
    enum opcode opcode = instruction->opcode;
    if (opcode == OP_ACONST_NULL)
        lifter_push(lifter, ir_zero(&lifter->out, IR_REFERENCE));
    else if (opcode == OP_LDC)
        lifter_push(lifter, lift_constant(lifter, instruction->constant));
    else if (opcode <= OP_SALOAD)
        lift_element_instruction(lifter, opcode - OP_IALOAD, false);
    else if (opcode <= OP_SASTORE)
        lift_element_instruction(lifter, opcode - OP_IASTORE, true);
    else if (opcode <= OP_PUTFIELD)
        lift_field_instruction(lifter, instruction);
    else if (opcode <= OP_INVOKEDYNAMIC)
        lift_invoke(lifter, instruction);
    else if (opcode <= OP_ANEWARRAY || opcode == OP_MULTIANEWARRAY)
        lift_allocation(lifter, instruction);
    else
        lift_on_reference(lifter, instruction);
}
