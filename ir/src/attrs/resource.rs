//! Resources: large data kept apart from the ops, in the `{-# ... #-}` section of a file.

use std::sync::{OnceLock, PoisonError};

use super::{AttrKind, Blob};
use crate::{AttrId, Context, ResourceId, Type, TypeId, counted};

/// The name of resources whose data was left out when they were printed.
pub(crate) const ELIDED: &str = "__elided__";

/// A named blob that `dense_resource` attributes refer to. It may have no data.
#[derive(Debug)]
pub struct Resource {
    name: String,
    /// How much of the name is left without the number that made it unique.
    declared_len: usize,
    data: OnceLock<ResourceData>,
}

/// The data of a resource.
#[derive(Debug, PartialEq)]
pub struct ResourceData {
    /// The alignment that its producer asks for, a power of two.
    pub alignment: u32,
    /// The bytes.
    pub blob: Blob,
}

impl Resource {
    /// The name, unique in its context.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The name as its file has it, for messages.
    pub(crate) fn declared_name(&self) -> &str {
        &self.name[..self.declared_len]
    }

    /// The data, if the file had it.
    pub fn data(&self) -> Option<&ResourceData> {
        self.data.get()
    }

    /// Gives the resource its data; `false` if it has some already.
    pub fn set_data(&self, data: ResourceData) -> bool {
        self.data.set(data).is_ok()
    }

    /// Says why the data cannot be a value of type `ty`, if so. Elements narrower than a byte may
    /// take a byte each or be packed.
    pub fn check_length(&self, ty: Type<'_>) -> Result<(), String> {
        let element = ty.dense_element();
        let (Some(data), Some(size), Some(_)) =
            (self.data(), element.element_bytes(), ty.static_shape())
        else {
            return Ok(());
        };
        let count = u128::from(ty.element_count().unwrap_or(u64::MAX));
        let (actual, needed) = (data.blob.len(), count * size as u128);
        let packed = element
            .width()
            .filter(|&bits| bits < 8)
            .map(|bits| (count * u128::from(bits)).div_ceil(8));
        if actual as u128 == needed || packed == Some(actual as u128) {
            return Ok(());
        }
        Err(format!(
            "resource '{}' holds {}, but '{ty}' needs {needed}",
            self.declared_name(),
            counted(actual, "byte")
        ))
    }
}

/// An entry under `external_resources`, which belongs to a tool rather than a dialect.
#[derive(Debug)]
pub struct ExternalResource {
    /// The name of the tool's group.
    pub group: String,
    /// The key within the group.
    pub key: String,
    /// The value.
    pub value: ExternalValue,
}

/// The value of an [`ExternalResource`].
#[derive(Debug)]
pub enum ExternalValue {
    /// `true` or `false`.
    Bool(bool),
    /// A string.
    String(Vec<u8>),
    /// Aligned bytes.
    Blob(ResourceData),
}

/// What has been declared under a name that is taken.
#[derive(Default)]
pub(crate) struct NameUses {
    resources: smallvec::SmallVec<[ResourceId; 1]>,
    /// The last number that was tried to make the name unique.
    last_suffix: u32,
}

impl Context {
    /// A new resource with no data yet. If the name is taken, a number is added to it.
    pub fn declare_resource(&self, name: &str) -> ResourceId {
        self.add_resource(name, None)
    }

    /// A resource with this data, named as by [`declare_resource`](Self::declare_resource), unless an earlier one of
    /// that name has the same data. So passes on several threads that derive the same resource share it, whichever is first.
    pub fn intern_resource(&self, name: &str, data: ResourceData) -> ResourceId {
        self.add_resource(name, Some(data))
    }

    fn add_resource(&self, name: &str, data: Option<ResourceData>) -> ResourceId {
        let mut names = self.resource_names.lock().unwrap_or_else(PoisonError::into_inner);
        let mut unique = name.to_owned();
        while name != ELIDED && names.contains_key(&unique) {
            let NameUses { resources, last_suffix } = names.entry_ref(name).or_default();
            if data.is_some()
                && let Some(&id) =
                    resources.iter().find(|&&id| self.resource(id).data() == data.as_ref())
            {
                return id;
            }
            *last_suffix += 1;
            unique = format!("{name}_{last_suffix}");
        }
        names.entry_ref(&unique[..]).or_default();
        let data = data.map_or_else(OnceLock::new, OnceLock::from);
        let resource = Resource { name: unique, declared_len: name.len(), data };
        let id = ResourceId::from_index(self.resources.push(resource));
        names.entry_ref(name).or_default().resources.push(id);
        id
    }

    /// The resource with a given id.
    pub fn resource(&self, id: ResourceId) -> &Resource {
        &self.resources[id.index()]
    }

    /// `dense_resource<name> : ty`
    pub fn resource_attr(&self, ty: TypeId, resource: ResourceId) -> AttrId {
        self.intern_attr(AttrKind::DenseResource { ty, resource })
    }
}
