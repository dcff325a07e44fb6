// Each function through the installed header. With any argument it leaves out the threaded count,
// whose threads may outlive it and so look like leaks.

#undef NDEBUG
#include <assert.h>
#include <bitply.h>
#include <stdlib.h>
#include <string.h>

#define OK(call) assert((call) == BITPLY_RESULT_OK)
#define FAILS(call, result, code) assert((call) == (result) && !strcmp(bitply_error_code(), code))
#define NULL_POINTER(call) FAILS(call, BITPLY_RESULT_NULL_POINTER, "null_pointer")
#define TOO_SMALL(call) FAILS(call, BITPLY_RESULT_BUFFER_TOO_SMALL, "buffer_too_small")
#define WRITES(call, expected) assert((call) == BITPLY_RESULT_OK && !strcmp(text, expected))

static char text[BITPLY_MAX_TEXT];
static BitplyMove moves[BITPLY_MAX_MOVES];
static size_t count;

static void test_moves(BitplyPosition *start) {
    BitplyPosition *position;
    BitplyMove move;
    uint32_t side;
    bool is_check;
    OK(bitply_position_copy(start, &position));
    OK(bitply_position_parse_move(position, "g1f3", &move));
    WRITES(bitply_position_san(position, move, text, sizeof text), "Nf3");
    WRITES(bitply_position_uci(position, move, text, 5), "g1f3");
    TOO_SMALL(bitply_position_uci(position, move, text, 4));
    OK(bitply_position_make(position, move));
    OK(bitply_position_turn(position, &side));
    OK(bitply_position_is_check(position, &is_check));
    OK(bitply_position_piece_at(position, 21, text));
    assert(side == 1 && !is_check && text[0] == 'N');
    OK(bitply_position_unmake(position));
    FAILS(bitply_position_unmake(position), BITPLY_RESULT_REFUSED, "nothing_to_undo");
    FAILS(bitply_position_parse_move(position, "Ra3", &move), BITPLY_RESULT_REFUSED,
          "path_blocked");
    assert(strstr(bitply_error_message(), "the pawn on a2"));
    FAILS(bitply_position_parse_move(position, "\xff", &move), BITPLY_RESULT_BAD_ARGUMENT,
          "bad_argument");
    FAILS(bitply_position_piece_at(position, 64, text), BITPLY_RESULT_BAD_ARGUMENT, "bad_argument");

    size_t accepted = 0;
    for (uint32_t code = 0; code <= UINT16_MAX; code++) {
        if (bitply_position_make(position, (BitplyMove)code) != BITPLY_RESULT_OK) continue;
        OK(bitply_position_unmake(position));
        accepted++;
    }
    TOO_SMALL(bitply_position_legal_moves(position, moves, 19, &count));
    assert(accepted == 20 && count == 20 && moves[0] == 0);
    WRITES(bitply_position_fen(position, text, sizeof text),
           "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1");
    bitply_position_free(position);
}

static void test_game(BitplyGame *game) {
    BitplyPosition *position;
    OK(bitply_game_set_player(game, 0, "Ann"));
    OK(bitply_game_play(game, "e4"));
    FAILS(bitply_game_claim_draw(game), BITPLY_RESULT_REFUSED, "no_draw_to_claim");
    FAILS(bitply_game_resign(game, 2), BITPLY_RESULT_BAD_ARGUMENT, "bad_argument");
    OK(bitply_game_agree_draw(game));
    OK(bitply_game_undo(game));
    OK(bitply_game_redo(game));
    WRITES(bitply_game_status(game, text, sizeof text), "draw_agreed");
    OK(bitply_game_undo(game));
    OK(bitply_game_resign(game, 1));
    FAILS(bitply_game_play(game, "e5"), BITPLY_RESULT_REFUSED, "game_over");
    OK(bitply_game_position(game, &position));
    OK(bitply_position_piece_at(position, 28, text));
    assert(text[0] == 'P');
    bitply_position_free(position);

    TOO_SMALL(bitply_game_state(game, text, 0, &count));
    char *long_text = malloc(count + 1);
    TOO_SMALL(bitply_game_state(game, long_text, count, &count));
    OK(bitply_game_state(game, long_text, count + 1, &count));
    assert(strlen(long_text) == count && strstr(long_text, "\"winner\":\"white\""));
    OK(bitply_game_pgn(game, long_text, count + 1, &count));
    assert(strstr(long_text, "[White \"Ann\"]") && strstr(long_text, "1. e4 1-0"));
    free(long_text);
}

