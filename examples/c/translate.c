/* Prints the OpenCL C of a kernel that is all in one class file, which it reads from standard
 * input.
 *
 *     cc translate.c $(pkg-config --cflags --libs bc2cl) -o translate && ./translate <Twice.class
 */
#include <bc2cl/bc2cl.h>
#include <stdio.h>
#include <stdlib.h>

int main(void)
{
    static char bytes[1 << 20];
    size_t size = fread(bytes, 1, sizeof bytes, stdin);

    struct bc2cl_class kernel = {bytes, size, "standard input"};
    struct bc2cl_translation *translation = NULL;
    struct bc2cl_error *error = bc2cl_translate(&kernel, NULL, &translation);
    if (error) {
        fprintf(stderr, "%s\n", error->message);
        bc2cl_error_destroy(error);
        return EXIT_FAILURE;
    }
    puts(bc2cl_translation_source(translation));
    bc2cl_translation_destroy(translation);
    return EXIT_SUCCESS;
}
