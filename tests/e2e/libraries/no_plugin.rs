//! A dynamic library that has nothing to do with Seedwalk.

#[unsafe(no_mangle)]
extern "C" fn answer() -> u32 {
    42
}
