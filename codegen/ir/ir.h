/* The intermediate representation: typed SSA in a control-flow graph.
 *
 * One IR serves from bytecode to OpenCL C. A lifted method still speaks of references; lowering
 * leaves only scalars, and loads and stores on named memories. Everything lives in an arena.
 *
 * Values do not know their users. To replace one, call ir_replace(), and ir_resolve_operands()
 * before the pass ends. */
#ifndef CODEGEN_IR_IR_H
#define CODEGEN_IR_IR_H

#include "codegen/ir/builtins.h"
#include "codegen/ir/ops.h"
#include "codegen/types/argument.h"
#include "codegen/types/fault.h"
#include "codegen/types/parameter.h"
#include "codegen/types/tile.h"
#include "codegen/types/workarounds.h"
#include "support/map.h"
#include "support/vec.h"

/* The type of a vector is that of its elements, plus IR_DOUBLING for each doubling of the lanes.
 * Only codegen/lanes/ makes vectors. Their operations work lane by lane, on operands that are all
 * vectors, though a scalar may be the condition of a select or the distance of a shift. */
enum ir_type {
    IR_VOID,
    IR_BOOL,
    IR_INT,
    IR_LONG,
    IR_FLOAT,
    IR_DOUBLE,
    IR_REFERENCE,
    IR_DOUBLING,
    IR_TYPE_COUNT = 5 * IR_DOUBLING,
};

typedef VEC(struct ir_value *) ir_values;
typedef VEC(struct ir_block *) ir_blocks;
typedef VEC(struct ir_function *) ir_functions;

/* Names in the IR are hints taken from class files: any bytes, not unique, and possibly NULL for a
 * value. */

/* A scalar that is the same for all work-items: an argument of the kernel. */
struct ir_input {
    uint32_t id; /* its place in the program */
    const char *name;
    enum ir_type type;
    struct argument argument;
};

/* A number of elements: the constant times each size that is not NULL. */
struct ir_extent {
    uint64_t constant;
    const struct ir_input *sizes[2];
};

/* An array of one primitive type. Two memories never overlap. */
struct ir_memory {
    uint32_t id; /* its place in the program */
    const char *name;
    char element; /* a descriptor letter; a 'Z' is a byte that holds 0 or 1 */
    enum address_space space;
    bool written; /* by some instruction; otherwise loads from it are pure */
    bool is_volatile;
    bool is_read_in_java; /* even if nothing on the device uses the values */
    /* Work-items may synchronise through a signal, and so hand each other what is in an ordered
     * memory. See passes/fences.c. */
    bool is_signal, is_ordered;
    bool publishes; /* what is stored here leads other work-items to an ordered memory */
    /* Though it is global, no work-item's result depends on what another, or an earlier run of the
     * same one, did to it. */
    bool is_unobserved;
    /* A memory is either an argument of the kernel, or the kernel declares it, uninitialised. */
    bool declared;
    struct argument argument;
    struct ir_extent extent;         /* if declared */
    const struct ir_memory *rows_of; /* of a tile for lanes: the array that it holds a part of */
};

struct ir_case {
    int32_t key;
    uint32_t successor;
};
typedef VEC(struct ir_case) ir_cases;

struct ir_check {
    enum fault_kind kind;
    const struct class *target; /* of a cast, until lowered */
    int32_t code;               /* to raise, once lowered */
};

/* A place in the source, and the calls that lead there. */
typedef VEC(struct source_position) call_chain;

struct refusal {
    const char *reason, *advice;
    bool is_of_bad_class; /* a class file is missing or damaged */
    bool is_of_room;      /* with more room, the work-item would get further */
    bool needs_jdk;       /* the answer is in a class of the JDK, and there is none to read */
};

struct ir_value {
    enum ir_op op;
    enum ir_type type;
    uint32_t id;   /* below the function's value_count */
    uint32_t fact; /* the number of the fact about it, plus one; or 0 */
    /* On ADD, SUB, MUL, NEG, DIV and REM of integers: the true result fits the type, so C's signed
     * operator is defined. */
    bool exact;
    /* On calls: the code that follows looks for a pending exception. Otherwise, until faults are
     * expanded, one that the callee leaves also leaves the caller. On a branch: it is a check
     * with more to do than to raise, and successor 1 its failure. */
    bool caught;
    enum ir_atomic atomic;
    ir_values operands;
    union {
        uint64_t bits; /* of each lane: integers sign-extended, floats in the low half, null as 0 */
        uint32_t index;
        const struct ir_input *input;
        const struct ir_memory *memory;
        const struct ir_builtin *builtin;
        struct ir_function *callee;
        const ir_cases *cases; /* by rising key */
        const struct ir_check *check;
        struct method *method;
        const struct field *field;
        struct class *class;
        const struct message *text;
        const struct refusal *refusal;
    };
    const char *name;
    const struct source_position *position; /* or NULL */
    struct ir_block *block;
    struct ir_value *previous, *next;
    struct ir_value *replacement;
};

