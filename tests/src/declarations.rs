//! Checks every declaration of the standard registry, so that a mistake in one does not wait for its first use.

use std::collections::HashSet;

use driver::Registry;
use tilir_pass::PassManager;

#[test]
fn every_op_compiles_and_is_documented() {
    let mut names = HashSet::new();
    for dialect in Registry::standard().context().dialects() {
        for def in dialect.ops().chain(dialect.former_ops.iter().copied()) {
            assert_eq!(def.check(), Ok(()), "{}", def.name);
            assert_eq!(def.dialect_name(), dialect.name);
            assert!(!def.summary().is_empty(), "{} has no summary", def.name);
            assert!(names.insert(def.name), "{} is declared twice", def.name);
        }
    }
}

#[test]
fn every_type_and_attribute_compiles() {
    for dialect in Registry::standard().context().dialects() {
        for defs in [Vec::from_iter(dialect.types()), Vec::from_iter(dialect.attrs())] {
            let mut names = HashSet::new();
            for def in defs {
                assert_eq!(def.check(), Ok(()), "{}", def.name);
                assert_eq!(def.dialect_name(), dialect.name);
                assert!(names.insert(def.name), "{} is declared twice", def.name);
            }
        }
    }
}

#[test]
fn every_pass_reads_back_its_own_defaults() {
    let registry = Registry::standard();
    let passes = registry.passes();
    assert_eq!(passes.sorted().len(), passes.names().count(), "a name is taken twice");
    for def in passes.sorted() {
        let mut pipeline = PassManager::new(passes, "builtin.module");
        pipeline.add_flag(def.name, "").unwrap();
        let text = pipeline.to_string();
        assert_eq!(PassManager::parse(passes, &text).unwrap().to_string(), text);
        assert!(
            def.anchor.is_none_or(|anchor| registry.context().op_def(anchor).is_some()),
            "{}",
            def.name
        );
        assert!(
            def.prerequisites.iter().all(|earlier| passes.get(earlier.pass).is_some()),
            "{}",
            def.name
        );
    }
}
