#include "rework/items.h"

#include "inspection/phases.h"
#include "report/findings.h"
#include "widgets/findings.h"
#include "widgets/parts.h"

#include <glib/gi18n.h>

static void item_free(gpointer data)
{
    Item *item = data;

    g_free(item->id);
    g_free(item->text);
    g_free(item->stray);
    g_free(item);
}

/* Takes the id. */
static Item *add_item(GPtrArray *items, char *id, const Finding *finding, const Record *record,
                      const Record *later)
{
    Item *item = g_new0(Item, 1);
    const Place place = finding->place;
    const RecordFile *file = later ? record_file(later, place.path) : NULL;

    item->name = item->id = id;
    item->text = g_strdup(finding->text);
    item->code = (Compared){record, file ? later : NULL, place, record_file_locate(file, place)};
    g_ptr_array_add(items, item);
    return item;
}

/* What is still the author's to do is shown at HEAD, and the rest in the reworked text. */
static const Record *later_text(const Record *record, const Record *head, gboolean to_do)
{
    if (to_do && record->inspection->phase < PHASE_CLOSED)
        return head;
    return record->inspection->reworked_commit ? record : NULL;
}

static void add_strays(GPtrArray *items, const Record *record)
{
    g_autoptr(GArray) strays = record_strays(record);

    for (guint i = 0; i < strays->len; i++) {
        const Stray *stray = &g_array_index(strays, Stray, i);
        g_autofree char *text = stray_describe(stray);
        Item *item = add_item(items, g_strdup_printf(_("edit %u"), i), &(Finding){.text = text},
                              record, NULL);

        item->name = _("An edit that belongs to no defect");
        item->stray = g_memdup2(stray, sizeof *stray);
        item->code = (Compared){record, record, stray->before, stray->after};
    }
}

GPtrArray *items_new(const Record *record, const Record *head)
{
    const Inspection *inspection = record->inspection;
    GPtrArray *items = g_ptr_array_new_with_free_func(item_free);
    g_autoptr(GPtrArray) notes = inspection_notes_in_order(inspection);
    const gboolean following_up = inspection->phase == PHASE_FOLLOW_UP;

    for (guint i = 0; i < inspection->escapes->len; i++) {
        const Escape *escape = inspection->escapes->pdata[i];
        add_item(items, g_strdup_printf("E%u", i + 1), &escape->finding, record, NULL)->escape =
            escape;
    }
    for (guint i = 0; i < inspection->defects->len; i++) {
        const Defect *defect = inspection->defects->pdata[i];
        const gboolean to_do = defect_has_fix(defect)
                                   ? !defect->fix_frozen
                                   : defect->state == DEFECT_OPEN || !following_up;
        Item *item = add_item(items, g_strdup(defect->label), &defect->finding, record,
                              later_text(record, head, to_do));
        item->defect = defect;
        item->doubt = record_doubt_fix(record, defect);
        item->absent = head && defect_has_fix(defect) && !defect->fix_frozen &&
                       g_hash_table_contains(head->absent_fixes, entry_text(defect->fix, "commit"));
    }
    add_strays(items, record);
    for (guint i = 0; i < notes->len; i++) {
        const Note *note = notes->pdata[i];
        if (note->kind != NOTE_TYPO || note->state != NOTE_OPEN)
            continue;
        Item *item = add_item(items, g_strdup(note->id), &note->finding, record,
                              later_text(record, head, !following_up));
        item->name = note_kind_label(note);
        item->typo = note;
    }
    return items;
}

static gboolean is_lost(const Item *item)
{
    return item->code.later && item->code.now.fate == FATE_LOST && !item->stray;
}

const char *item_warning(const Item *item)
{
    if (item->absent)
        return _("Your HEAD does not have this fix’s commit, so the fix may not show here. Pull "
                 "it, or check out its branch.");
    if (item->doubt || !is_lost(item))
        return item->doubt;
    return _("This code was not found again, so it is shown as it was inspected.");
}

