#include "metrics/lexer.h"

#include <string.h>

typedef struct {
    const char *word;
    TokenKind kind;
} Keyword;

// clang-format off
static const Keyword keywords[] = {
    {"if", TOKEN_IF}, {"for", TOKEN_FOR}, {"while", TOKEN_WHILE}, {"switch", TOKEN_SWITCH},
    {"case", TOKEN_CASE}, {"return", TOKEN_RETURN}, {"extern", TOKEN_EXTERN},
    {"struct", TOKEN_STRUCT}, {"union", TOKEN_STRUCT}, {"enum", TOKEN_ENUM},
    {"const", TOKEN_QUALIFIER}, {"volatile", TOKEN_QUALIFIER},

    {"void", TOKEN_TYPE}, {"char", TOKEN_TYPE}, {"short", TOKEN_TYPE}, {"int", TOKEN_TYPE},
    {"long", TOKEN_TYPE}, {"float", TOKEN_TYPE}, {"double", TOKEN_TYPE}, {"bool", TOKEN_TYPE},
    {"signed", TOKEN_TYPE}, {"unsigned", TOKEN_TYPE}, {"auto", TOKEN_TYPE},

    {"__attribute__", TOKEN_ATTRIBUTE}, {"__attribute", TOKEN_ATTRIBUTE},
    {"__declspec", TOKEN_ATTRIBUTE}, {"__asm__", TOKEN_ATTRIBUTE}, {"asm", TOKEN_ATTRIBUTE},
    {"_Pragma", TOKEN_ATTRIBUTE}, {"alignas", TOKEN_ATTRIBUTE}, {"_Alignas", TOKEN_ATTRIBUTE},
    {"typeof", TOKEN_ATTRIBUTE}, {"__typeof__", TOKEN_ATTRIBUTE}, {"decltype", TOKEN_ATTRIBUTE},
    {"noexcept", TOKEN_ATTRIBUTE}, {"sizeof", TOKEN_ATTRIBUTE},

    {"class", TOKEN_CLASS}, {"namespace", TOKEN_NAMESPACE}, {"template", TOKEN_TEMPLATE},
    {"operator", TOKEN_OPERATOR}, {"requires", TOKEN_REQUIRES}, {"catch", TOKEN_CATCH},
    {"public", TOKEN_ACCESS}, {"protected", TOKEN_ACCESS}, {"private", TOKEN_ACCESS},
    {"and", TOKEN_AND_WORD}, {"or", TOKEN_OR_WORD},
};

static const guint8 punctuators[256] = {
    ['('] = TOKEN_OPEN_PAREN, [')'] = TOKEN_CLOSE_PAREN, ['['] = TOKEN_OPEN_BRACKET,
    [']'] = TOKEN_CLOSE_BRACKET, ['{'] = TOKEN_OPEN_BRACE, ['}'] = TOKEN_CLOSE_BRACE,
    ['<'] = TOKEN_LESS, ['>'] = TOKEN_GREATER, [';'] = TOKEN_SEMICOLON, [','] = TOKEN_COMMA,
    [':'] = TOKEN_COLON, ['?'] = TOKEN_QUESTION, ['='] = TOKEN_ASSIGN, ['*'] = TOKEN_STAR,
    ['&'] = TOKEN_AMPERSAND, ['~'] = TOKEN_TILDE, ['.'] = TOKEN_DOT,
};
// clang-format on

typedef enum {
    CHAR_PUNCTUATOR,
    CHAR_SPACE,
    CHAR_NEWLINE,
    CHAR_QUOTE,
    CHAR_SLASH,
    CHAR_BACKSLASH,
    CHAR_HASH,
    CHAR_DIGIT, /* from here on, a character may continue a word */
    CHAR_LETTER,
} CharClass;

enum { KEYWORD_SLOTS = 1024, MAX_RAW_DELIMITER = 16 };

static guint8 char_classes[256];
static const Keyword *keyword_slots[KEYWORD_SLOTS];

typedef struct {
    const char *p;
    const char *end;
    Tokens *tokens;
    int capacity;
    Scan *scan;
    int line;
    guint8 line_flags;
    gboolean line_has_token; /* spliced lines count as one */
    int directive;           /* the index of the open directive's `#`, or -1 */
} Lexer;

static guint keyword_hash(const char *word, gsize length)
{
    return ((guchar)word[0] * 31U + (guchar)word[length - 1] * 131U + length * 7U) % KEYWORD_SLOTS;
}

