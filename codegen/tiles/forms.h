/* The forms of tile. Each looks at a function that calls no other, and whose exceptions are
 * expanded. Those that make a form do as make_tiles() says. */
#ifndef CODEGEN_TILES_FORMS_H
#define CODEGEN_TILES_FORMS_H

#include "codegen/tiles/group.h"

struct tile_outlook survey_teams(struct ir_function *body);
const char *make_teams(struct group *group);

const char *make_product(struct group *group);

bool suits_turning(struct ir_function *body);
const char *make_turned(struct group *group);

#endif
