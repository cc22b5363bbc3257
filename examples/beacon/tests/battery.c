#include <stdint.h>

int battery_percent(uint16_t raw, int cold);

int main(void)
{
    return battery_percent(4095, 0) != 100 || battery_percent(0, 1) != 0;
}
