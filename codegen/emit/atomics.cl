// The atomics on reals, which OpenCL lacks, as templates (see template.h) and otherwise like the
// helpers of prelude.cl. An array has the address space S and elements E; A tells its helpers from
// those of others. I is the integer of that size, and X the function that exchanges one. Only a
// global or local array has Q, P and C, which are its space and its type in PTX, and the constraint
// for its registers. M begins the names of the minimum and maximum, and G is an empty word that only
// floats have, with WORKAROUND_GUARD_FLOATS.

// Stores the new value if the cell still has the bits of the old, and otherwise updates the old.
static bool replace_in_$A(volatile $S$E *cell, $E *old, $E next)
{
    $I expected = as_$I(*old);
    $I seen = $X((volatile $S$I *)cell, expected, as_$I(next));
    *old = as_$E(seen);
    return seen == expected;
}

$Gstatic $E add_by_replacing_in_$A(volatile $S$E *cell, $E x)
{
    $E old = *cell;
    while (!replace_in_$A(cell, &old, float_soft_add(old, x))) {}
    return old;
}

static $E add_by_replacing_in_$A(volatile $S$E *cell, $E x)
{
    $E old = *cell;
    while (as_$I(old + x) != as_$I(old) && !replace_in_$A(cell, &old, old + x)) {}
    return old;
}

// Of all the threads that try to replace a cell only one succeeds, which on a GPU is one in
// thousands. NVIDIA's addition needs no second try. It takes subnormal floats for zero, but with an
// addend this large none can result, and none in the cell would count.
static $E add_into_$A(volatile $S$E *cell, $E x)
{
#ifdef HAS_PTX_ATOMICS
    if (sizeof x == 8 || fabs(x) >= 0x1p-100f) {
        $E old;
        asm volatile("atom.$Q.add.$P %0, [%1], %2;"
                : "=$C"(old) : "l"(cell), "$C"(x) : "memory");
        return old;
    }
#endif
    return add_by_replacing_in_$A(cell, x);
}

static $E add_into_$A(volatile $S$E *cell, $E x)
{
    return add_by_replacing_in_$A(cell, x);
}

static $E min_into_$A(volatile $S$E *cell, $E x)
{
    $E old = *cell;
    while (as_$I($M_min(old, x)) != as_$I(old) &&
            !replace_in_$A(cell, &old, $M_min(old, x))) {}
    return old;
}

static $E max_into_$A(volatile $S$E *cell, $E x)
{
    $E old = *cell;
    while (as_$I($M_max(old, x)) != as_$I(old) &&
            !replace_in_$A(cell, &old, $M_max(old, x))) {}
    return old;
}
