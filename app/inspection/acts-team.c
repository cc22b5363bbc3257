/* Who takes part, and in which roles. */
#include "inspection/act.h"
#include "inspection/person.h"

enum { MAX_PARTICIPANTS = 100 };

Participant *inspection_enlist(Inspection *inspection, const char *person)
{
    Participant *participant = inspection_participant(inspection, person);
    const int unanswered = UNSET;

    if (participant)
        return participant;
    participant = g_new0(Participant, 1);
    participant->person = person;
    participant->name = person_name(person);
    participant->email = person_email(person);
    participant->optional = TRUE;
    participant->minutes = UNSET;
    participant->answers = g_array_new(FALSE, FALSE, sizeof(int));
    for (guint i = 0; i < inspection->questions->len; i++)
        g_array_append_val(participant->answers, unanswered);
    g_ptr_array_add(inspection->participants, participant);
    return participant;
}

const char *act_person(Act *act, const json_t *object, const char *key, Need need)
{
    const char *person = act_text(act, object, key, need);

    if (person && act->inspection->participants->len >= MAX_PARTICIPANTS &&
        !inspection_participant(act->inspection, person))
        act_refuse(act, FAGAN_ERROR_INVALID, "An inspection has at most %d participants.",
                   MAX_PARTICIPANTS);
    return person;
}

static void read_role(Act *act, const json_t *item)
{
    Inspection *inspection = act->inspection;
    const char *person = act_person(act, item, "person", REQUIRED);
    const int role = act_term(act, item, "role", &role_terms, REQUIRED);

    if (act->error)
        return;
    if (role == ROLE_VERIFIER || (role != ROLE_INSPECTOR && inspection_holder(inspection, role)))
        act_refuse(act, FAGAN_ERROR_INVALID, "The plan has one %s too many.",
                   term_name(&role_terms, role));
    Participant *participant = inspection_enlist(inspection, person);
    participant->roles |= BIT(role);
    participant->authored |= role == ROLE_AUTHOR;
    participant->optional &= role == ROLE_INSPECTOR && act_flag(item, "optional");
}

/* What policy has against the team as it stands. */
static void gate_team(const Inspection *inspection, GPtrArray *obstacles)
{
    const guint least = inspection->policy.value[POLICY_MIN_PARTICIPANTS];
    const guint barred =
        inspection_holder(inspection, ROLE_AUTHOR)->roles & (BIT(ROLE_READER) | BIT(ROLE_SCRIBE));
    g_autofree char *roles = terms_join(&role_terms, barred, " and ");

    if (inspection->kind == KIND_WALKTHROUGH && barred & BIT(ROLE_SCRIBE))
        obstacles_add(obstacles, RULE_PARTICIPANTS,
                      "The author is also the scribe, and policy asks that a peer scribes.");
    if (inspection->kind != KIND_FORMAL)
        return;
    if (inspection_count_team(inspection) < least)
        obstacles_add(obstacles, RULE_PARTICIPANTS,
                      "There are %u participants, and policy asks for at least %u.",
                      inspection_count_team(inspection), least);
    if (barred)
        obstacles_add(obstacles, RULE_PARTICIPANTS,
                      "The author is also the %s, and policy asks that others read and scribe.",
                      roles);
}

static void check_team(Act *act)
{
    const Inspection *inspection = act->inspection;
    const Participant *verifier = inspection_holder(inspection, ROLE_VERIFIER);

    for (Role role = ROLE_MODERATOR; role <= ROLE_SCRIBE; role++) {
        if (!inspection_holder(inspection, role))
            act_refuse(act, FAGAN_ERROR_INVALID, "Name the %s.", term_name(&role_terms, role));
    }
    if (act->error)
        return;
    if (inspection->kind == KIND_DESK_CHECK && inspection_count_team(inspection) > 1)
        act_refuse(act, FAGAN_ERROR_INVALID,
                   "A desk check is the author's alone. With others, hold a walkthrough.");
    if (inspection->kind == KIND_FORMAL && inspection_holder(inspection, ROLE_MODERATOR)->authored)
        act_refuse(
            act, FAGAN_ERROR_RULE,
            "The author cannot moderate a formal inspection, nor can a former one, and nobody "
            "can override that. Choose another moderator, or hold a walkthrough.");
    if (inspection->kind == KIND_FORMAL && verifier && verifier->authored)
        act_refuse(act, FAGAN_ERROR_RULE,
                   "The author cannot verify fixes in a formal inspection, and nobody can override "
                   "that. Name another verifier first.");
    gate_team(inspection, act->obstacles);
}

void read_team(Act *act)
{
    const Inspection *inspection = act->inspection;

    act_each(act, act->data, "roles", read_role);
    check_team(act);
    if (act->error)
        return;
    act->actor = inspection_participant(inspection, act->entry->says.actor);
    if (!act->actor || !(act->actor->roles & (BIT(ROLE_MODERATOR) | BIT(ROLE_AUTHOR))))
        act_refuse(act, FAGAN_ERROR_ROLE,
                   "Only the moderator, %s, or the author, %s, can plan it. You are acting as %s.",
                   inspection_holder(inspection, ROLE_MODERATOR)->person,
                   inspection_holder(inspection, ROLE_AUTHOR)->person, act->entry->says.actor);
}

