//! How a pass or a named pipeline is declared.

use tilir_ir::suggest::did_you_mean;

use crate::options::{OptionValue, quoted, settings};
use crate::schedule::{Body, Instance};
use crate::syntax::{Span, SyntaxError};
use crate::{PassContext, PassResult, Prerequisite, Preserves};

/// A transformation or a check. Its name, documentation and options come from [`pass!`](crate::pass!).
pub trait Pass: Declared {
    /// The op that the pass runs on, or `None` for any op that is isolated from above.
    ///
    /// A pass that is nested in a pipeline may get a copy of its op. It may read the attributes of the enclosing ops,
    /// but not their other children.
    const ANCHOR: Option<&'static str> = None;

    /// The passes that must come earlier in a pipeline.
    const PREREQUISITES: &'static [Prerequisite] = &[];

    /// The analyses that stay true although the pass changes the IR.
    const PRESERVES: Preserves = Preserves::Nothing;

    /// Whether the manager verifies the IR after the pass has changed it. Only a pass whose edits no verifier
    /// looks at, such as one that just annotates its op, may say no.
    const NEEDS_VERIFYING: bool = true;

    /// Runs on one op.
    fn run(&self, cx: &mut PassContext<'_>) -> PassResult;
}

/// A name for a sequence of passes. Its name, documentation and options come from [`pass!`](crate::pass!).
pub trait Pipeline: Declared {
    /// The passes, as pipeline text. Those that run on another op are nested as their flags would be.
    fn text(&self) -> String;
}

/// The name, documentation and options of a pass or a named pipeline, as [`pass!`](crate::pass!) declares them.
pub trait Declared: Default + Send + Sync + 'static {
    /// The name in pipeline text, and of the flag.
    const NAME: &'static str;
    /// The doc comment.
    const DOC: &'static str;

    /// Every option, with the field that holds it.
    #[doc(hidden)]
    fn fields(&mut self) -> Vec<Field<'_>>;
}

