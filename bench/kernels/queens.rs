//! The ways to place 6 queens on a board of 6 rows and n columns.
include!("harness.rs");

const fn distance(a: i32, b: i32) -> i32 {
    if a < b { b - a } else { a - b }
}

const fn attacks(row: i32, column: i32, other_row: i32, other_column: i32) -> bool {
    column == other_column || distance(row, other_row) == distance(column, other_column)
}

const fn is_safe(board: &[i32; 6], row: i32, column: i32, from: i32) -> bool {
    from == row || !attacks(row, column, from, board[from as usize]) && is_safe(board, row, column, from + 1)
}

const fn place(board: &mut [i32; 6], row: i32, columns: i32) -> i64 {
    if row == 6 {
        return 1;
    }
    let (mut ways, mut column) = (0, 0);
    while column < columns {
        if is_safe(board, row, column, 0) {
            board[row as usize] = column;
            ways += place(board, row + 1, columns);
        }
        column += 1;
    }
    ways
}

const fn run() -> i64 {
    place(&mut [0; 6], 0, N as i32)
}
