//! A point of the Lorenz attractor after n steps of the midpoint method.
include!("harness.rs");

const fn slope(x: f64, y: f64, z: f64) -> (f64, f64, f64) {
    (10.0 * (y - x), x * (28.0 - z) - y, x * y - 2.625 * z)
}

const fn run() -> i64 {
    let (h, half) = (0.00390625, 0.001953125);
    let (mut x, mut y, mut z, mut sum, mut i) = (1.0, 1.0, 1.0, 0, 0);
    while i < N {
        let a = slope(x, y, z);
        let b = slope(x + half * a.0, y + half * a.1, z + half * a.2);
        x += h * b.0;
        y += h * b.1;
        z += h * b.2;
        if x > y {
            sum += (z * 1000.0) as i64;
        }
        i += 1;
    }
    sum
}
