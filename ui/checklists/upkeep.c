#include "checklists/upkeep.h"

typedef struct {
    FaganSession *session;
    Job job;
    int reading; /* how many jobs are under way */
    guint timer;
} Upkeep;

typedef struct {
    void (*keep)(gpointer widget);
    gboolean knows_window;
} Leaving;

/* A change ends with the session's "listed", which has the files read again. */
static void on_read(gpointer widget, const Job *job)
{
    Upkeep *upkeep = job->data;

    if (--upkeep->reading == 0 && job->result && !fagan_session_is_busy(upkeep->session))
        upkeep->job.reply(widget, job);
}

static void read_again(GtkWidget *widget)
{
    Upkeep *upkeep = g_object_get_data(G_OBJECT(widget), "upkeep");
    Job job = upkeep->job;

    if (!gtk_widget_get_mapped(widget))
        return;
    job.data = upkeep;
    job.reply = on_read;
    upkeep->reading++;
    fagan_session_read(upkeep->session, &job);
}

static gboolean on_timer(gpointer data)
{
    const Upkeep *upkeep = data;

    if (upkeep->reading == 0)
        read_again(upkeep->job.owner);
    return G_SOURCE_CONTINUE;
}

static void on_map(GtkWidget *widget, Upkeep *upkeep)
{
    upkeep->timer = g_timeout_add_seconds(1, on_timer, upkeep);
    read_again(widget);
}

static void on_unmap(GtkWidget *widget, Upkeep *upkeep)
{
    g_clear_handle_id(&upkeep->timer, g_source_remove);
}

void keep_reading(FaganSession *session, const Job *job)
{
    Upkeep *upkeep = g_memdup2(&(Upkeep){.session = session, .job = *job}, sizeof(Upkeep));

    g_object_set_data_full(job->owner, "upkeep", upkeep, g_free);
    g_signal_connect_after(job->owner, "map", G_CALLBACK(on_map), upkeep);
    g_signal_connect(job->owner, "unmap", G_CALLBACK(on_unmap), upkeep);
    g_signal_connect_object(session, "listed", G_CALLBACK(read_again), job->owner,
                            G_CONNECT_SWAPPED);
}

static gboolean on_leaving(GObject *widget)
{
    ((const Leaving *)g_object_get_data(widget, "leaving"))->keep(widget);
    return GDK_EVENT_PROPAGATE;
}

static void watch_window(GtkWidget *widget, Leaving *leaving)
{
    if (!leaving->knows_window)
        g_signal_connect_object(gtk_widget_get_root(widget), "close-request",
                                G_CALLBACK(on_leaving), widget, G_CONNECT_SWAPPED);
    leaving->knows_window = TRUE;
}

void keep_on_leaving(gpointer widget, void (*keep)(gpointer widget))
{
    Leaving *leaving = g_memdup2(&(Leaving){keep, FALSE}, sizeof(Leaving));

    g_object_set_data_full(widget, "leaving", leaving, g_free);
    g_signal_connect(widget, "map", G_CALLBACK(watch_window), leaving);
    g_signal_connect(widget, "unmap", G_CALLBACK(keep), NULL);
}
