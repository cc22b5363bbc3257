#include "report/module.h"

#include "inspection/error.h"
#include "report/installation.h"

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

const Module *module_load(GError **error)
{
    g_autofree char *path = installed_path(INSTALLED_PARTS, MODULE_FILE);
    void *library = dlopen(path, RTLD_LAZY);
    const Module *module = library ? dlsym(library, "fagan_formats") : NULL;

    if (!module)
        g_set_error(error, FAGAN_ERROR, FAGAN_ERROR_FAILED,
                    "A part of Fagan cannot be loaded: %s. Install Fagan again.", dlerror());
    return module;
}
