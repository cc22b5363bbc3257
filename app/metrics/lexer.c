/* Most of Fagan's time on a large repository is spent here, and most of that on branches that the
 * processor guesses wrong. So tables decide what they can, and the text ends in NULs, which spares
 * every check of its length. Each read_ and take_ function returns the place to go on from. */
#include "metrics/lexer.h"

#include "metrics/dialect.h"
#include "metrics/span.h"

#include <string.h>

typedef struct {
    const char *word;
    TokenKind kind;
} Keyword;

// clang-format off
static const Keyword keywords[] = {
    {"if", TOKEN_IF}, {"for", TOKEN_FOR}, {"while", TOKEN_WHILE}, {"switch", TOKEN_SWITCH},
    {"case", TOKEN_CASE}, {"return", TOKEN_RETURN}, {"extern", TOKEN_EXTERN},
    {"else", TOKEN_ELSE}, {"do", TOKEN_DO}, {"goto", TOKEN_GOTO},
    {"struct", TOKEN_STRUCT}, {"union", TOKEN_STRUCT}, {"enum", TOKEN_ENUM},
    {"const", TOKEN_QUALIFIER}, {"volatile", TOKEN_QUALIFIER},

    {"void", TOKEN_TYPE}, {"char", TOKEN_TYPE}, {"short", TOKEN_TYPE}, {"int", TOKEN_TYPE},
    {"long", TOKEN_TYPE}, {"float", TOKEN_TYPE}, {"double", TOKEN_TYPE}, {"bool", TOKEN_TYPE},
    {"signed", TOKEN_TYPE}, {"unsigned", TOKEN_TYPE}, {"auto", TOKEN_TYPE},

    {"__attribute__", TOKEN_ATTRIBUTE}, {"__attribute", TOKEN_ATTRIBUTE},
    {"__declspec", TOKEN_ATTRIBUTE}, {"__asm__", TOKEN_ATTRIBUTE}, {"asm", TOKEN_ATTRIBUTE},
    {"_Pragma", TOKEN_ATTRIBUTE}, {"alignas", TOKEN_ATTRIBUTE}, {"_Alignas", TOKEN_ATTRIBUTE},
    {"typeof", TOKEN_ATTRIBUTE}, {"__typeof__", TOKEN_ATTRIBUTE}, {"decltype", TOKEN_ATTRIBUTE},
    {"noexcept", TOKEN_ATTRIBUTE}, {"sizeof", TOKEN_ATTRIBUTE}, {"__asm", TOKEN_ATTRIBUTE},
    {"alignof", TOKEN_ATTRIBUTE}, {"_Alignof", TOKEN_ATTRIBUTE}, {"__alignof__", TOKEN_ATTRIBUTE},
    {"__typeof", TOKEN_ATTRIBUTE}, {"_Generic", TOKEN_ATTRIBUTE}, {"_Atomic", TOKEN_ATTRIBUTE},
    {"static_assert", TOKEN_ATTRIBUTE}, {"_Static_assert", TOKEN_ATTRIBUTE},
    {"__extension__", TOKEN_ATTRIBUTE}, {"__volatile__", TOKEN_ATTRIBUTE},
    {"__pragma", TOKEN_ATTRIBUTE},

    {"class", TOKEN_CLASS}, {"namespace", TOKEN_NAMESPACE}, {"template", TOKEN_TEMPLATE},
    {"operator", TOKEN_OPERATOR}, {"requires", TOKEN_REQUIRES}, {"catch", TOKEN_CATCH},
    {"public", TOKEN_ACCESS}, {"protected", TOKEN_ACCESS}, {"private", TOKEN_ACCESS},
    {"and", TOKEN_AND_WORD}, {"or", TOKEN_OR_WORD}, {"co_return", TOKEN_CO_RETURN},
    {"new", TOKEN_PREFIX}, {"delete", TOKEN_PREFIX}, {"throw", TOKEN_PREFIX}, {"not", TOKEN_PREFIX},
    {"co_await", TOKEN_PREFIX}, {"co_yield", TOKEN_PREFIX}, {"typeid", TOKEN_PREFIX},
};

