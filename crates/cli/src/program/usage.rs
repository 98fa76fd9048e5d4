//! Usage errors that say more than clap's own.

use clap::error::{ContextKind, ContextValue, Error, ErrorKind};

/// This help or usage error, as the end of a command.
///
/// It drops clap's advice to put `--` before an unknown option, which would make it a bad position.
pub(super) fn refusal(mut error: Error) -> anyhow::Error {
    if error.kind() == ErrorKind::UnknownArgument
        && let Some(ContextValue::StyledStrs(mut tips)) = error.remove(ContextKind::Suggested)
    {
        tips.retain(|tip| !tip.to_string().contains("as a value"));
        if !tips.is_empty() {
            error.insert(ContextKind::Suggested, ContextValue::StyledStrs(tips));
        }
    }
    error.into()
}
