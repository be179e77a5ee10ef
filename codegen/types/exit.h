/* Side exits. Where a work-item needs what a device lacks, it marks itself and ends, and the JVM
 * then runs it from its start. An exception that nothing in the kernel catches is an exit too, so
 * that the JVM makes it. */
#ifndef CODEGEN_TYPES_EXIT_H
#define CODEGEN_TYPES_EXIT_H

#include "codegen/types/fault.h"

enum exit_kind {
    EXIT_UNSUPPORTED, /* an operation that no device can do */
    EXIT_BAD_CLASS,   /* a class file that is missing or damaged */
    EXIT_THROW,       /* a path that can only end in an uncaught exception */
    EXIT_LIMIT,       /* the work-item has outgrown its stack, or the room for what it makes */
    EXIT_HEAP,        /* a section of the shared heap is full */
};

struct side_exit {
    enum exit_kind kind;
    struct problem problem;
    const char *report; /* the problem as text */
};

/* How the host sees to it that each effect of a work-item that exits happens once. */
enum exit_recovery {
    /* What the item has done before its exit, it will do again with the same values. All other
     * items of the pass finish, and their results stand. */
    RECOVERY_REPLAY,
    /* The launch must be undone. Another, which skips the marked items, then runs the rest. If the
     * kernel uses its group, whole groups must be marked for that. */
    RECOVERY_UNDO,
    /* The launch must be undone, and since its items may wait for each other, they stay together.
     */
    RECOVERY_UNDO_ALL,
};

struct side_exits {
    const struct side_exit *items;
    uint32_t count;
    enum exit_recovery recovery;
};

/* In a kernel with exits, 32-bit words follow the fault record in its buffer: for each exit the
 * number of work-items that took it, and then a bit for each item of the whole range, with
 * dimension 0 running fastest and the low bit first. These give the index of each part. */
enum { EXIT_COUNTS_WORD = sizeof(struct fault_record) / sizeof(int32_t) };

static inline uint32_t exit_marks_word(const struct side_exits *exits)
{
    return EXIT_COUNTS_WORD + exits->count;
}

#endif