/* `>>` stays two tokens, as templates need. */
static const Keyword pairs[] = {
    {"&&", TOKEN_AND}, {"||", TOKEN_OR}, {"::", TOKEN_SCOPE}, {"->", TOKEN_ARROW},
    {"==", TOKEN_PAIR}, {"!=", TOKEN_PAIR}, {"<=", TOKEN_PAIR}, {">=", TOKEN_PAIR},
    {"+=", TOKEN_PAIR}, {"-=", TOKEN_PAIR}, {"*=", TOKEN_PAIR}, {"/=", TOKEN_PAIR},
    {"%=", TOKEN_PAIR}, {"&=", TOKEN_PAIR}, {"|=", TOKEN_PAIR}, {"^=", TOKEN_PAIR},
    {"++", TOKEN_PAIR}, {"--", TOKEN_PAIR}, {"<<", TOKEN_PAIR},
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
    CHAR_DOT,
    CHAR_DIGIT, /* from here on, a character may continue a word */
    CHAR_LETTER,
} CharClass;

enum { SLOT_BITS = 9, MAX_RAW_DELIMITER = 16 };

/* A word's first 16 bytes, padded with zeros. Every keyword is shorter. */
typedef struct {
    guint64 halves[2];
} Key;

G_STATIC_ASSERT(sizeof(Key) <= TEXT_PADDING);

typedef struct {
    Key key;
    TokenKind kind;
} Slot;

static guint8 char_classes[256];
static guint8 pair_kinds[256][256];
static Key key_masks[sizeof(Key) + 1]; /* by length */
static Slot keyword_slots[1 << SLOT_BITS];

typedef struct {
    Tokens *tokens;
    int capacity;
    Scan *scan;
    guint8 *lines; /* LineFlags, by line number */
    int line;
    int line_start; /* the index of the line's first token; spliced lines count as one */
    gboolean in_directive;
    TokenKind highest_word; /* tells whether any was a word of C++ */
} Lexer;

/* Reads a whole Key however short the word is, which the text's padding allows. */
static inline Key key_of(const char *word, gsize length)
{
    const Key *mask = &key_masks[MIN(length, sizeof(Key))];
    Key key;

    memcpy(&key, word, sizeof key);
    return (Key){{key.halves[0] & mask->halves[0], key.halves[1] & mask->halves[1]}};
}

/* The factor gives each keyword a slot of its own. If a new one fails the check in add_keyword(),
 * try other odd factors at random: about one in a hundred will do. */
static inline Slot *slot_of(Key key)
{
    const guint64 sum = GUINT64_FROM_LE(key.halves[0]) + GUINT64_FROM_LE(key.halves[1]);

    return &keyword_slots[sum * 0x64B2D2BC815A47C5U >> (64 - SLOT_BITS)];
}

static void add_keyword(const Keyword *keyword)
{
    Key key = {0};

    g_strlcpy((char *)&key, keyword->word, sizeof key);
    g_assert(slot_of(key)->kind == TOKEN_OTHER);
    *slot_of(key) = (Slot){key, keyword->kind};
}

static inline TokenKind word_kind(const char *word, gsize length)
{
    const Key key = key_of(word, length);
    const Slot *slot = slot_of(key);
    const TokenKind kind = slot->kind;
    const guint64 difference =
        (key.halves[0] ^ slot->key.halves[0]) | (key.halves[1] ^ slot->key.halves[1]);

    return difference ? TOKEN_NAME : kind;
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
    char_classes['.'] = CHAR_DOT;

    for (gsize length = 0; length <= sizeof(Key); length++)
        memset(&key_masks[length], 0xFF, length);
    for (gsize i = 0; i < G_N_ELEMENTS(keywords); i++)
        add_keyword(&keywords[i]);
    for (gsize i = 0; i < G_N_ELEMENTS(pairs); i++)
        pair_kinds[(guchar)pairs[i].word[0]][(guchar)pairs[i].word[1]] = pairs[i].kind;
    return NULL;
}

