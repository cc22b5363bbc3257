/* Each open bracket and unfinished statement is a Frame. Only the innermost can change; the others
 * are a list that points outwards, so that #if can save the whole state and #else restore it. */
#include "metrics/flow.h"

#include "metrics/angles.h"
#include "metrics/calls.h"
#include "metrics/decisions.h"
#include "metrics/runs.h"

enum { MAX_FRAMES = 500000, SPARE_STEPS = 100000, MAX_MACRO_NAME = 64, BATCH = 256 };

typedef enum {
    FRAME_OUTSIDE, /* the body's braces: initialisers, or another heading */
    FRAME_BLOCK,
    FRAME_CLASS,
    FRAME_LAMBDA,

    FRAME_GROUP,
    FRAME_CALL,
    FRAME_CAPTURES,
    FRAME_CONDITION,

    /* Statements that end when the statement in them does. */
    FRAME_THEN,
    FRAME_ELSE,
    FRAME_DO,
    FRAME_CATCH,
    FRAME_LOOP, /* or switch */

    FRAME_IF_TRUE, /* between ? and : */
    FRAME_IF_FALSE,
} FrameKind;

/* What the tokens so far make of the next bracket or word. */
typedef enum {
    NEXT_ANY,
    NEXT_STATEMENT, /* the frame's own has ended, though `else`, `while` or `catch` may follow */
    NEXT_CONDITION,
    NEXT_OUTER_CONDITION, /* of an `if`, which does not nest it */
    NEXT_LAMBDA,
    NEXT_CLASS,
} Next;

typedef struct {
    FrameKind kind;
    Next next;
    int level;
    int outer;      /* in Flow.frames */
    int opener;     /* the token */
    int structures; /* Flow.structures where the current operand began */
    gboolean has_runs;
    Runs runs; /* set only with has_runs */
} Frame;

typedef struct {
    Frame before;
    Frame chosen; /* after the first branch that is not `#if 0`, as in outline.c */
    gboolean has_chosen;
    gboolean in_dead_branch;
} Conditional;

struct Flow {
    Scan *scan;
    const Tokens *tokens;
    Calls calls;
    Function *function;
    Frame top;
    Frame *frames;
    int capacity;
    int kept; /* frames that a Conditional may still need */
    GArray *conditionals;
    gint64 cognitive;
    int structures; /* so far, of those that cost more when nested */
    gint64 steps;   /* that are left: each #else can close the same frames again */
    int batch[BATCH];
};

static const Frame outside = {.kind = FRAME_OUTSIDE, .outer = -1};

Flow *flow_new(Scan *scan, const Tokens *tokens)
{
    Flow *flow = g_new0(Flow, 1);

    flow->scan = scan;
    flow->tokens = tokens;
    flow->calls = (Calls){.scan = scan, .tokens = tokens};
    flow->conditionals = g_array_new(FALSE, FALSE, sizeof(Conditional));
    flow->steps = SPARE_STEPS;
    return flow;
}

void flow_free(Flow *flow)
{
    calls_clear(&flow->calls);
    g_array_unref(flow->conditionals);
    g_free(flow->frames);
    g_free(flow);
}

static inline gboolean is_statement(FrameKind kind)
{
    return kind >= FRAME_THEN && kind <= FRAME_LOOP;
}

static inline Runs *runs_of(Frame *frame)
{
    if (!frame->has_runs)
        frame->runs = (Runs){0};
    frame->has_runs = TRUE;
    return &frame->runs;
}

static inline void push(Flow *flow, FrameKind kind, int deeper, int opener)
{
    Frame *top = &flow->top;
    const int place = MAX(top->outer + 1, flow->kept);

    if (G_UNLIKELY(place >= flow->capacity)) {
        if (place >= MAX_FRAMES) {
            flow->steps = -1;
            return;
        }
        flow->capacity = 2 * place + 16;
        flow->frames = g_renew(Frame, flow->frames, flow->capacity);
    }
    flow->frames[place] = *top;
    top->kind = kind;
    top->next = NEXT_ANY;
    top->level += deeper;
    top->outer = place;
    top->opener = opener;
    top->structures = flow->structures;
    top->has_runs = FALSE;
    flow->function->nesting = MAX(flow->function->nesting, top->level);
}

static inline void end_operand(Flow *flow)
{
    if (flow->top.has_runs)
        flow->cognitive += runs_end_sequence(&flow->top.runs);
    flow->top.structures = flow->structures;
}