/* Phis come first and a terminator last. No block appears twice among a block's successors. */
struct ir_block {
    uint32_t id; /* its place in the function, as of the last ir_analyse_flow() */
    struct ir_value *first, *last;
    ir_blocks predecessors, successors;
    /* The rest is set by ir_analyse_flow(). */
    struct ir_block *dominator; /* NULL for the entry */
    ir_blocks dominated;        /* by rising id */
    uint32_t entered, left;     /* when a walk of the dominator tree does so */
    /* The header of the innermost natural loop that holds the block; a header is its own. Cycles
     * with several entries are no loops. */
    struct ir_block *loop;
    struct ir_block *outer_loop; /* of a header */
};

/* What @bc2cl.device.Routine says of a function. */
enum ir_routine { ROUTINE_NONE, ROUTINE_COMMON, ROUTINE_RARE };

struct ir_function {
    struct arena *arena;
    uint32_t id; /* its place in the program */
    const char *name;
    const char *owner; /* the simple name of its class, to tell like names apart; or NULL */
    const struct source_position *position; /* or NULL */
    ir_values parameters;
    VEC(enum ir_type) results;
    ir_blocks blocks; /* the entry first, which has no predecessors */
    uint32_t value_count;
    uint32_t variable_count;
    struct map leaves;
    bool always_inline; /* no programmer would think of it as a function */
    bool never_inline;  /* not even by the driver */
    enum ir_routine routine;
    /* Set by ir_summarise_calls(), and true also if true of a callee. */
    bool throws, has_barrier, has_effect;
};

struct ir_program {
    struct arena *arena;
    /* After ir_order_functions(): callees before callers, and the root last. */
    ir_functions functions;
    struct ir_function *root;
    VEC(struct ir_memory *) memories;
    VEC(struct ir_input *) inputs;
    uint32_t exit_count;
    bool items_wait;     /* for each other, and so must give up, by the last exit, if one exits */
    bool is_repeatable;  /* a work-item may run twice, or in part and then again */
    bool is_unflattened; /* its ids have two dimensions, and those that the host knows have one */
    bool invents_hashes; /* the identity hashes of new objects, where the JVM would pick others */
    bool fast_math;
    workaround_set workarounds;
    uint32_t lanes;          /* of every vector in it, if there are any */
    const struct tile *tile; /* for whose groups it is written, or NULL */
    bool has_lone_threads;   /* each group that the driver sees is one thread */
    bool must_stay_scalar;   /* the driver is to put no work-items into vectors */
};