static void test_null_pointers(BitplyPosition *position, BitplyGame *game) {
    uint32_t side;
    bool flag;
    NULL_POINTER(bitply_position_new(NULL, false, &position));
    NULL_POINTER(bitply_position_new("startpos", false, NULL));
    NULL_POINTER(bitply_position_copy(NULL, &position));
    NULL_POINTER(bitply_position_copy(position, NULL));
    NULL_POINTER(bitply_position_fen(NULL, text, sizeof text));
    NULL_POINTER(bitply_position_fen(position, NULL, sizeof text));
    NULL_POINTER(bitply_position_turn(NULL, &side));
    NULL_POINTER(bitply_position_is_check(NULL, &flag));
    NULL_POINTER(bitply_position_piece_at(position, 0, NULL));
    NULL_POINTER(bitply_position_legal_moves(position, NULL, 99, &count));
    NULL_POINTER(bitply_position_legal_moves(position, moves, 99, NULL));
    NULL_POINTER(bitply_position_parse_move(position, NULL, moves));
    NULL_POINTER(bitply_position_san(NULL, 0, text, sizeof text));
    NULL_POINTER(bitply_position_uci(NULL, 0, text, sizeof text));
    NULL_POINTER(bitply_position_make(NULL, 0));
    NULL_POINTER(bitply_position_unmake(NULL));
    NULL_POINTER(bitply_perft(position, 20, NULL, sizeof text));
    NULL_POINTER(bitply_game_new(NULL, &game));
    NULL_POINTER(bitply_game_set_player(game, 0, NULL));
    NULL_POINTER(bitply_game_play(game, NULL));
    NULL_POINTER(bitply_game_undo(NULL));
    NULL_POINTER(bitply_game_resign(NULL, 0));
    NULL_POINTER(bitply_game_position(game, NULL));
    NULL_POINTER(bitply_game_status(NULL, text, sizeof text));
    NULL_POINTER(bitply_game_state(game, text, sizeof text, NULL));
    NULL_POINTER(bitply_game_pgn(game, NULL, 999, &count));
    bitply_position_free(NULL);
    bitply_game_free(NULL);
}

static void test_variants(void) {
    BitplyPosition *position;
    BitplyGame *game;
    BitplyMove move;
    uint32_t number;
    char fen[BITPLY_MAX_FEN];
    FAILS(bitply_position_new_variant("startpos", "shogi", false, &position),
          BITPLY_RESULT_BAD_ARGUMENT, "bad_argument");
    NULL_POINTER(bitply_position_new_variant("startpos", NULL, false, &position));

    OK(bitply_position_new_variant("6k1/5ppp/8/8/8/8/8/4K3[RR] w", "crazyhouse", false, &position));
    WRITES(bitply_position_variant(position, text, sizeof text), "crazyhouse");
    OK(bitply_game_new(position, &game));
    OK(bitply_game_play(game, "R@e8"));
    WRITES(bitply_game_status(game, text, sizeof text), "checkmate");
    OK(bitply_position_parse_move(position, "R@a1", &move));
    OK(bitply_position_make(position, move));
    OK(bitply_position_in_pocket(position, 'R', &number));
    OK(bitply_position_fen(position, fen, sizeof fen));
    assert(number == 1 && !strcmp(fen, "6k1/5ppp/8/8/8/8/8/R3K3[R] b - - 1 1"));
    FAILS(bitply_position_checks_left(position, 0, &number), BITPLY_RESULT_BAD_ARGUMENT,
          "bad_argument");
    bitply_game_free(game);
    bitply_position_free(position);

    OK(bitply_position_new_variant("startpos moves e4 f6 Qh5", "3check", false, &position));
    OK(bitply_position_checks_left(position, 0, &number));
    assert(number == 2);
    WRITES(bitply_perft(position, 1, text, sizeof text), "1");
    bitply_position_free(position);
}

static void test_moves_of_a_start(void) {
    static char state[1 << 14];
    BitplyPosition *start, *end;
    BitplyGame *game, *again;
    OK(bitply_position_new("startpos moves Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8", false, &start));
    OK(bitply_game_new(start, &game));
    OK(bitply_game_position(game, &end));
    OK(bitply_game_new(end, &again));
    OK(bitply_game_state(again, state, sizeof state, &count));
    assert(strstr(state, "\"claimable\":[\"threefold_repetition\"]"));
    OK(bitply_game_claim_draw(game));
    OK(bitply_position_unmake(start));
    bitply_game_free(game);
    bitply_game_free(again);
    bitply_position_free(start);
    bitply_position_free(end);
}

int main(int argc, char **argv) {
    (void)argv;
    BitplyPosition *position;
    BitplyGame *game;
    FAILS(bitply_position_new("8/8", false, &position), BITPLY_RESULT_BAD_FEN, "bad_fen");
    OK(bitply_position_new("startpos", false, &position));
    OK(bitply_game_new(position, &game));
    test_null_pointers(position, game);
    test_moves(position);
    test_game(game);
    test_variants();
    test_moves_of_a_start();
    TOO_SMALL(bitply_perft(position, 20, text, 39));
    if (argc == 1) {
        FAILS(bitply_perft(position, 65, text, sizeof text), BITPLY_RESULT_COUNT_FAILED,
              "too_deep");
        WRITES(bitply_perft(position, 6, text, 40), "119060324");
    }
    bitply_game_free(game);
    bitply_position_free(position);
    return 0;
}
