//! Contexts, dialects, locations and diagnostics.

use std::fmt::Display;
use std::io::Write;

use tilir_ir::{Diagnostic, Location, Severity};

use crate::call::Argument;
use crate::prelude::*;
use crate::registry::registry;

pub type MlirDiagnosticHandler =
    Option<extern "C" fn(MlirDiagnostic, UserData) -> MlirLogicalResult>;
pub type MlirUserDataDeleter = Option<extern "C" fn(UserData)>;
pub type MlirDiagnosticHandlerID = u64;
pub type MlirDiagnosticSeverity = u32;

impl Argument for MlirUserDataDeleter {}

/// An attached diagnostic handler.
#[derive(Clone, Copy)]
pub struct Handler {
    handle: MlirDiagnosticHandler,
    data: UserData,
    delete: MlirUserDataDeleter,
}

/// Writes a line to standard error. If that fails there is nowhere left to say so.
pub fn dump(text: impl Display) {
    _ = writeln!(std::io::stderr(), "{text}");
}

impl Call<'_> {
    /// Offers diagnostics to the handlers, latest first, and prints those that none takes.
    pub fn emit(&mut self, diagnostics: Vec<Diagnostic>) {
        let mut unhandled = Vec::new();
        for diagnostic in diagnostics {
            let handlers: Vec<_> = self.handlers.items.keys().rev().copied().collect();
            let number = self.diagnostics.insert((diagnostic.clone(), None));
            let handle = Handle::new(self.scope.number, number);
            let is_taken = handlers.into_iter().any(|handler| match self.handlers.get(handler) {
                Ok(&mut Handler { handle: Some(offer), data, .. }) => {
                    self.unlocked(|| offer(handle, data)).value != 0
                }
                _ => false,
            });
            self.diagnostics
                .items
                .retain(|&own, (_, outermost)| outermost.unwrap_or(own) != number);
            unhandled.extend((!is_taken).then_some(diagnostic));
        }
        _ = write!(std::io::stderr(), "{}", tilir_ir::render_report(&self.scope.ctx, &unhandled));
    }

    fn diagnostic(&self, handle: MlirDiagnostic) -> Result<&(Diagnostic, Option<usize>)> {
        self.diagnostics.items.get(&self.id(handle)?).ok_or_else(stale)
    }

    fn delete(&mut self, handler: Handler) {
        self.unlocked(|| handler.delete.map(|delete| delete(handler.data)));
    }

    /// The dialect with a given name, as its index in the context.
    pub fn dialect(&self, name: &str) -> Option<usize> {
        self.scope.ctx.dialects().position(|dialect| dialect.name == name)
    }
}

fn new_context(uses_threads: bool) -> MlirContext {
    let ctx = registry().context();
    ctx.set_uses_threads(uses_threads);
    Handle::new(Scope::open(Some(ctx)).number, 0)
}

api! {
    CONTEXTS "Support, contexts and dialects" cx;

    fn mlirStringRefCreateFromCString(text: CText) -> MlirStringRef =
        MlirStringRef::to(text.bytes());
    fn mlirStringRefEqual(string: MlirStringRef, other: MlirStringRef) -> bool =
        string.bytes()? == other.bytes()?;
    fn mlirTypeIDEqual(a: MlirTypeID, b: MlirTypeID) -> bool = a == b;
    fn mlirTypeIDHashValue(id: MlirTypeID) -> usize = id.0;

    /// Every context has all of Tilir's dialects, so registering and loading them does nothing.
    fn mlirContextCreate() -> MlirContext = new_context(true);
    fn mlirContextCreateWithThreading(threads: bool) -> MlirContext = new_context(threads);
    fn mlirContextCreateWithRegistry(registry: MlirDialectRegistry, threads: bool) -> MlirContext =
        new_context(threads);
    /// Frees all that was made in the context, whoever owns it.
    fn mlirContextDestroy(context: MlirContext) = {
        cx.id(context)?;
        while let Some((_, handler)) = cx.handlers.items.pop_last() {
            cx.delete(handler);
        }
        cx.scope.close(cx)
    };
    fn mlirContextEqual(a: MlirContext, b: MlirContext) -> bool = a == b;
    fn mlirContextSetAllowUnregisteredDialects(context: MlirContext, allow: bool) =
        cx.ctx(context)?.set_allows_unregistered_dialects(allow);
    fn mlirContextGetAllowUnregisteredDialects(context: MlirContext) -> bool =
        cx.ctx(context)?.allows_unregistered_dialects();
    fn mlirContextEnableMultithreading(context: MlirContext, enable: bool) =
        cx.ctx(context)?.set_uses_threads(enable);
    fn mlirContextGetNumRegisteredDialects(context: MlirContext) -> isize =
        cx.ctx(context)?.dialects().count();
    fn mlirContextGetNumLoadedDialects(context: MlirContext) -> isize =
        cx.ctx(context)?.dialects().count();
    fn mlirContextGetOrLoadDialect(context: MlirContext, name: MlirStringRef) -> MlirDialect =
        cx.id(context).and(name.text()).map(|name| cx.dialect(name))?;
    fn mlirContextIsRegisteredOperation(context: MlirContext, name: MlirStringRef) -> bool =
        cx.ctx(context)?.op_def(name.text()?).is_some();
    fn mlirContextAppendDialectRegistry(context: MlirContext, registry: MlirDialectRegistry) = ();
    fn mlirContextLoadAllAvailableDialects(context: MlirContext) = ();

    fn mlirDialectGetContext(dialect: MlirDialect) -> MlirContext = cx.context(dialect)?;
    fn mlirDialectEqual(a: MlirDialect, b: MlirDialect) -> bool = a == b;
    fn mlirDialectGetNamespace(dialect: MlirDialect) -> MlirStringRef =
        cx.ctx(dialect)?.dialects().nth(cx.id(dialect)?).map(|dialect| dialect.name);
    fn mlirDialectHandleGetNamespace(handle: MlirDialectHandle) -> MlirStringRef = handle.name()?;
    fn mlirDialectHandleInsertDialect(handle: MlirDialectHandle, registry: MlirDialectRegistry) =
        ();
    fn mlirDialectHandleRegisterDialect(handle: MlirDialectHandle, context: MlirContext) = ();
    fn mlirDialectHandleLoadDialect(
        handle: MlirDialectHandle, context: MlirContext
    ) -> MlirDialect =
        cx.id(context).and(handle.name()).map(|name| cx.dialect(name))?;
    fn mlirDialectRegistryCreate() -> MlirDialectRegistry = "registry";
    fn mlirDialectRegistryDestroy(registry: MlirDialectRegistry) = ();
    fn mlirRegisterAllDialects(registry: MlirDialectRegistry) = ();
}

