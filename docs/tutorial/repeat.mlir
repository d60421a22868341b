func.func @main(%ring: !toy.ring<8>) -> !toy.ring<8> {
  %turned = toy.repeat %ring over <end = 3> : !toy.ring<8> {
  ^bb0(%i: i64, %so_far: !toy.ring<8>):
    %next = toy.rotate %so_far by 2 : !toy.ring<8>
    toy.next %next : !toy.ring<8>
  }
  return %turned : !toy.ring<8>
}
