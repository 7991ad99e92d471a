//! Bytes by the hash of their content. Problems reach the workers as these.

use super::Database;
use super::error::{DatabaseError, Result};
use crate::store::Digest;

impl Database {
    /// Sends only those that it lacks.
    pub fn put_chunks(&self, chunks: &[(Digest, Vec<u8>)]) -> Result<()> {
        // Two servers that insert in one order cannot deadlock.
        let mut chunks: Vec<_> = chunks.iter().collect();
        chunks.sort_by_key(|(digest, _)| digest.as_bytes());
        self.write_submitted(chunks.iter().map(|(_, bytes)| bytes.len()).sum(), |sql| {
            for (digest, bytes) in &chunks {
                if sql.first("SELECT 1 FROM chunks WHERE digest = $1", &[digest])?.is_none() {
                    sql.execute("INSERT INTO chunks VALUES ($1, $2) ON CONFLICT DO NOTHING", &[digest, &&bytes[..]])?;
                }
            }
            Ok(())
        })
    }

    pub fn chunk(&self, digest: &Digest) -> Result<Vec<u8>> {
        let row = self.read(|sql| sql.first("SELECT bytes FROM chunks WHERE digest = $1", &[digest]))?;
        let bytes = row.map(|mut row| row.take::<Vec<u8>>(0)).transpose()?;
        let damaged = || DatabaseError::Failed(format!("the chunk {digest} is missing or damaged; restore a backup"));
        bytes.filter(|bytes| blake3::hash(bytes) == *digest).ok_or_else(damaged)
    }
}
