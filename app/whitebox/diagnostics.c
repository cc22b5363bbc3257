/* What the compiler has to say. */
#include "whitebox/unit.h"

/* 0 for another file. */
static int line_of(const Unit *unit, CXDiagnostic diagnostic)
{
    CXFile file = NULL;
    guint line = 0;

    clang_getExpansionLocation(clang_getDiagnosticLocation(diagnostic), &file, &line, NULL, NULL);
    return file && clang_File_isEqual(file, unit->file) ? (int)line : 0;
}

/* Rows for the warnings or the errors of some lines, of which 0 stands for the headers. */
static json_t *gather(const Unit *unit, gboolean errors, int first, int last)
{
    CXDiagnosticSet all = clang_getDiagnosticSetFromTU(unit->tree);
    json_t *rows = json_array();

    for (guint i = 0; i < clang_getNumDiagnosticsInSet(all); i++) {
        CXDiagnostic diagnostic = clang_getDiagnosticInSet(all, i);
        const int line = line_of(unit, diagnostic);

        if ((clang_getDiagnosticSeverity(diagnostic) >= CXDiagnostic_Error) != errors ||
            line < first || line > last)
            continue;
        g_autofree char *message = text_of(clang_getDiagnosticSpelling(diagnostic));
        g_autofree char *rule = text_of(clang_getDiagnosticOption(diagnostic, NULL));
        json_array_append_new(
            rows, json_pack("{si ss ss}", "line", line, "rule", rule, "message", message));
    }
    return rows;
}

static const char *message_of(const json_t *row)
{
    return json_string_value(json_object_get(row, "message"));
}

static const char *missing_header(const json_t *errors)
{
    for (size_t i = 0; i < json_array_size(errors); i++) {
        if (strstr(message_of(json_array_get(errors, i)), "file not found"))
            return message_of(json_array_get(errors, i));
    }
    return NULL;
}

char *unit_error(const Unit *unit, const Function *function)
{
    json_auto_t *own = gather(unit, TRUE, function->first_line, function->last_line);
    const json_t *first = json_array_get(own, 0);

    if (!first)
        return NULL;
    json_auto_t *before = gather(unit, TRUE, 0, function->first_line);
    const char *missing = missing_header(before);
    return g_strdup_printf("The compiler cannot follow line %d: %s%s%s%s.",
                           (int)json_integer_value(json_object_get(first, "line")),
                           message_of(first), missing ? " (" : "", missing ? missing : "",
                           missing ? "; a compile_commands.json would say where it is)" : "");
}

json_t *unit_warnings(const Unit *unit, const Function *function)
{
    return gather(unit, FALSE, function->first_line, function->last_line);
}

/* “auto x = …”, which earlier standards take for an int, or 1'000. */
static gboolean starts_c23(const Tokens *tokens, int index)
{
    const char *text = tokens->text + tokens->at[index].offset;

    return (g_ascii_isdigit(*text) && memchr(text, '\'', tokens->at[index].length)) ||
           (tokens_spell(tokens, index, "auto") &&
            tokens_kind(tokens, index + 2 + (tokens_kind(tokens, index + 1) == TOKEN_QUALIFIER)) ==
                TOKEN_ASSIGN);
}

gboolean unit_wants_c23(const Unit *unit)
{
    json_auto_t *errors = gather(unit, TRUE, 0, G_MAXINT);
    g_autoptr(GRegex) word = g_regex_new(
        "'(bool|true|false|nullptr|constexpr|alignas|alignof|static_assert|thread_local)'", 0, 0,
        NULL);

    for (size_t i = 0; i < json_array_size(errors); i++) {
        if (g_regex_match(word, message_of(json_array_get(errors, i)), 0, NULL))
            return TRUE;
    }
    for (int i = 0; i < unit->tokens.count; i++) {
        if (starts_c23(&unit->tokens, i))
            return TRUE;
    }
    return FALSE;
}
