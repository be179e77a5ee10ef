/* What the command line needs beyond bc2cl/translate.h. */
#ifndef API_TRANSLATE_H
#define API_TRANSLATE_H

#include "bc2cl/translate.h"
#include "codegen/translator.h"
#include "support/arena.h"

const struct translation *api_translation_inside(const struct bc2cl_translation *translation);

/* The place and the reason of a side exit, in the form of a problem. */
struct bc2cl_problem api_describe_exit(struct arena *arena, const struct side_exit *exit);

/* Replaces the source by that for a CPU with so many lanes, or for a GPU with tiles, or adds why
 * there is none. Gives false without memory. */
bool api_translation_use_form(struct bc2cl_translation *translation, uint32_t lanes,
                              bool has_tiles);

#endif
