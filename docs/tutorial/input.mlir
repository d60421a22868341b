func.func @spin(%ring: !toy.ring<8>) -> (!toy.ring<8>, !toy.ring<8>) {
  %a = toy.rotate %ring by 3 : !toy.ring<8>
  %b = toy.rotate %a by 7 : !toy.ring<8>
  %c = toy.rotate %b by 6 : !toy.ring<8>
  return %b, %c : !toy.ring<8>, !toy.ring<8>
}
