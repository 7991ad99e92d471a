//! One codec for each of a problem's types, with the Rust types that a submission may use for it.

use std::collections::VecDeque;
use std::marker::PhantomData;

use crate::Wire;

pub trait Decode<T> {
    fn decode(wire: &mut Wire) -> T;
}

/// It takes the value, so that a long chain of nodes is dropped one by one and not by recursion.
pub trait Encode<T> {
    fn encode(wire: &mut Wire, value: T);
}

pub struct Integer;
pub struct Double;
pub struct Bool;
pub struct Char;
pub struct Text;
pub struct Array<Item>(PhantomData<Item>);

macro_rules! codec {
    ($codec:ty: $($ty:ty),+; |$wire:ident| $decode:expr; |$value:ident| $encode:expr) => {$(
        #[allow(clippy::unnecessary_cast)]
        impl Decode<$ty> for $codec {
            fn decode($wire: &mut Wire) -> $ty {
                $decode
            }
        }

        #[allow(clippy::unnecessary_cast)]
        impl Encode<$ty> for $codec {
            fn encode($wire: &mut Wire, $value: $ty) {
                $encode
            }
        }
    )+};
}

codec!(Integer: i8, i16, i32, i64, i128, isize, u8, u16, u32, u64, u128, usize;
    |wire| wire.integer() as _; |value| wire.put_integer(value as i128));
codec!(Double: f32, f64;
    |wire| wire.word().parse().expect("a double is a number"); |value| wire.put_real(value as f64));
codec!(Bool: bool; |wire| wire.word() == "true"; |value| wire.put(if value { "true" } else { "false" }));
codec!(Char: char, u8;
    |wire| wire.text().as_bytes()[0] as _; |value| wire.put_text((value as char).encode_utf8(&mut [0; 4])));
codec!(Text: String; |wire| wire.text(); |value| wire.put_text(&value));

impl<'a> Decode<&'a str> for Text {
    fn decode(wire: &mut Wire) -> &'a str {
        wire.text().leak()
    }
}

impl<T: AsRef<str> + ?Sized> Encode<&T> for Text {
    fn encode(wire: &mut Wire, value: &T) {
        wire.put_text(value.as_ref());
    }
}

impl<T, Item: Decode<T>> Decode<Vec<T>> for Array<Item> {
    fn decode(wire: &mut Wire) -> Vec<T> {
        let mut items = Vec::new();
        wire.enter();
        while wire.has_item() {
            items.push(Item::decode(wire));
        }
        items
    }
}

impl<T, Item: Decode<T>> Decode<VecDeque<T>> for Array<Item> {
    fn decode(wire: &mut Wire) -> VecDeque<T> {
        <Self as Decode<Vec<T>>>::decode(wire).into()
    }
}

impl<T, Item: Encode<T>> Encode<Vec<T>> for Array<Item> {
    fn encode(wire: &mut Wire, items: Vec<T>) {
        wire.put_array(items, Item::encode);
    }
}

impl<T, Item: Encode<T>> Encode<VecDeque<T>> for Array<Item> {
    fn encode(wire: &mut Wire, items: VecDeque<T>) {
        wire.put_array(items, Item::encode);
    }
}

impl<T, Item: Encode<T>, const N: usize> Encode<[T; N]> for Array<Item> {
    fn encode(wire: &mut Wire, items: [T; N]) {
        wire.put_array(items, Item::encode);
    }
}

impl<T: Clone, Item: Encode<T>> Encode<&[T]> for Array<Item> {
    fn encode(wire: &mut Wire, items: &[T]) {
        wire.put_array(items.iter().cloned(), Item::encode);
    }
}

impl<T: Clone, Item: Encode<T>> Encode<&Vec<T>> for Array<Item> {
    fn encode(wire: &mut Wire, items: &Vec<T>) {
        Self::encode(wire, items.as_slice());
    }
}
