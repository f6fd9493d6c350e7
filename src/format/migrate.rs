//! Opens format 1, whose payload was one value with no tags.
//!
//! Its fields are laid out as today's sections are, so migrating is finding where each one ends.
//! The file is then used in place like any other, and the sections that it lacks stay absent.

use bincode::Options;
use serde::{Deserialize, Serialize};

use super::{
    FormatError, ModelKind, Section, Span, Table, Tag,
    section::{Contents, codec, decode_start},
    wire,
};

pub(super) fn contents_of_format_1(
    kind: ModelKind,
    file: &[u8],
    payload: &[u8],
) -> Result<Contents, FormatError> {
    let mut fields = Fields { file, rest: payload, contents: Vec::new() };
    let last = match kind {
        ModelKind::Translator => wire::TRANSLATOR,
        ModelKind::Locator => {
            fields.take::<wire::StoredTextRules>()?;
            fields.take::<wire::StoredTraining>()?;
            fields.take::<wire::StoredCalibration>()?;
            let method: u32 = decode_start(fields.rest)?;
            fields.rest = &fields.rest[size_of::<u32>()..];
            *[wire::ADAPTIVE, wire::BIGRAM]
                .get(method as usize)
                .ok_or_else(|| FormatError::Damaged("its method is unknown".into()))?
        }
    };
    fields.cut(last, fields.rest.len());
    Ok(fields.contents)
}

struct Fields<'a> {
    file: &'a [u8],
    rest: &'a [u8],
    contents: Contents,
}

impl<'a> Fields<'a> {
    fn take<S: Section + Serialize + Deserialize<'a>>(&mut self) -> Result<(), FormatError> {
        let field: S = decode_start(self.rest)?;
        self.cut(S::TAG, codec().serialized_size(&field).unwrap_or_default() as usize);
        Ok(())
    }

    fn cut(&mut self, tag: Tag, len: usize) {
        let field;
        (field, self.rest) = self.rest.split_at(len);
        self.contents.push((tag, Span::new(self.file, Table(field))));
    }
}
