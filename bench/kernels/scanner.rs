//! The words and the values of the numbers in n characters of made-up text.
include!("harness.rs");

const fn run() -> i64 {
    let (mut random, mut total, mut number, mut state, mut i) = (1u64, 0, 0, 0, 0);
    while i < N {
        random = random * 6364136223846793005 + 1;
        let c = (random >> 59) as i64;
        match state {
            1 if c < 26 => {}
            1 => (total, state) = (total + 1, 0),
            2 if c < 10 => number = number * 10 + c,
            2 => (total, state) = (total + number, 0),
            _ if c < 10 => (number, state) = (c, 2),
            _ if c < 26 => state = 1,
            _ => {}
        }
        i += 1;
    }
    total
}