static gpointer build_tables(gpointer unused)
{
    for (int c = 0; c < 256; c++) {
        if (g_ascii_isalpha(c) || c == '_' || c == '$' || c >= 0x80)
            char_classes[c] = CHAR_LETTER;
        else if (g_ascii_isdigit(c))
            char_classes[c] = CHAR_DIGIT;
        else if (c <= ' ')
            char_classes[c] = CHAR_SPACE;
    }
    char_classes['\n'] = char_classes['\r'] = CHAR_NEWLINE;
    char_classes['"'] = char_classes['\''] = CHAR_QUOTE;
    char_classes['/'] = CHAR_SLASH;
    char_classes['\\'] = CHAR_BACKSLASH;
    char_classes['#'] = CHAR_HASH;

    for (gsize i = 0; i < G_N_ELEMENTS(keywords); i++) {
        guint slot = keyword_hash(keywords[i].word, strlen(keywords[i].word));
        while (keyword_slots[slot])
            slot = (slot + 1) % KEYWORD_SLOTS;
        keyword_slots[slot] = &keywords[i];
    }
    return NULL;
}

static inline gboolean spells(const char *text, gsize length, const char *word)
{
    return strncmp(word, text, length) == 0 && word[length] == '\0';
}

static inline TokenKind word_kind(const char *word, gsize length)
{
    for (guint slot = keyword_hash(word, length); keyword_slots[slot];
         slot = (slot + 1) % KEYWORD_SLOTS) {
        if (spells(word, length, keyword_slots[slot]->word))
            return keyword_slots[slot]->kind;
    }
    return TOKEN_NAME;
}

static inline CharClass class_of(char c)
{
    return char_classes[(guchar)c];
}

static inline char peek(const Lexer *lexer, int ahead)
{
    return lexer->end - lexer->p > ahead ? lexer->p[ahead] : '\0';
}

static inline void emit(Lexer *lexer, TokenKind kind, const char *start, int line)
{
    Tokens *tokens = lexer->tokens;

    if (G_UNLIKELY(tokens->count == lexer->capacity)) {
        lexer->capacity *= 2;
        tokens->at = g_renew(Token, tokens->at, lexer->capacity);
    }
    tokens->at[tokens->count++] = (Token){
        .offset = start - tokens->text,
        .line = line,
        .length = lexer->p - start,
        .kind = lexer->directive < 0 ? kind : TOKEN_PP_TEXT,
    };
    lexer->line_flags |= LINE_CODE;
    lexer->line_has_token = TRUE;
}

static void end_line(Lexer *lexer)
{
    g_byte_array_append(lexer->scan->lines, &lexer->line_flags, 1);
    lexer->line_flags = 0;
    lexer->line++;
}

static void take_newline(Lexer *lexer)
{
    lexer->p += lexer->p[0] == '\r' && peek(lexer, 1) == '\n' ? 2 : 1;
    end_line(lexer);
}

/* Takes one character of something that may span lines, and marks its line with `flag`. */
static inline void take_inside(Lexer *lexer, LineFlags flag)
{
    const CharClass class = class_of(*lexer->p);

    if (class == CHAR_NEWLINE) {
        take_newline(lexer);
        return;
    }
    if (class != CHAR_SPACE)
        lexer->line_flags |= flag;
    lexer->p++;
}

static gboolean token_spells(const Lexer *lexer, int index, const char *word)
{
    const Tokens *tokens = lexer->tokens;

    return index < tokens->count &&
           spells(tokens->text + tokens->at[index].offset, tokens->at[index].length, word);
}

static void note_include(const Lexer *lexer, int first)
{
    const Tokens *tokens = lexer->tokens;

    if (first >= tokens->count)
        return;
    const Token *last = &tokens->at[tokens->count - 1];
    const char *start = tokens->text + tokens->at[first].offset;
    const char *end = tokens->text + last->offset + last->length;
    if ((*start == '"' || *start == '<') && end - start > 2)
        g_ptr_array_add(lexer->scan->includes, g_strndup(start + 1, end - start - 2));
}

static TokenKind directive_kind(const Lexer *lexer, int name)
{
    static const Keyword directives[] = {
        {"if", TOKEN_PP_IF},         {"ifdef", TOKEN_PP_IF},    {"ifndef", TOKEN_PP_IF},
        {"else", TOKEN_PP_ELSE},     {"elif", TOKEN_PP_ELSE},   {"elifdef", TOKEN_PP_ELSE},
        {"elifndef", TOKEN_PP_ELSE}, {"endif", TOKEN_PP_ENDIF},
    };

    if (token_spells(lexer, name, "if") && token_spells(lexer, name + 1, "0") &&
        !token_spells(lexer, name + 2, "||"))
        return TOKEN_PP_IF_ZERO;
    for (gsize i = 0; i < G_N_ELEMENTS(directives); i++) {
        if (token_spells(lexer, name, directives[i].word))
            return directives[i].kind;
    }
    return TOKEN_PP_OTHER;
}

