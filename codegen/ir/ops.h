/* The operations of the IR, one row each: identifier, printed name, operand count, traits.
 * The comments list the operands, then the member of ir_value that the operation uses. */
#ifndef CODEGEN_IR_OPS_H
#define CODEGEN_IR_OPS_H

enum ir_trait {
    IR_PURE = 1 << 0,     /* the result depends on the operands alone */
    IR_EFFECT = 1 << 1,   /* must run even if the result is unused */
    IR_COMMUTES = 1 << 2, /* the two operands may be swapped */
    IR_LEAF = 1 << 3,     /* belongs to a function but to no block */
    IR_ENDS = 1 << 4,     /* the last instruction of a block */
    IR_JAVA = 1 << 5,     /* about references; gone once objects are lowered */
    IR_READS = 1 << 6,    /* from `memory` */
    IR_WRITES = 1 << 7,
    IR_UPDATES = IR_EFFECT | IR_READS | IR_WRITES,
};

enum { IR_ANY = -1 };

/* Arithmetic is Java's: integers wrap, shift distances are masked, and conversions saturate. A
 * divisor is never zero, since a check comes first. AND, OR and XOR also take booleans. */
#define IR_OPS(X)                                                                                  \
    X(CONSTANT, "constant", 0, IR_LEAF)   /* bits */                                               \
    X(INPUT, "input", 0, IR_LEAF)         /* input */                                              \
    X(PARAMETER, "parameter", 0, IR_LEAF) /* index */                                              \
    X(PHI, "phi", IR_ANY, 0)              /* one for each predecessor */                           \
    X(GET, "get", 0, 0)                   /* index: a variable, until ir_promote_variables() */    \
    X(SET, "set", 1, IR_EFFECT)           /* value; index */                                       \
    X(ADD, "add", 2, IR_PURE | IR_COMMUTES)                                                        \
    X(SUB, "sub", 2, IR_PURE)                                                                      \
    X(MUL, "mul", 2, IR_PURE | IR_COMMUTES)                                                        \
    X(DIV, "div", 2, IR_PURE)                                                                      \
    X(REM, "rem", 2, IR_PURE)                                                                      \
    X(NEG, "neg", 1, IR_PURE)                                                                      \
    X(AND, "and", 2, IR_PURE | IR_COMMUTES)                                                        \
    X(OR, "or", 2, IR_PURE | IR_COMMUTES)                                                          \
    X(XOR, "xor", 2, IR_PURE | IR_COMMUTES)                                                        \
    X(SHL, "shl", 2, IR_PURE) /* value, int distance */                                            \
    X(SHR, "shr", 2, IR_PURE)                                                                      \
    X(USHR, "ushr", 2, IR_PURE)                                                                    \
    X(MIN, "min", 2, IR_PURE | IR_COMMUTES) /* integers only */                                    \
    X(MAX, "max", 2, IR_PURE | IR_COMMUTES)                                                        \
    X(NOT, "not", 1, IR_PURE) /* a boolean */                                                      \
    X(EQ, "eq", 2, IR_PURE | IR_COMMUTES)                                                          \
    X(NE, "ne", 2, IR_PURE | IR_COMMUTES) /* the one comparison that NaN makes true */             \
    X(LT, "lt", 2, IR_PURE)                                                                        \
    X(LE, "le", 2, IR_PURE)                                                                        \
    X(GT, "gt", 2, IR_PURE)                                                                        \
    X(GE, "ge", 2, IR_PURE)                                                                        \
    X(BELOW, "below", 2, IR_PURE)            /* unsigned less-than of ints */                      \
    X(SELECT, "select", 3, IR_PURE)          /* condition, if true, if false */                    \
    X(CONVERT, "convert", 1, IR_PURE)        /* between numbers, or from a boolean to an int */    \
    X(NARROW, "narrow", 1, IR_PURE)          /* int to int; index: 'B', 'C' or 'S' */              \
    X(BUILTIN, "builtin", IR_ANY, IR_PURE)   /* builtin */                                         \
    X(FOREIGN, "foreign", IR_ANY, IR_EFFECT) /* builtin: one that the user named */                \
    X(GLOBAL_ID, "global_id", 0, IR_PURE)    /* index: the dimension */                            \
    X(LOCAL_ID, "local_id", 0, IR_PURE)                                                            \
    X(GROUP_ID, "group_id", 0, IR_PURE)                                                            \
    X(LOCAL_SIZE, "local_size", 0, IR_PURE)                                                        \
    X(ITEM_NUMBER, "item_number", 0, IR_PURE)   /* long: counts the enqueued work-items from 0 */  \
    X(GROUP_NUMBER, "group_number", 0, IR_PURE) /* int: likewise, the enqueued groups */           \
    X(LOAD, "load", 1, IR_READS)                /* int or long index; memory */                    \
    X(LOAD_WORD, "load_word", 1, IR_READS)      /* the four bytes there, which are aligned */      \
    X(ADDRESS, "address", 1, IR_READS)          /* of that element: the low bits */                \
    X(STORE, "store", 2, IR_EFFECT | IR_WRITES) /* index, value to truncate; memory */             \
    X(ATOMIC, "atomic", IR_ANY, IR_UPDATES)     /* index, [expected,] value; memory, atomic */     \
    X(BARRIER, "barrier", 0, IR_EFFECT)         /* index: IR_FENCE_ bits */                        \
    X(FENCE, "fence", 0, IR_EFFECT)             /* orders all memory, for the whole device */      \
    X(CALL, "call", IR_ANY, IR_EFFECT)          /* arguments; callee */                            \
    X(RESULT, "result", 1, 0)                   /* the call, which it directly follows; index */   \
    X(THREW, "threw", 1, 0)         /* the caught call, whose results it directly follows */       \
    X(CHECK, "check", 3, IR_EFFECT) /* condition, two fault operands; check */                     \
    X(RAISE, "raise", 3, IR_EFFECT) /* code (0 clears, < 0 exits), two ints or longs */            \
    X(PENDING, "pending", 0, 0)     /* index: 0 for the raised code, 1 and 2 for the longs */      \
    X(REPORT, "report", IR_ANY, IR_UPDATES) /* see report_exception(); memory: the record */       \
    X(RESERVE, "reserve", 1, IR_EFFECT)     /* a length; input: the size that must cover it */     \
    X(TALLY, "tally", 0, IR_EFFECT) /* input: the size that must cover how often this runs */      \
    X(WITHIN, "within", 3, IR_PURE) /* gives an int that is known to lie between two others */     \
    X(LANE, "lane", 0, IR_PURE)     /* its number; as a vector, each lane's */                     \
    X(SPLAT, "splat", 1, IR_PURE)   /* a number, in every lane */                                  \
    X(FIRST_LANE, "first_lane", 1, IR_PURE)                                                        \
    X(ANY_LANE, "any_lane", 1, IR_PURE)      /* whether a mask has one that is true */             \
    X(LOAD_LANES, "load_lanes", 2, IR_READS) /* first index, mask; memory */                       \
    X(STORE_LANES, "store_lanes", 3, IR_EFFECT | IR_WRITES) /* first index, values, mask */        \
    X(GATHER, "gather", 3, IR_READS)                        /* offset, indices, mask; memory */    \
    X(SCATTER, "scatter", 4, IR_EFFECT | IR_WRITES)         /* offset, indices, values, mask */    \
    X(LOAD_SPACED, "load_spaced", 3, IR_READS) /* first index, constant step, mask; memory */      \
    /* Between an array and a tile, which is `memory`: first index, count; as vectors, a mask too  \
     */                                                                                            \
    X(READ_ROWS, "read_rows", IR_ANY, IR_UPDATES)                                                  \
    X(WRITE_ROWS, "write_rows", IR_ANY, IR_UPDATES)                                                \
    X(MARK_ROWS, "mark_rows", 3, IR_EFFECT | IR_WRITES) /* as WRITE_ROWS; memory: the marks */     \
    X(JUMP, "jump", 0, IR_ENDS)                                                                    \
    X(BRANCH, "branch", 1, IR_ENDS) /* to successor 0 if true, else 1; check, if it was one */     \
    X(SWITCH, "switch", 1, IR_ENDS) /* cases; by default to successor 0 */                         \
    X(RETURN, "return", IR_ANY, IR_ENDS) /* results */                                             \
    X(UNWIND, "unwind", 0, IR_ENDS)      /* returns with an exception pending, and any values */   \
    X(UNREACHABLE, "unreachable", 0, IR_ENDS)                                                      \
    X(GLOBAL_SIZE, "global_size", 0, IR_JAVA | IR_PURE) /* index: the dimension */                 \
    X(PASS, "pass", 0, IR_JAVA | IR_PURE)                                                          \
    X(INVOKE, "invoke", IR_ANY, IR_JAVA | IR_EFFECT)     /* arguments; method */                   \
    X(DISPATCH, "dispatch", IR_ANY, IR_JAVA | IR_EFFECT) /* receiver, arguments; method */         \
    X(INITIALISE, "initialise", 0, IR_JAVA | IR_EFFECT)  /* class: one that the JVM has not yet */ \
    X(NEW, "new", 0, IR_JAVA)                            /* class */                               \
    X(NEW_ARRAY, "new_array", 1, IR_JAVA)                /* length; class */                       \
    X(NEW_LIKE, "new_like", 2, IR_JAVA)                  /* length, an array of that class */      \
    X(GET_FIELD, "get_field", 1, IR_JAVA)                /* object, null if static; field */       \
    X(PUT_FIELD, "put_field", 2, IR_JAVA | IR_EFFECT)    /* object, value; field */                \
    X(WITH_FIELD, "with_field", 2, IR_JAVA | IR_EFFECT)  /* the same, giving the object */         \
    X(ATOMIC_FIELD, "atomic_field", IR_ANY, IR_JAVA | IR_EFFECT) /* object, ...; field, atomic */  \
    X(LENGTH, "length", 1, IR_JAVA | IR_PURE)                                                      \
    X(GET_ELEMENT, "get_element", 2, IR_JAVA)                        /* array, index */            \
    X(PUT_ELEMENT, "put_element", 3, IR_JAVA | IR_EFFECT)            /* array, index, value */     \
    X(ATOMIC_ELEMENT, "atomic_element", IR_ANY, IR_JAVA | IR_EFFECT) /* array, index, ... */       \
    X(IS_NULL, "is_null", 1, IR_JAVA | IR_PURE)                                                    \
    X(SAME, "same", 2, IR_JAVA | IR_PURE)               /* index: 0 or IR_FOR_EQUALS */            \
    X(INSTANCE_OF, "instance_of", 1, IR_JAVA | IR_PURE) /* class */                                \
    X(CAST, "cast", 1, IR_JAVA | IR_PURE)               /* once checked; class */                  \
    X(STORABLE, "storable", 2, IR_JAVA | IR_PURE)       /* array, value */                         \
    X(TAG_OF, "tag_of", 1, IR_JAVA | IR_PURE)                                                      \
    X(HANDLE_OF, "handle_of", 1, IR_JAVA | IR_PURE)                                                \
    X(CLASS, "class", 0, IR_JAVA | IR_PURE) /* class */                                            \
    X(CLASS_OF, "class_of", 1, IR_JAVA | IR_PURE)                                                  \
    X(TEXT, "text", 1, IR_JAVA | IR_PURE)           /* its long operand; text */                   \
    X(TEXT_PART, "text_part", 1, IR_JAVA | IR_PURE) /* index: an enum text_part */                 \
    X(UNKNOWN_TEXT, "unknown_text", 0, IR_JAVA | IR_PURE)                                          \
    X(READABLE, "readable", 1, IR_JAVA)         /* the string; an exit if it lacks characters */   \
    X(LOCK, "lock", 1, IR_JAVA | IR_EFFECT)     /* the object */                                   \
    X(FAIL, "fail", 2, IR_JAVA | IR_EFFECT)     /* raises as a failed check does; check */         \
    X(THROW, "throw", 1, IR_JAVA | IR_EFFECT)   /* raises the object */                            \
    X(CATCH, "catch", 0, IR_JAVA | IR_EFFECT)   /* gives the pending exception and clears it */    \
    X(REFUSE, "refuse", 0, IR_JAVA | IR_EFFECT) /* refusal: stands for what no device can do */

