//! The bodies of types and attributes of dialects that are not registered.

use super::Printer;
use crate::Part;
use crate::attrs::{OpaqueBody, Reference};

impl Printer<'_> {
    pub(crate) fn opaque_body(&mut self, body: &OpaqueBody) {
        let mut written = 0;
        for &(offset, reference) in &body.references {
            self.bytes(&body.text[written..offset]);
            written = offset;
            match reference {
                Reference::Alias(part) => self.alias_in_body(part),
                Reference::Spelled(attr) => self.spell(Part::Attr(attr)),
                Reference::Resource(id) => {
                    self.resources.push(id);
                    self.keyword_or_string(self.ctx.resource(id).name().as_bytes());
                }
            }
        }
        self.bytes(&body.text[written..]);
    }
}
