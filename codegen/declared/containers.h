/* What a search assumes of the JDK's code, which it does not read. */
#ifndef CODEGEN_DECLARED_CONTAINERS_H
#define CODEGEN_DECLARED_CONTAINERS_H

#include "codegen/declared/uses.h"

/* Whether a variable of this type may hold an array of objects, a collection, or the like. */
bool container_may_be(struct uses *uses, struct class *type);

/* Likewise, or a function that gives objects, which the JDK may put into a container. */
bool container_may_give_objects(struct uses *uses, struct class *type);

/* Whether both are collections, or both such functions, so that one may extend the other. */
bool container_types_are_alike(struct uses *uses, struct class *left, struct class *right);

/* Whether the type is one of the JDK's interfaces for functions. */
bool container_is_function(const struct class *type);

/* Whether a call gives its first operand, as a constructor does in the IR. */
bool container_call_gives_operand(const struct ir_value *call);

/* The rest take a call of a method of the JDK's. */

/* Whether the result is made of the operands, as opposed to coming from reflection or a file. */
bool container_call_is_transparent(struct uses *uses, const struct ir_value *call);

/* Whether the call puts its other operands, or their elements, into this one. */
bool container_call_fills(const struct ir_value *call, uint32_t operand);

/* Whether only the elements of its operands are stored or given, and not the operands. */
bool container_call_copies(const struct ir_value *call);

/* Whether its arguments only say which element of the receiver is meant. */
bool container_call_looks_up(const struct ir_value *call);

#endif
