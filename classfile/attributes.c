/* The attributes that the translator uses (JVMS 4.7). Others are stepped over, as the JVM does. */
#include <stdlib.h>

#include "classfile/names.h"
#include "classfile/parser.h"
#include "support/vec.h"

enum { MAX_CODE_LENGTH = 65535 };

enum place { IN_CLASS = 1, IN_FIELD = 2, IN_METHOD = 4, IN_CODE = 8 };

/* What a list of attributes belongs to. */
struct owner {
    enum place place;
    struct annotations *annotations;
    struct member *member;
    struct code *code;
    /* Code may have any number of each table. */
    VEC(struct line_number) lines;
    VEC(struct local_variable) locals;
};

static void parse_attributes(struct parser *parser, struct owner *owner);

static void parse_annotations(struct parser *parser, struct owner *owner)
{
    annotations_parse(parser, owner->annotations);
}

static void parse_source_file(struct parser *parser, struct owner *owner)
{
    (void)owner;
    parser->file->source_file = constants_read(parser, TAG(UTF8))->text;
}

static void parse_bootstrap_methods(struct parser *parser, struct owner *owner)
{
    (void)owner;
    struct reader *in = &parser->in;
    parser->bootstrap_method_count = reader_count(in, 4);
    parser->bootstrap_methods =
        ARENA_ARRAY(in->arena, struct bootstrap_method, parser->bootstrap_method_count);
    for (uint32_t i = 0; i < parser->bootstrap_method_count; i++) {
        struct bootstrap_method *method = &parser->bootstrap_methods[i];
        method->handle = constants_read(parser, TAG(METHOD_HANDLE));
        method->argument_count = reader_count(in, 2);
        method->arguments = ARENA_ARRAY(in->arena, const struct constant *, method->argument_count);
        for (uint32_t j = 0; j < method->argument_count; j++)
            method->arguments[j] = constants_read(parser, LOADABLE_TAGS);
    }
}

static uint32_t constant_value_tag(const char *descriptor)
{
    switch (descriptor[0]) {
    case 'D': return TAG(DOUBLE);
    case 'F': return TAG(FLOAT);
    case 'J': return TAG(LONG);
    case 'L':
    case '[': return TAG(STRING);
    default: return TAG(INTEGER);
    }
}

static void parse_constant_value(struct parser *parser, struct owner *owner)
{
    struct member *field = owner->member;
    if (field->access & ACC_STATIC)
        field->constant_value = constants_read(parser, constant_value_tag(field->descriptor));
    else
        reader_u2(&parser->in); /* it means nothing on an instance field (JVMS 4.7.2) */
}

static void parse_line_numbers(struct parser *parser, struct owner *owner)
{
    struct reader *in = &parser->in;
    for (uint32_t left = reader_count(in, 4); left > 0; left--) {
        size_t offset = in->offset;
        struct line_number entry = {.start_pc = reader_u2(in)};
        entry.line = reader_u2(in);
        if (entry.start_pc >= owner->code->length)
            reader_fail(in, offset, "line %u starts outside the code", entry.line);
        VEC_PUSH(in->arena, owner->lines, entry);
    }
}

static void parse_local_variables(struct parser *parser, struct owner *owner)
{
    struct reader *in = &parser->in;
    for (uint32_t left = reader_count(in, 10); left > 0; left--) {
        size_t offset = in->offset;
        struct local_variable local = {.start_pc = reader_u2(in)};
        local.length = reader_u2(in);
        local.name = constants_read(parser, TAG(UTF8))->text;
        constants_read(parser, TAG(UTF8));
        local.slot = reader_u2(in);
        if (local.start_pc + local.length > owner->code->length ||
            local.slot >= owner->code->max_locals)
            reader_fail(in, offset, "the local variable %s lies outside its method", local.name);
        VEC_PUSH(in->arena, owner->locals, local);
    }
}

static void parse_handlers(struct parser *parser, struct code *code)
{
    struct reader *in = &parser->in;
    code->handler_count = reader_count(in, 8);
    code->handlers = ARENA_ARRAY(in->arena, struct exception_handler, code->handler_count);
    for (uint32_t i = 0; i < code->handler_count; i++) {
        size_t offset = in->offset;
        struct exception_handler *handler = &code->handlers[i];
        handler->start_pc = reader_u2(in);
        handler->end_pc = reader_u2(in);
        handler->handler_pc = reader_u2(in);
        handler->catch_type = constants_read_class(parser, true);
        if (handler->start_pc >= handler->end_pc || handler->end_pc > code->length ||
            handler->handler_pc >= code->length)
            reader_fail(in, offset, "an exception handler's range is empty or outside the code");
    }
}

static int compare_lines(const void *left_entry, const void *right_entry)
{
    const struct line_number *left = left_entry;
    const struct line_number *right = right_entry;
    return left->start_pc != right->start_pc ? (int)left->start_pc - (int)right->start_pc
                                             : (int)left->line - (int)right->line;
}

