//! The Java sources are embedded, and the compiler cannot tell when a file is added to them.

fn main() {
    println!("cargo::rerun-if-changed=java/src");
}
