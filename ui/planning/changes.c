#include "planning/changes.h"

#include "forms/chooser.h"
#include "inspection/wording.h"
#include "planning/fields.h"
#include "planning/offering.h"
#include "project/planning.h"
#include "widgets/parts.h"

#include <glib/gi18n.h>

static const struct {
    const char *label;
    gsize slot;
} standings[] = {{N_("Required"), SLOT(inspectors)},
                 {N_("Optional"), SLOT(optional)},
                 {N_("Leaves"), SLOT(leaving)}};

/* The mark stands for the person, and is in sight, and so sent, only while the choice differs. */
static void on_standing(FaganChoice *choice, GtkWidget *mark)
{
    const char *chosen = fagan_choice_get(choice);

    gtk_widget_set_visible(mark, !g_str_equal(chosen, g_object_get_data(G_OBJECT(mark), "was")));
    for (gsize i = 0; i < G_N_ELEMENTS(standings); i++) {
        if (g_str_equal(standings[i].label, chosen))
            fagan_form_redirect(FAGAN_FORM(gtk_widget_get_root(mark)), mark, standings[i].slot);
    }
}

static void add_standing(FaganForm *form, const Participant *inspector)
{
    const char *was = standings[inspector->optional ? 1 : 0].label;
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 8);
    GtkWidget *mark = gtk_label_new("changed");
    FaganChoice *choice = fagan_choice_new();

    for (gsize i = 0; i < G_N_ELEMENTS(standings); i++)
        fagan_choice_add(choice, standings[i].label, _(standings[i].label));
    fagan_choice_offer(choice, inspector->name);
    fagan_choice_set(choice, was);
    gtk_widget_add_css_class(mark, "aside");
    gtk_widget_set_visible(mark, FALSE);
    g_object_set_data(G_OBJECT(mark), "was", (gpointer)was);
    gtk_box_append(GTK_BOX(box), g_object_new(GTK_TYPE_LABEL, "label", inspector->name, "xalign",
                                              0.0F, "ellipsize", PANGO_ELLIPSIZE_END, "hexpand",
                                              TRUE, "max-width-chars", 10, NULL));
    gtk_box_append(GTK_BOX(box), mark);
    gtk_box_append(GTK_BOX(box), GTK_WIDGET(choice));
    fagan_form_add_row(form, term_words(&role_terms, ROLE_INSPECTOR), box);
    fagan_form_bind(form, &(Field){.slot = SLOT(inspectors), .initial = inspector->person}, mark);
    g_signal_connect(choice, "chosen", G_CALLBACK(on_standing), mark);
}

static GPtrArray *offer_team(FaganForm *form, FaganSession *session, const Inspection *inspection)
{
    g_autofree const char **team = g_new0(const char *, inspection->participants->len + 1);

    for (guint i = 0, count = 0; i < inspection->participants->len; i++) {
        const Participant *participant = inspection->participants->pdata[i];
        if (participant->roles)
            team[count++] = participant->person;
    }
    return offers_read(form, session, OFFER_PEOPLE, &(Request){.inspectors = team});
}

void ask_roles(gpointer parent, FaganSession *session)
{
    static const Role held[] = {ROLE_AUTHOR, ROLE_MODERATOR, ROLE_READER, ROLE_SCRIBE,
                                ROLE_VERIFIER};
    const Inspection *inspection = fagan_session_record(session)->inspection;
    FaganForm *form = step_form_new(parent, session,
                                    (Purpose){_("Change the Roles"), _("Change"), project_assign});
    GPtrArray *people = offer_team(form, session, inspection);

    if (inspection->kind == KIND_DESK_CHECK) {
        fagan_form_add_text(form, _("A desk check is one person's. This hands it over."),
                            "dim-label");
        form_add_role(form, inspection->kind, ROLE_AUTHOR, NULL, people);
        fagan_form_present(form);
        return;
    }
    fagan_form_add_text(form,
                        _("Whoever loses their only role stays on as an inspector. For one meeting "
                          "only, name a stand-in when you start it."),
                        "dim-label");
    for (gsize i = 0; i < G_N_ELEMENTS(held); i++) {
        const Participant *holder = inspection_holder(inspection, held[i]);
        form_add_role(form, inspection->kind, held[i], holder ? holder->person : NULL, people);
    }
    fagan_form_send_only_changes(form);
    for (guint i = 0; i < inspection->participants->len; i++) {
        const Participant *participant = inspection->participants->pdata[i];
        if (participant->roles & BIT(ROLE_INSPECTOR))
            add_standing(form, participant);
    }
    form_add_inspectors(form, people);
    fagan_form_present(form);
}

