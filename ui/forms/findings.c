#include "forms/findings.h"

#include <glib/gi18n.h>

char *place_text(Place place)
{
    return place.path ? place_format(place) : NULL;
}

char *question_text(const Finding *finding)
{
    return finding->question == UNSET ? g_strdup(NOTHING)
                                      : g_strdup_printf("%d", finding->question);
}

void add_text_and_place(FaganForm *form, const Finding *finding)
{
    g_autofree char *place = place_text(finding->place);

    fagan_form_add_paragraph(
        form,
        &(Field){.label = _("Text"), .slot = SLOT(text), .initial = finding->text, .if_empty = ""});
    fagan_form_add_entry(form, &(Field){.label = _("Place"),
                                        .slot = SLOT(place),
                                        .initial = place,
                                        .hint = _("Nowhere: something is missing"),
                                        .if_empty = NOTHING});
}

void add_question(FaganForm *form, FaganSession *session, const Finding *finding)
{
    const GPtrArray *questions = fagan_session_record(session)->inspection->questions;
    g_autofree char *initial = question_text(finding);

    if (questions->len == 0)
        return;
    FaganChoice *choice = fagan_choice_new();
    fagan_choice_add(choice, NOTHING, _("No question"));
    for (guint i = 0; i < questions->len; i++) {
        g_autofree char *number = g_strdup_printf("%u", i + 1);
        g_autofree char *label =
            g_strdup_printf("%s. %s", number, ((const Question *)questions->pdata[i])->text);
        fagan_choice_add(choice, number, label);
    }
    fagan_form_add_choice(
        form, &(Field){.label = _("Checklist"), .slot = SLOT(question), .initial = initial},
        choice);
}

FaganForm *form_on_defect(gpointer parent, FaganSession *session, Purpose purpose,
                          const Defect *defect)
{
    g_autofree char *title = g_strdup_printf(purpose.title, defect->label);
    Request request = fagan_session_request(session);

    request.label = defect->label;
    purpose.title = title;
    return fagan_form_new(parent, session, purpose, &request);
}
