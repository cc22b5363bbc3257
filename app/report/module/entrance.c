#include "report/module/writers.h"

const Module fagan_formats = {pdf_write, xlsx_write, zip_write, zip_read, ics_write};
