/* The guide leaves nobody without a word, whatever the kind, the phase and the role. */
#include "inspection/guide.h"

static void check_roles(const Inspection *inspection)
{
    g_assert_null(guide_part(inspection, NULL));
    g_assert_null(guide_part(inspection, &(Participant){0}));
    for (guint roles = 1; roles < BIT(role_terms.count); roles++) {
        g_autofree char *part = guide_part(inspection, &(Participant){.roles = roles});

        g_assert_cmpint(part != NULL, ==, inspection->phase < PHASE_CLOSED);
        if (part && roles & BIT(ROLE_MODERATOR) && roles & BIT(ROLE_AUTHOR))
            g_assert_false(g_str_has_prefix(part, "Nothing"));
    }
}

static void test_every_phase_is_explained(void)
{
    g_autoptr(Inspection) inspection = inspection_new();
    const Entry overview = {0};

    inspection->entered[PHASE_OVERVIEW] = &overview;
    for (inspection->kind = 0; inspection->kind <= KIND_DESK_CHECK; inspection->kind++) {
        for (inspection->phase = 0; inspection->phase <= PHASE_CANCELLED; inspection->phase++) {
            if (!inspection_has_phase(inspection, inspection->phase))
                continue;
            g_assert_cmpstr(guide_phase(inspection), !=, "");
            check_roles(inspection);
        }
    }
}

static void test_each_kind_has_its_forecast(void)
{
    static const char *const expected[] = {
        [KIND_FORMAL] = "340 code lines: about 2 h 43 min of preparation each, and 2 meetings",
        [KIND_WALKTHROUGH] = "340 code lines: no preparation, and about 2 h 43 min in 2 meetings",
        [KIND_DESK_CHECK] = "340 code lines: about 2 h 43 min of reading, and no meeting",
    };
    const Policy policy = policy_default();

    for (Kind kind = 0; kind <= KIND_DESK_CHECK; kind++) {
        g_autofree char *forecast = guide_forecast(&policy, kind, 340);
        g_assert_cmpstr(forecast, ==, expected[kind]);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/guide/every-phase-is-explained", test_every_phase_is_explained);
    g_test_add_func("/guide/each-kind-has-its-forecast", test_each_kind_has_its_forecast);
    return g_test_run();
}