static const char *footer_of(const Item *item)
{
    if (is_lost(item))
        return _("⚠ Not found again");
    if (item->doubt && item->defect && item->defect->state == DEFECT_FIXED)
        return _("⚠ The fix may have missed it");
    return item->defect && item->defect->carried ? _("Deferred by an earlier inspection") : NULL;
}

static void add_card(FaganCardList *list, const Item *item)
{
    const Whereabouts now = item->code.now;
    const Place lines = now.fate <= FATE_CHANGED ? now.place : item->code.frozen;
    g_autofree char *place = place_format_briefly(item->stray ? stray_place(item->stray) : lines);
    g_autofree char *labelled = g_strdup_printf("%s · %s", item->id, place);
    g_autofree char *state =
        item->defect ? words_for_defect_state(item->code.record->inspection, item->defect) : NULL;
    Card card = {.id = item->id, .heading = place, .text = item->text, .footer = footer_of(item)};

    if (item->defect || item->escape) {
        const Finding *finding = item->defect ? &item->defect->finding : &item->escape->finding;
        card.badge = term_words(&severity_terms, finding->severity);
        card.badge_style = badge_style_of_finding(finding);
        card.heading = labelled;
        card.state = state ? state : _("Escaped");
        card.settled = item->defect && !(BIT(item->defect->state) & DEFECTS_UNSETTLED);
    } else {
        card.badge = item->stray ? _("Edit") : item->name;
        card.badge_style = "busy";
        card.state = item->stray ? _("No defect") : NULL;
    }
    fagan_card_list_add(list, &card);
}

void items_show(const GPtrArray *items, FaganCardList *list)
{
    for (guint i = 0; i < items->len; i++)
        add_card(list, items->pdata[i]);
    fagan_card_list_show(list);
}

void item_add_facts(const Item *item, Table *facts)
{
    const Inspection *inspection = item->code.record->inspection;
    g_autofree char *now = whereabouts_describe(item->code.now, item->code.frozen);

    if (item->code.now.source && (item->code.now.moved || item->code.now.fate == FATE_DELETED ||
                                  !g_str_equal(item->code.now.place.path, item->code.frozen.path)))
        facts_add(facts, item->code.later == item->code.record ? _("Reworked") : _("At HEAD"), "%s",
                  now);
    if (item->defect)
        report_defect_facts(inspection, item->defect, facts);
    else if (item->escape)
        report_escape_facts(inspection, item->escape, facts);
    else if (item->stray)
        facts_add(facts, _("For the verifier"),
                  _("Nobody has inspected this. Ask the author, or give it a second round."));
    else
        facts_add(facts, _("For the author"),
                  _("A typo is not a defect, and nobody verifies its fix."));
}

static int state_of(const Defect *defect)
{
    return defect ? (int)defect->state : UNSET;
}

guint items_next_waiting(const GPtrArray *items, guint start, gboolean verifies)
{
    for (guint i = 0; i < items->len; i++) {
        const Item *item = items->pdata[(start + i) % items->len];
        if (state_of(item->defect) == (verifies ? DEFECT_FIXED : DEFECT_OPEN))
            return (start + i) % items->len;
    }
    for (guint i = 0; verifies && i < items->len; i++) {
        if (((const Item *)items->pdata[i])->stray)
            return i;
    }
    return start;
}

guint items_after_moves(const GPtrArray *items, guint in_hand, const Record *former,
                        gboolean verifies)
{
    guint next = in_hand;

    for (guint i = 0; i < items->len; i++) {
        const Item *item = items->pdata[i];
        const int was =
            state_of(g_hash_table_lookup(former->inspection->defects_by_label, item->id));

        if (was == DEFECT_VERIFIED && state_of(item->defect) == DEFECT_FIXED)
            return i;
        if (i == in_hand && was != state_of(item->defect))
            next = items_next_waiting(items, i, verifies);
    }
    return next;
}
