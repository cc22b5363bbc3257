/* The commands of a team on several desktops, and of looking after the records. */
#include "cli/listing.h"

#include "inspection/error.h"
#include "inspection/phases.h"
#include "inspection/reach.h"
#include "inspection/settling.h"
#include "inspection/wording.h"
#include "project/calendar.h"
#include "project/reports.h"
#include "project/sharing.h"

enum { MOST_TOLD = 5 };

static void tell_rejects(const Sharing *sharing)
{
    for (guint i = 0; i < MIN(sharing->rejects->len, MOST_TOLD); i++) {
        const Reject *reject = sharing->rejects->pdata[i];
        tell("Set aside: %s\n  %s", reject->path, reject->reason);
    }
    if (sharing->rejects->len > MOST_TOLD)
        tell("And %u more, which “fagan remote” lists.", sharing->rejects->len - MOST_TOLD);
}

static gboolean sync_and_tell(Project *project, const Request *request, GError **error)
{
    g_autoptr(Synced) synced = project_sync(project, request, meter_follow("Syncing"), error);
    g_autoptr(Sharing) sharing = synced ? project_sharing(project, error) : NULL;

    if (!sharing)
        return FALSE;
    g_autofree char *summary = synced_describe(synced);
    tell("%s", summary);
    tell_rejects(sharing);
    for (guint i = 0; i < synced->warnings->len; i++)
        tell("%s", (const char *)synced->warnings->pdata[i]);
    for (guint i = 0; i < MIN(synced->needs->len, MOST_TOLD); i++) {
        const Duty *duty = synced->needs->pdata[i];
        g_autofree char *due = duty_due_here(duty);
        tell("“%s” (%.*s) needs you to %s%s%s.", duty->title, SHORT_ID, duty->inspection,
             duty->task, due ? ": " : "", due ? due : "");
    }
    if (synced->needs->len > MOST_TOLD)
        tell("“fagan work” lists all that waits for you.");
    return TRUE;
}

static void tell_what_is_kept(Project *project, const Request *request, const GError *error)
{
    g_autofree char *still_new = request->url ? project_sync_notice(project, request, NULL) : NULL;

    if (still_new && *still_new)
        tell("That URL was not kept. Give it again next time.");
    else if (g_error_matches(error, FAGAN_ERROR, FAGAN_ERROR_OFFLINE) ||
             g_error_matches(error, FAGAN_ERROR, FAGAN_ERROR_PUSH))
        tell("Your work is kept on this desktop, and the next sync will send it.");
}

static gboolean print_sync(Project *project, const Request *request, GString *out, GError **error)
{
    g_autofree char *notice = request->url ? project_sync_notice(project, request, error) : NULL;

    if (request->url && !notice)
        return FALSE;
    if (notice && *notice)
        tell("%s", notice);
    if (request->dry_run)
        return (notice && *notice) ||
               refuse(error, FAGAN_ERROR_INVALID,
                      "--dry-run is for a new URL. “fagan remote” says what is yet to be sent.");
    if (notice && *notice && !terminal_confirm("Go on?"))
        return refuse(error, FAGAN_ERROR_INVALID, "Nothing was sent.");
    if (sync_and_tell(project, request, error))
        return TRUE;
    tell_what_is_kept(project, request, *error);
    return FALSE;
}

void sync_before_closing(Project *project, const Request *request)
{
    g_autoptr(Record) record = project_show(project, request, NULL);
    g_autoptr(GError) error = NULL;

    if (record && record->inspection->unshared && record->inspection->phase < PHASE_CLOSED &&
        phase_next(record->inspection) == PHASE_CLOSED &&
        !sync_and_tell(project, &(Request){0}, &error))
        tell("There was no sync before this close. %s", error->message);
}

static gboolean print_remote(Project *project, const Request *request, GString *out, GError **error)
{
    static const Column columns[] = {{"path", COLUMN_TEXT}, {"reason", COLUMN_TEXT}, {0}};
    g_autoptr(Sharing) sharing = project_sharing(project, error);
    g_autoptr(Table) table = table_new(columns);

    if (!sharing)
        return FALSE;
    if (!sharing->url)
        tell("These records are not shared. “fagan sync URL” shares them.");
    else
        tell("Shared through “%s”. %d entr%s yet to be sent.", sharing->url, sharing->unshared,
             sharing->unshared == 1 ? "y is" : "ies are");
    for (guint i = 0; i < rows_shown(request, sharing->rejects->len); i++) {
        const Reject *reject = sharing->rejects->pdata[i];
        table_text(table, reject->path);
        table_text(table, reject->reason);
    }
    return (sharing->rejects->len == 0 && is_format(request, "table")) ||
           write_top(table, sharing->rejects->len, request, out);
}

