//! Makes and checks passwords and session tokens. Neither is ever stored.

use argon2::password_hash::phc::PasswordHash;
use argon2::{Argon2, Params, PasswordHasher, PasswordVerifier};

/// No two of them look alike. There are 32, so that a random byte favours none.
const ALPHABET: &[u8; 32] = b"abcdefghijkmnpqrstuvwxyz23456789";

/// A generated password has 80 random bits, which no guessing reaches however quick the hash. So a thousand accounts are
/// made, and a whole class logs in, in a moment. A chosen password gets Argon2's usual cost.
const GENERATED_KIB: u32 = 8;

pub struct Password {
    pub text: String,
    pub hash: String,
}

pub fn generate() -> Password {
    let letters = random::<16>().map(|byte| char::from(ALPHABET[usize::from(byte) % ALPHABET.len()]));
    let text = letters.chunks(4).map(String::from_iter).collect::<Vec<_>>().join("-");
    let cost = Params::new(GENERATED_KIB, 1, 1, None).expect("Argon2 allows this cost");
    Password { hash: hash_with(&cost.into(), &text), text }
}

pub fn hash_chosen(password: &str) -> String {
    hash_with(&Argon2::default(), password)
}

pub fn is_chosen(hash: &str) -> bool {
    PasswordHash::new(hash).is_ok_and(|hash| hash.params.get_decimal("m") != Some(GENERATED_KIB))
}

/// A generated password is forgiven the spaces and capitals that pasting and phones add.
pub fn matches(password: &str, hash: &str) -> bool {
    let password = if is_chosen(hash) { password.to_owned() } else { password.trim().to_ascii_lowercase() };
    PasswordHash::new(hash).is_ok_and(|hash| Argon2::default().verify_password(password.as_bytes(), &hash).is_ok())
}

pub fn new_token() -> String {
    blake3::Hash::from_bytes(random()).to_string()
}

/// What is stored of a session's token.
pub fn digest(token: &str) -> String {
    blake3::hash(token.as_bytes()).to_string()
}

/// Shows that a browser has known the password behind `hash`. Only the server has the salt in it.
pub fn device_mark(hash: &str) -> blake3::Hash {
    blake3::derive_key("judge serve: a device that has logged in", hash.as_bytes()).into()
}

fn hash_with(hasher: &Argon2<'_>, password: &str) -> String {
    hasher.hash_password(password.as_bytes()).expect("the system gives a random salt").to_string()
}

fn random<const N: usize>() -> [u8; N] {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).expect("the system gives random bytes");
    bytes
}
