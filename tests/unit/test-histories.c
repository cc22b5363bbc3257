/* Properties of random histories, in which everyone tries every act. Seeds are fixed.
 * attempt() asserts throughout that a refused act changes nothing. */
#include "fixture.h"
#include "invariants.h"

#include "inspection/task.h"

#include <string.h>

#define HASH_OF_X "2d711642b726b04401627ca9fbac32f5c8530fb1903cc4db02258717921a4881"

#define PICK(random, choices) (choices)[g_rand_int_range(random, 0, G_N_ELEMENTS(choices))]

static const char *const people[] = {MODERATOR, AUTHOR,  READER,  SCRIBE,
                                     INSPECTOR, TRAINEE, OUTSIDER};

static void add_changes_of_plan(json_t *data, GRand *random)
{
    g_autoptr(json_t) plan = plan_of(KIND_FORMAL);

    json_object_update_missing(data, plan);
    json_object_update_new(data, json_of("{'name':'n%d','hash':'h','size':1,'criterion':1,'day':'"
                                         "2027-03-09','person':'%s','back':%s}",
                                         g_rand_int_range(random, 0, 2), PICK(random, people),
                                         g_rand_boolean(random) ? "true" : "false"));
    json_object_set_new(
        data, "roles",
        json_of("[{'person':'%s','role':'%s'}]", PICK(random, people),
                term_name(&role_terms, g_rand_int_range(random, 0, role_terms.count))));
    if (g_rand_int_range(random, 0, 4) == 0)
        json_object_set_new(data, "leaving", json_of("['%s']", PICK(random, people)));
    if (g_rand_int_range(random, 0, 3) == 0)
        json_object_set_new(data, "booking", json_integer(1));
    if (g_rand_int_range(random, 0, 4) == 0)
        json_object_set_new(data, g_rand_boolean(random) ? "reader" : "scribe",
                            json_string(PICK(random, people)));
}

/* One object that has the keys of every act, and is usually valid for it. */
static json_t *random_data(GRand *random, const Inspection *inspection, ActKind kind)
{
    json_t *data = next_step(inspection);
    const int label = kind == ACT_LOG_DEFECT
                          ? inspection->labels_issued + 1
                          : g_rand_int_range(random, 1, MAX(inspection->labels_issued, 1) + 1);

    json_object_update_new(data, json_of("{'label':'D%d','text':'x','reason':'x','commit':'c2',"
                                         "'path':'a.c','first':3,'at':'%s','notes':[],'absent':[]}",
                                         label, TIME));
    json_object_set_new(data, "last", json_integer(g_rand_int_range(random, 1, 540)));
    json_object_set_new(data, "minutes", json_integer(g_rand_int_range(random, 0, 150)));
    json_object_set_new(data, "question", json_integer(g_rand_int_range(random, 1, 3)));
    json_object_set_new(data, "overview", json_boolean(g_rand_int_range(random, 0, 4) == 0));
    json_object_set_new(data, "id", json_sprintf("n%d", g_rand_int_range(random, 0, 5)));
    json_object_set(data, "note", json_object_get(data, "id"));
    if (g_rand_boolean(random))
        json_array_append(json_object_get(data, "notes"), json_object_get(data, "id"));
    if (g_rand_boolean(random))
        json_object_set_new(data, "verifier", json_string(PICK(random, people)));
    if (g_rand_boolean(random))
        json_array_append_new(json_object_get(data, "absent"), json_string(PICK(random, people)));

    const char *const keys[] = {"kind", "severity", "answer", "verdict"};
    const Terms *const terms[] = {&note_kind_terms, &severity_terms, &answer_terms, &verdict_terms};
    for (gsize i = 0; i < G_N_ELEMENTS(keys); i++) {
        const int value = g_rand_int_range(random, 0, terms[i]->count);
        json_object_set_new(data, keys[i], json_string(term_name(terms[i], value)));
    }
    add_changes_of_plan(data, random);
    if (kind == ACT_RESULTS || kind == ACT_EQUIVALENT)
        json_object_update_new(
            data,
            json_of("{'kind':'mutants','tool':'t','commit':'%s','mutant':'m','undo':%s,'functions':"
                    "[{'figures':{'mutants':{'covered':1,'total':2}},'survivors':[{'id':'m'}]}]}",
                    inspection->commit, g_rand_int_range(random, 0, 4) ? "false" : "true"));
    json_object_set_new(data, "hashes", json_of("['%s']", HASH_OF_X));
    json_object_set_new(data, "apply", json_boolean(g_rand_int_range(random, 0, 3) > 0));
    if (inspection->asides->len > 0) {
        const Aside *aside =
            inspection->asides->pdata[g_rand_int_range(random, 0, (int)inspection->asides->len)];
        json_object_set_new(data, "entry", json_string(aside->entry->id));
    }
    return data;
}

