#include "planning/offering.h"

#include "inspection/person.h"
#include "inspection/wording.h"
#include "project/planning.h"
#include "project/survey.h"
#include "widgets/offers.h"

#include <glib/gi18n.h>

static gboolean is_among(const char *person, const char *const *people)
{
    while (people && *people && !person_same(person, *people))
        people++;
    return people && *people;
}

static void add_person(GPtrArray *offers, const char *person, const char *remark)
{
    g_autofree char *name = person_name(person);
    g_autofree char *email = person_email(person);
    g_autofree char *footer = g_strdup_printf("%s · %s", email, remark);

    offers_add(offers, person, name, footer);
}

void offers_add_people(GPtrArray *offers, const GPtrArray *people, const Request *request)
{
    for (guint i = 0; people && i < people->len; i++) {
        const Contributor *contributor = people->pdata[i];
        g_autoptr(GString) remark = g_string_new(NULL);

        g_string_printf(remark,
                        ngettext("%d recent commit", "%d recent commits", contributor->commits),
                        contributor->commits);
        if (request->scope && request->scope[0])
            g_string_append_printf(remark, _(", %d to these files"), contributor->touches);
        if (!is_among(contributor->person, request->inspectors))
            add_person(offers, contributor->person, remark->str);
    }
}

/* Offers are a convenience: where they cannot be read there are none, and the fields still work. */
static gpointer read_people(Project *project, const Job *job, GError **error)
{
    g_autoptr(GPtrArray) people = project_people(project, job->request, NULL);
    GPtrArray *offers = offers_new();

    for (const char *const *person = job->request->inspectors; person && *person; person++)
        add_person(offers, *person, _("in the team"));
    offers_add_people(offers, people, job->request);
    return offers;
}

static gpointer read_revisions(Project *project, const Job *job, GError **error)
{
    g_autoptr(GPtrArray) refs = project_refs(project);
    GPtrArray *offers = offers_new();

    for (guint i = 0; i < refs->len; i++) {
        const Ref *ref = refs->pdata[i];
        g_autofree char *day = words_for_day(ref->time);
        g_autofree char *footer = g_strdup_printf("%s · %s", ref->kind, day);

        if (g_utf8_validate(ref->name, -1, NULL))
            offers_add(offers, ref->name, ref->name, footer);
    }
    return offers;
}

static gpointer read_code(Project *project, const Job *job, GError **error)
{
    g_autoptr(Survey) survey =
        project_survey(project, &(Request){.revision = job->request->revision},
                       &(Progress){.cancellable = job->cancellable}, NULL);
    GPtrArray *offers = offers_new();

    for (guint i = 0; survey && i < survey->files->len; i++) {
        const char *path = g_array_index(survey->files, SurveyFile, i).file.path;
        if (g_utf8_validate(path, -1, NULL))
            offers_add(offers, path, path, _("The whole file"));
    }
    for (guint i = 0; survey && i < survey->rows->len; i++) {
        const SurveyRow *row = survey_row(survey, i);
        const int lines = row->function->code_lines;
        g_autofree char *scope = g_strjoin(":", row->in->file.path, row->function->name, NULL);
        g_autofree char *footer = g_strdup_printf(
            ngettext("%s · %d code line", "%s · %d code lines", lines), row->in->file.path, lines);

        if (g_utf8_validate(scope, -1, NULL))
            offers_add(offers, scope, row->function->name, footer);
    }
    return offers;
}

static void on_read(gpointer owner, const Job *job)
{
    if (job->result)
        g_ptr_array_extend_and_steal(job->data, g_ptr_array_ref(job->result));
}

GPtrArray *offers_read(gpointer owner, FaganSession *session, Offering offering,
                       const Request *request)
{
    static const struct {
        const char *key;
        gpointer (*read)(Project *project, const Job *job, GError **error);
    } readers[] = {
        [OFFER_PEOPLE] = {"offered-people", read_people},
        [OFFER_REVISIONS] = {"offered-revisions", read_revisions},
        [OFFER_CODE] = {"offered-code", read_code},
    };
    GPtrArray *offers = offers_new();

    g_object_set_data_full(owner, readers[offering].key, offers, (GDestroyNotify)g_ptr_array_unref);
    fagan_session_read(session, &(Job){.work = readers[offering].read,
                                       .free_result = (GDestroyNotify)g_ptr_array_unref,
                                       .request = request,
                                       .data = g_ptr_array_ref(offers),
                                       .free_data = (GDestroyNotify)g_ptr_array_unref,
                                       .reply = on_read,
                                       .owner = owner});
    return offers;
}
