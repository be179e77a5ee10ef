/* The translator's interface: from a kernel's classes and shape to what a launch needs.
 *
 * The translator asks for the shape piece by piece, since only it knows which fields matter:
 *
 *     while (translator_run(translator, shape) == TRANSLATE_WANTS_FIELDS)
 *         shape = the shape that also follows translator_wanted_fields(translator);
 *
 * In a JVM it may likewise ask for classes to be initialised.
 *
 * Whatever a translator returns lives as long as it does. It belongs to one thread until it has
 * finished; the translation is immutable, and any thread may then use it. */
#ifndef CODEGEN_TRANSLATION_H
#define CODEGEN_TRANSLATION_H

#include "codegen/shape.h"

/* ---- What the host supplies ---- */

enum address_space { SPACE_GLOBAL, SPACE_CONSTANT, SPACE_LOCAL, SPACE_PRIVATE };

enum parameter_kind {
    /* Scalars */
    PARAMETER_FIELD,    /* a field of a single node */
    PARAMETER_LENGTH,   /* of a single array, or of each of some even ones */
    PARAMETER_SHORTEST, /* the least length among a node's arrays */
    PARAMETER_LONGEST,  /* the greatest */
    /* Buffers */
    PARAMETER_ELEMENTS, /* the elements of a node's arrays, end to end */
    PARAMETER_OFFSETS,  /* where each array starts in those, then where the last one ends */
    PARAMETER_COLUMN,   /* one field of each object of a node */
    PARAMETER_MADE,     /* one field of new objects: zeros, as many as `parent` has elements */
};

/* A kind of immutable object that a kernel may make and store for the host. Where element i of a
 * buffer of handles has this tag, element i of each of these buffers holds a field of it. */
struct made_object {
    uint32_t tag;
    class_id type;
    const uint32_t *fields; /* parameters */
    uint32_t field_count;
};

/* What a kernel's atomics do to a buffer. */
enum parameter_update {
    UPDATE_NONE,
    UPDATE_ANY,
    /* The buffer is an accumulator: the kernel uses it only in this one commutative atomic on
     * integers, and ignores the result. Subtraction counts as addition. */
    UPDATE_ADD,
    UPDATE_MIN,
    UPDATE_MAX,
    UPDATE_AND,
    UPDATE_OR,
    UPDATE_XOR,
};

struct parameter {
    enum parameter_kind kind;
    const char *name; /* for people */
    char type;        /* a descriptor letter; 'L' is a 32-bit handle */
    uint32_t node;
    struct field_key field;
    /* Buffers only. Of one in SPACE_LOCAL the host supplies nothing but the element count. */
    enum address_space space;
    bool read, written;
    enum parameter_update update;
    uint32_t parent;
    const struct made_object *made;
    uint32_t made_count;
};

static inline bool parameter_is_buffer(const struct parameter *parameter)
{
    return parameter->kind >= PARAMETER_ELEMENTS;
}

static inline bool parameter_is_accumulator(const struct parameter *parameter)
{
    return parameter->update > UPDATE_ANY;
}

/* The bytes that a value with this descriptor letter takes in a buffer. */
size_t parameter_type_size(char type);

/* ---- Faults ---- */

/* Identifier, exception class, and what the two operands are. */
#define FAULT_KINDS(X)                                                           \
    X(INDEX, "java/lang/ArrayIndexOutOfBoundsException")   /* index, length */   \
    X(BUFFER_INDEX, "java/lang/IndexOutOfBoundsException") /* likewise */        \
    X(NULL, "java/lang/NullPointerException")                                    \
    X(DIVISOR, "java/lang/ArithmeticException")                                  \
    X(ARRAY_SIZE, "java/lang/NegativeArraySizeException") /* length */           \
    X(CAST, "java/lang/ClassCastException")               /* the object's tag */ \
    X(STORE, "java/lang/ArrayStoreException")             /* the object's tag */ \
    X(DEPTH, "java/lang/StackOverflowError")              /* the limit */        \
    X(THROW, NULL)                                        /* message number, its operand */

#define AS_FAULT_KIND(id, exception) FAULT_##id,
enum fault_kind { FAULT_KINDS(AS_FAULT_KIND) };

struct source_position {
    const char *class_name; /* internal */
    const char *method;
    const char *file; /* without folders, or NULL */
    uint32_t line;    /* or 0 */
};

/* A device buffer, zeroed before the first pass. The first uncaught exception fills it in, and
 * later passes then do nothing. */
