#include "project/layout.h"

#include "inspection/waivers.h"

char *layout_journal(const char *journal)
{
    return g_str_equal(journal, PROJECT_JOURNAL)
               ? g_strdup(LAYOUT_JOURNALS "/" PROJECT_JOURNAL)
               : g_strdup_printf(LAYOUT_JOURNALS "/%.*s/%s", LAYOUT_SPREAD, journal, journal);
}

char *layout_path(ItemKind kind, const char *journal, const char *name)
{
    if (!is_hex(name, kind == ITEM_LANDMARK ? COMMIT_ID_LENGTH : HASH_LENGTH))
        return NULL;
    if (kind == ITEM_MATERIAL || kind == ITEM_LANDMARK)
        return g_strdup_printf("%s/%.*s/%s",
                               kind == ITEM_MATERIAL ? LAYOUT_MATERIALS : LAYOUT_LANDMARKS,
                               LAYOUT_SPREAD, name, name);
    g_autofree char *folder = journal ? layout_journal(journal) : NULL;
    return folder ? g_strconcat(folder, "/", name, kind == ITEM_RECEIPT ? LAYOUT_RECEIPT : "", NULL)
                  : NULL;
}
