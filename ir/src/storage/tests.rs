//! Edits of the arena, one at a time and at random against a model made of vectors.

use fastrand::Rng;

use super::{Mapping, Use};
use crate::prelude::*;

ops! {
    static OPS in "test";

    /// An op with two groups of operands whose sizes vary.
    Grouped {
        operands { first: ANY, optional[?]: ANY, rest[*]: ANY }

        /// Does nothing.
        GROUPED = "grouped";
    }
}

/// An arena with one block, in a region that no op holds.
struct Fixture {
    ir: Ir,
    region: RegionId,
    block: BlockId,
    x: ValueId,
    y: ValueId,
}

fn fixture() -> Fixture {
    let mut ir = Ir::new(&Context::new(&[]));
    let region = ir.create_region();
    let block = ir.create_block();
    ir.insert_block(block, region, None);
    let [x, y] = [(); 2].map(|()| ir.add_argument(block, TypeId::I32, Loc::UNKNOWN));
    Fixture { ir, region, block, x, y }
}

/// An unregistered op with one result.
fn node(ir: &Ir, operands: &[ValueId]) -> OpState {
    OpState::named(ir.ctx(), "other.node", Loc::UNKNOWN).operands(operands).results(&[TypeId::I32])
}

fn append(ir: &mut Ir, block: BlockId, operands: &[ValueId]) -> OpId {
    ir.build(Position::End(block), node(ir, operands))
}

fn branch(ir: &mut Ir, from: BlockId, to: &[BlockId]) -> OpId {
    ir.build(Position::End(from), node(ir, &[]).successors(to))
}

/// Appends an op with a region of one block, which has one argument.
fn append_parent(ir: &mut Ir, block: BlockId) -> (OpId, BlockId, ValueId) {
    let region = ir.create_region();
    let body = ir.add_block(region, &[], Loc::UNKNOWN);
    let argument = ir.add_argument(body, TypeId::I32, Loc::UNKNOWN);
    (ir.build(Position::End(block), node(ir, &[]).region(region)), body, argument)
}

fn result(ir: &Ir, op: OpId) -> ValueId {
    ir.op(op).only_result().id()
}

fn operands(ir: &Ir, op: OpId) -> Vec<ValueId> {
    ir.op(op).operands().ids().into_vec()
}

fn uses(ir: &Ir, value: ValueId) -> Vec<(OpId, usize)> {
    ir.value(value).uses().map(|it| (it.user().id(), it.index())).collect()
}

fn ops(ir: &Ir, block: BlockId) -> Vec<OpId> {
    ir.block(block).ops().map(Op::id).collect()
}

fn blocks(ir: &Ir, region: RegionId) -> Vec<BlockId> {
    ir.region(region).blocks().map(Block::id).collect()
}

/// Checks the links in both directions, and the order numbers.
#[track_caller]
fn assert_holds(ir: &Ir, block: BlockId, expected: &[OpId]) {
    assert_eq!(ops(ir, block), expected);
    assert!(ir.block(block).ops().rev().map(Op::id).eq(expected.iter().rev().copied()));
    assert!(expected.iter().all(|&op| ir.op(op).block().map(Block::id) == Some(block)));
    for pair in expected.windows(2) {
        let (first, second) = (ir.op(pair[0]), ir.op(pair[1]));
        assert!(first.is_before(second) && !second.is_before(first));
    }
}

#[test]
fn uses_are_listed_newest_first() {
    let Fixture { mut ir, block, x, y, .. } = fixture();
    let (a, b) = (append(&mut ir, block, &[x, x]), append(&mut ir, block, &[x]));
    assert_eq!(uses(&ir, x), [(b, 0), (a, 1), (a, 0)]);

    ir.set_operand(a, 1, y);
    assert_eq!(uses(&ir, x), [(b, 0), (a, 0)]);
    assert!(ir.value(y).has_one_use());

    let reversed: Vec<_> = ir.value(x).uses().skip(1).map(Use::id).collect();
    ir.reorder_uses(&reversed);
    assert_eq!(uses(&ir, x), [(a, 0), (b, 0)]);
}

#[test]
fn uses_are_replaced_selectively_or_all_at_once() {
    let Fixture { mut ir, block, x, y, .. } = fixture();
    let op = append(&mut ir, block, &[x, x, x]);
    ir.replace_uses_if(x, y, |it| it.index() == 1);
    assert_eq!(operands(&ir, op), [x, y, x]);
    ir.replace_all_uses(x, x);
    assert_eq!(operands(&ir, op), [x, y, x]);
    ir.replace_all_uses(x, y);
    assert_eq!(operands(&ir, op), [y, y, y]);
    assert!(ir.value(x).is_unused());
}