/// Declares the struct of a pass or a named pipeline: its name and its options, which are the fields.
///
/// The first paragraph of the doc comment is the summary in `--help`. An option is called as its field is, with dashes
/// for underscores, unless `as "name"` says otherwise; its type is any [`OptionValue`].
///
/// ```
/// use tilir_pass::{Pass, PassContext, PassDef, PassResult, pass};
///
/// pass! {
///     /// Greets each function.
///     pub struct Greet: "greet" {
///         /// What to say.
///         greeting: String = "hello".into(),
///     }
/// }
///
/// impl Pass for Greet {
///     const ANCHOR: Option<&str> = Some("func.func");
///
///     fn run(&self, cx: &mut PassContext<'_>) -> PassResult {
///         cx.print(format!("{}\n", self.greeting));
///         Ok(())
///     }
/// }
///
/// pub const PASSES: &[PassDef] = &[PassDef::of::<Greet>()];
/// assert_eq!(PASSES[0].options()[0].default, "hello");
/// ```
#[macro_export]
macro_rules! pass {
    (
        $(#[doc = $doc:literal])+
        $vis:vis struct $pass:ident : $name:literal {
            $($(#[doc = $help:literal])+ $field:ident $(as $option:literal)? : $ty:ty = $default:expr),* $(,)?
        }
    ) => {
        $(#[doc = $doc])+
        #[derive(Clone, Debug)]
        $vis struct $pass { $($(#[doc = $help])+ pub $field: $ty),* }

        impl Default for $pass {
            fn default() -> Self {
                Self { $($field: $default),* }
            }
        }

        impl $crate::Declared for $pass {
            const NAME: &'static str = $name;
            const DOC: &'static str = concat!($($doc, "\n"),+);

            fn fields(&mut self) -> Vec<$crate::Field<'_>> {
                vec![$($crate::Field {
                    name: [$($option.to_owned(),)? stringify!($field).replace('_', "-")][0].clone(),
                    help: concat!($($help),+),
                    value: &mut self.$field,
                }),*]
            }
        }
    };
}

/// One option of a pass, with the field that holds its value.
#[doc(hidden)]
pub struct Field<'a> {
    pub name: String,
    pub help: &'static str,
    pub value: &'a mut dyn FieldValue,
}

/// An [`OptionValue`] of any type.
#[doc(hidden)]
pub trait FieldValue {
    fn set(&mut self, text: &str, repeated: bool) -> Result<(), String>;
    fn current(&self) -> String;
    fn shape(&self) -> String;
}

impl<T: OptionValue> FieldValue for T {
    fn set(&mut self, text: &str, repeated: bool) -> Result<(), String> {
        let value = T::parse(text)?;
        if repeated {
            self.repeat(value)
        } else {
            *self = value
        }
        Ok(())
    }

    fn current(&self) -> String {
        self.text()
    }

    fn shape(&self) -> String {
        T::placeholder()
    }
}

/// What help texts say about an option.
#[derive(Clone, Debug)]
pub struct OptionInfo {
    /// The name in option text.
    pub name: String,
    /// What stands for its value, such as `int`.
    pub placeholder: String,
    /// Its value where it is left out; empty where it has none.
    pub default: String,
    /// What it does.
    pub help: &'static str,
}

/// A pass or a named pipeline, as a [`PassRegistry`](crate::PassRegistry) holds it.
#[derive(Clone, Copy, Debug)]
pub struct PassDef {
    /// The name in pipeline text, and of the flag.
    pub name: &'static str,
    /// The doc comment.
    pub doc: &'static str,
    /// The op that it runs on, where it is restricted to one.
    pub anchor: Option<&'static str>,
    /// The passes that must come earlier.
    pub prerequisites: &'static [Prerequisite],
    pub(crate) preserves: Preserves,
    pub(crate) needs_verifying: bool,
    options: fn() -> Vec<OptionInfo>,
    pub(crate) configure: fn(Span<'_>) -> Result<Configured, SyntaxError>,
}

pub(crate) type RunPass = dyn Fn(&mut PassContext<'_>) -> PassResult + Send + Sync;

/// A declaration with its options set.
pub(crate) enum Configured {
    Pass(Instance),
    Pipeline(String),
}

impl Instance {
    pub(crate) fn new<P: Pass>(mut pass: P) -> Self {
        let options = option_text(&pass.fields());
        let run = Box::new(move |cx: &mut PassContext<'_>| pass.run(cx));
        Instance {
            def: PassDef::of::<P>(),
            options,
            body: Body::Own(run),
            origin: Default::default(),
            metrics: Default::default(),
        }
    }

    pub(crate) fn external(name: &'static str, number: usize) -> Self {
        let def = PassDef {
            name,
            doc: "",
            anchor: None,
            prerequisites: &[],
            preserves: Preserves::Nothing,
            // The caller answers for the IR that it hands back.
            needs_verifying: false,
            options: Vec::new,
            configure: |text| Err(text.error("pipeline text cannot name an external pass")),
        };
        let (options, origin, metrics) = Default::default();
        Instance { def, options, body: Body::External(number), origin, metrics }
    }
}

impl PassDef {
    /// The entry of a pass.
    pub const fn of<P: Pass>() -> Self {
        let named =
            Self::named::<P>(|text| Ok(Configured::Pass(Instance::new(configured::<P>(text)?))));
        PassDef {
            anchor: P::ANCHOR,
            prerequisites: P::PREREQUISITES,
            preserves: P::PRESERVES,
            needs_verifying: P::NEEDS_VERIFYING,
            ..named
        }
    }

    /// The entry of a named pipeline.
    pub const fn pipeline<P: Pipeline>() -> Self {
        Self::named::<P>(|text| Ok(Configured::Pipeline(configured::<P>(text)?.text())))
    }

    const fn named<D: Declared>(
        configure: fn(Span<'_>) -> Result<Configured, SyntaxError>,
    ) -> Self {
        PassDef {
            name: D::NAME,
            anchor: None,
            prerequisites: &[],
            preserves: Preserves::Nothing,
            needs_verifying: true,
            doc: D::DOC,
            options: || describe(D::default().fields()),
            configure,
        }
    }

    /// The first paragraph of the documentation, on one line.
    pub fn summary(&self) -> String {
        tilir_ir::decl::doc_summary(self.doc)
    }

    /// The options, in the order of their declaration.
    pub fn options(&self) -> Vec<OptionInfo> {
        (self.options)()
    }

    /// For a named pipeline, the text that it stands for when no option is given.
    pub fn expansion(&self) -> Option<String> {
        match (self.configure)(Span::whole("")) {
            Ok(Configured::Pipeline(text)) => Some(text),
            _ => None,
        }
    }
}

fn describe(fields: Vec<Field<'_>>) -> Vec<OptionInfo> {
    let describe = |Field { name, help, value }| OptionInfo {
        name,
        placeholder: value.shape(),
        default: value.current(),
        help: help.trim(),
    };
    fields.into_iter().map(describe).collect()
}

fn configured<D: Declared>(text: Span<'_>) -> Result<D, SyntaxError> {
    let mut declared = D::default();
    set_options(D::NAME, &mut declared.fields(), text)?;
    Ok(declared)
}

fn set_options(pass: &str, fields: &mut [Field<'_>], text: Span<'_>) -> Result<(), SyntaxError> {
    let mut seen = vec![false; fields.len()];
    for setting in settings(text)? {
        let name = setting.name.text;
        let Some(index) = fields.iter().position(|field| field.name == name) else {
            let names: Vec<&str> = fields.iter().map(|field| field.name.as_str()).collect();
            let hint = match did_you_mean(name, names.iter().copied()) {
                _ if names.is_empty() => "; it takes none".into(),
                hint if hint.is_empty() => format!("; it takes {}", names.join(", ")),
                hint => hint,
            };
            return Err(setting.name.error(format!("'{pass}' has no option '{name}'{hint}")));
        };
        let repeated = std::mem::replace(&mut seen[index], true);
        fields[index].value.set(setting.value.text, repeated).map_err(|expected| {
            setting.value.error(format!(
                "option '{name}' of '{pass}' cannot be '{}': {expected}",
                setting.value.text
            ))
        })?;
    }
    Ok(())
}

/// The option text that sets every field to its current value.
fn option_text(fields: &[Field<'_>]) -> String {
    let values = fields.iter().map(|field| (&field.name, field.value.current()));
    let settings = values.filter(|(_, value)| !value.is_empty());
    settings
        .map(|(name, value)| format!("{name}={}", quoted(value, &[' ', '\t', '\n'])))
        .collect::<Vec<_>>()
        .join(" ")
}
