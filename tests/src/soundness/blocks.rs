//! Random graphs of small blocks, many of which differ only in the values that they use.

use fastrand::Rng;

const BLOCKS: usize = 9;

/// A function whose branches all lead to blocks of higher numbers, which stand in any order.
pub(super) fn twins(seed: u64) -> String {
    let mut rng = Rng::with_seed(seed);
    let mut blocks = Vec::new();
    for first in (0..BLOCKS).step_by(3) {
        // The blocks of a layer mostly share one form, and choose their own values.
        let shared_form = rng.u64(..);
        for number in first..first + 3 {
            let form = if rng.u8(..4) == 0 { rng.u64(..) } else { shared_form };
            blocks.push(block(number, first + 3, &mut Rng::with_seed(form), &mut rng));
        }
    }
    rng.shuffle(&mut blocks);
    let case = |value| format!(", {value}: ^b{}(%y : i3)", rng.usize(..BLOCKS));
    format!(
        "func.func private @observe(i3)
         func.func @main(%x: i3, %y: i3) -> i3 {{
           %one = arith.constant 1 : i3
           %true = arith.constant true
           %odd = arith.trunci %y : i3 to i1
           %less = arith.cmpi ult, %x, %y : i3
           cf.switch %x : i3, [default: ^b0(%x : i3){}]
           {}
         }}",
        (0..6).map(case).collect::<String>(),
        blocks.concat()
    )
}

/// A block that may branch to those from `next` on.
fn block(number: usize, next: usize, form: &mut Rng, values: &mut Rng) -> String {
    let argument = format!("%a{number}");
    let condition = values.choice(["%odd", "%odd", "%less", "%less", "%true"]).unwrap();
    let mut value = |form: &mut Rng| match form.bool() {
        true => argument.as_str(),
        false => values.choice(["%x", "%y", "%one"]).unwrap(),
    };
    let effect = match form.u8(..4) {
        0 => String::new(),
        1 => format!(
            "%s{number} = arith.select {condition}, {}, %y : i3
             func.call @observe(%s{number}) : (i3) -> ()
             cf.assert %true, \"holds\"",
            value(form)
        ),
        _ => format!("func.call @observe({}) : (i3) -> ()", value(form)),
    };
    let mut jump = |form: &mut Rng| format!("^b{}({} : i3)", form.usize(next..BLOCKS), value(form));
    let end = match form.u8(..3) {
        _ if number == BLOCKS - 1 && effect.is_empty() => "ub.unreachable".into(),
        _ if next == BLOCKS => format!("return {} : i3", value(form)),
        0 => format!("cf.br {}", jump(form)),
        1 if form.bool() => format!("cf.cond_br {condition}, {}, {}", jump(form), jump(form)),
        1 => {
            let [first, second, third] = [(); 3].map(|()| jump(form));
            format!(
                "cf.cond_br {condition}, ^again{number}, {first}
                 ^again{number}: cf.cond_br {condition}, {second}, {third}"
            )
        }
        _ => format!("cf.switch %x : i3, [default: {}, 1: {}]", jump(form), jump(form)),
    };
    format!("^b{number}({argument}: i3):\n{effect}\n{end}\n")
}