#[test]
fn order_holds_when_insertions_fill_one_gap() {
    for at_start in [true, false] {
        let Fixture { mut ir, block, .. } = fixture();
        let last = append(&mut ir, block, &[]);
        let mut expected = vec![last];
        for count in 0..300 {
            let (position, index) = if at_start {
                (Position::Start(block), 0)
            } else {
                (Position::Before(last), count)
            };
            expected.insert(index, ir.build(position, node(&ir, &[])));
            assert_holds(&ir, block, &expected);
        }
    }
}

#[test]
fn a_builder_keeps_the_order_of_its_ops() {
    let Fixture { mut ir, block, x, .. } = fixture();
    let (last, state) = (append(&mut ir, block, &[x]), node(&ir, &[]));
    let mut builder = ir.builder_after(x);
    let (a, b) = (builder.create(state.clone()), builder.create(state));
    assert_holds(&ir, block, &[a, b, last]);
}

#[test]
fn a_detached_op_keeps_its_uses() {
    let Fixture { mut ir, block, x, .. } = fixture();
    let op = append(&mut ir, block, &[x]);
    ir.detach(op);
    assert!(ir.block(block).is_empty() && ir.op(op).block().is_none() && !ir.op(op).is_erased());
    assert_eq!(uses(&ir, x), [(op, 0)]);
}

#[test]
fn erasing_reaches_nested_ops_and_reuses_no_id() {
    let Fixture { mut ir, block, x, .. } = fixture();
    let (outer, body, argument) = append_parent(&mut ir, block);
    let inner = append(&mut ir, body, &[x, argument]);
    ir.erase(outer);
    let later = append(&mut ir, block, &[]);

    assert!(ir.op(outer).is_erased() && ir.op(inner).is_erased() && ir.block(body).is_erased());
    assert!(ir.value(argument).is_erased() && ir.value(result(&ir, inner)).is_erased());
    assert!(ir.value(x).is_unused());
    assert_holds(&ir, block, &[later]);
}

#[test]
fn a_clone_uses_its_own_values_and_shares_outer_ones() {
    let Fixture { mut ir, block, x, y, .. } = fixture();
    let (outer, body, argument) = append_parent(&mut ir, block);
    let (first, second) = (append(&mut ir, body, &[]), append(&mut ir, body, &[]));
    // This use comes before its definition, as one may in a graph region.
    let later = result(&ir, second);
    ir.set_operands(first, &[x, argument, later]);
    ir.set_attr(first, "note", AttrId::UNIT);

    for outer_value in [x, y] {
        let mut mapping = Mapping::default();
        mapping.values.extend((outer_value != x).then_some((x, outer_value)));
        let copy = ir.clone_op(outer, &mut mapping);
        let copied_body = mapping.block(body);
        let [first, second] = ops(&ir, copied_body)[..] else { panic!("two ops were copied") };
        let own_argument = ir.block(copied_body).argument(0).id();
        assert_eq!(operands(&ir, first), [outer_value, own_argument, result(&ir, second)]);
        assert!(ir.op(first).attr("note").is_some() && ir.op(copy).block().is_none());
        assert_eq!(ir.block(copied_body).parent().map(Op::id), Some(copy));
    }
    assert_eq!(operands(&ir, first), [x, argument, later]);
}

#[test]
fn a_cloned_region_branches_within_itself_and_drops_mapped_arguments() {
    let Fixture { mut ir, region, block, x, y } = fixture();
    let exit = ir.add_block(region, &[], Loc::UNKNOWN);
    branch(&mut ir, block, &[exit]);
    let mut mapping = Mapping::default();
    mapping.values.insert(x, y);
    let copy = ir.clone_region(region, &mut mapping);

    let [entry, copied_exit] = blocks(&ir, copy)[..] else { panic!("two blocks were copied") };
    assert!(ir.block(entry).successors().map(Block::id).eq([copied_exit]));
    assert_eq!(ir.block(entry).arguments().len(), 1);
    assert_eq!(ir.block(exit).branches().len(), 1);
}

#[test]
fn a_block_is_split_and_joined_again() {
    let Fixture { mut ir, region, block, .. } = fixture();
    let last = ir.add_block(region, &[], Loc::UNKNOWN);
    let [a, b, c] = [(); 3].map(|()| append(&mut ir, block, &[]));
    let tail = ir.split_block(b);
    assert_eq!(blocks(&ir, region), [block, tail, last]);
    assert_holds(&ir, block, &[a]);
    assert_holds(&ir, tail, &[b, c]);

    ir.move_ops(tail, Position::Start(block));
    ir.erase_block(tail);
    assert_holds(&ir, block, &[b, c, a]);
    assert_eq!(blocks(&ir, region), [block, last]);
}

