//! The fast generator: whole sets of legal targets, cut down by the masks of [`Threats`].

use super::{MoveSet, Shape, Sink, ThreatSource, Threats};
use crate::{
    Bitboard, Color, Move, PieceKind, PieceSet, Position, Square, attacks, castling::CastlingPath,
};

pub(crate) const NOISY: u8 = 1;
pub(crate) const QUIET: u8 = 2;
pub(crate) const ALL: u8 = NOISY | QUIET;

/// As [`generate`], with a copy of the code for each colour, in which the pawns' steps are constants.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
pub(super) fn generate_by_color<S: PieceSet, const MODE: u8>(
    position: &Position<S>,
    threats: impl ThreatSource,
    sink: &mut impl Sink,
) {
    match position.turn() {
        Color::White => generate::<S, MODE>(position, Color::White, threats, sink),
        Color::Black => generate::<S, MODE>(position, Color::Black, threats, sink),
    }
}

/// `us` is the side to move.
#[inline(always)]
pub(crate) fn generate<S: PieceSet, const MODE: u8>(
    position: &Position<S>,
    us: Color,
    threats: impl ThreatSource,
    sink: &mut impl Sink,
) {
    let own = position.by_color(us);
    let king = position.king_unchecked(us);
    let occupied = position.occupied();
    let mailbox = &position.board.mailbox;
    let wanted = match MODE {
        NOISY => position.by_color(!us),
        QUIET => !occupied,
        _ => !own,
    };
    let threats = threats.get(position, us, wanted);
    let allowed = wanted & threats.check_mask;
    let pinned = own & threats.pinned;
    let free = own - pinned;

    pawn_moves::<S, MODE>(position, us, &threats, sink);
    let of = |from, targets| MoveSet::of_piece(mailbox, from, targets);
    let steps = attacks::king(king) & wanted & !threats.danger;
    if MODE == NOISY {
        sink.add_set(of(king, steps));
        add_piece_moves(position, free, allowed, &mut Captures(sink));
    } else {
        sink.add_shaped(Shape::King, of(king, steps));
        add_piece_moves(position, free, allowed, sink);
    }

    let on_pin_ray = position.diagonal_sliders() & attacks::diagonals(king)
        | position.orthogonal_sliders() & attacks::orthogonals(king);
    for from in pinned & on_pin_ray {
        let targets = attacks::queen(from, occupied) & attacks::line(king, from) & allowed;
        sink.add_set(of(from, targets));
    }

    if MODE & QUIET != 0 {
        castling_moves(position, us, threats.danger, threats.check_mask, sink);
    }
}

/// Tells a sink that each set holds only captures, which are few.
struct Captures<'a, K>(&'a mut K);

impl<K: Sink> Sink for Captures<'_, K> {
    #[inline(always)]
    fn add_set(&mut self, set: MoveSet<'_>) {
        self.0.add_shaped(Shape::Captures, set);
    }
}

/// The moves of the knights, bishops, rooks and queens among `movers` that end in `allowed`.
#[inline(always)]
pub(crate) fn add_piece_moves<S: PieceSet>(
    position: &Position<S>,
    movers: Bitboard,
    allowed: Bitboard,
    sink: &mut impl Sink,
) {
    let occupied = position.occupied();
    let of = |from, targets| MoveSet::of_piece(&position.board.mailbox, from, targets & allowed);
    for from in position.by_kind(PieceKind::KNIGHT) & movers {
        sink.add_shaped(Shape::Knight, of(from, attacks::knight(from)));
    }
    for from in position.diagonal_sliders() & movers {
        sink.add_shaped(Shape::Bishop, of(from, attacks::bishop(from, occupied)));
    }
    for from in position.orthogonal_sliders() & movers {
        sink.add_shaped(Shape::Rook, of(from, attacks::rook(from, occupied)));
    }
}

