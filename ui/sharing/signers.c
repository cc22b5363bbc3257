#include "sharing/signers.h"

#include "forms/chooser.h"
#include "widgets/parts.h"

#include <glib/gi18n.h>

/* What a button knows. */
typedef struct {
    GtkWidget *page;
    FaganSession *session;
    const char *subject; /* a fingerprint or an entry's id, or NULL */
} Press;

typedef void Asker(const Press *press);

static FaganForm *form_new(const Press *press, Purpose purpose, const Request *request)
{
    return fagan_form_new(press->page, press->session, purpose, request);
}

static void add_key_entry(FaganForm *form, const char *hint)
{
    fagan_form_add_entry(form, &(Field){.label = _("Public key"), .slot = SLOT(key), .hint = hint});
}

static void ask_start(const Press *press)
{
    FaganForm *form =
        form_new(press,
                 press->subject
                     ? (Purpose){_("Begin Another List"), _("Begin Afresh"), project_start_signing}
                     : (Purpose){_("Require Signatures"), _("Require"), project_start_signing},
                 &(Request){.afresh = press->subject != NULL});

    fagan_form_add_text(
        form,
        press->subject ? _("Only for when every keeper's key is lost. To be let in, send your "
                           "public key to a keeper instead. Each desktop must choose between the "
                           "lists, and a new one shows nothing until it has.")
                       : _("From now on only signed entries will count, on every desktop. This "
                           "cannot be turned off. What is recorded here so far stands, so have "
                           "everyone sync first."),
        NULL);
    add_key_entry(form, _("Your first in ~/.ssh"));
    fagan_form_present(form);
}

static void ask_addition(const Press *press)
{
    FaganForm *form =
        form_new(press, (Purpose){_("Add a Signer"), _("Add"), project_add_signer}, &(Request){0});

    fagan_form_add_entry(
        form, &(Field){.label = _("Person"), .slot = SLOT(person), .hint = _("Name <email>")});
    add_key_entry(form, _("The line of their .pub file, or its path"));
    fagan_form_add_flag(form,
                        &(Field){.label = _("Keeper"),
                                 .slot = SLOT(keeper),
                                 .hint = _("May add signers, and remove later ones")},
                        FALSE);
    fagan_form_present(form);
}

static void import_file(gpointer page, const char *const *paths)
{
    fagan_form_attempt(
        fagan_form_new(page, g_object_get_data(page, "session"),
                       (Purpose){_("Import Signers"), _("Import"), project_import_signers},
                       &(Request){.file = paths[0]}));
}

static void ask_import(const Press *press)
{
    g_object_set_data(G_OBJECT(press->page), "session", press->session);
    choose_files(press->page, press->session,
                 (Purpose){_("Import Allowed Signers"), _("Import"), NULL}, import_file);
}

static void ask_acceptance(const Press *press)
{
    FaganForm *form = form_new(
        press, (Purpose){_("Accept Unsigned Entries"), _("Accept"), project_accept_unsigned},
        &(Request){0});

    fagan_form_add_text(
        form,
        _("For work that someone did before their desktop heard of the signers. All "
          "of an inspection's unsigned entries will count, as claims, so read them "
          "first."),
        NULL);
    fagan_form_add_entry(form, &(Field){.label = _("Inspection"),
                                        .slot = SLOT(inspection),
                                        .hint = _("The start of its id, which its Summary shows"),
                                        .if_empty = ""});
    fagan_form_present(form);
}

static void ask_removal(const Press *press)
{
    FaganForm *form =
        form_new(press, (Purpose){_("Remove the Key"), _("Remove"), project_remove_signer},
                 &(Request){.person = press->subject});

    fagan_form_add_text(form, _("What it has signed so far still counts."), NULL);
    fagan_form_add_entry(
        form, &(Field){.label = _("Reason"), .slot = SLOT(reason), .hint = _("Optional")});
    fagan_form_present(form);
}