static inline void pop(Flow *flow)
{
    Frame *top = &flow->top;

    flow->steps--;
    if (top->outer < 0)
        return;
    if (!top->has_runs) {
        *top = flow->frames[top->outer];
        return;
    }
    end_operand(flow);
    const Roots roots = top->runs.earlier;
    const gboolean joins = top->kind == FRAME_GROUP || top->kind >= FRAME_IF_TRUE;
    *top = flow->frames[top->outer];
    if (joins)
        runs_adopt(runs_of(top), roots);
}

static inline void open_structure(Flow *flow, FrameKind kind, Next next, int index)
{
    flow->cognitive += 1 + flow->top.level;
    flow->structures++;
    push(flow, kind, 1, index);
    flow->top.next = next;
}

/* Closes the statements that have ended, now that `kind` is known to follow them. */
static inline void close_statements(Flow *flow, TokenKind kind)
{
    Frame *top = &flow->top;

    if (kind == TOKEN_CATCH && top->kind == FRAME_CATCH)
        pop(flow);
    while (kind != TOKEN_CATCH && is_statement(top->kind) &&
           !(kind == TOKEN_ELSE && top->kind == FRAME_THEN)) {
        if (kind == TOKEN_WHILE && top->kind == FRAME_DO) {
            top->next = NEXT_STATEMENT;
            return;
        }
        pop(flow);
    }
    top->next = NEXT_ANY;
    top->structures = flow->structures;
}

static inline void end_statement(Flow *flow)
{
    while (flow->top.kind >= FRAME_IF_TRUE)
        pop(flow);
    end_operand(flow);
    flow->top.next = is_statement(flow->top.kind) ? NEXT_STATEMENT : NEXT_ANY;
}

static void read_if(Flow *flow, int index)
{
    if (flow->top.kind == FRAME_ELSE) {
        flow->top.kind = FRAME_THEN;
        flow->top.next = NEXT_CONDITION;
    } else {
        open_structure(flow, FRAME_THEN, NEXT_OUTER_CONDITION, index);
    }
}

static void read_else(Flow *flow, int index)
{
    close_statements(flow, TOKEN_ELSE); /* a macro may have supplied the semicolon */
    if (flow->top.kind == FRAME_THEN)
        flow->top.kind = FRAME_ELSE;
    else
        push(flow, FRAME_ELSE, 1, index);
    flow->cognitive++;
}

static void read_while(Flow *flow, int index)
{
    if (flow->top.next == NEXT_STATEMENT) { /* of a `do` */
        flow->top.kind = FRAME_LOOP;
        flow->top.next = NEXT_CONDITION;
    } else {
        open_structure(flow, FRAME_LOOP, NEXT_CONDITION, index);
    }
}

static void read_question(Flow *flow, int index)
{
    /* The condition is nested too, which could not be known while it was read. */
    const int in_condition = flow->structures - flow->top.structures;

    if (flow->top.has_runs)
        flow->cognitive += runs_end_sequence(&flow->top.runs);
    if (tokens_kind(flow->tokens, index + 1) == TOKEN_COLON) {
        push(flow, FRAME_IF_TRUE, 0, index); /* GNU's `a ?: b` is free */
        return;
    }
    flow->cognitive += in_condition;
    open_structure(flow, FRAME_IF_TRUE, NEXT_ANY, index);
}

static inline void read_separator(Flow *flow, int index, TokenKind kind)
{
    if ((flow->top.has_runs || flow->top.kind == FRAME_IF_FALSE) && kind == TOKEN_COMMA &&
        angles_enclose(flow->tokens, index))
        return;
    while (flow->top.kind == FRAME_IF_FALSE)
        pop(flow);
    end_operand(flow);
    if (kind == TOKEN_COLON && flow->top.kind == FRAME_IF_TRUE)
        flow->top.kind = FRAME_IF_FALSE;
}

static inline void open_paren(Flow *flow, int index)
{
    Frame *top = &flow->top;

    if (top->next == NEXT_CONDITION || top->next == NEXT_OUTER_CONDITION) {
        const int deeper = top->next == NEXT_CONDITION ? 0 : -1;

        top->next = NEXT_ANY;
        push(flow, FRAME_CONDITION, deeper, index);
    } else if (top->kind == FRAME_OUTSIDE || top->kind == FRAME_CLASS || top->next == NEXT_LAMBDA) {
        push(flow, FRAME_GROUP, 0, index);
    } else {
        top->next = NEXT_ANY;
        push(flow, calls_note(&flow->calls, index) ? FRAME_CALL : FRAME_GROUP, 0, index);
    }
}

