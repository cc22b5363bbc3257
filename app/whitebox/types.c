/* Reads types and declarations. */
#include "whitebox/lowering.h"

static enum CXChildVisitResult add_enumerator(CXCursor cursor, CXCursor parent,
                                              CXClientData enumerators)
{
    if (cursor.kind == CXCursor_EnumConstantDecl) {
        const Enumerator enumerator = {text_of(clang_getCursorSpelling(cursor)),
                                       clang_getEnumConstantDeclValue(cursor)};
        g_array_append_val(enumerators, enumerator);
    }
    return CXChildVisit_Continue;
}

static const GArray *read_enumerators(const Lowering *lowering, CXType type)
{
    char *name = text_of(clang_getTypeSpelling(type));
    GArray *enumerators = g_hash_table_lookup(lowering->enums, name);

    if (!enumerators) {
        enumerators = g_array_new(FALSE, FALSE, sizeof(Enumerator));
        clang_visitChildren(clang_getTypeDeclaration(type), add_enumerator, enumerators);
        g_hash_table_insert(lowering->enums, name, enumerators);
    }
    return enumerators;
}

static TypeKind kind_of(CXType type)
{
    switch (type.kind) {
    case CXType_Pointer:
    case CXType_NullPtr:
        return TYPE_POINTER;
    case CXType_ConstantArray:
    case CXType_IncompleteArray:
    case CXType_VariableArray:
        return TYPE_ARRAY;
    case CXType_Float:
    case CXType_Double:
    case CXType_LongDouble:
        return TYPE_FLOATING;
    case CXType_UInt128:
        return TYPE_OTHER;
    default:
        return type.kind >= CXType_Bool && type.kind <= CXType_LongLong ? TYPE_INTEGER : TYPE_OTHER;
    }
}

/* Asked the size of some of its inner types, libclang crashes. */
static gint64 bytes_of(CXType type)
{
    const gboolean sized =
        kind_of(type) != TYPE_OTHER || type.kind == CXType_Record || type.kind == CXType_Enum;

    return sized ? CLAMP(clang_Type_getSizeOf(type), 0, G_MAXINT) : 0;
}

static Type pointer_to(CXType target, gint64 bits)
{
    return (Type){.kind = TYPE_POINTER,
                  .bits = bits,
                  .stride = target.kind == CXType_Void ? 1 : bytes_of(target),
                  .to_const = clang_isConstQualifiedType(target) != 0};
}

Type read_type(const Lowering *lowering, CXType type)
{
    const CXType own = clang_getCanonicalType(type);
    const CXType plain =
        own.kind == CXType_Enum
            ? clang_getCanonicalType(clang_getEnumDeclIntegerType(clang_getTypeDeclaration(own)))
            : own;
    Type read = {.kind = kind_of(plain), .bits = bytes_of(plain) * 8};

    if (read.kind == TYPE_POINTER)
        read = pointer_to(clang_getPointeeType(plain), read.bits);
    read.is_signed = plain.kind >= CXType_Char_S && plain.kind <= CXType_LongLong;
    read.is_bool = plain.kind == CXType_Bool;
    read.is_const = clang_isConstQualifiedType(own) != 0;
    read.is_volatile = clang_isVolatileQualifiedType(own) != 0;
    if (own.kind == CXType_Enum && lowering->purpose != TO_DRAW)
        read.enumerators = read_enumerators(lowering, own);
    return read;
}

/* libclang gives a parameter the type that was written, and not the pointer that it becomes. */
static Type variable_type(const Lowering *lowering, CXCursor declaration)
{
    const CXType type = clang_getCanonicalType(clang_getCursorType(declaration));

    if (declaration.kind == CXCursor_ParmDecl &&
        (kind_of(type) == TYPE_ARRAY || type.kind == CXType_FunctionProto ||
         type.kind == CXType_FunctionNoProto)) {
        Type pointer = pointer_to(clang_getArrayElementType(type), 64);
        pointer.to_const = clang_isConstQualifiedType(type) != 0;
        return pointer;
    }
    return read_type(lowering, type);
}

static Storage storage_of(CXCursor declaration)
{
    if (declaration.kind == CXCursor_ParmDecl)
        return STORAGE_PARAMETER;
    if (!clang_Cursor_hasVarDeclGlobalStorage(declaration))
        return STORAGE_LOCAL;
    return clang_getCursorLinkage(declaration) == CXLinkage_NoLinkage ? STORAGE_STATIC
                                                                      : STORAGE_GLOBAL;
}

static Variable *add_variable(const Lowering *lowering, CXCursor declaration, Variable model)
{
    Variable *variable = g_memdup2(&model, sizeof model);

    variable->id = (int)lowering->routine->variables->len;
    g_ptr_array_add(lowering->routine->variables, variable);
    g_array_append_val(lowering->declarations, declaration);
    return variable;
}

Variable *read_variable(const Lowering *lowering, CXCursor declaration)
{
    const CXCursor first = clang_getCanonicalCursor(declaration);
    guint line = 0;
    guint offset = 0;

    for (guint i = lowering->declarations->len; i-- > 0;) {
        if (clang_equalCursors(child_at(lowering->declarations, i), first))
            return lowering->routine->variables->pdata[i];
    }
    clang_getFileLocation(clang_getCursorLocation(declaration), NULL, &line, NULL, &offset);
    if (storage_of(declaration) != STORAGE_GLOBAL)
        g_hash_table_add(lowering->mentions, GUINT_TO_POINTER(offset));
    return add_variable(lowering, first,
                        (Variable){.name = text_of(clang_getCursorSpelling(declaration)),
                                   .type = variable_type(lowering, declaration),
                                   .storage = storage_of(declaration),
                                   .line = (int)line,
                                   .hidden = declaration.kind == CXCursor_VarDecl &&
                                             clang_Cursor_hasAttrs(declaration)});
}

Variable *add_temporary(const Lowering *lowering, CXCursor cursor)
{
    g_autofree char *text = unit_text(lowering->unit, unit_stretch(lowering->unit, cursor));

    return add_variable(lowering, clang_getNullCursor(),
                        (Variable){.name = g_strdup_printf("(%s)", text),
                                   .type = read_type(lowering, clang_getCursorType(cursor)),
                                   .storage = STORAGE_TEMPORARY});
}

static gboolean declared_not_to_return(CXCursor function)
{
    if (function.kind != CXCursor_FunctionDecl || !clang_Cursor_hasAttrs(function))
        return FALSE;
    CXPrintingPolicy policy = clang_getCursorPrintingPolicy(function);
    clang_PrintingPolicy_setProperty(policy, CXPrintingPolicy_TerseOutput, 1);
    g_autofree char *text = text_of(clang_getCursorPrettyPrinted(function, policy));
    clang_PrintingPolicy_dispose(policy);
    return strstr(text, "_Noreturn") || strstr(text, "noreturn]]") || strstr(text, "noreturn__]]");
}

/* GNU's attribute is a part of the type, and the standard's are of the declaration. */
gboolean never_returns(CXCursor call, CXCursor callee)
{
    const CXCursor function = clang_getCursorReferenced(call);
    g_autofree char *type = text_of(clang_getTypeSpelling(clang_getCanonicalType(
        clang_getCursorType(function.kind == CXCursor_FunctionDecl ? function : callee))));

    return g_str_has_suffix(type, "__attribute__((noreturn))") ||
           declared_not_to_return(function) ||
           declared_not_to_return(clang_getCanonicalCursor(function));
}
