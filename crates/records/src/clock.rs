//! The clocks and times of GGF.

/// The main time of `15:00/00:05/02:00`. A game with no clock has 0.
pub(crate) fn clock(setting: &str) -> Option<u64> {
    millis(setting.split(['/', ',']).next()?).filter(|&time| time > 0)
}

/// `7.50` or `15:00`, in milliseconds.
#[inline]
pub(crate) fn millis(text: &str) -> Option<u64> {
    let (mut minutes, mut seconds, mut millis, mut place) = (0_u32, 0_u32, 0, None);
    for byte in text.trim_ascii().bytes() {
        let digit = u32::from(byte.wrapping_sub(b'0'));
        match (byte, place) {
            (b'0'..=b'9', None) => seconds = seconds.checked_mul(10)?.checked_add(digit)?,
            (b'0'..=b'9', Some(worth)) => {
                (millis, place) = (millis + digit * worth, Some(worth / 10))
            }
            (b':', None) => {
                (minutes, seconds) = (minutes.checked_mul(60)?.checked_add(seconds)?, 0)
            }
            (b'.', None) => place = Some(100),
            _ => return None,
        }
    }
    Some(1000 * (60 * u64::from(minutes) + u64::from(seconds)) + u64::from(millis))
}
