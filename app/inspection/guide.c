#include "inspection/guide.h"

#include "inspection/wording.h"

#include <glib/gi18n.h>

enum {
    FORMAL = BIT(KIND_FORMAL),
    WALKTHROUGH = BIT(KIND_WALKTHROUGH),
    DESK_CHECK = BIT(KIND_DESK_CHECK),
    TOGETHER = FORMAL | WALKTHROUGH,
    ANY_KIND = TOGETHER | DESK_CHECK,
};

enum {
    MODERATOR = BIT(ROLE_MODERATOR),
    AUTHOR = BIT(ROLE_AUTHOR),
    READER = BIT(ROLE_READER),
    SCRIBE = BIT(ROLE_SCRIBE),
    INSPECTOR = BIT(ROLE_INSPECTOR),
    VERIFIER = BIT(ROLE_VERIFIER),
};

typedef struct {
    Phase phase;
    guint kinds;
    guint roles; /* who is told; none if it speaks of the phase itself */
    const char *text;
} Advice;

// clang-format off
static const Advice advice[] = {
    {PHASE_PLANNING, FORMAL, 0, N_("The code is frozen, so everyone will read the same text. This is the time to check that it is ready, and that the team has what it needs to judge it.")},
    {PHASE_PLANNING, WALKTHROUGH, 0, N_("The code is frozen, so everyone will see the same text. Nobody has to prepare: the next step is the meeting.")},
    {PHASE_PLANNING, DESK_CHECK, 0, N_("The code is frozen, so your notes will keep their places while you go on working.")},
    {PHASE_PLANNING, FORMAL, MODERATOR, N_("Confirm the team and book the meeting, leaving people time to prepare. Book an overview too if the code is new to them. Then go on.")},
    {PHASE_PLANNING, WALKTHROUGH, MODERATOR, N_("Book the meeting, and go on to it when the time comes.")},
    {PHASE_PLANNING, TOGETHER, AUTHOR, N_("Attach the requirements or the design that the code must meet. If you commit more changes now, freeze a new baseline.")},
    {PHASE_PLANNING, DESK_CHECK, AUTHOR, N_("Attach whatever the code must meet, if you wish, and start preparation.")},

    {PHASE_OVERVIEW, ANY_KIND, 0, N_("The author explains the purpose and the design, so that the others can read the code alone. Nobody looks for defects yet.")},
    {PHASE_OVERVIEW, ANY_KIND, MODERATOR, N_("Start preparation once everyone knows enough to read alone.")},
    {PHASE_OVERVIEW, ANY_KIND, AUTHOR, N_("Say what the code is for and how it fits in, without going through it line by line.")},
    {PHASE_OVERVIEW, ANY_KIND, READER | SCRIBE | INSPECTOR, N_("Ask whatever you need in order to read the code alone.")},

    {PHASE_PREPARATION, FORMAL, 0, N_("Each person reads the code alone and slowly, against the documents and the checklist. Notes stay private until they are submitted, so that nobody is led by another's finds.")},
    {PHASE_PREPARATION, DESK_CHECK, 0, N_("You read your own code as a stranger would: slowly, and against the checklist.")},
    {PHASE_PREPARATION, FORMAL, MODERATOR | READER | SCRIBE | INSPECTOR, N_("Note each suspected defect, question and typo, answer the checklist, and submit with your time.")},
    {PHASE_PREPARATION, FORMAL, READER, N_("Work out how you will put each passage in your own words.")},
    {PHASE_PREPARATION, FORMAL, MODERATOR, N_("Go to the meeting when the others have submitted too.")},
    {PHASE_PREPARATION, FORMAL, AUTHOR, N_("You need not prepare, but you may write notes like anyone else.")},
    {PHASE_PREPARATION, DESK_CHECK, AUTHOR, N_("Write a note on whatever looks wrong, answer the checklist and submit. Then accept the notes that are real defects.")},

    {PHASE_MEETING, FORMAL, 0, N_("The team goes through the code in order, and agrees which notes are defects. The aim is to find them: not to solve them, and never to judge the author.")},
    {PHASE_MEETING, WALKTHROUGH, 0, N_("The author takes the others through the code, and they speak up where something looks wrong. The aim is to find defects, not to solve them.")},
    {PHASE_MEETING, TOGETHER, MODERATOR, N_("Start the meeting, keep the pace, and cut short any talk of solutions. End it with a verdict.")},
    {PHASE_MEETING, TOGETHER, READER, N_("Lead the way through the code, saying in your own words what each passage does.")},
    {PHASE_MEETING, TOGETHER, SCRIBE, N_("Accept, merge or reject each note as it comes up, and log the defects that the meeting itself finds.")},
    {PHASE_MEETING, FORMAL, AUTHOR, N_("Listen for where the reader's account differs from what you meant. Answer questions, without defending the code.")},
    {PHASE_MEETING, TOGETHER, INSPECTOR, N_("Speak up when the reading reaches something that you doubt.")},

    {PHASE_REWORK, TOGETHER, 0, N_("The author fixes the defects. One that will not be fixed now is deferred or waived, with a reason.")},
    {PHASE_REWORK, DESK_CHECK, 0, N_("You fix what you found. A defect that will not be fixed now is deferred or waived, with a reason.")},
    {PHASE_REWORK, ANY_KIND, AUTHOR, N_("Commit each fix, and mark its defect fixed with that commit.")},
    {PHASE_REWORK, FORMAL, MODERATOR, N_("Start follow-up when every defect is fixed, deferred or waived.")},
    {PHASE_REWORK, WALKTHROUGH | DESK_CHECK, MODERATOR, N_("Check each fix once it is made, and close the inspection.")},

    {PHASE_FOLLOW_UP, ANY_KIND, 0, N_("Someone other than the author checks each fix against its defect, because fixes bring defects of their own.")},
    {PHASE_FOLLOW_UP, ANY_KIND, MODERATOR | VERIFIER, N_("Compare the code before and after each fix, and verify or reopen it.")},
    {PHASE_FOLLOW_UP, ANY_KIND, MODERATOR, N_("Close the inspection when all are settled, or hold a second round if much has changed.")},
    {PHASE_FOLLOW_UP, ANY_KIND, AUTHOR, N_("A defect that is reopened comes back to you.")},

    {PHASE_CLOSED, ANY_KIND, 0, N_("The record is sealed. It can still take an addendum, or a link to a defect that it missed.")},
    {PHASE_CANCELLED, ANY_KIND, 0, N_("It ended unfinished. Its record stays, and the code does not count as inspected.")},
};
// clang-format on

