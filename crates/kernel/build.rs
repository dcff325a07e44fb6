//! Tells the kernel whether it is being optimised. If not, inlined functions share no stack slots,
//! so its largest steps must stay calls, or one frame takes megabytes.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(optimised)");
    if std::env::var("OPT_LEVEL").as_deref() != Ok("0") {
        println!("cargo::rustc-cfg=optimised");
    }
}