static inline gboolean spells(const char *text, gsize length, const char *word)
{
    return length == strlen(word) && memcmp(text, word, length) == 0;
}

static inline CharClass class_of(char c)
{
    return char_classes[(guchar)c];
}

static inline gboolean continues_word(char c)
{
    return class_of(c) >= CHAR_DIGIT;
}

static inline const char *skip_blanks(const char *p)
{
    while (*p == ' ' || *p == '\t')
        p++;
    return p;
}

static inline const char *emit(Lexer *lexer, TokenKind kind, const char *start, const char *end,
                               int line)
{
    Tokens *tokens = lexer->tokens;

    if (G_UNLIKELY(tokens->count == lexer->capacity)) {
        lexer->capacity *= 2;
        tokens->at = g_renew(Token, tokens->at, lexer->capacity);
    }
    tokens->at[tokens->count++] =
        (Token){.offset = start - tokens->text, .line = line, .length = end - start, .kind = kind};
    lexer->lines[lexer->line] |= LINE_CODE;
    return end;
}

static inline const char *take_newline(Lexer *lexer, const char *p)
{
    lexer->lines[++lexer->line] = 0;
    return p + (p[0] == '\r' && p[1] == '\n' ? 2 : 1);
}

/* Takes one character of something that may span lines, and marks its line with `flag`. */
static inline const char *take_inside(Lexer *lexer, const char *p, LineFlags flag)
{
    if (class_of(*p) == CHAR_NEWLINE)
        return take_newline(lexer, p);
    if (class_of(*p) != CHAR_SPACE)
        lexer->lines[lexer->line] |= flag;
    return p + 1;
}

static void note_include(Scan *scan, const Tokens *tokens, int first)
{
    if (first >= tokens->count)
        return;
    const Token *last = &tokens->at[tokens->count - 1];
    const char *start = tokens->text + tokens->at[first].offset;
    const char *end = tokens->text + last->offset + last->length;
    if ((*start == '"' || *start == '<') && end - start > 2)
        g_ptr_array_add(scan->includes, g_strndup(start + 1, end - start - 2));
}

/* `0`, `false`, `(0)`, or either of the first two joined to the rest by && alone. */
static gboolean is_never_true(const Tokens *tokens, int first)
{
    const int last = tokens->count - 1;

    for (int i = first; i <= last; i++) {
        if (tokens->at[i].kind == TOKEN_OR || tokens->at[i].kind == TOKEN_QUESTION)
            return FALSE;
    }
    if (last == first + 2 && tokens->at[first].kind == TOKEN_OPEN_PAREN)
        return tokens_spell(tokens, first + 1, "0");
    if (tokens_spell(tokens, first, "0") || tokens_spell(tokens, first, "false"))
        return first == last || tokens->at[first + 1].kind == TOKEN_AND;
    return tokens_spell(tokens, last, "0") && tokens->at[last - 1].kind == TOKEN_AND;
}

static TokenKind directive_kind(const Tokens *tokens, int name)
{
    static const Keyword directives[] = {
        {"if", TOKEN_PP_IF},         {"ifdef", TOKEN_PP_IF},    {"ifndef", TOKEN_PP_IF},
        {"else", TOKEN_PP_ELSE},     {"elif", TOKEN_PP_ELSE},   {"elifdef", TOKEN_PP_ELSE},
        {"elifndef", TOKEN_PP_ELSE}, {"endif", TOKEN_PP_ENDIF},
    };

    if (tokens_spell(tokens, name, "if") && is_never_true(tokens, name + 1))
        return TOKEN_PP_IF_ZERO;
    for (gsize i = 0; i < G_N_ELEMENTS(directives); i++) {
        if (tokens_spell(tokens, name, directives[i].word))
            return directives[i].kind;
    }
    return TOKEN_PP_OTHER;
}

