#include <stdio.h>
#include <stdlib.h>

#include "datasets/generate.h"
#include "exercise.h"

// Where the tuned rung changes its method or its tile.
enum { SMALL_FROM = 8000, MEDIUM_FROM = 550000 };

// A program whose rungs are the ways for long inputs, at any length past a window's.
static const char LONG_WAYS[] = "../mp/tests/programs/long_sorts";
enum { WINDOW = 14336 };

static const char *const PATTERNS[] = {"random", "equal",  "sorted", "reversed",
                                       "narrow", "skewed", "extreme"};
enum { PATTERN_COUNT = sizeof PATTERNS / sizeof *PATTERNS };

static const char *in_every_pattern(int length) {
    const char *list = text("%d:%s", length, PATTERNS[0]);
    for (int i = 1; i < PATTERN_COUNT; i++)
        list = text("%s,%d:%s", list, length, PATTERNS[i]);
    return list;
}

Test(mp8, negative_and_extreme_keys) {
    expect_answer("mp8", "", "5 -1 2147483647 0 -2147483648 -1 256 -256",
                  "-2147483648 -256 -1 -1 0 5 256 2147483647");
}

Test(mp8, reference_sets) {
    expect_reference_sets("mp8");
}

// A split's block takes 256 keys, and a section of its scan 1,792.
Test(mp8, every_edge) {
    expect_right("mp8", "", SHORT_LENGTHS ",255..257,1791..1793");
}

Test(mp8, every_pattern) {
    expect_right("mp8", "", in_every_pattern(509));
    expect_right("mp8", "--kernel onesweep", in_every_pattern(10007));
}

// The small tile holds 2,048 keys. The key -1 looks just like the padding of a last tile.
Test(mp8, edges_of_the_small_tile) {
    expect_right("mp8", "--kernel onesweep",
                 text("%d..%d,8191..8193,8191..8193:extreme", SMALL_FROM - 1, SMALL_FROM));
}

static void expect_sorted(const char *program, const char *kernel, uint32_t *keys, size_t count) {
    const char *path = text("%s/keys.npy", scratch_folder());
    WbMessage why;
    cr_assert(wb_array_write(path, &(WbArray){WB_I32, count, 1, keys}, &why));
    Outcome outcome = run_exercise("", program, text("--kernel %s -i %s", kernel, path));
    expect_status(outcome, 0);
    expect_text(outcome.output, "Solution is correct");
}

// Random keys that differ only in the bits of `mask`.
static void fill_with_mask(uint32_t *keys, size_t count, uint32_t mask) {
    for (size_t i = 0; i < count; i++)
        keys[i] = ((uint32_t)random_bits(mask, i) & mask) | (0x87654321 & ~mask);
}

Test(mp8, any_passes_may_be_skipped) {
    static const uint32_t masks[] = {0x000000ff, 0xff000000, 0x00ff00ff,
                                     0xff00ff00, 0x00ffffff, 0x03030303};
    uint32_t keys[SMALL_FROM + 1];
    for (size_t i = 0; i < sizeof masks / sizeof *masks; i++) {
        fill_with_mask(keys, SMALL_FROM + 1, masks[i]);
        expect_sorted("mp8", "onesweep", keys, SMALL_FROM + 1);
    }
}

// The medium tile holds 12,288 keys.
Test(mp8, the_medium_tile) {
    int whole = (MEDIUM_FROM / 12288 + 1) * 12288;
    expect_right("mp8", "--kernel onesweep", text("%d,%d:skewed", whole, whole + 1));
}

// It holds 32,256 keys.
Test(mp8, the_large_tile) {
    expect_right(LONG_WAYS, "--kernel large_tile", "64512,64513:skewed");
}

// The longest input fills whole tiles, which the sweeps place in another way than a ragged one.
Test(mp8, the_short_cut) {
    expect_right(LONG_WAYS, "--kernel short_cut", in_every_pattern(WINDOW + 1));
    expect_right_in_any_order(LONG_WAYS, "short_cut", "70001,30011,15013:narrow");
}

// The masks give long runs, a high digit that needs no pass, and then full buckets in windows that
// take four and three digits.
Test(mp8, runs_and_buckets_of_every_kind) {
    static const uint32_t masks[] = {0x8007ffff, 0xff00ffff, 0xe0000003, 0x003f0001};
    static uint32_t keys[2 * WINDOW + 1];
    for (size_t i = 0; i < sizeof masks / sizeof *masks; i++) {
        fill_with_mask(keys, 2 * WINDOW + 1, masks[i]);
        expect_sorted(LONG_WAYS, "short_cut", keys, 2 * WINDOW + 1);
    }
}

// The survey reads the first four keys of every 512, so it sees nothing of this run.
Test(mp8, a_run_that_just_fits_a_window_and_one_that_does_not) {
    static uint32_t keys[2 * WINDOW];
    for (size_t length = WINDOW; length <= WINDOW + 1; length++) {
        fill_with_mask(keys, 2 * WINDOW, 0xff7fffff);
        for (size_t i = 0, left = length; left > 0; i++)
            if (i % 512 >= 4)
                keys[i] = 0x12800000 | (keys[i] & 0xffff), left--;
        expect_sorted(LONG_WAYS, "short_cut", keys, 2 * WINDOW);
    }
}

Test(mp8, blocks_in_any_order_and_repeated_calls) {
    expect_right_in_any_order("mp8", "onesweep", "40009,9001:equal,100,20011:narrow");
}

// Each case has its own length, pattern and seed, all drawn from `seed`.
static const char *random_cases(uint64_t seed, int count, size_t shortest, size_t longest) {
    char *list = nullptr;
    size_t size = 0;
    FILE *stream = open_memstream(&list, &size);
    for (int i = 0; i < count; i++) {
        uint64_t bits = random_bits(seed, (uint64_t)i);
        fprintf(stream, "%s%zu:%s:seed=%u", i ? "," : "",
                shortest + below(bits, longest - shortest + 1),
                PATTERNS[i % 2 ? (uint32_t)bits % PATTERN_COUNT : 0], (uint32_t)bits);
    }
    fclose(stream);
    const char *cases = text("%s", list);
    free(list);
    return cases;
}

Test(mp8, split_sorts_a_thousand_random_cases) {
    expect_right_with("WB_CHECK=0", "mp8", "--kernel split", random_cases(1, 980, 0, 300));
    expect_right_with("WB_CHECK=0", "mp8", "--kernel split", random_cases(2, 20, 300, 5000));
}

Test(mp8, onesweep_sorts_a_thousand_random_cases) {
    expect_right_with("WB_CHECK=0", "mp8", "--kernel onesweep", random_cases(3, 300, 0, 1000));
    expect_right_with("WB_CHECK=0", "mp8", "--kernel onesweep",
                      random_cases(4, 700, SMALL_FROM, SMALL_FROM + 5000));
}
