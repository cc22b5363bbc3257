/* C expressions with no control flow in them: those of the code, and those that say what a value
 * is in terms of the inputs. An Expr never changes once it is shared. */
#pragma once

#include <glib.h>

/* Bytes of the file. What a macro makes has the whole of the macro's use. */
typedef struct {
    guint start;
    guint end;
} Stretch;

typedef enum { TYPE_OTHER, TYPE_INTEGER, TYPE_POINTER, TYPE_ARRAY, TYPE_FLOATING } TypeKind;

typedef struct {
    const char *name;
    gint64 value;
} Enumerator;

typedef struct {
    TypeKind kind;
    gint64 bits; /* 0 if its size is not known */
    gboolean is_signed;
    gboolean is_bool;
    gboolean is_const;
    gboolean is_volatile;
    gint64 stride;             /* of a pointer: the bytes of what it points to */
    gboolean to_const;         /* and whether that is const */
    const GArray *enumerators; /* Enumerator, or NULL */
} Type;

extern const Type int_type;

typedef enum {
    STORAGE_PARAMETER,
    STORAGE_LOCAL,
    STORAGE_STATIC,
    STORAGE_GLOBAL,
    STORAGE_TEMPORARY
} Storage;

typedef struct {
    int id;
    const char *name;
    Type type;
    Storage storage;
    int line;
    gboolean address_taken;
    gboolean hidden; /* the text uses it where the compiler does not look */
} Variable;

typedef enum {
    OP_NONE,
    OP_MULTIPLY,
    OP_DIVIDE,
    OP_REMAINDER,
    OP_ADD,
    OP_SUBTRACT,
    OP_SHIFT_LEFT,
    OP_SHIFT_RIGHT,
    OP_LESS,
    OP_GREATER,
    OP_AT_MOST,
    OP_AT_LEAST,
    OP_EQUAL,
    OP_UNEQUAL,
    OP_BIT_AND,
    OP_BIT_XOR,
    OP_BIT_OR,
    OP_AND,
    OP_OR,
    OP_NEGATE,
    OP_COMPLEMENT,
    OP_NOT,
} Operator;

typedef enum {
    EXPR_CONSTANT, /* value, and perhaps its name as text */
    EXPR_VARIABLE,
    EXPR_NAME,    /* text, which stands for a value */
    EXPR_MEMBER,  /* left.text, at `value` bits, or at a negative number if that is not known */
    EXPR_TARGET,  /* *left */
    EXPR_ADDRESS, /* &left, or an array as a pointer */
    EXPR_CAST,    /* left as the type; text is its name, if the cast is to be shown */
    EXPR_UNARY,
    EXPR_BINARY,
    EXPR_ASSIGN,    /* left op= right */
    EXPR_CALL,      /* text(operands), through `left` if it is not called by name */
    EXPR_LITERAL,   /* a string or a function, which has an address and is not followed */
    EXPR_OPAQUE,    /* something else, which uses its operands */
    EXPR_CONDITION, /* left, as condition number `value` of its decision */
} ExprKind;

typedef struct Expr Expr;
struct Expr {
    ExprKind kind;
    Operator op;
    Type type;
    const Expr *left;
    const Expr *right;
    GPtrArray *operands;
    const char *text;
    gint64 value;
    Variable *variable;
    int width;        /* of a bit-field */
    gboolean postfix; /* an assignment whose value is the old one */
    gboolean frees;   /* a call that ends the life of what its operand points to */
    int line;
    Stretch whole;   /* of a comparison in the text, */
    guint split;     /* and where its left operand ends */
    int size;        /* how many parts it has when written out */
    gpointer solved; /* of an index: the solver's form of it */
};

Expr *expr_new(Expr model);
Expr *expr_constant(Type type, gint64 value);
Expr *expr_name(Type type, const char *text);
Expr *expr_unary(ExprKind kind, Type type, const Expr *operand);
Expr *expr_binary(Operator op, Type type, const Expr *left, const Expr *right);

/* Without the casts around it. */
const Expr *expr_bare(const Expr *expr);

/* Calls `visit` on it and on each of its parts. */
typedef void ExprVisitor(const Expr *expr, gpointer data);
void expr_each(const Expr *expr, ExprVisitor *visit, gpointer data);

static inline gboolean op_compares(Operator op)
{
    return op >= OP_LESS && op <= OP_UNEQUAL;
}

static inline gboolean type_is_scalar(Type type)
{
    return type.kind == TYPE_INTEGER || type.kind == TYPE_POINTER;
}

/* spelling.c */

/* A number of that type, by its name if it has one. */
char *type_spell(Type type, gint64 value);

/* As C. With `index_of`, each index is written as the number that it gives. */
typedef gint64 IndexOf(gpointer solved, gpointer data);
char *expr_spell(const Expr *expr);
char *expr_spell_at(const Expr *expr, IndexOf *index_of, gpointer data);

/* algebra.c: these hold where no signed sum overflows. */

/* left + right or left - right, with constants gathered. */
const Expr *expr_sum(Operator op, Type type, const Expr *left, const Expr *right);

/* A comparison with like terms cancelled: `x + 5 > 20` is `x > 15`. */
const Expr *expr_comparison(Operator op, const Expr *left, const Expr *right);

/* What it means for an expression to be true, or to be false, with no `!` where that can be. */
const Expr *expr_claim(const Expr *expr, gboolean truth);
