/* Writing a file that someone asked for. */
#include "project/internal.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <stdlib.h>
#include <unistd.h>

/* The file gets its name only when it is whole. g_file_replace_contents() would keep a half. */
gboolean save_output(const Request *request, const char *what, gconstpointer bytes, gsize length,
                     Outcome *outcome, GError **error)
{
    g_autofree char *shown = g_filename_display_name(request->output);
    g_autofree char *existing = realpath(request->output, NULL); /* so that a link stays one */
    g_autoptr(GError) failure = NULL;
    GStatBuf status = {.st_mode = S_IFREG | 0666};

    if (existing && (g_stat(existing, &status) != 0 || !S_ISREG(status.st_mode)))
        return refuse(error, FAGAN_ERROR_INVALID, "“%s” is not a file. Give the %s a file's name.",
                      shown, what);
    if (existing && access(existing, W_OK) != 0)
        return refuse(error, FAGAN_ERROR_FAILED, "“%s” cannot be replaced: %s. Give another name.",
                      shown, g_strerror(errno));
    if (!g_file_set_contents_full(existing ? existing : request->output, length ? bytes : "",
                                  (gssize)length,
                                  G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE,
                                  (int)(status.st_mode & 0777), &failure))
        return refuse(error, FAGAN_ERROR_FAILED,
                      "The %s cannot be written to “%s”, so nothing was changed. %s.", what, shown,
                      failure->message);
    outcome_remark(outcome, "Wrote the %s to %s.", what, shown);
    return TRUE;
}
