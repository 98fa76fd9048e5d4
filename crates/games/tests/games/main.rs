//! The games through their public interface.

mod conformance;
mod learning_takeaway;
mod proofs;
mod review;
mod rules_files;
mod writing;
