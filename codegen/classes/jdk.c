/* The JDK's code is translated like any other, and its natives and locks become exits by
 * themselves. Parts that can only end in one are off limits: the exit is then at the call, with
 * advice that suits it, and neither their code nor their objects are explored. */
#include "codegen/classes/jdk.h"

#include <string.h>

#include "support/text.h"
#include "support/vec.h"

#define ABOUT_OUTPUT "store the values in an array, and print or save them after execute()"
#define ABOUT_FILES "read or map the file before execute(), and pass the array or the buffer"
#define ABOUT_BUFFERS                                                                           \
    "before execute(), make a buffer that is direct or wraps an array of its own type; in the " \
    "kernel, get and put its elements by their index, or move through a duplicate"
#define ABOUT_SEGMENTS                                                                       \
    "make a segment of less than 2 GiB before execute(); in the kernel, get and set single " \
    "numbers, of its array's size if it has one"
#define ABOUT_TEXT "work on a char[] or byte[] in the kernel, and make strings outside it"
#define ABOUT_CASE "convert each char with Character, or use equalsIgnoreCase()"
#define ABOUT_CHARSETS "keep to well-formed UTF-8, ISO-8859-1 or ASCII"
#define ABOUT_FORMATS "keep to %s, %d, %x, %c, %b and %f, or format after execute()"
#define ABOUT_PATTERNS "write the expression as a literal, or compile it before execute()"
#define ABOUT_THREADS "work-items are the threads here; use their ids, barriers and atomics"
#define ABOUT_LOCKS "use an AtomicInteger, an AtomicLong or bc2cl.Builtins' atomics"
#define ABOUT_SHARED_MAPS "only read the map in the kernel, and change it after execute()"
#define ABOUT_COLLISIONS "give the keys a hashCode() with fewer collisions"
#define ABOUT_NUMBERS "keep factors and divisors below 2,500 bits"
#define ABOUT_DIGITS "parse hexadecimal and extreme numbers before execute()"
#define ABOUT_THE_JVM "compute this before or after execute(), and pass the result in a field"

/* Each row is the start of a class's name, a dot and a member's name, with a star for the rest of
 * the class's. The first that matches wins, and one without advice is an exception to a later one.
 */
