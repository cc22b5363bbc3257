#include "beacon.h"

#define FIRST_WAIT 200

static int transmit(Link *link, const Frame *frame)
{
    uint8_t bytes[MAX_PAYLOAD + 4];
    size_t count = frame_encode(frame, bytes);

    link->deadline = clock_ms() + link->wait;
    return radio_send(bytes, count);
}

/* Called every few milliseconds. Returns -1 when it gives a frame up. */
int link_poll(Link *link, int acknowledged)
{
    const Frame *frame = queue_peek(&link->waiting);

    if (!frame)
        return 0;
    if (acknowledged) {
        queue_drop(&link->waiting);
        link->wait = 0;
        return 0;
    }
    if (link->wait == 0) {
        link->wait = FIRST_WAIT;
        transmit(link, frame);
    } else if (clock_ms() >= link->deadline) {
        if (link->retries++ == MAX_RETRIES) {
            queue_drop(&link->waiting);
            link->retries = 0;
            link->wait = 0;
            return -1;
        }
        link->wait *= 2;
        transmit(link, frame);
    }
    return 0;
}
