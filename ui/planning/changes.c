#include "planning/changes.h"

void ask_roles(gpointer parent, FaganSession *session)
{
}

void ask_absence(gpointer parent, FaganSession *session)
{
}

void ask_baseline(gpointer parent, FaganSession *session)
{
}

void ask_attachment(gpointer parent, FaganSession *session)
{
}

void ask_criteria(gpointer parent, FaganSession *session)
{
}
