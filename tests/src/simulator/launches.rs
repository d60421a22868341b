//! Cores that work together.

use insta::assert_snapshot;

use super::*;

const PARAMETERS: &str = "%in: !pto.ptr<f32>, %out: !pto.ptr<f32>, %slots: !pto.ptr<f32>";

/// A cube core that pushes one product `pushes` times, and vector cores that each add up their half of `pops` entries.
pub(super) fn queue_kernel(pushes: usize, pops: usize, has_entry: bool) -> String {
    let open = |core| {
        format!(
            "%none = arith.constant 0 : i32
            pto.{core}_initialize_pipe {{dir_mask = 1, slot_size = 1024, slot_num = 2}}
              (gm_slot_buffer = %slots : !pto.ptr<f32>, c2v_consumer_buf = %buffer : i32, v2c_consumer_buf = %none : i32)"
        )
    };
    let (mut cube, Tile(acc, ty)) = product([16, 16, 16], 16);
    cube.line(
        "%buffer = pto.import_reserved_buffer {name = \"slots\", peer_func = @vector} -> i32",
    );
    cube.line(open("aic"));
    cube.line(format!("scf.for %i = %c0 to %c{pushes} step %c1 {{\npto.tpush_to_aiv({acc} : {ty}) {{split = 1}}\n}}"));

    let mut vector = Kernel::new();
    vector.line("%buffer = pto.reserve_buffer {name = \"slots\", size = 2048, location = #pto.address_space<vec>, auto = true} -> i32");
    vector.line(open("aiv"));
    let (sum, zero) = (vector.tile("vec, 8x16xf32"), vector.scalar("0.0", "f32"));
    vector.op("texpands", &[&zero], &sum);
    vector.line(format!("scf.for %i = %c0 to %c{pops} step %c1 {{"));
    let half =
        Tile(vector.define(format!("pto.tpop_from_aic {{split = 1}} -> {}", sum.1)), sum.1.clone());
    vector.op("tadd", &[&sum, &half], &sum);
    vector.line(
        "pto.tfree_from_aic {split = 1}
        }
        %core = pto.get_subblock_idx
        %index = arith.index_cast %core : i64 to index
        %row = arith.muli %index, %c8 : index",
    );
    let rows = vector.view("%out", "%row", [8, 16]);
    vector.op("tstore", &[&sum], &rows);

    let function = |kind, kernel: Kernel| {
        format!(
            "func.func @{kind}({PARAMETERS}) attributes {{pto.kernel_kind = #pto.kernel_kind<{kind}>}} {{\n{}return\n}}\n",
            kernel.body
        )
    };
    let call = |kind| {
        format!(
            "func.call @{kind}(%in, %out, %slots) : (!pto.ptr<f32>, !pto.ptr<f32>, !pto.ptr<f32>) -> ()\n"
        )
    };
    let entry = format!(
        "func.func @main({PARAMETERS}) attributes {{pto.entry}} {{\n{}{}return\n}}",
        call("cube"),
        call("vector")
    );
    function("cube", cube) + &function("vector", vector) + if has_entry { &entry } else { "" }
}

#[test]
fn a_queue_carries_more_entries_than_it_has_slots() {
    let input = Vec::from_iter((0..256).map(|index| (index * 7 % 11) as f32));
    let element = |at: usize| {
        (0..16).map(|i| 10.0 * input[at / 16 * 16 + i] * input[i * 16 + at % 16]).sum::<f32>()
    };
    let expected = Ok(Vec::from_iter((0..256).map(element)));
    for (has_entry, function) in [(true, "main"), (false, "cube"), (false, "vector")] {
        for way in ["--in-order", "--enable-insert-sync"] {
            for arch in ["a3", "a5"] {
                let flags =
                    format!("{way} --pto-arch {arch} --function {function} --random-inputs 1");
                assert_eq!(
                    run(&queue_kernel(5, 5, has_entry), &flags, &input, 256),
                    expected,
                    "{flags}"
                );
            }
        }
    }
}

