#include "store/calendar.h"

void store_write_calendar(Store *store, const Inspection *inspection)
{
}
