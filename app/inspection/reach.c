#include "inspection/reach.h"

#include "inspection/judge.h"
#include "inspection/wording.h"

enum { MOST_CHARACTERS = 300 };

static gboolean is_shared(const Inspection *inspection, const Entry *entry)
{
    return inspection->unshared && !g_hash_table_contains(inspection->unshared, entry->id);
}

Reach note_reach(const Inspection *inspection, const Note *note)
{
    if (note->state == NOTE_DRAFT)
        return REACH_SAVED;
    return is_shared(inspection, note->entry) ? REACH_SHARED : REACH_SUBMITTED;
}

Reach defect_reach(const Inspection *inspection, const Defect *defect)
{
    if (!inspection->unshared || !is_shared(inspection, inspection->plan))
        return REACH_SUBMITTED;
    for (guint i = 0; g_hash_table_size(inspection->unshared) && i < inspection->applied->len;
         i++) {
        const Entry *entry = inspection->applied->pdata[i];
        if (!is_shared(inspection, entry) &&
            (entry == defect->entry || inspection_defect_of(inspection, entry) == defect))
            return REACH_SUBMITTED;
    }
    return REACH_SHARED;
}

char *words_for_unheard(const Inspection *inspection, const GPtrArray *unheard)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();

    for (guint i = 0; i < unheard->len; i++)
        g_ptr_array_add(names, ((const Participant *)unheard->pdata[i])->name);
    g_autofree char *list = words_for_list(names);
    return names->len == 0
               ? NULL
               : g_strdup_printf("Not heard from since the %s phase began: %s. Whatever they have "
                                 "not shared will come after the close.",
                                 term_name(&phase_terms, inspection->phase), list);
}

static void add_part(GString *words, const char *format, const char *text)
{
    g_autofree char *part =
        text ? g_utf8_substring(text, 0, MIN(g_utf8_strlen(text, -1), MOST_CHARACTERS)) : NULL;

    if (part)
        g_string_append_printf(words, format, part);
}

static void add_number(GString *words, const char *format, const Entry *entry, const char *key)
{
    const json_t *number = json_object_get(entry->says.data, key);

    if (json_is_integer(number))
        g_string_append_printf(words, format, (int)json_integer_value(number));
}

static void add_people(GString *words, const Entry *entry)
{
    const json_t *roles = json_object_get(entry->says.data, "roles");

    for (size_t i = 0; act_of_entry(entry) == ACT_ASSIGN && i < json_array_size(roles); i++) {
        const json_t *item = json_array_get(roles, i);
        add_part(words, ", %s", json_string_value(json_object_get(item, "person")));
        add_part(words, " as %s", json_string_value(json_object_get(item, "role")));
    }
}

/* Any entry may be asked about, so nothing in it is taken for granted. */
char *words_for_act(const Inspection *inspection, const Entry *entry)
{
    static const char *const details[] = {"name", "person",   "verdict", "answer", "day",
                                          "at",   "severity", "class",   "type",   "origin"};
    const Defect *defect = inspection_defect_of(inspection, entry);
    const char *id = entry_text(entry, "note");
    const Note *note = id ? inspection_find_note(inspection, id, NULL) : NULL;
    GString *words = g_string_new(NULL);

    add_part(words, "%s", entry->says.kind);
    g_strdelimit(words->str, "-", ' ');
    words->str[0] = g_ascii_toupper(words->str[0]);
    add_part(words, " %s", defect ? defect->label : entry_text(entry, "label"));
    add_part(words, " to %s", entry_text(entry, "to"));
    add_part(words, " “%s”", note ? note->finding.text : NULL);
    add_part(words, " at %s", entry_text(entry, "path"));
    add_number(words, ":%d", entry, "first");
    add_number(words, ", question %d", entry, "question");
    for (gsize i = 0; i < G_N_ELEMENTS(details); i++)
        add_part(words, ", %s", entry_text(entry, details[i]));
    add_people(words, entry);
    add_number(words, ", %d min", entry, "minutes");
    add_part(words, ", “%s”", entry_text(entry, "summary"));
    add_part(words, ": %s", entry_text(entry, entry_text(entry, "text") ? "text" : "reason"));
    return g_string_free(words, FALSE);
}

char *words_for_aside(const Inspection *inspection, const Aside *aside)
{
    return aside->concealed ? g_strdup("A note or an answer, which you see once you have submitted")
                            : words_for_act(inspection, aside->entry);
}

char *words_for_aside_reason(const Inspection *inspection, const Aside *aside)
{
    if (!aside->rival || aside->concealed || aside->kind == ASIDE_REPEAT)
        return g_strdup(aside->reason);
    g_autofree char *rival = words_for_act(inspection, aside->rival);
    g_autofree char *name = inspection_name_of(inspection, aside->rival->says.actor);
    g_autofree char *time = words_for_time(aside->rival->says.time);

    return g_strdup_printf("%s\nThe other, by %s, %s, is:\n%s", aside->reason, name, time, rival);
}
