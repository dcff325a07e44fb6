// A link is a parent and one of its moves. It stands for the child in a quarter of the room.

@group(0) @binding(4) var<storage, read> link_parents: array<u32>;
@group(0) @binding(5) var<storage, read> link_moves: array<u32>;

fn child_of(link: u32) -> Node {
    return make(board_at(link_parents[link]), link_moves[link]);
}
