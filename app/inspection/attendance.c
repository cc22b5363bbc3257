#include "inspection/attendance.h"

#include "inspection/act.h"
#include "inspection/person.h"

/* The people named to stand in, by Role; each NULL or a person, who may be an outsider. */
typedef const char *Named[ROLE_SCRIBE + 1];

static gboolean stands_in(const Named named, const Participant *participant)
{
    return (named[ROLE_READER] && person_same(named[ROLE_READER], participant->person)) ||
           (named[ROLE_SCRIBE] && person_same(named[ROLE_SCRIBE], participant->person));
}

/* The set of Participants who are on the team, and not there. */
static GHashTable *read_absent(Act *act, const Named named)
{
    const json_t *listed = json_object_get(act->data, "absent");
    const GPtrArray *participants = act->inspection->participants;
    GHashTable *absent = g_hash_table_new(NULL, NULL);

    for (size_t i = 0; i < json_array_size(listed); i++) {
        Participant *participant = act_participant(act, json_array_get(listed, i));
        if (participant && stands_in(named, participant))
            act_refuse(act, FAGAN_ERROR_INVALID, "%s cannot both be absent and stand in.",
                       participant->name);
        g_hash_table_add(absent, participant);
    }
    for (guint i = 0; i < participants->len; i++) {
        Participant *participant = participants->pdata[i];
        if (participant->roles && participant->absence && !stands_in(named, participant))
            g_hash_table_add(absent, participant);
    }
    if (g_hash_table_contains(absent, act->actor))
        act_refuse(act, FAGAN_ERROR_INVALID, "There is no meeting without the moderator.");
    return absent;
}

static void gate_role(Act *act, Role role, const char *named, GHashTable *absent)
{
    const Inspection *inspection = act->inspection;
    const Participant *holder = inspection_holder(inspection, role);
    const Participant *stand_in = inspection_participant(inspection, named);
    const char *name = term_name(&role_terms, role);

    if (!named && g_hash_table_contains(absent, holder))
        obstacles_add(act->obstacles, RULE_PARTICIPANTS,
                      "The %s, %s, is absent, and nobody stands in.", name, holder->name);
    if (stand_in != holder && stand_in == inspection_holder(inspection, ROLE_AUTHOR) &&
        (inspection->kind == KIND_FORMAL || role == ROLE_SCRIBE))
        obstacles_add(act->obstacles, RULE_PARTICIPANTS,
                      "The author stands in as the %s, and policy asks that someone else does.",
                      name);
}

static gboolean is_guest(const Inspection *inspection, const char *person)
{
    const Participant *participant = inspection_participant(inspection, person);

    return person && !(participant && participant->roles);
}

static int count_guests(const Inspection *inspection, const Named named)
{
    const gboolean one_person = named[ROLE_READER] && named[ROLE_SCRIBE] &&
                                person_same(named[ROLE_READER], named[ROLE_SCRIBE]);

    return is_guest(inspection, named[ROLE_READER]) +
           (!one_person && is_guest(inspection, named[ROLE_SCRIBE]));
}

/* A holder who is left with no role inspects meanwhile, so that they stay on the team. */
static StandIn lend_role(Inspection *inspection, Role role, const char *person)
{
    Participant *holder = inspection_holder(inspection, role);
    Participant *stand_in = person ? inspection_enlist(inspection, person) : holder;

    if (stand_in == holder)
        return (StandIn){0};
    holder->roles &= ~BIT(role);
    if (!holder->roles)
        holder->roles = BIT(ROLE_INSPECTOR);
    stand_in->roles |= BIT(role);
    return (StandIn){stand_in, holder};
}

void attendance_return_roles(Inspection *inspection)
{
    const Meeting *meeting = inspection_running_meeting(inspection);

    for (Role role = ROLE_SCRIBE; meeting && role >= ROLE_READER; role--) {
        const StandIn lent = meeting->stand_ins[role];
        if (lent.person) {
            lent.person->roles &= ~BIT(role);
            lent.holder->roles = (lent.holder->roles & ~BIT(ROLE_INSPECTOR)) | BIT(role);
        }
    }
}

void perform_start_meeting(Act *act)
{
    Inspection *inspection = act->inspection;
    const int least = inspection->policy.value[POLICY_MIN_PARTICIPANTS];
    const int team = (int)inspection_count_team(inspection);
    Meeting meeting = {
        .start = act->entry, .minutes = UNSET, .absent = json_object_get(act->data, "absent")};
    Named named = {NULL};

    if (inspection_running_meeting(inspection))
        act_refuse(act, FAGAN_ERROR_PHASE, "A meeting is running already. End it first.");
    for (Role role = ROLE_READER; role <= ROLE_SCRIBE; role++)
        named[role] = act_person(act, act->data, term_name(&role_terms, role), OPTIONAL);
    g_autoptr(GHashTable) absent = read_absent(act, named);
    for (Role role = ROLE_READER; role <= ROLE_SCRIBE; role++)
        gate_role(act, role, named[role], absent);
    meeting.attendees = team - (int)g_hash_table_size(absent) + count_guests(inspection, named);
    if (inspection->kind == KIND_FORMAL && meeting.attendees < MIN(least, team))
        obstacles_add(act->obstacles, RULE_PARTICIPANTS,
                      "Only %d would attend, and policy asks for at least %d.", meeting.attendees,
                      least);
    if (!act_proceeds(act))
        return;
    for (Role role = ROLE_READER; role <= ROLE_SCRIBE; role++)
        meeting.stand_ins[role] = lend_role(inspection, role, named[role]);
    meeting.present = g_ptr_array_new();
    for (guint i = 0; i < inspection->participants->len; i++) {
        Participant *participant = inspection->participants->pdata[i];
        if (participant->roles && !g_hash_table_contains(absent, participant))
            g_ptr_array_add(meeting.present, participant);
    }
    g_ptr_array_add(inspection->meetings, g_memdup2(&meeting, sizeof meeting));
}

void perform_end_meeting(Act *act)
{
    Meeting *meeting = inspection_running_meeting(act->inspection);

    if (!meeting) {
        act_refuse(act, FAGAN_ERROR_PHASE, "No meeting is running. Start one first.");
        return;
    }
    const int minutes = act_number(act, act->data, "minutes", 1, MAX_MINUTES, REQUIRED);
    const Place place = act_place(act, act->data);
    gate_meeting_length(act, minutes);
    if (!act_proceeds(act))
        return;
    attendance_return_roles(act->inspection);
    meeting->minutes = minutes;
    meeting->adjourned = place;
}
