/* Properties of the treemap's layout, on seeded trees. */
#include "priorities/tiles.h"

#include <string.h>

enum { MOST_FILES = 40, MOST_FUNCTIONS = 6, TREES = 200 };

static const double TOLERANCE = 1e-6;

static double overlap(Area one, Area other)
{
    const double width = MIN(one.x + one.width, other.x + other.width) - MAX(one.x, other.x);
    const double height = MIN(one.y + one.height, other.y + other.height) - MAX(one.y, other.y);

    return MAX(width, 0) * MAX(height, 0);
}

/* Returns how many functions the tile holds. `name` is what its tiles' names spell so far. */
static guint check_tile(const Tile *tile, const char *name, double area_a_line)
{
    g_autoptr(GArray) parts = tile_divide(tile, tile->area);
    guint functions = 0;

    for (guint i = 0; i < parts->len; i++) {
        const Tile *part = &g_array_index(parts, Tile, i);
        g_autofree char *own = tile_name(part, tile);
        g_autofree char *path = g_strconcat(name, own, NULL);

        g_assert_cmpfloat_with_epsilon(overlap(part->area, tile->area), part->lines * area_a_line,
                                       TOLERANCE);
        for (guint k = 0; k < i; k++)
            g_assert_cmpfloat(overlap(part->area, g_array_index(parts, Tile, k).area), <,
                              TOLERANCE);
        if (part->is_function)
            g_assert_cmpstr(name, ==, part->rows[0]->in->file.path);
        functions += part->is_function ? 1 : check_tile(part, path, area_a_line);
    }
    return functions;
}

static int by_text(gconstpointer one, gconstpointer other)
{
    return strcmp(*(char *const *)one, *(char *const *)other);
}

static GPtrArray *random_paths(GRand *random)
{
    static const char *const folders[] = {"a/", "a.c.d/", "a-b/", "ab/", "b/"};
    static const char *const files[] = {"a.c", "a.cc", "b.c"};
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);

    for (int left = g_rand_int_range(random, 1, MOST_FILES); left > 0; left--) {
        g_autoptr(GString) path = g_string_new(NULL);
        for (int depth = g_rand_int_range(random, 0, 4); depth > 0; depth--)
            g_string_append(path, folders[g_rand_int_range(random, 0, G_N_ELEMENTS(folders))]);
        g_string_append(path, files[g_rand_int_range(random, 0, G_N_ELEMENTS(files))]);
        if (!g_ptr_array_find_with_equal_func(paths, path->str, g_str_equal, NULL))
            g_ptr_array_add(paths, g_strdup(path->str));
    }
    g_ptr_array_sort(paths, by_text);
    return paths;
}

static void test_each_function_has_its_share_under_its_path(void)
{
    for (guint seed = 0; seed < TREES; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_autoptr(GPtrArray) paths = random_paths(random);
        SurveyFile files[MOST_FILES] = {0};
        Function functions[MOST_FILES * MOST_FUNCTIONS] = {0};
        SurveyRow rows[MOST_FILES * MOST_FUNCTIONS] = {0};
        const SurveyRow *listed[MOST_FILES * MOST_FUNCTIONS];
        Tile top = {.rows = listed, .area = {0, 0, g_rand_int_range(random, 1, 900), 500}};

        for (guint i = 0; i < paths->len; i++) {
            files[i].file.path = paths->pdata[i];
            for (int left = g_rand_int_range(random, 1, MOST_FUNCTIONS); left > 0;
                 left--, top.count++) {
                functions[top.count] =
                    (Function){.name = (char *)"f", .code_lines = g_rand_int_range(random, 1, 500)};
                rows[top.count] = (SurveyRow){.in = &files[i], .function = &functions[top.count]};
                listed[top.count] = &rows[top.count];
                top.lines += functions[top.count].code_lines;
            }
        }
        g_assert_cmpuint(check_tile(&top, "", top.area.width * top.area.height / top.lines), ==,
                         top.count);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/tiles/shares", test_each_function_has_its_share_under_its_path);
    return g_test_run();
}
