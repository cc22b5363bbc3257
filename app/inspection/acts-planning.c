/* The plan, and what changes its material. */
#include "inspection/act.h"
#include "inspection/row.h"

#include <string.h>

enum { MAX_TITLE_CHARACTERS = 200, MAX_LINES = 100000000 };

static void read_material(Act *act, const json_t *item)
{
    Material *material = g_new0(Material, 1);

    material->path = act_text(act, item, "path", REQUIRED);
    material->hash = act_text(act, item, "hash", REQUIRED);
    material->n_lines = act_number(act, item, "lines", 0, MAX_LINES, REQUIRED);
    g_ptr_array_add(act->inspection->materials, material);
    if (!g_hash_table_insert(act->inspection->materials_by_path, (char *)material->path, material))
        act_refuse(act, FAGAN_ERROR_INVALID, "“%s” is frozen twice.", material->path);
}

static void read_scope_item(Act *act, const json_t *item)
{
    Inspection *inspection = act->inspection;
    ScopeItem *scope = g_new0(ScopeItem, 1);

    scope->place = act_place(act, item);
    scope->function = act_text(act, item, "function", OPTIONAL);
    scope->code_lines =
        act_number(act, item, "code_lines", 0, MAX_LINES - inspection->code_lines, REQUIRED);
    scope->complexity = act_number(act, item, "complexity", 1, G_MAXINT, OPTIONAL);
    if (scope->place.first == 0)
        act_refuse(act, FAGAN_ERROR_INVALID, "Each part of the scope needs a file and its lines.");
    inspection->code_lines += scope->code_lines;
    g_ptr_array_add(inspection->scope, scope);
}

static void read_question(Act *act, const json_t *item)
{
    Question *question = g_new0(Question, 1);

    question->section = act_text(act, item, "section", OPTIONAL);
    question->text = act_text(act, item, "text", REQUIRED);
    g_ptr_array_add(act->inspection->questions, question);
}

static void read_checklist(Act *act, const json_t *item)
{
    g_ptr_array_add(act->inspection->checklists, (char *)act_text(act, item, "title", REQUIRED));
    act_each(act, item, "questions", read_question);
}

static void read_criterion(Act *act, const json_t *item)
{
    const Criterion criterion = {act_text(act, item, "text", REQUIRED), UNSET};

    g_ptr_array_add(act->inspection->criteria, g_memdup2(&criterion, sizeof criterion));
}

static void read_carried(Act *act, const json_t *item)
{
    Inspection *inspection = act->inspection;
    g_autofree char *next = g_strdup_printf("C%u", inspection->defects->len + 1);
    Defect *defect = g_new0(Defect, 1);

    defect->label = g_strdup(act_text(act, item, "as", REQUIRED));
    defect->finding = act_finding(act, item, REQUIRED);
    act_axes(act, item, defect->axes);
    defect->state = DEFECT_DEFERRED;
    defect->notes = g_ptr_array_new();
    defect->history = g_ptr_array_new();
    defect->carried = item;
    act_text(act, item, "inspection", REQUIRED);
    act_text(act, item, "label", REQUIRED);
    act_text(act, item, "from", REQUIRED);
    act_text(act, item, "from_label", REQUIRED);
    act_text(act, item, "reason", REQUIRED);
    if (!g_str_equal(defect->label, next))
        act_refuse(act, FAGAN_ERROR_INVALID, "The next label is %s, not %s.", next, defect->label);
    g_hash_table_insert(inspection->defects_by_label, defect->label, defect);
    g_ptr_array_add(inspection->defects, defect);
}

/* Reads the text to be inspected into an inspection that has none. */
static void read_baseline(Act *act, const Policy *policy, int lines_allowed)
{
    Inspection *inspection = act->inspection;
    const int most = policy->value[POLICY_MAX_LINES];

    inspection->commit = act_text(act, act->data, "commit", REQUIRED);
    act_each(act, act->data, "materials", read_material);
    if (inspection->materials->len > 0)
        act_each(act, act->data, "scope", read_scope_item);
    if (inspection->code_lines <= 0)
        act_refuse(act, FAGAN_ERROR_INVALID, "There is no code in the scope. Choose some.");
    act_each(act, act->data, "carried", read_carried);
    if (inspection->code_lines > MAX(most, lines_allowed))
        obstacles_add(act->obstacles, RULE_SIZE,
                      "The scope has %d code lines, and policy allows %d: past that, readers tire "
                      "and miss defects.",
                      inspection->code_lines, most);
}

static void read_plan(Act *act)
{
    Inspection *plan = act->inspection;
    const json_t *policy = json_object_get(act->data, "policy");

    if (act_number(act, act->data, "rules", 1, G_MAXINT, REQUIRED) > RULES_VERSION)
        act_refuse(act, FAGAN_ERROR_NEWER,
                   "A later release of Fagan planned this inspection. Upgrade to open it.");
    if (g_utf8_strlen(row_text(act->data, "title"), -1) > MAX_TITLE_CHARACTERS)
        act_refuse(act, FAGAN_ERROR_INVALID, "The title is longer than %d characters. Shorten it.",
                   MAX_TITLE_CHARACTERS);
    plan->title = act_text(act, act->data, "title", REQUIRED);
    plan->kind = act_term(act, act->data, "kind", &kind_terms, REQUIRED);
    plan->project = act_text(act, act->data, "project", OPTIONAL);
    plan->practice = act_flag(act->data, "practice");
    plan->follows = act_text(act, act->data, "follows", OPTIONAL);
    for (int i = 0; i < N_SETTINGS; i++) {
        const SettingSpec *spec = &setting_specs[i];
        plan->policy.value[i] =
            act_number(act, policy, spec->name, spec->least, spec->most, REQUIRED);
    }
    act_each(act, act->data, "checklists", read_checklist);
    act_each(act, act->data, "criteria", read_criterion);
    read_targets(act);
    read_team(act);
    read_baseline(act, &plan->policy, 0);
}

