/* The arena, and the vectors, maps and text that live in it. */
#include "support/map.h"
#include "support/text.h"
#include "support/vec.h"
#include "tests/harness/harness.h"

/* ---- Arena ---- */

struct request {
    struct arena *arena;
    size_t count, item_size;
    bool returned;
};

static void allocate(void *context)
{
    struct request *request = context;
    arena_array(request->arena, request->count, request->item_size);
    request->returned = true;
}

START_TEST(memory_is_zeroed_aligned_and_never_shared)
{
    enum { BLOCKS = 300 };
    unsigned char *blocks[BLOCKS];
    for (size_t i = 0; i < BLOCKS; i++) {
        blocks[i] = arena_array(test_arena(), i * i + 1, 1);
        ck_assert_uint_eq((uintptr_t)blocks[i] % _Alignof(double), 0);
        ck_assert(blocks[i][0] == 0 && memcmp(blocks[i], blocks[i] + 1, i * i) == 0);
        memset(blocks[i], (int)(i % 255 + 1), i * i + 1);
    }
    for (size_t i = 0; i < BLOCKS; i++)
        ck_assert(blocks[i][0] == i % 255 + 1 && memcmp(blocks[i], blocks[i] + 1, i * i) == 0);
}
END_TEST

START_TEST(an_empty_array_has_an_address)
{
    ck_assert_ptr_nonnull(arena_array(test_arena(), 0, 4));
    ck_assert_ptr_nonnull(arena_copy(test_arena(), NULL, 0));
}
END_TEST

START_TEST(the_limit_ends_the_work_and_the_arena_stays_usable)
{
    struct arena arena = {.limit = 1 << 20};
    struct request large = {&arena, 2 << 20, 1, false};
    ck_assert(!arena_run(&arena, allocate, &large));
    ck_assert(!large.returned);
    struct request small = {&arena, 100, 1, false};
    ck_assert(arena_run(&arena, allocate, &small));
    ck_assert(small.returned);
    arena_release(&arena);
    ck_assert_uint_eq(arena.size, 0);
    ck_assert(!arena_run(&arena, allocate, &large));
}
END_TEST

START_TEST(an_arena_within_another_shares_its_limit_until_released)
{
    struct arena arena = {.limit = 1 << 20};
    struct arena part = arena_within(&arena);
    struct request in_part = {&part, 600 << 10, 1, false};
    struct request in_whole = {&arena, 600 << 10, 1, false};
    ck_assert(arena_run(&arena, allocate, &in_part));
    ck_assert(!arena_run(&arena, allocate, &in_whole));
    ck_assert_int_eq(arena.shortage, ARENA_OVER_LIMIT);
    arena_release(&part);
    ck_assert(arena_run(&arena, allocate, &in_whole));
    ck_assert(!arena_run(&arena, allocate, &in_part));
    arena_release(&arena);
}
END_TEST

static void allocate_for_ever(void *arena)
{
    for (;;)
        arena_array(arena, 1, 1);
}

static int64_t after_the_deadline(void)
{
    return 2;
}

START_TEST(the_deadline_ends_the_work)
{
    struct arena arena = {.limit = 1 << 20, .deadline = 1, .clock = after_the_deadline};
    ck_assert(!arena_run(&arena, allocate_for_ever, &arena));
    ck_assert_int_eq(arena.shortage, ARENA_OUT_OF_TIME);
    arena_release(&arena);
}
END_TEST

START_TEST(a_size_that_overflows_is_refused)
{
    struct arena arena = {0};
    struct request wraps = {&arena, SIZE_MAX / 2 + 2, 2, false};
    struct request rounds_to_zero = {&arena, SIZE_MAX, 1, false};
    ck_assert(!arena_run(&arena, allocate, &wraps));
    ck_assert(!arena_run(&arena, allocate, &rounds_to_zero));
}
END_TEST

static void fail_inside_then_outside(void *context)
{
    struct request *outer = context;
    struct request inner = {outer->arena, SIZE_MAX, 1, false};
    outer->returned = !arena_run(outer->arena, allocate, &inner);
    allocate(&inner);
    ck_abort_msg("the allocation returned");
}

START_TEST(the_innermost_run_takes_the_failure)
{
    struct arena arena = {0};
    struct request outer = {.arena = &arena};
    ck_assert(!arena_run(&arena, fail_inside_then_outside, &outer));
    ck_assert(outer.returned);
}
END_TEST

START_TEST(a_string_is_cut_and_terminated)
{
    ck_assert_str_eq(arena_string(test_arena(), "12345678tail", 8), "12345678");
    ck_assert_str_eq(arena_string(test_arena(), NULL, 0), "");
}
END_TEST

/* ---- Vectors ---- */

START_TEST(a_vector_keeps_its_items_as_it_grows)
{
    VEC(uint64_t) squares = {0};
    for (uint64_t i = 0; i < 1000; i++)
        VEC_PUSH(test_arena(), squares, i * i);
    ck_assert_uint_eq(VEC_LAST(squares), 998001);
    for (uint64_t i = 1000; i-- > 0;) {
        uint64_t popped = VEC_POP(squares);
        ck_assert_uint_eq(popped, i * i);
    }
    ck_assert_uint_eq(squares.count, 0);
}
END_TEST