/* The tokens from `hash` on are a directive. */
static void mark_directive(Scan *scan, const Tokens *tokens, int hash)
{
    tokens->at[hash].kind = directive_kind(tokens, hash + 1);
    for (int i = hash + 1; i < tokens->count; i++)
        tokens->at[i].kind = TOKEN_PP_TEXT;
    if (tokens_spell(tokens, hash + 1, "include"))
        note_include(scan, tokens, hash + 2);
}

static inline void end_line(Lexer *lexer)
{
    if (lexer->in_directive)
        mark_directive(lexer->scan, lexer->tokens, lexer->line_start);
    lexer->in_directive = FALSE;
    lexer->line_start = lexer->tokens->count;
}

static const char *read_block_comment(Lexer *lexer, const char *p)
{
    const int line = lexer->line;

    lexer->lines[line] |= LINE_COMMENT;
    for (p += 2; *p && !(p[0] == '*' && p[1] == '/');) {
        p = take_inside(lexer, p, LINE_COMMENT);
        if (*p != '*' && lexer->lines[lexer->line] & LINE_COMMENT)
            p += strcspn(p, "*\r\n");
    }
    if (!*p) {
        lexer->scan->problem = g_strdup_printf("the comment at line %d never ends", line);
        return p;
    }
    lexer->lines[lexer->line] |= LINE_COMMENT;
    return p + 2;
}

static const char *read_line_comment(Lexer *lexer, const char *p)
{
    while (*p && (class_of(*p) != CHAR_NEWLINE || p[-1] == '\\')) {
        p = take_inside(lexer, p, LINE_COMMENT);
        if (lexer->lines[lexer->line] & LINE_COMMENT)
            p += strcspn(p, "\r\n");
    }
    return p;
}

/* An unclosed quote ends with its line: prose inside `#if 0` is full of apostrophes. */
static const char *read_quoted(Lexer *lexer, const char *start, const char *quote)
{
    const int line = lexer->line;
    const char *stops = *quote == '"' ? "\"\\\r\n" : "'\\\r\n";
    const char *p = quote + 1;

    lexer->lines[line] |= LINE_CODE;
    while (*(p += strcspn(p, stops)) == '\\')
        p = p[1] ? take_inside(lexer, p + 1, LINE_CODE) : p + 1;
    return emit(lexer, TOKEN_LITERAL, start, p + (*p == *quote), line);
}

/* R"delimiter( ... )delimiter". In R"red", R is a macro before a plain string. */
static const char *read_raw_string(Lexer *lexer, const char *start, const char *quote)
{
    const int line = lexer->line;
    const char *delimiter = quote + 1;
    const char *p = quote;
    int length = 0;

    while (length < MAX_RAW_DELIMITER && g_ascii_isgraph(delimiter[length]) &&
           !strchr("()\\", delimiter[length]))
        length++;
    if (delimiter[length] != '(')
        return read_quoted(lexer, start, quote);
    while (*p && !(*p == ')' && strncmp(p + 1, delimiter, length) == 0 && p[length + 1] == '"'))
        p = take_inside(lexer, p, LINE_CODE);
    if (*p)
        p += length + 2;
    else
        lexer->scan->problem = g_strdup_printf("the raw string at line %d never ends", line);
    return emit(lexer, TOKEN_LITERAL, start, p, line);
}

static gboolean is_raw_prefix(const char *word, gsize length)
{
    return spells(word, length, "R") || spells(word, length, "LR") || spells(word, length, "uR") ||
           spells(word, length, "UR") || spells(word, length, "u8R");
}

static inline const char *read_word(Lexer *lexer, const char *start)
{
    const char *end = start + span_of_word(start);

    while (continues_word(*end))
        end++;
    if (G_UNLIKELY(*end == '"') && is_raw_prefix(start, end - start))
        return read_raw_string(lexer, start, end);
    const TokenKind kind = word_kind(start, end - start);
    lexer->highest_word = MAX(lexer->highest_word, kind);
    return emit(lexer, kind, start, end, lexer->line);
}

