#include "report/module/writers.h"

#include <archive.h>
#include <archive_entry.h>
#include <locale.h>

enum { MOST_MEMBERS = 200000, MOST_BYTES = 1000000000, CHUNK = 65536 };

/* libarchive takes names in the thread's locale, and a zip has them in UTF-8. */
static locale_t enter_utf8(void)
{
    return uselocale(newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL));
}

static void leave_utf8(locale_t former)
{
    const locale_t own = uselocale(former);

    if (own != former)
        freelocale(own);
}

static la_ssize_t append(struct archive *zip, void *out, const void *bytes, size_t length)
{
    g_string_append_len(out, bytes, (gssize)length);
    return (la_ssize_t)length;
}

/* It is given no time, so that the bytes depend on neither the clock nor the zone. */
static gboolean write_member(struct archive *zip, const Member *member)
{
    struct archive_entry *entry = archive_entry_new();
    gsize length = 0;
    const void *bytes = g_bytes_get_data(member->bytes, &length);

    archive_entry_set_pathname(entry, member->name);
    archive_entry_set_mode(entry, AE_IFREG | 0644);
    archive_entry_set_size(entry, (la_int64_t)length);
    const gboolean written = archive_write_header(zip, entry) == ARCHIVE_OK &&
                             (length == 0 || archive_write_data(zip, bytes, length) >= 0);
    archive_entry_free(entry);
    return written;
}

gboolean zip_write(const GPtrArray *members, GString *out, GError **error)
{
    const locale_t former = enter_utf8();
    struct archive *zip = archive_write_new();
    gboolean written = archive_write_set_format_zip(zip) == ARCHIVE_OK &&
                       archive_write_set_bytes_per_block(zip, 0) == ARCHIVE_OK &&
                       archive_write_open(zip, out, NULL, append, NULL) == ARCHIVE_OK;

    for (guint i = 0; written && i < members->len; i++)
        written = write_member(zip, members->pdata[i]);
    written = (written && archive_write_close(zip) == ARCHIVE_OK) ||
              refuse(error, FAGAN_ERROR_FAILED, "The archive cannot be packed: %s.",
                     archive_error_string(zip));
    archive_write_free(zip);
    leave_utf8(former);
    return written;
}

/* The sizes that a zip declares are not believed. NULL if it is damaged, or has more than `*left`.
 */
static GBytes *read_member(struct archive *zip, gint64 *left)
{
    g_autoptr(GByteArray) bytes = g_byte_array_new();
    guint8 chunk[CHUNK];
    la_ssize_t length = 0;

    while ((length = archive_read_data(zip, chunk, sizeof chunk)) > 0 && (*left -= length) >= 0)
        g_byte_array_append(bytes, chunk, length);
    return length == 0 ? g_byte_array_free_to_bytes(g_steal_pointer(&bytes)) : NULL;
}

static const char *read_members(struct archive *zip, GPtrArray *members)
{
    struct archive_entry *entry = NULL;
    gint64 left = MOST_BYTES;
    int status = ARCHIVE_OK;

    while ((status = archive_read_next_header(zip, &entry)) == ARCHIVE_OK) {
        const char *name = archive_entry_pathname(entry);

        if (archive_entry_filetype(entry) == AE_IFDIR)
            continue;
        if (!name || archive_entry_filetype(entry) != AE_IFREG)
            return "It holds something that is no plain file";
        const gboolean fits = archive_entry_size(entry) <= left && members->len < MOST_MEMBERS;
        GBytes *bytes = fits ? read_member(zip, &left) : NULL;
        if (!fits || left < 0)
            return "It holds more than 1 GB, or more than 200,000 files";
        if (!bytes)
            break;
        members_add(members, g_utf8_make_valid(name, -1), bytes);
    }
    if (status == ARCHIVE_EOF)
        return NULL;
    return archive_error_string(zip) ? archive_error_string(zip) : "It is damaged";
}

GPtrArray *zip_read(const char *path, GError **error)
{
    const locale_t former = enter_utf8();
    g_autoptr(GPtrArray) members = members_new();
    g_autofree char *shown = g_filename_display_name(path);
    struct archive *zip = archive_read_new();

    /* By its directory, as unzip reads it. */
    archive_read_support_format_zip_seekable(zip);
    const char *fault = archive_read_open_filename(zip, path, CHUNK) == ARCHIVE_OK
                            ? read_members(zip, members)
                            : "It is no zip, or is cut short";
    g_autofree char *cause = fault ? g_utf8_make_valid(fault, -1) : NULL;

    archive_read_free(zip);
    leave_utf8(former);
    if (!cause)
        return g_steal_pointer(&members);
    g_set_error(error, FAGAN_ERROR, FAGAN_ERROR_DAMAGED,
                "“%s” cannot be read. %s. Get another copy.", shown, g_strchomp(cause));
    return NULL;
}
