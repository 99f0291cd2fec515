//! A checksum of n numbers after a merge sort that gives each run a new array.
include!("harness.rs");

const COUNT: usize = N as usize;

// A const fn has no heap, so the runs take turns in two arrays that start alike.
const fn sort(spare: &mut [u32; COUNT], out: &mut [u32; COUNT], from: usize, to: usize) {
    if to - from == 1 {
        return;
    }
    let middle = from + (to - from) / 2;
    sort(out, spare, from, middle);
    sort(out, spare, middle, to);
    let (mut i, mut j, mut k) = (from, middle, from);
    while k < to {
        if j == to || i < middle && spare[i] <= spare[j] {
            out[k] = spare[i];
            i += 1;
        } else {
            out[k] = spare[j];
            j += 1;
        }
        k += 1;
    }
}

const fn run() -> i64 {
    let (mut items, mut random, mut i) = ([0; COUNT], 1u32, 0);
    while i < COUNT {
        random = random * 1664525 + 1013904223;
        items[i] = random >> 8;
        i += 1;
    }
    let mut spare = items;
    sort(&mut spare, &mut items, 0, COUNT);
    let (mut sum, mut i) = (0, 0);
    while i < COUNT {
        sum = sum * 31 + items[i] as i64;
        i += 1;
    }
    sum
}