macro_rules! dialect_handles {
    ($($name:literal)*) => {
        api! {
            DIALECTS "The handles of dialects" cx;
            $(fn ["mlirGetDialectHandle__", $name, "__"]() -> MlirDialectHandle = $name;)*
        }
    };
}
dialect_handles!("arith" "cf" "func" "memref" "pto" "quant" "scf" "tensor" "tosa" "ub");

/// Gives a part of a location of one kind.
macro_rules! part {
    ($cx:ident, $location:ident, $kind:ident { $field:ident }) => {
        match $cx.attr($location)?.as_location() {
            Some(Location::$kind { $field, .. }) => $field,
            _ => some(None, concat!("a location of the kind ", stringify!($kind)))?,
        }
    };
}

fn file_range(
    cx: &Call<'_>,
    context: MlirContext,
    file: MlirStringRef,
    start: (u32, u32),
    end: (u32, u32),
) -> Result<AttrId> {
    let ctx = cx.ctx(context)?;
    Ok(ctx.location(Location::File { file: ctx.string_attr(file.bytes()?), start, end }))
}

fn place(cx: &Call<'_>, location: MlirLocation) -> Result<AttrId> {
    cx.loc(location).and(cx.id(location))
}

api! {
    LOCATIONS "Locations" cx;

    fn mlirLocationGetAttribute(location: MlirLocation) -> MlirAttribute = location;
    fn mlirLocationFromAttribute(attribute: MlirAttribute) -> MlirLocation = place(cx, attribute)?;
    fn mlirLocationGetContext(location: MlirLocation) -> MlirContext = cx.context(location)?;
    fn mlirLocationEqual(a: MlirLocation, b: MlirLocation) -> bool = a == b;
    fn mlirLocationPrint(location: MlirLocation, callback: MlirStringCallback, data: UserData) =
        cx.send(cx.attr(location)?.to_string(), callback, data);
    fn mlirLocationUnknownGet(context: MlirContext) -> MlirLocation =
        cx.id(context).map(|_| AttrId::UNKNOWN_LOC)?;

    fn mlirLocationFileLineColGet(
        context: MlirContext, file: MlirStringRef, line: u32, column: u32
    ) -> MlirLocation =
        file_range(cx, context, file, (line, column), (line, column))?;
    fn mlirLocationFileLineColRangeGet(
        context: MlirContext, file: MlirStringRef, line: u32, column: u32, endLine: u32, endColumn: u32
    ) -> MlirLocation = file_range(cx, context, file, (line, column), (endLine, endColumn))?;
    fn mlirLocationFileLineColRangeGetFilename(location: MlirLocation) -> MlirIdentifier =
        *part!(cx, location, File { file });
    fn mlirLocationFileLineColRangeGetStartLine(location: MlirLocation) -> i32 =
        part!(cx, location, File { start }).0 as i32;
    fn mlirLocationFileLineColRangeGetStartColumn(location: MlirLocation) -> i32 =
        part!(cx, location, File { start }).1 as i32;
    fn mlirLocationFileLineColRangeGetEndLine(location: MlirLocation) -> i32 =
        part!(cx, location, File { end }).0 as i32;
    fn mlirLocationFileLineColRangeGetEndColumn(location: MlirLocation) -> i32 =
        part!(cx, location, File { end }).1 as i32;

    fn mlirLocationCallSiteGet(callee: MlirLocation, caller: MlirLocation) -> MlirLocation =
        cx.ctx(callee)?.location(Location::CallSite { callee: place(cx, callee)?, caller: place(cx, caller)? });
    fn mlirLocationCallSiteGetCallee(location: MlirLocation) -> MlirLocation =
        *part!(cx, location, CallSite { callee });
    fn mlirLocationCallSiteGetCaller(location: MlirLocation) -> MlirLocation =
        *part!(cx, location, CallSite { caller });

    fn mlirLocationFusedGet(
        context: MlirContext, count: isize, locations: In<MlirLocation>, metadata: MlirAttribute
    ) -> MlirLocation = {
        let parts: Result<Vec<_>> = locations.take(count)?.iter().map(|&part| place(cx, part)).collect();
        cx.ctx(context)?.fused_location(&parts?, cx.optional(metadata)?)
    };
    fn mlirLocationFusedGetNumLocations(location: MlirLocation) -> u32 =
        part!(cx, location, Fused { parts }).len() as u32;
    fn mlirLocationFusedGetLocations(location: MlirLocation, locations: Out<MlirLocation>) = {
        let parts = part!(cx, location, Fused { parts }).iter();
        locations.fill(&parts.map(|&part| Handle::new(cx.scope.number, part)).collect::<Vec<_>>())?
    };
    fn mlirLocationFusedGetMetadata(location: MlirLocation) -> MlirAttribute =
        *part!(cx, location, Fused { metadata });

    fn mlirLocationNameGet(
        context: MlirContext, name: MlirStringRef, child: MlirLocation
    ) -> MlirLocation = {
        let (ctx, child) = (cx.ctx(context)?, if child.is_null() { AttrId::UNKNOWN_LOC } else { place(cx, child)? });
        ctx.location(Location::Name { name: ctx.string_attr(name.bytes()?), child })
    };
    fn mlirLocationNameGetName(location: MlirLocation) -> MlirIdentifier =
        *part!(cx, location, Name { name });
    fn mlirLocationNameGetChildLoc(location: MlirLocation) -> MlirLocation =
        *part!(cx, location, Name { child });
}

