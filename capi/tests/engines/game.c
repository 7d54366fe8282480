/* Noughts and crosses: a full-strength player against a beginner. */
#include "example.h"

/* A bit for each square that a side holds. */
typedef struct {
    uint16_t marks[2];
    uint16_t side;
} Position;

static uint32_t side(void *context, const void *position) {
    (void)context;
    return ((const Position *)position)->side;
}

static void moves(void *context, const void *position, thimble_move_list *list) {
    const Position *it = position;
    (void)context;
    for (uint32_t square = 0; square < 9; square++) {
        if (!((it->marks[0] | it->marks[1]) >> square & 1)) {
            thimble_move_list_push(list, square);
        }
    }
}

static void play(void *context, void *position, uint32_t square) {
    Position *it = position;
    (void)context;
    it->marks[it->side] |= 1 << square;
    it->side ^= 1;
}

static uint32_t outcome(void *context, const void *position) {
    static const uint16_t lines[] = {0007, 0070, 0700, 0111, 0222, 0444, 0421, 0124};
    const Position *it = position;
    (void)context;
    for (int at = 0; at < 8; at++) {
        if ((it->marks[it->side ^ 1] & lines[at]) == lines[at]) {
            return it->side ? THIMBLE_FIRST_WINS : THIMBLE_SECOND_WINS;
        }
    }
    return (it->marks[0] | it->marks[1]) == 0777 ? THIMBLE_DRAW : THIMBLE_GOING_ON;
}

/* The centre is worth having. */
static int32_t evaluate(void *context, const void *position) {
    const Position *it = position;
    (void)context;
    return (it->marks[it->side] & 0020) - (it->marks[it->side ^ 1] & 0020);
}

static uint64_t key(void *context, const void *position) {
    const Position *it = position;
    (void)context;
    return (uint32_t)it->marks[0] << 9 | it->marks[1];
}

void play_game(void) {
    enum { PLIES = 9, MOVES = 45, ENTRIES = 256 };
    static THIMBLE_MEMORY(memory, THIMBLE_MINIMAX_BYTES(sizeof(Position), PLIES, MOVES, ENTRIES));
    const thimble_game game = {
        .side = side, .moves = moves, .play = play, .outcome = outcome, .evaluate = evaluate, .key = key};
    Position position = {{0, 0}, 0};
    thimble_minimax *search;
    CHECK(thimble_minimax_init(&search, memory, sizeof memory, sizeof position, PLIES, MOVES, ENTRIES));

    while (outcome(NULL, &position) == THIMBLE_GOING_ON) {
        thimble_best best;
        CHECK(thimble_minimax_set_difficulty(search, position.side ? 20 : 100, position.marks[0]));
        CHECK(thimble_minimax_start_fixed(search, &position, PLIES));
        FINISH(thimble_minimax_step(search, &game, &budget, &best));
        printf("square %lu: wins in %ld, estimate %ld, %lu nodes\n", (unsigned long)best.play,
               (long)best.plies_to_win, (long)best.estimate, (unsigned long)best.nodes);
        play(NULL, &position, best.play);
    }
}
