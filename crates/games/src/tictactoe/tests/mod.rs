mod experience_file;
mod learning;
mod rules;
