#include "widgets/offers.h"

#include "inspection/when.h"
#include "widgets/card-list.h"
#include "widgets/parts.h"

#include <glib/gi18n.h>

enum { MOST_SHOWN = 30 };

typedef struct {
    char *text;
    char *heading;
    char *footer;
} Offer;

typedef struct {
    GtkEditable *entry;
    GtkEditable *search;
    FaganCardList *list;
    GPtrArray *offers;
} Picker;

static void offer_free(gpointer data)
{
    Offer *offer = data;

    g_free(offer->text);
    g_free(offer->heading);
    g_free(offer->footer);
    g_free(offer);
}

GPtrArray *offers_new(void)
{
    return g_ptr_array_new_with_free_func(offer_free);
}

void offers_add(GPtrArray *offers, const char *text, const char *heading, const char *footer)
{
    const Offer offer = {g_strdup(text), g_strdup(heading), g_strdup(footer)};

    g_ptr_array_add(offers, g_memdup2(&offer, sizeof offer));
}

static void picker_free(gpointer picker)
{
    g_ptr_array_unref(((Picker *)picker)->offers);
    g_free(picker);
}

static void show_matches(Picker *picker)
{
    const char *sought = gtk_editable_get_text(picker->search);
    const Offer *first = NULL;

    for (guint i = 0, shown = 0; i < picker->offers->len && shown < MOST_SHOWN; i++) {
        const Offer *offer = picker->offers->pdata[i];
        g_autofree char *words = g_strjoin(" ", offer->text, offer->heading, NULL);

        if (*sought && !g_str_match_string(sought, words, TRUE))
            continue;
        first = shown++ ? first : offer;
        fagan_card_list_add(
            picker->list,
            &(Card){.id = offer->text, .heading = offer->heading, .footer = offer->footer});
    }
    fagan_card_list_show_afresh(picker->list);
    fagan_card_list_select(picker->list, first ? first->text : NULL);
}

static void fill_entry(GtkEditable *entry, const char *text, GtkWidget *in_popover)
{
    gtk_editable_set_text(entry, text);
    gtk_popover_popdown(GTK_POPOVER(gtk_widget_get_ancestor(in_popover, GTK_TYPE_POPOVER)));
    gtk_widget_grab_focus(GTK_WIDGET(entry));
}

static void pick(Picker *picker, const char *text)
{
    if (text)
        fill_entry(picker->entry, text, GTK_WIDGET(picker->list));
}

static void pick_selected(Picker *picker)
{
    pick(picker, fagan_card_list_selected(picker->list));
}

static GtkWidget *button_new(const char *icon, const char *name, GtkWidget *content)
{
    GtkWidget *button =
        g_object_new(GTK_TYPE_MENU_BUTTON, "icon-name", icon, "tooltip-text", name, "popover",
                     g_object_new(GTK_TYPE_POPOVER, "child", content, NULL), NULL);

    widget_name(button, name);
    return button;
}

GtkWidget *offers_button_new(GtkEditable *entry, GPtrArray *offers, const char *name)
{
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 6);
    GtkWidget *button = button_new("pan-down-symbolic", name, box);
    GtkPopover *popover = gtk_menu_button_get_popover(GTK_MENU_BUTTON(button));
    Picker *picker = g_new(Picker, 1);

    *picker = (Picker){
        entry, GTK_EDITABLE(gtk_search_entry_new()),
        g_object_new(FAGAN_TYPE_CARD_LIST, "width-request", 380, "height-request", 280, NULL),
        g_ptr_array_ref(offers)};
    g_object_set_data_full(G_OBJECT(button), "picker", picker, picker_free);
    widget_name(GTK_WIDGET(picker->search), _("Search the offers"));
    fagan_card_list_describe(picker->list, name, _("The history has none. Type one in instead."));
    fagan_card_list_open_on_click(picker->list);
    gtk_box_append(GTK_BOX(box), GTK_WIDGET(picker->search));
    gtk_box_append(GTK_BOX(box), GTK_WIDGET(picker->list));
    g_signal_connect_swapped(popover, "show", G_CALLBACK(show_matches), picker);
    g_signal_connect_swapped(picker->search, "changed", G_CALLBACK(show_matches), picker);
    g_signal_connect_swapped(picker->search, "activate", G_CALLBACK(pick_selected), picker);
    g_signal_connect_swapped(picker->search, "stop-search", G_CALLBACK(gtk_popover_popdown),
                             popover);
    g_signal_connect_swapped(picker->list, "activated", G_CALLBACK(pick), picker);
    return button;
}

static void set_day(GtkCalendar *calendar, GtkEditable *entry, const char *time)
{
    g_autoptr(GDateTime) day = gtk_calendar_get_date(calendar);
    g_autofree char *date = g_date_time_format(day, "%F");
    g_autofree char *text = g_strjoin(" ", date, time, NULL);

    gtk_editable_set_text(entry, text);
}

static void on_day_selected(GtkCalendar *calendar, GtkEditable *entry)
{
    set_day(calendar, entry, NULL);
}

static void on_day_selected_for_time(GtkCalendar *calendar, GtkEditable *entry)
{
    g_autoptr(GDateTime) now = g_date_time_new_now_local();
    g_autoptr(GDateTime) typed = when_read_time(gtk_editable_get_text(entry), now, NULL);
    g_autoptr(GDateTime) local = typed ? g_date_time_to_local(typed) : NULL;
    g_autofree char *time = local ? g_date_time_format(local, "%R") : g_strdup("10:00");

    set_day(calendar, entry, time);
}

GtkWidget *calendar_button_new(GtkEditable *entry, gboolean timed)
{
    GtkWidget *calendar = gtk_calendar_new();

    g_signal_connect(calendar, "day-selected",
                     G_CALLBACK(timed ? on_day_selected_for_time : on_day_selected), entry);
    return button_new("x-office-calendar-symbolic", _("Choose a day"), calendar);
}

void menu_add_choice(GMenu *menu, const char *label, const char *action, const char *target)
{
    g_autoptr(GString) plain = g_string_new(label);

    g_string_replace(plain, "_", "__", 0); /* one alone marks a mnemonic */
    g_autoptr(GMenuItem) item = g_menu_item_new(plain->str, NULL);
    g_menu_item_set_action_and_target(item, action, "s", target);
    g_menu_append_item(menu, item);
}