/* What the inspection is waiting for. Chance alone would seldom get as far as verifying a fix. */
static ActKind awaited_act(const Inspection *inspection)
{
    static const ActKind acts[N_TASKS] = {
        [TASK_ADVANCE] = ACT_ADVANCE, [TASK_ADMIT] = ACT_CRITERION,
        [TASK_PREPARE] = ACT_SUBMIT,  [TASK_START_MEETING] = ACT_START_MEETING,
        [TASK_LOG] = ACT_LOG_DEFECT,  [TASK_END_MEETING] = ACT_END_MEETING,
        [TASK_VERDICT] = ACT_VERDICT, [TASK_FIX] = ACT_FIX,
        [TASK_VERIFY] = ACT_VERIFY,   [TASK_ANSWER] = ACT_ANSWER,
    };
    const ActKind kind = acts[task_next(inspection)];

    g_assert_true(act_permitted(inspection, kind, task_holder(inspection)->person, NULL));
    return kind;
}

/* Tries one act, mostly one that the actor may do. Returns its kind if it was accepted. */
static int act_at_random(GRand *random, Inspection *inspection)
{
    const gboolean wild = g_rand_int_range(random, 0, 8) == 0;
    const char *actor = NULL;
    ActKind kind = ACT_PLAN;

    for (int tries = 0; tries < 100; tries++) {
        actor = PICK(random, people);
        kind = g_rand_int_range(random, ACT_PLAN + 1, N_ACTS);
        /* Left alone, notes would crowd out the rest, and most histories would be cancelled. */
        const int odds = kind == ACT_CANCEL ? 40 : kind >= ACT_NOTE && kind <= ACT_SUBMIT ? 3 : 1;
        if (g_rand_int_range(random, 0, odds) == 0 &&
            (wild || act_permitted(inspection, kind, actor, NULL)))
            break;
    }
    if (inspection->phase < PHASE_CLOSED && g_rand_int_range(random, 0, 3) == 0) {
        actor = task_holder(inspection)->person;
        kind = awaited_act(inspection);
    }
    if (inspection->asides->len > 0 && g_rand_int_range(random, 0, 3) == 0) {
        actor = holder(inspection, ROLE_MODERATOR);
        kind = ACT_SETTLE;
    }
    const char *override = g_rand_boolean(random) ? "No time" : NULL;
    const int outcome =
        attempt(inspection, actor, kind, override, random_data(random, inspection, kind));
    return outcome == ACCEPTED ? (int)kind : UNSET;
}

static Inspection *planned_for(guint32 seed)
{
    json_t *plan = plan_of(seed % 4 < 3 ? seed % 4 : KIND_FORMAL);

    if (seed % 5 == 0)
        json_object_set_new(plan, "criteria", json_of("[{'text':'It compiles'}]"));
    if (seed % 7 == 0)
        json_object_set_new(plan, "exit_tests", json_of("['mutants 60']"));
    return inspection_from(plan, PHASE_PLANNING);
}

/* The part of the state that a close makes final. */
static char *record_text(const Inspection *inspection)
{
    char *text = state_text(inspection);

    *strstr(text, "\naddenda") = '\0';
    return text;
}

static void test_no_sequence_breaks_a_rule(void)
{
    guint64 accepted = BIT(ACT_PLAN); /* of the acts that one desktop has a use for */
    guint conferred = 0;

    for (guint32 seed = 0; seed < 80; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_autoptr(Inspection) inspection = planned_for(seed);
        g_autofree char *final = NULL;

        for (int step = 0, after = 0; step < 150 && after < 10; step++) {
            const int kind = act_at_random(random, inspection);
            accepted |= kind == UNSET || kind >= ACT_SETTLE ? 0 : 1ULL << kind;
            assert_sound(inspection);
            if (inspection->phase >= PHASE_CLOSED && after++ == 0)
                final = record_text(inspection);
        }
        g_autofree char *now = record_text(inspection);
        if (final)
            g_assert_cmpstr(now, ==, final);
        conferred |= BIT(inspection_confers(inspection));
        assert_folds_alike(inspection, random);
    }
    /* The histories reach what they are meant to test. */
    g_assert_cmphex(accepted, ==, (1ULL << ACT_SETTLE) - 1);
    g_assert_cmphex(conferred, ==,
                    BIT(STATUS_NEVER) | BIT(STATUS_REVIEWED) | BIT(STATUS_INSPECTED));
}

static guint kinds_of_aside(const Inspection *inspection, gboolean settled)
{
    guint kinds = 0;

    for (guint i = 0; i < inspection->asides->len; i++) {
        const Aside *aside = inspection->asides->pdata[i];
        kinds |= !settled || aside->settled ? BIT(aside->kind) : 0;
    }
    return kinds;
}

