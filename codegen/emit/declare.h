/* Declares each variable in the narrowest scope that holds its uses, and names it there. */
#ifndef CODEGEN_EMIT_DECLARE_H
#define CODEGEN_EMIT_DECLARE_H

#include "codegen/emit/names.h"
#include "codegen/emit/syntax.h"

/* Variables that have a name already are parameters, and are left alone. Also names the labels. */
/* With `all_at_top`, the function's own scope is the only one that has any. */
void declare_variables(struct names *names, c_statements body, bool all_at_top);

#endif