static void end_directive(Lexer *lexer)
{
    if (lexer->directive < 0)
        return;
    lexer->tokens->at[lexer->directive].kind = directive_kind(lexer, lexer->directive + 1);
    if (token_spells(lexer, lexer->directive + 1, "include"))
        note_include(lexer, lexer->directive + 2);
    lexer->directive = -1;
}

static void read_block_comment(Lexer *lexer)
{
    const int line = lexer->line;

    lexer->p += 2;
    lexer->line_flags |= LINE_COMMENT;
    while (lexer->p < lexer->end && !(*lexer->p == '*' && peek(lexer, 1) == '/'))
        take_inside(lexer, LINE_COMMENT);
    if (lexer->p == lexer->end) {
        lexer->scan->problem = g_strdup_printf("the comment at line %d never ends", line);
        return;
    }
    lexer->p += 2;
    lexer->line_flags |= LINE_COMMENT;
}

static void read_line_comment(Lexer *lexer)
{
    while (lexer->p < lexer->end && (class_of(*lexer->p) != CHAR_NEWLINE || lexer->p[-1] == '\\'))
        take_inside(lexer, LINE_COMMENT);
}

/* An unclosed quote ends with its line: prose inside `#if 0` is full of apostrophes. */
static void read_quoted(Lexer *lexer, const char *start)
{
    const int line = lexer->line;
    const char quote = *lexer->p++;

    lexer->line_flags |= LINE_CODE;
    while (lexer->p < lexer->end && class_of(*lexer->p) != CHAR_NEWLINE) {
        const char c = *lexer->p++;
        if (c == quote)
            break;
        if (c == '\\' && lexer->p < lexer->end)
            take_inside(lexer, LINE_CODE);
    }
    emit(lexer, TOKEN_LITERAL, start, line);
}

/* At the quote of R"delimiter( ... )delimiter". In R"red", R is a macro before a plain string. */
static void read_raw_string(Lexer *lexer, const char *start)
{
    const int line = lexer->line;
    const char *delimiter = lexer->p + 1;
    int length = 0;

    while (length < MAX_RAW_DELIMITER && g_ascii_isgraph(peek(lexer, length + 1)) &&
           !strchr("()\\", delimiter[length]))
        length++;
    if (peek(lexer, length + 1) != '(') {
        read_quoted(lexer, start);
        return;
    }
    while (lexer->p < lexer->end && !(*lexer->p == ')' && peek(lexer, length + 1) == '"' &&
                                      memcmp(lexer->p + 1, delimiter, length) == 0))
        take_inside(lexer, LINE_CODE);
    if (lexer->p == lexer->end)
        lexer->scan->problem = g_strdup_printf("the raw string at line %d never ends", line);
    else
        lexer->p += length + 2;
    emit(lexer, TOKEN_LITERAL, start, line);
}

static gboolean is_raw_prefix(const char *word, gsize length)
{
    return spells(word, length, "R") || spells(word, length, "LR") || spells(word, length, "uR") ||
           spells(word, length, "UR") || spells(word, length, "u8R");
}

static inline void read_word(Lexer *lexer)
{
    const char *start = lexer->p;
    const char *p = start + 1;

    while (p < lexer->end && class_of(*p) >= CHAR_DIGIT)
        p++;
    lexer->p = p;
    if (G_UNLIKELY(peek(lexer, 0) == '"') && is_raw_prefix(start, p - start))
        read_raw_string(lexer, start);
    else
        emit(lexer, word_kind(start, p - start), start, lexer->line);
}

static void read_number(Lexer *lexer)
{
    const char *start = lexer->p;

    while (class_of(peek(lexer, 0)) >= CHAR_DIGIT || peek(lexer, 0) == '.' ||
           (peek(lexer, 0) == '\'' && g_ascii_isxdigit(peek(lexer, 1))))
        lexer->p++;
    emit(lexer, TOKEN_LITERAL, start, lexer->line);
}

