import chess
import numpy as np
import pytest
from bitply import FenError, Position, batch


def documented_index(move):
    if move.promotion in (None, chess.QUEEN):
        return 64 * move.from_square + move.to_square
    file, target = chess.square_file(move.from_square), chess.square_file(move.to_square)
    return 4096 + 9 * file + 3 * (target - file + 1) + move.promotion - chess.KNIGHT


def test_the_arrays_agree_with_python_chess(random_games):
    boards = []
    for finished in random_games[:12]:
        board = finished.copy()
        while board.move_stack:
            boards.append(board.copy(stack=False))
            board.pop()
    positions = [Position(board.fen(), chess960=board.chess960) for board in boards]
    planes, masks = batch.planes(positions), batch.legal_move_masks(iter(positions))
    assert masks[:, 4096:].any()
    assert batch.legal_move_counts(positions).tolist() == masks.sum(axis=1).tolist()
    for board, position, plane, mask in zip(boards, positions, planes, masks, strict=True):
        found = {8 * row + column: "PNBRQKpnbrqk"[at] for at, row, column in np.argwhere(plane)}
        assert found == {square: piece.symbol() for square, piece in board.piece_map().items()}
        assert np.flatnonzero(mask).tolist() == sorted(map(documented_index, board.legal_moves))
        for move in position.legal_moves():
            assert batch.move_at(position, batch.move_index(move)) == move


def test_shapes_hold_for_fens_and_for_nothing():
    assert batch.legal_move_counts(["startpos", "k7/8/8/8/8/8/8/K7 w"]).tolist() == [20, 3]
    assert batch.planes([]).shape == (0, 12, 8, 8)
    assert batch.legal_move_masks([]).shape == (0, batch.MOVE_SLOTS) == (0, 4168)
    assert batch.planes(["startpos"]).flags.writeable


def test_a_bad_position_is_named_by_its_place():
    with pytest.raises(FenError, match="position 1: bad FEN"):
        batch.planes(["startpos", "8/8"])
    with pytest.raises(TypeError, match="in a list"):
        batch.planes("startpos")
