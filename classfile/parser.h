/* What the parts of the class-file parser share, private to this module. */
#ifndef CLASSFILE_PARSER_H
#define CLASSFILE_PARSER_H

#include "classfile/reader.h"

struct parser {
    struct reader in;
    struct classfile *file;
    struct raw_constant *raw_constants;
    struct bootstrap_method *bootstrap_methods;
    uint32_t bootstrap_method_count;
    size_t checked_text; /* bytes of names and descriptors, counted at each use */
};

/* ---- classfile.c ---- */

/* The dynamic constants of an outline are left without bootstrap methods. */
struct classfile *parse_class(struct arena *arena, const uint8_t *bytes, size_t size,
                              bool is_outline, struct classfile_error *error);

/* ---- constants.c ---- */

/* A set of constant tags. */
#define TAG(name) (1U << CONSTANT_##name)
#define NUMBER_TAGS (TAG(INTEGER) | TAG(FLOAT) | TAG(LONG) | TAG(DOUBLE))
#define METHOD_TAGS (TAG(METHODREF) | TAG(INTERFACE_METHODREF))
#define LOADABLE_TAGS \
    (NUMBER_TAGS | TAG(CLASS) | TAG(STRING) | TAG(METHOD_HANDLE) | TAG(METHOD_TYPE) | TAG(DYNAMIC))

void constants_parse(struct parser *parser);
/* To be called once the class's attributes have been read. */
void constants_link_bootstrap_methods(struct parser *parser);

/* The entry that an index at this offset names. If it has none of the tags, the reader fails and
 * the result is an entry whose strings are empty. */
const struct constant *constants_get(struct reader *in, const struct classfile *file, size_t offset,
                                     uint32_t index, uint32_t tags);

/* Each reads an index and follows it. */
const struct constant *constants_read(struct parser *parser, uint32_t tags);
const char *constants_read_text(struct parser *parser, bool (*is_valid)(const char *),
                                const char *what);
/* A class that is no array; if it is optional, index 0 gives NULL. */
const char *constants_read_class(struct parser *parser, bool optional);

/* ---- attributes.c ---- */

void attributes_parse_field(struct parser *parser, struct member *field);
void attributes_parse_method(struct parser *parser, struct member *method);
void attributes_parse_class(struct parser *parser);

/* ---- annotations.c ---- */

/* Adds the annotations of one attribute. */
void annotations_parse(struct parser *parser, struct annotations *annotations);

#endif
