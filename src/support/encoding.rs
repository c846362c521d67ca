//! The encoding of text that is not Unicode.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;

/// `pieces` are as much of the text as is at hand.
pub fn guess(pieces: &[&[u8]]) -> &'static Encoding {
    let text = pieces.concat();
    // A few names are too little without a hint at their country. A last ı is left out: it is the ý of Czech names.
    let is_turkish = |pair: &[u8]| matches!(pair, [0xd0 | 0xdd | 0xde | 0xf0 | 0xfe, _] | [0xfd, b'a'..=b'z' | 0x80..]);
    let domain = if text.windows(2).any(is_turkish) { b"tr" } else { b"eu" };
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&text, true);
    detector.guess(Some(domain), Utf8Detection::Deny)
}
