//! Turns the bytes of a file into UTF-8, whatever it was saved as.

use std::io::{self, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::limit::Limit;

/// Drops a byte-order mark and converts UTF-16. Any other bytes pass through unchanged.
pub fn decode(mut input: impl Read) -> io::Result<impl Read> {
    let mut start = Vec::new();
    input.by_ref().take(2).read_to_end(&mut start)?;
    // A file begins with an ASCII character. In UTF-16 one of that character's two bytes is zero,
    // which gives the encoding away even if the byte-order mark is missing.
    let missing_mark: &[u8] = match start[..] {
        [1..=0x7f, 0] => b"\xff\xfe",
        [0, 1..=0x7f] => b"\xfe\xff",
        _ => b"",
    };
    let marked = missing_mark.chain(io::Cursor::new(start)).chain(input);
    Ok(DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(marked))
}

/// Reads all of a saved game or a single position, and refuses one that is too large.
pub fn read_document(input: impl Read) -> io::Result<Vec<u8>> {
    let limit = Limit::DOCUMENT;
    let mut bytes = Vec::new();
    input.take(limit.bytes() as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > limit.bytes() {
        let message = format!("it is larger than the limit of {limit}");
        return Err(io::Error::new(io::ErrorKind::FileTooLarge, message));
    }
    Ok(bytes)
}

/// Decodes these bytes. Any that are not text become U+FFFD.
pub fn decode_to_string(bytes: &[u8]) -> io::Result<String> {
    let mut decoded = Vec::new();
    decode(bytes)?.read_to_end(&mut decoded)?;
    Ok(String::from_utf8_lossy(&decoded).into_owned())
}
