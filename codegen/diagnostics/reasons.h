/* Every reason why code stays off a device, and what its author can do about it.
 *
 * A remedy speaks of "the call", which suits a lambda as well as a Kernel. RemediesTest follows
 * each one. classes/jdk.c chooses the remedy for each part of the JDK that is not available. */
#ifndef CODEGEN_DIAGNOSTICS_REASONS_H
#define CODEGEN_DIAGNOSTICS_REASONS_H

#include "codegen/ir/ir.h"
#include "support/text.h"

/* clang-format off */

#define REMEDIES(X) \
    X(HOST, "do this before or after the call, and pass the values in a variable or an array") \
    X(OUTPUT, "print with Builtins.printf, or store the values in an array and print them after the call") \
    X(FILES, "read or map the file before the call, and write it afterwards, from an array or a buffer") \
    X(BUFFERS, "before the call, make a buffer, or a segment under 2 GiB, that is direct or wraps an array of its own type; then get and put single elements by their index") \
    X(TEXT, "store numbers or a char[], and make the text from them after the call") \
    X(CASE, "convert each char with Character, or use equalsIgnoreCase()") \
    X(CHARSETS, "keep to well-formed UTF-8, ISO-8859-1 or ASCII") \
    X(FORMATS, "keep to %s, %d, %o, %x, %c, %b, %e and %f in a literal format, or format after the call") \
    X(PATTERNS, "write the expression as a literal, or compile it before the call") \
    X(GROUPS, "refer to groups by their numbers") \
    X(PRINTF, "pass each number to printf as an argument of its own") \
    X(THREADS, "use a plain loop in place of other threads, and a local variable in place of a ThreadLocal") \
    X(NESTING, "write the inner loop as a plain one, or both as one in two dimensions") \
    X(LOCKS, "use an AtomicInteger, an AtomicLong or Builtins.atomicAdd; in place of a collection that locks, read an ArrayList or a HashMap") \
    X(SHARED_MAPS, "only read the map during the call, and change it before or afterwards") \
    X(COLLISIONS, "give the keys a hashCode() with fewer collisions") \
    X(NUMBERS, "keep factors and divisors below 2,500 bits") \
    X(INVERSE, "use a positive modulus, and call modInverse() in place of a negative exponent") \
    X(DATES, "use java.time") \
    X(HASH_CODE, "give its class a hashCode()") \
    X(EQUALS, "compare the values, or use equals()") \
    X(OWN_OBJECT, "give each work-item a new one, and store only the numbers or strings that come of it") \
    X(CONTENTS, "store its contents, as numbers, strings, arrays or objects of your own classes") \
    X(OWN_CLASSES, "keep the data in arrays, records or classes of your own") \
    X(COPY, "copy it with a constructor") \
    X(NEW_EXCEPTION, "make the exception with `new` where it is thrown, and keep it in no array or field") \
    X(BOUND_LENGTH, "bound it by a variable from outside or a constant, as in new int[Math.min(length, limit)]") \
    X(BOUND_COUNT, "make them in a for loop that counts up to a variable from outside or a constant, or keep the nodes in an array") \
    X(HEAP, "make fewer or smaller ones, or give the JVM more memory (-Xmx), of which they may take a quarter") \
    X(RECURSION, "write it as a loop, or raise the limit with -Dbc2cl.recursionLimit") \
    X(NO_WAITING, "give the loop a limit, and test the flag between calls; or read it once, before the loop") \
    X(FLOAT, "compute with float: write 0.1f for 0.1, cast the result of each function of Math to float, and add @bc2cl.FastMath for inexact ones such as Math.exp") \
    X(SEED, "use a seeded generator, such as Builtins.randomLong(seed, counter)") \
    X(INITIALISE, "initialise that class before the call, as Class.forName() does") \
    X(JAVA_BODY, "write it in plain Java, with ordinary statements and calls, or do it before or after the call") \
    X(MAPPING, "map to the plain name of an OpenCL function of scalars") \
    X(GETTER, "make it void, or a getter of one field") \
    X(ENTRY, "name an instance method that takes and returns nothing") \
    X(SPLIT, "split the work into several calls, each with less code") \
    X(BARRIERS, "call the barrier from fewer places") \
    X(AGENT, "have the agent leave this class alone, or change it again when retransforming") \
    X(COMPILE, "compile the classes again, all together") \
    X(CLASS_PATH, "add its folder or jar to the class path") \
    X(JDK, "name a JDK with --jdk") \
    X(CONCRETE_TYPE, "declare it with the class that it holds, and add --jdk if that is the JDK's; or, as for a lambda, check it in a run with -Dbc2cl.strict=true") \
    X(REDUCE, "compute the total with a reduction, such as Parallel.ints(n, i -> x[i]).sum(), or update it with an atomic, such as Builtins.atomicAdd") \
    X(REDUCE_BY_KEY, "compute the totals with sumByKey, as in Parallel.ints(n, value).sumByKey(key, sums), or update them with an atomic, such as Builtins.atomicAdd") \
    X(OWN_ELEMENT, "give each work-item its own element of an array, and collect those after the call") \
    X(ATOMIC_FIELD, "compute the total with a reduction, such as Parallel.ints(n, i -> x[i]).sum(), or make the field an AtomicInteger or an AtomicLong")

