//! Laying out a tree of tables as a file.

use std::borrow::Cow;
use std::io::{self, BufWriter, Write};

use crate::packing::Payload;

/// The alignment of lists of bytes, and the multiple that TOSA pads their data to.
pub const DATA_ALIGNMENT: usize = 8;

/// The value of a field.
#[derive(Clone)]
pub enum Node<'a> {
    Absent,
    Byte(u8),
    Word(u32),
    Long(u64),
    /// A string or a short list of bytes.
    Bytes(Cow<'a, [u8]>),
    Ints(Vec<i32>),
    /// Strings or tables.
    List(Vec<Node<'a>>),
    /// Fields by their number.
    Table(Vec<Node<'a>>),
    /// The payload with this index as a list of bytes, in a file that is small enough for that.
    Payload(usize),
    /// Where the payload is, in a file that is not.
    PayloadOffset(usize),
    PayloadSize(usize),
}

impl<'a> Node<'a> {
    /// A table with these fields, by their number.
    pub fn table(fields: impl IntoIterator<Item = (usize, Self)>) -> Self {
        let mut table = Vec::new();
        for (number, value) in fields {
            table.resize(table.len().max(number + 1), Self::Absent);
            table[number] = value;
        }
        Self::Table(table)
    }
}

/// A TOSA FlatBuffer that is ready to be written. It borrows the weights from their context.
pub struct File<'a> {
    head: Vec<u8>,
    payloads: Vec<Payload<'a>>,
    /// Whether the payloads are lists within the FlatBuffer, rather than bytes after it.
    are_inside: bool,
}

impl<'a> File<'a> {
    /// Payloads go outside the FlatBuffer if it would be larger than `limit` with them.
    /// `None` if it is even without them.
    pub(crate) fn new(
        root: &Node<'_>,
        identifier: &[u8; 4],
        payloads: Vec<Payload<'a>>,
        limit: usize,
    ) -> Option<Self> {
        let (head, are_inside) = [true, false].into_iter().find_map(|are_inside| {
            let mut layout = Layout {
                bytes: [&[0; 4], &identifier[..]].concat(),
                payloads: &payloads,
                are_inside,
                references: Vec::new(),
            };
            layout.place(0, root);
            let end = layout.place_payloads();
            (if are_inside { end } else { layout.bytes.len() } <= limit)
                .then_some((layout.bytes, are_inside))
        })?;
        Some(Self { head, payloads, are_inside })
    }

    /// Writes the file.
    pub fn write_to(&self, sink: &mut dyn Write) -> io::Result<()> {
        let mut sink = BufWriter::with_capacity(256 << 10, sink);
        sink.write_all(&self.head)?;
        for payload in &self.payloads {
            let padded = padded_len(payload);
            let len = if self.are_inside { padded as u32 } else { 0 };
            sink.write_all([[0; 4], len.to_le_bytes()].as_flattened())?;
            payload.write_to(&mut sink)?;
            sink.write_all(&[0; DATA_ALIGNMENT][..padded - payload.len()])?;
        }
        sink.flush()
    }

    /// The bytes of the file.
    pub fn to_vec(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        self.write_to(&mut bytes).expect("a vector takes any bytes");
        bytes
    }
}

fn padded_len(payload: &Payload<'_>) -> usize {
    payload.len().next_multiple_of(DATA_ALIGNMENT)
}

struct Layout<'p> {
    bytes: Vec<u8>,
    payloads: &'p [Payload<'p>],
    are_inside: bool,
    /// Each field that is to lead to a payload, with the payload's index.
    references: Vec<(usize, usize)>,
}

