//! How often each of n numbers had come before it, in all, among 1,024 that are possible.
include!("harness.rs");

// A const fn has no heap, so the list and the table have fixed sizes.
const fn entry(table: &mut [(u64, i64); 2048], key: u64) -> &mut i64 {
    let mut at = (key * 0x9E3779B97F4A7C15 >> 53) as usize;
    while table[at].1 != 0 && table[at].0 != key {
        at = (at + 1) % 2048;
    }
    table[at].0 = key;
    &mut table[at].1
}

const fn run() -> i64 {
    let (mut keys, mut random, mut i) = ([0; N as usize], 1u64, 0);
    while i < N as usize {
        random = random * 6364136223846793005 + 1;
        keys[i] = (random >> 54) * 1000003;
        i += 1;
    }
    let (mut table, mut sum, mut i) = ([(0, 0); 2048], 0, 0);
    while i < N as usize {
        let count = entry(&mut table, keys[i]);
        sum += *count;
        *count += 1;
        i += 1;
    }
    sum
}
