#include "beacon.h"

static size_t put(uint8_t *out, size_t at, uint8_t byte)
{
    if (byte == START || byte == ESCAPE) {
        out[at++] = ESCAPE;
        byte ^= 0x20;
    }
    out[at++] = byte;
    return at;
}

size_t frame_encode(const Frame *frame, uint8_t *out)
{
    uint8_t sum = frame->type + frame->length;
    size_t at = 0;

    out[at++] = START;
    at = put(out, at, frame->type);
    at = put(out, at, frame->length);
    for (int i = 0; i < frame->length; i++) {
        at = put(out, at, frame->payload[i]);
        sum += frame->payload[i];
    }
    out[at++] = -sum;
    return at;
}

/* Takes one byte. Returns 1 when a frame is complete, and -1 when one is dropped. */
int frame_decode(Decoder *decoder, uint8_t byte)
{
    if (byte == START) {
        decoder->state = WAIT_TYPE;
        decoder->sum = 0;
        return 0;
    }
    if (byte == ESCAPE) {
        decoder->escaped = 1;
        return 0;
    }
    if (decoder->escaped) {
        byte ^= 0x20;
        decoder->escaped = 0;
    }
    decoder->sum += byte;
    switch (decoder->state) {
    case WAIT_START:
        return 0;
    case WAIT_TYPE:
        decoder->frame.type = byte;
        decoder->state = WAIT_LENGTH;
        return 0;
    case WAIT_LENGTH:
        decoder->frame.length = byte;
        decoder->filled = 0;
        decoder->state = WAIT_PAYLOAD;
        return 0;
    case WAIT_PAYLOAD:
        decoder->frame.payload[decoder->filled++] = byte;
        if (decoder->filled == decoder->frame.length)
            decoder->state = WAIT_SUM;
        return 0;
    case WAIT_SUM:
        decoder->state = WAIT_START;
        return decoder->sum == 0 ? 1 : -1;
    }
    return -1;
}