static void parse_code_attributes(struct parser *parser, struct code *code)
{
    struct owner owner = {.place = IN_CODE, .code = code};
    parse_attributes(parser, &owner);
    if (owner.lines.count > 0)
        qsort(owner.lines.items, owner.lines.count, sizeof(struct line_number), compare_lines);
    code->lines = owner.lines.items;
    code->line_count = owner.lines.count;
    code->locals = owner.locals.items;
    code->local_count = owner.locals.count;
}

static void parse_code(struct parser *parser, struct owner *owner)
{
    struct reader *in = &parser->in;
    struct member *method = owner->member;
    size_t offset = in->offset;
    struct code *code = ARENA_NEW(in->arena, struct code);
    code->max_stack = reader_u2(in);
    code->max_locals = reader_u2(in);
    code->length = reader_u4(in);
    code->file_offset = in->offset;
    if (code->length == 0 || code->length > MAX_CODE_LENGTH)
        reader_fail(in, offset + 4, "the code of %s has %u bytes, not 1 to %d", method->name,
                    code->length, MAX_CODE_LENGTH);
    const uint8_t *bytes = reader_take(in, code->length);
    if (!bytes)
        return;
    if (descriptor_parameter_slots(method->descriptor) + !(method->access & ACC_STATIC) >
        code->max_locals)
        reader_fail(in, offset + 2, "the parameters of %s do not fit in its locals", method->name);
    code->bytes = arena_copy(in->arena, bytes, code->length);
    parse_handlers(parser, code);
    parse_code_attributes(parser, code);
    method->code = code;
}

static const struct attribute {
    const char *name;
    void (*parse)(struct parser *parser, struct owner *owner);
    unsigned places;
    bool may_repeat;
} attributes[] = {
    {"Code", parse_code, IN_METHOD, false},
    {"LineNumberTable", parse_line_numbers, IN_CODE, true},
    {"LocalVariableTable", parse_local_variables, IN_CODE, true},
    {"ConstantValue", parse_constant_value, IN_FIELD, false},
    {"SourceFile", parse_source_file, IN_CLASS, false},
    {"BootstrapMethods", parse_bootstrap_methods, IN_CLASS, false},
    {"RuntimeVisibleAnnotations", parse_annotations, IN_CLASS | IN_FIELD | IN_METHOD, false},
    {"RuntimeInvisibleAnnotations", parse_annotations, IN_CLASS | IN_FIELD | IN_METHOD, false},
};

static const struct attribute *find_attribute(const char *name, enum place place)
{
    for (size_t i = 0; i < COUNT_OF(attributes); i++) {
        if (attributes[i].places & place && text_equal(attributes[i].name, name))
            return &attributes[i];
    }
    return NULL;
}

/* The reader is narrowed to the attribute meanwhile, so that nothing can read past it. */
static void parse_body(struct parser *parser, struct owner *owner,
                       const struct attribute *attribute, size_t length)
{
    struct reader *in = &parser->in;
    size_t outer_end = in->end;
    const char *outer_region = in->region;
    in->end = in->offset + length;
    in->region = "an attribute";
    attribute->parse(parser, owner);
    if (in->offset != in->end)
        reader_fail(in, in->offset, "a %s attribute is longer than its contents", attribute->name);
    in->end = outer_end;
    in->region = outer_region;
}

static void parse_attributes(struct parser *parser, struct owner *owner)
{
    struct reader *in = &parser->in;
    bool seen[COUNT_OF(attributes)] = {false};
    for (uint32_t left = reader_count(in, 6); left > 0 && !in->failed; left--) {
        size_t offset = in->offset;
        const char *name = constants_read(parser, TAG(UTF8))->text;
        uint32_t length = reader_u4(in);
        const struct attribute *attribute = find_attribute(name, owner->place);
        if (!attribute) {
            reader_take(in, length);
        } else if (seen[attribute - attributes] && !attribute->may_repeat) {
            reader_fail(in, offset, "there is a second %s attribute", name);
        } else if (reader_has_room(in, length, 1)) {
            seen[attribute - attributes] = true;
            parse_body(parser, owner, attribute, length);
        }
    }
}

void attributes_parse_field(struct parser *parser, struct member *field)
{
    struct owner owner = {.place = IN_FIELD, .annotations = &field->annotations, .member = field};
    parse_attributes(parser, &owner);
}

void attributes_parse_method(struct parser *parser, struct member *method)
{
    struct owner owner = {
        .place = IN_METHOD, .annotations = &method->annotations, .member = method};
    parse_attributes(parser, &owner);
}

void attributes_parse_class(struct parser *parser)
{
    struct owner owner = {.place = IN_CLASS, .annotations = &parser->file->annotations};
    parse_attributes(parser, &owner);
}
