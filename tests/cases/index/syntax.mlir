// FLAGS:
// FLAGS: --mlir-print-op-generic

func.func @ops(%x: index, %y: index, %n: ui8) {
  index.add %x, %y
  index.mul %x, %y
  index.and %x, %y
  index.or %x, %y
  index.xor %x, %y
  index.maxs %x, %y
  index.maxu %x, %y
  index.mins %x, %y
  index.minu %x, %y
  index.sub %x, %y
  index.divs %x, %y
  index.divu %x, %y
  index.ceildivs %x, %y
  index.ceildivu %x, %y
  index.floordivs %x, %y
  index.rems %x, %y
  index.remu %x, %y
  index.shl %x, %y
  index.shrs %x, %y
  index.shru %x, %y
  index.cmp ult(%x, %y) {note}
  index.casts %x : index to si32
  index.castu %n : ui8 to index
  index.sizeof
  index.constant -3
  index.bool.constant true
  return
}
