#include "beacon.h"

/* The receive interrupt pushes, and the main loop peeks and drops. */
int queue_push(Queue *queue, const Frame *frame)
{
    if (queue->head - queue->tail > QUEUE_SIZE)
        return -1;
    queue->slots[queue->head % QUEUE_SIZE] = *frame;
    queue->head++;
    return 0;
}

const Frame *queue_peek(const Queue *queue)
{
    if (queue->head == queue->tail)
        return NULL;
    return &queue->slots[queue->tail % QUEUE_SIZE];
}

void queue_drop(Queue *queue)
{
    if (queue->head != queue->tail)
        queue->tail++;
}
