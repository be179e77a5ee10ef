/* The built-in functions of OpenCL C that take nothing but scalars. */
#ifndef CODEGEN_IR_BUILTINS_H
#define CODEGEN_IR_BUILTINS_H

#include <stdbool.h>

/* Whether the text is the name of one, or an identifier from a family of them. Whatever a call of
 * such a name is given, it touches no memory and is no keyword or macro; at worst it does not
 * build.
 */
bool builtin_takes_scalars(const char *name);

#endif
