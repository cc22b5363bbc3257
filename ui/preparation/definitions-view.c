#include "preparation/definitions-view.h"

#include "preparation/forms.h"
#include "project/browsing.h"
#include "widgets/findings.h"
#include "widgets/parts.h"

#include <glib/gi18n.h>

/* Where a jump started. */
typedef struct {
    Source *source;
    int line;
    int column;
} Origin;

struct _FaganDefinitionsView {
    AdwBin parent;
    GtkLabel *title;
    FaganCardList *choices;

    FaganSession *session;
    FaganSourceView *source;
    GArray *targets; /* Target, of the latest lookup */
    GArray *trail;   /* Origin */
    char *baseline;  /* that the trail is in */
    gboolean looking;
};

G_DEFINE_FINAL_TYPE(FaganDefinitionsView, fagan_definitions_view, ADW_TYPE_BIN)

static void origin_clear(gpointer origin)
{
    source_unref(((Origin *)origin)->source);
}

static GtkTextBuffer *buffer_of(FaganDefinitionsView *self)
{
    return gtk_text_view_get_buffer(fagan_source_view_text(self->source));
}

static GtkTextIter cursor_of(FaganDefinitionsView *self)
{
    GtkTextIter cursor;

    gtk_text_buffer_get_iter_at_mark(buffer_of(self), &cursor,
                                     gtk_text_buffer_get_insert(buffer_of(self)));
    return cursor;
}

static void go_to(FaganDefinitionsView *self, Source *source, int line)
{
    fagan_source_view_show_in(self->source, fagan_session_record(self->session)->inspection, source,
                              (Place){source->path, line, line});
}

static void go_to_target(FaganDefinitionsView *self, guint index)
{
    const Target *target = &g_array_index(self->targets, Target, index);

    go_to(self, target->source, target->definition.line);
}

static void settle(FaganDefinitionsView *self)
{
    gtk_widget_grab_focus(GTK_WIDGET(fagan_source_view_text(self->source)));
    gtk_widget_set_visible(GTK_WIDGET(self), FALSE);
}

static void on_selected(FaganDefinitionsView *self)
{
    const char *id = fagan_card_list_selected(self->choices);

    if (id)
        go_to_target(self, g_ascii_strtoull(id, NULL, 10));
}

static void offer(FaganDefinitionsView *self, const char *name)
{
    g_autofree char *title =
        g_strdup_printf(g_array_index(self->targets, Target, 0).hidden
                            ? _("“%s” is defined only where this file cannot see it.")
                            : _("“%s” has several definitions."),
                        name);

    for (guint i = 0; i < self->targets->len; i++) {
        const Target *target = &g_array_index(self->targets, Target, i);
        const Place place = {target->source->path, target->definition.line, 0};
        g_autofree char *id = g_strdup_printf("%u", i);
        g_autofree char *heading = place_format_briefly(place);
        g_autofree char *line = g_strstrip(source_line(target->source, place.first));
        fagan_card_list_add(self->choices,
                            &(Card){.id = id,
                                    .heading = heading,
                                    .state = definition_kind_name(target->definition.kind),
                                    .text = line,
                                    .footer = place.path});
    }
    gtk_label_set_text(self->title, title);
    fagan_card_list_show_afresh(self->choices);
    gtk_widget_set_visible(GTK_WIDGET(self), TRUE);
    fagan_card_list_select(self->choices, "0");
    gtk_widget_child_focus(GTK_WIDGET(self->choices), GTK_DIR_TAB_FORWARD);
}

static gpointer look_up(Project *project, const Job *job, GError **error)
{
    return project_look_up(project, job->request, error);
}

static void on_found(gpointer owner, const Job *job)
{
    FaganDefinitionsView *self = owner;
    const Lookup *lookup = job->result;

    self->looking = FALSE;
    if (!job_is_current(self->session, job))
        return;
    if (!lookup || lookup->caveat)
        fagan_session_tell(self->session, lookup ? lookup->caveat : job->error->message);
    if (!lookup)
        return;
    const GtkTextIter cursor = cursor_of(self);
    const Origin origin = {source_ref(fagan_source_view_source(self->source)),
                           gtk_text_iter_get_line(&cursor) + 1,
                           gtk_text_iter_get_line_offset(&cursor)};
    g_array_append_val(self->trail, origin);
    g_clear_pointer(&self->targets, g_array_unref);
    self->targets = g_array_ref(lookup->targets);
    settle(self);
    if (self->targets->len > 1 || g_array_index(self->targets, Target, 0).hidden)
        offer(self, job->request->name);
    else
        go_to_target(self, 0);
}

static gboolean is_in_name(char byte)
{
    return g_ascii_isalnum(byte) || byte == '_' || byte == '$' || (guchar)byte >= 0x80;
}