static void check_dispensable(Act *act, const Participant *participant)
{
    const guint held = participant->roles & (BIT(ROLE_INSPECTOR) - 1);
    g_autofree char *roles = terms_join(&role_terms, held, " and ");

    if (held)
        act_refuse(act, FAGAN_ERROR_INVALID,
                   "%s is the %s. Name someone else for that, in the same step.", participant->name,
                   roles);
}

/* Whoever loses their only role stays on as an inspector. */
static void give_role(Act *act, const json_t *item)
{
    const char *person = act_person(act, item, "person", REQUIRED);
    const int role = act_term(act, item, "role", &role_terms, REQUIRED);

    if (act->error)
        return;
    Participant *former = role == ROLE_INSPECTOR ? NULL : inspection_holder(act->inspection, role);
    Participant *participant = inspection_enlist(act->inspection, person);
    if (former && former != participant && !(former->roles &= ~BIT(role)))
        former->roles = BIT(ROLE_INSPECTOR);
    if (role == ROLE_INSPECTOR)
        check_dispensable(act, participant);
    if (role != ROLE_VERIFIER) /* whoever holds another role inspects anyway */
        participant->roles &= ~BIT(ROLE_INSPECTOR);
    participant->roles |= BIT(role);
    participant->authored |= role == ROLE_AUTHOR;
    if (role != ROLE_VERIFIER)
        participant->optional =
            participant->roles & BIT(ROLE_INSPECTOR) && act_flag(item, "optional");
    if (role == ROLE_MODERATOR)
        participant->absence = NULL;
}

static void take_out(Act *act, const json_t *person)
{
    Participant *participant = act_participant(act, person);

    if (!participant)
        return;
    check_dispensable(act, participant);
    participant->roles = 0;
}

static void change_team(Act *act)
{
    act_each(act, act->data, "roles", give_role);
    act_each(act, act->data, "leaving", take_out);
}

static gboolean same_cause(gconstpointer one, gconstpointer other)
{
    return g_str_equal(((const Obstacle *)one)->cause, ((const Obstacle *)other)->cause);
}

/* Judges the team that the change would make, and puts the present one back. */
static void try_change(Act *act)
{
    GPtrArray *participants = act->inspection->participants;
    const guint count = participants->len;
    g_autofree Participant *before = g_new(Participant, count);
    g_autoptr(GPtrArray) standing = obstacle_array_new();

    gate_team(act->inspection, standing);
    for (guint i = 0; i < count; i++)
        before[i] = *(Participant *)participants->pdata[i];
    change_team(act);
    check_team(act);
    g_ptr_array_set_size(participants, (int)count);
    for (guint i = 0; i < count; i++)
        *(Participant *)participants->pdata[i] = before[i];
    for (guint i = act->obstacles->len; i-- > 0;) { /* what was overridden once stays so */
        if (g_ptr_array_find_with_equal_func(standing, act->obstacles->pdata[i], same_cause, NULL))
            g_ptr_array_remove_index(act->obstacles, i);
    }
}

void perform_assign(Act *act)
{
    if (inspection_running_meeting(act->inspection))
        act_refuse(act, FAGAN_ERROR_PHASE,
                   "A meeting is running. End it first; the next may have a stand-in.");
    if (json_array_size(json_object_get(act->data, "roles")) +
            json_array_size(json_object_get(act->data, "leaving")) ==
        0)
        act_refuse(act, FAGAN_ERROR_INVALID,
                   "Nothing would change. Name someone for a role that they do not hold.");
    try_change(act);
    if (!act_proceeds(act))
        return;
    change_team(act);
    g_ptr_array_add(act->inspection->revisions, (gpointer)act->entry);
}

void perform_excuse(Act *act)
{
    const Inspection *inspection = act->inspection;
    Participant *participant = act_participant(act, json_object_get(act->data, "person"));
    const gboolean back = act_flag(act->data, "back");

    act_text(act, act->data, "reason", OPTIONAL);
    if (!participant)
        return;
    if (participant == act->actor && !back)
        act_refuse(
            act, FAGAN_ERROR_INVALID,
            "An inspection cannot go on without its moderator. Give the role to someone else.");
    else if (back == !participant->absence)
        act_refuse(act, FAGAN_ERROR_INVALID, "%s is %s.", participant->name,
                   back ? "not marked absent" : "marked absent already");
    if (!back && inspection_must_prepare(inspection, participant) && !participant->submitted &&
        inspection->phase <= PHASE_PREPARATION)
        obstacles_add(act->obstacles, RULE_PREPARATION,
                      "%s is a required participant, and has not submitted.", participant->name);
    if (!act_proceeds(act))
        return;
    participant->absence = back ? NULL : act->entry;
    g_ptr_array_add(inspection->revisions, (gpointer)act->entry);
}
