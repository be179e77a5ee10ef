/* What the command line needs beyond bc2cl/translate.h. */
#ifndef API_TRANSLATE_H
#define API_TRANSLATE_H

#include "bc2cl/translate.h"
#include "codegen/translation.h"

const struct translation *api_translation_inside(const struct bc2cl_translation *translation);

#endif
