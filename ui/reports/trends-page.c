#include "reports/trends-page.h"

#include "project/reports.h"
#include "reports/exports.h"
#include "widgets/document-view.h"
#include "widgets/parts.h"

#include <glib/gi18n.h>

G_DECLARE_FINAL_TYPE(FaganTrendsPage, fagan_trends_page, FAGAN, TRENDS_PAGE, AdwBin)

struct _FaganTrendsPage {
    AdwBin parent;
    AdwWindowTitle *title;
    FaganChoice *months;
    GtkSpinner *spinner;
    GtkWidget *scroller;
    GtkBox *blocks;
    AdwStatusPage *nothing;

    FaganSession *session;
    Document *document; /* that the charts borrow from */
    char *stamp;        /* of what was last asked for */
    gboolean reading;
    guint filling; /* adds a block at a time, so that the window keeps answering */
    guint shown;   /* blocks */
};

G_DEFINE_FINAL_TYPE(FaganTrendsPage, fagan_trends_page, ADW_TYPE_BIN)

/* NULL for all time. */
static char *first_day(FaganTrendsPage *self)
{
    const int months = (int)g_ascii_strtoll(fagan_choice_get(self->months), NULL, 10);
    g_autoptr(GDateTime) now = g_date_time_new_now_local();
    g_autoptr(GDateTime) then = g_date_time_add_months(now, -months);

    return months ? g_date_time_format(then, "%F") : NULL;
}

static GtkWidget *headlines_new(const Table *headlines)
{
    GtkWidget *row = g_object_new(GTK_TYPE_BOX, "spacing", 10, "homogeneous", TRUE, NULL);

    for (guint i = 0; i < table_rows(headlines); i++) {
        GtkWidget *tile = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);

        gtk_widget_add_css_class(tile, "card");
        gtk_box_append(GTK_BOX(tile), label_new(table_cell(headlines, i, 0), "aside"));
        gtk_box_append(GTK_BOX(tile), label_new(table_cell(headlines, i, 1), "title-2"));
        gtk_box_append(GTK_BOX(row), tile);
    }
    return row;
}

static gboolean fill(gpointer page)
{
    FaganTrendsPage *self = page;
    const Block *block = self->document->blocks->pdata[self->shown++];

    if (block->type != BLOCK_LEAD)
        gtk_box_append(self->blocks, block_view_new(block));
    if (self->shown < self->document->blocks->len)
        return G_SOURCE_CONTINUE;
    self->filling = 0;
    return G_SOURCE_REMOVE;
}

static void clear(FaganTrendsPage *self)
{
    g_clear_handle_id(&self->filling, g_source_remove);
    box_empty(self->blocks);
    g_clear_pointer(&self->document, document_free);
    self->shown = 0;
}

static void show(FaganTrendsPage *self, Document *document, const GError *error)
{
    const gboolean some = document && document->blocks->len > 1;

    clear(self);
    self->document = document;
    adw_window_title_set_subtitle(self->title, document ? document->subtitle : "");
    gtk_widget_set_visible(self->scroller, some);
    gtk_widget_set_visible(GTK_WIDGET(self->nothing), !some);
    if (error)
        status_page_show(self->nothing, _("The Trends Cannot Be Read"), error->message);
    else
        status_page_show(self->nothing, _("No Trends Yet"),
                         _("They appear once an inspection in this time has its verdict. Practice "
                           "does not count."));
    if (!some)
        return;
    gtk_box_append(self->blocks, headlines_new(document->headlines));
    self->filling = g_idle_add(fill, self);
}

static gpointer read_trends(Project *project, const Job *job, GError **error)
{
    return project_trends(project, job->request, &(Progress){.cancellable = job->cancellable},
                          error);
}

static void refresh(FaganTrendsPage *self);

/* Another desktop's work changes the records all the time, and the trends seldom. */
static void on_trends(gpointer owner, const Job *job)
{
    FaganTrendsPage *self = owner;
    const Document *document = job->result;

    self->reading = FALSE;
    gtk_spinner_stop(self->spinner);
    if (!document || !self->document || !json_equal(document->data, self->document->data))
        show(self, g_steal_pointer(&((Job *)job)->result), job->error);
    refresh(self);
}

static void refresh(FaganTrendsPage *self)
{
    const Overview *overview = fagan_session_overview(self->session);
    g_autofree char *since = first_day(self);
    g_autofree char *stamp = g_strdup_printf(
        "%d %s %s", overview->version, overview->basis ? overview->basis : "", since ? since : "");

    if (self->reading || !gtk_widget_get_mapped(GTK_WIDGET(self)) ||
        !text_renew(&self->stamp, stamp))
        return;
    self->reading = TRUE;
    gtk_spinner_start(self->spinner);
    fagan_session_read_at_length(self->session, &(Job){.work = read_trends,
                                                       .free_result = (GDestroyNotify)document_free,
                                                       .request = &(Request){.since = since},
                                                       .reply = on_trends,
                                                       .owner = self});
}

static void on_map(FaganTrendsPage *self)
{
    g_clear_pointer(&self->stamp, g_free);
    refresh(self);
}

static void export(GtkWidget *widget, const char *action, GVariant *parameter)
{
    FaganTrendsPage *self = FAGAN_TRENDS_PAGE(widget);
    g_autofree char *since = first_day(self);

    (g_str_equal(action, "trends.export") ? ask_trends : ask_follow_up)(self, self->session, since);
}

GtkWidget *fagan_trends_page_new(FaganSession *session)
{
    FaganTrendsPage *self = g_object_new(fagan_trends_page_get_type(), NULL);

    self->session = session;
    g_signal_connect_object(session, "listed", G_CALLBACK(refresh), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(session, "moved", G_CALLBACK(refresh), self, G_CONNECT_SWAPPED);
    g_signal_connect_swapped(self->months, "chosen", G_CALLBACK(refresh), self);
    g_signal_connect_after(self, "map", G_CALLBACK(on_map), NULL);
    return GTK_WIDGET(self);
}

static void fagan_trends_page_dispose(GObject *object)
{
    FaganTrendsPage *self = FAGAN_TRENDS_PAGE(object);

    if (self->document)
        clear(self);
    g_clear_pointer(&self->stamp, g_free);
    G_OBJECT_CLASS(fagan_trends_page_parent_class)->dispose(object);
}

static void fagan_trends_page_class_init(FaganTrendsPageClass *class)
{
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->dispose = fagan_trends_page_dispose;
    gtk_widget_class_install_action(widget, "trends.export", NULL, export);
    gtk_widget_class_install_action(widget, "trends.follow-up", NULL, export);
    gtk_widget_class_set_template_from_resource(widget, UI_RESOURCES "reports/trends-page.ui");
    gtk_widget_class_bind_template_child(widget, FaganTrendsPage, title);
    gtk_widget_class_bind_template_child(widget, FaganTrendsPage, months);
    gtk_widget_class_bind_template_child(widget, FaganTrendsPage, spinner);
    gtk_widget_class_bind_template_child(widget, FaganTrendsPage, scroller);
    gtk_widget_class_bind_template_child(widget, FaganTrendsPage, blocks);
    gtk_widget_class_bind_template_child(widget, FaganTrendsPage, nothing);
}

static void fagan_trends_page_init(FaganTrendsPage *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    fagan_choice_add(self->months, "0", _("All"));
    fagan_choice_add(self->months, "12", _("12 Months"));
    fagan_choice_add(self->months, "3", _("3 Months"));
    fagan_choice_offer(self->months, _("Period"));
    fagan_choice_set(self->months, "0");
}
