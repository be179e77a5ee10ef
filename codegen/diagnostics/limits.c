#include "codegen/diagnostics/limits.h"
#include "codegen/diagnostics/reasons.h"

#include "support/os/clock.h"

/* The reasons TOO_MUCH_MEMORY and TOO_MUCH_TIME state these. */
enum { MOST_MEGABYTES = 1024, MOST_SECONDS = 20 };

void limits_impose(struct arena *arena, int64_t spent)
{
    arena->limit = (size_t)MOST_MEGABYTES << 20;
    arena->clock = clock_work;
    arena->deadline = clock_work() + MILLISECOND * 1000 * MOST_SECONDS - spent;
}

const struct refusal *limits_lift(struct arena *arena)
{
    arena->limit = 0;
    arena->deadline = 0;
    if (arena->shortage == ARENA_NO_MEMORY)
        return NULL;
    return arena->shortage == ARENA_OVER_LIMIT ? FIXED_REFUSAL(TOO_MUCH_MEMORY)
                                               : FIXED_REFUSAL(TOO_MUCH_TIME);
}
