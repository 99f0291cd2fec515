//! The heat in a rod of 66 cells after n steps, with a source that moves along it.
include!("harness.rs");

const fn run() -> i64 {
    let (mut rod, mut sum, mut t) = ([0u32; 66], 0, 0);
    while t < N as usize {
        sum += rod[t % 64 + 1] as i64;
        rod[t % 64 + 1] += 100000;
        let (mut next, mut i) = (rod, 1);
        while i <= 64 {
            next[i] = (rod[i - 1] + rod[i + 1] + rod[i] * 2) >> 2;
            i += 1;
        }
        rod = next;
        t += 1;
    }
    sum
}
