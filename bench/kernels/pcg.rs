//! The sum of n numbers below a bound, from a generator with 128 bits of state.
include!("harness.rs");

const fn advance(state: u128) -> u128 {
    state * 0x2360ED051FC65DA44385DF649FCCF645 + 0x5851F42D4C957F2D14057B7EF767814F
}

const fn run() -> i64 {
    let (mut state, mut sum, mut i) = (42u128, 0, 0);
    while i < N {
        state = advance(state);
        sum += ((state >> 64 ^ state) as u64 as u128 * 1000000000039 >> 64) as i64;
        i += 1;
    }
    sum
}
