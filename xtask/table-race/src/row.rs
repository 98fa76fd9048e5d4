/// One result, printed as a line of JSON. Each side has seconds and bytes.
pub(crate) struct Row {
    pub(crate) name: String,
    pub(crate) ours: (f64, usize),
    pub(crate) rival: Option<(f64, usize)>,
}

impl Row {
    pub(crate) fn print(&self) {
        let Self { name, ours: (seconds, bytes), rival } = self;
        let rival = rival.map_or(String::new(), |(seconds, bytes)| {
            format!(r#","rival":{seconds:e},"rival_peak_bytes":{bytes}"#)
        });
        println!(r#"{{"name":"{name}","ours":{seconds:e},"peak_bytes":{bytes}{rival}}}"#);
    }
}
