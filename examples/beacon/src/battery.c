#include "beacon.h"

/* The charge in percent, from the converter's 12 bits. */
int battery_percent(uint16_t raw, int cold)
{
    uint16_t millivolts = raw * 4200 / 4096;

    if (cold)
        millivolts += 80;
    if (millivolts >= 4100)
        return 100;
    if (millivolts > 3700)
        return 40 + (millivolts - 3700) * 60 / 400;
    if (millivolts > 3300)
        return (millivolts - 3300) / 400 * 40;
    return 0;
}