static inline void open_bracket(Flow *flow, int index)
{
    static const guint8 before_lambda[N_TOKEN_KINDS] = {
        [TOKEN_OPEN_PAREN] = TRUE, [TOKEN_COMMA] = TRUE,     [TOKEN_ASSIGN] = TRUE,
        [TOKEN_OPEN_BRACE] = TRUE, [TOKEN_SEMICOLON] = TRUE, [TOKEN_CLOSE_BRACE] = TRUE,
        [TOKEN_QUESTION] = TRUE,   [TOKEN_COLON] = TRUE,     [TOKEN_RETURN] = TRUE,
        [TOKEN_CO_RETURN] = TRUE,  [TOKEN_OTHER] = TRUE,     [TOKEN_PAIR] = TRUE,
        [TOKEN_OR] = TRUE,         [TOKEN_AND] = TRUE,       [TOKEN_ELSE] = TRUE,
    };
    const Tokens *tokens = flow->tokens;
    const gboolean captures = tokens->cpp && before_lambda[tokens_neighbour(tokens, index, -1)] &&
                              tokens_kind(tokens, index + 1) != TOKEN_OPEN_BRACKET;

    push(flow, captures ? FRAME_CAPTURES : FRAME_GROUP, 0, index);
}

static gboolean starts_statement(const Tokens *tokens, int index)
{
    const TokenKind before = tokens_neighbour(tokens, index, -1);

    return before == TOKEN_SEMICOLON || before == TOKEN_OPEN_BRACE || before == TOKEN_CLOSE_BRACE ||
           before == TOKEN_CLOSE_PAREN || before == TOKEN_COLON || before == TOKEN_ELSE ||
           before == TOKEN_DO;
}

static gboolean is_named_as_loop(const Tokens *tokens, int name)
{
    char word[MAX_MACRO_NAME + 1] = {0};

    for (guint i = 0; i < MIN(tokens->at[name].length, MAX_MACRO_NAME); i++)
        word[i] = g_ascii_tolower(tokens->text[tokens->at[name].offset + i]);
    return strstr(word, "foreach") || strstr(word, "_each");
}

/* A statement or a block follows `name(...)` with no semicolon between. */
static void read_after_call(Flow *flow, int name, TokenKind following)
{
    const gboolean block = following == TOKEN_OPEN_BRACE;

    if (!starts_statement(flow->tokens, name)) {
        if (block && tokens_kind(flow->tokens, name - 1) != TOKEN_STRUCT)
            flow->top.next = NEXT_LAMBDA; /* a nested function */
    } else if (block || is_named_as_loop(flow->tokens, name)) {
        open_structure(flow, FRAME_LOOP, NEXT_ANY, name);
    }
}

static inline void close_bracket(Flow *flow, int index)
{
    static const guint8 begins_statement[N_TOKEN_KINDS] = {
        [TOKEN_OPEN_BRACE] = TRUE, [TOKEN_NAME] = TRUE,   [TOKEN_IF] = TRUE, [TOKEN_FOR] = TRUE,
        [TOKEN_WHILE] = TRUE,      [TOKEN_SWITCH] = TRUE, [TOKEN_DO] = TRUE, [TOKEN_RETURN] = TRUE,
        [TOKEN_STAR] = TRUE,       [TOKEN_GOTO] = TRUE,
    };
    Frame *top = &flow->top;

    while (top->kind >= FRAME_THEN)
        pop(flow);
    const FrameKind kind = top->kind;
    const int opener = top->opener;
    if (kind < FRAME_GROUP)
        return;
    pop(flow);
    const TokenKind following = tokens_neighbour(flow->tokens, index, 1);
    if (kind == FRAME_CALL && begins_statement[following])
        read_after_call(flow, opener - 1, following);
    else if (kind == FRAME_CAPTURES && following != TOKEN_ASSIGN)
        top->next = NEXT_LAMBDA;
    else if (kind == FRAME_CONDITION)
        top->structures = flow->structures;
}

static inline void open_brace(Flow *flow, int index)
{
    Frame *top = &flow->top;
    const Next next = top->next;
    const TokenKind before = tokens_kind(flow->tokens, index - 1);
    const gboolean method = top->kind == FRAME_CLASS && next != NEXT_CLASS &&
                            (before == TOKEN_CLOSE_PAREN || before == TOKEN_QUALIFIER ||
                             tokens_kind(flow->tokens, index + 1) >= TOKEN_IF);
    const gboolean expression = top->kind == FRAME_GROUP && top->opener == index - 1 &&
                                top->outer >= 0 && flow->frames[top->outer].kind != FRAME_OUTSIDE;

    top->next = NEXT_ANY;
    if (next == NEXT_LAMBDA || method || expression)
        push(flow, FRAME_LAMBDA, 1, index);
    else
        push(flow, next == NEXT_CLASS ? FRAME_CLASS : FRAME_BLOCK, 0, index);
}

