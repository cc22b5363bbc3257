#include "inspection/target.h"

#include "inspection/error.h"
#include "metrics/criteria.h"

gboolean target_parse(const char *text, TestTarget *target, GError **error)
{
    static const char *const others[] = {MEASURE_LINE, MEASURE_BRANCH, MEASURE_MUTANTS};
    g_auto(GStrv) parts =
        g_regex_split_simple("^([a-z][a-z/_ -]*?)(?: coverage)? *(?:>=|≥|[:=])? *([0-9]{1,3}) *%?$",
                             text, G_REGEX_CASELESS | G_REGEX_RAW, 0);
    const gboolean shaped = g_strv_length(parts) == 4;
    g_autoptr(GString) name = g_string_ascii_down(g_string_new(shaped ? parts[1] : ""));
    g_autoptr(GString) known = g_string_new(NULL);

    g_string_replace(name, "mc/dc", "mcdc", 1);
    g_strdelimit(name->str, "/_ ", '-');
    *target = (TestTarget){NULL, shaped ? (int)g_ascii_strtoll(parts[2], NULL, 10) : 0};
    for (gsize i = 0; i < G_N_ELEMENTS(others) + N_CRITERIA; i++) {
        const char *measure =
            i < G_N_ELEMENTS(others) ? others[i] : criterion_names[i - G_N_ELEMENTS(others)];

        if (g_str_equal(name->str, measure))
            target->measure = measure;
        g_string_append_printf(known, "%s%s", i ? ", " : "", measure);
    }
    return (target->measure && target->percent >= 1 && target->percent <= 100) ||
           refuse(
               error, FAGAN_ERROR_INVALID,
               "“%s” is not a measure and a whole percentage from 1 to 100, such as “line 80%%”. "
               "The measures are %s.",
               text, known->str);
}
