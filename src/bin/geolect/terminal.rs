//! Keeps a stranger's escape sequences from a terminal, where they could rewrite the screen, set
//! the title or fill the clipboard.

/// Replaces the control characters in a stream of UTF-8, but for tabs and line feeds.
#[derive(Default)]
pub struct Defuser {
    last_byte: u8,
}

impl Defuser {
    pub fn defuse(&mut self, bytes: &[u8]) -> Vec<u8> {
        let mut shown = Vec::with_capacity(bytes.len());
        for &byte in bytes {
            match (std::mem::replace(&mut self.last_byte, byte), byte) {
                (_, b'\t' | b'\n') => shown.push(byte),
                (_, b'\r') => shown.push(b' '),
                // Unicode's pictures of them, such as ␛, start at U+2400.
                (_, ..0x20) => shown.extend([0xE2, 0x90, 0x80 + byte]),
                (_, 0x7F) => shown.extend("␡".bytes()),
                // U+0080 to U+009F are controls too. Their first byte is that of ¿.
                (0xC2, 0x80..0xA0) => shown.push(0xBF),
                _ => shown.push(byte),
            }
        }
        shown
    }
}
