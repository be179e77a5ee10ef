/* invokedynamic. The bootstrap methods that compilers use have specified results, so each call site
 * becomes the code that the JVM would have linked it to. */
#include <string.h>

#include "codegen/lift/lifter.h"

/* ---- String concatenation ---- */

/* A constant text, or else an argument. */
struct piece {
    const char *text;
    struct ir_value *argument;
    char type;
};
typedef VEC(struct piece) piece_list;

struct concatenation {
    struct message message;
    struct text piece;
    uint32_t operand_count;
    struct ir_value *operand;
};

/* Gives false if a pattern cannot hold the argument. */
static bool append_argument(struct lifter *lifter, struct concatenation *state, char type,
                            struct ir_value *argument)
{
    struct ir_builder *out = &lifter->out;
    uint32_t count = state->operand_count;
    bool fits = count == 0
                    ? ir_is_integer(argument->type)
                    : count == 1 && argument->type == IR_INT && state->message.types[0] != 'J';
    if (!fits)
        return false;
    struct ir_value *bits = ir_convert(out, IR_LONG, argument);
    if (count == 1) {
        struct ir_value *low =
            ir_binary(out, IR_AND, state->operand, ir_constant(out->function, IR_LONG, UINT32_MAX));
        bits = ir_binary(out, IR_OR, low, ir_binary(out, IR_SHL, bits, ir_int(out, 32)));
    }
    state->operand = bits;
    state->message.types[count] = type;
    state->message.pieces[count] = text_string(&state->piece);
    state->piece = (struct text){.arena = lifter->arena};
    state->operand_count++;
    return true;
}

/* Even if the text is never needed, an object's toString() may have effects. */
static void convert_objects(struct lifter *lifter, ir_values arguments)
{
    VEC_EACH (argument, arguments) {
        if (argument->type == IR_REFERENCE)
            lift_library_call(lifter, "java/lang/String", "valueOf",
                              "(Ljava/lang/Object;)Ljava/lang/String;", argument, NULL);
    }
}

static bool append_piece(struct lifter *lifter, struct concatenation *state, struct piece piece)
{
    if (piece.argument)
        return append_argument(lifter, state, piece.type, piece.argument);
    text_append(&state->piece, piece.text);
    return true;
}

static struct ir_value *lift_pattern(struct lifter *lifter, piece_list pieces)
{
    struct concatenation state = {.piece = {.arena = lifter->arena}};
    VEC_EACH (piece, pieces) {
        if (!append_piece(lifter, &state, piece))
            return lift_unknown_text(lifter);
    }
    state.message.pieces[state.operand_count] = text_string(&state.piece);
    return lift_text(lifter, state.message, state.operand);
}

static struct ir_value *lift_built_string(struct lifter *lifter, piece_list pieces)
{
    static const char class_name[] = "java/lang/StringBuilder";
    struct ir_value *builder = lift_new(lifter, lifter_class(lifter, class_name));
    lift_library_call(lifter, class_name, "<init>", "()V", builder, NULL);
    VEC_EACH (piece, pieces) {
        struct constant literal = {.tag = CONSTANT_STRING, .text = piece.text};
        struct ir_value *value = piece.argument ? piece.argument : lift_constant(lifter, &literal);
        const char *type = value->type == IR_REFERENCE ? "Ljava/lang/Object;"
                           : strchr("BS", piece.type)  ? "I"
                                                      : arena_string(lifter->arena, &piece.type, 1);
        lift_library_call(lifter, class_name, "append",
                          text_format(lifter->arena, "(%s)L%s;", type, class_name), builder, value);
    }
    return lift_library_call(lifter, class_name, "toString", "()Ljava/lang/String;", builder, NULL);
}

/* Gives false if the recipe is not one that a compiler writes. */
static bool read_recipe(struct lifter *lifter, const struct constant *site, ir_values arguments,
                        piece_list *pieces)
{
    static const char marks[] = "\1\2"; /* for the next argument, and for the next constant */
    const struct bootstrap_method *bootstrap = site->bootstrap;
    struct signature signature = descriptor_signature(lifter->arena, site->descriptor);
    if (bootstrap->argument_count == 0 || bootstrap->arguments[0]->tag != CONSTANT_STRING)
        return false;
    uint32_t argument = 0;
    uint32_t constant = 1;
    for (const char *at = bootstrap->arguments[0]->text; *at;) {
        size_t length = strcspn(at, marks);
        struct piece piece = {0};
        if (length > 0) {
            piece.text = arena_string(lifter->arena, at, length);
        } else if (*at == marks[0] && argument < arguments.count) {
            piece.type = signature.parameters.items[argument][0];
            piece.argument = arguments.items[argument++];
        } else if (*at == marks[1] && constant < bootstrap->argument_count &&
                   bootstrap->arguments[constant]->tag == CONSTANT_STRING) {
            piece.text = bootstrap->arguments[constant++]->text;
        } else {
            return false;
        }
        VEC_PUSH(lifter->arena, *pieces, piece);
        at += length > 0 ? length : 1;
    }
    return true;
}