#define SWAP(one, other, member)                                                                   \
    G_STMT_START                                                                                   \
    {                                                                                              \
        const Inspection former = *(one);                                                          \
        (one)->member = (other)->member;                                                           \
        (other)->member = former.member;                                                           \
    }                                                                                              \
    G_STMT_END

/* A plan is too large to check before it is read, so it is read into a state of its own. */
void perform_plan(Act *act)
{
    Inspection *target = act->inspection;
    g_autoptr(Inspection) plan = inspection_new();

    act->inspection = plan;
    read_plan(act);
    if (!act_proceeds(act))
        return;
    plan->plan = plan->entered[PHASE_PLANNING] = act->entry;

    const Inspection empty = *target;
    *target = *plan;
    *plan = empty;
}

/* Nothing cites the former text: there are no notes before preparation. */
void perform_baseline(Act *act)
{
    Inspection *inspection = act->inspection;
    g_autoptr(Inspection) text = inspection_new();

    act->inspection = text;
    read_baseline(act, &inspection->policy, inspection->code_lines);
    act->inspection = inspection;
    if (!act_proceeds(act))
        return;
    inspection->commit = text->commit;
    inspection->code_lines = text->code_lines;
    SWAP(inspection, text, materials);
    SWAP(inspection, text, materials_by_path);
    SWAP(inspection, text, scope);
    SWAP(inspection, text, defects);
    SWAP(inspection, text, defects_by_label);
    inspection->admitted = FALSE;
    for (guint i = 0; i < inspection->criteria->len; i++)
        ((Criterion *)inspection->criteria->pdata[i])->answer = UNSET;
    g_ptr_array_add(inspection->revisions, (gpointer)act->entry);
}

void perform_attach(Act *act)
{
    Inspection *inspection = act->inspection;
    Attachment attachment = {.entry = act->entry};

    attachment.name = act_text(act, act->data, "name", REQUIRED);
    attachment.hash = act_text(act, act->data, "hash", REQUIRED);
    attachment.size = act_number(act, act->data, "size", 0, G_MAXINT, REQUIRED);
    /* The name becomes that of a file on each reader's machine. */
    if (strchr(attachment.name, '/') || attachment.name[strspn(attachment.name, ".")] == '\0')
        act_refuse(act, FAGAN_ERROR_INVALID, "“%s” is not a file's name.", attachment.name);
    if (!act_proceeds(act))
        return;
    Attachment *former = inspection_attachment(inspection, attachment.name);
    gboolean known = former != NULL;
    for (guint i = 0; i < inspection->revisions->len; i++)
        known |=
            g_strcmp0(entry_text(inspection->revisions->pdata[i], "name"), attachment.name) == 0;
    if (known)
        g_ptr_array_add(inspection->revisions, (gpointer)act->entry);
    if (former)
        *former = attachment;
    else
        g_ptr_array_add(inspection->attachments, g_memdup2(&attachment, sizeof attachment));
}

void perform_detach(Act *act)
{
    const char *name = act_text(act, act->data, "name", REQUIRED);
    Attachment *attachment = inspection_attachment(act->inspection, name);

    if (!attachment)
        act_refuse(act, FAGAN_ERROR_NOT_FOUND, "This inspection has no document “%s”.", name);
    if (!act_proceeds(act))
        return;
    g_ptr_array_remove(act->inspection->attachments, attachment);
    g_ptr_array_add(act->inspection->revisions, (gpointer)act->entry);
}

void perform_criterion(Act *act)
{
    const GPtrArray *criteria = act->inspection->criteria;

    if (criteria->len == 0)
        act_refuse(act, FAGAN_ERROR_INVALID, "This inspection has no entry criteria.");
    const int number = act_number(act, act->data, "criterion", 1, (int)criteria->len, REQUIRED);
    const int answer = act_term(act, act->data, "answer", &answer_terms, REQUIRED);
    if (act_proceeds(act))
        ((Criterion *)criteria->pdata[number - 1])->answer = answer;
}

void gate_entry(const Inspection *inspection, GPtrArray *obstacles)
{
    for (guint i = 0; !inspection->admitted && i < inspection->criteria->len; i++) {
        const Criterion *criterion = inspection->criteria->pdata[i];
        if (criterion->answer == UNSET || criterion->answer == ANSWER_NO)
            obstacles_add(obstacles, RULE_ENTRY, "Entry criterion %u, “%s”, is not %s.", i + 1,
                          criterion->text, criterion->answer == UNSET ? "ticked" : "met");
    }
}
