//! The clocks and times of GGF.

/// The main time of `15:00/00:05/02:00`. A game with no clock has 0.
pub(crate) fn clock(setting: &str) -> Option<u64> {
    let (time, rest) = millis(setting.trim().as_bytes());
    (time > 0 && matches!(rest, [] | [b'/' | b',', ..])).then_some(time)
}

/// Takes `7.50` or `15:00` off the front, in milliseconds.
#[inline(always)]
pub(crate) fn millis(mut text: &[u8]) -> (u64, &[u8]) {
    let (mut minutes, mut seconds, mut millis, mut worth) = (0_u32, 0_u32, 0, 100);
    while let [byte @ b'0'..=b':', rest @ ..] = text {
        match byte {
            b':' => (minutes, seconds) = (minutes.wrapping_mul(60).wrapping_add(seconds), 0),
            digit => seconds = seconds.wrapping_mul(10).wrapping_add(u32::from(digit - b'0')),
        }
        text = rest;
    }
    text = text.strip_prefix(b".").unwrap_or(text);
    while let [digit @ b'0'..=b'9', rest @ ..] = text {
        (millis, worth, text) = (millis + worth * u32::from(digit - b'0'), worth / 10, rest);
    }
    (1000 * (60 * u64::from(minutes) + u64::from(seconds)) + u64::from(millis), text)
}