static struct ir_value *lift_concatenation(struct lifter *lifter, const struct constant *site,
                                           ir_values arguments)
{
    piece_list pieces = {0};
    bool is_known = read_recipe(lifter, site, arguments, &pieces);
    if (is_known && lifter->loader->built_text >= BUILT_STRINGS &&
        !method_has_only_messages(lifter->loader, lifter->method))
        return lift_built_string(lifter, pieces);
    convert_objects(lifter, arguments);
    return is_known ? lift_pattern(lifter, pieces) : lift_unknown_text(lifter);
}

/* ---- A record's equals, hashCode and toString ---- */

typedef VEC(const struct field *) field_list;

static struct ir_value *components_differ(struct lifter *lifter, char type, struct ir_value *left,
                                          struct ir_value *right)
{
    struct ir_builder *out = &lifter->out;
    if (ir_is_integer(left->type))
        return ir_binary(out, IR_NE, left, right);
    if (left->type == IR_REFERENCE) {
        struct ir_value *equal =
            lift_library_call(lifter, "java/util/Objects", "equals",
                              "(Ljava/lang/Object;Ljava/lang/Object;)Z", left, right);
        return ir_binary(out, IR_EQ, equal, ir_int(out, 0));
    }
    struct ir_value *order = lift_library_call(lifter, descriptor_box(type), "compare",
                                               type == 'F' ? "(FF)I" : "(DD)I", left, right);
    return ir_binary(out, IR_NE, order, ir_int(out, 0));
}

static struct ir_value *lift_record_equals(struct lifter *lifter, struct class *record,
                                           field_list fields, ir_values arguments)
{
    struct ir_builder *out = &lifter->out;
    lifter->method->body->is_record_equals = true;
    struct ir_block *done = ir_new_block(out->function);
    uint32_t equal = ir_new_variable(out->function);
    ir_set(out, equal, ir_int(out, 0));
    struct ir_value *is_record = lift_instance_of(lifter, arguments.items[1], record);
    ir_branch_away(out, ir_unary(out, IR_NOT, is_record), done);
    struct ir_value *other = lift_narrowing(lifter, arguments.items[1], record);
    VEC_EACH (field, fields) {
        struct ir_value *ours = lift_get_field(lifter, arguments.items[0], field);
        struct ir_value *theirs = lift_get_field(lifter, other, field);
        ir_branch_away(out, components_differ(lifter, field->member->descriptor[0], ours, theirs),
                       done);
    }
    ir_set(out, equal, ir_int(out, 1));
    ir_jump(out, done);
    out->block = done;
    return ir_get(out, equal, IR_INT);
}

static struct ir_value *lift_record_hash(struct lifter *lifter, field_list fields,
                                         struct ir_value *record)
{
    struct ir_builder *out = &lifter->out;
    struct ir_value *hash = ir_int(out, 0);
    VEC_EACH (field, fields) {
        const char *descriptor = field->member->descriptor;
        const char *box = descriptor_box(descriptor[0]);
        struct ir_value *component = lift_library_call(
            lifter, box ? box : "java/util/Objects", "hashCode",
            text_format(lifter->arena, "(%s)I", box ? descriptor : "Ljava/lang/Object;"),
            lift_get_field(lifter, record, field), NULL);
        hash = ir_binary(out, IR_ADD, ir_binary(out, IR_MUL, hash, ir_int(out, 31)), component);
    }
    return hash;
}

static struct ir_value *lift_record_text(struct lifter *lifter, struct class *class,
                                         field_list fields, struct ir_value *record)
{
    piece_list pieces = {0};
    struct piece piece = {.argument = lift_class_name(lifter, class, ".simple name"), .type = 'L'};
    VEC_PUSH(lifter->arena, pieces, piece);
    VEC_EACH (field, fields) {
        piece = (struct piece){.text = text_format(lifter->arena,
                                                   "%s%s=", pieces.count > 1 ? ", " : "[",
                                                   field->member->name)};
        VEC_PUSH(lifter->arena, pieces, piece);
        piece = (struct piece){.argument = lift_get_field(lifter, record, field),
                               .type = field->member->descriptor[0]};
        VEC_PUSH(lifter->arena, pieces, piece);
    }
    VEC_PUSH(lifter->arena, pieces, (struct piece){.text = fields.count > 0 ? "]" : "[]"});
    return lift_built_string(lifter, pieces);
}