static inline void close_brace(Flow *flow, int index)
{
    /* These go on with a statement whose braces were an initialiser. */
    static const guint8 continues[N_TOKEN_KINDS] = {
        [TOKEN_SEMICOLON] = TRUE, [TOKEN_COMMA] = TRUE, [TOKEN_DOT] = TRUE, [TOKEN_COLON] = TRUE,
        [TOKEN_QUESTION] = TRUE,  [TOKEN_AND] = TRUE,   [TOKEN_OR] = TRUE,  [TOKEN_ASSIGN] = TRUE,
    };

    while (flow->top.kind >= FRAME_GROUP)
        pop(flow);
    const FrameKind kind = flow->top.kind;
    pop(flow);
    if (kind == FRAME_BLOCK && flow->top.kind < FRAME_IF_TRUE &&
        !continues[tokens_kind(flow->tokens, index + 1)])
        end_statement(flow);
}

static void end_branch(Flow *flow, Conditional *conditional)
{
    if (!conditional->in_dead_branch && !conditional->has_chosen) {
        conditional->chosen = flow->top;
        conditional->has_chosen = TRUE;
        flow->kept = MAX(flow->kept, flow->top.outer + 1);
    }
    conditional->in_dead_branch = FALSE;
    flow->top = conditional->before;
}

static void read_directive(Flow *flow, TokenKind kind)
{
    GArray *open = flow->conditionals;
    const gboolean opens = kind == TOKEN_PP_IF || kind == TOKEN_PP_IF_ZERO;

    /* An #else with no #if belongs to one before the body. */
    if (opens || (kind == TOKEN_PP_ELSE && open->len == 0)) {
        const Conditional opened = {.before = opens ? flow->top : outside,
                                    .in_dead_branch = kind == TOKEN_PP_IF_ZERO};
        g_array_append_val(open, opened);
        flow->kept = MAX(flow->kept, flow->top.outer + 1);
        if (open->len > MAX_FRAMES)
            flow->steps = -1;
    }
    if (opens || open->len == 0)
        return;
    Conditional *conditional = &g_array_index(open, Conditional, open->len - 1);
    end_branch(flow, conditional);
    if (kind == TOKEN_PP_ELSE)
        return;
    if (conditional->has_chosen)
        flow->top = conditional->chosen;
    g_array_set_size(open, open->len - 1);
    if (open->len == 0)
        flow->kept = 0;
}

static inline void read_word(Flow *flow, int index, TokenKind kind)
{
    const gboolean decides = decisions_note(flow->scan, flow->tokens, index);

    switch (kind) {
    case TOKEN_IF:
        read_if(flow, index);
        break;
    case TOKEN_ELSE:
        read_else(flow, index);
        break;
    case TOKEN_WHILE:
        read_while(flow, index);
        break;
    case TOKEN_FOR:
    case TOKEN_SWITCH:
        open_structure(flow, FRAME_LOOP, NEXT_CONDITION, index);
        break;
    case TOKEN_DO:
        open_structure(flow, FRAME_DO, NEXT_ANY, index);
        break;
    case TOKEN_CATCH:
        open_structure(flow, FRAME_CATCH, NEXT_CONDITION, index);
        break;
    case TOKEN_QUESTION:
        read_question(flow, index);
        break;
    case TOKEN_AND:
    case TOKEN_AND_WORD:
        flow->cognitive += decides ? runs_and(runs_of(&flow->top)) : 0;
        break;
    case TOKEN_OR:
    case TOKEN_OR_WORD:
        flow->cognitive += decides ? runs_or(runs_of(&flow->top)) : 0;
        break;
    case TOKEN_GOTO:
        if (tokens_kind(flow->tokens, index + 1) != TOKEN_OPEN_PAREN) { /* not `asm goto` */
            flow->function->gotos++;
            flow->cognitive++;
        }
        break;
    case TOKEN_RETURN:
    case TOKEN_CO_RETURN:
        flow->function->returns++;
        break;
    case TOKEN_STRUCT:
    case TOKEN_CLASS:
        if (flow->tokens->cpp && flow->top.kind <= FRAME_LAMBDA && flow->top.next == NEXT_ANY)
            flow->top.next = NEXT_CLASS;
        break;
    default:
        break;
    }
}

