/* The control-flow graph: editing its edges, and its order, dominators and loops. */
#ifndef CODEGEN_IR_FLOW_H
#define CODEGEN_IR_FLOW_H

#include "codegen/ir/ir.h"

/* The caller adds an operand to each phi of the target. */
void ir_add_edge(struct ir_function *function, struct ir_block *from, struct ir_block *to);
/* Drops the block's terminator and edges, and with them the operands of its successors' phis. */
void ir_remove_terminator(struct ir_block *block);
/* Ends the block in a jump to one of its successors. */
void ir_keep_successor(struct ir_function *function, struct ir_block *block, struct ir_block *kept);
/* Which operand of a phi in `to` comes along this edge. */
uint32_t ir_edge_index(const struct ir_block *from, const struct ir_block *to);

/* Makes an edge lead to another block, which is no successor yet. The caller adds an operand to
 * each of that block's phis. */
void ir_redirect_edge(struct ir_function *function, struct ir_block *from, struct ir_block *old,
                      struct ir_block *to);
/* Moves `first` and the instructions after it, with their edges, to the end of another block. */
void ir_move_tail(struct ir_value *first, struct ir_block *to);
/* Moves the instruction and all after it to a new block. The old one is left with no terminator. */
struct ir_block *ir_split_block(struct ir_function *function, struct ir_value *first);
/* Puts a new block that only jumps on the edge. */
struct ir_block *ir_split_edge(struct ir_function *function, struct ir_block *from,
                               struct ir_block *to);

/* Drops unreachable blocks, sorts the rest into reverse postorder with successor 0 of a branch
 * first, and finds dominators and loops. Any change to the graph outdates the results. */
void ir_analyse_flow(struct ir_function *function);

/* The blocks in preorder of the dominator tree. */
ir_blocks ir_dominator_order(const struct ir_function *function);

/* A block dominates itself. */
bool ir_dominates(const struct ir_block *above, const struct ir_block *below);
/* The one predecessor that does not come round a loop, or NULL if there are none or several. What
 * holds on that edge holds in all that the block dominates. */
struct ir_block *ir_sole_entry(const struct ir_block *block);
/* The lowest block that dominates every return, or NULL if there is none. Those that dominate it
 * run whenever the function returns. */
const struct ir_block *ir_last_certain_block(const struct ir_function *function);
/* By block id: whether it is one of the goals, or has a path to one. The list is used up. */
const bool *ir_find_blocks_leading_to(const struct ir_function *function, ir_blocks goals);
/* By block id: whether a terminator of this kind can be reached from it. */
const bool *ir_find_blocks_reaching(const struct ir_function *function, enum ir_op terminator);
bool ir_in_loop(const struct ir_block *block, const struct ir_block *header);
/* Some cycle has several entries, so a block can repeat though it is in no loop. */
bool ir_is_irreducible(const struct ir_function *function);

#endif
