//! Which folds and patterns have been put to the test.

use std::collections::BTreeSet;
use std::io;
use std::sync::{Arc, Mutex};

use tilir_ir::rewrite::{Fold, Patterns};

/// Rules, each as `dialect: pattern`, or as `op: fold`.
#[derive(Default)]
pub struct Rules(BTreeSet<String>);

#[derive(Clone, Default)]
struct Log(Arc<Mutex<Vec<u8>>>);

impl io::Write for Log {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.lock().unwrap().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Rules {
    /// Those that the rewrite driver applies during `run`.
    pub fn applied_by<T>(run: impl FnOnce() -> T) -> (T, Self) {
        let log = Log::default();
        let writer = log.clone();
        let subscriber = tracing_subscriber::fmt()
            .with_max_level(tracing::Level::DEBUG)
            .with_writer(move || writer.clone());
        let result = tracing::subscriber::with_default(subscriber.finish(), run);
        let text = String::from_utf8(log.0.lock().unwrap().clone()).unwrap();
        let rule = |line: &str| {
            let (rule, rest) = line.split_once("tilir::rewrite: ")?.1.split_once(": '")?;
            let end = if rule == "fold" { '\'' } else { '.' };
            Some(format!("{}: {rule}", rest.split_once(end)?.0))
        };
        (result, Self(text.lines().filter_map(rule).collect()))
    }

    pub fn add(&mut self, other: Self) {
        self.0.extend(other.0);
    }

    /// Fails unless they include each pattern of some dialects, and the fold of each of their ops.
    #[track_caller]
    pub fn assert_cover(&self, dialects: &[&str]) {
        let (ctx, mut declared) = (driver::Registry::standard().context(), BTreeSet::new());
        for &dialect in dialects {
            for def in ctx.dialect(dialect).unwrap().ops() {
                let lists: [Option<&Patterns>; 3] =
                    [def.interface(), ctx.op_interface(def), ctx.dialect_interface(dialect)];
                let patterns = lists.into_iter().flatten().flat_map(|list| list.0);
                declared.extend(patterns.map(|pattern| format!("{dialect}: {}", pattern.name)));
                declared.extend(def.interface::<Fold>().map(|_| format!("{}: fold", def.name)));
            }
        }
        let unused: Vec<_> = declared.difference(&self.0).collect();
        assert!(unused.is_empty(), "no program that runs is rewritten by {unused:#?}");
    }
}
