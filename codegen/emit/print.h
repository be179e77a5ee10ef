/* C's trees as text. Every decision has been made by now. */
#ifndef CODEGEN_EMIT_PRINT_H
#define CODEGEN_EMIT_PRINT_H

#include "codegen/emit/lines.h"
#include "codegen/emit/syntax.h"

void print_statements(struct lines *lines, c_statements list);

/* Adds a comment that names the place in the Java source. */
void print_citation(struct lines *lines, const struct source_position *position);

#endif
