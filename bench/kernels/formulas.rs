//! The sum of the values of n expression trees, each of which is built, evaluated twice and freed.
include!("harness.rs");

#[derive(Clone, Copy)]
enum Expr {
    Number(i64),
    Variable,
    Sum(usize, usize),
    Product(usize, usize),
}

// A const fn has no heap, so the nodes lie in an arena, and nothing is freed.
struct Arena {
    nodes: [Expr; 511],
    used: usize,
}

const fn grow(arena: &mut Arena, depth: i64, seed: i64) -> usize {
    let first_kind = seed & 4 == 0;
    let expr = if depth == 0 {
        if first_kind { Expr::Number(seed) } else { Expr::Variable }
    } else {
        let (left, right) = (grow(arena, depth - 1, seed * 3), grow(arena, depth - 1, seed + depth));
        if first_kind { Expr::Sum(left, right) } else { Expr::Product(left, right) }
    };
    arena.nodes[arena.used] = expr;
    arena.used += 1;
    arena.used - 1
}

const fn value(arena: &Arena, node: usize, x: i64) -> i64 {
    match arena.nodes[node] {
        Expr::Number(number) => number,
        Expr::Variable => x,
        Expr::Sum(left, right) => value(arena, left, x) + value(arena, right, x),
        Expr::Product(left, right) => value(arena, left, x) * value(arena, right, x),
    }
}

const fn run() -> i64 {
    let (mut arena, mut sum, mut i) = (Arena { nodes: [Expr::Variable; 511], used: 0 }, 0, 0);
    while i < N {
        arena.used = 0;
        let tree = grow(&mut arena, 8, i);
        sum += value(&arena, tree, value(&arena, tree, 1));
        i += 1;
    }
    sum
}
