/* How the compiler is told to read a file. */
#include "whitebox/unit.h"

#include <clang-c/CXCompilationDatabase.h>

#define DATABASE_FILE "compile_commands.json"

/* Old code is read as its own compiler reads it, and one error does not hide the rest. */
static const char *const usual_flags[] = {
    "-xc",
    "-ferror-limit=0",
    "-fno-spell-checking",
    "-Wall",
    "-Wextra",
    "-Wno-unused-parameter",
    "-Wno-unused-function",
    "-Wno-missing-field-initializers",
    "-Wno-unknown-pragmas",
    "-Wno-unknown-attributes",
    "-Wno-error=implicit-int",
    "-Wno-error=int-conversion",
    "-Wno-error=incompatible-pointer-types",
    "-Wno-error=incompatible-function-pointer-types",
    "-Wno-error=return-mismatch",
    "-Wno-error=implicit-function-declaration",
    "-resource-dir",
    FAGAN_CLANG_RESOURCES,
};

/* Only these are taken from a database. Others could load a plugin or write a file. */
static const char *const with_a_value[] = {"-D",      "-U",         "-I",       "-isystem",
                                           "-iquote", "-idirafter", "-include", "-imacros",
                                           "-target", "--sysroot",  NULL};
static const char *const joined[] = {"-D",      "-U",    "-I",        "-isystem",
                                     "-iquote", "-std=", "--target=", "--sysroot="};
static const char *const alone[] = {
    "-ansi",    "-m32", "-fsigned-char", "-funsigned-char", "-fshort-enums", "-fms-extensions",
    "-pthread", NULL};

/* At the top, or else in the first folder there that has one. */
static char *find_database(const char *root)
{
    g_autoptr(GDir) top = g_dir_open(root, 0, NULL);
    char *found = NULL;

    for (const char *name = ""; name; name = top ? g_dir_read_name(top) : NULL) {
        g_autofree char *path = g_build_filename(root, name, DATABASE_FILE, NULL);

        if (g_file_test(path, G_FILE_TEST_IS_REGULAR) && (!found || strcmp(name, found) < 0))
            found = g_strdup(name);
    }
    return found;
}

static gboolean has_its_value(const char *flag)
{
    for (gsize i = 0; i < G_N_ELEMENTS(joined); i++) {
        if (g_str_has_prefix(flag, joined[i]))
            return !g_str_has_prefix(flag, "-std=") || !strstr(flag, "++");
    }
    return g_strv_contains(alone, flag);
}

/* Where a cross compiler keeps its C library: as Debian has it, or beside itself. */
static void add_cross_headers(const Unit *unit, const char *compiler, const char *target)
{
    g_autofree char *program = g_find_program_in_path(compiler);

    g_ptr_array_add(unit->flags, g_strdup_printf("-idirafter/usr/lib/%s/include", target));
    if (program)
        g_ptr_array_add(unit->flags, g_strdup_printf("-idirafter%s/../%s/include",
                                                     g_path_get_dirname(program), target));
}

static void take_flags(const Unit *unit, CXCompileCommand command)
{
    g_autoptr(GPtrArray) words = g_ptr_array_new();

    for (guint i = 0; i < clang_CompileCommand_getNumArgs(command); i++) {
        char *word = text_of(clang_CompileCommand_getArg(command, i));

        if (!g_str_equal(word, "-Xclang"))
            g_ptr_array_add(words, word);
    }
    g_ptr_array_add(unit->flags, g_strdup("-working-directory"));
    g_ptr_array_add(unit->flags, text_of(clang_CompileCommand_getDirectory(command)));
    for (guint i = 1; i < words->len; i++) {
        char *flag = words->pdata[i];

        if (g_strv_contains(with_a_value, flag) && i + 1 < words->len) {
            g_ptr_array_add(unit->flags, flag);
            g_ptr_array_add(unit->flags, words->pdata[++i]);
        } else if (has_its_value(flag)) {
            g_ptr_array_add(unit->flags, flag);
        }
        if (g_str_has_prefix(flag, "--target="))
            add_cross_headers(unit, words->pdata[0], flag + strlen("--target="));
    }
}

static void read_database(Unit *unit, const char *root, const char *name)
{
    g_autofree char *folder = g_build_filename(root, name, NULL);
    g_autofree char *shown = g_filename_display_name(name);
    char *path = g_build_filename(shown, DATABASE_FILE, NULL);
    CXCompilationDatabase_Error status = CXCompilationDatabase_NoError;
    CXCompilationDatabase database = clang_CompilationDatabase_fromDirectory(folder, &status);
    CXCompileCommands commands =
        database ? clang_CompilationDatabase_getCompileCommands(database, unit->path) : NULL;
    CXCompileCommand command = commands ? clang_CompileCommands_getCommand(commands, 0) : NULL;
    g_autofree char *directory =
        command ? text_of(clang_CompileCommand_getDirectory(command)) : NULL;

    if (directory && g_file_test(directory, G_FILE_TEST_IS_DIR)) {
        take_flags(unit, command);
        unit->database = path;
    } else {
        unit->remark =
            g_strdup_printf("%s %s, so it is not used. Have the build write it again.", path,
                            database ? "is not of this file in this folder" : "cannot be read");
    }
}

/* A project's own "string.h" for some other system must not hide this one's. */
static void add_folder(const Unit *unit, const char *root, const char *folder)
{
    char *path = g_build_filename(root, folder, NULL);

    g_ptr_array_add(unit->flags, g_strdup("-iquote"));
    g_ptr_array_add(unit->flags, path);
    g_ptr_array_add(unit->flags,
                    g_strdup(g_str_equal(folder, "include") || !*folder ? "-I" : "-idirafter"));
    g_ptr_array_add(unit->flags, path);
}

void unit_choose_flags(Unit *unit, const char *root, GVariant *folders)
{
    g_autofree char *database = find_database(root);
    g_autofree const char **names = g_variant_get_strv(folders, NULL);

    unit->flags = g_ptr_array_new();
    for (gsize i = 0; i < G_N_ELEMENTS(usual_flags); i++)
        g_ptr_array_add(unit->flags, g_strdup(usual_flags[i]));
    if (database)
        read_database(unit, root, database);
    if (unit->database)
        return;
    g_ptr_array_add(unit->flags, g_strdup("-Wno-implicit-function-declaration"));
    for (const char **name = names; *name; name++)
        add_folder(unit, root, *name);
}
