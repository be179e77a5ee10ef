/* The places where a kernel can throw, and how to turn a fault record back into an exception.
 *
 * On the device an exception is a code and two operands. The code is a handle like any other: the
 * number of the site, then the tag of the exception's class, by which handlers know it. */
#ifndef CODEGEN_DIAGNOSTICS_FAULTS_H
#define CODEGEN_DIAGNOSTICS_FAULTS_H

#include "codegen/diagnostics/message.h"
#include "codegen/ir/ir.h"
#include "codegen/types/exit.h"

struct fault_site {
    enum fault_kind kind;
    class_id type;
    const char *class_name;
    const char *target_name;                /* of a cast */
    const struct source_position *position; /* or NULL */
};

struct faults {
    struct arena *arena;
    uint32_t tag_bits;
    VEC(struct fault_site) sites;         /* numbered from 1 */
    VEC(const struct message *) messages; /* numbered from 1 */
    VEC(const char *) class_names;        /* by tag */
    VEC(struct side_exit) exits;
    struct map exit_numbers;
};

/* The exception that the JVM throws for a failed check. */
const char *fault_class_name(enum fault_kind kind);

/* Gives the site's number. */
uint32_t faults_add_site(struct faults *faults, struct fault_site site);
int32_t faults_code(const struct faults *faults, uint32_t site, uint32_t tag);

/* Gives the code to raise. Exits of one reason and one line are the same exit. */
int32_t faults_add_exit(struct faults *faults, enum exit_kind kind, const struct refusal *refusal,
                        call_chain chain);

bool faults_describe(const struct faults *faults, const struct fault_record *record,
                     struct fault *fault);
char *faults_describe_text(const struct faults *faults, int32_t number, int64_t operand);

#endif
