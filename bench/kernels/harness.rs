// Each kernel includes this. It evaluates run at compile time, with N and EXPECT from the environment.

const fn parse(text: &str) -> i64 {
    match i64::from_str_radix(text, 10) {
        Ok(value) => value,
        Err(_) => panic!("not an integer"),
    }
}

const N: i64 = parse(env!("N"));

#[allow(long_running_const_eval)]
const _: () = assert!(run() == parse(env!("EXPECT")));
