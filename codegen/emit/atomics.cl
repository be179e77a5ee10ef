// The atomics on reals, which OpenCL lacks, as templates (see template.h) and otherwise like the
// helpers of prelude.cl. An array has the address space S and elements E; A tells its helpers from
// those of others. I is the integer of that size, and X the function that exchanges one.

// Stores the new value if the cell still has the bits of the old, and otherwise updates the old.
static bool replace_in_$A(volatile $S$E *cell, $E *old, $E next)
{
    $I expected = as_$I(*old);
    $I seen = $X((volatile $S$I *)cell, expected, as_$I(next));
    *old = as_$E(seen);
    return seen == expected;
}

static $E add_into_$A(volatile $S$E *cell, $E x)
{
    $E old = *cell;
    while (!replace_in_$A(cell, &old, old + x)) {}
    return old;
}

static $E min_into_$A(volatile $S$E *cell, $E x)
{
    $E old = *cell;
    while (as_$I($E_min(old, x)) != as_$I(old) &&
            !replace_in_$A(cell, &old, $E_min(old, x))) {}
    return old;
}

static $E max_into_$A(volatile $S$E *cell, $E x)
{
    $E old = *cell;
    while (as_$I($E_max(old, x)) != as_$I(old) &&
            !replace_in_$A(cell, &old, $E_max(old, x))) {}
    return old;
}
