#include "checklists/question.h"

void ask_question(gpointer parent, FaganSession *session, const char *label, const char *text)
{
}
