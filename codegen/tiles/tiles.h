/* Tiles make neighbouring threads of a GPU touch neighbouring memory, and share what they load,
 * while each work-item still does its arithmetic in Java's order. The forms are found in the IR by
 * dependence and stride:
 *
 *     teams.c     for (k = 0; k < n; k++) sum += m[row * n + k] * x[k];
 *     product.c   for (k = 0; k < n; k++) sum += a[y * n + k] * b[k * n + x];
 *     turned.c    to[x * n + y] = from[y * n + x];
 */
#ifndef CODEGEN_TILES_TILES_H
#define CODEGEN_TILES_TILES_H

#include "codegen/ir/ir.h"
#include "codegen/types/tile.h"

/* For a small program that does not use its group. It is changed, and should have no checks. */
struct tile_outlook survey_tiles(struct ir_program *program);

/* Replaces the root by one for groups of the tile's size, which skips the work-items beyond the
 * range and reports their exceptions. Those must be expanded. The new root is left with variables.
 * Gives NULL; or the obstacle, and a program that is only inlined. */
const char *make_tiles(struct ir_program *program, const struct tile *tile,
                       const struct ir_memory *record);

#endif
