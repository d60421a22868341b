//! The arguments and results of the integer graph.

use tilir_func::Func;
use tilir_ir::prelude::*;
use tilir_tosa::ports::{SCALE, ZERO_POINT};

use super::{Lowered, Lowering, Quantized};
use crate::encoding::{Encoding, Interval};
use crate::graph::{self, Graph, dims, is_float};

impl Lowering<'_> {
    pub(super) fn argument(&mut self, argument: Value<'_>) -> Option<Encoding> {
        let (ty, loc) = (argument.ty(), argument.loc());
        if !is_float(argument) {
            let copy = self.graph.add_argument(ty.id(), loc);
            self.copies.insert(argument.id(), copy);
            return None;
        }
        let encoding =
            self.demands.encoding_in(argument.id(), None, self.demands.precision.usual());
        let encoding = self.or_unranged(argument, encoding);
        let value = self.graph.add_argument(ty.with_element(encoding.width.ty(ty.ctx())), loc);
        self.tensors.insert(argument.id(), Quantized { value, encoding });
        Some(encoding)
    }

    pub(super) fn result(&mut self, result: Value<'_>) -> (ValueId, Option<Encoding>) {
        self.graph.loc = result.loc();
        if !is_float(result) {
            return (self.copy(result), None);
        }
        let width = self.demands.precision.usual();
        let is_exported = result.defining_op().and_then(crate::exported::marked_encoding).is_some();
        let encoding = match self.tensors.get(&result.id()) {
            Some(tensor) if tensor.width() == width || is_exported => tensor.encoding,
            Some(tensor) => {
                let bounds = Some(tensor.encoding.range());
                let encoding = self.demands.encoding_in(result.id(), bounds, width);
                self.or_unranged(result, encoding)
            }
            None => {
                let numbers = graph::constant_numbers(result).into_iter().flatten();
                Encoding::covering(Interval::around(numbers), width)
            }
        };
        let tensor = self.encoded(result, encoding);
        (self.reshape(tensor.value, dims(result)), Some(encoding))
    }
}

impl Lowered {
    /// Wraps the graph in conversions from and to floats. Those that `signature` has as `f16` or `bf16` stay so.
    pub fn keep_float_ends(&mut self, signature: Type<'_>) {
        let (ctx, inner) = (signature.ctx(), self.graph.view());
        let (argument_types, result_types) = signature.as_function().unwrap_or_default();
        let float = |&declared: &TypeId| match ctx.ty(declared).element().id() {
            TypeId::F64 => TypeId::F32,
            element => element,
        };
        let mut outer = Graph::new(&self.graph.ir);
        let mut arguments = Vec::new();
        for ((argument, encoding), ty) in
            inner.arguments().zip(&mut self.arguments).zip(argument_types)
        {
            outer.loc = argument.loc();
            let Some(encoding) = encoding.take() else {
                arguments.push(outer.add_argument(argument.type_id(), argument.loc()));
                continue;
            };
            let real = outer.add_argument(argument.ty().with_element(float(ty)), argument.loc());
            let b = &mut outer.builder();
            let real = graph::cast(b, real, TypeId::F32);
            let code = graph::affine(b, real, 1.0 / encoding.scale, encoding.zero_point);
            arguments.push(graph::cast(b, code, encoding.width.ty(ctx)));
        }
        let mut results = outer.inline(inner, &arguments);
        for ((result, encoding), ty) in results.iter_mut().zip(&mut self.results).zip(result_types)
        {
            let Some(encoding) = encoding.take() else { continue };
            outer.loc = outer.ir.value(*result).loc();
            let b = &mut outer.builder();
            let code = graph::cast(b, *result, TypeId::F32);
            let real = graph::affine(b, code, encoding.scale, encoding.real(0.0));
            *result = graph::cast(b, real, float(ty));
        }
        outer.finish(&results);
        self.graph = outer;
    }

    /// Makes the graph the body of a function, whose arguments and results then carry their encodings.
    pub fn replace(&self, ir: &mut Ir, function: OpId) {
        self.graph.replace_body(ir, function);
        let (ctx, keys) = (self.graph.ir.ctx(), Func::ATTRS);
        for (name, encodings) in
            [(keys.arg_attrs.name, &self.arguments), (keys.res_attrs.name, &self.results)]
        {
            if encodings.iter().all(Option::is_none) {
                continue;
            }
            let old = ir.op(function).attr(name).and_then(Attr::as_array).unwrap_or_default();
            let dictionary = |(index, encoding): (usize, &Option<Encoding>)| {
                let own = old.get(index).and_then(|&it| ctx.attr(it).as_dictionary());
                let mut entries = own.unwrap_or_default().to_vec();
                if let Some(Encoding { scale, zero_point, .. }) = *encoding {
                    let added = [
                        ctx.named(SCALE, ctx.float_attr(TypeId::F32, scale)),
                        ctx.named(ZERO_POINT, ctx.int_attr(TypeId::I32, zero_point as i64)),
                    ];
                    entries.retain(|entry| added.iter().all(|new| new.name != entry.name));
                    entries.extend(added);
                }
                ctx.dictionary_attr(&entries)
            };
            let dictionaries: Vec<_> = encodings.iter().enumerate().map(dictionary).collect();
            ir.set_attr(function, name, ctx.array_attr(&dictionaries));
        }
    }
}