#[test]
fn blocks_move_between_regions_in_their_order() {
    let Fixture { mut ir, region, block, .. } = fixture();
    let other = ir.create_region();
    let [a, b] = [(); 2].map(|()| ir.add_block(other, &[], Loc::UNKNOWN));
    ir.move_blocks(other, region, Some(block));
    assert_eq!((blocks(&ir, region), blocks(&ir, other)), (vec![a, b, block], vec![]));
    ir.insert_block(a, region, None);
    let taken = ir.take_blocks(region);
    assert_eq!((blocks(&ir, taken), blocks(&ir, region)), (vec![b, block, a], vec![]));
    assert_eq!(ir.block(a).region().map(Region::id), Some(taken));
}

#[test]
fn predecessors_follow_the_branches() {
    let Fixture { mut ir, region, block, .. } = fixture();
    let [a, b] = [(); 2].map(|()| ir.add_block(region, &[], Loc::UNKNOWN));
    let edges = |ir: &Ir, to| -> Vec<_> {
        ir.block(to).incoming_edges().map(|(op, index)| (op.id(), index)).collect()
    };
    let (both, onward) = (branch(&mut ir, block, &[a, a]), branch(&mut ir, a, &[b]));
    ir.set_successor(both, 1, b);
    assert_eq!((edges(&ir, a), edges(&ir, b)), (vec![(both, 0)], vec![(both, 1), (onward, 0)]));
    ir.erase(both);
    assert_eq!((edges(&ir, a), edges(&ir, b)), (vec![], vec![(onward, 0)]));
}

#[test]
fn erasing_an_argument_renumbers_the_later_ones() {
    let Fixture { mut ir, block, x, y, .. } = fixture();
    ir.erase_arguments(block, |index| index == 0);
    assert!(ir.value(x).is_erased());
    assert!(matches!(ir.value(y).definition(), Some(super::Definition::Argument(_, 0))));
}

#[test]
fn changing_a_group_of_operands_keeps_the_others() {
    let Fixture { mut ir, block, x, y, .. } = fixture();
    let op = ir.build(Position::End(block), GROUPED::build(x, None, &[x, y]));
    assert_eq!(ir.op(op).segment_sizes(), Some(&[1, 0, 2][..]));

    ir.set_operand_group(op, Grouped::OPERANDS.optional.group(), &[y]);
    assert_eq!(operands(&ir, op), [x, y, x, y]);
    ir.set_operand_group(op, Grouped::OPERANDS.rest.group(), &[]);
    let grouped = Grouped(ir.op(op));
    assert!(grouped.first() == x && grouped.optional().unwrap() == y && grouped.rest().is_empty());
    assert_eq!((uses(&ir, x), uses(&ir, y)), (vec![(op, 0)], vec![(op, 1)]));
    assert_eq!(OPS[0].check(), Ok(()));
}

/// The rewrite driver and the pass manager rely on this to notice changes.
#[test]
fn every_edit_raises_the_revision() {
    type Edit = fn(&mut Fixture, OpId);
    let edits: [Edit; 12] = [
        |it, _| _ = append(&mut it.ir, it.block, &[]),
        |it, op| it.ir.erase(op),
        |it, op| it.ir.detach(op),
        |it, op| it.ir.set_operand(op, 0, it.y),
        |it, op| it.ir.set_operands(op, &[]),
        |it, op| it.ir.set_attr(op, "note", AttrId::UNIT),
        |it, op| it.ir.set_loc(op, Loc::UNKNOWN),
        |it, op| it.ir.set_successors(op, &[it.block]),
        |it, _| it.ir.set_type(it.x, TypeId::I8),
        |it, _| _ = it.ir.add_argument(it.block, TypeId::I8, Loc::UNKNOWN),
        |it, _| it.ir.erase_arguments(it.block, |index| index == 1),
        |it, _| it.ir.detach_block(it.block),
    ];
    for (index, edit) in edits.into_iter().enumerate() {
        let mut fixture = fixture();
        let op = append(&mut fixture.ir, fixture.block, &[fixture.x]);
        let before = fixture.ir.revision();
        edit(&mut fixture, op);
        assert!(fixture.ir.revision() > before, "edit {index}");
    }
}

/// A region as plain vectors: each block with its ops, and each op with its operands.
struct Model {
    blocks: Vec<(BlockId, Vec<ModelOp>)>,
    /// Every value that was ever made.
    values: Vec<ValueId>,
}

type ModelOp = (OpId, Vec<ValueId>);

