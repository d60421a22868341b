//! A dialect as an embedder would write it: its own types, queues between cores, and tokens that show when values
//! are freed.

use std::collections::VecDeque;
use std::sync::Arc;

use tilir_ir::DialectType;
use tilir_ir::interpret::{Datum, Evaluate, Flow, Result, Step};
use tilir_ir::prelude::*;

pub static DIALECT: Dialect = Dialect {
    op_tables: &[OPS],
    parse_type: Some(|p, mnemonic| {
        let storage = match mnemonic {
            "byte" => TypeId::I8,
            "pair" => p.ctx().tensor_type(&[2], TypeId::I8),
            _ => return Ok(None),
        };
        Ok(Some(p.ctx().dialect_type(Stored { mnemonic: mnemonic.into(), storage })))
    }),
    ..Dialect::new("test", "Ops for the tests of the interpreter.")
};

#[derive(Debug, PartialEq, Eq, Hash)]
struct Stored {
    mnemonic: String,
    storage: TypeId,
}

impl DialectType for Stored {
    fn dialect(&self) -> &'static str {
        "test"
    }

    fn print(&self, p: &mut Printer<'_>) {
        p.text(&self.mnemonic);
    }

    fn storage_type(&self) -> Option<TypeId> {
        Some(self.storage)
    }
}

ops! {
    static OPS in "test";

    /// An op on a byte.
    Unary {
        operands { input: ANY }
        results { result: ANY = same(input) }

        /// Swaps the high and the low four bits.
        SWAP_HALVES = "swap_halves".format("$input attr-dict `:` type($input)").with(&Evaluate::new(|step| {
            step.map_numbers(|[byte]| byte.as_int().map(|byte| byte.shl(4).or(&byte.lshr(4)).into()))
        }));
    }

    /// An op that makes a value.
    Source {
        results { result: ANY }
        all { .format("attr-dict `:` type($result)") }

        /// Takes the oldest value of the queue, once there is one.
        POP = "pop".with(&Evaluate::new(pop));
        /// Makes a token.
        TOKEN = "token".with(&Evaluate::new(|step| {
            let token = step.state::<Tokens>().live.clone();
            step.finish([Datum::Opaque(Arc::new(token))])
        }));
        /// Gives true or false, in a fixed sequence that looks random.
        COIN = "coin".with(&Evaluate::new(|step| {
            let tosses = &mut step.state::<Tokens>().tosses;
            *tosses += 1;
            let heads = fastrand::Rng::with_seed(*tosses).bool();
            step.finish([heads.into()])
        }));
        /// Has an evaluation that gives no result.
        FORGETFUL = "forgetful".with(&Evaluate::new(|_| Ok(Flow::Finish)));
    }

    /// An op that takes a value.
    Sink {
        operands { input: ANY }
        all { .format("$input attr-dict `:` type($input)") }

        /// Adds a value to the queue, once there is room.
        PUSH = "push".with(&Evaluate::new(push));
        /// Notes whether it got the only reference to a token, and how many tokens are alive.
        USE = "use".with(&Evaluate::new(use_token));
    }

    /// An op without operands or results.
    Barrier {
        /// Waits until two cores have come to a barrier.
        BARRIER = "barrier".format("attr-dict").with(&Evaluate::new(barrier));
    }
}

const QUEUE_CAPACITY: usize = 2;

/// What the cores share.
#[derive(Default)]
pub struct Device {
    queue: VecDeque<Datum>,
    arrivals: usize,
    /// The core of each push and pop.
    pub order: Vec<usize>,
}

fn push(step: &mut Step<'_>) -> Result<Flow> {
    if step.state::<Device>().queue.len() == QUEUE_CAPACITY {
        return Ok(Flow::Blocked("room in the queue".into()));
    }
    let (value, core) = (step.take(Sink::OPERANDS.input), step.core());
    let device = step.state::<Device>();
    device.queue.push_back(value);
    device.order.push(core);
    step.finish([])
}

fn pop(step: &mut Step<'_>) -> Result<Flow> {
    let core = step.core();
    let device = step.state::<Device>();
    let Some(value) = device.queue.pop_front() else { return Ok(Flow::Blocked("a value".into())) };
    device.order.push(core);
    step.finish([value])
}

fn barrier(step: &mut Step<'_>) -> Result<Flow> {
    let device = step.state::<Device>();
    device.arrivals += 1;
    let complete = device.arrivals.next_multiple_of(2);
    step.iterate(move |step| match step.state::<Device>().arrivals >= complete {
        true => Ok(Flow::Finish),
        false => Ok(Flow::Blocked("the other core".into())),
    })
}

/// Each token holds a reference to `live`.
#[derive(Default)]
pub struct Tokens {
    live: Arc<()>,
    tosses: u64,
    pub uses: Vec<String>,
}

fn use_token(step: &mut Step<'_>) -> Result<Flow> {
    let Datum::Opaque(token) = step.take(Sink::OPERANDS.input) else { panic!("not a token") };
    let how = if Arc::strong_count(&token) == 1 { "moved" } else { "shared" };
    let tokens = step.state::<Tokens>();
    tokens.uses.push(format!("{how} of {}", Arc::strong_count(&tokens.live) - 1));
    step.finish([])
}