static gboolean print_asides(Project *project, const Request *request, GString *out, GError **error)
{
    static const Column columns[] = {{"id", COLUMN_TEXT},
                                     {"kind", COLUMN_TEXT},
                                     {"by", COLUMN_TEXT},
                                     {"outcome", COLUMN_TEXT},
                                     {"text", COLUMN_TEXT},
                                     {"reason", COLUMN_TEXT},
                                     {0}};
    g_autoptr(Record) record = project_show(project, request, error);
    g_autoptr(Table) table = table_new(columns);
    const gboolean for_people = is_format(request, "table");

    if (!record)
        return FALSE;
    const Inspection *inspection = record->inspection;
    if (inspection->asides->len == 0 && for_people) {
        tell("No entry of this inspection is set aside.");
        return TRUE;
    }
    for (guint i = 0; i < inspection->asides->len; i++) {
        const Aside *aside = inspection->asides->pdata[i];

        table_take(table, g_strndup(aside->entry->id, for_people ? SHORT_ID : HASH_LENGTH));
        table_text(table, term_name(&aside_terms, aside->kind));
        table_take(table, inspection_name_of(inspection, aside->entry->says.actor));
        table_text(table, aside_awaits(aside) ? "Waiting" : aside_outcome(inspection, aside));
        table_take(table, words_for_aside(inspection, aside));
        table_take(table, words_for_aside_reason(inspection, aside));
    }
    return write_table(table, request, out);
}

#define SETTLING "ID [ENTRY...] [--all] [--reason TEXT]"

// clang-format off
static const Command commands[] = {
    {"sync", "[URL] [--dry-run]",
     "Exchange records with the team's git repository; its URL is needed once",
     "../records.git", .printer = print_sync},
    {"remote", LISTING,
     "Say where the records are shared, and list what was set aside there",
     "--format json", .printer = print_remote},
    {"remote forget", "",
     "Stop sharing from this desktop",
     "", .use_case = project_forget_remote},
    {"asides", "ID" LISTING,
     "List the entries that came late, are in conflict or were refused",
     "3f2a", .printer = print_asides},
    {"settle apply", SETTLING,
     "Have such entries count after all (moderator)",
     "3f2a --all", .use_case = project_apply_asides},
    {"settle dismiss", SETTLING,
     "Leave them without effect, but on record (moderator)",
     "3f2a 5d90 --reason \"Already D1\"", .use_case = project_dismiss_asides},
    {"redact", "ID [ITEM] [--containing TEXT] --reason TEXT [--dry-run]",
     "Remove a secret from the record, for good (its writer, or the moderator)",
     "3f2a keys.txt --reason \"Attached by mistake\"", .use_case = project_redact},
    {"verify", "[ARCHIVE] [--expect HASH] [--repair]",
     "Check the records, or an archive: each hash and signature, and all that follows from them",
     "audit.zip", .use_case = project_check_records, .on_a_file = project_check_archive},
    {"backup", "OUTPUT",
     "Copy this desktop's records, drafts and all",
     "records.backup", .use_case = project_back_up},
    {"restore", "FILE",
     "Put a backup in their place, and keep what they were",
     "records.backup", .use_case = project_restore},
    {0},
};

static const Field fields[] = {
    {"URL", AT(url), "as git takes it, or the path of a bare repository", NULL},
    {"--dry-run", AT(dry_run), "only say what would be sent, or removed", NULL},
    {"ENTRY...", AT(words), "ids from “fagan asides”, or their first characters", NULL},
    {"--all", AT(all), "each that waits", NULL},
    {"ITEM", AT(item), "a note's id, a label, a document's name or an entry's id", NULL},
    {"--containing", AT(text), "the whole of each text and document that has these words", NULL},
    {"--expect", AT(hash), "the closing hash in a report, which an inspection must have", NULL},
    {"--repair", AT(repair), "first write the tables anew from the journals", NULL},
    {"OUTPUT", AT(output), "a new file, or an earlier backup", NULL},
    {"FILE", AT(file), NULL, NULL},
    {"ARCHIVE", AT(file), "a zip from “fagan report”; checking one needs no repository", NULL},
    {0},
};
// clang-format on

const CommandGroup sharing_commands = {"Sharing and keeping the records", commands, fields};
