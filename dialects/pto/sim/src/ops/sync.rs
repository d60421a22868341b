//! Ops that order the pipes of one core.

super::evaluations! {
    // Values are computed in program order, so what orders the pipes of one core matters only to an observer.
    SET_FLAG | WAIT_FLAG | SET_FLAG_DYN | WAIT_FLAG_DYN | RECORD_EVENT | WAIT_EVENT | BARRIER | BARRIER_SYNC | TSYNC
    | GET_BUF | RLS_BUF | GET_BUF_DYN | RLS_BUF_DYN | SET_FFTS | FENCE_BARRIER_ALL | CMO_CACHEINVALID => |_| Ok(()),
}
