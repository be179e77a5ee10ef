/* The constant pool (JVMS 4.4).
 *
 * An entry may refer to a later one, so the pool is first read as it stands and then resolved in
 * rounds, each of which refers only to entries of earlier rounds. */
#include <string.h>

#include "classfile/names.h"
#include "classfile/parser.h"
#include "support/vec.h"

struct raw_constant {
    size_t offset;          /* of the tag */
    uint32_t first, second; /* the indices that follow it */
};

enum { LAST_ROUND = 3, LAST_VERSION_WITH_OVERLONG_UTF8 = 47 };

static const struct {
    const char *name;
    int round;
} tag_info[] = {
    [CONSTANT_NONE] = {"unusable", 0},
    [CONSTANT_UTF8] = {"Utf8", 0},
    [CONSTANT_INTEGER] = {"Integer", 0},
    [CONSTANT_FLOAT] = {"Float", 0},
    [CONSTANT_LONG] = {"Long", 0},
    [CONSTANT_DOUBLE] = {"Double", 0},
    [CONSTANT_CLASS] = {"Class", 1},
    [CONSTANT_STRING] = {"String", 1},
    [CONSTANT_FIELDREF] = {"Fieldref", 2},
    [CONSTANT_METHODREF] = {"Methodref", 2},
    [CONSTANT_INTERFACE_METHODREF] = {"InterfaceMethodref", 2},
    [CONSTANT_NAME_AND_TYPE] = {"NameAndType", 1},
    [CONSTANT_METHOD_HANDLE] = {"MethodHandle", 3},
    [CONSTANT_METHOD_TYPE] = {"MethodType", 1},
    [CONSTANT_DYNAMIC] = {"Dynamic", 2},
    [CONSTANT_INVOKE_DYNAMIC] = {"InvokeDynamic", 2},
    [CONSTANT_MODULE] = {"Module", 1},
    [CONSTANT_PACKAGE] = {"Package", 1},
};

/* ---- Following indices ---- */

static const char *describe_tags(struct arena *arena, uint32_t tags)
{
    struct text text = {.arena = arena};
    for (uint32_t tag = 0; tag < COUNT_OF(tag_info); tag++) {
        if (tags >> tag & 1)
            text_printf(&text, "%s%s", text.length ? " or " : "", tag_info[tag].name);
    }
    return text_string(&text);
}

const struct constant *constants_get(struct reader *in, const struct classfile *file, size_t offset,
                                     uint32_t index, uint32_t tags)
{
    static const struct constant nothing = {
        .text = "", .class_name = "", .name = "", .descriptor = ""};
    if (in->failed)
        return &nothing;
    if (index >= file->constant_count)
        reader_fail(in, offset, "constant #%u is outside the constant pool", index);
    else if (!(tags >> file->constants[index].tag & 1))
        reader_fail(in, offset, "constant #%u is %s, but must be %s", index,
                    tag_info[file->constants[index].tag].name, describe_tags(in->arena, tags));
    return in->failed ? &nothing : &file->constants[index];
}

/* A small file can use one long name many times over, and each use costs its length. */
static const char *checked_text(struct parser *parser, size_t offset, const char *text,
                                bool (*is_valid)(const char *), const char *what)
{
    parser->checked_text += strlen(text);
    if (parser->checked_text > MAX_CLASS_SIZE)
        reader_fail(&parser->in, offset, "the names that the class uses add up to more than %d MB",
                    MAX_CLASS_SIZE >> 20);

    if (!is_valid(text))
        reader_fail(&parser->in, offset, "\"%s\" is not a valid %s", text, what);
    return text;
}

const struct constant *constants_read(struct parser *parser, uint32_t tags)
{
    size_t offset = parser->in.offset;
    return constants_get(&parser->in, parser->file, offset, reader_u2(&parser->in), tags);
}

const char *constants_read_text(struct parser *parser, bool (*is_valid)(const char *),
                                const char *what)
{
    size_t offset = parser->in.offset;
    return checked_text(parser, offset, constants_read(parser, TAG(UTF8))->text, is_valid, what);
}

const char *constants_read_class(struct parser *parser, bool optional)
{
    size_t offset = parser->in.offset;
    uint32_t index = reader_u2(&parser->in);
    if (optional && index == 0)
        return NULL;
    const char *name = constants_get(&parser->in, parser->file, offset, index, TAG(CLASS))->text;
    if (name[0] == '[')
        reader_fail(&parser->in, offset, "the array type %s stands where a class must", name);
    return name;
}

/* ---- Reading entries ---- */