api! {
    DIAGNOSTICS "Diagnostics" cx;

    /// A handler also gets the error that any misuse of this API causes.
    fn mlirContextAttachDiagnosticHandler(
        context: MlirContext, handler: MlirDiagnosticHandler, data: UserData, deleter: MlirUserDataDeleter
    ) -> MlirDiagnosticHandlerID = {
        cx.id(context)?;
        cx.handlers.insert(Handler { handle: handler, data, delete: deleter }) as u64
    };
    fn mlirContextDetachDiagnosticHandler(context: MlirContext, id: MlirDiagnosticHandlerID) = {
        let handler = cx.handlers.remove(id as usize)?;
        cx.delete(handler)
    };
    fn mlirEmitError(location: MlirLocation, message: CText) =
        cx.emit(vec![Diagnostic::error(cx.loc(location)?, String::from_utf8_lossy(message.bytes()))]);
    fn mlirDiagnosticPrint(
        diagnostic: MlirDiagnostic, callback: MlirStringCallback, data: UserData
    ) =
        cx.send(cx.diagnostic(diagnostic)?.0.to_string(), callback, data);
    fn mlirDiagnosticGetLocation(diagnostic: MlirDiagnostic) -> MlirLocation =
        cx.diagnostic(diagnostic)?.0.loc().to_attr(&cx.scope.ctx);
    fn mlirDiagnosticGetSeverity(diagnostic: MlirDiagnostic) -> MlirDiagnosticSeverity =
        match cx.diagnostic(diagnostic)?.0.severity() {
            Severity::Error => 0u32,
            Severity::Warning => 1,
            Severity::Note => 2,
            Severity::Remark => 3,
        };
    fn mlirDiagnosticGetNumNotes(diagnostic: MlirDiagnostic) -> isize =
        cx.diagnostic(diagnostic)?.0.notes().len();
    fn mlirDiagnosticGetNote(diagnostic: MlirDiagnostic, index: isize) -> MlirDiagnostic = {
        let (holder, outermost) = cx.diagnostic(diagnostic)?;
        let note = (item(holder.notes(), index)?.clone(), outermost.or(cx.optional(diagnostic)?));
        cx.diagnostics.insert(note)
    };
}
