/* The disk cache, in a folder of each test's own. */
#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "runtime/opencl/pocl.h"
#include "runtime/opencl/program.h"
#include "support/os/folder.h"
#include "support/os/place.h"
#include "tests/runtime/fixture.h"

static const struct cache_key key = {1, 2};
static const unsigned char contents[] = "machine code";
static char root[] = "/tmp/bc2cl-cache-XXXXXX";
static const char *folder;

static void set_up(void)
{
    ck_assert_ptr_nonnull(mkdtemp(root));
    setenv("XDG_CACHE_HOME", text_format(test_arena(), "%s/not made/yet", root), 1);
    folder = text_format(test_arena(), "%s/not made/yet/bc2cl", root);
}

static int remove_file(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status, (void)kind, (void)place;
    return remove(path);
}

static void tear_down(void)
{
    ck_assert_int_eq(nftw(root, remove_file, 16, FTW_DEPTH | FTW_PHYS), 0);
}

static const char *path_of(struct cache_key of)
{
    return text_format(test_arena(), "%s/program-%016lx%016lx", folder, of.high, of.low);
}

static size_t count_files(void)
{
    glob_t files = {0};
    glob(text_format(test_arena(), "%s/*", folder), 0, NULL, &files);
    size_t count = files.gl_pathc;
    globfree(&files);
    return count;
}

static bool loads(struct cache_key of)
{
    size_t size = 0;
    unsigned char *bytes = cache_load(of, &size);
    bool found = bytes != NULL;
    ck_assert(!found || (size == sizeof contents && memcmp(bytes, contents, size) == 0));
    free(bytes);
    return found;
}

static void store(struct cache_key under)
{
    cache_store(under, contents, sizeof contents);
}

static void write_file(const char *path, const char *bytes, size_t size)
{
    int file = open(path, O_WRONLY | O_CREAT | O_TRUNC, S_IRUSR | S_IWUSR);
    ck_assert_int_eq(write(file, bytes, size), size);
    close(file);
}

START_TEST(an_entry_comes_back_and_is_private)
{
    ck_assert(!loads(key));
    store(key);
    ck_assert(loads(key));
    ck_assert_uint_eq(count_files(), 1);
    struct stat status;
    ck_assert_int_eq(stat(folder, &status), 0);
    ck_assert_int_eq(status.st_mode & 0777, 0700);
    ck_assert_int_eq(stat(path_of(key), &status), 0);
    ck_assert_int_eq(status.st_mode & 0777, 0600);
}
END_TEST

START_TEST(a_relative_cache_home_gives_way_to_home)
{
    setenv("XDG_CACHE_HOME", "relative", 1);
    setenv("HOME", root, 1);
    folder = text_format(test_arena(), "%s/.cache/bc2cl", root);
    store(key);
    ck_assert_uint_eq(count_files(), 1);
}
END_TEST

START_TEST(damage_of_any_byte_is_noticed)
{
    store(key);
    size_t size = 0;
    char *bytes = test_read_file(path_of(key), &size);
    for (size_t i = 0; i < size; i++) {
        write_file(path_of(key), bytes, i);
        ck_assert(!loads(key));
        bytes[i] ^= 1;
        write_file(path_of(key), bytes, size);
        ck_assert(!loads(key));
        bytes[i] ^= 1;
    }
    store(key);
    ck_assert(loads(key));
}
END_TEST

START_TEST(foreign_files_are_not_entries)
{
    const struct cache_key other = {3, 4};
    store(key);
    ck_assert_int_eq(rename(path_of(key), path_of(other)), 0);
    ck_assert(!loads(other));
    ck_assert_int_eq(mkfifo(path_of(key), S_IRWXU), 0);
    ck_assert(!loads(key));
}
END_TEST

START_TEST(a_folder_that_others_can_write_is_not_used)
{
    store(key);
    ck_assert(cache_is_usable());
    ck_assert_int_eq(chmod(folder, 0777), 0);
    ck_assert(!cache_is_usable());
    ck_assert(!loads(key));
    store((struct cache_key){3, 4});
    ck_assert_uint_eq(count_files(), 1);
}
END_TEST

