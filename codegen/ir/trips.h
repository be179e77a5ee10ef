/* How often a loop can run, where its code says so outright. */
#ifndef CODEGEN_IR_TRIPS_H
#define CODEGEN_IR_TRIPS_H

#include "codegen/ir/ir.h"

/* A loop whose header leaves it unless `counter op limit`, and whose counter is a phi that moves by
 * a constant step on each way round. */
struct ir_counted_loop {
    const struct ir_value *counter, *start, *limit;
    enum ir_op op;
    int64_t step;
};

/* Gives false if the loop is not of that form. The flow must be analysed. */
bool ir_match_counted_loop(const struct ir_block *header, struct ir_counted_loop *loop);

/* These take a phi of a loop's header. The first gives the constant that each way round adds to
 * it, or 0. The second tells whether the header tests it, and each way round multiplies, divides or
 * shifts it by a constant, as in a reduction over a tree. */
int64_t ir_step_each_trip(const struct ir_value *phi);
bool ir_is_geometric_counter(const struct ir_value *phi);

/* The most times that the header runs for each entry, or UINT32_MAX if that is not plain. */
uint32_t ir_most_trips(const struct ir_block *header);

#endif