#define AS_IR_OP(id, name, operands, traits) IR_##id,
enum ir_op { IR_OPS(AS_IR_OP) IR_OP_COUNT };

/* Identifier, and the name after "atomic_" in OpenCL C. Each gives the old value. Reals have
 * ADD, MIN and MAX, which are those of Java. */
#define IR_ATOMICS(X)              \
    X(ADD, "add")                  \
    X(SUB, "sub")                  \
    X(EXCHANGE, "xchg")            \
    X(COMPARE_EXCHANGE, "cmpxchg") \
    X(MIN, "min")                  \
    X(MAX, "max")                  \
    X(AND, "and")                  \
    X(OR, "or")                    \
    X(XOR, "xor")

#define AS_IR_ATOMIC(id, name) ATOMIC_##id,
enum ir_atomic { IR_ATOMICS(AS_IR_ATOMIC) };

/* Such a test of identity may be false for an object whose equals() is sure to accept itself. */
enum { IR_FOR_EQUALS = 1 };

enum { IR_FENCE_LOCAL = 1, IR_FENCE_GLOBAL = 2 };

struct ir_op_info {
    const char *name;
    int operand_count;
    unsigned traits;
};

extern const struct ir_op_info ir_ops[IR_OP_COUNT];
extern const char *const ir_atomic_names[];

#endif