/* Root may write anywhere, so it first becomes somebody else. */
static void become_ordinary(void)
{
    enum { NOBODY = 65534 };
    if (geteuid() == 0) {
        ck_assert_int_eq(chown(root, NOBODY, NOBODY), 0);
        ck_assert_int_eq(setuid(NOBODY), 0);
    }
}

START_TEST(a_folder_that_is_read_only_still_serves)
{
    become_ordinary();
    store(key);
    ck_assert_ptr_null(place_check(folder, 1));
    ck_assert_int_eq(chmod(folder, 0500), 0);
    ck_assert_str_eq(place_check(folder, 1), strerror(EACCES));
    store((struct cache_key){3, 4});
    ck_assert(loads(key));
    ck_assert_uint_eq(count_files(), 1);
    ck_assert_int_eq(chmod(folder, 0700), 0);
}
END_TEST

START_TEST(a_write_that_runs_out_of_room_leaves_the_old_entry_and_no_litter)
{
    static const unsigned char larger[1 << 17];
    store(key);
    ck_assert_int_eq(setrlimit(RLIMIT_FSIZE, &(struct rlimit){1 << 16, 1 << 16}), 0);
    cache_store(key, larger, sizeof larger);
    ck_assert(loads(key));
    ck_assert_uint_eq(count_files(), 1);
}
END_TEST

START_TEST(a_temporary_folder_that_another_could_have_planted_is_not_used)
{
    char path[FOLDER_PATH_SIZE];
    ck_assert(folder_find_temporary(root, "name", path));
    ck_assert_int_eq(chmod(path, 0777), 0);
    ck_assert(!folder_find_temporary(root, "name", path));
    ck_assert_int_eq(rmdir(path), 0);
    ck_assert_int_eq(symlink(root, path), 0);
    ck_assert(!folder_find_temporary(root, "name", path));
}
END_TEST

/* Keeps replacing one entry with one of another length. Returns NULL if it never saw a torn or a
 * missing one. */
static void *compete(void *unused)
{
    enum { ROUNDS = 200, STEP = 251 };
    unsigned char bytes[ROUNDS * STEP];
    bool whole = true;
    for (size_t round = 1; round <= ROUNDS; round++) {
        memset(bytes, (int)round, round * STEP);
        cache_store(key, bytes, round * STEP);
        size_t size = 0;
        unsigned char *found = cache_load(key, &size);
        whole &= found && size == (size_t)found[0] * STEP && found[size - 1] == found[0];
        free(found);
    }
    return whole ? unused : (void *)&key;
}

START_TEST(processes_and_threads_may_share_an_entry)
{
    enum { RIVALS = 3 };
    for (int i = 0; i < RIVALS; i++) {
        if (fork() == 0) {
            _exit(compete(NULL) != NULL);
        }
    }
    pthread_t threads[RIVALS];
    for (int i = 0; i < RIVALS; i++) {
        ck_assert_int_eq(pthread_create(&threads[i], NULL, compete, NULL), 0);
    }
    for (int i = 0; i < RIVALS; i++) {
        void *failure = NULL;
        int status = -1;
        pthread_join(threads[i], &failure);
        wait(&status);
        ck_assert(!failure && status == 0);
    }
    ck_assert_uint_eq(count_files(), 1);
}
END_TEST

static void add_old_file(const char *path, off_t size, time_t used)
{
    write_file(path, "", 0);
    ck_assert_int_eq(truncate(path, size), 0);
    const struct timespec times[] = {{used, 0}, {used, 0}};
    ck_assert_int_eq(utimensat(AT_FDCWD, path, times, 0), 0);
}

