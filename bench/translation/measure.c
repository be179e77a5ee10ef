/* Translates one kernel again and again in one process, and prints the least processor time in
 * milliseconds, the peak memory in kilobytes and the size of the output in bytes.
 *
 *   measure CLASS_FILE
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <time.h>

#include "bc2cl/translate.h"

enum { MAX_CLASS_SIZE = 4 << 20, LEAST_ROUNDS = 3, BUDGET_MILLISECONDS = 300 };

static double milliseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

/* Gives the size of the output. */
static size_t translate(const struct bc2cl_class *kernel)
{
    struct bc2cl_translation *translation = NULL;
    struct bc2cl_error *error = bc2cl_translate(kernel, NULL, &translation);
    if (error) {
        fprintf(stderr, "%s\n", error->message);
        exit(EXIT_FAILURE);
    }
    size_t size = strlen(bc2cl_translation_source(translation));
    bc2cl_translation_destroy(translation);
    return size;
}

int main(int argument_count, char **arguments)
{
    static char bytes[MAX_CLASS_SIZE];
    FILE *file = argument_count == 2 ? fopen(arguments[1], "rb") : NULL;
    if (!file) {
        fputs("usage: measure CLASS_FILE\n", stderr);
        return EXIT_FAILURE;
    }
    struct bc2cl_class kernel = {bytes, fread(bytes, 1, sizeof bytes, file), arguments[1]};
    fclose(file);

    double least = 0;
    double total = 0;
    size_t output_size = 0;
    for (int round = 0; round < LEAST_ROUNDS || total < BUDGET_MILLISECONDS; round++) {
        double start = milliseconds();
        output_size = translate(&kernel);
        double time = milliseconds() - start;
        least = round == 0 || time < least ? time : least;
        total += time;
    }
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    printf("%.3f %ld %zu\n", least, usage.ru_maxrss, output_size);
    return EXIT_SUCCESS;
}
