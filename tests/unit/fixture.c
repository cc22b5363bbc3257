#include "fixture.h"

#include "inspection/phases.h"
#include "invariants.h"

const char *fixture_time = TIME;

json_t *json_of(const char *format, ...)
{
    va_list arguments;
    json_error_t problem;

    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    json_t *json = json_loads(g_strdelimit(text, "'", '"'), JSON_DECODE_ANY, &problem);
    if (!json)
        g_error("%s in %s", problem.text, text);
    return json;
}

json_t *plan_recast(json_t *plan, Role role, const char *person)
{
    json_t *roles = json_object_get(plan, "roles");
    const char *name = term_name(&role_terms, role);

    for (size_t i = json_array_size(roles); i-- > 0;) {
        if (g_str_equal(json_string_value(json_object_get(json_array_get(roles, i), "role")), name))
            json_array_remove(roles, i);
    }
    if (person)
        json_array_append_new(roles, json_pack("{ss ss}", "person", person, "role", name));
    return plan;
}

json_t *plan_of(Kind kind)
{
    static const char *const teams[][ROLE_INSPECTOR + 1] = {
        [KIND_FORMAL] = {MODERATOR, AUTHOR, READER, SCRIBE, INSPECTOR},
        [KIND_WALKTHROUGH] = {AUTHOR, AUTHOR, AUTHOR, SCRIBE, INSPECTOR},
        [KIND_DESK_CHECK] = {AUTHOR, AUTHOR, AUTHOR, AUTHOR, NULL},
    };
    json_t *plan = json_of(
        "{'rules':1,'title':'Parser','kind':'%s','commit':'c1','policy':{},'roles':[],"
        "'materials':[{'path':'a.c','hash':'h1','lines':500},{'path':'a.h','hash':'h0','lines':9}],"
        "'scope':[{'path':'a.c','first':1,'last':450,'code_lines':340}],"
        "'checklists':[{'title':'C','questions':[{'text':'Bounds?'},{'text':'Leaks?'}]}]}",
        term_name(&kind_terms, kind));

    for (int i = 0; i < N_SETTINGS; i++)
        json_object_set_new(json_object_get(plan, "policy"), setting_specs[i].name,
                            json_integer(policy_default().value[i]));
    for (Role role = ROLE_MODERATOR; role <= ROLE_INSPECTOR; role++)
        plan_recast(plan, role, teams[kind][role]);
    if (kind == KIND_FORMAL)
        json_array_append_new(
            json_object_get(plan, "roles"),
            json_of("{'person':'%s','role':'inspector','optional':true}", TRAINEE));
    return plan;
}

int attempt(Inspection *inspection, const char *actor, ActKind kind, const char *override,
            json_t *data)
{
    g_autoptr(json_t) taken = data;
    g_autoptr(GError) error = NULL;
    g_autofree char *before = state_text(inspection);
    const Statement statement = {.kind = act_name(kind),
                                 .actor = actor,
                                 .time = fixture_time,
                                 .override = override,
                                 .data = taken};

    if (journal_append(inspection, statement, &error)) {
        g_assert_no_error(error);
        return ACCEPTED;
    }
    g_autofree char *after = state_text(inspection);
    g_assert_cmpstr(after, ==, before);
    g_assert_true(error && error->domain == FAGAN_ERROR && g_str_has_suffix(error->message, "."));
    return error->code;
}

const char *holder(const Inspection *inspection, Role role)
{
    return inspection_holder(inspection, role)->person;
}

Defect *defect_of(const Inspection *inspection, const char *label)
{
    return inspection_find_defect(inspection, label, NULL);
}

Note *note_of(const Inspection *inspection, const char *id)
{
    return inspection_find_note(inspection, id, NULL);
}

json_t *next_step(const Inspection *inspection)
{
    json_t *data = json_of("{'to':'%s'}", term_name(&phase_terms, phase_next(inspection)));

    if (phase_freezes_rework(inspection))
        json_object_set_new(data, "rework", json_of(REWORK, 10));
    return data;
}

void advance(Inspection *inspection)
{
    assert_outcome(ACCEPTED, inspection, holder(inspection, ROLE_MODERATOR), ACT_ADVANCE, NULL,
                   next_step(inspection));
}

