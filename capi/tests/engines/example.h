/* What the parts of this test share. `examples/answers.rs` works out what it must print. */
#ifndef EXAMPLE_H
#define EXAMPLE_H

#include <stdio.h>
#include <stdlib.h>

#include "thimble.h"

/* A small share of a frame, so that every job here has to pause. */
#define FRAME_CREDITS 3000

#define CHECK(call)                                                                                \
    do {                                                                                           \
        thimble_status status_ = (call);                                                           \
        if (status_ != THIMBLE_OK) {                                                               \
            printf("%s: status %ld\n", #call, (long)status_);                                      \
            exit(1);                                                                               \
        }                                                                                          \
    } while (0)

/* A game would make one such step in each frame. The step is to use `budget`. */
#define FINISH(step)                                                                               \
    do {                                                                                           \
        thimble_status last_;                                                                      \
        do {                                                                                       \
            thimble_budget budget = {FRAME_CREDITS};                                               \
            last_ = (step);                                                                        \
        } while (last_ == THIMBLE_PENDING);                                                        \
        CHECK(last_);                                                                              \
    } while (0)

void find_paths(void);
void make_plans(void);
void play_game(void);

#endif
