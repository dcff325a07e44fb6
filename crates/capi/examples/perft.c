// Counts by listing, making and unmaking every move: perft DEPTH [FEN]

#include <bitply.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static void check(BitplyResult result) {
    if (result != BITPLY_RESULT_OK) {
        fprintf(stderr, "error: %s\n", bitply_error_message());
        exit(2);
    }
}

static uint64_t perft(BitplyPosition *position, long depth) {
    if (depth == 0) return 1;
    BitplyMove moves[BITPLY_MAX_MOVES];
    size_t count;
    check(bitply_position_legal_moves(position, moves, BITPLY_MAX_MOVES, &count));
    uint64_t nodes = 0;
    for (size_t i = 0; i < count; i++) {
        check(bitply_position_make(position, moves[i]));
        nodes += perft(position, depth - 1);
        check(bitply_position_unmake(position));
    }
    return nodes;
}

int main(int argc, char **argv) {
    char *rest;
    long depth = argc > 1 ? strtol(argv[1], &rest, 10) : -1;
    if (depth < 0 || depth > 64 || *rest || rest == argv[1]) {
        fputs("usage: perft DEPTH [FEN], with a depth from 0 to 64\n", stderr);
        return 2;
    }
    BitplyPosition *position;
    check(bitply_position_new(argc > 2 ? argv[2] : "startpos", false, &position));
    printf("%" PRIu64 "\n", perft(position, depth));
    bitply_position_free(position);
    return 0;
}
