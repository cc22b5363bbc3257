/* Absence and stand-ins at a meeting, and its clock. */
#include "fixture.h"

#include "inspection/clock.h"

#include <math.h>

static char *roles_of(const Inspection *inspection)
{
    GString *text = g_string_new(NULL);

    for (guint i = 0; i < inspection->participants->len; i++) {
        const Participant *participant = inspection->participants->pdata[i];
        if (participant->roles)
            g_string_append_printf(text, "%s %x\n", participant->email, participant->roles);
    }
    return g_string_free(text, FALSE);
}

static void test_every_pair_of_stand_ins_gives_the_roles_back(void)
{
    static const char *const people[] = {MODERATOR, AUTHOR, READER, SCRIBE, TRAINEE, OUTSIDER};
    enum { COUNT = G_N_ELEMENTS(people) };

    for (int i = 0; i < COUNT * COUNT * 2; i++) {
        const char *reader = people[i % COUNT];
        const char *scribe = people[i / COUNT % COUNT];
        const gboolean guest = g_str_equal(reader, OUTSIDER) || g_str_equal(scribe, OUTSIDER);
        g_autoptr(Inspection) inspection = inspection_at(KIND_FORMAL, PHASE_MEETING);
        g_autofree char *before = roles_of(inspection);

        assert_outcome(ACCEPTED, inspection, MODERATOR, ACT_START_MEETING, "Short of people",
                       json_of("{'reader':'%s','scribe':'%s'}", reader, scribe));
        g_assert_cmpstr(holder(inspection, ROLE_READER), ==, reader);
        g_assert_cmpstr(holder(inspection, ROLE_SCRIBE), ==, scribe);
        g_assert_cmpint(inspection_running_meeting(inspection)->attendees, ==, 6 + guest);
        g_assert_cmpuint(inspection_participant(inspection, SCRIBE)->roles, !=, 0);
        if (i < COUNT * COUNT)
            act(inspection, MODERATOR, ACT_END_MEETING, "{'minutes':44}");
        else
            act(inspection, MODERATOR, ACT_CANCEL, "{'reason':'Fire drill'}");
        g_autofree char *after = roles_of(inspection);
        g_assert_cmpstr(after, ==, before);
    }
}

static void test_gates(void)
{
    g_autoptr(Inspection) formal = inspection_at(KIND_FORMAL, PHASE_MEETING);
    g_autoptr(Inspection) walk = inspection_at(KIND_WALKTHROUGH, PHASE_MEETING);

    assert_refused(GATE, formal, MODERATOR, ACT_START_MEETING, "{'absent':['%s']}", READER);
    assert_refused(GATE, formal, MODERATOR, ACT_START_MEETING, "{'absent':['%s'],'reader':'%s'}",
                   SCRIBE, OUTSIDER);
    assert_refused(GATE, formal, MODERATOR, ACT_START_MEETING, "{'reader':'%s'}", AUTHOR);
    assert_refused(GATE, formal, MODERATOR, ACT_START_MEETING,
                   "{'absent':['%s','%s','%s','%s'],'scribe':'%s'}", AUTHOR, SCRIBE, INSPECTOR,
                   TRAINEE, READER);
    assert_refused(INVALID, formal, MODERATOR, ACT_START_MEETING, "{'absent':['%s'],'scribe':'%s'}",
                   TRAINEE, TRAINEE);
    assert_refused(GATE, walk, AUTHOR, ACT_START_MEETING, "{'scribe':'%s'}", AUTHOR);
    act(walk, AUTHOR, ACT_START_MEETING, "{'absent':['%s'],'reader':'%s'}", INSPECTOR, SCRIBE);
}

static void test_marked_absent_unless_standing_in(void)
{
    g_autoptr(Inspection) inspection = inspection_at(KIND_FORMAL, PHASE_MEETING);

    act(inspection, MODERATOR, ACT_EXCUSE, "{'person':'%s'}", TRAINEE);
    act(inspection, MODERATOR, ACT_START_MEETING, "{}");
    g_assert_cmpint(inspection_running_meeting(inspection)->attendees, ==, 5);
    act(inspection, MODERATOR, ACT_END_MEETING, "{'minutes':120}");
    act(inspection, MODERATOR, ACT_EXCUSE, "{'person':'%s'}", SCRIBE);
    assert_refused(GATE, inspection, MODERATOR, ACT_START_MEETING, "{}");
    act(inspection, MODERATOR, ACT_START_MEETING, "{'scribe':'%s'}", TRAINEE);
    g_assert_cmpint(inspection_running_meeting(inspection)->attendees, ==, 5);
    assert_refused(GATE, inspection, MODERATOR, ACT_END_MEETING, "{'minutes':121}");
    g_assert_cmpstr(holder(inspection, ROLE_SCRIBE), ==, TRAINEE);
}

static void test_clock(void)
{
    static const struct {
        int minutes;
        int line; /* of 450, which hold 340 code lines */
        Urgency urgency;
        int pace;
        const char *advice;
    } cases[] = {
        {-30, 1, CLOCK_EASY, UNSET, NULL},           {4, 100, CLOCK_EASY, UNSET, NULL},
        {30, 226, CLOCK_EASY, 340, "Above 200 "},    {104, 226, CLOCK_EASY, 98, NULL},
        {105, 226, CLOCK_NEAR_LIMIT, 97, "15 min "}, {120, 226, CLOCK_AT_LIMIT, 85, "Time is up."},
    };
    g_autoptr(Inspection) inspection = inspection_at(KIND_FORMAL, PHASE_MEETING);
    g_autoptr(GDateTime) start = g_date_time_new_from_iso8601(TIME, NULL);

    act(inspection, MODERATOR, ACT_START_MEETING, "{}");
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GDateTime) now = g_date_time_add_minutes(start, cases[i].minutes);
        const MeetingClock clock = meeting_clock(inspection, (Place){"a.c", cases[i].line, 0}, now);
        g_autofree char *advice = meeting_clock_advice(&clock, &inspection->policy);

        g_assert_cmpint(clock.urgency, ==, cases[i].urgency);
        g_assert_cmpint(isnan(clock.pace) ? UNSET : lround(clock.pace), ==, cases[i].pace);
        g_assert_true(cases[i].advice ? g_str_has_prefix(advice, cases[i].advice) : !advice);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/attendance/every-pair-of-stand-ins-gives-the-roles-back",
                    test_every_pair_of_stand_ins_gives_the_roles_back);
    g_test_add_func("/attendance/gates", test_gates);
    g_test_add_func("/attendance/marked-absent-unless-standing-in",
                    test_marked_absent_unless_standing_in);
    g_test_add_func("/attendance/clock", test_clock);
    return g_test_run();
}
