#include "pages/search-page.h"

#include "inspection/wording.h"
#include "widgets/findings.h"
#include "widgets/parts.h"

#include <glib/gi18n.h>

enum { MOST_HITS = 50 };

static const char how_to[] = N_("Type words, or parts of them, from any note or defect, or from "
                                "its file's path. Double quotes keep words together.");

G_DECLARE_FINAL_TYPE(FaganSearchPage, fagan_search_page, FAGAN, SEARCH_PAGE, AdwBin)

struct _FaganSearchPage {
    AdwBin parent;
    GtkEditable *entry;
    FaganCardList *list;
    GtkLabel *more;

    FaganSession *session;
    GPtrArray *hits; /* Hit */
};

G_DEFINE_FINAL_TYPE(FaganSearchPage, fagan_search_page, ADW_TYPE_BIN)

static gpointer read_hits(Project *project, const Job *job, GError **error)
{
    return project_search(project, job->request, MOST_HITS + 1, error);
}

static void add_hit(FaganCardList *list, guint index, const Hit *hit)
{
    g_autofree char *id = g_strdup_printf("%u", index);
    g_autofree char *place = place_format((Place){hit->path, hit->line, hit->line});
    g_autofree char *heading =
        g_strjoin(" · ", g_str_equal(hit->kind, "note") ? _("Note") : hit->name, place, NULL);
    g_autofree char *grade = header_case(hit->grade);
    g_autofree char *state = header_case(hit->state);
    const Finding finding = {.severity = term_parse(&severity_terms, hit->grade, NULL)};

    fagan_card_list_add(list, &(Card){.id = id,
                                      .badge = grade,
                                      .badge_style = badge_style_of_finding(&finding),
                                      .heading = heading,
                                      .state = state,
                                      .text = hit->text,
                                      .footer = hit->title});
}

static void show_hits(FaganSearchPage *self, GPtrArray *hits, const char *when_empty)
{
    g_clear_pointer(&self->hits, g_ptr_array_unref);
    self->hits = hits ? g_ptr_array_ref(hits) : NULL;
    for (guint i = 0; hits && i < MIN(hits->len, MOST_HITS); i++)
        add_hit(self->list, i, hits->pdata[i]);
    fagan_card_list_describe(self->list, _("Results"), when_empty);
    fagan_card_list_show_afresh(self->list);
    label_show(self->more, hits && hits->len > MOST_HITS
                               ? _("These are the newest. Add a word to narrow the search.")
                               : NULL);
}

static void on_found(gpointer owner, const Job *job)
{
    FaganSearchPage *self = owner;

    if (g_str_equal(job->request->words[0], gtk_editable_get_text(self->entry)))
        show_hits(self, job->result,
                  job->error ? job->error->message
                             : _("No note or defect that you may see has all those words."));
}

static void search(FaganSearchPage *self)
{
    const char *const words[] = {gtk_editable_get_text(self->entry), NULL};

    if (words[0][strspn(words[0], " ")] == '\0')
        show_hits(self, NULL, _(how_to));
    else
        fagan_session_read(self->session, &(Job){.work = read_hits,
                                                 .free_result = (GDestroyNotify)g_ptr_array_unref,
                                                 .request = &(Request){.words = words},
                                                 .reply = on_found,
                                                 .owner = self});
}

static void open_hit(FaganSearchPage *self, const char *index)
{
    const Hit *hit = self->hits->pdata[g_ascii_strtoull(index, NULL, 10)];

    fagan_session_show_finding(self->session, hit->inspection, hit->name);
}

static void open_first(FaganSearchPage *self)
{
    if (fagan_card_list_first(self->list))
        open_hit(self, fagan_card_list_first(self->list));
}

GtkWidget *fagan_search_page_new(FaganSession *session)
{
    FaganSearchPage *self = g_object_new(fagan_search_page_get_type(), NULL);

    self->session = session;
    page_set_lead(self, self->entry);
    g_signal_connect_after(self, "map", G_CALLBACK(search), NULL);
    return GTK_WIDGET(self);
}

static void fagan_search_page_finalize(GObject *object)
{
    g_clear_pointer(&FAGAN_SEARCH_PAGE(object)->hits, g_ptr_array_unref);
    G_OBJECT_CLASS(fagan_search_page_parent_class)->finalize(object);
}

static void fagan_search_page_class_init(FaganSearchPageClass *class)
{
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->finalize = fagan_search_page_finalize;
    gtk_widget_class_set_template_from_resource(widget, UI_RESOURCES "pages/search-page.ui");
    gtk_widget_class_bind_template_child(widget, FaganSearchPage, entry);
    gtk_widget_class_bind_template_child(widget, FaganSearchPage, list);
    gtk_widget_class_bind_template_child(widget, FaganSearchPage, more);
    gtk_widget_class_bind_template_callback(widget, open_first);
    gtk_widget_class_bind_template_callback(widget, open_hit);
    gtk_widget_class_bind_template_callback(widget, search);
}

static void fagan_search_page_init(FaganSearchPage *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    fagan_card_list_open_on_click(self->list);
}