static const char *read_number(Lexer *lexer, const char *start)
{
    const char *p = start;

    while (continues_word(*p) || *p == '.' || (*p == '\'' && g_ascii_isxdigit(p[1])))
        p++;
    return emit(lexer, TOKEN_LITERAL, start, p, lexer->line);
}

static inline const char *read_punctuator(Lexer *lexer, const char *p)
{
    const TokenKind single = punctuators[(guchar)p[0]];
    const TokenKind pair = pair_kinds[(guchar)p[0]][(guchar)p[1]];

    return emit(lexer, pair ? pair : single, p, p + 1 + (pair != 0), lexer->line);
}

static const char *read_slash(Lexer *lexer, const char *p)
{
    if (p[1] == '*')
        return read_block_comment(lexer, p);
    return p[1] == '/' ? read_line_comment(lexer, p) : read_punctuator(lexer, p);
}

static const char *read_backslash(Lexer *lexer, const char *p)
{
    p = skip_blanks(p + 1);
    return class_of(*p) == CHAR_NEWLINE ? take_newline(lexer, p) : p;
}

static inline const char *read_next(Lexer *lexer, const char *p)
{
    const CharClass class = class_of(*p);

    /* The commonest two come first, as a switch costs more when it is guessed wrong. */
    if (class == CHAR_LETTER)
        return read_word(lexer, p);
    if (class == CHAR_PUNCTUATOR)
        return read_punctuator(lexer, p);
    switch (class) {
    case CHAR_NEWLINE:
        end_line(lexer);
        return take_newline(lexer, p);
    case CHAR_DIGIT:
        return read_number(lexer, p);
    case CHAR_DOT:
        return g_ascii_isdigit(p[1]) ? read_number(lexer, p) : read_punctuator(lexer, p);
    case CHAR_QUOTE:
        return read_quoted(lexer, p, p);
    case CHAR_SLASH:
        return read_slash(lexer, p);
    case CHAR_BACKSLASH:
        return read_backslash(lexer, p);
    case CHAR_HASH:
        lexer->in_directive |= lexer->tokens->count == lexer->line_start;
        return read_punctuator(lexer, p);
    default: /* CHAR_SPACE */
        return p + 1;
    }
}

static char *copy_with_padding(const char *text, gsize length)
{
    char *copy = g_malloc(length + TEXT_PADDING);

    memcpy(copy, text, length);
    memset(copy + length, 0, TEXT_PADDING);
    return copy;
}

void tokens_read(Tokens *tokens, Scan *scan, const char *text, gsize length, Language language)
{
    static GOnce tables = G_ONCE_INIT;
    const gsize mark = length >= 3 && memcmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    const gboolean ends_in_line =
        length > mark && text[length - 1] != '\n' && text[length - 1] != '\r';
    g_autofree guint8 *lines = g_malloc(length + 2);
    Lexer lexer = {
        .tokens = tokens,
        .capacity = (int)(length / 5) + 16,
        .scan = scan,
        .lines = lines,
        .line = 1,
    };

    g_once(&tables, build_tables, NULL);
    *tokens = (Tokens){.text = copy_with_padding(text, length),
                       .length = length,
                       .at = g_new(Token, lexer.capacity)};
    lines[1] = 0;
    for (const char *p = tokens->text + mark; *p;)
        p = skip_blanks(read_next(&lexer, p));
    end_line(&lexer);
    g_byte_array_append(scan->lines, lines + 1, lexer.line - 1 + ends_in_line);

    tokens->cpp =
        language == LANGUAGE_CPP || (language == LANGUAGE_HEADER && dialect_is_cpp(tokens));
    if (!tokens->cpp && lexer.highest_word >= TOKEN_CLASS)
        dialect_make_c(tokens);
}

void tokens_clear(Tokens *tokens)
{
    g_free(tokens->text);
    g_free(tokens->at);
}
