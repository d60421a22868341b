// FLAGS:

!bytes = !pto.ptr<i8, gm>
!session = !pto.async_session<urma>
!event = !pto.async_event<urma>

module attributes {pto.target_arch = "a5"} {
  func.func @segments(%space: !bytes, %list: !bytes, %count: ui32) attributes {pto.kernel_kind = #pto.kernel_kind<vector>} {
    %session, %ready = pto.comm.build_urma_session workspace(%space : !bytes) -> !session, i1
    %put, %posted = pto.comm.tput_async_gather destinations(%list, %count : !bytes, ui32) segments(%list, %count : !bytes, ui32) session(%session : !session) -> !event, i1
    %get, %asked = pto.comm.tget_async_scatter sources(%list, %count : !bytes, ui32) segments(%list, %count : !bytes, ui32) session(%session : !session) -> !event, i1
    %done = pto.comm.wait_async_event(%get, %session : !event, !session) -> i1
    return
  }
}