/* Each declares its variable. The body may remove the current instruction. */
#define IR_EACH(value, in_block)                                       \
    for (struct ir_value * (value) = (in_block)->first, *value##_next; \
         (value) && (value##_next = (value)->next, 1); (value) = value##_next)
#define IR_EACH_PHI(phi, in_block)                                 \
    for (struct ir_value * (phi) = (in_block)->first, *phi##_next; \
         (phi) && (phi)->op == IR_PHI && (phi##_next = (phi)->next, 1); (phi) = phi##_next)
/* A break leaves only the current block. */
#define IR_EACH_IN_FUNCTION(value, function)     \
    VEC_EACH (value##_block, (function)->blocks) \
        IR_EACH (value, value##_block)

static inline bool ir_has_trait(const struct ir_value *value, unsigned traits)
{
    return (ir_ops[value->op].traits & traits) != 0;
}

static inline bool ir_uses_memory(const struct ir_value *value)
{
    return ir_has_trait(value, IR_READS | IR_WRITES);
}

/* Whether it uses a signal as one. A plain access to an array that also has atomics does not. */
static inline bool ir_synchronises(const struct ir_value *value)
{
    return ir_uses_memory(value) && value->memory->is_signal &&
           (value->op == IR_ATOMIC || value->memory->is_volatile);
}

/* Whether the instruction calls a built-in that has one of these traits. */
static inline bool ir_calls_builtin(const struct ir_value *value, unsigned traits)
{
    return (value->op == IR_BUILTIN || value->op == IR_FOREIGN) &&
           (value->builtin->traits & traits) != 0;
}

static inline bool ir_is_builtin(const struct ir_value *value, enum builtin id)
{
    return value->op == IR_BUILTIN && value->builtin->id == id;
}

/* A side exit raises a negative code, which no handler takes. These convert from and to its
 * number. */
static inline int32_t ir_exit_code(uint32_t exit)
{
    return -(int32_t)exit - 1;
}

static inline uint32_t ir_exit_of_code(int64_t code)
{
    return (uint32_t)(-code - 1);
}

static inline bool ir_is_exit(const struct ir_value *value)
{
    return value->op == IR_RAISE && value->operands.items[0]->op == IR_CONSTANT &&
           (int64_t)value->operands.items[0]->bits < 0;
}

/* Of a check, or of a branch that was one. Otherwise NULL. */
static inline const struct ir_check *ir_check_of(const struct ir_value *value)
{
    return value->op == IR_CHECK || value->op == IR_BRANCH ? value->check : NULL;
}

/* The code of the routine that an instruction calls, or NULL. */
static inline const struct ir_function *ir_routine_of(const struct ir_value *value)
{
    return value->op == IR_BUILTIN ? value->builtin->routine : NULL;
}

static inline bool ir_is_integer(enum ir_type type)
{
    return type == IR_INT || type == IR_LONG;
}

static inline bool ir_is_vector(enum ir_type type)
{
    return type > IR_DOUBLING;
}

/* The type of a vector's lanes, or the scalar type itself. */
static inline enum ir_type ir_element(enum ir_type type)
{
    return (enum ir_type)(type % IR_DOUBLING);
}

static inline uint32_t ir_lane_count(enum ir_type type)
{
    return 1U << type / IR_DOUBLING;
}

/* `lanes` is a power of two up to 16. One lane is a scalar. */
static inline enum ir_type ir_vector(enum ir_type element, uint32_t lanes)
{
    return (enum ir_type)(element + IR_DOUBLING * (uint32_t)__builtin_ctz(lanes));
}

/* What stands for the value now. */
static inline struct ir_value *ir_resolve(struct ir_value *value)
{
    while (value->replacement)
        value = value->replacement;
    return value;
}

static inline struct ir_value *ir_operand(const struct ir_value *value, uint32_t index)
{
    return ir_resolve(value->operands.items[index]);
}

/* The type that a value with this descriptor letter has in the IR. */
enum ir_type ir_type_of(char descriptor);

/* The type as which a value is kept in memory, or handed to a kernel. */
static inline enum ir_type ir_stored_type(enum ir_type type)
{
    return type == IR_BOOL ? IR_INT : type;
}

/* A descriptor letter that has the type. */
char ir_letter_of(enum ir_type type);

uint32_t ir_instruction_count(const struct ir_function *function);

struct ir_function *ir_new_function(struct arena *arena, const char *name);
struct ir_block *ir_new_block(struct ir_function *function);
/* An instruction that is in no block yet. */
struct ir_value *ir_new_value(struct ir_function *function, enum ir_op op, enum ir_type type);
struct ir_value *ir_add_parameter(struct ir_function *function, enum ir_type type,
                                  const char *name);
/* Equal constants are one value, and so are the uses of an input. */
struct ir_value *ir_constant(struct ir_function *function, enum ir_type type, uint64_t bits);
struct ir_value *ir_input_value(struct ir_function *function, const struct ir_input *input);
bool ir_is_constant(const struct ir_value *value, int64_t number);

struct ir_memory *ir_add_memory(struct ir_program *program, struct ir_memory memory);
struct ir_memory *ir_declare_private(struct ir_program *program, const char *name, char element,
                                     struct ir_extent extent);
struct ir_input *ir_add_input(struct ir_program *program, struct ir_input input);
/* The input for the number of elements in the buffer of a memory that is a parameter. */
const struct ir_input *ir_buffer_end(struct ir_program *program, const struct ir_memory *memory);
/* The input for an argument that the launcher knows: the pass, or a size of the range. */
const struct ir_input *ir_launch_input(struct ir_program *program, struct argument argument);

/* Puts the instruction before another, or at the end of the block if that is NULL. */
void ir_insert(struct ir_block *block, struct ir_value *before, struct ir_value *value);
void ir_remove(struct ir_value *value);
/* Removes the instruction, if it is one, and hands its uses and its name to the replacement. */
void ir_replace(struct ir_value *value, struct ir_value *replacement);
void ir_resolve_operands(struct ir_function *function);

#endif
