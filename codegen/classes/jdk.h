/* Which classes are the JDK's, and which parts of it a kernel never enters. */
#ifndef CODEGEN_CLASSES_JDK_H
#define CODEGEN_CLASSES_JDK_H

#include "codegen/diagnostics/reasons.h"

/* A library on the class path may have a package under javax too, and is not the JDK. */
bool class_is_jdk(const char *name);
/* A class of the JDK, or one that only the device library can give. */
bool class_is_platform(const char *name);

/* What to do instead, if the JDK's own code for this is off limits; otherwise none. With a NULL
 * member it is about the whole class. What the device library has is available all the same. */
enum remedy jdk_off_limits(const char *class_name, const char *member);

/* Whether the class's methods keep something in this field of its own objects only to save making
 * it again, such as a view of a map or a number's count of digits. */
bool jdk_only_caches(const char *class_name, const char *field);
/* Whether the class is that of such a view. */
bool jdk_is_cached_view(const char *class_name);
/* Whether its objects are the inner parts of a concurrent structure. No loop can wait on their
 * volatile fields without also reading one of the structure's own. */
bool jdk_is_inner_link(const char *class_name);
/* The name of the collection that the class is, or is nested in; or NULL. A plain collection
 * promises nothing to threads that change it together, and keeps no lazy caches but views. */
const char *jdk_plain_collection(const char *class_name);
/* Whether the class's == of two strings or boxes may as well compare their contents. */
bool jdk_may_compare_contents(const char *class_name);
/* BigInteger, BigDecimal, and the JDK's inner classes of that kind. */
bool jdk_is_big_number(const char *class_name);

#endif
