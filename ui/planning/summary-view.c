#include "planning/summary-view.h"

#include "widgets/document-view.h"

static void refresh_summary(gpointer box, const Record *record)
{
    g_autoptr(Document) document = report_compose(record, DETAIL_SUMMARY);

    document_view_fill(box, document);
}

GtkWidget *fagan_summary_view_new(FaganSession *session)
{
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 8);

    gtk_widget_add_css_class(box, "document");
    fagan_session_watch(session, box, refresh_summary);
    return box;
}
