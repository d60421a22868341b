//! The file, its functions, and calls between them.

use std::cell::OnceCell;

use hashbrown::hash_map::Entry;

use hashbrown::{HashMap, HashSet};
use tilir_func::{Call, FUNC, Func};
use tilir_ir::{AttrClass, BlockId, Op, Result, Value, Visibility, builtin, clip, ensure};
use tilir_pto::location::AliasAnalysis;
use tilir_pto::{Arch, KernelKind, is_entry, ops as pto};

use crate::names::{Names, is_function_name};
use crate::types::{is_sort_counts, pointee, scalar_name};
use crate::writer::{Aliases, Text, Writer, put};

const HEADER: &str = "#include \"pto/pto-inst.hpp\"\nusing namespace pto;\n";

/// What is known of the function that is being written.
#[derive(Default)]
pub(crate) struct FunctionState<'a> {
    pub(crate) labels: HashMap<BlockId, Text>,
    /// The latest scale that each block chose for the queue of each id.
    pub(crate) scales: HashMap<(Option<BlockId>, i64), Value<'a>>,
    /// Its first flag between cores.
    pub(crate) core_flag: Option<Op<'a>>,
    /// Where its tiles are, once an op needs to know.
    pub(crate) aliases: OnceCell<AliasAnalysis<'a>>,
    callees: Vec<&'a str>,
    /// Whether it stores scalars, which wait in the data cache until that is flushed.
    stores_scalars: bool,
}

fn name_of<'a>(function: Op<'a>) -> Result<&'a str> {
    let name = function.symbol_name().and_then(|name| name.as_str()).unwrap_or("");
    let shown = clip(name.escape_debug(), 80);
    ensure!(
        function,
        is_function_name(name),
        "has the name '{shown}', but C++ needs an identifier that is no keyword"
    );
    Ok(name)
}

