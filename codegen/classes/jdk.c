/* The JDK's code is translated like any other, and its natives and locks become exits by
 * themselves. Parts that can only end in one are off limits: the exit is then at the call, with
 * a remedy that suits it, and neither their code nor their objects are explored. */
#include "codegen/classes/jdk.h"

#include <string.h>

#include "support/text.h"
#include "support/vec.h"

/* Each row is the start of a class's name, a dot and a member's name, with a star for the rest of
 * the class's. The first that matches wins, and one without a remedy is an exception to a later
 * one.
 */
static const struct {
    const char *prefix;
    enum remedy remedy;
} off_limits[] = {
    {"bc2cl/Parallel.", REMEDY_NESTING},
    {"bc2cl/Builtins.", REMEDY_HOST},
    {"bc2cl/device/", REMEDY_HOST},
    {"bc2cl/internal/builtins/", REMEDY_HOST},
    {"com/aparapi/Kernel.", REMEDY_HOST},
    {"com/aparapi/Kernel$", REMEDY_HOST},

    {"java/io/BufferedReader", REMEDY_NONE},
    {"java/io/ByteArray", REMEDY_NONE},
    {"java/io/CharArray", REMEDY_NONE},
    {"java/io/Closeable.", REMEDY_NONE},
    {"java/io/Data", REMEDY_NONE},
    {"java/io/Externalizable.", REMEDY_NONE},
    {"java/io/Filter", REMEDY_NONE},
    {"java/io/Flushable.", REMEDY_NONE},
    {"java/io/InputStream.", REMEDY_NONE},
    {"java/io/OutputStream.", REMEDY_NONE},
    {"java/io/Reader", REMEDY_NONE},
    {"java/io/StringReader.", REMEDY_NONE},
    {"java/io/StringWriter.", REMEDY_NONE},
    {"java/io/Writer.", REMEDY_NONE},
    {"java/io/Console", REMEDY_OUTPUT},
    {"java/io/Print", REMEDY_OUTPUT},
    {"java/io/", REMEDY_FILES},
    {"java/lang/System$Logger", REMEDY_OUTPUT},
    {"java/lang/System.err", REMEDY_OUTPUT},
    {"java/lang/System.out", REMEDY_OUTPUT},
    {"java/lang/System.", REMEDY_HOST},
    {"java/util/logging/", REMEDY_OUTPUT},
    {"java/net/URLDecoder.", REMEDY_CHARSETS},
    {"java/net/URLEncoder.", REMEDY_CHARSETS},
    {"java/net/", REMEDY_HOST},
    {"java/sql/", REMEDY_HOST},
    {"java/nio/ByteOrder.", REMEDY_NONE},
    {"java/nio/channels/", REMEDY_FILES},
    {"java/nio/charset/StandardCharsets.", REMEDY_NONE},
    {"java/nio/charset/", REMEDY_CHARSETS},
    {"java/nio/file/", REMEDY_FILES},
    {"java/nio/", REMEDY_BUFFERS},
    {"sun/nio/cs/*.new", REMEDY_CHARSETS},
    {"sun/nio/cs/ISO_8859_1.", REMEDY_NONE},
    {"sun/nio/cs/US_ASCII.", REMEDY_NONE},
    {"sun/nio/cs/UTF_8.", REMEDY_NONE},
    {"sun/nio/", REMEDY_FILES},
    {"java/lang/foreign/Arena.", REMEDY_BUFFERS},
    {"java/lang/foreign/Linker", REMEDY_HOST},
    {"jdk/internal/foreign/AbstractMemorySegmentImpl.", REMEDY_NONE},
    {"jdk/internal/foreign/HeapMemorySegmentImpl", REMEDY_NONE},
    {"jdk/internal/foreign/MappedMemorySegmentImpl.", REMEDY_NONE},
    {"jdk/internal/foreign/NativeMemorySegmentImpl.", REMEDY_NONE},
    {"jdk/internal/foreign/layout/", REMEDY_NONE},
    {"jdk/internal/foreign/", REMEDY_BUFFERS},

    {"java/lang/AbstractStringBuilder.", REMEDY_TEXT},
    {"java/lang/Cases.", REMEDY_CASE},
    {"java/lang/Encodings.", REMEDY_CHARSETS},
    {"java/lang/Formats.", REMEDY_FORMATS},
    {"java/lang/StringBuffer.", REMEDY_TEXT},
    {"java/lang/StringBuilder.", REMEDY_TEXT},
    {"java/text/", REMEDY_TEXT},
    /* A formatter that is already made can print whatever needs no words from its locale. */
    {"java/time/format/*.parse", REMEDY_TEXT},
    {"java/time/format/DateTimeFormatter.of", REMEDY_TEXT},
    {"java/time/format/DateTimeFormatter.", REMEDY_NONE},
    {"java/time/format/DateTimeFormatterBuilder.", REMEDY_TEXT},
    {"java/time/format/DateTimeFormatterBuilder$Chrono", REMEDY_TEXT},
    {"java/time/format/DateTimeFormatterBuilder$DayPeriod", REMEDY_TEXT},
    {"java/time/format/DateTimeFormatterBuilder$Localized", REMEDY_TEXT},
    {"java/time/format/DateTimeFormatterBuilder$Text", REMEDY_TEXT},
    {"java/time/format/DateTimeFormatterBuilder$WeekBased", REMEDY_TEXT},
    {"java/time/format/DateTimeFormatterBuilder$ZoneText", REMEDY_TEXT},
    {"java/time/format/DateTimeFormatterBuilder$", REMEDY_NONE},
    {"java/time/format/DateTimePrintContext", REMEDY_NONE},
    {"java/time/format/DecimalStyle.", REMEDY_NONE},
    {"java/time/format/SignStyle.", REMEDY_NONE},
    {"java/time/format/", REMEDY_TEXT},
    {"java/util/Formatter", REMEDY_TEXT},
    {"java/util/ResourceBundle", REMEDY_TEXT},
    {"java/util/Scanner.", REMEDY_TEXT},
    {"java/util/regex/Pattern.compile", REMEDY_PATTERNS},
    {"java/util/regex/Pattern.namedGroups", REMEDY_GROUPS},

    {"java/lang/ThreadLocal.get", REMEDY_THREADS},
    {"java/lang/ThreadLocal.remove", REMEDY_THREADS},
    {"java/lang/ThreadLocal.set", REMEDY_THREADS},
    {"java/lang/ThreadLocal.", REMEDY_NONE},
    {"java/lang/ThreadLocal$Supplied", REMEDY_NONE},
    {"java/lang/Thread", REMEDY_THREADS},
    {"java/lang/VirtualThread", REMEDY_THREADS},
    {"java/util/Timer", REMEDY_THREADS},
    {"java/util/concurrent/CompletableFuture", REMEDY_THREADS},
    {"java/util/concurrent/CountedCompleter", REMEDY_THREADS},
    {"java/util/concurrent/Executors", REMEDY_THREADS},
    {"java/util/concurrent/ForkJoin", REMEDY_THREADS},
    {"java/util/concurrent/ThreadPoolExecutor", REMEDY_THREADS},
    {"java/util/stream/AbstractTask", REMEDY_THREADS},
    {"java/util/concurrent/ConcurrentHashMap$ForwardingNode.", REMEDY_SHARED_MAPS},
    {"java/util/concurrent/ConcurrentHashMap$TreeBin.find", REMEDY_COLLISIONS},
    {"java/util/concurrent/ConcurrentHashMap.clear", REMEDY_SHARED_MAPS},
    {"java/util/concurrent/ConcurrentHashMap.compute", REMEDY_SHARED_MAPS},
    {"java/util/concurrent/ConcurrentHashMap.merge", REMEDY_SHARED_MAPS},
    {"java/util/concurrent/ConcurrentHashMap.put", REMEDY_SHARED_MAPS},
    {"java/util/concurrent/ConcurrentHashMap.replace", REMEDY_SHARED_MAPS},
    {"java/util/concurrent/atomic/Striped64", REMEDY_LOCKS},
    {"java/util/concurrent/locks/", REMEDY_LOCKS},
    {"java/lang/invoke/VarHandle", REMEDY_LOCKS},
    {"jdk/internal/misc/Unsafe.", REMEDY_LOCKS},
    {"sun/misc/Unsafe.", REMEDY_LOCKS},

    /* Rare paths of common methods, which would cost more to build than all the rest. */
    {"java/math/*.negativeExponent", REMEDY_INVERSE},
    {"java/math/*.divideAndRemainderBurnikelZiegler", REMEDY_NUMBERS},
    {"java/math/*.divideBurnikelZiegler", REMEDY_NUMBERS},
    {"java/math/*.multiplyKaratsuba", REMEDY_NUMBERS},
    {"java/math/*.multiplyToomCook", REMEDY_NUMBERS},
    {"java/math/*.remainderBurnikelZiegler", REMEDY_NUMBERS},
    {"java/math/*.squareKaratsuba", REMEDY_NUMBERS},
    {"java/math/*.squareToomCook", REMEDY_NUMBERS},
    {"java/util/HashMapPatch.", REMEDY_COLLISIONS},
    {"java/util/stream/*.evaluateParallel", REMEDY_THREADS},
    {"java/util/stream/*.opEvaluateParallel", REMEDY_THREADS},
    {"jdk/internal/math/*.big5powRec", REMEDY_HOST},
    {"jdk/internal/math/*.parseHexString", REMEDY_HOST},
    {"sun/misc/*.big5powRec", REMEDY_HOST},
    {"sun/misc/*.parseHexString", REMEDY_HOST},

    {"java/awt/Toolkit.", REMEDY_HOST},
    {"java/lang/Class.", REMEDY_HOST},
    {"java/lang/ClassLoader", REMEDY_HOST},
    {"java/lang/ClassValue", REMEDY_HOST},
    {"java/lang/IntegerMath.", REMEDY_HOST},
    {"java/lang/Math.", REMEDY_HOST},
    {"java/lang/Module", REMEDY_HOST},
    {"java/lang/Object.", REMEDY_HOST},
    {"java/lang/Process", REMEDY_HOST},
    {"java/lang/Runtime.", REMEDY_HOST},
    {"java/lang/StackWalker", REMEDY_HOST},
    {"java/lang/StrictMath.", REMEDY_HOST},
    {"java/lang/invoke/", REMEDY_HOST},
    {"java/lang/management/", REMEDY_HOST},
    {"java/lang/ref/", REMEDY_HOST},
    {"java/lang/reflect/", REMEDY_HOST},
    {"java/security/MessageDigestSpi.", REMEDY_NONE},
    {"java/security/", REMEDY_HOST},
    {"java/time/Clock", REMEDY_HOST},
    {"java/time/zone/ZoneRulesProvider", REMEDY_HOST},
    {"java/util/Calendar", REMEDY_DATES},
    {"java/util/GregorianCalendar.", REMEDY_DATES},
    {"java/util/ServiceLoader", REMEDY_HOST},
    {"javax/crypto/", REMEDY_HOST},
    {"javax/imageio/", REMEDY_FILES},
    {"javax/management/", REMEDY_HOST},
    {"javax/naming/", REMEDY_HOST},
    {"javax/net/", REMEDY_HOST},
    {"javax/script/", REMEDY_HOST},
    {"javax/security/", REMEDY_HOST},
    {"javax/sound/", REMEDY_HOST},
    {"javax/sql/", REMEDY_HOST},
    {"javax/swing/", REMEDY_HOST},
    {"javax/xml/", REMEDY_TEXT},
    {"jdk/internal/misc/JavaLangAccess.", REMEDY_NONE}, /* JDK 11 has these two here */
    {"jdk/internal/misc/SharedSecrets.", REMEDY_NONE},
    {"jdk/internal/misc/", REMEDY_HOST},
    {"jdk/internal/reflect/", REMEDY_HOST},
    {"sun/reflect/", REMEDY_HOST},
    {"sun/security/provider/ByteArrayAccess$LE.", REMEDY_NONE},
    {"sun/security/provider/DigestBase.", REMEDY_NONE},
    {"sun/security/provider/MD5.", REMEDY_NONE},
    {"sun/security/provider/SHA.", REMEDY_NONE},
    {"sun/security/provider/SHA2.", REMEDY_NONE},
    {"sun/security/provider/SHA2$SHA256.", REMEDY_NONE},
    {"sun/security/", REMEDY_HOST},
    {"sun/util/", REMEDY_HOST},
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

enum remedy jdk_off_limits(const char *class_name, const char *member)
{
    for (size_t i = 0; i < COUNT_OF(off_limits); i++) {
        if (row_matches(off_limits[i].prefix, class_name, member))
            return off_limits[i].remedy;
    }
    return REMEDY_NONE;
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

const char *jdk_plain_collection(const char *class_name)
{
    static const char *const collections[] = {"java/util/ArrayDeque",    "java/util/ArrayList",
                                              "java/util/BitSet",        "java/util/HashMap",
                                              "java/util/LinkedHashMap", "java/util/LinkedList",
                                              "java/util/PriorityQueue"};
    size_t outer_length = strcspn(class_name, "$");
    for (size_t i = 0; i < COUNT_OF(collections); i++) {
        if (strlen(collections[i]) == outer_length && text_starts_with(class_name, collections[i]))
            return collections[i];
    }
    return NULL;
}

/* The iterator of a bounded view of a TreeMap stops at one of the map's own keys, and a comparator
 * cannot put another with the same contents before that one. The patch only looks for a change. */
bool jdk_may_compare_contents(const char *class_name)
{
    return text_equal(class_name, "java/util/TreeMap$NavigableSubMap$SubMapIterator") ||
           text_equal(class_name, "java/util/concurrent/atomic/AtomicReferencePatch");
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