static const struct {
    const char *prefix, *advice;
} off_limits[] = {
    {"bc2cl/Parallel.", "write the inner loop as a plain one, or both as one in two dimensions"},
    {"bc2cl/Builtins.", ABOUT_THE_JVM},
    {"bc2cl/device/", ABOUT_THE_JVM},
    {"bc2cl/internal/builtins/", ABOUT_THE_JVM},
    {"com/aparapi/Kernel.", ABOUT_THE_JVM},
    {"com/aparapi/Kernel$", ABOUT_THE_JVM},

    {"java/io/ByteArray", NULL},
    {"java/io/Closeable.", NULL},
    {"java/io/Data", NULL},
    {"java/io/Externalizable.", NULL},
    {"java/io/Filter", NULL},
    {"java/io/Flushable.", NULL},
    {"java/io/InputStream.", NULL},
    {"java/io/OutputStream.", NULL},
    {"java/io/", ABOUT_OUTPUT},
    {"java/lang/System$Logger", ABOUT_OUTPUT},
    {"java/lang/System.", ABOUT_OUTPUT},
    {"java/util/logging/", ABOUT_OUTPUT},
    {"java/net/", ABOUT_OUTPUT},
    {"java/sql/", ABOUT_OUTPUT},
    {"java/nio/ByteOrder.", NULL},
    {"java/nio/channels/", ABOUT_FILES},
    {"java/nio/charset/StandardCharsets.", NULL},
    {"java/nio/charset/", ABOUT_CHARSETS},
    {"java/nio/file/", ABOUT_FILES},
    {"java/nio/", ABOUT_BUFFERS},
    {"sun/nio/cs/*.new", ABOUT_CHARSETS},
    {"sun/nio/cs/ISO_8859_1.", NULL},
    {"sun/nio/cs/US_ASCII.", NULL},
    {"sun/nio/cs/UTF_8.", NULL},
    {"sun/nio/", ABOUT_FILES},
    {"java/lang/foreign/Arena.", ABOUT_SEGMENTS},
    {"java/lang/foreign/Linker", ABOUT_THE_JVM},
    {"jdk/internal/foreign/AbstractMemorySegmentImpl.", NULL},
    {"jdk/internal/foreign/HeapMemorySegmentImpl", NULL},
    {"jdk/internal/foreign/MappedMemorySegmentImpl.", NULL},
    {"jdk/internal/foreign/NativeMemorySegmentImpl.", NULL},
    {"jdk/internal/foreign/layout/", NULL},
    {"jdk/internal/foreign/", ABOUT_SEGMENTS},

    {"java/lang/AbstractStringBuilder.", ABOUT_TEXT},
    {"java/lang/Cases.", ABOUT_CASE},
    {"java/lang/Encodings.", ABOUT_CHARSETS},
    {"java/lang/Formats.", ABOUT_FORMATS},
    {"java/lang/StringBuffer.", ABOUT_TEXT},
    {"java/lang/StringBuilder.", ABOUT_TEXT},
    {"java/text/", ABOUT_TEXT},
    {"java/time/format/", ABOUT_TEXT},
    {"java/util/Formatter", ABOUT_TEXT},
    {"java/util/ResourceBundle", ABOUT_TEXT},
    {"java/util/Scanner.", ABOUT_TEXT},
    {"java/util/regex/Pattern.compile", ABOUT_PATTERNS},
    {"java/util/regex/Pattern.namedGroups", "refer to groups by their numbers"},

    {"java/lang/ThreadLocal.get", ABOUT_THREADS},
    {"java/lang/ThreadLocal.remove", ABOUT_THREADS},
    {"java/lang/ThreadLocal.set", ABOUT_THREADS},
    {"java/lang/ThreadLocal.", NULL},
    {"java/lang/ThreadLocal$Supplied", NULL},
    {"java/lang/Thread", ABOUT_THREADS},
    {"java/lang/VirtualThread", ABOUT_THREADS},
    {"java/util/Timer", ABOUT_THREADS},
    {"java/util/concurrent/CompletableFuture", ABOUT_THREADS},
    {"java/util/concurrent/CountedCompleter", ABOUT_THREADS},
    {"java/util/concurrent/Executors", ABOUT_THREADS},
    {"java/util/concurrent/ForkJoin", ABOUT_THREADS},
    {"java/util/concurrent/ThreadPoolExecutor", ABOUT_THREADS},
    {"java/util/stream/AbstractTask", ABOUT_THREADS},
    {"java/util/concurrent/ConcurrentHashMap$ForwardingNode.", "wait until the map has grown"},
    {"java/util/concurrent/ConcurrentHashMap$TreeBin.find", ABOUT_COLLISIONS},
    {"java/util/concurrent/ConcurrentHashMap.clear", ABOUT_SHARED_MAPS},
    {"java/util/concurrent/ConcurrentHashMap.compute", ABOUT_SHARED_MAPS},
    {"java/util/concurrent/ConcurrentHashMap.merge", ABOUT_SHARED_MAPS},
    {"java/util/concurrent/ConcurrentHashMap.put", ABOUT_SHARED_MAPS},
    {"java/util/concurrent/ConcurrentHashMap.replace", ABOUT_SHARED_MAPS},
    {"java/util/concurrent/atomic/Striped64", ABOUT_LOCKS},
    {"java/util/concurrent/locks/", ABOUT_LOCKS},
    {"java/lang/invoke/VarHandle", ABOUT_LOCKS},
    {"jdk/internal/misc/Unsafe.", ABOUT_LOCKS},
    {"sun/misc/Unsafe.", ABOUT_LOCKS},

    /* Rare paths of common methods, which would cost more to build than all the rest. */
    {"java/math/*.divideAndRemainderBurnikelZiegler", ABOUT_NUMBERS},
    {"java/math/*.divideBurnikelZiegler", ABOUT_NUMBERS},
    {"java/math/*.multiplyKaratsuba", ABOUT_NUMBERS},
    {"java/math/*.multiplyToomCook", ABOUT_NUMBERS},
    {"java/math/*.remainderBurnikelZiegler", ABOUT_NUMBERS},
    {"java/math/*.squareKaratsuba", ABOUT_NUMBERS},
    {"java/math/*.squareToomCook", ABOUT_NUMBERS},
    {"java/util/HashMapPatch.", ABOUT_COLLISIONS},
    {"java/util/stream/*.evaluateParallel", ABOUT_THREADS},
    {"java/util/stream/*.opEvaluateParallel", ABOUT_THREADS},
    {"jdk/internal/math/*.big5powRec", ABOUT_DIGITS},
    {"jdk/internal/math/*.parseHexString", ABOUT_DIGITS},
    {"sun/misc/*.big5powRec", ABOUT_DIGITS},
    {"sun/misc/*.parseHexString", ABOUT_DIGITS},

    {"java/awt/Toolkit.", ABOUT_THE_JVM},
    {"java/lang/Class.", ABOUT_THE_JVM},
    {"java/lang/ClassLoader", ABOUT_THE_JVM},
    {"java/lang/ClassValue", ABOUT_THE_JVM},
    {"java/lang/IntegerMath.", ABOUT_THE_JVM},
    {"java/lang/Math.", ABOUT_THE_JVM},
    {"java/lang/Module", ABOUT_THE_JVM},
    {"java/lang/Object.", ABOUT_THE_JVM},
    {"java/lang/Process", ABOUT_THE_JVM},
    {"java/lang/Runtime.", ABOUT_THE_JVM},
    {"java/lang/StackWalker", ABOUT_THE_JVM},
    {"java/lang/StrictMath.", ABOUT_THE_JVM},
    {"java/lang/invoke/", ABOUT_THE_JVM},
    {"java/lang/management/", ABOUT_THE_JVM},
    {"java/lang/ref/", ABOUT_THE_JVM},
    {"java/lang/reflect/", ABOUT_THE_JVM},
    {"java/security/", ABOUT_THE_JVM},
    {"java/time/Clock", ABOUT_THE_JVM},
    {"java/time/zone/ZoneRulesProvider", ABOUT_THE_JVM},
    {"java/util/Calendar", "use java.time"},
    {"java/util/GregorianCalendar.", "use java.time"},
    {"java/util/ServiceLoader", ABOUT_THE_JVM},
    {"javax/crypto/", ABOUT_THE_JVM},
    {"javax/imageio/", ABOUT_FILES},
    {"javax/management/", ABOUT_THE_JVM},
    {"javax/naming/", ABOUT_THE_JVM},
    {"javax/net/", ABOUT_OUTPUT},
    {"javax/script/", ABOUT_THE_JVM},
    {"javax/security/", ABOUT_THE_JVM},
    {"javax/sound/", ABOUT_OUTPUT},
    {"javax/sql/", ABOUT_OUTPUT},
    {"javax/swing/", ABOUT_OUTPUT},
    {"javax/xml/", ABOUT_TEXT},
    {"jdk/internal/misc/", ABOUT_THE_JVM},
    {"jdk/internal/reflect/", ABOUT_THE_JVM},
    {"sun/reflect/", ABOUT_THE_JVM},
    {"sun/security/", ABOUT_THE_JVM},
    {"sun/util/", ABOUT_THE_JVM},
};

