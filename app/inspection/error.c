#include "inspection/error.h"

GQuark fagan_error_quark(void)
{
    return g_quark_from_static_string("fagan-error");
}
