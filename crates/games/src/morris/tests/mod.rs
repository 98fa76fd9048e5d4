mod arrays;
mod captures;
mod known_values;
mod naive;
mod random_rules;
mod rules_file;
mod text;
