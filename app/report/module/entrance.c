#include "report/module/writers.h"

__attribute__((visibility("default")))
const Module fagan_formats = {pdf_write, xlsx_write, zip_write, zip_read, ics_write};
