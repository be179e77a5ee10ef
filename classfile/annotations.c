/* Annotations (JVMS 4.7.16). */
#include "classfile/names.h"
#include "classfile/parser.h"

/* Keeps the recursion within a small stack. */
enum { MAX_NESTING = 64 };

static struct annotation parse_annotation(struct parser *parser, int depth);

/* Gives the value if it is a number or a string, and otherwise NULL. */
static const struct constant *parse_value(struct parser *parser, int depth)
{
    struct reader *in = &parser->in;
    size_t offset = in->offset;
    if (depth > MAX_NESTING)
        reader_fail(in, offset, "annotations are nested more than %d deep", MAX_NESTING);
    uint32_t tag = reader_u1(in);
    switch (tag) {
    case 'B':
    case 'C':
    case 'I':
    case 'S':
    case 'Z': return constants_read(parser, TAG(INTEGER));
    case 'D': return constants_read(parser, TAG(DOUBLE));
    case 'F': return constants_read(parser, TAG(FLOAT));
    case 'J': return constants_read(parser, TAG(LONG));
    case 's': return constants_read(parser, TAG(UTF8));
    case 'e':
        constants_read(parser, TAG(UTF8));
        constants_read(parser, TAG(UTF8));
        break;
    case 'c': constants_read(parser, TAG(UTF8)); break;
    case '@': parse_annotation(parser, depth + 1); break;
    case '[':
        for (uint32_t left = reader_count(in, 3); left > 0 && !in->failed; left--)
            parse_value(parser, depth + 1);
        break;
    default: reader_fail(in, offset, "unknown annotation value tag %u", tag);
    }
    return NULL;
}

static struct annotation parse_annotation(struct parser *parser, int depth)
{
    struct reader *in = &parser->in;
    struct annotation annotation = {
        .descriptor = constants_read_text(parser, descriptor_is_field, "annotation type")};
    uint32_t count = reader_count(in, 5);
    annotation.elements = ARENA_ARRAY(in->arena, struct annotation_element, count);
    for (uint32_t i = 0; i < count && !in->failed; i++) {
        const char *name = constants_read(parser, TAG(UTF8))->text;
        const struct constant *value = parse_value(parser, depth);
        if (value)
            annotation.elements[annotation.element_count++] =
                (struct annotation_element){name, value};
    }
    return annotation;
}

void annotations_parse(struct parser *parser, struct annotations *annotations)
{
    uint32_t count = annotations->count + reader_count(&parser->in, 4);
    struct annotation *items = ARENA_ARRAY(parser->in.arena, struct annotation, count);
    for (uint32_t i = 0; i < count; i++)
        items[i] = i < annotations->count ? annotations->items[i] : parse_annotation(parser, 0);
    *annotations = (struct annotations){items, count};
}

const struct annotation *annotations_find(struct annotations annotations, const char *descriptor)
{
    for (uint32_t i = 0; i < annotations.count; i++) {
        if (text_equal(annotations.items[i].descriptor, descriptor))
            return &annotations.items[i];
    }
    return NULL;
}

const struct constant *annotation_value(const struct annotation *annotation, const char *name)
{
    for (uint32_t i = 0; i < annotation->element_count; i++) {
        if (text_equal(annotation->elements[i].name, name))
            return annotation->elements[i].value;
    }
    return NULL;
}