/* `record` is the one that the form's choices were made from. */
static void tell_return_from_absence(FaganForm *form, Request *request, const Record *record)
{
    const Participant *participant = inspection_participant(record->inspection, request->person);

    request->undo = participant && participant->absence;
}

void ask_absence(gpointer parent, FaganSession *session)
{
    Record *record = record_ref((Record *)fagan_session_record(session));
    const GPtrArray *team = record->inspection->participants;
    FaganForm *form =
        step_form_new(parent, session, (Purpose){_("Mark an Absence"), _("Mark"), project_excuse});
    FaganChoice *who = fagan_choice_new();

    for (guint i = 0; i < team->len; i++) {
        const Participant *participant = team->pdata[i];
        g_autofree char *label = g_strdup_printf(
            participant->absence ? _("%s is back") : _("%s is away"), participant->name);

        if (participant->roles && participant != record->viewer)
            fagan_choice_add(who, participant->person, label);
    }
    fagan_form_add_text(form,
                        _("The inspection does not wait for someone who is away. They keep their "
                          "roles, and can be marked as back."),
                        "dim-label");
    fagan_form_add_choice(form, &(Field){.label = _("Who"), .slot = SLOT(person)}, who);
    fagan_form_add_entry(form, &(Field){.label = _("Reason"),
                                        .slot = SLOT(reason),
                                        .hint = _("Optional; the report shows it")});
    g_object_set_data_full(G_OBJECT(form), "record", record, (GDestroyNotify)record_unref);
    g_signal_connect(form, "checking", G_CALLBACK(tell_return_from_absence), record);
    fagan_form_present(form);
}

void ask_baseline(gpointer parent, FaganSession *session)
{
    const Inspection *inspection = fagan_session_record(session)->inspection;
    const Request none = {0};
    g_autofree char *text = g_strdup_printf(
        _("The text is frozen at %.*s. This freezes the same code as another revision has it.%s"),
        SHORT_ID, inspection->commit,
        inspection->criteria->len ? _(" The entry criteria must then be ticked again.") : "");
    FaganForm *form = step_form_new(
        parent, session, (Purpose){_("Freeze a New Baseline"), _("Freeze"), project_baseline});

    fagan_form_add_text(form, text, "dim-label");
    form_add_offered(form, &(Field){.label = _("Revision"), .slot = SLOT(revision), .hint = "HEAD"},
                     offers_read(form, session, OFFER_REVISIONS, NULL), _("Choose the revision"));
    fagan_form_add_text(form, _("To inspect other code instead, name all of it."), "dim-label");
    form_add_scope(form, &none, offers_read(form, session, OFFER_CODE, NULL));
    fagan_form_present(form);
}

void ask_attachment(gpointer parent, FaganSession *session)
{
    const Request request = fagan_session_request(session);

    ask_files(parent, session, (Purpose){_("Attach Documents"), _("Attach"), project_attach},
              &request);
}

void ask_criteria(gpointer parent, FaganSession *session)
{
    const Inspection *inspection = fagan_session_record(session)->inspection;

    if (inspection->criteria->len == 0) {
        fagan_session_tell(session, _("This inspection has no entry criteria. A team sets them in "
                                      "its policy, for the inspections that it plans afterwards."));
        return;
    }
    FaganForm *form = step_form_new(
        parent, session, (Purpose){_("Tick the Entry Criteria"), _("Save"), project_tick});
    fagan_form_add_text(
        form,
        _("Is the code ready for people to spend time on? To go on despite a No, the "
          "moderator gives a reason."),
        "dim-label");
    for (guint i = 0; i < inspection->criteria->len; i++) {
        FaganChoice *answers = NULL;
        fagan_form_add_widget(form, criterion_row_new(inspection, i, &answers));
        fagan_form_bind(form, &(Field){.slot = SLOT(words)}, answers);
    }
    fagan_form_send_only_changes(form);
    fagan_form_present(form);
}