START_TEST(a_loop_sees_what_is_pushed_meanwhile_and_can_break)
{
    VEC(int) queue = {0};
    VEC_PUSH(test_arena(), queue, 1);
    int sum = 0;
    VEC_EACH (item, queue) {
        if (item > 100)
            break;
        sum += item;
        VEC_PUSH(test_arena(), queue, item + 1);
    }
    ck_assert_int_eq(sum, 5050);
}
END_TEST

/* ---- Maps ---- */

START_TEST(a_slot_stays_where_it_is_as_the_map_grows)
{
    enum { KEYS = 5000 };
    static int values[KEYS];
    struct map map = {0};
    uint32_t key = 0;
    ck_assert_ptr_null(map_get(&map, &key, sizeof key));
    void **first = map_slot(test_arena(), &map, &key, sizeof key);
    for (key = 0; key < KEYS; key++)
        *map_slot(test_arena(), &map, &key, sizeof key) = &values[key];
    ck_assert_ptr_null(map_get(&map, &key, sizeof key));
    for (key = 0; key < KEYS; key++)
        ck_assert_ptr_eq(map_get(&map, &key, sizeof key), &values[key]);
    key = 0;
    ck_assert_ptr_eq(map_slot(test_arena(), &map, &key, sizeof key), first);
    ck_assert_uint_eq(map.count, KEYS);
}
END_TEST

START_TEST(keys_are_copied_and_differ_by_length)
{
    struct map map = {0};
    char key[] = "ab";
    for (size_t length = 0; length <= sizeof key; length++)
        *map_slot(test_arena(), &map, key, length) = key + length;
    key[0] = 'x';
    for (size_t length = 0; length <= sizeof key; length++)
        ck_assert_ptr_eq(map_get(&map, "ab", length), key + length);
}
END_TEST

START_TEST(a_key_is_new_only_once)
{
    struct map set = {0};
    ck_assert(map_add(test_arena(), &set, "a", 1));
    ck_assert(map_add(test_arena(), &set, "b", 1));
    ck_assert(!map_add(test_arena(), &set, "a", 1));
    ck_assert_ptr_nonnull(map_get(&set, "b", 1));
}
END_TEST

/* ---- Text ---- */

START_TEST(text_is_terminated_at_every_length)
{
    struct text text = {.arena = test_arena()};
    ck_assert_str_eq(text_string(&text), "");
    for (size_t length = 1; length < 600; length++) {
        if (length % 2)
            text_printf(&text, "%zu", length % 10);
        else
            text_append_bytes(&text, "-ignored", 1);
        ck_assert_uint_eq(strlen(text_string(&text)), length);
    }
    ck_assert(text_starts_with(text_string(&text), "1-3-5-7-9-1-"));
}
END_TEST

START_TEST(formatting_has_no_size_limit)
{
    const char *wide = text_format(test_arena(), "%100000d|%s", 7, "end");
    ck_assert_uint_eq(strlen(wide), 100004);
    ck_assert(text_ends_with(wide, " 7|end"));
    ck_assert_str_eq(text_format(test_arena(), "%s", ""), "");
}
END_TEST

START_TEST(prefixes_and_suffixes)
{
    ck_assert(text_starts_with("kernel", "") && text_ends_with("kernel", ""));
    ck_assert(text_starts_with("kernel", "kernel") && text_ends_with("kernel", "kernel"));
    ck_assert(!text_starts_with("ker", "kernel") && !text_ends_with("nel", "kernel"));
    ck_assert(!text_starts_with("kernel", "nel") && !text_ends_with("kernel", "ker"));
    ck_assert(text_equal("a", "a") && !text_equal("a", "ab"));
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("support");
    TCase *tests = test_case(suite, "arena");
    tcase_add_test(tests, memory_is_zeroed_aligned_and_never_shared);
    tcase_add_test(tests, an_empty_array_has_an_address);
    tcase_add_test(tests, the_limit_ends_the_work_and_the_arena_stays_usable);
    tcase_add_test(tests, an_arena_within_another_shares_its_limit_until_released);
    tcase_add_test(tests, the_deadline_ends_the_work);
    tcase_add_test(tests, a_size_that_overflows_is_refused);
    tcase_add_test(tests, the_innermost_run_takes_the_failure);
    tcase_add_test(tests, a_string_is_cut_and_terminated);
    tests = test_case(suite, "vec");
    tcase_add_test(tests, a_vector_keeps_its_items_as_it_grows);
    tcase_add_test(tests, a_loop_sees_what_is_pushed_meanwhile_and_can_break);
    tests = test_case(suite, "map");
    tcase_add_test(tests, a_slot_stays_where_it_is_as_the_map_grows);
    tcase_add_test(tests, keys_are_copied_and_differ_by_length);
    tcase_add_test(tests, a_key_is_new_only_once);
    tests = test_case(suite, "text");
    tcase_add_test(tests, text_is_terminated_at_every_length);
    tcase_add_test(tests, formatting_has_no_size_limit);
    tcase_add_test(tests, prefixes_and_suffixes);
    return suite;
}