/// The functions of `module` and of the modules in it. One that is declared in one module and
/// defined in another counts once.
fn functions_under(module: Op<'_>) -> Result<(Vec<&str>, HashMap<&str, Op<'_>>)> {
    let (mut order, mut by_name, mut walk) =
        (Vec::new(), HashMap::<_, Op<'_>>::new(), module.walk());
    while let Some(op) = walk.next() {
        if op.is(&builtin::MODULE) {
            continue;
        }
        ensure!(op, op.is(&FUNC), "cannot be written as C++ outside a function");
        walk.skip_regions();
        let name = name_of(op)?;
        match by_name.entry(name) {
            Entry::Vacant(entry) => {
                order.push(name);
                entry.insert(op);
            }
            Entry::Occupied(_) if Func(op).is_declaration() => {}
            Entry::Occupied(mut entry) if Func(*entry.get()).is_declaration() => {
                _ = entry.insert(op)
            }
            Entry::Occupied(entry) => {
                let error = op.error(format_args!(
                    "defines '{}' a second time in one C++ file",
                    clip(name, 80)
                ));
                return Err(error.with_note(entry.get().loc(), "the first definition is here"));
            }
        }
    }
    Ok((order, by_name))
}

pub(crate) fn write_module(module: Op<'_>) -> Result<String> {
    let (order, by_name) = functions_under(module)?;
    let mut w = Writer::new(module, Names::new(order.iter().copied()));
    let (mut file, mut declared) = (String::new(), HashSet::new());
    for name in order {
        let function = by_name[name];
        let is_new = declared.insert(name);
        if Func(function).is_declaration() {
            if is_new {
                file += &w.prototype(function)?;
            }
            continue;
        }
        let head = w.function(function)?;
        for callee in std::mem::take(&mut w.current.callees) {
            if let Some(&callee) = by_name.get(callee).filter(|_| declared.insert(callee)) {
                file += &w.prototype(callee)?;
            }
        }
        file.extend(["\n", &head, " {\n", &w.aliases.declarations, &w.out, "}\n"]);
    }
    Ok([HEADER, &w.preamble, &file].concat())
}

fn specifiers(function: Op<'_>) -> &'static str {
    let is_exported =
        || function.attr("pto.visibility").and_then(|mark| mark.as_str()) == Some("external");
    match function.visibility() {
        _ if Func(function).is_declaration() => "extern \"C\" AICORE",
        _ if is_entry(function) => "extern \"C\" __global__ AICORE",
        Visibility::Private => "static AICORE",
        _ if is_exported() => "extern \"C\" AICORE",
        _ => "AICORE",
    }
}

impl<'a> Writer<'a> {
    /// The signature of a function, with any names that are given for its parameters.
    fn head(&mut self, function: Op<'a>, names: &[Text]) -> Result<String> {
        let (ctx, loc) = (self.ctx, function.loc());
        let result = match *Func(function).result_types() {
            [] => "void".to_owned(),
            [result] => self.spell_type(ctx.ty(result), loc)?,
            ref several => {
                return Err(function.error(format_args!(
                    "can return one value in C++, but has {} results",
                    several.len()
                )));
            }
        };
        let parameters = Func(function).input_types().iter().enumerate().map(|(index, &ty)| {
            let ty = self.spell_type(ctx.ty(ty), loc)?;
            Ok(names.get(index).map_or(ty.clone(), |name| format!("{ty} {name}")))
        });
        let parameters = parameters.collect::<Result<Vec<_>>>()?.join(", ");
        Ok(format!("{} {result} {}({parameters})", specifiers(function), name_of(function)?))
    }

    fn prototype(&mut self, function: Op<'a>) -> Result<String> {
        Ok(format!("\n{};\n", self.head(function, &[])?))
    }

    /// Names the parameters of a function.
    ///
    /// Those of one that a host can launch are `v1`, `v2` and so on, as in ptoas: board tests name
    /// their files after them. One that has a name of its own is copied to a variable of that name.
    fn parameters(&mut self, function: Op<'a>) -> Result<Vec<Text>> {
        let parameters = Func(function).body().arguments();
        let is_from_host = |parameter: Value<'_>| {
            let ty = parameter.ty();
            pointee(ty).is_some() || is_sort_counts(ty) || scalar_name(ty, parameter.loc()).is_ok()
        };
        if function.visibility() == Visibility::Private || !parameters.clone().all(is_from_host) {
            return Ok(parameters.map(|parameter| self.name(parameter)).collect());
        }
        let numbers = 1..=parameters.len();
        let names = Vec::from_iter(numbers.map(|it| self.names.variable(&format!("v{it}"))));
        for (parameter, name) in parameters.zip(&names) {
            if parameter.is_unused() || self.given_name(parameter).is_none_or(|it| *it == **name) {
                self.bind(parameter, name.clone());
            } else if pointee(parameter.ty()).is_some() {
                // The board-test generator follows a copy of a pointer only if it has a cast.
                let ty = self.type_of(parameter)?;
                self.define(parameter, format_args!("({ty}){name}"))?;
            } else {
                self.define(parameter, name)?;
            }
        }
        Ok(names)
    }

    /// Writes the body of a function and its aliases, and gives its head.
    fn function(&mut self, function: Op<'a>) -> Result<String> {
        self.names.start_function();
        self.out.clear();
        (self.aliases, self.arch, self.depth) = (Aliases::default(), Arch::of(function), 1);
        self.current = FunctionState {
            stores_scalars: function.walk().any(|op| op.is(&pto::STORE)),
            ..FunctionState::default()
        };
        let body = Func(function).body();
        let names = self.parameters(function)?;
        let head = self.head(function, &names)?;
        let write_body = |w: &mut Self| w.region(body, &function.results());
        match function.attr(pto::KERNEL_KIND).and_then(KernelKind::decode) {
            None => write_body(self)?,
            Some(kind) => {
                self.on_core(kind, function, write_body)?;
                if !Func(function).result_types().is_empty() {
                    put!(self, "return {{}};");
                }
            }
        }
        if let Some(flag) = self.current.core_flag.filter(|_| !self.arch.is_a5()) {
            let has_base = function.walk().any(|op| op.is(&pto::SET_FFTS));
            ensure!(
                flag,
                has_base,
                "needs a 'pto.set_ffts' in its function on {}",
                self.arch.name()
            );
        }
        Ok(head)
    }
}

pub(crate) fn call<'a>(w: &mut Writer<'a>, op: Op<'a>) -> Result {
    ensure!(
        op,
        op.num_results() <= 1,
        "can take one value in C++, but has {} results",
        op.num_results()
    );
    let callee = Call(op).callee().as_str().unwrap_or("");
    ensure!(op, is_function_name(callee), "calls a function whose name is no C++ identifier");
    w.current.callees.push(callee);
    let arguments = op
        .operands()
        .map(|argument| w.converted(argument, None, op))
        .collect::<Result<Vec<_>>>()?;
    let call = format_args!("{callee}({})", arguments.join(", "));
    match op.results().next() {
        Some(result) => w.define(result, call),
        None => {
            put!(w, "{call};");
            Ok(())
        }
    }
}

/// Makes what the scalar pipe has stored visible to transfers and to other cores.
pub(crate) fn flush_data_cache(w: &mut Writer<'_>) {
    put!(w, "pipe_barrier(PIPE_ALL);");
    put!(w, "dcci((__gm__ void*)0, cache_line_t::ENTIRE_DATA_CACHE);");
    put!(w, "dsb((mem_dsb_t)0);");
}

/// Writes a `return`, which needs no statement if it `is_last` and has no value.
pub(crate) fn write_return<'a>(w: &mut Writer<'a>, op: Op<'a>, is_last: bool) -> Result {
    if w.current.stores_scalars {
        flush_data_cache(w);
    }
    match op.operands().next() {
        Some(value) => {
            let value = w.converted(value, None, op)?;
            put!(w, "return {value};");
        }
        None if is_last => {}
        None => put!(w, "return;"),
    }
    Ok(())
}
