/* Bookings, due dates, and what waits for whom. */
#pragma once

#include "project/project.h"

UseCase project_schedule;