static void ask_choice(const Press *press)
{
    FaganForm *form =
        form_new(press, (Purpose){_("Keep to This List"), _("Choose"), project_choose_signers},
                 &(Request){.item = press->subject});

    fagan_form_add_text(
        form, _("Check its key with whoever began it, by another way than the remote."), NULL);
    fagan_form_present(form);
}

typedef struct {
    Press press;
    Asker *ask;
    char subject[];
} Button;

static void on_clicked(GtkWidget *widget, const Button *button)
{
    button->ask(&button->press);
}

static void add_button(GtkWidget *row, Press press, const char *label, Asker *ask)
{
    const gsize size = press.subject ? strlen(press.subject) + 1 : 0;
    Button *button = g_malloc(sizeof *button + size);
    GtkWidget *widget =
        g_object_new(GTK_TYPE_BUTTON, "label", label, "valign", GTK_ALIGN_CENTER, NULL);

    button->press = press;
    button->ask = ask;
    if (press.subject)
        button->press.subject = memcpy(button->subject, press.subject, size);
    g_object_set_data_full(G_OBJECT(widget), "button", button, g_free);
    g_signal_connect(widget, "clicked", G_CALLBACK(on_clicked), button);
    gtk_box_append(GTK_BOX(row), widget);
}

static GtkWidget *add_row(GtkBox *box, const char *heading, const char *detail)
{
    GtkWidget *row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
    GtkWidget *words =
        g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "hexpand", TRUE, NULL);

    gtk_box_append(GTK_BOX(words), label_new(heading, NULL));
    gtk_box_append(GTK_BOX(words), label_new(detail, "aside"));
    gtk_box_append(GTK_BOX(row), words);
    gtk_box_append(box, row);
    return row;
}

static void add_lists(GtkBox *box, Press press, const Trust *trust)
{
    gtk_box_append(box,
                   label_new(trust->start ? _("There are several lists of signers.")
                                          : _("There are several lists of signers, and nothing "
                                              "counts until you choose your team's."),
                             "notice"));
    for (guint i = 0; i < trust->starts->len; i++) {
        const Entry *start = trust->starts->pdata[i];
        g_autofree char *heading =
            g_strdup_printf(_("Begun by %s%s"), start->says.actor,
                            start == trust->start ? _(" · in use here") : "");
        GtkWidget *row = add_row(box, heading, start->says.key);

        press.subject = start->id;
        if (start != trust->start)
            add_button(row, press, _("Keep to This List…"), ask_choice);
    }
    gtk_box_append(box, gtk_separator_new(GTK_ORIENTATION_HORIZONTAL));
}

void signers_show(GtkBox *box, GtkWidget *page, FaganSession *session, const Trust *trust)
{
    GtkWidget *buttons = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
    const Press press = {page, session, NULL};

    box_empty(box);
    if (trust->starts->len > 1)
        add_lists(box, press, trust);
    for (guint i = 0; i < trust->signers->len; i++) {
        const Signer *signer = trust->signers->pdata[i];
        g_autofree char *heading =
            g_strdup_printf(signer->keeper ? _("%s · keeper") : "%s", signer->person);

        if (!signer->removed)
            add_button(add_row(box, heading, signer->fingerprint),
                       (Press){page, session, signer->fingerprint}, _("Remove…"), ask_removal);
    }
    if (trust->starts->len == 0) {
        gtk_box_append(box,
                       label_new(_("Each name in the records is a claim: whoever can write to the "
                                   "remote can use any. With signatures, each entry is proved by "
                                   "its writer's SSH key."),
                                 NULL));
        add_button(buttons, press, _("Require Signatures…"), ask_start);
    } else {
        add_button(buttons, press, _("Add a Signer…"), ask_addition);
        add_button(buttons, press, _("Import…"), ask_import);
        add_button(buttons, press, _("Accept Unsigned Entries…"), ask_acceptance);
        add_button(buttons, (Press){page, session, "afresh"}, _("Begin Afresh…"), ask_start);
    }
    gtk_box_append(box, buttons);
}
