/* Text with gaps, from which the helpers for one length and type of vector are made.
 *
 *     $N                  the number of lanes
 *     $X                  any other capital: the template's word for it
 *     ${text;separator}   the text once for each lane, with its hexadecimal digit in place of #
 */
#ifndef CODEGEN_EMIT_TEMPLATE_H
#define CODEGEN_EMIT_TEMPLATE_H

#include <stdint.h>

#include "support/arena.h"

struct template
{
    uint32_t lanes;
    const char *words['Z' + 1];
};

/* NULL if the template has no word for one of the gaps. */
const char *template_fill(struct arena *arena, const struct template *template, const char *text);

#endif
