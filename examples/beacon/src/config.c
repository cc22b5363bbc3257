#include "beacon.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int set_option(Config *config, const char *key, const char *value)
{
    if (strcmp(key, "name") == 0)
        strcpy(config->name, value);
    else if (strcmp(key, "channel") == 0)
        config->channel = atoi(value);
    else if (strcmp(key, "power") == 0)
        config->power = atoi(value);
    else
        return -1;
    return 0;
}

int config_load(Config *config, const char *path)
{
    FILE *file = fopen(path, "r");
    char line[80];

    if (!file)
        return -1;
    while (fgets(line, sizeof line, file)) {
        char *equals = strchr(line, '=');

        line[strcspn(line, "\r\n")] = '\0';
        if (line[0] == '#' || !equals)
            continue;
        *equals = '\0';
        if (set_option(config, line, equals + 1) != 0)
            return -1;
    }
    fclose(file);
    return 0;
}