void write_note(Inspection *inspection, const char *person, const char *id)
{
    act(inspection, person, ACT_NOTE,
        "{'id':'%s','kind':'defect','severity':'major','text':'Off by one',"
        "'path':'a.c','first':7,'last':9}",
        id);
}

void log_defect(Inspection *inspection, const char *severity, const char *notes)
{
    g_autofree char *label = inspection_next_label(inspection);

    act(inspection, holder(inspection, ROLE_SCRIBE), ACT_LOG_DEFECT,
        "{'label':'%s','severity':'%s','text':'Overrun','path':'a.c','first':7,'last':7,"
        "'notes':[%s]}",
        label, severity, notes);
}

void answer_checklist(Inspection *inspection)
{
    for (guint i = 1; i <= inspection->questions->len; i++)
        act(inspection, holder(inspection, ROLE_MODERATOR), ACT_ANSWER,
            "{'question':%u,'answer':'yes'}", i);
}

static void finish_phase(Inspection *inspection)
{
    for (guint i = 0; inspection->phase == PHASE_PREPARATION && i < inspection->participants->len;
         i++) {
        const Participant *participant = inspection->participants->pdata[i];
        if (inspection_must_prepare(inspection, participant) && !participant->submitted)
            act(inspection, participant->person, ACT_SUBMIT, "{'minutes':170}");
    }
    if (inspection->phase == PHASE_MEETING && inspection->verdict == UNSET)
        act(inspection, holder(inspection, ROLE_MODERATOR), ACT_VERDICT, "{'verdict':'rework'}");
    if (phase_next(inspection) == PHASE_CLOSED)
        answer_checklist(inspection);
}

void proceed_to(Inspection *inspection, Phase phase)
{
    if (phase == PHASE_OVERVIEW)
        act(inspection, MODERATOR, ACT_SCHEDULE, "{'at':'%s','minutes':30,'overview':true}", TIME);
    if (phase == PHASE_CANCELLED)
        act(inspection, holder(inspection, ROLE_MODERATOR), ACT_CANCEL, "{'reason':'Dropped'}");
    while (inspection->phase != phase) {
        finish_phase(inspection);
        advance(inspection);
    }
}

Inspection *inspection_from(json_t *plan, Phase phase)
{
    Inspection *inspection = inspection_new();

    assert_outcome(ACCEPTED, inspection, AUTHOR, ACT_PLAN, NULL, plan);
    proceed_to(inspection, phase);
    return inspection;
}

Inspection *inspection_at(Kind kind, Phase phase)
{
    return inspection_from(plan_of(kind), phase);
}

Inspection *inspection_with_defect(const char *severity)
{
    Inspection *inspection = inspection_at(KIND_FORMAL, PHASE_MEETING);

    log_defect(inspection, severity, "");
    return inspection;
}

static Inspection *fold_together(const GPtrArray *some, const GPtrArray *others)
{
    g_autoptr(GPtrArray) entries = g_ptr_array_new();
    g_autoptr(GError) error = NULL;

    g_ptr_array_extend(entries, (GPtrArray *)some, NULL, NULL);
    g_ptr_array_extend(entries, (GPtrArray *)others, NULL, NULL);
    Inspection *inspection = journal_fold(entries, &error);
    g_assert_no_error(error);
    return inspection;
}

Inspection *fork_of(const Inspection *inspection)
{
    return merge_of(inspection, inspection);
}

Inspection *merge_of(const Inspection *one, const Inspection *other)
{
    return fold_together(one->entries, other->entries);
}

Entry *foreign_entry(const Inspection *inspection, const char *actor, const char *kind,
                     json_t *data)
{
    g_autoptr(json_t) taken = data;
    const Statement statement = {.kind = kind,
                                 .inspection = inspection->plan ? inspection->plan->id : NULL,
                                 .actor = actor,
                                 .time = TIME,
                                 .parents = inspection->heads,
                                 .data = taken};
    Entry *entry = entry_new(&statement, NULL);

    g_assert_nonnull(entry);
    return entry;
}

Inspection *fold_with(const Inspection *inspection, Entry *entry)
{
    g_autoptr(GPtrArray) more = entry_array_new();

    g_ptr_array_add(more, entry);
    return fold_together(inspection->entries, more);
}