impl Layout<'_> {
    /// Pads until what comes `ahead` bytes later is aligned.
    fn align(&mut self, alignment: usize, ahead: usize) {
        self.bytes.resize((self.bytes.len() + ahead).next_multiple_of(alignment) - ahead, 0);
    }

    fn put(&mut self, offset: usize, bytes: &[u8]) {
        self.bytes[offset..][..bytes.len()].copy_from_slice(bytes);
    }

    fn point(&mut self, reference: usize, target: usize) {
        self.put(reference, &((target - reference) as u32).to_le_bytes());
    }

    /// Starts a list that `reference` leads to, and returns where its items go.
    fn start_list(&mut self, reference: usize, len: usize, alignment: usize) -> usize {
        self.align(alignment, 4);
        self.point(reference, self.bytes.len());
        self.bytes.extend((len as u32).to_le_bytes());
        self.bytes.len()
    }

    fn size_of(&self, field: &Node<'_>) -> usize {
        match field {
            Node::Absent => 0,
            Node::Byte(_) => 1,
            Node::Long(_) => 8,
            Node::Payload(_) if !self.are_inside => 0,
            Node::PayloadOffset(_) | Node::PayloadSize(_) => 8 * usize::from(!self.are_inside),
            _ => 4,
        }
    }

    /// Fills the field at `offset`, and appends what it leads to.
    fn place(&mut self, offset: usize, node: &Node<'_>) {
        match *node {
            Node::Absent => {}
            Node::Byte(value) => self.put(offset, &[value]),
            Node::Word(value) => self.put(offset, &value.to_le_bytes()),
            Node::Long(value) => self.put(offset, &value.to_le_bytes()),
            Node::PayloadSize(index) => {
                self.put(offset, &(padded_len(&self.payloads[index]) as u64).to_le_bytes())
            }
            Node::Payload(index) | Node::PayloadOffset(index) => {
                self.references.push((offset, index))
            }
            Node::Bytes(ref bytes) => {
                self.start_list(offset, bytes.len(), DATA_ALIGNMENT);
                self.bytes.extend_from_slice(bytes);
                self.bytes.push(0);
            }
            Node::Ints(ref values) => {
                self.start_list(offset, values.len(), 4);
                self.bytes.extend(values.iter().flat_map(|value| value.to_le_bytes()));
            }
            Node::List(ref items) => {
                let start = self.start_list(offset, items.len(), 4);
                self.bytes.resize(start + 4 * items.len(), 0);
                items
                    .iter()
                    .enumerate()
                    .for_each(|(index, item)| self.place(start + 4 * index, item));
            }
            Node::Table(ref fields) => self.table(offset, fields),
        }
    }

    fn table(&mut self, reference: usize, fields: &[Node<'_>]) {
        let mut size = 4usize;
        let mut position_of = |field| match self.size_of(field) {
            0 => 0,
            own => {
                size = size.next_multiple_of(own) + own;
                size - own
            }
        };
        let positions: Vec<_> = fields.iter().map(&mut position_of).collect();
        let layout_len = 4 + 2 * fields.len();
        self.align(8, layout_len);
        self.bytes.extend(
            [layout_len, size]
                .iter()
                .chain(&positions)
                .flat_map(|&number| (number as u16).to_le_bytes()),
        );
        let start = self.bytes.len();
        self.point(reference, start);
        self.bytes.resize(start + size, 0);
        self.put(start, &(layout_len as u32).to_le_bytes());
        for (field, position) in fields.iter().zip(positions).filter(|&(_, position)| position != 0)
        {
            self.place(start + position, field);
        }
    }

    /// Leads the references to where the payloads will follow, each after eight bytes that end with
    /// its length. Returns the size of the file.
    fn place_payloads(&mut self) -> usize {
        self.align(DATA_ALIGNMENT, 0);
        let mut end = self.bytes.len();
        let mut start_of = |payload| {
            end += 8 + padded_len(payload);
            end - padded_len(payload)
        };
        let starts: Vec<_> = self.payloads.iter().map(&mut start_of).collect();
        for (reference, index) in std::mem::take(&mut self.references) {
            if self.are_inside {
                self.point(reference, starts[index] - 4)
            } else {
                self.put(reference, &(starts[index] as u64).to_le_bytes())
            }
        }
        end
    }
}
