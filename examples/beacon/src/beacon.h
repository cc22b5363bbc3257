/* A small radio link, for Fagan's demonstration. Its defects are there to be found. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#define START 0x7E
#define ESCAPE 0x7D
#define MAX_PAYLOAD 64
#define QUEUE_SIZE 16
#define MAX_RETRIES 3

typedef enum { WAIT_START, WAIT_TYPE, WAIT_LENGTH, WAIT_PAYLOAD, WAIT_SUM } State;

typedef struct {
    uint8_t type;
    uint8_t length;
    uint8_t payload[MAX_PAYLOAD];
} Frame;

typedef struct {
    State state;
    Frame frame;
    int escaped;
    uint8_t filled;
    uint8_t sum;
} Decoder;

typedef struct {
    Frame slots[QUEUE_SIZE];
    unsigned head;
    unsigned tail;
} Queue;

typedef struct {
    Queue waiting;
    uint32_t deadline;
    uint16_t wait;
    int retries;
} Link;

typedef struct {
    char name[16];
    int channel;
    int power;
} Config;

uint32_t clock_ms(void);
int radio_send(const uint8_t *bytes, size_t count);
size_t frame_encode(const Frame *frame, uint8_t *out);
const Frame *queue_peek(const Queue *queue);
void queue_drop(Queue *queue);
