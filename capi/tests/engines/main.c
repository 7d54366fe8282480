#include "example.h"

int main(void) {
    find_paths();
    make_plans();
    play_game();
    return 0;
}