const char *guide_kind(Kind kind)
{
    static const char *const lines[] = {
        [KIND_FORMAL] =
            N_("A team prepares alone, meets, and verifies each fix. For the riskiest code."),
        [KIND_WALKTHROUGH] = N_("The author leads peers through the code. Nobody has to prepare."),
        [KIND_DESK_CHECK] =
            N_("The author reads it alone, with a checklist. For code of little risk."),
    };

    return _(lines[kind]);
}

const char *guide_role(Kind kind, Role role)
{
    static const char *const lines[] = {
        [ROLE_MODERATOR] = N_("Runs the inspection; never the author"),
        [ROLE_AUTHOR] = N_("Wrote the code, and will fix it"),
        [ROLE_READER] = N_("Retells the code in the meeting"),
        [ROLE_SCRIBE] = N_("Logs the defects in the meeting"),
        [ROLE_INSPECTOR] = N_("Anyone else who inspects"),
        [ROLE_VERIFIER] = N_("Checks the fixes; else the moderator does"),
    };

    return kind != KIND_FORMAL && role == ROLE_MODERATOR ? _("Runs the inspection")
                                                         : _(lines[role]);
}

guint guide_roles_named(Kind kind)
{
    static const guint roles[] = {
        [KIND_FORMAL] = MODERATOR | AUTHOR | READER | SCRIBE | INSPECTOR,
        [KIND_WALKTHROUGH] = AUTHOR | SCRIBE | INSPECTOR,
        [KIND_DESK_CHECK] = AUTHOR,
    };

    return roles[kind];
}

char *guide_forecast(const Policy *policy, Kind kind, int lines)
{
    g_autofree char *time = words_for_minutes(policy_minutes(policy, lines));
    const int meetings = policy_meetings(policy, lines);

    if (kind == KIND_FORMAL)
        return policy_forecast(policy, lines);
    if (kind == KIND_DESK_CHECK)
        return g_strdup_printf("%d code line%s: about %s of reading, and no meeting", lines,
                               plural(lines), time);
    return g_strdup_printf("%d code line%s: no preparation, and about %s in %d meeting%s", lines,
                           plural(lines), time, meetings, plural(meetings));
}

static gboolean applies(const Advice *item, const Inspection *inspection)
{
    return item->phase == inspection->phase && item->kinds & BIT(inspection->kind);
}

const char *guide_phase(const Inspection *inspection)
{
    for (gsize i = 0; i < G_N_ELEMENTS(advice); i++) {
        if (applies(&advice[i], inspection) && !advice[i].roles)
            return _(advice[i].text);
    }
    return "";
}

char *guide_part(const Inspection *inspection, const Participant *participant)
{
    g_autoptr(GString) text = g_string_new(NULL);

    if (!participant || !participant->roles || inspection->phase >= PHASE_CLOSED)
        return NULL;
    if (participant->absence && inspection->phase <= PHASE_MEETING)
        return g_strdup(_("You are marked absent, so nothing waits for you."));
    if (inspection->phase == PHASE_PREPARATION && participant->submitted &&
        inspection->kind == KIND_FORMAL)
        return g_strdup(_("You have submitted, and can now read what others have submitted."));
    for (gsize i = 0; i < G_N_ELEMENTS(advice); i++) {
        if (applies(&advice[i], inspection) && advice[i].roles & participant->roles)
            g_string_append_printf(text, "%s%s", text->len ? " " : "", _(advice[i].text));
    }
    return g_strdup(text->len ? text->str : _("Nothing is asked of you in this phase."));
}