static bool row_matches(const char *prefix, const char *class_name, const char *member)
{
    size_t length = strcspn(prefix, "*.");
    if (strncmp(prefix, class_name, length) != 0)
        return false;
    const char *dot = strchr(prefix, '.');
    return !dot || ((prefix[length] == '*' || !class_name[length]) &&
                    text_starts_with(member ? member : "", dot + 1));
}

const char *jdk_off_limits(const char *class_name, const char *member)
{
    for (size_t i = 0; i < COUNT_OF(off_limits); i++) {
        if (row_matches(off_limits[i].prefix, class_name, member))
            return off_limits[i].advice;
    }
    return NULL;
}

bool class_is_jdk(const char *name)
{
    return text_starts_with(name, "java/") || text_starts_with(name, "jdk/internal/") ||
           text_starts_with(name, "sun/") ||
           (text_starts_with(name, "javax/") && jdk_off_limits(name, NULL));
}

bool class_is_platform(const char *name)
{
    return class_is_jdk(name) ||
           (jdk_off_limits(name, NULL) && !text_equal(name, "bc2cl/Parallel"));
}

bool jdk_is_big_number(const char *class_name)
{
    return class_is_jdk(class_name) && (text_ends_with(class_name, "BigInteger") ||
                                        text_equal(class_name, "java/math/BigDecimal"));
}

bool jdk_is_inner_link(const char *class_name)
{
    return text_starts_with(class_name, "java/util/concurrent/ConcurrentHashMap$");
}

/* ---- Fields that only save work ---- */

/* Their methods never read such a field after assigning it. */
static const char *const maps_with_views[] = {"java/util/EnumMap", "java/util/HashMap",
                                              "java/util/LinkedHashMap", "java/util/TreeMap",
                                              "java/util/concurrent/ConcurrentHashMap"};

/* The starts of names, which vary between releases. In each field, zero means unknown. */
static const char *const caches_of_numbers[] = {"bitCount",           "bitLength",
                                                "firstNonzeroIntNum", "lowestSetBit",
                                                "magBitLength",       "numberOfTrailingZeroInts",
                                                "precision",          "stringCache"};

bool jdk_only_caches(const char *class_name, const char *field)
{
    static const char *const fields[] = {"entrySet", "keySet", "navigableKeySet", "values"};
    for (size_t i = 0; jdk_is_big_number(class_name) && i < COUNT_OF(caches_of_numbers); i++) {
        if (text_starts_with(field, caches_of_numbers[i]))
            return true;
    }
    for (size_t map = 0; map < COUNT_OF(maps_with_views); map++) {
        for (size_t i = 0; i < COUNT_OF(fields); i++) {
            if (text_equal(class_name, maps_with_views[map]) && text_equal(field, fields[i]))
                return true;
        }
    }
    return false;
}

bool jdk_is_cached_view(const char *class_name)
{
    for (size_t map = 0; map < COUNT_OF(maps_with_views); map++) {
        if (text_starts_with(class_name, maps_with_views[map]))
            return text_ends_with(class_name, "Set") || text_ends_with(class_name, "Values") ||
                   text_ends_with(class_name, "View");
    }
    return false;
}