/* The kind of a two-character operator, or -1. `>>` stays two tokens, as templates need. */
static inline int pair_kind(char first, char second)
{
    if (second == '=')
        return strchr("=!<>+-*/%&|^", first) ? TOKEN_OTHER : -1;
    if (first == '-' && second == '>')
        return TOKEN_ARROW;
    if (first != second)
        return -1;
    switch (first) {
    case '&':
        return TOKEN_AND;
    case '|':
        return TOKEN_OR;
    case ':':
        return TOKEN_SCOPE;
    default:
        return strchr("+-<", first) ? TOKEN_OTHER : -1;
    }
}

static inline void read_punctuator(Lexer *lexer)
{
    const char *start = lexer->p;
    const int pair = pair_kind(*start, peek(lexer, 1));

    lexer->p += pair < 0 ? 1 : 2;
    emit(lexer, pair < 0 ? punctuators[(guchar)*start] : pair, start, lexer->line);
}

static void read_slash(Lexer *lexer)
{
    if (peek(lexer, 1) == '*')
        read_block_comment(lexer);
    else if (peek(lexer, 1) == '/')
        read_line_comment(lexer);
    else
        read_punctuator(lexer);
}

static void read_backslash(Lexer *lexer)
{
    do
        lexer->p++;
    while (peek(lexer, 0) == ' ' || peek(lexer, 0) == '\t');
    if (class_of(peek(lexer, 0)) == CHAR_NEWLINE)
        take_newline(lexer);
}

static void read_all(Lexer *lexer)
{
    while (lexer->p < lexer->end) {
        switch (class_of(*lexer->p)) {
        case CHAR_SPACE:
            do
                lexer->p++;
            while (peek(lexer, 0) == ' ');
            break;
        case CHAR_NEWLINE:
            end_directive(lexer);
            lexer->line_has_token = FALSE;
            take_newline(lexer);
            break;
        case CHAR_LETTER:
            read_word(lexer);
            break;
        case CHAR_DIGIT:
            read_number(lexer);
            break;
        case CHAR_QUOTE:
            read_quoted(lexer, lexer->p);
            break;
        case CHAR_SLASH:
            read_slash(lexer);
            break;
        case CHAR_BACKSLASH:
            read_backslash(lexer);
            break;
        case CHAR_HASH:
            if (!lexer->line_has_token)
                lexer->directive = lexer->tokens->count;
            G_GNUC_FALLTHROUGH;
        case CHAR_PUNCTUATOR:
            if (*lexer->p == '.' && g_ascii_isdigit(peek(lexer, 1)))
                read_number(lexer);
            else
                read_punctuator(lexer);
            break;
        }
    }
}

/* Looks for pairs of tokens that C does not allow. */
static gboolean looks_like_cpp(const Tokens *tokens)
{
    for (int i = 1; i < tokens->count; i++) {
        const TokenKind first = tokens->at[i - 1].kind;
        const TokenKind second = tokens->at[i].kind;

        if ((second == TOKEN_NAME &&
             (first == TOKEN_CLASS || first == TOKEN_NAMESPACE || first == TOKEN_SCOPE)) ||
            (first == TOKEN_TEMPLATE && second == TOKEN_LESS) ||
            (first == TOKEN_NAMESPACE && second == TOKEN_OPEN_BRACE) ||
            (first == TOKEN_CLOSE_PAREN && second == TOKEN_QUALIFIER))
            return TRUE;
    }
    return FALSE;
}

void tokens_read(Tokens *tokens, Scan *scan, const char *text, gsize length, Language language)
{
    static GOnce tables = G_ONCE_INIT;
    const gsize mark = length >= 3 && memcmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    Lexer lexer = {
        .p = text + mark,
        .end = text + length,
        .tokens = tokens,
        .capacity = (int)(length / 5) + 16,
        .scan = scan,
        .line = 1,
        .directive = -1,
    };

    g_once(&tables, build_tables, NULL);
    *tokens = (Tokens){.text = text, .length = length, .at = g_new(Token, lexer.capacity)};
    read_all(&lexer);
    end_directive(&lexer);
    if (length > mark && class_of(text[length - 1]) != CHAR_NEWLINE)
        end_line(&lexer);

    tokens->cpp =
        language == LANGUAGE_CPP || (language == LANGUAGE_HEADER && looks_like_cpp(tokens));
    for (int i = 0; i < tokens->count && !tokens->cpp; i++) {
        if (tokens->at[i].kind >= TOKEN_CLASS && tokens->at[i].kind <= TOKEN_OR_WORD)
            tokens->at[i].kind = TOKEN_NAME;
    }
}