/* The size of the modified UTF-8 character at the start of bytes, or 0 (JVMS 4.4.7). */
static size_t character_size(const uint8_t *bytes, size_t available, bool may_be_overlong)
{
    if (bytes[0] < 0x80)
        return bytes[0] ? 1 : 0;
    size_t size = bytes[0] < 0xe0 ? 2 : 3;
    if (bytes[0] < 0xc0 || bytes[0] >= 0xf0 || size > available)
        return 0;
    uint32_t character = bytes[0] & 0x1f;
    for (size_t i = 1; i < size; i++) {
        if ((bytes[i] & 0xc0) != 0x80)
            return 0;
        character = character << 6 | (bytes[i] & 0x3f);
    }
    bool shortest = size == 2 ? character == 0 || character >= 0x80 : character >= 0x800;
    return shortest || may_be_overlong ? size : 0;
}

static const char *read_utf8(struct parser *parser)
{
    struct reader *in = &parser->in;
    size_t length = reader_u2(in);
    const uint8_t *bytes = reader_take(in, length);
    if (!bytes)
        return "";
    bool may_be_overlong = parser->file->major_version <= LAST_VERSION_WITH_OVERLONG_UTF8;
    for (size_t at = 0; at < length && !in->failed;) {
        size_t size = character_size(bytes + at, length - at, may_be_overlong);
        if (size == 0)
            reader_fail(in, in->offset - length + at, "a string is not valid modified UTF-8");
        at += size;
    }
    return arena_string(in->arena, (const char *)bytes, length);
}

static void read_entry(struct parser *parser, struct constant *constant, struct raw_constant *raw)
{
    struct reader *in = &parser->in;
    raw->offset = in->offset;
    uint32_t tag = reader_u1(in);
    switch (tag) {
    case CONSTANT_UTF8: constant->text = read_utf8(parser); break;
    case CONSTANT_INTEGER: constant->bits = (uint64_t)(int64_t)(int32_t)reader_u4(in); break;
    case CONSTANT_FLOAT: constant->bits = reader_u4(in); break;
    case CONSTANT_LONG:
    case CONSTANT_DOUBLE:
        constant->bits = (uint64_t)reader_u4(in) << 32;
        constant->bits |= reader_u4(in);
        break;
    case CONSTANT_CLASS:
    case CONSTANT_STRING:
    case CONSTANT_METHOD_TYPE:
    case CONSTANT_MODULE:
    case CONSTANT_PACKAGE: raw->first = reader_u2(in); break;
    case CONSTANT_FIELDREF:
    case CONSTANT_METHODREF:
    case CONSTANT_INTERFACE_METHODREF:
    case CONSTANT_NAME_AND_TYPE:
    case CONSTANT_DYNAMIC:
    case CONSTANT_INVOKE_DYNAMIC:
        raw->first = reader_u2(in);
        raw->second = reader_u2(in);
        break;
    case CONSTANT_METHOD_HANDLE:
        raw->first = reader_u1(in);
        raw->second = reader_u2(in);
        break;
    default:
        reader_fail(in, raw->offset, "unknown constant tag %u in a class file of version %u", tag,
                    parser->file->major_version);
        return;
    }
    constant->tag = tag;
}

/* ---- Resolving entries ---- */

static const struct constant *follow(struct parser *parser, const struct raw_constant *raw,
                                     uint32_t index, uint32_t tags)
{
    return constants_get(&parser->in, parser->file, raw->offset, index, tags);
}

static void resolve_name_and_type(struct parser *parser, struct constant *constant,
                                  const struct raw_constant *raw)
{
    const struct constant *pair = follow(parser, raw, raw->second, TAG(NAME_AND_TYPE));
    constant->name = pair->name;
    constant->descriptor = pair->descriptor;
    if (constant->tag == CONSTANT_FIELDREF || constant->tag == CONSTANT_DYNAMIC) {
        checked_text(parser, raw->offset, pair->name, name_is_field, "field name");
        checked_text(parser, raw->offset, pair->descriptor, descriptor_is_field, "field type");
        return;
    }
    checked_text(parser, raw->offset, pair->name, name_is_method, "method name");
    checked_text(parser, raw->offset, pair->descriptor, descriptor_is_method, "method type");
    bool is_constructor = constant->tag == CONSTANT_METHODREF && text_equal(pair->name, "<init>") &&
                          text_ends_with(pair->descriptor, ")V");
    if (pair->name[0] == '<' && !is_constructor)
        reader_fail(&parser->in, raw->offset, "%s%s cannot be called", pair->name,
                    pair->descriptor);
}

