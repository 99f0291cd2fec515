//! Fletcher's checksum of n samples of noise that are filtered, clipped and cut to bytes.
include!("harness.rs");

const fn run() -> i64 {
    let (mut noise, mut level, mut a, mut b, mut i) = (1u16, 0i16, 0u8, 0u8, 0);
    while i < N {
        noise = noise * 25173 + 13849;
        let scaled = (noise as i16 as i32 * 5 + level as i32 * 13) >> 4;
        level = if scaled < -32768 { -32768 } else if scaled > 32767 { 32767 } else { scaled as i16 };
        a = ((a as i32 + (level >> 8) as u8 as i32) % 255) as u8;
        b = ((b as i32 + a as i32) % 255) as u8;
        i += 1;
    }
    (b as i64) << 8 | a as i64
}
