//! The reference page of what the pto-isa library does for each PTO op.
//!
//! A model depends on an op's operands, so the page sums up the models of all valid forms among the
//! test cases, each tried on both architectures.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::PathBuf;

use driver::Registry;
use tilir_ir::{Ir, Op, Source};
use tilir_pto::device::{Model, PTO_ISA_RELEASE, Place, ScratchNeed, Step};
use tilir_pto::roles::MemoryRole;
use tilir_pto::{Access, Arch, Pipe};

use super::{code, table};
use crate::repository;

/// What the forms of one op do on one architecture.
#[derive(Default)]
struct Summary {
    pipes: BTreeSet<String>,
    scratch: BTreeSet<&'static str>,
    clobbers: BTreeSet<String>,
}

pub(super) fn page(registry: &Registry) -> String {
    let mut page = format!(
        "# PTO ops on the device\n\n\
        What the pto-isa library does for each op, as read from its device headers at {PTO_ISA_RELEASE}.\n\
        a2 is like a3. Where an op's forms differ, a cell has the alternatives among the forms in `tests/cases`.\n\n\
        - **Pipes** are in the order in which they start. `ALL` is work that only full barriers order.\n\
        - **Scratch** is *needed*; *preferred* to a fixed region; *optional*; *untouched* though the call takes it;\n  \
        *ignored*; or *harmful*, and so dropped.\n\
        - **Clobbers** are what the op changes besides its results and its scratch tile, and the event ids that it uses.\n"
    );
    for arch in [Arch::A3, Arch::A5] {
        page += &format!("\n## On {arch}\n");
        let rows = summaries(registry, arch).into_iter().map(|(name, summary)| {
            let pipes = Vec::from_iter(summary.pipes).join(" or ");
            let scratch = Vec::from_iter(summary.scratch).join(" or ");
            [code(name), pipes, scratch, Vec::from_iter(summary.clobbers).join("; ")]
        });
        table(&mut page, ["Op", "Pipes", "Scratch", "Clobbers"], rows);
    }
    page
}

fn case_files() -> Vec<PathBuf> {
    let entries = |folder| fs::read_dir(folder).into_iter().flatten().flatten();
    let folders = entries(repository().join("tests/cases"))
        .filter(|folder| folder.file_name().to_string_lossy().starts_with("pto"));
    let files = folders.flat_map(|folder| entries(folder.path())).map(|file| file.path());
    files.filter(|file| file.extension().is_some_and(|it| it == "mlir" || it == "pto")).collect()
}

fn summaries(registry: &Registry, arch: Arch) -> BTreeMap<&'static str, Summary> {
    let (ctx, mut summaries) = (registry.context(), BTreeMap::<_, Summary>::new());
    arch.force(&ctx);
    for text in case_files().iter().filter_map(|file| fs::read_to_string(file).ok()) {
        for case in text.split("// -----") {
            let mut ir = Ir::new(&ctx);
            let Ok(parsed) = ir.parse(&Source::new("case", case.to_owned())) else { continue };
            let is_valid = |&op: &Op<'_>| {
                op.num_regions() == 0 && Arch::of(op) == arch && tilir_ir::verify(op).is_ok()
            };
            for model in ir.op(parsed.module).walk().filter(is_valid).map(Model::of) {
                if !model.phases().is_empty()
                    && model.defect().is_none_or(|it| it.rewrite.is_some())
                {
                    summaries.entry(model.op().def().name).or_default().add(&model);
                }
            }
        }
    }
    summaries
}

impl Summary {
    fn add(&mut self, model: &Model<'_>) {
        let short = |pipe: Pipe| pipe.to_string().replace("PIPE_", "");
        let mut pipes = Vec::new();
        for &step in model.steps() {
            match step {
                Step::Work(pipe) if !pipes.contains(&short(pipe)) => pipes.push(short(pipe)),
                Step::Flag { from, to, id } => {
                    self.clobbers.insert(format!("id {id} from {} to {}", short(from), short(to)));
                }
                _ => {}
            }
        }
        self.pipes.insert(pipes.join(", "));
        self.scratch.extend(model.scratch_rule().map(|scratch| match scratch.need {
            ScratchNeed::Needed => "needed",
            ScratchNeed::Preferred => "preferred",
            ScratchNeed::Optional => "optional",
            ScratchNeed::Placeholder => "untouched",
            ScratchNeed::Ignored => "ignored",
            ScratchNeed::Harmful => "harmful",
        }));
        for access in model.accesses().iter().filter(|it| it.access.writes()) {
            let name = code(model.name_of(access));
            let declared = access.group.map(|group| &model.op().def().signature.operands[group]);
            let role = declared.and_then(|operand| operand.role::<MemoryRole>());
            self.clobbers.extend(match access.place {
                Place::Fixed { space, start, .. } => Some(format!("{space} from byte {start}")),
                Place::Register(register) => Some(register.to_string()),
                Place::PoppedEntries(_) => Some("earlier entries of its queue".into()),
                Place::Value(_) if role.is_some_and(|role| role.access == Access::Read) => {
                    Some(name)
                }
                Place::Value(_) if access.reach > 0 => Some(format!("bytes past {name}")),
                Place::Value(_) => None,
            });
        }
    }
}