static void resolve_method_handle(struct parser *parser, struct constant *constant,
                                  const struct raw_constant *raw)
{
    static const uint32_t member_tags[] = {
        [REF_GET_FIELD] = TAG(FIELDREF),
        [REF_GET_STATIC] = TAG(FIELDREF),
        [REF_PUT_FIELD] = TAG(FIELDREF),
        [REF_PUT_STATIC] = TAG(FIELDREF),
        [REF_INVOKE_VIRTUAL] = TAG(METHODREF),
        [REF_INVOKE_STATIC] = METHOD_TAGS,
        [REF_INVOKE_SPECIAL] = METHOD_TAGS,
        [REF_NEW_INVOKE_SPECIAL] = TAG(METHODREF),
        [REF_INVOKE_INTERFACE] = TAG(INTERFACE_METHODREF),
    };
    uint32_t kind = raw->first;
    if (kind < REF_GET_FIELD || kind > REF_INVOKE_INTERFACE) {
        reader_fail(&parser->in, raw->offset + 1, "unknown kind of method handle %u", kind);
        return;
    }
    const struct constant *member = follow(parser, raw, raw->second, member_tags[kind]);
    if (kind >= REF_INVOKE_VIRTUAL &&
        text_equal(member->name, "<init>") != (kind == REF_NEW_INVOKE_SPECIAL))
        reader_fail(&parser->in, raw->offset, "a method handle of kind %u cannot name %s", kind,
                    member->name);
    constant->reference_kind = kind;
    constant->class_name = member->class_name;
    constant->name = member->name;
    constant->descriptor = member->descriptor;
}

static void resolve_entry(struct parser *parser, struct constant *constant,
                          const struct raw_constant *raw)
{
    switch (constant->tag) {
    case CONSTANT_CLASS:
        constant->text = follow(parser, raw, raw->first, TAG(UTF8))->text;
        checked_text(parser, raw->offset, constant->text, name_is_class, "class name");
        break;
    case CONSTANT_STRING:
    case CONSTANT_MODULE:
    case CONSTANT_PACKAGE: constant->text = follow(parser, raw, raw->first, TAG(UTF8))->text; break;
    case CONSTANT_METHOD_TYPE:
        constant->descriptor = follow(parser, raw, raw->first, TAG(UTF8))->text;
        checked_text(parser, raw->offset, constant->descriptor, descriptor_is_method,
                     "method type");
        break;
    case CONSTANT_NAME_AND_TYPE:
        constant->name = follow(parser, raw, raw->first, TAG(UTF8))->text;
        constant->descriptor = follow(parser, raw, raw->second, TAG(UTF8))->text;
        checked_text(parser, raw->offset, constant->descriptor,
                     constant->descriptor[0] == '(' ? descriptor_is_method : descriptor_is_field,
                     "descriptor");
        break;
    case CONSTANT_FIELDREF:
    case CONSTANT_METHODREF:
    case CONSTANT_INTERFACE_METHODREF:
        constant->class_name = follow(parser, raw, raw->first, TAG(CLASS))->text;
        resolve_name_and_type(parser, constant, raw);
        break;
    case CONSTANT_DYNAMIC:
    case CONSTANT_INVOKE_DYNAMIC: resolve_name_and_type(parser, constant, raw); break;
    case CONSTANT_METHOD_HANDLE: resolve_method_handle(parser, constant, raw); break;
    default: break;
    }
}

void constants_parse(struct parser *parser)
{
    struct reader *in = &parser->in;
    uint32_t count = reader_u2(in);
    if (count == 0)
        reader_fail(in, in->offset - 2, "the constant pool's count is 0");
    if (in->failed || !reader_has_room(in, count - 1, 3))
        return;
    struct constant *constants = ARENA_ARRAY(in->arena, struct constant, count);
    struct raw_constant *raw = ARENA_ARRAY(in->arena, struct raw_constant, count);
    parser->file->constants = constants;
    parser->file->constant_count = count;
    parser->raw_constants = raw;

    for (uint32_t i = 1; i < count && !in->failed; i++) {
        read_entry(parser, &constants[i], &raw[i]);
        bool takes_two = constants[i].tag == CONSTANT_LONG || constants[i].tag == CONSTANT_DOUBLE;
        if (takes_two && ++i == count)
            reader_fail(in, raw[i - 1].offset, "a long or double overruns the constant pool");
    }
    for (int round = 1; round <= LAST_ROUND; round++) {
        for (uint32_t i = 1; i < count && !in->failed; i++) {
            if (tag_info[constants[i].tag].round == round)
                resolve_entry(parser, &constants[i], &raw[i]);
        }
    }
}

void constants_link_bootstrap_methods(struct parser *parser)
{
    for (uint32_t i = 1; i < parser->file->constant_count; i++) {
        struct constant *constant = &parser->file->constants[i];
        const struct raw_constant *raw = &parser->raw_constants[i];
        if (constant->tag != CONSTANT_DYNAMIC && constant->tag != CONSTANT_INVOKE_DYNAMIC)
            continue;
        if (raw->first < parser->bootstrap_method_count)
            constant->bootstrap = &parser->bootstrap_methods[raw->first];
        else
            reader_fail(&parser->in, raw->offset, "there is no bootstrap method %u", raw->first);
    }
}
