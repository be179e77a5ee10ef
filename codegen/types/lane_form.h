/* What a variant for a CPU has made of its lanes. */
#ifndef CODEGEN_TYPES_LANE_FORM_H
#define CODEGEN_TYPES_LANE_FORM_H

#include <stdbool.h>
#include <stdint.h>

/* Why a variant that was offered lanes has only one. */
enum lanes_declined { LANES_TAKEN, LANES_WOULD_BE_SLOWER, LANES_WOULD_BUILD_LONG };

/* A zeroed one is the plain form. */
struct lane_form {
    enum lanes_declined declined;
    bool is_sure;  /* the cost model's choice is so far ahead that the other need not be timed */
    bool is_small; /* it has registers to spare, so fewer lanes need not be timed */
    bool is_brief; /* a work-item has no loop and few instructions */
    bool divides_by_variable; /* in integers, so that constants may well make it faster */
    bool runs_columns;     /* a thread goes down its box, a vector wide, so that should be tall */
    uint32_t rows_in_step; /* of such a column, or 0 if they run one at a time */
    bool tiles_rows;       /* in some loop, the lanes' own rows move through tiles */
    bool selects;          /* small arms of branches run in all lanes */
    const char *obstacle;  /* why a loop that would gain has no tiles, in words for the user */
};

#endif
