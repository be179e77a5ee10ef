/* Indented lines of text, wrapped where their writer allows. */
#ifndef CODEGEN_EMIT_LINES_H
#define CODEGEN_EMIT_LINES_H

#include "support/text.h"
#include "support/vec.h"

struct line_gap {
    uint32_t offset; /* of a space in the line */
    uint32_t depth;  /* shallower gaps are better places to wrap */
};

/* Start with the arena of both texts set. */
struct lines {
    struct text out;
    struct text line; /* the one being written, without its indent */
    VEC(struct line_gap) gaps;
    uint32_t indent; /* in levels */
};

void lines_add(struct lines *lines, const char *text);
/* Adds a space at which the line may wrap. */
void lines_gap(struct lines *lines, uint32_t depth);

void lines_end(struct lines *lines);

#endif
