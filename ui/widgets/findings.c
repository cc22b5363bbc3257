#include "widgets/findings.h"

#include "inspection/reach.h"
#include "widgets/parts.h"

#include <glib/gi18n.h>

char *place_format_briefly(Place place)
{
    const char *slash = place.path ? strrchr(place.path, '/') : NULL;

    if (!place.path)
        return g_strdup(_("Missing"));
    place.path = slash ? slash + 1 : place.path;
    return place_format(place);
}

const char *badge_style_of_note(const Note *note)
{
    return note->kind == NOTE_DEFECT ? badge_style_of_finding(&note->finding) : "busy";
}

static void add_notes(FaganCardList *list, const Inspection *inspection, gboolean only_typos)
{
    g_autoptr(GPtrArray) notes = inspection_notes_in_order(inspection);

    for (guint i = 0; i < notes->len; i++) {
        const Note *note = notes->pdata[i];
        if (only_typos && !(note->kind == NOTE_TYPO && note->state == NOTE_OPEN))
            continue;
        g_autofree char *place = place_format_briefly(note->finding.place);
        g_autofree char *footer =
            note->reason ? g_strdup_printf(_("%s · Reply: %s"), note->by->name, note->reason)
                         : g_strdup(note->by->name);
        const gboolean plain =
            note->state == NOTE_DRAFT || (note->state == NOTE_OPEN && !note->parked);

        fagan_card_list_add(
            list, &(Card){.id = note->id,
                          .badge = note_kind_label(note),
                          .badge_style = badge_style_of_note(note),
                          .heading = place,
                          .state = plain && inspection->unshared
                                       ? term_words(&reach_terms, note_reach(inspection, note))
                                       : note_outcome(note),
                          .text = note->finding.text,
                          .footer = footer,
                          .settled = note->state == NOTE_ACCEPTED || note->state == NOTE_REJECTED});
    }
}

void findings_show_notes(FaganCardList *list, const Inspection *inspection)
{
    add_notes(list, inspection, FALSE);
    fagan_card_list_show(list);
}

char *words_for_defect_state(const Inspection *inspection, const Defect *defect)
{
    return g_strconcat(term_words(&defect_state_terms, defect->state),
                       inspection->unshared ? " · " : NULL,
                       term_name(&reach_terms, defect_reach(inspection, defect)), NULL);
}

void findings_show_defects(FaganCardList *list, const Inspection *inspection, gboolean and_typos)
{
    for (guint i = 0; i < inspection->defects->len; i++) {
        const Defect *defect = inspection->defects->pdata[i];
        g_autofree char *place = place_format_briefly(defect->finding.place);
        g_autofree char *heading = g_strdup_printf("%s · %s", defect->label, place);
        g_autofree char *state = words_for_defect_state(inspection, defect);

        fagan_card_list_add(list,
                            &(Card){.id = defect->label,
                                    .badge = term_words(&severity_terms, defect->finding.severity),
                                    .badge_style = badge_style_of_finding(&defect->finding),
                                    .heading = heading,
                                    .state = state,
                                    .text = defect->finding.text,
                                    .settled = !(BIT(defect->state) & DEFECTS_UNSETTLED)});
    }
    if (and_typos)
        add_notes(list, inspection, TRUE);
    fagan_card_list_show(list);
}

const Note *findings_selected_note(FaganCardList *list, const Inspection *inspection)
{
    const char *id = fagan_card_list_selected(list);

    return id ? inspection_find_note(inspection, id, NULL) : NULL;
}

const Defect *findings_selected_defect(FaganCardList *list, const Inspection *inspection)
{
    const char *label = fagan_card_list_selected(list);

    return label ? inspection_find_defect(inspection, label, NULL) : NULL;
}
