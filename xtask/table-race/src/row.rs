use std::fmt;

/// One result. It displays as a line of JSON.
pub(crate) enum Row {
    /// The seconds for an operation and the bytes for an entry: ours, then hashbrown's.
    Race { name: String, seconds: [f64; 2], entry_bytes: [f64; 2] },
    /// A whole job with no rival.
    Alone { name: String, seconds: f64, peak_bytes: Option<usize> },
}

impl fmt::Display for Row {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Race { name, seconds: [ours, rival], entry_bytes } => write!(
                f,
                r#"{{"name":"{name}","ours":{ours},"rival":{rival},"entry_bytes":{entry_bytes:?}}}"#
            ),
            Self::Alone { name, seconds, peak_bytes } => {
                let peak_bytes = peak_bytes.map_or("null".to_owned(), |bytes| bytes.to_string());
                write!(f, r#"{{"name":"{name}","ours":{seconds},"peak_bytes":{peak_bytes}}}"#)
            }
        }
    }
}
