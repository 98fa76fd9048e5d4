//! Opening the user's browser.

use std::env;

/// Opens `url` in the browser that `BROWSER` names, or else in the desktop's. The URL has been
/// printed too, so having no browser is no error.
pub fn open_browser(url: &str) {
    let _ = match env::var("BROWSER") {
        Ok(browser) if !browser.is_empty() => open::with_detached(url, browser),
        _ if has_desktop() => open::that_detached(url),
        _ => Ok(()),
    };
}

/// Without a desktop, a text browser might take over the terminal.
fn has_desktop() -> bool {
    let is_set = |name| env::var_os(name).is_some_and(|value| !value.is_empty());
    cfg!(any(windows, target_os = "macos"))
        || ["DISPLAY", "WAYLAND_DISPLAY", "WSL_DISTRO_NAME"].into_iter().any(is_set)
}