#[test]
fn an_unbalanced_queue() {
    let error = |pushes, pops| {
        run(&queue_kernel(pushes, pops, true), "--in-order --random-inputs 1", &counting(256), 256)
            .unwrap_err()
    };
    assert_snapshot!(error(2, 3), @"
    error: 'pto.tpop_from_aic' op deadlocks in iteration 2 on vector core 0 of block 0: it waits for an entry of its queue, and no core can go on
    note: 'pto.tpop_from_aic' op waits for an entry of its queue in iteration 2 on vector core 1 of block 0
    ");
    assert_snapshot!(error(4, 3), @"
    error: 'pto.aic_initialize_pipe' op opens a queue that is left unbalanced in block 0: 4 pushed, but 3 popped
    note: its other end is here
    ");
}

#[test]
fn a_flag_orders_the_cube_core_after_the_vector_cores() {
    let mut kernel = Kernel::new();
    kernel.line(
        "%ffts = pto.castptr %in : !pto.ptr<f32> -> !pto.ptr<i64>
        pto.set_ffts %ffts : !pto.ptr<i64>
        pto.section.cube {
          pto.sync.wait <PIPE_S>, 3
          %a = pto.load %out[%c0] : !pto.ptr<f32>, index -> f32
          %b = pto.load %out[%c1] : !pto.ptr<f32>, index -> f32
          %sum = arith.addf %a, %b : f32
          pto.store %sum, %out[%c2] : !pto.ptr<f32>, index, f32
        }
        pto.section.vector {
          %core = pto.get_subblock_idx
          %at = arith.index_cast %core : i64 to index
          %x = pto.load %in[%at] : !pto.ptr<f32>, index -> f32
          pto.store %x, %out[%at] : !pto.ptr<f32>, index, f32
          pto.sync.set <PIPE_MTE3>, 3
        }",
    );
    assert_eq!(run(&kernel.text(), "--in-order", &[3.0, 4.0], 3).unwrap(), [3.0, 4.0, 7.0]);
}

#[test]
fn all_blocks_meet_at_a_barrier() {
    let mut kernel = Kernel::new();
    kernel.line(
        "%block = pto.get_block_idx
        %at = arith.index_cast %block : i64 to index
        %x = pto.load %in[%at] : !pto.ptr<f32>, index -> f32
        pto.store %x, %out[%at] : !pto.ptr<f32>, index, f32
        pto.syncall() mode = #pto.sync_all_mode<hard>, core_type = #pto.sync_core_type<aiv_only>
        %mirrored = arith.subi %c2, %at : index
        %later = arith.addi %at, %c3 : index
        %y = pto.load %out[%mirrored] : !pto.ptr<f32>, index -> f32
        pto.store %y, %out[%later] : !pto.ptr<f32>, index, f32",
    );
    assert_eq!(
        run(&kernel.text(), "--in-order --blocks 3", &[1.0, 2.0, 3.0], 6).unwrap(),
        [1.0, 2.0, 3.0, 3.0, 2.0, 1.0]
    );
}

/// The vector cores wait for the cube core before they load, and only then send what the cube core waits for.
fn crossed_waits(sending_pipe: &str) -> String {
    let mut kernel = Kernel::new();
    kernel.line(
        "pto.section.cube {
          pto.wait_intra_block <PIPE_MTE2>, 1
          pto.wait_intra_block <PIPE_MTE2>, 17
          pto.set_intra_block <PIPE_MTE2>, 0
          pto.set_intra_block <PIPE_MTE2>, 16
        }
        pto.section.vector {
          %core = pto.get_subblock_idx
          %row = arith.index_cast %core : i64 to index
          pto.wait_intra_block <PIPE_MTE2>, 0",
    );
    let tile = kernel.tile("vec, 1x8xf32");
    let [from, to] = ["%in", "%out"].map(|pointer| kernel.view(pointer, "%row", [1, 8]));
    kernel.op("tload", &[&from], &tile);
    kernel.line("pto.set_flag[<PIPE_MTE2>, <PIPE_MTE3>, <EVENT_ID0>]");
    kernel.line("pto.wait_flag[<PIPE_MTE2>, <PIPE_MTE3>, <EVENT_ID0>]");
    kernel.op("tstore", &[&tile], &to);
    kernel.line(format!("pto.set_intra_block <{sending_pipe}>, 1\n}}"));
    kernel.text()
}

#[test]
fn on_a5_a_wait_for_another_core_holds_only_its_pipe() {
    let run = |pipe| {
        let [on_pipes, in_order] = ["", "--in-order "].map(|way| {
            run(&crossed_waits(pipe), &format!("{way}--pto-arch=a5"), &counting(16), 16)
        });
        assert_eq!(on_pipes, in_order);
        on_pipes
    };
    assert_eq!(races::self_check(&crossed_waits("PIPE_V"), &["--pto-arch=a5"]), "");
    assert_eq!(run("PIPE_V"), Ok(counting(16)));
    // The store's pipe is held too, by its flag.
    assert_eq!(run("PIPE_MTE3"), run("PIPE_MTE2"));
    assert_snapshot!(run("PIPE_MTE2").unwrap_err(), @"
    error: 'pto.wait_intra_block' op deadlocks on the cube core of block 0: it waits for flag 1 from another core, and no core can go on
    note: 'pto.wait_intra_block' op waits for flag 0 from another core on vector core 0 of block 0
    note: 'pto.wait_intra_block' op waits for flag 0 from another core on vector core 1 of block 0
    ");
}

#[test]
fn in_order_an_op_passes_a_wait_only_if_its_bytes_are_free() {
    // The load of the left half of the output waits for the cube core, and that for a store to `column`.
    let run = |column| {
        let mut kernel = Kernel::new();
        kernel.line(
            "pto.section.cube {
              pto.wait_intra_block <PIPE_MTE2>, 1
              pto.set_intra_block <PIPE_MTE2>, 0
            }
            pto.section.vector {
              %core = pto.get_subblock_idx
              %first = arith.constant 0 : i64
              %is_first = arith.cmpi eq, %core, %first : i64
              scf.if %is_first {
              %whole = pto.make_tensor_view %out, shape = [%c4, %c16], strides = [%c16, %c1] : !pto.tensor_view<?x?xf32>",
        );
        let [left, early, late] = [(0, 0), (0, column), (2, 0)].map(|(row, column)| {
            let ty = "!pto.partition_tensor_view<2x8xf32>";
            let part = format!("pto.partition_view %whole, offsets = [%c{row}, %c{column}], sizes = [%c2, %c8] : !pto.tensor_view<?x?xf32> -> {ty}");
            Tile(kernel.define(part), ty.into())
        });
        let one = kernel.scalar("1.0", "f32");
        let ones = kernel.apply("texpands", &[&one], "vec, 2x8xf32");
        kernel.line("pto.wait_intra_block <PIPE_MTE2>, 0");
        let zeros = kernel.apply("tload", &[&left], "vec, 2x8xf32");
        let sum = kernel.apply("tadd", &[&zeros, &ones], "vec, 2x8xf32");
        kernel.op("tstore", &[&ones], &early);
        kernel.line("pto.set_intra_block <PIPE_MTE3>, 1");
        kernel.op("tstore", &[&sum], &late);
        kernel.line("}\n}");
        run(&kernel.text(), "--in-order --pto-arch=a5", &[0.0], 64)
    };
    let rows = [0.0, 1.0, 0.0, 1.0, 1.0, 0.0, 1.0, 0.0];
    assert_eq!(run(8), Ok(rows.map(|half| [half; 8]).concat()));
    assert!(run(4).unwrap_err().contains("op deadlocks"));
}