struct fault_record {
    int32_t passes; /* the failing pass's id plus one, or 0 */
    int32_t code;
    int32_t global_id[3];
    int32_t padding;
    int64_t operands[2];
    int32_t stopped[2]; /* by the parity of a pass: it, or one before it, has failed */
};

struct fault {
    class_id type; /* as the class source resolved it */
    const char *class_name;
    char *message; /* as the JVM words it, in modified UTF-8, or NULL; the caller frees it */
    struct source_position position;
};

/* ---- The translation ---- */

/* Whether work-items can share vectors, and what bears on how many should. */
struct lanes_outlook {
    bool possible;
    const char *obstacle; /* otherwise, for people */
    uint32_t flat_size;   /* in instructions, with every call inlined */
    uint32_t item_bytes;  /* of private memory that each work-item of a group needs at once */
    bool uses_inexact_maths;
    bool uses_wide_numbers; /* most of its arithmetic, ints aside, is on longs and doubles */
};

struct translation {
    const char *name; /* "Class.method", for people */
    const struct parameter *parameters;
    uint32_t parameter_count;
    uint32_t tag_bits;     /* so a node may hold up to 2^(32 - tag_bits) objects */
    bool uses_group;       /* local or group ids and sizes, barriers or local memory */
    bool throws;           /* other than where a check fails */
    bool can_merge_items;  /* see variant_options */
    uint8_t sharing_items; /* bit d: neighbours in dimension d load the same elements in a loop */
    struct lanes_outlook lanes;
    bool fast_math;
    uint32_t inlined_size; /* in instructions, if every call were inlined; at most UINT32_MAX */
    /* Facts are checks that cannot fail and arithmetic that cannot wrap, at some launches. The
     * checks come first. See codegen/variant.h. */
    uint32_t fact_count, check_count;
    uint32_t size_count; /* of what is allocated in the kernel, when the launch decides it */
    const struct translated *internal;
};

/* Returns false if the record is none that this translation writes, or memory ran out. */
bool translation_describe_fault(const struct translation *translation,
                                const struct fault_record *record, struct fault *fault);

/* The string that a kernel knows by this number and operand, in modified UTF-8, which the caller
 * frees. NULL if there is no such string, or memory ran out. */
char *translation_describe_text(const struct translation *translation, int32_t number,
                                int64_t operand);

/* The IR as text, which the caller frees; NULL if memory ran out. */
char *translation_print_ir(const struct translation *translation);

/* ---- The translator ---- */

/* One reason why a kernel cannot run on a device. */
struct problem {
    const char *reason;
    const char *advice; /* or NULL */
    /* The place itself, then each call that leads there, ending in the entry method. May be
     * empty. */
    const struct source_position *chain;
    uint32_t chain_length;
};

enum { DEFAULT_RECURSION_LIMIT = 256 };

struct translator_options {
    const char *entry; /* an instance method with no parameters */
    uint32_t recursion_limit;
    bool fast_math; /* even without the annotation */
    bool java_8;    /* the library is to act as Java 8's where later ones differ */
    /* Static initialisers run before the call even where their time could show. */
    bool initialises_early;
    uint8_t narrow_dimensions; /* bit d: the range is known to have size 1 in dimension d */
};

enum translate_result {
    TRANSLATE_DONE,
    TRANSLATE_WANTS_FIELDS,
    TRANSLATE_WANTS_INITIALISERS,
    TRANSLATE_REFUSED,
    TRANSLATE_OUT_OF_MEMORY,
};

/* Copies its arguments. The source is only called inside translator_run(). NULL without memory. */
struct translator *translator_create(const struct class_source *source,
                                     const struct translator_options *options);
void translator_destroy(struct translator *translator);

/* May be called again only after it has wanted something. Keeps no pointer into the shape. */
enum translate_result translator_run(struct translator *translator, const struct shape *shape);

/* After TRANSLATE_WANTS_FIELDS: reference fields that the next shape must follow as well. */
const struct field_key *translator_wanted_fields(const struct translator *translator,
                                                 uint32_t *count);

/* After TRANSLATE_WANTS_INITIALISERS: the classes to initialise, in this order. That may change the
 * instance, so the next shape must be found afterwards. */
const class_id *translator_wanted_classes(const struct translator *translator, uint32_t *count);

/* Once it has finished. Bit n: with n as its narrow_dimensions, the answer would be the same. */
uint8_t translator_fitting_ranges(const struct translator *translator);

/* After TRANSLATE_REFUSED: every problem found, and all of them as one message. */
const struct problem *translator_problems(const struct translator *translator, uint32_t *count);
const char *translator_report(const struct translator *translator);

/* After TRANSLATE_DONE. */
const struct translation *translator_translation(const struct translator *translator);

#endif