static struct ir_value *lift_record_method(struct lifter *lifter, const struct constant *site,
                                           ir_values arguments)
{
    enum { FIRST_GETTER = 2 };
    const struct bootstrap_method *bootstrap = site->bootstrap;
    if (bootstrap->argument_count < FIRST_GETTER || bootstrap->arguments[0]->tag != CONSTANT_CLASS)
        return NULL;
    VEC_EACH (argument, arguments) {
        if (argument->type != IR_REFERENCE)
            return NULL;
    }
    struct class *record = lifter_class(lifter, bootstrap->arguments[0]->text);
    field_list fields = {0};
    for (uint32_t i = FIRST_GETTER; i < bootstrap->argument_count; i++) {
        const struct constant *getter = bootstrap->arguments[i];
        if (getter->reference_kind != REF_GET_FIELD)
            return NULL;
        VEC_PUSH(lifter->arena, fields,
                 class_resolve_field(lifter->loader, record, getter->name, getter->descriptor));
    }
    if (text_equal(site->name, "equals") && arguments.count == 2)
        return lift_record_equals(lifter, record, fields, arguments);
    if (text_equal(site->name, "hashCode") && arguments.count == 1)
        return lift_record_hash(lifter, fields, arguments.items[0]);
    if (text_equal(site->name, "toString") && arguments.count == 1 &&
        lifter->loader->built_text >= BUILT_STRINGS)
        return lift_record_text(lifter, record, fields, arguments.items[0]);
    ir_values components = {0};
    VEC_EACH (field, fields) {
        if (arguments.count == 1 && descriptor_is_reference(field->member->descriptor))
            VEC_PUSH(lifter->arena, components, lift_get_field(lifter, arguments.items[0], field));
    }
    convert_objects(lifter, components);
    return lift_unknown_text(lifter);
}

/* ---- A switch on type patterns: the first label from `restart` on that matches ---- */

/* The text that a dynamic constant passes to `factory`.of() as its last argument, or NULL. */
static const char *described_name(const struct constant *constant, const char *factory,
                                  uint32_t argument_count)
{
    if (constant->tag != CONSTANT_DYNAMIC || constant->bootstrap->argument_count != argument_count)
        return NULL;
    const struct constant **arguments = constant->bootstrap->arguments;
    const struct constant *last = arguments[argument_count - 1];
    bool fits = arguments[0]->tag == CONSTANT_METHOD_HANDLE &&
                text_equal(arguments[0]->class_name, factory) &&
                text_equal(arguments[0]->name, "of") && last->tag == CONSTANT_STRING;
    return fits ? last->text : NULL;
}

static struct ir_value *lift_is_enum_constant(struct lifter *lifter, struct ir_value *target,
                                              const char *class_name, const char *name)
{
    const struct field *field =
        class_resolve_field(lifter->loader, lifter_class(lifter, class_name), name,
                            text_format(lifter->arena, "L%s;", class_name));
    if (!field->refusal && !field_is_static(field))
        return NULL;
    return ir_emit(&lifter->out, IR_SAME, IR_BOOL, target, lift_get_field(lifter, NULL, field));
}

/* An integer matches a Character or a Number with that value. */
static struct ir_value *lift_has_value(struct lifter *lifter, struct ir_value *target,
                                       const struct constant *label)
{
    struct ir_value *matches =
        lift_library_call(lifter, "bc2cl/device/Switches", "hasValue", "(Ljava/lang/Object;I)Z",
                          target, lift_constant(lifter, label));
    return ir_binary(&lifter->out, IR_NE, matches, ir_int(&lifter->out, 0));
}

static struct ir_value *lift_has_text(struct lifter *lifter, struct ir_value *target,
                                      const struct constant *label)
{
    struct ir_value *matches =
        lift_library_call(lifter, "java/lang/String", "equals", "(Ljava/lang/Object;)Z",
                          lift_constant(lifter, label), target);
    return ir_binary(&lifter->out, IR_NE, matches, ir_int(&lifter->out, 0));
}

