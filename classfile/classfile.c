/* The outline of a class file (JVMS 4.1, 4.5 and 4.6).
 *
 * No version is too new: a file is refused only for something in it that is unknown. */
#include "classfile/names.h"
#include "classfile/parser.h"
#include "support/map.h"

#define MAGIC 0xcafebabeU
enum { OLDEST_VERSION = 45, ACC_MODULE = 0x8000 };

static void parse_version(struct parser *parser)
{
    struct reader *in = &parser->in;
    if (reader_u4(in) != MAGIC)
        reader_fail(in, 0, "not a class file: it does not start with 0xCAFEBABE");
    parser->file->minor_version = reader_u2(in);
    parser->file->major_version = reader_u2(in);
    if (parser->file->major_version < OLDEST_VERSION)
        reader_fail(in, 6, "no Java has class files of version %u", parser->file->major_version);
}

static void parse_ancestry(struct parser *parser)
{
    struct reader *in = &parser->in;
    struct classfile *file = parser->file;
    file->access = reader_u2(in);
    file->name = constants_read_class(parser, false);
    bool is_root = text_equal(file->name, "java/lang/Object") || file->access & ACC_MODULE;
    file->super_name = constants_read_class(parser, is_root);
    file->interface_count = reader_count(in, 2);
    file->interfaces = ARENA_ARRAY(in->arena, const char *, file->interface_count);
    for (uint32_t i = 0; i < file->interface_count; i++)
        file->interfaces[i] = constants_read_class(parser, false);
}

static void parse_field(struct parser *parser, struct member *field)
{
    field->access = reader_u2(&parser->in);
    field->name = constants_read_text(parser, name_is_field, "field name");
    field->descriptor = constants_read_text(parser, descriptor_is_field, "field type");
    attributes_parse_field(parser, field);
}

static void parse_method(struct parser *parser, struct member *method)
{
    struct reader *in = &parser->in;
    size_t offset = in->offset;
    method->access = reader_u2(in);
    method->name = constants_read_text(parser, name_is_method, "method name");
    method->descriptor = constants_read_text(parser, descriptor_is_method, "method type");
    if (text_equal(method->name, "<clinit>"))
        method->access = ACC_STATIC; /* the JVM ignores the flags of an initialiser */
    attributes_parse_method(parser, method);
    bool needs_code = !(method->access & (ACC_ABSTRACT | ACC_NATIVE));
    if (needs_code && !method->code)
        reader_fail(in, offset, "the method %s has no code", method->name);
    if (!needs_code && method->code)
        reader_fail(in, offset, "the abstract or native method %s has code", method->name);
}

static struct member *parse_members(struct parser *parser, uint32_t *count,
                                    void (*parse)(struct parser *, struct member *))
{
    struct reader *in = &parser->in;
    *count = reader_count(in, 8);
    struct member *members = ARENA_ARRAY(in->arena, struct member, *count);
    struct map declared = {0};
    struct text key = {.arena = in->arena};
    for (uint32_t i = 0; i < *count && !in->failed; i++) {
        size_t offset = in->offset;
        parse(parser, &members[i]);
        key.length = 0;
        text_printf(&key, "%s.%s", members[i].name, members[i].descriptor);
        if (!map_add(in->arena, &declared, key.bytes, key.length))
            reader_fail(in, offset, "%s %s is declared twice", members[i].name,
                        members[i].descriptor);
    }
    return members;
}

struct classfile *parse_class(struct arena *arena, const uint8_t *bytes, size_t size,
                              bool is_outline, struct classfile_error *error)
{
    struct classfile *file = ARENA_NEW(arena, struct classfile);
    struct parser parser = {
        .in = {.arena = arena, .bytes = bytes, .end = size, .region = "the file", .error = error},
        .file = file,
    };
    if (size > MAX_CLASS_SIZE)
        reader_fail(&parser.in, MAX_CLASS_SIZE, "the class is larger than %d MB",
                    MAX_CLASS_SIZE >> 20);
    parse_version(&parser);
    constants_parse(&parser);
    parse_ancestry(&parser);
    file->fields = parse_members(&parser, &file->field_count, parse_field);
    file->methods = parse_members(&parser, &file->method_count, parse_method);
    attributes_parse_class(&parser);
    if (!is_outline)
        constants_link_bootstrap_methods(&parser);
    if (parser.in.offset != size)
        reader_fail(&parser.in, parser.in.offset, "there are bytes after the end of the class");
    return parser.in.failed ? NULL : file;
}

const struct classfile *classfile_parse(struct arena *arena, const uint8_t *bytes, size_t size,
                                        struct classfile_error *error)
{
    return parse_class(arena, bytes, size, false, error);
}