/* A desktop takes some of another's entries, in no order and some twice. It holds back those whose
 * parents have not come, as a sync does. */
static Inspection *after_delivery(const Inspection *here, const Inspection *there, GRand *random)
{
    g_autoptr(GPtrArray) arrived = g_ptr_array_new();
    g_autoptr(GPtrArray) whole = g_ptr_array_new();
    const int lost = g_rand_boolean(random) ? 0 : 10; /* percent */

    g_ptr_array_extend(arrived, here->entries, NULL, NULL);
    for (guint i = 0; i < there->entries->len; i++) {
        if (g_rand_int_range(random, 0, 100) >= lost)
            g_ptr_array_insert(arrived, g_rand_int_range(random, 0, (int)arrived->len),
                               there->entries->pdata[i]);
    }
    g_autoptr(Graph) graph = graph_new(arrived);
    for (guint i = 0; i < graph->placed; i++)
        g_ptr_array_add(whole, graph_node(graph, i)->entry);
    return journal_fold(whole, NULL);
}

enum { DESKTOPS = 5 };

static void assert_all_converge(Inspection **desktops, GRand *random)
{
    g_autofree char *first = NULL;

    for (int i = 0; i < DESKTOPS; i++) {
        g_autoptr(Inspection) all = fork_of(desktops[i]);
        for (int k = 1; k < DESKTOPS; k++) {
            g_autoptr(Inspection) before = all;
            all = merge_of(before, desktops[(i + k) % DESKTOPS]);
        }
        assert_folds_alike(all, random);
        g_autofree char *text = state_text(all);
        first = first ? first : g_strdup(text);
        g_assert_cmpstr(text, ==, first);
    }
}

/* `-m slow` runs it at length. */
static void test_desktops_agree_in_any_order(void)
{
    guint asides = 0;
    guint settled = 0;

    for (guint32 seed = 0; seed < (g_test_slow() ? 2000 : 16); seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        Inspection *desktops[DESKTOPS];

        for (int i = 0; i < DESKTOPS; i++)
            desktops[i] = planned_for(seed);
        for (int round = 0; round < 40; round++) {
            const int here = g_rand_int_range(random, 0, seed % 2 ? DESKTOPS : 2);
            g_autofree char *clock = g_strdup_printf("%d-03-01T10:00:00Z", 2041 - 7 * here);

            fixture_time = clock;
            for (int i = 0; i < 4; i++)
                act_at_random(random, desktops[here]);
            fixture_time = TIME;
            g_autoptr(Inspection) before = desktops[here];
            if (round % 4 == 0) /* what was appended equals what is folded */
                assert_folds_alike(before, random);
            desktops[here] = after_delivery(
                before, desktops[g_rand_int_range(random, 0, seed % 2 ? DESKTOPS : 2)], random);
            assert_sound(desktops[here]);
            asides |= kinds_of_aside(desktops[here], FALSE);
            settled |= kinds_of_aside(desktops[here], TRUE);
        }
        assert_all_converge(desktops, random);
        for (int i = 0; i < DESKTOPS; i++)
            inspection_free(desktops[i]);
    }
    /* What was accepted where it was typed may be late or in conflict, but is never refused. */
    g_assert_cmphex(asides & ~(BIT(ASIDE_REPEAT) | BIT(ASIDE_TWIN)), ==,
                    BIT(ASIDE_LATE) | BIT(ASIDE_CONFLICT));
    g_assert_cmphex(settled & ~BIT(ASIDE_TWIN), ==, BIT(ASIDE_LATE) | BIT(ASIDE_CONFLICT));
}

static void test_nothing_concurrent_changes_a_closed_record(void)
{
    for (guint32 seed = 0; seed < 12; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_autoptr(Inspection) closed = inspection_at(KIND_FORMAL, PHASE_PREPARATION + seed % 4);
        g_autoptr(Inspection) behind = fork_of(closed);

        proceed_to(closed, PHASE_CLOSED);
        g_autofree char *expected = record_text(closed);
        for (int step = 0; step < 20; step++) {
            act_at_random(random, behind);
            if (behind->phase >= PHASE_CLOSED)
                break; /* two endings are a conflict, which the first in order wins */
            g_autoptr(Inspection) merged = merge_of(closed, behind);
            g_autofree char *found = record_text(merged);
            g_assert_cmpstr(found, ==, expected);
        }
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/histories/no-sequence-breaks-a-rule", test_no_sequence_breaks_a_rule);
    g_test_add_func("/histories/desktops-agree-in-any-order", test_desktops_agree_in_any_order);
    g_test_add_func("/histories/nothing-concurrent-changes-a-closed-record",
                    test_nothing_concurrent_changes_a_closed_record);
    return g_test_run();
}
