/* Shows what is worth knowing of a kernel that translates: its races and its side exits. */
#ifndef CLI_FINDINGS_H
#define CLI_FINDINGS_H

#include "cli/problems.h"
#include "codegen/types/translation.h"

void findings_print(struct problem_printer *printer, const struct translation *translation);

#endif
