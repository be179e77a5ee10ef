/* The forms in which the threads of a group work together on a kernel that knows of no groups. */
#ifndef CODEGEN_TYPES_TILE_H
#define CODEGEN_TYPES_TILE_H

#include <stdbool.h>
#include <stdint.h>

enum tile_form {
    TILE_NONE,
    TILE_TEAMS,   /* several threads share the inner loops of each work-item */
    TILE_PRODUCT, /* rows and columns of work-items share the loads of a loop */
    TILE_TURNED,  /* accesses that run along dimension 1 are made by neighbouring threads */
};

struct tile {
    enum tile_form form;
    uint32_t local[2]; /* teams in a group, along dimensions 0 and 1 */
    uint32_t items[2]; /* work-items that each team runs */
    /* Threads in each, which are neighbours in dimension 0. In TILE_TEAMS, 1 means that the group
     * lays its work-items' loops end to end. */
    uint32_t team;
    uint32_t depth;   /* iterations of a loop that a thread fetches at once, at most */
    bool interleaves; /* neighbouring threads are in neighbouring teams instead */
};

/* The form that suits a translation. A variant may still lack it, for the checks that it keeps. */
struct tile_outlook {
    enum tile_form form;
    bool pays;            /* without it, most accesses of neighbouring threads are far apart */
    bool runs_down;       /* its loops go down columns, so neighbours' accesses are close already */
    bool is_uneven;       /* the length of a shared loop comes from data */
    bool rereads;         /* several loops are shared, which mostly go over the same row */
    const char *obstacle; /* why a loop that would gain has no form, in words for the user */
};

/* A form's tiles are numbered from 1. These are the ones that a first launch may get. */
enum { TEAMS_LONG = 1, TEAMS_UNEVEN, TEAMS_SHORT, TEAMS_FEW, TEAMS_REREAD, TEAMS_COLUMNS };
enum { PRODUCT_LARGE = 1, PRODUCT_MEDIUM, PRODUCT_SMALL };
enum { MOST_TILES = 11 };

/* NULL if the form has no tile of that number. */
const struct tile *tile_numbered(enum tile_form form, uint32_t number);
uint32_t tile_count(enum tile_form form);

static inline uint32_t tile_threads(const struct tile *tile)
{
    return tile->local[0] * tile->local[1] * tile->team;
}

/* The work-items of a group along dimension 0 or 1. */
static inline uint32_t tile_side(const struct tile *tile, uint32_t dimension)
{
    return tile->local[dimension] * tile->items[dimension];
}

#endif