/* With a dot before it, if it is a member. NULL if the cursor touches no name. */
static char *name_at_cursor(FaganDefinitionsView *self)
{
    const GtkTextIter cursor = cursor_of(self);
    g_autofree char *line =
        source_line(fagan_source_view_source(self->source), gtk_text_iter_get_line(&cursor) + 1);
    int start = gtk_text_iter_get_line_index(&cursor);
    int end = start;

    while (start > 0 && is_in_name(line[start - 1]))
        start--;
    while (is_in_name(line[end]))
        end++;
    const gboolean member = (start > 0 && line[start - 1] == '.') ||
                            (start > 1 && strncmp(line + start - 2, "->", 2) == 0);
    const gboolean called = line[end] == '(' && fagan_source_view_source(self->source)->scan &&
                            fagan_source_view_source(self->source)->scan->cpp;
    return end > start
               ? g_strdup_printf("%s%.*s", member && !called ? "." : "", end - start, line + start)
               : NULL;
}

void fagan_definitions_view_follow(FaganDefinitionsView *self)
{
    g_autofree char *name = name_at_cursor(self);
    g_autofree char *use = place_format(fagan_source_view_selection(self->source));
    Request request = fagan_session_request(self->session);

    if (!name)
        fagan_session_tell(self->session, _("Put the cursor in a name, to go to its definition."));
    if (!name || self->looking)
        return;
    request.name = name;
    request.place = use;
    self->looking = TRUE;
    fagan_session_read(self->session, &(Job){.work = look_up,
                                             .free_result = (GDestroyNotify)lookup_free,
                                             .request = &request,
                                             .reply = on_found,
                                             .owner = self});
}

void fagan_definitions_view_go_back(FaganDefinitionsView *self)
{
    GtkTextIter cursor;

    if (self->trail->len == 0) {
        fagan_session_tell(self->session, _("There is no jump to go back from."));
        return;
    }
    const Origin origin = g_array_index(self->trail, Origin, self->trail->len - 1);
    settle(self);
    go_to(self, origin.source, origin.line);
    gtk_text_buffer_get_iter_at_line_offset(buffer_of(self), &cursor, origin.line - 1,
                                            origin.column);
    gtk_text_buffer_place_cursor(buffer_of(self), &cursor);
    g_array_set_size(self->trail, self->trail->len - 1);
}

static void on_shown(FaganDefinitionsView *self)
{
    const Record *record = fagan_session_record(self->session);
    g_autofree char *baseline = record ? baseline_key(record->inspection) : NULL;

    if (!text_renew(&self->baseline, baseline))
        return;
    g_array_set_size(self->trail, 0);
    gtk_widget_set_visible(GTK_WIDGET(self), FALSE);
}

void fagan_definitions_view_connect(FaganDefinitionsView *self, FaganSession *session,
                                    FaganSourceView *source)
{
    self->session = session;
    self->source = source;
    on_shown(self);
    g_signal_connect_object(session, "shown", G_CALLBACK(on_shown), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(source, "followed", G_CALLBACK(fagan_definitions_view_follow), self,
                            G_CONNECT_SWAPPED);
}

static void cancel(GtkWidget *widget, const char *action, GVariant *parameter)
{
    fagan_definitions_view_go_back(FAGAN_DEFINITIONS_VIEW(widget));
}

static void fagan_definitions_view_finalize(GObject *object)
{
    FaganDefinitionsView *self = FAGAN_DEFINITIONS_VIEW(object);

    g_clear_pointer(&self->targets, g_array_unref);
    g_array_unref(self->trail);
    g_free(self->baseline);
    G_OBJECT_CLASS(fagan_definitions_view_parent_class)->finalize(object);
}

static void fagan_definitions_view_class_init(FaganDefinitionsViewClass *class)
{
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->finalize = fagan_definitions_view_finalize;
    gtk_widget_class_install_action(widget, "definitions.cancel", NULL, cancel);
    gtk_widget_class_add_binding_action(widget, GDK_KEY_Escape, 0, "definitions.cancel", NULL);
    gtk_widget_class_set_template_from_resource(widget,
                                                UI_RESOURCES "preparation/definitions-view.ui");
    gtk_widget_class_bind_template_child(widget, FaganDefinitionsView, title);
    gtk_widget_class_bind_template_child(widget, FaganDefinitionsView, choices);
    gtk_widget_class_bind_template_callback(widget, on_selected);
    gtk_widget_class_bind_template_callback(widget, settle);
}

static void fagan_definitions_view_init(FaganDefinitionsView *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    self->trail = g_array_new(FALSE, FALSE, sizeof(Origin));
    g_array_set_clear_func(self->trail, origin_clear);
    fagan_card_list_describe(self->choices, _("Definitions"), "");
}
