//! A call's keywords, which arrive as the texts that the command line's options would have.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::time::Duration;

use bestmove_analysis::saving::Output;
use bestmove_analysis::system::cores;
use bestmove_analysis::words::whole;
use bestmove_analysis::{Budget, Error, Limits, Resources, values};
use bestmove_records::text::Encoding;
use pyo3::prelude::*;

#[derive(FromPyObject)]
enum Setting {
    Flag(bool),
    Text(String),
    /// A file's name need not be Unicode.
    Path(PathBuf),
}

/// Each is taken out by the code that understands it, so that those left over are unknown.
pub(crate) struct Keywords {
    given: BTreeMap<String, Setting>,
    /// The names that were looked for.
    known: Vec<String>,
    /// The file that the game is made from, which no output may replace.
    pub(crate) rules_file: Option<PathBuf>,
}

impl<'py> FromPyObject<'_, 'py> for Keywords {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        Ok(Self { given: object.extract()?, known: Vec::new(), rules_file: None })
    }
}

impl Keywords {
    fn take(&mut self, name: &str) -> Option<Setting> {
        self.known.push(name.to_owned());
        self.given.remove(name)
    }

    pub(crate) fn flag(&mut self, name: &str) -> Result<bool, Error> {
        match self.take(name) {
            None => Ok(false),
            Some(Setting::Flag(is_on)) => Ok(is_on),
            Some(Setting::Text(text)) if text == "0" || text == "1" => Ok(text == "1"),
            Some(_) => Err(Error::bad_input(name, "give True or False")),
        }
    }

    pub(crate) fn text(&mut self, name: &str) -> Result<Option<String>, Error> {
        Ok(self.path(name)?.map(|text| text.to_string_lossy().into_owned()))
    }

    pub(crate) fn path(&mut self, name: &str) -> Result<Option<PathBuf>, Error> {
        match self.take(name) {
            None => Ok(None),
            Some(Setting::Text(text)) => Ok(Some(text.into())),
            Some(Setting::Path(path)) => Ok(Some(path)),
            Some(Setting::Flag(_)) => Err(Error::bad_input(name, "give a value, and not a bool")),
        }
    }

    /// A file to write, which no keyword that is still to be taken may name. So ask for it first.
    pub(crate) fn output(&mut self, name: &str) -> Result<Option<Output>, Error> {
        let Some(path) = self.path(name)? else { return Ok(None) };
        let others = self.given.values().filter_map(|setting| match setting {
            Setting::Text(text) => Some(Path::new(text)),
            Setting::Path(path) => Some(&**path),
            Setting::Flag(_) => None,
        });
        let output = Output::from(path.into_os_string());
        output
            .keep_apart(name, others.chain(self.rules_file.as_deref()).filter(|it| it.exists()))?;
        Ok(Some(output))
    }

    pub(crate) fn parsed<T, E: Display>(
        &mut self,
        name: &str,
        parse: impl FnOnce(&str) -> Result<T, E>,
    ) -> Result<Option<T>, Error> {
        let parsed = self.text(name)?.map(|text| parse(&text));
        parsed.transpose().map_err(|cause| Error::bad_input(name, cause))
    }

    pub(crate) fn time(&mut self) -> Result<Option<Duration>, Error> {
        self.parsed("time", values::seconds)
    }

    pub(crate) fn limits(&mut self) -> Result<Limits, Error> {
        let limits = Limits::new(self.time()?, self.parsed("depth", whole(1..=u32::MAX))?);
        match self.flag("exact")? {
            false => Ok(limits),
            true if limits == Limits::default() => Ok(Limits::EXACT),
            true => Err(Error::bad_input("exact", "it goes with neither time nor depth")),
        }
    }

    pub(crate) fn seed(&mut self) -> Result<Option<u64>, Error> {
        self.parsed("seed", whole(0..=u64::MAX))
    }

    pub(crate) fn encoding(&mut self) -> Result<Encoding, Error> {
        Ok(self.parsed("encoding", str::parse)?.unwrap_or_default())
    }

    pub(crate) fn resources(&mut self) -> Result<Resources, Error> {
        let threads = self.parsed("threads", values::threads)?;
        let memory = self.parsed("memory", values::bytes)?;
        Ok(Resources::new(threads.unwrap_or_else(cores), Budget::new(memory)))
    }

    /// Fails if any is left.
    pub(crate) fn finish(&mut self) -> Result<(), Error> {
        let Some(name) = self.given.keys().next() else { return Ok(()) };
        self.known.sort_unstable();
        self.known.dedup();
        let cause = format_args!("this call has no such option; it has {}", self.known.join(", "));
        Err(Error::bad_input(name, cause))
    }
}