static inline void read_token(Flow *flow, int index)
{
    const TokenKind kind = flow->tokens->at[index].kind;

    if (kind >= TOKEN_PP_IF) {
        read_directive(flow, kind);
        return;
    }
    if (flow->top.next == NEXT_STATEMENT)
        close_statements(flow, kind);
    switch (kind) {
    case TOKEN_OPEN_PAREN:
        open_paren(flow, index);
        break;
    case TOKEN_OPEN_BRACKET:
        open_bracket(flow, index);
        break;
    case TOKEN_CLOSE_PAREN:
    case TOKEN_CLOSE_BRACKET:
        close_bracket(flow, index);
        break;
    case TOKEN_OPEN_BRACE:
        open_brace(flow, index);
        break;
    case TOKEN_CLOSE_BRACE:
        close_brace(flow, index);
        break;
    case TOKEN_SEMICOLON:
        end_statement(flow);
        break;
    case TOKEN_COMMA:
    case TOKEN_COLON:
        read_separator(flow, index, kind);
        break;
    case TOKEN_ASSIGN:
        end_operand(flow);
        flow->top.next = NEXT_ANY;
        break;
    default:
        read_word(flow, index, kind);
        break;
    }
}

static void give_up(Flow *flow, const Extent *rest)
{
    Function *function = flow->function;

    decisions_find(flow->scan, flow->tokens, rest);
    function->cognitive = function->nesting = function->returns = function->gotos = NOT_MEASURED;
    if (!flow->scan->problem)
        flow->scan->problem =
            g_strdup_printf("the function at line %d is nested too deep to follow", function->line);
}

/* Lists the tokens that matter, with no branch: the processor could not guess which they are. */
static inline int gather(const Tokens *tokens, int first, int end, int *indexes)
{
    // clang-format off
    static const guint8 matters[N_TOKEN_KINDS] = {
        [TOKEN_STRUCT] = 1, [TOKEN_CLASS] = 1, [TOKEN_IF] = 1, [TOKEN_ELSE] = 1, [TOKEN_FOR] = 1,
        [TOKEN_WHILE] = 1, [TOKEN_DO] = 1, [TOKEN_SWITCH] = 1, [TOKEN_CASE] = 1, [TOKEN_CATCH] = 1,
        [TOKEN_GOTO] = 1, [TOKEN_RETURN] = 1, [TOKEN_CO_RETURN] = 1, [TOKEN_OPEN_PAREN] = 1,
        [TOKEN_CLOSE_PAREN] = 1, [TOKEN_OPEN_BRACKET] = 1, [TOKEN_CLOSE_BRACKET] = 1,
        [TOKEN_OPEN_BRACE] = 1, [TOKEN_CLOSE_BRACE] = 1, [TOKEN_SEMICOLON] = 1, [TOKEN_COMMA] = 1,
        [TOKEN_COLON] = 1, [TOKEN_ASSIGN] = 1, [TOKEN_QUESTION] = 1, [TOKEN_AND] = 1,
        [TOKEN_OR] = 1, [TOKEN_AND_WORD] = 1, [TOKEN_OR_WORD] = 1, [TOKEN_PP_IF] = 1,
        [TOKEN_PP_IF_ZERO] = 1, [TOKEN_PP_ELSE] = 1, [TOKEN_PP_ENDIF] = 1,
    };
    // clang-format on
    int count = 0;

    for (int i = first; i < end; i++) {
        indexes[count] = i;
        count += matters[tokens->at[i].kind];
    }
    return count;
}

void flow_measure(Flow *flow, const Extent *extent, Function *function)
{
    int next = extent->body;

    flow->function = function;
    flow->top = outside;
    flow->kept = flow->structures = 0;
    flow->cognitive = 0;
    flow->steps = MAX(flow->steps, 0) + 4 * (gint64)(extent->last + 1 - extent->body);
    g_array_set_size(flow->conditionals, 0);
    function->first_call = flow->calls.first = flow->scan->calls->len;

    while (next <= extent->last && flow->steps >= 0) {

        const int end = MIN(next + BATCH, extent->last + 1);
        const int count = gather(flow->tokens, next, end, flow->batch);

        for (int i = 0; i < count; i++)
            read_token(flow, flow->batch[i]);
        next = end;
    }
    function->cognitive = (int)CLAMP(flow->cognitive, 0, G_MAXINT);
    function->n_calls = flow->scan->calls->len - function->first_call;
    if (flow->steps < 0)
        give_up(flow, &(Extent){.body = next - 1, .last = extent->last});
}