#[inline(always)]
fn pawn_moves<S: PieceSet, const MODE: u8>(
    position: &Position<S>,
    us: Color,
    threats: &Threats,
    sink: &mut impl Sink,
) {
    let king = position.king_unchecked(us);
    let pawns = position.by_piece(PieceKind::PAWN.of(us));

    // A pinned pawn stays on the king's file, or captures on the king's diagonals.
    let pushers = pawns - (threats.pinned - Bitboard::file_of(king));
    let free = attacks::pawn_wings(us, pawns - threats.pinned);
    let pinned = attacks::pawn_wings(us, pawns & threats.pinned & attacks::diagonals(king));
    let wing = |wing: usize| free[wing] | pinned[wing] & attacks::diagonals(king);
    let wings = [wing(0), wing(1)];
    add_pawn_moves::<S, MODE>(
        position,
        us,
        pushers,
        wings,
        threats.check_mask,
        S::PROMOTIONS,
        sink,
    );

    // One test of both conditions, since a double push is common and a neighbour for it is rare.
    let skipped = position.skipped_square().map_or(Bitboard::EMPTY, Bitboard::of);
    if MODE & NOISY != 0 && skipped.meets(wings[0] | wings[1]) {
        add_en_passant(position, sink, |mv| position.king_attackers_after(mv).is_empty());
    }
}

/// The pawn moves that end in `allowed`, less en passant. `pushers` are the pawns that may advance,
/// and `wings` the squares that pawns may capture on, to the west and to the east.
#[inline(always)]
pub(crate) fn add_pawn_moves<S: PieceSet, const MODE: u8>(
    position: &Position<S>,
    us: Color,
    pushers: Bitboard,
    wings: [Bitboard; 2],
    allowed: Bitboard,
    promotions: &[PieceKind],
    sink: &mut impl Sink,
) {
    let forward = us.forward();
    let empty = !position.occupied();
    let pushes = pushers.shifted(forward) & empty;
    let double_pushes = (pushes & Position::<S>::skippable(us)).shifted(forward) & empty & allowed;
    let pushes = pushes & allowed;
    let prey = position.by_color(!us) & allowed;
    let (west, east) = (wings[0] & prey, wings[1] & prey);

    let by =
        |model, step, targets| MoveSet::of_pawns(&position.board.mailbox, model, step, targets);
    let model = Move::new(PieceKind::PAWN.of(us), Square::A1, Square::A1);
    let inner = !Bitboard::BACK_RANKS;
    if MODE & QUIET != 0 {
        sink.add_shaped(Shape::Pushes, by(model, forward, pushes & inner));
        sink.add_shaped(Shape::DoublePushes, by(model, 2 * forward, double_pushes));
    }
    if MODE & NOISY == 0 {
        return;
    }
    sink.add_shaped(Shape::Captures, by(model, forward - 1, west & inner));
    sink.add_shaped(Shape::Captures, by(model, forward + 1, east & inner));

    if (pushes | west | east).meets(Bitboard::BACK_RANKS) {
        for kind in promotions {
            let model = Move::promoting(kind.of(us), Square::A1, Square::A1);
            sink.add_set(by(model, forward, pushes - inner));
            sink.add_set(by(model, forward - 1, west - inner));
            sink.add_set(by(model, forward + 1, east - inner));
        }
    }
}

/// The en passant captures that pass a test.
#[inline(always)]
pub(crate) fn add_en_passant<S: PieceSet>(
    position: &Position<S>,
    sink: &mut impl Sink,
    is_legal: impl Fn(Move) -> bool,
) {
    let Some(to) = position.skipped_square() else { return };
    for from in position.en_passant_pawns() {
        let mv = Move::en_passant(position.turn(), from, to);
        if is_legal(mv) {
            sink.add_move(mv);
        }
    }
}

#[inline(always)]
fn castling_moves<S: PieceSet>(
    position: &Position<S>,
    us: Color,
    danger: Bitboard,
    check_mask: Bitboard,
    sink: &mut impl Sink,
) {
    let king = position.king_unchecked(us);
    let occupied = position.occupied();
    let mut rooks = position.castling_rooks() & position.by_color(us);
    if !position.is_chess960() {
        // Most rights fail here, on the first square of their path, without a branch.
        rooks -= occupied.shifted(2) & Bitboard::file_of(Square::H1);
        rooks -= occupied.shifted(-3) & Bitboard::file_of(Square::A1);
    }
    for rook in rooks {
        let path = CastlingPath::new(king, rook);
        if path.clear.meets(occupied) || path.walk.meets(danger) || check_mask != Bitboard::FULL {
            continue;
        }
        // In Chess960 the rook may be all that shields the king's target.
        let mv = Move::castling(us, king, rook);
        if !position.is_chess960() || position.king_attackers_after(mv).is_empty() {
            sink.add_move(mv);
        }
    }
}
