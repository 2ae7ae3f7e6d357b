//! Looking through any message for a variant that a version does not have.
//!
//! It is a serde `Serializer` that writes nothing. So it meets exactly the variants that bincode
//! would write, however deep they lie, and needs no code for any one message.

use std::fmt::Display;

use serde::ser::{self, Serialize};

/// How many variants each enum has, by its serde name. One that is not listed cannot grow.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Vocabulary(pub(super) &'static [(&'static str, u32)]);

#[derive(Debug, thiserror::Error)]
#[error("a variant is newer than the version")]
pub(super) struct Unknown;

type Scanned<T = ()> = Result<T, Unknown>;

impl Vocabulary {
    pub(super) fn covers<T: Serialize + ?Sized>(&self, value: &T) -> bool {
        value.serialize(self).is_ok()
    }

    fn check(&self, name: &str, variant: u32) -> Scanned<&Self> {
        let is_newer = self.0.iter().any(|&(listed, count)| variant >= count && listed == name);
        if is_newer { Err(Unknown) } else { Ok(self) }
    }
}

impl ser::Error for Unknown {
    fn custom<T: Display>(_: T) -> Self {
        Self
    }
}

/// Every version knows every number, string and empty value.
macro_rules! always_known {
    ($($method:ident($($argument:ty)?)),* $(,)?) => {
        $(fn $method(self $(, _: $argument)?) -> Scanned {
            Ok(())
        })*
    };
}

impl ser::Serializer for &Vocabulary {
    type Ok = ();
    type Error = Unknown;
    type SerializeSeq = Self;
    type SerializeTuple = Self;
    type SerializeTupleStruct = Self;
    type SerializeTupleVariant = Self;
    type SerializeMap = Self;
    type SerializeStruct = Self;
    type SerializeStructVariant = Self;

    always_known! {
        serialize_bool(bool), serialize_char(char), serialize_str(&str), serialize_bytes(&[u8]),
        serialize_i8(i8), serialize_i16(i16), serialize_i32(i32), serialize_i64(i64),
        serialize_u8(u8), serialize_u16(u16), serialize_u32(u32), serialize_u64(u64),
        serialize_f32(f32), serialize_f64(f64),
        serialize_none(), serialize_unit(), serialize_unit_struct(&'static str),
    }

    fn serialize_unit_variant(self, name: &str, variant: u32, _: &str) -> Scanned {
        self.check(name, variant).map(drop)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        name: &str,
        variant: u32,
        _: &str,
        value: &T,
    ) -> Scanned {
        value.serialize(self.check(name, variant)?)
    }

    fn serialize_tuple_variant(self, name: &str, variant: u32, _: &str, _: usize) -> Scanned<Self> {
        self.check(name, variant)
    }

    fn serialize_struct_variant(
        self,
        name: &str,
        variant: u32,
        _: &str,
        _: usize,
    ) -> Scanned<Self> {
        self.check(name, variant)
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Scanned {
        value.serialize(self)
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: &str, value: &T) -> Scanned {
        value.serialize(self)
    }

    fn serialize_seq(self, _: Option<usize>) -> Scanned<Self> {
        Ok(self)
    }

    fn serialize_tuple(self, _: usize) -> Scanned<Self> {
        Ok(self)
    }

    fn serialize_tuple_struct(self, _: &str, _: usize) -> Scanned<Self> {
        Ok(self)
    }

    fn serialize_map(self, _: Option<usize>) -> Scanned<Self> {
        Ok(self)
    }

    fn serialize_struct(self, _: &str, _: usize) -> Scanned<Self> {
        Ok(self)
    }

    fn is_human_readable(&self) -> bool {
        false
    }
}

/// A value with several parts is known if each of them is.
macro_rules! known_by_its_parts {
    ($($compound:ident { $($method:ident($($key:ty)?)),* })*) => {
        $(impl ser::$compound for &Vocabulary {
            type Ok = ();
            type Error = Unknown;

            $(fn $method<T: Serialize + ?Sized>(&mut self, $(_: $key,)? part: &T) -> Scanned {
                part.serialize(*self)
            })*

            fn end(self) -> Scanned {
                Ok(())
            }
        })*
    };
}

known_by_its_parts! {
    SerializeSeq { serialize_element() }
    SerializeTuple { serialize_element() }
    SerializeTupleStruct { serialize_field() }
    SerializeTupleVariant { serialize_field() }
    SerializeMap { serialize_key(), serialize_value() }
    SerializeStruct { serialize_field(&'static str) }
    SerializeStructVariant { serialize_field(&'static str) }
}