/* Identifier, remedy, kind, and the reason as a format for printf. */
#define REASONS(X) \
    /* The JDK and the JVM */ \
    X(NOT_AVAILABLE, HOST, PLAIN, "%s is not available on a device") \
    X(UNAVAILABLE_CAST, OWN_CLASSES, PLAIN, "%s is used as %s, but that class is not available on a device") \
    X(MONITOR, LOCKS, PLAIN, "synchronized code needs a lock, which a device does not have") \
    X(SHARED_FIELD, HOST, PLAIN, "this changes %s.%s, which the JVM's threads may share") \
    X(NO_BODY, JAVA_BODY, PLAIN, "%s.%s() is %s") \
    X(LINKED_LATE, JAVA_BODY, PLAIN, "this use of %s.%s is linked by the JVM at run time") \
    X(DYNAMIC_CONSTANT, HOST, PLAIN, "method handles and dynamic constants need the JVM") \
    X(INITIALISER, INITIALISE, PLAIN, "the static initialiser of %s has not run yet, and cannot run before the call, since it %s") \
    X(WAITS, NO_WAITING, PLAIN, "a %s waits on %s, but a device does not see what other threads write during a call") \
    X(DRAWS, SEED, PLAIN, "no work-item can go on in the JVM, which would draw other random numbers for it") \
    X(DOUBLE, FLOAT, PLAIN, "this computes with double, which the device does not support") \
    /* Objects and strings */ \
    X(MADE_OUTSIDE, OWN_OBJECT, PLAIN, "%s() cannot be called on %s that was made outside the kernel") \
    X(MADE_INSIDE, HOST, PLAIN, "the JVM must look at an object here, but the kernel made this one") \
    X(EXPORT, CONTENTS, PLAIN, "%s that the kernel makes is stored where the host can see it, but only the JVM can make one for the host") \
    X(IDENTITY, EQUALS, PLAIN, "whether two objects of %s are the same is known only to the JVM") \
    X(IDENTITY_HASH, HASH_CODE, PLAIN, "only the JVM can give a new object an identity hash code") \
    X(CLONE, COPY, PLAIN, "%s extends a class that a device cannot clone") \
    X(STRING, TEXT, PLAIN, "this string is made in a way that only the JVM can follow") \
    X(PRINTED_OBJECT, PRINTF, PLAIN, "printf is given a string or an object that the host could not make again") \
    /* Exceptions */ \
    X(UNCAUGHT, NONE, PLAIN, "an exception is thrown, and not caught") \
    X(OTHER_HAS_LEFT, NONE, PLAIN, "a work-item that this one may be waiting for has left the device") \
    X(HOST_EXCEPTION, NEW_EXCEPTION, PLAIN, "the exception was made outside the kernel") \
    X(KEPT_EXCEPTION, NEW_EXCEPTION, PLAIN, "%s %s, which a device does not allow") \
    /* Limits */ \
    X(UNBOUNDED_LENGTH, BOUND_LENGTH, PLAIN, "the length of this array depends on the data, so the memory that it needs has no bound") \
    X(UNBOUNDED_COUNT, BOUND_COUNT, PLAIN, "objects of %s are made repeatedly and can hold each other, so the memory that they need has no bound") \
    X(OUT_OF_ROOM, NONE, PLAIN, "%s, and a device keeps room for only %d") \
    X(LONG_TEXT, TEXT, ROOM, "this text is longer than a device keeps room for") \
    X(FULL_HEAP, HEAP, PLAIN, "the objects that the kernel makes for the host do not fit a device's heap") \
    X(DEEP_RECURSION, RECURSION, PLAIN, "recursion is more than %u calls deep") \
    X(TOO_LARGE, SPLIT, PLAIN, "the kernel is too large: the limits are %d operations and %d kinds of object") \
    X(TOO_MUCH_MEMORY, SPLIT, PLAIN, "the kernel is too large: translating it takes more than 1024 MB of memory") \
    X(TOO_MUCH_TIME, SPLIT, PLAIN, "the kernel is too large: translating it takes more than 20 seconds") \
    X(MANY_BARRIERS, BARRIERS, PLAIN, "too many chains of calls lead to a barrier") \
    /* Aparapi's API */ \
    X(NO_ENTRY, ENTRY, PLAIN, "%s has no entry point void %s()") \
    X(UNKNOWN_MAPPING, MAPPING, PLAIN, "the @OpenCLMapping of %s() names no OpenCL function of scalars") \
    X(MAPPED_REFERENCE, MAPPING, PLAIN, "%s() has an @OpenCLMapping, yet takes or gives a reference") \
    X(NO_CL_RESULT, GETTER, PLAIN, "%s() is marked @NoCL, so the device has no result for it") \
    /* Class files */ \
    X(NO_CLASS, CLASS_PATH, BAD_CLASS, "class %s cannot be found") \
    X(UNREADABLE_CLASS, NONE, BAD_CLASS, "the class file of %s cannot be read: %s") \
    X(MALFORMED_CLASS, COMPILE, BAD_CLASS, "%s: byte %zu: %s") \
    X(MALFORMED_CODE, COMPILE, BAD_CLASS, "%s: the code of %s() is invalid: %s") \
    X(WRONG_SUPERTYPE, COMPILE, BAD_CLASS, "%s cannot %s %s") \
    X(CYCLIC_SUPERTYPES, NONE, BAD_CLASS, "the supertypes of %s form a cycle, or are more than %d deep") \
    X(MISUSE, COMPILE, PLAIN, "the code is invalid: it uses %s as %s") \
    X(CHANGED_BY_AGENT, AGENT, PLAIN, "an agent has changed %s, and the JVM does not reveal the exception handlers, lambdas and string concatenations that %s() now has") \
    X(NO_BUILTIN, NONE, PLAIN, "the device library's OpenCL.%s() has no row in codegen/ir/builtins.h") \
    /* Outside a JVM */ \
    X(NO_JDK, JDK, JDK, "the kernel cannot be judged without a JDK, since it uses %s") \
    X(OPEN_FIELD, CONCRETE_TYPE, PLAIN, "which %s %s holds is only known at run time") \
    X(OPEN_JDK_FIELD, NONE, PLAIN, "which %s %s holds is only known at run time") \
    /* Not refusals, but wrong results */ \
    X(RACE_ON_ELEMENT, REDUCE, PLAIN, "work-items race: each reads and then writes the same element of %s, so updates are lost") \
    X(RACE_ON_SOME, REDUCE_BY_KEY, PLAIN, "work-items race: several read and then write the same element of %s, so updates are lost") \
    X(RACE_IN_JDK, OWN_ELEMENT, PLAIN, "work-items race: several change the same %s, so updates are lost") \
    X(RACE_ON_FIELD, ATOMIC_FIELD, PLAIN, "work-items race: several read and then write the same field %s, so updates are lost")

#define AS_REMEDY(id, text) REMEDY_##id,
enum remedy { REMEDY_NONE, REMEDIES(AS_REMEDY) REMEDY_COUNT };

#define AS_REASON(id, remedy, kind, format) REASON_##id,
enum reason { REASONS(AS_REASON) REASON_COUNT };

/* As arrays, the formats are checked against their arguments by the compiler. */
#define AS_FORMAT(id, remedy, kind, format) static const char reason_format_##id[] = format;
REASONS(AS_FORMAT)

/* clang-format on */

/* NULL for REMEDY_NONE. */
const char *remedy_text(enum remedy remedy);

/* The refusal for a reason that has no arguments, and for one that has. */
#define FIXED_REFUSAL(id) (&refusals[REASON_##id])
#define REFUSAL(arena, id, ...) refusal_create(arena, REASON_##id, reason_format_##id, __VA_ARGS__)

extern const struct refusal refusals[REASON_COUNT];
struct refusal *refusal_create(struct arena *arena, enum reason reason, const char *format, ...)
    PRINTF_LIKE(3, 4);

#endif
