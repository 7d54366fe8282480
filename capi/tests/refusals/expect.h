/* Bad arguments and tight memory, for running under valgrind: every job's memory is a heap block of just
 * the size that its macro gives, so any access past it is seen. */
#ifndef EXPECT_H
#define EXPECT_H

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "thimble.h"

#define EXPECT(status, call) expect(THIMBLE_##status, (call), #call, __LINE__)
#define HOLDS(condition) EXPECT(OK, !(condition))
#define ODD(pointer) ((void *)((char *)(pointer) + 1))

static int failures;
static thimble_budget plenty = {INT32_MAX};
static THIMBLE_MEMORY(spare, 4096);

static void expect(thimble_status wanted, thimble_status got, const char *call, int line) {
    if (got != wanted) {
        printf("line %d: %s gave %s, not %s\n", line, call, thimble_status_name(got), thimble_status_name(wanted));
        failures++;
    }
}

/* Tries the ways in which any `_init` can be refused, and then makes the job. */
#define MAKE(init, job, bytes, ...)                                                                \
    do {                                                                                           \
        void *memory = malloc(bytes);                                                              \
        EXPECT(NULL, thimble_##init(NULL, memory, bytes, __VA_ARGS__));                            \
        EXPECT(NULL, thimble_##init(&job, NULL, bytes, __VA_ARGS__));                              \
        EXPECT(MISALIGNED, thimble_##init(&job, (char *)memory + 2, bytes, __VA_ARGS__));          \
        EXPECT(SHORT_BUFFER, thimble_##init(&job, memory, (bytes) - 1, __VA_ARGS__));              \
        HOLDS(job == NULL);                                                                        \
        EXPECT(OK, thimble_##init(&job, memory, bytes, __VA_ARGS__));                              \
    } while (0)

#endif
