//! The look that all plots share.

use plotters::style::RGBColor;

pub(crate) const SIZE: (u32, u32) = (800, 480);
pub(crate) const FONT: &str = "sans-serif";

/// Okabe and Ito's colours, which stay apart for colour-blind readers.
pub(crate) const BLUE: RGBColor = RGBColor(0, 114, 178);
pub(crate) const ORANGE: RGBColor = RGBColor(230, 159, 0);
pub(crate) const GREEN: RGBColor = RGBColor(0, 158, 115);
pub(crate) const VERMILION: RGBColor = RGBColor(213, 94, 0);
pub(crate) const GREY: RGBColor = RGBColor(110, 110, 110);
