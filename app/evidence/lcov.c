/* Reads the tracefiles of lcov 1 and 2, and those that other tools write like them. */
#include "evidence/readers.h"
#include "inspection/error.h"

/* MD5 in base 64. Other writers use other sums. */
static constexpr int CHECKSUM_LENGTH = 22;

/* What is left of a line. */
typedef struct {
    const char *at;
    const char *end;
} Rest;

typedef struct {
    Analysis *analysis;
    Account *account; /* NULL between two files' records */
    gint64 start;     /* of the function that the latest FNL gave */
} Reading;

static gboolean take(Rest *rest, const char *word)
{
    const gsize length = strlen(word);

    if ((gsize)(rest->end - rest->at) < length || g_ascii_strncasecmp(rest->at, word, length) != 0)
        return FALSE;
    rest->at += length;
    return TRUE;
}

/* And the comma after it. Perl writes a very large count as 1.8e+19. */
static gboolean take_number(Rest *rest, gint64 *number)
{
    const gboolean negative = rest->at < rest->end && *rest->at == '-';
    const char *first = rest->at + negative;
    const char *at = first;

    for (*number = 0; at < rest->end && g_ascii_isdigit(*at); at++)
        *number = *number < G_MAXINT64 / 10 ? *number * 10 + (*at - '0') : G_MAXINT64;
    if (at > first && at < rest->end && (*at == '.' || *at == 'e')) {
        g_autofree char *spelled = g_strndup(first, MIN(rest->end - first, 40));
        char *past = NULL;
        const double value = g_ascii_strtod(spelled, &past);

        *number = value < 9e18 ? (gint64)value : G_MAXINT64;
        at = first + (past - spelled);
    }
    if (at == first || (at < rest->end && *at != ','))
        return FALSE;
    *number = negative ? -*number : *number;
    rest->at = at + (at < rest->end);
    return TRUE;
}

/* Whatever stands before the next comma, to which later releases add flags. */
static gboolean skip_field(Rest *rest)
{
    const char *comma = memchr(rest->at, ',', rest->end - rest->at);

    rest->at = comma ? comma + 1 : rest->end;
    return comma != NULL;
}

/* A dash is an outcome whose condition was never evaluated. */
static gboolean take_outcome(Rest rest, gint64 *count)
{
    *count = 0;
    return take_number(&rest, count) || (take(&rest, "-") && rest.at == rest.end);
}

/* DA:LINE,COUNT[,CHECKSUM[,END]] */
static gboolean read_count(Reading *reading, Rest rest)
{
    gint64 line = 0;
    gint64 count = 0;

    if (!take_number(&rest, &line) || !take_number(&rest, &count))
        return FALSE;
    account_count(reading->account, line, 1, count);
    const char *comma = memchr(rest.at, ',', rest.end - rest.at);
    if ((comma ? comma : rest.end) - rest.at == CHECKSUM_LENGTH)
        account_checksum(reading->account, line, rest.at, CHECKSUM_LENGTH);
    return TRUE;
}

/* BRDA:LINE,[efU]BLOCK,BRANCH,TAKEN. A branch may hold commas, and U is one that cannot be taken.
 */
static gboolean read_branch(Reading *reading, Rest rest)
{
    gint64 line = 0;
    gint64 count = 0;
    const char *comma =
        take_number(&rest, &line) ? memrchr(rest.at, ',', rest.end - rest.at) : NULL;

    if (!comma || !take_outcome((Rest){comma + 1, rest.end}, &count))
        return FALSE;
    while (*rest.at == 'e' || *rest.at == 'f')
        rest.at++;
    if (*rest.at != 'U')
        account_outcomes(reading->account, line, MARK_BRANCH, key_of_text(rest.at, comma - rest.at),
                         count, 1);
    return TRUE;
}

