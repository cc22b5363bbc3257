#include "inspection/desk.h"
#include "inspection/stopwatch.h"

enum { LINES = 40, ROUNDS = 2000 };

static void test_marks_agree_with_a_flag_for_each_line(void)
{
    static const char *const paths[] = {"a.c", "b.c"};
    g_autoptr(GRand) random = g_rand_new_with_seed(4);
    g_autoptr(Desk) desk = desk_new();
    gboolean read[2][LINES + 1] = {0};

    for (int round = 0; round < ROUNDS; round++) {
        const int file = g_rand_int_range(random, 0, 2);
        const int first = g_rand_int_range(random, 1, LINES + 1);
        const int last = g_rand_int_range(random, first, MIN(first + 8, LINES) + 1);
        const gboolean now = g_rand_boolean(random);
        guint runs = 0;

        desk_mark(desk, (Place){paths[file], first, last}, now);
        for (int line = first; line <= last; line++)
            read[file][line] = now;
        for (int i = 0; i < 2 * LINES; i++) {
            const gboolean *flags = read[i / LINES];
            const int line = i % LINES + 1;
            g_assert_cmpint(places_cover(desk->read, (Place){paths[i / LINES], line, line}), ==,
                            flags[line]);
            runs += flags[line] && !flags[line - 1];
        }
        g_assert_cmpuint(desk->read->len, ==, runs);
    }
}

static void test_idle_time_is_not_counted(void)
{
    const gint64 minute = G_TIME_SPAN_MINUTE;
    Stopwatch watch = {0};

    g_assert_false(stopwatch_runs(&watch, minute));
    stopwatch_touch(&watch, minute);
    stopwatch_touch(&watch, 3 * minute);
    g_assert_true(stopwatch_runs(&watch, (3 + IDLE_MINUTES) * minute));
    g_assert_false(stopwatch_runs(&watch, (3 + IDLE_MINUTES) * minute + 1));
    stopwatch_touch(&watch, 60 * minute);
    stopwatch_stop(&watch, 61 * minute);
    stopwatch_touch(&watch, 62 * minute);
    stopwatch_stop(&watch, 90 * minute);
    g_assert_cmpint(stopwatch_take(&watch), ==, 180);
    g_assert_cmpint(stopwatch_take(&watch), ==, 0);
}

static void test_parts_of_a_second_add_up(void)
{
    Stopwatch watch = {0};
    int seconds = 0;

    for (gint64 now = 0; now <= 9 * G_TIME_SPAN_SECOND; now += 300 * G_TIME_SPAN_MILLISECOND) {
        stopwatch_touch(&watch, now);
        seconds += stopwatch_take(&watch);
    }
    g_assert_cmpint(seconds, ==, 9);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/desk/marks", test_marks_agree_with_a_flag_for_each_line);
    g_test_add_func("/desk/idle", test_idle_time_is_not_counted);
    g_test_add_func("/desk/fractions", test_parts_of_a_second_add_up);
    return g_test_run();
}
