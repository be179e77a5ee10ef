/* Calls that go to a static method of the library in place of the one that they name, because of
 * who makes them, or because the host can prepare a constant argument. */
#include <string.h>

#include "codegen/lift/lifter.h"

#define CLASS "Ljava/lang/Class;"
#define OBJECT "Ljava/lang/Object;"
#define PATTERN "Ljava/util/regex/Pattern;"
#define STRING "Ljava/lang/String;"

/* The substitute has the method's name, and takes the receiver first, unchecked. */
struct substitute {
    const char *name, *descriptor, *class_name, *new_descriptor;
};

/* Maps and sets of enums compare a key's class with a literal, which is the JVM's own object. */
static const struct substitute in_enum_collections[] = {
    {"getClass", "()" CLASS, "bc2cl/device/Enums", "(" OBJECT ")" CLASS},
    {"getSuperclass", "()" CLASS, "bc2cl/device/Enums", "(" CLASS ")" CLASS},
};

/* The code that prints numbers keeps only scratch in its thread-locals, so a new value will do. */
static const struct substitute in_number_printing = {"get", "()" OBJECT, "java/lang/Scratch",
                                                     "(Ljava/lang/ThreadLocal;)" OBJECT};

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

static bool names(const struct constant *method, const char *name, const char *descriptor)
{
    return text_equal(method->name, name) && text_equal(method->descriptor, descriptor);
}

static const struct substitute *find_for_caller(const char *caller, const struct class *class,
                                                const struct constant *method)
{
    bool holds_enums = text_equal(caller, "java/util/EnumMap") ||
                       (text_starts_with(caller, "java/util/") && text_ends_with(caller, "EnumSet"));
    for (size_t i = 0; holds_enums && i < COUNT_OF(in_enum_collections); i++) {
        if (names(method, in_enum_collections[i].name, in_enum_collections[i].descriptor))
            return &in_enum_collections[i];
    }
    bool prints_numbers = text_starts_with(caller, "java/math/") ||
                          text_starts_with(caller, "jdk/internal/math/") ||
                          text_equal(caller, "sun/misc/FloatingDecimal");
    return prints_numbers && text_equal(class->name, "java/lang/ThreadLocal") &&
                   names(method, in_number_printing.name, in_number_printing.descriptor)
               ? &in_number_printing
               : NULL;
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

static struct method *resolve(struct lifter *lifter, const char *class_name, const char *name,
                              const char *descriptor)
{
    return class_resolve_method(lifter->loader, class_named(lifter->loader, NULL, class_name), name,
                                descriptor);
}

struct method *find_substitute(struct lifter *lifter, const struct class *class,
                               const struct constant *method, ir_values arguments)
{
    const struct substitute *found = find_for_caller(lifter->method->owner->name, class, method);
    if (found && arguments.count == 1)
        return resolve(lifter, found->class_name, found->name, found->new_descriptor);
    uint32_t at = text_equal(class->name, "java/lang/String");
    for (size_t i = 0; i < COUNT_OF(with_expressions); i++) {
        const char *descriptor = with_expressions[i].new_descriptor;
        if (text_equal(class->name, with_expressions[i].class_name) &&
            names(method, with_expressions[i].name, with_expressions[i].descriptor) &&
            arguments.count == descriptor_signature(lifter->arena, descriptor).parameters.count &&
            compile_on_host(lifter, method->name, &arguments.items[at]))
            return resolve(lifter, "java/util/regex/Compiled", method->name, descriptor);
    }
    return NULL;
}
