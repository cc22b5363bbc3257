#include "project/request.h"

#include "inspection/error.h"

#define EACH_FIELD(offset, first, last)                                                            \
    for (gsize offset = offsetof(Request, first); (offset) <= offsetof(Request, last);             \
         (offset) += sizeof(gpointer))

Request *request_copy(const Request *request)
{
    Request *copy = g_memdup2(request, sizeof *request);

    EACH_FIELD (at, inspection, verdict)
        G_STRUCT_MEMBER(char *, copy, at) = g_strdup(G_STRUCT_MEMBER(char *, request, at));
    EACH_FIELD (at, scope, notes)
        G_STRUCT_MEMBER(GStrv, copy, at) = g_strdupv(G_STRUCT_MEMBER(GStrv, request, at));
    return copy;
}

void request_free(Request *request)
{
    EACH_FIELD (at, inspection, verdict)
        g_free(G_STRUCT_MEMBER(char *, request, at));
    EACH_FIELD (at, scope, notes)
        g_strfreev(G_STRUCT_MEMBER(GStrv, request, at));
    g_free(request);
}

static gboolean check_text(const char *text, GError **error)
{
    if (!text || g_utf8_validate(text, -1, NULL))
        return TRUE;
    g_autofree char *shown = g_utf8_make_valid(text, -1);
    return refuse(error, FAGAN_ERROR_INVALID, "“%s” is not UTF-8 text. Use a UTF-8 locale.", shown);
}

gboolean request_check(const Request *request, GError **error)
{
    EACH_FIELD (at, inspection, verdict) {
        if (at != offsetof(Request, directory) && at != offsetof(Request, output) &&
            at != offsetof(Request, file) &&
            !check_text(G_STRUCT_MEMBER(char *, request, at), error))
            return FALSE;
    }
    EACH_FIELD (at, scope, notes) {
        for (GStrv item = G_STRUCT_MEMBER(GStrv, request, at);
             at != offsetof(Request, files) && item && *item; item++) {
            if (!check_text(*item, error))
                return FALSE;
        }
    }
    return TRUE;
}
