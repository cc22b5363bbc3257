#include "report/module.h"

#include "inspection/error.h"

#include <dlfcn.h>

#define MODULE_FILE "fagan-formats.so"

static void member_free(gpointer data)
{
    Member *member = data;

    g_free(member->name);
    g_bytes_unref(member->bytes);
    g_free(member);
}

GPtrArray *members_new(void)
{
    return g_ptr_array_new_with_free_func(member_free);
}

void members_add(GPtrArray *members, char *name, GBytes *bytes)
{
    g_ptr_array_add(members, g_memdup2(&(Member){name, bytes}, sizeof(Member)));
}

char *find_part(const char *name)
{
    g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
    g_autofree char *folder = g_path_get_dirname(program ? program : "/");
    g_autofree char *built = g_build_filename(folder, "../app", name, NULL);
    g_autofree char *mark = g_build_filename(folder, "../build.ninja", NULL);

    return g_file_test(mark, G_FILE_TEST_EXISTS)
               ? g_steal_pointer(&built)
               : g_build_filename(folder, FAGAN_PRIVATE_FOLDER, name, NULL);
}

const Module *module_load(GError **error)
{
    g_autofree char *path = find_part(MODULE_FILE);
    void *library = dlopen(path, RTLD_LAZY);
    const Module *module = library ? dlsym(library, "fagan_formats") : NULL;

    if (!module)
        g_set_error(error, FAGAN_ERROR, FAGAN_ERROR_FAILED,
                    "A part of Fagan cannot be loaded: %s. Install Fagan again.", dlerror());
    return module;
}
