//! A guest's panic is logged, and not printed over what the host is looking at.

use std::sync::Once;
use std::{panic, thread};

pub(super) const THREAD: &str = "ssh";

pub(super) fn keep_off_the_screen() {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |panic| match thread::current().name() {
            Some(THREAD) => tracing::error!(%panic, "a guest's client has failed"),
            _ => report(panic),
        }));
    });
}

#[cfg(test)]
mod tests {
    use std::process::Command;

    use super::*;

    /// Set in the copy of this program that the test starts.
    const IS_THE_COPY: &str = "PARLOR_TEST_PANICS";

    #[test]
    fn only_a_panic_on_another_thread_is_printed() {
        if std::env::var_os(IS_THE_COPY).is_some() {
            keep_off_the_screen();
            for name in [THREAD, "other"] {
                let thread = thread::Builder::new().name(name.into());
                thread.spawn(move || panic!("{name} fails")).unwrap().join().unwrap_err();
            }
            return;
        }
        let this_test = thread::current().name().unwrap().to_owned();
        let mut copy = Command::new(std::env::current_exe().unwrap());
        copy.args(["--exact", &this_test, "--nocapture"]).env(IS_THE_COPY, "1");
        let printed = String::from_utf8(copy.output().unwrap().stderr).unwrap();
        assert!(printed.contains("other fails") && !printed.contains("ssh fails"), "{printed}");
    }
}
