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
#ifndef CODEGEN_TRANSLATOR_H
#define CODEGEN_TRANSLATOR_H

#include "codegen/types/fault.h"
#include "codegen/types/options.h"
#include "codegen/types/shape.h"
#include "codegen/types/translation.h"

/* ---- Reading a translation ---- */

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

/* May be called again only after a TRANSLATE_WANTS_ result. Keeps no pointer into the shape. */
enum translate_result translator_run(struct translator *translator, const struct shape *shape);

/* After TRANSLATE_WANTS_FIELDS: reference fields that the next shape must follow as well. */
const struct field_key *translator_wanted_fields(const struct translator *translator,
                                                 uint32_t *count);

/* After TRANSLATE_WANTS_INITIALISERS: the classes to initialise, in this order. That may change the
 * instance, so the next shape must be found afterwards. */
const class_id *translator_wanted_classes(const struct translator *translator, uint32_t *count);

/* After TRANSLATE_DONE or TRANSLATE_REFUSED. Bit n is set if the result would be the same with n as
 * the option `narrow_dimensions`. */
uint8_t translator_fitting_ranges(const struct translator *translator);

/* After TRANSLATE_REFUSED: every problem found, and all of them as one message. */
const struct problem *translator_problems(const struct translator *translator, uint32_t *count);
const char *translator_report(const struct translator *translator);

/* After TRANSLATE_DONE. */
const struct translation *translator_translation(const struct translator *translator);

#endif