/* MCDC:LINE,[U]GROUP,SENSE,TAKEN,INDEX,EXPRESSION */
static gboolean read_effect(Reading *reading, Rest rest)
{
    gint64 line = 0;
    gint64 count = 0;

    if (!take_number(&rest, &line))
        return FALSE;
    const char *group = rest.at;
    const gboolean sensed = skip_field(&rest) && (take(&rest, "t,") || take(&rest, "f,"));
    const guint32 key = key_of_text(group, rest.at - group);
    gint64 index = 0;
    if (!sensed || !take_number(&rest, &count) || !take_number(&rest, &index))
        return FALSE;
    if (*group != 'U')
        account_outcomes(reading->account, line, MARK_EFFECT, key + (guint32)index, count, 1);
    return TRUE;
}

/* clang puts its file before a static function's name. lcov guesses where a function ends. */
static gboolean add_function(Reading *reading, gint64 line, Rest name)
{
    const char *colon = memrchr(name.at, ':', name.end - name.at);

    name.at = colon && colon > name.at && colon[-1] != ':' ? colon + 1 : name.at;
    account_function(reading->account, name.at, name.end - name.at, line, 0);
    return TRUE;
}

/* FN:LINE,[END,]NAME */
static gboolean read_function(Reading *reading, Rest rest)
{
    gint64 line = 0;

    if (!take_number(&rest, &line))
        return FALSE;
    take_number(&rest, &(gint64){0});
    return add_function(reading, line, rest);
}

/* FNL:INDEX,LINE[,END], and then FNA:INDEX,COUNT,NAME for each of its names */
static gboolean read_leader(Reading *reading, Rest rest)
{
    return skip_field(&rest) && take_number(&rest, &reading->start);
}

static gboolean read_alias(Reading *reading, Rest rest)
{
    return skip_field(&rest) && take_number(&rest, &(gint64){0}) &&
           add_function(reading, reading->start, rest);
}

static gboolean read_line(Reading *reading, Rest rest)
{
    static const struct {
        const char *tag;
        gboolean (*read)(Reading *reading, Rest rest);
    } records[] = {{"DA:", read_count},    {"BRDA:", read_branch}, {"MCDC:", read_effect},
                   {"FN:", read_function}, {"FNL:", read_leader},  {"FNA:", read_alias}};

    for (gsize i = 0; i < G_N_ELEMENTS(records); i++) {
        if (take(&rest, records[i].tag))
            return reading->account && records[i].read(reading, rest);
    }
    if (take(&rest, "SF:") || take(&rest, "KF:")) {
        take_number(&rest, &(gint64){0}); /* the file's index, if it has one */
        g_autofree char *path = g_strndup(rest.at, rest.end - rest.at);
        reading->account = analysis_account(reading->analysis, "lcov", path);
    } else if (take(&rest, "end_of_record")) {
        reading->account = NULL;
    }
    return TRUE;
}

gboolean lcov_read(Analysis *analysis, const char *text, gsize length, GError **error)
{
    const char *end = text + length;
    const char ending = memchr(text, '\n', length) ? '\n' : '\r';
    Reading reading = {.analysis = analysis};
    gboolean known = FALSE;

    for (int number = 1; text < end; number++) {
        const char *newline = memchr(text, ending, end - text);
        Rest rest = {text, newline ? newline : end};

        text = newline ? newline + 1 : end;
        while (rest.at < rest.end && g_ascii_isspace(*rest.at))
            rest.at++;
        while (rest.at < rest.end && g_ascii_isspace(rest.end[-1]))
            rest.end--;
        if (!read_line(&reading, rest))
            return refuse(error, FAGAN_ERROR_INVALID, "its line %d is not as lcov writes them",
                          number);
        known |= reading.account != NULL;
    }
    if (reading.account)
        return refuse(error, FAGAN_ERROR_INVALID, "it is cut short, in the record of a file");
    return known || refuse(error, FAGAN_ERROR_INVALID,
                           "it is not JSON or XML, and has no SF: line of lcov's");
}
