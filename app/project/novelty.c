#include "project/novelty.h"

static guint hash_text(gconstpointer specimen)
{
    return g_int64_hash(&((const Specimen *)specimen)->print);
}

static gboolean same_text(gconstpointer one, gconstpointer other)
{
    return ((const Specimen *)one)->print == ((const Specimen *)other)->print;
}

static guint hash_placed(gconstpointer specimen)
{
    return hash_text(specimen) ^ g_str_hash(((const Specimen *)specimen)->path);
}

static gboolean same_placed(gconstpointer one, gconstpointer other)
{
    return same_text(one, other) &&
           g_str_equal(((const Specimen *)one)->path, ((const Specimen *)other)->path);
}

/* Changes the specimen's count, unless that would take it below zero. */
static gboolean count(GHashTable *counts, Specimen *specimen, int change)
{
    const int after = GPOINTER_TO_INT(g_hash_table_lookup(counts, specimen)) + change;

    if (after >= 0)
        g_hash_table_insert(counts, specimen, GINT_TO_POINTER(after));
    return after >= 0;
}

gboolean *specimens_find_old(const GArray *now, const GArray *then)
{
    g_autoptr(GHashTable) texts = g_hash_table_new(hash_text, same_text);
    g_autoptr(GHashTable) placed = g_hash_table_new(hash_placed, same_placed);
    gboolean *old = g_new(gboolean, now->len);

    for (guint i = 0; i < then->len; i++) {
        count(texts, &g_array_index(then, Specimen, i), 1);
        count(placed, &g_array_index(then, Specimen, i), 1);
    }
    for (guint i = 0; i < now->len; i++) {
        Specimen *specimen = &g_array_index(now, Specimen, i);
        old[i] = count(placed, specimen, -1) && count(texts, specimen, -1);
    }
    for (guint i = 0; i < now->len; i++)
        old[i] = old[i] || count(texts, &g_array_index(now, Specimen, i), -1);
    return old;
}
