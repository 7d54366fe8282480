/* An HTN domain: buy something, and work until it can be paid for. */
#include "example.h"

enum { BUY, WORK, PAY };

typedef struct {
    uint16_t coins, strength;
} State;

static uint32_t methods(void *context, const thimble_task *task) {
    (void)context;
    return task->kind == BUY ? 3 : 0;
}

/* Pay now, or else do a hard job first, or else an easy one. */
static int32_t decompose(void *context, const void *state, const thimble_task *task, uint32_t method,
                         thimble_task *subtasks) {
    (void)context, (void)state;
    if (method == 0) {
        subtasks[0] = (thimble_task){PAY, {task->arguments[0], 0, 0}};
        return 1;
    }
    subtasks[0] = (thimble_task){WORK, {method == 1 ? 3 : 1, 0, 0}};
    subtasks[1] = *task;
    return 2;
}

/* A job pays twice the strength that it takes, less a coin. */
static uint32_t apply(void *context, void *state, const thimble_task *task) {
    State *it = state;
    uint16_t amount = task->arguments[0], *spent = task->kind == PAY ? &it->coins : &it->strength;
    (void)context;
    if (*spent < amount) {
        return 0;
    }
    *spent -= amount;
    it->coins += task->kind == WORK ? 2 * amount - 1 : 0;
    return 1;
}

void make_plans(void) {
    enum { TASKS = 24, CHOICES = 12 };
    static THIMBLE_MEMORY(memory, THIMBLE_PLANNER_BYTES(sizeof(State), TASKS, CHOICES));
    const thimble_domain domain = {.methods = methods, .decompose = decompose, .apply = apply};
    const State state = {.coins = 1, .strength = 8};
    thimble_planner *planner;
    CHECK(thimble_planner_init(&planner, memory, sizeof memory, sizeof(State), TASKS, CHOICES));

    for (uint16_t price = 1; price <= 16; price += 3) {
        const thimble_task buy = {BUY, {price, 0, 0}};
        thimble_task actions[TASKS];
        thimble_planned planned;
        thimble_status status;
        uint32_t count;
        CHECK(thimble_planner_start(planner, &state, &buy));
        do {
            thimble_budget budget = {FRAME_CREDITS};
            status = thimble_planner_step(planner, &domain, &budget, &planned);
        } while (status == THIMBLE_PENDING);
        printf("buy for %d:", price);
        if (status == THIMBLE_NO_PLAN) {
            printf(" no plan\n");
            continue;
        }
        CHECK(thimble_planner_actions(planner, actions, TASKS, &count));
        for (uint32_t at = 0; at < count; at++) {
            printf(" %s(%d)", actions[at].kind == PAY ? "Pay" : "Work", actions[at].arguments[0]);
        }
        printf("\n");
    }
}
