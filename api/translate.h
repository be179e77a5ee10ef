/* What the command line needs beyond bc2cl/translate.h. */
#ifndef API_TRANSLATE_H
#define API_TRANSLATE_H

#include "bc2cl/translate.h"
#include "codegen/declared/declared.h"
#include "support/arena.h"

/* As bc2cl_translate(), for a function too. It sets `translation` only if it succeeds. */
struct bc2cl_error *api_translate(struct declared_subject subject,
                                  const struct bc2cl_translate_options *options,
                                  struct bc2cl_translation **translation);

const struct translation *api_translation_inside(const struct bc2cl_translation *translation);

/* A problem in its public form. */
struct bc2cl_problem api_describe(struct arena *arena, const struct problem *problem);

/* Replaces the source by that for a CPU with so many lanes, or for a GPU with tiles, or adds why
 * there is none. Gives false without memory. */
bool api_translation_use_form(struct bc2cl_translation *translation, uint32_t lanes,
                              bool has_tiles);

#endif
