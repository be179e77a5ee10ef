/* Calls that go to a static method of the library in place of the one that they name, because of
 * who makes them, or because of what a constant argument says. */
#include <string.h>

#include "codegen/lift/lifter.h"

#define CLASS "Ljava/lang/Class;"
#define LOCALE "Ljava/util/Locale;"
#define OBJECT "Ljava/lang/Object;"
#define PATTERN "Ljava/util/regex/Pattern;"
#define STRING "Ljava/lang/String;"

#define ENUM_COLLECTIONS \
    " java/util/EnumMap java/util/EnumSet java/util/JumboEnumSet java/util/RegularEnumSet "
#define NUMBER_PRINTERS                                                                         \
    " java/math/BigDecimal jdk/internal/math/DoubleToDecimal jdk/internal/math/FloatToDecimal " \
    "jdk/internal/math/FloatingDecimal sun/misc/FloatingDecimal "

/* Each substitute has the name of the method, and takes any receiver first, unchecked. The callers
 * are classes, with a space on both sides of each. A class name of NULL stands for any. */
static const struct {
    const char *callers, *class_name, *name, *descriptor, *new_class_name, *new_descriptor;
} for_callers[] = {
    /* Maps and sets of enums compare a key's class with a literal, which is the JVM's own object.
     */
    {ENUM_COLLECTIONS, NULL, "getClass", "()" CLASS, "bc2cl/device/Enums", "(" OBJECT ")" CLASS},
    {ENUM_COLLECTIONS, NULL, "getSuperclass", "()" CLASS, "bc2cl/device/Enums",
     "(" CLASS ")" CLASS},
    /* The code that prints numbers keeps only scratch in thread-locals, so a new value will do. */
    {NUMBER_PRINTERS, "java/lang/ThreadLocal", "get", "()" OBJECT, "java/lang/Scratch",
     "(Ljava/lang/ThreadLocal;)" OBJECT},
    {" java/math/BigInteger ", NULL, "primeToCertainty", "(ILjava/util/Random;)Z",
     "java/math/Primes", "(Ljava/math/BigInteger;ILjava/util/Random;)Z"},
    {" sun/security/provider/MD5 ", "java/lang/invoke/VarHandle", "get", "([BI)I",
     "sun/security/provider/ByteArrayAccess", "(Ljava/lang/invoke/VarHandle;[BI)I"},
};

static const struct {
    const char *class_name, *name, *descriptor, *new_descriptor;
} with_expressions[] = {
    {"java/lang/String", "matches", "(" STRING ")Z", "(" STRING PATTERN ")Z"},
    {"java/lang/String", "replaceAll", "(" STRING STRING ")" STRING,
     "(" STRING PATTERN STRING ")" STRING},
    {"java/lang/String", "replaceFirst", "(" STRING STRING ")" STRING,
     "(" STRING PATTERN STRING ")" STRING},
    {"java/lang/String", "split", "(" STRING ")[" STRING, "(" STRING PATTERN ")[" STRING},
    {"java/lang/String", "split", "(" STRING "I)[" STRING, "(" STRING PATTERN "I)[" STRING},
    {"java/util/regex/Pattern", "compile", "(" STRING ")" PATTERN, "(" PATTERN ")" PATTERN},
    {"java/util/regex/Pattern", "matches", "(" STRING "Ljava/lang/CharSequence;)Z",
     "(" PATTERN "Ljava/lang/CharSequence;)Z"},
};

static const struct {
    const char *name, *descriptor, *new_descriptor;
} with_formats[] = {
    {"format", "(" STRING "[" OBJECT ")" STRING, "(" STRING "[" OBJECT ")" STRING},
    {"format", "(" LOCALE STRING "[" OBJECT ")" STRING, "(" LOCALE STRING "[" OBJECT ")" STRING},
    {"formatted", "([" OBJECT ")" STRING, "(" STRING "[" OBJECT ")" STRING},
};

static bool names(const struct constant *method, const char *name, const char *descriptor)
{
    return text_equal(method->name, name) && text_equal(method->descriptor, descriptor);
}

/* String.split() needs no pattern for one plain or escaped character. */
static bool is_one_character(const char *expression)
{
    static const char special[] = ".$|()[{^?*+\\";
    return strlen(expression) == 1
               ? !strchr(special, expression[0])
               : strlen(expression) == 2 && expression[0] == '\\' && strchr(special, expression[1]);
}

