/* Stands in for libFuzzer with any compiler: runs a target on its seeds, and then on a fixed
 * sequence of mutations of them.
 *
 *     fuzz-TARGET RUNS FOLDER...
 *
 * When a run aborts, its input is left in the file that FAGAN_FUZZ_KEEP names, if that is set. */
#include "target.h"

#include <string.h>

enum { MAX_BYTES = 16384 };

typedef struct {
    GPtrArray *seeds; /* GBytes */
    guint64 runs;
} Campaign;

typedef struct {
    GRand *random;
    GString *input;
    const char *donor; /* another seed */
    gsize donor_length;
} Mutation;

typedef struct {
    gsize at;
    gsize length;
} Span;

static gsize below(const Mutation *mutation, gsize limit)
{
    return limit ? g_rand_int(mutation->random) % limit : 0;
}

/* The run of bytes that are not `stops` around a random position. */
static Span pick_span(const Mutation *mutation, const char *text, gsize length, const char *stops)
{
    gsize first = below(mutation, length);
    gsize end = first;

    while (first > 0 && !strchr(stops, text[first - 1]))
        first--;
    while (end < length && !strchr(stops, text[end]))
        end++;
    return (Span){first, end - first};
}

static Span pick_own(const Mutation *mutation, const char *stops)
{
    return pick_span(mutation, mutation->input->str, mutation->input->len, stops);
}

static void replace(Mutation *mutation, Span span, const char *text, gsize length)
{
    g_string_erase(mutation->input, (gssize)span.at, (gssize)span.length);
    g_string_insert_len(mutation->input, (gssize)span.at, text, (gssize)length);
}

#define WORD_STOPS " \r\n\"{}()[],:;<>"

static void change_byte(Mutation *mutation)
{
    const char byte = (char)below(mutation, 256);

    replace(mutation, (Span){below(mutation, mutation->input->len), mutation->input->len > 0},
            &byte, 1);
}

static void erase_bytes(Mutation *mutation)
{
    const gsize at = below(mutation, mutation->input->len);

    replace(mutation, (Span){at, below(mutation, MIN(mutation->input->len - at, 16) + 1)}, "", 0);
}

static void cut_short(Mutation *mutation)
{
    g_string_truncate(mutation->input, below(mutation, mutation->input->len));
}

static void borrow_bytes(Mutation *mutation)
{
    const gsize from = below(mutation, mutation->donor_length);

    replace(mutation, (Span){below(mutation, mutation->input->len + 1), 0}, mutation->donor + from,
            below(mutation, MIN(mutation->donor_length - from, 32) + 1));
}

static void borrow_word(Mutation *mutation)
{
    const Span word = pick_span(mutation, mutation->donor, mutation->donor_length, WORD_STOPS);

    replace(mutation, pick_own(mutation, WORD_STOPS), mutation->donor + word.at, word.length);
}

static void borrow_line(Mutation *mutation)
{
    const Span line = pick_span(mutation, mutation->donor, mutation->donor_length, "\n");
    const Span start = {pick_own(mutation, "\n").at, 0};

    replace(mutation, start, "\n", 1);
    replace(mutation, start, mutation->donor + line.at, line.length);
}

static void erase_line(Mutation *mutation)
{
    replace(mutation, pick_own(mutation, "\n"), "", 0);
}

static void use_awkward_word(Mutation *mutation)
{
    static const char *const words[] = {
        "0", "-1", "2147483647", "4294967297", "null",         "[]",          "{}",
        "",  "\r", "\\\n",       "\xE9",       "\xEF\xBB\xBF", "\xE2\x80\xA9"};
    const char *word = words[below(mutation, G_N_ELEMENTS(words))];

    replace(mutation, pick_own(mutation, WORD_STOPS), word, strlen(word));
}

static void (*const mutators[])(Mutation *) = {change_byte,  erase_bytes,     cut_short,
                                               borrow_bytes, borrow_word,     borrow_line,
                                               erase_line,   use_awkward_word};

static void run(const char *data, gsize length)
{
    /* A copy with no terminator, so that the sanitizers see a read past its end. */
    g_autofree uint8_t *exact = g_malloc(MAX(length, 1));
    const char *keep = g_getenv("FAGAN_FUZZ_KEEP");

    if (length > 0)
        memcpy(exact, data, length);
    if (keep)
        g_assert_true(g_file_set_contents_full(keep, data, (gssize)length, G_FILE_SET_CONTENTS_NONE,
                                               0600, NULL));
    g_assert_cmpint(LLVMFuzzerTestOneInput(exact, length), ==, 0);
}

static void test_seeds(gconstpointer data)
{
    const Campaign *campaign = data;

    run("", 0);
    for (guint i = 0; i < campaign->seeds->len; i++) {
        GBytes *seed = campaign->seeds->pdata[i];
        run(g_bytes_get_data(seed, NULL), g_bytes_get_size(seed));
    }
}

static void test_mutations(gconstpointer data)
{
    const GPtrArray *seeds = ((const Campaign *)data)->seeds;
    g_autoptr(GRand) random = g_rand_new_with_seed(1);

    for (guint64 i = 0; i < ((const Campaign *)data)->runs; i++) {
        GBytes *seed = seeds->pdata[i % seeds->len];
        g_autoptr(GString) input =
            g_string_new_len(g_bytes_get_data(seed, NULL), (gssize)g_bytes_get_size(seed));
        Mutation mutation = {.random = random, .input = input};

        for (gsize left = 1 + below(&mutation, 5); left > 0; left--) {
            mutation.donor = g_bytes_get_data(seeds->pdata[below(&mutation, seeds->len)],
                                              &mutation.donor_length);
            mutators[below(&mutation, G_N_ELEMENTS(mutators))](&mutation);
        }
        run(input->str, MIN(input->len, MAX_BYTES));
    }
}

static void read_seeds(GPtrArray *seeds, const char *folder)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GDir) files = g_dir_open(folder, 0, &error);

    g_assert_no_error(error);
    for (const char *name; (name = g_dir_read_name(files));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        char *text = NULL;
        gsize length = 0;

        g_file_get_contents(path, &text, &length, &error);
        g_assert_no_error(error);
        g_ptr_array_add(seeds, g_bytes_new_take(text, length));
    }
}

static int compare_seeds(gconstpointer one, gconstpointer other)
{
    return g_bytes_compare(*(GBytes *const *)one, *(GBytes *const *)other);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_autoptr(GPtrArray) seeds = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
    Campaign campaign = {.seeds = seeds};

    for (int i = 2; i < argc; i++)
        read_seeds(seeds, argv[i]);
    if (seeds->len == 0 ||
        !g_ascii_string_to_unsigned(argv[1], 10, 0, G_MAXUINT64, &campaign.runs, NULL)) {
        g_printerr("Usage: %s RUNS FOLDER...\n", argv[0]);
        return 2;
    }
    g_ptr_array_sort(seeds, compare_seeds); /* a folder's own order differs between machines */
    g_test_add_data_func("/fuzz/seeds", &campaign, test_seeds);
    g_test_add_data_func("/fuzz/mutations", &campaign, test_mutations);
    return g_test_run();
}
