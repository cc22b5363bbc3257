#include "inspection/act.h"
#include "inspection/person.h"

enum { MAX_PARTICIPANTS = 100, MAX_TITLE_CHARACTERS = 200, MAX_LINES = 100000000 };

typedef void (*ReadItem)(Act *act, const json_t *item);

static void read_each(Act *act, const json_t *object, const char *key, ReadItem read)
{
    const json_t *list = json_object_get(object, key);

    for (size_t i = 0; i < json_array_size(list) && !act->error; i++)
        read(act, json_array_get(list, i));
}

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
    read_each(act, item, "questions", read_question);
}

static Participant *add_participant(Inspection *inspection, const char *person)
{
    Participant *participant = g_new0(Participant, 1);
    const int unanswered = UNSET;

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

static void read_role(Act *act, const json_t *item)
{
    Inspection *inspection = act->inspection;
    const char *person = act_text(act, item, "person", REQUIRED);
    const int role = act_term(act, item, "role", &role_terms, REQUIRED);
    Participant *participant = inspection_participant(inspection, person);

    if (inspection->participants->len == MAX_PARTICIPANTS)
        act_refuse(act, FAGAN_ERROR_INVALID, "An inspection has fewer than %d participants.",
                   MAX_PARTICIPANTS);
    if (act->error)
        return;
    if (role == ROLE_VERIFIER || (role != ROLE_INSPECTOR && inspection_holder(inspection, role)))
        act_refuse(act, FAGAN_ERROR_INVALID, "The plan has one %s too many.",
                   term_name(&role_terms, role));
    if (!participant)
        participant = add_participant(inspection, person);
    participant->roles |= BIT(role);
    participant->optional &= role == ROLE_INSPECTOR && act_flag(item, "optional");
}

static void check_formal_team(Act *act, const Participant *author)
{
    const Inspection *inspection = act->inspection;
    const guint least = inspection->policy.value[POLICY_MIN_PARTICIPANTS];
    const guint barred = author->roles & (BIT(ROLE_READER) | BIT(ROLE_SCRIBE));

    if (author->roles & BIT(ROLE_MODERATOR))
        act_refuse(act, FAGAN_ERROR_RULE,
                   "The author cannot moderate a formal inspection, and nobody can override that. "
                   "Choose another moderator, or hold a walkthrough.");
    if (inspection->participants->len < least)
        obstacles_add(act->obstacles, RULE_PARTICIPANTS,
                      "There are %u participants, and policy asks for at least %u.",
                      inspection->participants->len, least);
    if (barred) {
        g_autofree char *roles = terms_join(&role_terms, barred, " and ");
        obstacles_add(act->obstacles, RULE_PARTICIPANTS,
                      "The author is also the %s, and policy asks that others read and scribe.",
                      roles);
    }
}

static void check_team(Act *act)
{
    const Inspection *inspection = act->inspection;
    const Participant *author = inspection_holder(inspection, ROLE_AUTHOR);

    for (Role role = ROLE_MODERATOR; role <= ROLE_SCRIBE; role++) {
        if (!inspection_holder(inspection, role))
            act_refuse(act, FAGAN_ERROR_INVALID, "Name the %s.", term_name(&role_terms, role));
    }
    if (act->error)
        return;
    if (inspection->kind == KIND_FORMAL)
        check_formal_team(act, author);
    else if (inspection->kind == KIND_DESK_CHECK && inspection->participants->len > 1)
        act_refuse(act, FAGAN_ERROR_INVALID,
                   "A desk check is the author's alone. With others, hold a walkthrough.");
    else if (inspection->kind == KIND_WALKTHROUGH && author->roles & BIT(ROLE_SCRIBE))
        obstacles_add(act->obstacles, RULE_PARTICIPANTS,
                      "The author is also the scribe, and policy asks that a peer scribes.");

    act->actor = inspection_participant(inspection, act->entry->says.actor);
    if (!act->actor || !(act->actor->roles & (BIT(ROLE_MODERATOR) | BIT(ROLE_AUTHOR))))
        act_refuse(act, FAGAN_ERROR_ROLE,
                   "Only the moderator, %s, or the author, %s, can plan it. You are acting as %s.",
                   inspection_holder(inspection, ROLE_MODERATOR)->person, author->person,
                   act->entry->says.actor);
}

static void read_plan(Act *act)
{
    Inspection *plan = act->inspection;
    const json_t *policy = json_object_get(act->data, "policy");

    if (act_number(act, act->data, "rules", 1, G_MAXINT, REQUIRED) > RULES_VERSION)
        act_refuse(act, FAGAN_ERROR_NEWER,
                   "A later release of Fagan planned this inspection. Upgrade to open it.");
    plan->title = act_text(act, act->data, "title", REQUIRED);
    if (g_utf8_strlen(plan->title, -1) > MAX_TITLE_CHARACTERS)
        act_refuse(act, FAGAN_ERROR_INVALID, "The title is longer than %d characters. Shorten it.",
                   MAX_TITLE_CHARACTERS);
    plan->kind = act_term(act, act->data, "kind", &kind_terms, REQUIRED);
    plan->project = act_text(act, act->data, "project", OPTIONAL);
    plan->practice = act_flag(act->data, "practice");
    plan->commit = act_text(act, act->data, "commit", REQUIRED);
    for (int i = 0; i < N_SETTINGS; i++) {
        const SettingSpec *spec = &setting_specs[i];
        plan->policy.value[i] =
            act_number(act, policy, spec->name, spec->least, spec->most, REQUIRED);
    }
    read_each(act, act->data, "materials", read_material);
    if (plan->materials->len > 0)
        read_each(act, act->data, "scope", read_scope_item);
    if (plan->code_lines <= 0)
        act_refuse(act, FAGAN_ERROR_INVALID, "There is no code in the scope. Choose some.");
    read_each(act, act->data, "checklists", read_checklist);
    read_each(act, act->data, "roles", read_role);
}

/* A plan is too large to check before it is read, so it is read into a state of its own. */
void perform_plan(Act *act)
{
    Inspection *target = act->inspection;
    g_autoptr(Inspection) plan = inspection_new();

    act->inspection = plan;
    read_plan(act);
    check_team(act);
    if (plan->code_lines > plan->policy.value[POLICY_MAX_LINES])
        obstacles_add(act->obstacles, RULE_SIZE,
                      "The scope has %d code lines, and policy allows %d: past that, readers tire "
                      "and miss defects.",
                      plan->code_lines, plan->policy.value[POLICY_MAX_LINES]);
    if (!act_proceeds(act))
        return;
    plan->plan = plan->entered[PHASE_PLANNING] = act->entry;

    const Inspection empty = *target;
    *target = *plan;
    *plan = empty;
    /* What the fold set aside before it came to the plan is still to be shown. */
    plan->asides = target->asides;
    target->asides = empty.asides;
}

void gate_meeting_length(Act *act, int minutes)
{
    const int most = act->inspection->policy.value[POLICY_MAX_MEETING_MINUTES];

    if (minutes > most)
        obstacles_add(act->obstacles, RULE_MEETING_LENGTH,
                      "The meeting takes %d minutes, and policy allows %d at a sitting.", minutes,
                      most);
}

void perform_schedule(Act *act)
{
    GPtrArray *bookings = act->inspection->bookings;
    Booking booking = {0};

    booking.at = act_text(act, act->data, "at", REQUIRED);
    booking.minutes = act_number(act, act->data, "minutes", 1, MAX_MINUTES, REQUIRED);
    booking.venue = act_text(act, act->data, "place", OPTIONAL);
    booking.overview = act_flag(act->data, "overview");
    const int moved = act_number(act, act->data, "booking", 1, G_MAXINT, OPTIONAL);
    if (moved > (int)bookings->len)
        act_refuse(act, FAGAN_ERROR_NOT_FOUND, "There is no booking %d to move.", moved);
    else if (moved != UNSET)
        booking.overview = ((const Booking *)bookings->pdata[moved - 1])->overview;
    else if (booking.overview &&
             (act->inspection->kind != KIND_FORMAL || act->inspection->phase != PHASE_PLANNING))
        act_refuse(act, FAGAN_ERROR_PHASE,
                   "An overview is booked while a formal inspection is in planning.");
    if (!is_time(booking.at))
        act_refuse(act, FAGAN_ERROR_INVALID, "“%s” is not a time.", booking.at);
    gate_meeting_length(act, booking.minutes);
    if (!act_proceeds(act))
        return;
    if (moved == UNSET)
        g_ptr_array_add(bookings, g_memdup2(&booking, sizeof booking));
    else
        *(Booking *)bookings->pdata[moved - 1] = booking;
}