/* Puts the host's pattern in the place of a literal. Gives false if there is none. */
static bool compile_on_host(struct lifter *lifter, const char *name, struct ir_value **expression)
{
    const struct message *text = (*expression)->op == IR_TEXT ? (*expression)->text : NULL;
    if (!text || !text->literal || (text_equal(name, "split") && is_one_character(text->pieces[0])))
        return false;
    struct class *owner = lifter_class(lifter, "java/lang/String");
    const char *field = text_format(lifter->arena, "/%s", text->pieces[0]);
    *expression = lift_get_field(lifter, NULL,
                                 class_computed_field(lifter->loader, owner, field, PATTERN, true));
    return true;
}

static uint32_t count_conversions(const char *format, const char *letters)
{
    uint32_t count = 0;
    for (const char *at = strchr(format, '%'); at; at = strchr(at + 1, '%')) {
        at += 1 + strspn(at + 1, "+,-.0123456789");
        if (!*at)
            break;
        count += strchr(letters, *at) != NULL;
    }
    return count;
}

static bool boxes_a_real(const struct ir_value *value)
{
    return value->op == IR_INVOKE && text_equal(value->method->member->name, "valueOf") &&
           (text_equal(value->method->owner->name, "java/lang/Double") ||
            text_equal(value->method->owner->name, "java/lang/Float"));
}

static uint32_t count_boxed_reals(const struct lifter *lifter, const struct ir_value *array)
{
    uint32_t count = 0;
    IR_EACH_IN_FUNCTION (value, lifter->out.function) {
        count += value->op == IR_PUT_ELEMENT && ir_operand(value, 0) == array &&
                 boxes_a_real(ir_operand(value, 2));
    }
    return count;
}

/* Whether %e or %s may get a double or a float. The analysis cannot tell one element of the array
 * from another, so it would build their shortest text for "%s %f" too. A wrong guess costs only
 * build time, or an exit. */
static bool needs_text_of_reals(const struct lifter *lifter, const struct ir_value *format,
                                const struct ir_value *array)
{
    if (format->op != IR_TEXT || !format->text->literal)
        return false;
    const char *text = format->text->pieces[0];
    uint32_t fixed = count_conversions(text, "f");
    return count_conversions(text, "eE") > 0 ||
           (count_conversions(text, "s") > 0 &&
            (fixed == 0 || count_boxed_reals(lifter, array) > fixed));
}

static struct method *resolve(struct lifter *lifter, const char *class_name, const char *name,
                              const char *descriptor)
{
    return class_resolve_method(lifter->loader, class_named(lifter->loader, NULL, class_name), name,
                                descriptor);
}

static bool fits(struct lifter *lifter, const char *descriptor, ir_values arguments)
{
    return arguments.count == descriptor_signature(lifter->arena, descriptor).parameters.count;
}

struct method *find_substitute(struct lifter *lifter, const struct class *class,
                               const struct constant *method, ir_values arguments)
{
    for (size_t i = 0; method_is_of_jdk(lifter->method) && i < COUNT_OF(for_callers); i++) {
        const char *descriptor = for_callers[i].new_descriptor;
        if (names(method, for_callers[i].name, for_callers[i].descriptor) &&
            (!for_callers[i].class_name || text_equal(class->name, for_callers[i].class_name)) &&
            strstr(for_callers[i].callers,
                   text_format(lifter->arena, " %s ", lifter->method->owner->name)) &&
            fits(lifter, descriptor, arguments))
            return resolve(lifter, for_callers[i].new_class_name, method->name, descriptor);
    }
    uint32_t at = text_equal(class->name, "java/lang/String");
    for (size_t i = 0; i < COUNT_OF(with_expressions); i++) {
        const char *descriptor = with_expressions[i].new_descriptor;
        if (text_equal(class->name, with_expressions[i].class_name) &&
            names(method, with_expressions[i].name, with_expressions[i].descriptor) &&
            fits(lifter, descriptor, arguments) &&
            compile_on_host(lifter, method->name, &arguments.items[at]))
            return resolve(lifter, "java/util/regex/Compiled", method->name, descriptor);
    }
    for (size_t i = 0; text_equal(class->name, "java/lang/String") && i < COUNT_OF(with_formats);
         i++) {
        const char *descriptor = with_formats[i].new_descriptor;
        if (names(method, with_formats[i].name, with_formats[i].descriptor) &&
            fits(lifter, descriptor, arguments) &&
            needs_text_of_reals(lifter, arguments.items[arguments.count - 2], VEC_LAST(arguments)))
            return resolve(lifter, "java/lang/RealFormats", method->name, descriptor);
    }
    return NULL;
}
