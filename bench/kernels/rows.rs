//! A checksum of a 16 x 8 grid after n rounds that each mix one row into another.
include!("harness.rs");

const fn weigh(row: &[u32; 8]) -> u32 {
    let mut hash = 1u32;
    let mut i = 0;
    while i < 8 {
        hash = hash.wrapping_mul(33) ^ row[i];
        i += 1;
    }
    hash
}

const fn stir(row: &mut [u32; 8], mut carry: u32) {
    let mut i = 0;
    while i < 8 {
        row[i] = row[i].wrapping_add(carry);
        carry = row[i] >> 3;
        i += 1;
    }
}

const fn run() -> i64 {
    let mut grid = [[0u32; 8]; 16];
    let mut sum = 0;
    let mut t = 0;
    while t < N {
        let weight = weigh(&grid[(t % 16) as usize]);
        stir(&mut grid[(weight >> 28) as usize], weight);
        sum += weight as i64;
        t += 1;
    }
    sum
}