START_TEST(the_longest_unused_entries_make_room)
{
    store(key);
    const char *notes = text_format(test_arena(), "%s/notes", folder);
    add_old_file(notes, 1, 1);
    for (uint64_t i = 0; i < 3; i++) {
        add_old_file(path_of((struct cache_key){0, i}), CACHE_MOST_BYTES / 3, (time_t)(10 + i));
    }
    store(key);
    ck_assert_int_ne(access(path_of((struct cache_key){0, 0}), F_OK), 0);
    ck_assert_uint_eq(count_files(), 4);

    for (uint64_t i = 0; i < CACHE_MOST_ENTRIES; i++) {
        add_old_file(path_of((struct cache_key){9, i}), 1, 100);
    }
    store(key);
    ck_assert_uint_eq(count_files(), CACHE_MOST_ENTRIES + 1);
    ck_assert(loads(key));
    ck_assert_int_eq(access(notes, F_OK), 0);
}
END_TEST

/* Builds the source, and checks that the result has the kernel. */
static struct cache_key build(const char *source, const char *kernel_name)
{
    struct bc2cl_program *program = NULL;
    struct bc2cl_kernel *kernel = NULL;
    assert_ok(bc2cl_program_build(test_device(), source, NULL, &program));
    assert_ok(bc2cl_kernel_create(program, kernel_name, &kernel));
    struct cache_key built = program->key;
    bc2cl_kernel_destroy(kernel);
    bc2cl_program_destroy(program);
    return built;
}

START_TEST(programs_come_from_the_disk_if_the_driver_takes_them)
{
    const char *first = "kernel void first(global int *out) { *out = 1; }";
    struct cache_key first_key = build(first, "first");
    struct cache_key second_key =
        build("kernel void second(global int *out) { *out = 2; }", "second");

    /* Only a build that read the disk can turn one source into the other's kernel. */
    size_t size = 0;
    unsigned char *second = cache_load(second_key, &size);
    ck_assert_ptr_nonnull(second);
    cache_store(first_key, second, size);
    free(second);
    build(first, "second");

    static const unsigned char alien[] = "\0a binary of some other driver";
    cache_store(first_key, alien, sizeof alien);
    build(first, "first");
}
END_TEST

START_TEST(pocl_keeps_large_programs_itself)
{
    const char *source =
        text_format(test_arena(), "kernel void large(global int *out) { *out = 1;%9000s}", "");
    build(source, "large");
    bool is_pocl = pocl_is_platform(test_device()->platform);
    ck_assert_uint_eq(count_files(), is_pocl ? 0 : 1);
}
END_TEST

START_TEST(a_source_that_includes_a_file_is_built_afresh)
{
    const char *header = text_format(test_arena(), "%s/name.h", root);
    const char *source = text_format(
        test_arena(), "# include \"%s\"\nkernel void NAME(global int *out) { *out = 1; }", header);
    write_file(header, "#define NAME old\n", 17);
    build(source, "old");
    write_file(header, "#define NAME now\n", 17);
    build(source, "now");
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("cache");
    TCase *tests = test_case(suite, "cache");
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_test(tests, an_entry_comes_back_and_is_private);
    tcase_add_test(tests, a_relative_cache_home_gives_way_to_home);
    tcase_add_test(tests, damage_of_any_byte_is_noticed);
    tcase_add_test(tests, foreign_files_are_not_entries);
    tcase_add_test(tests, a_folder_that_others_can_write_is_not_used);
    tcase_add_test(tests, a_folder_that_is_read_only_still_serves);
    tcase_add_test(tests, a_write_that_runs_out_of_room_leaves_the_old_entry_and_no_litter);
    tcase_add_test(tests, a_temporary_folder_that_another_could_have_planted_is_not_used);
    tcase_add_test(tests, the_longest_unused_entries_make_room);
    tcase_add_test(tests, programs_come_from_the_disk_if_the_driver_takes_them);
    tcase_add_test(tests, pocl_keeps_large_programs_itself);
    tcase_add_test(tests, a_source_that_includes_a_file_is_built_afresh);

    TCase *threads = test_case(suite, "threads");
    tcase_add_checked_fixture(threads, set_up, tear_down);
    tcase_add_test(threads, processes_and_threads_may_share_an_entry);
    return suite;
}