/* A label is a class, an integer, a string, a description of an enum constant, or in an enumSwitch
 * a constant's name. */
static struct ir_value *lift_label_test(struct lifter *lifter, const struct constant *site,
                                        const struct constant *label, struct ir_value *target)
{
    if (label->tag == CONSTANT_CLASS)
        return lift_instance_of(lifter, target, lifter_class(lifter, label->text));
    if (label->tag == CONSTANT_INTEGER)
        return lift_has_value(lifter, target, label);
    const char *selector =
        descriptor_signature(lifter->arena, site->descriptor).parameters.items[0];
    if (label->tag == CONSTANT_STRING && selector[0] == 'L' &&
        text_equal(site->bootstrap->handle->name, "enumSwitch")) {
        const char *class_name =
            text_format(lifter->arena, "%.*s", (int)strlen(selector) - 2, selector + 1);
        return lift_is_enum_constant(lifter, target, class_name, label->text);
    }
    if (label->tag == CONSTANT_STRING)
        return lift_has_text(lifter, target, label);
    const char *name = described_name(label, "java/lang/Enum$EnumDesc", 3);
    const char *owner =
        name ? described_name(label->bootstrap->arguments[1], "java/lang/constant/ClassDesc", 2)
             : NULL;
    if (!owner)
        return NULL;
    char *class_name = arena_string(lifter->arena, owner, strlen(owner));
    for (char *dot = strchr(class_name, '.'); dot; dot = strchr(dot, '.'))
        *dot = '/';
    return name_is_class(class_name) ? lift_is_enum_constant(lifter, target, class_name, name)
                                     : NULL;
}

static struct ir_value *lift_type_switch(struct lifter *lifter, const struct constant *site,
                                         ir_values arguments)
{
    struct ir_builder *out = &lifter->out;
    const struct bootstrap_method *bootstrap = site->bootstrap;
    if (arguments.count != 2 || arguments.items[0]->type != IR_REFERENCE ||
        arguments.items[1]->type != IR_INT)
        return NULL;
    struct ir_value *target = arguments.items[0];
    struct ir_value *chosen = ir_int(out, bootstrap->argument_count);
    for (uint32_t i = bootstrap->argument_count; i-- > 0;) {
        struct ir_value *fits = lift_label_test(lifter, site, bootstrap->arguments[i], target);
        if (!fits)
            return NULL;
        struct ir_value *untried = ir_binary(out, IR_LE, arguments.items[1], ir_int(out, i));
        chosen = ir_select(out, ir_binary(out, IR_AND, untried, fits), ir_int(out, i), chosen);
    }
    return ir_select(out, ir_emit(out, IR_IS_NULL, IR_BOOL, target, NULL), ir_int(out, -1), chosen);
}

/* Each gives NULL for a call site that it does not understand. */
static const struct {
    const char *class_name, *name;
    struct ir_value *(*lift)(struct lifter *, const struct constant *site, ir_values arguments);
} bootstraps[] = {
    {"java/lang/invoke/LambdaMetafactory", "metafactory", lift_lambda_object},
    {"java/lang/invoke/LambdaMetafactory", "altMetafactory", lift_lambda_object},
    {"java/lang/invoke/StringConcatFactory", "makeConcat", lift_concatenation},
    {"java/lang/invoke/StringConcatFactory", "makeConcatWithConstants", lift_concatenation},
    {"java/lang/runtime/ObjectMethods", "bootstrap", lift_record_method},
    {"java/lang/runtime/SwitchBootstraps", "typeSwitch", lift_type_switch},
    {"java/lang/runtime/SwitchBootstraps", "enumSwitch", lift_type_switch},
};

struct ir_value *lift_dynamic_call(struct lifter *lifter, const struct constant *site,
                                   ir_values arguments)
{
    const struct constant *handle = site->bootstrap->handle;
    enum ir_type type = ir_type_of(descriptor_signature(lifter->arena, site->descriptor).result[0]);
    for (size_t i = 0; i < COUNT_OF(bootstraps); i++) {
        if (!text_equal(bootstraps[i].class_name, handle->class_name) ||
            !text_equal(bootstraps[i].name, handle->name))
            continue;
        struct ir_value *result = bootstraps[i].lift(lifter, site, arguments);
        if (result && result->type == type)
            return result;
    }
    return lift_refusal(lifter,
                        REFUSAL(lifter->arena, LINKED_LATE,
                                name_in_java(lifter->arena, handle->class_name), handle->name),
                        type);
}