impl Model {
    fn ops(&mut self) -> impl Iterator<Item = &mut ModelOp> {
        self.blocks.iter_mut().flat_map(|(_, ops)| ops)
    }

    fn random_values(&self, rng: &mut Rng) -> Vec<ValueId> {
        (0..rng.usize(..4)).map(|_| *rng.choice(&self.values).unwrap()).collect()
    }

    /// Puts an op at a random place, and names that place in a random one of the ways that fit.
    fn insert(&mut self, op: ModelOp, rng: &mut Rng) -> Position {
        let block = rng.usize(..self.blocks.len());
        let (block, ops) = &mut self.blocks[block];
        let index = rng.usize(..=ops.len());
        let position = match rng.bool() {
            true => ops.get(index).map_or(Position::End(*block), |next| Position::Before(next.0)),
            false => {
                ops[..index].last().map_or(Position::Start(*block), |it| Position::After(it.0))
            }
        };
        ops.insert(index, op);
        position
    }

    fn add(&mut self, ir: &mut Ir, op: OpId, operands: Vec<ValueId>, rng: &mut Rng) {
        self.values.push(result(ir, op));
        ir.insert(op, self.insert((op, operands), rng));
    }

    /// Makes one random edit, to the model and to the arena.
    fn edit(&mut self, ir: &mut Ir, rng: &mut Rng) {
        let (values, block) = (self.random_values(rng), rng.usize(..self.blocks.len()));
        let value = *rng.choice(&self.values).unwrap();
        let ops = &mut self.blocks[block].1;
        let Some(index) = rng.choice(0..ops.len()).filter(|_| rng.u8(..4) > 0) else {
            let op = ir.create_op(&node(ir, &values));
            return self.add(ir, op, values, rng);
        };
        let (op, operands) = ops[index].clone();
        match rng.u8(..8) {
            0 => {
                let moved = ops.remove(index);
                ir.insert(op, self.insert(moved, rng));
            }
            1 => {
                ir.set_operands(op, &values);
                ops[index].1 = values;
            }
            2 if !operands.is_empty() => {
                let operand = rng.usize(..operands.len());
                ir.set_operand(op, operand, value);
                ops[index].1[operand] = value;
            }
            3 => {
                ops.remove(index);
                let old = result(ir, op);
                ir.replace_op(op, &[value]);
                let uses = self.ops().flat_map(|(_, operands)| operands);
                uses.filter(|it| **it == old).for_each(|it| *it = value);
            }
            4 => {
                let copy = ir.clone_op(op, &mut Mapping::default());
                // The copy of an op that uses its own result does so too.
                let (old, new) = (result(ir, op), result(ir, copy));
                let operands =
                    operands.iter().map(|&it| if it == old { new } else { it }).collect();
                self.add(ir, copy, operands, rng);
            }
            5 => {
                let tail = ops.split_off(index);
                self.blocks.insert(block + 1, (ir.split_block(op), tail));
            }
            6 if block > 0 => {
                let (erased, mut moved) = self.blocks.remove(block);
                if rng.bool() {
                    ir.move_ops(erased, Position::End(self.blocks[block - 1].0));
                    self.blocks[block - 1].1.append(&mut moved);
                }
                ir.erase_block(erased);
            }
            _ => {
                ops.remove(index);
                ir.erase(op);
            }
        }
    }

    fn assert_matches(&mut self, ir: &Ir, region: RegionId) {
        assert!(blocks(ir, region).into_iter().eq(self.blocks.iter().map(|it| it.0)));
        for (block, ops) in &self.blocks {
            assert_holds(ir, *block, &ops.iter().map(|it| it.0).collect::<Vec<_>>());
        }
        let mut expected = Vec::new();
        for (op, values) in self.ops() {
            assert_eq!(operands(ir, *op), *values);
            expected.extend(values.iter().enumerate().map(|(index, &value)| (value, (*op, index))));
        }
        let listed = |&value: &ValueId| uses(ir, value).into_iter().map(move |it| (value, it));
        let mut found: Vec<_> = self.values.iter().flat_map(listed).collect();
        found.sort();
        expected.sort();
        assert_eq!(found, expected);
        let live = (0..ir.op_count()).filter(|&it| !ir.op(OpId::from_index(it)).is_erased());
        assert_eq!(live.count(), self.ops().count());
    }
}

#[test]
fn random_edits_agree_with_the_model() {
    for seed in 0..20 {
        let Fixture { mut ir, region, block, x, y } = fixture();
        let mut model = Model { blocks: vec![(block, Vec::new())], values: vec![x, y] };
        let mut rng = Rng::with_seed(seed);
        for _ in 0..150 {
            model.edit(&mut ir, &mut rng);
            model.assert_matches(&ir, region);
        }
    }
}
