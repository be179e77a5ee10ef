/* The rest of any_glibc.h. From 2.38 on, glibc's headers turn strtol into a new function that also
 * reads "0b". This stands in for it, inside the JNI library. */
long original_strtol(const char *text, char **end, int base) __asm__("strtol");
long renamed_strtol(const char *text, char **end, int base) __asm__("__isoc23_strtol");

long renamed_strtol(const char *text, char **end, int base)
{
    return original_strtol(text, end, base);
}
